"""What a journey and a weighing each say in their own way."""

from abc import ABC, abstractmethod

from chalkgrid.language.numbers import scientific, whole
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.formulas import Formula
from chalkgrid.solvers.shared.squares import Square

Terms = list[tuple[Square, int]]
_MAX_NAMED_TERMS = 4
_LONGEST_SUM = 130
READABLE_DIGITS = 15
MAX_TERMS = 24


def short(count: int) -> str:
    """A count inside a sum, where one ≈ speaks for all the rounded terms."""
    return whole(count) if count < 10**READABLE_DIGITS else scientific(count)


def equals(count: int) -> str:
    return "=" if count < 10**READABLE_DIGITS else "≈"


class Puzzle(ABC):
    """The constants are templates; all of a kind's are given the same values."""

    asking: str
    start_sentence: str
    sum_sentence: str
    wave_sentence: str
    path_sentence: str
    question: str
    wrong_sum: str
    wave_counter: str
    by_waves: str
    stands_on_corner = False
    first_wave = 0

    @abstractmethod
    def name(self, square: Square) -> str: ...

    @abstractmethod
    def values(self, square: Square) -> dict[str, object]:
        """What the templates may say of a square."""

    @abstractmethod
    def counted(self, count: int) -> str:
        """3432 paths, or 1 way."""

    @abstractmethod
    def why_none(self, square: Square) -> str:
        """One sentence on a square whose count is 0."""

    @abstractmethod
    def task(self) -> str: ...

    @abstractmethod
    def full_task(self) -> str:
        """With all that decides the answer, for a pupil who has nobody to ask."""

    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def subject(self) -> str:
        """What the answer is the number of."""

    @abstractmethod
    def spelled(
        self, state: KingsState, square: Square, rank: int, most: int | None = None
    ) -> list[str]:
        """One of the ways to a square, in a line or a few."""

    @abstractmethod
    def is_routine(self, count: int, terms: Terms) -> bool:
        """Whether Predict would teach nothing by asking for this sum yet again."""

    def function(self, square: Square) -> str:
        """The square as the recurrence writes it."""
        return self.name(square)

    def formula(self, square: Square) -> Formula | None:
        return None

    def terms(self, state: KingsState, square: Square) -> tuple[Terms, int]:
        """A square's terms, of a long sum only the nearest few, and how many there are in all."""
        terms = state.terms(square, MAX_TERMS + 1)
        return terms, len(terms)

    def written_sum(self, state: KingsState, square: Square, hidden: bool = False) -> str:
        """d3 = c3 + d2 = 6 + 4 = 10."""
        terms, many = self.terms(state, square)
        count = state.count_at(square) or 0
        parts = [self._symbol(square)]
        if many <= _MAX_NAMED_TERMS:
            parts.append("= " + " + ".join(self._symbol(term[0]) for term in terms))
        numbers = [short(value) for _, value in terms]
        if many > len(terms) or len(" + ".join(numbers)) > _LONGEST_SUM:
            numbers[2:] = ["…"]
        if many > 1:
            parts.append(f"{equals(count)} {' + '.join(numbers)}")
        parts.append("= ?" if hidden else f"{equals(count)} {short(count)}")
        return " ".join(parts)

    def _symbol(self, square: Square) -> str:
        """Bare coordinates in a sum would read as vectors."""
        name = self.name(square)
        return f"F{name}" if name.startswith("(") else name

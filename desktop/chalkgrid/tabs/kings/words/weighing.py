"""A weighing in words."""

from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.language.numbers import abbreviated
from chalkgrid.solvers.kings.board import index_of
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.paths import placing
from chalkgrid.solvers.kings.problem import Weighing
from chalkgrid.solvers.kings.scales import Scales
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.kings.words.puzzle import READABLE_DIGITS, Puzzle, Terms


def row_name(weighing: Weighing, used: int) -> str:
    """A row is named for the weight that it brings in."""
    return f"{'+±'[weighing.pans - 1]}{weighing.weights[used - 1]}" if used else "–"


class WeighingPuzzle(Puzzle):
    asking = tr_noop("How many ways?")
    start_sentence = tr_noop("With no weights only 0 is balanced, in one way.")
    sum_sentence = tr_noop("Mass {mass}, now with the weight {weight}: {sum}.")
    wave_sentence = tr_noop("The weight {weight} joins in, and the row reads {counts}.")
    path_sentence = tr_noop("Way {number} of {count} for {square}: {word}")
    question = tr_noop("With the weights up to row {row}, in how many ways can {mass} be weighed?")
    wrong_sum = tr_noop("The new weight is left out or used: add up the framed squares.")
    wave_counter = tr_noop("weight {wave} of {last}")
    by_waves = tr_noop("A whole row at each step")

    def __init__(self, weighing: Weighing) -> None:
        self._weighing = weighing

    def name(self, square: Square) -> str:
        """W(5, 3) for mass 5 and the first 3 weights."""
        return f"W{index_of(square)}"

    def values(self, square: Square) -> dict[str, object]:
        (mass, used), weights = index_of(square), self._weighing.weights
        return {
            "square": self.name(square),
            "mass": mass,
            "weight": weights[used - 1],
            "weights": ", ".join(map(str, weights)),
            "row": row_name(self._weighing, used),
        }

    def counted(self, count: int) -> str:
        if count >= 10**READABLE_DIGITS:
            return tr("{size} ways", size=abbreviated(count))
        return trn("{n} way", "{n} ways", count)

    def why_none(self, square: Square) -> str:
        mass, used = index_of(square)
        if mass > (total := sum(self._weighing.weights[:used])):
            return tr("{mass} is more than the weights together: {total}.", mass=mass, total=total)
        return tr("No choice of these weights balances {mass}.", mass=mass)

    def task(self) -> str:
        values = self.values(self._weighing.target)
        if self._weighing.pans == 1:
            return tr(
                "In how many ways do the weights {weights}, on one pan, balance {mass}?", **values
            )
        return tr(
            "In how many ways do the weights {weights}, on either pan, balance {mass}?", **values
        )

    def full_task(self) -> str:
        weighing, values = self._weighing, self.values(self._weighing.target)
        parts = [
            tr(
                "A load of {mass} g lies on one pan of a balance. You have weights of these "
                "masses, in grams: {weights}.",
                **values,
            )
        ]
        if weighing.pans == 1:
            parts.append(tr("Weights may be put only on the other pan."))
        else:
            parts.append(tr("Weights may be put on either pan, also beside the load."))
        parts.append(tr("Each weight is used once at most, and their order does not matter."))
        if len(set(weighing.weights)) < len(weighing.weights):
            parts.append(tr("Weights of the same mass count as different weights."))
        return " ".join([*parts, tr("In how many ways can the load be balanced?")])

    def hint(self) -> str:
        return tr("Each row brings in one more weight. Click a square to see its sum.")

    def subject(self) -> str:
        if self._weighing.pans == 1:
            return tr("to weigh {mass} with weights on one pan", mass=self._weighing.mass)
        return tr("to weigh {mass} with weights on both pans", mass=self._weighing.mass)

    def spelled(
        self, state: KingsState, square: Square, rank: int, most: int | None = None
    ) -> list[str]:
        """The load with any weights beside it, and the weights on the other pan."""
        placed = placing(Scales(self._weighing), state.tables.counts, square, rank)
        with_load = [square.column - 1, *(-weight for weight in placed if weight < 0)]
        against = [weight for weight in placed if weight > 0] or [0]
        return [" = ".join(" + ".join(map(str, pan)) for pan in (with_load, against))]

    def is_routine(self, count: int, terms: Terms) -> bool:
        return count == 0

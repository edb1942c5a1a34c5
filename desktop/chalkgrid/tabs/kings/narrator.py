"""The counting in words."""

from collections.abc import Mapping, Sequence
from itertools import islice

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import abbreviated, digits
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.questions.question import Question
from chalkgrid.solvers.kings.board import index_of, squares_of
from chalkgrid.solvers.kings.counting import KingsState, KingsStep
from chalkgrid.solvers.kings.problem import KingsProblem
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result
from chalkgrid.tabs.kings import listing
from chalkgrid.tabs.kings.predict import next_count
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzle import READABLE_DIGITS, equals, short
from chalkgrid.tabs.kings.words.puzzles import puzzle_of

_MAX_SPOKEN_MOVES = 30
_MAX_SPOKEN_COUNTS = 12
_WAVES_OF_SHORT_COUNTS = 20


class KingsNarrator(Narrator[KingsState]):
    def __init__(self, problem: KingsProblem, view: KingsView, masked: bool) -> None:
        self.listing = listing.name_of(problem)
        self._problem, self._view, self._masked = problem, view, masked
        self._puzzle = puzzle_of(problem)
        self._spelled: list[str] = []

    def hint(self) -> str:
        return self._puzzle.hint()

    def sentence(self, moment: Moment[KingsState]) -> str:
        state, view = moment.state, self._view
        if (rank := view.rank(state)) is not None:
            return self._on_path(state, rank)
        if selected := view.selected(state):
            return self._on_square(state, selected)
        if state.step is None:
            return self._puzzle.task()
        if state.finished:
            return self._at_end(state)
        if state.step.line == "wave":
            return self._on_wave(state, state.step)
        return self._on_square(state, state.step.square)

    def result(self, moment: Moment[KingsState]) -> Result:
        problem, state = self._problem, moment.state
        count = state.count_at(problem.target)
        if problem.obstacle(problem.target):
            count = 0
        if count == 0:
            return Result(
                self._puzzle.counted(0), self._puzzle.why_none(problem.target), warning=True
            )
        detail = self._puzzle.subject()
        if count is not None:
            if count >= 10**READABLE_DIGITS:
                detail += "\n" + trn("{n} digit", "{n} digits", len(digits(count)))
            return Result(self._puzzle.counted(count), detail)
        if moment.status == Status.INTERRUPTED:
            headline = trn("Paused: {n} square so far", "Paused: {n} squares so far", state.counted)
            return Result(headline, detail)
        return Result(tr(self._puzzle.asking), detail)

    def counters(self, state: KingsState, pointed: Cell | None) -> Sequence[str]:
        wave, left = state.step.wave if state.step else 0, state.board.squares - state.counted
        first = self._puzzle.first_wave
        return (
            trn("{n} square counted", "{n} squares counted", state.counted),
            trn("{n} to go", "{n} to go", left),
            tr(self._puzzle.wave_counter, wave=first + wave, last=first + state.board.waves - 1),
        )

    def variables(self, state: KingsState) -> Figures:
        step = state.step
        if step is None:
            return ()
        count = "?" if self._hidden(step.square) else abbreviated(state.count_at(step.square) or 0)
        return listing.variables(state, step, count)

    def listing_data(self, language: str) -> Mapping[str, str]:
        return listing.data(self._problem, language)

    def questions(self, before: KingsState, after: KingsState) -> Sequence[Question]:
        return next_count(after)

    def _hidden(self, square: Square) -> bool:
        return square == self._problem.target and self._masked

    def _on_square(self, state: KingsState, square: Square) -> str:
        problem, count = self._problem, state.count_at(square)
        name = self._puzzle.name(square)
        if problem.obstacle(square):
            return self._puzzle.why_none(square)
        if count is None:
            return tr("{square} is not counted yet.", square=name)
        if self._view.heat(state):
            onward = state.tables.onward[index_of(square)]
            through = state.through(square)
            product = f"{short(count)} × {short(onward)} {equals(through)} {short(through)}"
            return tr(
                "Paths that stop on {square}: ways to it times ways on, {product}.",
                square=name,
                product=product,
            )
        if square == problem.start:
            return tr(self._puzzle.start_sentence, square=name)
        if not state.terms(square, 1):
            return self._puzzle.why_none(square)
        written = self._puzzle.written_sum(state, square, self._hidden(square))
        return tr(self._puzzle.sum_sentence, sum=written, **self._puzzle.values(square))

    def _on_wave(self, state: KingsState, step: KingsStep) -> str:
        most = _MAX_SPOKEN_COUNTS if step.wave <= _WAVES_OF_SHORT_COUNTS else 3
        squares = list(islice(squares_of(state.board.wave(step.wave)), most))
        counts = ["?" if self._hidden(s) else short(state.count_at(s) or 0) for s in squares]
        listed = "; ".join(counts) + ("; …" if squares[-1] != step.square else "")
        values = self._puzzle.values(step.square)
        return tr(self._puzzle.wave_sentence, number=step.wave, counts=listed, **values)

    def _on_path(self, state: KingsState, rank: int) -> str:
        square = self._view.subject(state)
        self._spelled = self._spelled or self._puzzle.spelled(
            state, square, rank, _MAX_SPOKEN_MOVES
        )
        word, *sums = self._spelled
        if sums:
            word += f"   ({';  '.join(sums)})"
        number = abbreviated(rank + 1)
        count = "?" if self._hidden(square) else abbreviated(state.count_at(square) or 0)
        name = self._puzzle.name(square)
        return tr(self._puzzle.path_sentence, number=number, count=count, square=name, word=word)

    def _at_end(self, state: KingsState) -> str:
        problem, view = self._problem, self._view
        count = state.count_at(problem.target) or 0
        if view.colouring == "remainder":
            return tr(
                "Each colour is a remainder on division by {modulus}; multiples stay blank.",
                modulus=view.modulus,
            )
        if count == 0:
            return self._puzzle.why_none(problem.target)
        if view.heat(state):
            return tr("The deeper a square's colour, the more paths to the target stop on it.")
        if view.triangle and self._puzzle.stands_on_corner:
            return tr("Stood on its corner, the board is a triangle: each diagonal is a row.")
        return tr(
            "{square} holds the answer: {paths}. Click any square to see why it has its number.",
            square=self._puzzle.name(problem.target),
            paths=self._puzzle.counted(count),
        )

"""The search in words."""

from collections.abc import Mapping, Sequence

from chalkgrid.language import tr, trc, trn
from chalkgrid.language.numbers import whole
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.questions.question import Question
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.search import QueensStep
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result
from chalkgrid.tabs.queens import listing
from chalkgrid.tabs.queens.facts import solution_count
from chalkgrid.tabs.queens.predict import next_queen, why_not
from chalkgrid.tabs.queens.view import QueensView, exhibit, standing


class QueensNarrator(Narrator[QueensState]):
    def __init__(self, problem: QueensProblem, view: QueensView, findings: Findings) -> None:
        self.listing = listing.name_of(problem)
        self._problem, self._view, self._findings = problem, view, findings
        self._exhibit = exhibit(problem, view)

    def hint(self) -> str:
        if self._view.click_blocks:
            return tr("Click a square to block it, or to free it again.")
        return tr("Space plays the search. A click pins a queen; a right click blocks a square.")

    def sentence(self, moment: Moment[QueensState]) -> str:
        state, size = moment.state, self._problem.size
        if self._exhibit:
            return tr("From the gallery: {squares}.", squares=self._names(self._exhibit))
        if self._problem.hopeless():
            return self._why_hopeless()
        if state.step is None:
            return trn(
                "Place {n} queen on the board so that it is not attacked.",
                "Place {n} queens, one in each column, so that no two attack each other.",
                size,
                n=_how_many(size),
            )
        if moment.status == Status.INTERRUPTED:
            return tr(
                "Escape unwinds the recursion: each call, from put({deepest}) back to put(1), "
                "returns at once and tries no more rows. Play goes on from here.",
                deepest=state.depth + 1,
            )
        return self._step_sentence(state, state.step)

    def result(self, moment: Moment[QueensState]) -> Result:
        found, count = moment.state.solutions, self._findings.known(solution_count(self._problem))
        total = found if moment.status == Status.FINISHED else count
        if total == 0 or self._problem.hopeless():
            return Result(tr("Finished: no solutions"), warning=True)
        if moment.status == Status.FINISHED:
            classes = trn(
                "{n} class up to rotation and reflection",
                "{n} classes up to rotation and reflection",
                moment.state.classes,
            )
            return Result(trn("Finished: {n} solution", "Finished: {n} solutions", found), classes)
        # The completions of pinned queens are counted unasked, before the run begins.
        counted_at = self._view.counted_at or 0
        if count and counted_at == moment.position:
            return Result(self._total(count), tr("Counted without animation"))
        detail = "" if total is None else self._total(total)
        if moment.status == Status.INTERRUPTED:
            return Result(
                trn("Paused: {n} solution so far", "Paused: {n} solutions so far", found),
                detail,
            )
        if moment.status == Status.READY:
            return Result(tr("How many solutions?"), detail)
        return Result(trn("{n} solution so far", "{n} solutions so far", found), detail)

    def counters(self, state: QueensState, pointed: Cell | None) -> Sequence[str]:
        return (
            trn("{n} square tried", "{n} squares tried", state.tried),
            trn("{n} placement", "{n} placements", state.placed),
        )

    def variables(self, state: QueensState) -> Figures:
        return listing.variables(self._problem.size, state)

    def listing_data(self, language: str) -> Mapping[str, str]:
        return listing.data(self._problem, language)

    def questions(self, before: QueensState, after: QueensState) -> Sequence[Question]:
        return next_queen(self._problem, before, after)

    def _names(self, squares: list[Square]) -> str:
        return " ".join(square.name(self._problem.size) for square in squares)

    def _total(self, solutions: int) -> str:
        if self._problem.constrained:
            return trn("{n} completion remains", "{n} completions remain", solutions)
        return trn("{n} solution in all", "{n} solutions in all", solutions)

    def _why_hopeless(self) -> str:
        problem = self._problem
        if on_blocks := sorted(problem.pins & problem.blocks):
            where = self._names(on_blocks[:1])
            return tr("The queen pinned on {square} stands on a blocked square.", square=where)
        one, other = (square.name(problem.size) for square in problem.conflicts()[0])
        return tr("The queens pinned on {one} and {other} attack each other.", one=one, other=other)

    def _step_sentence(self, state: QueensState, step: QueensStep) -> str:
        problem, square = self._problem, Square(step.column, step.row)
        name = square.name(problem.size)
        match step.line:
            case "reject":
                return why_not(problem, standing(problem, state), square)
            case "free":
                return tr("{square} is free: no queen is on its row or its diagonals.", square=name)
            case "place":
                return tr("A queen goes on {square} and takes its row and diagonals.", square=name)
            case "pin":
                return tr("The queen on {square} is pinned: on to the next column.", square=name)
            case "pin_back":
                return tr("The queen on {square} is pinned, so we go further back.", square=name)
            case "solution":
                number, squares = whole(state.solutions), self._names(state.queens)
                return tr("Solution {number}: {squares}.", number=number, squares=squares)
            case "take_back" if step.column == problem.size:
                return tr("Take back the queen on {square} to look for more.", square=name)
            case "take_back":
                return tr(
                    "Column {column} has nothing more to try: take back the queen on {square}.",
                    column=LETTERS[step.column],
                    square=name,
                )
        if state.solutions:
            return tr("Every branch has been searched. The board shows the first solution.")
        return tr("Every branch has been searched, and each one is a dead end.")


def _how_many(queens: int) -> str:
    """Russian declines these three, so a digit would be read aloud wrongly."""
    declined = {
        2: trc("place queens", "2"),
        3: trc("place queens", "3"),
        4: trc("place queens", "4"),
    }
    return declined.get(queens, str(queens))

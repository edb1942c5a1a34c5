"""A run in words: the task, the result, the counters and the listing's variables."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import abbreviated, whole
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.path.board import START, neighbour
from chalkgrid.solvers.path.counting import wave_cells
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.state import PathState, RaceState, RecursionState, WaveState
from chalkgrid.solvers.path.steps import Finish
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result
from chalkgrid.tabs.frame.questions import Question
from chalkgrid.tabs.path import facts, listing
from chalkgrid.tabs.path.questions import questions_on
from chalkgrid.tabs.path.view import PathTool, PathView
from chalkgrid.tabs.path.words import results
from chalkgrid.tabs.path.words.results import amount, place
from chalkgrid.tabs.path.words.steps import comparison, duration, step_sentence

_MOST_SPOKEN_DIGITS = 60


class PathNarrator(Narrator[PathState]):
    def __init__(
        self, problem: PathProblem, view: PathView, findings: Findings, masked: bool
    ) -> None:
        self.listing = listing.name_of(problem)
        self._problem, self._view, self._findings, self._masked = problem, view, findings, masked
        self._own_route = view.route_on(problem.board)

    def hint(self) -> str:
        match self._view.tool:
            case PathTool.WALLS:
                return tr(
                    "Click or drag between cells to put up walls or take them down. Keys: R, D."
                )
            case PathTool.BLOCKS:
                return tr("Click or drag over cells to block or free them. Key: X.")
            case PathTool.ROUTE:
                return tr("Draw a route from the top left with the mouse or the arrow keys.")
        if not self._problem.is_small:
            return tr(
                "Space plays. The wheel or a pinch zooms in; the middle button or a finger pans."
            )
        return tr(
            "Space plays. Type in a cell to change its price; click a solved cell for its route."
        )

    def sentence(self, moment: Moment[PathState]) -> str:
        state = moment.state
        if self._withholds(state):
            return tr("The start cell is solved. What does the best route cost?")
        if traced := self._view.traced_in(state):
            return self._about(state, traced)
        if len(self._own_route) > 1 and (state.step is None or state.finish):
            return self._about_own_route(state.finish)
        if state.step is None:
            return self._task()
        if state.finish and not isinstance(state, RaceState):
            return self._ending(state, state.finish)
        return step_sentence(state)

    def _withholds(self, state: PathState) -> bool:
        return self._masked and any(side.is_solved(START) for side in state.sides)

    def result(self, moment: Moment[PathState]) -> Result:
        state, problem = moment.state, self._problem
        if finish := state.finish:
            headline = results.headline(problem, finish)
            if finish.route is None:
                return Result(headline, results.why_no_route(problem), warning=True)
            if problem.exam:
                far = self._findings.get(facts.far_corner(problem))
                parts = (
                    tr("The start counts; any corner is a finish."),
                    results.at_far_corner(problem, finish, far),
                )
                return Result(headline, " ".join(filter(None, parts)))
            other = results.other_total(problem, finish.route)
            parts = other and f"{other}.", self._ties(state, START)
            return Result(headline, " ".join(filter(None, parts)))
        forecast = self._forecast()
        if moment.status == Status.READY:
            if problem.exam:
                headline = tr("Maximum and minimum?")
            else:
                headline = tr("Dearest route?") if problem.maximize else tr("Cheapest route?")
            return Result(headline, forecast or self._convention())
        if isinstance(state, WaveState):
            headline = tr("Wave {wave} of {last}", wave=state.wave, last=state.board.waves - 1)
        else:
            headline = tr("Call {number}", number=whole(state.sides[0].work))
        if state.step and state.step.line == "trace":
            headline = tr("Following the arrows")
        if moment.status == Status.INTERRUPTED:
            return Result(tr("Interrupted: {where}", where=headline.lower()), forecast)
        return Result(headline, forecast)

    def counters(self, state: PathState, pointed: Cell | None) -> Sequence[str]:
        first, last = state.sides[0], state.sides[-1]
        calls = trn("{n} call", "{n} calls", first.work)
        solved = trn("{n} cell solved", "{n} cells solved", last.work)
        if first is not last:
            return calls, solved
        if not isinstance(first, RecursionState):
            left = wave_cells(state.board) - state.work
            return solved, trn("{n} cell left", "{n} cells left", left)
        cells = trn("{n} different cell", "{n} different cells", first.cells_seen)
        if self._problem.method is Method.MEMORY:
            return (
                calls,
                cells,
                trn("{n} answer from memory", "{n} answers from memory", first.hits),
            )
        return calls, cells, trn("{n} repeat", "{n} repeats", first.work - first.cells_seen)

    def variables(self, state: PathState) -> Figures:
        return () if self._withholds(state) else listing.variables(state)

    def listing_data(self, language: str) -> Mapping[str, str]:
        return listing.data(self._problem, language)

    def questions(self, before: PathState, after: PathState) -> Sequence[Question]:
        return questions_on(before.sides[-1], after.sides[-1])

    def _convention(self) -> str:
        if self._problem.charges_start:
            return tr("Every cell is charged, the start too.")
        return tr("Every cell is charged but the start.")

    def _forecast(self) -> str:
        """What plain recursion is in for."""
        if not self._problem.repeats_work:
            return ""
        if (calls := self._findings.get(facts.calls(self._problem))) is None:
            return tr("Counting the calls that recursion needs…")
        if time := duration(calls):
            return tr(
                "Calls needed: {calls}. At a million a second, that is {time}.",
                calls=abbreviated(calls),
                time=time,
            )
        return tr("Calls needed: {calls}.", calls=whole(calls))

    def _task(self) -> str:
        problem = self._problem
        if (
            problem.repeats_work
            and (calls := self._findings.get(facts.calls(self._problem)))
            and (time := duration(calls))
        ):
            if calls < 10**_MOST_SPOKEN_DIGITS:
                return tr(
                    "The exact number of calls ahead is {calls}: {time} at a million a second. "
                    "Escape stops the run.",
                    calls=whole(calls),
                    time=time,
                )
            return tr(
                "Recursion needs {time} at a million calls a second; Growth has the exact number "
                "of calls. Escape stops the run.",
                time=time,
            )
        if problem.method is Method.RACE:
            return tr(
                "On each beat recursion makes one call and the waves solve one cell. Who wins?"
            )
        if problem.exam:
            return tr(
                "The robot goes right or down from the top left to any corner. "
                "What are the most and the least that it can collect?"
            )
        if problem.maximize:
            return tr("Go from the top left to the bottom right, right or down, paying the most.")
        return tr("Go from the top left to the bottom right, right or down, paying the least.")

    def _ending(self, state: PathState, finish: Finish) -> str:
        problem, route = self._problem, finish.route
        if route is None:
            return results.why_no_route(problem)
        dearest, cheapest = results.extremes(problem, finish)
        if dearest and cheapest:
            return tr(
                "The dearest route collects {most} and ends at {far}; "
                "the cheapest collects {least} and ends at {near}.",
                most=amount(problem.total(dearest.cost)),
                far=place(dearest.cells[-1]),
                least=amount(problem.total(cheapest.cost)),
                near=place(cheapest.cells[-1]),
            )
        total = self._sum(route.cells)
        if isinstance(state, RecursionState):
            return tr(
                "The best route costs {sum}. Calls: {calls}; different cells: {cells}.",
                sum=total,
                calls=whole(state.work),
                cells=whole(state.cells_seen),
            )
        return tr("The best route costs {sum}. Each cell was solved only once.", sum=total)

    def _sum(self, cells: Sequence[Cell]) -> str:
        charged = cells if self._problem.charges_start else cells[1:]
        return results.sum_of([self._problem.board.price(cell) for cell in charged])

    def _ties(self, state: PathState, cell: Cell) -> str:
        count = self._findings.get(facts.best_routes(state.costs, cell))
        return results.equally_good(count) if count else ""

    def _about(self, state: PathState, cell: Cell) -> str:
        choice = state.costs.choice(cell)
        parts = f"{place(cell)}.", comparison(self._problem, cell, choice)
        return " ".join([*parts, self._ties(state, cell) if choice.move else ""]).strip()

    def _about_own_route(self, finish: Finish | None) -> str:
        problem, cells = self._problem, self._own_route
        total = self._sum(cells)
        if not problem.is_finish(cells[-1]):
            if problem.board.moves[cells[-1]]:
                return tr("Your route so far: {sum}.", sum=total)
            return tr("Your route is stuck at {cell}: go back a little.", cell=place(cells[-1]))
        costs = self._findings.get(facts.solution(problem))
        if costs is None:
            return tr("Your route so far: {sum}.", sum=total)
        for cell, entered in pairwise(cells):
            if problem.board.price(entered) + (costs[entered] or 0) == costs[cell]:
                continue
            if finish is None or finish.route is None:
                return tr(
                    "Your route costs {sum}. There is a better one: try again, or play.", sum=total
                )
            return tr(
                "Your route costs {sum}, and the best {best}. "
                "From {cell} it was better to go to {other}.",
                sum=total,
                best=amount(problem.total(finish.route.cost)),
                cell=place(cell),
                other=place(neighbour(cell, costs.choice(cell).move)),
            )
        return tr("Your route costs {sum}, and no route is better.", sum=total)

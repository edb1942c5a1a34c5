"""A run in words: the task, the result, the counters and the listing's variables."""

from collections.abc import Mapping, Sequence

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import abbreviated, whole
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.questions.question import Question
from chalkgrid.solvers.path.counting import has_closed_form, wave_cells
from chalkgrid.solvers.path.problem import RIVALS, Method, PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS
from chalkgrid.solvers.path.state import (
    FrontierState,
    PathState,
    RaceState,
    RecursionState,
    WaveState,
)
from chalkgrid.solvers.path.steps import CellStep, Finish, Follow, Wave
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.listing import Listing
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result
from chalkgrid.tabs.path import facts, listing
from chalkgrid.tabs.path.predict import middle_of, questions_on
from chalkgrid.tabs.path.view import PathTool, PathView
from chalkgrid.tabs.path.words import own_route, results, rules, searches
from chalkgrid.tabs.path.words.choices import about
from chalkgrid.tabs.path.words.results import amount, duration
from chalkgrid.tabs.path.words.steps import progress, step_sentence

_MAX_SPOKEN_DIGITS = 60
_MAX_COMPARED_CALLS = 10**6


class PathNarrator(Narrator[PathState]):
    def __init__(
        self, problem: PathProblem, view: PathView, findings: Findings, masked: bool
    ) -> None:
        self.listing = listing.name_of(problem)
        self._problem, self._view, self._findings, self._masked = problem, view, findings, masked
        self._own_route, self._name = view.route_on(problem), view.names

    def hint(self) -> str:
        match self._view.tool:
            case PathTool.WALLS:
                return tr(
                    "Click or drag between cells to put up walls or take them down. Keys: R, D."
                )
            case PathTool.BLOCKS:
                return tr("Click or drag over cells to block or free them. Key: X.")
            case PathTool.ROUTE:
                return tr("Draw a route from the start with the mouse or the arrow keys.")
        if self._problem.exam and self._problem.is_small:
            return tr("Space plays. Ctrl+T switches between the tables of maxima and minima.")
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
            if self._problem.fills_forward:
                return tr("The table has come to a finish. What does the best route cost?")
            return tr("The start cell is solved. What does the best route cost?")
        if traced := self._view.traced_in(state):
            ties = self._ties(state, traced) if state.costs.choice(traced).best else ""
            return f"{about(state.costs, traced, self._name)} {ties}".strip()
        if len(self._own_route) > 1 and (state.step is None or state.finish):
            solution = self._findings.get(facts.solution(self._problem))
            may_tell = state.finish is not None
            return own_route.verdict(self._problem, self._own_route, solution, may_tell, self._name)
        if state.step is None:
            return self._task()
        if state.finish and not isinstance(state, RaceState):
            return self._ending(state, state.finish)
        return step_sentence(state, self._name)

    def result(self, moment: Moment[PathState]) -> Result:
        state, problem = moment.state, self._problem
        if finish := state.finish:
            headline = results.headline(problem, finish)
            if finish.route is None:
                return Result(headline, results.why_no_route(problem), warning=True)
            return Result(headline, " ".join(filter(None, self._details(state, finish))))
        forecast = self._forecast()
        if moment.status == Status.READY:
            detail = forecast or f"{self._against_recursion()} {rules.convention(problem)}".strip()
            return Result(self._asking(), detail)
        if state.step and state.step.line == "trace":
            headline = tr("Following the arrows")
        elif isinstance(state, WaveState):
            headline = progress(state)
        elif isinstance(state.sides[0], FrontierState):
            headline = tr("Step {number}", number=whole(state.work))
        else:
            headline = tr("Call {number}", number=whole(state.sides[0].work))
        if moment.status == Status.INTERRUPTED:
            return Result(tr("Paused: {where}", where=headline.lower()), forecast)
        return Result(headline, forecast)

    def counters(self, state: PathState, pointed: Cell | None) -> Sequence[str]:
        first, last = state.sides[0], state.sides[-1]
        if isinstance(first, FrontierState) and isinstance(last, FrontierState):
            if first is not last:
                return searches.tally(first), searches.tally(last)
            settled = trn("{n} cell settled", "{n} cells settled", last.work)
            return settled, trn("{n} in the queue", "{n} in the queue", last.queued)
        calls = trn("{n} call", "{n} calls", first.work)
        solved = trn("{n} cell solved", "{n} cells solved", last.work)
        if first is not last:
            return calls, solved
        if not isinstance(first, RecursionState):
            left = wave_cells(state.problem) - state.work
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

    def languages(self) -> Sequence[str]:
        return listing.written_in(self._problem) or super().languages()

    def program(self, language: str) -> Listing:
        program = listing.written(self._problem, language) or super().program(language)
        return listing.with_true_answer(program, self._problem, language)

    def cell_in_question(self, state: PathState) -> Cell | None:
        if traced := self._view.traced_in(state):
            return traced
        if isinstance(step := state.step, Follow):
            return step.cells[0]
        if isinstance(step, Finish):
            return step.route.cells[-1] if step.route else None
        return middle_of(state, step) if isinstance(step, Wave) else getattr(step, "cell", None)

    def questions(self, before: PathState, after: PathState) -> Sequence[Question]:
        return questions_on(before, after, self._name)

    def _withholds(self, state: PathState) -> bool:
        """Whether the words for this step would give a hidden answer away."""
        return self._masked and any(
            isinstance(step := side.step, Follow | Finish)
            or (
                isinstance(step, CellStep)
                and side.is_solved(step.cell)
                and side.costs.answers[step.cell]
            )
            or bool((traced := self._view.traced_in(state)) and side.costs.answers[traced])
            for side in state.sides
        )

    def _asking(self) -> str:
        if self._problem.method is Method.LEE:
            return tr("Fewest moves?")
        if self._problem.exam:
            return tr("Maximum and minimum?")
        return tr("Dearest route?") if self._problem.maximize else tr("Cheapest route?")

    def _details(self, state: PathState, finish: Finish) -> list[str]:
        problem, findings = self._problem, self._findings
        if problem.method is Method.LEE:
            return [rules.convention(problem)]
        details = []
        if problem.exam and problem.has_lectures_rules:
            details.append(tr("The start counts; any dead end is a finish."))
        # On an open board the lecture's robot can stop only in the far corner.
        if problem.finish == DEAD_ENDS and not has_closed_form(problem):
            totals = findings.get(facts.totals(problem)) or []
            details.append(results.far_corner(problem, finish, totals))
        if not problem.exam and problem.rules.runs == 1:
            other = results.other_total(problem, finish.route)
            details += other and f"{other}.", self._ties(state, None)
        if not problem.has_lectures_rules:
            details.append(results.all_routes(findings.get(facts.routes(problem))))
        return details

    def _against_recursion(self) -> str:
        """What the table saves, on a board where both numbers are easy to take in."""
        problem = self._problem
        if problem.method is not Method.CELLS or problem.exam or not problem.has_lectures_rules:
            return ""
        calls = self._findings.get(facts.calls(problem)) if problem.is_small else None
        if not calls or not wave_cells(problem) < calls < _MAX_COMPARED_CALLS:
            return ""
        return tr(
            "Recursion would make {calls}; the table solves {cells}.",
            calls=trn("{n} call", "{n} calls", calls),
            cells=trn("{n} cell", "{n} cells", wave_cells(problem)),
        )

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
            if calls < 10**_MAX_SPOKEN_DIGITS:
                return tr(
                    "The exact number of calls ahead is {calls}: {time} at a million a second. "
                    "Escape stops the run.",
                    calls=whole(calls),
                    time=time,
                )
            return tr(
                "Recursion needs {time} at a million calls a second. Escape stops the run.",
                time=time,
            )
        if problem.method is Method.RACE:
            return tr(
                "On each beat recursion makes one call and the table fills one cell. Who wins?"
            )
        if problem.method in RIVALS:
            return tr("On each beat both methods settle one cell. Which reaches the finish first?")
        if not problem.has_lectures_rules:
            return f"{rules.rules_sentence(problem, self._name)} {rules.question(problem)}"
        if problem.exam:
            return tr(
                "The robot goes right or down from the top left to any dead end. "
                "What are the most and the least that it can collect?"
            )
        if problem.maximize:
            return tr("Go from the top left to the bottom right, right or down, paying the most.")
        return tr("Go from the top left to the bottom right, right or down, paying the least.")

    def _ending(self, state: PathState, finish: Finish) -> str:
        problem, route = self._problem, finish.route
        if route is None:
            return results.why_no_route(problem)
        if route.others:
            return " ".join(results.runs_added(problem, finish, self._name))
        dearest, cheapest = results.extremes(problem, finish)
        if dearest and cheapest:
            return tr(
                "The dearest route collects {most} and ends at {far}; "
                "the cheapest collects {least} and ends at {near}.",
                most=amount(dearest.total),
                far=self._name(dearest.cells[-1]),
                least=amount(cheapest.total),
                near=self._name(cheapest.cells[-1]),
            )
        if problem.method is Method.LEE:
            return tr("Going back along falling numbers gives a route with the fewest moves.")
        total = own_route.written_sum(problem, route)
        if isinstance(state, RecursionState):
            return tr(
                "The best route costs {sum}. Calls: {calls}; different cells: {cells}.",
                sum=total,
                calls=whole(state.work),
                cells=whole(state.cells_seen),
            )
        if problem.fills_forward:
            cell = self._name(route.cells[-1])
            return tr(
                "The answer stands in {cell}: the best route costs {sum}.", cell=cell, sum=total
            )
        saving = self._against_recursion() or tr("Each cell was solved only once.")
        return tr("The best route costs {sum}. {saving}", sum=total, saving=saving)

    def _ties(self, state: PathState, cell: Cell | None) -> str:
        if self._problem.rules.go_round:
            return ""
        count = self._findings.get(facts.best_routes(state.costs, cell))
        return results.equally_good(count) if count else ""

"""The board of prices at one moment of a run."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from chalkgrid.language import tr, trn
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.state import FrontierState, PathState, RecursionState, WaveState
from chalkgrid.solvers.path.steps import CellStep, Follow, Hit, Return, Settle, Solve
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import column_name
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.path.drawing import figures, overlays, signs
from chalkgrid.tabs.path.drawing.legend import LEGEND_EMS, paint_legend
from chalkgrid.tabs.path.drawing.overlays import Trail
from chalkgrid.tabs.path.drawing.shades import paint_shades
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words import results
from chalkgrid.tabs.path.words.choices import comparison
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS, paint_obstacles
from chalkgrid.widgets.theme import Theme, faded


class PathPicture(Picture[PathState]):
    def __init__(self, problem: PathProblem, view: PathView) -> None:
        super().__init__(problem.board.rows, problem.board.columns)
        self.problem = problem
        self._view, self._own_route = view, view.route_on(problem)
        self._traced_routes: dict[Method, Route | None] = {}

    def layout(self, area: QRectF, em: float) -> Grid:
        return super().layout(area.adjusted(0, 0, 0, -em * LEGEND_EMS), em)

    def column_name(self, column: int) -> str:
        return column_name(column + 1) if self._view.cell_names else super().column_name(column)

    def paint(self, canvas: Canvas, state: PathState) -> None:
        trails = self._paint_board(canvas, state)
        paint_legend(canvas, state, trails, self._view.keep_prices, canvas.grid.bounds.bottom())

    def cell_text(self, state: PathState, cell: Cell) -> str:
        if state.board.has(cell, BLOCKED):
            return "#"
        solved = state.is_solved(cell) and not self._view.keep_prices
        return results.amount(state.costs[cell] if solved else state.board.price(cell))

    def cell_description(self, state: PathState, cell: Cell) -> str:
        return " ".join(self._cell_facts(state, cell))

    def cell_tip(self, state: PathState, cell: Cell) -> str:
        return "\n".join(self._cell_facts(state, cell))

    def _cell_facts(self, state: PathState, cell: Cell) -> list[str]:
        board, place = state.board, self._view.names(cell)
        if board.has(cell, BLOCKED):
            return [tr("{cell} is blocked.", cell=place)]
        facts = [tr("{cell}: price {price}.", cell=place, price=results.amount(board.price(cell)))]
        if state.is_solved(cell):
            facts.append(comparison(state.costs, cell, self._view.names))
        elif isinstance(state, FrontierState) and 0 < state.costs.queued_on[cell] <= state.turn:
            total = results.amount(state.costs.entry(cell, state.turn).total)
            facts.append(tr("In the queue with {total}.", total=total))
        if isinstance(side := state.sides[0], RecursionState):
            facts.append(trn("{n} visit.", "{n} visits.", side.visits[cell]))
        if board.has(cell, WALL_RIGHT):
            facts.append(tr("A wall on the right."))
        if board.has(cell, WALL_BELOW):
            facts.append(tr("A wall below."))
        if state.costs.graph.start_flags[cell]:
            facts.append(tr("A route may start here."))
        if state.costs.graph.finishes[cell]:
            facts.append(tr("A route may finish here."))
        if cell == state.costs.graph.through:
            facts.append(tr("Every route must pass this cell."))
        return facts

    def _paint_board(
        self, canvas: Canvas, state: PathState, whole: PathState | None = None
    ) -> list[Trail]:
        """`whole` is the race that this board is one side of."""
        traced = self._view.traced_in(whole or state)
        trails = self._trails(canvas.theme, state, traced)
        if not all(canvas.visible()):
            return trails
        step, theme = None if canvas.asking else state.step, canvas.theme
        current = step.cell if isinstance(step, CellStep) else None
        decided = current if isinstance(step, Return | Solve) else None
        pointed = next((c for c in (canvas.hover, traced) if c and state.is_solved(c)), None)
        compared = {pointed: 1.0} if pointed and canvas.grid.size >= NUMBERS_FROM_PIXELS else {}
        paint_shades(canvas, state, self._view.keep_prices)
        # The heat is what plain recursion has to show, so its answer keeps to arrows.
        heated = isinstance(state, RecursionState) and state.problem.repeats_work
        overlays.fill_trails(canvas, [t for t in trails if not heated or t.role is theme.current])
        if decided:
            compared[decided] = canvas.progress
            read = overlays.cells_read(state.costs, decided)
            canvas.fill(read, faded(theme.read.fill, canvas.progress))
        if isinstance(state, FrontierState) and isinstance(step, Settle):
            offered = [entered for entered, _, _ in state.costs.improved(step.cell)]
        else:
            offered = []
        role = theme.read if isinstance(step, Hit) else theme.current
        canvas.fill([current] if current else [], role.fill)
        canvas.rules()
        for cell, opacity in compared.items():
            overlays.frame_comparison(canvas, state.costs, cell, opacity)
        for entered in offered:
            canvas.outline(entered, faded(theme.read.ink, canvas.progress), 0.035)
        if current:
            canvas.outline(current, role.ink, 0.05)
        signs.paint_arrows(canvas, state)
        paint_obstacles(canvas, state.board)
        signs.paint_flags(canvas, state.costs.graph)
        if isinstance(state, WaveState):
            overlays.paint_front(canvas, state)
        overlays.draw_trails(canvas, trails)
        figures.paint_numbers(canvas, state, self._view.keep_prices, (t.cells for t in trails))
        for cell, opacity in compared.items():
            overlays.paint_sums(canvas, state.costs, cell, opacity)
        self._paint_pointed_wall(canvas)
        return trails

    def _trails(self, theme: Theme, state: PathState, traced: Cell | None) -> list[Trail]:
        trails, step = [], state.step
        if traced and state.is_solved(traced):
            method = state.problem.method
            route = self._traced_routes.get(method) or state.costs.route(traced)
            self._traced_routes[method] = route
            cell = self._view.names(traced)
            name = (
                tr("best route to {cell}", cell=cell)
                if state.costs.forward
                else tr("best route from {cell}", cell=cell)
            )
            return [Trail(route.cells, theme.answer, name)] if route else []
        problem = state.problem
        if isinstance(step, Follow):
            trails.append(_best_trail(theme, problem, step.cells, problem.maximize))
        elif state.finish:
            both = zip(results.extremes(problem, state.finish), (True, False), strict=True)
            runs = ((run, dearest) for best, dearest in both if best for run in best.runs)
            trails += (_best_trail(theme, problem, run.cells, dearest) for run, dearest in runs)
        if isinstance(state, RecursionState) and state.calls:
            calls = [*state.calls, step.cell] if isinstance(step, Hit) else state.calls
            trails.append(Trail(calls, theme.current, tr("calls under way")))
        elif self._own_route:
            trails.append(Trail(self._own_route, theme.current, tr("your route")))
        return trails

    def _paint_pointed_wall(self, canvas: Canvas) -> None:
        if self._view.pointed_wall:
            (row, column), side = self._view.pointed_wall
            start = (row, column + 1) if side == WALL_RIGHT else (row + 1, column)
            ends = [canvas.grid.point(*start), canvas.grid.point(row + 1, column + 1)]
            canvas.line(ends, faded(canvas.theme.accent, 0.6), 0.12)


def _best_trail(theme: Theme, problem: PathProblem, cells: Sequence[Cell], dearest: bool) -> Trail:
    """Of the exam's two routes, each keeps its look whichever is sought first."""
    if problem.method is Method.LEE:
        return Trail(cells, theme.answer, tr("fewest moves"))
    if dearest:
        return Trail(cells, theme.answer, tr("dearest"))
    return Trail(cells, theme.read if problem.exam else theme.answer, tr("cheapest"), problem.exam)

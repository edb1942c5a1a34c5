"""The board of prices at one moment of a run."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from chalkgrid.language import tr, trn
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.problem import RIVALS, SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.state import FrontierState, PathState, RecursionState, WaveState
from chalkgrid.solvers.path.steps import CellStep, Follow, Hit, Return, Settle, Solve
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import column_name
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.path.drawing import figures, overlays, signs
from chalkgrid.tabs.path.drawing.legend import legend_height, paint_legend
from chalkgrid.tabs.path.drawing.overlays import Trail
from chalkgrid.tabs.path.drawing.shades import is_roomy, paint_shades
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words import results
from chalkgrid.tabs.path.words.choices import comparison
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid, OblongGrid
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS, paint_obstacles
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import Theme, faded

_WIDE_COLUMNS = range(12, 41)
_WIDEST_CELL, _TALLEST_CELL = 2.0, 1.15
"""The sides of an oblong cell, against each other."""
_LENS_CELLS = 3


class PathPicture(Picture[PathState]):
    def __init__(self, problem: PathProblem, view: PathView) -> None:
        super().__init__(problem.board.rows, problem.board.columns)
        self.problem = problem
        self._view, self._own_route = view, view.route_on(problem)
        self._traced_routes: dict[Method, Route | None] = {}
        is_single = problem.method not in (*RIVALS, *SEARCHES)
        self.is_wide = (
            is_single and self.columns in _WIDE_COLUMNS and self.rows < _WIDE_COLUMNS.stop
        )

    def layout(self, area: QRectF, em: float) -> Grid:
        """The long sums of an exam's board get oblong cells, which fill the width."""
        area = area.adjusted(0, 0, 0, -legend_height(area, em))
        if not self.is_wide:
            return super().layout(area, em)
        room = area.adjusted(2.1 * em, 1.5 * em, -0.3 * em, 0)
        width, height = max(1, room.width() // self.columns), max(1, room.height() // self.rows)
        width, height = (
            min(width, int(height * _WIDEST_CELL)),
            min(height, int(width * _TALLEST_CELL)),
        )
        left = round(room.center().x() - width * self.columns / 2)
        top = round(room.center().y() - height * self.rows / 2)
        return OblongGrid(self.rows, self.columns, left, top, min(width, height), width, height)

    def column_name(self, column: int) -> str:
        return column_name(column + 1) if self._view.cell_names else super().column_name(column)

    def paint(self, canvas: Canvas, state: PathState) -> None:
        trails = self._paint_board(canvas, state)
        paint_legend(canvas, state, trails, self._view.keep_prices, canvas.grid.bounds.bottom())
        in_hand = self._view.traced_in(state) or _cell_in_hand(state)
        # An export has no least type, and must show all of its cells.
        if in_hand and self.is_wide and canvas.least and not is_roomy(canvas) and not canvas.asking:
            self._paint_lens(canvas, state, in_hand)

    def cell_text(self, state: PathState, cell: Cell) -> str:
        if state.board.has(cell, BLOCKED):
            return "#"
        solved = state.is_solved(cell) and not self._view.keep_prices
        return results.amount(state.costs[cell] if solved else state.board.price(cell))

    def cell_description(self, state: PathState, cell: Cell) -> str:
        return " ".join(self._cell_facts(state, cell))

    def cell_tip(self, state: PathState, cell: Cell) -> str:
        return "\n".join(self._cell_facts(state, cell))

    def _paint_lens(self, canvas: Canvas, state: PathState, cell: Cell) -> None:
        """The cell and its neighbours, enlarged, in a corner of the board that is far from them."""
        em, painter, board = canvas.em, canvas.painter, canvas.grid.bounds.intersected(canvas.area)
        height = round(max(2.6 * em, min(board.height(), board.width()) / 9))
        width, rows = round(height * 1.6), min(self.rows, _LENS_CELLS)
        lens = QRectF(0, 0, _LENS_CELLS * width + 2.4 * em, rows * height + 1.8 * em)
        if lens.height() > board.height() * 0.55:
            return
        is_low, is_left = self._lens_corner(state, cell)
        lens.moveTo(
            board.left() if is_left else board.right() - lens.width(),
            board.bottom() - lens.height() if is_low else board.top(),
        )
        cells = lens.adjusted(2.1 * em, 1.5 * em, -0.3 * em, -0.3 * em)
        top = cells.top() - height * max(0, min(cell[0] - 1, self.rows - rows))
        left = cells.left() - width * max(0, min(cell[1] - 1, self.columns - _LENS_CELLS))
        grid = OblongGrid(self.rows, self.columns, left, top, height, width, height)
        near = replace(canvas, grid=grid, area=cells.adjusted(1, 1, -1, -1), hover=None)
        painter.setPen(QPen(canvas.theme.current.ink, 3))
        painter.setBrush(canvas.theme.panel)
        painter.drawRoundedRect(lens, em / 3, em / 3)
        shown_rows, shown_columns = near.visible()
        for row in shown_rows:
            box = QRectF(lens.left(), top + row * height, 2.1 * em, height)
            draw_text(painter, box, self.row_name(row), canvas.theme.muted, em)
        for column in shown_columns:
            box = QRectF(left + column * width, lens.top(), width, 1.5 * em)
            draw_text(painter, box, self.column_name(column), canvas.theme.muted, em)
        painter.save()
        painter.setClipRect(cells, Qt.ClipOperation.IntersectClip)
        self._paint_board(near, state)
        painter.restore()

    def _lens_corner(self, state: PathState, cell: Cell) -> tuple[bool, bool]:
        """Whether it is low, and whether on the left. While a table fills, it moves only once."""
        if not (isinstance(state, WaveState) and isinstance(state.step, Solve)):
            return cell[0] < self.rows / 2, cell[1] >= self.columns / 2
        order = state.order
        ahead = 1 if order.wave_of(cell) < order.waves / 2 else -1
        return order.heading.per_row * ahead > 0, order.heading.per_column * ahead < 0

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
            overlays.paint_sums(canvas, state.costs, cell, opacity, not self.is_wide)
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
            trails.append(_best_trail(theme, problem, step.cells))
        elif state.finish and problem.exam and self._view.keep_prices:
            most, least = results.extremes(problem, state.finish)
            for best, role, name in (
                (most, theme.answer, tr("dearest")),
                (least, theme.read, tr("cheapest")),
            ):
                trails += (Trail(run.cells, role, name) for run in (best.runs if best else ()))
        elif state.finish and state.finish.route:
            # The other extreme's route belongs on the other table.
            trails += (_best_trail(theme, problem, run.cells) for run in state.finish.route.runs)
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


def _cell_in_hand(state: PathState) -> Cell | None:
    if isinstance(step := state.step, Follow):
        return step.cells[0 if step.back else -1]
    return step.cell if isinstance(step, CellStep) else None


def _best_trail(theme: Theme, problem: PathProblem, cells: Sequence[Cell]) -> Trail:
    if problem.method is Method.LEE:
        return Trail(cells, theme.answer, tr("fewest moves"))
    return Trail(cells, theme.answer, tr("dearest") if problem.maximize else tr("cheapest"))

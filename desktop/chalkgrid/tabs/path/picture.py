"""The board of prices at one moment of a run, and two of them side by side in a race."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF

from chalkgrid.language import tr, trn
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT
from chalkgrid.solvers.path.costs import Route
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState, RecursionState, WaveState
from chalkgrid.solvers.path.steps import Call, Follow, Hit, Return, Solve
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.drawing import figures, overlays
from chalkgrid.tabs.path.drawing.legend import LEGEND_EMS, paint_legend
from chalkgrid.tabs.path.drawing.overlays import Trail
from chalkgrid.tabs.path.drawing.shades import NUMBERS_FROM_PIXELS, paint_shades
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words import results
from chalkgrid.tabs.path.words.steps import comparison
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import Theme, faded

_HEADING_EMS = 3.2


class PathPicture(Picture[PathState]):
    def __init__(self, problem: PathProblem, view: PathView) -> None:
        super().__init__(problem.board.rows, problem.board.columns)
        self.problem = problem
        self._view, self._own_route = view, view.route_on(problem.board)
        self._traced_route: Route | None = None

    def layout(self, area: QRectF, em: float) -> Grid:
        return super().layout(area.adjusted(0, 0, 0, -em * LEGEND_EMS), em)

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
        board, place = state.board, results.place(cell)
        if board.has(cell, BLOCKED):
            return [tr("{cell} is blocked.", cell=place)]
        facts = [tr("{cell}: price {price}.", cell=place, price=results.amount(board.price(cell)))]
        if state.is_solved(cell):
            facts.append(comparison(state.problem, cell, state.costs.choice(cell)))
        if isinstance(side := state.sides[0], RecursionState):
            facts.append(trn("{n} visit.", "{n} visits.", side.visits[cell]))
        if board.has(cell, RIGHT):
            facts.append(tr("A wall on the right."))
        if board.has(cell, DOWN):
            facts.append(tr("A wall below."))
        if state.problem.exam and board.corners[cell]:
            facts.append(tr("A route may finish here."))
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
        current = step.cell if isinstance(step, Call | Hit | Return | Solve) else None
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
        role = theme.read if isinstance(step, Hit) else theme.current
        canvas.fill([current] if current else [], role.fill)
        canvas.rules()
        for cell, opacity in compared.items():
            overlays.frame_comparison(canvas, state.costs, cell, opacity)
        if current:
            canvas.outline(current, role.ink, 0.05)
        figures.paint_arrows(canvas, state)
        figures.paint_obstacles(canvas, state.board)
        figures.paint_finishes(canvas, state)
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
            self._traced_route = self._traced_route or state.costs.route(traced)
            name = tr("best route from {cell}", cell=results.place(traced))
            return (
                [Trail(self._traced_route.cells, theme.answer, name)] if self._traced_route else []
            )
        if isinstance(step, Follow):
            trails.append(Trail(step.route.cells[: step.length], theme.answer, self._aim(True)))
        elif state.finish:
            both = (state.finish.route, theme.answer), (state.finish.opposite, theme.read)
            for route, role in both:
                if route:
                    trails.append(Trail(route.cells, role, self._aim(role is theme.answer)))
        if isinstance(state, RecursionState) and state.calls:
            calls = [*state.calls, step.cell] if isinstance(step, Hit) else state.calls
            trails.append(Trail(calls, theme.current, tr("calls under way")))
        elif self._own_route:
            trails.append(Trail(self._own_route, theme.current, tr("your route")))
        return trails

    def _aim(self, sought: bool) -> str:
        return tr("dearest") if self.problem.maximize == sought else tr("cheapest")

    def _paint_pointed_wall(self, canvas: Canvas) -> None:
        if self._view.pointed_wall:
            (row, column), side = self._view.pointed_wall
            start = (row, column + 1) if side == RIGHT else (row + 1, column)
            ends = [canvas.grid.point(*start), canvas.grid.point(row + 1, column + 1)]
            canvas.line(ends, faded(canvas.theme.accent, 0.6), 0.12)


@dataclass(frozen=True)
class _TwinGrid(Grid):
    """The first of two boards; a point on the second means the same cell."""

    across: float = 0.0
    down: float = 0.0
    heading: float = 0.0

    @property
    def bounds(self) -> QRectF:
        """Both boards with their headings, which is what an export has to hold."""
        return super().bounds.adjusted(0, -self.heading, self.across, self.down)

    @property
    def twin(self) -> Grid:
        return Grid(
            self.rows, self.columns, self.left + self.across, self.top + self.down, self.size
        )

    def locate(self, point: QPointF) -> tuple[float, float]:
        twin = self.twin
        return twin.locate(point) if twin.cell_at(point) else super().locate(point)


class RacePicture(PathPicture):
    def layout(self, area: QRectF, em: float) -> Grid:
        """Side by side or one above the other, whichever gives the larger cells."""
        room = area.adjusted(em * 0.5, 0, -em * 0.5, -em * (LEGEND_EMS + 0.4))
        gap, heading = em * 1.2, em * _HEADING_EMS
        beside = min((room.width() - gap) / 2 / self.columns, (room.height() - heading) / self.rows)
        stacked = min(room.width() / self.columns, (room.height() / 2 - heading) / self.rows)
        size = max(0.01, beside, stacked)
        size = int(size) if size > 12 else size
        width, height = size * self.columns, size * self.rows + heading
        across, down = (round(width + gap), 0) if beside >= stacked else (0, round(height))
        left = room.center().x() - (width + across) / 2
        top = room.center().y() - (height + down) / 2 + heading
        return _TwinGrid(
            self.rows, self.columns, round(left), round(top), size, across, down, heading
        )

    def paint(self, canvas: Canvas, state: PathState) -> None:
        pair = canvas.grid
        assert isinstance(pair, _TwinGrid)
        first = Grid(self.rows, self.columns, pair.left, pair.top, pair.size)
        trails: dict[str, Trail] = {}
        for side, grid in zip(state.sides, (first, pair.twin), strict=True):
            half = replace(canvas, grid=grid)
            self._paint_heading(half, side, state, pair.across or canvas.area.width())
            trails |= {trail.name: trail for trail in self._paint_board(half, side, state)}
        bottom = pair.twin.bounds.bottom()
        paint_legend(canvas, state, list(trails.values()), self._view.keep_prices, bottom)

    def paint_names(self, canvas: Canvas) -> None:
        """The headings stand where the names would."""

    def _paint_heading(self, canvas: Canvas, side: PathState, race: PathState, room: float) -> None:
        """The method's work so far, in words and as a bar on a scale that both share."""
        theme, em, bounds = canvas.theme, canvas.em, canvas.grid.bounds
        if isinstance(side, RecursionState):
            role, text = (
                theme.rejected,
                trn("Recursion: {n} call", "Recursion: {n} calls", side.work),
            )
        else:
            role, text = theme.done, trn("Waves: {n} cell", "Waves: {n} cells", side.work)
        if side.finish:
            text = tr("{work}, done", work=text)
        width = max(bounds.width(), min(room - em, 14 * em))
        box = QRectF(bounds.center().x() - width / 2, bounds.top() - em * 2.8, width, em * 1.7)
        draw_text(canvas.painter, box, text, role.ink, em * 1.3, bold=True)
        bar = QRectF(bounds.left(), bounds.top() - em * 0.95, bounds.width(), em * 0.55)
        # No track behind it, or it would read as progress rather than as work done.
        bar.setWidth(bar.width() * side.work / max(race.work, race.board.size))
        canvas.painter.fillRect(bar, role.ink)

"""Two boards side by side, for a race."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF

from chalkgrid.language import tr, trn
from chalkgrid.solvers.path.state import FrontierState, PathState, RecursionState
from chalkgrid.tabs.path.drawing.legend import legend_height, paint_legend
from chalkgrid.tabs.path.drawing.overlays import Trail
from chalkgrid.tabs.path.picture import PathPicture
from chalkgrid.tabs.path.words import searches
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.text import draw_text, text_width

_HEADING_EMS = 4.5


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
        room = area.adjusted(
            em * (0.8 + text_width(str(self.rows))), 0, -2, -legend_height(area, em)
        )
        gap, heading = em * 0.7, em * _HEADING_EMS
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
            shares_rows = grid is not first and pair.across
            half.names((lambda _: "") if shares_rows else self.row_name, self.column_name, False)
        bottom = pair.twin.bounds.bottom()
        paint_legend(canvas, state, list(trails.values()), self._view.keep_prices, bottom)

    def paint_names(self, canvas: Canvas) -> None:
        """Each board has painted its own."""

    def _paint_heading(self, canvas: Canvas, side: PathState, race: PathState, room: float) -> None:
        """The method's work so far, in words and as a bar on a scale that both share."""
        theme, em, bounds = canvas.theme, canvas.em, canvas.grid.bounds
        if isinstance(side, RecursionState):
            role, text = (
                theme.rejected,
                trn("Recursion: {n} call", "Recursion: {n} calls", side.work),
            )
        elif isinstance(side, FrontierState):
            role, text = theme.done, searches.tally(side)
        else:
            role, text = theme.done, trn("Table: {n} cell", "Table: {n} cells", side.work)
        method, _, work = text.partition(": ")
        done = tr("{work}, done", work=work)
        pixels = max(em, min(em * 1.15, room / 10))
        if side.finish and text_width(done, True) * pixels < room:
            work = done
        for line, words in enumerate((method, work)):
            box = QRectF(0, bounds.top() - em * (4.5 - 1.25 * line), room, em * 1.25)
            box.moveLeft(bounds.center().x() - room / 2)
            draw_text(canvas.painter, box, words, role.ink, pixels, bold=True)
        bar = QRectF(bounds.left(), bounds.top() - em * 1.9, bounds.width(), em * 0.4)
        # No track behind it, or it would read as progress rather than as work done.
        bar.setWidth(bar.width() * side.work / max(race.work, race.board.size))
        canvas.painter.fillRect(bar, role.ink)

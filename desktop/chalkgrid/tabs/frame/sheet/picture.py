"""The sheet as a picture: the formula in hand, and the cells that it reads in its colours."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle, product
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from chalkgrid.files.tables.formulas import Reference, in_english, localized, references
from chalkgrid.language import tr
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.sheet import Played, SheetState, Written
from chalkgrid.questions.tables.trials import Area, Counterexample
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork, table_top
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name, column_name
from chalkgrid.solvers.shared.terrain import BLOCKED, Mask, Terrain
from chalkgrid.tabs.frame.sheet.grid import EDGE_EMS, LINE_EMS, ROW_EMS, SheetGrid, SheetShape
from chalkgrid.tabs.frame.sheet.hand import Hand
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Margins, Picture
from chalkgrid.widgets.board.terrain import paint_obstacles
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, mix, theme

_MAX_FIGURES = 10
_LEAST_EMS, _MOST_EMS = 0.9, 2


class _Content(NamedTuple):
    """What the sheet holds at one moment. Cells are counted from the table's corner."""

    work: PupilWork
    corner: Cell
    prices: Numbers
    cell: Cell | None
    check: TableCheck | None = None
    reached: Mask | None = None
    """The cells that a pupil's run has come to."""
    lit: Iterable[Cell] = ()
    finishes: Iterable[Cell] = ()

    def place(self, cell: Cell) -> Cell:
        return self.corner[0] + cell[0], self.corner[1] + cell[1]

    def text(self, cell: Cell) -> str:
        is_hidden = self.reached is not None and not self.reached[cell]
        return "" if is_hidden else words.shown_text(self.work.text(self.place(cell)))


def coloured_references(text: str) -> list[tuple[Reference, Role]]:
    """Of a formula as it is typed or shown. A cell that is named twice keeps its colour."""
    colours = theme()
    palette = cycle((colours.read, colours.answer, colours.current, colours.done))
    roles: dict[Area, Role] = {}
    found = [each for each in references(text) if not each.sheet]
    for each in found:
        if (each.rows, each.columns) not in roles:
            roles[each.rows, each.columns] = next(palette)
    return [(each, roles[each.rows, each.columns]) for each in found]


class SheetPicture(Picture[Any]):
    """The board's cells are those of the table of working."""

    flags: Sequence[Highlight] = ()

    def __init__(
        self,
        examiner: Examiner[Any],
        problem: Any,
        hand: Hand,
        table: TableCheck | None = None,
        failure: Counterexample | None = None,
        is_task: bool = False,
    ) -> None:
        """`table` is the pupil's. It shows before the run, unless there is a `failure`."""
        self._terrain: Terrain = examiner.terrain(problem)
        super().__init__(*self._terrain.shape)
        self._prices, self._failure = examiner.prices(problem), failure
        self._has_prices = "max" in examiner.kinds
        self.table = table = table and (failure.tried if failure else table).on_sheet()
        self.corner = table.placing.corner if table else (table_top(self.rows), 0)
        self.prices_at = table.working.prices_at if table else (0, 0)
        # A task gives no verdict until it is checked.
        first = table.first_wrong if table and table.is_wrong and not is_task else None
        self._first = first.cell if first else None
        self._hand = hand
        figures = min(_MAX_FIGURES, len(words.figure(examiner.largest(problem))))
        whole = failure.area if failure else (range(self.rows), range(self.columns))
        last_row, is_method = self.corner[0] + self.rows, problem.sheet == "method"
        self._shape = shape = SheetShape(self._terrain.shape, whole, figures, last_row, is_method)
        wide, high = (ems / ROW_EMS for ems in shape.extent(len(whole[0]), len(whole[1]), False))
        spare = max(wide, 16) - len(whole[1]) * shape.cell_ems / ROW_EMS
        self.margins = Margins(left=spare, top=high - len(whole[0]))

    def layout(self, area: QRectF, em: float) -> SheetGrid:
        return self._shape.whole_grid(area.adjusted(em / 2, em / 2, -em / 2, -em / 2))

    def editing_layout(self, area: QRectF, em: float, on_stage: bool) -> SheetGrid:
        hand = Hand(self._failure.cell) if self._failure else self._hand
        hand = hand._replace(cell=hand.cell or self._first)
        least = em + 0.01 if on_stage else _LEAST_EMS * em
        return self._shape.grid(area.adjusted(4, 4, -4, -4), least, _MOST_EMS * em, hand)

    def row_name(self, row: int) -> str:
        return str(self.corner[0] + row + 1)

    def column_name(self, column: int) -> str:
        return column_name(self.corner[1] + column + 1)

    def cell_text(self, state: Any, cell: Cell) -> str:
        return self._content(state).text(cell)

    def cell_description(self, state: Any, cell: Cell) -> str:
        content = self._content(state)
        formula = localized(content.work.formula(content.place(cell)))
        return " ".join(filter(None, (cell_name(content.place(cell)), content.text(cell), formula)))

    def paint_names(self, canvas: Canvas) -> None:
        """Each table has painted its own."""

    def paint_cursor(self, canvas: Canvas, cell: Cell, focused: bool) -> None:
        """The cell in hand has its frame already."""

    def paint(self, canvas: Canvas, state: Any) -> None:
        grid, content, hand = canvas.grid, self._content(state), self._hand
        assert isinstance(grid, SheetGrid)
        is_picked = hand.cell and hand.position == _position(state) and not self._failure
        if is_picked:
            content = content._replace(cell=hand.cell)
        place = content.cell and content.place(content.cell)
        formula = localized(content.work.formula(place)) if place else ""
        typed = hand.typed if is_picked else None
        read = coloured_references(formula if typed is None else in_english(typed))
        self._paint_bar(canvas, grid, content, formula)
        self._paint_prices(replace(canvas, grid=grid.prices), grid.prices, content, read)
        self._paint_working(canvas, grid, content, read, typed)
        if isinstance(state, SheetState) and isinstance(state.step, Written):
            self._paint_answer(canvas, grid, state, state.step)
        # What the board paints next, such as the selection, stays within the table too.
        edge = 0.3 * grid.pixels
        _clip(canvas, grid.bounds.adjusted(-edge, -edge, edge, edge))
        for flag in self.flags:
            canvas.outline(flag.cell, getattr(canvas.theme, flag.role).ink, 0.05, dashed=True)
        if content.cell and self._terrain.holds(content.cell):
            canvas.outline(content.cell, canvas.theme.accent, 0.1)
        if hand.filling:
            _frame(canvas, grid.rect_of(hand.filling), canvas.theme.accent, dashed=True)
        if is_picked and hand.block and self.table and typed is None:
            canvas.painter.setPen(QPen(canvas.theme.panel, 1.5))
            canvas.painter.setBrush(canvas.theme.accent)
            canvas.painter.drawRect(grid.handle(hand.block))

    def _content(self, state: Any) -> _Content:
        step, table = state.step if isinstance(state, SheetState) else None, self.table
        if isinstance(step, Written):
            stage, top = step.stage, self.corner[0]
            lit = [(row - top, column) for row, column in stage.written]
            ends = stage.method.finishes if stage.action in ("finish", "answer") else ()
            finishes = [(row - top, column) for row, column in ends]
            return _Content(
                state.work, self.corner, self._prices, step.cell, None, None, lit, finishes
            )
        if failure := self._failure or (step.failure if isinstance(step, Played) else None):
            table = failure.tried.on_sheet()
            return _Content(
                table.working, table.placing.corner, failure.prices, failure.cell, table
            )
        if isinstance(step, Played):
            table, wave = step.table.on_sheet(), np.argwhere(step.waves == step.wave).tolist()
            shown = table.working, table.placing.corner, self._prices, step.cell, table
            return _Content(*shown, step.reached, [(row, column) for row, column in wave])
        work = table.working if table else PupilWork(())
        return _Content(work, self.corner, self._prices, self._first, table)

    def _paint_bar(self, canvas: Canvas, grid: SheetGrid, content: _Content, formula: str) -> None:
        painter, colours, pixels = canvas.painter, canvas.theme, grid.pixels
        place = content.cell and content.place(content.cell)
        painter.setPen(QPen(colours.line, 1))
        for box, fill in ((grid.name_box, colours.cell_alt), (grid.formula_box, colours.cell)):
            painter.setBrush(fill)
            painter.drawRoundedRect(box, pixels / 6, pixels / 6)
        if place is None:
            return
        draw_text(painter, grid.name_box, cell_name(place), colours.text, pixels, True)
        text = formula or words.shown_text(content.work.text(place))
        box = grid.formula_box.adjusted(pixels / 3, 0, -pixels / 3, 0)
        size = min(pixels, box.width() / (text_width(text, True) or 1))
        size = int(max(size, min(pixels, canvas.least), 0.5 * pixels))
        pieces, done = list[tuple[str, QColor]](), 0
        for reference, role in coloured_references(text):
            start, end = reference.span
            pieces += (text[done:start], colours.text), (text[start:end], role.ink)
            done = end
        for piece, colour in (*pieces, (text[done:], colours.text)):
            if (width := size * text_width(piece, True)) > box.width() + 1:
                draw_text(
                    painter, box.adjusted(0, 0, size / 3, 0), "…", colours.text, size, True, 0
                )
                break
            draw_text(painter, box.adjusted(0, 0, 2, 0), piece, colour, size, True, 0)
            box.setLeft(box.left() + width)

    def _paint_prices(
        self, canvas: Canvas, grid: SheetGrid, content: _Content, read: list[tuple[Reference, Role]]
    ) -> None:
        title = tr("Prices") if self._has_prices else tr("Board")
        self._paint_table(canvas, grid, title, self.prices_at, content.cell, read, [])
        prices = ((cell, content.prices.item(cell)) for cell in product(*grid.window))
        texts = ((*cell, words.figure(price)) for cell, price in prices if not np.isnan(price))
        _paint_texts(canvas, grid, texts, canvas.theme.text, bold=False)

    def _paint_working(
        self,
        canvas: Canvas,
        grid: SheetGrid,
        content: _Content,
        read: list[tuple[Reference, Role]],
        typed: str | None,
    ) -> None:
        colours, check = canvas.theme, content.check
        texts = {cell: text for cell in product(*grid.window) if (text := content.text(cell))}
        is_judged = check and check.is_sure and not canvas.masked
        wrong = {cell for cell in texts if check and is_judged and check.wrong[cell]}
        roots = wrong.intersection(check.roots) if check else set()
        fills = [
            (content.lit, mix(colours.cell, colours.current.fill, 0.45)),
            (content.finishes, colours.answer.fill),
            (wrong, mix(colours.cell, colours.rejected.fill, 0.45)),
            (roots, colours.rejected.fill),
        ]
        title = tr("Sums") if self._has_prices else tr("Numbers of routes")
        self._paint_table(canvas, grid, title, content.corner, content.cell, read, fills)
        for cell in roots:
            canvas.outline(cell, colours.rejected.ink, 0.08)
        if typed is not None and content.cell and content.cell in product(*grid.window):
            texts[content.cell] = typed if len(typed) < 4 else "…" + typed[-3:]
        bad = {cell for cell, text in texts.items() if cell in wrong or text.startswith("#")}
        for cells, colour in ((texts.keys() - bad, colours.text), (bad, colours.rejected.ink)):
            _paint_texts(canvas, grid, ((*cell, texts[cell]) for cell in cells), colour, bold=True)
        for track, thumb in filter(None, map(grid.scroll_bar, (0, 1))):
            canvas.painter.fillRect(track, colours.cell_alt)
            canvas.painter.fillRect(thumb, colours.muted)

    def _paint_table(
        self,
        canvas: Canvas,
        grid: SheetGrid,
        title: str,
        corner: Cell | None,
        cell: Cell | None,
        read: list[tuple[Reference, Role]],
        fills: Sequence[tuple[Iterable[Cell], QColor]],
    ) -> None:
        """All but its numbers. A table with no `corner` is not on this sheet."""
        painter, colours, free = canvas.painter, canvas.theme, self._terrain.free
        _paint_headings(canvas, grid, title, corner, cell)
        boxes = [
            (grid.rect_of(_counted_from(corner, each)).intersected(grid.bounds), role)
            for each, role in read
            if corner
        ]
        painter.save()
        _clip(canvas, grid.bounds.adjusted(-1, -1, 1, 1))
        painter.fillRect(grid.bounds, colours.cell)
        for cells, colour in fills:
            canvas.fill(cells, colour)
        for box, role in boxes:
            painter.fillRect(box, role.fill)
        canvas.fill((each for each in product(*grid.window) if not free[each]), colours.line)
        canvas.rules()
        for box, role in boxes:
            if not box.isEmpty():
                _frame(canvas, box.adjusted(2, 2, -2, -2), role.ink)
        # A blocked cell has no cross, as a formula may be filled over it.
        paint_obstacles(canvas, Terrain(self._terrain.obstacles % BLOCKED))
        painter.restore()

    def _paint_answer(
        self, canvas: Canvas, grid: SheetGrid, state: SheetState, step: Written
    ) -> None:
        """The last of the cells under the table."""
        place = next(reversed(list(step.stage.method.ending)), None)
        if place is None or not state.work.formula(place):
            return
        pixels, colours, table = grid.pixels, canvas.theme, grid.bounds
        box = QRectF(
            table.left(), table.bottom() + (EDGE_EMS + 0.2) * pixels, grid.width, grid.size
        )
        canvas.painter.fillRect(box, colours.answer.fill)
        _frame(canvas, box, colours.answer.ink)
        text = "?" if canvas.masked else words.shown_text(state.work.text(place))
        draw_text(canvas.painter, box, text, colours.text, pixels, True)
        beside = box.translated(box.width() + pixels / 2, 0)
        beside.setRight(table.right())
        label = tr("the answer, in {cell}", cell=cell_name(place))
        draw_text(
            canvas.painter, beside, (label, cell_name(place)), colours.answer.ink, pixels, True, 0
        )


def _position(state: Any) -> int:
    return state.position if isinstance(state, SheetState) else 0


def _counted_from(corner: Cell, reference: Reference) -> Area:
    rows, columns = (
        range(span.start - first, span.stop - first)
        for span, first in zip((reference.rows, reference.columns), corner, strict=True)
    )
    return rows, columns


def _paint_headings(
    canvas: Canvas, grid: SheetGrid, title: str, corner: Cell | None, cell: Cell | None
) -> None:
    painter, colours, pixels, table = canvas.painter, canvas.theme, grid.pixels, grid.bounds
    (top, left), line = corner or (0, 0), LINE_EMS * pixels
    box = QRectF(table.left(), table.top() - 2 * line, max(table.width(), 12 * pixels), line)
    draw_text(painter, box, title, colours.muted, pixels, True, 0)
    for axis, span in enumerate(grid.window):
        for at in span:
            if axis == 0:
                start = grid.point(at, grid.scroll[1])
                box = QRectF(start.x() - grid.names_width, start.y(), grid.names_width, grid.size)
                name = str(top + at + 1)
            else:
                start = grid.point(grid.scroll[0], at)
                box = QRectF(start.x(), start.y() - line, grid.width, line)
                name = column_name(left + at + 1) if corner else str(at + 1)
            is_lit = cell is not None and cell[axis] == at
            painter.fillRect(box, colours.line if is_lit else colours.cell_alt)
            draw_text(painter, box, name, colours.text, pixels, is_lit)


def _paint_texts(
    canvas: Canvas,
    grid: SheetGrid,
    texts: Iterable[tuple[int, int, str]],
    colour: QColor,
    bold: bool,
) -> None:
    canvas.cell_texts(texts, colour, 1 / ROW_EMS, bold, width=grid.width / grid.size - 0.15)


def _frame(canvas: Canvas, box: QRectF, colour: QColor, dashed: bool = False) -> None:
    canvas.painter.setPen(canvas.pen(colour, 0.06, dashed))
    canvas.painter.setBrush(Qt.BrushStyle.NoBrush)
    canvas.painter.drawRect(box)


def _clip(canvas: Canvas, box: QRectF) -> None:
    canvas.painter.setClipRect(box.intersected(canvas.area))

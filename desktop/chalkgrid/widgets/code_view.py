"""A read-only listing: whole lines only, one of them lit, with folds and breakpoints."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent

from chalkgrid.language import tr
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.folds import Fold, folds_of, heart
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.scroller import RowScroller
from chalkgrid.widgets.style import filling_pixels, sized_font
from chalkgrid.widgets.syntax import Inks
from chalkgrid.widgets.theme import faded, theme

_MIN_COLUMNS, _MAX_COLUMNS = 30, 46
"""Listings are written to the greater width. A longer line wraps."""
_MARGIN_EMS = 0.9
_NARROW_LETTER_EMS = 0.5
_ROW_EMS = 1.3
_MIN_ROWS = 12
"""Type does not grow so far that fewer rows show."""


class _Piece(NamedTuple):
    """A line, or what a row holds of a long one."""

    line: int
    letters: range
    indent: int


class CodeView(RowScroller):
    line_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.lit: int | None = None
        self.rows: list[_Piece | Fold] = []
        self.lines: Sequence[str] = ()
        self._inks: Inks = ()
        self._stops: frozenset[int] = frozenset()
        self._breakpoints: Mapping[int, int] = {}
        self._folds: list[Fold] = []
        self._opened: set[str] = set()
        self._chosen, self._columns = 0, _MAX_COLUMNS
        self._font, self._letter = QFont(), 1.0
        self.setObjectName("listing")
        self.setAccessibleName(tr("Code"))
        self.setToolTip(tr("Click a line with a dot, or press F9 on it, to pause there."))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_code(self, lines: Sequence[str], stops: frozenset[int]) -> None:
        """`stops` are the lines that can take a breakpoint."""
        self.lines, self._stops, self._inks, self.lit = lines, stops, (), None
        self._folds = folds_of(lines, stops) if stops else []
        folded = {line for fold in self._folds for line in fold.lines}
        widths = (len(text) for line, text in enumerate(lines) if line not in folded)
        self._columns = min(max([_MIN_COLUMNS, *widths]), _MAX_COLUMNS)
        self._lay_out()
        self._show_heart()

    def show_inks(self, inks: Inks) -> None:
        self._inks = inks
        self.viewport().update()

    def show_marks(self, lit: int | None, breakpoints: Mapping[int, int]) -> None:
        if (lit, breakpoints) != (self.lit, self._breakpoints):
            moved, self.lit, self._breakpoints = lit != self.lit, lit, breakpoints
            self.setAccessibleDescription("" if lit is None else self.lines[lit].strip())
            if moved:
                self._show_heart()
            self.viewport().update()

    @property
    def least_ems(self) -> float:
        """The width in which the listing shows unwrapped, in narrowed type."""
        return (self._columns + 1) * _NARROW_LETTER_EMS + _MARGIN_EMS

    def row_height(self) -> float:
        return round(max(1, self._font.pixelSize()) * _ROW_EMS)

    def row_rect(self, row: int) -> QRectF:
        top = (row - self.verticalScrollBar().value()) * self.row_height()
        return QRectF(0, top, self.viewport().width(), self.row_height())

    def rows_of(self, lines: range) -> list[int]:
        return [
            at for at, row in enumerate(self.rows) if isinstance(row, _Piece) and row.line in lines
        ]

    def clicked_at(self, point: QPointF) -> None:
        shown = int(point.y() / self.row_height())
        if shown < self.rows_in_view:
            self._use(self.verticalScrollBar().value() + shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        usable = [at for at in range(len(self.rows)) if self._is_usable(at)]
        if event.key() in (Qt.Key.Key_F9, *ENTER):
            self._use(self._chosen)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and usable:
            if event.key() == Qt.Key.Key_Down:
                self._chosen = next((at for at in usable if at > self._chosen), usable[0])
            else:
                self._chosen = next((at for at in usable[::-1] if at < self._chosen), usable[-1])
            self._bring_into_view([self._chosen])
            self.viewport().update()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self._show_heart()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.rows:
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        first = self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, row in enumerate(self.rows[first : first + self.rows_in_view], first):
                box = self.row_rect(at)
                self._paint_fold(painter, box, row) if isinstance(row, Fold) else self._paint_piece(
                    painter, box, row
                )
                if self.hasFocus() and at == self._chosen:
                    painter.setPen(QPen(theme().accent, 2))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(box.adjusted(1, 1, -1, -1))

    @property
    def _margin(self) -> float:
        return self._font.pixelSize() * _MARGIN_EMS

    def _is_usable(self, at: int) -> bool:
        row = self.rows[at]
        return isinstance(row, Fold) or row.line in self._stops

    def _use(self, at: int) -> None:
        if at >= len(self.rows) or not self._is_usable(at):
            return
        if isinstance(row := self.rows[at], Fold):
            self._opened ^= {row.title}
            self._lay_out()
        else:
            self.line_clicked.emit(row.line)

    def _filling_font(self) -> QFont:
        """Where the least readable type is too wide for a listing, its letters are narrowed."""
        letter = QFontMetricsF(sized_font(100, mono=True)).horizontalAdvance("m") / 100
        view, letters = self.viewport(), self._columns + 0.5
        rows = min(len(self.lines), _MIN_ROWS)
        pixels = filling_pixels(view, letters * letter + _MARGIN_EMS, rows * _ROW_EMS)
        font = sized_font(pixels, mono=True)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        if (room := (view.width() / pixels - _MARGIN_EMS) / letters) < letter:
            font.setStretch(min(100, int(100 * max(room, _NARROW_LETTER_EMS) / letter)))
        return font

    def _lay_out(self) -> None:
        self._font = self._filling_font()
        self._letter = QFontMetricsF(self._font).horizontalAdvance("m")
        columns = max(16, int((self.viewport().width() - self._margin) / self._letter))
        starts = {fold.lines.start: fold for fold in self._folds}
        closed = [fold.lines for fold in self._folds if fold.title not in self._opened]
        self.rows = []
        for line, text in enumerate(self.lines):
            self.rows += [starts[line]] if line in starts else []
            is_second_blank = not (text or (line and self.lines[line - 1]))
            if not (is_second_blank or any(line in span for span in closed)):
                self.rows += _wrapped(line, text, columns)
        self.set_row_count(len(self.rows))
        self.viewport().update()

    def _show_heart(self) -> None:
        """All of the heart where it fits, and in any case the lit line."""
        core = self.rows_of(heart(self.lines, self._stops))
        lit = [] if self.lit is None else self.rows_of(range(self.lit, self.lit + 1))
        if not lit or lit[0] in core:
            stops = [at for at in core if self._is_usable(at)]
            fitting = [
                rows for rows in (core, stops) if rows and rows[-1] - rows[0] < self.rows_in_view
            ]
            self._bring_into_view(fitting[0] if fitting else lit or stops)
        else:
            self._bring_into_view(lit)

    def _bring_into_view(self, rows: Sequence[int]) -> None:
        bar, room = self.verticalScrollBar(), self.rows_in_view
        if rows and not bar.value() <= rows[0] <= rows[-1] < bar.value() + room:
            bar.setValue(min(rows[0], (rows[0] + rows[-1] + 1 - room) // 2))

    def _paint_fold(self, painter: QPainter, box: QRectF, fold: Fold) -> None:
        colours, side = theme(), self._font.pixelSize() * 0.7
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colours.text, 0.06))
        painter.drawRoundedRect(box, 4, 4)
        arrow = QRectF((self._margin - side) / 2, box.center().y() - side / 2, side, side)
        (glyphs.DOWN if fold.title in self._opened else glyphs.FORWARD)(
            painter, arrow, colours.muted
        )
        painter.setFont(sized_font(self._font.pixelSize()))
        painter.setPen(colours.muted)
        room = box.adjusted(self._margin, 0, 0, 0)
        title = painter.fontMetrics().elidedText(
            fold.title, Qt.TextElideMode.ElideRight, int(room.width())
        )
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)

    def _paint_piece(self, painter: QPainter, box: QRectF, piece: _Piece) -> None:
        colours, (line, letters, indent) = theme(), piece
        if line == self.lit:
            painter.fillRect(box, colours.current.fill)
        if line in self._stops and letters.start == 0:
            hit = self._breakpoints.get(line)
            radius = self._margin * (0.3 if hit else 0.12)
            painter.setPen(QPen(colours.rejected.ink, 2) if hit else Qt.PenStyle.NoPen)
            # A breakpoint that waits for a later hit is a ring.
            painter.setBrush({None: colours.line, 1: colours.rejected.ink}.get(hit, colours.panel))
            painter.drawEllipse(QPointF(self._margin / 2, box.center().y()), radius, radius)
        painter.setFont(self._font)
        baseline = box.center().y() + QFontMetricsF(self._font).capHeight() / 2
        for ink, run in groupby(letters, lambda at: self._inks[line][at] if self._inks else "text"):
            places, colour = list(run), getattr(colours, ink)
            painter.setPen(getattr(colour, "ink", colour))
            left = self._margin + (indent + places[0] - letters.start) * self._letter
            painter.drawText(QPointF(left, baseline), self.lines[line][places[0] : places[-1] + 1])


def _wrapped(line: int, text: str, columns: int) -> Iterator[_Piece]:
    """A long line goes on under its own start, not at the left edge."""
    hang = min(len(text) - len(text.lstrip()) + 2, columns // 2)
    start = indent = 0
    while len(text) - start > columns - indent:
        limit = start + columns - indent
        stop = text.rfind(" ", start + hang, limit) + 1 or limit
        yield _Piece(line, range(start, stop), indent)
        start, indent = stop, hang
    yield _Piece(line, range(start, len(text)), indent)

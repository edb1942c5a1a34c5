"""Text that changes every frame without ever moving the layout or being cut."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.controls import Label, plain_tip
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, theme

_SMALLEST_PIXELS = 10
_LINE_HEIGHT = 1.25
_ANNOUNCING_MS = 200
_BETWEEN_THOUGHTS = re.compile("\N{EM SPACE}|(?<=[,;]) "), re.compile("\N{EM SPACE}|(?<=[,;:]) ")
_VALUE = re.compile(r"((?<== ).+|(?<![\w(])\d(?:[\d,\xa0]*\d)?)")


def font_that_fits(
    text: str, room: QSize, pixels: float, bold: bool = False, mono: bool = False
) -> QFont | None:
    """The largest font, up to `pixels`, in which a wrapped text shows whole."""
    box, wrapped = QRect(0, 0, room.width(), room.height()), Qt.TextFlag.TextWordWrap.value
    while pixels >= _SMALLEST_PIXELS:
        font = sized_font(pixels, bold, mono)
        needed = QFontMetrics(font).boundingRect(box, wrapped, text)
        if needed.width() <= room.width() and needed.height() <= room.height():
            return font
        pixels *= 0.92
    return None


class FitLabel(Label):
    """A label of fixed height whose text shrinks to fit; its tooltip holds the whole text."""

    def __init__(self, ems: float, lines: float, bold: bool = False, mono: bool = False) -> None:
        super().__init__()
        self.role: Role | None = None
        self._ems, self._lines, self._bold, self._mono = ems, lines, bold, mono

        self._text = ""
        self._announcing = QTimer(self, singleShot=True, interval=_ANNOUNCING_MS)
        self._announcing.timeout.connect(self._announce)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, role: Role | None = None) -> None:
        if (text, role) != (self._text, self.role):
            self._text, self.role = text, role
            self.update()
            if not self._announcing.isActive():
                self._announce()

    def text(self) -> str:
        return self._text

    def set_lines(self, lines: float) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def lines_needed(self, share: float = 1.0) -> int:
        """For the whole text at this share of its full size."""
        metrics = QFontMetrics(sized_font(self.pixels * share, self._bold, self._mono))
        box = metrics.boundingRect(QRect(0, 0, self.width(), 0), self._flags(), self.text())
        return round(box.height() / metrics.lineSpacing()) if self.text() else 0

    @property
    def pixels(self) -> float:
        return em(self) * self._ems

    def shown_text(self) -> str:
        return self._text

    def sizeHint(self) -> QSize:
        return QSize(em(self), round(self.pixels * self._lines * _LINE_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def fitted_font(self) -> QFont | None:
        return font_that_fits(self.shown_text(), self.size(), self.pixels, self._bold, self._mono)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            if self.fitted_font() is None:
                QToolTip.showText(event.globalPos(), plain_tip(self.text()), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        font, text = self.fitted_font(), self.shown_text()
        if font is None:
            font = sized_font(_SMALLEST_PIXELS, self._bold, self._mono)
            metrics = QFontMetrics(font)
            room = self.width() * max(1, self.height() // metrics.lineSpacing()) * 4 // 5
            text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, room)
        plain = theme().muted if self.property("muted") else theme().text
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(self.role.ink if self.role else plain)
            painter.drawText(self.rect(), self._flags(), text)

    def _announce(self) -> None:
        """Qt's own copy, for screen readers. Setting it lays the page out, so it is rationed."""
        if super().text() != self._text:
            self.setText(self._text)
            self._announcing.start()

    def _flags(self) -> int:
        return self.alignment().value | Qt.TextFlag.TextWordWrap.value


class Headline(FitLabel):
    """It breaks between thoughts or not at all: "R = 500 Ω" and "I = 18 mA" each stay whole."""

    def __init__(self, ems: float) -> None:
        super().__init__(ems, 1, bold=True)

    def lines_needed(self, share: float = 1.0) -> int:
        return next(
            (len(lines) for lines in self._layouts() if self._size(lines) >= self.pixels * share), 2
        )

    def shown_text(self) -> str:
        def legibility(lines: list[str]) -> float:
            return min(
                self._size(lines), self.height() / len(lines) / _LINE_HEIGHT, self.pixels * 0.8
            )

        return "\n".join(max(self._layouts(), key=legibility))

    def fitted_font(self) -> QFont | None:
        lines = self.shown_text().split("\n")
        pixels = min(self._size(lines), self.height() / len(lines) / 1.17)
        return sized_font(int(pixels), bold=True) if pixels >= _SMALLEST_PIXELS else None

    def _layouts(self) -> list[list[str]]:
        return [[self.text()], *(gaps.split(self.text()) for gaps in _BETWEEN_THOUGHTS)]

    def _size(self, lines: list[str]) -> float:
        # Hinting can make a text a little wider than it measures.
        return min(
            self.pixels, self.width() / (1.04 * max(text_width(line, True) for line in lines) or 1)
        )

    def _flags(self) -> int:
        return self.alignment().value


class Counters(QWidget):
    """Phrases such as "26 squares tried", side by side, with their numbers in bold."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: Sequence[str] = ()
        self.setObjectName("counters")
        self.setAccessibleName(tr("Counters"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_figures(self, figures: Sequence[str], masked: bool) -> None:
        figures = [_VALUE.sub("?", phrase) if masked else phrase for phrase in figures]
        if figures != self.figures:
            self.figures = figures
            self.setAccessibleDescription("; ".join(figures))
            self.update()

    def height_needed(self) -> int:
        return round(max((box.bottom() for box, _, _ in self._pieces()), default=0))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for box, text, bold in self._pieces():
                ink = theme().text if bold else theme().muted
                draw_text(painter, box, text, ink, self._pixels, bold, align=0)

    @property
    def _pixels(self) -> int:
        return round(em(self) * 0.93)

    def _pieces(self) -> Iterator[tuple[QRectF, str, bool]]:
        left, top, height = 0.0, 0.0, self._pixels * 1.4
        for phrase in self.figures:
            pieces = [(text, at % 2 == 1) for at, text in enumerate(_VALUE.split(phrase)) if text]
            widths = [text_width(*piece) * self._pixels for piece in pieces]
            if left and left + sum(widths) > self.width():
                left, top = 0.0, top + height
            for (text, bold), width in zip(pieces, widths, strict=True):
                yield QRectF(left, top, width + 1, height), text, bold
                left += width
            left += self._pixels * 1.1

"""Text that changes every frame without ever moving the layout or being cut."""

import re
from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from chalkgrid.language import tr
from chalkgrid.widgets.controls import Label, plain_tip
from chalkgrid.widgets.style import em, least_pixels, sized_font, type_pixels
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, theme

_SMALLEST_PIXELS = 10
_LINE_HEIGHT = 1.25
_ANNOUNCING_MS = 200
HEADLINE_SHARE = 0.72
"""Of its full size, to which a headline shrinks before it takes a second line."""
_BETWEEN_THOUGHTS = re.compile("\N{EM SPACE}|(?<=[,;]) "), re.compile("\N{EM SPACE}|(?<=[,;:]) ")
_VALUE = re.compile(r"((?<== ).+|(?<![\w(])\d(?:[\d,\xa0]*\d)?)")


def wrapped_height(text: str, width: int, pixels: float, bold: bool = False) -> int:
    metrics, wrapped = QFontMetrics(sized_font(pixels, bold)), Qt.TextFlag.TextWordWrap.value
    return metrics.boundingRect(QRect(0, 0, width, 0), wrapped, text).height() if text else 0


def _fonts(pixels: float, least: int, bold: bool, mono: bool) -> Iterator[QFont]:
    """From large to small. Type is narrowed before it gets smaller than can be read."""
    while pixels > least:
        yield sized_font(pixels, bold, mono)
        pixels *= 0.92
    yield sized_font(least, bold, mono)
    for size in range(least, _SMALLEST_PIXELS - 1, -1):
        font = sized_font(size, bold, mono)
        font.setStretch(QFont.Stretch.SemiCondensed)
        yield font


def _first_that_fits(fonts: Iterable[QFont], text: str, room: QSize) -> QFont | None:
    box, wrapped = QRect(0, 0, room.width(), room.height()), Qt.TextFlag.TextWordWrap.value
    for font in fonts:
        needed = QFontMetrics(font).boundingRect(box, wrapped, text)
        if needed.width() <= room.width() and needed.height() <= room.height():
            return font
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

    def height_needed(self, width: int, share: float = 1.0) -> int:
        """For the whole text at this share of its full size."""
        pixels = type_pixels(self, self._ems * share)
        return wrapped_height(self.shown_text(), width, pixels, self._bold)

    @property
    def pixels(self) -> float:
        return type_pixels(self, self._ems)

    def shown_text(self) -> str:
        return self._text

    def sizeHint(self) -> QSize:
        return QSize(em(self), round(self.pixels * self._lines * _LINE_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def fitted_font(self) -> QFont | None:
        """The largest in which the whole text shows."""
        fonts = _fonts(self.pixels, least_pixels(self), self._bold, self._mono)
        return _first_that_fits(fonts, self.shown_text(), self.size())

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
    """It breaks between thoughts if it can: "R = 500 Ω" and "I = 18 mA" each stay whole."""

    def __init__(self, ems: float) -> None:
        super().__init__(ems, 1, bold=True)

    def shown_text(self) -> str:
        text = self.text()
        room = self.width() / type_pixels(self, self._ems * HEADLINE_SHARE)
        for lines in ([text], *(gaps.split(text) for gaps in _BETWEEN_THOUGHTS)):
            # Hinting can make a text a little wider than it measures.
            if len(lines) <= 2 and 1.04 * max(text_width(line, True) for line in lines) <= room:
                return "\n".join(lines)
        return text

    def fitted_font(self) -> QFont | None:
        widest = 1.04 * max(text_width(line, True) for line in self.shown_text().split("\n"))
        least, unbroken = least_pixels(self), int(self.width() / (widest or 1))
        pixels = min(self.pixels, unbroken) if unbroken >= least else self.pixels
        return _first_that_fits(_fonts(pixels, least, True, False), self.shown_text(), self.size())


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

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            pixels = self._fitting_pixels()
            for box, text, bold in self._pieces(pixels):
                ink = theme().text if bold else theme().muted
                draw_text(painter, box, text, ink, pixels, bold, align=0)

    def _fitting_pixels(self) -> int:
        for pixels in range(round(em(self) * 0.93), _SMALLEST_PIXELS, -1):
            if all(box.bottom() <= self.height() for box, _, _ in self._pieces(pixels)):
                return pixels
        return _SMALLEST_PIXELS

    def _pieces(self, pixels: int) -> Iterator[tuple[QRectF, str, bool]]:
        left, top, height = 0.0, 0.0, pixels * 1.3
        for phrase in self.figures:
            pieces = [(text, at % 2 == 1) for at, text in enumerate(_VALUE.split(phrase)) if text]
            widths = [text_width(*piece) * pixels for piece in pieces]
            if left and left + sum(widths) > self.width():
                left, top = 0.0, top + height
            for (text, bold), width in zip(pieces, widths, strict=True):
                yield QRectF(left, top, width + 1, height), text, bold
                left += width
            left += pixels * 1.1

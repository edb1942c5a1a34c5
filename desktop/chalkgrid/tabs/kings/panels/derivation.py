"""Prose and typeset equations, one under another."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.language.spacing import unbroken
from chalkgrid.tabs.kings.drawing.formulas import Equation, Prose
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.widgets.theme import theme
from chalkgrid.widgets.typeset import Box, Letters, beside, draw_box, wrapped

_WIDTHS_REMEMBERED = 8
_WIDTH_IN_EMS = 21
_WRAP = Qt.TextFlag.TextWordWrap.value


class Derivation(QWidget):
    """It is as tall as its width makes it."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[Prose | Equation] = ()
        self._laid: dict[tuple[int, int], list[tuple[QRect, Prose | Box]]] = {}
        self.setAccessibleName(tr("Formula"))
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    @property
    def _pixels(self) -> int:
        """A wide panel gets larger type."""
        return max(em(self), min(round(1.5 * em(self)), self.width() // _WIDTH_IN_EMS))

    @property
    def _maths_pixels(self) -> int:
        return round(self._pixels * 1.1)

    def show_lines(self, lines: Sequence[Prose | Equation]) -> None:
        self._lines, self._laid = list(map(_with_whole_equalities, lines)), {}
        self.setAccessibleDescription("\n".join(map(_spoken, lines)))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place, _ in self._places(width)), default=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme()
        inks = {"agrees": colours.done.ink, "warns": colours.rejected.ink}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, line in self._places(self.width()):
                if not place.intersects(event.rect()):
                    continue
                if isinstance(line, Box):
                    draw_box(
                        painter, line, QPointF(place.topLeft()), self._maths_pixels, colours.text
                    )
                else:
                    painter.setFont(_font(line, self._pixels))
                    painter.setPen(inks.get(line.tone, colours.muted))
                    painter.drawText(place, _WRAP, line.text)

    def _places(self, width: int) -> list[tuple[QRect, Prose | Box]]:
        key = width, self._pixels
        if key not in self._laid:
            if len(self._laid) > _WIDTHS_REMEMBERED:
                self._laid.clear()
            self._laid[key] = list(self._lay_out(max(width, self._pixels)))
        return self._laid[key]

    def _lay_out(self, width: int) -> Iterator[tuple[QRect, Prose | Box]]:
        top = 0
        for line in self._lines:
            if isinstance(line, Prose):
                room = QRect(0, 0, width, 0)
                height = (
                    QFontMetrics(_font(line, self._pixels))
                    .boundingRect(room, _WRAP, line.text)
                    .height()
                )
                yield QRect(0, top, width, height), line
            else:
                box = wrapped(line, width / self._maths_pixels)
                height = round(box.below * self._maths_pixels)
                yield QRect(0, top, width, height), box
            top += height + self._pixels // 4


def _font(prose: Prose, unit: int) -> QFont:
    return sized_font(unit, bold=prose.tone != "plain")


def _with_whole_equalities(line: Prose | Equation) -> Prose | Equation:
    if isinstance(line, Prose):
        return line._replace(text=unbroken(line.text, " = "))
    return line


def _spoken(line: Prose | Equation) -> str:
    if isinstance(line, Prose):
        return line.text
    return "".join(m.text if isinstance(m, Letters) else " " for m in beside(*line).marks)

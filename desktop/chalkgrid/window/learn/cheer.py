"""The win: a tick in a burst of sparks, which shrinks into the board's corner and stays there."""

from cmath import rect, tau

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.widgets import glyphs
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import faded, theme

_MILLISECONDS, _SPARKS = 1500, 30
_GROWN_AT, _LEAVES_AT = 0.3, 0.65


class Cheer(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("cheer")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._animation.valueChanged.connect(self._move_on)
        self.hide()

    def start(self, board: QWidget, with_motion: bool) -> None:
        self.setGeometry(QRect(board.mapTo(self.parentWidget() or board, QPoint()), board.size()))
        self.show()
        self.raise_()
        self._animation.setDuration(_MILLISECONDS if with_motion else 0)
        self._animation.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, share, side = (
            theme(),
            self._animation.currentValue(),
            min(self.width(), self.height()),
        )
        grown = QEasingCurve(QEasingCurve.Type.OutBack).valueForProgress(min(1, share / _GROWN_AT))
        gone = max(0, share - _LEAVES_AT) / (1 - _LEAVES_AT)
        middle, small = QRectF(self.rect()).center(), 1.3 * em()
        centre = middle * (1 - gone) + QPointF(self.width() - 1.2 * small, 1.2 * small) * gone
        radius = grown * (side / 7 * (1 - gone) + small * gone)
        roles = colours.current, colours.read, colours.done, colours.answer
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for spark in range(_SPARKS):
                at = rect(side * share**0.5 * (0.3 + 0.09 * (spark % 3)), tau * spark / _SPARKS)
                painter.setBrush(faded(roles[spark % len(roles)].ink, 1 - share))
                painter.drawEllipse(middle + QPointF(at.real, at.imag), side / 60, side / 60)
            painter.setBrush(colours.done.ink)
            painter.drawEllipse(centre, radius, radius)
            square = QRectF(0, 0, 1.1 * radius, 1.1 * radius)
            square.moveCenter(centre)
            glyphs.TICK(painter, square, colours.panel)

    def _move_on(self) -> None:
        self.update()

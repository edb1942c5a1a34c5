"""The widget of a growing tree. A click on a node goes to its moment."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.shared.call_tree import CallTree
from chalkgrid.widgets.controls import plain_tip
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.style import em
from chalkgrid.widgets.tree.drawing import Growth, TreeDrawing
from chalkgrid.widgets.tree.layout import Placed
from chalkgrid.widgets.tree.stack import Stack, StackFrame


class TreeView(QWidget):
    chosen = Signal(object)
    """A position in the run."""

    def __init__(self) -> None:
        super().__init__()
        self._growth = Growth(CallTree(), Stack(0, lambda _: StackFrame("")), str, str)
        self._cursor = 0
        self.setObjectName("tree")
        self.setAccessibleName(tr("Tree"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_growth(self, growth: Growth) -> None:
        self._growth = growth
        self.update()

    def drawing(self) -> TreeDrawing:
        return TreeDrawing(self._growth, QRectF(self.rect()), em(self))

    def nodes(self) -> list[Placed]:
        return self.drawing().nodes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.drawing().paint(painter, self._cursor if self.hasFocus() else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if placed := self.drawing().near(event.position()):
            self.chosen.emit(placed.node.began)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        nodes, key = self.nodes(), Qt.Key
        moves = {key.Key_Left: -1, key.Key_Up: -1, key.Key_Right: 1, key.Key_Down: 1}
        if nodes and event.key() in moves:
            self._cursor = (self._cursor + moves[key(event.key())]) % len(nodes)
            self.setAccessibleDescription(self.drawing().tip(nodes[self._cursor]))
            self.update()
        elif self._cursor < len(nodes) and event.key() in ENTER:
            self.chosen.emit(nodes[self._cursor].node.began)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (placed := self.drawing().near(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), plain_tip(self.drawing().tip(placed)), self)
            return True
        return super().event(event)

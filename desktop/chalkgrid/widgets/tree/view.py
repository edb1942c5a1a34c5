"""A tree that grows with the run. A click on a node goes to its moment."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import scientific, whole
from chalkgrid.solvers.shared.call_tree import CallTree, Node
from chalkgrid.widgets.controls import plain_tip
from chalkgrid.widgets.keys import ENTER
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, theme
from chalkgrid.widgets.tree.layout import Placed, folded_tree, whole_tree

_LABEL_EMS = 0.9
_SIGNS = {"solution": "★", "dead": "×", "hit": "■"}


class Growth(NamedTuple):
    """A tree at one moment."""

    so_far: CallTree
    final: Node | None
    """The finished tree where it is small, so that nodes appear in their final places."""
    position: int
    levels: int
    first_call_is_root: bool = False


class TreeView(QWidget):
    chosen = Signal(object)
    """A position in the run."""

    def __init__(self, name_of: Callable[[tuple[int, int]], str]) -> None:
        super().__init__()
        self.name_of = name_of
        self._growth = Growth(CallTree(), None, 0, 1)
        self._cursor = 0
        self.setObjectName("tree")
        self.setAccessibleName(tr("Tree"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_growth(self, growth: Growth) -> None:
        self._growth = growth
        self.update()

    def nodes(self) -> list[Placed]:
        """Those on show, parents before their children."""
        growth, unit = self._growth, em(self)
        area = QRectF(self.rect()).adjusted(2, 0, -2, -unit * 0.6)
        for root in filter(None, (growth.final, growth.so_far.whole())):
            roots = root.children if growth.first_call_is_root else (root,)
            if not roots:
                return []
            if placed := whole_tree(roots[0], area, unit):
                return [each for each in placed if each.node.began <= growth.position]
        return list(folded_tree(growth.so_far, growth.levels, area, unit))

    def outcome(self, placed: Placed) -> str:
        """Of a leaf that the run has been through: "solution", "dead" or "hit"."""
        node = placed.node
        if placed.folded or node.children or node.began == 0:
            return ""
        if self._is_open(node):
            under_way = self._growth.so_far.branch[-1]
            found = (
                under_way.began == node.began
                and self._growth.so_far.solutions > under_way.solutions
            )
            return "solution" if found else ""
        return "hit" if node.kind == "hit" else "solution" if node.solutions else "dead"

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, nodes = theme(), self.nodes()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for placed in nodes:
                if placed.parent is not None:
                    is_open = self._is_open(placed.node)
                    painter.setPen(
                        QPen(colours.current.ink, 2.5) if is_open else QPen(colours.line, 1.2)
                    )
                    painter.drawLine(placed.parent, placed.centre)
            for index, placed in enumerate(nodes):
                self._paint_node(painter, placed, self.hasFocus() and index == self._cursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if placed := self._near(event.position()):
            self.chosen.emit(placed.node.began)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        nodes, key = self.nodes(), Qt.Key
        moves = {key.Key_Left: -1, key.Key_Up: -1, key.Key_Right: 1, key.Key_Down: 1}
        if nodes and event.key() in moves:
            self._cursor = (self._cursor + moves[key(event.key())]) % len(nodes)
            self.setAccessibleDescription(self._tip(nodes[self._cursor]))
            self.update()
        elif self._cursor < len(nodes) and event.key() in ENTER:
            self.chosen.emit(nodes[self._cursor].node.began)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (placed := self._near(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), plain_tip(self._tip(placed)), self)
            return True
        return super().event(event)

    def _is_open(self, node: Node) -> bool:
        return node.ended is None or node.ended > self._growth.position

    def _near(self, point: QPointF) -> Placed | None:
        near = [each for each in self.nodes() if QLineF(point, each.centre).length() < 2 * em(self)]
        return min(near, key=lambda each: QLineF(point, each.centre).length(), default=None)

    def _name(self, placed: Placed) -> str:
        return ("" if placed.node.began == 0 else self.name_of(placed.node.label)) + (
            "…" if placed.folded > 1 else ""
        )

    def _tip(self, placed: Placed) -> str:
        name = self._name(placed) or tr("the start")
        if self._is_open(placed.node):
            return tr("{square}: on the current branch. Click to go there.", square=name)
        nodes = trn("{n} node", "{n} nodes", placed.node.size)
        return tr("{square}: {nodes}. Click to go there.", square=name, nodes=nodes)

    def _role(self, placed: Placed, outcome: str) -> Role:
        colours, node = theme(), placed.node
        marks_solutions = not self._growth.first_call_is_root
        if outcome == "solution" and marks_solutions:
            return colours.answer
        if self._is_open(node):
            return colours.current
        if node.kind:
            return colours.read if node.kind == "hit" else colours.rejected
        if marks_solutions:
            return colours.answer if node.solutions else Role(colours.cell, colours.muted)
        return colours.done

    def _paint_node(self, painter: QPainter, placed: Placed, has_cursor: bool) -> None:
        colours, unit, node = theme(), em(self), placed.node
        outcome, pixels = self.outcome(placed), unit * _LABEL_EMS
        role, texts = self._role(placed, outcome), [self._name(placed)]
        width = pixels * (text_width(texts[0]) + 0.55)
        if placed.folded:
            star = "★" if node.solutions and not self._growth.first_call_is_root else ""
            texts = [
                f"{star}{texts[0]}: {whole(node.size)}",
                whole(node.size),
                scientific(node.size, 2),
            ]
            width = placed.room - unit * 0.35
        is_labelled = bool(texts[0]) and width < placed.room - 1 and placed.pitch > 1.8 * unit
        dot = min(unit * 0.95, placed.room - 2.5, placed.pitch * 0.55)
        box = (
            QRectF(0, 0, max(width, 1.5 * pixels), 1.5 * pixels)
            if is_labelled
            else QRectF(0, 0, dot, dot)
        )
        box.moveCenter(placed.centre)
        painter.setPen(QPen(colours.text, 3) if has_cursor else QPen(role.ink, 1.2))
        painter.setBrush(role.fill)
        corner = box.height() / (3 if is_labelled else 2)
        painter.drawRoundedRect(box, corner, corner)
        if is_labelled:
            draw_text(painter, box.adjusted(1, 0, -1, 0), texts, colours.text, pixels)
        if outcome == "solution" and self._growth.first_call_is_root:
            return
        if outcome:
            side = max(8.0, min(unit * 1.1, placed.room * 1.2, placed.pitch - box.height()))
            below = QRectF(placed.centre.x() - side, box.bottom() + 1, 2 * side, side)
            ink = colours.rejected.ink if outcome == "dead" else role.ink
            draw_text(
                painter, below, _SIGNS[outcome], ink, side * (0.7 if outcome == "hit" else 1), True
            )

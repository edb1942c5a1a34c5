"""The search tree: the current branch, with every finished subtree folded into its counts."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from chalkgrid.language import tr
from chalkgrid.language.numbers import scientific, whole
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import Node, QueensState
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.queens.actions import QueensTab
from chalkgrid.tabs.queens.view import QueensView
from chalkgrid.widgets.controls import plain_tip
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme

_LEGEND_EMS = 1.5
_LEAST_LEVEL_EMS = 2.0


class Bubble(NamedTuple):
    name: str
    node: Node
    folded: bool
    box: QRectF
    parent: QPointF | None


class TreePanel(Panel[QueensProblem, QueensView, QueensState]):
    def __init__(self, tab: QueensTab) -> None:
        super().__init__(tab)
        self._chosen = 0
        self.setAccessibleName(tr("Tree"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def refresh(self) -> None:
        levels = self.tab.problem.size
        self.setMinimumHeight(round(em() * (_LEGEND_EMS + _LEAST_LEVEL_EMS * levels)))
        self.update()

    def bubbles(self) -> Iterator[Bubble]:
        state, unit, size = self.tab.moment.state, em(), self.tab.problem.size
        pitch = min(unit * 3.4, (self.height() - unit * _LEGEND_EMS) / size)
        room = max(2, int(self.width() / (unit * 4.6)))
        parent = None
        for level, folded in enumerate(state.folded[:size]):
            nodes = [(Square(level + 1, node.row).name(size), node, True) for node in folded]
            if level < len(state.branch):
                node = state.branch[level]
                nodes.append((Square(level + 1, node.row).name(size), node, False))
            if (extra := len(nodes) - room) > 0:
                nodes[: extra + 1] = [self._merged(nodes[: extra + 1])]
            width = min(unit * 6.5, self.width() / max(1, len(nodes)))
            left = (self.width() - width * len(nodes)) / 2
            top = unit * _LEGEND_EMS + level * pitch
            for index, (name, node, is_folded) in enumerate(nodes):
                box = QRectF(
                    left + index * width + 2, top, width - 4, min(unit * 1.9, pitch * 0.72)
                )
                yield Bubble(name, node, is_folded, box, parent)
            if nodes:
                parent = QPointF(box.center().x(), box.bottom())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, unit = theme(), em()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            legend = tr("Finished branches show their size; ★ has solutions")
            top = QRectF(0, 0, self.width(), unit * 1.3)
            draw_text(painter, top, legend, colours.muted, unit * 0.85)
            for index, (name, node, folded, box, parent) in enumerate(self.bubbles()):
                finished = colours.answer if node.solutions else colours.done
                role = finished if folded else colours.current
                painter.setPen(QPen(colours.line, 1.2) if folded else QPen(role.ink, 2))
                if parent is not None:
                    painter.drawLine(parent, QPointF(box.center().x(), box.top()))
                if self.hasFocus() and index == self._chosen:
                    painter.setPen(QPen(colours.text, 3))
                painter.setBrush(role.fill)
                painter.drawRoundedRect(box, unit * 0.5, unit * 0.5)
                star = "★" if node.solutions else ""
                count, short = star + whole(node.nodes), star + scientific(node.nodes, 2)
                texts = (f"{name}: {count}", count, short) if folded else (name,)
                inside = box.adjusted(3, 0, -3, 0)
                draw_text(painter, inside, texts, colours.text, unit * 0.95, bold=not folded)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if bubble := self._under(event.position()):
            self.tab.player.seek(bubble.node.position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bubbles, key = list(self.bubbles()), Qt.Key
        moves = {key.Key_Left: -1, key.Key_Up: -1, key.Key_Right: 1, key.Key_Down: 1}
        if bubbles and event.key() in moves:
            self._chosen = (self._chosen + moves[key(event.key())]) % len(bubbles)
            self.setAccessibleDescription(self._tip(bubbles[self._chosen]))
            self.update()
        elif self._chosen < len(bubbles) and event.key() in (key.Key_Return, key.Key_Enter):
            self.tab.player.seek(bubbles[self._chosen].node.position)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (bubble := self._under(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), plain_tip(self._tip(bubble)), self)
            return True
        return super().event(event)

    def _under(self, point: QPointF) -> Bubble | None:
        return next((bubble for bubble in self.bubbles() if bubble.box.contains(point)), None)

    @staticmethod
    def _merged(siblings: list[tuple[str, Node, bool]]) -> tuple[str, Node, bool]:
        """The earliest siblings share one bubble where a level has no room for them all."""
        nodes = [node for _, node, _ in siblings]
        total = nodes[0]._replace(
            nodes=sum(node.nodes for node in nodes), solutions=sum(node.solutions for node in nodes)
        )
        return f"{siblings[0][0]}–{nodes[-1].row}", total, True

    @staticmethod
    def _tip(bubble: Bubble) -> str:
        if not bubble.folded:
            return tr("{square}: on the current branch. Click to go there.", square=bubble.name)
        return tr(
            "{square}: nodes {nodes}, solutions {solutions}. Click to go there.",
            square=bubble.name,
            nodes=whole(bubble.node.nodes),
            solutions=whole(bubble.node.solutions),
        )

"""A tree beside its call stack, painted in any rectangle: of a panel, a board or an export."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.shared.call_tree import CallTree, Node
from chalkgrid.widgets.legend import LINE_EMS, LegendEntry, cross, draw_legend, legend_lines, star
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role, faded, theme
from chalkgrid.widgets.tree.layout import Placed, TreeLayout, folded_tree, whole_tree
from chalkgrid.widgets.tree.stack import Stack, StackFrame, paint_stack

_HEADING_EMS = 1.4
_LABEL_PADDING = 0.5
_MAX_STACK_SHARE = 0.55
_MAX_GROWTH = 1.7


class Growth(NamedTuple):
    """A tree at one moment."""

    so_far: CallTree
    stack: Stack
    name_of: Callable[[Any], str]
    """A node's short name, from its label."""
    result_of: Callable[[Node], str]
    """What a finished call returned, or nothing."""
    stack_ems: float = 0.0
    """The width of the widest `StackFrame`."""
    foreseen: Node | None = None
    """The tree at a later moment, so that nodes appear in their final places."""
    position: int = 0
    levels: int = 1
    root: int = 0
    """The depth of the node on top: 1 where a single first call takes the root's place."""
    first_call: int = 1
    """The depth of the node that the stack's outermost call stands beside."""
    left_out: int = 0
    """Calls that are on the stack but were cut from the top of the tree's branch."""
    marks_solutions: bool = False
    shows_future: bool = False
    legend: Sequence[LegendEntry] = ()


class TreeDrawing:
    def __init__(self, growth: Growth, room: QRectF, em: float) -> None:
        self._growth, self._em = growth, int(em)
        width, self._legend = room.width(), QRectF(room)
        lines = len(legend_lines(growth.legend, width / self._em))
        self._legend.setTop(room.bottom() - lines * LINE_EMS * em)
        stack_ems = max(growth.stack_ems, text_width(tr("Call stack"), True))
        tall = (self._legend.top() - room.top()) / (growth.levels + 1) / 1.9
        self._pixels = int(max(em, min(tall, width * 0.36 / stack_ems, em * _MAX_GROWTH)))
        wide = min(stack_ems * self._pixels + 4, width * _MAX_STACK_SHARE)
        self._heading = QRectF(room.left(), room.top(), wide, self._pixels * _HEADING_EMS)
        self._stack = self._heading.translated(0, self._heading.height())
        self._stack.setBottom(max(self._stack.bottom(), self._legend.top() - em * 0.5))
        area = self._stack.translated(wide + em * 0.4, 0)
        area.setRight(max(area.left() + 1, room.right() - 3))
        self._layout = self._lay_out(area)
        shift, levels = growth.root - growth.first_call + growth.left_out, self._layout.levels
        self._calls = range(levels.start + shift, levels.stop + shift)
        self.nodes = [each for each in self._layout.nodes if self._has_begun(each.node)]
        """Those that the run has come to, parents before their children."""

    def frames(self) -> list[StackFrame]:
        """The calls in view, the outermost first."""
        stack = self._growth.stack
        return [stack.frame(index) for index in self._calls if 0 <= index < stack.depth]

    def near(self, point: QPointF) -> Placed | None:
        near = [each for each in self.nodes if QLineF(point, each.centre).length() < 2 * self._em]
        return min(near, key=lambda each: QLineF(point, each.centre).length(), default=None)

    def tip(self, placed: Placed) -> str:
        name = self._spellings(placed._replace(folded=False))[0] or tr("the start")
        if self._is_open(placed.node):
            return tr("{square}: on the current branch. Click to go there.", square=name)
        nodes = trn("{n} node", "{n} nodes", placed.node.size)
        return tr("{square}: {nodes}. Click to go there.", square=name, nodes=nodes)

    def outcome(self, placed: Placed) -> str:
        """Of a leaf that the run has been through: "solution", "dead" or "hit"."""
        node, tree = placed.node, self._growth.so_far
        if placed.folded or node.children or node.label is None:
            return ""
        if self._is_open(node):
            under_way = tree.branch[-1]
            found = under_way.began == node.began and tree.solutions > under_way.solutions
            return "solution" if found else ""
        return "hit" if node.kind == "hit" else "solution" if node.solutions else "dead"

    def paint(self, painter: QPainter, cursor: int | None = None) -> None:
        """`cursor` is the index of a node to outline."""
        colours, growth, pixels = theme(), self._growth, self._pixels
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_text(painter, self._heading, tr("Call stack"), colours.text, pixels, True)
        paint_stack(painter, self._stack, growth.stack, self._calls, self._layout.pitch, pixels)
        if growth.shows_future:
            self._paint_future(painter)
        for placed in self.nodes:
            if placed.parent is not None:
                is_open = self._is_open(placed.node)
                ink = colours.current.ink if is_open else colours.muted
                painter.setPen(QPen(ink, pixels / 6 if is_open else 1))
                painter.drawLine(placed.parent, placed.centre)
        for index, placed in enumerate(self.nodes):
            self._paint_node(painter, placed, index == cursor)
        draw_legend(painter, self._legend, growth.legend, self._em)

    def _lay_out(self, area: QRectF) -> TreeLayout:
        growth, unit = self._growth, self._em
        for tree in filter(None, (growth.foreseen, growth.so_far.whole())):
            roots = tree.children if growth.root else (tree,)
            if len(roots) == 1 and (layout := whole_tree(roots[0], growth.levels, area, unit)):
                return layout

        def width(node: Node) -> float:
            return self._pixels * (max(1, text_width(self._name(node))) + _LABEL_PADDING) + 4

        return folded_tree(growth.so_far, growth.root, growth.levels, area, unit, width)

    def _has_begun(self, node: Node) -> bool:
        return node.began <= self._growth.position

    def _is_open(self, node: Node) -> bool:
        return node.ended is None or node.ended > self._growth.position

    def _name(self, node: Node) -> str:
        if node.label is None:
            return ""
        return self._growth.name_of(node.label) + ("…" if node.siblings > 1 else "")

    def _spellings(self, placed: Placed) -> list[str]:
        """From the fullest to the shortest."""
        node, name = placed.node, self._name(placed.node)
        result = "" if self._is_open(node) or node.siblings > 1 else self._growth.result_of(node)
        names = [f"{name} → {result}", name] if result else [name]
        return (
            [f"{each} ({whole(node.size)})" for each in names] + names if placed.folded else names
        )

    def _role(self, node: Node, outcome: str) -> Role:
        colours, marks_solutions = theme(), self._growth.marks_solutions
        if outcome == "solution" and marks_solutions:
            return colours.answer
        if self._is_open(node):
            return colours.current
        if node.kind:
            return colours.read if node.kind == "hit" else colours.rejected
        if marks_solutions:
            return colours.answer if node.solutions else Role(colours.cell, colours.muted)
        return colours.done

    def _paint_future(self, painter: QPainter) -> None:
        future = [each for each in self._layout.nodes if not self._has_begun(each.node)]
        painter.setPen(QPen(faded(theme().line, 0.8), 1))
        painter.drawLines([QLineF(each.parent, each.centre) for each in future if each.parent])
        painter.setPen(QPen(theme().line, self._pixels / 3.5, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints([each.centre for each in future])

    def _paint_node(self, painter: QPainter, placed: Placed, cursor: bool) -> None:
        colours, node, pitch, pixels = theme(), placed.node, self._layout.pitch, self._pixels
        outcome = self.outcome(placed)
        role = self._role(node, outcome)
        text, size = self._label(placed, pixels)
        if text:
            box = QRectF(0, 0, size * (max(1, text_width(text)) + _LABEL_PADDING), 1.25 * size)
        else:
            side = min(pixels * 0.9, max(placed.room - 2, pixels * 0.35), pitch * 0.55)
            side = max(side, pixels * 0.55) if self._is_open(node) else side
            box = QRectF(0, 0, side, side)
        box.moveCenter(placed.centre)
        painter.setPen(QPen(colours.text, 3) if cursor else QPen(role.ink, 1.2))
        painter.setBrush(role.fill)
        if placed.folded and not text:
            apex = QPointF(placed.centre.x(), box.top())
            painter.drawPolygon([apex, box.bottomRight(), box.bottomLeft()])
        else:
            corner = 0 if outcome == "hit" else box.height() / (3 if text else 2)
            painter.drawRoundedRect(box, corner, corner)
        if text:
            draw_text(painter, box, text, colours.text, size)
        if self._growth.marks_solutions and outcome:
            room = placed.room if outcome == "dead" else pixels
            side = max(6.0, min(pixels * 0.9, room * 1.2, pitch - box.height()))
            below = QRectF(placed.centre.x() - side / 2, box.bottom(), side, side)
            (cross if outcome == "dead" else star)(painter, below)

    def _label(self, placed: Placed, pixels: int) -> tuple[str, int]:
        """No name is written smaller than ordinary text; a dot takes its place."""
        for text in self._spellings(placed):
            size = min(pixels, (placed.room - 2) / (max(1, text_width(text)) + _LABEL_PADDING))
            if size >= self._em:
                return text, int(size)
        return "", 0

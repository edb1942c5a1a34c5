"""A program's recursion as a tree beside its stack: on the board, or in a panel beside a table."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter

from PySide6.QtCore import QRectF

from chalkgrid.language import tr
from chalkgrid.solvers.program.calls import TOP, Calls, TracedCall
from chalkgrid.solvers.program.problem import ProgramState
from chalkgrid.solvers.shared.call_tree import MAX_KEPT, CallTree, Node, merged
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.program import words
from chalkgrid.tabs.program.picture import CellessPicture
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.legend import LegendEntry, swatch
from chalkgrid.widgets.theme import theme
from chalkgrid.widgets.tree.drawing import Growth, TreeDrawing
from chalkgrid.widgets.tree.stack import Stack, StackFrame

_MAX_LEVELS = 100
"""No screen shows more."""
_MAX_IN_A_FOREST = 40
"""With more calls, each one that the program itself makes is a tree of its own."""
_MAX_SIBLINGS = 64
_FRAMES_MEASURED = 60
_OUTLINE_LEVELS, _OUTLINE_LEAVES = 10, 64


class Recursions:
    """Makes the tree of any moment straight from the recording."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        self._functions = {each.site: each for each in calls.functions}
        self._is_forest = len(calls.children[TOP]) > 1 and len(calls.call_times) <= _MAX_IN_A_FOREST
        sample = calls.call_times[:: len(calls.call_times) // _FRAMES_MEASURED + 1]
        self._stack_ems = max(self._returning(calls.call_at(time), False).ems for time in sample)

    def growth(self, state: ProgramState, masked: bool, predicting: bool) -> Growth:
        calls = self._calls
        call, time = calls.last_moment if state.has_ended else calls.moment(state.time)
        branch = calls.branch(call, _MAX_LEVELS)
        has_returned = call.ended is not None and call.ended <= time
        under_way = branch[:-1] if has_returned or call.began > time else branch
        left_out, top = branch[0].depth - 1, calls.by_number[call.top]
        is_returning = call.ended == time and not state.has_ended

        def frame(index: int) -> StackFrame:
            each = branch[max(0, index - left_out)]
            if each is call and is_returning:
                return self._returning(call, masked)
            is_running = each is under_way[-1]
            return StackFrame(
                words.call_name(calls, each), "", "running" if is_running else "waiting"
            )

        tops = calls.children[TOP] if self._is_forest else [top]
        levels, legend, foreseen = max(each.depth for each in calls.functions), self._legend(), None
        if state.has_ended and not under_way and (outline := self._outline(top)):
            levels, foreseen = outline, self._root(tops, outline - 1)
            legend.append(LegendEntry(tr("only the upper levels")))
        elif top.ended is not None and top.size <= MAX_KEPT:
            foreseen = self._root(tops, _MAX_LEVELS)
        else:
            legend.append(LegendEntry(tr("( ) calls in a branch")))
        return Growth(
            self._so_far(tops, under_way, time),
            Stack(left_out + len(under_way) + is_returning, frame),
            self._name,
            lambda node: words.call_result(node.label, masked),
            self._stack_ems,
            foreseen,
            time,
            levels=levels + self._is_forest,
            root=int(not self._is_forest),
            left_out=left_out,
            shows_future=not (masked or predicting),
            legend=legend,
        )

    def _outline(self, top: TracedCall) -> int:
        """How many levels of a finished tree there is room for, or 0 if for all."""
        level, count, leaves = [top], 0, 0
        while level:
            if count == _OUTLINE_LEVELS or leaves + len(level) > _OUTLINE_LEAVES:
                return count
            below = [self._calls.children.get(call.number, []) for call in level]
            count, leaves = count + 1, leaves + below.count([])
            level = [call for children in below for call in children]
        return 0

    def _so_far(self, tops: list[TracedCall], under_way: list[TracedCall], time: int) -> CallTree:
        tree, calls = CallTree(), self._calls
        until = time if under_way else min(time, tops[-1].ended or time)
        tree.size = 1 + calls.made_by(until) - calls.made_by(tops[0].began - 1)
        if under_way and under_way[0].depth > 1:
            tree.size, tops = tree.size + MAX_KEPT, []
        # A large tree shows nothing below its finished calls, unless the first call has finished.
        levels = _MAX_LEVELS if tree.size <= MAX_KEPT else 0 if under_way else 1
        tree.branch = [Node(None, "", -1, None, 0, 0, self._finished(tops, time, levels))]
        for call in under_way:
            children = self._finished(calls.children.get(call.number, []), time, levels)
            tree.branch.append(Node(call, call.kind, call.began, None, 0, 0, children))
        return tree

    def _finished(self, siblings: list[TracedCall], time: int, levels: int) -> tuple[Node, ...]:
        count = bisect_right(siblings, time, key=attrgetter("began"))
        first = max(0, count - _MAX_SIBLINGS)
        nodes = [
            self._node(call, levels)
            for call in siblings[first:count]
            if call.ended is not None and call.ended <= time
        ]
        if first and nodes:
            made_by = self._calls.made_by
            size = made_by(siblings[first].began) - made_by(siblings[0].began)
            earlier = self._node(siblings[0], 0)._replace(size=size, siblings=first)
            nodes[0] = merged([earlier, nodes[0]])
        return tuple(nodes)

    def _root(self, tops: list[TracedCall], levels: int) -> Node:
        return Node(None, "", -1, None, 0, 0, tuple(self._node(call, levels) for call in tops))

    def _node(self, call: TracedCall, levels: int) -> Node:
        below = self._calls.children.get(call.number, [])[:MAX_KEPT] if levels else []
        children = [self._node(each, levels - 1) for each in below]
        return Node(call, call.kind, call.began, call.ended, call.size, 0, tuple(children))

    def _name(self, call: TracedCall) -> str:
        """Only the arguments that ever change, and the function where there are several."""
        function = self._functions[call.site]
        changing = [each for at, each in enumerate(call.arguments) if at in function.varying]
        text = ", ".join(map(words.argument, changing or call.arguments))
        is_alone = all(each.name == function.name for each in self._calls.functions)
        return text if text and is_alone else f"{function.name}({text})"

    def _returning(self, call: TracedCall, masked: bool) -> StackFrame:
        result = words.call_result(call, masked)
        return StackFrame(
            words.call_name(self._calls, call), f"→ {result}" if result else "", "returning"
        )

    def _legend(self) -> list[LegendEntry]:
        colours, functions = theme(), self._calls.functions
        entries = [LegendEntry(tr("first call"), swatch(colours.done))]
        if any(each.calls - each.distinct > each.hits for each in functions):
            entries.append(LegendEntry(tr("the same again"), swatch(colours.rejected)))
        if any(each.hits for each in functions):
            entries.append(LegendEntry(tr("from memory"), swatch(colours.read)))
        return entries


@dataclass(frozen=True)
class _Room(Grid):
    """It remembers what a click needs in order to lay the tree out as it was painted."""

    area: QRectF
    em: float


class TreePicture(CellessPicture):
    def __init__(self, calls: Calls) -> None:
        super().__init__()
        self._calls, self.recursions = calls, Recursions(calls)

    def layout(self, area: QRectF, em: float) -> Grid:
        side = min(area.width(), area.height())
        return _Room(1, 1, area.left(), area.top(), max(1, side), area, em)

    def paint(self, canvas: Canvas, state: ProgramState) -> None:
        growth = self.recursions.growth(state, canvas.masked, canvas.predicting)
        _drawing(growth, canvas.area, canvas.em).paint(canvas.painter)

    def call_under(self, pointer: Pointer, state: ProgramState, masked: bool) -> TracedCall | None:
        if not isinstance(room := pointer.grid, _Room):
            return None
        drawing = _drawing(self.recursions.growth(state, masked, False), room.area, room.em)
        placed = drawing.near(room.point(pointer.row, pointer.column))
        return placed.node.label if placed else None

    def cell_description(self, state: ProgramState, cell: Cell) -> str:
        return " ".join(map(words.recursion_sentence, self._calls.functions))

    def cell_tip(self, state: ProgramState, cell: Cell) -> str:
        return ""


def _drawing(growth: Growth, area: QRectF, em: float) -> TreeDrawing:
    return TreeDrawing(growth, area.adjusted(em / 4, 0, -em / 4, 0), em)

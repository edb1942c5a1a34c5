"""The tree of a run beside its call stack, for any topic whose state keeps a `CallTree`."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from chalkgrid.language import tr
from chalkgrid.solvers.shared.call_tree import MAX_KEPT, CallTree, Node
from chalkgrid.solvers.shared.run import S
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.view import V
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.legend import LegendEntry
from chalkgrid.widgets.tree.drawing import Growth
from chalkgrid.widgets.tree.stack import Stack, StackFrame
from chalkgrid.widgets.tree.view import TreeView

_MAX_STEPS = 8 * MAX_KEPT


class Foreseen(NamedTuple):
    """The tree as it will be at a later position of the run."""

    root: Node | None
    position: int


class TreePanel(Panel[P, V, S]):
    is_search = False
    """The root is a call of its own, and leaves are marked as solutions and dead ends."""

    def __init__(self, tab: Tab[P, V, S]) -> None:
        super().__init__(tab)
        self.tree = TreeView()
        self._stack_ems = 0.0
        self.tree.chosen.connect(tab.player.seek)
        column((self.tree, 1), parent=self)

    def tree_of(self, state: S) -> CallTree | None:
        raise NotImplementedError

    def name_of(self, label: Any) -> str:
        """On a node, where room is short."""
        raise NotImplementedError

    def call_of(self, label: Any) -> str:
        """On the stack."""
        return self.name_of(label)

    def result_of(self, node: Node) -> str:
        """What a finished call returned."""
        return "" if node.result is None or self.tab.masked else str(node.result)

    def widest_frame(self) -> StackFrame:
        """A stack that has room for this from the start need not widen later."""
        return StackFrame("")

    def first_call_is_root(self) -> bool:
        return False

    def levels(self) -> int:
        """The greatest depth that the stack is expected to reach."""
        raise NotImplementedError

    def legend(self) -> Sequence[LegendEntry]:
        raise NotImplementedError

    def is_small(self) -> bool:
        """Whether the run is worth a try at finding its whole tree."""
        raise NotImplementedError

    def stack(self, tree: CallTree) -> Stack:
        """The calls under way, and under them the one that has just returned."""
        calls, returned = tree.branch[1:], tree.returned(self.tab.moment.position)

        def frame(index: int) -> StackFrame:
            if returned and index == len(calls):
                result = self.result_of(returned)
                return StackFrame(
                    self.call_of(returned.label), result and f"→ {result}", "returning"
                )
            is_last = index == len(calls) - 1
            return StackFrame(
                self.call_of(calls[index].label), "", "running" if is_last else "waiting"
            )

        return Stack(len(calls) + (returned is not None), frame)

    def foresee(self) -> Foreseen:
        """The finished tree, where the run is short."""
        if self.is_small():
            run, position = self.tab.topic.start(self.tab.problem), 0
            for step in filter(None, islice(run.steps, _MAX_STEPS)):
                run.state.apply(step)
                position += 1
            if (tree := self.tree_of(run.state)) and next(run.steps, None) is None:
                return Foreseen(tree.whole(), position)
        return Foreseen(None, 0)

    def refresh(self) -> None:
        tab, position = self.tab, self.tab.moment.position
        if self.is_stale():
            self._stack_ems = self.widest_frame().ems
        if (so_far := self.tree_of(tab.moment.state)) is None:
            return
        if (stack := self.stack(so_far)).depth:
            # It only ever widens, so that the tree keeps still.
            self._stack_ems = max(self._stack_ems, stack.frame(stack.depth - 1).ems)
        later = tab.findings.get(Fact("tree", lambda _: self.foresee(), is_quick=True))
        foreseen = later.root if later and position <= later.position else None
        is_folded = foreseen is None and so_far.size > MAX_KEPT
        has_spare_root = not (self.is_search or self.first_call_is_root())
        growth = Growth(
            so_far,
            stack,
            self.name_of,
            self.result_of,
            self._stack_ems,
            foreseen,
            position,
            levels=self.levels() + has_spare_root,
            root=int(self.first_call_is_root()),
            first_call=0 if self.is_search else 1,
            marks_solutions=self.is_search,
            shows_future=not (tab.masked or tab.quiz.active),
            legend=[
                *self.legend(),
                *([LegendEntry(tr("( ) calls in a branch"))] if is_folded else []),
            ],
        )
        self.tree.show_growth(growth)

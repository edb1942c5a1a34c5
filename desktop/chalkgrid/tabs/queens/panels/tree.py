"""The search tree, and the calls of `put` that are under way."""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.playback.moment import Status
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.search import search
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.call_tree import MAX_KEPT, CallTree
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.tree_panel import Foreseen, TreePanel
from chalkgrid.tabs.queens.view import QueensView
from chalkgrid.widgets.legend import LegendEntry, cross, star
from chalkgrid.widgets.tree.stack import Stack, StackFrame


def call_stack(state: QueensState, is_unwinding: bool) -> list[StackFrame]:
    step = state.step
    if step is None or step.line == "done":
        return []
    columns = range(1, state.depth + 2)
    if is_unwinding:
        return [StackFrame(f"put({column})", "↑ Esc", "returning") for column in columns]
    waiting = [StackFrame(f"put({queen.column})", f"j={queen.row}") for queen in state.queens]
    tried = f"j={step.row}" if step.column == columns[-1] else ""
    return [*waiting, StackFrame(f"put({columns[-1]})", tried, "running")]


class SearchTreePanel(TreePanel[QueensProblem, QueensView, QueensState]):
    is_search = True

    def tree_of(self, state: QueensState) -> CallTree:
        return state.tree

    def name_of(self, label: tuple[int, int]) -> str:
        return Square(*label).name(self.tab.problem.size)

    def stack(self, tree: CallTree) -> Stack:
        moment = self.tab.moment
        frames = call_stack(moment.state, moment.status == Status.INTERRUPTED)
        return Stack(len(frames), frames.__getitem__)

    def widest_frame(self) -> StackFrame:
        return StackFrame(f"put({self.levels()})", "↑ Esc")

    def levels(self) -> int:
        return self.tab.problem.size + 1

    def legend(self) -> Sequence[LegendEntry]:
        return LegendEntry(tr("dead end"), cross), LegendEntry(tr("solution"), star)

    def is_small(self) -> bool:
        return self.tab.problem.constrained or self.tab.problem.size <= 6

    def foresee(self) -> Foreseen:
        """Of a long search, the way to its first solution."""
        if (whole := super().foresee()).root:
            return whole
        state = QueensState(self.tab.problem)
        for step in search(self.tab.problem):
            state.apply(step)
            if state.solutions or state.tree.size > MAX_KEPT:
                break
        return Foreseen(state.tree.whole(), state.position)

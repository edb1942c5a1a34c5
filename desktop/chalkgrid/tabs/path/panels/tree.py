"""The tree of recursion's calls."""

from chalkgrid.language import locale, tr
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState, RecursionState
from chalkgrid.solvers.shared.call_tree import MAX_KEPT, CallTree
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.frame.tree_panel import TreePanel
from chalkgrid.tabs.path.view import PathView


class CallTreePanel(TreePanel[PathProblem, PathView, PathState]):
    def first_call_is_root(self) -> bool:
        return len(self.tab.problem.graph.start_cells) == 1

    def tree_of(self, state: PathState) -> CallTree | None:
        side = state.sides[0]
        return side.tree if isinstance(side, RecursionState) else None

    def name_of(self, label: tuple[int, int]) -> str:
        if self.tab.view.cell_names:
            return cell_name(label)
        return f"{label[0] + 1}{locale().list_sign}{label[1] + 1}"

    def levels(self) -> int:
        problem = self.tab.problem
        return min(problem.order.waves, problem.board.size)

    def legend(self) -> str:
        if self.tab.problem.repeats_work:
            return tr("Green: a cell's first call. Red: the same work again.")
        return tr("Green: a cell's first call. ■ Cut short: the answer is in memory.")

    def is_small(self) -> bool:
        return self.tab.problem.board.size <= MAX_KEPT

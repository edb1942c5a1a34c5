"""The tree of recursion's calls, and its stack."""

from collections.abc import Sequence

from chalkgrid.language import locale, tr
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState, RecursionState
from chalkgrid.solvers.shared.call_tree import MAX_KEPT, CallTree, Node
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.frame.tree_panel import TreePanel
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words.results import amount
from chalkgrid.widgets.legend import LegendEntry, swatch
from chalkgrid.widgets.theme import theme
from chalkgrid.widgets.tree.stack import StackFrame


class CallTreePanel(TreePanel[PathProblem, PathView, PathState]):
    def first_call_is_root(self) -> bool:
        return len(self.tab.problem.graph.start_cells) == 1

    def tree_of(self, state: PathState) -> CallTree | None:
        side = state.sides[0]
        return side.tree if isinstance(side, RecursionState) else None

    def name_of(self, label: Cell) -> str:
        if self.tab.view.cell_names:
            return cell_name(label)
        return f"{label[0] + 1}{locale().list_sign}{label[1] + 1}"

    def call_of(self, label: Cell) -> str:
        cell = cell_name(label) if self.tab.view.cell_names else f"{label[0] + 1}, {label[1] + 1}"
        return f"cost({cell})"

    def result_of(self, node: Node) -> str:
        costs = self.tab.moment.state.sides[0].costs
        return "?" if self.tab.masked and costs.answers[node.label] else amount(costs[node.label])

    def widest_frame(self) -> StackFrame:
        rows, columns = self.tab.problem.board.shape
        return StackFrame(self.call_of((rows - 1, columns - 1)), "→ 00")

    def levels(self) -> int:
        problem = self.tab.problem
        return min(problem.order.waves, problem.board.size)

    def legend(self) -> Sequence[LegendEntry]:
        first = LegendEntry(tr("first call"), swatch(theme().done))
        if self.tab.problem.repeats_work:
            return first, LegendEntry(tr("the same again"), swatch(theme().rejected))
        return first, LegendEntry(tr("from memory"), swatch(theme().read))

    def is_small(self) -> bool:
        return self.tab.problem.board.size <= MAX_KEPT

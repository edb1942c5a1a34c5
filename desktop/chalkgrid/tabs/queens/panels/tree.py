"""The search tree."""

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.call_tree import CallTree
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.tree_panel import TreePanel
from chalkgrid.tabs.queens.view import QueensView


class SearchTreePanel(TreePanel[QueensProblem, QueensView, QueensState]):
    def tree_of(self, state: QueensState) -> CallTree:
        return state.tree

    def name_of(self, label: tuple[int, int]) -> str:
        return Square(*label).name(self.tab.problem.size)

    def levels(self) -> int:
        return self.tab.problem.size

    def legend(self) -> str:
        return tr("× a dead end\N{EM SPACE}★ a solution")

    def is_small(self) -> bool:
        return self.tab.problem.constrained or self.tab.problem.size <= 6

"""The tree of a run, for any topic whose state keeps a `CallTree`."""

from itertools import islice

from PySide6.QtCore import Qt

from chalkgrid.language import tr
from chalkgrid.solvers.shared.call_tree import MAX_KEPT, CallTree, Node
from chalkgrid.solvers.shared.run import S
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.view import V
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.tree.view import Growth, TreeView

_MAX_STEPS = 8 * MAX_KEPT


class TreePanel(Panel[P, V, S]):
    def __init__(self, tab: Tab[P, V, S]) -> None:
        super().__init__(tab)
        self.tree, self._legend = TreeView(self.name_of), FitLabel(0.9, 2)
        self._legend.setProperty("muted", True)
        self._legend.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        self.tree.chosen.connect(tab.player.seek)
        column((self.tree, 1), self._legend, parent=self).setSpacing(0)

    def tree_of(self, state: S) -> CallTree | None:
        raise NotImplementedError

    def name_of(self, label: tuple[int, int]) -> str:
        raise NotImplementedError

    def first_call_is_root(self) -> bool:
        return False

    def levels(self) -> int:
        raise NotImplementedError

    def legend(self) -> str:
        raise NotImplementedError

    def is_small(self) -> bool:
        """Whether the run is worth a try at finding its whole tree."""
        raise NotImplementedError

    def refresh(self) -> None:
        tab, moment = self.tab, self.tab.moment
        if so_far := self.tree_of(moment.state):
            final = tab.findings.get(Fact("tree", lambda _: self._final_tree(), is_quick=True))
            self.tree.show_growth(
                Growth(so_far, final, moment.position, self.levels(), self.first_call_is_root())
            )
            nodes = self.tree.nodes()
            if len(nodes) <= 1 and moment.position < 3:
                self._legend.show_text(tr("The tree grows here as the run goes on."))
            elif any(each.folded for each in nodes):
                self._legend.show_text(tr("A finished branch is folded into its number of nodes."))
            else:
                self._legend.show_text(self.legend())

    def _final_tree(self) -> Node | None:
        if not self.is_small():
            return None
        run = self.tab.topic.start(self.tab.problem)
        for step in islice(run.steps, _MAX_STEPS):
            run.state.apply(step)
        tree = self.tree_of(run.state)
        return tree.whole() if tree and next(run.steps, None) is None else None

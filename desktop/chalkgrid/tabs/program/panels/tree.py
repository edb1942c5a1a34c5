"""The tree of calls, at the moment of the table's step on show."""

from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.program.actions import ProgramTab
from chalkgrid.tabs.program.tree import Recursions
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.tree.view import TreeView


class CallsPanel(Panel[Program, ProgramView, ProgramState]):
    stage_ems = 23

    def __init__(self, tab: ProgramTab) -> None:
        super().__init__(tab)
        self.tree = TreeView()
        self.tree.chosen.connect(self._go_to)
        column((self.tree, 1), parent=self)

    def refresh(self) -> None:
        tab = self.tab
        if (outcome := tab.problem.outcome) and outcome.calls.functions:
            recursions = tab.findings.get(Fact("tree", lambda _: Recursions(outcome.calls), True))
            if recursions:
                growth = recursions.growth(tab.moment.state, tab.masked, tab.quiz.active)
                self.tree.show_growth(growth)

    def _go_to(self, began: int) -> None:
        """The table's steps are its writes, so go to the last one that the call makes."""
        program = self.tab.problem
        if program.outcome and program.table and program.outcome.calls.made_by(began):
            ended = program.outcome.calls.call_at(began).ended
            self.tab.player.seek(program.table.position(began if ended is None else ended))

"""The program's text, with the line, the variables and the calls of the step on show."""

from chalkgrid.language import tr
from chalkgrid.language.spacing import unbroken
from chalkgrid.playback.modes import Breakpoint
from chalkgrid.solvers.program.problem import Ending, Program, ProgramState
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.program import actions, listing
from chalkgrid.tabs.program.actions import ProgramTab
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.widgets.code_editor import CodeEditor
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import theme


class EditorPanel(Panel[Program, ProgramView, ProgramState]):
    stage_ems = 21

    def __init__(self, tab: ProgramTab) -> None:
        super().__init__(tab)
        self.editor, self._word = CodeEditor(), object()
        self._variables, self._calls = (
            FitLabel(1.0, 2, bold=True, mono=True),
            FitLabel(0.9, 2, mono=True),
        )
        for label, name, title in (
            (self._variables, "variables", tr("Variables")),
            (self._calls, "calls", tr("Calls under way")),
        ):
            label.setObjectName(name)
            label.setAccessibleName(title)
        self.editor.edited.connect(self._take)
        self.editor.line_clicked.connect(self._toggle_breakpoint)
        column((self.editor, 1), self._variables, self._calls, parent=self).setSpacing(2)

    def take_stage(self) -> None:
        self.editor.take_stage()

    def refresh(self) -> None:
        tab, state = self.tab, self.tab.moment.state
        self.editor.show_text(tab.problem.text)
        self.editor.restyle()
        role = theme().rejected if isinstance(state.step, Ending) else theme().current
        line = int(state.step.line) if state.step and state.step.line else None
        breakpoints = {
            int(each.tags[0]) for each in tab.player.breakpoints if each.tags[0].isdecimal()
        }
        self.editor.show_marks(line, role.fill, self._stops(), breakpoints)
        pairs = (f"{name} = {value}" for name, value in listing.variables(tab.problem, state))
        self._variables.show_text("  ".join(map(unbroken, pairs)))
        self._calls.setVisible(not tab.problem.calls)
        self._calls.show_text(listing.call_stack(tab.problem, state))

    def _stops(self) -> frozenset[int]:
        """The lines of the steps on show."""
        table, calls = self.tab.problem.table, self.tab.problem.calls

        def find(_: object) -> frozenset[int]:
            lines = {write.line for write in table.writes} if table else ()
            return frozenset(calls.lines if calls else (int(line) for line in lines if line))

        return self.tab.findings.get(Fact("stops", find, True)) or frozenset()

    def _take(self, text: str, in_a_word: bool) -> None:
        self._word = self._word if in_a_word else object()
        actions.rewrite(self.tab, self._word, text=text)

    def _toggle_breakpoint(self, line: int) -> None:
        before, wanted = self.tab.player.breakpoints, Breakpoint((str(line),))
        if line in self._stops():
            others = [each for each in before if each != wanted]
            self.tab.player.set_breakpoints(others if wanted in before else [*others, wanted])
            self.refresh()

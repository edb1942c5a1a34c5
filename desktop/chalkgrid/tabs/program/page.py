"""The controls and panels of My program."""

from functools import partial

from chalkgrid.language import tr
from chalkgrid.solvers.program.problem import CALLS, Program, ProgramState
from chalkgrid.tabs.frame.page import Page
from chalkgrid.tabs.program import actions, words
from chalkgrid.tabs.program.input import ProgramInput
from chalkgrid.tabs.program.panels.editor import EditorPanel
from chalkgrid.tabs.program.panels.streams import StreamsPanel
from chalkgrid.tabs.program.panels.tree import CallsPanel
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.widgets.controls import Button, Choice


class ProgramPage(Page[Program, ProgramView, ProgramState]):
    board_percent = 48

    def build(self) -> None:
        tab = self.tab
        tab.model.input = ProgramInput(tab)
        run = self.add_size(Button(tr("Run the program"), self._run, name="run_button"))
        run.setProperty("primary", True)
        self._tables: Choice[int] = self.add_control(
            Choice(tr("Table"), {}, partial(actions.show_table, tab), "table")
        )
        self._check = self.add_control(
            Button(tr("Check the table"), partial(actions.check, tab), name="check_program")
        )
        self._listed: object = None
        self.add_action(
            "run_program", tr("Run the program"), self._run, ["Ctrl+Return", "Ctrl+Enter"]
        )
        self.add_switch("queens", tr("Draw the table as queens"))
        self.panels.add("editor", tr("Program"), lambda: EditorPanel(tab))
        self.panels.add("tree", tr("Tree"), lambda: CallsPanel(tab))
        self.panels.add("streams", tr("Input and output"), lambda: StreamsPanel(tab))

    def show_problem(self, problem: Program) -> None:
        outcome = problem.outcome
        tables = outcome.tables if outcome else []
        has_tree = bool(outcome and outcome.calls.functions)
        items = {CALLS: tr("Tree of calls")} if has_tree else {}
        items |= {at: words.title(table) for at, table in enumerate(tables)}
        if items != self._listed:
            self._listed = items
            self._tables.show_items(items or {0: tr("Table")})
        self._tables.show_value(problem.shown)
        self._tables.setEnabled(bool(items))
        self._check.setEnabled(any(not table.is_flat for table in tables))
        self.panels.offer("tree", has_tree and not problem.calls)

    def _run(self) -> None:
        """Only code that is on screen runs."""
        switches = self.tab.switches
        if switches.presenting and switches.stage == "board":
            self.tab.notices.say(tr("Press F8 to show the program, then run it."))
            return
        self.panels.choose("editor")
        self.board.setFocus()
        actions.run(self.tab)

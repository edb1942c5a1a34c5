"""What the program reads, and what it has printed by the step on show."""

from chalkgrid.language import tr
from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.program import actions, listing
from chalkgrid.tabs.program.actions import ProgramTab
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.widgets.code_editor import PlainEditor
from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.layouts import column

_MAX_SHOWN_BYTES = 20_000


class StreamsPanel(Panel[Program, ProgramView, ProgramState]):
    def __init__(self, tab: ProgramTab) -> None:
        super().__init__(tab)
        self._input, self._output = (
            PlainEditor(tr("Input"), "input"),
            PlainEditor(tr("Output"), "output"),
        )
        self._word = object()
        self._input.setPlaceholderText(
            tr("Type here what input() will read, before you press Run.")
        )
        self._input.setTabChangesFocus(True)
        self._output.setReadOnly(True)
        self._input.edited.connect(self._take)
        titles = Label(tr("Input"), muted=True), Label(tr("Output"), muted=True)
        column(titles[0], (self._input, 1), titles[1], (self._output, 2), parent=self).setSpacing(3)

    def take_stage(self) -> None:
        self._input.setPlaceholderText("")
        self._input.take_stage()
        self._output.take_stage()

    def refresh(self) -> None:
        program = self.tab.problem
        whole = memoryview(program.outcome.recording.printed if program.outcome else b"")
        printed = whole[: listing.printed(program, self.tab.moment.state)]
        cut = "…" if len(printed) > _MAX_SHOWN_BYTES else ""
        text = cut + bytes(printed[-_MAX_SHOWN_BYTES:]).decode(errors="replace")
        self._output.show_text("" if self.tab.masked else text)
        self._input.show_text(program.given)
        for editor in (self._input, self._output):
            editor.restyle()

    def _take(self, text: str, in_a_word: bool) -> None:
        self._word = self._word if in_a_word else object()
        actions.rewrite(self.tab, self._word, given=text)

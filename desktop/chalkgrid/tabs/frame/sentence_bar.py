"""The sentence on the current step or, while Predict asks, the question and its reply."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.questions.question import Question
from chalkgrid.tabs.frame.answering.fields import ReplyEditor
from chalkgrid.tabs.frame.readout import sentence_of
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.fields import PoliteLine
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import theme

_LINES = 2.05
_STAGE_LINES = 2.3
"""Of large type, which is room for three lines of the smallest."""


class _Score(Label):
    def sizeHint(self) -> QSize:
        """As wide as it will get, so that the buttons beside it stay where they are."""
        widest = tr("Score: {right} of {asked}", right=88, asked=88)
        return QSize(self.fontMetrics().horizontalAdvance(widest), super().sizeHint().height())


class SentenceBar(QWidget):
    def __init__(
        self,
        tab: AnyTab,
        focus_board: Callable[[], None],
        name: str = "sentence",
        on_stage: bool = False,
    ) -> None:
        super().__init__()
        self._tab, self._focus_board = tab, focus_board
        self._on_stage = on_stage
        self.sentence, self.hint = (
            FitLabel(1.25, _STAGE_LINES if on_stage else _LINES),
            FitLabel(0.95, 0),
        )
        self.hint.setObjectName("hint")
        self.hint.setProperty("muted", True)
        self.sentence.setObjectName(name)
        self.verdict = FitLabel(1.15, 1.7, bold=True)
        self.verdict.setObjectName("verdict")
        self._field = PoliteLine(tr("Your answer"), "reply", 9)
        self._choices = row()
        self._reply = ReplyEditor(self._field, self._choices, "", tab.quiz.reply)
        self._check = Button(tr("Check"), self._reply.send)
        self._check.setProperty("primary", True)
        self._show_me = Button(tr("Show me"), tab.player.pass_gate, name="show_me")
        self._score = _Score(muted=True)
        self._score.setObjectName("score")
        self._score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._quiz = QWidget()
        replies = self._field, self._check, self._choices
        if on_stage:
            buttons = row(*replies, None, self._show_me, self._score)
            column(self.verdict, buttons, parent=self._quiz).setSpacing(4)
        else:
            row((self.verdict, 1), *replies, self._show_me, self._score, parent=self._quiz)
        column(self.sentence, self.hint, self._quiz, parent=self).setSpacing(0)
        self._offer(None)
        tab.shown.connect(self._refresh)
        tab.player.changed.connect(self._show_hint)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_hint()

    def _show_hint(self) -> None:
        """While the run is at rest, the hint takes the sentence's second line if that is free."""
        if self._on_stage:
            return
        tab, text, role = self._tab, "", None
        if tab.player.paused_itself:
            text, role = tr("Paused here. Space goes on; Escape stops."), theme().current
        elif tab.player.running or self._reply.question:
            pass
        elif tab.switches.predict:
            text = tr("Space goes on to the next question. To edit, turn Predict off.")
        elif tab.moment.position == 0 or tab.player.at_end:
            text = tab.narrator.hint()
        is_short = self.sentence.height_needed(self.width(), 0.8) < 1.5 * self.sentence.pixels
        shown = bool(text) and is_short
        self.hint.show_text(text if shown else "", role)
        whole = round(self.sentence.pixels * _LINES * 1.25)
        self.hint.setFixedHeight(round(whole * 0.42) * shown)
        self.sentence.setFixedHeight(whole - self.hint.maximumHeight())

    def _refresh(self) -> None:
        tab, quiz = self._tab, self._tab.quiz
        question = quiz.question
        if question:
            self.sentence.show_text(question.statement, theme().read)
        else:
            self.sentence.show_text(sentence_of(tab))
        self._quiz.setVisible(tab.switches.predict)
        if quiz.wrong:
            self.verdict.show_text(quiz.wrong.hint, theme().rejected)
        else:
            self.verdict.show_text(tr("Right!") if quiz.praised else "", theme().done)
        self._score.setText(tr("Score: {right} of {asked}", right=quiz.right, asked=quiz.asked))
        if question is not self._reply.question:
            self._offer(question)
        self._show_hint()

    def _offer(self, question: Question | None) -> None:
        had_focus = self._quiz.isAncestorOf(self.window().focusWidget())
        if had_focus or (question and question.kind != "numbers"):
            self._focus_board()
        self._reply.offer(question)
        self._check.setVisible(self._reply.is_typed)
        self._show_me.setEnabled(question is not None)
        if self._reply.is_typed:
            self._field.setFocus()

"""Predict: holds the player before a step, asks about it and keeps the score."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from chalkgrid.playback.player import Player
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import ChoiceQuestion, Question
from chalkgrid.questions.verdict import Highlight, Verdict
from chalkgrid.solvers.shared.run import Cell


class Quiz(QObject):
    changed = Signal()

    def __init__(
        self,
        player: Player[Any],
        questions: Callable[[Any, Any], Sequence[Question]],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.active = False
        self.asked = 0
        self.right = 0
        """Questions answered rightly at the first try."""
        self.wrong: Verdict | None = None
        self.praised = False
        """The step on show was predicted."""
        self._player, self._questions = player, questions
        player.moved.connect(self._follow)
        self._waiting: list[Question] = []
        self._position = 0
        self._tried = False

    @property
    def question(self) -> Question | None:
        return self._waiting[0] if self._waiting else None

    @property
    def highlights(self) -> Sequence[Highlight]:
        asked = self.question.highlights if self.question else ()
        return [*asked, *(self.wrong.highlights if self.wrong else ())]

    def set_active(self, active: bool) -> None:
        """Turning it on or off resets the score; a finished run starts again to be asked about."""
        if active != self.active:
            self.active, self.asked, self.right = active, 0, 0
            self.withdraw()
            if active and self._player.place == END:
                self._player.to_start()
            self._player.set_gate(self._gate if active else None)

    def withdraw(self) -> None:
        self._waiting, self.wrong, self.praised = [], None, False

    def _gate(self, before: object, after: object) -> Callable[[], None] | None:
        questions = self._questions(before, after)
        return partial(self._pose, questions) if questions else None

    def _pose(self, questions: Sequence[Question]) -> None:
        self._waiting, self._position = list(questions), self._player.moment.position
        self.wrong, self._tried = None, False
        self.changed.emit()

    def _follow(self) -> None:
        """A question lapses when the player moves away. One that is passed over is unanswered."""
        if (position := self._player.moment.position) != self._position:
            if self._waiting and position > self._position:
                self.asked += len(self._waiting) - self._tried
                self.praised = False
            self.praised = self.praised and position == self._position + 1
            self._waiting, self.wrong = [], None

    def pick(self, cell: Cell) -> None:
        """Under Predict a click is a reply or nothing: as an edit it would start the run again."""
        if isinstance(self.question, ChoiceQuestion) and self.question.clicked:
            self.reply(Answer(cells=(cell,)))

    def reply(self, answer: Answer) -> None:
        """One that cannot be read costs no point."""
        if self.question is None:
            return
        verdict = self.question.judge(answer)
        if verdict.standing != "look":
            if not self._tried:
                self.asked += 1
                self.right += verdict.is_right
            self._tried = not verdict.is_right
        self.wrong, self.praised = None if verdict.is_right else verdict, verdict.is_right
        if self.praised:
            self._waiting.pop(0)
            if not self._waiting:
                self._player.pass_gate()
        self.changed.emit()

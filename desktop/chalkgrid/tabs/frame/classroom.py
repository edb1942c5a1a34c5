"""The switches that hold for every tab at once."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from chalkgrid.files.lessons import Staging
from chalkgrid.questions.tasks import AnyQuestions
from chalkgrid.tabs.frame.topic import AnyTopic


@dataclass(frozen=True)
class Switches:
    hide_answers: bool = False
    predict: bool = False
    presenting: bool = False
    stage: Staging = "board"
    motion: bool = True
    code_language: str = "py"


class Classroom(QObject):
    changed = Signal()
    switches = Switches()

    def set(self, switches: Switches) -> None:
        if switches != self.switches:
            self.switches = switches
            self.changed.emit()

    def problem_of(self, key: str) -> object:
        """The problem that another tab has. Only the window's classroom knows other tabs."""
        raise NotImplementedError

    def topic_of(self, key: str) -> AnyTopic:
        raise NotImplementedError

    def questions_of(self, key: str) -> AnyQuestions:
        raise NotImplementedError

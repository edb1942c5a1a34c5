"""The switches that hold for every tab at once."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from chalkgrid.files.lessons import Staging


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

    def __init__(self, problem_of: Callable[[str], object], parent: QObject) -> None:
        super().__init__(parent)
        self.problem_of = problem_of
        """The problem that another tab has."""

    def set(self, switches: Switches) -> None:
        if switches != self.switches:
            self.switches = switches
            self.changed.emit()

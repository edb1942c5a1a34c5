"""The switches that hold for every tab at once."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal


@dataclass(frozen=True)
class Switches:
    hide_answers: bool = False
    predict: bool = False
    presenting: bool = False
    motion: bool = True
    code_language: str = "py"


class Classroom(QObject):
    changed = Signal()
    switches = Switches()

    def set(self, switches: Switches) -> None:
        if switches != self.switches:
            self.switches = switches
            self.changed.emit()

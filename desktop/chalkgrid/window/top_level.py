"""What the main window and the projector's window have in common."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QMainWindow

from chalkgrid.playback.priority import foreground


class TopLevel(QMainWindow):
    """Background threads stand aside while it lays itself out or repaints."""

    def event(self, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.UpdateRequest, QEvent.Type.LayoutRequest):
            return super().event(event)
        with foreground():
            return super().event(event)

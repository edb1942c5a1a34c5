"""The note of the slide on show, under the tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from chalkgrid.language import tr
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.layouts import row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import em
from chalkgrid.window.lessons.player import LessonPlayer


class NoteBar(QFrame):
    def __init__(self, lesson: LessonPlayer) -> None:
        super().__init__()
        self._lesson = lesson
        self._note = FitLabel(1.1, 2.2)
        self._note.setObjectName("note")
        self._place = Label(muted=True)
        self._place.setMinimumWidth(4 * em())
        self._place.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._back = Button(tr("Previous slide"), lambda: lesson.turn(-1), glyphs.BACK)
        self._on = Button(tr("Next slide"), lambda: lesson.turn(1), glyphs.FORWARD)
        leave = Button(tr("Leave the lesson"), lesson.leave, glyphs.CLOSE)
        self.setProperty("note", True)
        layout = row((self._note, 1), self._back, self._place, self._on, leave, parent=self)
        layout.setContentsMargins(10, 2, 10, 2)
        lesson.changed.connect(self.refresh)

    def refresh(self) -> None:
        slide, index, count = (
            self._lesson.slide,
            self._lesson.index,
            len(self._lesson.lesson.slides),
        )
        self.setVisible(slide is not None)
        if slide and index is not None:
            self._note.show_text(self._lesson.note)
            self._place.setText(f"{index + 1} / {count}")

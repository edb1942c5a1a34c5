"""Making a lesson: add the view on screen as a slide, write its note, put the slides in order."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDockWidget, QLineEdit, QListWidget, QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import MOST_NOTE_LETTERS, require_room
from chalkgrid.language import tr
from chalkgrid.tabs.frame.topics import TITLES
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.layouts import Flow, column
from chalkgrid.widgets.note_edit import NoteEdit
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Lesson, Slide


class LessonEditor(QDockWidget):
    def __init__(self, lesson: LessonPlayer) -> None:
        super().__init__(tr("Lesson"))
        self._lesson = lesson
        self._title = QLineEdit(placeholderText=tr("Title"), maxLength=MOST_NOTE_LETTERS)
        self._slides = QListWidget()
        self._note = NoteEdit(MOST_NOTE_LETTERS)
        self._note.setPlaceholderText(tr("Note for this slide"))
        self._limit = Label(wrap=True)
        self._limit.setObjectName("lesson_limit")
        self._limit.setProperty("notice", "error")
        for widget, name, title in (
            (self._title, "lesson_title", tr("Title")),
            (self._slides, "slides", tr("Slides")),
            (self._note, "slide_note", tr("Note for this slide")),
        ):
            widget.setObjectName(name)
            widget.setAccessibleName(title)
        self._slides.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        add = Button(tr("Add this view"), self.add_view, name="add_view")
        add.setProperty("primary", True)
        self._for_one_slide = (
            Button(tr("Move up"), lambda: self._move(-1), glyphs.UP, name="move_up"),
            Button(tr("Move down"), lambda: self._move(1), glyphs.DOWN, name="move_down"),
            Button(tr("Remove the slide"), self._remove, glyphs.CLOSE, name="remove_slide"),
            Button(tr("Retake"), self._retake, name="retake"),
        )
        self._restore = Button(tr("Bring it back"), self._bring_back, name="restore_slide")
        save = Button(tr("Save"), lesson.save, name="save_slides")
        buttons = Flow(*self._for_one_slide, save, self._restore, gap_ems=0.3)
        body = QWidget()
        parts = self._title, add, (self._slides, 3), (self._note, 2), self._limit, buttons
        column(*parts, parent=body, margin=6)
        self.setObjectName("lesson_editor")
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.setWidget(body)
        self._title.textEdited.connect(lesson.rename)
        self._slides.currentRowChanged.connect(lesson.go_to)
        self._slides.clicked.connect(self._show_chosen)
        self._title.inputRejected.connect(self._refuse_letters)
        self._note.refused.connect(self._refuse_letters)
        self._note.textChanged.connect(self._note_typed)
        lesson.changed.connect(self._refresh)
        self._refresh()

    def add_view(self) -> None:
        slides = list(self._lesson.lesson.slides)
        if not self._has_room():
            return
        place = self._slides.currentRow() + 1 or len(slides)
        slides.insert(place, self._lesson.capture())
        self._revise(slides, place)
        self._note.setFocus()

    def _show_chosen(self) -> None:
        if self._lesson.index is None:
            self._lesson.go_to(self._slides.currentRow())

    def _move(self, by: int) -> None:
        slides, here = list(self._lesson.lesson.slides), self._slides.currentRow()
        if 0 <= here + by < len(slides):
            slides.insert(here + by, slides.pop(here))
            self._revise(slides, here + by)

    def _remove(self) -> None:
        slides, here = list(self._lesson.lesson.slides), self._slides.currentRow()
        self._lesson.removed.append((here, slides.pop(here)))
        self._revise(slides, min(here, len(slides) - 1))

    def _bring_back(self) -> None:
        if self._has_room():
            slides, (place, slide) = list(self._lesson.lesson.slides), self._lesson.removed.pop()
            slides.insert(place, slide)
            self._revise(slides, min(place, len(slides) - 1))

    def _has_room(self) -> bool:
        try:
            require_room(len(self._lesson.lesson.slides) + 1)
        except InputError as error:
            self._say(str(error))
            return False
        return True

    def _refuse_letters(self) -> None:
        self._say(tr("That does not fit: the limit is {most} letters.", most=MOST_NOTE_LETTERS))

    def _say(self, text: str) -> None:
        self._limit.setText(text)
        self._limit.setVisible(bool(text))

    def _retake(self) -> None:
        self._replace(self._lesson.capture(self._note.toPlainText()))

    def _note_typed(self) -> None:
        slide = self._lesson.lesson.slides[self._slides.currentRow()]
        if len(note := self._note.toPlainText()) > MOST_NOTE_LETTERS:
            self._note.undo()
            self._refuse_letters()
        else:
            self._replace(replace(slide, note=note))

    def _replace(self, slide: Slide) -> None:
        slides, here = list(self._lesson.lesson.slides), self._slides.currentRow()
        slides[here] = slide
        self._revise(slides, here)

    def _revise(self, slides: list[Slide], chosen: int) -> None:
        self._lesson.revise(slides, chosen)
        self._show(self._lesson.lesson, chosen)

    def _refresh(self) -> None:
        index = self._lesson.index
        self._show(self._lesson.lesson, self._slides.currentRow() if index is None else index)

    def _show(self, lesson: Lesson, chosen: int) -> None:
        self._say("")
        chosen = min(chosen, len(lesson.slides) - 1)
        lines = [
            f"{number}. {' '.join(slide.note.split()) or tr(TITLES[slide.tab])}"
            for number, slide in enumerate(lesson.slides, 1)
        ]
        note = lesson.slides[chosen].note if chosen >= 0 else ""
        with QSignalBlocker(self._slides), QSignalBlocker(self._note):
            if lines != [self._slides.item(row).text() for row in range(self._slides.count())]:
                self._slides.clear()
                self._slides.addItems(lines)
            self._slides.setCurrentRow(chosen)
            if note != self._note.toPlainText():
                self._note.setPlainText(note)
                self._note.moveCursor(self._note.textCursor().MoveOperation.End)
        if lesson.title != self._title.text():
            self._title.setText(lesson.title)
        for control in (self._note, *self._for_one_slide):
            control.setEnabled(chosen >= 0)
        self._restore.setVisible(bool(self._lesson.removed))

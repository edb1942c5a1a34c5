"""Making a lesson: add the view on screen as a slide, write its note, put the slides in order."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QDockWidget,
    QLineEdit,
    QListWidget,
    QMenu,
    QSizePolicy,
    QWidget,
)

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import MAX_NOTE_LETTERS, Staging, TaskKind, TaskPlan, require_room
from chalkgrid.language import tr, tr_noop
from chalkgrid.language.titles import TASK_TITLES, TITLES
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Check, Choice, Label
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.note_edit import NoteEdit
from chalkgrid.widgets.style import application
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Slide, text_slide
from chalkgrid.window.lessons.task_controls import TaskControls, list_kinds
from chalkgrid.window.lessons.task_setter import TaskSetter

_TEXT = tr_noop("Text")


class LessonEditor(QDockWidget):
    """A strip under the tabs, where it takes least from the board.

    Its buttons are always there, left of all that can change size, so none moves under a click.
    """

    def __init__(
        self, lesson: LessonPlayer, setter: TaskSetter, is_presented: Callable[[], bool]
    ) -> None:
        super().__init__(tr("Lesson"))
        self._lesson, self._setter, self._is_presented = lesson, setter, is_presented
        self._task = TaskControls(lesson, setter, self._set_task, self._reword)
        self._title = QLineEdit(placeholderText=tr("Title"), maxLength=MAX_NOTE_LETTERS)
        self._slides, self._note = QListWidget(), NoteEdit(MAX_NOTE_LETTERS)
        self._limit = Label(wrap=True)
        for widget, name, title in (
            (self._title, "lesson_title", tr("Title")),
            (self._slides, "slides", tr("Slides")),
            (self._note, "slide_note", tr("Note for this slide")),
            (self._limit, "lesson_limit", ""),
        ):
            widget.setObjectName(name)
            widget.setAccessibleName(title)
        self._limit.setProperty("notice", "error")
        self._slides.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        stagings: dict[Staging | None, str] = {
            "board": tr("The board alone"),
            "beside": tr("The board and the panel"),
            "alone": tr("The panel alone"),
        }
        self._stage = Choice(tr("What the class sees"), stagings, self._set_stage, "slide_stage")
        self._walk = Check(tr("One step at a press"), self._set_walk, "slide_walk")
        self._walk.setToolTip(
            tr("The remote walks to this slide step by step. Its note shows at the end.")
        )
        self._lay_out()
        self.setObjectName("lesson_editor")
        features = QDockWidget.DockWidgetFeature
        self.setFeatures(features.DockWidgetClosable | features.DockWidgetVerticalTitleBar)
        self._title.textEdited.connect(lesson.rename)
        self._title.inputRejected.connect(self._refuse_letters)
        self._slides.currentRowChanged.connect(lesson.go_to)
        self._slides.clicked.connect(self._show_chosen)
        self._note.refused.connect(self._refuse_letters)
        self._note.textChanged.connect(self._note_typed)
        lesson.changed.connect(self._refresh)
        application().focusChanged.connect(self._show_draft)
        self._refresh()

    def add_view(self) -> None:
        self._add(self._lesson.capture)

    def add_text(self) -> None:
        self._add(text_slide)

    def add_task(self, kind: TaskKind) -> None:
        self._add(lambda: self._setter.task_slide(kind))

    def _lay_out(self) -> None:
        add = Button(tr("Add this view"), self.add_view, name="add_view")
        add.setProperty("primary", True)
        self._for_one_slide = (
            Button(tr("Move up"), lambda: self._move(-1), glyphs.UP, name="move_up"),
            Button(tr("Move down"), lambda: self._move(1), glyphs.DOWN, name="move_down"),
            Button(tr("Remove the slide"), self._remove, glyphs.CLOSE, name="remove_slide"),
        )
        self._restore = Button(
            tr("Bring it back"), self._bring_back, glyphs.UNDO, name="restore_slide"
        )
        self._retake = Button(tr("Retake"), self._take_again, name="retake")
        save = Button(tr("Save"), self._lesson.save, name="save_slides")
        body, kinds = QWidget(), QMenu(self)
        kinds.aboutToShow.connect(lambda: list_kinds(kinds, self._setter, self.add_task))
        adding = column(
            self._title,
            row((add, 1), Button(tr("Text"), self.add_text, name="add_text")),
            Button(tr("Add as a task"), menu=kinds, name="add_as_task"),
            save,
        )
        changing = column(
            row(*self._for_one_slide, self._restore, None), self._retake, self._stage, self._walk
        )
        words = column((self._note, 1), self._limit)
        row(adding, changing, (self._slides, 3), (words, 3), self._task, parent=body, margin=6)
        for part in (self._slides, self._note):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setWidget(body)

    @property
    def _all(self) -> list[Slide]:
        return list(self._lesson.lesson.slides)

    def _add(self, make: Callable[[], Slide | None], place: int | None = None) -> None:
        place = self._slides.currentRow() + 1 or len(self._all) if place is None else place
        try:
            require_room(len(self._all) + 1)
            slide = make()
        except InputError as error:
            self._say(str(error))
            return
        if slide is None:
            return
        slides = self._all
        slides.insert(place, slide)
        self._revise(slides, min(place, len(slides) - 1))
        # While presenting, the remote's keys must not land in the note.
        if not self._is_presented():
            self._note.setFocus()

    def _show_chosen(self) -> None:
        if self._lesson.index is None:
            self._lesson.go_to(self._slides.currentRow())

    def _move(self, by: int) -> None:
        slides, here = self._all, self._slides.currentRow()
        if 0 <= here + by < len(slides):
            slides.insert(here + by, slides.pop(here))
            self._revise(slides, here + by)

    def _remove(self) -> None:
        slides, here = self._all, self._slides.currentRow()
        self._lesson.removed.append((here, slides.pop(here)))
        self._revise(slides, min(here, len(slides) - 1))

    def _bring_back(self) -> None:
        self._add(lambda: self._lesson.removed.pop()[1], self._lesson.removed[-1][0])

    def _take_again(self) -> None:
        here = self._slides.currentRow()
        old = self._all[here]
        try:
            taken = self._setter.retaken(old) if old.task else self._lesson.capture(old.note)
        except InputError as error:
            self._say(str(error))
            return
        if taken:
            self._lesson.removed.append((here, old))
            self._replace(replace(taken, stage=old.stage or "beside", walk=old.walk))

    def _set_task(self, task: TaskPlan) -> None:
        self._replace(replace(self._all[self._slides.currentRow()], task=task))

    def _reword(self) -> None:
        try:
            reworded = self._setter.reworded(self._slides.currentRow())
        except InputError as error:
            self._say(str(error))
            return
        if reworded:
            self._replace(reworded)

    def _set_stage(self, stage: Staging | None) -> None:
        self._replace(replace(self._all[self._slides.currentRow()], stage=stage))

    def _set_walk(self, walk: bool) -> None:
        self._replace(replace(self._all[self._slides.currentRow()], walk=walk))

    def _note_typed(self) -> None:
        if len(note := self._note.toPlainText()) > MAX_NOTE_LETTERS:
            self._note.undo()
            self._refuse_letters()
        else:
            self._replace(replace(self._all[self._slides.currentRow()], note=note))

    def _refuse_letters(self) -> None:
        self._say(tr("That does not fit: the limit is {most} letters.", most=MAX_NOTE_LETTERS))

    def _say(self, text: str) -> None:
        self._limit.setText(text)
        self._limit.setVisible(bool(text))

    def _replace(self, slide: Slide) -> None:
        slides, here = self._all, self._slides.currentRow()
        slides[here] = slide
        self._revise(slides, here)

    def _revise(self, slides: list[Slide], chosen: int) -> None:
        with QSignalBlocker(self._slides):
            self._list(slides, chosen)
        self._lesson.revise(slides, chosen)

    def _list(self, slides: list[Slide], chosen: int) -> None:
        lines = [f"{number}. {_summary(slide)}" for number, slide in enumerate(slides, 1)]
        if lines != [self._slides.item(at).text() for at in range(self._slides.count())]:
            self._slides.clear()
            self._slides.addItems(lines)
        self._slides.setCurrentRow(min(chosen, len(slides) - 1))

    def _refresh(self) -> None:
        index, title = self._lesson.index, self._lesson.lesson.title
        with QSignalBlocker(self._slides), QSignalBlocker(self._note):
            self._list(self._all, self._slides.currentRow() if index is None else index)
            chosen = self._slides.currentRow()
            slide = self._all[chosen] if chosen >= 0 else text_slide()
            if slide.note != self._note.toPlainText():
                self._note.setPlainText(slide.note)
                self._note.moveCursor(self._note.textCursor().MoveOperation.End)
        if title != self._title.text():
            self._title.setText(title)
            self._title.setCursorPosition(0)
        self._say("")
        self._stage.show_value(slide.stage)
        self._walk.show_value(slide.walk)
        is_text = chosen >= 0 and not slide.tab
        placeholder = tr("A heading, then the text") if is_text else tr("Note for this slide")
        self._note.setPlaceholderText(
            tr("Your own words for the pupil, if any") if slide.task else placeholder
        )
        self._task.show_plan(slide.task)
        for control in (self._note, *self._for_one_slide):
            control.setEnabled(chosen >= 0)
        for setting in (self._retake, self._stage, self._walk):
            setting.setEnabled(bool(slide.tab))
        self._restore.setEnabled(bool(self._lesson.removed))
        self._show_draft()

    def _show_draft(self) -> None:
        chosen, slides = self._slides.currentRow(), self._lesson.lesson.slides
        is_typed = self.window().focusWidget() is self._note and not self._is_presented()
        is_text = is_typed and 0 <= chosen < len(slides) and not slides[chosen].tab
        self._lesson.show_draft(slides[chosen].note if is_text else None)


def _summary(slide: Slide) -> str:
    words = " ".join(slide.note.split()) or tr(TITLES.get(slide.tab, _TEXT))
    return f"{tr(TASK_TITLES[slide.task.kind])}: {words}" if slide.task else words

"""The open lesson, and the slide of it that is on show."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from chalkgrid.files.documents import SUFFIX
from chalkgrid.files.lessons import TaskMode
from chalkgrid.language import tr
from chalkgrid.questions.homework.files import safe_stem
from chalkgrid.tabs.frame.document import Document, Source
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.topics import document_tab
from chalkgrid.window.lessons.glide import Glide
from chalkgrid.window.lessons.slides import Lesson, Slide, file_bytes
from chalkgrid.window.saver import Saver
from chalkgrid.window.tab_area import TabArea

_MAX_STEPS_ASKED = 60


class LessonPlayer(QObject):
    """Each slide shows in a document of its own; the user's own work waits underneath."""

    changed = Signal()

    def __init__(self, tabs: TabArea, saver: Saver) -> None:
        super().__init__(tabs)
        self.lesson = Lesson()
        self.stored: Lesson | None = self.lesson
        self.source: Source | None = None
        self.index: int | None = None
        self.removed: list[tuple[int, Slide]] = []
        """Slides that can be brought back, with their places."""
        self.glide = Glide(self)
        self._tabs, self._saver = tabs, saver
        self._arrived = True
        self._draft: str | None = None
        self._walked_from: int | None = None
        tabs.tab_made.connect(self._watch)
        self._documents: dict[object, Document[Any, Any]] = {}
        """By slide: those that are on show, and those whose boards the user has changed."""

    @property
    def slide(self) -> Slide | None:
        return None if self.index is None else self.lesson.slides[self.index]

    @property
    def text(self) -> str | None:
        """Of the slide on show or being written, if it is one of text alone."""
        if self.slide is None:
            return self._draft
        return None if self.slide.tab else self.slide.note

    @property
    def note(self) -> str:
        """A note may give the result, so it waits until the run gets there."""
        return self.slide.note if self.slide and self.slide.tab and self._arrived else ""

    @property
    def modified(self) -> bool:
        return self.lesson != self.stored

    @property
    def edited(self) -> dict[int, Document[Any, Any]]:
        """The slides, by index, whose boards have unsaved changes."""
        found = (self._documents.get(slide.identity) for slide in self.lesson.slides)
        return {index: each for index, each in enumerate(found) if each and each.modified}

    def open(self, lesson: Lesson, source: Source | None = None) -> bool:
        if settled := self.ask_to_save():
            self.adopt(lesson, lesson, source)
            self.go_to(0, onward=True)
        return settled

    def adopt(self, lesson: Lesson, stored: Lesson | None, source: Source | None) -> None:
        self.stop()
        self.lesson, self.stored, self.source, self.removed = lesson, stored, source, []
        self.changed.emit()

    def document_of(self, index: int) -> Document[Any, Any]:
        slide = self.lesson.slides[index]
        if slide.identity not in self._documents:
            tab = self._tabs.tab_of(slide.tab)
            view = tab.view.opened({"panel": "", **slide.settings})
            self._documents[slide.identity] = Document(tab.topic, slide.problem, view)
        return self._documents[slide.identity]

    def ask_to_save_slides(self) -> bool:
        """Before changes to the slides' boards are dropped. False if the user would keep them."""
        if not self.edited:
            return True
        question = tr(
            "You have changed the board on these slides: {numbers}. Save them in the lesson?",
            numbers=", ".join(str(index + 1) for index in self.edited),
        )
        return self._saver.confirm(question, self._save_with_edits)

    def ask_to_save(self) -> bool:
        """Before the whole lesson is dropped."""
        if not self.modified:
            return self.ask_to_save_slides()
        question = tr("Save the changes to “{name}”?", name=self.lesson.title or tr("Lesson"))
        return self._saver.confirm(question, self._save_with_edits)

    def save(self, elsewhere: bool = False) -> bool:
        return self._write(self.lesson, elsewhere)

    def go_to(self, index: int, onward: bool = False) -> None:
        """`onward`, the steps on the way to the slide's moment are played or walked."""
        if not 0 <= index < len(self.lesson.slides):
            return
        self.glide.land()
        slide = self.lesson.slides[index]
        if self.index not in (None, index):
            self._tabs.tab.notices.lapse()
        if index != self.index and index not in self.edited:
            self._documents.pop(slide.identity, None)
        self.index, self._arrived, self._walked_from = index, True, None
        if slide.tab:
            self._show(self._tabs.tab_of(slide.tab), self.document_of(index), slide, onward)
        else:
            self._tabs.tab.player.pause()
        on_show = [each.document for each in self._tabs.opened.values()]
        self._documents = {
            key: each for key, each in self._documents.items() if each.modified or each in on_show
        }
        self.changed.emit()

    def turn(self, slides: int) -> bool:
        """What the remote's buttons do in a lesson. False when none is playing."""
        if self.index is None:
            return False
        if self.glide.land() and slides > 0:
            return True
        player, start = self._tabs.tab.player, self._walked_from
        walks = start is not None and not self._arrived and self._slide_tab is self._tabs.tab
        if slides > 0 and walks:
            player.step_forward()
        elif walks and player.moment.position > (start or 0):
            player.step_back()
        else:
            self.go_to(self.index + slides, onward=slides > 0)
        return True

    def leave(self) -> None:
        if self.ask_to_save_slides():
            self.stop()

    def stop(self) -> None:
        self.glide.land()
        self.index, self._documents = None, {}
        for tab in self._tabs.opened.values():
            if tab.document is not tab.own:
                tab.show(tab.own, tab.own_places[0])
        self.changed.emit()

    def capture(self, note: str = "") -> Slide:
        """The view on screen as a slide. Changes made on a slide's board move into it."""
        document_tab(self._tabs.key)
        self.glide.land()
        tab = self._tabs.tab
        self._documents = {
            key: each for key, each in self._documents.items() if each is not tab.document
        }
        settings = {**tab.view.settings(), "panel": self._tabs.page.panels.current}
        stage = tab.switches.stage if tab.switches.presenting else "beside"
        return Slide(tab.topic.key, tab.problem, settings, tab.player.place, note, stage)

    def revise(self, slides: list[Slide], shown: int) -> None:
        """`shown` is the slide to show, if the lesson is playing."""
        self.lesson = self.lesson._replace(slides=tuple(slides))
        if self.index is not None and not slides:
            self.stop()
        elif self.index is not None:
            self.index = shown
            if not slides[shown].tab or slides[shown].identity not in self._documents:
                self.go_to(shown)
        self.changed.emit()

    def show_draft(self, text: str | None) -> None:
        """A slide of text shows while it is written, though the lesson is not playing."""
        if text != self._draft:
            self._draft = text
            self.changed.emit()

    def rename(self, title: str) -> None:
        self.lesson = self.lesson._replace(title=title)
        self.changed.emit()

    def set_mode(self, mode: TaskMode) -> None:
        self.lesson = self.lesson._replace(mode=mode)
        self.changed.emit()

    @property
    def _slide_tab(self) -> AnyTab | None:
        return self._tabs.opened.get(self.slide.tab) if self.slide else None

    def _show(self, tab: AnyTab, document: Document[Any, Any], slide: Slide, onward: bool) -> None:
        here = tab.moment.position
        goes_on = onward and document.problem is tab.problem and tab.document is not tab.own
        goes_on &= here < slide.position and not tab.player.at_end
        if onward and (slide.walk or (goes_on and _has_steps_to_ask(tab, slide))):
            self._walked_from = here if goes_on else 0
            tab.show(document, self._walked_from)
            if goes_on:
                tab.player.step_forward()
        elif goes_on:
            tab.show(document, here)
            self.glide.start(tab, slide.position)
        else:
            tab.show(document, slide.position)
        self._tabs.visit(slide.tab)
        self._arrived = self._is_there()

    def _is_there(self) -> bool:
        tab, slide = self._slide_tab, self.slide
        if (
            tab is None
            or slide is None
            or tab.player.at_end
            or tab.moment.position >= slide.position
        ):
            return True
        return (
            self._walked_from is None and not self.glide.running and tab.player.destination is None
        )

    def _watch(self, tab: AnyTab) -> None:
        tab.player.changed.connect(self._note_arrival)

    def _note_arrival(self) -> None:
        if not self._arrived and self._is_there():
            self._arrived = True
            self.changed.emit()

    def _save_with_edits(self) -> bool:
        slides, edited = list(self.lesson.slides), self.edited
        for index, document in edited.items():
            slides[index] = replace(slides[index], problem=document.problem)
        if saved := self._write(self.lesson._replace(slides=tuple(slides)), False):
            for document in edited.values():
                document.store(document.problem, None)
        return saved

    def _write(self, lesson: Lesson, elsewhere: bool) -> bool:
        name = safe_stem(lesson.title or tr("Lesson")) + SUFFIX
        suggested = self.source.path if self.source else self._saver.folder / name
        over, kind = None if elsewhere else self.source, tr("Chalkgrid lesson")
        before = self.lesson
        source = self._saver.write(partial(file_bytes, lesson), over, suggested, kind)
        # Another lesson may have finished loading while the dialog was open.
        if source and self.lesson is before:
            self.lesson, self.stored, self.source = lesson, lesson, source
            self.changed.emit()
        return source is not None


def _has_steps_to_ask(tab: AnyTab, slide: Slide) -> bool:
    """Under Predict, a short way to a slide is walked with its questions."""
    there = min(tab.player.length, slide.position)
    return tab.switches.predict and 0 < there - tab.moment.position <= _MAX_STEPS_ASKED

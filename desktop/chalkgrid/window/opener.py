"""Opening files and examples. Nothing changes until all is read and every question is answered."""

import os
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject

from chalkgrid.errors import InputError
from chalkgrid.files.documents import SUFFIXES, WORK_SUFFIX
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.questions.homework.files import TaskSet
from chalkgrid.solvers.shared.run import Report, part_of
from chalkgrid.tabs.frame.document import Document
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.window.homework.homework import Homework
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.loading import Loaded, LoadedHomework, LoadedLesson, load, readers
from chalkgrid.window.saver import Saver
from chalkgrid.window.tab_area import TabArea


class _Batch(NamedTuple):
    """Several files, read. Each tab takes one, and there is one lesson."""

    taken: dict[str, Loaded | LoadedLesson | LoadedHomework]
    refused: list[InputError]


class Opener(QObject):
    def __init__(
        self, tabs: TabArea, saver: Saver, lesson: LessonPlayer, homework: Homework
    ) -> None:
        super().__init__(tabs)
        self._tabs, self._saver, self._lesson = tabs, saver, lesson
        self._homework = homework
        tabs.tab_made.connect(self._serve)
        tabs.close_wanted.connect(self._close_tab)

    def ask_and_open(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        suffixes = {
            *SUFFIXES,
            *(suffix for topic in readers(None, on_request=True) for suffix in topic.suffixes),
        }
        patterns = " ".join(f"*{suffix}" for suffix in sorted(suffixes))
        titles = tr("Documents, lessons, tasks, tables, levels and programs"), tr("All files")
        kinds = f"{titles[0]} ({patterns});;{titles[1]} (*)"
        name, _ = QFileDialog.getOpenFileName(
            self._tabs, tr("Open"), str(self._saver.folder), kinds
        )
        if name:
            self.open(Path(name))

    def ask_and_mark(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        title = tr("The folder with the pupils' work")
        if name := QFileDialog.getExistingDirectory(self._tabs, title, str(self._saver.folder)):
            self.open(Path(name))

    def open(self, *paths: Path, only_this_tab: bool = False) -> None:
        if not self._homework.leave():
            return
        if len(paths) > 1 and all(path.suffix.lower() == WORK_SUFFIX for path in paths):
            paths = (paths[0].parent,)
        if len(paths) == 1 and os.path.isdir(paths[0]):  # noqa: PTH112
            self._mark(paths[0].absolute())
            return
        work = partial(_read, [path.absolute() for path in paths], self._tabs.key, only_this_tab)
        title = tr("Opening {file}", file=paths[0].name + ("…" if len(paths) > 1 else ""))
        self._tabs.tab.jobs.start(title, work, self._take_all, span=Span.USER)

    def _mark(self, folder: Path) -> None:
        if self._lesson.ask_to_save_slides():
            self._lesson.stop()
            self._homework.marker.mark(folder)

    def _serve(self, tab: AnyTab) -> None:
        tab.example_wanted.connect(self._open_example)

    def _close_tab(self, key: str) -> None:
        tab = self._tabs.tab_of(key)
        if self._saver.ask_to_save(tab.own):
            tab.open(Document(tab.topic, tab.topic.examples()[0].make(), tab.topic.default_view))
            self._tabs.reveal(key, False)

    def _open_example(self, key: str, example: Example[Any]) -> None:
        tab = self._tabs.tab_of(key)
        try:
            problem = example.make()
        except InputError as error:
            self._tabs.tab.notices.refuse(error)
            return
        if tab.document.is_tinkering or self._saver.ask_to_save(tab.document):
            had_work = tab.document.modified
            self._tabs.visit(key)
            tab.switch_to(example._replace(make=lambda: problem))
            if had_work:
                tab.notices.say(tr("Undo brings back your own work."))

    def _take_all(self, batch: _Batch) -> None:
        if not batch.taken:
            self._tabs.tab.notices.clear()
        # The lesson goes last, because opening anything else leaves it.
        for loaded in sorted(batch.taken.values(), key=lambda each: not isinstance(each, Loaded)):
            if isinstance(loaded, Loaded):
                self._take(loaded)
            elif isinstance(loaded, LoadedHomework):
                if self._homework.leave():
                    # A pupil's own file is not shown to whoever comes next.
                    if isinstance(loaded.content, TaskSet):
                        self._saver.note_recent(loaded.path)
                    self._homework.open(*loaded)
            elif self._lesson.open(*loaded):
                self._saver.note_recent(loaded.source.path)
        for error in batch.refused:
            self._tabs.tab.notices.add(str(error), error=True)

    def _take(self, loaded: Loaded) -> None:
        asked_tab, tab = self._tabs.tab.topic.title, self._tabs.tab_of(loaded.tab)
        if not (self._lesson.ask_to_save_slides() and self._saver.ask_to_save(tab.own)):
            return
        self._lesson.stop()
        self._saver.note_recent(loaded.source.path)
        self._tabs.show_tab(loaded.tab)
        view = tab.view.opened({**loaded.settings, **loaded.opened.settings})
        as_before = loaded.opened.under_previous_rules(tab.problem)
        tab.open(Document(tab.topic, loaded.opened.under_usual_rules(), view, loaded.source))
        self._tabs.page.show_opened(loaded.opened)
        if as_before and (said := tab.notices.current):
            offer = Offer(tr("Use the previous rules"), partial(tab.edit, as_before))
            tab.notices.say(said.text, *said.offers, offer)
        if cause := loaded.passed_over:
            tab.notices.add(tr("Not opened in {tab}: {cause}", tab=asked_tab, cause=cause))


def _read(paths: list[Path], preferred: str, only: bool, report: Report) -> _Batch:
    batch, crowded_out = _Batch({}, []), []
    for done, path in enumerate(paths):
        try:
            loaded = load(path, preferred, only, part_of(report, done, len(paths)), True)
        except InputError as error:
            batch.refused.append(error)
            continue
        if (
            batch.taken.setdefault(loaded.tab if isinstance(loaded, Loaded) else "", loaded)
            is not loaded
        ):
            crowded_out.append(path.name)
    if crowded_out:
        files = ", ".join(crowded_out)
        batch.refused.append(
            InputError("Not opened, as a tab holds one file at a time: {files}.", files=files)
        )
    return batch

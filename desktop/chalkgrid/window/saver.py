"""Save, Save As, the recent files and the question about unsaved work."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from chalkgrid.errors import InputError
from chalkgrid.files import documents
from chalkgrid.files.documents import SUFFIX, SavedDocument
from chalkgrid.files.reading import digest
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import tr
from chalkgrid.tabs.frame.document import Document, Source, source_of
from chalkgrid.widgets.messages import ask
from chalkgrid.widgets.saving import ask_save_path, documents_folder
from chalkgrid.window.preferences import MAX_RECENT_FILES, Preferences, save_preferences
from chalkgrid.window.tab_area import TabArea


class Saver(QObject):
    saved = Signal()

    def __init__(self, tabs: TabArea, preferences: Preferences) -> None:
        super().__init__(tabs)
        self._tabs, self._preferences = tabs, preferences

    @property
    def folder(self) -> Path:
        if recent := self._preferences.recent_files:
            return Path(recent[0]).parent
        return documents_folder()

    def suggested_path(self, document: Document[Any, Any], suffix: str) -> Path:
        source = document.source
        return (source.path if source else self.folder / document.topic.title).with_suffix(suffix)

    def save(self, document: Document[Any, Any], elsewhere: bool = False) -> bool:
        topic, problem = document.topic, document.problem
        own = topic.format.own_file

        def content() -> bytes:
            if own:
                return own.write(problem)
            options = topic.format.options(document.view.settings())
            return documents.encode(SavedDocument(topic.key, topic.format.encode(problem), options))

        suggested = self.suggested_path(document, own.suffix if own else SUFFIX)
        kind = tr(own.title) if own else tr("Chalkgrid document")
        source = self.write(content, None if elsewhere else document.source, suggested, kind)
        if source:
            document.store(problem, source)
            self.saved.emit()
        return source is not None

    def write(
        self, content: Callable[[], bytes], source: Source | None, suggested: Path, kind: str
    ) -> Source | None:
        """Write over `source` where that is ours to replace, and otherwise ask where."""
        path = source.path if source and source.digest else None
        if source and path and _has_changed(source):
            question = tr(
                "{file} has changed on disk since it was opened. Replace it? "
                "No saves your work under another name.",
                file=path.name,
            )
            answer = ask(self._tabs, question, "Yes", "No", "Cancel")
            if answer not in ("Yes", "No"):
                return None
            path = path if answer == "Yes" else None
        path = path or ask_save_path(self._tabs, suggested, {suggested.suffix: kind})
        if path is None:
            return None
        try:
            save_bytes(path, data := content())
        except InputError as error:
            self._tabs.tab.notices.refuse(error)
            return None
        self.note_recent(path)
        self._tabs.tab.notices.say(tr("Saved {file}.", file=path.name))
        return Source(path, digest(data))

    def ask_to_save(self, document: Document[Any, Any]) -> bool:
        """Before a document is dropped. False if the user would rather keep it."""
        if not document.has_unsaved_work:
            return True
        tabs, topic = self._tabs, document.topic
        in_front_of_class = (
            tabs.classroom.switches.presenting or tabs.tab.document is not tabs.tab.own
        )
        if not in_front_of_class:
            tabs.show_tab(topic.key)
        source = document.source
        name = source.path.name if source else topic.title
        if document.is_imported:
            question = tr(
                "Save your work as a Chalkgrid document? “{name}” itself stays as it is.", name=name
            )
        else:
            question = tr("Save the changes to “{name}”?", name=name)
        return self.confirm(question, partial(self.save, document))

    def confirm(self, question: str, save: Callable[[], bool]) -> bool:
        answer = ask(self._tabs, question, "Save", "Discard", "Cancel")
        return answer == "Discard" or (answer == "Save" and save())

    def note_recent(self, path: Path) -> None:
        others = [name for name in self._preferences.recent_files if name != str(path)]
        self._preferences.recent_files = [str(path), *others][:MAX_RECENT_FILES]
        save_preferences(self._preferences)


def _has_changed(source: Source) -> bool:
    try:
        return source_of(source.path) != source
    except InputError:
        return os.path.isfile(source.path)  # noqa: PTH113 - it never raises

"""From the window's work to a session file."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from chalkgrid.playback.timeline import END
from chalkgrid.tabs.frame.document import Document
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.slides import Lesson, Packer, packed
from chalkgrid.window.session.slot import SavedSession, SavedTab

T = TypeVar("T")
Later = Callable[[Packer], T]
"""The frozen values are taken at once; encoding them can wait for another thread."""


def snapshot_of_document(
    document: Document[Any, Any], position: int = 0, closing: bool = False
) -> Later[SavedTab]:
    """When the window is `closing`, whatever is still unsaved the user chose to drop."""
    topic, problem, source = document.topic, document.problem, document.source
    options = topic.format.options(document.view.settings())
    unsaved = document.has_unsaved_work and not closing
    if document.has_unsaved_work and closing:
        problem, position = document.origin.stored or topic.examples()[0].make(), 0
    path, digest = (str(source.path), source.digest) if source else (None, "")

    def saved(packer: Packer) -> SavedTab:
        small, keys = packer.pack(topic.key, problem)
        return SavedTab(small, options, position, path, unsaved, digest, keys)

    return saved


def snapshot_of_tab(tab: AnyTab, closing: bool) -> Later[SavedTab]:
    pace, breakpoints = tab.player.pace, list(tab.player.breakpoints)
    speed = pace.level if pace.chosen else None
    sent_to, reached = tab.own_places
    # A run that was sent to its end may never get there.
    saved = snapshot_of_document(tab.own, reached if sent_to == END else sent_to, closing)
    return lambda packer: msgspec.structs.replace(
        saved(packer), speed=speed, breakpoints=breakpoints
    )


def snapshot_of_lesson(player: LessonPlayer, closing: bool) -> Later[SavedSession]:
    lesson = (player.stored or Lesson()) if closing else player.lesson
    source, unsaved, index = player.source, player.modified and not closing, player.index
    edited = {at: snapshot_of_document(each) for at, each in player.edited.items() if not closing}
    return lambda packer: SavedSession(
        lesson=packed(lesson, packer),
        lesson_path=str(source.path) if source else None,
        lesson_digest=source.digest if source else "",
        lesson_unsaved=unsaved,
        slide=index,
        edited_slides={at: saved(packer) for at, saved in edited.items()},
    )

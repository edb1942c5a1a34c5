"""What the window's commands act on."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QMainWindow

from chalkgrid.window.homework.homework import Homework
from chalkgrid.window.learn.door import CourseDoor
from chalkgrid.window.lessons.dock import LessonDock
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.opener import Opener
from chalkgrid.window.preferences import Preferences
from chalkgrid.window.presenting.presenter import Presenter
from chalkgrid.window.saver import Saver
from chalkgrid.window.tab_area import TabArea


class Services(NamedTuple):
    window: QMainWindow
    tabs: TabArea
    saver: Saver
    opener: Opener
    lesson: LessonPlayer
    dock: LessonDock
    presenter: Presenter
    homework: Homework
    course: CourseDoor
    preferences: Preferences
    prefer: Callable[[str, object], None]
    """Sets a preference by its name, and applies it."""

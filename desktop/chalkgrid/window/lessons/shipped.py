"""The lesson that comes with each tab."""

from chalkgrid.files.documents import SUFFIX, decode
from chalkgrid.files.lessons import SavedLesson
from chalkgrid.language import locale
from chalkgrid.shipped import RESOURCES
from chalkgrid.window.lessons.slides import Lesson, unpacked


def shipped_lesson(tab: str) -> Lesson:
    file = RESOURCES / "lessons" / f"{tab}.{locale().code}{SUFFIX}"
    return unpacked(decode(file.read_bytes(), SavedLesson))

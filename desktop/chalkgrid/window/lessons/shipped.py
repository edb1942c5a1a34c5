"""The lesson that comes with each tab."""

from chalkgrid.files.documents import SUFFIX, decode
from chalkgrid.files.lessons import SavedLesson
from chalkgrid.language import locale, mark
from chalkgrid.shipped import RESOURCES
from chalkgrid.tabs.frame.topics import TITLES
from chalkgrid.window.lessons.slides import Lesson, unpacked

LESSONS = {
    **TITLES,
    "path-exam": mark("Exam task 18 in a spreadsheet"),
    "path-search": mark("From Lee's wave to A*"),
}


def shipped_lesson(name: str) -> Lesson:
    file = RESOURCES / "lessons" / f"{name}.{locale().code}{SUFFIX}"
    return unpacked(decode(file.read_bytes(), SavedLesson))

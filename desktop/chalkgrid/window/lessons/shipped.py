"""The lesson that comes with each tab."""

from chalkgrid.files.documents import SUFFIX, decode
from chalkgrid.files.lessons import SavedLesson
from chalkgrid.language import tr_noop
from chalkgrid.language.catalog import translated_file
from chalkgrid.language.titles import TITLES
from chalkgrid.window.lessons.slides import Lesson, unpacked

LESSONS = {
    **TITLES,
    "path-exam": tr_noop("Exam task 18 in a spreadsheet"),
    "path-search": tr_noop("From Lee's wave to A*"),
}


def shipped_lesson(name: str) -> Lesson:
    file = translated_file("lessons", name, SUFFIX)
    return unpacked(decode(file.read_bytes(), SavedLesson))

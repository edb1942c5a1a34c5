"""Judges every file in a folder afresh. No file stops the others, and none is ever run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.documents import SUFFIXES, raw
from chalkgrid.files.reading import digest, read_bytes
from chalkgrid.files.tables import MAX_MEGABYTES, TABLE_SUFFIXES
from chalkgrid.files.tables.mark_sheet import is_mark_sheet
from chalkgrid.questions.homework.files import HandedIn, TaskSet, read_homework
from chalkgrid.questions.homework.marking import mark_homework
from chalkgrid.questions.marks import MarkedFile
from chalkgrid.questions.tasks import QuestionsOf
from chalkgrid.solvers.shared.run import Report, part_of, unreported

MAX_FILES = 1000
_LITTER = "thumbs.db", "desktop.ini"

MarkWorkbook = Callable[[Path, Report], MarkedFile]


@dataclass(frozen=True, eq=False)
class ClassMarks:
    folder: Path
    files: list[MarkedFile]
    given: TaskSet | None = None
    is_own_copy: bool = False
    """The tasks are those of the teacher's file in the folder, not those that most files carry."""


def mark_folder(
    folder: Path, workbook: MarkWorkbook, questions_of: QuestionsOf, report: Report = unreported
) -> ClassMarks:
    paths, marked = _files_in(folder), []
    names = {p: p.relative_to(folder).as_posix().encode(errors="replace").decode() for p in paths}
    found = _homework_in(paths, report)
    sound = {names[path]: each for path, each in found.items() if not isinstance(each, InputError)}
    homework = mark_homework(sound, questions_of, report)
    first_with: dict[str, str] = {}
    for done, (path, name) in enumerate(names.items()):
        report(done / len(paths))
        try:
            work = found.get(path)
            if isinstance(work, InputError):
                raise work
            if work is None and path.suffix.lower() not in (*SUFFIXES, *TABLE_SUFFIXES):
                raise InputError("This is not handed-in work, a workbook, a table or a document.")
            if isinstance(work, TaskSet) or is_mark_sheet(data := read_bytes(path, MAX_MEGABYTES)):
                continue
            row = homework.rows[name] if work else workbook(path, part_of(report, done, len(paths)))
        except InputError as error:
            marked.append(MarkedFile(name, error=error.with_traceback(None)))
            continue
        first = first_with.setdefault(digest(data), name)
        marked.append(replace(row, file=name, repeats=None if first == name else first))
    if not marked:
        raise InputError("There is no pupil's work in this folder yet.")
    return ClassMarks(folder, marked, homework.given, homework.is_own_copy)


def _homework_in(paths: list[Path], report: Report) -> dict[Path, TaskSet | HandedIn | InputError]:
    found: dict[Path, TaskSet | HandedIn | InputError] = {}
    sets: dict[str, TaskSet] = {}
    for path in paths:
        report(0)
        try:
            work = read_homework(path)
        except InputError as error:
            found[path] = error
            continue
        if isinstance(work, HandedIn):
            # One copy of the tasks is kept, however many files carry it.
            given = sets.setdefault(digest(bytes(raw(work.given))), work.given)
            found[path] = msgspec.structs.replace(work, given=given)
        elif work:
            found[path] = work
    return found


def _files_in(folder: Path) -> list[Path]:
    """With those one folder down, since some classes hand in a folder each."""
    if not folder.is_dir():
        raise InputError("There is no such folder.")
    found = (
        path
        for path in chain(folder.glob("*"), folder.glob("[!.]*/*"))
        if not path.name.startswith((".", "~$"))
        and path.name.lower() not in _LITTER
        and path.is_file()
    )
    paths = sorted(islice(found, MAX_FILES + 1), key=lambda path: str(path).casefold())
    if not paths:
        raise InputError("There are no files in this folder.")
    if len(paths) > MAX_FILES:
        raise InputError("A folder to mark may have at most {limit} files.", limit=MAX_FILES)
    return paths

"""Judges every file in a folder afresh. No file stops the others, and none is ever run."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.documents import SUFFIXES
from chalkgrid.files.reading import digest, read_bytes
from chalkgrid.files.tables import MAX_MEGABYTES, TABLE_SUFFIXES
from chalkgrid.files.tables.mark_sheet import is_mark_sheet
from chalkgrid.files.tasks import HandedIn, TaskSet, name_key, read_homework
from chalkgrid.solvers.shared.run import Report, part_of, unreported
from chalkgrid.tabs.frame.marking.marks import ClassMarks, MarkedFile

MAX_FILES = 1000
_LITTER = "thumbs.db", "desktop.ini"

MarkWorkbook = Callable[[Path, Report], MarkedFile]


def mark_folder(folder: Path, workbook: MarkWorkbook, report: Report = unreported) -> ClassMarks:
    paths, marked = _files_in(folder), []
    found = _homework_in(paths, report)
    given, is_own_copy = _tasks_given(list(found.values()))
    first_with: dict[str, str] = {}
    changed: dict[str, str] = {}
    for done, path in enumerate(paths):
        report(done / len(paths))
        name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        try:
            work = found.get(path)
            if isinstance(work, InputError):
                raise work
            if work is None and path.suffix.lower() not in (*SUFFIXES, *TABLE_SUFFIXES):
                raise InputError("This is not handed-in work, a workbook, a table or a document.")
            if isinstance(work, TaskSet) or is_mark_sheet(data := read_bytes(path, MAX_MEGABYTES)):
                continue
            if work and given:
                # The tasks' topics draw, and workbooks are marked without loading Qt.
                from chalkgrid.tabs.frame.marking.handed_in import mark_handed_in

                row = mark_handed_in(work, given)
            else:
                row = workbook(path, part_of(report, done, len(paths)))
        except InputError as error:
            marked.append(MarkedFile(name, error=error.with_traceback(None)))
            continue
        first = first_with.setdefault(digest(data), name)
        marked.append(replace(row, file=name, repeats=None if first == name else first))
        if work and row.grades:
            changed[name] = work.changed
    if not marked:
        raise InputError("There is no pupil's work in this folder yet.")
    return ClassMarks(folder, _latest_counting(marked, changed), given, is_own_copy)


def _latest_counting(marked: list[MarkedFile], changed: dict[str, str]) -> list[MarkedFile]:
    """Each pupil's other files point to the one that was `changed` last."""
    handed = [each for each in marked if each.file in changed]
    latest: dict[str, str] = {}
    for each in sorted(handed, key=lambda each: changed[each.file], reverse=True):
        latest.setdefault(name_key(each.pupil), each.file)
    return [
        each
        if each.file not in changed or each.file in latest.values()
        else replace(each, namesake=latest[name_key(each.pupil)])
        for each in marked
    ]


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
            given = sets.setdefault(work.given.key, work.given)
            found[path] = HandedIn(work.pupil, work.work, work.changed, given=given)
        elif work:
            found[path] = work
    return found


def _tasks_given(found: list[TaskSet | HandedIn | InputError]) -> tuple[TaskSet | None, bool]:
    """The teacher's own file if it is there; of several, the one that most pupils answer."""
    handed = [each for each in found if isinstance(each, HandedIn)]
    own = [each for each in found if isinstance(each, TaskSet)]
    pupils = Counter(key for key, _ in {(each.given.key, name_key(each.pupil)) for each in handed})
    candidates = (own or [each.given for each in handed]) if handed else []
    return max(candidates, key=lambda each: pupils[each.key], default=None), bool(own)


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

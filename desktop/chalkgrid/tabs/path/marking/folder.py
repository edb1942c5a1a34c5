"""Judges every file in a folder afresh. No file stops the others, and none is ever run."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from chalkgrid.errors import InputError
from chalkgrid.files.documents import SUFFIX
from chalkgrid.files.reading import digest, read_bytes
from chalkgrid.files.tables import MOST_MEGABYTES, TABLE_SUFFIXES
from chalkgrid.files.tables.choices import Choices
from chalkgrid.files.tables.mark_sheet import is_mark_sheet
from chalkgrid.files.tables.pupils_work import read_workings
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import TRIANGLE, Rules
from chalkgrid.solvers.shared.run import Report, part_of, unreported
from chalkgrid.tabs.path.class_marks import MarkedFile
from chalkgrid.tabs.path.examiner import PathExaminer
from chalkgrid.tabs.path.read_problem import read_problem_file

MOST_FILES = 1000
_LITTER = "thumbs.db", "desktop.ini"

Ruling = Callable[[PathProblem], PathProblem]
"""Puts a pupil's board under the teacher's rules."""


def mark_folder(
    folder: Path, ruling: Ruling, choices: Choices, report: Report = unreported
) -> list[MarkedFile]:
    paths, marked = _files_in(folder), []
    first_with: dict[str, str] = {}
    for done, path in enumerate(paths):
        report(done / len(paths))
        name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        try:
            if path.suffix.lower() not in (SUFFIX, *TABLE_SUFFIXES):
                raise InputError("This is not a workbook, a table or a document.")
            if is_mark_sheet(data := read_bytes(path, MOST_MEGABYTES)):
                continue
            problem = _work_in(path, ruling, choices, part_of(report, done, len(paths)))
            verdicts = PathExaminer().verdicts(problem)[:-1]
        except InputError as error:
            marked.append(MarkedFile(name, error=error.with_traceback(None)))
        else:
            first = first_with.setdefault(digest(data), name)
            repeats = None if first == name else first
            marked.append(MarkedFile(name, problem, tuple(verdicts), repeats=repeats))
    return marked


def _work_in(path: Path, ruling: Ruling, choices: Choices, report: Report) -> PathProblem:
    problem, _, table = read_problem_file(path, choices, report)
    if table and problem.is_small:
        problem = replace(problem, workings=read_workings(path, table, report))
    # A pupil's document does not choose the rules by which it is marked.
    rules = TRIANGLE if problem.board.is_triangle else Rules()
    return ruling(replace(problem, rules=rules, exam=False, count_start=False, maximize=False))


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
    paths = sorted(islice(found, MOST_FILES + 1), key=lambda path: str(path).casefold())
    if not paths:
        raise InputError("There are no files in this folder.")
    if len(paths) > MOST_FILES:
        raise InputError("A folder to mark may have at most {limit} files.", limit=MOST_FILES)
    return paths

"""Judges every file in a folder afresh. No file stops the others, and none is ever run."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, Self

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.documents import raw
from chalkgrid.files.reading import digest, read_bytes
from chalkgrid.files.tables import MAX_MEGABYTES, TABLE_SUFFIXES
from chalkgrid.files.tables.mark_sheet import is_mark_sheet
from chalkgrid.language import tr
from chalkgrid.questions.homework.files import HandedIn, TaskSet, name_key, read_homework
from chalkgrid.questions.homework.marking import mark_homework
from chalkgrid.questions.marking.scores import SCORES_FILE, Scores, scores_or_fault, with_scores
from chalkgrid.questions.marking.walking import WORK_SUFFIXES, Found, files_in
from chalkgrid.questions.marks import WHOLE, MarkedFile
from chalkgrid.questions.tasks import QuestionsOf
from chalkgrid.questions.verdict import Verdict, to_look_at
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import Report, part_of, unreported

_OTHER_ARCHIVES = ".rar", ".7z", ".tar", ".gz"
_MAX_ALTERED_PRICES = 3
"""A board that differs from another in more cells than this is a variant of its own."""

MarkWorkbook = Callable[[Path, Report], MarkedFile]


@dataclass(frozen=True, eq=False)
class ClassMarks:
    folder: Path
    files: list[MarkedFile]
    given: TaskSet | None = None
    is_own_copy: bool = False
    """The tasks are those of the teacher's file in the folder, not those that most files carry."""
    scores_fault: str = ""
    """Why the teacher's scores could not be read or kept."""
    rules: str = ""
    """The sentence that states the rules of `problem`."""

    @property
    def pupils(self) -> list[MarkedFile]:
        """One row for each pupil who answered the tasks."""
        return [each for each in self.files if each.has_tasks and not each.namesake]

    @property
    def title(self) -> str:
        return (self.given and self.given.title.strip()) or self.folder.resolve().name

    @property
    def listing(self) -> tuple[list[MarkedFile], list[MarkedFile]]:
        """A row for each pupil, by name; and the copies and the files that could not be marked."""
        named = {name_key(each.pupil): each for each in self.files[::-1] if each.pupil}
        # A pupil with nothing that counts, such as practice for a test, still has a row by name.
        named |= {name_key(each.pupil): each for each in self.pupils}
        first = sorted(named.values(), key=lambda each: each.name.casefold().replace("ё", "е"))
        first += (each for each in self.workbooks if not each.error)
        listed = {each.file for each in first}
        return first, [each for each in self.files if each.file not in listed]

    @property
    def workbooks(self) -> list[MarkedFile]:
        return [each for each in self.files if each.verdict]

    @property
    def problem(self) -> Any:
        """Some workbook's board under the rules that all were marked by; None without workbooks."""
        return next((each.shown.problem for each in self.workbooks if each.shown), None)

    def scored(self, scores: Scores) -> Self:
        return replace(self, files=[with_scores(each, scores) for each in self.files])


def mark_folder(
    folder: Path, workbook: MarkWorkbook, questions_of: QuestionsOf, report: Report = unreported
) -> ClassMarks:
    with files_in(folder, report) as everything:
        found = {k: v for k, v in everything.items() if PurePosixPath(k).name != SCORES_FILE}
        homework = mark_homework(_homework_in(found, report), questions_of, report)
        rows, first_with = [], dict[str, str]()
        for done, (name, path) in enumerate(found.items()):
            report(done / len(found))
            content = ""
            try:
                if isinstance(path, InputError):
                    raise path
                data = read_bytes(path, MAX_MEGABYTES)
                if name == homework.own_file or is_mark_sheet(data):
                    continue
                content = digest(data)
                row = homework.rows.get(name)
                row = row or workbook(_as_workbook(name, path), part_of(report, done, len(found)))
            except InputError as error:
                row = MarkedFile(error=error.with_traceback(None))
            if row.error and homework.given is None:
                # Among workbooks it is somebody's work, such as a photograph, and can be scored.
                row = replace(row, verdict=to_look_at(""))
            first = first_with.setdefault(content, name) if not row.error else name
            keys = row.keys or {WHOLE: f"{name} {content}"}
            rows.append(
                replace(row, file=name, keys=keys, repeats=None if first == name else first)
            )
    if not rows:
        raise InputError("There is no pupil's work in this folder yet.")
    if homework.given and not any(row.verdict for row in rows):
        rows = [_as_stray(row) if isinstance(found[row.file], Path) else row for row in rows]
    scores, fault = scores_or_fault(folder)
    is_own_copy = homework.own_file is not None
    return ClassMarks(folder, _on_one_board(rows), homework.given, is_own_copy, fault).scored(
        scores
    )


def _homework_in(found: Found, report: Report) -> dict[str, TaskSet | HandedIn | InputError]:
    homework: dict[str, TaskSet | HandedIn | InputError] = {}
    sets: dict[str, TaskSet] = {}
    for name, path in found.items():
        report(0)
        try:
            work = read_homework(path) if isinstance(path, Path) else None
        except InputError as error:
            homework[name] = error.with_traceback(None)
            continue
        if isinstance(work, HandedIn):
            # One copy of the tasks is kept, however many files carry it.
            given = sets.setdefault(digest(bytes(raw(work.given))), work.given)
            homework[name] = msgspec.structs.replace(work, given=given)
        elif work:
            homework[name] = work
    return homework


def _as_workbook(name: str, path: Path) -> Path:
    if name.lower().endswith(_OTHER_ARCHIVES):
        raise InputError("Chalkgrid opens only ordinary .zip archives: unpack it yourself.")
    if path.suffix.lower() not in WORK_SUFFIXES:
        raise InputError("This is not handed-in work, a workbook, a table or a document.")
    return path


def _as_stray(row: MarkedFile) -> MarkedFile:
    """Among homework a note was not meant as a table, so its faults as one do not matter."""
    if row.error and not row.pupil and row.file.lower().endswith(TABLE_SUFFIXES):
        return replace(row, error=InputError("This is not a file of answers to the tasks."))
    return row


def _on_one_board(rows: Sequence[MarkedFile]) -> list[MarkedFile]:
    """A workbook is judged on the board in it, so one whose board was altered proves nothing."""
    boards: dict[tuple[str, str], Board] = {
        row.board: row.shown.problem.board for row in rows if row.board and row.shown
    }
    pupils = Counter(row.board for row in rows)
    shared = [key for key in boards if pupils[key] > 1]

    def weight(key: tuple[str, str]) -> tuple[int, int]:
        """Walls are lost far more often than they are added."""
        return pupils[key], int((boards[key].obstacles != 0).sum())

    def difference(key: tuple[str, str]) -> str:
        if any(o != key and o[0] == key[0] and weight(o) >= weight(key) for o in boards):
            return tr("The prices are those of the class's board, but the walls differ.")
        if any(pupils[o] > pupils[key] and _is_altered(boards[key], boards[o]) for o in shared):
            return tr("A few prices differ from those of the class's board.")
        return ""

    told = {key: words for key in boards if (words := difference(key))}
    return [_doubted(row, told[row.board]) if row.board in told else row for row in rows]


def _is_altered(board: Board, usual: Board) -> bool:
    most = min(_MAX_ALTERED_PRICES, board.size // 10)
    return board.shape == usual.shape and 0 < (board.prices != usual.prices).sum() <= most


def _doubted(row: MarkedFile, told: str) -> MarkedFile:
    def doubted(verdict: Verdict) -> Verdict:
        shown = verdict.shown or row.shown
        return to_look_at(
            "", told, answer=verdict.answer, shown=shown and shown._replace(says_all=False)
        )

    return replace(
        row,
        verdict=row.verdict and doubted(row.verdict),
        grades={kind: doubted(grade) for kind, grade in row.grades.items()},
        mistakes=frozenset(),
        fits=None,
        data={**row.data, "fits": None},
    )

"""A user's table as a problem, and the same board as a problem for King Paths."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables import read_table
from chalkgrid.files.tables.choices import Choices, LettersError
from chalkgrid.files.tables.pupils_work import read_pupil_tables
from chalkgrid.files.tables.workbooks import SheetError
from chalkgrid.language import tr
from chalkgrid.questions.marking.folder import MarkWorkbook
from chalkgrid.solvers.path.problem import SEARCHES, Method, PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS, TRIANGLE, block_of
from chalkgrid.solvers.shared.moves import DOWN, RIGHT
from chalkgrid.solvers.shared.run import Report
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT
from chalkgrid.tabs.frame.topic import Opened
from chalkgrid.tabs.path.marking import mark_workbook
from chalkgrid.tabs.path.read_problem import problem_in
from chalkgrid.tabs.path.view import PathView, Reading


@dataclass(frozen=True)
class OpenedTable(Opened[PathProblem]):
    reading: Reading | None = None
    lacks_letters: bool = False
    is_exam: bool = False
    """It is a workbook with walls or a heavy frame, as the exam's are."""

    def under_usual_rules(self) -> PathProblem:
        """What the window shows. The command line takes exam rules only from its flag."""
        return replace(self.problem, exam=True, maximize=True) if self.is_exam else self.problem

    def under_previous_rules(self, previous: PathProblem) -> PathProblem | None:
        """None where they are nothing special, or do not fit this board."""
        with suppress(InputError):
            if not previous.has_lectures_rules:
                kept = self.in_place_of(previous)
                return None if kept.rules == self.problem.rules else kept
        return None

    def in_place_of(self, present: PathProblem) -> PathProblem:
        """The rules stay, but a triangle brings its own moves and takes them away again."""
        rules, read = present.rules, self.problem
        if read.rules == TRIANGLE or (present.board.is_triangle and rules.steps == TRIANGLE.steps):
            rules = replace(read.rules, score=rules.score, forbid=rules.forbid)
        method = read.method
        if present.method in SEARCHES:
            method = present.method
        elif present.exam or present.fills_forward or not present.has_lectures_rules:
            method = Method.ROWS if read.is_small else Method.DIAGONALS
        return replace(
            present, board=read.board, method=method, rules=rules, pupil_tables=read.pupil_tables
        )


def open_table(path: Path, choices: Choices, report: Report) -> OpenedTable:
    try:
        return _opened(path, choices, report, "")
    except LettersError as fault:
        # The window can only ask about the letters once the table is open.
        worthless = {**dict.fromkeys(fault.letters, "0"), **choices.letters}
        remark = " " + tr("Its letters count as 0 until you give their prices.")
        opened = _opened(path, choices._replace(letters=worthless), report, remark)
        return replace(opened, lacks_letters=True)
    except SheetError as fault:
        # Likewise, it can only offer a choice of sheets once one of them is open.
        for other in fault.sheets[1:4] if choices.sheet is None else ():
            with suppress(InputError):
                return _opened(path, Choices(other), report, f" {fault}")
        raise


def as_king_paths(problem: PathProblem) -> dict[str, object]:
    """The board upside down, since the king starts at the bottom left and goes up."""
    board, graph = problem.board, problem.graph
    finish = graph.finish_block
    if problem.finish == DEAD_ENDS:
        finish = block_of(problem.rules.opposite, *board.shape)
    if (
        problem.rules.go_round
        or problem.rules.forbid
        or problem.rules.through
        or max(map(len, (*graph.start_block, *finish))) > 1
    ):
        raise InputError(
            "King Paths takes one start, one finish, moves that cannot return, no forbidden steps "
            "and no compulsory cell. The Rules panel counts the routes of this board."
        )
    moves = [{"right": m.right, "up": m.down, "slides": m.slides} for m in problem.rules.steps]

    def square(cell: tuple[int, int]) -> Square:
        return Square(cell[1] + 1, cell[0] + 1)

    def cells(obstacle: int) -> list[tuple[int, int]]:
        return [(row, column) for row, column in np.argwhere(board.obstacles & obstacle).tolist()]

    return {
        "columns": board.columns,
        "rows": board.rows,
        "start": square((graph.start_block[0][0], graph.start_block[1][0])),
        "target": square((finish[0][0], finish[1][0])),
        "moves": [] if problem.goes_right_and_down else moves,
        "blocks": [square(cell) for cell in cells(BLOCKED)],
        "walls": [
            (square(cell), square(move.leads(cell)))
            for side, move in ((WALL_RIGHT, RIGHT), (WALL_BELOW, DOWN))
            for cell in cells(side)
        ],
    }


def _opened(path: Path, choices: Choices, report: Report, remark: str) -> OpenedTable:
    table = read_table(path, choices, report)
    reading = Reading(
        path,
        choices._replace(sheet=table.sheet),
        table.area,
        table.preview,
        other_sheets=tuple(name for name in table.sheets if name != table.sheet),
        has_more=table.has_more or table.empty_rows > 0,
        has_colours=table.coloured_cells > 0,
        may_be_digits=table.may_be_digits and not table.as_digits,
        is_map=table.is_map,
    )
    summary = tr("Read: {account}.", account=table.account()) + remark
    problem = problem_in(table)
    if problem.is_small:
        problem = replace(problem, pupil_tables=read_pupil_tables(path, table, report))
    # Names are those of the file only where its table begins at A1.
    settings = {
        "reading": reading,
        "cell_names": table.sheet is not None and table.area[:2] == (1, 1),
    }
    is_exam = bool(table.board.wall_count or table.is_framed) and not table.is_triangle
    return OpenedTable(problem, summary, reading, is_exam=is_exam, settings=settings)


def marking_under(present: PathProblem, view: PathView) -> MarkWorkbook:
    """Under the tab's rules, with the prices of letters and the blocks of the file on show."""
    read = view.reading.choices if view.reading else Choices()
    choices = Choices(letters=read.letters, blocks_filled=read.blocks_filled)
    return partial(
        mark_workbook, lambda own: OpenedTable(own).in_place_of(present), choices, view.asked
    )

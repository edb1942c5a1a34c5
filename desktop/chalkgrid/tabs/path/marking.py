"""One pupil's workbook, table or document, judged under the teacher's rules."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.reading import digest, naming
from chalkgrid.files.tables.choices import Choices
from chalkgrid.files.tables.pupils_work import read_pupil_tables
from chalkgrid.language import tr
from chalkgrid.questions.marking.folder import MarkWorkbook
from chalkgrid.questions.marks import Column, MarkedFile
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.judgement import judge_work
from chalkgrid.questions.tables.report import WorkReport
from chalkgrid.questions.verdict import ShownWork, Verdict
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import TRIANGLE, Rules
from chalkgrid.solvers.shared.judging.convention import Kind
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.path.command import add_rule_arguments, choices_of, ruling_of
from chalkgrid.tabs.path.questions import EXAMINER
from chalkgrid.tabs.path.read_problem import read_problem_file

Ruling = Callable[[PathProblem], PathProblem]
"""Puts a pupil's board under the teacher's rules."""


def add_marking_arguments(parser: ArgumentParser) -> None:
    add_rule_arguments(parser)
    add_ask_argument(parser)


def add_ask_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--ask",
        action="append",
        choices=EXAMINER.kinds,
        default=[],
        help=tr("what is asked, if not what the rules say; may be repeated"),
    )


def marking_by(arguments: Namespace) -> MarkWorkbook:
    return partial(mark_workbook, ruling_of(arguments), choices_of(arguments), arguments.ask)


def mark_workbook(
    ruling: Ruling, choices: Choices, ask: Sequence[Kind], path: Path, report: Report
) -> MarkedFile:
    problem = _work_in(path, ruling, choices, report)
    EXAMINER.require_showable(problem)
    judgement = judge_work(EXAMINER, problem, problem.pupil_tables, ask, report)
    told = WorkReport(judgement)

    def shown(table: TableCheck | None) -> ShownWork:
        tables = judgement.tables
        settings = {
            "checking": bool(tables),
            "table": tables.index(table) if table in tables else judgement.first_to_show,
            "cell_names": True,
            "ask": " ".join(ask),
        }
        return ShownWork("path", problem, settings, says_all=True)

    grades: dict[Column, Verdict] = {
        each.kind: told.grade(each)._replace(shown=shown(each.table)) for each in judgement.answers
    }
    board = problem.board
    return MarkedFile(
        grades=grades,
        mistakes=frozenset((0, reason) for reason in told.reasons()),
        verdict=told.verdict()._replace(shown=shown(None)),
        fits=judgement.fit and judgement.fit.flags,
        board=(
            digest(repr(board.shape).encode() + board.prices.tobytes()),
            digest(board.obstacles.tobytes()),
        ),
        shown=shown(None),
        data=told.data(),
    )


def judge_workbook(problem: PathProblem, path: Path, report: Report) -> Verdict:
    """A pupil's own workbook on a task. Its walls are the task's, even where a drag erased them."""

    def as_set(found: PathProblem) -> PathProblem:
        if not np.array_equal(found.board.prices, problem.board.prices):
            raise InputError("This workbook has other numbers than the task on screen.")
        return replace(problem, pupil_tables=found.pupil_tables)

    with naming(path):
        verdict = mark_workbook(as_set, Choices(), (), path, report).verdict
    assert verdict
    return verdict


def _work_in(path: Path, ruling: Ruling, choices: Choices, report: Report) -> PathProblem:
    problem, _, table = read_problem_file(path, choices, report)
    if table and problem.is_small:
        problem = replace(problem, pupil_tables=read_pupil_tables(path, table, report))
    # A pupil's document does not choose the rules by which it is marked.
    rules = TRIANGLE if problem.board.is_triangle else Rules()
    return ruling(replace(problem, rules=rules, exam=False, count_start=False, maximize=False))

"""One pupil's workbook, table or document, judged under the teacher's rules."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from chalkgrid.files.tables.choices import Choices
from chalkgrid.files.tables.pupils_work import read_pupil_tables
from chalkgrid.language import tr
from chalkgrid.questions.marking.folder import MarkWorkbook
from chalkgrid.questions.marks import Column, MarkedFile
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.finding import plain_reading
from chalkgrid.questions.tables.found import found_on_sheets, tables_as_json
from chalkgrid.questions.tables.grading import verdict_of
from chalkgrid.questions.tables.words import sheet_names
from chalkgrid.questions.verdict import ShownWork, Verdict
from chalkgrid.solvers.path.conventions import usual_conventions
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import TRIANGLE, Rules
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.path.command import add_rule_arguments, choices_of, ruling_of
from chalkgrid.tabs.path.examiner import PathExaminer
from chalkgrid.tabs.path.read_problem import read_problem_file

Ruling = Callable[[PathProblem], PathProblem]
"""Puts a pupil's board under the teacher's rules."""


def add_marking_arguments(parser: ArgumentParser) -> None:
    add_rule_arguments(parser)


def marking_by(arguments: Namespace) -> MarkWorkbook:
    return partial(mark_workbook, ruling_of(arguments), choices_of(arguments))


def mark_workbook(ruling: Ruling, choices: Choices, path: Path, report: Report) -> MarkedFile:
    problem = _work_in(path, ruling, choices, report)
    verdicts = _verdicts(problem)

    def shown(table: int) -> ShownWork:
        settings = {"checking": bool(verdicts), "table": table, "cell_names": True}
        return ShownWork("path", problem, settings, says_all=True)

    judged = [
        (verdict.convention.kind, verdict_of(verdict, sheet_names(verdict), shown(table)))
        for table, verdict in enumerate(verdicts)
        if verdict.is_sure
    ]
    # Of several tables of a kind, the first that is not right gives the grade.
    grades: dict[Column, Verdict] = {}
    for kind, grade in sorted(judged, key=lambda each: each[1].is_right):
        grades.setdefault(kind, grade)
    remark = "" if verdicts else tr("No table of working was found.")
    if len(judged) < len(verdicts):
        remark = tr("A table could not be judged: look at it.")
    return MarkedFile(
        grades=grades,
        mistakes=frozenset((0, grade.reason) for _, grade in judged if grade.reason),
        remark=remark,
        shown=shown(0),
        data=tables_as_json(found_on_sheets(verdicts)),
    )


def _verdicts(problem: PathProblem) -> list[TableCheck]:
    plain = problem.is_small and plain_reading(problem.pupil_tables, usual_conventions(problem))
    return plain or PathExaminer().verdicts(problem)[:-1]


def _work_in(path: Path, ruling: Ruling, choices: Choices, report: Report) -> PathProblem:
    problem, _, table = read_problem_file(path, choices, report)
    if table and problem.is_small:
        problem = replace(problem, pupil_tables=read_pupil_tables(path, table, report))
    # A pupil's document does not choose the rules by which it is marked.
    rules = TRIANGLE if problem.board.is_triangle else Rules()
    return ruling(replace(problem, rules=rules, exam=False, count_start=False, maximize=False))

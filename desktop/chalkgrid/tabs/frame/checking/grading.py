"""The verdict on a table as a grade."""

from chalkgrid.solvers.shared.judging.verdict import TableCheck
from chalkgrid.tabs.frame.checking import words
from chalkgrid.tabs.frame.grade import Grade, ShownWork


def grade_of(verdict: TableCheck, name: words.CellNames, shown: ShownWork) -> Grade:
    answer = words.plain(verdict.convention.answer(verdict.table))
    grade = Grade(int(verdict.is_right), answer=answer, shown=shown)
    if not verdict.is_right:
        grade = grade._replace(told=f"{words.summary(verdict, name)} {words.luck(verdict)}".strip())
    if first := verdict.first_wrong:
        grade = grade._replace(reason=first.reason, cell=first.cell, place=name(first.cell))
    return grade

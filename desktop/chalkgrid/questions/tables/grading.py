"""From the check of one table to its verdict."""

from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.verdict import RIGHT, ShownWork, Verdict


def verdict_of(check: TableCheck, name: words.CellNames, shown: ShownWork) -> Verdict:
    answer = words.plain(check.convention.answer(check.table))
    if check.is_right:
        return RIGHT._replace(answer=answer, shown=shown)
    told = f"{words.summary(check, name)} {words.luck(check)}".strip()
    verdict = Verdict(
        "wrong" if check.roots else "partial", 0, "", told, answer=answer, shown=shown
    )
    if first := check.first_wrong:
        return verdict._replace(reason=first.reason, cell=first.cell, place=name(first.cell))
    return verdict

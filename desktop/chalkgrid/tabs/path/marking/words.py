"""The marks in words, for the panel, the command line and the mark sheet alike."""

from collections import Counter
from collections.abc import Sequence

from chalkgrid.language import mark, tr, trc
from chalkgrid.solvers.shared.judging.verdict import Verdict
from chalkgrid.tabs.frame.checking import words as verdicts
from chalkgrid.tabs.path.class_marks import MarkedFile

_REASONS = {
    "wall": mark("through a wall"),
    "forbidden": mark("a forbidden step"),
    "border": mark("a value from off the routes"),
    "extreme": mark("the worse neighbour"),
    "own_price": mark("the cell's own price"),
    "left_out": mark("a neighbour left out"),
    "empty": mark("not finished"),
    "other": mark("another mistake"),
}


def kinds_in(marks: Sequence[MarkedFile]) -> dict[str, str]:
    """The kinds of table that anyone handed in, with their titles."""
    found = {verdict.convention.kind for each in marks for verdict in each.judged}
    return {kind: tr(title) for kind, title in verdicts.KINDS.items() if kind in found}


def overview(marks: Sequence[MarkedFile]) -> str:
    right = sum(each.is_right for each in marks)
    said = tr("Right: {right} of {all}.", right=right, all=len(marks))
    listed = ", ".join(f"{tr(_REASONS[key])} ({n})" for key, n in common_mistakes(marks).items())
    return said + " " + tr("Commonest mistakes: {list}.", list=listed) if listed else said


def common_mistakes(marks: Sequence[MarkedFile]) -> dict[str, int]:
    """How many pupils have a table whose first mistake is of each kind, the commonest first."""
    pupils: Counter[str] = Counter()
    for each in marks:
        pupils.update(sorted({v.first_wrong.reason for v in each.judged if v.first_wrong}))
    return dict(pupils.most_common())


def grade(verdict: Verdict | None) -> str:
    if verdict is None:
        return "—"
    if (first := verdict.first_wrong) is None:
        return trc("a grade", "right") if verdict.is_right else trc("a grade", "wrong")
    return f"{verdicts.sheet_names(verdict)(first.cell)}: {tr(_REASONS[first.reason])}"


def remark(marked: MarkedFile) -> str:
    """What the grades do not say."""
    notes = [str(marked.error or "")]
    if len(marked.judged) < len(marked.verdicts):
        notes.append(tr("A table could not be judged: look at it."))
    elif not (marked.verdicts or marked.error):
        notes.append(tr("No table of working was found."))
    if marked.repeats:
        notes.append(tr("The same file as {file}.", file=marked.repeats))
    return " ".join(filter(None, notes))


def explanation(verdict: Verdict | None) -> str:
    if verdict is None or verdict.is_right:
        return ""
    summary = verdicts.summary(verdict, verdicts.sheet_names(verdict))
    return f"{summary} {verdicts.luck(verdict)}".strip()

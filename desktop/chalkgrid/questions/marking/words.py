"""The marks in words, for the panel, the command line and the mark sheet alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.language.numbers import localize
from chalkgrid.language.titles import TASK_TITLES, TITLES
from chalkgrid.questions.marking.folder import ClassMarks
from chalkgrid.questions.marks import WHOLE, Column, MarkedFile
from chalkgrid.questions.tables.words import KINDS
from chalkgrid.questions.verdict import NO_ANSWER, REASONS, Reason, Verdict, standing_words

MISSING, UNSCORED = "—", "?"
_NOT_THERE = (*NO_ANSWER, "missing")
_MAX_TOLD = 3
_ASKED: dict[Column, str] = {
    "max": tr_noop("the maximum"),
    "min": tr_noop("the minimum"),
    "count": tr_noop("the number of routes"),
}


def columns_of(marks: ClassMarks) -> dict[Column, str]:
    """The tasks and the kinds of table that anyone handed in, with their titles."""
    titles: dict[Column, str] = {
        number: f"{number}. {tr(TITLES.get(task.tab, task.tab))}: {tr(TASK_TITLES[task.kind])}"
        for number, task in enumerate(marks.given.tasks if marks.given else (), 1)
    }
    titles.update((kind, tr(title)) for kind, title in KINDS.items())
    found = {column for each in marks.files for column in each.grades}
    return {column: title for column, title in titles.items() if column in found}


def points(score: float) -> str:
    return localize(f"{round(score, 2):g}")


def score_words(marked: MarkedFile) -> str:
    """A total with something still to be looked at is not yet the pupil's score."""
    if marked.score is not None:
        return points(marked.score)
    return f"{points(marked.score_so_far)}+{UNSCORED}" if marked.score_so_far else UNSCORED


def sign(grade: Verdict) -> str:
    """For a narrow column. A teacher's own score is always a number."""
    if grade.score is None:
        return UNSCORED
    if is_missing(grade):
        return MISSING
    signs = {} if grade.standing == "look" else {0.0: "✗", 1.0: "✓"}
    return signs.get(grade.score, points(grade.score))


def is_missing(grade: Verdict) -> bool:
    """Nothing was answered, or a workbook does not show this."""
    return grade.standing == "partial" and not grade.score and grade.reason in _NOT_THERE


def overview(marks: ClassMarks) -> str:
    """It names nobody, so the class may see it."""
    listed = ("; " if marks.pupils else ", ").join(
        f"{mistake_title(*mistake)} ({count})"
        for mistake, count in mistakes_by_task(marks).most_common(_MAX_TOLD)
    )
    unmarked = sum(not each.parts for each in marks.files)
    said = [
        *_of_tasks(marks),
        *_of_workbooks(marks),
        tr("Files not marked: {count}.", count=unmarked) if unmarked else "",
        tr("Commonest mistakes: {list}.", list=listed) if listed else "",
    ]
    return " ".join(filter(None, said))


def _of_tasks(marks: ClassMarks) -> Iterator[str]:
    if not marks.given:
        return
    yield tr("Pupils: {count}.", count=len(marks.pupils))
    if scores := [each.score for each in marks.pupils if each.score is not None]:
        values = {"average": points(sum(scores) / len(scores)), "most": len(marks.given.tasks)}
        if waiting := len(marks.pupils) - len(scores):
            yield trn(
                "Average score: {average} of {most}, without {n} pupil still to be looked at.",
                "Average score: {average} of {most}, without {n} pupils still to be looked at.",
                waiting,
                **values,
            )
        else:
            yield tr("Average score: {average} of {most}.", **values)
    tasks = [grade for each in marks.pupils for grade in each.parts.values()]
    right = sum(grade.is_right for grade in tasks)
    yield tr("Right answers: {right} of {all}.", right=right, all=len(tasks))
    yield from _standings(tasks, tr_noop("Unfinished or skipped: {count}."))


def _of_workbooks(marks: ClassMarks) -> Iterator[str]:
    if verdicts := [each.parts[WHOLE] for each in marks.workbooks]:
        right = sum(verdict.is_right for verdict in verdicts)
        yield tr("Right: {right} of {all}.", right=right, all=len(verdicts))
        yield from _standings(verdicts, tr_noop("Partly done: {count}."))
    if marks.problem:
        yield marks.rules
        asked = [tr(_ASKED[at]) for at in columns_of(marks) if at in _ASKED]
        if asked[1:]:
            asked[-2:] = [tr("{first} and {second}", first=asked[-2], second=asked[-1])]
        yield tr("Asked: {list}.", list=", ".join(asked)) if asked else ""


def _standings(verdicts: Sequence[Verdict], partial: str) -> Iterator[str]:
    counts = Counter(each.standing for each in verdicts if each.score is not None)
    for template, count in (
        (partial, counts["partial"]),
        (tr_noop("Wrong: {count}."), counts["wrong"]),
        (tr_noop("To look at (no score yet): {count}."), len(verdicts) - counts.total()),
        (tr_noop("Scored by the teacher: {count}."), counts["look"]),
    ):
        if count:
            yield tr(template, count=count)


def mistake_title(number: Column, reason: Reason) -> str:
    if not number:
        return tr(REASONS[reason])
    return tr("task {number}, {mistake}", mistake=tr(REASONS[reason]), number=number)


def mistakes_by_task(marks: ClassMarks) -> Counter[tuple[Column, Reason]]:
    """How many pupils made each; one who handed in twice counts by the later work."""
    files = (each for each in marks.files if not each.namesake)
    return Counter(mistake for each in files for mistake in each.counted_mistakes)


def common_mistakes(marks: ClassMarks) -> dict[str, int]:
    """How many pupils have a first mistake of each kind anywhere, the commonest first."""
    files = (each for each in marks.files if not each.namesake)
    kinds = ({reason for _, reason in each.counted_mistakes} for each in files)
    return dict(Counter(reason for each in kinds for reason in sorted(each)).most_common())


def caution(marks: ClassMarks) -> str:
    if marks.given is None or marks.is_own_copy:
        return marks.scores_fault
    said = tr("Your task file is not in the folder, so the pupils' copies of it were used.")
    return f"{marks.scores_fault} {said}".strip()


def result_words(verdict: Verdict) -> str:
    """The standing, or the score that the teacher has given."""
    if verdict.standing == "look" and verdict.score is not None:
        return tr("scored by the teacher: {score}", score=points(verdict.score))
    return standing_words(verdict.standing)


def grade_words(grade: Verdict) -> str:
    """The first mistake or the gap, if there is one."""
    is_scored = grade.standing == "look" and grade.score is not None
    return result_words(grade) if is_scored else grade.words


def remark(marked: MarkedFile) -> str:
    """What the grades do not say."""
    notes = [str(marked.error or ""), marked.remark]
    if marked.has_tasks and marked.teacher_scores and not marked.namesake:
        numbers = ", ".join(map(str, marked.teacher_scores))
        notes.append(tr("Tasks scored by the teacher: {list}.", list=numbers))
    if marked.repeats:
        notes.append(tr("The same file as {file}.", file=marked.repeats))
    if marked.namesake not in (None, marked.repeats):
        notes.append(tr("It counts together with {file}.", file=marked.namesake))
    return " ".join(filter(None, notes))


def brief(marked: MarkedFile) -> str:
    """The few words that follow the name in a row of one line."""
    verdict = marked.verdict
    if marked.fits is not None:
        return tr("right under other rules")
    fault = verdict.words if verdict and not verdict.is_right and not marked.error else ""
    return ". ".join(filter(None, [fault, remark(marked)]))


def others_title() -> str:
    return tr("Copies and files not marked")


def account(marked: MarkedFile) -> str:
    """Why a workbook is not right, or is right only on its own prices, and the remark."""
    verdict = marked.verdict
    told = verdict.told if verdict and (verdict.reason == "luck" or not marked.is_right) else ""
    return f"{told} {remark(marked)}".strip()

"""The marks in words, for the panel, the command line and the mark sheet alike."""

from collections import Counter

from chalkgrid.language import tr
from chalkgrid.language.numbers import localize
from chalkgrid.language.titles import TASK_TITLES, TITLES
from chalkgrid.questions.marking.folder import ClassMarks
from chalkgrid.questions.marks import Column, MarkedFile
from chalkgrid.questions.tables.words import KINDS
from chalkgrid.questions.verdict import REASONS, Verdict

_MAX_TOLD = 3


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


def overview(marks: ClassMarks) -> str:
    pupils = [each for each in marks.files if each.pupil and each.grades and not each.namesake]
    if pupils and marks.given:
        average = points(sum(each.score for each in pupils) / len(pupils))
        said = tr(
            "Pupils: {count}. Average score: {average} of {most}.",
            count=len(pupils),
            average=average,
            most=len(marks.given.tasks),
        )
    else:
        right = sum(each.is_right for each in marks.files)
        said = tr("Right: {right} of {all}.", right=right, all=len(marks.files))
    listed = ("; " if pupils else ", ").join(
        f"{mistake_title(*mistake)} ({count})"
        for mistake, count in mistakes_by_task(marks).most_common(_MAX_TOLD if pupils else None)
    )
    return said + " " + tr("Commonest mistakes: {list}.", list=listed) if listed else said


def mistake_title(number: Column, reason: str) -> str:
    if not number:
        return tr(REASONS[reason])
    return tr("task {number}, {mistake}", mistake=tr(REASONS[reason]), number=number)


def mistakes_by_task(marks: ClassMarks) -> Counter[tuple[Column, str]]:
    """How many pupils made each; one who handed in twice counts by the later work."""
    files = (each for each in marks.files if not each.namesake)
    return Counter(mistake for each in files for mistake in sorted(each.mistakes))


def common_mistakes(marks: ClassMarks) -> dict[str, int]:
    """How many pupils have a first mistake of each kind anywhere, the commonest first."""
    kinds = ({reason for _, reason in each.mistakes} for each in marks.files if not each.namesake)
    return dict(Counter(reason for each in kinds for reason in sorted(each)).most_common())


def caution(marks: ClassMarks) -> str:
    if marks.given is None or marks.is_own_copy:
        return ""
    return tr("Your task file is not in the folder, so the pupils' copies of it were used.")


def grade_words(grade: Verdict | None) -> str:
    return grade.words if grade else "—"


def worst(marked: MarkedFile) -> Verdict | None:
    """The first that is not right, or else the first of all."""
    return min(marked.grades.values(), key=lambda grade: grade.is_right, default=None)


def remark(marked: MarkedFile) -> str:
    """What the grades do not say."""
    notes = [str(marked.error or ""), marked.remark]
    if marked.repeats:
        notes.append(tr("The same file as {file}.", file=marked.repeats))
    if marked.namesake not in (None, marked.repeats):
        notes.append(tr("This pupil's latest work is in {file}.", file=marked.namesake))
    return " ".join(filter(None, notes))

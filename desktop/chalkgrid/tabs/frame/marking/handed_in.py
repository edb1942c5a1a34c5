"""A handed-in file, judged against the teacher's tasks."""

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tasks import HandedIn, TaskSet, pupil_name
from chalkgrid.tabs.frame.grade import NO_ANSWER, Grade
from chalkgrid.tabs.frame.marking.marks import Column, MarkedFile
from chalkgrid.tabs.frame.tasks.kinds import assignments_for


def mark_handed_in(handed: HandedIn, given: TaskSet) -> MarkedFile:
    pupil = pupil_name(handed.pupil)
    if handed.given.key != given.key:
        title = excerpt(handed.given.title, 40)
        error = InputError("This answers other tasks (“{title}”).", title=title)
        return MarkedFile(pupil=pupil, error=error, data={"name": pupil})
    pairs = zip(assignments_for(given, handed.pupil), handed.work, strict=True)
    grades: dict[Column, Grade] = {
        number: assignment.marked(work) for number, (assignment, work) in enumerate(pairs, 1)
    }
    mistakes = frozenset(
        (number, grade.reason)
        for number, grade in grades.items()
        if grade.reason and grade.reason not in NO_ANSWER
    )
    tasks = [
        {
            "kind": task.kind,
            "tab": task.tab,
            "right": grade.is_right,
            "score": round(grade.score, 2),
            "reason": grade.reason or None,
            "cell": grade.cell and [grade.cell[0] + 1, grade.cell[1] + 1],
            "answer": grade.answer,
            "tries": grade.tries,
        }
        for task, grade in zip(given.tasks, grades.values(), strict=True)
    ]
    score = MarkedFile(grades=grades).score
    data = {"name": pupil, "score": score, "tasks": tasks}
    return MarkedFile(pupil=pupil, grades=grades, mistakes=mistakes, data=data)

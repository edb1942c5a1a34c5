"""From the task slides of a lesson to the file that pupils get. Off the GUI thread."""

from contextlib import suppress
from random import Random

import msgspec
from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import MAX_TASKS, SavedTask, TaskSet
from chalkgrid.playback.player import END
from chalkgrid.solvers.shared.run import Report, part_of
from chalkgrid.tabs.frame.checking.examiner import EXAMINED, examiner_of
from chalkgrid.tabs.frame.tasks.assignment import AnyAssignment
from chalkgrid.tabs.frame.tasks.kinds import assignment_of, kinds_of, numbering
from chalkgrid.tabs.frame.tasks.predicting import LATEST_START
from chalkgrid.tabs.frame.topic import load_topic
from chalkgrid.window.lessons.slides import Lesson, Slide

VARIANTS = 48
_MAX_FRUITLESS_DRAWS = 8


def assignment_on(slide: Slide) -> AnyAssignment:
    """On the teacher's own problem. Raises `InputError` if that does not suit the kind."""
    assert slide.task
    plan, problem = slide.task, slide.problem
    kind = kinds_of(slide.tab).get(plan.kind)
    kept = (
        {name: slide.settings[name] for name in kind.kept if name in slide.settings} if kind else {}
    )
    task = SavedTask(
        plan.kind, slide.tab, (), slide.note, load_topic(slide.tab).format.options(kept)
    )
    if plan.kind == "predict":
        step = 0 if slide.position == END else min(slide.position, LATEST_START)
        task = replace(task, step=step, questions=plan.questions)
    if slide.tab in EXAMINED and examiner_of(slide.tab).pupil_tables(problem):
        problem = examiner_of(slide.tab).with_pupil_tables(problem, ())
    return assignment_of(task, problem)


def require_room_for(tasks: int) -> None:
    if tasks > MAX_TASKS:
        raise InputError("A set holds at most {limit} tasks.", limit=MAX_TASKS)


def task_set_of(lesson: Lesson, title: str, report: Report) -> TaskSet:
    slides, tasks = lesson.tasks, []
    require_room_for(len(slides))
    for index, slide in enumerate(slides):
        with numbering(index):
            own = assignment_on(slide)
        is_varied = slide.task and slide.task.varied and own.varies
        found = _variants(own, index, part_of(report, index, len(slides))) if is_varied else ()
        tasks.append(replace(own.task, variants=found or (own.topic.format.encode(own.problem),)))
    return TaskSet(title, lesson.mode, tuple(tasks))


def _variants(own: AnyAssignment, index: int, report: Report) -> tuple[msgspec.Raw, ...]:
    """Seeded, so that the same lesson is given out as the same set again."""
    topic, random, fruitless = own.topic, Random(index), 0
    found: dict[bytes, msgspec.Raw] = {}
    while len(found) < VARIANTS and fruitless < _MAX_FRUITLESS_DRAWS:
        report(len(found) / VARIANTS)
        problem, before = topic.variant_of(own.problem, random), len(found)
        with suppress(InputError):
            assignment_of(own.task, problem)
            spelled = topic.format.encode(problem)
            found[bytes(spelled)] = spelled
        fruitless = 0 if len(found) > before else fruitless + 1
    return tuple(found.values())

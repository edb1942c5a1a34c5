"""From a teacher's problems to the file that pupils get, and from it to a pupil's questions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import TaskMode
from chalkgrid.files.reading import digest
from chalkgrid.files.sealing import sealed
from chalkgrid.questions.homework.files import MAX_TASKS, SavedTask, TaskSet
from chalkgrid.questions.question import Question
from chalkgrid.questions.tasks import AnyQuestions, Brief, QuestionsOf
from chalkgrid.solvers.shared.run import Report, part_of

VARIANTS = 32
_MAX_FRUITLESS_DRAWS = 8


class PlannedTask(NamedTuple):
    tab: str
    problem: object
    brief: Brief
    note: str = ""
    varied: bool = True


def question_of(planned: PlannedTask, questions_of: QuestionsOf) -> Question:
    """On the teacher's own problem. Raises `InputError` if that does not suit the kind."""
    topic, problem = questions_of(planned.tab), planned.problem
    if topic.examiner and topic.examiner.pupil_tables(problem):
        problem = topic.examiner.with_pupil_tables(problem, ())
    return topic.ask(problem, topic.for_giving(problem, planned.brief))


def task_set_of(
    title: str,
    mode: TaskMode,
    plans: Sequence[PlannedTask],
    questions_of: QuestionsOf,
    report: Report,
) -> TaskSet:
    """A task's variants depend on that task alone, so giving a set out again keeps them."""
    require_room_for(len(plans))
    tasks: list[SavedTask] = []
    for index, planned in enumerate(plans):
        with _numbering(index):
            own = question_of(planned, questions_of)
        topic, brief = questions_of(planned.tab), planned.brief
        seed = digest(brief.kind.encode() + bytes(topic.format.encode(own.about.problem)))[:12]
        seed += f"-{sum(task.draw.startswith(seed) for task in tasks) + 1}"
        drawn = []
        if planned.varied and own.kind != "circuit":
            drawn = _variants(own, topic, Random(seed), part_of(report, index, len(plans)))
        # Practice and a test share the draws out, so that no pupil meets a problem in both.
        variants = drawn[mode == "test" :: 2] or drawn or [_written(own, topic)]
        options = topic.format.options(own.about.settings)
        counts = (brief.step, brief.questions) if own.kind == "steps" else (0, 1)
        described = planned.note, options, *counts, brief.statement, seed
        tasks.append(SavedTask(brief.kind, planned.tab, tuple(variants), *described))
    return TaskSet(title, mode, tuple(tasks))


def questions_for(given: TaskSet, pupil: str, questions_of: QuestionsOf) -> list[Question]:
    questions = []
    for index, task in enumerate(given.tasks):
        with _numbering(index):
            topic = questions_of(task.tab)
            settings = topic.format.settings(task.options)
            brief = Brief(task.kind, settings, task.statement, task.step, task.questions)
            questions.append(topic.ask(topic.format.decode(given.problem_for(pupil, index)), brief))
    return questions


def require_room_for(tasks: int) -> None:
    if tasks > MAX_TASKS:
        raise InputError("A set holds at most {limit} tasks.", limit=MAX_TASKS)


def _variants(
    own: Question, topic: AnyQuestions, random: Random, report: Report
) -> list[msgspec.Raw]:
    found: dict[bytes, msgspec.Raw] = {}
    fruitless = 0
    while own.another and len(found) < 2 * VARIANTS and fruitless < _MAX_FRUITLESS_DRAWS:
        report((before := len(found)) / (2 * VARIANTS))
        with suppress(InputError):
            written = _written(own.another(random), topic)
            found[bytes(written)] = written
        fruitless = 0 if len(found) > before else fruitless + 1
    return list(found.values())


def _written(question: Question, topic: AnyQuestions) -> msgspec.Raw:
    written = topic.format.encode(question.about.problem)
    return sealed(written) if topic.has_secret(question.about.problem) else written


@contextmanager
def _numbering(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("Task {number}: {cause}", number=index + 1, cause=error) from None

"""From a teacher's problems to the file that pupils get, and from it to a pupil's questions."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from random import Random
from typing import NamedTuple

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import TaskMode
from chalkgrid.files.reading import digest
from chalkgrid.files.sealing import sealed
from chalkgrid.questions.homework.files import MAX_TASKS, SavedTask, TaskSet
from chalkgrid.questions.question import NumberQuestion, Question
from chalkgrid.questions.steps import StepsQuestion
from chalkgrid.questions.tasks import AnyQuestions, Brief, QuestionsOf
from chalkgrid.solvers.shared.choosing import by_answer
from chalkgrid.solvers.shared.run import Report, part_of

VARIANTS = 32
"""At most, of one task in one file."""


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
        groups = []
        if planned.varied and own.kind != "circuit":
            draws = _draws(own, topic, Random(seed), part_of(report, index, len(plans)))
            groups = by_answer(draws, 2 * VARIANTS)
        variants = _share_of(groups, mode) or [_written(own, topic)]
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
            written = given.problem_for(pupil, index)
            questions.append(topic.ask(topic.format.decode(written), brief))
    return questions


def require_room_for(tasks: int) -> None:
    if tasks > MAX_TASKS:
        raise InputError("A set holds at most {limit} tasks.", limit=MAX_TASKS)


def _draws(
    own: Question, topic: AnyQuestions, random: Random, report: Report
) -> Iterator[tuple[Hashable, msgspec.Raw] | None]:
    """Variants with their answers; None for one that will not do."""
    assert own.another
    for number in count():
        report(min(1, number / (2 * VARIANTS)))
        try:
            drawn = own.another(random)
        except InputError:
            yield None
            continue
        answers, written = _answers(drawn), _written(drawn, topic)
        is_fair = len(answers) == len(_answers(own)) and drawn.about.problem != own.about.problem
        # A table or a route has no short answer to pass on.
        yield (answers if any(answers) else bytes(written), written) if is_fair else None


def _answers(question: Question) -> tuple[Hashable, ...]:
    """One for each thing that is asked."""
    if isinstance(question, StepsQuestion):
        return tuple(_answers(step.question) for step in question.steps)
    if isinstance(question, NumberQuestion):
        return tuple(each.written or str(each.value) for each in question.unknowns)
    return tuple(each.text for each in question.expected())


def _share_of(groups: list[list[msgspec.Raw]], mode: TaskMode) -> list[msgspec.Raw]:
    """A mode's variants, as many of one answer as of another.

    They are dealt to the test and to practice in turn, so that no pupil meets a problem in both.
    """
    turns = count(mode != "test")
    dealt = [[variant for variant in group if next(turns) % 2 == 0] for group in groups]
    return list(chain(*zip(*filter(None, dealt), strict=False)))[:VARIANTS]


def _written(question: Question, topic: AnyQuestions) -> msgspec.Raw:
    written = topic.format.encode(question.about.problem)
    return sealed(written) if topic.has_secret(question.about.problem) else written


@contextmanager
def _numbering(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("Task {number}: {cause}", number=index + 1, cause=error) from None

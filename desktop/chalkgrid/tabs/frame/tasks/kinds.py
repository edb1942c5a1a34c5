"""From a task in a file to a pupil's assignment."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from chalkgrid.errors import InputError
from chalkgrid.files.lessons import TaskKind
from chalkgrid.files.tasks import SavedTask, TaskSet
from chalkgrid.tabs.frame.tasks.assignment import AnyAssignment
from chalkgrid.tabs.frame.topic import load_topic
from chalkgrid.tabs.frame.topics import document_tab, topic_module


def kinds_of(tab: str) -> Mapping[TaskKind, type[AnyAssignment]]:
    kinds: Mapping[TaskKind, type[AnyAssignment]] = topic_module(document_tab(tab), "tasks").KINDS
    return kinds


def assignment_of(task: SavedTask, problem: object) -> AnyAssignment:
    if task.kind not in (kinds := kinds_of(task.tab)):
        raise InputError("This tab has no task of that kind.")
    return kinds[task.kind](load_topic(task.tab), problem, task)


def assignments_for(given: TaskSet, pupil: str) -> list[AnyAssignment]:
    assignments = []
    for index, task in enumerate(given.tasks):
        with numbering(index):
            spelling = load_topic(document_tab(task.tab)).format
            assignments.append(
                assignment_of(task, spelling.decode(given.problem_for(pupil, index)))
            )
    return assignments


@contextmanager
def numbering(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("Task {number}: {cause}", number=index + 1, cause=error) from None

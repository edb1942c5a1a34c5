"""One pupil's task: what it asks, what it shows and how an attempt at it is judged."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import Attempt, SavedTask, TaskWork
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.grade import Grade, ShownWork
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.topic import Topic
from chalkgrid.tabs.frame.view import V
from chalkgrid.widgets.board.highlights import Highlight
from chalkgrid.widgets.board.input import BoardInput
from chalkgrid.widgets.board.picture import Picture


class Pad(NamedTuple):
    """Where the mouse and the keys write the attempt."""

    read: Callable[[], Attempt]
    write: Callable[[Attempt, object], None]
    """Writes that carry the same gesture, unless it is None, are undone as one."""


class Display(NamedTuple):
    picture: Picture[Any]
    state: Any
    highlights: Sequence[Highlight] = ()
    status: str = ""
    """What has been entered, in words, with no verdict."""


class Assignment(ABC, Generic[P, V]):
    """Making one raises `InputError` if the problem does not suit it. Any thread may judge."""

    kept: ClassVar[Sequence[str]] = ()
    """The fields of the teacher's view that the pupil gets: none may give the answer away."""
    fixed: ClassVar[Sequence[tuple[str, object]]] = ()
    """Fields that the pupil's view always has."""
    varies = True

    def __init__(self, topic: Topic[P, V, Any], problem: P, task: SavedTask) -> None:
        self.topic, self.problem, self.task = topic, problem, task
        settings = topic.format.settings(task.options)
        self.settings = {name: settings[name] for name in self.kept if name in settings}
        self.view = topic.default_view.opened(self.settings | dict(self.fixed))
        self.require()

    @classmethod
    def prepared(cls, parent: QWidget, problem: P) -> P | None:
        """The teacher's problem, made ready for this kind; None if the teacher cancels that."""
        return problem

    @abstractmethod
    def require(self) -> None: ...

    @abstractmethod
    def wording(self) -> str: ...

    @abstractmethod
    def instruction(self) -> str:
        """One line on how to enter the answer."""

    @abstractmethod
    def grade(self, attempt: Attempt) -> Grade:
        """Raises `InputError` for an attempt that cannot be read."""

    def labels(self) -> Sequence[str]:
        """Of the fields that are typed into."""
        return ()

    def unreadable(self, attempt: Attempt) -> str:
        """Why the attempt cannot be judged. A test says this too, and it costs no try."""
        return ""

    def display(self, attempt: Attempt) -> Display:
        return Display(self.picture, self.first_state)

    def input(self, pad: Pad) -> BoardInput:
        return BoardInput()

    @cached_property
    def picture(self) -> Picture[Any]:
        return self.topic.picture(self.problem, self.view)

    @cached_property
    def first_state(self) -> Any:
        run = self.topic.start(self.problem)
        run.close()
        return run.state

    def shown(self, problem: P | None = None, position: int = 0, **settings: object) -> ShownWork:
        problem = self.problem if problem is None else problem
        return ShownWork(self.topic.key, problem, self.settings | settings, position)

    def marked(self, work: TaskWork) -> Grade:
        if work.skipped or work.answer.is_blank:
            grade = Grade(0, "skipped" if work.skipped else "unanswered", shown=self.shown())
        else:
            try:
                grade = self.grade(work.answer)
            except InputError as error:
                grade = Grade(0, "damaged", str(error), shown=self.shown())
        is_unchecked = work.answer != (work.tries[-1] if work.tries else Attempt())
        return grade._replace(tries=len(work.tries) + (is_unchecked and not work.skipped))


class LiveTask(ABC, Generic[P]):
    """An assignment that is done on the tab's own board, with the solver running underneath."""

    problem: P

    @abstractmethod
    def bench(self, page: AnyPage) -> QWidget:
        """The part of the page that the pupil gets."""

    def attempt_on(self, problem: P) -> Attempt:
        """Blank, unless the changed problem is itself the answer."""
        return Attempt()

    def problem_in(self, attempt: Attempt) -> P:
        return self.problem


AnyAssignment = Assignment[Any, Any]


def require_at_most(cells: int, most: int) -> None:
    if cells > most:
        raise InputError("A task of this kind has at most {limit} cells.", limit=most)


def off_the_board() -> InputError:
    return InputError("The answer does not fit the board.")

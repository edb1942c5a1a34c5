"""What a topic can ask. Its `questions.py` has one such record, named `QUESTIONS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.documents import Options
from chalkgrid.files.lessons import TaskKind, TaskPlan
from chalkgrid.questions.question import Question

if TYPE_CHECKING:  # It needs NumPy, which the launch does without.
    from chalkgrid.questions.tables.examiner import Examiner

P = TypeVar("P")


class Brief(NamedTuple):
    """What the teacher has chosen, apart from the problem."""

    kind: TaskKind
    settings: Mapping[str, Any] = {}
    """Of the teacher's view."""
    statement: str = ""
    """The teacher's own words, in place of the usual ones."""
    step: int = 0
    questions: int = 1
    """Predict asks this many, from this step on."""

    def kept(self, *names: str) -> dict[str, Any]:
        """The settings that the pupil gets: none may give the answer away."""
        return {name: self.settings[name] for name in names if name in self.settings}


class ProblemFormat(Protocol[P]):
    @property
    def encode(self) -> Callable[[P], msgspec.Raw]: ...

    @property
    def decode(self) -> Callable[[msgspec.Raw], P]: ...

    def options(self, settings: Mapping[str, Any]) -> Options: ...

    def settings(self, options: Options) -> Mapping[str, Any]: ...


@dataclass(frozen=True)
class Questions(Generic[P]):
    format: ProblemFormat[P]
    kinds: Mapping[TaskKind, Callable[[P, Brief], Question]]
    """Each raises `InputError` if the problem does not suit it."""
    variant_of: Callable[[P, Random], P]
    """An equally hard problem of the same rules and size, on which the usual mistakes fail.

    It depends on its arguments alone, holds no pupil's work, and is the problem itself where
    nothing can vary. It tries many, so call it off the GUI thread.
    """
    variant_by_hand: Callable[[P, Random], P]
    """The same, cut down where it is too large to solve on paper."""
    examiner: "Examiner[P] | None" = None
    has_secret: Callable[[P], bool] = lambda problem: False
    """Whether reading the problem's JSON would give the answer away."""
    for_giving: Callable[[P, Brief], Brief] = lambda problem, brief: brief
    """What a new task is given out with. It raises `InputError` for one that would not be fair."""
    variant_for: Mapping[TaskKind, Callable[[P, Random], P]] = field(default_factory=dict)
    """In place of `variant_of`, for the kinds that need variants of their own."""
    training_variant: Callable[[P, Random], P] | None = None
    """A trainer's next problem: of the same size, but maybe under other rules."""
    own_task: Callable[[P], TaskPlan | None] = lambda problem: None
    """The task that a problem is in itself, as a level is."""

    def ask(self, problem: P, brief: Brief) -> Question:
        if brief.kind not in self.kinds:
            raise InputError("This tab has no task of that kind.")
        usual = self.kinds[brief.kind](problem, brief)

        def another(random: Random) -> Question:
            variant = self.variant_for.get(brief.kind, self.variant_of)(problem, random)
            drawn = self.ask(variant, brief._replace(statement=""))
            # The teacher's words hold only for a problem that the usual words would also fit.
            if brief.statement and drawn.statement != usual.statement:
                raise InputError("This variant needs another statement.")
            return replace(drawn, statement=brief.statement or drawn.statement)

        return replace(usual, statement=brief.statement or usual.statement, another=another)


AnyQuestions = Questions[Any]
QuestionsOf = Callable[[str], AnyQuestions]
"""Finds a topic's record by its tab."""

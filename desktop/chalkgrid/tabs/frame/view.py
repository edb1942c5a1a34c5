"""A view is how a problem is looked at. Nothing in it changes the run, and it is not undone."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, fields, replace
from enum import IntEnum
from typing import Annotated, Any, Self, TypeVar

from chalkgrid.playback.moment import Moment


class Lifetime(IntEnum):
    """What a field belongs to: it goes back to its default when that ends."""

    MOMENT = 1
    PROBLEM = 2
    DOCUMENT = 3
    TAB = 4


T = TypeVar("T")
ForMoment = Annotated[T, Lifetime.MOMENT]
ForProblem = Annotated[T, Lifetime.PROBLEM]
ForDocument = Annotated[T, Lifetime.DOCUMENT]
ForTab = Annotated[T, Lifetime.TAB]
Unsaved = Annotated[T, "unsaved"]

Settings = Mapping[str, Any]
"""Some of a view's fields, as an example, a slide or a file gives them."""


@dataclass(frozen=True)
class View:
    """A topic adds its own fields, each with a lifetime."""

    panel: ForTab[str] = ""
    statement: ForDocument[str] = ""
    statement_for: ForDocument[str] = ""
    """The teacher's own words for the problem, and the kind of task that they set."""
    revealed: Unsaved[ForProblem[bool]] = False
    """The answer shows although answers are hidden."""

    def own_statement(self, kind: str) -> str:
        return self.statement if self.statement_for == kind else ""

    def after(self, ended: Lifetime) -> Self:
        """What is left of the view once a moment, a problem or a document has ended."""
        over = (field for field in fields(self) if _lifetime(field) <= ended)
        return replace(self, **{field.name: field.default for field in over})  # type: ignore[arg-type]

    def moved(self, before: Moment[Any], now: Moment[Any], is_playing: bool) -> Self:
        """What is left of the view once the run has moved, where lifetimes cannot say it."""
        return self

    def opened(self, settings: Settings) -> Self:
        """The view of another document."""
        return replace(self.after(Lifetime.DOCUMENT), **settings)

    def settings(self) -> Settings:
        """What it takes to bring this view back from any other."""
        values = ((field, getattr(self, field.name)) for field in self.saved_fields())
        return {
            field.name: value
            for field, value in values
            if value != field.default or _lifetime(field) is Lifetime.TAB
        }

    @classmethod
    def saved_fields(cls) -> list[Field[Any]]:
        return [field for field in fields(cls) if "unsaved" not in _notes(field)]


V = TypeVar("V", bound=View)


def _notes(field: Field[Any]) -> tuple[object, ...]:
    return getattr(field.type, "__metadata__", ())


def _lifetime(field: Field[Any]) -> Lifetime:
    return next(note for note in _notes(field) if isinstance(note, Lifetime))

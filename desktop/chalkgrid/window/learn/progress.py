"""How far this computer has got in the course. It holds no name."""

from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from chalkgrid.files.documents import NULL
from chalkgrid.questions.answer import Answer
from chalkgrid.widgets.remembering import home, recall, remember

_FILE, _FILE_OF_2_0 = "course.json", "circuit-game.json"
_MAX_MEGABYTES = 20
SLIPS_TO_REPEAT = 2

StepStanding = Literal["new", "done", "repeat"]


class StepProgress(msgspec.Struct, frozen=True, omit_defaults=True):
    standing: StepStanding = "new"
    slips: Annotated[int, msgspec.Meta(ge=0)] = 0
    """Since the last win."""
    mistakes: tuple[str, ...] = ()
    """The reasons of the latest."""
    problem: msgspec.Raw = NULL
    """The one in hand, if it is not the slide's own."""
    answer: Answer = Answer()
    is_spoilt: bool = False
    """The pupil has seen the solution of the problem in hand."""


class _Won(msgspec.Struct):
    won: list[str] = []


class CourseProgress:
    """The file is read again before each write, for another window may have written it.

    Where nothing can be written, progress lasts as long as the window.
    """

    def __init__(self) -> None:
        won = (recall(_FILE_OF_2_0, _Won) or _Won()).won
        self._steps = dict.fromkeys(won, StepProgress("done"))
        self.reload()

    def __getitem__(self, key: str) -> StepProgress:
        return self._steps.get(key, StepProgress())

    def reload(self) -> None:
        self._steps |= recall(_FILE, dict[str, StepProgress], _MAX_MEGABYTES) or {}

    def change(self, key: str, **changes: Any) -> None:
        if (changed := replace(self[key], **changes)) != self[key]:
            self.reload()
            self._steps[key] = changed
            remember(_FILE, self._steps)

    def forget(self) -> None:
        self._steps = {}
        for name in (_FILE, _FILE_OF_2_0):
            with suppress(OSError):
                (home() / name).unlink()

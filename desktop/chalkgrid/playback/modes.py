"""What the player is doing: always exactly one of these."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from chalkgrid.playback.solver_thread import Seek
from chalkgrid.playback.timeline import Until


class Breakpoint(NamedTuple):
    tags: tuple[str, ...]
    """All that stand on one line of the listing."""
    hit: int = 1
    """It pauses at this hit of the line, counted from the start of the run, and at later ones."""

    def is_due(self, tag: str, hits: Counter[str]) -> bool:
        return tag in self.tags and sum(hits[each] for each in self.tags) >= self.hit


@dataclass
class Paused:
    by_itself: bool = False
    """At a breakpoint, or where the topic asked."""


@dataclass
class Asking:
    """The gate holds the next step back; going forward again passes it."""

    resume: bool


@dataclass
class Playing:
    until: Until[Any] | None
    seek: Seek[Any] | None = None
    """Flat out, the solver thread does the playing."""


@dataclass
class Seeking:
    seek: Seek[Any]
    by_steps: bool = False
    """Made of presses of "step forward" that came before their steps were solved."""


Mode = Paused | Asking | Playing | Seeking

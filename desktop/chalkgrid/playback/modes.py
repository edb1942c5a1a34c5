"""What the player is doing: always exactly one of these."""

from dataclasses import dataclass
from typing import Any

from chalkgrid.playback.solver_thread import Seek
from chalkgrid.playback.timeline import Until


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

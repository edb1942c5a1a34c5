"""What the parts are made of, and all that the solvers know of them.

A branch joins two points of its part. The terminals are points 0, 1, 2... in the order of the
part's sides, higher numbers lie inside it, and `GROUND` is the board's ground.
"""

from math import floor, sin, tau
from typing import NamedTuple

import msgspec

GROUND = -1
THERMAL_VOLTS = 1.380649e-23 * 300.15 / 1.602176634e-19
"""kT/q at 27 °C."""
WORKED = "worked"
"""The state of a switch that a hand or a relay has closed."""


class Waveform(NamedTuple):
    """The shape that any number of sources share, with a height of 1."""

    shape: str = "steady"
    """`steady`, `sine`, `pulse`, or `latch` for one that is on while its part's latch is."""
    hertz: float = 0
    duty: float = 0
    phase: float = 0
    """In turns."""

    def at(self, time: float, since_jump: float) -> float:
        """A pulse keeps the level that it had just after the last jump."""
        if self.shape == "sine":
            turns = (self.hertz * time + self.phase) % 1
            return 0.0 if turns == 0.5 else sin(tau * turns)
        if self.shape == "pulse":
            return float(self.hertz * since_jump % 1 < self.duty)
        return 1.0


class When(NamedTuple):
    latch: str
    is_on: bool = True


class Branch(msgspec.Struct, frozen=True, gc=False):
    first: int = 0
    second: int = 1
    ohms: float = 0
    volts: float = 0
    farads: float = 0
    henries: float = 0
    start: float = 0
    """What a capacitor, a coil or a heater holds at switch-on."""
    when: When | None = None
    """At other times the branch is a gap."""


class Gap(Branch, frozen=True):
    """Nothing flows, but there is a voltage to read."""


class Wire(Branch, frozen=True):
    """Makes one point of two. With `when` it is a contact."""


class Joint(Branch, frozen=True):
    """Joins its first point to all others of its name. Ground's name is empty."""

    name: str = ""


class Gauge(Branch, frozen=True):
    """The limit of a huge resistance: it takes no current, but holds what would float."""


class Resistor(Branch, frozen=True):
    pass


class Emf(Branch, frozen=True):
    """An emf behind a resistance, which may be none."""

    wave: Waveform = Waveform()


class Feed(Emf, frozen=True):
    """A current of volts / ohms with that resistance beside it, which acts as such a source."""


class Capacitor(Branch, frozen=True):
    pass


class Coil(Branch, frozen=True):
    pass


class Winding(Branch, frozen=True):
    """Of an ideal transformer: all on a core have the same volts per turn, and their ampere-turns
    magnetise it. A turn here is as much as has an inductance of one henry."""

    core: str = ""
    turns: float = 1


class Junction(Branch, frozen=True):
    """Shockley's curve, moved up by `volts`, behind `ohms`. With no emission it is ideal."""

    saturation: float = 1e-14
    emission: float = 1


class Transport(Junction, frozen=True):
    """One of a transistor's two junctions, the emitter's first. Its current flows on through the
    other, but for one part in `gain` that the base takes."""

    gain: float = 1


class Heater(Branch, frozen=True):
    """A resistance of ohms · heat^rise. `watts` hold its heat at 1, it loses them as heat^cooling,
    less what the room gives back, and its heat starts at the room's."""

    watts: float = 1
    seconds: float = 1
    rise: float = 0
    cooling: float = 1


class Threshold(NamedTuple):
    """Holds while a branch's voltage, or a heater's heat, is above a level, or else below it."""

    branch: int
    level: float
    is_above: bool = True
    ramp: float = 0
    hertz: float = 0
    """The level climbs by `ramp` in each period, and falls back."""

    def margin(self, value: float, time: float, since_jump: float) -> float:
        over = value - self.level - self.ramp * (self.hertz * time - floor(self.hertz * since_jump))
        return over if self.is_above else -over


Rule = tuple[tuple[Threshold, ...], ...]
"""Holds when all the thresholds of any one group do."""


class Latch(NamedTuple):
    """Off at first."""

    name: str
    sets: Rule
    resets: Rule = ()


class Report(NamedTuple):
    """What a part tells of itself: a branch's voltage, or a heater's heat, times a scale."""

    name: str
    branch: int
    scale: float = 1


class Model(NamedTuple):
    branches: tuple[Branch, ...]
    """The voltage of the first is the part's."""
    latches: tuple[Latch, ...] = ()
    report: Report | None = None

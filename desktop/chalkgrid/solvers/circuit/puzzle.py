"""What makes a circuit a level of the game: its goals, its locks and its stock.

A fault is a field of its part, so that the solvers need know nothing of the game.
"""

from typing import Literal

import msgspec

from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.shared.run import Cell

Measure = Literal["current", "voltage", "power", "resistance"]
Knob = Literal["closed", "position", "lux", "celsius"]


class Setting(msgspec.Struct, frozen=True):
    """How a switch, a slider or a sensor is set while a goal is tried."""

    cell: Cell
    knob: Knob
    value: float


class Measurement(msgspec.Struct, frozen=True):
    """The size of a part's current, voltage or power; or the resistance that a source feeds."""

    cell: Cell
    measure: Measure
    least: float
    most: float
    when: tuple[Setting, ...] = ()


class Light(msgspec.Struct, frozen=True):
    cell: Cell
    is_lit: bool = True
    when: tuple[Setting, ...] = ()


class Switching(msgspec.Struct, frozen=True):
    """A light that follows some switches."""

    cell: Cell
    switches: tuple[Cell, ...]
    table: tuple[bool, ...] = ()
    """Whether it is lit, counting from all open to all closed. With no table, any one flip must
    turn it on or off."""


class Mending(msgspec.Struct, frozen=True):
    """The faulty parts are replaced, and no others."""


Goal = Measurement | Light | Switching | Mending


class Stocked(msgspec.Struct, frozen=True):
    part: Part
    count: int = 1
    any_value: bool = False


class CircuitPuzzle(msgspec.Struct, frozen=True):
    size: tuple[int, int]
    start: dict[Cell, Part]
    """The board as the level opens."""
    goals: tuple[Goal, ...]
    locked: frozenset[Cell] = frozenset()
    """A part here stays as it is, a wire keeps its arms, and an empty cell stays empty."""
    stock: tuple[Stocked, ...] | None = ()
    """What may be added, apart from wires. None allows any part."""
    key: str = ""
    """Names a level of the course."""
    title: str = ""
    hints: tuple[str, ...] = ()

    @property
    def pinned(self) -> set[Cell]:
        """The parts that the goals speak of. They stay in their cells, but may turn."""
        return {cell for goal in self.goals for cell in cells_in(goal)}

    @property
    def has_fault(self) -> bool:
        return any(part.fault for part in self.start.values())


def cells_in(goal: Goal) -> list[Cell]:
    if isinstance(goal, Mending):
        return []
    if isinstance(goal, Switching):
        return [goal.cell, *goal.switches]
    return [goal.cell, *(setting.cell for setting in goal.when)]

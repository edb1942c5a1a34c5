"""The inside of one part: which of its points are one, and which branches are there just now."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import SWITCHES, Trait, has, model_of
from chalkgrid.solvers.circuit.models import EMPTY, PULLED
from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.parts import SIDES, Part
from chalkgrid.solvers.circuit.primitives import (
    GROUND,
    WORKED,
    Branch,
    Gap,
    Latch,
    Model,
    Resistor,
    Threshold,
    When,
    Wire,
)
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

Latched = frozenset[tuple[Cell, str]]
"""The latches that are on, each by its part's cell and its name."""


def position_of(circuit: Circuit, time: float = inf, latched: Latched = frozenset()) -> Latched:
    """The closed switches and the latches that decide which branches are there."""
    closed = (
        (cell, WORKED)
        for cell in circuit.cells_of(*SWITCHES)
        if circuit.parts[cell].closed_at(time)
        != any((relay, PULLED) in latched for relay in circuit.relays_of(cell))
    )
    deciding = (
        (cell, name)
        for cell, name in latched
        if any(
            each.when and each.when.latch == name for each in model_of(circuit.parts[cell]).branches
        )
    )
    return frozenset((*closed, *deciding))


def model_in_use(part: Part, standing: bool) -> Model:
    """A store that is taken as it stands, and stands empty, takes current but gives none."""
    model = model_of(part, standing)
    if not standing or not has(part, Trait.RECHARGEABLE) or part.charge or part.fault:
        return model
    source = replace(model.branches[0], ohms=part.ohms or 1e-9, when=When(EMPTY, False))
    gives = Threshold(0, source.volts * (1 - 1e-13) - 1e-9 * source.ohms, is_above=False)
    return Model((source,), (Latch(EMPTY, ((gives,),), ((Threshold(0, source.volts + 1e-6),),)),))


class Wiring(NamedTuple):
    ports: tuple[int, ...]
    """The point behind N, E, S and W, or -1."""
    branches: tuple[Branch, ...]
    """As the model has them."""
    acting: tuple[Branch, ...]
    """As they are just now."""
    ends: tuple[tuple[int, int], ...]
    points: int


@lru_cache(maxsize=10_000)
def wiring_of(part: Part, on: frozenset[str] | None, standing: bool) -> Wiring:
    """With None for the latches that are `on`, every branch is there and a contact has 1 Ω."""
    branches = model_in_use(part, standing).branches
    acting = tuple(_acting(branch, on) for branch in branches)
    joined = Joined()
    for branch in acting:
        if isinstance(branch, Wire):
            joined.join(branch.first, branch.second)
    numbers: dict[int, int] = {}

    def number(point: int) -> int:
        return GROUND if point == GROUND else numbers.setdefault(joined.root(point), len(numbers))

    terminals = {side: number(point) for point, side in enumerate(part.sides)}
    ends = tuple((number(branch.first), number(branch.second)) for branch in branches)
    ports = tuple(terminals.get(side, -1) for side in SIDES)
    return Wiring(ports, branches, acting, ends, len(numbers))


def _acting(branch: Branch, on: frozenset[str] | None) -> Branch:
    if branch.when is None:
        return branch
    if on is None:
        return Resistor(ohms=1) if isinstance(branch, Wire) else branch
    return branch if (branch.when.latch in on) == branch.when.is_on else Gap()

"""The walk: from the battery's plus round to its minus, adding up the resistance on the way."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from chalkgrid.solvers.circuit.kinds import JOINTS, SOURCES, SWITCHES
from chalkgrid.solvers.circuit.methods.working import (
    OhmsLaw,
    Stop,
    WorkingStep,
    beyond_the_methods,
    curved_parts,
)
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, neighbour
from chalkgrid.solvers.circuit.primitives import Capacitor, Gap, Gauge
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

Arm = tuple[Cell, str]


class Visit(WorkingStep, frozen=True):
    cell: Cell
    entry: str
    onward: str
    """The side to leave by; empty where the walk ends here."""
    added: float
    ohms: float
    volts: float
    """The resistance and the emf met so far."""
    is_start: bool = False

    @property
    def line(self) -> str:  # type: ignore[override]
        return "start" if self.is_start else "add" if self.added else "move"


class WriteCurrent(WorkingStep, frozen=True):
    """The second round writes the current on each cell."""

    line = "mark"
    cell: Cell
    entry: str
    onward: str
    amps: float


def walk(solution: Solution) -> Iterator[WorkingStep]:
    route: list[Visit] = []
    for move in first_round(solution.layout):
        yield move
        if isinstance(move, Stop):
            return
        route.append(move)
    ohms = route[-1].ohms
    if not ohms:
        yield Stop("no-resistance", tuple(visit.cell for visit in route))
        return
    volts = route[-1].volts if solution.through(route[0].cell) else 0.0
    batteries = solution.circuit.cells_of(*SOURCES)
    inner = sum(visit.added for visit in route if visit.cell in batteries)
    yield OhmsLaw(volts, ohms, volts / ohms, inner)
    for visit in route:
        yield WriteCurrent(visit.cell, visit.entry, visit.onward, volts / ohms)


def first_round(layout: Layout) -> Iterator[Visit | Stop]:
    circuit = layout.circuit
    if beyond := beyond_the_methods(layout):
        yield Stop("compound", beyond)
        return
    batteries, curved = circuit.cells_of(*SOURCES), curved_parts(circuit)
    if not batteries:
        yield Stop("no-source")
        return
    gaps, stubs = gaps_of(layout), stub_arms(layout, batteries[0])
    start = cell = batteries[0]
    battery = layout.branch(layout.index[start])
    onward, entry = circuit.parts[start].sides[0], circuit.parts[start].sides[1]
    ohms, volts = battery.ohms, battery.volts
    yield Visit(start, entry, onward, ohms, ohms, volts, is_start=True)
    while True:
        if not circuit.is_linked(cell, onward):
            yield Stop("dead-end", (cell,))
            return
        cell, entry = neighbour(cell, onward), OPPOSITE[onward]
        if cell == start:
            return
        part, branch = circuit.parts[cell], layout.branch(layout.index[cell])
        ways = ways_on(layout, cell, entry)
        ways = [side for side in ways if (cell, side) not in stubs] or ways[:1]
        is_joint = part.kind in JOINTS
        reason = (
            "gap" if cell in gaps else "diode" if cell in curved else ("joint" if is_joint else "")
        )
        if reason := reason or _obstacle(ways):
            yield Visit(cell, entry, "", 0, ohms, volts)
            yield Stop(reason, (cell,))
            return
        onward = ways[0]
        ohms += branch.ohms
        volts += branch.volts if onward == part.sides[0] else -branch.volts
        yield Visit(cell, entry, onward, branch.ohms, ohms, volts)


def _obstacle(ways: list[str]) -> str:
    return "dead-end" if not ways else "branch" if len(ways) > 1 else ""


def gaps_of(layout: Layout) -> set[Cell]:
    """The two-sided parts that pass no steady current."""
    numbers = np.flatnonzero(layout.are(Gap, Gauge, Capacitor)[: len(layout.parts)])
    return {layout.cells[number] for number in numbers if len(layout.parts[number].sides) == 2}


def ways_on(layout: Layout, cell: Cell, entry: str) -> list[str]:
    circuit = layout.circuit
    sides = circuit.parts[cell].sides
    if len(sides) > 2:
        # A crossing or a changeover switch leads on only to the sides that it joins to this one.
        points = dict(zip(SIDES, layout.ports[layout.index[cell]].tolist(), strict=True))
        sides = "".join(side for side in sides if points[side] == points[entry])
    return [side for side in sides if side != entry and circuit.is_linked(cell, side)]


def leading_on(layout: Layout) -> set[Cell]:
    """A ground or a label leads on unseen, unless it is the only one of its name."""
    circuit = layout.circuit
    nets = {c: layout.net_at(c, circuit.parts[c].sides) for c in circuit.cells_of(*JOINTS)}
    ends = Counter(nets.values())
    return {cell for cell, net in nets.items() if ends[net] > 1}


def stub_arms(layout: Layout, battery: Cell) -> set[Arm]:
    """The arms that lead only to dead ends. No current takes them, so they make no branch."""
    circuit, gaps, leading = layout.circuit, gaps_of(layout), leading_on(layout)
    stubs: set[Arm] = set()
    waiting = [
        (cell, side)
        for cell, part in circuit.parts.items()
        if len(part.sides) == 1
        or cell in gaps
        or part.kind in SWITCHES
        or not _is_whole(circuit, cell)
        for side in part.sides
    ]
    while waiting:
        cell, entry = waiting.pop()
        arm = neighbour(cell, entry), OPPOSITE[entry]
        if cell == battery or cell in leading or arm in stubs or not circuit.is_linked(cell, entry):
            continue
        ways = [] if cell in gaps else ways_on(layout, cell, entry)
        if all((cell, side) in stubs for side in ways):
            stubs.add(arm)
            waiting += [(arm[0], side) for side in circuit.parts[arm[0]].sides if side != arm[1]]
    return stubs


def _is_whole(circuit: Circuit, cell: Cell) -> bool:
    return all(circuit.is_linked(cell, side) for side in circuit.parts[cell].sides)

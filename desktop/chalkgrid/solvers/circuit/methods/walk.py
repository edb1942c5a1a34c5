"""The walk: from the battery's plus round to its minus, adding up the resistance on the way."""

from collections.abc import Iterator

from chalkgrid.solvers.circuit.methods.working import OhmsLaw, Stop, WorkingStep
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import DIODES, OPPOSITE, Part, neighbour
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
    circuit = solution.circuit
    batteries = circuit.cells_of("battery")
    if not batteries:
        yield Stop("no-source")
        return
    stubs = stub_arms(circuit, batteries[0])
    start = cell = batteries[0]
    battery = circuit.parts[start]
    onward, entry = battery.sides[0], battery.sides[1]
    ohms, volts = battery.ohms, battery.volts
    route = [Visit(start, entry, onward, ohms, ohms, volts, is_start=True)]
    yield route[0]
    while True:
        if not circuit.is_linked(cell, onward):
            yield Stop("dead-end", (cell,))
            return
        cell, entry = neighbour(cell, onward), OPPOSITE[onward]
        if cell == start:
            break
        part = circuit.parts[cell]
        ways = _ways_on(circuit, cell, entry)
        ways = [side for side in ways if (cell, side) not in stubs] or ways[:1]
        if reason := _obstacle(part, ways):
            yield Visit(cell, entry, "", 0, ohms, volts)
            yield Stop(reason, (cell,))
            return
        onward = ways[0]
        ohms += part.ohms
        volts += part.volts if onward == part.sides[0] else -part.volts
        route.append(Visit(cell, entry, onward, part.ohms, ohms, volts))
        yield route[-1]
    if not ohms:
        yield Stop("no-resistance", tuple(visit.cell for visit in route))
        return
    if not solution.through(start):
        volts = 0.0
    yield OhmsLaw(volts, ohms, volts / ohms)
    for visit in route:
        yield WriteCurrent(visit.cell, visit.entry, visit.onward, volts / ohms)


def _obstacle(part: Part, ways: list[str]) -> str | None:
    if _is_gap(part):
        return "gap"
    if part.kind in DIODES:
        return "diode"
    return "dead-end" if not ways else "branch" if len(ways) > 1 else None


def _is_gap(part: Part) -> bool:
    is_open = part.kind == "switch" and not part.closed_at(float("inf"))
    return is_open or part.kind in ("voltmeter", "capacitor")


def _ways_on(circuit: Circuit, cell: Cell, entry: str) -> list[str]:
    part = circuit.parts[cell]
    sides = OPPOSITE[entry] if part.kind == "crossing" else part.sides
    return [side for side in sides if side != entry and circuit.is_linked(cell, side)]


def stub_arms(circuit: Circuit, battery: Cell) -> set[Arm]:
    """The arms that lead only to dead ends. No current takes them, so they make no branch."""
    stubs: set[Arm] = set()
    waiting = [
        (cell, side)
        for cell, part in circuit.parts.items()
        if len(part.sides) == 1 or _is_gap(part) or not _is_whole(circuit, cell)
        for side in part.sides
    ]
    while waiting:
        cell, entry = waiting.pop()
        arm = neighbour(cell, entry), OPPOSITE[entry]
        if cell == battery or arm in stubs or not circuit.is_linked(cell, entry):
            continue
        ways = [] if _is_gap(circuit.parts[cell]) else _ways_on(circuit, cell, entry)
        if all((cell, side) in stubs for side in ways):
            stubs.add(arm)
            waiting += [(arm[0], side) for side in circuit.parts[arm[0]].sides if side != arm[1]]
    return stubs


def _is_whole(circuit: Circuit, cell: Cell) -> bool:
    return all(circuit.is_linked(cell, side) for side in circuit.parts[cell].sides)

"""What a drag of the mouse means.

A wire follows the drag, but for the last step to a part's end. A straight drag across the grid
shows no path, so there the editor finds one.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import side_towards, with_wire
from chalkgrid.solvers.circuit.editing.leads import (
    Arm,
    follow,
    free_ends,
    is_locked,
    is_part,
    ports_at,
    ports_beside,
    way,
    wired_to,
)
from chalkgrid.solvers.circuit.editing.linking import with_transformers_turned
from chalkgrid.solvers.circuit.game.rules import locked
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

_LAST_STEPS = 3
"""How many cells of a drag may give way so that the wire reaches the end of a part."""
_SHORTEST_LOOP = 9
"""A shorter way back to a part is a hand that has changed its mind."""


class BlockedError(Exception):
    """A wire cannot go where it was dragged. `circuit` has it as far as it can go."""

    def __init__(self, circuit: Circuit, cell: Cell, reason: InputError) -> None:
        super().__init__(reason)
        self.circuit, self.cell, self.reason = circuit, cell, reason


def joins(circuit: Circuit, route: Sequence[Cell]) -> bool:
    """Whether a drag that took hold of a part is a wire after all: it leads a free end to
    something, and makes no sense as a move."""
    start, end = route[0], route[-1]
    free = free_ends(circuit, start)
    if start == end:
        return bool(free) and len(route) >= _SHORTEST_LOOP
    if is_part(circuit, end):
        return bool(free or free_ends(circuit, end))
    is_half_wired = 0 < len(free) < len(circuit.parts[start].sides)
    if not is_half_wired or circuit.is_linked(start, side_towards(start, route[1])):
        return False
    if len(circuit.parts[start].sides) == 2 and any(
        end in dict(follow(circuit, start, side)) for side in circuit.parts[start].sides
    ):
        return False
    wires = (circuit.parts[cell] for cell in route[1:] if cell in circuit.parts)
    return end in circuit.parts or any(w.kind == "wire" and len(w.sides) == 1 for w in wires)


def drawn(circuit: Circuit, route: Sequence[Cell], first: str = "", last: str = "") -> Circuit:
    """`first` and `last` are the ends of parts that the drag began and ended at, if any.

    Raises `BlockedError`."""
    circuit = with_transformers_turned(circuit, route)
    cells, first = _from_wiring(circuit, list(route), first)
    cells, last = _from_wiring(circuit, cells[::-1], last)
    cells.reverse()
    if len(cells) < 2:
        return circuit
    if _is_lead(circuit, cells, first, last):
        starts = _ports(circuit, cells[0], first, cells[-1])
        if lead := way(circuit, starts, _ports(circuit, cells[-1], last, cells[0])):
            return with_wire(circuit, lead)
    cells = _from_terminal(circuit, cells, first)
    cells = _from_terminal(circuit, cells[::-1], last)[::-1]
    return along(circuit, cells)


def along(circuit: Circuit, cells: Sequence[Cell]) -> Circuit:
    """A wire through exactly these cells. Raises `BlockedError`."""
    after = with_wire(circuit, cells)
    for number, cell in enumerate(cells):
        beside = [other for other in cells[max(0, number - 1) : number + 2] if other != cell]
        if is_locked(circuit, cell) and cell not in circuit.parts:
            reason = locked()
        elif all(side_towards(cell, other) in after.parts[cell].sides for other in beside):
            continue
        elif len(beside) == 2:
            reason = InputError("The wire cannot go through this part. Lead it round.")
        else:
            reason = InputError("The wire has no room to reach an end of this part.")
        raise BlockedError(with_wire(circuit, cells[:number]), cell, reason)
    return after


def _from_wiring(circuit: Circuit, cells: list[Cell], side: str) -> tuple[list[Cell], str]:
    """Without a beginning that only retraces what is there; joined to a free end beside it."""
    while len(cells) > 1 and cells[0] in circuit.parts:
        heading = side_towards(cells[0], cells[1])
        if not circuit.is_linked(cells[0], heading):
            break
        cells, side = cells[1:], OPPOSITE[heading]
    if len(cells) > 1 and cells[0] not in circuit.parts:
        for heading in SIDES:
            other = neighbour(cells[0], heading)
            is_facing = other in circuit.parts and OPPOSITE[heading] in circuit.parts[other].sides
            # A loop may come back to the other end of the part that it left.
            is_new = other not in cells or (other == cells[-1] and cells[0] != cells[-2])
            if is_facing and is_new:
                return [other, *cells], OPPOSITE[heading]
    return cells, side


def _is_lead(circuit: Circuit, cells: list[Cell], first: str, last: str) -> bool:
    """A straight drag which, cell by cell, would be a flight of steps or miss a part's end."""
    is_threaded = any(is_part(circuit, cell) and free_ends(circuit, cell) for cell in cells[1:-1])
    if is_threaded or not _is_straight(cells):
        return False
    if len(_legs(cells)) > 2 and cells[0] in circuit.parts and cells[-1] in circuit.parts:
        return True
    return _misses(circuit, cells, first) or _misses(circuit, cells[::-1], last)


def _legs(cells: list[Cell]) -> list[str]:
    return [side for side, _ in groupby(side_towards(*step) for step in pairwise(cells))]


def _is_straight(cells: list[Cell]) -> bool:
    """Whether it never turns back, and keeps within a cell of the line between its ends."""
    legs = _legs(cells)
    if any(OPPOSITE[side] in legs for side in legs):
        return False
    points = [complex(*cell) - complex(*cells[0]) for cell in cells]
    direction = points[-1] / abs(points[-1])
    return all(abs((point / direction).imag) < 1 for point in points)


def _misses(circuit: Circuit, cells: list[Cell], aimed: str) -> bool:
    """Whether the part in the first cell cannot take this wire, or another end was meant."""
    cell, side = cells[0], side_towards(cells[0], cells[1])
    if not is_part(circuit, cell) or side in circuit.parts[cell].sides:
        return False
    is_aimed = bool(aimed) and aimed in circuit.parts[cell].sides
    return is_aimed or (cell, side) not in ports_at(circuit, cell)


def _from_terminal(circuit: Circuit, cells: list[Cell], aimed: str) -> list[Cell]:
    """The same path, with its first steps bent so that they start at the part's end."""
    if not _misses(circuit, cells, aimed):
        return cells
    ends: dict[Arm, float] = {}
    for number, cell in enumerate(cells[1 : _LAST_STEPS + 1]):
        if cell in circuit.parts:
            break
        ends |= ports_at(circuit, cell, _LAST_STEPS - number)
    rest = with_wire(circuit, cells[1:-1])
    lead = way(rest, _ports(circuit, cells[0], aimed, cells[-1]), ends)
    return lead + cells[cells.index(lead[-1]) + 1 :] if lead else cells


def _ports(circuit: Circuit, cell: Cell, aimed: str, other: Cell) -> dict[Arm, float]:
    if not is_part(circuit, cell):
        return ports_at(circuit, cell)
    sides = circuit.parts[cell].sides
    if aimed and aimed in sides:
        return ports_beside(circuit, cell, aimed)
    if free_ends(circuit, cell):
        return ports_at(circuit, cell)
    ports: dict[Arm, float] = {}
    for side in sides:
        if all(each != other for each, _ in wired_to(circuit, cell, side)):
            ports |= ports_beside(circuit, cell, side)
    return ports

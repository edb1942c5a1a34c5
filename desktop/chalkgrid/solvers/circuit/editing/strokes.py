"""What a drag of the mouse means: a wire just where it went, or a lead between two things."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import side_towards, with_wire
from chalkgrid.solvers.circuit.editing.leads import (
    Arm,
    free_ends,
    is_part,
    ports_at,
    ports_beside,
    way,
    wired_to,
)
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell


def drawn(circuit: Circuit, route: Sequence[Cell], first: str = "", last: str = "") -> Circuit:
    """`first` and `last` are the sides of its cells that the drag began and ended at, if any."""
    cells, first = _from_wiring(circuit, list(route), first)
    cells, last = _from_wiring(circuit, cells[::-1], last)
    cells.reverse()
    if len(cells) < 2 or not _is_lead(circuit, cells, first, last):
        return with_wire(circuit, cells)
    starts = _ports(circuit, cells[0], first, cells[-1])
    if lead := way(circuit, starts, _ports(circuit, cells[-1], last, cells[0])):
        return with_wire(circuit, lead)
    if cells[-1] in circuit.parts:
        raise InputError("There is no room for a wire between these two. Leave a free cell.")
    return circuit


def _from_wiring(circuit: Circuit, cells: list[Cell], side: str) -> tuple[list[Cell], str]:
    """Without a beginning that only retraces what is there; joined to a free end beside it."""
    while len(cells) > 1 and cells[0] in circuit.parts:
        heading = side_towards(cells[0], cells[1])
        if not circuit.is_linked(cells[0], heading):
            break
        cells, side = cells[1:], OPPOSITE[heading]
    if len(cells) > 1 and cells[0] not in circuit.parts:
        for side in SIDES:
            other = neighbour(cells[0], side)
            is_facing = is_part(circuit, other) and OPPOSITE[side] in circuit.parts[other].sides
            if is_facing and other not in cells:
                return [other, *cells], OPPOSITE[side]
    return cells, side


def _is_lead(circuit: Circuit, cells: list[Cell], first: str, last: str) -> bool:
    """A wire from or to a part, which would not join the right things if it followed the hand."""
    between = cells[1:-1]
    if cells[0] == cells[-1] or any(is_part(circuit, cell) for cell in between):
        return False
    ends = (cells[0], cells[1], first), (cells[-1], cells[-2], last)
    if any(is_part(circuit, end[0]) and _misses(circuit, *end) for end in ends):
        return True
    has_part = is_part(circuit, cells[0]) or is_part(circuit, cells[-1])
    is_aimed = has_part and cells[0] in circuit.parts and cells[-1] in circuit.parts
    return is_aimed and (any(cell in circuit.parts for cell in between) or _is_slanting(cells))


def _misses(circuit: Circuit, cell: Cell, beside: Cell, aimed: str) -> bool:
    """Whether the part cannot take a wire from there, or another of its ends was meant."""
    side, sides = side_towards(cell, beside), circuit.parts[cell].sides
    if side in sides:
        return False
    return bool(aimed and aimed in sides) or (cell, side) not in ports_at(circuit, cell)


def _is_slanting(cells: list[Cell]) -> bool:
    """A straight drag across the grid comes as a flight of steps."""
    legs = [(side, len(list(run))) for side, run in groupby(map(_heading, pairwise(cells)))]
    headings = {side for side, _ in legs}
    is_onward = not any(OPPOSITE[side] in headings for side in headings)
    return is_onward and any(length == 1 for _, length in legs[1:-1])


def _heading(step: tuple[Cell, Cell]) -> str:
    return side_towards(*step)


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

"""Edits of single cells, and of a wire along them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.editing.leads import can_cross
from chalkgrid.solvers.circuit.editing.turning import turned_to
from chalkgrid.solvers.circuit.kinds import LOGIC, SWITCHES, WIRES
from chalkgrid.solvers.circuit.parts import (
    OPPOSITE,
    SIDES,
    Part,
    in_order,
    neighbour,
)
from chalkgrid.solvers.circuit.problem import Circuit, at_cell
from chalkgrid.solvers.shared.run import Cell


def side_towards(cell: Cell, other: Cell) -> str:
    return next(side for side in SIDES if neighbour(cell, side) == other)


def with_part(circuit: Circuit, cell: Cell, part: Part) -> Circuit:
    return replace(circuit, parts={**circuit.parts, cell: part})


def with_wire(circuit: Circuit, route: Sequence[Cell]) -> Circuit:
    """Join each cell of a route to the next. A part with a free end turns to meet the wire, and
    a wire that the route goes straight over is crossed, not joined."""
    drawn = replace(circuit, parts=dict(circuit.parts))
    for number, cell in enumerate(route if len(route) > 1 else ()):
        beside = [other for other in route[max(0, number - 1) : number + 2] if other != cell]
        sides = "".join(side_towards(cell, other) for other in beside)
        part = drawn.parts.get(cell)
        if sides[1:] == OPPOSITE[sides[0]] and can_cross(drawn, cell, sides[0]):
            drawn.parts[cell] = Part("crossing", SIDES)
        elif part is None or part.kind == "wire":
            drawn.parts[cell] = Part("wire", in_order(sides + (part.sides if part else "")))
        else:
            drawn.parts[cell] = turned_to(drawn, cell, sides)
    return drawn


def erased(circuit: Circuit, cells: Iterable[Cell]) -> Circuit:
    """A junction beside an erased cell loses its arm too."""
    gone = circuit.parts.keys() & set(cells)
    parts = {cell: part for cell, part in circuit.parts.items() if cell not in gone}
    for cell in sorted(gone):
        for side in circuit.parts[cell].sides:
            wire = parts.get(neighbour(cell, side))
            if wire and wire.kind == "wire" and len(wire.sides) > 2:
                parts[neighbour(cell, side)] = Part("wire", wire.sides.replace(OPPOSITE[side], ""))
    return replace(circuit, parts=parts)


def reversed_parts(circuit: Circuit, cells: Iterable[Cell]) -> Circuit:
    """Swap the plus and the minus."""
    swapped = {
        cell: replace(part, sides=_swapped(part))
        for cell in cells
        if (part := circuit.parts.get(cell)) and part.kind not in WIRES
    }
    return replace(circuit, parts=circuit.parts | swapped)


def _swapped(part: Part) -> str:
    """A changeover switch keeps its common side, and a gate with several inputs turns round."""
    if len(part.sides) > 2 and part.kind in SWITCHES:
        return part.sides[0] + part.sides[:0:-1]
    if len(part.sides) > 2 and part.kind in LOGIC:
        return "".join(OPPOSITE[side] for side in part.sides)
    return part.sides[::-1]


def resized(circuit: Circuit, rows: int, columns: int) -> Circuit:
    for cell in sorted(circuit.parts):
        if cell[0] >= rows or cell[1] >= columns:
            cause = InputError("Erase or move this before the board can shrink past it.")
            raise at_cell(cell, cause)
    return replace(circuit, rows=rows, columns=columns)


def flipped(circuit: Circuit, cell: Cell, time: float | None = None) -> Circuit:
    """Flip a switch at a moment of the run, in place of its later flips; or else for all time."""
    switch = circuit.parts[cell]
    if time is None:
        after = changed(switch, closed=not switch.closed_at(float("inf")), flips=())
    elif time == 0:
        after = changed(switch, closed=not switch.closed, flips=())
    else:
        earlier = tuple(flip for flip in switch.flips if flip < time)
        after = changed(switch, flips=earlier if time in switch.flips else (*earlier, time))
    return with_part(circuit, cell, after)

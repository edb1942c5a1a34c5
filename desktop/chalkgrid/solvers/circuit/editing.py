"""Edits of single cells, each a function from one circuit to the next."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate, pairwise

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.kinds import KINDS, LOGIC, SWITCHES, WIRES
from chalkgrid.solvers.circuit.parts import (
    OPPOSITE,
    SIDES,
    Part,
    in_order,
    neighbour,
)
from chalkgrid.solvers.circuit.problem import Circuit, at_cell
from chalkgrid.solvers.shared.run import Cell

CLOCKWISE = str.maketrans("NESW", "ESWN")
_MIRRORED = str.maketrans("WE", "EW")
_AXES = ("NS", "WE")
_LONGEST_LEAD = 2


def side_towards(cell: Cell, other: Cell) -> str:
    return next(side for side in SIDES if neighbour(cell, side) == other)


def with_part(circuit: Circuit, cell: Cell, part: Part) -> Circuit:
    return replace(circuit, parts={**circuit.parts, cell: part})


def with_wire(circuit: Circuit, route: Sequence[Cell]) -> Circuit:
    """Join each cell of a route to the next. A part with a free end turns to meet the wire."""
    drawn = replace(circuit, parts=dict(circuit.parts))
    for here, there in pairwise(route):
        _reach(drawn, here, side_towards(here, there))
        _reach(drawn, there, side_towards(there, here))
    return drawn


def _reach(circuit: Circuit, cell: Cell, side: str) -> None:
    part = circuit.parts.get(cell)
    if part is None or part.kind == "wire":
        circuit.parts[cell] = Part("wire", in_order(side + (part.sides if part else "")))
    elif side not in part.sides:
        free = [end for end in part.sides if not circuit.is_linked(cell, end)]
        if len(free) == len(part.sides) == 2:
            circuit.parts[cell] = replace(part, sides=_axis(side))
        elif len(free) == 1:
            circuit.parts[cell] = replace(part, sides=part.sides.replace(free[0], side))


def _axis(side: str) -> str:
    return next(axis for axis in _AXES if side in axis)


def fitted(circuit: Circuit, cell: Cell, part: Part) -> Part:
    """The part, turned to fit what it would replace or else what lies round the cell."""
    old = circuit.parts.get(cell)
    if part.kind == "crossing":
        return part
    is_like = old and (len(old.sides) < 3 or KINDS[old.kind].family == KINDS[part.kind].family)
    if old and is_like and old.kind not in WIRES and len(old.sides) == len(part.sides):
        return replace(part, sides=old.sides)
    if len(part.sides) != 2:
        turns = list(accumulate(range(3), lambda s, _: s.translate(CLOCKWISE), initial=part.sides))
        # Of equal fits, one that leaves top and bottom as they are comes first.
        turns.insert(1, part.sides.translate(_MIRRORED))
        return replace(
            part, sides=max(turns, key=lambda s: sum(_pull(circuit, cell, x) for x in s))
        )
    rung = _rung(circuit, cell, part.sides)
    return replace(part, sides=rung[0] if rung else _best_sides(circuit, cell, part.sides))


def _rung(circuit: Circuit, cell: Cell, usual: str) -> tuple[str, list[Cell]] | None:
    """Where a part would stand free between two wires near by: its sides, and the way across."""
    if cell in circuit.parts:
        return None
    for side in SIDES:
        other = circuit.parts.get(neighbour(cell, side))
        if other and OPPOSITE[side] in other.sides:
            return None
    rungs = []
    for axis in sorted(_AXES, key=lambda axis: axis != usual):
        one, other_way = (_to_wire(circuit, cell, side) for side in axis)
        if one and other_way:
            rungs.append((axis, [*one[::-1], cell, *other_way]))
    return min(rungs, key=lambda rung: len(rung[1]), default=None)


def _to_wire(circuit: Circuit, cell: Cell, side: str) -> list[Cell]:
    """The empty cells up to a wire, and that wire; nothing if no wire is that near."""
    way = []
    for _ in range(_LONGEST_LEAD + 1):
        cell = neighbour(cell, side)
        way.append(cell)
        if cell in circuit.parts:
            return way if circuit.parts[cell].kind == "wire" else []
    return []


def placed(circuit: Circuit, cell: Cell, part: Part) -> Circuit:
    """Put a part down, fitted, and join the wires beside its ends to it."""
    if len(part.sides) == 1 and (spur := _spur(circuit, cell, OPPOSITE[part.sides])):
        return with_wire(with_part(circuit, spur, part), [cell, spur])
    old, part = circuit.parts.get(cell), fitted(circuit, cell, part)
    cleared = erased(circuit, [cell]) if old and len(old.sides) > 2 else circuit
    if len(part.sides) == 2 and (rung := _rung(circuit, cell, part.sides)):
        cleared = with_wire(circuit, rung[1])
    parts = {**cleared.parts, cell: part}
    for side in part.sides:
        wire = parts.get(neighbour(cell, side))
        if wire and wire.kind == "wire":
            parts[neighbour(cell, side)] = Part("wire", in_order(wire.sides + OPPOSITE[side]))
    return replace(circuit, parts=parts)


def _spur(circuit: Circuit, cell: Cell, usual: str) -> Cell | None:
    """A ground or a label must not cut a wire, so it goes into a free cell beside it."""
    wire = circuit.parts.get(cell)
    if (
        wire is None
        or wire.kind != "wire"
        or sum(circuit.is_linked(cell, s) for s in wire.sides) < 2
    ):
        return None
    for row, column in (neighbour(cell, side) for side in (usual, *"SNEW")):
        if (
            0 <= row < circuit.rows
            and 0 <= column < circuit.columns
            and (row, column) not in circuit.parts
        ):
            return row, column
    raise at_cell(cell, InputError("There is no free cell beside this one."))


def _pull(circuit: Circuit, cell: Cell, side: str) -> int:
    """A side of the wire that is replaced counts most, then an end that faces the cell."""
    own = circuit.parts[cell].sides if cell in circuit.parts else ""
    other = circuit.parts.get(neighbour(cell, side))
    faces = other is not None and OPPOSITE[side] in other.sides
    return 16 * (side in own) + 4 * faces + (other is not None and other.kind == "wire")


def _best_sides(circuit: Circuit, cell: Cell, usual: str) -> str:
    pull = partial(_pull, circuit, cell)
    bends = [bend for bend in ("NE", "NW", "ES", "WS") if min(map(pull, bend)) >= 4]
    return max([usual, *_AXES, *bends], key=lambda sides: sum(map(pull, sides)))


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

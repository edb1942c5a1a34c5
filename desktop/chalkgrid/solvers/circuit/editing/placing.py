"""Putting a part down so that it fits the wires round it."""

from functools import partial

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import erased, with_part, with_wire
from chalkgrid.solvers.circuit.editing.leads import is_on_board, is_part, wired_to
from chalkgrid.solvers.circuit.editing.turning import AXES, axis_of, poses
from chalkgrid.solvers.circuit.kinds import KINDS, WIRES, Trait, has
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, Part, in_order, neighbour
from chalkgrid.solvers.circuit.problem import Circuit, at_cell
from chalkgrid.solvers.shared.run import Cell

_LONGEST_LEAD = 2
_Rung = tuple[str, list[Cell]]


def fitted(circuit: Circuit, cell: Cell, part: Part) -> Part:
    """The part, turned to fit what it would replace or else what lies round the cell."""
    old = circuit.parts.get(cell)
    if part.kind == "crossing":
        return part
    is_like = old and (len(old.sides) < 3 or KINDS[old.kind].family == KINDS[part.kind].family)
    if old and is_like and old.kind not in WIRES and len(old.sides) == len(part.sides):
        return replace(part, sides=old.sides)
    if len(part.sides) != 2:
        pull = partial(_pull, circuit, cell)
        return replace(part, sides=max(poses(part), key=lambda sides: sum(map(pull, sides))))
    rung = _rung_for(circuit, cell, part)
    return replace(part, sides=rung[0] if rung else _best_sides(circuit, cell, part.sides))


def _measured(circuit: Circuit, cell: Cell) -> list[Cell]:
    """The parts that lie alongside an empty cell, the nearest first."""
    found = []
    for side in SIDES:
        near = neighbour(cell, side)
        other = near if near in circuit.parts else neighbour(near, side)
        along = set(SIDES) - {side, OPPOSITE[side]}
        if is_part(circuit, other) and set(circuit.parts[other].sides) == along:
            found.append((other != near, other))
    return [other for _, other in sorted(found)]


def _voltmeter_rung(circuit: Circuit, cell: Cell, usual: str) -> _Rung | None:
    """Beside a part it lies along that part, and joins no wires but those of the part's ends."""
    rung = _rung(circuit, cell, usual)
    measured = _measured(circuit, cell) if _is_alone(circuit, cell) else []
    if not measured:
        return rung
    for other in measured if rung else ():
        nets = [{c for c, _ in wired_to(circuit, other, s)} for s in circuit.parts[other].sides]
        if rung and any(rung[1][0] in a and rung[1][-1] in b for a, b in (nets, nets[::-1])):
            return rung
    return axis_of(circuit.parts[measured[0]].sides[0]), []


def _rung_for(circuit: Circuit, cell: Cell, part: Part) -> _Rung | None:
    return (_voltmeter_rung if has(part, Trait.READS_VOLTAGE) else _rung)(circuit, cell, part.sides)


def _is_alone(circuit: Circuit, cell: Cell) -> bool:
    """Whether the cell is empty, and no loose end faces it."""
    return cell not in circuit.parts and not any(
        (other := circuit.parts.get(neighbour(cell, side))) and OPPOSITE[side] in other.sides
        for side in SIDES
    )


def _rung(circuit: Circuit, cell: Cell, usual: str) -> _Rung | None:
    """Where a part would stand free between two wires near by: its sides, and the way across."""
    if not _is_alone(circuit, cell):
        return None
    rungs = []
    for axis in sorted(AXES, key=lambda axis: axis != usual):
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
    """Put a part down, fitted, and join the wires beside its ends to it. Raises `InputError`
    rather than cut an arm of a junction."""
    if len(part.sides) == 1 and (spur := _spur(circuit, cell, OPPOSITE[part.sides])):
        return with_wire(with_part(circuit, spur, part), [cell, spur])
    old, part = circuit.parts.get(cell), fitted(circuit, cell, part)
    if old and any(circuit.is_linked(cell, s) and s not in part.sides for s in old.sides):
        raise InputError("Here it would cut off a wire. Put it on a plain stretch of wire.")
    cleared = erased(circuit, [cell]) if old and len(old.sides) > 2 else circuit
    if len(part.sides) == 2 and (rung := _rung_for(circuit, cell, part)):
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
    for beside in (neighbour(cell, side) for side in (usual, *"SNEW")):
        if is_on_board(circuit, beside) and beside not in circuit.parts:
            return beside
    raise at_cell(cell, InputError("There is no free cell beside this one."))


def _pull(circuit: Circuit, cell: Cell, side: str) -> int:
    """A side of the wire that is replaced counts most, then an end that faces the cell or a wire
    that stops beside it. Nothing can come from beyond the board's edge."""
    own = circuit.parts[cell].sides if cell in circuit.parts else ""
    if not is_on_board(circuit, neighbour(cell, side)):
        return -1
    other = circuit.parts.get(neighbour(cell, side))
    is_wire = other is not None and other.kind == "wire"
    faces = other is not None and (
        OPPOSITE[side] in other.sides or (is_wire and len(other.sides) == 1)
    )
    return 16 * (side in own) + 4 * faces + is_wire


def _best_sides(circuit: Circuit, cell: Cell, usual: str) -> str:
    pull = partial(_pull, circuit, cell)
    bends = [bend for bend in ("NE", "NW", "ES", "WS") if min(map(pull, bend)) >= 4]
    return max([usual, *AXES, *bends], key=lambda sides: sum(map(pull, sides)))

"""Moving a part or a block of cells, which keeps its connections."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.blocks import cut_out, pasted_to_fit
from chalkgrid.solvers.circuit.editing.cells import erased, side_towards, with_part, with_wire
from chalkgrid.solvers.circuit.editing.leads import (
    Arm,
    follow,
    is_locked,
    is_part,
    lead_from,
    ports_at,
    way,
)
from chalkgrid.solvers.circuit.editing.turning import poses
from chalkgrid.solvers.circuit.game.rules import is_fixed, locked
from chalkgrid.solvers.circuit.kinds import WIRES, Trait, has
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, Part, in_order, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

_MAX_LEADS = 12
"""A block of a dense mesh has no room for its leads anyway."""


class _Tie(NamedTuple):
    """An arm that moves, and the wire by which it was joined to something that stays."""

    cell: Cell
    side: str
    lead: list[Arm]


def moved(circuit: Circuit, rows: range, columns: range, corner: Cell) -> Circuit:
    """Raises `InputError` where there is no room."""
    origin = rows.start, columns.start
    if corner == origin:
        return circuit
    cells = {cell for cell in circuit.parts if cell[0] in rows and cell[1] in columns}
    if any(is_fixed(circuit, cell) for cell in cells):
        raise locked()
    if len(rows) == len(columns) == 1 and is_part(circuit, origin):
        if is_part(circuit, corner):
            raise _no_room()
        if after := _slid(circuit, origin, corner):
            return after
        if corner in circuit.parts or _is_gap(circuit, origin, corner):
            return pasted_to_fit(_vacated(circuit, origin), cut_out(circuit, rows, columns), corner)
    return _carried(circuit, cells, (corner[0] - origin[0], corner[1] - origin[1]))


def _no_room() -> InputError:
    return InputError("There is no room here to keep its connections.")


def _slid(circuit: Circuit, origin: Cell, target: Cell) -> Circuit | None:
    """Along its own branch, even round corners and past other parts, facing the same way."""
    part, wire = circuit.parts[origin], circuit.parts.get(target)
    if len(part.sides) != 2 or wire is None or wire.kind != "wire" or len(wire.sides) != 2:
        return None
    for side in part.sides:
        if entry := dict(follow(circuit, origin, side)).get(target):
            ahead = wire.sides.replace(entry, "")
            sides = entry + ahead if side == part.sides[1] else ahead + entry
            left = with_part(circuit, origin, Part("wire", in_order(part.sides)))
            return with_part(left, target, replace(part, sides=sides))
    return None


def _is_gap(circuit: Circuit, origin: Cell, target: Cell) -> bool:
    """Whether the part has no connections to keep, or is put between two loose ends."""
    facing = [
        other
        for side in SIDES
        if (other := neighbour(target, side)) != origin
        and other in circuit.parts
        and OPPOSITE[side] in circuit.parts[other].sides
    ]
    is_loose = not any(circuit.is_linked(origin, side) for side in circuit.parts[origin].sides)
    return is_loose or len(facing) > 1


def _vacated(circuit: Circuit, cell: Cell) -> Circuit:
    """A part that is in series with another leaves a wire; one alone in its branch, a gap."""
    part = circuit.parts[cell]
    branch = [each for side in part.sides for each, _ in follow(circuit, cell, side)]
    is_in_series = any(is_part(circuit, each) for each in branch)
    if len(part.sides) == 2 and is_in_series and not has(part, Trait.READS_VOLTAGE):
        return with_part(circuit, cell, Part("wire", in_order(part.sides)))
    return erased(circuit, [cell])


def _carried(circuit: Circuit, cells: set[Cell], shift: Cell) -> Circuit:
    def shifted(cell: Cell) -> Cell:
        return cell[0] + shift[0], cell[1] + shift[1]

    landing = {shifted(cell): circuit.parts[cell] for cell in cells}
    rest = replace(circuit, parts={c: p for c, p in circuit.parts.items() if c not in cells})
    ties = [
        _Tie(shifted(cell), side, _own_lead(circuit, cell, side, cells))
        for cell in sorted(cells)
        for side in circuit.parts[cell].sides
        if circuit.is_linked(cell, side) and neighbour(cell, side) not in cells
    ]
    for number, tie in enumerate(ties):
        # What the block comes down on is taken up, as far as it is its own lead.
        covered = max(
            (n + 1 for n, arm in enumerate(tie.lead[:-1]) if arm[0] in landing), default=0
        )
        rest = _taken_up(rest, tie.lead[:covered])
        ties[number] = tie._replace(lead=tie.lead[covered:])
    if landing.keys() & rest.parts.keys() or len(ties) > _MAX_LEADS:
        raise _no_room()
    for parts, turned in _poses(landing, ties):
        for order in (turned, turned[::-1]):
            if after := _tied(replace(rest, parts=rest.parts | parts), order):
                return after
    raise _no_room()


def _own_lead(circuit: Circuit, cell: Cell, side: str, block: set[Cell]) -> list[Arm]:
    """It ends at a locked wire. Two arms of the block that one wire joins have half of it each."""
    lead = lead_from(circuit, cell, side)
    back = next((n for n, (each, _) in enumerate(lead) if each in block), None)
    if back is not None:
        lead = lead[: (back + 1) // 2]
    last = next((n for n, (each, _) in enumerate(lead) if is_locked(circuit, each)), len(lead))
    return lead[: last + 1]


def _poses(
    landing: dict[Cell, Part], ties: list[_Tie]
) -> Iterator[tuple[dict[Cell, Part], list[_Tie]]]:
    """As it was; then a lone part turned, and at last one with two ends bent."""
    yield landing, ties
    if len(landing) == 1:
        ((cell, part),) = landing.items()
        pairs = sorted(map("".join, permutations(SIDES, 2)), key=lambda p: OPPOSITE[p[0]] != p[1])
        for sides in pairs if len(part.sides) == 2 else poses(part):
            turned = [tie._replace(side=sides[part.sides.index(tie.side)]) for tie in ties]
            if part.kind not in WIRES:
                yield {cell: replace(part, sides=sides)}, turned


def _tied(circuit: Circuit, ties: Sequence[_Tie]) -> Circuit | None:
    """Each arm goes to the nearest cell of its old lead, and what then hangs loose is taken up."""
    for tie in ties:
        ends: dict[Arm, float] = {}
        for cell, _ in tie.lead:
            ends |= ports_at(circuit, cell) if circuit.parts[cell].kind != "crossing" else {}
        last, entry = tie.lead[-1]
        if is_part(circuit, last):
            # It is its own old end that is wanted, not some other free one.
            sides = circuit.parts[last].sides.replace(entry, "")
            if len(sides) > 1:
                sides = SIDES.replace(entry, "")  # Turning it would change its other wires' places.
            ends = {
                arm: cost for arm, cost in ends.items() if arm[0] != last or arm[1] not in sides
            }
        lead = way(circuit, {(tie.cell, tie.side): 0}, ends)
        if lead is None:
            return None
        joined = [cell for cell, _ in tie.lead].index(lead[-1])
        cell, entry = tie.lead[joined]
        circuit = with_wire(circuit, lead)
        if side_towards(cell, lead[-2]) != entry:
            circuit = _without_arm(_taken_up(circuit, tie.lead[:joined]), cell, entry)
    return circuit


def _taken_up(circuit: Circuit, lead: Sequence[Arm]) -> Circuit:
    parts = dict(circuit.parts)
    for cell, entry in lead:
        if (wire := parts.pop(cell, None)) and wire.kind == "crossing":
            parts[cell] = Part("wire", SIDES.replace(entry, "").replace(OPPOSITE[entry], ""))
    return replace(circuit, parts=parts)


def _without_arm(circuit: Circuit, cell: Cell, side: str) -> Circuit:
    wire = circuit.parts[cell]
    if wire.kind != "wire" or is_locked(circuit, cell):
        return circuit
    return with_part(circuit, cell, Part("wire", wire.sides.replace(side, "")))

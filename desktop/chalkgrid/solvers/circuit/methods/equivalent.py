"""The equivalent circuit at a step of series and parallel, drawn on the same board."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import JOINTS, SOURCES, WIRES
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Drop, Group, GroupStep, Unfold
from chalkgrid.solvers.circuit.methods.walk import gaps_of, ways_on
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.parts import OPPOSITE, Part, in_order, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

Parts = dict[Cell, Part]


def standing_groups(moves: Iterable[GroupStep]) -> list[Group]:
    """The groups that are one resistor after these steps, in the order in which they unfold."""
    standing: dict[Group, None] = {}
    for move in moves:
        if isinstance(move, Collapse):
            for member in move.group.members:
                standing.pop(member, None)
            standing[move.group] = None
        else:
            standing.pop(move.group, None)
        if isinstance(move, Unfold):
            standing |= {member: None for member in move.group.members if member.members}
    return list(standing)


def equivalent(
    layout: Layout, moves: Sequence[GroupStep], name_of: Callable[[Group], str]
) -> Circuit:
    """Each standing group is one resistor. The rest of a series has become wire, and the other
    branches of a parallel group are gone, like the dropped groups and all that leads nowhere."""
    circuit = layout.circuit
    parts = _bare(layout)
    for group in (move.group for move in moves if isinstance(move, Drop)):
        _merge(parts, group)
        del parts[group.cell]
    for group in standing_groups(moves):
        _merge(parts, group)
        sides = circuit.parts[group.cell].sides
        parts[group.cell] = Part("resistor", sides, name_of(group), ohms=group.ohms)
    _prune(parts)
    return Circuit(circuit.rows, circuit.columns, parts)


def _bare(layout: Layout) -> Parts:
    """Only sources, resistances and wires: an ammeter is a wire, and a voltmeter a gap."""
    circuit, gaps, parts = layout.circuit, gaps_of(layout), {}
    for number, (cell, part) in enumerate(zip(layout.cells, layout.parts, strict=True)):
        if part.kind in WIRES:
            parts[cell] = part
        elif layout.ohms[number] or part.kind in (*SOURCES, *JOINTS):
            parts[cell] = replace(part, name=circuit.names.get(cell, ""))
        elif cell not in gaps:
            parts[cell] = _wire(part.sides[0] + "".join(ways_on(layout, cell, part.sides[0])))
    return parts


def _merge(parts: Parts, whole: Group) -> None:
    """Leave only the group's own cell. Inner groups go first, so that outer ones can cut them."""
    groups = [whole]
    for group in groups:
        groups += group.members
    for group in reversed(groups):
        for member in group.members:
            part = parts[member.cell]
            if member.cell == group.cell:
                continue
            if part.kind in SOURCES:
                parts[member.cell] = replace(part, ohms=0)
            elif group.joint == "series":
                parts[member.cell] = _wire(part.sides)
            else:
                del parts[member.cell]


def _prune(parts: Parts) -> None:
    """Take back every wire that leads nowhere."""
    waiting = list(parts)
    while waiting:
        part = parts.get(cell := waiting.pop())
        if part is None or part.kind not in WIRES:
            continue
        linked = "".join(side for side in part.sides if _faces(parts, cell, side))
        if part.kind == "crossing":
            linked = "".join(side for side in linked if OPPOSITE[side] in linked)
        if len(linked) < 2:
            del parts[cell]
        elif linked != part.sides:
            parts[cell] = _wire(linked)
        else:
            continue
        waiting += [neighbour(cell, side) for side in part.sides]


def _faces(parts: Parts, cell: Cell, side: str) -> bool:
    other = parts.get(neighbour(cell, side))
    return other is not None and OPPOSITE[side] in other.sides


def _wire(sides: str) -> Part:
    return Part("wire", in_order(sides))

"""All that a click with a part in hand may mean."""

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import with_part, with_wire
from chalkgrid.solvers.circuit.editing.facing import facing
from chalkgrid.solvers.circuit.editing.leads import (
    is_locked,
    is_on_board,
    is_part,
    ports_beside,
    way,
)
from chalkgrid.solvers.circuit.editing.linking import linked
from chalkgrid.solvers.circuit.editing.naming import keeping_names
from chalkgrid.solvers.circuit.editing.placing import placed
from chalkgrid.solvers.circuit.game.rules import is_fixed, is_spare_for, locked
from chalkgrid.solvers.circuit.kinds import Trait, has
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

_CROWDED = 3
"""Right beside the part, the meter would leave no room for their labels."""


def put_down(circuit: Circuit, cell: Cell, part: Part) -> tuple[Circuit, Cell]:
    """The circuit, and the cell that the part went to. Raises `InputError`."""
    under, where = circuit.parts.get(cell), cell
    if under and under.kind == part.kind == "crossing":
        return with_part(circuit, cell, Part("wire", SIDES)), cell
    is_mending = part.spare and circuit.puzzle is not None and circuit.puzzle.has_fault
    if under and is_mending and is_spare_for(part, under):
        return with_part(circuit, cell, replace(under, fault="", spare=True)), cell
    is_measured = under and is_part(circuit, cell) and len(under.sides) > 1
    if under and is_measured and has(part, Trait.READS_VOLTAGE) and under.kind != part.kind:
        where = put_across(circuit, cell, part)[1]
        after = keeping_names(lambda named: put_across(named, cell, part)[0], circuit)
    elif is_fixed(circuit, cell) and len(part.sides) > 1:
        raise locked()
    else:
        after = keeping_names(placed, circuit, cell, linked(circuit, cell, part))
    return facing(circuit, after, where), where


def put_across(circuit: Circuit, cell: Cell, meter: Part) -> tuple[Circuit, Cell]:
    """The circuit with a voltmeter and two leads across this part, and where the meter stands."""
    ends = circuit.parts[cell].sides[0], circuit.parts[cell].sides[-1]
    options = []
    for side in SIDES:
        near = neighbour(cell, side)
        along = "WE" if side in "NS" else "NS"
        for place, extra in ((neighbour(near, side), 0), (near, _CROWDED)):
            is_free = not ({near, place} & circuit.parts.keys() or is_locked(circuit, place))
            for sides in (along, along[::-1]) if is_free and is_on_board(circuit, place) else ():
                after = with_part(circuit, place, replace(meter, sides=sides))
                if wired := _wired(after, place, cell, ends):
                    crossings = len(wired.cells_of("crossing"))
                    cost = len(wired.parts) + extra + 5 * crossings + (OPPOSITE[side] in ends)
                    options.append((cost, place, wired))
    if not options:
        raise InputError(
            "A voltmeter goes across a part, and needs free cells beside it and wire at its ends."
        )
    _, place, wired = min(options, key=lambda option: option[0])
    return wired, place


def _wired(circuit: Circuit, meter: Cell, part: Cell, ends: tuple[str, str]) -> Circuit | None:
    for own, end in zip(circuit.parts[meter].sides, ends, strict=True):
        lead = way(circuit, {(meter, own): 0}, ports_beside(circuit, part, end))
        if lead is None:
            return None
        circuit = with_wire(circuit, lead)
    return circuit

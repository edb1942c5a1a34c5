"""A voltmeter goes across a part, never in its place."""

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing import with_part, with_wire
from chalkgrid.solvers.circuit.leads import is_locked, is_on_board, ports_beside, way
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

_CROWDED = 3
"""Right beside the part, the meter would leave no room for their labels."""


def put_across(circuit: Circuit, cell: Cell, meter: Part) -> tuple[Circuit, Cell]:
    """The circuit with the meter and its two leads, and where the meter stands."""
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

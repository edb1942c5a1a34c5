"""All that a click with a part in hand may mean."""

from msgspec.structs import replace

from chalkgrid.solvers.circuit.across import put_across
from chalkgrid.solvers.circuit.editing import with_part
from chalkgrid.solvers.circuit.facing import facing
from chalkgrid.solvers.circuit.game.rules import is_fixed, is_spare_for, locked
from chalkgrid.solvers.circuit.kinds import Trait, has
from chalkgrid.solvers.circuit.leads import is_part
from chalkgrid.solvers.circuit.linking import linked
from chalkgrid.solvers.circuit.naming import keeping_names
from chalkgrid.solvers.circuit.parts import SIDES, Part
from chalkgrid.solvers.circuit.placing import placed
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell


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

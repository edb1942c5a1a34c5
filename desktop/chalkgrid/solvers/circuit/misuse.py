"""The usual ways in which pupils connect a meter wrongly."""

from contextlib import suppress

from chalkgrid.solvers.circuit.editing.cells import erased, with_part
from chalkgrid.solvers.circuit.kinds import LOADS, SOURCES, SWITCHES, Trait
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import Part, in_order
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.steady.resistance import merged_nodes
from chalkgrid.solvers.shared.run import Cell

_MAX_TRIED = 4


def voltmeter_in_series(solution: Solution) -> Cell | None:
    """In a circuit that is open for no other reason: a wire in its place would feed a load."""
    circuit = solution.circuit
    is_switched_off = not all(map(solution.layout.is_closed, circuit.cells_of(*SWITCHES)))
    if solution.state != "open" or is_switched_off or circuit.changes_in_time():
        return None
    for cell in circuit.cells_with(Trait.READS_VOLTAGE)[:_MAX_TRIED]:
        with suppress(NoAnswerError):
            wire = Part("wire", in_order(circuit.parts[cell].sides))
            mended = solve_direct(with_part(circuit, cell, wire))
            if any(mended.current(load) for load in circuit.cells_of(*LOADS)):
                return cell
    return None


def ammeter_across_source(solution: Solution) -> tuple[Cell, Cell] | None:
    """The ammeter, and the source whose poles nothing but that ammeter joins."""
    circuit = solution.circuit
    meters = [
        cell for cell in circuit.cells_with(Trait.READS_CURRENT) if not circuit.parts[cell].ohms
    ]
    if not meters or not _shorted(solution.layout):
        return None
    # A lamp with no resistance makes a short circuit too, which is not the ammeter's fault.
    bare = erased(circuit, circuit.cells_with(Trait.FIXED_RESISTANCE, Trait.INDUCTIVE))
    shorted = _shorted(Layout(bare, solution.layout.position))
    for meter in meters[:_MAX_TRIED]:
        if freed := shorted - _shorted(Layout(erased(bare, [meter]), solution.layout.position)):
            return meter, min(freed)
    return None


def _shorted(layout: Layout) -> set[Cell]:
    """The sources whose poles are joined with no resistance."""
    node, circuit = merged_nodes(layout), layout.circuit
    return {
        cell
        for cell in circuit.cells_of(*SOURCES)
        if len({node[layout.net_at(cell, side)] for side in circuit.parts[cell].sides}) == 1
    }

"""The usual ways in which pupils connect a meter or a wire wrongly."""

from contextlib import suppress
from itertools import islice

from chalkgrid.solvers.circuit.editing.cells import erased, with_part
from chalkgrid.solvers.circuit.kinds import LOADS, SOURCES, SWITCHES, Trait, has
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


def bypassed(solution: Solution) -> tuple[Cell, tuple[Cell, ...]] | None:
    """A load that the current goes round, lamps first, and the cells of the way that it takes."""
    circuit, layout = solution.circuit, solution.layout
    at_fault = {cell for fault in solution.faults for cell in fault.loop}
    loads = dict.fromkeys([*circuit.cells_with(Trait.LIGHT), *circuit.cells_of(*LOADS)])
    joined = (cell for cell in loads if _has_joined_ends(layout, cell))
    for load in islice(joined, _MAX_TRIED):
        # A switch in the load's own lead joins its ends too, but carries none of this current.
        way = tuple(
            cell
            for cell in _way_round(layout, load)
            if (cell in at_fault if at_fault else solution.current(cell))
        )
        if way:
            return load, way
    return None


def short_circuit(solution: Solution) -> tuple[Cell, tuple[Cell, ...]] | None:
    """A source that only its own resistance limits, and the cells that join its poles."""
    for cell in solution.circuit.cells_of(*SOURCES):
        is_driven = not has(solution.circuit.parts[cell], Trait.NON_OHMIC) and solution.current(
            cell
        )
        if is_driven and _has_joined_ends(solution.layout, cell):
            return cell, _way_round(solution.layout, cell)
    return None


def _has_joined_ends(layout: Layout, cell: Cell) -> bool:
    number = layout.index[cell]
    is_apart = layout.first_point[number] != layout.second_point[number]
    is_joined = layout.first[number] == layout.second[number]
    return bool(is_joined and is_apart and len(layout.parts[number].sides) == 2)


def _way_round(layout: Layout, cell: Cell) -> tuple[Cell, ...]:
    number = layout.index[cell]
    points = layout.way(int(layout.first_point[number]), int(layout.second_point[number]), [])
    return tuple(each for each in layout.cells_along(points) if each != cell)


def _shorted(layout: Layout) -> set[Cell]:
    """The sources whose poles are joined with no resistance."""
    node, circuit = merged_nodes(layout), layout.circuit
    return {
        cell
        for cell in circuit.cells_of(*SOURCES)
        if len({node[layout.net_at(cell, side)] for side in circuit.parts[cell].sides}) == 1
    }

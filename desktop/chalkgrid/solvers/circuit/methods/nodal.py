"""Nodal analysis as it is written out: nodes, equations, potentials, currents, power balance."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.methods.working import Stop, WorkingStep, beyond_the_methods
from chalkgrid.solvers.circuit.network.layout import Layout, Mask
from chalkgrid.solvers.circuit.network.linear import Indices
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.primitives import Branch, Coil, Emf, Heater, Junction, Resistor
from chalkgrid.solvers.circuit.quantities import leak_amps, noise_volts
from chalkgrid.solvers.shared.run import Cell

MAX_NODES_WRITTEN = 24
MAX_PARTS_WRITTEN = 48
"""A bigger circuit takes each stage in one step."""


class Nodes(NamedTuple):
    """The solution that the steps are read from, and each net's node number (-1 for none)."""

    solution: Solution
    number: Indices
    total: int

    def ends(self, cell: Cell) -> tuple[int, int]:
        layout = self.solution.layout
        part = layout.index[cell]
        return int(self.number[layout.first[part]]), int(self.number[layout.second[part]])

    def branch(self, cell: Cell) -> Branch:
        return self.solution.layout.branch(self.solution.layout.index[cell])

    def is_curved(self, cell: Cell) -> bool:
        branch = self.branch(cell)
        return isinstance(branch, Junction) or (isinstance(branch, Heater) and branch.rise > 0)

    def potential(self, node: int) -> float:
        """What a diode's leak or rounding leaves of a zero is zero."""
        volts = float(self.solution.potentials[np.argmax(self.number == node)])
        return volts if abs(volts) >= noise_volts(self.solution) else 0.0


class NodalStep(WorkingStep, frozen=True):
    nodes: Nodes


class Colour(NodalStep, frozen=True):
    """One node is found, or with None all of them."""

    line = "node"
    node: int | None


class Ground(NodalStep, frozen=True):
    line = "ground"
    milestone = True
    grounds: tuple[int, ...]


class Fix(NodalStep, frozen=True):
    """A part without resistance fixes the difference of two potentials."""

    line = "source"
    cell: Cell


class Kirchhoff(NodalStep, frozen=True):
    """The currents that leave a node, through these parts, add up to zero."""

    line = "kirchhoff"
    node: int | None
    cells: tuple[Cell, ...]


class Potentials(NodalStep, frozen=True):
    line = "solve"
    milestone = True


class Current(NodalStep, frozen=True):
    line = "current"
    cell: Cell | None


class Balance(NodalStep, frozen=True):
    line = "balance"
    milestone = True
    given: float
    taken: float


def nodal(solution: Solution) -> Iterator[WorkingStep]:
    layout, response = solution.layout, solution.response
    if beyond := beyond_the_methods(layout):
        yield Stop("compound", beyond)
        return
    batteries = layout.are(Emf) & ~response.dead[layout.first]
    if not batteries.any():
        yield Stop("fault" if solution.faults else "no-source")
        return
    powered = np.unique(response.island[layout.first[batteries]])
    carries = layout.are(Emf, Coil, Resistor, Heater, Junction)
    carries &= np.isin(response.island[layout.first], powered)
    carries &= batteries | (layout.first != layout.second) | (layout.ohms > 0)
    grounds = response.ground[powered]
    number = number_nodes(layout, carries, grounds)
    nodes = Nodes(solution, number, int(number.max()) + 1)

    ground = Ground(nodes, tuple(range(len(grounds))))
    if nodes.total > MAX_NODES_WRITTEN or carries.sum() > MAX_PARTS_WRITTEN:
        yield from (Colour(nodes, None), ground, Kirchhoff(nodes, None, ()))
        yield from (Potentials(nodes), Current(nodes, None))
    else:
        yield from _written_out(ground, [layout.cells[part] for part in np.flatnonzero(carries)])
    yield _balance(nodes)


def number_nodes(layout: Layout, parts: Mask, grounds: Indices) -> Indices:
    """Ground comes first, and the other nodes in the order in which these parts are read."""
    met = np.append(grounds, np.column_stack([layout.first[parts], layout.second[parts]]))
    nets = met[np.sort(np.unique(met, return_index=True)[1])]
    number = np.full(layout.nets, -1)
    number[nets] = np.arange(len(nets))
    return number


def _written_out(ground: Ground, cells: list[Cell]) -> Iterator[WorkingStep]:
    nodes = ground.nodes

    for node in range(nodes.total):
        yield Colour(nodes, node)
    yield ground
    joining = [cell for cell in cells if len(set(nodes.ends(cell))) == 2]
    for cell in joining:
        if not nodes.branch(cell).ohms and not nodes.is_curved(cell):
            yield Fix(nodes, cell)
    for node in range(len(ground.grounds), nodes.total):
        yield Kirchhoff(nodes, node, tuple(cell for cell in joining if node in nodes.ends(cell)))
    yield Potentials(nodes)
    # Ohm's law gives the resistors' currents, and the current law then gives the others.
    for cell in sorted(cells, key=lambda cell: not nodes.branch(cell).ohms):
        yield Current(nodes, cell)


def _balance(nodes: Nodes) -> Balance:
    """The batteries' emf · I against the heat in every resistance and diode."""
    solution = nodes.solution
    layout = solution.layout
    # A two-sided part's current is what enters at the side of its first point.
    count = len(layout.parts)
    amps = (solution.arm_amps * (layout.ports == layout.first_point[:count, None])).sum(axis=1)
    amps[abs(amps) < leak_amps(solution)] = 0
    given = -(layout.values("volts") * layout.are(Emf))[:count] @ amps
    curved, ohms = layout.are(Junction, Heater)[:count], layout.ohms[:count]
    taken = np.where(curved, solution.volts[:count] * amps, ohms * amps**2).sum()
    return Balance(nodes, float(given) + 0.0, float(taken))

"""The state in which a circuit on direct current stays, whatever its past."""

from contextlib import suppress

import numpy as np

from chalkgrid.solvers.circuit.network.failures import DivergenceError
from chalkgrid.solvers.circuit.network.layout import Layout, Mask
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.modes import unit_emfs
from chalkgrid.solvers.circuit.network.ports import STAND_IN, Ports, PortView
from chalkgrid.solvers.circuit.network.response import Response, conductances
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.wiring import Latched
from chalkgrid.solvers.circuit.primitives import Emf
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.resting import at_rest

_TOLERANCE = 1e-9
_FEW_PORTS, _ROUGH_ROUNDS = 8, 30


def solve_direct(circuit: Circuit, latched: Latched = frozenset()) -> Solution:
    """Raises `NoAnswerError`. `latched` is where the latches start from."""
    return at_rest(circuit, _solve, latched)


def _solve(layout: Layout, latched: Latched) -> tuple[Response, Numbers]:
    conductance, emf = conductances(layout), layout.values("volts") * layout.are(Emf)
    high = {cell for cell, _ in latched}
    for number, source in layout.all_of(Emf).items():
        if source.wave.shape == "latch" and layout.cell_of(number) not in high:
            emf[number] = 0
    ports = Ports(layout, _TOLERANCE)
    if not len(ports.numbers):
        return Response(layout, conductance, emf[:, None]), np.ones(1)
    tangents = _Tangents(layout, ports, conductance, emf, ports.is_coupled)
    volts = ports.switch_on(tangents.voltages, _first_guess(layout, ports, emf))
    matrix, fed = ports.tangent(volts)
    ports.require_bearable(matrix @ volts + fed)
    # A diode that feeds a charged capacitor tends to no voltage at all, and never quite arrives.
    volts[(abs(volts) < 1e-10) & (abs(matrix @ volts) < 1e-15)] = 0
    tangents.voltages(*ports.tangent(volts))
    return tangents.response, tangents.inputs


def _first_guess(layout: Layout, ports: Ports, emf: Numbers) -> Numbers:
    """With a case for every port, the network is solved once for all of Newton's rounds. That
    loses digits, so the exact rounds follow, and it is tried only where one answer is possible."""
    count = len(ports.numbers)
    if ports.are_smooth and count <= _FEW_PORTS:
        rough = _Tangents(layout, ports, conductances(layout), emf, np.ones(count, np.bool_))
        with suppress(DivergenceError):
            return ports.settle(np.zeros(count), rough.voltages, _ROUGH_ROUNDS)[0]
    return np.zeros(count)


class _Tangents:
    """The circuit with each port replaced by the tangent to its curve. A transistor's two
    junctions drive each other, which no conductance does, so they must be `coupled`: each has a
    case of its own."""

    response: Response
    inputs: Numbers

    def __init__(
        self, layout: Layout, ports: Ports, conductance: Numbers, emf: Numbers, coupled: Mask
    ) -> None:
        self._layout, self._ports, self._conductance = layout, ports, conductance
        self._is_coupled, self._coupled = coupled, ports.numbers[coupled]
        self._emf = np.column_stack([emf, unit_emfs(layout, self._coupled)])
        self._view: PortView | None = None
        conductance[self._coupled] = STAND_IN

    def voltages(self, matrix: Numbers, fed: Numbers) -> Numbers:
        ports, is_coupled, is_lone = self._ports, self._is_coupled, ~self._is_coupled
        lone = ports.numbers[is_lone]
        if len(lone):
            slopes = matrix.diagonal()[is_lone]
            self._conductance[lone] = 1 / (1 / slopes + ports.ohms[is_lone])
            self._emf[lone, 0] = -fed[is_lone] / slopes
        if len(lone) or self._view is None:
            self._view = self._solve()
        response, volts, self.inputs = self.response, np.zeros(len(fed)), np.ones(1)
        if len(self._coupled):
            own, own_fed = matrix[is_coupled][:, is_coupled], fed[is_coupled]
            found = self._view.voltages(response.volts[self._coupled, 0], own, own_fed)
            volts[is_coupled] = found
            self.inputs = np.append(1, self._view.emfs(found, own @ found + own_fed))
        if len(lone):
            drops = response.drops[lone] @ self.inputs
            lost = ports.ohms[is_lone] * self._conductance[lone] * drops
            volts[is_lone] = response.volts[lone] @ self.inputs - lost
        return volts

    def _solve(self) -> PortView:
        layout, coupled = self._layout, self._coupled
        self.response = response = Response(layout, self._conductance, self._emf)
        ohms, dead = self._ports.ohms[self._is_coupled], response.dead[layout.first[coupled]]
        return PortView(response.volts[coupled, 1:], response.drops[coupled, 1:], ohms, dead)

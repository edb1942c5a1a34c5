"""Solving a steady state again and again, until no part wants to switch."""

from collections.abc import Callable
from math import inf

import numpy as np

from chalkgrid.solvers.circuit.network.curves import Warming
from chalkgrid.solvers.circuit.network.latches import Latches
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.wiring import Latched, position_of
from chalkgrid.solvers.circuit.primitives import Heater
from chalkgrid.solvers.circuit.problem import Circuit


def at_rest(
    circuit: Circuit,
    solve: Callable[[Layout, Latched], tuple[Response, Numbers]],
    latched: Latched = frozenset(),
) -> Solution:
    first = Layout(circuit, position_of(circuit, inf, latched), standing=True)
    latches = Latches(first)

    def solved(latched: Latched) -> tuple[Solution, list[float]]:
        position = position_of(circuit, inf, latched)
        layout = first if position == first.position else Layout(circuit, position, standing=True)
        response, inputs = solve(layout, latched)
        heats = np.array([_heat(response, inputs, *each) for each in layout.all_of(Heater).items()])
        margins = latches.soonest_to_melt(latches.margins(latched, response, inputs, heats), heats)
        return Solution(response, inputs, heats=heats, latched=latched), margins

    return latches.come_to_rest(latched, solved)[1]


def _heat(response: Response, inputs: Numbers, number: int, heater: Heater) -> float:
    warming = Warming(heater)
    warming.at(float(abs(response.volts[number] @ inputs)) * response.layout.are(Heater)[number])
    return warming.heat

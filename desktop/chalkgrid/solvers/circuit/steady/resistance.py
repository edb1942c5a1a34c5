"""The resistance between two points, as a number and as an exact fraction."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations
from math import inf, isclose

import numpy as np

from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Indices, Network, components
from chalkgrid.solvers.circuit.network.response import conductances
from chalkgrid.solvers.circuit.network.solution import Solution, Terminal
from chalkgrid.solvers.circuit.primitives import (
    Branch,
    Coil,
    Emf,
    Heater,
    Junction,
    Resistor,
    Winding,
)

_MAX_EXACT_RESISTORS = 40


def resistance_between(layout: Layout, one: Terminal, other: Terminal) -> float:
    """What an ohmmeter reads with every source at 0 V; capacitors and diodes are gaps to it."""
    conductance = conductances(layout)
    node = merged_nodes(layout, Emf)
    start, end = node[layout.net_at(*one)], node[layout.net_at(*other)]
    network = Network(
        layout.nets,
        np.append(node[layout.first], start),
        np.append(node[layout.second], end),
        np.append(conductance, 0),
    )
    if network.component[start] != network.component[end]:
        return inf
    fed = np.zeros((2, len(conductance) + 1, 3))
    fed[0, -1] = -1
    return float(network.solve(np.zeros_like(fed[0]), fed)[0][-1, 0])


def exact_resistance(solution: Solution) -> Fraction | None:
    """The total resistance of a small circuit of resistors and one battery."""
    layout, source = solution.layout, solution.source
    if source is None or solution.total_resistance is None or solution.is_rms:
        return None
    resistors = np.flatnonzero(layout.are(Resistor, Heater) & (layout.ohms > 0))
    is_curved = layout.are(Junction).any() or any(h.rise for h in layout.all_of(Heater).values())
    if len(resistors) > _MAX_EXACT_RESISTORS or is_curved or layout.are(Emf).sum() > 1:
        return None
    if not all(map(_is_decimal, layout.ohms[[*resistors, layout.index[source]]])):
        return None
    node = merged_nodes(layout)
    beside: dict[int, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))

    def join(one: int, other: int, conductance: Fraction) -> None:
        if one != other:
            beside[one][other] = beside[other][one] = beside[one][other] + conductance

    for part in resistors:
        join(node[layout.first[part]], node[layout.second[part]], 1 / _typed(layout.ohms[part]))
    battery = layout.index[source]
    plus, minus = node[layout.first[battery]], node[layout.second[battery]]
    # A star of resistors acts as a mesh between its tips, which removes its centre.
    while inner := set(beside) - {plus, minus}:
        centre = min(inner, key=lambda net: len(beside[net]))
        star = beside.pop(centre)
        total = sum(star.values())
        for tip in star:
            del beside[tip][centre]
        for one, other in combinations(star, 2):
            join(one, other, star[one] * star[other] / total)
    return _typed(layout.ohms[battery]) + (0 if plus == minus else 1 / beside[plus][minus])


def merged_nodes(layout: Layout, *also: type[Branch]) -> Indices:
    """A label for each net, the same across lamps and coils that have no resistance."""
    ideal = layout.are(Resistor, Coil, Winding, *also) & (layout.ohms == 0)
    return components(layout.nets, layout.first[ideal], layout.second[ideal])


def _typed(ohms: float) -> Fraction:
    """The decimal that was typed, rather than the binary fraction nearest to it."""
    return Fraction(f"{ohms:.12g}")


def _is_decimal(ohms: float) -> bool:
    """False for a thermistor's, say, which comes from a formula and has no exact fraction."""
    return isclose(_typed(ohms), ohms, rel_tol=1e-15)

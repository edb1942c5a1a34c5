"""Windings that share a core.

Each enters the network as a plain conductance with a case of its own, in which it alone has an
emf. The laws of the ideal transformer then say how much of those cases every other case needs.
"""

import numpy as np

from chalkgrid.solvers.circuit.network.failures import DivergenceError
from chalkgrid.solvers.circuit.network.layout import Layout, Mask
from chalkgrid.solvers.circuit.network.linear import Numbers


def core_emfs(layout: Layout, volts: Numbers, amps: Numbers, dead: Mask, cases: int) -> Numbers:
    """The amounts of all cases, the windings' last, that make up each of the first `cases`."""
    numbers = sorted(number for core in layout.cores for number, _ in core)
    laws = []
    for *windings, (core, _) in layout.cores:
        for number, turns in windings:
            idle = np.arange(volts.shape[1]) == cases + numbers.index(number)
            laws.append(idle if dead[number] else volts[number] - turns * volts[core])
        laws.append(amps[core] + sum(turns * amps[number] for number, turns in windings))
    table = np.array(laws, volts.dtype)
    table /= abs(table[:, cases:]).max(axis=1, keepdims=True).clip(1e-300)
    try:
        emfs = np.linalg.solve(table[:, cases:], -table[:, :cases])
    except np.linalg.LinAlgError:
        forced = (number for number in numbers if not volts[number, cases:].any())
        raise DivergenceError(layout.cell_of(next(forced, numbers[0]))) from None
    return np.vstack([np.eye(cases), emfs])

"""A circuit's own rates of decay and oscillation, which set the scales of time and frequency."""

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.network.failures import DivergenceError
from chalkgrid.solvers.circuit.network.layout import Layout, Mask
from chalkgrid.solvers.circuit.network.linear import Indices, Numbers
from chalkgrid.solvers.circuit.network.response import Response, conductances
from chalkgrid.solvers.circuit.primitives import Coil, Feed, Winding

MAX_CELLS_TIMES_CASES = 25_000
"""Past this, setting a run up would take seconds, in which it could not be cancelled."""
_RESOLVED = 1e-7
_CONDUCTING_OHMS = 1.0


def admittances(layout: Layout, rate: complex) -> Numbers:
    """Conductances, with rate · C for a capacitor and 1 / (rate · L) for a coil."""
    admittance = conductances(layout) + rate * layout.values("farads")
    admittance[layout.are(Winding)] = 1
    coils = layout.are(Coil)
    admittance[coils] = 1 / (rate * layout.values("henries")[coils])
    return admittance


def unit_emfs(layout: Layout, numbers: Indices) -> Numbers:
    """A case for each of these branches, in which it alone has an emf, of 1 V."""
    if len(layout.parts) * len(numbers) > MAX_CELLS_TIMES_CASES:
        raise InputError(
            "With this many filled cells, a circuit that changes in time can have at most {most} "
            "capacitors, coils and diodes.",
            most=MAX_CELLS_TIMES_CASES // len(layout.parts),
        )
    emf = np.zeros((len(layout.owner), len(numbers)))
    emf[numbers, np.arange(len(numbers))] = 1
    return emf


def natural_rates(layout: Layout, conducting: Mask | None = None) -> Numbers:
    """The complex rates λ of the circuit's free motions e^(λt), with these junctions on."""
    stores = layout.stores
    if not len(stores):
        return np.zeros(0, complex)
    is_coil = layout.are(Coil)[stores]
    farads, henries = layout.values("farads")[stores], layout.values("henries")[stores]
    ohms = _typical(layout.ohms[(layout.ohms > 0) & ~layout.are(Feed)])
    probe = _typical(farads * ohms + henries / ohms)
    admittance = admittances(layout, 1 / probe)
    if conducting is not None:
        admittance[conducting] = 1 / (layout.ohms[conducting] + _CONDUCTING_OHMS)
    try:
        response = Response(layout, admittance, unit_emfs(layout, stores))
    except DivergenceError:
        return np.zeros(0, complex)  # The run itself will say so.
    # One backward Euler step multiplies a motion by 1 / (1 - λ · probe).
    step = np.where(is_coil[:, None], -response.drops[stores], response.volts[stores])
    factors = np.linalg.eigvals(step).astype(complex)
    moving = factors[(abs(factors) > _RESOLVED) & (abs(1 - factors) > _RESOLVED)]
    return np.asarray((1 - 1 / moving) / probe)


def _typical(values: Numbers) -> float:
    return float(np.exp(np.log(values).mean())) if len(values) else 1.0

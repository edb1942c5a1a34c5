"""The working for alternating current: reactances, impedance, current, phase and power."""

from collections.abc import Iterator
from math import tau

from chalkgrid.solvers.circuit.kinds import STORES
from chalkgrid.solvers.circuit.methods.working import WorkingStep
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.steady.alternating import frequency
from chalkgrid.solvers.shared.run import Cell


class Omega(WorkingStep, frozen=True):
    line = "omega"
    hertz: float


class Reactance(WorkingStep, frozen=True):
    cell: Cell
    ohms: float
    """Negative for a capacitor."""

    @property
    def line(self) -> str:  # type: ignore[override]
        return "coil" if self.ohms > 0 else "capacitor"


class Impedance(WorkingStep, frozen=True):
    line = "impedance"
    milestone = True
    ohms: complex


class RmsCurrent(WorkingStep, frozen=True):
    line = "current"
    milestone = True
    volts: float
    ohms: complex


class Phase(WorkingStep, frozen=True):
    line = "phase"
    volts: float
    ohms: complex


def phasors(solution: Solution) -> Iterator[WorkingStep]:
    circuit = solution.circuit
    yield Omega(frequency(circuit))
    omega = tau * frequency(circuit)
    for cell in circuit.cells_of(*STORES):
        part = circuit.parts[cell]
        yield Reactance(cell, omega * part.henries or -1 / (omega * part.farads))
    if solution.source and (ohms := impedance(solution)):
        volts = abs(solution.layout.branch(solution.layout.index[solution.source]).volts) / 2**0.5
        yield from (Impedance(ohms), RmsCurrent(volts, ohms), Phase(volts, ohms))


def impedance(solution: Solution) -> complex | None:
    """The total impedance, without the trace of rounding in a part that should be zero."""
    ohms = solution.total_resistance
    if ohms is None:
        return None
    real, imaginary = (
        each if abs(each) > 1e-10 * abs(ohms) else 0 for each in (ohms.real, ohms.imag)
    )
    return complex(real, imaginary)

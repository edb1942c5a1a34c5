"""Two circuits with known answers: one for the sparse solver, and one for Newton's method."""

from math import isclose

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import resistor
from chalkgrid.solvers.circuit.examples.textbook import bridge
from chalkgrid.solvers.circuit.steady.direct import solve_direct

_BRIDGE_OHMS = 68000 / 179
_COLLECTOR_AMPS = 1.320829e-3
"""As ngspice gives it."""


def check_circuits() -> None:
    ohms = solve_direct(bridge()).total_resistance
    if not isclose(abs(ohms or 0), _BRIDGE_OHMS):
        raise ValueError(f"the sparse solver gave {ohms} for the bridge")
    picture = """
        ┌┬┐
        │ac
        E├T
        │be
        └┴┘"""
    bias = {"a": resistor(47e3), "b": resistor(10e3), "c": resistor(2200), "e": resistor(1000)}
    stage = sketch(picture, E=part("battery", volts=12), T=part("npn", "NWS"), **bias)
    amps = solve_direct(stage).through((2, 2))
    if not isclose(abs(amps or 0), _COLLECTOR_AMPS, rel_tol=1e-5):
        raise ValueError(f"the transistor's collector took {amps} A")

"""One quantity of one part, followed through time or frequency."""

from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.kinds import LOGIC, SOURCES, model_of
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.solution import ENTERING, Solution, main_side
from chalkgrid.solvers.circuit.parts import SIDES
from chalkgrid.solvers.shared.run import Cell

_GIVING = (*SOURCES, *LOGIC)


class Trace(NamedTuple):
    cell: Cell
    quantity: str
    """`voltage`, `current`, `closed` for a switch, or the name of what the part reports.
    A source's current counts as it leaves."""


def traced_branch(layout: Layout, trace: Trace) -> tuple[int, float]:
    """The branch that a trace reads, and its scale."""
    report = model_of(layout.circuit.parts[trace.cell], layout.standing).report
    if report and report.name == trace.quantity:
        return layout.number_of(trace.cell, report.branch), report.scale
    return layout.index[trace.cell], 1


def trace_row(response: Response, trace: Trace) -> Numbers:
    """The quantity in each of the response's cases."""
    layout = response.layout
    number, scale = traced_branch(layout, trace)
    if trace.quantity != "current":
        return np.asarray(scale * response.volts[number])
    part = layout.parts[number]
    side = SIDES.index(main_side(part))
    link = layout.arm_link[number, side]
    if link < 0:
        return np.zeros(response.volts.shape[1], response.volts.dtype)
    return np.asarray(response.links[link] * ENTERING[side] * (-1 if part.kind in _GIVING else 1))


def trace_value(solution: Solution, trace: Trace) -> complex | None:
    if trace.quantity == "voltage":
        return solution.voltage(trace.cell)
    if trace.quantity == "closed":
        return float(solution.layout.is_closed(trace.cell))
    if trace.quantity != "current":
        return (solution.report(trace.cell) or ("", None))[1]
    amps = solution.through(trace.cell)
    return 0.0 - amps if amps and solution.circuit.parts[trace.cell].kind in _GIVING else amps


def has_value(response: Response, trace: Trace) -> bool:
    """False in an island with a fault, and for a voltage between two islands."""
    number = traced_branch(response.layout, trace)[0]
    if trace.quantity == "current":
        return not response.dead[response.layout.first[number]]
    return bool(response.has_voltage[number])

"""Taking readings, and the straight line through them."""

from collections.abc import Sequence
from contextlib import suppress
from math import isclose
from statistics import linear_regression
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.hiding import shown_resistance, shown_value
from chalkgrid.solvers.circuit.kinds import METERS, Trait, has
from chalkgrid.solvers.circuit.methods.working import Done
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.readings import Column, Logbook
from chalkgrid.solvers.circuit.runs import working
from chalkgrid.solvers.circuit.sliders import Slider, sliders_of
from chalkgrid.solvers.shared.run import Cell, Report

SWEEP_POINTS = 11
_MIN_SHOWN = {"amps": 1e-9, "volts": 1e-7}
"""Anything less is a leak or the tail of a decay, which no school meter shows."""
_BENT_BY = 0.005
"""Points are not on a line if one misses it by this share of their height."""

Taken = dict[Column, float | None]


class Line(NamedTuple):
    intercept: float
    slope: float
    fits: bool
    """Whether the points lie on it."""


def quantity_of(circuit: Circuit, meter: Cell) -> str:
    return "amps" if has(circuit.parts[meter], Trait.READS_CURRENT) else "volts"


def meter_reading(solution: Solution, meter: Cell) -> float | None:
    """Negative where it is connected the wrong way round; RMS for alternating current."""
    field = quantity_of(solution.circuit, meter)
    value = solution.through(meter) if field == "amps" else solution.voltage(meter)
    if value is None:
        return None
    number = abs(value) if solution.is_alternating else value.real
    return float(f"{number:.6g}") if abs(number) >= _MIN_SHOWN[field] else 0.0


def take_reading(solution: Solution, time: float | None = None) -> Taken:
    """The time, where each slider stands unless that is hidden, and every meter."""
    circuit = solution.circuit
    reading: Taken = {} if time is None else {Column("", "seconds"): time}
    for cell, field, *_ in sliders_of(circuit):
        part, name = circuit.parts[cell], circuit.names.get(cell, "")
        is_resistance = has(part, Trait.VARIABLE_RESISTANCE) and field == "position"
        if is_resistance and (ohms := shown_resistance(part)) is not None:
            reading[Column(name, "ohms")] = float(f"{ohms:.6g}")
        elif (value := shown_value(part, field)) is not None:
            reading[Column(name, field)] = value
    for meter in circuit.cells_of(*METERS):
        column = Column(circuit.names[meter], quantity_of(circuit, meter))
        reading[column] = meter_reading(solution, meter)
    return reading


def sweep(circuit: Circuit, slider: Slider, report: Report) -> list[Taken]:
    """Steady readings along a slider, without the places that short the circuit."""
    readings = []
    for point in range(SWEEP_POINTS):
        with suppress(InputError):
            for step in working(slider.moved(circuit, point / (SWEEP_POINTS - 1))):
                report(point / SWEEP_POINTS)
                if isinstance(step, Done) and step.solution and not step.solution.faults:
                    readings.append(take_reading(step.solution))
    return readings


def usual_axes(readings: Logbook) -> tuple[int, int]:
    """The columns to go across and up: U against I, or else a meter against what was changed."""
    last = {field: number for number, (_, field) in enumerate(readings.columns)}
    if "seconds" not in last and {"amps", "volts"} <= last.keys():
        return last["amps"], last["volts"]
    return 0, len(readings.columns) - 1


def fitted_line(points: Sequence[tuple[float, float]]) -> Line | None:
    """By least squares. None until the points stand at two places."""
    if len({x for x, _ in points}) < 2:
        return None
    xs, ys = zip(*points, strict=True)
    slope, intercept = linear_regression(xs, ys)
    height, noise = max(ys) - min(ys), 1e-5 * max(map(abs, ys))
    miss = max(abs(intercept + slope * x - y) for x, y in points)
    return Line(
        intercept if abs(intercept) > 10 * noise else 0,
        slope if height > noise else 0,
        miss <= _BENT_BY * height + noise,
    )


def source_on(circuit: Circuit, line: Line) -> Cell | None:
    """The battery whose ℰ and r a line of U against I gives, if the meters stand so."""
    for cell in circuit.cells_with(Trait.CONSTANT_EMF):
        part = circuit.parts[cell]
        if _near(line.intercept, part.volts) and _near(-line.slope, part.ohms):
            return cell
    return None


def _near(measured: float, true: float) -> bool:
    return isclose(measured, true, rel_tol=0.01)

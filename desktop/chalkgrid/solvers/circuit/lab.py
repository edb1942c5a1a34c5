"""Taking readings, and the straight line through them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.hiding import shown_resistance, shown_value
from chalkgrid.solvers.circuit.kinds import METERS, Trait, has
from chalkgrid.solvers.circuit.methods.working import Done
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.readings import Column, Logbook, Point
from chalkgrid.solvers.circuit.runs import working
from chalkgrid.solvers.circuit.sliders import Slider, sliders_of
from chalkgrid.solvers.shared.choosing import division
from chalkgrid.solvers.shared.run import Cell, Report

SWEEP_POINTS = 11
DIVISIONS_TO_A_NUMBER = 5
_MAX_NUMBERS = 6
_MIN_SHOWN = {"amps": 1e-9, "volts": 1e-7}
"""Anything less is a leak or the tail of a decay, which no school meter shows."""
_BENT_BY = 0.005
"""Points are not on a line if one misses it by this share of their height."""

Taken = dict[Column, float | None]


class Line(NamedTuple):
    intercept: float
    slope: float
    fits: bool
    """Whether the points lie on it, within their errors."""
    intercept_error: float = 0
    slope_error: float = 0
    """The most that the errors of the points can move each."""


class Dial(NamedTuple):
    """A meter's scale, which runs from zero."""

    full: float
    unit: str

    @property
    def division(self) -> float:
        return division(self.full, _MAX_NUMBERS) / DIVISIONS_TO_A_NUMBER

    @property
    def error(self) -> float:
        return self.division / 2

    def holds(self, value: float) -> bool:
        return -self.error < value < self.full + self.error


def dial_of(circuit: Circuit, meter: Cell, largest: float = 0) -> Dial:
    """The meter's own range, or else the least round one that holds the largest reading."""
    part = circuit.parts[meter]
    full = part.max_amps or part.max_volts or division(largest, 1)
    return Dial(full, RANGES[quantity_of(circuit, meter)].unit)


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


def meter_columns(circuit: Circuit) -> list[Column]:
    meters = circuit.cells_of(*METERS)
    return [Column(circuit.names[meter], quantity_of(circuit, meter)) for meter in meters]


def settings_of(circuit: Circuit, time: float | None = None) -> Taken:
    """The time, and where each slider stands unless that is hidden."""
    reading: Taken = {} if time is None else {Column("", "seconds"): time}
    for cell, field, *_ in sliders_of(circuit):
        part, name = circuit.parts[cell], circuit.names.get(cell, "")
        is_resistance = has(part, Trait.VARIABLE_RESISTANCE) and field == "position"
        if is_resistance and (ohms := shown_resistance(part)) is not None:
            reading[Column(name, "ohms")] = float(f"{ohms:.6g}")
        elif (value := shown_value(part, field)) is not None:
            reading[Column(name, field)] = value
    return reading


def take_reading(solution: Solution, time: float | None = None) -> Taken:
    circuit = solution.circuit
    values = (meter_reading(solution, meter) for meter in circuit.cells_of(*METERS))
    return settings_of(circuit, time) | dict(zip(meter_columns(circuit), values, strict=True))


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


def fitted_line(points: Sequence[Point]) -> Line | None:
    """By least squares, and through the origin if the errors allow it. None until the points
    stand at two places."""
    middle = fmean([point.x for point in points] or [0])
    spread = sum((point.x - middle) ** 2 for point in points)
    if len({point.x for point in points}) < 2 or not spread:
        return None
    slopes = [(point.x - middle) / spread for point in points]
    line = _weighted(points, [1 / len(points) - middle * each for each in slopes], slopes)
    if line.intercept and abs(line.intercept) <= line.intercept_error:
        squares = sum(point.x**2 for point in points)
        direct = _weighted(points, [0] * len(points), [point.x / squares for point in points])
        return direct if direct.fits else line
    return line


def _weighted(
    points: Sequence[Point], intercepts: Sequence[float], slopes: Sequence[float]
) -> Line:
    """The intercept and the slope are sums of the heights with these weights, and so their
    errors are sums of the points' errors."""
    ys = [point.y for point in points]
    intercept, slope = _dot(intercepts, ys), _dot(slopes, ys)
    errors = [point.y_error + abs(slope) * point.x_error for point in points]
    height, noise = max(ys) - min(ys), 1e-5 * max(map(abs, ys))
    # The line itself is drawn through points that are off, so it may miss one by a little more.
    fits = all(
        abs(intercept + slope * point.x - point.y) <= 1.5 * error + _BENT_BY * height + noise
        for point, error in zip(points, errors, strict=True)
    )
    return Line(
        intercept if abs(intercept) > 10 * noise else 0,
        slope if height > noise else 0,
        fits,
        _dot(map(abs, intercepts), errors),
        _dot(map(abs, slopes), errors),
    )


def _dot(weights: Iterable[float], values: Sequence[float]) -> float:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def source_on(circuit: Circuit, line: Line) -> Cell | None:
    """The battery whose ℰ and r a line of U against I gives, if the meters stand so."""
    for cell in circuit.cells_with(Trait.CONSTANT_EMF):
        part = circuit.parts[cell]
        is_emf = _near(line.intercept, part.volts, line.intercept_error)
        if is_emf and _near(-line.slope, part.ohms, line.slope_error):
            return cell
    return None


def _near(measured: float, true: float, error: float) -> bool:
    return abs(measured - true) <= error + 0.01 * abs(true)

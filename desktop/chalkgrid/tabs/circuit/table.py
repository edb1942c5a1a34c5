"""A run's numbers as rows, in SI units."""

from collections.abc import Iterator, Sequence
from math import isnan

import numpy as np

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.logic import level_trace, levels
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.alternating import Curve
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.view import trace_name, unit_of
from chalkgrid.tabs.circuit.words.lab import column_signs
from chalkgrid.tabs.circuit.words.parts import kind_title
from chalkgrid.tabs.circuit.words.units import unit_name

Rows = Iterator[Sequence[str | int | float | None]]


def _titled(name: str, unit: str) -> str:
    return f"{name}, {unit_name(unit)}"


def _number(value: complex | None) -> float | None:
    if value is None or isnan(value.real):
        return None
    return float(f"{abs(value) if isinstance(value, complex) else value + 0.0:.10g}")


def cells_table(solution: Solution) -> Rows:
    circuit, names = solution.circuit, solution.circuit.names
    units = _titled("I", "A"), _titled("U", "V"), _titled("P", "W")
    yield [tr("row"), tr("column"), tr("part"), tr("name"), *units]
    for cell, part in sorted(circuit.parts.items()):
        watts = None if part.kind in WIRES else solution.power(cell)
        values = map(_number, (solution.current(cell), solution.voltage(cell), watts))
        yield [cell[0] + 1, cell[1] + 1, kind_title(part), names.get(cell), *values]


def readings_table(circuit: Circuit) -> Rows:
    """A column whose readings have errors is followed by a column of these."""
    book = circuit.readings
    columns: list[list[str | float | None]] = []
    for at, sign in enumerate(column_signs(circuit, book.columns)):
        unit = RANGES[book.columns[at].field].unit
        values = [row[at] for row in book.rows]
        numbers = [_number(value * 100 if value and unit == "%" else value) for value in values]
        columns.append([_titled(sign, unit) if unit else sign, *numbers])
        if any(row[at] for row in book.errors):
            columns.append([_titled(f"Δ{sign}", unit), *(row[at] or None for row in book.errors)])
    return zip(*columns, strict=True)


def traces_table(history: Recording, traces: Sequence[Trace], signs: Sequence[int] = ()) -> Rows:
    names = history.circuit.names
    yield [_titled("t", "s"), *(_titled(trace_name(names, t), unit_of(t)) for t in traces)]
    columns = (
        history.values(trace) * (100 if unit_of(trace) == "%" else sign)
        for trace, sign in zip(traces, signs or [1] * len(traces), strict=True)
    )
    for values in np.column_stack([history.times(), *columns]):
        yield [_number(value) for value in values.tolist()]


def lanes_table(history: Recording, lanes: Sequence[Cell]) -> Rows:
    """The first moment, each one at which a level changes, and the last."""
    circuit = history.circuit
    yield [_titled("t", "s"), *(circuit.names[cell] for cell in lanes)]
    columns = (levels(circuit, cell, history.values(level_trace(circuit, cell))) for cell in lanes)
    table = np.column_stack([history.times(), *columns])
    changes = np.diff(np.nan_to_num(table[:, 1:], nan=-1), axis=0, prepend=-2) != 0
    changes[-1:] = True
    for time, *values in table[changes.any(axis=1)].tolist():
        yield [_number(time), *(None if isnan(level) else int(level) for level in values)]


def response_table(names: dict[tuple[int, int], str], curves: dict[Trace, Curve]) -> Rows:
    titles = [_titled("f", "Hz")]
    columns = [curve.hertz for curve in curves.values()][:1]
    for trace, curve in curves.items():
        name = trace_name(names, trace)
        titles += [_titled(name, unit_of(trace)), _titled(f"arg {name}", "°")]
        columns += [abs(curve.values), np.angle(curve.values, deg=True)]
    yield titles
    for values in zip(*(column.tolist() for column in columns), strict=True):
        yield [_number(value) for value in values]

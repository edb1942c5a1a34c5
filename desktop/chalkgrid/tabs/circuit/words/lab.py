"""The letters of a lab's quantities, and what the line through its readings says."""

from collections.abc import Sequence
from decimal import Decimal
from math import floor, log10
from typing import NamedTuple

from chalkgrid.language import tr
from chalkgrid.language.numbers import localize
from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.circuit.hiding import hidden_values
from chalkgrid.solvers.circuit.kinds import SOURCES, Trait, has
from chalkgrid.solvers.circuit.lab import Line, source_on
from chalkgrid.solvers.circuit.parts import RANGES, Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.readings import Column
from chalkgrid.solvers.circuit.sliders import Slider
from chalkgrid.tabs.circuit.words.fields import field_text, field_title, main_field, shown_values
from chalkgrid.tabs.circuit.words.names import EMF, WrittenNames
from chalkgrid.tabs.circuit.words.units import common_unit, plain, quantity, unit_name

_SIGNS = {
    "amps": "I",
    "volts": "U",
    "ohms": "R",
    "watts": "P",
    "farads": "C",
    "henries": "L",
    "hertz": "f",
    "seconds": "t",
    "celsius": "t°",
    "lux": "E",
    "light": "E",
    "position": "x",
    "phase": "φ",
    "turns": "N",
}
_OF_A_SOURCE = {"volts": EMF, "ohms": "r"}
_DIGITS = 3
_MAX_UNKNOWNS = 4


def sign_of(part: Part | None, field: str) -> str:
    """The textbook's letter for a value, or else its title."""
    if part and part.kind in SOURCES and field in _OF_A_SOURCE:
        return _OF_A_SOURCE[field]
    return _SIGNS.get(field) or field_title(part or Part("wire", ""), field)


def _of_part(sign: str, name: str) -> str:
    """R₁ stands for its own resistance; the resistance of H₁ is R(H₁)."""
    return name if name.startswith(sign) else f"{sign}({name})" if name else sign


def column_signs(circuit: Circuit, columns: Sequence[Column]) -> list[str]:
    """I and U, and with the part's name only where two columns have the same letter."""
    cells, written = {name: cell for cell, name in circuit.names.items()}, WrittenNames(circuit)
    signs = [sign_of(circuit.parts[cells[n]] if n in cells else None, f) for n, f in columns]
    names = [written[cells[name]] if name in cells else name for name, _ in columns]
    return [
        _of_part(sign, name) if signs.count(sign) > 1 or name.startswith(sign) else sign
        for sign, name in zip(signs, names, strict=True)
    ]


class ColumnHead(NamedTuple):
    """Of a column or an axis, whose numbers are all in one unit."""

    title: str
    factor: float


def headings(circuit: Circuit) -> list[ColumnHead]:
    readings, found = circuit.readings, []
    for number, sign in enumerate(column_signs(circuit, readings.columns)):
        unit = RANGES[readings.columns[number].field].unit
        largest = max((abs(row[number] or 0) for row in readings.rows), default=0)
        name, factor = common_unit(largest, unit)
        found.append(ColumnHead(f"{sign}, {name}" if name else sign, factor))
    return found


def slider_label(circuit: Circuit, slider: Slider) -> str:
    part, name = circuit.parts[slider.cell], WrittenNames(circuit)[slider.cell]
    if has(part, Trait.VARIABLE_RESISTANCE) and slider.field == "position":
        return f"{name} = {shown_values(part)[0]}"
    value, sign = field_text(part, slider.field, _DIGITS), sign_of(part, slider.field)
    is_main = slider.field == main_field(part.kind)
    return (
        f"{name}: {value}" if is_main and name[0] != sign else f"{_of_part(sign, name)} = {value}"
    )


def unknowns(circuit: Circuit) -> str:
    hidden = [Column(circuit.names[cell], field) for cell, field in hidden_values(circuit)]
    signs = column_signs(circuit, hidden)
    return ", ".join(signs[:_MAX_UNKNOWNS]) + ("…" if len(signs) > _MAX_UNKNOWNS else "")


def with_error(value: float, error: float, unit: str) -> str:
    """(4.5 ± 0.3) V. The error has one digit, or two if it begins with 1 or 2, and the value
    ends at the same place."""
    if not error:
        return quantity(value, unit, _DIGITS)
    name, factor = common_unit(max(abs(value), error), unit)
    rounded = float(f"{error * factor:.2g}")
    places = -floor(log10(rounded))
    if rounded * 10.0**places < 3 and round(rounded, places) != rounded:
        places += 1
    size, doubt = (f"{round(each * factor, places):.{max(places, 0)}f}" for each in (value, error))
    return f"({localize(size)} ± {localize(doubt)}) {name}".replace(" ", NO_BREAK)


def table_entry(value: float, error: float) -> str:
    """3.0±0.1: as it was written, with both numbers ending at the same place."""
    if not error:
        return plain(value, _DIGITS)
    numbers = [Decimal(f"{each:.4g}").normalize() for each in (value, error)]
    places = max(0, *(-int(each.as_tuple().exponent) for each in numbers))
    return "±".join(localize(f"{each:.{places}f}") for each in numbers)


def line_in_words(circuit: Circuit, across: int, up: int, line: Line) -> tuple[str, str]:
    """Its equation, and what that means."""
    columns = circuit.readings.columns
    signs = column_signs(circuit, columns)
    x_unit, y_unit = (RANGES[columns[axis].field].unit for axis in (across, up))
    if not line.fits:
        return "", tr("The points do not lie on a straight line.")
    if (x_unit, y_unit) == ("A", "V"):
        slope = quantity(abs(line.slope), "Ω", _DIGITS)
    else:
        size = abs(line.slope) * 100 ** ((y_unit == "%") - (x_unit == "%"))
        slope = f"{plain(size, _DIGITS)} {unit_name(y_unit) or 1}/{unit_name(x_unit) or 1}"
    start = quantity(line.intercept, y_unit, _DIGITS) if line.intercept or not line.slope else ""
    sign = ("− " if line.slope < 0 else "+ ") if start else ("−" if line.slope < 0 else "")
    term = f"{sign}{slope} · {signs[across]}" if line.slope else ""
    equation = " ".join(filter(None, (f"{signs[up]} =", start, term)))
    if (x_unit, y_unit) == ("V", "A") and line.slope:
        ohms, volts = 1 / line.slope, -line.intercept / line.slope
        volts_error = (line.intercept_error + abs(volts) * line.slope_error) * abs(ohms)
        line = Line(volts, ohms, True, volts_error, line.slope_error * ohms**2)
    elif (x_unit, y_unit) != ("A", "V"):
        return equation, ""
    return equation, _meaning(circuit, line)


def _meaning(circuit: Circuit, line: Line) -> str:
    """Of U against I."""
    ohms = with_error(abs(line.slope), line.slope_error, "Ω")
    if source_on(circuit, line):
        return f"{EMF} = {with_error(line.intercept, line.intercept_error, 'V')}, r = {ohms}"
    return f"R = U / I = {ohms}" if line.slope > 0 and not line.intercept else ""

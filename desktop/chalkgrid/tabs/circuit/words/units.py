"""Quantities as the reader writes them: 18 mA, 4,7 кОм."""

from cmath import phase
from decimal import Decimal
from functools import lru_cache
from math import degrees

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language import locale, tr, tr_noop, trc
from chalkgrid.language.numbers import localize, read_number, superscript
from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.circuit.parts import RANGES

_RARE_UNITS = (
    tr_noop("lx"),
    tr_noop("A·h"),
    tr_noop("V·s"),
    tr_noop("N·m"),
    tr_noop("N·m·s"),
    tr_noop("kg·m²"),
    tr_noop("J/K"),
)
_UNPREFIXED = "", "°", "°C", "K", "lx", "rad/s", "kg·m²"
_WRITTEN_IN_TENTHS = "A", "V", "Ω", "W", "J"
"""Textbooks write half an ampere as 0.5 A."""
_MIN_POWER, _MAX_POWER = -15, 12


def unit_name(unit: str) -> str:
    # Signs, not words: they are looked up for every label, and have no grammar to translate.
    return locale().units.get(unit) or (tr(unit) if unit in _RARE_UNITS else unit)


def prefix(power: int) -> str:
    return locale().prefixes[(power - _MIN_POWER) // 3]


def _rounded(value: float, digits: int) -> str:
    """A half goes up, as at school: 0.5625 is 0.563."""
    return f"{value * (1 + 1e-13) + 0.0:.{digits - 1}e}"


def plain(value: float, digits: int = 4) -> str:
    """A bare number, with a power of ten only where it would be long."""
    rounded = Decimal(_rounded(value, digits)).normalize()
    power = rounded.adjusted()
    if -5 < power < 7:
        return localize(f"{rounded:f}")
    return f"{localize(f'{rounded.scaleb(-power):f}')}·10{superscript(power)}"


def quantity(value: float, unit: str, digits: int = 4) -> str:
    if unit == "%":
        return f"{plain(100 * value, digits)}{NO_BREAK}%"
    return _written(_rounded(value, digits), unit, digits, locale().code, localize("."))


@lru_cache(maxsize=4096)
def _written(number: str, unit: str, digits: int, *region: str) -> str:
    """A board repeats a few numbers many times, in every frame."""
    value, rounded = float(number), Decimal(number).normalize()
    power = _power(rounded, unit)
    if unit == "°":
        return f"{plain(value, digits)}°"
    if not power:
        return f"{plain(value, digits)}{NO_BREAK}{unit_name(unit)}".strip()
    return f"{localize(f'{rounded.scaleb(-power):f}')}{NO_BREAK}{prefix(power)}{unit_name(unit)}"


def common_unit(largest: float, unit: str) -> tuple[str, float]:
    """For a scale or a column that goes up to this value: "mA", and the factor that gives it."""
    if unit == "%":
        return unit, 100
    power = _power(Decimal(f"{largest or 1:.2e}"), unit)
    return prefix(power) + unit_name(unit), 10.0**-power


def _power(value: Decimal, unit: str) -> int:
    """Of the prefix that it is written with."""
    power = value.adjusted() // 3 * 3
    is_plain = (
        unit in _UNPREFIXED
        or (value.adjusted() == -1 and unit in _WRITTEN_IN_TENTHS)
        or (unit == "s" and power > 0)
        or not _MIN_POWER <= power <= _MAX_POWER
    )
    return 0 if is_plain else power


def reading(value: complex | None, unit: str, digits: int = 4) -> str:
    """What a meter shows: a signed number, a phasor's size, or that there is no number."""
    if value is None:
        return trc("value", "undefined")
    return quantity(abs(value) if isinstance(value, complex) else value, unit, digits)


def angle(phasor: complex) -> str:
    return f"{plain(round(degrees(phase(phasor)), 1))}°"


def rectangular(ohms: complex) -> str:
    sign = "−" if ohms.imag < 0 else "+"
    return f"({plain(ohms.real)} {sign} {plain(abs(ohms.imag))}j){NO_BREAK}{unit_name('Ω')}"


def typed(text: str, unit: str) -> float:
    """In SI units."""
    if (value := read_number(text, unit)) is None:
        raise InputError(
            "“{text}” is not a value that fits here. Write it as 470, 4.7k or 4k7.",
            text=excerpt(text),
        )
    return float(value)


def typed_field(text: str, field: str) -> float:
    """A part's value from what was typed, with its limits told in the same units."""
    limits = RANGES[field]
    value = typed(text, limits.unit)
    if not limits.holds(value):
        if field == "ohms" and value < 0:
            raise InputError("A resistance cannot be negative.")
        raise InputError(
            "{value} is out of range: use {least} to {most}.",
            value=quantity(value, limits.unit),
            least=quantity(limits.least, limits.unit),
            most=quantity(limits.most, limits.unit),
        )
    return value


def place(cell: tuple[int, int]) -> str:
    return tr("row {row}, column {column}", row=cell[0] + 1, column=cell[1] + 1)

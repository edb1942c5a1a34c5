"""Values as people write them: 4k7, 4.7k, 4,7 кОм, 2R2, 1e-6, 10 µF."""

import re
from decimal import Decimal

from chalkgrid.errors import InputError, excerpt

_UNITS = {
    "Ω": ("ohms", "ohm", "ом", "ω", "r"),
    "V": ("volts", "volt", "вольт", "v", "в"),
    "A": ("amps", "amp", "a", "а"),
    "F": ("f", "ф"),
    "H": ("h", "гн"),
    "Hz": ("hz", "гц"),
    "W": ("w", "вт"),
    "s": ("sec", "сек", "s", "с", "c"),
    "%": ("%",),
    "°": ("°", "deg", "град"),
    "°C": ("°c", "°с", "c", "с", "°"),
    "K": ("k", "к"),
    "J/K": ("j/k", "дж/к"),
    "lx": ("lux", "lx", "лк"),
    "A·h": ("a·h", "ah", "а·ч", "ач"),
    "V·s": ("v·s", "vs", "в·с"),
    "N·m": ("n·m", "nm", "н·м"),
    "N·m·s": ("n·m·s", "nms", "н·м·с"),
    "kg·m²": ("kg·m", "кг·м"),
    "": (),
}
# Only milli and mega are told apart by their case.
_BY_CASE = {"m": -3, "м": -3, "M": 6, "М": 6}
_POWERS = {
    "": 0,
    "f": -15,
    "p": -12,
    "n": -9,
    "u": -6,
    "µ": -6,
    "μ": -6,
    "k": 3,
    "meg": 6,
    "g": 9,
    "t": 12,
    "ф": -15,
    "п": -12,
    "н": -9,
    "мк": -6,
    "к": 3,
    "г": 9,
    "т": 12,
}
_MAX_LETTERS = 40
_SIGNS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
_POWER_OF_TEN = re.compile(r"[·×*]10(?:\^|(?=[⁻⁰¹²³⁴-⁹]))")
_GROUP_SPACE = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))")
_PLAIN = re.compile(
    r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?)"
    r"(?: ?/ ?([1-9][0-9]*))? ?([^0-9]*)"
)
_LETTER_AS_POINT = re.compile(r"([+-]?[0-9]*)([^0-9. ]{1,2})([0-9]+) ?([^0-9]*)")
_COMMA_OR_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


def parse_value(text: str, unit: str, decimal_comma: bool = False) -> float:
    """The number in SI units. `decimal_comma` says that 4,700 cannot mean thousands."""
    tidy = _GROUP_SPACE.sub(
        "",
        " ".join(
            _POWER_OF_TEN.sub("e", text)
            .replace("m²", "m")
            .replace("м²", "м")
            .translate(_SIGNS)
            .split()
        ),
    )
    if not decimal_comma and _COMMA_OR_THOUSANDS.match(tidy):
        raise InputError(
            "“{text}” can be read in two ways: leave the comma out, or write a point.",
            text=excerpt(text),
        )
    value = _read(tidy.replace(",", "."), unit) if len(tidy) <= _MAX_LETTERS else None
    if value is None:
        raise InputError(
            "“{text}” is not a value that fits here. Write it as 470, 4.7k or 4k7.",
            text=excerpt(text),
        )
    is_percent = unit == "%" and ("%" in text or value >= 1)
    return float(value / 100 if is_percent else value)


def _read(text: str, unit: str) -> Decimal | None:
    if found := _PLAIN.fullmatch(text):
        number, power = Decimal(found[1]) / Decimal(found[2] or 1), _power(found[3], unit)
    elif (found := _LETTER_AS_POINT.fullmatch(text)) and found[4].lower() in ("", *_UNITS[unit]):
        number, power = Decimal(f"{found[1]}.{found[3]}"), _power(found[2], unit)
    else:
        return None
    return None if power is None else number.scaleb(power)


def _power(letters: str, unit: str) -> int | None:
    """The power of ten in a prefix that the unit may follow."""
    prefix = letters.replace(" ", "")
    for name in _UNITS[unit]:
        if prefix.lower().endswith(name):
            prefix = prefix[: -len(name)]
            break
    else:
        if prefix in ("F", "Ф"):  # Farads where they do not belong, rather than femto.
            return None
    return _BY_CASE.get(prefix, _POWERS.get(prefix.lower()))

"""Units and their prefixes as people type them, in English and in Russian."""

# Beside each sign stand its look-alikes from the other alphabet, such as a Latin B for В.
_SPELLINGS = {
    "Ω": "ohms ohm омов ома ом om oм оm ω r",
    "V": "volts volt вольта вольт v в b",
    "A": "amperes ampere amps amp ампера ампер a а",
    "F": "farads farad фарад f ф",
    "H": "henries henry генри h гн",
    "Hz": "hertz герц hz гц",
    "W": "watts watt ватта ватт w вт bт",
    "s": "seconds second секунды секунд sec сек s с c",
    "C": "coulombs coulomb кулонов кулона кулон кл c",
    "J": "joules joule джоулей джоуля джоуль дж j",
    "%": "%",
    "°": "° degrees degree градусов градуса градус deg град",
    "°C": "°c °с c с °",
    "K": "k к",
    "J/K": "j/k дж/к",
    "lx": "lux lx лк",
    "rad/s": "rad/s рад/с",
    "A·h": "a·h ah а·ч ач",
    "V·s": "v·s vs в·с",
    "N·m": "n·m nm н·м",
    "N·m·s": "n·m·s nms н·м·с",
    "kg·m²": "kg·m² kg·m кг·м² кг·м",
    "": "",
}
# Only milli and mega are told apart by their case.
_BY_CASE = {"": 0, "m": -3, "м": -3, "M": 6, "М": 6}
_PREFIXES = {
    -15: "f ф",
    -12: "p п pico пико",
    -9: "n н nano нано",
    -6: "u µ μ мк micro микро",
    -3: "milli милли",
    3: "k к kilo kil кило",
    6: "meg mega мега",
    9: "g г",
    12: "t т",
}
_POWERS = {name: power for power, names in _PREFIXES.items() for name in names.split()}


def power_of_prefix(letters: str, unit: str) -> int | None:
    """The power of ten in what follows a number: a prefix, the unit, or both and then any words."""
    words = letters.split()
    for count in range(len(words), 0, -1):
        start = "".join(words[:count]).rstrip(".,")
        for name in _SPELLINGS[unit].split():
            if start.lower().endswith(name) and (power := _power(start[: -len(name)])) is not None:
                return power
    # Farads where they do not belong, rather than femto.
    return None if letters in ("F", "Ф") else _power(letters)


def _power(prefix: str) -> int | None:
    return _BY_CASE.get(prefix, _POWERS.get(prefix.lower()))

"""Random circuits such as a textbook sets, and a reader of the arithmetic that is printed."""

import re
from math import atan, degrees, pi, sqrt
from random import Random

from msgspec.structs import replace

from chalkgrid.solvers.circuit.examples.sketch import part
from chalkgrid.solvers.circuit.parts import neighbour
from chalkgrid.solvers.circuit.problem import Circuit

OHMS = 1, 2, 3, 4, 5, 6, 7, 10, 12, 15, 33, 100, 470, 1500, 0.5


def nested(random, leaves, count):
    """Parts in random groups: a part is a function of its sides, a group is (joint, members)."""
    if count == 1:
        return random.choice(leaves)
    cut = random.randint(1, count - 1)
    members = [nested(random, leaves, cut), nested(random, leaves, count - cut)]
    return random.choice(["series", "parallel"]), members


def drawn(source, load, method="auto"):
    """Both run from left to right, one above the other, and their ends are joined."""
    parts, links = {}, set()

    def wire(*corners):
        (row, column), (last_row, last_column) = corners
        links.update(((row, c), "E") for c in range(column, last_column))
        links.update(((r, column), "S") for r in range(row, last_row))

    def draw(item, row, left):
        """Returns the column where it ends, and its height."""
        if callable(item):
            parts[row, left + 1] = item("WE")
            wire((row, left), (row, left + 2))
            return left + 2, 1
        joint, members = item
        right, height, ends = left, 0, []
        for member in members:
            if joint == "series":
                right, own = draw(member, row, right)
                height = max(height, own)
            else:
                end, own = draw(member, row + height, left + 1)
                ends.append((row + height, end))
                right, height = max(right, end + 1), height + own
        for end in ends:
            wire(end, (end[0], right))
            wire((end[0], left), (end[0], left + 1))
        for column in (left, right) if ends else ():
            wire((row, column), (ends[-1][0], column))
        if ends:
            wire((row, right), (row, right + 1))
        return right + bool(ends), height

    columns, rows = draw(("parallel", [source, load]), 0, 0)
    links.remove(((0, columns - 1), "E"))
    sides = {}
    for cell, side in links:
        sides.setdefault(cell, set()).add(side)
        sides.setdefault(neighbour(cell, side), set()).add("W" if side == "E" else "N")
    wires = {cell: part("wire", "".join(own)) for cell, own in sides.items()}
    return Circuit(rows, columns, wires | parts, method)


def maker(kind, random=None, **values):
    """Each value is one, or a tuple to choose from. With `random`, it faces either way."""

    def make(sides):
        chosen = {k: random.choice(v) if isinstance(v, tuple) else v for k, v in values.items()}
        return part(kind, sides[:: random.choice([1, -1])] if random else sides, **chosen)

    return make


def school_circuit(seed):
    random = Random(seed)
    resistor = maker("resistor", random, ohms=OHMS)
    lamp = maker("lamp", random, ohms=OHMS)
    battery = maker("battery", random, volts=(1.5, 4.5, 6, 9, 12, 20), ohms=(0, 0, 0.5, 1, 2))
    capacitor = maker("capacitor", random, farads=(1e-6, 2e-6, 3e-6, 4.7e-6, 1e-5))
    coil = maker("inductor", random, henries=(0.01, 0.1, 0.25))

    def beside(kind, **values):
        return "parallel", [resistor, maker(kind, random, **values)]

    def after(kind, **values):
        return "series", [resistor, maker(kind, random, **values)]

    plain = [resistor] * 4 + [lamp, beside("voltmeter"), after("ammeter")]
    plain += [after("switch", closed=(True, True, False)), after("fuse", amps=1000, ohms=(0, 0.1))]
    topic, count = seed % 6, random.randint(1, 5)
    if topic == 0:
        return drawn(battery, nested(random, plain, count))
    if topic == 1:
        return drawn(("series", [battery, battery]), nested(random, plain, count))
    if topic == 2:
        others = [("parallel", [resistor, nested(random, [capacitor], 2)]), after("ideal_diode")]
        others += [("series", [resistor, coil])]
        return drawn(battery, ("series", [resistor, nested(random, [resistor, *others], count)]))
    if topic == 3:
        return drawn(battery, nested(random, [capacitor], count))
    if topic == 4:
        branches = [("series", [battery, resistor]), nested(random, [resistor], 1 + count % 2)]
        return drawn(("series", [battery, resistor]), ("parallel", branches))
    sine = maker("sine", random, volts=(10, 220), hertz=(50, 400), rms=(True, False))
    members = random.sample([resistor, capacitor, coil], random.randint(1, 3))
    return drawn(sine, (random.choice(["series", "series", "parallel"]), members))


def asking(circuit, *sought):
    return replace(circuit, find=tuple(sought), method="auto")


_PREFIXES = {"f": -15, "p": -12, "n": -9, "µ": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9}
_NUMBER = re.compile(
    r"(?<![\w.])([0-9]+(?:\.[0-9]+)?)(?:·10(⁻?[⁰¹²³⁴-⁹]+))?"
    r"(?:°|\xa0(%|rad/s|([fpnµmkMG]?)(?:Hz|[VAΩWFHCJs])))?"
)
_SYMBOL = re.compile(r"(?!π|arctan)[^\W\d₀-₉²][₀-₉]*(?:\([^\s()]+\))?[′″]?")
_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def _scale(found):
    power = int(found[2].translate(_DIGITS)) if found[2] else 0
    return 10.0 ** (power + (-2 if found[3] == "%" else _PREFIXES[found[4] or ""]))


def last_place(text):
    """What a one in the last digit of a printed number is worth. It has four digits at least."""
    found = _NUMBER.search(text)
    whole, _, decimals = found[1].partition(".")
    unwritten = max(0, 4 - len((whole + decimals).lstrip("0")))
    return 10.0 ** -(len(decimals) + unwritten) * _scale(found)


def symbols_in(text):
    return _SYMBOL.findall(_NUMBER.sub("1", text).replace("arctan", ""))


def worked_out(text, known=None):
    """The value of an English formula in SI units, with the `known` values for its letters."""
    values = []

    def kept(value):
        values.append(value)
        return f"[{len(values) - 1:b}]".replace("0", "-").replace("1", "+")

    text = _NUMBER.sub(lambda found: kept(float(found[1]) * _scale(found)), text)
    text = _SYMBOL.sub(lambda found: kept(known[found[0]]), text.replace("arctan", "∠"))
    text = text.replace("π", kept(pi))
    text = re.sub(r"(?<=[\])²])(?=[\[(])", "*", text)
    text = re.sub(
        r"\[([-+]+)\]",
        lambda found: f"({values[int(found[1].replace('-', '0').replace('+', '1'), 2)]!r})",
        text,
    )
    for sign, code in (("−", "-"), ("·", "*"), ("²", "**2"), ("√", "root"), ("∠", "angle")):
        text = text.replace(sign, code)
    return eval(text, {"root": sqrt, "angle": lambda ratio: degrees(atan(ratio))})

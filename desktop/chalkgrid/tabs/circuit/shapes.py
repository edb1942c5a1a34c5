"""The parts' symbols as data, in hundredths of a cell from its middle.

A part with two sides lies with its first on the left. A gate has its output on the right. Any
other has its anchor on the left, and of its other two terminals the earlier one above.

Lines are runs of x,y points with a semicolon between runs. A run may begin with a letter:
`o x,y r,r` is a circle, `a x,y rx,ry from,sweep` an arc, and `q` or `c` makes the points after the
first those of quadratic or cubic curves.
"""

from typing import NamedTuple

from chalkgrid.language import trc
from chalkgrid.solvers.circuit.hiding import has_inner
from chalkgrid.solvers.circuit.kinds import Trait, has, is_indicator
from chalkgrid.solvers.circuit.parts import Part


class Shape(NamedTuple):
    reach: tuple[int, ...]
    """Where the wires end: left and right, and for a gate also above and below."""
    lines: str = ""
    filled: str = ""
    """The inside, which a lamp lights."""
    solid: str = ""
    upright: str = ""
    """Lines that stay upright however the part is turned."""
    text: str = ""
    level: str = ""
    """Tinted, to show how much of it is in use."""
    anchor: int = 0
    leads: tuple[str, str] = ("", "")
    """From the upper pin to the top of the cell, and to its far side."""


class Pose(NamedTuple):
    """How a part is to be drawn just now."""

    ansi: bool = False
    is_on: bool = False
    """A switch is closed, a fuse has melted, or a lamp has burnt out."""
    level: float = 0
    facing: str = ""
    """The side at which a winding meets its partner."""


def _box(left: int, right: int, half: int) -> str:
    return f"{left},{-half} {right},{-half} {right},{half} {left},{half} {left},{-half}"


def _humps(y: int) -> str:
    return ";".join(f"a {x},{y} 7,13 180,-180" for x in (-21, -7, 7, 21))


_CIRCLE, _BOX = "o 0,0 20,20", _box(-27, 27, 11)
_TRIANGLE = "-13,-14 13,0 -13,14 -13,-14"
_PLUS = "-33,-15 -25,-15; -29,-19 -29,-11"
_PULSE = "-11,6 -5,6 -5,-7 5,-7 5,6 11,6"
_PLATES, _MINUS_PLATE = "-6,-21 -6,21", _box(4, 8, 10)
_LIGHT = "-45,-22 -32,-14; -38,-13 -31,-13 -34,-19; -45,22 -32,14; -38,13 -31,13 -34,19"

GROUND = Shape((4,), "-4,-18 -4,18; 5,-11 5,11; 14,-4 14,4")
LABEL = Shape((8,), "o 0,0 8,8", "o 0,0 8,8")
AMMETER = Shape((20, 20), f"{_CIRCLE}; {_PLUS}", _CIRCLE, upright="-8,9 0,-11 8,9; -5,3 5,3")
_GALVANOMETER = AMMETER._replace(upright="", text="G")
VOLTMETER = AMMETER._replace(upright="-8,-9 0,11 8,-9")
MOTOR = AMMETER._replace(lines=_CIRCLE, upright="-8,8 -8,-8 0,3 8,-8 8,8")
SINE = Shape((20, 20), f"{_CIRCLE}; {_PLUS}", _CIRCLE, upright="c -12,0 -4,-26 4,26 12,0")
PULSE = SINE._replace(upright=_PULSE)
CAPACITOR = Shape((6, 6), "-6,-21 -6,21; 6,-21 6,21")
COIL = Shape((28, 28), _humps(0))
THERMISTOR = Shape((27, 27), f"{_BOX}; -26,20 -15,20 17,-20", _BOX)
PHOTORESISTOR = Shape(
    (23, 23), f"o 0,0 23,23; {_box(-16, 16, 7)}; -23,0 -16,0; 16,0 23,0; {_LIGHT}", "o 0,0 23,23"
)
SOLAR = Shape(
    (23, 23),
    f"o 0,0 23,23; -5,-15 -5,15; -23,0 -5,0; 6,0 23,0; {_LIGHT}",
    "o 0,0 23,23",
    _box(3, 8, 8),
)
LED = Shape(
    (13, 13),
    f"{_TRIANGLE}; 13,-14 13,14; 20,-9 27,-16; 33,-9 40,-16",
    _TRIANGLE,
    "32,-21 29,-10 21,-18; 45,-21 42,-10 34,-18",
)
RELAY = Shape((13, 13), _box(-13, 13, 22), _box(-13, 13, 22))
_OUTPUT = "22,-7 32,0 22,7"
PWM = Shape((22, 22, 22), _box(-22, 22, 22), _box(-22, 22, 22), _OUTPUT, _PULSE)


def battery(part: Part, pose: Pose) -> Shape:
    """Its internal resistance is a small resistor behind the plates."""
    if not has_inner(part):
        return Shape((6, 6), f"{_PLATES}; -23,-14 -15,-14; -19,-18 -19,-10", solid=_MINUS_PLATE)
    inner = "4,0 7,-7 13,7 19,-7 25,7 28,0" if pose.ansi else _box(4, 28, 7)
    plates = "-22,-21 -22,21; -37,-14 -29,-14; -33,-18 -33,-10; -8,0 4,0"
    return Shape((22, 28), f"{plates}; {inner}", solid=_box(-12, -8, 10))


def resistor(part: Part, pose: Pose) -> Shape:
    if pose.ansi:
        return Shape((27, 27), "-27,0 -22,-11 -13,11 -4,-11 4,11 13,-11 22,11 27,0")
    return Shape((27, 27), _BOX, _BOX)


WIPERS = {"rheostat": ((-27, -17), (21, -17)), "potentiometer": ((-20, -14), (-20, 14))}
"""Where the arrow stands at the two ends of its way."""


def _wiper(part: Part) -> list[int]:
    return [round(a + (b - a) * part.position) for a, b in zip(*WIPERS[part.kind], strict=True)]


def rheostat(part: Part, pose: Pose) -> Shape:
    x, body = _wiper(part)[0], _box(-29, 23, 7)
    slider, head = f"33,0 33,-20 {x},-20 {x},-14", f"{x - 5},-17 {x + 5},-17 {x},-7"
    return Shape((29, 33), f"{body}; {slider}", body, head, level=_box(-29, x, 7))


def potentiometer(part: Part, pose: Pose) -> Shape:
    y, body = _wiper(part)[1], _box(-9, 9, 19)
    wiper, head = f"-30,0 -30,{y} -18,{y}", f"-21,{y - 6} -21,{y + 6} -9,{y}"
    leads = "0,-19 0,-28", "0,-19 0,-25 28,-25 28,0"
    return Shape((30,), f"{body}; {wiper}", body, head, anchor=1, leads=leads)


def lamp(part: Part, pose: Pose) -> Shape:
    """An indicator is a lens in a square frame. A burnt-out lamp has only the stubs of its wire."""
    if is_indicator(part):
        return Shape((18, 18), f"{_box(-18, 18, 18)}; o 0,0 11,11", "o 0,0 11,11")
    if pose.is_on:
        wire = "-20,0 -11,0 -6,8; 20,0 11,0 6,-8"
    elif pose.ansi:
        wire = "-20,0 -8,0; a 0,0 8,11 180,-180; 8,0 20,0"
    else:
        wire = "-14,-14 14,14; -14,14 14,-14"
    return Shape((20, 20), f"{_CIRCLE}; {wire}", _CIRCLE)


def fuse(part: Part, pose: Pose) -> Shape:
    wire = "-27,0 -14,0 -8,5; 27,0 14,0 8,-5" if pose.is_on else "-27,0 27,0"
    return Shape((27, 27), f"{_BOX}; {wire}", _BOX)


def switch(part: Part, pose: Pose) -> Shape:
    """Its contacts are rings, unlike a junction's dot, and a closed lever lies on both."""
    lever = "-15,0 15,0" if pose.is_on else "-16,-3 15,-21"
    rings = "o -21,0 6,6; o 21,0 6,6"
    return Shape((27, 27), f"{lever}; {rings}", rings, _box(-15, 15, 3) if pose.is_on else "")


def changeover(part: Part, pose: Pose) -> Shape:
    lever = "-28,0 4,20" if pose.is_on else "-28,0 4,-20"
    leads = "0,-20 0,-28", "0,-20 30,-20 30,0"
    return Shape((28,), lever, solid="o -28,0 5,5; o 0,-20 5,5; o 0,20 5,5", leads=leads)


def accumulator(part: Part, pose: Pose) -> Shape:
    """A cell in a case, which fills from the minus end."""
    case, top = _box(-24, 24, 22), round(24 - 48 * pose.level)
    plates = "-5,-15 -5,15; -24,0 -5,0; 6,0 24,0; -37,-15 -29,-15; -33,-19 -33,-11"
    return Shape((24, 24), f"{case}; {plates}", case, _box(3, 8, 8), level=_box(top, 24, 22))


def diode(part: Part, pose: Pose) -> Shape:
    bar = "13,-14 13,14" + (" 6,14" if has(part, Trait.STABILISES) else "")
    return Shape(
        (13, 13), f"{_TRIANGLE}; {bar}; -13,0 13,0", _TRIANGLE, _TRIANGLE if pose.ansi else ""
    )


def transistor(part: Part, pose: Pose) -> Shape:
    case = "o -6,0 25,25"
    arrow = "-16,6 -3,8 -9,17" if has(part, Trait.REVERSED) else "2,19 -11,17 -4,8"
    lines = f"{case}; -31,0 -17,0; -17,-14 -17,14; -17,-5 0,-17; -17,5 0,17"
    return Shape((31,), lines, case, arrow, anchor=1, leads=("0,-17 0,-28", "0,-17 30,-17 30,0"))


def winding(part: Part, pose: Pose) -> Shape:
    """Beside its partner it leans towards the core between them. The dot marks its start."""
    if pose.facing:
        lines = f"-34,0 -34,-22 -28,-22; {_humps(-22)}; 28,-22 34,-22 34,0; -34,-46 34,-46"
        return Shape((34, 34), lines, solid="o -22,-10 4,4")
    return Shape((28, 28), f"{_humps(0)}; -28,-21 28,-21", solid="o -24,11 4,4")


def gate(part: Part, pose: Pose) -> Shape:
    inverts = part.function in ("not", "nand", "nor")
    plain = {"nand": "and", "nor": "or"}.get(part.function, part.function)
    bubble, out = ("; o 28,0 6,6" if inverts else ""), 34 if inverts else 22
    if not pose.ansi:
        sign = {"not": "1", "and": "&", "or": trc("sign of an OR gate", "≥1"), "xor": "=1"}[plain]
        body = _box(-22, 22, 22)
        return Shape((22, out, 22), body + bubble, body, "" if inverts else _OUTPUT, text=sign)
    curved = "q -22,-22 10,-24 22,0 10,24 -22,22 -8,0 -22,-22"
    back, side, body = {
        "not": (18, 11, "-18,-20 22,0 -18,20 -18,-20"),
        "and": (22, 22, "q -22,-22 -9,-22 0,-22 21,-21 22,0 21,21 0,22 -9,22 -22,22 -22,0 -22,-22"),
        "or": (15, 19, curved),
        "xor": (21, 19, "q -17,-22 12,-24 22,0 12,24 -17,22 -5,0 -17,-22; q -26,-22 -14,0 -26,22"),
    }[plain]
    return Shape((back, out, side), body + bubble, body.split(";")[0])


def ammeter(part: Part, pose: Pose) -> Shape:
    """One that is named G is a galvanometer."""
    return _GALVANOMETER if part.name.startswith("G") else AMMETER

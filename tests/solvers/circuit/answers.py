"""An answer to each level of the game, worked out on paper. = is the level's own part."""

from msgspec.structs import replace

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import resistor
from tests.levels import level

R = {letter: resistor(ohms) for letter, ohms in zip("abc", (200, 500, 1000), strict=True)}
NPN = part("npn", "NWS")

ANSWERS = {
    "loop": ("┌─=─┐ =...= └───┘", {}),
    "ohm": ("┌─b─┐ =...= └───┘", R),
    "series": ("┌a─c┐ =...= └───┘", R),
    "parallel": ("┌┬b┬┐ =└b┘= └───┘", R),
    "mixed": ("┌a┬a┬─┐ │.└a┘.│ =.....= └─────┘", R),
    "torch": ("┌─=─┐ =...= └───┘", {}),
    "bright": ("┌─┬─┐ =.=.= └─┴─┘", {}),
    "any": ("┌─┬=┬─┐ │.│.│.│ │.└=┘.│ =.....= └─────┘", {}),
    "rooms": ("┌─=─┬─=─┐ │...│...│ =...=...= └───┴───┘", {}),
    "staircase": ("..┌─┐.. ┌─=.=─┐ │.└─┘.│ =.....= └─────┘", {}),
    "meters": ("┌─=─=─┬─┐ │.....│.│ =.....=.= └─────┴─┘", {}),
    "slider": ("┌─r─=─┐ =.....= └─────┘", {"r": part("rheostat", ohms=200, position=0.25)}),
    "divider": ("┌─c─┬─┐ │...│.│ =...b.= │...│.│ └───┴─┘", R),
    "bridge": ("┌─┬───┐ │.=...= =.├─=─┤ │.=...x └─┴───┘", {"x": resistor(750)}),
    "garland": ("┌─=─=─┐ =.....= └─x─=─┘", {"x": part("lamp", ohms=20, max_watts=0.25)}),
    "too-much": ("┌─=─=─┐ =.....x └─=─=─┘", {"x": resistor(100)}),
    "network": ("┌=─=┬─┬─┐ │...│.│.= =...=.x.│ │...│.│.= └───┴─┴─┘", {"x": resistor(600)}),
    "led": ("┌─a─a─┐ =.....d └─────┘", {**R, "d": part("led")}),
    "inverter": ("┌x─┬──┐ =..=..= └──┴──┘", {"x": resistor(470)}),
    "stabiliser": (
        "┌x─┬─┬─┐ │..│.│.= =..z.=.= └──┴─┴─┘",
        {"x": resistor(470), "z": part("zener", "SN", volts=5.1, max_watts=1)},
    ),
    "transistor": (
        "┌─┬──┐. │.=..=. =.│..│. │.└x─t. └────┘.",
        {"x": resistor(4700), "t": NPN},
    ),
    "night-light": (
        "┌─┬──┐. │.y..x. │.│..=. =.├──t. │.=..│. └─┴──┘.",
        {"x": resistor(470), "y": resistor(47_000), "t": NPN},
    ),
}


def played(key, picture, **legend):
    start = level(key)
    drawn = sketch(picture.replace("=", "."), **legend).parts
    signs = {(r, c): s for r, line in enumerate(picture.split()) for c, s in enumerate(line)}
    own = {cell: start.parts[cell] for cell, sign in signs.items() if sign == "="}
    return replace(start, parts=drawn | own)


def solved(key):
    picture, legend = ANSWERS[key]
    return played(key, picture, **legend)

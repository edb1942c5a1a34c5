"""The examples in the menu, and variants for worksheets with values that can be worked on paper."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from chalkgrid.language import tr
from chalkgrid.solvers.circuit import devices, labs
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.sketch import part, sketch
from chalkgrid.solvers.circuit.stock import resistor
from chalkgrid.tabs.circuit.gallery import GALLERY
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.frame.view import Settings

_LAB: Settings = {"meters_only": True, "dials": True, "panel": "readings"}
_CURVE: Settings = {**_LAB, "across": 3, "up": 2}
_SETTINGS: dict[Callable[[], Circuit], Settings] = {
    labs.resistance: _LAB,
    labs.emf_and_internal_resistance: _LAB,
    **dict.fromkeys((labs.resistor_curve, labs.lamp_curve, labs.diode_curve), _CURVE),
    devices.multivibrator: {"traces": (Trace((5, 2), "voltage"), Trace((5, 8), "voltage"))},
    devices.mains_supply: {"traces": (Trace((3, 8), "voltage"), Trace((3, 3), "voltage"))},
    devices.relay: {"traces": (Trace((1, 2), "current"), Trace((1, 6), "voltage"))},
}
_ROUND_PAIRS = ((2, 2), (3, 6), (4, 12), (6, 12), (5, 20), (10, 15), (12, 24), (8, 8), (6, 30))
"""Resistances that come to a whole number in parallel."""


def examples() -> Sequence[Example[Circuit]]:
    # Probes and traces belong to the circuit that they were put on, and a tip is for the bare hand.
    return [
        Example(
            tr(title),
            make,
            {"tip": tip, "tool": "wire", **_SETTINGS.get(make, {})},
            group=tr(group) if group else "",
        )
        for group, listed in GALLERY.items()
        for title, make, tip in listed
    ]


def make_variant(like: Circuit, random: Random) -> tuple[Circuit, str]:
    """A circuit for the same method as `like`, and its task."""
    if like.analysis() != "direct":
        return _alternating(random) if like.cells_of("sine") else _charging(random)
    if like.method == "nodal":
        return _two_batteries(random), tr("Find the current through each resistor.")
    task = tr("Find the total resistance and the current through each resistor.")
    scale, milliamps = random.choice((10, 20, 50)), random.choice((10, 20, 30, 40, 60))
    a, d = (scale * random.randint(1, 12) for _ in range(2))
    b, c = (scale * each for each in random.sample(random.choice(_ROUND_PAIRS), 2))
    total: float
    if like.method == "walk":
        picture, total = random.choice(("┌─a─┐ E...b └─c─┘", "┌a─b┐ E...c └───┘")), a + b + c
    else:
        picture, total = random.choice(
            (
                ("┌a┬─┐ E.b.c └─┴─┘", a + b * c / (b + c)),
                ("┌a┬─┐ E.b.c └d┴─┘", a + d + b * c / (b + c)),
            )
        )
    battery = part("battery", volts=total * milliamps / 1000)
    resistors = {name: resistor(ohms) for name, ohms in zip("abcd", (a, b, c, d), strict=True)}
    return replace(sketch(picture, E=battery, **resistors), method=like.method), task


def _two_batteries(random: Random) -> Circuit:
    """Built backwards from whole milliamperes."""
    a, b, c = (100 * random.randint(1, 4) for _ in range(3))
    left, right = (10 * each for each in random.sample((1, 2, 3), 2))
    middle = (left + right) * c
    one, other = (part("battery", volts=(middle + drop) / 1000) for drop in (left * a, right * b))
    resistors = {"a": resistor(a), "b": resistor(b), "c": resistor(c)}
    return sketch("┌a┬b┐ E.c.F └─┴─┘", E=one, F=other, **resistors)


def _charging(random: Random) -> tuple[Circuit, str]:
    ohms, farads = random.choice((1000, 2000, 5000)), random.choice((1e-4, 2e-4, 5e-4))
    span = round(ohms * farads * random.choice((1, 2)), 6)
    battery = part("battery", volts=random.choice((5, 6, 9, 10, 12)))
    parts = {"R": resistor(ohms), "C": part("capacitor", farads=farads)}
    task = tr(
        "Find the current and the charge {time} after switching on.", time=quantity(span, "s")
    )
    return replace(sketch("┌─R─┐ E...C └───┘", E=battery, **parts), span=span), task


def _alternating(random: Random) -> tuple[Circuit, str]:
    parts = {
        "G": part("sine", volts=random.choice((10, 20, 50)), hertz=50),
        "R": resistor(random.choice((30, 40, 60, 100))),
        "L": part("inductor", henries=random.choice((0.1, 0.2, 0.4, 0.5))),
        "C": part("capacitor", farads=random.choice((2e-5, 5e-5, 1e-4))),
    }
    task = tr("The source's peak voltage is shown. Find the impedance and the RMS current.")
    return sketch("┌R─L┐ G...C └───┘", **parts), task

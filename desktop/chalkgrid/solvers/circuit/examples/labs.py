"""The benches of the ready-made labs."""

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit

_SWITCH = part("switch", closed=True)


def _meters(amps: float, volts: float) -> dict[str, Part]:
    return {"A": part("ammeter", max_amps=amps), "V": part("voltmeter", max_volts=volts)}


def resistance() -> Circuit:
    return sketch(
        "┌K─A┬─┐ E...x.V └─P─┴─┘",
        E=part("battery", volts=4.5),
        K=_SWITCH,
        P=part("rheostat", "WE", ohms=20),
        x=part("resistor", ohms=12, name="Rx", hidden=("ohms",)),
        **_meters(0.5, 6),
    )


def emf_and_internal_resistance() -> Circuit:
    """With the switch open, the voltmeter shows the emf."""
    return sketch(
        "┌─┬K─A┐ V.E...R └─┴─P─┘",
        E=part("battery", volts=4.5, ohms=1, hidden=("volts", "ohms")),
        K=_SWITCH,
        P=part("rheostat", "WE", ohms=10),
        R=part("resistor", ohms=2),
        **_meters(2, 6),
    )


def _curve(tested: Part, least: float, most: float, amps: float, guard: float = 0) -> Circuit:
    """A regulated supply. A diode needs a resistor to guard it."""
    supply = part("battery", volts=most / 2, slider="volts", slide_from=least, slide_to=most)
    return sketch(
        f"┌K─A┬─┐ E...x.V └─{'R' if guard else '─'}─┴─┘",
        E=supply,
        K=_SWITCH,
        x=tested,
        R=part("resistor", ohms=guard),
        **_meters(amps, 1 if guard else most),
    )


def resistor_curve() -> Circuit:
    return _curve(part("resistor", ohms=20), 0, 6, 0.5)


def lamp_curve() -> Circuit:
    return _curve(part("filament", volts=6, watts=1.8, burns_out=True), 0, 6, 0.5)


def diode_curve() -> Circuit:
    return _curve(part("diode"), -1, 4, 0.05, guard=100)

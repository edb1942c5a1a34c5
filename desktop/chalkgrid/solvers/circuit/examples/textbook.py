"""The examples that a physics textbook has."""

from msgspec.structs import replace

from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, LAMP, resistor
from chalkgrid.solvers.circuit.problem import Circuit


def first_circuit() -> Circuit:
    parts = {"R": resistor(400), "S": part("switch", closed=True)}
    return sketch("┌─R─┐ E...H └─S─┘", E=BATTERY, H=LAMP, **parts)


def one_loop() -> Circuit:
    """The article's level, whose lamp is an indicator."""
    loop = sketch("┌─R─┐ E...H └───┘", E=BATTERY, R=resistor(500), H=part("lamp", ohms=0))
    return replace(loop, method="walk")


def empty() -> Circuit:
    return Circuit(5, 7, {})


def series() -> Circuit:
    picture = """
        ┌─a─b─┐
        E.....c
        └─S─A─┘"""
    parts = {
        "a": resistor(200),
        "b": resistor(500),
        "c": resistor(1000),
        "A": part("ammeter", "SN"),
    }
    return sketch(picture, E=BATTERY, S=part("switch", closed=True), **parts)


def parallel() -> Circuit:
    picture = """
        ┌─┬─┐
        │.│.S
        E.H.H
        └─┴─┘"""
    return sketch(picture, E=BATTERY, H=LAMP, S=part("switch", closed=True))


def mixed() -> Circuit:
    picture = """
        ┌a┬b┐
        E.c.d
        └─┴─┘"""
    parts = {"a": resistor(200), "b": resistor(200), "c": resistor(400), "d": resistor(1000)}
    return replace(sketch(picture, E=BATTERY, **parts), method="reduction")


def divider() -> Circuit:
    picture = """
        ┌─┐..
        │.a..
        E.├─┐
        │.b.V
        └─┴─┘"""
    return sketch(picture, E=BATTERY, a=resistor(1000), b=resistor(500), V=part("voltmeter"))


def bridge() -> Circuit:
    picture = """
        ┌─┬─┐
        │.a.b
        E.├G┤
        │.c.a
        └─┴─┘"""
    parts = {"a": resistor(200), "b": resistor(500), "c": resistor(1000)}
    return sketch(picture, E=BATTERY, G=part("ammeter", name="G", ohms=500), **parts)


def two_batteries() -> Circuit:
    picture = """
        ┌a┬b┐
        E.c.F
        └─┴─┘"""
    parts = {"a": resistor(100), "b": resistor(200), "c": resistor(200)}
    circuit = sketch(picture, E=part("battery", volts=12), F=part("battery", volts=6), **parts)
    return replace(circuit, method="kirchhoff")


def cube() -> Circuit:
    """Seen from the front: the near face outside, the far face inside."""
    picture = """
        ┌┬──R──┐
        │├R┬R┬R┤
        ER.R.R.R
        │├R┴R┼R┤
        │└──R╫─┘
        └────┘.."""
    return sketch(picture, E=part("battery", volts=5), R=resistor(1000))


def ladder() -> Circuit:
    picture = """
        ┌R┬R┬R┐
        E.R.R.R
        └─┴─┴─┘"""
    return replace(
        sketch(picture, E=part("battery", volts=13), R=resistor(100)), method="reduction"
    )


def charging() -> Circuit:
    picture = """
        ┌S┬R┐
        E.H.C
        └─┴─┘"""
    switch = part("switch", closed=True, flips=(0.5,))
    capacitor = part("capacitor", farads=1e-3)
    circuit = sketch(picture, E=BATTERY, S=switch, R=resistor(100), H=LAMP, C=capacitor)
    return replace(circuit, span=1.5)


def coil() -> Circuit:
    picture = """
        ┌─L─┐
        E...H
        └───┘"""
    return sketch(picture, E=BATTERY, L=part("inductor", henries=10), H=LAMP)


def oscillation() -> Circuit:
    """The battery charges the capacitor; then the two switches hand it to the coil."""
    picture = """
        ┌S┬T┐
        E.C.L
        └R┴─┘"""
    parts = {
        "S": part("switch", closed=True, flips=(0.01,)),
        "T": part("switch", flips=(0.01,)),
        "C": part("capacitor", farads=1e-4),
        "L": part("inductor", henries=0.1),
    }
    return replace(sketch(picture, E=BATTERY, R=resistor(10), **parts), span=0.08)


def resonance() -> Circuit:
    picture = """
        ┌R─L┐
        G...C
        └───┘"""
    parts = {"L": part("inductor", henries=0.1), "C": part("capacitor", farads=1e-5)}
    return sketch(picture, G=part("sine", volts=10, hertz=140), R=resistor(20), **parts)


def low_pass() -> Circuit:
    picture = """
        ┌R┬─┐
        G.C.V
        └─┴─┘"""
    parts = {"C": part("capacitor", farads=1e-6), "V": part("voltmeter")}
    return sketch(picture, G=part("sine", volts=10, hertz=200), R=resistor(1000), **parts)


def rectifier() -> Circuit:
    picture = """
        ┌─┬─┬─┐
        D.D.│.│
        ├G┤.C.R
        D.D.│.│
        └─┴─┴─┘"""
    parts = {"D": part("diode", "SN"), "C": part("capacitor", farads=1e-4), "R": resistor(500)}
    return replace(sketch(picture, G=part("sine", volts=12, hertz=50), **parts), span=0.08)


def dimming() -> Circuit:
    picture = """
        ┌─R─┐
        G...D
        └───┘"""
    source = part("pulse", volts=5, hertz=100, duty=0.3)
    return sketch(picture, G=source, R=resistor(150), D=part("led"))

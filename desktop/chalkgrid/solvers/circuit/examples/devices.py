"""The examples that are devices: things that a class could meet at home or build."""

from msgspec.structs import replace

from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.examples import stock
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, LAMP, resistor
from chalkgrid.solvers.circuit.problem import Circuit

_FIVE_VOLTS = part("battery", volts=5)
_MAINS = part("sine", volts=220, hertz=50, rms=True)
_GROUND = part("ground", "N")


def dimmer() -> Circuit:
    picture = """
        ┌─R─A─┐
        E.....H
        └─────┘"""
    parts = {"R": part("rheostat", ohms=50, position=0.3), "A": part("ammeter")}
    return sketch(picture, E=part("battery", volts=12), H=stock.FILAMENT, **parts)


def staircase() -> Circuit:
    picture = """
        ..┌─┐..
        ┌─a.b─┐
        E.└─┘.H
        └─────┘"""
    parts = {"a": part("changeover", "WNS"), "b": part("changeover", "ENS")}
    return sketch(picture, E=BATTERY, H=LAMP, **parts)


def fuse() -> Circuit:
    """The second lamp is one too many."""
    picture = """
        ┌─F─┬─┐
        │...│.S
        E...H.H
        └───┴─┘"""
    parts = {"F": changed(stock.FUSE, amps=0.7), "S": part("switch", flips=(2.0,))}
    return replace(
        sketch(picture, E=part("battery", volts=12), H=stock.RATED_LAMP, **parts), span=4
    )


def relay() -> Circuit:
    picture = """
        ┌S┐.┌k┐
        E.K.F.H
        └─┘.└─┘"""
    parts = {
        "S": part("switch", flips=(0.002, 0.012)),
        "K": changed(stock.RELAY, pull_amps=0.015, drop_amps=0.005),
        "k": part("switch", relay=stock.RELAY.name),
        "F": part("battery", volts=24),
        "H": changed(stock.RATED_LAMP, volts=24, max_watts=24),
    }
    return replace(sketch(picture, E=BATTERY, **parts), span=0.016)


def solar_charger() -> Circuit:
    picture = """
        ┌─D─A─┐
        P.....B
        └─────┘"""
    parts = {"P": stock.SOLAR, "B": changed(stock.ACCUMULATOR, charge=0.1), "A": part("ammeter")}
    return replace(sketch(picture, D=part("diode"), **parts), regime="switch-on", span=20_000)


def night_light() -> Circuit:
    picture = """
        ┌─┬─┐.
        │.a.b.
        │.│.D.
        E.├─T.
        │.P.│.
        └─┴─┘."""
    parts = {
        "a": resistor(47_000),
        "b": resistor(470),
        "D": part("led"),
        "P": part("photoresistor", ohms=10_000, lux=5),
        "T": part("npn", "NWS"),
    }
    return sketch(picture, E=BATTERY, **parts)


def amplifier() -> Circuit:
    picture = """
        ..┌─┬───┐
        ..a.c...│
        ..│.├─┐.│
        ┌C┼─T.V.E
        G.b.e.│.│
        └─┴─┴─┴─┘"""
    parts = {
        "a": resistor(47_000),
        "b": resistor(10_000),
        "c": resistor(4700),
        "e": resistor(1000),
        "C": part("capacitor", "EW", farads=1e-6, start_volts=1.95),
        "G": part("sine", volts=0.5, hertz=1000),
        "T": part("npn", "NWS"),
        "V": part("voltmeter"),
    }
    return replace(sketch(picture, E=part("battery", volts=12), **parts), span=0.004)


def multivibrator() -> Circuit:
    picture = """
        ┌─┬─┬─┬─┐.
        │.D.│.│.D.
        │.c.b.b.c.
        E.├C┤.├K┤.
        │.│.└─╫┐│.
        │.T───┘└U.
        └─┴─────┘."""
    parts = {
        "D": part("led"),
        "c": resistor(470),
        "b": resistor(47_000),
        "C": part("capacitor", "WE", farads=1e-5),
        "K": part("capacitor", "EW", farads=1e-5),
        "T": part("npn", "NES"),
        "U": part("npn", "NWS"),
    }
    return replace(sketch(picture, E=BATTERY, **parts), span=1.5)


def stabiliser() -> Circuit:
    picture = """
        ┌R┬─┬─┐
        E.Z.L.V
        └─┴─┴─┘"""
    parts = {"Z": part("zener", "SN", volts=5.1), "L": resistor(1000), "V": part("voltmeter")}
    return sketch(picture, E=BATTERY, R=resistor(470), **parts)


def transformer() -> Circuit:
    picture = """
        ┌──┐┌─┬─┐
        G..PS.H.V
        └──┘└─┴─┘"""
    parts = {"P": changed(stock.PRIMARY, turns=1100), "S": changed(stock.SECONDARY, turns=60)}
    return sketch(picture, G=_MAINS, H=stock.RATED_LAMP, V=part("voltmeter"), **parts)


def mains_supply() -> Circuit:
    picture = """
        ....┌─┬─┬─┐
        ┌─┐.D.D.│.│
        │.│┌┤.│.│.│
        G.PS│.│.C.R
        │.│└╫─┤.│.│
        └─┘.D.D.│.│
        ....└─┴─┴─┘"""
    parts = {
        "G": _MAINS,
        # Real windings, whose resistance softens the surge into the capacitor.
        "P": changed(stock.PRIMARY, turns=1100, core_henries=1e-3, ohms=10),
        "S": changed(stock.SECONDARY, turns=60, core_henries=1e-3, ohms=0.1),
        "D": part("diode", "SN", max_amps=10),
        "C": part("capacitor", farads=4.7e-4),
    }
    return replace(sketch(picture, R=resistor(100), **parts), span=0.06)


def motor_drive() -> Circuit:
    picture = """
        ┌─┬──┬─┐
        │.│..M.D
        │.│..├─┘
        E.PGRT..
        └─┴┬─┘..
        ...g...."""
    parts = {
        "P": part("potentiometer", "SEN", ohms=10_000, position=0.6),
        "G": part("pwm", "WE", hertz=200, volts=6),
        "M": changed(stock.MOTOR, ohms=8, henries=0.02, inertia=3e-7),
        "D": part("diode", "SN"),
        "T": part("npn", "NWS"),
        "g": _GROUND,
    }
    return replace(
        sketch(picture, E=part("battery", volts=6), R=part("resistor", "WE", ohms=330), **parts),
        span=0.06,
        step=1e-4,
    )


def half_adder() -> Circuit:
    """A resistor holds each input low until its switch is closed, and then loads the battery."""
    picture = """
        ┌a┬───┐...
        │.│...X─R┐
        ├b╫┬─┬┘..s
        │.│p.└┐..g
        E.│g..Y─R┐
        │.├───┘..c
        │.p......g
        g.g......."""
    parts = {
        "p": resistor(1000),
        "a": part("switch", name="A", flips=(2.0,)),
        "b": part("switch", name="B", flips=(1.0, 2.0, 3.0)),
        "X": part("gate", "NSE", function="xor"),
        "Y": part("gate", "NSE", function="and"),
        "s": part("led", name="S"),
        "c": part("led", name="C"),
    }
    return replace(sketch(picture, E=_FIVE_VOLTS, R=resistor(220), g=_GROUND, **parts), span=4)


def latch() -> Circuit:
    """Two NOR gates, each fed by the other's output."""
    picture = """
        ┌┬r─X─┬R┐
        ││..└┐│.q
        E│..┌╫┘.│
        ││..│└┐.│
        g└s─Y─┘.g"""
    parts = {
        "s": part("switch", name="S", flips=(1.0, 1.5)),
        "r": part("switch", name="R", closed=True, flips=(0.5, 2.5, 3.0)),
        "X": part("gate", "WSE", function="nor"),
        "Y": part("gate", "WNE", function="nor"),
        "q": part("led", name="Q"),
    }
    return replace(sketch(picture, E=_FIVE_VOLTS, R=resistor(220), g=_GROUND, **parts), span=4)

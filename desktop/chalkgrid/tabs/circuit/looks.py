"""Every kind of part as the user meets it: its name, its symbol and what is said of it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from chalkgrid.language import tr_noop
from chalkgrid.solvers.circuit.models import EMPTY, FULL, MELTED, PULLED
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.tabs.circuit import shapes
from chalkgrid.tabs.circuit.shapes import Pose, Shape


class Look(NamedTuple):
    title: str
    shape: Shape | Callable[[Part, Pose], Shape] | None = None
    shown: str = ""
    """The fields that are written beside it. A number typed into its cell sets the first."""
    key: str = ""
    """The letter that puts it down at the cursor."""
    titles: Mapping[str, str] = {}
    """For fields that go by another name in this part."""
    remark: str = ""
    """What the Part panel has to explain."""
    note: str = ""
    """A word that is written beside it in place of values."""
    caption: str = ""
    """In the palette, where the title is too long."""
    synonyms: str = ""
    """What else a search of the palette finds it by."""
    hint: str = ""
    """How to put it down, where that is not as usual."""
    is_broad: bool = False
    """Its labels need more clearance."""
    is_live: bool = False
    """Its symbol shows its state, and so is painted at every step."""
    is_named_by_value: bool = False
    """It is written as R₁ = 6 Ω."""
    is_adjusted: bool = False
    """No method writes it out, and its lesson is in changing a value."""
    shows_report: bool = False
    """What its model reports is a main reading, which is written on the board."""
    traces: tuple[int, str] | None = None
    """Its rank among the parts that the oscilloscope picks by itself, and the quantities."""
    told: str = ""
    """When its state is told: "first" or "last" in a run in time, and "settled"."""
    states: Mapping[str, str] = {}
    """A sentence for each latch that may be on, and under "" for none. {value} is its report."""
    changes: Mapping[str, str] = {}
    """The same for the moment at which it switches."""


_INSIDE = {"ohms": tr_noop("Internal resistance")}
_COIL = {"ohms": tr_noop("Resistance of the winding")}
_WHOLE = {"ohms": tr_noop("Full resistance")}
_OUTPUT = {"ohms": tr_noop("Output resistance"), "volts": tr_noop("High level")}
_RATING = tr_noop("Past its rating a part is marked as overloaded.")
_BURNS_OUT = {MELTED: tr_noop("{name} burns out and breaks the circuit.")}
_METER = tr_noop(
    "Leave the resistance empty for an ideal meter, and the range for an automatic one."
)
_SCALE = {
    **_INSIDE,
    "max_amps": tr_noop("Range of the scale"),
    "max_volts": tr_noop("Range of the scale"),
}
_GROUNDED = tr_noop(
    "It has a supply of its own and works against ground. With no ground on the board, that is "
    "the minus of the first source."
)

LOOKS = {
    "wire": Look(tr_noop("Wire")),
    "crossing": Look(
        tr_noop("Crossing"),
        key="X",
        hint=tr_noop("Click where two wires meet to part them, and click again to join them."),
    ),
    "ground": Look(
        tr_noop("Ground"),
        shapes.GROUND,
        remark=tr_noop("All grounds are joined, at 0 V."),
        synonyms=tr_noop("earth"),
    ),
    "label": Look(
        tr_noop("Label"),
        shapes.LABEL,
        remark=tr_noop("Labels with the same name are joined."),
        hint=tr_noop("Click to put a label down. Two labels with the same name are joined."),
    ),
    "resistor": Look(
        tr_noop("Resistor"),
        shapes.resistor,
        "ohms",
        "O",
        remark=_RATING,
        is_named_by_value=True,
        traces=(15, "current"),
    ),
    "rheostat": Look(
        tr_noop("Rheostat"),
        shapes.rheostat,
        "position",
        titles=_WHOLE,
        synonyms=tr_noop("variable resistor"),
        is_named_by_value=True,
    ),
    "potentiometer": Look(
        tr_noop("Potentiometer"),
        shapes.potentiometer,
        "position ohms",
        titles=_WHOLE,
        synonyms=tr_noop("variable resistor"),
        is_adjusted=True,
    ),
    "thermistor": Look(
        tr_noop("Thermistor"),
        shapes.THERMISTOR,
        "celsius",
        titles={"ohms": tr_noop("Resistance at 25 °C")},
        synonyms=tr_noop("temperature sensor"),
    ),
    "photoresistor": Look(
        tr_noop("Photoresistor"),
        shapes.PHOTORESISTOR,
        "lux",
        titles={"ohms": tr_noop("Resistance at 10 lx")},
        synonyms=tr_noop("LDR, light sensor"),
        is_broad=True,
    ),
    "lamp": Look(
        tr_noop("Lamp"),
        shapes.lamp,
        "ohms",
        "H",
        {"volts": tr_noop("Rated voltage")},
        tr_noop(
            "Give it a rated voltage, and its resistance is R = U²/P. It burns out at four times "
            "its rated power. A lamp of 0 Ω is an indicator of current."
        ),
        synonyms=tr_noop("light bulb"),
        is_broad=True,
        is_live=True,
        traces=(14, "current"),
        changes=_BURNS_OUT,
    ),
    "filament": Look(
        tr_noop("Filament lamp"),
        shapes.lamp,
        "volts watts",
        titles={"volts": tr_noop("Rated voltage")},
        remark=tr_noop("Its resistance grows as it warms up."),
        synonyms=tr_noop("light bulb"),
        is_broad=True,
        is_live=True,
        traces=(13, "current"),
        told="last settled",
        states={
            MELTED: tr_noop("{name} has burnt out."),
            "": tr_noop("The filament of {name} is at {value}."),
        },
        changes=_BURNS_OUT,
    ),
    "fuse": Look(
        tr_noop("Fuse"),
        shapes.fuse,
        "amps",
        titles={"amps": tr_noop("Rated current")},
        remark=tr_noop("Above its rated current it melts: the larger the current, the sooner."),
        is_live=True,
        traces=(3, "current heat"),
        told="first",
        states={
            MELTED: tr_noop("{name} has melted."),
            "": tr_noop("{name} has {value} of the heat that melts it."),
        },
        changes={MELTED: tr_noop("{name} melts and breaks the circuit.")},
    ),
    "switch": Look(tr_noop("Switch"), shapes.switch, key="S", is_live=True),
    "changeover": Look(
        tr_noop("Changeover switch"),
        shapes.changeover,
        titles={"closed": tr_noop("On the second contact")},
        synonyms=tr_noop("two-way switch, SPDT"),
        is_live=True,
        changes={"": tr_noop("{name} changes over.")},
    ),
    "ammeter": Look(
        tr_noop("Ammeter"),
        shapes.ammeter,
        key="A",
        titles=_SCALE,
        remark=_METER,
        traces=(6, "current"),
    ),
    "voltmeter": Look(
        tr_noop("Voltmeter"),
        shapes.VOLTMETER,
        key="V",
        titles=_SCALE,
        remark=_METER,
        hint=tr_noop("Click a part to put the voltmeter across it, or click an empty cell."),
        traces=(5, "voltage"),
    ),
    "battery": Look(
        tr_noop("Battery"),
        shapes.battery,
        "volts",
        "E",
        {**_INSIDE, "volts": tr_noop("Emf")},
        synonyms=tr_noop("cell, emf, direct current"),
        is_named_by_value=True,
    ),
    "sine": Look(
        tr_noop("Sine source"),
        shapes.SINE,
        "volts hertz",
        "G",
        _INSIDE,
        synonyms=tr_noop("alternating current, AC, mains, generator"),
        caption=tr_noop("Sine"),
        traces=(10, "voltage"),
    ),
    "pulse": Look(
        tr_noop("Pulse source"),
        shapes.PULSE,
        "volts hertz",
        "U",
        _INSIDE,
        synonyms=tr_noop("square wave, clock, generator"),
        caption=tr_noop("Pulses"),
        traces=(11, "voltage"),
    ),
    "solar": Look(
        tr_noop("Solar cell"),
        shapes.SOLAR,
        "light",
        titles={**_INSIDE, "amps": tr_noop("Current in full light")},
        synonyms=tr_noop("solar panel, photocell"),
        is_broad=True,
        is_adjusted=True,
    ),
    "accumulator": Look(
        tr_noop("Accumulator"),
        shapes.accumulator,
        "amp_hours",
        titles=_INSIDE,
        synonyms=tr_noop("rechargeable battery"),
        is_broad=True,
        is_live=True,
        shows_report=True,
        traces=(2, "charge"),
        told="first settled",
        states={
            FULL: tr_noop("{name} is full, and more current only heats it."),
            EMPTY: tr_noop("{name} has run down."),
        },
        changes={
            FULL: tr_noop("{name} is full."),
            EMPTY: tr_noop("{name} has run down."),
            "": tr_noop("The current in {name} turns round."),
        },
    ),
    "capacitor": Look(
        tr_noop("Capacitor"),
        shapes.CAPACITOR,
        "farads",
        "K",
        remark=_RATING,
        is_named_by_value=True,
        traces=(9, "voltage"),
    ),
    "inductor": Look(
        tr_noop("Coil"),
        shapes.COIL,
        "henries",
        "I",
        synonyms=tr_noop("inductor, choke"),
        is_named_by_value=True,
        traces=(8, "current"),
    ),
    "diode": Look(tr_noop("Diode"), shapes.diode, key="D", titles=_INSIDE, remark=_RATING),
    "led": Look(
        tr_noop("LED"),
        shapes.LED,
        key="J",
        hint=tr_noop("Click to put the LED down. On 9 V it needs a resistor of 500 Ω in series."),
        titles=_INSIDE,
        remark=_RATING,
        is_live=True,
        traces=(7, "current"),
    ),
    "ideal_diode": Look(
        tr_noop("Ideal diode"),
        shapes.diode,
        remark=tr_noop("It is a wire one way and a gap the other."),
        note=tr_noop("ideal"),
    ),
    "zener": Look(
        tr_noop("Zener diode"),
        shapes.diode,
        "volts",
        "Z",
        {**_INSIDE, "volts": tr_noop("Zener voltage")},
        _RATING,
        is_adjusted=True,
        told="settled",
    ),
    "npn": Look(tr_noop("NPN transistor"), shapes.transistor, key="N", is_adjusted=True),
    "pnp": Look(tr_noop("PNP transistor"), shapes.transistor, is_adjusted=True),
    "motor": Look(
        tr_noop("Motor"),
        shapes.MOTOR,
        key="M",
        titles=_COIL,
        synonyms=tr_noop("electric motor"),
        is_adjusted=True,
        shows_report=True,
        traces=(1, "speed current"),
        told="first settled",
    ),
    "winding": Look(
        tr_noop("Winding"),
        shapes.winding,
        "turns",
        titles=_COIL,
        remark=tr_noop(
            "Windings with the same core make a transformer. The dot marks the start. "
            "Leave the inductance empty for an ideal core."
        ),
    ),
    "relay": Look(
        tr_noop("Relay"),
        shapes.RELAY,
        titles=_COIL,
        remark=tr_noop(
            "It works every contact that has its name. Put down a Relay contact for it."
        ),
        hint=tr_noop(
            "Click to put the relay's coil down, then add a Relay contact for it to work."
        ),
        is_live=True,
        traces=(4, "current"),
        told="first settled",
        states={PULLED: tr_noop("{name} is pulled in."), "": tr_noop("{name} is released.")},
        changes={PULLED: tr_noop("{name} pulls in."), "": tr_noop("{name} drops out.")},
    ),
    "gate": Look(
        tr_noop("Logic gate"), shapes.gate, titles=_OUTPUT, remark=_GROUNDED, is_live=True
    ),
    "pwm": Look(
        tr_noop("PWM controller"),
        shapes.PWM,
        "hertz",
        titles=_OUTPUT,
        remark=_GROUNDED,
        is_live=True,
        traces=(12, "voltage"),
    ),
}


def kinds_where(test: Callable[[Look], bool]) -> tuple[str, ...]:
    return tuple(kind for kind, look in LOOKS.items() if test(look))

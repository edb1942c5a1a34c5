"""Every kind of part as the user meets it: its name, its symbol and the values beside it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from chalkgrid.language import mark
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


_INSIDE = {"ohms": mark("Internal resistance")}
_COIL = {"ohms": mark("Resistance of the winding")}
_WHOLE = {"ohms": mark("Full resistance")}
_OUTPUT = {"ohms": mark("Output resistance"), "volts": mark("High level")}
_RATING = mark("Past its rating a part is marked as overloaded; 0 means no limit.")
_METER = mark("With a resistance of 0 the meter is ideal. With a range of 0 it chooses its own.")
_SCALE = {
    **_INSIDE,
    "max_amps": mark("Range of the scale"),
    "max_volts": mark("Range of the scale"),
}
_GROUNDED = mark(
    "It has a supply of its own and works against ground. With no ground on the board, that is "
    "the minus of the first source."
)

LOOKS = {
    "wire": Look(mark("Wire")),
    "crossing": Look(mark("Crossing"), key="X"),
    "ground": Look(mark("Ground"), shapes.GROUND, remark=mark("All grounds are joined, at 0 V.")),
    "label": Look(
        mark("Label"), shapes.LABEL, remark=mark("Labels with the same name are joined.")
    ),
    "resistor": Look(mark("Resistor"), shapes.resistor, "ohms", "O", remark=_RATING),
    "rheostat": Look(mark("Rheostat"), shapes.rheostat, "position", titles=_WHOLE),
    "potentiometer": Look(
        mark("Potentiometer"), shapes.potentiometer, "position ohms", titles=_WHOLE
    ),
    "thermistor": Look(
        mark("Thermistor"),
        shapes.THERMISTOR,
        "celsius",
        titles={"ohms": mark("Resistance at 25 °C")},
    ),
    "photoresistor": Look(
        mark("Photoresistor"),
        shapes.PHOTORESISTOR,
        "lux",
        titles={"ohms": mark("Resistance at 10 lx")},
    ),
    "lamp": Look(mark("Lamp"), shapes.lamp, "ohms", "H", remark=_RATING),
    "filament": Look(
        mark("Filament lamp"),
        shapes.lamp,
        "volts watts",
        titles={"volts": mark("Rated voltage")},
        remark=mark("Its resistance grows as it warms up. A heat capacity of 0 follows the power."),
    ),
    "fuse": Look(
        mark("Fuse"),
        shapes.fuse,
        "amps",
        titles={"amps": mark("Rated current")},
        remark=mark("Above its rated current it melts: the larger the current, the sooner."),
    ),
    "switch": Look(mark("Switch"), shapes.switch, key="S"),
    "changeover": Look(
        mark("Changeover switch"),
        shapes.changeover,
        titles={"closed": mark("On the second contact")},
    ),
    "ammeter": Look(mark("Ammeter"), shapes.AMMETER, key="A", titles=_SCALE, remark=_METER),
    "voltmeter": Look(mark("Voltmeter"), shapes.VOLTMETER, key="V", titles=_SCALE, remark=_METER),
    "battery": Look(mark("Battery"), shapes.battery, "volts", "E", _INSIDE),
    "sine": Look(mark("Sine source"), shapes.SINE, "volts hertz", "G", _INSIDE),
    "pulse": Look(mark("Pulse source"), shapes.PULSE, "volts hertz", "U", _INSIDE),
    "solar": Look(
        mark("Solar cell"),
        shapes.SOLAR,
        "light",
        titles={**_INSIDE, "amps": mark("Current in full light")},
    ),
    "accumulator": Look(mark("Accumulator"), shapes.accumulator, "amp_hours", titles=_INSIDE),
    "capacitor": Look(mark("Capacitor"), shapes.CAPACITOR, "farads", "K", remark=_RATING),
    "inductor": Look(mark("Coil"), shapes.COIL, "henries", "I"),
    "diode": Look(mark("Diode"), shapes.diode, key="D", titles=_INSIDE, remark=_RATING),
    "led": Look(mark("LED"), shapes.LED, key="J", titles=_INSIDE, remark=_RATING),
    "ideal_diode": Look(
        mark("Ideal diode"), shapes.diode, remark=mark("It is a wire one way and a gap the other.")
    ),
    "zener": Look(
        mark("Zener diode"),
        shapes.diode,
        "volts",
        "Z",
        {**_INSIDE, "volts": mark("Zener voltage")},
        _RATING,
    ),
    "npn": Look(mark("NPN transistor"), shapes.transistor, key="N"),
    "pnp": Look(mark("PNP transistor"), shapes.transistor),
    "motor": Look(mark("Motor"), shapes.MOTOR, key="M", titles=_COIL),
    "winding": Look(
        mark("Winding"),
        shapes.winding,
        "turns",
        titles=_COIL,
        remark=mark("Windings with the same core make a transformer. The dot marks the start."),
    ),
    "relay": Look(
        mark("Relay"),
        shapes.RELAY,
        titles=_COIL,
        remark=mark("It works every contact that has its name. Put down a Relay contact for it."),
    ),
    "gate": Look(mark("Logic gate"), shapes.gate, titles=_OUTPUT, remark=_GROUNDED),
    "pwm": Look(mark("PWM controller"), shapes.PWM, "hertz", titles=_OUTPUT, remark=_GROUNDED),
}

"""Every kind of part as the user meets it: its name, its symbol and the values beside it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from chalkgrid.language import tr_noop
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


_INSIDE = {"ohms": tr_noop("Internal resistance")}
_COIL = {"ohms": tr_noop("Resistance of the winding")}
_WHOLE = {"ohms": tr_noop("Full resistance")}
_OUTPUT = {"ohms": tr_noop("Output resistance"), "volts": tr_noop("High level")}
_RATING = tr_noop("Past its rating a part is marked as overloaded; 0 means no limit.")
_METER = tr_noop("With a resistance of 0 the meter is ideal. With a range of 0 it chooses its own.")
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
    "crossing": Look(tr_noop("Crossing"), key="X"),
    "ground": Look(
        tr_noop("Ground"), shapes.GROUND, remark=tr_noop("All grounds are joined, at 0 V.")
    ),
    "label": Look(
        tr_noop("Label"), shapes.LABEL, remark=tr_noop("Labels with the same name are joined.")
    ),
    "resistor": Look(tr_noop("Resistor"), shapes.resistor, "ohms", "O", remark=_RATING),
    "rheostat": Look(tr_noop("Rheostat"), shapes.rheostat, "position", titles=_WHOLE),
    "potentiometer": Look(
        tr_noop("Potentiometer"), shapes.potentiometer, "position ohms", titles=_WHOLE
    ),
    "thermistor": Look(
        tr_noop("Thermistor"),
        shapes.THERMISTOR,
        "celsius",
        titles={"ohms": tr_noop("Resistance at 25 °C")},
    ),
    "photoresistor": Look(
        tr_noop("Photoresistor"),
        shapes.PHOTORESISTOR,
        "lux",
        titles={"ohms": tr_noop("Resistance at 10 lx")},
    ),
    "lamp": Look(tr_noop("Lamp"), shapes.lamp, "ohms", "H", remark=_RATING),
    "filament": Look(
        tr_noop("Filament lamp"),
        shapes.lamp,
        "volts watts",
        titles={"volts": tr_noop("Rated voltage")},
        remark=tr_noop(
            "Its resistance grows as it warms up. A heat capacity of 0 follows the power."
        ),
    ),
    "fuse": Look(
        tr_noop("Fuse"),
        shapes.fuse,
        "amps",
        titles={"amps": tr_noop("Rated current")},
        remark=tr_noop("Above its rated current it melts: the larger the current, the sooner."),
    ),
    "switch": Look(tr_noop("Switch"), shapes.switch, key="S"),
    "changeover": Look(
        tr_noop("Changeover switch"),
        shapes.changeover,
        titles={"closed": tr_noop("On the second contact")},
    ),
    "ammeter": Look(tr_noop("Ammeter"), shapes.AMMETER, key="A", titles=_SCALE, remark=_METER),
    "voltmeter": Look(
        tr_noop("Voltmeter"), shapes.VOLTMETER, key="V", titles=_SCALE, remark=_METER
    ),
    "battery": Look(tr_noop("Battery"), shapes.battery, "volts", "E", _INSIDE),
    "sine": Look(tr_noop("Sine source"), shapes.SINE, "volts hertz", "G", _INSIDE),
    "pulse": Look(tr_noop("Pulse source"), shapes.PULSE, "volts hertz", "U", _INSIDE),
    "solar": Look(
        tr_noop("Solar cell"),
        shapes.SOLAR,
        "light",
        titles={**_INSIDE, "amps": tr_noop("Current in full light")},
    ),
    "accumulator": Look(tr_noop("Accumulator"), shapes.accumulator, "amp_hours", titles=_INSIDE),
    "capacitor": Look(tr_noop("Capacitor"), shapes.CAPACITOR, "farads", "K", remark=_RATING),
    "inductor": Look(tr_noop("Coil"), shapes.COIL, "henries", "I"),
    "diode": Look(tr_noop("Diode"), shapes.diode, key="D", titles=_INSIDE, remark=_RATING),
    "led": Look(tr_noop("LED"), shapes.LED, key="J", titles=_INSIDE, remark=_RATING),
    "ideal_diode": Look(
        tr_noop("Ideal diode"),
        shapes.diode,
        remark=tr_noop("It is a wire one way and a gap the other."),
    ),
    "zener": Look(
        tr_noop("Zener diode"),
        shapes.diode,
        "volts",
        "Z",
        {**_INSIDE, "volts": tr_noop("Zener voltage")},
        _RATING,
    ),
    "npn": Look(tr_noop("NPN transistor"), shapes.transistor, key="N"),
    "pnp": Look(tr_noop("PNP transistor"), shapes.transistor),
    "motor": Look(tr_noop("Motor"), shapes.MOTOR, key="M", titles=_COIL),
    "winding": Look(
        tr_noop("Winding"),
        shapes.winding,
        "turns",
        titles=_COIL,
        remark=tr_noop("Windings with the same core make a transformer. The dot marks the start."),
    ),
    "relay": Look(
        tr_noop("Relay"),
        shapes.RELAY,
        titles=_COIL,
        remark=tr_noop(
            "It works every contact that has its name. Put down a Relay contact for it."
        ),
    ),
    "gate": Look(tr_noop("Logic gate"), shapes.gate, titles=_OUTPUT, remark=_GROUNDED),
    "pwm": Look(tr_noop("PWM controller"), shapes.PWM, "hertz", titles=_OUTPUT, remark=_GROUNDED),
}

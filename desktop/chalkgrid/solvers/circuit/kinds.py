"""Every kind of part: its letter, its fields, its terminals, its model and its traits.

Other code asks for a family or a trait, and names no kind but the wire and the crossing.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache, lru_cache, partial
from typing import NamedTuple

from chalkgrid.solvers.circuit import models
from chalkgrid.solvers.circuit.models import resistance, single
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.primitives import (
    GROUND,
    WORKED,
    Capacitor,
    Coil,
    Emf,
    Gap,
    Gauge,
    Joint,
    Junction,
    Model,
    Resistor,
    When,
    Wire,
)

Value = float | str | bool | tuple[float, ...] | tuple[str, ...]


class Trait(Enum):
    """What sets a kind apart within its family, or unites kinds of several families."""

    GROUND = auto()
    JOINS_BY_NAME = auto()
    """Parts with one name are one node, so the board never numbers them."""
    FIXED_RESISTANCE = auto()
    VARIABLE_RESISTANCE = auto()
    """Its `position` is the share of its `ohms` that is in use."""
    CAPACITIVE = auto()
    INDUCTIVE = auto()
    ON_A_CORE = auto()
    CONSTANT_EMF = auto()
    RECHARGEABLE = auto()
    SINUSOIDAL = auto()
    CLOCK = auto()
    """It goes high and low by itself."""
    READS_CURRENT = auto()
    READS_VOLTAGE = auto()
    ON_OFF = auto()
    TWO_WAY = auto()
    WORKS_CONTACTS = auto()
    """It flips the switches that bear its name."""
    SINGLE_USE = auto()
    """Once its latch is on it stays on, which is damage and not memory."""
    ONE_WAY = auto()
    """It is meant to conduct forwards, and is put down so."""
    STABILISES = auto()
    """It is meant to conduct backwards, at a fixed voltage."""
    REVERSED = auto()
    """It works with its first terminal negative."""
    LIGHT = auto()
    ROTATES = auto()
    BOOLEAN = auto()
    """Its output is a function of the levels of its inputs."""
    NON_OHMIC = auto()
    """With it, a circuit has no total resistance to ask for: U / I depends on the voltage."""
    EMPIRICAL = auto()
    """Its numbers come from a model that a pupil can only approximate."""
    HARD_IN_TIME = auto()
    """Its settled state can be worked out by hand, but not the way there."""
    BREAKABLE = auto()
    """A level of the game may give it a fault."""


class Kind(NamedTuple):
    family: str
    letter: str
    model: Callable[[Part], Model]
    fields: Mapping[str, Value | None] = {}
    """With their defaults; None where one has to be given."""
    terminals: tuple[int, ...] = (2,)
    """How many sides it may have."""
    standing: Callable[[Part], Model] | None = None
    """The model outside a run in time, for a part that takes hours to change."""
    opens_settled: bool = False
    """It changes in time, but that is rarely what the lesson is about."""
    positive: tuple[str, ...] = ()
    """Fields that other kinds allow to be zero or less."""
    traits: tuple[Trait, ...] = ()
    slider: tuple[str, float, float] | None = None
    """The field that has a slider from the start, and the ends of that slider."""


def _fields(required: str = "", **defaults: Value) -> dict[str, Value | None]:
    return {**dict.fromkeys(required.split()), **defaults}


def _wire(part: Part) -> Model:
    return Model(tuple(Wire(0, point) for point in range(len(part.sides))))


def _resistor(part: Part) -> Model:
    return single(resistance(part.ohms))


WORKED_BY = "relay"
"""The field of a switch that names what works it, where that is not a hand."""
_SWITCH = _fields(closed=False, flips=(), relay="")
_JUNCTION = Trait.EMPIRICAL, Trait.NON_OHMIC
_TRANSISTOR = _fields(gain=100, saturation_amps=1e-14)

KINDS = {
    "wire": Kind("wire", "", _wire, terminals=(1, 2, 3, 4)),
    "crossing": Kind("wire", "", lambda _: Model((Wire(0, 2), Wire(1, 3))), terminals=(4,)),
    "ground": Kind(
        "joint", "", lambda _: single(Joint(0, GROUND)), terminals=(1,), traits=(Trait.GROUND,)
    ),
    "label": Kind(
        "joint",
        "X",
        lambda part: single(Joint(0, GROUND, name=part.name)),
        _fields("name"),
        (1,),
        traits=(Trait.JOINS_BY_NAME,),
    ),
    "resistor": Kind(
        "resistor",
        "R",
        _resistor,
        _fields("ohms", max_watts=0),
        traits=(Trait.FIXED_RESISTANCE, Trait.BREAKABLE),
    ),
    "rheostat": Kind(
        "resistor",
        "R",
        lambda part: single(resistance(part.position * part.ohms)),
        _fields("ohms", position=0.5),
        traits=(Trait.VARIABLE_RESISTANCE,),
        slider=("position", 0, 1),
    ),
    "potentiometer": Kind(
        "resistor",
        "R",
        models.potentiometer,
        _fields("ohms", position=0.5),
        (3,),
        slider=("position", 0, 1),
    ),
    "thermistor": Kind(
        "resistor",
        "R",
        models.thermistor,
        _fields("ohms", celsius=25, beta=3950),
        slider=("celsius", 0, 100),
    ),
    "photoresistor": Kind(
        "resistor",
        "R",
        lambda part: single(resistance(part.ohms * (part.lux / 10) ** -0.7)),
        _fields("ohms", lux=10),
        slider=("lux", 1, 1000),
    ),
    "lamp": Kind(
        "lamp",
        "H",
        models.lamp,
        _fields("ohms", max_watts=0, volts=0, burns_out=False),
        traits=(Trait.LIGHT, Trait.FIXED_RESISTANCE, Trait.BREAKABLE, Trait.SINGLE_USE),
    ),
    "filament": Kind(
        "lamp",
        "H",
        models.filament,
        _fields("volts watts", heat_capacity=0, burns_out=False),
        opens_settled=True,
        positive=("volts",),
        traits=(Trait.LIGHT, Trait.EMPIRICAL, Trait.SINGLE_USE),
    ),
    "fuse": Kind(
        "fuse",
        "F",
        models.fuse,
        _fields("amps", ohms=0.1, seconds=1),
        traits=(Trait.SINGLE_USE, Trait.HARD_IN_TIME),
    ),
    "switch": Kind(
        "switch",
        "S",
        lambda _: single(Wire(when=When(WORKED))),
        _SWITCH,
        traits=(Trait.ON_OFF, Trait.BREAKABLE),
    ),
    "changeover": Kind("switch", "S", models.changeover, _SWITCH, (3,), traits=(Trait.TWO_WAY,)),
    "ammeter": Kind(
        "meter", "A", _resistor, _fields(ohms=0, max_amps=0), traits=(Trait.READS_CURRENT,)
    ),
    "voltmeter": Kind(
        "meter",
        "V",
        lambda part: single(Resistor(ohms=part.ohms) if part.ohms else Gauge()),
        _fields(ohms=0, max_volts=0),
        traits=(Trait.READS_VOLTAGE,),
    ),
    "battery": Kind(
        "source",
        "E",
        lambda part: single(Emf(ohms=part.ohms, volts=part.volts)),
        _fields("volts", ohms=0),
        traits=(Trait.CONSTANT_EMF,),
    ),
    "sine": Kind(
        "source",
        "G",
        models.sine,
        _fields("volts hertz", rms=False, phase=0, ohms=0),
        traits=(Trait.SINUSOIDAL,),
    ),
    "pulse": Kind(
        "source", "G", models.pulse, _fields("volts hertz", duty=0.5, ohms=0), traits=(Trait.CLOCK,)
    ),
    "solar": Kind(
        "source",
        "E",
        models.solar,
        _fields("amps", light=1, cells=1, saturation_amps=1e-11, ohms=0.1, shunt_ohms=1000),
        traits=(Trait.EMPIRICAL, Trait.NON_OHMIC),
        slider=("light", 0, 1),
    ),
    "accumulator": Kind(
        "source",
        "E",
        models.accumulator,
        _fields("empty_volts full_volts amp_hours ohms", charge=1),
        standing=models.standing_accumulator,
        opens_settled=True,
        traits=(Trait.RECHARGEABLE, Trait.HARD_IN_TIME),
    ),
    "capacitor": Kind(
        "store",
        "C",
        lambda part: single(Capacitor(farads=part.farads, start=part.start_volts)),
        _fields("farads", start_volts=0, max_volts=0),
        traits=(Trait.CAPACITIVE,),
    ),
    "inductor": Kind(
        "store",
        "L",
        lambda part: single(Coil(henries=part.henries, start=part.start_amps)),
        _fields("henries", start_amps=0),
        traits=(Trait.INDUCTIVE,),
    ),
    "diode": Kind(
        "diode",
        "D",
        models.diode,
        _fields(saturation_amps=1e-14, emission=1, ohms=0.1, max_amps=1),
        traits=(*_JUNCTION, Trait.ONE_WAY, Trait.BREAKABLE),
    ),
    "led": Kind(
        "diode",
        "D",
        models.diode,
        _fields(saturation_amps=1e-18, emission=2, ohms=2, max_amps=0.03),
        traits=(*_JUNCTION, Trait.ONE_WAY, Trait.LIGHT, Trait.BREAKABLE),
    ),
    "ideal_diode": Kind(
        "diode", "D", lambda _: single(Junction(emission=0)), traits=(*_JUNCTION, Trait.ONE_WAY)
    ),
    "zener": Kind(
        "diode",
        "D",
        models.zener,
        _fields("volts", ohms=0, max_watts=0),
        positive=("volts",),
        traits=(*_JUNCTION, Trait.STABILISES),
    ),
    "npn": Kind(
        "transistor",
        "Q",
        partial(models.transistor, is_npn=True),
        _TRANSISTOR,
        (3,),
        traits=_JUNCTION,
    ),
    "pnp": Kind(
        "transistor",
        "Q",
        partial(models.transistor, is_npn=False),
        _TRANSISTOR,
        (3,),
        traits=(*_JUNCTION, Trait.REVERSED),
    ),
    "motor": Kind(
        "machine",
        "M",
        models.motor,
        _fields("ohms henries volt_seconds inertia", friction=0, load=0),
        traits=(Trait.ROTATES, Trait.NON_OHMIC, Trait.HARD_IN_TIME),
    ),
    "winding": Kind(
        "machine",
        "L",
        models.winding,
        _fields("turns core", core_henries=0, coupling=1, ohms=0),
        traits=(Trait.INDUCTIVE, Trait.ON_A_CORE),
    ),
    "relay": Kind(
        "machine",
        "K",
        models.relay,
        _fields("name ohms henries pull_amps drop_amps"),
        traits=(Trait.WORKS_CONTACTS,),
    ),
    "gate": Kind(
        "logic",
        "G",
        models.gate,
        _fields("function", volts=5, ohms=25),
        (2, 3, 4),
        positive=("volts",),
        traits=(Trait.BOOLEAN,),
    ),
    "pwm": Kind(
        "logic",
        "G",
        models.pwm,
        _fields("hertz", volts=5, ohms=25),
        positive=("volts",),
        traits=(Trait.CLOCK,),
    ),
}


def _family(name: str) -> tuple[str, ...]:
    return tuple(kind for kind, entry in KINDS.items() if entry.family == name)


WIRES, JOINTS, LAMPS, SWITCHES = map(_family, ("wire", "joint", "lamp", "switch"))
SOURCES, STORES, DIODES = map(_family, ("source", "store", "diode"))
TRANSISTORS, LOGIC, METERS = map(_family, ("transistor", "logic", "meter"))
MACHINES = _family("machine")
LOADS = (*_family("resistor"), *LAMPS, *STORES, *MACHINES)
PASSIVE = (*LOADS, *_family("fuse"))
HEATERS = (*_family("resistor"), *LAMPS, *_family("fuse"))
LEDS = tuple(name for name in DIODES if Trait.LIGHT in KINDS[name].traits)
CONTACT_LETTER = KINDS["relay"].letter
"""A contact is named after its relay."""
FAULTS = {"open": single(Gap()), "short": single(Wire())}
_UNRATED_WATTS = 1.0


def has(part: Part, trait: Trait) -> bool:
    return trait in KINDS[part.kind].traits


def is_indicator(part: Part) -> bool:
    """A lamp of 0 Ω takes no power, and only shows that a current flows."""
    return part.kind in LAMPS and not (part.ohms or part.watts)


def is_ideal_fuse(part: Part) -> bool:
    """Its model keeps a trace of resistance, by which it feels the current. That is never shown."""
    is_fuse = has(part, Trait.SINGLE_USE) and not has(part, Trait.LIGHT)
    return is_fuse and not (part.ohms or part.fault)


def rated_watts(part: Part) -> float | None:
    """The power at which a lamp is fully bright, to be set against `Solution.power`.

    None for an indicator and an LED, whose brightness follows the current.
    """
    if part.kind not in LAMPS or is_indicator(part):
        return None
    return part.watts or part.max_watts or _UNRATED_WATTS


def is_given_by_rating(part: Part) -> bool:
    """A lamp that is known as "12 V, 6 W", and whose resistance is U²/P at any temperature."""
    return has(part, Trait.FIXED_RESISTANCE) and bool(part.volts)


def opens_settled(part: Part) -> bool:
    """Followed in time, an ideal transformer would seem to pass direct current for ever."""
    is_ideal_winding = has(part, Trait.ON_A_CORE) and not part.core_henries
    return KINDS[part.kind].opens_settled or is_ideal_winding


@cache
def kinds_with(*traits: Trait) -> tuple[str, ...]:
    """The kinds that have any of these traits."""
    return tuple(name for name, kind in KINDS.items() if set(traits) & set(kind.traits))


@lru_cache(maxsize=10_000)
def model_of(part: Part, standing: bool = False) -> Model:
    if part.fault:
        return FAULTS[part.fault]
    kind = KINDS[part.kind]
    return (kind.standing if standing and kind.standing else kind.model)(part)

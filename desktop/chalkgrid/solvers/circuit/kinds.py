"""Every kind of part: its letter, its fields, its terminals and its model."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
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


def _fields(required: str = "", **defaults: Value) -> dict[str, Value | None]:
    return {**dict.fromkeys(required.split()), **defaults}


def _wire(part: Part) -> Model:
    return Model(tuple(Wire(0, point) for point in range(len(part.sides))))


def _resistor(part: Part) -> Model:
    return single(resistance(part.ohms))


_SWITCH = _fields(closed=False, flips=(), relay="")
_TRANSISTOR = _fields(gain=100, saturation_amps=1e-14)

KINDS = {
    "wire": Kind("wire", "", _wire, terminals=(1, 2, 3, 4)),
    "crossing": Kind("wire", "", lambda _: Model((Wire(0, 2), Wire(1, 3))), terminals=(4,)),
    "ground": Kind("joint", "", lambda _: single(Joint(0, GROUND)), terminals=(1,)),
    "label": Kind(
        "joint", "X", lambda part: single(Joint(0, GROUND, name=part.name)), _fields("name"), (1,)
    ),
    "resistor": Kind("resistor", "R", _resistor, _fields("ohms", max_watts=0)),
    "rheostat": Kind(
        "resistor",
        "R",
        lambda part: single(resistance(part.position * part.ohms)),
        _fields("ohms", position=0.5),
    ),
    "potentiometer": Kind(
        "resistor", "R", models.potentiometer, _fields("ohms", position=0.5), (3,)
    ),
    "thermistor": Kind("resistor", "R", models.thermistor, _fields("ohms", celsius=25, beta=3950)),
    "photoresistor": Kind(
        "resistor",
        "R",
        lambda part: single(resistance(part.ohms * (part.lux / 10) ** -0.7)),
        _fields("ohms", lux=10),
    ),
    "lamp": Kind(
        "lamp", "H", lambda part: single(Resistor(ohms=part.ohms)), _fields("ohms", max_watts=0)
    ),
    "filament": Kind(
        "lamp",
        "H",
        models.filament,
        _fields("volts watts", heat_capacity=0),
        opens_settled=True,
        positive=("volts",),
    ),
    "fuse": Kind("fuse", "F", models.fuse, _fields("amps", ohms=0.1, seconds=1)),
    "switch": Kind("switch", "S", lambda _: single(Wire(when=When(WORKED))), _SWITCH),
    "changeover": Kind("switch", "S", models.changeover, _SWITCH, (3,)),
    "ammeter": Kind("meter", "A", _resistor, _fields(ohms=0, max_amps=0)),
    "voltmeter": Kind(
        "meter",
        "V",
        lambda part: single(Resistor(ohms=part.ohms) if part.ohms else Gauge()),
        _fields(ohms=0, max_volts=0),
    ),
    "battery": Kind(
        "source",
        "E",
        lambda part: single(Emf(ohms=part.ohms, volts=part.volts)),
        _fields("volts", ohms=0),
    ),
    "sine": Kind("source", "G", models.sine, _fields("volts hertz", rms=False, phase=0, ohms=0)),
    "pulse": Kind("source", "G", models.pulse, _fields("volts hertz", duty=0.5, ohms=0)),
    "solar": Kind(
        "source",
        "E",
        models.solar,
        _fields("amps", light=1, cells=1, saturation_amps=1e-11, ohms=0.1, shunt_ohms=1000),
    ),
    "accumulator": Kind(
        "source",
        "E",
        models.accumulator,
        _fields("empty_volts full_volts amp_hours ohms", charge=1),
        standing=models.standing_accumulator,
        opens_settled=True,
    ),
    "capacitor": Kind(
        "store",
        "C",
        lambda part: single(Capacitor(farads=part.farads, start=part.start_volts)),
        _fields("farads", start_volts=0, max_volts=0),
    ),
    "inductor": Kind(
        "store",
        "L",
        lambda part: single(Coil(henries=part.henries, start=part.start_amps)),
        _fields("henries", start_amps=0),
    ),
    "diode": Kind(
        "diode", "D", models.diode, _fields(saturation_amps=1e-14, emission=1, ohms=0.1, max_amps=1)
    ),
    "led": Kind(
        "diode",
        "D",
        models.diode,
        _fields(saturation_amps=1e-18, emission=2, ohms=2, max_amps=0.03),
    ),
    "ideal_diode": Kind("diode", "D", lambda _: single(Junction(emission=0))),
    "zener": Kind(
        "diode", "D", models.zener, _fields("volts", ohms=0, max_watts=0), positive=("volts",)
    ),
    "npn": Kind("transistor", "Q", partial(models.transistor, is_npn=True), _TRANSISTOR, (3,)),
    "pnp": Kind("transistor", "Q", partial(models.transistor, is_npn=False), _TRANSISTOR, (3,)),
    "motor": Kind(
        "machine",
        "M",
        models.motor,
        _fields("ohms henries volt_seconds inertia", friction=0, load=0),
    ),
    "winding": Kind(
        "machine", "L", models.winding, _fields("turns core core_henries", coupling=1, ohms=0)
    ),
    "relay": Kind("machine", "K", models.relay, _fields("name ohms henries pull_amps drop_amps")),
    "gate": Kind(
        "logic",
        "G",
        models.gate,
        _fields("function", volts=5, ohms=25),
        (2, 3, 4),
        positive=("volts",),
    ),
    "pwm": Kind("logic", "G", models.pwm, _fields("hertz", volts=5, ohms=25), positive=("volts",)),
}


def _family(name: str) -> tuple[str, ...]:
    return tuple(kind for kind, entry in KINDS.items() if entry.family == name)


WIRES, JOINTS, LAMPS, SWITCHES = map(_family, ("wire", "joint", "lamp", "switch"))
SOURCES, STORES, DIODES = map(_family, ("source", "store", "diode"))
TRANSISTORS, LOGIC, METERS = map(_family, ("transistor", "logic", "meter"))
LOADS = (*_family("resistor"), *LAMPS, *STORES, *_family("machine"))
BREAKABLE = ("resistor", "lamp", "switch", "diode", "led")
FAULTS = {"open": single(Gap()), "short": single(Wire())}


@lru_cache(maxsize=10_000)
def model_of(part: Part, standing: bool = False) -> Model:
    if part.fault:
        return FAULTS[part.fault]
    kind = KINDS[part.kind]
    return (kind.standing if standing and kind.standing else kind.model)(part)

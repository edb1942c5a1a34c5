"""Each kind of part, made of primitives."""

from collections.abc import Callable, Sequence
from itertools import product
from math import exp, log, sqrt

from msgspec.structs import replace

from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.primitives import (
    GROUND,
    THERMAL_VOLTS,
    WORKED,
    Branch,
    Capacitor,
    Coil,
    Emf,
    Feed,
    Gap,
    Gauge,
    Heater,
    Junction,
    Latch,
    Model,
    Report,
    Resistor,
    Rule,
    Threshold,
    Transport,
    Waveform,
    When,
    Winding,
    Wire,
)

FUNCTIONS: dict[str, Callable[[Sequence[bool]], bool]] = {
    "not": lambda inputs: not inputs[0],
    "and": all,
    "or": any,
    "xor": lambda inputs: sum(inputs) % 2 == 1,
    "nand": lambda inputs: not all(inputs),
    "nor": lambda inputs: not any(inputs),
}
HIGH, MELTED, PULLED, FULL, EMPTY = "high", "melted", "pulled", "full", "empty"
"""The latches. A lamp that burns out has melted too."""

_MIN_OHMS = 1e-9
_HAIR = 1e-9
"""Keeps a value that stands exactly on a threshold to one side of it."""
_RATED_KELVINS, _ROOM_KELVINS = 2700, 300
_JOULES_PER_KELVIN_AND_WATT = 2e-4 / 6
_BURNING_OVERLOAD = 4
"""Times its rated power, at which a lamp burns out."""
_IDEAL_CORE_HENRIES = 1
"""Of one turn: so large that magnetising the core takes no current that a meter would show."""
_ZENER_AMPS = 5e-3
_FRICTIONLESS = 1e9


def single(branch: Branch) -> Model:
    return Model((branch,))


def resistance(ohms: float, first: int = 0, second: int = 1) -> Branch:
    return Resistor(first, second, ohms) if ohms else Wire(first, second)


def potentiometer(part: Part) -> Model:
    near, far = part.position * part.ohms, (1 - part.position) * part.ohms
    return Model((Gap(0, 2), resistance(near), resistance(far, 1, 2)))


def thermistor(part: Part) -> Model:
    colder = 1 / (part.celsius + 273.15) - 1 / 298.15
    return single(resistance(part.ohms * exp(part.beta * colder)))


def changeover(part: Part) -> Model:
    return Model((Wire(0, 1, when=When(WORKED, False)), Wire(0, 2, when=When(WORKED))))


def sine(part: Part) -> Model:
    wave = Waveform("sine", part.hertz, phase=part.phase / 360 % 1)
    return single(Emf(ohms=part.ohms, volts=part.volts * (sqrt(2) if part.rms else 1), wave=wave))


def pulse(part: Part) -> Model:
    wave = Waveform("pulse", part.hertz, part.duty)
    return single(Emf(ohms=part.ohms, volts=part.volts, wave=wave))


def fuse(part: Part) -> Model:
    ohms = max(part.ohms, _MIN_OHMS)
    watts = part.amps**2 * ohms
    wire = Heater(ohms=ohms, watts=watts, seconds=part.seconds, when=When(MELTED, False))
    return Model((wire,), (Latch(MELTED, ((Threshold(0, 1 + _HAIR),),)),), Report("heat", 0))


def lamp(part: Part) -> Model:
    """It has no heat of its own, so it burns out as soon as its voltage is too high."""
    if not (part.burns_out and part.ohms and part.max_watts):
        return single(Resistor(ohms=part.ohms))
    most = sqrt(_BURNING_OVERLOAD * part.max_watts * part.ohms) * (1 + _HAIR)
    burns = (Threshold(0, most),), (Threshold(0, -most, False),)
    return Model((Resistor(ohms=part.ohms, when=When(MELTED, False)),), (Latch(MELTED, burns),))


def filament(part: Part) -> Model:
    capacity = part.heat_capacity or _JOULES_PER_KELVIN_AND_WATT * part.watts
    wire = Heater(
        ohms=part.volts**2 / part.watts,
        start=_ROOM_KELVINS / _RATED_KELVINS,
        watts=part.watts,
        seconds=capacity * _RATED_KELVINS / part.watts,
        rise=1.2,
        cooling=4,
    )
    if not part.burns_out:
        return Model((wire,), report=Report("temperature", 0, _RATED_KELVINS))
    # A curve cannot be taken out of the equations, so a contact behind it opens.
    branches = Gap(), replace(wire, second=2), Wire(2, 1, when=When(MELTED, False))
    burns = Latch(MELTED, ((Threshold(1, _BURNING_OVERLOAD ** (1 / wire.cooling)),),))
    return Model(branches, (burns,), Report("temperature", 1, _RATED_KELVINS))


def diode(part: Part) -> Model:
    return single(Junction(ohms=part.ohms, saturation=part.saturation_amps, emission=part.emission))


def zener(part: Part) -> Model:
    forward = Junction(ohms=part.ohms)
    shift = part.volts - THERMAL_VOLTS * log(_ZENER_AMPS / forward.saturation)
    return Model((forward, Junction(1, 0, part.ohms, shift)))


def transistor(part: Part, is_npn: bool) -> Model:
    junctions = (
        Transport(
            1 if is_npn else end, end if is_npn else 1, saturation=part.saturation_amps, gain=gain
        )
        for end, gain in ((2, part.gain), (0, 1))
    )
    return Model((Gap(0, 2), *junctions))


def motor(part: Part) -> Model:
    """The rotor acts as a capacitor charged to the back emf, which friction and load drain."""
    k = part.volt_seconds
    branches = [
        Gap(),
        Capacitor(3, 1, farads=part.inertia / k**2),
        resistance(part.ohms, 0, 2),
        Coil(2, 3, henries=part.henries),
    ]
    drag = k**2 / part.friction if part.friction else _FRICTIONLESS * max(part.ohms, 1)
    if part.load:
        branches.append(Feed(3, 1, drag, -drag * part.load / k))
    elif part.friction:
        branches.append(Resistor(3, 1, drag))
    return Model(tuple(branches), report=Report("speed", 1, 1 / k))


def solar(part: Part) -> Model:
    lit = Feed(2, 1, part.shunt_ohms, part.amps * part.light * part.shunt_ohms)
    cells = Junction(2, 1, saturation=part.saturation_amps, emission=part.cells)
    return Model((Gap(), lit, cells, resistance(part.ohms, 0, 2)))


def accumulator(part: Part) -> Model:
    """Empty, it gives no more. Full, it turns what it is given into heat."""
    swing = part.full_volts - part.empty_volts
    branches = (
        Gap(),
        Capacitor(3, 4, farads=3600 * part.amp_hours / swing, start=part.charge * swing),
        Resistor(0, 2, max(part.ohms, _MIN_OHMS), when=When(EMPTY, False)),
        Emf(2, 3, volts=part.empty_volts),
        Wire(4, 1, when=When(FULL, False)),
        Emf(3, 1, volts=swing, when=When(FULL)),
    )
    least = _HAIR * branches[2].ohms
    takes, gives = Threshold(2, least), Threshold(2, -least, False)
    latches = (
        Latch(FULL, ((Threshold(1, swing * (1 - _HAIR)), takes),), ((gives,),)),
        Latch(EMPTY, ((Threshold(1, swing * _HAIR, False), gives),), ((Threshold(2, 1e-6),),)),
    )
    return Model(branches, latches, Report("charge", 1, 1 / swing))


def standing_accumulator(part: Part) -> Model:
    volts = part.empty_volts + part.charge * (part.full_volts - part.empty_volts)
    return single(Emf(ohms=part.ohms, volts=volts))


def winding(part: Part) -> Model:
    """The share of its flux that misses the core is a coil of its own."""
    henries = (part.core_henries or _IDEAL_CORE_HENRIES) * part.turns**2
    stray = (1 - part.coupling) * henries
    return Model(
        (
            Gap(),
            resistance(part.ohms, 0, 2),
            Coil(2, 3, henries=stray) if stray else Wire(2, 3),
            Winding(3, 1, core=part.core, turns=sqrt(part.coupling * henries)),
        )
    )


def relay(part: Part) -> Model:
    ohms = max(part.ohms, _MIN_OHMS)
    pull, drop = part.pull_amps * ohms * (1 - _HAIR), part.drop_amps * ohms * (1 - 2 * _HAIR)
    pulls = (Threshold(1, pull),), (Threshold(1, -pull, False),)
    drops = ((Threshold(1, drop, False), Threshold(1, -drop)),)
    branches = Gap(), Resistor(0, 2, ohms), Coil(2, 1, henries=part.henries)
    return Model(branches, (Latch(PULLED, pulls, drops),))


def gate(part: Part) -> Model:
    inputs, half = len(part.sides) - 1, part.volts / 2 + _HAIR

    def rule(output: bool) -> Rule:
        return tuple(
            tuple(Threshold(branch, half, is_high) for branch, is_high in enumerate(levels, 1))
            for levels in product((False, True), repeat=inputs)
            if FUNCTIONS[part.function](levels) == output
        )

    return Model(_driver(part), (Latch(HIGH, rule(True), rule(False)),))


def pwm(part: Part) -> Model:
    """The output is high while the control is above a sawtooth."""
    above, below = (
        Threshold(1, sign * 2e-6 * part.volts, sign > 0, part.volts, part.hertz) for sign in (1, -1)
    )
    return Model(_driver(part), (Latch(HIGH, ((above,),), ((below,),)),))


def _driver(part: Part) -> tuple[Branch, ...]:
    output = len(part.sides) - 1
    wave = Waveform("latch", part.hertz)
    inputs = (Gauge(point, GROUND) for point in range(output))
    return Emf(output, GROUND, part.ohms, part.volts, wave=wave), *inputs

"""A part, the fields that it may have and the limits of their values."""

from typing import NamedTuple

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.solvers.shared.run import Cell

SIDES = "NESW"
OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
_OFFSETS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


class Range(NamedTuple):
    unit: str
    least: float
    most: float
    zero: bool = False
    signed: bool = False

    def holds(self, value: float) -> bool:
        size = abs(value) if self.signed else value
        return self.least <= size <= self.most or (self.zero and value == 0)


_OHMS = Range("Ω", 1e-9, 1e15, zero=True)
_VOLTS = Range("V", 1e-9, 1e6, zero=True, signed=True)
_AMPS = Range("A", 1e-9, 1e6)
_HENRIES = Range("H", 1e-12, 1e6)
_SHARE = Range("%", 0, 1)
RANGES = {
    "volts": _VOLTS,
    "ohms": _OHMS,
    "amps": _AMPS,
    "watts": Range("W", 1e-6, 1e9),
    "farads": Range("F", 1e-15, 1e4),
    "henries": _HENRIES,
    "hertz": Range("Hz", 1e-3, 1e9),
    "seconds": Range("s", 1e-15, 1e9),
    "duty": Range("%", 1e-4, 1, zero=True),
    "phase": Range("°", -360, 360),
    "position": _SHARE,
    "start_volts": _VOLTS,
    "start_amps": _AMPS._replace(zero=True, signed=True),
    "heat_capacity": Range("J/K", 1e-12, 1e6, zero=True),
    "celsius": Range("°C", -100, 300),
    "beta": Range("K", 100, 10_000),
    "lux": Range("lx", 1e-3, 1e6),
    "saturation_amps": Range("A", 1e-30, 1e-3),
    "emission": Range("", 0.5, 10),
    "gain": Range("", 1, 1e5),
    "volt_seconds": Range("V·s", 1e-6, 1e3),
    "inertia": Range("kg·m²", 1e-12, 1e6),
    "friction": Range("N·m·s", 1e-15, 1e6, zero=True),
    "load": Range("N·m", 1e-9, 1e6, zero=True, signed=True),
    "light": Range("%", 0, 10),
    "shunt_ohms": _OHMS._replace(zero=False),
    "cells": Range("", 1, 1000),
    "empty_volts": _VOLTS._replace(signed=False),
    "full_volts": _VOLTS._replace(zero=False, signed=False),
    "amp_hours": Range("A·h", 1e-9, 1e6),
    "charge": _SHARE,
    "turns": Range("", 1, 1e6),
    "core_henries": _HENRIES._replace(zero=True),
    "coupling": Range("", 0.01, 1),
    "pull_amps": _AMPS,
    "drop_amps": _AMPS,
    "max_watts": Range("W", 1e-6, 1e9, zero=True),
    "max_volts": Range("V", 1e-3, 1e6, zero=True),
    "max_amps": Range("A", 1e-6, 1e6, zero=True),
}


class Part(msgspec.Struct, frozen=True, gc=False, cache_hash=True):
    """Make one with `checking.make_part`, which checks it. Fields its kind lacks stay empty."""

    kind: str
    sides: str
    name: str = ""
    """Empty where the board numbers it. Labels and relays are linked by theirs."""
    closed: bool = False
    flips: tuple[float, ...] = ()
    """The moments, in seconds from switching on, at which a switch is flipped."""
    relay: str = ""
    core: str = ""
    function: str = ""
    fault: str = ""
    """In a level of the game, `open` or `short`: what the part really is, however it looks."""
    spare: bool = False
    """It came from a level's stock."""
    rms: bool = False
    burns_out: bool = False
    hidden: tuple[str, ...] = ()
    """The fields whose values are written as "?"."""
    slider: str = ""
    """The field that the user has given a slider, which runs between the next two values."""
    slide_from: float = 0
    slide_to: float = 0
    volts: float = 0
    ohms: float = 0
    amps: float = 0
    watts: float = 0
    farads: float = 0
    henries: float = 0
    hertz: float = 0
    seconds: float = 0
    duty: float = 0
    phase: float = 0
    position: float = 0
    start_volts: float = 0
    start_amps: float = 0
    heat_capacity: float = 0
    celsius: float = 0
    beta: float = 0
    lux: float = 0
    saturation_amps: float = 0
    emission: float = 0
    gain: float = 0
    volt_seconds: float = 0
    inertia: float = 0
    friction: float = 0
    load: float = 0
    light: float = 0
    shunt_ohms: float = 0
    cells: float = 0
    empty_volts: float = 0
    full_volts: float = 0
    amp_hours: float = 0
    charge: float = 0
    turns: float = 0
    core_henries: float = 0
    coupling: float = 0
    pull_amps: float = 0
    drop_amps: float = 0
    max_watts: float = 0
    max_volts: float = 0
    max_amps: float = 0

    def closed_at(self, time: float) -> bool:
        return self.closed != (sum(flip <= time for flip in self.flips) % 2 == 1)


def neighbour(cell: Cell, side: str) -> Cell:
    down, right = _OFFSETS[side]
    return cell[0] + down, cell[1] + right


def in_order(sides: str) -> str:
    return "".join(side for side in SIDES if side in sides)


def require_in_range(name: str, value: float, like: str = "") -> None:
    limits = RANGES[like or name]
    if limits.holds(value):
        return
    if name == "ohms" and value < 0:
        raise InputError("A resistance cannot be negative.")
    raise InputError(
        "“{field}” must be from {least:g} to {most:g}, not {value:g}.",
        field=name,
        least=limits.least,
        most=limits.most,
        value=value,
    )

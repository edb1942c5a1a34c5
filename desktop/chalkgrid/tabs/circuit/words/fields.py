"""The parts' fields by name, and their values as they are written."""

from chalkgrid.language import mark, tr
from chalkgrid.language.spacing import NO_BREAK, unbroken
from chalkgrid.solvers.circuit.kinds import METERS, SOURCES
from chalkgrid.solvers.circuit.parts import RANGES, Part, has_inner
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.words.units import quantity

_TITLES = {
    "ohms": mark("Resistance"),
    "volts": mark("Voltage"),
    "amps": mark("Current"),
    "watts": mark("Rated power"),
    "farads": mark("Capacitance"),
    "henries": mark("Inductance"),
    "hertz": mark("Frequency"),
    "seconds": mark("Thermal time constant"),
    "duty": mark("Duty cycle"),
    "phase": mark("Initial phase"),
    "position": mark("Position of the slider"),
    "slide_from": mark("Slider from"),
    "slide_to": mark("Slider to"),
    "start_volts": mark("Starting voltage"),
    "start_amps": mark("Starting current"),
    "heat_capacity": mark("Heat capacity"),
    "celsius": mark("Temperature"),
    "beta": mark("β constant"),
    "lux": mark("Illuminance"),
    "saturation_amps": mark("Saturation current"),
    "emission": mark("Emission coefficient"),
    "gain": mark("Current gain"),
    "volt_seconds": mark("Motor constant"),
    "inertia": mark("Moment of inertia"),
    "friction": mark("Friction"),
    "load": mark("Load torque"),
    "light": mark("Share of full light"),
    "shunt_ohms": mark("Shunt resistance"),
    "cells": mark("Cells in series"),
    "empty_volts": mark("Emf when empty"),
    "full_volts": mark("Emf when full"),
    "amp_hours": mark("Capacity"),
    "charge": mark("Starting charge"),
    "turns": mark("Number of turns"),
    "core_henries": mark("Inductance of one turn"),
    "coupling": mark("Coupling coefficient"),
    "pull_amps": mark("Pull-in current"),
    "drop_amps": mark("Drop-out current"),
    "max_watts": mark("Rated power"),
    "max_volts": mark("Rated voltage"),
    "max_amps": mark("Rated current"),
    "name": mark("Name"),
    "core": mark("Core"),
    "relay": mark("Worked by"),
    "function": mark("Function"),
    "closed": mark("Closed at the start"),
    "rms": mark("The voltage is RMS"),
}
_NAMED_BY_THEIR_VALUE = "resistor", "rheostat", "battery", "capacitor", "inductor"
UNKNOWN = "?"
FUNCTION_NAMES = {
    "not": mark("NOT"),
    "and": mark("AND"),
    "or": mark("OR"),
    "xor": mark("XOR"),
    "nand": mark("NAND"),
    "nor": mark("NOR"),
}

SLIDER_ENDS = "slide_from", "slide_to"


def field_title(part: Part, field: str) -> str:
    if (part.kind, field) == ("sine", "volts"):
        return tr("RMS voltage") if part.rms else tr("Peak voltage")
    return tr(LOOKS[part.kind].titles.get(field) or _TITLES[field])


def main_field(kind: str) -> str | None:
    """The value that is typed into a part's cell."""
    return "name" if kind == "label" else next(iter(LOOKS[kind].shown.split()), None)


def range_of(part: Part, field: str) -> str:
    """The ends of a slider have the unit and the limits of the value that it moves."""
    return part.slider if field in SLIDER_ENDS else field


def field_text(part: Part, field: str, digits: int = 9) -> str:
    value = UNKNOWN if field in part.hidden else getattr(part, field)
    return (
        value
        if isinstance(value, str)
        else quantity(value, RANGES[range_of(part, field)].unit, digits)
    )


def shown_values(part: Part) -> list[str]:
    """The values that are written beside a part, the main one first."""
    if part.function:
        return [tr(FUNCTION_NAMES[part.function])]
    if part.kind == "ideal_diode":
        return [tr("ideal")]
    if part.turns:
        return [f"N={field_text(part, 'turns', 7)}"]
    if part.kind == "rheostat":
        return [UNKNOWN if part.hidden else quantity(part.position * part.ohms, "Ω")]
    fields = LOOKS[part.kind].shown.split()
    if part.kind in METERS and has_inner(part):
        fields = ["ohms"]
    # A sine source may be set by its peak, while the readings round it are RMS values.
    sign = ("~" if part.rms else "±") * (part.kind == "sine")
    return [sign * (not place) + field_text(part, field, 4) for place, field in enumerate(fields)]


def title_lines(part: Part, name: str) -> list[str]:
    """R₁ = 6 Ω; a battery with an internal resistance has that on its second line."""
    main, *others = shown_values(part) or [""]
    inner = unbroken("r = ") + field_text(part, "ohms", 4)
    if part.kind == "battery" and has_inner(part):
        return [unbroken(f"{name} = {main}"), inner]
    if part.kind in SOURCES and has_inner(part):
        return [" ".join([name, *others]), unbroken(f"{main}, {inner}")]
    if part.kind in _NAMED_BY_THEIR_VALUE:
        return [f"{name}{NO_BREAK}=", main]
    return [" ".join([name, *others]), main]

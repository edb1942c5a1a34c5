"""The parts' fields by name, and their values as they are written."""

from chalkgrid.language import tr, tr_noop
from chalkgrid.language.spacing import NO_BREAK, unbroken
from chalkgrid.solvers.circuit.hiding import has_inner, shown_resistance, shown_value
from chalkgrid.solvers.circuit.kinds import (
    KINDS,
    METERS,
    SOURCES,
    WORKED_BY,
    Trait,
    has,
    is_given_by_rating,
)
from chalkgrid.solvers.circuit.parts import RANGES, Part
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.words.units import quantity

_TITLES = {
    "ohms": tr_noop("Resistance"),
    "volts": tr_noop("Voltage"),
    "amps": tr_noop("Current"),
    "watts": tr_noop("Rated power"),
    "farads": tr_noop("Capacitance"),
    "henries": tr_noop("Inductance"),
    "hertz": tr_noop("Frequency"),
    "seconds": tr_noop("Thermal time constant"),
    "duty": tr_noop("Duty cycle"),
    "phase": tr_noop("Initial phase"),
    "position": tr_noop("Position of the slider"),
    "slide_from": tr_noop("Slider from"),
    "slide_to": tr_noop("Slider to"),
    "start_volts": tr_noop("Starting voltage"),
    "start_amps": tr_noop("Starting current"),
    "heat_capacity": tr_noop("Heat capacity"),
    "celsius": tr_noop("Temperature"),
    "beta": tr_noop("β constant"),
    "lux": tr_noop("Illuminance"),
    "saturation_amps": tr_noop("Saturation current"),
    "emission": tr_noop("Emission coefficient"),
    "gain": tr_noop("Current gain"),
    "volt_seconds": tr_noop("Motor constant"),
    "inertia": tr_noop("Moment of inertia"),
    "friction": tr_noop("Friction"),
    "load": tr_noop("Load torque"),
    "light": tr_noop("Share of full light"),
    "shunt_ohms": tr_noop("Shunt resistance"),
    "cells": tr_noop("Cells in series"),
    "empty_volts": tr_noop("Emf when empty"),
    "full_volts": tr_noop("Emf when full"),
    "amp_hours": tr_noop("Capacity"),
    "charge": tr_noop("Starting charge"),
    "turns": tr_noop("Number of turns"),
    "core_henries": tr_noop("Inductance of one turn"),
    "coupling": tr_noop("Coupling coefficient"),
    "pull_amps": tr_noop("Pull-in current"),
    "drop_amps": tr_noop("Drop-out current"),
    "max_watts": tr_noop("Rated power"),
    "max_volts": tr_noop("Rated voltage"),
    "max_amps": tr_noop("Rated current"),
    "name": tr_noop("Name"),
    "core": tr_noop("Core"),
    WORKED_BY: tr_noop("Worked by"),
    "function": tr_noop("Function"),
    "closed": tr_noop("Closed at the start"),
    "burns_out": tr_noop("Burns out when badly overloaded"),
    "rms": tr_noop("The voltage is RMS"),
}
UNKNOWN = "?"
FUNCTION_NAMES = {
    "not": tr_noop("NOT"),
    "and": tr_noop("AND"),
    "or": tr_noop("OR"),
    "xor": tr_noop("XOR"),
    "nand": tr_noop("NAND"),
    "nor": tr_noop("NOR"),
}

SLIDER_ENDS = "slide_from", "slide_to"


def field_title(part: Part, field: str) -> str:
    if has(part, Trait.SINUSOIDAL) and field == "volts":
        return tr("RMS voltage") if part.rms else tr("Peak voltage")
    return tr(LOOKS[part.kind].titles.get(field) or _TITLES[field])


def main_field(kind: str) -> str | None:
    """The value that is typed into a part's cell."""
    if Trait.JOINS_BY_NAME in KINDS[kind].traits:
        return "name"
    return next(iter(LOOKS[kind].shown.split()), None)


def range_of(part: Part, field: str) -> str:
    """The ends of a slider have the unit and the limits of the value that it moves."""
    return part.slider if field in SLIDER_ENDS else field


def zero_word(part: Part, field: str) -> str:
    """What a value of 0 stands for, where it is not a quantity."""
    if part.kind in METERS and field in ("ohms", "max_amps", "max_volts"):
        return tr("ideal") if field == "ohms" else tr("automatic")
    if field.startswith("max_") or (field == "volts" and has(part, Trait.FIXED_RESISTANCE)):
        return tr("none")
    return {"core_henries": tr("ideal"), "heat_capacity": tr("automatic")}.get(field, "")


def field_text(part: Part, field: str, digits: int = 9) -> str:
    if isinstance(text := getattr(part, field), str):
        return text
    value = shown_value(part, field)
    if value == 0 and (word := zero_word(part, field)):
        return word
    return UNKNOWN if value is None else quantity(value, RANGES[range_of(part, field)].unit, digits)


def shown_fields(part: Part) -> list[str]:
    """Those that are written beside a part, the main one first."""
    if is_given_by_rating(part) and shown_value(part, "ohms") is not None:
        return ["volts", "max_watts"]
    if part.kind in METERS and has_inner(part):
        return ["ohms"]
    return LOOKS[part.kind].shown.split()


def shown_values(part: Part) -> list[str]:
    """The values that are written beside a part, the main one first."""
    if part.function:
        return [tr(FUNCTION_NAMES[part.function])]
    if note := LOOKS[part.kind].note:
        return [tr(note)]
    if part.turns:
        return [f"N={field_text(part, 'turns', 7)}"]
    if has(part, Trait.VARIABLE_RESISTANCE):
        ohms = shown_resistance(part)
        return [UNKNOWN if ohms is None else quantity(ohms, "Ω")]
    # A sine source may be set by its peak, while the readings round it are RMS values.
    texts = [field_text(part, field, 4) for field in shown_fields(part)]
    if has(part, Trait.SINUSOIDAL):
        texts[0] = ("~" if part.rms else "±") + texts[0]
    return texts


def title_lines(part: Part, name: str) -> list[str]:
    """R₁ = 6 Ω; a battery with an internal resistance has that on its second line."""
    main, *others = shown_values(part) or [""]
    inner = unbroken("r = ") + field_text(part, "ohms", 4)
    if has(part, Trait.CONSTANT_EMF) and has_inner(part):
        return [unbroken(f"{name} = {main}"), inner]
    if part.kind in SOURCES and has_inner(part):
        return [" ".join([name, *others]), unbroken(f"{main}, {inner}")]
    if LOOKS[part.kind].is_named_by_value:
        return [f"{name}{NO_BREAK}=", main]
    return [" ".join([name, *others]), main]

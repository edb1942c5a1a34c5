"""Making a part from what a file or a user gives."""

from math import isclose
from typing import Any

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.circuit.kinds import (
    FAULTS,
    KINDS,
    LAMPS,
    WIRES,
    WORKED_BY,
    Trait,
    Value,
    is_given_by_rating,
)
from chalkgrid.solvers.circuit.models import FUNCTIONS
from chalkgrid.solvers.circuit.parts import RANGES, SIDES, Part, in_order, require_in_range

MAX_FLIPS = 1000
MAX_LETTERS = 24
NAMES = ("name", WORKED_BY, "core")
_OF_ANY_PART: dict[str, Value] = {
    "name": "",
    "hidden": (),
    "slider": "",
    "slide_from": 0,
    "slide_to": 0,
}


def fields_of(kind: str) -> dict[str, Value | None]:
    """With their defaults. Any part but a wire may have a name, hidden values and a slider."""
    if kind not in KINDS:
        raise InputError("There is no part called “{part}”.", part=excerpt(kind))
    return {**({} if kind in WIRES else _OF_ANY_PART), **KINDS[kind].fields} | _game_fields(kind)


def _game_fields(kind: str) -> dict[str, Value]:
    if kind in WIRES:
        return {}
    is_breakable = Trait.BREAKABLE in KINDS[kind].traits
    return {"spare": False, "fault": ""} if is_breakable else {"spare": False}


def values_of(kind: str) -> list[str]:
    """The fields that hold a quantity, and so can be hidden or given a slider."""
    return [name for name in KINDS[kind].fields if name in RANGES]


def make_part(kind: str, sides: str = "", **given: Any) -> Part:
    """A part with its defaults filled in, or an `InputError` that says what is wrong with it."""
    defaults = fields_of(kind)
    values: dict[str, Any] = defaults | given
    for name, value in values.items():
        if name not in defaults:
            raise no_such_field(kind, name)
        if value is None or (value == "" and defaults[name] is None):
            raise InputError("The part “{part}” needs “{field}”.", part=kind, field=name)
        if name in RANGES:
            require_in_range(name, value)
            values[name] = float(value)
        elif name in NAMES:
            _require_name(value)
    part = Part(kind, _checked_sides(kind, sides), **values)
    _require_flips(part.flips)
    _require_sense(part)
    _require_bench(part)
    return part


def changed(part: Part, **given: Any) -> Part:
    """Raises `InputError` as `make_part` does."""
    values = {name: getattr(part, name) for name in fields_of(part.kind)}
    if part.kind in LAMPS and "ohms" in values:
        values |= _following_in_lamp(part, given)
    return make_part(part.kind, **{"sides": part.sides, **values, **given})


def _following_in_lamp(lamp: Part, given: dict[str, Any]) -> dict[str, float]:
    """The values that keep R = U²/P true when one of the three is changed.

    A lamp keeps its rated voltage when it gets another resistance, so that does not burn it out.
    """
    volts, watts = given.get("volts", lamp.volts), given.get("max_watts", lamp.max_watts)
    if "ohms" not in given:
        if given.get("volts") and not watts:
            watts = volts**2 / lamp.ohms if lamp.ohms else 1
        return {"ohms": volts**2 / watts, "max_watts": watts} if volts and watts else {"volts": 0}
    if given["ohms"] == lamp.ohms or not (lamp.volts or lamp.burns_out):
        return {}
    watts = lamp.max_watts * lamp.ohms / given["ohms"] if given["ohms"] else 0
    return {"max_watts": watts} if watts and RANGES["max_watts"].holds(watts) else {"volts": 0}


def no_such_field(kind: str, name: str) -> InputError:
    return InputError("The part “{part}” has no field “{field}”.", part=kind, field=excerpt(name))


def _require_name(name: str) -> None:
    if len(name) > MAX_LETTERS or not name.isprintable():
        raise InputError("A name is one line of at most {most} letters.", most=MAX_LETTERS)


def _require_flips(flips: tuple[float, ...]) -> None:
    if len(flips) > MAX_FLIPS:
        raise InputError("A switch can be flipped at most {most} times.", most=MAX_FLIPS)
    for flip in flips:
        require_in_range("flips", flip, like="seconds")
    if list(flips) != sorted(set(flips)):
        raise InputError("The moments in “flips” must go up.")


def _require_sense(part: Part) -> None:
    if any(getattr(part, name) <= 0 for name in KINDS[part.kind].positive):
        raise InputError("This part's voltage must be above zero.")
    if is_given_by_rating(part) and not (
        part.volts > 0 and isclose(part.ohms * part.max_watts, part.volts**2, rel_tol=1e-3)
    ):
        raise InputError("A lamp's rated voltage U must be above zero and fit R = U²/P.")
    if part.fault and part.fault not in FAULTS:
        raise InputError("“fault” must be open or short, not “{fault}”.", fault=excerpt(part.fault))
    if part.full_volts and part.full_volts <= part.empty_volts:
        raise InputError("An accumulator's voltage must be higher when full than when empty.")
    if part.drop_amps > part.pull_amps:
        raise InputError("A relay cannot drop at a larger current than it pulls at.")
    if part.function and part.function not in FUNCTIONS:
        raise InputError(
            "“function” must be one of {functions}, not “{function}”.",
            functions=", ".join(FUNCTIONS),
            function=excerpt(part.function),
        )
    if part.function and (part.function == "not") != (len(part.sides) == 2):
        raise InputError("A NOT gate has one input, and any other gate two or three.")


def _require_bench(part: Part) -> None:
    for name in (*part.hidden, *filter(None, [part.slider])):
        if name not in values_of(part.kind):
            raise no_such_field(part.kind, name)
    if part.slider:
        for end in ("slide_from", "slide_to"):
            require_in_range(end, getattr(part, end), like=part.slider)
        if part.slide_from >= part.slide_to:
            raise InputError("A slider must run from a smaller value to a larger one.")


def _checked_sides(kind: str, sides: str) -> str:
    named, counts = in_order(sides), KINDS[kind].terminals
    if counts == (len(SIDES),):
        if sides and not len(sides) == len(named) == len(SIDES):
            raise InputError("A crossing always has all four sides.")
        return SIDES
    if not sides or len(named) != len(sides):
        raise InputError(
            "“sides” must be different letters out of N, E, S and W, not “{sides}”.",
            sides=excerpt(sides),
        )
    if len(sides) not in counts:
        if counts == (2,):
            raise InputError("The part “{part}” needs exactly two sides.", part=kind)
        raise InputError(
            "The number of sides of the part “{part}” must be {counts}.",
            part=kind,
            counts=", ".join(map(str, counts)),
        )
    return named if kind in WIRES else sides

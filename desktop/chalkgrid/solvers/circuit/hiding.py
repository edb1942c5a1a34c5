"""What may be shown when values are hidden, or when only the meters show numbers.

The picture, the words and the exports ask here, and do not decide for themselves. Whatever tells
of the whole circuit, such as a working or a listing, goes by `Circuit.has_secret`.
"""

from enum import IntEnum

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.kinds import METERS
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell


class Disclosure(IntEnum):
    """How much of a part's readings may be shown, from the least to the most."""

    NOTHING = 0
    DIAL = 1
    """Only what the meter itself reads."""
    CURRENT = 2
    VOLTAGE = 3
    """The current, and the voltage where the user has asked for voltages."""
    ALL = 4
    """Also what follows from the part's values: resistance, power, charge and speed."""


def shown_readings(part: Part, meters_only: bool = False) -> Disclosure:
    if meters_only:
        return Disclosure.DIAL if part.kind in METERS else Disclosure.NOTHING
    if "volts" in part.hidden:
        return Disclosure.CURRENT  # With no current, a battery's voltage is its emf.
    return Disclosure.VOLTAGE if part.hidden else Disclosure.ALL


def shown_value(part: Part, field: str) -> float | None:
    """The value of a field, or None where it is hidden."""
    return None if field in part.hidden else getattr(part, field)


def shown_resistance(rheostat: Part) -> float | None:
    """The resistance in use, or None where that would tell a hidden value."""
    return None if rheostat.hidden else rheostat.position * rheostat.ohms


def hidden_values(circuit: Circuit) -> list[tuple[Cell, str]]:
    """Each hidden field with its cell, in the order in which they are asked for."""
    return [(cell, field) for cell in circuit.hidden for field in circuit.parts[cell].hidden]


def has_inner(part: Part) -> bool:
    """Whether a source or a meter has a resistance to show. A hidden one may be zero."""
    return shown_value(part, "ohms") != 0


def require_no_secret(circuit: Circuit) -> None:
    """For an export that holds the parts as they really are."""
    if circuit.has_fault:
        raise InputError("This file would give the fault away. Mend the circuit first.")
    if circuit.hidden:
        raise InputError(
            "This file would give the hidden values away. Show them first, or save the readings."
        )

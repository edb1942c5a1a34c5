"""What a problem asks: the quantities to find, and the change whose effect is to be foreseen.

Both go by the names of parts, which stay as they are when the board is edited.
"""

import re
from math import isfinite

import msgspec

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.circuit.parts import require_in_range

MAX_SOUGHT = 50
OF_THE_WHOLE = "R", "I", "C", "Z", "φ", "τ", "η"
OF_A_PART = "I", "U", "P", "q", "W"
UNITS = {
    "R": "Ω",
    "Z": "Ω",
    "I": "A",
    "C": "F",
    "φ": "°",
    "τ": "s",
    "η": "%",
    "U": "V",
    "P": "W",
    "q": "C",
    "W": "J",
}
_SPELT_OUT = {"phi": "φ", "tau": "τ", "eta": "η"}
_SOUGHT = re.compile(r"(\w+)\s*(?:\((.+)\))?(?:\s*@(.+))?")
_SECONDS = re.compile(r"[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?")


class Sought(msgspec.Struct, frozen=True):
    letter: str
    name: str = ""
    """Of the part; empty for the whole circuit."""
    seconds: float = 0
    """How long the current flows, where W is its work or q the charge that it carries."""

    def __str__(self) -> str:
        """As a file and the command line spell it: `R`, `q(C1)` or `W(R1)@60`."""
        of_part = f"({self.name})" if self.name else ""
        during = f"@{self.seconds:.12g}" if self.seconds else ""
        return self.letter + of_part + during

    @property
    def unit(self) -> str:
        return UNITS[self.letter]


class Alteration(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    value: float | None = None
    """The new value of the part's slider, or else its main value. None flips a switch."""

    def __post_init__(self) -> None:
        if not isfinite(self.value or 0):
            raise InputError("“{field}” cannot be {value}.", field="value", value=self.value)


def parse_sought(text: str) -> Sought:
    """Whether the circuit has such a part, and the part such a quantity, is not checked here."""
    found = _SOUGHT.fullmatch(text.strip()[:100])
    letter = _SPELT_OUT.get(found[1], found[1]) if found else ""
    if not found or letter not in (OF_A_PART if found[2] else OF_THE_WHOLE):
        raise InputError(
            "“{text}” cannot be found. Ask for R, I, C, Z, phi, tau or eta of the whole circuit, "
            "or for I, U, P, q or W of a part, such as q(C1).",
            text=excerpt(text),
        )
    name = (found[2] or "").strip()
    if not found[3]:
        return Sought(letter, name)
    if not _SECONDS.fullmatch(found[3]) or letter not in ("W", "q"):
        raise InputError(
            "“{text}” cannot be found. Only W and q take a time, in seconds, as in W(R1)@60.",
            text=excerpt(text),
        )
    require_in_range("seconds", float(found[3]))
    return Sought(letter, name, float(found[3]))

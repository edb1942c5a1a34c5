"""The pieces that every method's formulas are made of."""

from collections.abc import Iterable
from typing import NamedTuple

from chalkgrid.language import tr
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.units import quantity

THEN = " ⇒ "
"""Between an equation in letters and the same in numbers."""
_MAX_TERMS = 6


class Told(NamedTuple):
    words: str
    formula: str = ""
    about: str = ""
    """What the formula belongs to, for the blackboard, where it stands without its words."""
    cells: tuple[Cell, ...] = ()
    """The parts that it is about."""
    heading: str = ""
    """Given, Find, Solution or Answer, on the first line of each."""

    @property
    def text(self) -> str:
        label = f"{self.about}:" if self.about else ""
        return " ".join(filter(None, [self.heading, self.words, label, self.formula]))


def joined(sign: str, terms: list[str]) -> str:
    shown = terms if len(terms) <= _MAX_TERMS else [*terms[: _MAX_TERMS - 2], "…", terms[-1]]
    return sign.join(shown)


def signed_sum(terms: Iterable[tuple[float, str]]) -> str:
    """Each term with the sign of its number: a − b + c. A term whose number is 0 is left out."""
    written = " ".join(f"{'−' if sign < 0 else '+'} {term}" for sign, term in terms if sign)
    return "−" + written[2:] if written.startswith("−") else written[2:] or "0"


def in_ohms(value: float) -> str:
    return quantity(value, "Ω")


def in_amps(value: float) -> str:
    return quantity(value, "A")


def term(value: float, unit: str = "") -> str:
    written = quantity(value, unit)
    return f"({written})" if value < 0 else written


def power_check(given: float, taken: float, letters: str = "ΣP") -> Told:
    words = tr("Check: the sources give as much power as the parts take:")
    return Told(words, f"ΣℰI = {letters}{THEN}{quantity(given, 'W')} = {quantity(taken, 'W')}")

"""The chain of reasons: each link is a law whose terms all push its result the same way.

A link is made only if the circuit's numbers bear it out, so a chain is true or there is none.
"""

from collections.abc import Callable, Iterator
from math import inf, isclose, isnan
from typing import Literal, NamedTuple

from chalkgrid.solvers.circuit.trends.sections import Arm, Pair, Reduced, Section
from chalkgrid.solvers.shared.run import Cell

Trend = Literal["rises", "falls", "stays"]
TRENDS: tuple[Trend, ...] = "rises", "falls", "stays"
_SIGNS = {"rises": 1, "falls": -1, "stays": 0}


def trend_of(values: Pair) -> Trend:
    """By magnitude."""
    before, after = map(abs, values)
    return "stays" if isclose(before, after, rel_tol=1e-8) else TRENDS[after < before]


class Measure(NamedTuple):
    """A quantity of a section. With no arms it is the supply's, or that of all that it feeds.

    A switch deep inside a section is not among its arms: it is the loads that a class knows it by.
    """

    letter: str
    arms: frozenset[Arm] = frozenset()


class Reason(NamedTuple):
    measure: Measure
    values: Pair
    law: str
    terms: tuple[Measure, ...] = ()
    """The right side of its formula."""
    premises: tuple["Reason", ...] = ()

    @property
    def trend(self) -> Trend:
        return trend_of(self.values)

    def chain(self) -> Iterator["Reason"]:
        """All that it rests on, and then itself. A link may come more than once."""
        for premise in self.premises:
            yield from premise.chain()
        yield self


class _Term(NamedTuple):
    measure: Measure
    power: int
    """1 if the result grows with it, -1 if it shrinks."""
    why: Reason | Literal["constant"] | None


class Reasoner:
    """Derives the trends in one reduced circuit from the `cause`, which is the change itself."""

    def __init__(self, circuit: Reduced, changed: Cell, cause: Reason) -> None:
        self._circuit, self._changed, self._cause = circuit, changed, cause
        self._deriving: set[Measure] = set()

    def current(self, section: Section) -> Reason | None:
        return self._derived("I", section, self._circuit.amps(section), self._current_laws)

    def voltage(self, section: Section) -> Reason | None:
        return self._derived("U", section, self._circuit.volts(section), self._voltage_laws)

    def power(self, section: Section) -> Reason | None:
        pairs = zip(self._circuit.amps(section), self._circuit.volts(section), strict=True)
        return self._derived("P", section, tuple(i * u for i, u in pairs), self._power_laws)

    def efficiency(self, values: Pair) -> Reason | None:
        terms = self._volts(self._circuit.whole), self._own("E", -1)
        return _link(Measure("η"), values, "efficiency", *terms)

    def from_voltage(
        self, letter: str, section: Section, part: Cell, values: Pair
    ) -> Reason | None:
        """The charge or the energy of the capacitor that stands across a section."""
        own = frozenset([Arm(part)])
        is_cause = self._cause.measure == Measure("C", own)
        farads = _Term(Measure("C", own), 1, self._cause if is_cause else "constant")
        law = "charge" if letter == "q" else "energy"
        return _link(Measure(letter, own), values, law, farads, self._volts(section))

    def _derived(
        self,
        letter: str,
        section: Section,
        values: Pair,
        laws: Callable[[Section], Iterator[tuple[str, list[_Term]]]],
    ) -> Reason | None:
        """By the first law that decides it."""
        measure = self._measure(letter, section)
        if measure in self._deriving or any(map(isnan, values)):
            return None
        if letter != "P" and (law := self._why_zero(section, values)):
            return Reason(measure, values, law, (), (self._cause,))
        self._deriving.add(measure)
        links = (_link(measure, values, law, *terms) for law, terms in laws(section))
        found = next(filter(None, links), None)
        self._deriving.remove(measure)
        return found

    def _why_zero(self, section: Section, values: Pair) -> str:
        """Where the change itself breaks a section's branch, or shorts it."""
        if values.count(0) != 1:
            return ""
        when = values.index(0)
        for outer in filter(self._holds_change, section.outwards()):
            if outer.ohms[when] in (0, inf) and outer.ohms[0] != outer.ohms[1]:
                return "broken" if outer.ohms[when] else "shorted"
        return ""

    def _current_laws(self, section: Section) -> Iterator[tuple[str, list[_Term]]]:
        if (parent := section.parent) is None:
            inner = [self._own("r", -1)] if any(self._circuit.supply.ohms) else []
            law = "whole-inner" if inner else "whole"
            yield law, [self._own("E", 1), self._ohms(section, -1), *inner]
        elif parent.joint == "series":
            yield "one-current", [self._amps(parent)]
        else:
            yield "ohm-current", [self._volts(section), self._ohms(section, -1)]
            yield "currents-add", [self._amps(parent), self._amps(_beside(section, parent), -1)]

    def _voltage_laws(self, section: Section) -> Iterator[tuple[str, list[_Term]]]:
        parent = section.parent
        if parent and parent.joint == "parallel":
            yield "one-voltage", [self._volts(parent)]
            return
        if not parent and any(self._circuit.supply.ohms):
            yield "terminal", [self._own("E", 1), self._amps(section, -1), self._own("r", -1)]
        elif not parent:
            yield "ideal", [self._own("E", 1)]
        if inf not in section.ohms:
            yield "ohm-voltage", [self._amps(section), self._ohms(section)]
        if parent:
            yield "voltages-add", [self._volts(parent), self._volts(_beside(section, parent), -1)]

    def _power_laws(self, section: Section) -> Iterator[tuple[str, list[_Term]]]:
        by_current = "joule", [self._amps(section), self._ohms(section)]
        by_voltage = "power-by-voltage", [self._volts(section), self._ohms(section, -1)]
        if not {0, inf} & set(section.ohms):
            is_across = section.parent is not None and section.parent.joint == "parallel"
            is_switched = 0 in self._circuit.amps(section)
            yield from [by_current, by_voltage][:: -1 if is_across and not is_switched else 1]
        yield "power", [self._volts(section), self._amps(section)]

    def resistance(self, section: Section) -> Reason | None:
        """Of a section that holds the change; that of the whole also where it does not."""
        measure, cause = self._measure("R", section), self._cause
        if not self._holds_change(section):
            return Reason(measure, section.ohms, "apart", (), (cause,))
        if measure == cause.measure:
            return cause
        if not section.members:
            return Reason(measure, section.ohms, "own", (), (cause,))
        inside = [self._telling(each) for each in section.members if self._holds_change(each)]
        is_track = cause.law == "wiper" and trend_of(section.ohms) == "stays"
        if is_track and sum(arm.cell == self._changed for arm in section.arms) == 2:
            return Reason(measure, section.ohms, "track", (), (cause,))
        return _link(measure, section.ohms, section.joint, *map(self._ohms, inside))

    def _telling(self, section: Section) -> Section:
        """A section with a switch of its own has no resistance worth naming, so this gives that."""
        own = (each for each in section.members if each.arms == {Arm(self._changed)})
        return next(own, section) if self._cause.law == "flip" else section

    def _holds_change(self, section: Section) -> bool:
        holds = any(arm.cell == self._changed for arm in section.arms)
        return holds and self._cause.measure.letter not in ("E", "r", "C")

    def _measure(self, letter: str, section: Section) -> Measure:
        if section.parent is None and (section.members or letter in ("I", "U")):
            return Measure(letter)
        if section.members and self._cause.law == "flip" and self._telling(section) is section:
            return Measure(letter, section.arms - {Arm(self._changed)})
        return Measure(letter, section.arms)

    def _amps(self, section: Section, power: int = 1) -> _Term:
        return _Term(self._measure("I", section), power, self.current(section))

    def _volts(self, section: Section, power: int = 1) -> _Term:
        return _Term(self._measure("U", section), power, self.voltage(section))

    def _ohms(self, section: Section, power: int = 1) -> _Term:
        is_supplys = self._cause.measure.letter in ("E", "r")
        is_told = self._holds_change(section) or (section.parent is None and not is_supplys)
        measure = self._measure("R", section)
        return _Term(measure, power, self.resistance(section) if is_told else "constant")

    def _own(self, letter: str, power: int) -> _Term:
        """The supply's emf or its internal resistance."""
        measure, supply = Measure(letter), self._circuit.supply
        values = supply.emf if letter == "E" else supply.ohms
        if trend_of(values) == "stays":
            return _Term(measure, power, "constant")
        is_cause = self._cause.measure == measure
        together = Reason(measure, values, "cells", (), (self._cause,))
        return _Term(measure, power, self._cause if is_cause else together)


def _beside(section: Section, parent: Section) -> Section:
    """All the other members of its parent, as one."""
    rest = Section.of(parent.joint, [m for m in parent.members if not m.arms & section.arms])
    rest.parent = parent
    return rest


def _link(measure: Measure, values: Pair, law: str, *terms: _Term) -> Reason | None:
    if any(term.why is None for term in terms):
        return None
    known = [(term.why, term.power) for term in terms if isinstance(term.why, Reason)]
    pushes = {power * _SIGNS[why.trend] for why, power in known} - {0}
    if (pushes or {0}) != {_SIGNS[trend_of(values)]}:
        return None
    return Reason(measure, values, law, tuple(t.measure for t in terms), tuple(w for w, _ in known))

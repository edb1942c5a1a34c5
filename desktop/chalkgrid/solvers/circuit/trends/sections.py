"""A circuit before and after a change, as sections that are joined in series and in parallel."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import inf, nan, sqrt
from operator import add
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import (
    HEATERS,
    JOINTS,
    SOURCES,
    STORES,
    SWITCHES,
    Trait,
    has,
    is_ideal_fuse,
)
from chalkgrid.solvers.circuit.models import MELTED
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.primitives import Emf, Junction
from chalkgrid.solvers.shared.run import Cell

MAX_PARTS = 30
"""Nobody reasons in words about more."""

Pair = tuple[float, ...]
"""A value before the change, and after it."""
WIRE, GAP = (0.0, 0.0), (inf, inf)


class Arm(NamedTuple):
    """A way through a part. A potentiometer and a changeover switch have two, numbered from 1."""

    cell: Cell
    number: int = 0


@dataclass(eq=False)
class Section:
    """One arm, or several sections that act as one resistance."""

    arms: frozenset[Arm]
    ohms: Pair
    joint: str = ""
    """`series` or `parallel`; empty for one arm."""
    members: list["Section"] = field(default_factory=list)
    parent: "Section | None" = field(default=None, repr=False)

    @classmethod
    def of(cls, joint: str, members: Sequence["Section"]) -> "Section":
        """It does not yet become their parent."""
        if len(members) == 1:
            return members[0]
        joined = sum if joint == "series" else _in_parallel
        ohms = tuple(map(joined, zip(*(member.ohms for member in members), strict=True)))
        return cls(frozenset().union(*(m.arms for m in members)), ohms, joint, list(members))

    def walk(self) -> Iterator["Section"]:
        yield self
        for member in self.members:
            yield from member.walk()

    def outwards(self) -> Iterator["Section"]:
        """Itself, and then each section that holds it."""
        yield self
        if self.parent:
            yield from self.parent.outwards()


class Supply(NamedTuple):
    """The source, or cells in series taken as one."""

    emf: Pair
    ohms: Pair
    plus: int
    minus: int


class Reduced(NamedTuple):
    """The circuit as it looks from one part that is asked about."""

    supply: Supply
    whole: Section
    """All that the supply feeds."""
    asked: Section | None
    """That part or, for an ideal meter, the section that it measures. None if it is on no path."""

    def amps(self, section: Section) -> Pair:
        return tuple(self._state(section, when)[0] for when in (0, 1))

    def volts(self, section: Section) -> Pair:
        return tuple(self._state(section, when)[1] for when in (0, 1))

    def _state(self, section: Section, when: int) -> tuple[float, float]:
        """Its current and its voltage; NaN where ideal parts leave them open."""
        ohms, parent = section.ohms[when], section.parent
        if parent is None:
            emf, inner = abs(self.supply.emf[when]), self.supply.ohms[when]
            amps = emf / (ohms + inner) if ohms + inner else nan
            return amps, amps * ohms if inner and ohms < inf else emf
        amps, volts = self._state(parent, when)
        others = [m.ohms[when] for m in parent.members if not m.arms & section.arms]
        if parent.joint == "series":
            all_of_it = nan if volts and inf in others else volts
            return amps, amps * ohms if ohms < inf else all_of_it
        all_of_it = nan if amps and 0 in others else amps
        return volts / ohms if ohms else all_of_it, volts


_Edges = dict[Section, tuple[int, int]]


def reduced(before: Solution, after: Solution, changed: Cell, asked: Cell | None) -> Reduced | None:
    """None unless the circuit is one supply with resistances in series and in parallel."""
    found = _network(before, after, changed, asked) if _is_plain(before) else None
    if found is None:
        return None
    edges, supplies = found
    supply = _as_one(supplies, edges)
    if supply is None or supply.plus == supply.minus:
        return None
    while _simplify(edges, {supply.plus, supply.minus}):
        pass
    if len(edges) != 1:
        return None
    (whole,) = edges
    own = next((each for each in whole.walk() if each.arms == {(asked, 0)}), None)
    if own and own.ohms in (WIRE, GAP) and own is not whole:
        whole, own = _without_meter(whole, own)
    for section in whole.walk():
        for member in section.members:
            member.parent = section
    return Reduced(supply, whole, own)


def _is_plain(solution: Solution) -> bool:
    return len(solution.circuit.names) <= MAX_PARTS and not solution.faults


def _network(
    before: Solution, after: Solution, changed: Cell, asked: Cell | None
) -> tuple[_Edges, list[Supply]] | None:
    """Other parts without resistance count as wires, and those that never conduct are left out."""
    circuit = before.circuit
    parts = {c: circuit.parts[c] for c in circuit.names if circuit.parts[c].kind not in JOINTS}
    gaps = {cell: replace(part, fault="open") for cell, part in parts.items()}
    net_at = Layout(replace(circuit, parts=circuit.parts | gaps), frozenset()).net_at
    edges: _Edges = {}
    supplies, joined = [], Joined()
    for cell, part in parts.items():
        nets = [net_at(cell, side) for side in part.sides]
        if part.kind in SOURCES:
            emfs = [each.layout.branch(each.layout.index[cell]) for each in (before, after)]
            if not isinstance(emfs[0], Emf):
                return None
            crest = sqrt(2) if before.is_alternating else 1
            volts = tuple(emf.volts / crest for emf in emfs)
            supplies.append(Supply(volts, tuple(emf.ohms for emf in emfs), *nets))
            continue
        old, new = _arms(before, cell), _arms(after, cell)
        if not old:
            return None
        for number, ends in enumerate(old, len(old) - 1):
            ohms, (one, other) = (old[ends], new[ends]), (nets[end] for end in ends)
            if cell != changed and ohms[0] != ohms[1] and {0, inf} & set(ohms):
                return None  # It burns out or opens, which is a second change.
            if cell in (changed, asked) or ohms not in (WIRE, GAP):
                edges[Section(frozenset([Arm(cell, number)]), ohms)] = one, other
            elif ohms == WIRE:
                joined.join(one, other)
    root = joined.root
    return (
        {section: (root(one), root(other)) for section, (one, other) in edges.items()},
        [each._replace(plus=root(each.plus), minus=root(each.minus)) for each in supplies],
    )


def _arms(solution: Solution, cell: Cell) -> dict[tuple[int, int], float]:
    """The resistance between a part's terminals; empty for a part that is no resistance."""
    part, layout = solution.circuit.parts[cell], solution.layout
    if part.kind in SWITCHES:
        made, broken = (0, inf) if layout.is_closed(cell) else (inf, 0)
        return {(0, 1): made} if len(part.sides) == 2 else {(0, 1): broken, (0, 2): made}
    if part.kind in HEATERS and len(part.sides) == 3:
        return {(0, 1): part.position * part.ohms, (1, 2): (1 - part.position) * part.ohms}
    if part.kind in HEATERS:
        ohms = 0 if is_ideal_fuse(part) else solution.resistance(cell)
        return {(0, 1): inf if solution.is_on(cell, MELTED) else ohms}
    if has(part, Trait.READS_CURRENT):
        return {(0, 1): part.ohms}
    if has(part, Trait.READS_VOLTAGE):
        return {(0, 1): part.ohms or inf}
    if part.kind in STORES and not solution.is_alternating:
        return {(0, 1): inf if has(part, Trait.CAPACITIVE) else 0}
    branch = layout.branch(layout.index[cell])
    if isinstance(branch, Junction) and not branch.emission:
        return {(0, 1): 0 if solution.voltage(cell) == 0 else inf}
    return {}


def _as_one(supplies: list[Supply], edges: _Edges) -> Supply | None:
    """Cells add up where nothing else is joined between them."""
    if len(supplies) == 1:
        return supplies[0]
    uses = Counter(net for ends in (*edges.values(), *(s[2:] for s in supplies)) for net in ends)
    for one, other in combinations(supplies, 2):
        for first in (one, _turned(one)):
            for second in (other, _turned(other)):
                if first.minus == second.plus and uses[first.minus] == 2:
                    emf = tuple(map(add, first.emf, second.emf))
                    ohms = tuple(map(add, first.ohms, second.ohms))
                    rest = [each for each in supplies if each is not one and each is not other]
                    return _as_one([*rest, Supply(emf, ohms, first.plus, second.minus)], edges)
    return None


def _turned(supply: Supply) -> Supply:
    return Supply(tuple(-volts for volts in supply.emf), supply.ohms, supply.minus, supply.plus)


def _simplify(edges: _Edges, terminals: set[int]) -> bool:
    """Drop one section that is on no path, or join two. False if neither can be done."""
    uses = Counter(net for ends in edges.values() for net in ends)
    for section, (one, other) in edges.items():
        if one == other or any(uses[net] == 1 for net in {one, other} - terminals):
            del edges[section]
            return True
    for first, second in combinations(edges, 2):
        ends, other_ends = set(edges[first]), set(edges[second])
        if ends == other_ends:
            joint = "parallel"
        elif any(uses[net] == 2 for net in ends & other_ends - terminals):
            joint, ends = "series", ends ^ other_ends
        else:
            continue
        members = [
            m for each in (first, second) for m in (each.members if each.joint == joint else [each])
        ]
        del edges[first], edges[second]
        edges[Section.of(joint, members)] = min(ends), max(ends)
        return True
    return False


def _without_meter(whole: Section, meter: Section) -> tuple[Section, Section]:
    """An ammeter in series, or a voltmeter in parallel, changes nothing. Gives the whole without
    it, and the section that it measures."""
    holder = next(each for each in whole.walk() if meter in each.members)
    if holder.joint != ("series" if meter.ohms == WIRE else "parallel"):
        return whole, meter
    measured = Section.of(holder.joint, [each for each in holder.members if each is not meter])

    def rebuilt(section: Section) -> Section:
        if section is holder:
            return measured
        holds_it = meter.arms < section.arms
        return Section.of(section.joint, [*map(rebuilt, section.members)]) if holds_it else section

    return rebuilt(whole), measured


def _in_parallel(ohms: Sequence[float]) -> float:
    if 0 in ohms:
        return 0
    siemens = sum(1 / each for each in ohms)
    return 1 / siemens if siemens else inf

"""Series and parallel groups collapse until one resistor is left; then they unfold again."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from string import ascii_lowercase
from typing import Generic, TypeVar

import numpy as np

from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.methods.working import (
    OhmsLaw,
    Stop,
    WorkingStep,
    beyond_the_methods,
    curved_parts,
)
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import components
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.primitives import Capacitor, Gap, Gauge, Heater, Resistor
from chalkgrid.solvers.circuit.steady.resistance import merged_nodes
from chalkgrid.solvers.shared.run import Cell

G = TypeVar("G")


@dataclass(frozen=True, eq=False)
class Group:
    """One resistor, or several that act as one."""

    name: str
    ohms: float
    cell: Cell
    """Where the equivalent circuit has it: the cell of its first resistor."""
    joint: str = ""
    """`series` or `parallel`; empty for a single resistor."""
    members: tuple["Group", ...] = field(default=(), repr=False)

    def cells(self) -> list[Cell]:
        groups = [self]
        for group in groups:
            groups += group.members
        return [group.cell for group in groups if not group.members]


class GroupStep(WorkingStep, frozen=True):
    solution: Solution
    group: Group


class Collapse(GroupStep, frozen=True):
    milestone = True

    @property
    def line(self) -> str:  # type: ignore[override]
        return self.group.joint


class Drop(GroupStep, frozen=True):
    """A group that carries no current: it is `bypassed` by a wire, or `loose`."""

    line = "drop"
    reason: str


class Unfold(GroupStep, frozen=True):
    """A group's current gives each member's."""

    amps: float
    shares: tuple[float, ...]

    @property
    def line(self) -> str:  # type: ignore[override]
        return f"unfold_{self.group.joint}"


class Web(Generic[G]):
    """Groups between nodes. Dictionaries serve as ordered sets, so every run goes the same way."""

    def __init__(
        self, terminals: Collection[int], join: Callable[[str, list[G], tuple[int, int]], G]
    ) -> None:
        """`join` makes the group of some members in series or in parallel."""
        self.terminals, self._join = terminals, join
        self.ends: dict[G, tuple[int, int]] = {}
        self._at: dict[int, dict[G, None]] = defaultdict(dict)
        self._between: dict[tuple[int, int], dict[G, None]] = defaultdict(dict)
        self._unchecked: dict[G, None] = {}

    def add(self, group: G, one: int, other: int) -> None:
        self.ends[group] = pair = min(one, other), max(one, other)
        self._at[one][group] = self._at[other][group] = self._between[pair][group] = None
        self._unchecked[group] = None

    def remove(self, group: G) -> None:
        pair = self.ends.pop(group)
        del self._between[pair][group]
        self._unchecked.pop(group, None)
        for node in set(pair):
            del self._at[node][group]
            if len(self._at[node]) <= 2:
                self._unchecked.update(self._at[node])

    def simplify(self) -> Iterator[tuple[G, str]]:
        """Each new group; or one that is dropped, with the reason."""
        while self._unchecked:
            group = next(iter(self._unchecked))
            del self._unchecked[group]
            one, other = pair = self.ends[group]
            if one == other or self._is_inner(one, 1) or self._is_inner(other, 1):
                self.remove(group)
                yield group, "bypassed" if one == other else "loose"
            elif len(self._between[pair]) > 1:
                yield self.collapse("parallel", list(self._between[pair]), pair), ""
            elif self._is_inner(one, 2) or self._is_inner(other, 2):
                chain = {group: None}
                ends = self._extend(chain, one), self._extend(chain, other)
                yield self.collapse("series", list(chain), ends), ""

    def _is_inner(self, node: int, groups: int) -> bool:
        return node not in self.terminals and len(self._at[node]) == groups

    def _extend(self, chain: dict[G, None], node: int) -> int:
        """Follow resistors in series from a node; the node where they end."""
        while self._is_inner(node, 2):
            onward = next((group for group in self._at[node] if group not in chain), None)
            if onward is None or self.ends[onward] == (node, node):
                break
            chain[onward] = None
            node = sum(self.ends[onward]) - node
        return node

    def collapse(self, joint: str, members: list[G], ends: tuple[int, int]) -> G:
        group = self._join(joint, members, ends)
        for member in members:
            self.remove(member)
        self.add(group, *ends)
        return group


def _web_of(layout: Layout, source: Cell) -> tuple[Web[Group], tuple[int, int]]:
    """The resistors that are joined to the source, and the source's nodes."""
    numbers, parts = count(), layout.circuit.parts

    def join(joint: str, members: list[Group], ends: tuple[int, int]) -> Group:
        members.sort(key=lambda member: member.cell)
        if joint == "series":
            ohms = sum(member.ohms for member in members)
        else:
            ohms = 1 / sum(1 / member.ohms for member in members)
        rounds, letter = divmod(next(numbers), len(ascii_lowercase))
        name = f"R{ascii_lowercase[letter]}{rounds + 1 if rounds else ''}"
        cell = next(each.cell for each in members if parts[each.cell].kind not in SOURCES)
        return Group(name, ohms, cell, joint, tuple(members))

    node, battery = merged_nodes(layout), layout.index[source]
    ends = list(zip(node[layout.first].tolist(), node[layout.second].tolist(), strict=True))
    web = Web(ends[battery], join)
    joins = ~layout.are(Gap, Capacitor, Gauge)
    island = components(layout.nets, layout.first[joins], layout.second[joins])[layout.first]
    resistors = layout.are(Resistor, Heater) & (layout.ohms > 0) & (island == island[battery])
    for number in np.flatnonzero(resistors).tolist():
        cell = layout.cells[number]
        web.add(Group(layout.circuit.names[cell], float(layout.ohms[number]), cell), *ends[number])
    return web, ends[battery]


def reduce(solution: Solution) -> Iterator[WorkingStep]:
    circuit, layout, source = solution.circuit, solution.layout, solution.source
    if beyond := beyond_the_methods(layout):
        yield Stop("compound", beyond)
        return
    if source is None:
        batteries = tuple(circuit.cells_of(*SOURCES))
        yield Stop("many-sources" if batteries else "no-source", batteries)
        return
    if diodes := curved_parts(circuit):
        yield Stop("diode", tuple(diodes))
        return
    web, terminals = _web_of(layout, source)
    plus, minus = terminals
    battery = layout.branch(layout.index[source])
    if solution.total_resistance is None or plus == minus:
        if plus == minus:
            yield Stop("no-resistance", (source,))
        else:
            yield Stop("no-current")
        return

    for group, dropped in web.simplify():
        yield Drop(solution, group, dropped) if dropped else Collapse(solution, group)
    if len(web.ends) > 1:
        yield Stop("bridge", tuple(group.cell for group in web.ends))
        return
    (whole,) = web.ends
    if battery.ohms:
        inside = Group("r", battery.ohms, source)
        web.add(inside, *terminals)
        whole = web.collapse("series", [whole, inside], terminals)
        yield Collapse(solution, whole)
    amps = abs(battery.volts) / whole.ohms
    yield OhmsLaw(abs(battery.volts), whole.ohms, amps, battery.ohms)
    yield from _unfold(solution, whole, amps)


def is_series_parallel(layout: Layout) -> bool:
    """Whether there is one source, and all that it feeds collapses to one resistor."""
    sources = layout.circuit.cells_of(*SOURCES)
    if len(sources) != 1:
        return False
    web, _ = _web_of(layout, sources[0])
    for _ in web.simplify():
        pass
    return len(web.ends) == 1


def _unfold(solution: Solution, whole: Group, amps: float) -> Iterator[Unfold]:
    waiting = [(whole, amps)]
    for group, amps in waiting:
        if group.members:
            in_series = group.joint == "series"
            shares = [amps if in_series else amps * group.ohms / m.ohms for m in group.members]
            yield Unfold(solution, group, amps, tuple(shares))
            waiting += zip(group.members, shares, strict=True)

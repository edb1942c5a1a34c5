"""The current in any block and the voltage across it, each by the shortest way to it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from heapq import heappop, heappush
from itertools import count

from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.quantities import sources_in_series
from chalkgrid.solvers.circuit.solution.algebra import (
    GIVEN,
    Letter,
    Quantity,
    Term,
    derived,
    size_of_total,
    total,
)
from chalkgrid.solvers.circuit.solution.blocks import (
    GroupedCircuit,
    NoSchoolMethodError,
    Subcircuit,
    at_right_angles,
    by_kind,
    size_of,
)
from chalkgrid.solvers.circuit.solution.grouping import Dropped, simplified

_SOURCE_COST, _GROUP_COST, _IDLE_COST, _CAPACITOR_COST = 10, 11, 1, 30
"""How gladly a way between two nodes goes through a block."""


class SingleLoop:
    """Sources in series, and the one block that they feed, if any."""

    def __init__(
        self,
        network: GroupedCircuit,
        sources: list[Subcircuit],
        load: Subcircuit | None,
        owner: Letter,
    ) -> None:
        self.sources, self.load, self._network = sources, load, network
        self._diodes = [each for each in sources if size_of(each).law == "curve"]
        self._batteries = [each for each in sources if each not in self._diodes]
        cells = [cell for each in sources for cell in each.cells]
        self._battery = Subcircuit("source", tuple(cells), owner)
        self._whole = Subcircuit("mixed", (*cells, *(load.cells if load else ())), owner)

    @cached_property
    def emf(self) -> Quantity:
        if len(self._batteries) == 1:
            return size_of(self._batteries[0])
        facing = sources_in_series(self._network.solution)
        terms: list[tuple[int, Term]] = []
        for battery in self._batteries:
            cell, side = battery.terminals[0]
            is_reversed = side != self._network.circuit.parts[cell].sides[0]
            idle = facing.get(cell, 1) * (-1 if is_reversed else 1)
            amps = self._network.amps(battery).real
            terms.append(((-1 if amps > 0 else 1) if amps else idle, size_of(battery)))
        law = "cells" if len({sign for sign, _ in terms}) == 1 else "opposed-cells"
        return self._battery.derive("ℰ", "V", law, size_of_total(terms))

    @cached_property
    def inner(self) -> Quantity | None:
        inners = [each.inner for each in self._batteries if each.inner]
        if len(inners) < 2:
            return inners[0] if inners else None
        return self._battery.derive("r", "Ω", "inner", total(inners))

    def ohms_by_kind(self) -> list[tuple[str, Term]]:
        """All that is in series with the emf."""
        load, outer = self.load, list[Subcircuit]()
        if load:
            outer = (
                list(load.members) if load.kind == "mixed" and load.joint == "series" else [load]
            )
        if any(each.kind == "mixed" for each in outer):
            raise NoSchoolMethodError
        return [*by_kind(outer), *([("resistor", self.inner)] if self.inner else [])]

    @cached_property
    def ohms(self) -> Term:
        """R + r, or the impedance."""
        if self.load and not self.inner:
            return size_of(self.load)
        terms = self.ohms_by_kind()
        if not terms:
            raise NoSchoolMethodError
        if all(kind == "resistor" for kind, _ in terms):
            return total(term for _, term in terms)
        return self._whole.derive("Z", "Ω", "impedance", at_right_angles(terms))

    @cached_property
    def current(self) -> Quantity:
        driving = total([self.emf, *(-size_of(diode) for diode in self._diodes)])
        law = "ohm-alternating" if self._network.solution.is_alternating else "ohm"
        return self._whole.derive("I", "A", law, driving / self.ohms)

    @property
    def gives_whole_emf(self) -> bool:
        return not (self.inner or self._diodes)


class Laws:
    """Whoever sets it up says what is known to start from: loops, currents or both."""

    def __init__(self, network: GroupedCircuit) -> None:
        self.network = network
        self.loops: dict[Subcircuit, SingleLoop] = {}
        """For each source and each load."""
        self.flows: dict[Subcircuit, Quantity] = {}
        """Currents; for capacitors on direct current, charges."""
        self.idle: Dropped = {}
        self._volts: dict[Subcircuit, Quantity] = {}
        self._powers: dict[Subcircuit, Quantity] = {}
        self._parents: dict[Subcircuit, Subcircuit] = {}

    def add_group(self, group: Subcircuit) -> None:
        for member in group.members:
            self._parents[member] = group
            self.add_group(member)

    def add_idle(self, dropped: Dropped) -> None:
        """A part leads nowhere because of the gaps, so those are told first."""
        gaps = tuple(b.note for b in self.network.of_kind("gap", "capacitor") if b.note)
        for part, nothing in dropped.items():
            is_loose = nothing.law in ("loose", "no-loop")
            self.flows[part] = self.idle[part] = (
                replace(nothing, premises=gaps) if is_loose else nothing
            )

    def current(self, part: Subcircuit) -> Quantity:
        if part.kind == "wire":
            return self.flows.get(part) or self.flows.setdefault(part, self._in_wire(part))
        return part.note or self._flow(part)

    def charge(self, capacitor: Subcircuit) -> Quantity:
        self.capacitor_groups  # noqa: B018 - it sets the groups up
        return self._flow(capacitor)

    def power(self, part: Subcircuit) -> Quantity:
        if part not in self._powers:
            self._powers[part] = self._power(part)
        return self._powers[part]

    def _power(self, part: Subcircuit) -> Quantity:
        if part.kind == "resistor":
            if self._is_found_by_voltage(part):
                return part.derive("P", "W", "power", self.voltage(part).squared() / size_of(part))
            return part.derive("P", "W", "power", self.current(part).squared() * size_of(part))
        loop = self.loops.get(part)
        if self.network.solution.is_alternating and part.kind in ("coil", "capacitor"):
            return part.state("P", "W", "reactive")
        if (
            self.network.solution.is_alternating
            and loop
            and loop.load
            and loop.load.kind != "resistor"
        ):
            heaters = [self.power(b) for b in loop.load.leaves() if b.kind == "resistor"]
            if not heaters:
                return part.state("P", "W", "reactive")
            return part.derive("P", "W", "powers", total(heaters))
        if part.kind == "wire" or part.note:
            nothing = self.voltage(part) if part.kind == "wire" else self.current(part)
            return replace(part.state("P", "W", "no-power"), premises=(nothing,))
        law = "source-power" if size_of(part).law != "curve" else "power"
        return part.derive("P", "W", law, self.voltage(part) * self.current(part))

    def _is_found_by_voltage(self, block: Subcircuit) -> bool:
        """Whether its voltage is known before its current is."""
        if loop := self.loops.get(block):
            return loop.gives_whole_emf
        parent = self._parents.get(block)
        return parent.joint == "parallel" if parent else block not in self.flows

    def _flow(self, block: Subcircuit) -> Quantity:
        if block not in self.flows:
            parent = self._parents.get(block)
            if block in self.loops:
                flow = self.loops[block].current
            elif parent and parent.joint == "series":
                flow = self._flow(parent)
            elif size_of(block).unit == "F":
                flow = block.derive("q", "C", "charge", size_of(block) * self.voltage(block))
            elif parent:
                flow = block.derive("I", "A", "ohm-part", self.voltage(block) / size_of(block))
            else:
                raise NoSchoolMethodError
            self.flows[block] = flow
        return self.flows[block]

    def voltage(self, block: Subcircuit) -> Quantity:
        if block not in self._volts:
            self._volts[block] = self._voltage(block)
        return self._volts[block]

    def _voltage(self, block: Subcircuit) -> Quantity:
        if block.kind == "wire":
            is_told = block.note and block.note.unit == "V"
            return block.note if block.note and is_told else block.state("U", "V", "no-resistance")
        if block.kind == "gap":
            return self.between(block)
        if block.kind == "source":
            return self._at_terminals(block)
        is_store = block.kind == "capacitor" and not self.network.solution.is_alternating
        if is_store and block in self.capacitor_groups:
            return self.between(block, through_capacitors=False)
        loop, parent = self.loops.get(block), self._parents.get(block)
        if loop and loop.gives_whole_emf:
            return loop.emf
        if parent and parent.joint == "parallel":
            return self.voltage(parent)
        if is_store:
            return block.derive("U", "V", "capacitor", self._flow(block) / size_of(block))
        return block.derive("U", "V", "ohm-part", self._flow(block) * size_of(block))

    def _at_terminals(self, source: Subcircuit) -> Quantity:
        emf = size_of(source)
        if not source.inner:
            return emf
        loop = self.loops.get(source)
        if self.network.solution.is_alternating and loop and loop.load:
            return self.voltage(loop.load)
        is_charged = self.network.amps(source).real > 0
        terms = [(1, emf), (1 if is_charged else -1, self._flow(source) * source.inner)]
        law = "charged-terminals" if is_charged else "terminals"
        return source.derive("U", "V", law, size_of_total(terms))

    @cached_property
    def capacitor_groups(self) -> list[Subcircuit]:
        """On direct current, those that stand between nodes whose potentials the currents fix."""
        network, joined = self.network, Joined()
        conductors = network.of_kind("source", "resistor")
        for part in self.idle:
            if part.kind == "resistor":
                joined.join(*part.ends)
        held = [b for b in conductors if b.kind == "source" or b not in self.idle]
        capacitors = network.of_kind("capacitor")
        for capacitor in capacitors:
            capacitor.ends = joined.root(capacitor.ends[0]), joined.root(capacitor.ends[1])
        terminals = {joined.root(end) for block in held for end in block.ends}
        groups, dropped = simplified(network, capacitors, terminals)
        if any(end not in terminals for group in groups for end in group.ends):
            raise NoSchoolMethodError
        self.flows |= dropped
        for group in groups:
            if group.members and len(groups) == 1 and all(b in self.idle for b in conductors):
                group.owner = Letter("")
            network.name_groups(group)
            self.add_group(group)
        return groups

    def between(self, part: Subcircuit, through_capacitors: bool = True) -> Quantity:
        """The voltage across a gap, by way of the blocks that join its two nodes."""
        start, end = part.ends
        if start == end:
            return part.state("U", "V", "one-node")
        way = self._way(start, end, self._spans())
        if way is None and through_capacitors and not self.network.solution.is_alternating:
            tops = self.capacitor_groups
            stores = [b for b in (*tops, *self._parents) if b.kind == "capacitor"]
            way = self._way(start, end, self._spans() | dict.fromkeys(stores, _CAPACITOR_COST))
        if way is None:
            raise NoSchoolMethodError
        idle = [block for block, _ in way if block in self.idle and block.kind != "source"]
        if part.kind == "capacitor":
            idle += [b for b in self.idle if b.kind == "resistor"]
        premises = tuple(self.idle[block] for block in idle)
        terms = [(b, volts, self.voltage(b)) for b, volts in way if b not in idle]
        if not terms:
            return replace(part.state("U", "V", "one-potential"), premises=premises)
        formula = self._added(terms, self.network.volts(start, end))
        is_emf = isinstance(formula, Quantity) and formula.law in (GIVEN, "cells", "opposed-cells")
        law = "voltages" if len(terms) > 1 else "at-source" if is_emf else "across"
        return replace(part.derive("U", "V", law, formula), premises=premises)

    def _spans(self) -> dict[Subcircuit, int]:
        """The blocks whose voltage follows from the currents, each with its cost."""
        is_direct = not self.network.solution.is_alternating
        loads = [b for b, loop in self.loops.items() if len(loop.sources) == 1]
        costs = {}
        for block in (*self.network.of_kind("resistor"), *loads, *self._parents):
            if not (is_direct and block.kind == "capacitor"):
                costs[block] = _IDLE_COST if block in self.idle else _GROUP_COST
        return costs | dict.fromkeys(self.network.of_kind("source"), _SOURCE_COST)

    def _way(
        self, start: int, end: int, costs: dict[Subcircuit, int]
    ) -> list[tuple[Subcircuit, complex]] | None:
        """The cheapest one: each block on it, with the solver's voltage in that direction."""
        order, reached = count(), set()
        waiting: list[tuple[int, int, int, list[tuple[Subcircuit, int]]]] = [
            (0, next(order), start, [])
        ]
        while waiting:
            cost, _, node, way = heappop(waiting)
            if node == end:
                return [(b, self.network.volts(at, sum(b.ends) - at)) for b, at in way]
            if node not in reached:
                reached.add(node)
                for block in costs:
                    if node in block.ends:
                        onward = sum(block.ends) - node, [*way, (block, node)]
                        heappush(waiting, (cost + costs[block], next(order), *onward))
        return None

    def _in_wire(self, wire: Subcircuit) -> Quantity:
        """By the junction rule, at whichever of its ends fewer parts meet."""
        network, joined = self.network, Joined()
        for other in network.of_kind("wire"):
            if other is not wire:
                joined.join(*(network.nets[terminal] for terminal in other.terminals))
        ends = [joined.root(network.nets[terminal]) for terminal in wire.terminals]
        if ends[0] == ends[1]:
            raise NoSchoolMethodError
        carrying = [b for b in network.parts if b.kind != "wire" and not b.note]

        def meeting(end: int) -> list[tuple[Subcircuit, complex]]:
            found = []
            for part in carrying:
                first, second = (joined.root(network.nets[t]) == end for t in part.terminals)
                if first != second and part not in self.idle:
                    found.append((part, network.amps(part) * (1 if first else -1)))
            return found

        parts = min(map(meeting, ends), key=len)
        if not parts:
            gaps = tuple(b.note for b in network.of_kind("gap", "capacitor") if b.note)
            bypassed = tuple(each for each in self.idle.values() if each.law == "bypassed")
            return replace(wire.state("I", "A", "no-loop"), premises=(*gaps, *bypassed))
        terms = [(part, amps, self._flow(part)) for part, amps in parts]
        formula = self._added(terms, sum(amps for _, amps in parts))
        cells = (*wire.cells, *(cell for part, _ in parts for cell in part.cells))
        law = "one-current" if len(parts) == 1 else "junction"
        return derived(wire.symbol("I"), "A", law, cells, formula)

    def _added(self, terms: Iterable[tuple[Subcircuit, complex, Quantity]], whole: complex) -> Term:
        """Sizes are added with the signs of the solver's values, or at right angles."""
        terms = list(terms)
        kinds = {block.kind for block, _, _ in terms}
        if self.network.solution.is_alternating and len(kinds) > 1:
            if kinds & {"mixed", "source"}:
                raise NoSchoolMethodError
            return at_right_angles([(block.kind, size) for block, _, size in terms])
        along = complex(whole or 1).conjugate()
        return size_of_total([(1 if (v * along).real >= 0 else -1, size) for _, v, size in terms])

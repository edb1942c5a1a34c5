"""How a linear circuit answers its sources: a column of voltages and currents for each case."""

from functools import cached_property

import numpy as np

from chalkgrid.solvers.circuit.network.failures import DivergenceError
from chalkgrid.solvers.circuit.network.ideal import Supernodes
from chalkgrid.solvers.circuit.network.layout import Layout, Mask
from chalkgrid.solvers.circuit.network.linear import (
    NOISE,
    Indices,
    Joined,
    Network,
    Numbers,
    are_first,
    components,
    mix,
    with_twins,
    without_noise,
    without_twins,
)
from chalkgrid.solvers.circuit.primitives import (
    Capacitor,
    Coil,
    Emf,
    Gauge,
    Heater,
    Resistor,
    Winding,
)

# Whole nanovolts add exactly, so 0.1 V + 0.2 V against 0.3 V drives no current at all.
_PER_VOLT = 1e9


def conductances(layout: Layout) -> Numbers:
    """Those of resistances and the insides of sources; 0 for every other branch."""
    resists = layout.are(Resistor, Heater, Emf) & (layout.ohms > 0)
    return np.divide(1, layout.ohms, out=np.zeros(len(resists)), where=resists)


class Response:
    """Each branch obeys I = conductance · (U - emf), or U = emf where it is ideal.

    Without a conductance a coil or a winding is ideal and a capacitor is a gap, as they are once
    direct current has settled. An island with a fault is left at zero and marked `dead`.
    """

    volts: Numbers
    drops: Numbers
    potentials: Numbers
    lifts: Numbers

    def __init__(self, layout: Layout, conductance: Numbers, emf: Numbers) -> None:
        self.layout = layout
        first, second = layout.first, layout.second
        conducts = conductance != 0
        self._sources = layout.are(Emf)
        self._ideal = layout.are(Emf, Resistor, Coil, Winding) & ~conducts
        self._gaps = layout.are(Capacitor) & ~conducts
        self._joins = conducts | self._ideal | self._gaps
        self.island = components(layout.nets, first[self._joins], second[self._joins])
        """The label of each net's island."""

        windings = np.flatnonzero(layout.are(Winding) & conducts)
        cases = emf.shape[1]
        if len(windings):
            emf = np.hstack([emf, np.arange(len(emf))[:, None] == windings])
        emf = _in_nanovolts(emf).astype(conductance.dtype)
        self.supernodes = Supernodes(layout, self._ideal, emf, self.island)
        self.faults = tuple(self.supernodes.faults.values())
        has_fault = np.zeros(layout.nets, bool)
        has_fault[list(self.supernodes.faults)] = True
        self.dead = has_fault[self.island]
        """For each net, whether a fault leaves it without numbers."""
        emf[self.dead[first]] = 0
        self._gauges = layout.are(Gauge) & ~self.dead[first] & ~self.dead[second]
        self._gauges &= self.island[first] != self.island[second]
        islands = self.island[first[self._gauges]], self.island[second[self._gauges]]
        self.realm = components(layout.nets, *islands)[self.island]
        """The same for nets between which there is a voltage: islands that voltmeters join."""
        self._solve(conductance, emf)
        self._coupled: Numbers | None = None
        if len(windings):
            amps = conductance[:, None] * self.drops
            self._coupled = core_emfs(layout, self.volts, amps, self.dead[first], cases)
            self.volts, self.drops, self.potentials, self.lifts = (
                mix(each, self._coupled)
                for each in (self.volts, self.drops, self.potentials, self.lifts)
            )

    def _solve(self, conductance: Numbers, emf: Numbers) -> None:
        """The rows are the conductors' drops, the branches' voltages, the potentials, the lifts."""
        layout, count = self.layout, len(conductance)
        conductors = np.flatnonzero(conductance)
        lifted = self.ground if self._gauges.any() else self.ground[:0]
        base = np.flatnonzero(are_first(self.realm))[self.realm[lifted]]
        starts = np.concatenate(
            [layout.first[conductors], layout.first, np.arange(layout.nets), lifted]
        )
        ends = np.concatenate(
            [layout.second[conductors], layout.second, self.ground[self.island], base]
        )
        measured = slice(len(conductors), None)
        offset = np.where(self.dead[:, None], 0, self.supernodes.offset)
        at_rest = offset[starts] - offset[ends]
        at_rest[: len(conductors)] -= emf[conductors]
        group = self.supernodes.group
        padded = np.append(conductance[conductors], np.zeros(len(starts) - len(conductors)))
        network = Network(layout.nets, group[starts], group[ends], padded)
        triple, currents = network.solve(with_twins(at_rest))

        largest = abs(emf).max(axis=0, initial=0)
        floor = np.full((len(starts), 1), NOISE)
        piece = network.component[group]
        # From rest, the charges on the plates that meet in one piece add up to zero. What still
        # floats then is held by the voltmeters, as by equal huge resistances.
        for weights in (layout.values("farads") * self._gaps, 1.0 * self._gauges):
            if weights.any():
                one, other = piece[starts[measured]], piece[ends[measured]]
                every = np.pad(weights, (0, len(one) - count)).astype(triple.dtype)
                loose = Network(layout.nets, one, other, every)
                triple[measured] = loose.solve(triple[measured])[0]
                floor[measured][one != other] = 1e-14
                piece = loose.component[piece]
        clean = without_noise(triple, floor * largest) / _PER_VOLT
        self.drops = np.zeros_like(emf)
        """U - emf of each branch that has a conductance."""
        self.drops[conductors] = clean[: len(conductors)]
        self.volts, at_nets = clean[measured][:count], clean[measured][count:]
        self.potentials, lifts = at_nets[: layout.nets], at_nets[layout.nets :]
        self.lifts = lifts if len(lifts) else np.zeros((len(self.ground), emf.shape[1]))
        """How far each island's ground is above its realm's."""
        self._currents = np.zeros((2, count, triple.shape[1]), triple.dtype)
        is_noise = with_twins(abs(without_twins(triple)) <= NOISE * largest)
        self._currents[:, conductors] = np.where(is_noise, 0, currents)[:, : len(conductors)]

    @cached_property
    def ground(self) -> Indices:
        """For each island the net at 0 V: ground, the minus of its first source, or its first."""
        layout = self.layout
        ground = np.flatnonzero(are_first(self.island))
        minus = layout.second[layout.supplies]
        if layout.ground_point is not None:
            minus = np.append(layout.net[layout.ground_point], minus)
        for net in reversed(minus.tolist()):
            ground[self.island[net]] = net
        return ground

    @cached_property
    def has_voltage(self) -> Mask:
        """For each branch: false in an island with a fault, and between two realms."""
        first, second = self.layout.first, self.layout.second
        return np.asarray((self.realm[first] == self.realm[second]) & ~self.dead[first])

    @cached_property
    def links(self) -> Numbers:
        """The current along each link.

        Ohm's law leaves open how ideal parts share a current. Settled coils share it by their
        inductance; then sources, then lamps without resistance, then wires share it as equal
        small resistances would, each kind being far smaller than the one before.
        """
        layout, currents = self.layout, self._currents
        left = self._ideal.copy()
        henries = layout.values("henries")
        for types in ((Coil, Winding), (Emf,), (Resistor,)):
            sharing = left & layout.are(*types)
            if sharing.any():
                left &= ~sharing
                node = components(layout.nets, layout.first[left], layout.second[left])
                weight = sharing / np.where(henries, henries, 1)
                currents = _share(node[layout.first], node[layout.second], weight, currents)
        links = len(layout.link_start)
        flowing = np.flatnonzero(currents[0].any(axis=1) | currents[1].any(axis=1))
        currents = _share(
            np.append(layout.link_start, layout.first_point[flowing]),
            np.append(layout.link_end, layout.second_point[flowing]),
            np.append(np.ones(links), np.zeros(len(flowing))),
            np.concatenate([np.zeros((2, links, currents.shape[2])), currents[:, flowing]], axis=1),
        ).sum(axis=0)
        largest = abs(without_twins(currents)).max(axis=0, initial=0)
        amps = without_noise(currents[:links], NOISE * largest) / _PER_VOLT
        return amps if self._coupled is None else mix(amps, self._coupled)

    @cached_property
    def is_closed(self) -> bool:
        """Whether any source lies on a closed path. A gate has a supply of its own."""
        layout = self.layout
        if any(wave.shape == "latch" for wave in layout.circuit.waves):
            return True
        passive = self._joins & ~np.isin(layout.owner, layout.supplies)
        piece = components(layout.nets, layout.first[passive], layout.second[passive])
        joined = Joined()
        plus, minus = piece[layout.first[layout.supplies]], piece[layout.second[layout.supplies]]
        return not all(map(joined.join, plus.tolist(), minus.tolist()))


def _share(first: Indices, second: Indices, weight: Numbers, fed: Numbers) -> Numbers:
    """The currents `fed`, and those that the weighted branches must carry to balance them."""
    nodes = int(max(first.max(initial=0), second.max(initial=0))) + 1
    network = Network(nodes, first, second, weight.astype(fed.dtype))
    return network.solve(np.zeros_like(fed[0]), fed)[1]


def _in_nanovolts(volts: Numbers) -> Numbers:
    scaled = volts * _PER_VOLT
    whole = np.round(scaled)
    return np.where(abs(scaled - whole) <= 1e-15 * abs(scaled), whole, scaled)


def core_emfs(layout: Layout, volts: Numbers, amps: Numbers, dead: Mask, cases: int) -> Numbers:
    """The amounts of all cases, the windings' last, that make up each of the first `cases`.

    A winding enters the network as a plain conductance with a case of its own, in which it alone
    has an emf. The laws of the ideal transformer say how much of it every other case needs.
    """
    numbers = sorted(number for core in layout.cores for number, _ in core)
    laws = []
    for *windings, (core, _) in layout.cores:
        for number, turns in windings:
            idle = np.arange(volts.shape[1]) == cases + numbers.index(number)
            laws.append(idle if dead[number] else volts[number] - turns * volts[core])
        laws.append(amps[core] + sum(turns * amps[number] for number, turns in windings))
    table = np.array(laws, volts.dtype)
    table /= abs(table[:, cases:]).max(axis=1, keepdims=True).clip(1e-300)
    try:
        emfs = np.linalg.solve(table[:, cases:], -table[:, :cases])
    except np.linalg.LinAlgError:
        forced = (number for number in numbers if not volts[number, cases:].any())
        raise DivergenceError(layout.cell_of(next(forced, numbers[0]))) from None
    return np.vstack([np.eye(cases), emfs])

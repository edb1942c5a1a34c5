"""What is joined to what, for one position of the switches."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.circuit.kinds import SOURCES, Trait
from chalkgrid.solvers.circuit.network.linear import Indices, Numbers, components
from chalkgrid.solvers.circuit.network.wiring import Latched, Wiring, position_of, wiring_of
from chalkgrid.solvers.circuit.parts import SIDES, Part
from chalkgrid.solvers.circuit.primitives import (
    GROUND,
    WORKED,
    Branch,
    Capacitor,
    Coil,
    Heater,
    Joint,
    Winding,
    Wire,
)
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

Mask = NDArray[np.bool_]
B = TypeVar("B", bound=Branch)
_NORTH, _EAST, _SOUTH, _WEST = range(4)
_NONE_ON: frozenset[str] = frozenset()


class Layout:
    """Parts are numbered in reading order. Part p has branch p and the points 2p and 2p + 1, and
    any further branches and points come after all of those. Branches keep their numbers in every
    position of the switches."""

    def __init__(
        self,
        circuit: Circuit,
        position: Latched | None = None,
        standing: bool = False,
        undecided: Collection[Cell] = (),
    ) -> None:
        """Without a position, the switches are as they finally stand. `undecided` parts have all
        their branches at once, as a netlist needs them."""
        self.circuit, self.standing = circuit, standing
        self.position = position_of(circuit) if position is None else position
        self.cells = sorted(circuit.parts)
        self.parts = [circuit.parts[cell] for cell in self.cells]
        self.index = {cell: number for number, cell in enumerate(self.cells)}
        self.rows, self.columns = np.array(self.cells, np.intp).reshape(-1, 2).T
        self.ground_point: int | None = None
        self._expand(undecided)
        self._link_neighbours()
        self.net = components(
            len(self.point_owner),
            np.append(self.link_start, self._spare),
            np.append(self.link_end, self._spare + 1),
        )
        self.nets = int(self.net.max(initial=-1)) + 1
        self.first, self.second = self.net[self.first_point], self.net[self.second_point]

    def _expand(self, undecided: Collection[Cell]) -> None:
        """Equal parts share one wiring, and only those with more than one branch are visited."""
        on: dict[Cell, frozenset[str] | None] = {}
        for cell, name in self.position:
            on[cell] = (on.get(cell) or _NONE_ON) | {name}
        on |= dict.fromkeys(undecided)
        known: dict[Part, int] = {}
        which = np.array([known.setdefault(part, len(known)) for part in self.parts], np.intp)
        wirings = [wiring_of(part, _NONE_ON, self.standing) for part in known]
        for cell, names in on.items():
            which[self.index[cell]] = len(wirings)
            wirings.append(wiring_of(self.circuit.parts[cell], names, self.standing))
        rows = [(*w.ports, *w.ends[0], w.points, _is_compound(w)) for w in wirings]
        table = np.array(rows, np.intp).reshape(-1, 8)[which]
        own = 2 * np.arange(len(which))
        self.ports = np.where(table[:, :4] < 0, -1, table[:, :4] + own[:, None])
        """The point behind each side of each part, or -1."""
        self.first_point, self.second_point = own + table[:, 4], own + table[:, 5]
        # Spare points join their part's first, so that every net is a real one.
        self._spare = own[table[:, 6] < 2]
        self._distinct = [(w.branches[0], w.acting[0]) for w in wirings]
        self._which = which
        self.owner, self.point_owner = own // 2, np.repeat(own // 2, 2)
        """The part that each branch, and each point, belongs to."""
        self._further: dict[int, int] = {}
        self._joints: list[tuple[int, int]] = []
        self._named: dict[str, int] = {}
        for part in np.flatnonzero(table[:, 7]).tolist():
            self._add_compound(part, wirings[which[part]])
        self._add_cores()
        sources = self.circuit.cells_of(*SOURCES)
        if self.ground_point is not None and sources and not self.circuit.cells_with(Trait.GROUND):
            self._joints.append((int(self.second_point[self.index[sources[0]]]), self.ground_point))

    def _add_compound(self, part: int, wiring: Wiring) -> None:
        points = {0: 2 * part, 1: 2 * part + 1}
        points |= {point: self._new_point(part) for point in range(2, wiring.points)}
        if any(GROUND in ends for ends in wiring.ends):
            points[GROUND] = self.ground_point = self._point_named("", part)
        self.ports[part] = [-1 if port < 0 else points[port] for port in wiring.ports]
        ends = [(points[first], points[second]) for first, second in wiring.ends]
        self.first_point[part], self.second_point[part] = ends[0]
        self._further[part] = len(self.owner)
        for number in range(1, len(ends)):
            self._add_branch(part, wiring.branches[number], wiring.acting[number], *ends[number])
        if isinstance(joint := wiring.branches[0], Joint):
            self._joints.append((ends[0][0], self._point_named(joint.name, part)))

    def _add_cores(self) -> None:
        """A core is a loop of its own: one more winding, and the coil that it magnetises."""
        cores = {winding.core: cell for cell, winding in self.circuit.branches(Winding)[::-1]}
        for core, cell in cores.items():
            part = self.index[cell]
            ends = self._new_point(part), self._new_point(part)
            for branch in (Winding(core=core), Coil(henries=1)):
                self._add_branch(part, branch, branch, *ends)

    def _new_point(self, part: int) -> int:
        self.point_owner = np.append(self.point_owner, part)
        return len(self.point_owner) - 1

    def _point_named(self, name: str, part: int) -> int:
        if name not in self._named:
            self._named[name] = self._new_point(part)
        return self._named[name]

    def _add_branch(
        self, part: int, branch: Branch, acting: Branch, first: int, second: int
    ) -> None:
        self._which = np.append(self._which, len(self._distinct))
        self._distinct.append((branch, acting))
        self.owner = np.append(self.owner, part)
        self.first_point = np.append(self.first_point, first)
        self.second_point = np.append(self.second_point, second)

    def _link_neighbours(self) -> None:
        """Links run east or south. `arm_link` is -1 at a side that nothing is joined to. After
        them come the unseen links between grounds, and between labels."""
        count, rows, columns = len(self.parts), self.rows, self.columns
        grid = np.full((self.circuit.rows + 1, self.circuit.columns + 1), -1)
        grid[rows, columns] = np.arange(count)
        self.arm_link = np.full((count, 4), -1)
        starts: list[Indices] = []
        ends: list[Indices] = []
        for side, facing, beyond in (
            (_EAST, _WEST, grid[rows, columns + 1]),
            (_SOUTH, _NORTH, grid[rows + 1, columns]),
        ):
            meets = (beyond >= 0) & (self.ports[:, side] >= 0) & (self.ports[beyond, facing] >= 0)
            here, there = np.flatnonzero(meets), beyond[meets]
            numbers = sum(map(len, starts)) + np.arange(len(here))
            self.arm_link[here, side] = self.arm_link[there, facing] = numbers
            starts.append(self.ports[here, side])
            ends.append(self.ports[there, facing])
        unseen = np.array(self._joints, np.intp).reshape(-1, 2)
        self.link_start = np.concatenate([*starts, unseen[:, 0]])
        self.link_end = np.concatenate([*ends, unseen[:, 1]])

    def are(self, *types: type[Branch]) -> Mask:
        """Which branches act as one of these just now."""
        return np.array([isinstance(now, types) for _, now in self._distinct], bool)[self._which]

    def values(self, field: str) -> Numbers:
        return np.array([getattr(now, field) for _, now in self._distinct], float)[self._which]

    def branch(self, number: int) -> Branch:
        return self._distinct[int(self._which[number])][0]

    def all_of(self, kind: type[B]) -> dict[int, B]:
        """The branches of a type by their numbers, whether they are there just now or not."""
        chosen = np.array([isinstance(each, kind) for each, _ in self._distinct], bool)[self._which]
        found = ((number, self.branch(number)) for number in np.flatnonzero(chosen).tolist())
        return {number: branch for number, branch in found if isinstance(branch, kind)}

    def number_of(self, cell: Cell, branch: int = 0) -> int:
        """The number of a branch of a part's model."""
        part = self.index[cell]
        return self._further[part] + branch - 1 if branch else part

    def cell_of(self, branch: int) -> Cell:
        return self.cells[int(self.owner[branch])]

    @cached_property
    def ohms(self) -> Numbers:
        return self.values("ohms")

    @cached_property
    def stores(self) -> Indices:
        return np.flatnonzero(self.are(Capacitor, Coil))

    @cached_property
    def wired(self) -> Indices:
        """The nets that are on the board, not inside a part."""
        return np.flatnonzero(np.bincount(self.net[self.ports[self.ports >= 0]]))

    @cached_property
    def heaters(self) -> list[int]:
        return list(self.all_of(Heater))

    @cached_property
    def supplies(self) -> Indices:
        """The parts that are there to supply the circuit, unlike a motor or a gate."""
        return np.array([self.index[cell] for cell in self.circuit.cells_of(*SOURCES)], np.intp)

    @cached_property
    def cores(self) -> list[list[tuple[int, float]]]:
        """For each core, its windings' numbers and turns."""
        cores = defaultdict(list)
        for number, winding in self.all_of(Winding).items():
            cores[winding.core].append((number, winding.turns))
        return list(cores.values())

    @cached_property
    def rated(self) -> list[int]:
        """The parts that can be overloaded."""
        parts = enumerate(self.parts)
        return [n for n, p in parts if p.max_watts or p.max_amps or p.max_volts or p.watts]

    def cells_along(self, points: list[int]) -> tuple[Cell, ...]:
        """The parts on a way. The unseen point that joins grounds or labels belongs to none."""
        seen = (point for point in points if point not in self._named.values())
        return tuple(dict.fromkeys(self.cells[self.point_owner[point]] for point in seen))

    def way(self, start: int, end: int, branches: list[int]) -> list[int]:
        """The points of a shortest way back from `end`, along links and these branches."""
        firsts = np.append(self.link_start, self.first_point[branches]).tolist()
        seconds = np.append(self.link_end, self.second_point[branches]).tolist()
        beside: dict[int, list[int]] = defaultdict(list)
        for ones, others in ((firsts, seconds), (seconds, firsts)):
            for one, other in sorted(zip(ones, others, strict=True)):
                beside[one].append(other)
        before, waiting = {start: start}, [start]
        for point in waiting:
            for other in beside[point]:
                if other not in before:
                    before[other] = point
                    waiting.append(other)
        points = [end]
        while points[-1] != start:
            points.append(before[points[-1]])
        return points

    def is_closed(self, switch: Cell) -> bool:
        return (switch, WORKED) in self.position

    def net_at(self, cell: Cell, side: str) -> int:
        return int(self.net[self.ports[self.index[cell], SIDES.index(side)]])


def _is_compound(wiring: Wiring) -> bool:
    """Plain wires between its sides are told in full by the part's ports."""
    further = any(not isinstance(each, Wire) or each.when for each in wiring.branches[1:])
    return further or GROUND in wiring.ends[0] or wiring.points > 2

"""Parts that fix the voltage between their ends, and the loops of them that cannot be."""

from collections import defaultdict
from itertools import pairwise

import msgspec
import numpy as np

from chalkgrid.solvers.circuit.network.layout import Layout, Mask
from chalkgrid.solvers.circuit.network.linear import Indices, Joined, Numbers
from chalkgrid.solvers.shared.run import Cell


class Fault(msgspec.Struct, frozen=True):
    """A loop without resistance whose voltages do not add up to zero."""

    kind: str
    """`short` where its sources all push one way, `conflict` where they oppose each other."""
    loop: tuple[Cell, ...]
    sources: tuple[Cell, ...]

    @property
    def path(self) -> tuple[Cell, ...]:
        """What joins the poles: the loop without its sources."""
        return tuple(cell for cell in self.loop if cell not in self.sources)


class Supernodes:
    """Nets that ideal parts tie together share one unknown, and each has a known offset from it."""

    def __init__(self, layout: Layout, ideal: Mask, emf: Numbers, island: Indices) -> None:
        self._layout, self._emf = layout, emf
        self._is_source = np.asarray(emf.any(axis=1))
        self._tree: list[int] = []
        self.closing: list[int] = []
        """The ideal parts that close a loop of others."""
        joined = Joined()
        # Sources come last, so a shorted one is found alone in its loop.
        for part in sorted(np.flatnonzero(ideal).tolist(), key=lambda part: self._is_source[part]):
            is_new = joined.join(int(layout.first[part]), int(layout.second[part]))
            (self._tree if is_new else self.closing).append(part)
        self.group = np.arange(layout.nets)
        self.offset = np.zeros((layout.nets, emf.shape[1]), emf.dtype)
        self._spread_offsets()
        self.faults = self._faults(island)
        """One for each island that has any, by the island's label."""

    def _spread_offsets(self) -> None:
        beside: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        for part in self._tree:
            plus, minus = int(self._layout.first[part]), int(self._layout.second[part])
            beside[plus].append((minus, part, -1))
            beside[minus].append((plus, part, 1))
        while beside:
            waiting = [next(iter(beside))]
            for net in waiting:
                for other, part, sign in beside.pop(net):
                    if other in beside:
                        self.group[other] = self.group[net]
                        self.offset[other] = self.offset[net] + sign * self._emf[part]
                        waiting.append(other)

    def _faults(self, island: Indices) -> dict[int, Fault]:
        closing = np.array(self.closing, np.intp)
        plus, minus = self._layout.first[closing], self._layout.second[closing]
        held = self.offset[plus] - self.offset[minus]
        wrong = (abs(held - self._emf[closing]) > 1e-12 * abs(self._emf[closing])).any(axis=1)
        faults: dict[int, Fault] = {}
        for number in sorted(np.flatnonzero(wrong), key=lambda number: held[number].any()):
            if (label := int(island[plus[number]])) not in faults:
                faults[label] = self._loop_through(int(closing[number]))
        return faults

    def _loop_through(self, closing: int) -> Fault:
        layout = self._layout
        start = int(layout.first_point[closing])
        points = [start, *layout.way(start, int(layout.second_point[closing]), self._tree)]
        sources = [each for each in (*self._tree, closing) if self._is_source[each]]
        steps = set(pairwise(points))
        pushes = {}
        for source in sources:
            ends = int(layout.first_point[source]), int(layout.second_point[source])
            if ends in steps or ends[::-1] in steps:
                pushes[source] = (ends in steps) == (self._emf[source].real.sum() > 0)
        return Fault(
            "short" if len(set(pushes.values())) == 1 else "conflict",
            layout.cells_along(points),
            tuple(sorted({layout.cell_of(source) for source in pushes})),
        )

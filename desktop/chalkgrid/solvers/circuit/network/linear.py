"""Nodal analysis that keeps its digits when conductances differ by many powers of ten.

Plain nodal analysis adds a microohm's conductance to a gigaohm's and loses the second. Here nodes
are gathered into clusters, strongest branches first, and a node's unknown is its potential within
its cluster, so each equation holds conductances of one size. Refinement then restores small
differences of large potentials.

Every quantity is a table with a row per branch and three columns per case: the case itself, and
two twins whose conductances are off in the eleventh digit. A value that is far smaller than its
distance from its twins is rounding noise, and so is exactly zero.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]
"""Real or, for alternating current, complex."""
Indices = NDArray[np.intp]

NOISE = 1e-28
"""Below this share of a case's largest value, refinement itself leaves only noise."""
_DECADES_IN_BAND = 3
_WOBBLE = 1e-11
_PASSES = 4
_FEW_NODES = 150
"""Up to here, setting up SciPy's sparse arrays takes longer than the work itself."""


class SingularError(ArithmeticError):
    """The equations have no solution: a lossless circuit is driven at its resonance."""


def graph(nodes: int, first: Indices, second: Indices) -> Any:
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(first)), (first, second)), shape=(nodes, nodes))


def components(nodes: int, first: Indices, second: Indices) -> Indices:
    """A label from 0 up for each node, the same for nodes that the branches join."""
    if not len(first):
        return np.arange(nodes)
    if nodes <= _FEW_NODES:
        joined, labels = Joined(), dict[int, int]()
        for pair in zip(first.tolist(), second.tolist(), strict=True):
            joined.join(*pair)
        roots = map(joined.root, range(nodes))
        return np.array([labels.setdefault(root, len(labels)) for root in roots], np.intp)
    from scipy.sparse.csgraph import connected_components

    return connected_components(graph(nodes, first, second), directed=False)[1].astype(np.intp)


class Joined:
    """Sets of nets that grow by joining."""

    def __init__(self) -> None:
        self._parent: dict[int, int] = {}

    def root(self, net: int) -> int:
        while (parent := self._parent.get(net, net)) != net:
            self._parent[net] = self._parent.get(parent, parent)
            net = parent
        return net

    def join(self, one: int, other: int) -> bool:
        """False where the two were joined already."""
        one, other = self.root(one), self.root(other)
        self._parent[one] = other
        return one != other


def mix(columns: Numbers, inputs: Numbers, drift: Numbers | None = None) -> Numbers:
    """Columns added in the given amounts, with an exact zero where they cancel.

    The instant after a jump is known only to within `drift`, the change over one tiny step, so
    there a quantity that small and growing is one that starts from zero.
    """
    total = columns @ inputs
    is_zero = abs(total) <= 1e-12 * (abs(columns) @ abs(inputs))
    if drift is not None:
        change = columns @ drift
        grows = abs(total + 3 * change) > abs(total + 2 * change)
        is_zero |= grows & (abs(total) <= 4 * abs(change))
    return np.where(is_zero, 0, total)


def with_twins(cases: Numbers) -> Numbers:
    return np.tile(cases, 3)


def without_noise(triple: Numbers, floor: Numbers | float) -> Numbers:
    """The cases alone, with an exact zero wherever only rounding noise is left."""
    cases, one, other = np.split(triple, 3, axis=1)
    spread = np.maximum(abs(one - cases), abs(other - cases))
    return np.where(abs(cases) <= np.maximum(spread / 100, floor), 0, cases)


class Network:
    """Branches between nodes, factorised once. A branch of no conductance is only measured."""

    def __init__(self, nodes: int, first: Indices, second: Indices, conductance: Numbers) -> None:
        from scipy.sparse import csc_array, csr_array
        from scipy.sparse.linalg import splu

        self._conductance = conductance
        self.component, levels, unknowns = _clusters(nodes, first, second, abs(conductance))
        self._factors = None
        if not unknowns:
            return
        starts, ends = levels[:, first], levels[:, second]
        columns = np.stack([starts, ends])
        counts = (columns >= 0) & (starts != ends)
        end, _, rows = np.nonzero(counts)
        signs, columns = 1.0 - 2 * end, columns[counts]
        if unknowns <= _FEW_NODES and len(first) <= 2 * _FEW_NODES:
            self._basis: Any = np.zeros((len(first), unknowns))
            self._basis[rows, columns] = signs
        else:
            self._basis = csr_array((signs, (rows, columns)), shape=(len(first), unknowns))
        self._cuts = self._basis.T
        scale = np.bincount(columns, abs(conductance)[rows], unknowns) ** -0.5
        self._scale = scale[:, None]
        scaled = self._basis * scale
        try:
            self._factors = splu(
                csc_array((scaled.T * conductance) @ scaled), diag_pivot_thresh=0.1
            )
        except RuntimeError:
            raise SingularError from None

    def solve(self, drops: Numbers, fed: Numbers | None = None) -> tuple[Numbers, Numbers]:
        """Each branch's voltage drop and current, once the current law holds at every node.

        `drops` are the drops with every node at 0 V, so they carry the sources; `fed` are
        currents that are forced through branches. Currents, given and returned, are a stack of
        two tables that add up to twice the digits of one.
        """
        conductance = self._conductance[:, None] * _wobble(*drops.shape)
        fed = np.zeros((2, *drops.shape)) if fed is None else fed
        change = np.zeros_like(drops)
        if self._factors is not None:
            for number in range(_PASSES):
                excess = _exact_sums(self._cuts, conductance * drops + fed[0]) + self._cuts @ fed[1]
                shift = -self._scale * self._factors.solve(self._scale * excess)
                if number == 0:
                    drops = _exact_sums(self._basis, shift, drops)
                elif number < _PASSES - 1:
                    drops = drops + self._basis @ shift
                else:
                    change = self._basis @ shift
            if np.iscomplexobj(change) and not abs(change).max() <= 1e-9 * abs(drops).max() + 1e-9:
                raise SingularError
        return drops + change, fed + np.stack([conductance * drops, conductance * change])


def _clusters(
    nodes: int, first: Indices, second: Indices, strength: Numbers
) -> tuple[Indices, Indices, int]:
    """Each node's component, its unknown at each level (-1 for none), and how many there are."""
    live = (strength > 0) & (first != second)
    first, second, decades = first[live], second[live], np.log10(strength[live])
    bands = (decades.max(initial=-np.inf) - decades) // _DECADES_IN_BAND
    cluster, levels, unknowns = np.arange(nodes), [], 0
    for band in np.unique(bands):
        chosen = bands == band
        parent = components(int(cluster.max()) + 1, cluster[first[chosen]], cluster[second[chosen]])
        is_free = np.ones(len(parent), bool)
        is_free[np.unique(parent, return_index=True)[1]] = False
        levels.append(np.where(is_free, unknowns + np.cumsum(is_free) - 1, -1)[cluster])
        unknowns += int(is_free.sum())
        cluster = parent[cluster]
    return cluster, np.array(levels, np.intp), unknowns


def _exact_sums(signs: Any, terms: Numbers, start: Numbers | None = None) -> Numbers:
    """`start + signs @ terms` for a matrix of ±1, without the rounding of terms that cancel.

    Adding and taking away a large power of two leaves a term's leading bits, which add exactly.
    """
    total = 0 if start is None else start
    coarse = 2.0 ** (np.frexp(abs(terms).max(axis=0))[1] + 16)
    if np.iscomplexobj(terms):
        coarse = coarse * (1 + 1j)
    for splitter in (coarse, coarse * 2.0**-36):
        leading = (terms + splitter) - splitter
        total, terms = total + signs @ leading, terms - leading
    return np.asarray(total + signs @ terms)


@lru_cache(maxsize=8)
def _wobble(branches: int, columns: int) -> Numbers:
    twins = np.random.default_rng(0).uniform(-_WOBBLE, _WOBBLE, (branches, 2))
    return np.repeat(np.column_stack([np.ones(branches), 1 + twins]), columns // 3, axis=1)

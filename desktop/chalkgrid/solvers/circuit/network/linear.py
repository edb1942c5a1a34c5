"""Nodal analysis that keeps its digits when conductances differ by many powers of ten.

Plain nodal analysis adds a microohm's conductance to a gigaohm's and loses the second. Here nodes
are gathered into clusters, strongest branches first, and a node's unknown is its potential within
its cluster, so each equation holds conductances of one size. Refinement then restores small
differences of large potentials.

Every quantity is a table with a row per branch and three columns per case: the case itself, and
two twins whose conductances are off in the eleventh digit. A value that is far smaller than its
distance from its twins is rounding noise, and so is exactly zero.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

Numbers = NDArray[Any]
"""Real or, for alternating current, complex."""
Indices = NDArray[np.intp]

NOISE = 1e-28
"""Below this share of a case's largest value, refinement itself leaves only noise."""
_DECADES_IN_BAND = 3
_WOBBLE = 1e-11
_PASSES = 4
_MAX_DENSE_CELLS = 100_000
"""Of the table of branches and unknowns. A larger one is sparse, and only that loads SciPy."""


class SingularError(ArithmeticError):
    """The equations have no solution: a lossless circuit is driven at its resonance."""


def components(nodes: int, first: Indices, second: Indices) -> Indices:
    """A label from 0 up for each node, the same for nodes that the branches join."""
    lowest = np.arange(nodes)
    while np.count_nonzero(apart := first != second):
        first, second = first[apart], second[apart]
        np.minimum.at(lowest, np.maximum(first, second), np.minimum(first, second))
        while np.count_nonzero((lower := lowest[lowest]) != lowest):
            lowest = lower
        first, second = lowest[first], lowest[second]
    return np.asarray((lowest == np.arange(nodes)).cumsum()[lowest] - 1)


def are_first(labels: Indices) -> NDArray[np.bool_]:
    """Which nodes are the first of their `components`: each new label is one above all before."""
    are_new = np.ones(len(labels), bool)
    are_new[1:] = labels[1:] > np.maximum.accumulate(labels)[:-1]
    return are_new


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
    return np.concatenate((cases, cases, cases), axis=1)


def without_twins(triple: Numbers) -> Numbers:
    return triple[:, : triple.shape[1] // 3]


def without_noise(triple: Numbers, floor: Numbers | float) -> Numbers:
    """The cases alone, with an exact zero wherever only rounding noise is left."""
    cases = without_twins(triple)
    count = cases.shape[1]
    one, other = triple[:, count : 2 * count], triple[:, 2 * count :]
    spread = np.maximum(abs(one - cases), abs(other - cases))
    return np.where(abs(cases) <= np.maximum(spread / 100, floor), 0, cases)


class Network:
    """Branches between nodes. A branch of no conductance is only measured."""

    def __init__(self, nodes: int, first: Indices, second: Indices, conductance: Numbers) -> None:
        self._conductance = conductance
        self.component, levels, unknowns = _clusters(nodes, first, second, abs(conductance))
        self._solve: Callable[[Numbers], Numbers] | None = None
        if not unknowns:
            return
        starts, ends = levels[:, first], levels[:, second]
        columns = np.array([starts, ends])
        counts = (columns >= 0) & (starts != ends)
        end, _, rows = np.nonzero(counts)
        signs, columns = 1.0 - 2 * end, columns[counts]
        is_dense = len(first) * unknowns <= _MAX_DENSE_CELLS
        if is_dense:
            self._basis: Any = np.zeros((len(first), unknowns))
            self._basis[rows, columns] = signs
        else:
            from scipy.sparse import csr_array

            self._basis = csr_array((signs, (rows, columns)), shape=(len(first), unknowns))
        self._cuts = self._basis.T
        scale = np.bincount(columns, abs(conductance)[rows], unknowns) ** -0.5
        self._scale = scale[:, None]
        scaled = self._basis * scale
        matrix = (scaled.T * conductance) @ scaled
        self._solve = partial(_solve_dense, matrix) if is_dense else _sparse_solver(matrix)

    def solve(self, drops: Numbers, fed: Numbers | None = None) -> tuple[Numbers, Numbers]:
        """Each branch's voltage drop and current, once the current law holds at every node.

        `drops` are the drops with every node at 0 V, so they carry the sources; `fed` are
        currents that are forced through branches. Currents, given and returned, are a stack of
        two tables that add up to twice the digits of one.
        """
        conductance = self._conductance[:, None] * _wobble(*drops.shape)
        fed = np.zeros((2, *drops.shape)) if fed is None else fed
        change = np.zeros_like(drops)
        if self._solve is not None:
            for number in range(_PASSES):
                excess = _exact_sums(self._cuts, conductance * drops + fed[0]) + self._cuts @ fed[1]
                shift = -self._scale * self._solve(self._scale * excess)
                if number == 0:
                    drops = _exact_sums(self._basis, shift, drops)
                elif number < _PASSES - 1:
                    drops = drops + self._basis @ shift
                else:
                    change = self._basis @ shift
            if np.iscomplexobj(change) and not abs(change).max() <= 1e-9 * abs(drops).max() + 1e-9:
                raise SingularError
        return drops + change, fed + np.array([conductance * drops, conductance * change])


def _solve_dense(matrix: Numbers, sides: Numbers) -> Numbers:
    try:
        return np.linalg.solve(matrix, sides)
    except np.linalg.LinAlgError:
        raise SingularError from None


def _sparse_solver(matrix: Any) -> Callable[[Numbers], Numbers]:
    from scipy.sparse.linalg import splu

    try:
        return splu(matrix.tocsc(), diag_pivot_thresh=0.1).solve
    except RuntimeError:
        raise SingularError from None


def _clusters(
    nodes: int, first: Indices, second: Indices, strength: Numbers
) -> tuple[Indices, Indices, int]:
    """Each node's component, its unknown at each level (-1 for none), and how many there are."""
    live = (strength > 0) & (first != second)
    first, second, decades = first[live], second[live], np.log10(strength[live])
    bands = (decades.max(initial=-np.inf) - decades) // _DECADES_IN_BAND
    cluster, levels, unknowns = np.arange(nodes), [], 0
    for band in sorted(set(bands.tolist())):
        chosen = bands == band
        parent = components(int(cluster.max()) + 1, cluster[first[chosen]], cluster[second[chosen]])
        is_free = ~are_first(parent)
        levels.append(np.where(is_free, unknowns + is_free.cumsum() - 1, -1)[cluster])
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
    twins = default_rng(0).uniform(-_WOBBLE, _WOBBLE, (branches, 2))
    return np.repeat(np.column_stack([np.ones(branches), 1 + twins]), columns // 3, axis=1)

"""Moves that go round, where nothing is animated: SciPy's Dijkstra."""

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.costs import Costs, Route, route_along
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.board import UNIT
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import moved

_EXACT_IN_A_DOUBLE = 2**53


class Shortest(Costs):
    """The full forward table."""

    def __init__(self, problem: PathProblem) -> None:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        super().__init__(problem, forward=True)
        graph, size = self.graph, self.board.size
        # Whole scores are counted in ones, which leaves a double room for any sum of them.
        tables = {id(scores): scores for scores in (graph.charges, *graph.scores.values())}
        unit = 1 if any((scores % UNIT).any() for scores in tables.values()) else UNIT
        leaves = np.stack([graph.leaving(jump).ravel() for jump in graph.allowed], axis=1)
        offsets = np.array([graph.offset(jump) for jump in graph.allowed], np.int32)
        heads = (np.arange(size, dtype=np.int32)[:, None] + offsets)[leaves]
        if graph.entry_scores is None:
            by_tail = [moved(scores, j.times(-1)).ravel() for j, scores in graph.scores.items()]
            weights = np.stack(by_tail, axis=1)[leaves] / unit
        else:
            weights = (graph.entry_scores.ravel() / unit)[heads]
        # One more node leads to every start, for that start's charge.
        starts = np.flatnonzero(graph.starts).astype(np.int32)
        charges = graph.charges.ravel()[starts] * problem.charges_start
        least = int(charges.min(initial=0))
        firsts = np.zeros(size + 2, np.int32)
        firsts[1:-1], firsts[-1] = sum(leaves.view(np.uint8).T, np.int32(0)), len(starts)
        edges = np.append(weights, (charges - least) / unit), np.append(heads, starts)
        matrix = csr_array((*edges, np.cumsum(firsts, dtype=np.int32)), shape=(size + 1, size + 1))
        distances, self._sources = dijkstra(matrix, indices=[size], return_predecessors=True)
        totals = distances[0, :size].reshape(self.board.shape)
        reached = np.isfinite(totals)
        totals[~reached] = 0
        if totals.max() >= _EXACT_IN_A_DOUBLE:
            raise InputError("With decimals and moves that go round, sums must stay under 9 × 10⁹.")
        self.values = np.where(reached, totals.astype(np.int64) * unit + least, self.worst)

    def route(self, cell: Cell) -> Route | None:
        if self[cell] is None:
            return None
        cells, place = [], cell[0] * self.board.columns + cell[1]
        while place < self.board.size:
            cells.append(divmod(place, self.board.columns))
            place = self._sources.item(place)
        return route_along(self.problem, cells[::-1])

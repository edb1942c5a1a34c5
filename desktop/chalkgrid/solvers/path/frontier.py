"""Lee's wave, Dijkstra and A* are one loop: settle the first cell of a queue, queue its neighbours.

They differ only in the priority. Lee's wave is Dijkstra where every move counts 1, and A* adds an
estimate of what is left.
"""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.path.costs import NO_ARROW, Costs, Decision, Way
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.steps import Settle
from chalkgrid.solvers.shared.order import as_slice
from chalkgrid.solvers.shared.run import Cell


class Entry(NamedTuple):
    """A cell in the queue. Ties go to the one nearer the finish, then to the one queued first."""

    priority: int
    estimate: int
    turn: int
    jump: int
    cell: Cell

    @property
    def total(self) -> int:
        return self.priority - self.estimate


class Frontier(Costs):
    """Beside each value it keeps when the cell was queued and settled, and by which jump."""

    def __init__(self, problem: PathProblem) -> None:
        super().__init__(problem)
        self.settled_on, self.queued_on = np.zeros((2, *self.board.shape), np.int32)
        """Turns count from 1, and 0 is never. Turn 1 queues the starts, and turn 2 settles one."""
        self.jumps = np.zeros(self.board.shape, np.int16)
        self.found: Cell | None = None
        for start in self.graph.start_cells:
            self.queued_on[start] = 1

    def improved(self, cell: Cell) -> list[tuple[Cell, int | None, int]]:
        """The neighbours that a settled cell queued or gave a better total: before, and after."""
        turn, changes = self.settled_on.item(cell), []
        for entered, _, _ in self.graph.steps_from(cell):
            way = self.offers(entered, turn).best
            if way and way.cell == cell:
                changes.append((entered, self.offers(entered, turn - 1).cost, way.total))
        return changes

    def estimate(self, cell: Cell) -> int:
        """The fewest moves that could reach a finish on an open board, times the least score."""
        if self.problem.method is not Method.A_STAR:
            return 0
        tall, wide, both, least = self.reach
        down, across = (
            max(0, lines[0] - at, at - lines[-1])
            for at, lines in zip(cell, self.graph.finish_block, strict=True)
        )
        return least * max(-(-down // tall), -(-across // wide), -(-(down + across) // both))

    @cached_property
    def reach(self) -> tuple[int, int, int, int]:
        """The most that a jump gains in rows, in columns and in both; and the least score."""
        graph = self.graph
        sides = [(abs(jump.up), abs(jump.right)) for jump in graph.allowed]
        scores = (graph.scores[j][lands] for j, lands in graph.allowed.items() if lands.any())
        tall, wide = (max(1, *side) for side in zip(*sides, strict=True))
        return tall, wide, max(map(sum, sides)), min((int(s.min()) for s in scores), default=0)

    def choice(self, cell: Cell) -> Decision:
        return self.offers(cell, self.settled_on.item(cell) - 1)

    def offers(self, cell: Cell, turn: int) -> Decision:
        """What the neighbours that were settled by this turn have offered a cell."""
        ways = tuple(
            Way(other, move, score, self.values.item(other) + score)
            for other, move, score in self.links(cell)
            if 0 < self.settled_on.item(other) <= turn and not self.graph.ends.item(other)
        )
        own = self.problem.charge(cell) if self.seeds.item(cell) else None
        best = min(ways, key=lambda way: (way.total, self.settled_on.item(way.cell)), default=None)
        return Decision(ways, own, best if best and (own is None or best.total < own) else None)

    def entry(self, cell: Cell, turn: int) -> Entry:
        """How a waiting cell stood in the queue after this turn."""
        offers, estimate = self.offers(cell, turn), self.estimate(cell)
        priority = (offers.cost or 0) + estimate
        if offers.best is None:
            return Entry(priority, estimate, 1, NO_ARROW, cell)
        jump = list(self.graph.allowed).index(offers.best.move)
        return Entry(priority, estimate, self.settled_on.item(offers.best.cell), jump, cell)

    def arrows(self, rows: range, columns: range) -> NDArray[np.int16]:
        return self.jumps[as_slice(rows), as_slice(columns)].copy()

    def best_cells(self) -> list[Cell]:
        return [self.found] if self.found else []


def search(table: Frontier) -> Iterator[Settle]:
    graph, values, turn = table.graph, table.values, 1
    numbers = {jump: number for number, jump in enumerate(graph.allowed)}
    queue = sorted(table.entry(start, turn) for start in graph.start_cells)
    waiting = len(queue)
    for entry in queue:
        values[entry.cell] = entry.total
    while queue and not table.found:
        priority, _, _, jump, cell = heappop(queue)
        turn, waiting, here = turn + 1, waiting - 1, values.item(cell)
        table.jumps[cell], table.settled_on[cell] = jump, turn
        if graph.ends.item(cell):
            table.found = cell
        for entered, move, score in () if table.found else graph.steps_from(cell):
            if not table.queued_on.item(entered):
                table.queued_on[entered], waiting = turn, waiting + 1
            elif here + score >= values.item(entered):
                continue
            values[entered], ahead = here + score, table.estimate(entered)
            heappush(queue, Entry(here + score + ahead, ahead, turn, numbers[move], entered))
        # A cell that found a better way left its first entry behind.
        while queue and table.settled_on.item(queue[0].cell):
            heappop(queue)
        yield Settle(cell, waiting, not queue or queue[0].priority > priority)

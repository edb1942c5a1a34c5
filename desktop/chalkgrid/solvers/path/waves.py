"""Dynamic programming: solve the cells one step from the goal, then two steps, and so on."""

from collections.abc import Iterator

import numpy as np

from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT
from chalkgrid.solvers.path.costs import MOST_COST, Costs
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.steps import Solve, Wave


def by_cell(costs: Costs) -> Iterator[Solve]:
    for wave in range(costs.board.waves):
        cells = costs.board.cells_of_wave(wave)
        for cell in cells:
            choice = costs.choice(cell)
            costs[cell] = choice.cost
            yield Solve(cell, choice, milestone=cell == cells[-1])


def by_wave(costs: Costs) -> Iterator[Wave]:
    """The same, with a whole wave in each NumPy operation."""
    board, problem, worst = costs.board, costs.problem, costs.worst
    better = np.maximum if problem.maximize else np.minimum
    prices, values = board.prices.ravel(), costs.values.ravel()
    # What it comes to in all to step onto the last wave's cell in each row.
    onto = np.full(board.rows + 1, worst)
    for wave in range(board.waves):
        rows = board.rows_of_wave(wave)
        cells, free = board.slice_of_wave(wave, rows), len(rows)
        right, down = onto[rows.start : rows.stop], onto[rows.start + 1 : rows.stop + 1]
        if board.is_open:
            cost = better(right, down) if wave else np.zeros(1, np.int64)
        else:
            obstacles = board.obstacles.ravel()[cells].copy()
            cost = better(
                np.where(obstacles & RIGHT, worst, right), np.where(obstacles & DOWN, worst, down)
            )
            dead_ends = np.abs(cost) > MOST_COST
            # With exam rules there is always a finish ahead, so a dead end is itself a corner.
            cost[dead_ends] = 0 if problem.exam or not wave else worst
            if board.blocked_count:
                blocked = obstacles >= BLOCKED
                cost[blocked] = worst
                free -= int(np.count_nonzero(blocked))
        values[cells] = cost
        np.add(cost, prices[cells], out=right)
        yield Wave(wave, free)


def solve(problem: PathProblem) -> Costs:
    """Every cell's cost, as quickly as can be."""
    costs = Costs(problem)
    for _ in by_wave(costs):
        pass
    return costs

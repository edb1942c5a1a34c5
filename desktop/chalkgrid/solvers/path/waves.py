"""Dynamic programming: fill the table in an order in which each cell's neighbours come first."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.graph import MAX_COST
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.steps import Solve, Wave, line_of
from chalkgrid.solvers.shared.board import Prices
from chalkgrid.solvers.shared.order import Order, as_slice
from chalkgrid.solvers.shared.run import Cell, Report, unreported
from chalkgrid.solvers.shared.spread import Places
from chalkgrid.solvers.shared.terrain import BLOCKED, moved


def free_cells(problem: PathProblem, order: Order, wave: int) -> list[Cell]:
    return [cell for cell in order.cells(wave) if not problem.board.has(cell, BLOCKED)]


def by_cell(costs: Costs) -> Iterator[Solve]:
    order = costs.problem.order
    costs.values[~costs.board.free] = costs.worst
    for wave in range(order.waves):
        cells = free_cells(costs.problem, order, wave)
        for cell in cells:
            choice = costs.choice(cell)
            costs[cell] = choice.cost
            yield Solve(cell, line_of(choice, costs.forward), milestone=cell == cells[-1])


class _Read(NamedTuple):
    """How a whole wave reads its neighbours along one jump."""

    back: int
    """So many waves back, and `shift` rows on."""
    shift: int
    scores: Prices | None
    """None where a cell's score does not depend on the step."""
    closed: list[Places] | None
    """For each wave, which of its cells cannot make the jump."""


def by_wave(costs: Costs) -> Iterator[Wave]:
    """The same, with a whole wave in each NumPy operation."""
    board, graph, forward, worst = costs.board, costs.graph, costs.forward, costs.worst
    assert graph.heading
    order = Order(board.shape, graph.heading if forward else graph.heading.turned())
    lines = [order.places(wave) for wave in range(order.waves)]
    better, is_past = (np.maximum, np.less) if worst < 0 else (np.minimum, np.greater)
    limit = -MAX_COST if worst < 0 else MAX_COST
    values, seeds, free = costs.values.ravel(), costs.seeds.ravel(), board.free.ravel()
    seeded = set(order.waves_at(np.flatnonzero(seeds)).tolist())
    if adds_entry := graph.entry_scores is not None:
        # A diagonal is slow to fetch, so each score waits in the place of its cell's value.
        np.copyto(costs.values, graph.charges)
    charges = graph.charges.ravel() if forward and costs.problem.charges_start else None
    has_holes = not (board.is_open and costs.problem.has_lectures_rules)
    # Recent waves are kept side by side, by row (rows themselves by column), amid `worst`.
    by_row, stride = order.heading.per_column != 0, abs(order.heading.per_column) or 1
    margin = max(jump.length for jump in graph.allowed)
    nothing = np.full(board.shape[not by_row] + 2 * margin, worst)
    reads = list(_reads(costs, order, lines))
    recent = deque([nothing] * (depth := max(read.back for read in reads)), depth)
    for wave, line in enumerate(lines):
        cells, count, kept = as_slice(line), len(line), nothing.copy()
        first = margin + (line.start // board.columns if by_row else 0)
        last = first + count * stride
        best = kept[first:last:stride]
        for back, shift, scores, closed in reads if count else ():
            way = recent[-back][first + shift : last + shift : stride]
            if scores is not None:
                way = way + scores[cells]
            if closed and len(closed[wave]):
                way = way.copy()
                way[closed[wave]] = worst
            better(best, way, out=best)
        filled = values[cells]
        entry = filled.copy() if adds_entry else 0
        if forward:
            best += entry
        if wave in seeded:
            better(best, 0 if charges is None else charges[cells], out=best, where=seeds[cells])
        if has_holes:
            best[is_past(best, limit)] = worst
        filled[:] = best
        if not forward:
            best += entry
        recent.append(kept)
        if count:
            yield Wave(wave, int(np.count_nonzero(free[cells])) if board.blocked_count else count)


def _reads(costs: Costs, order: Order, lines: list[range]) -> Iterator[_Read]:
    graph, forward = costs.graph, costs.forward
    starts, gaps = np.array([(line.start, line.step) for line in lines]).T
    for jump, scores in graph.scores.items():
        toward, own, closed = jump.times(-1) if forward else jump, None, None
        if graph.entry_scores is None:
            own = (scores if forward else moved(scores, jump.times(-1))).ravel()
        if not costs.board.is_open or graph.rules.forbid or graph.through:
            places = np.flatnonzero(~(graph.allowed[jump] if forward else graph.leaving(jump)))
            waves = order.waves_at(places).astype(np.min_scalar_type(order.waves))
            within = ((places - starts[waves]) // gaps[waves])[np.argsort(waves, kind="stable")]
            bounds = np.bincount(waves, minlength=order.waves).cumsum().tolist()
            closed = [within[start:stop] for start, stop in pairwise([0, *bounds])]
        shift = toward.down if order.heading.per_column else toward.right
        yield _Read(-order.heading.gain(toward), shift, own, closed)


def solve(problem: PathProblem, forward: bool = False, report: Report = unreported) -> Costs:
    """The whole table, as quickly as can be."""
    costs = Costs(problem, forward)
    usual = sum(problem.board.shape)
    for wave in by_wave(costs):
        if wave.number % 64 == 0:
            report(min(1, wave.number / usual))
    return costs

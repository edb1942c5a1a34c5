"""Dynamic programming: fill the table in an order in which each cell's neighbours come first."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.course import MOST_COST
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.steps import Solve, Wave, line_of
from chalkgrid.solvers.shared.board import Prices
from chalkgrid.solvers.shared.order import Order, as_slice
from chalkgrid.solvers.shared.run import Cell, Report, unreported
from chalkgrid.solvers.shared.terrain import BLOCKED, Mask, moved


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


def by_wave(costs: Costs) -> Iterator[Wave]:
    """The same, with a whole wave in each NumPy operation."""
    board, course, forward, worst = costs.board, costs.course, costs.forward, costs.worst
    assert course.heading
    order = Order(board.shape, course.heading if forward else course.heading.turned())
    better = np.maximum if costs.problem.maximize else np.minimum
    values, seeds, free = costs.values.ravel(), costs.seeds.ravel(), board.free.ravel()
    seeded = set(_waves_at(order, np.flatnonzero(seeds)))
    entry = None if course.entry_scores is None else course.entry_scores.ravel()
    charges = course.charges.ravel() if forward and costs.problem.charges_start else None
    has_gaps = not board.is_open or course.rules.forbid is not None
    # Recent waves are kept side by side, by row (rows themselves by column), amid `worst`.
    by_row, stride = order.heading.per_column != 0, abs(order.heading.per_column) or 1
    margin = max(jump.length for jump in course.allowed)
    nothing = np.full(board.shape[not by_row] + 2 * margin, worst)
    reads = list(_reads(costs, order, by_row, has_gaps))
    depth = max(back for back, *_ in reads)
    recent = [nothing] * depth
    for wave in range(order.waves):
        line, kept = order.places(wave), nothing.copy()
        cells, count = as_slice(line), len(line)
        first = margin + (line.start // board.columns if by_row else 0)
        best = kept[first : first + count * stride : stride]
        for back, shift, closed, scores in reads if count else ():
            way = recent[-back][first + shift : first + shift + count * stride : stride]
            way = way if scores is None else way + scores[cells]
            better(best, way if closed is None else np.where(closed[cells], worst, way), out=best)
        if forward and entry is not None:
            best += entry[cells]
        if wave in seeded:
            own = 0 if charges is None else charges[cells]
            better(best, own, out=best, where=seeds[cells])
        best[np.abs(best) > MOST_COST] = worst
        values[cells] = best
        if not forward and entry is not None:
            best += entry[cells]
        recent = [*recent[1:], kept]
        if count:
            yield Wave(wave, int(np.count_nonzero(free[cells])) if board.blocked_count else count)


def _waves_at(order: Order, places: NDArray[np.intp]) -> list[int]:
    rows, columns = np.divmod(places, order.shape[1])
    waves = order.heading.per_row * rows + order.heading.per_column * columns - order.lowest
    return [int(wave) for wave in np.unique(waves)]


def _reads(
    costs: Costs, order: Order, by_row: bool, has_gaps: bool
) -> Iterator[tuple[int, int, Mask | None, Prices | None]]:
    """For each jump: how many waves back it reads, how far along, where not, and what it adds."""
    course = costs.course
    for jump, lands in course.allowed.items():
        toward = jump.times(-1) if costs.forward else jump
        closed = ~(lands if costs.forward else course.leaving(jump)) if has_gaps else None
        scores = course.scores[jump] if course.entry_scores is None else None
        if scores is not None and not costs.forward:
            scores = moved(scores, jump.times(-1))
        yield (
            -order.heading.gain(toward),
            toward.down if by_row else toward.right,
            None if closed is None else closed.ravel(),
            None if scores is None else scores.ravel(),
        )


def solve(problem: PathProblem, forward: bool = False, report: Report = unreported) -> Costs:
    """The whole table, as quickly as can be."""
    costs = Costs(problem, forward)
    for wave in by_wave(costs):
        report(min(1, wave.number / sum(problem.board.shape)))
    return costs

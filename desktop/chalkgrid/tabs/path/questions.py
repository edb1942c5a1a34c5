"""Predict: a cell's number and its arrow, or the cell that a search takes next."""

from collections.abc import Callable, Sequence
from functools import partial

from chalkgrid.language import tr
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.problem import Method
from chalkgrid.solvers.path.state import FrontierState, PathState
from chalkgrid.solvers.path.steps import Return, Settle, Solve, Wave
from chalkgrid.solvers.path.waves import free_cells
from chalkgrid.solvers.shared.board import exact
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.questions import Question, Reply, Wrong, says_number
from chalkgrid.tabs.path.words.choices import shut_out, worked_out
from chalkgrid.tabs.path.words.results import Names
from chalkgrid.tabs.path.words.rules import direction
from chalkgrid.tabs.path.words.searches import priority_of
from chalkgrid.widgets.board.highlights import Highlight

_MAX_BUTTONS = 4


def questions_on(before: PathState, after: PathState, name: Names) -> Sequence[Question]:
    """Asked as a cell is first solved; of a whole wave, the middle cell stands for all."""
    step, costs = after.step, after.costs
    if not after.problem.is_small:
        return ()
    if isinstance(step, Settle) and isinstance(before, FrontierState):
        return _on_search(before, step.cell, name)
    cell = step.cell if isinstance(step, Solve | Return) else None
    cell = middle_of(after, step) if isinstance(step, Wave) else cell
    if cell is None or before.is_solved(cell) or (choice := costs.choice(cell)).best is None:
        return ()
    highlights = [Highlight(cell, "current")]
    if costs.forward:
        prompt = tr("What is the best total from the start to {cell}?", cell=name(cell))
        return [
            Question(prompt, partial(_judge_total, costs, cell), typed=True, highlights=highlights)
        ]
    prompt = tr("What is the cost from {cell} to the finish?", cell=name(cell))
    cost = Question(prompt, partial(_judge_cost, costs, cell), typed=True, highlights=highlights)
    if len(choice.ways) < 2:
        return (cost,)
    buttons = [direction(way.move).capitalize() for way in choice.ways]
    way = Question(
        tr("Which way is better from {cell}?", cell=name(cell)),
        partial(_judge_way, costs, cell),
        clicked=True,
        choices=buttons if len(buttons) <= _MAX_BUTTONS else (),
        highlights=highlights,
    )
    return way, cost


def middle_of(state: PathState, wave: Wave) -> Cell | None:
    cells = free_cells(state.problem, state.problem.order, wave.number)
    return cells[len(cells) // 2] if cells else None


def _saying(reply: Reply) -> Callable[[int | None], bool]:
    return lambda number: number is not None and says_number(reply.text or "", exact(number))


def _judge_way(costs: Costs, cell: Cell, reply: Reply) -> Wrong | None:
    choice = costs.choice(cell)
    ways = {way.cell: way for way in choice.ways}
    way = choice.ways[reply.choice] if reply.choice is not None else ways.get(reply.cell or cell)
    if way is None:
        highlights = [Highlight(cell, "read", other) for other in ways]
        return Wrong(tr("Choose a cell that one step leads to."), highlights)
    # Only the lecture says where a tie goes.
    if way == choice.best or (way.total == choice.cost and not costs.problem.has_lectures_rules):
        return None
    highlights = [Highlight(way.cell, "rejected"), Highlight(cell, "rejected", way.cell)]
    if way.total == choice.cost:
        return Wrong(tr("Both ways come to the same sum. Where does a tie go?"), highlights)
    worked = worked_out(costs, way)
    return Wrong(tr("That way comes to {sum}. Add up the other way.", sum=worked), highlights)


def _judge_cost(costs: Costs, cell: Cell, reply: Reply) -> Wrong | None:
    says, choice = _saying(reply), costs.choice(cell)
    best = choice.best
    assert best
    if says(best.total):
        return None
    highlights = [Highlight(best.cell, "read"), Highlight(cell, "read", best.cell)]
    if worse := next((way for way in choice.ways if says(way.total)), None):
        return Wrong(
            tr("That is the sum for the worse way."),
            [Highlight(worse.cell, "rejected"), *highlights],
        )
    own = costs.graph.charges.item(cell)
    if says(best.total + own) or says(best.total - best.score + own):
        return Wrong(
            tr("A cell's own price is not in its cost: we pay for the next cell."), highlights
        )
    if says(best.total - best.score):
        return Wrong(tr("Stepping onto the next cell has a price too: add it."), highlights)
    return Wrong(tr("Add what the step costs to the next cell's cost to the finish."), highlights)


def _judge_total(costs: Costs, cell: Cell, reply: Reply) -> Wrong | None:
    says, choice = _saying(reply), costs.choice(cell)
    best, price = choice.best, costs.board.price(cell)
    assert best
    if says(best.total):
        return None
    highlights = [
        each
        for way in choice.ways
        for each in (Highlight(way.cell, "read"), Highlight(way.cell, "read", cell))
    ]
    for other in shut_out(costs, cell):
        if says((costs[other] or 0) + best.score):
            return Wrong(
                tr("No step leads here from that cell."),
                [Highlight(other, "rejected"), *highlights],
            )
    if any(says(way.total) for way in choice.ways):
        if costs.problem.maximize:
            return Wrong(tr("That is a way in, but another gives more."), highlights)
        return Wrong(tr("That is a way in, but another gives less."), highlights)
    if price != best.score and says(best.total - best.score + price):
        return Wrong(
            tr("Under these rules the step does not add the cell's whole price."), highlights
        )
    if says(best.total - best.score):
        return Wrong(tr("The step onto this cell counts too: add it."), highlights)
    return Wrong(
        tr("Take the best of the framed cells, and add the step onto this one."), highlights
    )


def _on_search(before: FrontierState, cell: Cell, name: Names) -> Sequence[Question]:
    table, questions = before.costs, []
    if before.problem.method is not Method.LEE and before.queued > 1:
        prompt = tr("Which cell leaves the queue next?")
        questions.append(Question(prompt, partial(_judge_next, before), clicked=True))
    for entered, _, total in table.improved(cell)[:1]:
        highlights = [
            Highlight(cell, "read"),
            Highlight(cell, "read", entered),
            Highlight(entered, "current"),
        ]
        prompt = tr(
            "{cell} is settled. What does {other} get?", cell=name(cell), other=name(entered)
        )
        judge = partial(_judge_offer, total, highlights)
        questions.append(Question(prompt, judge, typed=True, highlights=highlights))
    return questions


def _judge_next(state: FrontierState, reply: Reply) -> Wrong | None:
    """Any cell with the least priority is right."""
    queue = state.queue()
    entry = next((each for each in queue if each.cell == reply.cell), None)
    if entry is None:
        highlights = [Highlight(each.cell, "read") for each in queue]
        return Wrong(tr("Only a cell that is in the queue can leave it."), highlights)
    if entry.priority == queue[0].priority:
        return None
    has = priority_of(state, entry)
    reason = tr("That cell has {sum}; another in the queue has less.", sum=has)
    return Wrong(reason, [Highlight(entry.cell, "rejected")])


def _judge_offer(total: int, highlights: list[Highlight], reply: Reply) -> Wrong | None:
    if _saying(reply)(total):
        return None
    return Wrong(tr("Add the step to the number of the settled cell."), highlights)

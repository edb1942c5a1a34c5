"""Predict: a cell's number and its arrow, or the cell that a search takes next."""

from collections.abc import Iterator, Sequence
from functools import partial

from chalkgrid.language import tr
from chalkgrid.questions.question import ChoiceQuestion, Question, Unknown, UsualMistake, ask_number
from chalkgrid.questions.verdict import RIGHT, Highlight, Verdict, wrong
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.problem import Method
from chalkgrid.solvers.path.state import FrontierState, PathState
from chalkgrid.solvers.path.steps import Return, Settle, Solve, Wave
from chalkgrid.solvers.path.waves import free_cells
from chalkgrid.solvers.shared.board import exact
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.path.words.choices import shut_out, worked_out
from chalkgrid.tabs.path.words.results import Names
from chalkgrid.tabs.path.words.rules import direction
from chalkgrid.tabs.path.words.searches import priority_of

_MAX_BUTTONS = 4


def questions_on(before: PathState, after: PathState, name: Names) -> Sequence[Question]:
    """Asked as a cell is first solved; of a whole wave, the middle cell stands for all."""
    before, after = before.sides[-1], after.sides[-1]
    step, costs = after.step, after.costs
    if not after.problem.is_small:
        return ()
    if isinstance(step, Settle) and isinstance(before, FrontierState):
        return _on_search(before, step.cell, name)
    cell = step.cell if isinstance(step, Solve | Return) else None
    cell = middle_of(after, step) if isinstance(step, Wave) else cell
    if cell is None or before.is_solved(cell) or (choice := costs.choice(cell)).best is None:
        return ()
    here = Highlight(cell, "current")
    if costs.forward:
        prompt = tr("What is the best total from the start to {cell}?", cell=name(cell))
        return [ask_number(prompt, _total(costs, cell), here)]
    prompt = tr("What is the cost from {cell} to the finish?", cell=name(cell))
    cost = ask_number(prompt, _cost(costs, cell), here)
    if len(choice.ways) < 2:
        return (cost,)
    buttons = [direction(way.move).capitalize() for way in choice.ways]
    way = ChoiceQuestion(
        statement=tr("Which way is better from {cell}?", cell=name(cell)),
        verdict_on=partial(_judge_way, costs, cell),
        choices=buttons if len(buttons) <= _MAX_BUTTONS else (),
        clicked=True,
        highlights=[here],
    )
    return way, cost


def middle_of(state: PathState, wave: Wave) -> Cell | None:
    cells = free_cells(state.problem, state.problem.order, wave.number)
    return cells[len(cells) // 2] if cells else None


def _judge_way(costs: Costs, cell: Cell, chosen: Cell | int) -> Verdict:
    choice = costs.choice(cell)
    ways = {way.cell: way for way in choice.ways}
    way = choice.ways[chosen] if isinstance(chosen, int) else ways.get(chosen)
    if way is None:
        highlights = [Highlight(cell, "read", other) for other in ways]
        return wrong("step", tr("Choose a cell that one step leads to."), highlights)
    # Only the lecture says where a tie goes.
    if way == choice.best or (way.total == choice.cost and not costs.problem.has_lectures_rules):
        return RIGHT
    why = tr("That way comes to {sum}. Add up the other way.", sum=worked_out(costs, way))
    if way.total == choice.cost:
        why = tr("Both ways come to the same sum. Where does a tie go?")
    highlights = [Highlight(way.cell, "rejected"), Highlight(cell, "rejected", way.cell)]
    return wrong("extreme", why, highlights)


def _cost(costs: Costs, cell: Cell) -> Unknown:
    choice = costs.choice(cell)
    best = choice.best
    assert best
    read = [Highlight(best.cell, "read"), Highlight(cell, "read", best.cell)]

    def usual() -> Iterator[UsualMistake]:
        why = tr("That is the sum for the worse way.")
        for way in choice.ways:
            highlights = [Highlight(way.cell, "rejected"), *read]
            yield UsualMistake(exact(way.total), "extreme", why, highlights)
        own = costs.graph.charges.item(cell)
        why = tr("A cell's own price is not in its cost: we pay for the next cell.")
        for total in (best.total + own, best.total - best.score + own):
            yield UsualMistake(exact(total), "own_price", why, read)
        why = tr("Stepping onto the next cell has a price too: add it.")
        yield UsualMistake(exact(best.total - best.score), "own_price", why, read)

    advice = tr("Add what the step costs to the next cell's cost to the finish.")
    return Unknown(exact(best.total), advice, usual=usual, highlights=read)


def _total(costs: Costs, cell: Cell) -> Unknown:
    choice = costs.choice(cell)
    best, price = choice.best, costs.board.price(cell)
    assert best
    read = [Highlight(way.cell, "read", to) for way in choice.ways for to in (None, cell)]

    def usual() -> Iterator[UsualMistake]:
        why = tr("No step leads here from that cell.")
        for other in shut_out(costs, cell):
            total = exact((costs[other] or 0) + best.score)
            yield UsualMistake(total, "wall", why, [Highlight(other, "rejected"), *read])
        why = tr("That is a way in, but another gives less.")
        if costs.problem.maximize:
            why = tr("That is a way in, but another gives more.")
        yield from (UsualMistake(exact(way.total), "extreme", why, read) for way in choice.ways)
        why = tr("Under these rules the step does not add the cell's whole price.")
        yield UsualMistake(exact(best.total - best.score + price), "own_price", why, read)
        why = tr("The step onto this cell counts too: add it.")
        yield UsualMistake(exact(best.total - best.score), "own_price", why, read)

    advice = tr("Take the best of the framed cells, and add the step onto this one.")
    return Unknown(exact(best.total), advice, usual=usual, highlights=read)


def _on_search(before: FrontierState, cell: Cell, name: Names) -> Sequence[Question]:
    questions: list[Question] = []
    if before.problem.method is not Method.LEE and before.queued > 1:
        prompt, judge = tr("Which cell leaves the queue next?"), partial(_judge_next, before)
        questions.append(ChoiceQuestion(statement=prompt, verdict_on=judge, clicked=True))
    for entered, _, total in before.costs.improved(cell)[:1]:
        highlights = [
            Highlight(cell, "read"),
            Highlight(cell, "read", entered),
            Highlight(entered, "current"),
        ]
        prompt = tr(
            "{cell} is settled. What total from the start does {other} get?",
            cell=name(cell),
            other=name(entered),
        )
        advice = tr("Add the step to the number of the settled cell.")
        unknown = Unknown(exact(total), advice, highlights=highlights)
        questions.append(ask_number(prompt, unknown, *highlights))
    return questions


def _judge_next(state: FrontierState, chosen: Cell | int) -> Verdict:
    """Any cell with the least priority is right."""
    queue = state.queue()
    entry = next((each for each in queue if each.cell == chosen), None)
    if entry is None:
        highlights = [Highlight(each.cell, "read") for each in queue]
        return wrong("step", tr("Only a cell that is in the queue can leave it."), highlights)
    if entry.priority == queue[0].priority:
        return RIGHT
    why = tr("That cell has {sum}; another in the queue has less.", sum=priority_of(state, entry))
    return wrong("step", why, [Highlight(entry.cell, "rejected")])

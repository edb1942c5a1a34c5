"""Predict: what is this cell's cost, and which way does its arrow point?"""

from collections.abc import Sequence
from functools import partial

from chalkgrid.language import tr
from chalkgrid.solvers.path.board import DOWN, RIGHT, exact, neighbour
from chalkgrid.solvers.path.costs import Costs
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.path.steps import Return, Solve, Wave
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.questions import Question, Reply, Wrong, says_number
from chalkgrid.tabs.path.drawing.overlays import cells_read
from chalkgrid.tabs.path.words.results import addition, amount, place
from chalkgrid.widgets.board.marks import Mark

_WAYS = DOWN, RIGHT


def questions_on(before: PathState, after: PathState) -> Sequence[Question]:
    """Asked as a cell is first solved; of a whole wave, the middle cell stands for all."""
    step, costs = after.step, after.costs
    if isinstance(step, Solve | Return):
        cell = step.cell
    elif isinstance(step, Wave) and (cells := after.board.cells_of_wave(step.number)):
        cell = cells[len(cells) // 2]
    else:
        return ()
    choice = costs.choice(cell)
    if before.is_solved(cell) or not choice.move or not after.problem.is_small:
        return ()
    marks = [Mark(cell, "current")]
    prompt = tr("What is the cost from {cell} to the finish?", cell=place(cell))
    cost = Question(prompt, partial(_judge_cost, costs, cell), typed=True, marks=marks)
    if choice.down is None or choice.right is None:
        return (cost,)
    way = Question(
        tr("Which way is better from {cell}?", cell=place(cell)),
        partial(_judge_way, costs, cell),
        clicked=True,
        choices=(tr("Down"), tr("Right")),
        marks=marks,
    )
    return way, cost


def _judge_way(costs: Costs, cell: Cell, reply: Reply) -> Wrong | None:
    ways = {neighbour(cell, move): move for move in _WAYS}
    move = _WAYS[reply.choice] if reply.choice is not None else ways.get(reply.cell or cell)
    choice = costs.choice(cell)
    if move == choice.move:
        return None
    if move is None:
        return Wrong(tr("A step goes one cell down or one cell right."), _read_marks(costs, cell))
    entered = neighbour(cell, move)
    marks = [Mark(entered, "rejected"), Mark(cell, "rejected", entered)]
    if choice.down == choice.right:
        return Wrong(tr("Both ways come to the same sum. Where does a tie go?"), marks)
    price, total = costs.board.price(entered), costs.through(cell, move) or 0
    worked = f"{addition(price, total - price)} = {amount(total)}"
    return Wrong(tr("That way comes to {sum}. Add up the other way.", sum=worked), marks)


def _judge_cost(costs: Costs, cell: Cell, reply: Reply) -> Wrong | None:
    def says(millionths: int | None) -> bool:
        return millionths is not None and says_number(reply.text or "", exact(millionths))

    choice, board = costs.choice(cell), costs.board
    assert choice.cost is not None
    if says(choice.cost):
        return None
    entered = neighbour(cell, choice.move)
    way = [Mark(entered, "read"), Mark(cell, "read", entered)]
    if says(choice.down) or says(choice.right):
        worse = neighbour(cell, DOWN + RIGHT - choice.move)
        return Wrong(tr("That is the sum for the worse way."), [Mark(worse, "rejected"), *way])
    own = board.price(cell)
    if says(choice.cost + own) or says(choice.cost - board.price(entered) + own):
        return Wrong(tr("A cell's own price is not in its cost: we pay for the next cell."), way)
    if says(costs[entered]):
        return Wrong(tr("Stepping onto the next cell has a price too: add it."), way)
    return Wrong(tr("Add the next cell's price to its cost to the finish."), way)


def _read_marks(costs: Costs, cell: Cell) -> list[Mark]:
    return [Mark(cell, "read", entered) for entered in cells_read(costs, cell)]

"""The examples in the menu, and variants for worksheets."""

from collections.abc import Sequence
from random import Random

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import start
from chalkgrid.solvers.shared.run import finish
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.topic import Example, Variant
from chalkgrid.tabs.queens.view import squares_of


def examples() -> Sequence[Example[QueensProblem]]:
    pinned = frozenset({Square(4, 4), Square(7, 2)})
    diagonals = frozenset(Square(i, row) for i in range(1, 9) for row in (i, 9 - i))
    return (
        Example(tr("Eight queens"), QueensProblem),
        Example(tr("Four queens: every step by hand"), lambda: QueensProblem(4)),
        Example(tr("Three queens: no solutions"), lambda: QueensProblem(3)),
        Example(tr("Two queens pinned"), lambda: QueensProblem(8, pinned)),
        Example(tr("Both long diagonals blocked"), lambda: QueensProblem(8, blocks=diagonals)),
        Example(tr("Sixteen queens"), lambda: QueensProblem(16)),
    )


def variant(problem: QueensProblem, random: Random) -> Variant[QueensProblem]:
    """Pins queens of a random solution until it is the only completion."""
    size = max(5, min(problem.size, 8))
    found = finish(start(QueensProblem(size))).finds.solutions
    solutions = [set(squares_of(rows)) for rows in found]
    unpinned = random.sample(sorted(random.choice(solutions)), size)
    pins = {unpinned.pop()}
    while sum(pins <= solution for solution in solutions) > 1:
        pins.add(unpinned.pop())
    task = tr("Add queens until there are {size} and no two attack each other.", size=size)
    return Variant(QueensProblem(size, frozenset(pins)), task)

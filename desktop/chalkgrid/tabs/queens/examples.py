"""The examples in the menu."""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.topic import Example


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

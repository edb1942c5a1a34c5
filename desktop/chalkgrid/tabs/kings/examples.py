"""The examples in the menu."""

from collections.abc import Sequence
from dataclasses import replace

from chalkgrid.language import tr
from chalkgrid.playback.timeline import END
from chalkgrid.solvers.kings.moves import CUSTOM, parse_moves
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Weighing, corner_to_corner
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.topic import Example


def examples() -> Sequence[Example[KingsProblem]]:
    def example(
        title: str, problem: KingsProblem, position: int = 0, **settings: str | int
    ) -> Example[KingsProblem]:
        return Example(title, lambda: problem, settings, position)

    paper = corner_to_corner(8, 8)
    blocks = frozenset({Square(3, 3), Square(3, 6), Square(6, 4)})
    stairs = Journey(11, 1, Square(11, 1), piece=CUSTOM, own_moves=(Move(1, 0), Move(2, 0)))

    def large(side: int, piece: str = "king2") -> Journey:
        return replace(corner_to_corner(side, side, piece), fill="waves")

    return (
        example(tr("The arithmetic chessboard"), paper),
        example(tr("From b3 to g8"), Journey(8, 8, Square(7, 8), Square(2, 3))),
        example(tr("Pascal's triangle"), large(8), triangle=True),
        example(tr("With the diagonal move: Delannoy's numbers"), replace(paper, piece="king")),
        example(tr("Under the diagonal: Catalan's numbers"), replace(paper, under_diagonal=True)),
        example(
            tr("Round the blocks: a heat map"),
            replace(paper, blocks=blocks),
            END,
            colouring="through",
        ),
        example(tr("A rook and ordered sums"), corner_to_corner(5, 1, "rook"), END, panel="paths"),
        example(
            tr("A knight that may also go down or left"),
            replace(paper, piece=CUSTOM, own_moves=parse_moves("2,1 1,2 2,-1 -1,2")),
        ),
        example(tr("One stair or two: Fibonacci's numbers"), stairs),
        example(
            tr("Odd and even: Sierpiński's triangle"),
            large(64),
            colouring="remainder",
            triangle=True,
        ),
        example(
            tr("Thirds: Sierpiński's carpet"), large(243, "king"), colouring="remainder", modulus=3
        ),
        example(tr("A queen on 500 × 500"), large(500, "queen")),
        example(tr("Weights 1, 2, 4, 8 on one pan"), Weighing((1, 2, 4, 8), 11)),
        example(tr("Weights 1, 3, 9, 27 on two pans"), Weighing((1, 3, 9, 27), 20, pans=2)),
    )

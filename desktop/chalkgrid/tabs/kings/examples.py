"""The worked examples, and fresh problems for worksheets."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from chalkgrid.language import tr
from chalkgrid.playback.player import END
from chalkgrid.solvers.kings.counting import count_board
from chalkgrid.solvers.kings.moves import CUSTOM, parse_moves
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Weighing, corner_to_corner
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.topic import Example

_BLOCKS_ON_PAPER = 2
_TRIES = 20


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


def on_paper(problem: KingsProblem, random: Random) -> KingsProblem:
    """The same piece, or the same pans, on a board that can be filled in by hand."""
    if isinstance(problem, Weighing):
        weights = tuple(sorted(random.sample(range(1, 8), 5 if problem.pans == 1 else 4)))
        mass = sum(random.sample(weights, 2))
        return Weighing(weights, mass, problem.pans)
    leaps = all(abs(move.right) + abs(move.up) > 1 for move in problem.moves)
    least = 7 if leaps else 4 if problem.slides else 5
    longest = max(move.length for move in problem.moves)
    for _ in range(_TRIES):
        columns = max(longest + 1, random.randint(least, least + 2))
        rows = max(longest + 1, random.randint(least, columns) if columns <= least + 2 else least)
        per_row, per_column = problem.heading
        start = Square(columns if per_column < 0 else 1, rows if per_row > 0 else 1)
        inner = [Square(x, y) for x in range(2, columns) for y in range(1, rows)]
        journey = Journey(
            *(columns, rows, Square(columns, rows), start),
            piece=problem.piece,
            own_moves=problem.own_moves,
            blocks=frozenset(random.sample(inner, _BLOCKS_ON_PAPER)),
            under_diagonal=problem.under_diagonal,
        )
        counts = count_board(journey)
        if counts[-1, -1] <= (start != (1, 1)):
            # Not every piece can reach the corner; ask for the best connected square instead.
            x, y = np.unravel_index(counts.argmax(), counts.shape)
            journey = replace(journey, target=Square(int(x) + 1, int(y) + 1))
        if counts[journey.target.column - 1, journey.target.row - 1] > 2:
            break
    return journey

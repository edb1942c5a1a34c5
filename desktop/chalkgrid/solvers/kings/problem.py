"""The two problems of this topic: a piece's journey, and weighing a mass."""

import re
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.kings.moves import CUSTOM, PIECES, require_playable
from chalkgrid.solvers.shared.judging.working import MAX_SHEET_CELLS, PupilWork, SheetMode
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.order import Heading, heading_of
from chalkgrid.solvers.shared.squares import Square, require_on_board

LARGEST_SIDE = 500
MAX_WEIGHTS = 100
HEAVIEST = 2000
CORNER = Square(1, 1)
_DIAGONALS = Heading(-1, 1)

Fill = Literal["squares", "waves", "rows"]
"""The steps. A wave is a diagonal, or a row of the weights' board; "rows" is square by square."""

Wall = tuple[Square, Square]
"""Two side-by-side squares, the left or lower one first."""


@dataclass(frozen=True)
class Journey:
    """In how many ways can a piece that cannot return go from the start to the target?"""

    columns: int
    rows: int
    target: Square
    start: Square = CORNER
    piece: str = "king2"
    own_moves: tuple[Move, ...] = ()
    blocks: frozenset[Square] = frozenset()
    walls: frozenset[Wall] = frozenset()
    under_diagonal: bool = False
    """Never stand above the diagonal that rises from the start."""
    fill: Fill = "squares"
    pupil_tables: tuple[PupilWork, ...] = ()
    """A pupil's work on it."""
    sheet: SheetMode = ""

    def __post_init__(self) -> None:
        require_size(self.columns, self.rows)
        if self.piece == CUSTOM:
            require_playable(self.own_moves)
        elif self.piece not in PIECES:
            raise InputError(
                "There is no piece called “{piece}”. The pieces are: {pieces}.",
                piece=excerpt(self.piece),
                pieces=", ".join([*PIECES, CUSTOM]),
            )
        elif self.own_moves:
            raise InputError("Give either a piece or your own moves, not both.")
        for square in (self.start, self.target, *self.blocks):
            require_on_board(square, self.columns, self.rows)
        for wall in self.walls:
            self._require_wall(*wall)
        if self.fill == "rows" and not self.can_fill_by_rows:
            object.__setattr__(self, "fill", "squares")
        if self.columns * self.rows > MAX_SHEET_CELLS:
            object.__setattr__(self, "sheet", "")

    def _require_wall(self, first: Square, second: Square) -> None:
        require_on_board(first, self.columns, self.rows)
        require_on_board(second, self.columns, self.rows)
        if (second.column - first.column, second.row - first.row) not in ((1, 0), (0, 1)):
            raise InputError(
                "A wall stands between two squares that share a side; {first} and {second} do not.",
                first=first.name(self.columns),
                second=second.name(self.columns),
            )

    @property
    def slides(self) -> bool:
        return any(move.slides for move in self.moves)

    @property
    def goes_right_and_up(self) -> bool:
        return all(min(move.right, move.up) >= 0 for move in self.moves)

    @property
    def can_fill_by_rows(self) -> bool:
        return all(move.up >= 0 for move in self.moves)

    @property
    def heading(self) -> Heading:
        """The paper's diagonals wherever they will do."""
        if all(_DIAGONALS.gain(move) > 0 for move in self.moves):
            return _DIAGONALS
        heading = heading_of(self.moves)
        assert heading
        return heading

    def is_behind(self, right: Any, up: Any) -> Any:
        """Whether no moves lead to a square so far from the start; of arrays, for each square."""
        if self.goes_right_and_up:
            return (right < 0) | (up < 0)
        per_row, per_column = self.heading
        return (per_column * right - per_row * up <= 0) & ((right != 0) | (up != 0))

    def with_target(self, square: Square) -> Self:
        return replace(self, target=square)

    def obstacle(self, square: Square) -> str | None:
        """The rule that puts a square out of reach before anything is counted."""
        right, up = self.shift_to(square)
        if square in self.blocks:
            return "blocked"
        if self.is_behind(right, up):
            return "behind"
        if self.under_diagonal and up > right:
            return "above_diagonal"
        return "start_blocked" if self.start in self.blocks else None

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.own_moves or PIECES[self.piece]

    def shift_to(self, square: Square) -> tuple[int, int]:
        """How far right and how far up from the start a square is."""
        return square.column - self.start.column, square.row - self.start.row

    def resized(self, columns: int, rows: int) -> Self:
        """The same journey on another board. A target in the far corner stays in the corner."""
        require_size(columns, rows)

        def nearest(square: Square) -> Square:
            return Square(min(square.column, columns), min(square.row, rows))

        in_corner = self.target == (self.columns, self.rows)
        return replace(
            self,
            columns=columns,
            rows=rows,
            start=nearest(self.start),
            target=Square(columns, rows) if in_corner else nearest(self.target),
            blocks=frozenset(block for block in self.blocks if nearest(block) == block),
            walls=frozenset(wall for wall in self.walls if nearest(wall[1]) == wall[1]),
            pupil_tables=(),
        )


@dataclass(frozen=True)
class Weighing:
    """In how many ways do these weights, each used at most once, balance the mass?

    Its board has a column for each mass from 0, and row k allows the first k weights, from 0.
    """

    weights: tuple[int, ...]
    mass: int
    pans: int = 1
    fill: Fill = "squares"

    start: ClassVar[Square] = CORNER
    blocks: ClassVar[frozenset[Square]] = frozenset()
    walls: ClassVar[frozenset[Wall]] = frozenset()
    slides: ClassVar[bool] = False
    pupil_tables: ClassVar[tuple[PupilWork, ...]] = ()
    sheet: ClassVar[SheetMode] = ""

    def __post_init__(self) -> None:
        if not 1 <= len(self.weights) <= MAX_WEIGHTS:
            raise InputError("Give from 1 to {most} weights.", most=MAX_WEIGHTS)
        if min(self.weights) < 1 or sum(self.weights) > HEAVIEST:
            raise InputError(
                "Weights are whole numbers from 1 that add up to at most {most}.", most=HEAVIEST
            )
        if not 0 <= self.mass <= HEAVIEST:
            raise InputError("The mass is a whole number from 0 to {most}.", most=HEAVIEST)
        if self.pans not in (1, 2):
            raise InputError("The weights go on 1 pan or on 2.")
        if self.fill == "rows":
            object.__setattr__(self, "fill", "squares")

    @property
    def columns(self) -> int:
        return max(sum(self.weights), self.mass) + 1

    @property
    def rows(self) -> int:
        return len(self.weights) + 1

    @property
    def target(self) -> Square:
        return Square(self.mass + 1, self.rows)

    def with_target(self, square: Square) -> Self:
        return replace(self, mass=square.column - 1)

    def obstacle(self, square: Square) -> None:
        return None


KingsProblem = Journey | Weighing


def corner_to_corner(columns: int, rows: int, piece: str = "king2") -> Journey:
    return Journey(columns, rows, Square(columns, rows), piece=piece)


def wall_between(one: Square, other: Square) -> Wall:
    return min(one, other), max(one, other)


def require_size(columns: int, rows: int) -> None:
    if not (1 <= columns <= LARGEST_SIDE and 1 <= rows <= LARGEST_SIDE):
        raise InputError(
            "A board has from 1 to {most} columns and from 1 to {most} rows.", most=LARGEST_SIDE
        )


def parse_weights(text: str) -> tuple[int, ...]:
    """Read whole numbers with spaces, commas or semicolons between them."""
    spaced = re.split(r"[,;]?\s+|;", text.strip(" \t\r\n,;"))
    # Among "1 2,5 4" the comma may be a decimal one; in "1,2,5" it can only separate.
    words = spaced if len(spaced) > 1 else spaced[0].split(",")
    words = [word for word in words if word]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise InputError(
                "“{text}” is not a weight: write whole numbers with spaces between them.",
                text=excerpt(word),
            )
    return tuple(map(int, words))

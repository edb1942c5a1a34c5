"""Counting a board step by step."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from chalkgrid.solvers.kings.board import CountBoard, Wave, index_of, zeros
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.problem import Journey, KingsProblem
from chalkgrid.solvers.kings.scales import Scales
from chalkgrid.solvers.shared.run import Run
from chalkgrid.solvers.shared.spread import Counts
from chalkgrid.solvers.shared.squares import Square

NEVER = np.iinfo(np.int32).max
LARGEST_MODULUS = 16
_EVERY_MODULUS = math.lcm(*range(2, LARGEST_MODULUS + 1))

Line = Literal["start", "blocked", "add", "wave", "answer"]


class KingsStep(msgspec.Struct, frozen=True, gc=False):
    line: Line
    wave: int
    column: int
    row: int
    """With `column`: the square just counted, the last of a whole wave, or at last the target."""
    counted: int
    milestone: bool

    @property
    def square(self) -> Square:
        return Square(self.column, self.row)


class Tables:
    """Shared by every moment of a run. An entry is final before any step speaks of it."""

    def __init__(self, problem: KingsProblem) -> None:
        size = problem.columns, problem.rows
        self.counts = zeros(*size)
        self.turn = np.full(size, NEVER, np.int32)
        """How many squares are counted before this one."""
        self.magnitude = np.full(size, -np.inf, np.float32)
        """The counts' logarithms, for colouring: the counts themselves overflow a float."""
        self.residue = np.zeros(size, np.int32)
        """Small numbers that leave the counts' remainders, for every modulus on offer."""
        self.onward = zeros(*size)
        """The paths from each square to the target. Final only at the last step."""
        self.onward_magnitude = np.full(size, -np.inf, np.float32)


@dataclass
class KingsState:
    problem: KingsProblem
    board: CountBoard
    tables: Tables
    step: KingsStep | None = None

    def apply(self, step: KingsStep) -> None:
        self.step = step

    def copy(self) -> "KingsState":
        return KingsState(self.problem, self.board, self.tables, self.step)

    @property
    def counted(self) -> int:
        return self.step.counted if self.step else 0

    @property
    def finished(self) -> bool:
        return self.step is not None and self.step.line == "answer"

    def count_at(self, square: Square) -> int | None:
        """The square's count, or None while the run has yet to say."""
        index = index_of(square)
        known = self.finished or self.tables.turn[index] < self.counted
        return int(self.tables.counts[index]) if known else None

    def terms(self, square: Square, most: int | None = None) -> list[tuple[Square, int]]:
        """The squares that this one adds, with their counts, once the run has come that far."""
        counts, nearest = self.tables.counts, islice(self.board.sources(square), most)
        return [(source, counts[index_of(source)]) for source in nearest]

    def through(self, square: Square) -> int:
        """How many paths to the target stop on this square: ways to it times ways on from it."""
        index = index_of(square)
        return int(self.tables.counts[index] * self.tables.onward[index])


def board_of(problem: KingsProblem) -> CountBoard:
    return Chessboard(problem) if isinstance(problem, Journey) else Scales(problem)


def count_board(problem: KingsProblem) -> Counts:
    """Every square's count, with no steps."""
    counts = zeros(problem.columns, problem.rows)
    for _ in board_of(problem).count(counts):
        pass
    return counts


def count_paths(problem: KingsProblem) -> int:
    return int(count_board(problem)[index_of(problem.target)])


def start_counting(problem: KingsProblem) -> Run[KingsState]:
    state = KingsState(problem, board_of(problem), Tables(problem))
    total = 1 + (state.board.waves if problem.fill == "waves" else state.board.squares)
    steps = _steps(problem, state.board, state.tables)
    return Run(state, steps, total, window=max(total, 1000) + 1000)


def _steps(problem: KingsProblem, board: CountBoard, tables: Tables) -> Iterator[KingsStep | None]:
    # The count back from the target keeps pace, so that the heat map never makes anyone wait.
    going_back = _count_back(board, tables)
    counted = index = 0
    for wave in board.count(tables.counts):
        yield next(going_back, None)
        if wave is None:
            continue
        size = len(wave[0])
        tables.turn[wave] = np.arange(counted, counted + size)
        tables.magnitude[wave] = _logarithms(tables.counts[wave])
        tables.residue[wave] = tables.counts[wave] % _EVERY_MODULUS
        yield from _wave_steps(problem, index, wave, counted)
        counted, index = counted + size, index + 1
    yield from going_back
    yield KingsStep("answer", board.waves - 1, *problem.target, counted, True)


def _count_back(board: CountBoard, tables: Tables) -> Iterator[None]:
    for wave in board.count_onward(tables.onward):
        tables.onward_magnitude[wave] = _logarithms(tables.onward[wave])
        yield None


def _wave_steps(problem: KingsProblem, index: int, wave: Wave, before: int) -> Iterator[KingsStep]:
    columns, rows = (wave[0] + 1).tolist(), (wave[1] + 1).tolist()
    after = before + len(columns)
    if problem.fill == "waves" and index > 0:
        yield KingsStep("wave", index, columns[-1], rows[-1], after, True)
        return
    blocks = problem.blocks if isinstance(problem, Journey) else frozenset()
    for counted, square in enumerate(zip(columns, rows, strict=True), before + 1):
        line: Line = (
            "blocked" if square in blocks else "start" if square == problem.start else "add"
        )
        yield KingsStep(line, index, square[0], square[1], counted, counted == after)


def _logarithms(counts: Counts) -> NDArray[np.float32]:
    logarithms, reached = np.full(len(counts), -np.inf, np.float32), counts.astype(bool)
    logarithms[reached] = np.fromiter(map(math.log, counts[reached].tolist()), np.float32)
    return logarithms

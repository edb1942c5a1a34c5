"""The tasks of Queens."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.errors import InputError
from chalkgrid.files.tasks import Attempt
from chalkgrid.language import tr, trn
from chalkgrid.solvers.queens.counting import count_solutions
from chalkgrid.solvers.queens.problem import QueensProblem, shared_line
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.grade import Grade, ShownWork
from chalkgrid.tabs.frame.tasks.assignment import Assignment, Display, Pad, off_the_board
from chalkgrid.tabs.frame.tasks.predicting import PredictAssignment
from chalkgrid.tabs.frame.tasks.typed import Sought, TypedAssignment, exact_slip
from chalkgrid.tabs.queens.picture import QueensPicture
from chalkgrid.tabs.queens.questions import why_not
from chalkgrid.tabs.queens.view import QueensView, attacker
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.input import Block, BoardInput, Pointer
from chalkgrid.widgets.keys import ENTER, latin_key
from chalkgrid.widgets.pieces import draw_piece

_LARGEST = 12
_LARGEST_PLAYED_OUT = 8


def _count(problem: QueensProblem) -> int:
    if problem.size > _LARGEST:
        raise InputError("A task of this kind has at most {limit} queens.", limit=_LARGEST)
    return 0 if problem.hopeless() else count_solutions(problem.size, problem.open_rows())


def _obstacles(problem: QueensProblem) -> str:
    return " " + tr("No queen may stand on a crossed square.") if problem.blocks else ""


class CountQueens(TypedAssignment[QueensProblem, QueensView]):
    def require(self) -> None:
        self._solutions = _count(self.problem)

    def wording(self) -> str:
        size = self.problem.size
        if self.problem.pins:
            asked = tr(
                "In how many ways can queens be added until there are {size} and no two attack "
                "each other?",
                size=size,
            )
        else:
            asked = trn(
                "In how many ways can {n} queen stand on this board?",
                "In how many ways can {n} queens stand on this board so that no two attack each "
                "other?",
                size,
            )
        return asked + _obstacles(self.problem)

    def advice(self) -> str:
        return tr("Go column by column, try every free row, and go back from each dead end.")

    def find_sought(self) -> Sequence[Sought]:
        def usual() -> list[tuple[str, int]]:
            return [("obstacles", _count(replace(self.problem, blocks=frozenset())))]

        return [Sought(tr("Solutions"), str(self._solutions), exact_slip(self._solutions, usual))]

    def solution(self) -> ShownWork:
        is_short = self.problem.size - len(self.problem.pins) <= _LARGEST_PLAYED_OUT
        return super().solution() if is_short else self.shown()


class CompleteQueens(Assignment[QueensProblem, QueensView]):
    def require(self) -> None:
        if not _count(self.problem):
            raise InputError("These queens cannot be completed.")
        if len(self.problem.pins) == self.problem.size:
            raise InputError("All the queens are on the board already.")

    def wording(self) -> str:
        size = self.problem.size
        task = tr("Add queens until there are {size} and no two attack each other.", size=size)
        return task + _obstacles(self.problem)

    def instruction(self) -> str:
        return tr("Click a square to put a queen on it, or to take her off.")

    def display(self, attempt: Attempt) -> Display:
        placed, size = self._placed(attempt), self.problem.size
        status = tr(
            "Queens: {count} of {size}.", count=len({*placed, *self.problem.pins}), size=size
        )
        return Display(_Placed(self.problem, placed), self.first_state, (), status)

    def input(self, pad: Pad) -> BoardInput:
        return _PlacingInput(pad, self._taken)

    def grade(self, attempt: Attempt) -> Grade:
        problem, size, placed = self.problem, self.problem.size, self._placed(attempt)
        whole = replace(problem, pins=problem.pins.union(placed))
        answer = " ".join(square.name(size) for square in sorted(whole.pins))
        grade, standing = Grade(0, answer=answer, shown=self.shown(whole)), sorted(problem.pins)
        for square in placed:
            if why := why_not(problem, standing, square):
                threat = attacker(standing, square)
                is_straight = threat and shared_line(threat, square) in ("row", "column")
                reason = "line" if is_straight else "diagonal" if threat else "obstacles"
                return Grade(
                    0,
                    reason,
                    why,
                    why,
                    square.cell(size),
                    square.name(size),
                    answer,
                    shown=grade.shown,
                )
            standing.append(square)
        if len(standing) < size:
            told = tr("Queens: {count} of {size}.", count=len(standing), size=size)
            return grade._replace(reason="empty", told=told, hint=tr("Some queens are missing."))
        return grade._replace(score=1)

    @cached_property
    def _taken(self) -> set[Cell]:
        problem = self.problem
        return {square.cell(problem.size) for square in problem.pins | problem.blocks}

    def _placed(self, attempt: Attempt) -> list[Square]:
        size = self.problem.size
        if any(max(cell) >= size for cell in attempt.cells):
            raise off_the_board()
        return sorted({Square.of_cell(cell, size) for cell in attempt.cells} - self.problem.pins)


class _Placed(QueensPicture):
    """The pupil's queens are not the problem's, so that no line shows which attack each other."""

    def __init__(self, problem: QueensProblem, placed: list[Square]) -> None:
        super().__init__(problem, QueensView())
        self._own = [square.cell(problem.size) for square in placed]

    def paint(self, canvas: Canvas, state: QueensState) -> None:
        super().paint(canvas, state)
        for cell in self._own:
            draw_piece(canvas.painter, canvas.grid.rect(cell, 0.06), "queen", canvas.theme.text)

    def cell_text(self, state: QueensState, cell: Cell) -> str:
        return "♛" if cell in self._own else super().cell_text(state, cell)

    def cell_description(self, state: QueensState, cell: Cell) -> str:
        return f"{Square.of_cell(cell, self.rows).name(self.rows)} {self.cell_text(state, cell)}"


class _PlacingInput(BoardInput):
    def __init__(self, pad: Pad, taken: set[Cell]) -> None:
        self._pad, self._taken = pad, taken

    def press(self, pointer: Pointer) -> bool:
        if pointer.cell:
            self._toggle(pointer.cell)
        return pointer.cell is not None

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        keys = *ENTER, Qt.Key.Key_Space, Qt.Key.Key_Q
        if toggles := latin_key(event) in keys:
            self._toggle(cell)
        return toggles

    def erase(self, block: Block) -> None:
        self._write(set(self._pad.read().cells) - set(product(*block)))

    def _toggle(self, cell: Cell) -> None:
        if cell not in self._taken:
            self._write(set(self._pad.read().cells) ^ {cell})

    def _write(self, cells: set[Cell]) -> None:
        self._pad.write(Attempt(cells=tuple(sorted(cells))), None)


KINDS = {"queens": CompleteQueens, "answer": CountQueens, "predict": PredictAssignment}

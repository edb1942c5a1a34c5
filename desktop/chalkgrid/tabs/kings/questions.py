"""What King Paths can ask."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from math import factorial
from typing import Any

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import MAX_CELLS
from chalkgrid.questions.question import (
    NumberQuestion,
    Question,
    Unknown,
    UsualMistake,
    require_at_most,
)
from chalkgrid.questions.steps import predict_task
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.method import SheetMethod
from chalkgrid.questions.tables.question import table_task
from chalkgrid.questions.tasks import Brief, Questions
from chalkgrid.questions.verdict import Highlight, ShownWork
from chalkgrid.solvers.kings.board import index_of
from chalkgrid.solvers.kings.chessboard import Chessboard
from chalkgrid.solvers.kings.conventions import conventions_of, paths_to_target
from chalkgrid.solvers.kings.counting import count_board, start_counting
from chalkgrid.solvers.kings.problem import Journey, KingsProblem
from chalkgrid.solvers.kings.variants import variant_by_hand, variant_of
from chalkgrid.solvers.shared.judging.convention import Convention, Kind
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.solvers.shared.terrain import Terrain
from chalkgrid.tabs.kings.drills import (
    choose_weights,
    count_through,
    of_another_size,
    variant_to_choose,
)
from chalkgrid.tabs.kings.file_format import FORMAT
from chalkgrid.tabs.kings.predict import next_count
from chalkgrid.tabs.kings.sheet import sheet_method
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzles import puzzle_of

_LARGEST_TYPED = 10**30


class KingsExaminer(Examiner[KingsProblem]):
    any_way_up = True

    def conventions(self, problem: KingsProblem) -> list[Convention]:
        return conventions_of(_journey(problem))

    def expected(self, problem: KingsProblem, kind: Kind) -> Decimal:
        return Decimal(paths_to_target(_journey(problem)))

    def terrain(self, problem: KingsProblem) -> Terrain:
        return Chessboard(_journey(problem)).terrain

    def prices(self, problem: KingsProblem) -> Numbers:
        return self.terrain(problem).free.astype(float)

    def largest(self, problem: KingsProblem) -> float:
        return float(min(_count(problem), _LARGEST_TYPED))

    def sheet_methods(self, problem: KingsProblem) -> Sequence[SheetMethod]:
        return [sheet_method(_journey(problem))]

    def name(self, problem: KingsProblem, view: Any, cell: Cell) -> str:
        return Square.of_cell(cell, problem.rows).name(problem.columns)

    def guesses(self, problem: KingsProblem, tables: Sequence[Numbers]) -> Iterator[KingsProblem]:
        """The board on the tab, or its piece on a board like a table with or without a border."""
        yield problem
        shapes = {(t.shape[0] - edge, t.shape[1] - edge) for t in tables for edge in (0, 1)}
        for rows, columns in sorted(shapes - {(problem.rows, problem.columns)}, reverse=True):
            with suppress(InputError):
                yield _journey(problem).resized(columns, rows)


def _journey(problem: KingsProblem) -> Journey:
    if not isinstance(problem, Journey):
        raise InputError("Tables are checked for a piece on a chessboard, not for weights.")
    return problem


EXAMINER = KingsExaminer()


def count_paths(problem: KingsProblem) -> NumberQuestion:
    label = tr("Number of paths") if isinstance(problem, Journey) else tr("Number of ways")
    advice = tr(
        "Fill in a table from the start: add the numbers in the squares that lead to each one."
    )
    count = _count(problem)
    return NumberQuestion(
        statement=puzzle_of(problem).full_task(),
        instruction=tr("Work it out, and type the answer."),
        about=_about(problem),
        unknowns=[Unknown(count, advice, label, whole(count), partial(_usual_counts, problem))],
        solution=_about(problem)._replace(position=END),
    )


def _usual_counts(problem: KingsProblem) -> Iterator[UsualMistake]:
    if not isinstance(problem, Journey):
        return
    blocks = [Highlight(square.cell(problem.rows), "rejected") for square in problem.blocks]
    opened = replace(problem, blocks=frozenset(), walls=frozenset())
    yield UsualMistake(_count(opened), "obstacles", "", blocks)
    if problem.piece == "king":
        why = tr("That would be right without the diagonal step.")
        yield UsualMistake(_count(replace(problem, piece="king2")), "left_out", why)
    right, up = problem.shift_to(problem.target)
    if problem.piece == "king2" and min(right, up) > 0:
        why = tr("Swapping two equal arrows gives the same path: divide for each kind of arrow.")
        for equal in (0, right, up):
            yield UsualMistake(factorial(right + up) // factorial(equal), "order", why)
        why = tr("Not every word of arrows ends on the target: some leave the board.")
        yield UsualMistake(2 ** (right + up), "rule", why)
        why = tr("That is the number of steps in one path, not the number of paths.")
        yield UsualMistake(right + up, "number", why)


def _count_task(problem: KingsProblem, brief: Brief) -> Question:
    require_at_most(problem.rows * problem.columns, MAX_CELLS)
    question = count_paths(problem)
    if (question.unknowns[0].value or 0) > _LARGEST_TYPED:
        raise InputError("The numbers of this table are too long to be typed.")
    return question


def _table_task(problem: KingsProblem, brief: Brief) -> Question:
    filling = tr("Write in every square how many paths lead to it. The start has 1.")
    start, target = (square.cell(problem.rows) for square in (problem.start, problem.target))
    return table_task(
        f"{puzzle_of(problem).full_task()} {filling}",
        ShownWork("kings", problem, {}),
        KingsView(),
        EXAMINER,
        lambda convention: convention.forward,
        [Highlight(start, "current"), Highlight(target, "answer")],
    )


def _predict_task(problem: KingsProblem, brief: Brief) -> Question:
    return predict_task(
        ShownWork("kings", problem, brief.kept("triangle")),
        (problem.rows, problem.columns),
        partial(start_counting, problem),
        lambda _, after: next_count(after),
        brief,
        puzzle_of(problem).full_task(),
    )


def _about(problem: KingsProblem) -> ShownWork:
    return ShownWork("kings", EXAMINER.with_sheet(problem, ""), {})


def _count(problem: KingsProblem) -> int:
    return int(count_board(problem)[index_of(problem.target)])


QUESTIONS = Questions[KingsProblem](
    FORMAT,
    {
        "answer": _count_task,
        "table": _table_task,
        "predict": _predict_task,
        "through": count_through,
        "weights": choose_weights,
    },
    variant_of,
    variant_by_hand,
    EXAMINER,
    variant_for={"weights": variant_to_choose},
    training_variant=of_another_size,
)

"""What Queens can ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import ClassVar

from chalkgrid.errors import InputError
from chalkgrid.language import tr, trn
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import (
    AnswerKind,
    Expected,
    NumberQuestion,
    Question,
    Unknown,
    UsualMistake,
    off_the_board,
)
from chalkgrid.questions.steps import predict_task
from chalkgrid.questions.tasks import Brief, Questions
from chalkgrid.questions.verdict import (
    RIGHT,
    Highlight,
    Reason,
    ShownWork,
    Verdict,
    unfinished,
    wrong,
)
from chalkgrid.solvers.queens.counting import count_solutions
from chalkgrid.solvers.queens.problem import QueensProblem, shared_line
from chalkgrid.solvers.queens.search import search
from chalkgrid.solvers.queens.state import QueensState, start
from chalkgrid.solvers.queens.variants import (
    completions,
    variant_by_hand,
    variant_of,
    variant_to_count,
)
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.queens.drills import find_slip, on_flags, on_stack, variant_with_a_slip
from chalkgrid.tabs.queens.file_format import FORMAT
from chalkgrid.tabs.queens.predict import next_queen, why_not
from chalkgrid.tabs.queens.view import attacker

_MAX_SIZE = 12
_MAX_PLAYED_OUT = 8
_MAX_LISTED = 4

_Asking = Callable[[QueensProblem, QueensState, QueensState], Sequence[Question]]


@dataclass(frozen=True, kw_only=True)
class QueensQuestion(Question):
    """Any solution is right."""

    kind: ClassVar[AnswerKind] = "cells"

    problem: QueensProblem
    solutions: Sequence[list[Square]]
    """All of them or, where it `has_more`, one."""
    has_more: bool

    def expected(self) -> Sequence[Expected]:
        listed = ";  ".join(map(self._names, self.solutions)) or tr("There is no solution.")
        return [Expected(tr("The queens' squares"), listed, is_list=True)]

    def placed(self, answer: Answer) -> list[Square]:
        size = self.problem.size
        if any(max(cell) >= size for cell in answer.cells):
            raise off_the_board()
        return sorted({Square.of_cell(cell, size) for cell in answer.cells} - self.problem.pins)

    def judge(self, answer: Answer) -> Verdict:
        placed = self.placed(answer)
        whole = replace(self.problem, pins=self.problem.pins.union(placed))
        shown = self.about._replace(problem=whole)
        return self._verdict(placed)._replace(answer=self._names(sorted(whole.pins)), shown=shown)

    def _verdict(self, placed: list[Square]) -> Verdict:
        size, standing = self.problem.size, sorted(self.problem.pins)
        for square in placed:
            if why := why_not(self.problem, standing, square):
                threat = attacker(standing, square)
                is_straight = threat and shared_line(threat, square) in ("row", "column")
                reason: Reason = "line" if is_straight else "diagonal" if threat else "obstacles"
                cell = square.cell(size)
                attack = [Highlight(threat.cell(size), "rejected", cell)] if threat else []
                return wrong(reason, why, attack, told=why, cell=cell, place=square.name(size))
            standing.append(square)
        if len(standing) < size:
            told = tr("Queens: {count} of {size}.", count=len(standing), size=size)
            return unfinished(tr("Some queens are missing."))._replace(told=told)
        return RIGHT

    def _names(self, squares: list[Square]) -> str:
        return " ".join(square.name(self.problem.size) for square in squares)


def complete(problem: QueensProblem, report: Report = unreported) -> QueensQuestion:
    found = list(islice(completions(problem, report=report), _MAX_LISTED + 1))
    asked = trn(
        "Add queens so that there is {n} queen on the board and no two attack each other.",
        "Add queens so that there are {n} queens on the board and no two attack each other.",
        problem.size,
    )
    return QueensQuestion(
        statement=f"{_setting(problem)} {asked}",
        instruction=tr("Click a square to put a queen on it, or to take her off."),
        about=_about(problem),
        problem=problem,
        solutions=found[:1] if len(found) > _MAX_LISTED else found,
        has_more=len(found) > _MAX_LISTED,
    )


def _complete_task(problem: QueensProblem, brief: Brief) -> Question:
    _require_small(problem)
    if not (question := complete(problem)).solutions:
        raise InputError("These queens cannot be completed.")
    if len(problem.pins) == problem.size:
        raise InputError("All the queens are on the board already.")
    found = next(at for at, step in enumerate(search(problem), 1) if step.line == "solution")
    return replace(question, solution=ShownWork("queens", problem, {"panel": "tree"}, found))


def _count_task(problem: QueensProblem, brief: Brief) -> Question:
    _require_small(problem)

    def usual() -> list[UsualMistake]:
        return [UsualMistake(_count(replace(problem, blocks=frozenset())), "obstacles")]

    asked = trn(
        "In how many ways can {n} queen stand on this board?",
        "In how many ways can {n} queens stand on this board so that no two attack each other?",
        problem.size,
    )
    advice = tr("Go column by column, try every free row, and go back from each dead end.")
    count, is_short = _count(problem), problem.size - len(problem.pins) <= _MAX_PLAYED_OUT
    return NumberQuestion(
        statement=f"{_setting(problem)} {asked}",
        instruction=tr("Work it out, and type the answer."),
        about=_about(problem),
        unknowns=[Unknown(count, advice, tr("Number of solutions"), str(count), usual)],
        solution=_about(problem)._replace(position=END if is_short else 0),
    )


def _steps_task(asking: _Asking, panel: str, problem: QueensProblem, brief: Brief) -> Question:
    shape, run = (problem.size, problem.size), partial(start, problem)
    order = tr("One queen goes into each column, from the left; rows are tried from the bottom up.")
    setting = f"{_setting(problem)} {order}"
    task = predict_task(
        _about(problem), shape, run, partial(asking, problem), brief, setting, panel
    )
    *steps, last = task.steps
    if asking is next_queen:
        last = last._replace(after=_decided(problem, last.step))
    if asking is on_flags:
        for asked in task.steps:
            asked.before.step = None  # The marks of the square before would mislead.
    return replace(task, steps=[*steps, last])


def _decided(problem: QueensProblem, position: int) -> QueensState:
    """The first moment after `position` at which a queen has come or gone."""
    state = QueensState(problem)
    for step in search(problem):
        state.apply(step)
        if state.position > position and step.line not in ("free", "reject"):
            break
    return state


def _setting(problem: QueensProblem) -> str:
    sentences = [
        tr("A chessboard has {size} × {size} squares.", size=problem.size),
        tr("A queen attacks every square in her row, in her column and on her two diagonals."),
    ]
    if problem.pins:
        sentences.append(tr("A queen that is on the board already must stay where she is."))
    if problem.blocks:
        sentences.append(tr("No queen may stand on a crossed square."))
    return " ".join(sentences)


def _about(problem: QueensProblem) -> ShownWork:
    return ShownWork("queens", problem, {})


def _require_small(problem: QueensProblem) -> None:
    if problem.size > _MAX_SIZE:
        raise InputError("A task of this kind has at most {limit} queens.", limit=_MAX_SIZE)


def _count(problem: QueensProblem) -> int:
    return 0 if problem.hopeless() else count_solutions(problem.size, problem.open_rows())


QUESTIONS = Questions[QueensProblem](
    FORMAT,
    {
        "queens": _complete_task,
        "answer": _count_task,
        "predict": partial(_steps_task, next_queen, ""),
        "flags": partial(_steps_task, on_flags, "flags"),
        "stack": partial(_steps_task, on_stack, "tree"),
        "slip": lambda problem, _: find_slip(problem, _setting(problem)),
    },
    variant_of,
    variant_by_hand,
    variant_for={"answer": variant_to_count, "slip": variant_with_a_slip},
)

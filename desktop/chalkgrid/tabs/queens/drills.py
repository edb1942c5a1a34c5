"""Tasks on how the search works: its flags, its stack, and the line that takes a queen back."""

from collections.abc import Sequence
from functools import partial
from random import Random

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.questions.question import ChoiceQuestion, Question, Unknown, UsualMistake, ask_number
from chalkgrid.questions.steps import AskedStep, StepsQuestion
from chalkgrid.questions.verdict import RIGHT, Highlight, ShownWork, Verdict, wrong
from chalkgrid.solvers.queens.problem import QueensProblem, shared_line
from chalkgrid.solvers.queens.search import search
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.tabs.queens.predict import why_not
from chalkgrid.tabs.queens.view import standing

_LINES = "row", "plus", "minus"
_SIZES_WITH_A_SLIP = range(4, 9)
_FORGETFUL = """\
def put(i):
    ...
    for j in range(1, N + 1):
        if is_free(i, j):
            set_free(i, j, False)
            put(i + 1)"""


def on_flags(problem: QueensProblem, before: QueensState, after: QueensState) -> Sequence[Question]:
    """Of every other square that is tried: a diagonal's number, and then what the flags say."""
    step, queens = after.step, standing(problem, before)
    if step is None or step.line not in ("free", "reject") or after.tried % 2 or not queens:
        return ()
    square, size = Square(step.column, step.row), problem.size
    if square in problem.blocks:
        return ()
    (i, j), name, here = square, square.name(size), Highlight(square.cell(size), "current")
    mixed_up = tr("That is the other diagonal. A plus-diagonal has i + j, a minus-diagonal i − j.")
    if after.tried % 4:
        prompt = tr("Which plus-diagonal is {square} on?", square=name)
        value, usual = i + j, [UsualMistake(i - j, "diagonal", mixed_up)]
    else:
        prompt = tr("Which minus-diagonal is {square} on?", square=name)
        turned = tr("The column comes first: i − j. The number may be negative.")
        value = i - j
        usual = [UsualMistake(i + j, "diagonal", mixed_up), UsualMistake(j - i, "sign", turned)]
    advice = tr("{square} has the column i = {i} and the row j = {j}.", square=name, i=i, j=j)
    threats = {shared_line(queen, square): queen for queen in queens}

    def verdict_on(chosen: Cell | int) -> Verdict:
        assert isinstance(chosen, int)
        why = why_not(problem, queens, square)
        if chosen == len(_LINES):
            arrows = [_attack(threats[line], square, size) for line in _LINES if line in threats]
            return wrong("step", why, arrows) if why else RIGHT
        if _LINES[chosen] in threats:
            return RIGHT
        number = (j, i + j, i - j)[chosen]
        return wrong("step", tr("Flag {number} of that array is still free.", number=number))

    choices = [tr("The row"), tr("The plus-diagonal"), tr("The minus-diagonal"), tr("None")]
    return (
        ask_number(prompt, Unknown(value, advice, usual=lambda: usual), here),
        ChoiceQuestion(
            statement=tr("Which of the three flags of {square} is taken?", square=name),
            verdict_on=verdict_on,
            choices=choices,
            highlights=[here],
        ),
    )


def on_stack(problem: QueensProblem, before: QueensState, after: QueensState) -> Sequence[Question]:
    """Asked as a call returns: who goes on, and from where?"""
    step = after.step
    if step is None or step.line != "take_back" or step.row == problem.size:
        return ()
    queen = Highlight(Square(step.column, step.row).cell(problem.size), "read")
    caller = tr("A call returns to the one that made it: its neighbour on the stack.")
    first = UsualMistake(1, "step", tr("We go back one call, not to the very first."))
    deeper = UsualMistake(step.column + 2, "step", tr("That would be deeper. This call returns."))
    afresh = UsualMistake(1, "step", tr("A call remembers its j, so it does not begin again."))
    again = UsualMistake(step.row, "step", tr("That row has just been tried. The loop goes on."))
    return (
        ask_number(
            tr("The call put({i}) is over. Which put goes on? Type its i.", i=step.column + 1),
            Unknown(step.column, caller, usual=lambda: (first, deeper), highlights=[queen]),
        ),
        ask_number(
            tr("put({i}) takes its queen back. Which row j does it try next?", i=step.column),
            Unknown(
                step.row + 1,
                tr("The stack shows the row at which this call was waiting."),
                usual=lambda: (again, afresh),
                highlights=[queen],
            ),
            queen,
        ),
    )


def find_slip(problem: QueensProblem, setting: str) -> StepsQuestion:
    """At the first square that a program skips because it never frees a queen's flags."""
    if problem.constrained or problem.size not in _SIZES_WITH_A_SLIP:
        raise InputError("This task needs a bare board from 4 × 4 to 8 × 8.")
    state, ghost, skipped = _first_skipped(problem)
    size, state.step = problem.size, None
    shown = [Highlight(ghost.cell(size), "rejected")]
    where = ChoiceQuestion(
        statement=tr(
            "The queen on {ghost} is gone, but her flags are still taken. Click the lowest square "
            "of column {column} that is really free, and that this program skips.",
            ghost=ghost.name(size),
            column=LETTERS[skipped.column - 1],
        ),
        verdict_on=partial(_judge_skipped, problem, state.queens, ghost, skipped),
        clicked=True,
        highlights=shown,
    )
    lines = {
        "set_free(i, j, False)": tr("That takes the flags again. They must become free."),
        "put(i - 1)": tr("No call is needed to go back: put returns by itself."),
        "set_free(i, j, True)": "",
        "j = 1": tr("Then the same rows would be tried again, and the flags would stay taken."),
    }
    reasons = dict[Cell | int, str](enumerate(lines.values()))
    what = ChoiceQuestion(
        statement=tr("Which line is missing after put(i + 1)?"),
        verdict_on=lambda chosen: wrong("step", reasons[chosen]) if reasons[chosen] else RIGHT,
        choices=list(lines),
        highlights=[*shown, _attack(ghost, skipped, size)],
    )
    about = ShownWork("queens", problem, {})
    return StepsQuestion(
        statement=f"{setting} " + tr("This program loses solutions, because a line is missing."),
        listing=_FORGETFUL,
        about=about,
        solution=about._replace(settings={"panel": "code"}, position=state.position),
        steps=[
            AskedStep(state.position, at, state, state, q) for at, q in enumerate((where, what))
        ],
        shape=(size, size),
    )


def variant_with_a_slip(problem: QueensProblem, random: Random) -> QueensProblem:
    return QueensProblem(random.choice(_SIZES_WITH_A_SLIP))


def _first_skipped(problem: QueensProblem) -> tuple[QueensState, Square, Square]:
    """The state before it, the queen that was taken back, and the square."""
    ghosts: list[Square] = []
    state = QueensState(problem)
    for step in search(problem):
        square = Square(step.column, step.row)
        for ghost in ghosts if step.line == "free" else ():
            if shared_line(ghost, square) in _LINES:
                return state, ghost, square
        if step.line == "take_back":
            ghosts.append(square)
        state.apply(step)
    raise InputError("This task needs a bare board from 4 × 4 to 8 × 8.")


def _judge_skipped(
    problem: QueensProblem, queens: list[Square], ghost: Square, skipped: Square, chosen: Cell | int
) -> Verdict:
    assert not isinstance(chosen, int)
    square = Square.of_cell(chosen, problem.size)
    if square == skipped:
        return RIGHT
    if square.column != skipped.column:
        why = tr("It is the turn of column {column}.", column=LETTERS[skipped.column - 1])
    else:
        why = why_not(problem, queens, square) or tr(
            "Look along the row and the diagonals of {ghost}, from the bottom up.",
            ghost=ghost.name(problem.size),
        )
    return wrong("step", why, [Highlight(chosen, "rejected")])


def _attack(queen: Square, square: Square, size: int) -> Highlight:
    return Highlight(queen.cell(size), "rejected", square.cell(size))

"""Predict: where does the next queen go, or must we go back?"""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.questions.question import ChoiceQuestion, Question
from chalkgrid.questions.verdict import RIGHT, Highlight, Verdict, wrong
from chalkgrid.solvers.queens.problem import QueensProblem, shared_line
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.tabs.queens.view import attacker, standing


def why_not(problem: QueensProblem, queens: list[Square], square: Square) -> str:
    """Why no queen can go on a square, or "" if one can."""
    name, threat = square.name(problem.size), attacker(queens, square)
    if square in problem.blocks:
        return tr("{square} is blocked.", square=name)
    if threat is None:
        return ""
    lines = {
        "row": tr("same row"),
        "column": tr("same column"),
        "plus": tr("plus-diagonal"),
        "minus": tr("minus-diagonal"),
    }
    return tr(
        "{square} is attacked by the queen on {queen} ({line}).",
        square=name,
        queen=threat.name(problem.size),
        line=lines[shared_line(threat, square) or "row"],
    )


def next_queen(
    problem: QueensProblem, before: QueensState, after: QueensState
) -> Sequence[Question]:
    """Asked whenever the search begins, or takes up again, the rows of a column."""
    step, size = after.step, problem.size
    if step is None or step.line not in ("free", "reject"):
        return ()
    if before.step and before.step.line == "reject":
        return ()
    column, first_row, queens = step.column, step.row, standing(problem, before)
    untried = [Square(column, row) for row in range(first_row, size + 1)]
    right = next((square for square in untried if not why_not(problem, queens, square)), None)
    strip = [Highlight(square.cell(size), "current") for square in untried]

    def verdict_on(chosen: Cell | int) -> Verdict:
        square = None if isinstance(chosen, int) else Square.of_cell(chosen, size)
        if square == right:
            return RIGHT
        if square is None:
            return wrong("step", tr("Not yet: one of the framed squares is still free."))
        highlights = [Highlight(square.cell(size), "rejected")]
        if square.column != column:
            why = tr("It is the turn of column {column}.", column=LETTERS[column - 1])
        elif square.row < first_row:
            why = tr("{square} has been tried already.", square=square.name(size))
        elif why := why_not(problem, queens, square):
            if square not in problem.blocks and (threat := attacker(queens, square)):
                highlights.append(Highlight(threat.cell(size), "rejected", square.cell(size)))
        else:
            why = tr("That square is free, but rows are tried from the bottom up.")
        return wrong("step", why, highlights)

    prompt = tr(
        "Where does the queen of column {column} go next? Click the square, or go back.",
        column=LETTERS[column - 1],
    )
    question = ChoiceQuestion(
        statement=prompt,
        verdict_on=verdict_on,
        choices=[tr("We must go back")],
        clicked=True,
        highlights=strip,
    )
    return [question]

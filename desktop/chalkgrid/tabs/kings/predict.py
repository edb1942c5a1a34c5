"""Predict: what is this square's count?"""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.questions.question import Question, Unknown, UsualMistake, ask_number
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.kings.board import squares_of
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.tabs.kings.words.puzzle import MAX_TERMS
from chalkgrid.tabs.kings.words.puzzles import puzzle_of

_LARGEST_ASKED = 10**8
_WAVES_ALWAYS_ASKED = 2


def next_count(after: KingsState) -> Sequence[Question]:
    """Asked of every sum that can be done by hand; of a whole wave, its middle square."""
    step, problem, puzzle = after.step, after.problem, puzzle_of(after.problem)
    if step is None or step.line not in ("add", "wave"):
        return ()
    square = step.square
    if step.line == "wave":
        wave = list(squares_of(after.board.wave(step.wave)))
        square = wave[len(wave) // 2]
    count, terms = after.count_at(square) or 0, after.terms(square, MAX_TERMS + 1)
    # Copying a lone 1 or 0 along an edge teaches nothing after the first few times.
    dull = (
        puzzle.is_routine(count, terms)
        and (step.counted - 1 if problem.fill == "rows" else step.wave) > _WAVES_ALWAYS_ASKED
        and square != problem.target
    )
    if dull or count > _LARGEST_ASKED or len(terms) > MAX_TERMS:
        return ()
    cell = square.cell(problem.rows)
    sources = [source.cell(problem.rows) for source, _ in terms]
    highlights = [Highlight(source, "read") for source in sources]
    highlights += [Highlight(source, "read", cell) for source in sources[:4]]

    missing = tr("One of the framed squares is missing from your sum.")
    usual = [UsualMistake(count - value, "left_out", missing, highlights) for _, value in terms]
    advice = tr(puzzle.wrong_sum)
    if not terms:
        advice = tr("Look again: is there any square from which this one is reached?")
    unknown = Unknown(
        count, advice, usual=lambda: usual if len(usual) > 1 else (), highlights=highlights
    )
    prompt = tr(puzzle.question, **puzzle.values(square))
    return [ask_number(prompt, unknown, Highlight(cell, "current"))]

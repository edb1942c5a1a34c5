"""Predict: what is this square's count?"""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.solvers.kings.board import squares_of
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.tabs.frame.questions import Question, Reply, Wrong, says_number
from chalkgrid.tabs.kings.words.counts import MAX_TERMS
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets.board.highlights import Highlight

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

    def judge(reply: Reply) -> Wrong | None:
        text = reply.text or ""
        if says_number(text, count):
            return None
        if not terms:
            return Wrong(tr("Look again: is there any square from which this one is reached?"))
        if len(terms) > 1 and any(value and says_number(text, count - value) for _, value in terms):
            return Wrong(tr("One of the framed squares is missing from your sum."), highlights)
        return Wrong(tr(puzzle.wrong_sum), highlights)

    prompt = tr(puzzle.question, **puzzle.values(square))
    return [Question(prompt, judge, typed=True, highlights=[Highlight(cell, "current")])]

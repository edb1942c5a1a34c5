"""Choosing the problem that a pupil practises next."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from chalkgrid.errors import InputError
from chalkgrid.questions.question import NumberQuestion, Question
from chalkgrid.solvers.shared.run import Report

_MAX_DRAWS, _MAX_COMPARED = 30, 6


def next_question(
    draw: Callable[[Random], Question],
    last: Question,
    mistakes: Sequence[str],
    random: Random,
    report: Report,
) -> Question | None:
    """Of a few new ones, the one that is most about these mistakes. None if nothing can vary."""

    def drawn() -> Iterator[Question]:
        for number in range(_MAX_DRAWS):
            report(number / _MAX_DRAWS)
            with suppress(InputError):
                if _is_new(question := draw(random), last):
                    yield question

    compared = _MAX_COMPARED if mistakes and isinstance(last, NumberQuestion) else 1
    return max(islice(drawn(), compared), key=lambda each: _share_of(mistakes, each), default=None)


def _is_new(question: Question, last: Question) -> bool:
    """An answer that has been seen must not do again."""
    is_typed = isinstance(last, NumberQuestion)
    return question.about.problem != last.about.problem and not (
        is_typed and question.expected() == last.expected()
    )


def _share_of(mistakes: Sequence[str], question: Question) -> float:
    """How many of the traps in a question are ones that this pupil falls into."""
    if not isinstance(question, NumberQuestion) or not mistakes:
        return 0
    traps = [
        usual.reason
        for unknown in question.unknowns
        for usual in unknown.usual()
        if usual.value != unknown.value
    ]
    return sum(map(mistakes.count, traps)) / max(1, len(traps))

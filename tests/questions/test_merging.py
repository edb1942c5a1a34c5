"""Copies of a pupil's work meet, in any order, and nothing but their history decides."""

from decimal import Decimal
from itertools import permutations

import pytest

from chalkgrid.questions.answer import Answer, Number, Reply
from chalkgrid.questions.homework.files import TaskWork
from chalkgrid.questions.homework.merging import merged_task, revised


def typed(*texts):
    return Answer.of_numbers(map(Number.typed, texts))


def answers(*copies):
    """What stands and its rivals, which no order of the copies may change."""
    found = set()
    for order in permutations(copies):
        work = merged_task(order)
        found.add(frozenset(" ".join(each.answer.texts) for each in (work, *work.rivals)))
    (only,) = found
    return only


HOME = revised(TaskWork(), "home", 1, answer=typed("7"))


@pytest.mark.parametrize(
    "blank",
    [
        TaskWork(),
        revised(TaskWork(), "school", 9, skipped=True),
        revised(HOME, "school", 1, answer=Answer()),
        revised(TaskWork(), "school", 1, answer=Answer(replies=(Reply(3),))),
    ],
    ids=["untouched", "skipped", "erased", "question skipped"],
)
def test_a_blank_never_beats_an_answer(blank):
    assert answers(HOME, blank) == {"7"}


def test_a_copy_that_went_on_from_another_wins_even_by_going_back_to_an_old_answer():
    second = revised(HOME, "school", 1, answer=typed("8"))
    third = revised(second, "home", 2, answer=typed("7"))
    assert answers(HOME, second) == {"8"}
    assert answers(HOME, second, third) == {"7"}


def test_answers_that_cannot_be_ordered_are_both_kept_until_the_pupil_chooses():
    other = revised(TaskWork(), "school", 1, answer=typed("8"))
    assert answers(HOME, other) == {"7", "8"}
    chosen = revised(merged_task([HOME, other]), "school", 2)
    assert answers(HOME, other, chosen) == {"7"}


def test_an_answer_that_has_all_of_another_is_no_rival():
    both = revised(TaskWork(), "school", 1, answer=typed("7", "3"))
    assert answers(HOME, both) == {"7 3"}


def test_work_saved_without_a_history_is_ordered_by_its_tries_or_by_a_later_change():
    first = TaskWork(typed("1"), (typed("1"),))
    second = TaskWork(typed("2"), (typed("1"), typed("2")))
    assert answers(first, second) == {"2"}
    assert answers(first, revised(first, "home", 1, answer=typed("3"))) == {"3"}
    assert answers(TaskWork(typed("1")), TaskWork(typed("2"))) == {"1", "2"}


@pytest.mark.parametrize("value", ["NaN", "Infinity", "1e999999"])
def test_a_stored_value_that_is_no_number_is_unreadable(value):
    assert Number("5", Decimal(value)).is_unreadable()

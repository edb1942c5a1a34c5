"""The variants that a set is given out with."""

from collections import Counter

import pytest

from chalkgrid.files.sealing import unsealed
from chalkgrid.questions.homework.giving import PlannedTask, task_set_of
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.solvers.path.problem import LECTURE
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.topics import load_questions
from tests.tabs.test_variants import WALLED, completions, paths, robot

QUEENS = PlannedTask("queens", QueensProblem(6), Brief("answer"))
KINGS = PlannedTask("kings", corner_to_corner(5, 5), Brief("answer"))
PATH = PlannedTask("path", LECTURE, Brief("answer"))


def given(mode, *plans):
    """The variants of the last task."""
    task = task_set_of("", mode, plans, load_questions, unreported).tasks[-1]
    return [load_questions(task.tab).format.decode(unsealed(each)) for each in task.variants]


@pytest.mark.parametrize(
    ("planned", "answer_of"),
    [(QUEENS, completions), (KINGS, paths), (PATH, lambda problem: robot(problem.board)[1])],
)
def test_answers_are_spread_evenly_and_no_variant_is_in_both_modes(planned, answer_of):
    practice, test = given("practice", planned), given("test", planned)
    assert not any(variant in practice for variant in test)
    for variants in (practice, test):
        answers = Counter(map(answer_of, variants))
        assert len(answers) >= 3 and len(set(answers.values())) == 1


def test_variants_do_not_depend_on_a_tasks_place():
    assert given("test", QUEENS, KINGS) == given("test", KINGS)


def test_a_problem_without_fair_variants_is_given_as_it_is():
    planned = QUEENS._replace(problem=QueensProblem(3))
    assert given("test", planned) == given("practice", planned) == [QueensProblem(3)]


def test_the_teachers_own_words_keep_only_the_variants_that_they_fit():
    own = Brief("answer", statement="Count the paths.")
    assert len(given("test", PlannedTask("kings", WALLED, own))) > 5
    # The words say nothing of the blocks that a bare board would get.
    assert given("test", KINGS._replace(brief=own)) == [KINGS.problem]

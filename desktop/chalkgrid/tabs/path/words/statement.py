"""A problem in words, for a pupil who has only the board beside it."""

from chalkgrid.language import tr
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS
from chalkgrid.tabs.path.words import rules
from chalkgrid.tabs.path.words.results import Names


def setting(problem: PathProblem, name: Names) -> str:
    """Everything that decides the answer. It holds for every variant of the problem."""
    board, parts = problem.board, [rules.rules_sentence(problem, name)]
    if board.wall_count:
        parts.append(tr("Thick lines are walls."))
    if board.blocked_count:
        parts.append(tr("Crossed cells are blocked."))
    if problem.finish == DEAD_ENDS:
        parts.append(tr("A dead end is a cell from which no step can be made."))
    return " ".join([*parts, rules.convention(problem)])


def statement(problem: PathProblem, name: Names) -> str:
    """The setting, and the question about its totals."""
    return f"{setting(problem, name)} {rules.question(problem)}"

"""The words for a problem of either kind."""

from chalkgrid.solvers.kings.problem import Journey, KingsProblem
from chalkgrid.tabs.kings.words.journey import JourneyPuzzle
from chalkgrid.tabs.kings.words.puzzle import Puzzle
from chalkgrid.tabs.kings.words.weighing import WeighingPuzzle


def puzzle_of(problem: KingsProblem) -> Puzzle:
    return JourneyPuzzle(problem) if isinstance(problem, Journey) else WeighingPuzzle(problem)

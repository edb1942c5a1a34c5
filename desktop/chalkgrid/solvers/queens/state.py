"""One moment of the search: the queens, the counters and the tree round the current branch."""

import copy
from bisect import bisect_left
from typing import Self

from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.search import QueensStep, search
from chalkgrid.solvers.queens.symmetry import Solution, canonical
from chalkgrid.solvers.shared.call_tree import CallTree
from chalkgrid.solvers.shared.run import Run
from chalkgrid.solvers.shared.squares import Square


class Finds:
    """Every solution met so far. All the states of a run share it, each seeing its own part."""

    def __init__(self) -> None:
        self.solutions: list[Solution] = []
        self.class_starts: list[int] = []
        """The index of the first solution of each symmetry class."""
        self._classes: set[Solution] = set()

    def add(self, solution: Solution) -> None:
        if (family := canonical(solution)) not in self._classes:
            self._classes.add(family)
            self.class_starts.append(len(self.solutions))
        self.solutions.append(solution)


class QueensState:
    def __init__(self, problem: QueensProblem) -> None:
        self.step: QueensStep | None = None
        self.position = self.tried = self.placed = 0
        self.tree = CallTree()
        self.per_level = [1] + [0] * problem.size
        self.finds = Finds()

    @property
    def queens(self) -> list[Square]:
        return [Square(*node.label) for node in self.tree.branch[1:]]

    @property
    def depth(self) -> int:
        return len(self.tree.branch) - 1

    @property
    def solutions(self) -> int:
        return self.tree.solutions

    @property
    def classes(self) -> int:
        return bisect_left(self.finds.class_starts, self.solutions)

    def apply(self, step: QueensStep) -> None:
        self.step = step
        self.position += 1
        match step.line:
            case "reject" | "free":
                self.tried += 1
            case "place" | "pin":
                self.tree.enter((step.column, step.row), self.position)
                self.per_level[step.column] += 1
                self.placed += step.line == "place"
            case "take_back" | "pin_back":
                self.tree.leave(self.position)
            case "solution":
                if self.solutions == len(self.finds.solutions):
                    self.finds.add(bytes(queen.row for queen in self.queens))
                self.tree.solutions += 1

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.tree, twin.per_level = self.tree.copy(), self.per_level[:]
        return twin


def start(problem: QueensProblem) -> Run[QueensState]:
    return Run(QueensState(problem), search(problem))

"""One moment of the search: the queens, the counters and the tree round the current branch."""

import copy
from bisect import bisect_left
from typing import NamedTuple, Self

from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.search import QueensStep, search
from chalkgrid.solvers.queens.symmetry import Solution, canonical
from chalkgrid.solvers.shared.run import Run
from chalkgrid.solvers.shared.squares import Square


class Node(NamedTuple):
    """A queen in the search tree.

    On the current branch, `nodes` and `solutions` are the totals before it was placed; once it is
    taken back they are those of its own subtree.
    """

    row: int
    position: int
    nodes: int
    solutions: int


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
        self.position = self.tried = self.placed = self.nodes = self.solutions = 0
        self.branch: list[Node] = []
        self.folded: list[tuple[Node, ...]] = [()]
        """For each level down to the one being tried, the subtrees that are finished."""
        self.per_level = [1] + [0] * problem.size
        self.finds = Finds()

    @property
    def queens(self) -> list[Square]:
        return [Square(column, node.row) for column, node in enumerate(self.branch, 1)]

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
                self.branch.append(Node(step.row, self.position, self.nodes, self.solutions))
                self.folded.append(())
                self.per_level[step.column] += 1
                self.placed += step.line == "place"
                self.nodes += 1
            case "take_back" | "pin_back":
                row, position, nodes, solutions = self.branch.pop()
                subtree = Node(row, position, self.nodes - nodes, self.solutions - solutions)
                self.folded.pop()
                self.folded[-1] += (subtree,)
            case "solution":
                if self.solutions == len(self.finds.solutions):
                    self.finds.add(bytes(node.row for node in self.branch))
                self.solutions += 1

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.branch, twin.folded, twin.per_level = self.branch[:], self.folded[:], self.per_level[:]
        return twin


def start(problem: QueensProblem) -> Run[QueensState]:
    return Run(QueensState(problem), search(problem))

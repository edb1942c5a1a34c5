"""The example programs."""

from collections.abc import Sequence
from functools import partial

from chalkgrid.language import tr, tr_noop
from chalkgrid.shipped import RESOURCES
from chalkgrid.solvers.program.problem import Program
from chalkgrid.tabs.frame.topic import Example

_TITLES = {
    "robot": tr_noop("The robot's cheapest route"),
    "grasshopper": tr_noop("The grasshopper"),
    "programs": tr_noop("Counting programs: +1 and ×2"),
    "edit_distance": tr_noop("Edit distance"),
    "subsequence": tr_noop("The longest common subsequence"),
    "knapsack": tr_noop("The knapsack"),
    "knights_tour": tr_noop("The knight's tour"),
    "queens": tr_noop("Queens"),
    "game": tr_noop("A game with two heaps"),
    "hanoi": tr_noop("The towers of Hanoi"),
}


def examples() -> Sequence[Example[Program]]:
    return [
        Example(tr(title), partial(_program, name), {"queens": name == "queens"})
        for name, title in _TITLES.items()
    ]


def _program(name: str) -> Program:
    return Program((RESOURCES / "examples" / "program" / f"{name}.py").read_text("utf-8"))

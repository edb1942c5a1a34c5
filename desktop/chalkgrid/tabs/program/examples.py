"""The example programs."""

from collections.abc import Sequence
from functools import partial

from chalkgrid.language import mark, tr
from chalkgrid.shipped import RESOURCES
from chalkgrid.solvers.program.problem import Program
from chalkgrid.tabs.frame.topic import Example

_TITLES = {
    "robot": mark("The robot's cheapest route"),
    "grasshopper": mark("The grasshopper"),
    "programs": mark("Counting programs: +1 and ×2"),
    "edit_distance": mark("Edit distance"),
    "subsequence": mark("The longest common subsequence"),
    "knapsack": mark("The knapsack"),
    "knights_tour": mark("The knight's tour"),
    "queens": mark("Queens"),
}


def examples() -> Sequence[Example[Program]]:
    return [
        Example(tr(title), partial(_program, name), {"queens": name == "queens"})
        for name, title in _TITLES.items()
    ]


def _program(name: str) -> Program:
    return Program((RESOURCES / "examples" / "program" / f"{name}.py").read_text("utf-8"))

"""The steps of a solution."""

from collections.abc import Iterable, Iterator

from chalkgrid.solvers.circuit.methods.working import Done, WorkingStep
from chalkgrid.solvers.circuit.solution.algebra import (
    GIVEN,
    Quantity,
    Shown,
    in_order,
)
from chalkgrid.solvers.circuit.sought import Sought
from chalkgrid.solvers.shared.run import Cell


class Statement(WorkingStep, frozen=True):
    """Given and Find."""

    line = "given"
    milestone = True
    given: Shown
    sought: tuple[Sought, ...]


class Derive(WorkingStep, frozen=True):
    """One quantity is found by one law."""

    quantity: Quantity
    shown: Shown
    """The numbers that are written for it, and for all the others."""

    @property
    def line(self) -> str:  # type: ignore[override]
        return self.quantity.law

    @property
    def value(self) -> float:
        return self.quantity.value

    @property
    def unit(self) -> str:
        return self.quantity.unit

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.quantity.cells


class Answered(Done, frozen=True):
    """The last step of a solution."""

    answers: tuple[tuple[Sought, float | None], ...] = ()
    """None for a quantity that is undefined."""


Script = list[Quantity | WorkingStep]
"""Steps as they are, and quantities that stand for the steps which lead to them."""


def goals_of(script: Script) -> list[Quantity]:
    return [each for each in script if isinstance(each, Quantity)]


def played(script: Iterable[Quantity | WorkingStep], shown: Shown) -> Iterator[WorkingStep]:
    """No quantity is found twice, and a given one not at all."""
    found: set[Quantity] = set()
    for item in script:
        if isinstance(item, WorkingStep):
            yield item
            continue
        for quantity in in_order([item]):
            if quantity not in found and quantity.law != GIVEN:
                found.add(quantity)
                yield Derive(quantity, shown)

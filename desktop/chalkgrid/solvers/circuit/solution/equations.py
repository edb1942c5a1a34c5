"""Linear equations solved in steps that a pupil can follow, and the check of the result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from chalkgrid.solvers.circuit.methods.working import WorkingStep
from chalkgrid.solvers.circuit.solution.algebra import (
    Constant,
    Letter,
    Quantity,
    Term,
    derived,
    evaluated,
    signed_total,
    total,
)
from chalkgrid.solvers.shared.run import Cell

MAX_LOOPS_SOLVED = 4
"""With more, the steps would fill pages."""


class Equation(NamedTuple):
    label: str
    """A junction's letter, or a number: first those of the loops."""
    factors: tuple[Fraction, ...]
    """One for each unknown current: ohms, or plain numbers in the equation of a junction."""
    volts: Fraction
    is_of_junction: bool = False

    @property
    def unknowns(self) -> list[int]:
        return [at for at, factor in enumerate(self.factors) if factor]


class UnknownCurrent(NamedTuple):
    symbol: Letter
    cells: tuple[Cell, ...]


class Eliminate(WorkingStep, frozen=True):
    """Two equations, each times its multiplier, add up to one without an unknown."""

    line = "solve"
    unknowns: tuple[UnknownCurrent, ...]
    gone: int
    changed: Equation
    used: Equation
    multipliers: tuple[Fraction, Fraction]
    result: Equation


def eliminated(
    equations: Sequence[Equation], unknowns: Sequence[UnknownCurrent]
) -> tuple[list[Eliminate], list[Quantity]]:
    """The way down to one unknown, and each current as it is found on the way back.

    The equations have just one solution, and those of the junctions stand first.
    """
    waiting, steps, pivots = list(equations), list[Eliminate](), []
    while waiting:
        used = min(waiting, key=lambda each: (not each.is_of_junction, len(each.unknowns)))
        waiting.remove(used)
        gone = min(reversed(used.unknowns), key=lambda at: sum(at in e.unknowns for e in waiting))
        pivots.append((used, gone))
        for place, changed in enumerate(waiting):
            if changed.factors[gone]:
                label = str(sum(not each.is_of_junction for each in equations) + len(steps) + 1)
                multipliers, waiting[place] = _without(gone, changed, used, label)
                steps.append(
                    Eliminate(tuple(unknowns), gone, changed, used, multipliers, waiting[place])
                )
    currents: dict[int, Quantity] = {}
    for equation, at in reversed(pivots):
        symbol, cells = unknowns[at]
        formula = _solved_for(at, equation, currents)
        currents[at] = replace(
            derived(symbol, "A", "equation", cells, formula), equation=equation.label
        )
    return steps, [currents[at] for at in range(len(unknowns))]


def _without(
    gone: int, changed: Equation, used: Equation, label: str
) -> tuple[tuple[Fraction, Fraction], Equation]:
    """A junction's equation is substituted. Two others are multiplied, so no fraction appears."""
    ratio = changed.factors[gone] / used.factors[gone]
    own, other = Fraction(1), -ratio
    if not used.is_of_junction and 100 % ratio.denominator:
        own, other = Fraction(ratio.denominator), Fraction(-ratio.numerator)
    pairs = zip(changed.factors, used.factors, strict=True)
    factors = tuple(own * one + other * two for one, two in pairs)
    volts = own * changed.volts + other * used.volts
    return (own, other), Equation(label, factors, volts, changed.is_of_junction)


def _solved_for(at: int, equation: Equation, currents: dict[int, Quantity]) -> Term:
    turn = 1 if equation.factors[at] > 0 else -1
    terms: list[tuple[float, Term]] = []
    if equation.volts:
        terms.append((turn * float(equation.volts), Constant(float(abs(equation.volts)), "V")))
    for other in equation.unknowns:
        if other != at:
            factor, current = float(equation.factors[other]), currents[other]
            term = current if equation.is_of_junction else Constant(abs(factor), "Ω") * current
            terms.append((-turn * factor, term))
    if not terms:
        return Constant(0, "A")
    rest = signed_total(terms)
    return (
        rest if equation.is_of_junction else rest / Constant(float(abs(equation.factors[at])), "Ω")
    )


class Carrier(NamedTuple):
    """An emf or a resistance, with the current in it."""

    size: Quantity
    current: Quantity
    drive: int = 0
    """For an emf, 1 where it drives along the current's arrow, and -1 where against it."""


def power_check(carriers: Iterable[Carrier]) -> list[Quantity]:
    """What the sources give, and what the resistances turn into heat."""
    carriers = list(carriers)
    emfs, ohms = ([each for each in carriers if bool(each.drive) == way] for way in (True, False))
    given = signed_total((each.drive, each.size * each.current) for each in emfs)
    if not (ohms and evaluated(given)):
        return []
    taken = total(each.current.squared() * each.size for each in ohms)
    return [
        derived(None, "W", law, [cell for each in some for cell in each.size.cells], formula)
        for law, some, formula in (("power-given", emfs, given), ("power-taken", ohms, taken))
    ]

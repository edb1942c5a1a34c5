"""Quantities, the formulas that join them, and the rounded numbers that are written for them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context
from math import atan, degrees, inf, isclose, pi, prod, sqrt
from typing import NamedTuple

from chalkgrid.solvers.shared.run import Cell

DIGITS, MAX_DIGITS = 4, 12
_EXACT_DIGITS = 5
"""A value that ends within so many digits is written in full."""
_CANCELLED = 1e-11
GIVEN = "given"


class Letter(NamedTuple):
    letter: str
    cell: Cell | None = None
    """The part that it belongs to. With neither this nor a label, it is the whole circuit's."""
    label: str = ""
    """The index of a group or a branch."""
    mark: str = ""
    """Primes, which tell a potentiometer's halves apart."""


class Term:
    """Python's operators on terms build a formula."""

    def __add__(self, other: "Term") -> "Term":
        return total([self, other])

    def __neg__(self) -> "Term":
        return Operation("−", (self,))

    def __sub__(self, other: "Term") -> "Term":
        return total([self, -other])

    def __mul__(self, other: "Term") -> "Term":
        return Operation("·", (self, other))

    def __truediv__(self, other: "Term") -> "Term":
        return Operation("/", (self, other))

    def squared(self) -> "Term":
        return Operation("²", (self,))

    def root(self) -> "Term":
        return Operation("√", (self,))


@dataclass(frozen=True)
class Constant(Term):
    value: float
    unit: str = ""


@dataclass(frozen=True)
class Operation(Term):
    sign: str
    terms: tuple[Term, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Quantity(Term):
    symbol: Letter | None
    """None where the formula itself is what is worked out, as in a check."""
    unit: str
    value: float
    law: str
    cells: tuple[Cell, ...] = ()
    """The parts that it is about."""
    formula: Term | None = None
    """None for a given value, or one that follows from the law alone."""
    premises: tuple["Quantity", ...] = ()
    """What must be said first, though it is not in the formula."""
    equation: str = ""
    """The label of the equation that it is taken from, if any."""


Shown = Mapping[Quantity, float]
ONE, TWO, PI = Constant(1), Constant(2), Operation("π")


def _sum(*values: float) -> float:
    return sum(values) if abs(sum(values)) > _CANCELLED * max(map(abs, values)) else 0


_OPERATIONS: dict[str, Callable[..., float]] = {
    "+": _sum,
    "−": lambda value: -value,
    "·": lambda *values: prod(values),
    "/": lambda over, under: over / under if under else inf,
    "²": lambda value: value * value,
    "√": sqrt,
    "π": lambda: pi,
    "arctan": lambda value: degrees(atan(value)),
}


def total(terms: Iterable[Term]) -> Term:
    first, *rest = terms
    return Operation("+", (first, *rest)) if rest else first


def signed_total(terms: Iterable[tuple[float, Term]]) -> Term:
    """Each term with the sign of its number. Those that are added stand first."""
    ordered = sorted(terms, key=lambda each: each[0] < 0)
    return total(-term if sign < 0 else term for sign, term in ordered)


def size_of_total(terms: list[tuple[int, Term]]) -> Term:
    """The same, with all the signs turned where it would be negative."""
    turn = -1 if evaluated(signed_total(terms)) < 0 else 1
    return signed_total((turn * sign, term) for sign, term in terms)


def evaluated(term: Term, shown: Shown | None = None) -> float:
    """With the exact values, or else with those that are written."""
    if isinstance(term, Operation):
        return _OPERATIONS[term.sign](*(evaluated(each, shown) for each in term.terms))
    assert isinstance(term, Constant | Quantity)
    return shown[term] if shown is not None and isinstance(term, Quantity) else term.value


def derived(
    symbol: Letter | None, unit: str, law: str, cells: Iterable[Cell], formula: Term
) -> Quantity:
    return Quantity(symbol, unit, evaluated(formula), law, tuple(cells), formula)


def operands(term: Term | None) -> Iterator[Quantity]:
    if isinstance(term, Quantity):
        yield term
    elif isinstance(term, Operation):
        for each in term.terms:
            yield from operands(each)


def in_order(goals: Iterable[Quantity]) -> list[Quantity]:
    """The goals and all that they are made of, each after whatever it needs."""
    found: dict[Quantity, None] = {}

    def visit(quantity: Quantity) -> None:
        if quantity not in found:
            for each in (*quantity.premises, *operands(quantity.formula)):
                visit(each)
            found[quantity] = None

    for goal in goals:
        visit(goal)
    return list(found)


def rounded(value: float, digits: int) -> float:
    """A half goes up, as at school."""
    return float(Context(digits, ROUND_HALF_UP).create_decimal(f"{value:.14g}")) + 0.0


def shown_values(goals: list[Quantity]) -> Shown:
    """The number to write for each quantity, so that every line is true as it is written.

    As on paper, each line is worked out from the rounded numbers above it. They have the fewest
    digits with which the goals still come out right to the last of theirs.
    """
    quantities = in_order(goals)
    for digits in range(DIGITS, MAX_DIGITS + 1):
        shown = _carried(quantities, digits)
        if all(_is_right(each, shown, each in goals, digits) for each in quantities):
            break
    return shown


def _carried(quantities: list[Quantity], digits: int) -> Shown:
    """A value that goes into no arithmetic needs no spare digits."""
    used: set[Quantity] = set()
    for each in reversed(quantities):
        if each in used or not isinstance(each.formula, Quantity):
            used.update(operands(each.formula))
    shown: dict[Quantity, float] = {}
    for each in quantities:
        if isinstance(each.formula, Quantity):
            shown[each] = shown[each.formula]
        elif _ends_within(each.value, 9 if each.law == GIVEN else _EXACT_DIGITS):
            shown[each] = rounded(each.value, MAX_DIGITS)
        else:
            value = evaluated(each.formula, shown) if each.formula else each.value
            shown[each] = rounded(value, digits if each in used else DIGITS)
    return shown


def _is_right(quantity: Quantity, shown: Shown, is_goal: bool, digits: int) -> bool:
    value, written = quantity.value, shown[quantity]
    if quantity.formula and _ends_within(value, _EXACT_DIGITS):
        length = DIGITS if _ends_within(value, DIGITS) else _EXACT_DIGITS
        worked = rounded(evaluated(quantity.formula, shown), length)
        return worked == written or (not value and digits > _EXACT_DIGITS)
    if is_goal:
        return rounded(written, DIGITS) == rounded(value, DIGITS)
    return isclose(written, value, rel_tol=1e-3)


def _ends_within(value: float, digits: int) -> bool:
    return isclose(rounded(value, digits), value, rel_tol=1e-12)

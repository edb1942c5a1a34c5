"""A formula worked out exactly for all cells at once, with Python's meaning for every sign."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.formula import number_of
from chalkgrid.solvers.shared.board import MAX_PRICE, UNIT, Prices

Whole = NDArray[Any]
"""A table of integers; one that is the same for every cell is 1 × 1."""
Truth = NDArray[np.bool_]

_MAX_QUICK = 2**62
_MAX_SLOW = 10**60
_MAX_SLOW_CELLS = 10_000
_HIGHEST_POWER = 64
_COMPARISONS: dict[type, Callable[[Whole, Whole], Truth]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def constant(number: int) -> Whole:
    return np.array([[number]], np.int64 if abs(number) < _MAX_QUICK else object)


_ONE, _EVERYWHERE = constant(1), np.ones((1, 1), np.bool_)


class Ratio(NamedTuple):
    top: Whole
    bottom: Whole = _ONE
    """Always positive."""


def as_millionths(node: ast.expr, names: Mapping[str, Ratio], live: Truth) -> Prices:
    """Rounded to six decimals. Only the `live` cells can be at fault, and the others get 0."""
    top, bottom = _evaluate(node, names, live)
    top = np.where(live, top, 0)
    _refuse(
        abs(top) > _times(bottom, constant(MAX_PRICE // UNIT)),
        InputError("the score does not lie between −10⁹ and 10⁹."),
    )
    if bottom.size == 1 and UNIT % bottom.item() == 0:
        return np.asarray(top * (UNIT // bottom), np.int64)
    halves = _times(top % bottom, constant(2 * UNIT)) // bottom
    return np.asarray(top // bottom * UNIT + (halves + 1) // 2, np.int64)


def holds(node: ast.expr, names: Mapping[str, Ratio], live: Truth = _EVERYWHERE) -> Truth:
    return _evaluate(node, names, live).top.astype(np.bool_)


def _evaluate(node: ast.expr, names: Mapping[str, Ratio], live: Truth) -> Ratio:
    """`live` marks the cells for which Python would come to this part."""

    def of(part: ast.expr, where: Truth = live) -> Ratio:
        return _evaluate(part, names, where)

    match node:
        case ast.Name(name):
            return names[name]
        case ast.Constant():
            return Ratio(*map(constant, number_of(node).as_integer_ratio()))
        case ast.UnaryOp(ast.Not(), operand):
            return _counted(~holds(operand, names, live))
        case ast.UnaryOp(sign, operand):
            top, bottom = of(operand)
            return Ratio(-top if isinstance(sign, ast.USub) else top, bottom)
        case ast.BinOp(left, sign, right):
            return _arithmetic(sign, of(left), of(right), live)
        case ast.IfExp(test, body, otherwise):
            true = holds(test, names, live)
            return _chosen(true, of(body, live & true), of(otherwise, live & ~true))
        case ast.BoolOp(sign, [first, *others]):
            result = of(first)
            for other in others:
                goes_on = result.top.astype(np.bool_) == isinstance(sign, ast.And)
                result = _chosen(goes_on, of(other, live & goes_on), result)
            return result
        case ast.Compare(first, signs, others):
            true, left_side = _EVERYWHERE, of(first)
            for comparison, other in zip(signs, others, strict=True):
                right_side = of(other, live & true)
                true = true & _COMPARISONS[type(comparison)](*_common(left_side, right_side)[:2])
                left_side = right_side
            return _counted(true)
        case ast.Call(ast.Name("abs"), [argument]):
            top, bottom = of(argument)
            return Ratio(abs(top), bottom)
    assert isinstance(node, ast.Call)
    wins = np.less if ast.unparse(node.func) == "min" else np.greater
    return reduce(lambda a, b: _chosen(wins(*_common(a, b)[:2]), a, b), map(of, node.args))


def _arithmetic(sign: ast.operator, left: Ratio, right: Ratio, live: Truth) -> Ratio:
    if isinstance(sign, ast.Mult):
        return Ratio(_times(left.top, right.top), _times(left.bottom, right.bottom))
    if isinstance(sign, ast.Pow):
        return _power(left, right, live)
    a, b, bottom = _common(left, right)
    if isinstance(sign, ast.Add | ast.Sub):
        a, b = _widened(a, b, _largest(a) + _largest(b))
        return Ratio(a + b if isinstance(sign, ast.Add) else a - b, bottom)
    zero = np.equal(b, 0)
    _refuse(zero & live, InputError("the formula divides by zero."))
    b = np.where(zero, 1, b)
    if isinstance(sign, ast.Div):
        return Ratio(a * np.where(b < 0, -1, 1), abs(b))
    return Ratio(a // b) if isinstance(sign, ast.FloorDiv) else Ratio(a % b, bottom)


def _power(base: Ratio, exponent: Ratio, live: Truth) -> Ratio:
    times = exponent.top // exponent.bottom
    unfit = np.not_equal(exponent.top % exponent.bottom, 0) | (abs(times) > _HIGHEST_POWER)
    limit = InputError("a power must be a whole number up to {limit}.", limit=_HIGHEST_POWER)
    _refuse(unfit & live, limit)
    left, result = np.asarray(np.where(unfit, 0, abs(times)), np.int64), Ratio(_ONE)
    while left.any():
        result = _chosen(left % 2 == 1, _arithmetic(ast.Mult(), result, base, live), result)
        left = left // 2
        base = _arithmetic(ast.Mult(), base, base, live) if left.any() else base
    inverse = np.less(times, 0)
    if inverse.any():
        return _chosen(inverse, _arithmetic(ast.Div(), Ratio(_ONE), result, live & inverse), result)
    return result


def _counted(true: Truth) -> Ratio:
    return Ratio(np.asarray(true, np.int64))


def _chosen(true: Truth, one: Ratio, other: Ratio) -> Ratio:
    if true.size == 1:
        return one if true else other
    a, b, bottom = _common(one, other)
    return Ratio(np.where(true, a, b), bottom)


def _common(one: Ratio, other: Ratio) -> tuple[Whole, Whole, Whole]:
    """Both over one denominator."""
    if np.array_equal(one.bottom, other.bottom):
        return one.top, other.top, one.bottom
    bottom = _times(one.bottom, other.bottom)
    return _times(one.top, other.bottom), _times(other.top, one.bottom), bottom


def _times(a: Whole, b: Whole) -> Whole:
    if b.size == 1 and b.item() == 1:
        return a
    a, b = _widened(a, b, max(1, _largest(a)) * max(1, _largest(b)))
    return a * b


def _largest(numbers: Whole) -> int:
    return max(-int(np.min(numbers)), int(np.max(numbers)))


def _widened(a: Whole, b: Whole, bound: int) -> tuple[Whole, Whole]:
    """Python's own integers take over where 64 bits would overflow."""
    if bound >= _MAX_QUICK and (bound > _MAX_SLOW or np.broadcast(a, b).size > _MAX_SLOW_CELLS):
        raise InputError("The numbers in the formula grow too large.")
    kind = np.int64 if bound < _MAX_QUICK else object
    return a.astype(kind, copy=False), b.astype(kind, copy=False)


def _refuse(faulty: Truth, fault: InputError) -> None:
    if np.any(faulty):
        row, column = np.argwhere(faulty)[0].tolist()
        raise InputError(
            "Row {row}, column {column}: {cause}", row=row + 1, column=column + 1, cause=fault
        )

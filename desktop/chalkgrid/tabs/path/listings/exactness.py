"""Formulas rewritten so that other programs get the exact results that Chalkgrid gets.

Python is given fractions. C++ and spreadsheets have only floats, in which 7 * 0.1 is more than 0.7,
so a number is rounded before anything is decided by it. That is then tried on the board itself.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.shared.board import UNIT
from chalkgrid.solvers.shared.moves import Move

_STEADY_DECIMALS = 9
_NUDGE = 1e-11
"""Makes a half round upwards, as Chalkgrid rounds it, whatever its sign and its last bit."""
_TOLERANCE = 1e-11
_LARGEST_FLOAT_SUM = 10**8
"""Up to here a long sum of floats keeps its six decimals."""
_IN_FLOATS: dict[type | str, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: lambda a, b: np.floor(a / b),
    ast.Mod: lambda a, b: a - b * np.floor(a / b),
    ast.Pow: operator.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: lambda a: (a == 0) * 1.0,
    ast.And: lambda a, b: np.where(a, b, a),
    ast.Or: lambda a, b: np.where(a, a, b),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    "abs": abs,
    "min": lambda *numbers: reduce(np.minimum, numbers),
    "max": lambda *numbers: reduce(np.maximum, numbers),
    "floor": np.floor,
    "round": lambda a, decimals: np.round(a, int(decimals)),
}


def is_whole(node: ast.expr, graph: MoveGraph) -> bool:
    """Whether only whole numbers arise in it."""
    for part in ast.walk(node):
        match part:
            case ast.Name("value" | "previous") if graph.board.decimals:
                return False
            case ast.Constant(float()) | ast.BinOp(op=ast.Div()):
                return False
            case ast.BinOp(_, ast.Pow(), exponent) if not isinstance(exponent, ast.Constant):
                return False
    return True


def needs_fractions(graph: MoveGraph) -> bool:
    rules = graph.rules
    are_whole = all(is_whole(each.tree, graph) for each in (rules.score, rules.forbid) if each)
    return rules.has_formulas and bool(graph.board.decimals or not are_whole)


def in_fractions(tree: ast.expr) -> str:
    """As Python code in which no float arises."""
    return ast.unparse(_InFractions().visit(deepcopy(tree)))


def steady_ban(tree: ast.expr, graph: MoveGraph) -> ast.expr:
    steadier = _Steadier(graph)
    return steadier.rounded(steadier.visit(deepcopy(tree)))


def steady_score(tree: ast.expr, graph: MoveGraph, is_rounded: bool) -> ast.expr:
    steady: ast.expr = _Steadier(graph).visit(deepcopy(tree))
    if not is_rounded:
        return steady
    return _call("round", ast.BinOp(steady, ast.Add(), ast.Constant(_NUDGE)), ast.Constant(6))


def needs_rounding(graph: MoveGraph) -> bool:
    """Whether the score has more than six decimals somewhere on this board."""
    return not _scores_agree(graph, is_rounded=False)


def floats_can_score(graph: MoveGraph) -> bool:
    return _scores_agree(graph, is_rounded=False) or _scores_agree(graph, is_rounded=True)


def floats_can_solve(graph: MoveGraph) -> bool:
    """The scores, the bans and the sums."""
    if not graph.rules.has_formulas:
        return True
    tables = graph.charges, *graph.scores.values()
    largest = max(int(abs(table).max()) for table in tables) // UNIT * sum(graph.board.shape)
    if largest > _LARGEST_FLOAT_SUM and any((table % UNIT).any() for table in tables):
        return False
    if forbid := graph.rules.forbid:
        tree = steady_ban(forbid.tree, graph)
        for jump, lands in graph.past_obstacles():
            if not np.array_equal(lands & (_tried(tree, graph, jump) == 0), graph.legal[jump]):
                return False
    return floats_can_score(graph)


class _InFractions(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        is_decimal = isinstance(node.value, float)
        return _call("Fraction", ast.Constant(str(node.value))) if is_decimal else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        may_invert = isinstance(node.op, ast.Pow) and not isinstance(node.right, ast.Constant)
        self.generic_visit(node)
        if may_invert or isinstance(node.op, ast.Div):
            node.left = _call("Fraction", node.left)
        return node


class _Steadier(ast.NodeTransformer):
    """Rounds the noise off every number that is compared, tested, or divided with a remainder."""

    def __init__(self, graph: MoveGraph) -> None:
        self._graph = graph

    def rounded(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Name() | ast.Constant() | ast.Compare() | ast.BoolOp():
                return node
            case ast.UnaryOp(ast.Not()) | ast.UnaryOp(_, ast.Constant()):
                return node
        if is_whole(node, self._graph):
            return node
        return _call("round", node, ast.Constant(_STEADY_DECIMALS))

    def visit(self, node: ast.AST) -> Any:
        match self.generic_visit(node):
            case ast.Compare(first, signs, others):
                return ast.Compare(self.rounded(first), signs, [*map(self.rounded, others)])
            case ast.IfExp(test, body, otherwise):
                return ast.IfExp(self.rounded(test), body, otherwise)
            case ast.BoolOp(sign, parts):
                return ast.BoolOp(sign, [*map(self.rounded, parts)])
            case ast.UnaryOp(ast.Not() as sign, operand):
                return ast.UnaryOp(sign, self.rounded(operand))
            case ast.BinOp(left, ast.Pow() as sign, right):
                return ast.BinOp(left, sign, self.rounded(right))
            case ast.BinOp(left, ast.FloorDiv() | ast.Mod() as sign, right):
                return self._divided(left, sign, right)
        return node

    def _divided(self, left: ast.expr, sign: ast.operator, right: ast.expr) -> ast.expr:
        if is_whole(right, self._graph):
            return ast.BinOp(self.rounded(left), sign, right)
        if isinstance(sign, ast.FloorDiv):
            return _call("floor", self.rounded(ast.BinOp(left, ast.Div(), right)))
        unit = ast.Constant(UNIT)
        top, bottom = (
            _call("round", ast.BinOp(side, ast.Mult(), unit), ast.Constant(0))
            for side in (left, right)
        )
        return ast.BinOp(ast.BinOp(top, sign, bottom), ast.Div(), unit)


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name), list(arguments), [])


def _scores_agree(graph: MoveGraph, is_rounded: bool) -> bool:
    tree = steady_score(graph.rules.score.tree, graph, is_rounded)
    if graph.entry_scores is None:
        cases = [(jump, graph.scores[jump], lands) for jump, lands in graph.allowed.items()]
    else:
        live = np.logical_or.reduce([graph.starts, *graph.allowed.values()])
        cases = [(graph.rules.steps[0], graph.entry_scores, live)]
    return all(
        np.isclose(_tried(tree, graph, jump), scores / UNIT, 1e-15, _TOLERANCE)[cells].all()
        for jump, scores, cells in cases
    )


def _tried(tree: ast.expr, graph: MoveGraph, jump: Move) -> Any:
    names = {name: top / bottom for name, (top, bottom) in graph.names(jump).items()}
    with np.errstate(all="ignore"):
        return _in_floats(tree, names)


def _in_floats(node: ast.expr, names: Mapping[str, Any]) -> Any:
    def of(*parts: ast.expr) -> list[Any]:
        return [_in_floats(part, names) for part in parts]

    match node:
        case ast.Name(name):
            return names[name]
        case ast.UnaryOp(sign, operand):
            return _IN_FLOATS[type(sign)](*of(operand))
        case ast.BinOp(left, operation, right):
            return _IN_FLOATS[type(operation)](*of(left, right))
        case ast.BoolOp(word, parts):
            return reduce(_IN_FLOATS[type(word)], of(*parts))
        case ast.IfExp(test, body, otherwise):
            return np.where(*of(test, body, otherwise))
        case ast.Compare(first, signs, others):
            steps = zip(signs, pairwise(of(first, *others)), strict=True)
            return reduce(operator.mul, (_IN_FLOATS[type(s)](*sides) for s, sides in steps), 1.0)
        case ast.Call(ast.Name(name), arguments):
            return _IN_FLOATS[name](*of(*arguments))
    return np.float64(ast.literal_eval(node))

"""A formula in C++ or in a spreadsheet's words, with the meaning that it has in Python."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Mapping
from decimal import Decimal
from enum import IntEnum
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from chalkgrid.solvers.path.formula import number_of

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "/",
    ast.Mod: "%",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


class Rank(IntEnum):
    """How tightly a piece holds together."""

    CHOICE, LOGIC, COMPARISON, SUM, PRODUCT, ATOM = range(6)


class Fragment(NamedTuple):
    text: str
    rank: Rank = Rank.ATOM

    def within(self, rank: int) -> str:
        return self.text if self.rank >= rank else f"({self.text})"


class FormulaSyntax(ABC):
    gap = ""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names

    def number(self, node: ast.expr) -> Fragment:
        match node:
            case ast.Name(name):
                text = self._names.get(name, name)
                return Fragment(text, Rank.COMPARISON if text.startswith("-") else Rank.ATOM)
            case ast.Constant():
                value = number_of(node)
                return Fragment(f"{Decimal(value.numerator) / value.denominator:f}")
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.number(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return Fragment("-" + self.number(operand).within(Rank.ATOM), Rank.COMPARISON)
            case ast.BinOp(left, sign, right):
                return self.arithmetic(self.number(left), type(sign), self.number(right))
            case ast.IfExp(test, body, otherwise):
                return self.choice(self.truth(test), self.number(body), self.number(otherwise))
            case ast.BoolOp(sign, [first, *others]):
                rest = self.number(ast.BoolOp(sign, others) if others[1:] else others[0])
                ways = (
                    (rest, Fragment("0"))
                    if isinstance(sign, ast.And)
                    else (self.number(first), rest)
                )
                return self.choice(self.truth(first), *ways)
            case ast.Call(ast.Name(name), arguments):
                return self.call(name, *map(self.number, arguments))
        return self.choice(self.truth(node), Fragment("1"), Fragment("0"))

    def truth(self, node: ast.expr) -> Fragment:
        match node:
            case ast.Compare(first, signs, others):
                sides = pairwise(map(self.number, [first, *others]))
                steps = zip(sides, signs, strict=True)
                return self.joined("and", [self._compared(a, type(s), b) for (a, b), s in steps])
            case ast.BoolOp(sign, parts):
                word = "and" if isinstance(sign, ast.And) else "or"
                return self.joined(word, [*map(self.truth, parts)])
            case ast.UnaryOp(ast.Not(), operand):
                return self.joined("not", [self.truth(operand)])
        return self._compared(self.number(node), ast.NotEq, Fragment("0"))

    def arithmetic(self, left: Fragment, sign: type, right: Fragment) -> Fragment:
        rank = Rank.SUM if sign in (ast.Add, ast.Sub) else Rank.PRODUCT
        return Fragment(
            self.gap.join([left.within(rank), _SIGNS[sign], right.within(rank + 1)]), rank
        )

    def _compared(self, left: Fragment, sign: type, right: Fragment) -> Fragment:
        parts = left.within(Rank.SUM), self.sign(_SIGNS[sign]), right.within(Rank.SUM)
        return Fragment(self.gap.join(parts), Rank.COMPARISON)

    def sign(self, python: str) -> str:
        return python

    @abstractmethod
    def choice(self, test: Fragment, body: Fragment, otherwise: Fragment) -> Fragment: ...

    @abstractmethod
    def joined(self, word: str, parts: list[Fragment]) -> Fragment: ...

    @abstractmethod
    def call(self, name: str, *arguments: Fragment) -> Fragment: ...


class InCpp(FormulaSyntax):
    gap = " "

    def __init__(self, is_natural: bool) -> None:
        """With whole numbers that are never negative, C++ divides as Python does."""
        super().__init__({})
        self._is_natural = is_natural

    def arithmetic(self, left: Fragment, sign: type, right: Fragment) -> Fragment:
        if sign is ast.Pow:
            return self.call("pow", left, right)
        if self._is_natural or sign in (ast.Add, ast.Sub, ast.Mult):
            return super().arithmetic(left, sign, right)
        if sign is ast.Mod:
            return self.call("mod", left, right)
        result = super().arithmetic(Fragment(f"Sum({left.text})"), ast.Div, right)
        return result if sign is ast.Div else self.call("floor", result)

    def choice(self, test: Fragment, body: Fragment, otherwise: Fragment) -> Fragment:
        parts = (each.within(Rank.LOGIC) for each in (test, body, otherwise))
        return Fragment("{} ? {} : {}".format(*parts), Rank.CHOICE)

    def joined(self, word: str, parts: list[Fragment]) -> Fragment:
        if word == "not":
            return Fragment("!" + parts[0].within(Rank.ATOM))
        sign = " && " if word == "and" else " || "
        return Fragment(sign.join(part.within(Rank.COMPARISON) for part in parts), Rank.LOGIC)

    def call(self, name: str, *arguments: Fragment) -> Fragment:
        if name in ("min", "max"):
            return reduce(lambda a, b: Fragment(f"{name}<Sum>({a.text}, {b.text})"), arguments)
        name = "rounded" if name == "round" else name
        return Fragment(f"{name}({', '.join(each.text for each in arguments)})")


class InSheet(FormulaSyntax):
    def arithmetic(self, left: Fragment, sign: type, right: Fragment) -> Fragment:
        if sign in (ast.Mod, ast.Pow):
            return self.call("mod" if sign is ast.Mod else "power", left, right)
        result = super().arithmetic(left, sign, right)
        return self.call("int", result) if sign is ast.FloorDiv else result

    def sign(self, python: str) -> str:
        return {"==": "=", "!=": "<>"}.get(python, python)

    def choice(self, test: Fragment, body: Fragment, otherwise: Fragment) -> Fragment:
        return self.call("if", test, body, otherwise)

    def joined(self, word: str, parts: list[Fragment]) -> Fragment:
        first, *others = parts
        if word == "not" or not others:
            return self.call(word, first) if word == "not" else first
        if not any("/" in part.text or "MOD" in part.text for part in others):
            return self.call(word, *parts)
        # A spreadsheet's AND works out every part, even one that divides by zero.
        rest = self.joined(word, others)
        return self.choice(
            first, *((rest, Fragment("0")) if word == "and" else (Fragment("1"), rest))
        )

    def call(self, name: str, *arguments: Fragment) -> Fragment:
        name = "int" if name == "floor" else name
        return Fragment(f"{name.upper()}({','.join(each.text for each in arguments)})")

"""The rule that a pupil's spreadsheet formula stands for. It is parsed here, not worked out."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from math import isnan
from typing import NamedTuple

from chalkgrid.files.tables.formulas import REFERENCE, in_english, reference_of
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.run import Cell

_FUNCTIONS = {
    "IF": "{1} if {0} else {2}",
    "MOD": "{0} % {1}",
    "ABS": "abs({0})",
    "NOT": "not {0}",
    "INT": "{0} // 1",
    "QUOTIENT": "{0} // {1}",
    "ROUNDDOWN": "{0} // 1",
    "ROUNDUP": "-(-{0} // 1)",
    "ISEVEN": "{0} % 2 == 0",
    "ISODD": "{0} % 2 == 1",
}
_JOINED = {"SUM": " + ", "AND": " and ", "OR": " or "}
_SIGNS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip


class WrittenRule(NamedTuple):
    """What a formula seems to say, in the spelling of the rules. It has yet to be tried."""

    moves: tuple[Move, ...]
    score: str
    forbid: str | None


def is_plain(formula: str) -> bool:
    """Whether it only picks among cells and adds, as the usual rules need."""
    rest = REFERENCE.sub("", in_english(formula))
    return not re.sub(r"MAX|MIN|SUM|[\s=+(),]", "", rest)


def picks_zero(formula: str) -> bool:
    """As `MIN(A1,0)` does, where 0 stands for a neighbour that is not there."""
    return bool(
        re.search(r"(MIN|MAX)\((0,[^()]*|[^()]*,0)\)", in_english(formula).replace(" ", ""))
    )


def rules_in(work: PupilWork, cell: Cell, table: tuple[slice, slice]) -> Iterator[WrittenRule]:
    """One for each cell outside the table that could be this cell's own price."""
    named: dict[str, tuple[str | None, Cell]] = {}

    def rename(match: re.Match[str]) -> str:
        cells = reference_of(match).cells
        if match[0].count("$") == 2 and len(cells) == 1 and not match["sheet"]:
            return work.text(cells[0]) if _is_number(work, cells[0]) else "?"
        names = {f"cell{len(named) + at}": (match["sheet"], each) for at, each in enumerate(cells)}
        named.update(names)
        return ",".join(names)

    text = REFERENCE.sub(rename, in_english(work.formula(cell)).removeprefix("="))
    text = re.sub(r"(?<![<>])=", "==", text).replace("<>", "!=").replace("^", "**")
    steps = {
        name: Move.between(other, cell)
        for name, (sheet, other) in named.items()
        if not sheet and all(s.start <= at < s.stop for s, at in zip(table, other, strict=True))
    }
    moves = tuple(dict.fromkeys(steps.values()))
    for own in list(dict.fromkeys(named[name] for name in named if name not in steps))[:4]:
        prices = {
            name: Move.between(other, own[1])
            for name, (sheet, other) in named.items()
            if name not in steps and sheet == own[0]
        }
        with suppress(SyntaxError, ValueError, LookupError, RecursionError, MemoryError):
            tree = ast.parse(text.strip(), mode="eval").body
            yield _rule_of(tree, moves, steps, prices)


def _rule_of(
    tree: ast.expr, moves: tuple[Move, ...], steps: dict[str, Move], prices: dict[str, Move]
) -> WrittenRule:
    readers = [_StepReader(move, steps, prices) for move in moves]
    scores = [reader.read(tree) for reader in readers]
    if not scores or None in scores or {"previous", "0"} & set(scores):
        # To add nothing, or the price of the cell that is left, is a slip and not a rule.
        raise ValueError(scores)
    bans = [" or ".join(reader.bans) or "0" for reader in readers]
    forbid = None if set(bans) == {"0"} else _by_move(moves, bans)
    return WrittenRule(moves, _by_move(moves, list(map(str, scores))), forbid)


def _by_move(moves: tuple[Move, ...], texts: list[str]) -> str:
    usual = max(texts, key=texts.count)
    special = (
        f"({text}) if right == {move.right} and down == {move.down} else "
        for move, text in zip(moves, texts, strict=True)
        if text != usual
    )
    return "".join(special) + f"({usual})"


class _StepReader:
    """What a formula adds on one move: that neighbour counts as 0, and the others drop out."""

    def __init__(self, move: Move, steps: dict[str, Move], prices: dict[str, Move]) -> None:
        self._move, self._steps, self._prices = move, steps, prices
        self.bans: list[str] = []

    def read(self, node: ast.expr) -> str | None:
        """None for a part that belongs to another move."""
        match node:
            case ast.Constant(int() | float() as number):
                return str(number)
            case ast.Name(name) if name in self._steps:
                return "0" if self._steps[name] == self._move else None
            case ast.Name(name):
                return {Move(0, 0): "value", self._move: "previous"}[self._prices[name]]
            case ast.UnaryOp(ast.USub(), operand):
                return self._filled("-{0}", [operand])
            case ast.BinOp(left, ast.Add(), right):
                return self._sum([left, right])
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
                return self._filled(f"{{0}} {_SIGNS[type(sign)]} {{1}}", [left, right])
            case ast.Call(ast.Name(name), arguments):
                return self._call(name, arguments)
        raise ValueError(node)

    def _call(self, name: str, parts: list[ast.expr]) -> str | None:
        if name in ("MAX", "MIN", "SUM") and any(map(self._is_mine, parts)):
            parts = [part for part in parts if self._is_mine(part) or not self._moves_in(part)]
            if name != "SUM":
                return self.read(next(filter(self._is_mine, parts)))
        elif name in ("MAX", "MIN", "SUM") and any(map(self._moves_in, parts)):
            return None
        if name == "SUM":
            return self._sum(parts)
        if name == "IF" and self._moves_in(parts[0]):
            # It compares the neighbours, as MAX does.
            return self._call("MAX", parts[1:])
        if name == "IF" and sum(map(self._is_mine, parts[1:])) == 1:
            is_first = self._is_mine(parts[1])
            self.bans.append(f"{'not ' if is_first else ''}({self.read(parts[0])})")
            return self.read(parts[1 if is_first else 2])
        places = [f"{{{at}}}" for at in range(len(parts))]
        if name in ("MAX", "MIN"):
            return self._filled(f"{name.lower()}({', '.join(places)})", parts)
        return self._filled(_FUNCTIONS.get(name) or _JOINED[name].join(places), parts)

    def _sum(self, parts: list[ast.expr]) -> str | None:
        texts = list(map(self.read, parts))
        terms = [str(text) for text in texts if text != "0"]
        return None if None in texts else " + ".join(terms) or "0"

    def _filled(self, template: str, parts: list[ast.expr]) -> str | None:
        texts = list(map(self.read, parts))
        return None if None in texts else f"({template.format(*(f'({t})' for t in texts))})"

    def _moves_in(self, node: ast.expr) -> set[Move]:
        names = (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
        return {self._steps[name] for name in names if name in self._steps}

    def _is_mine(self, node: ast.expr) -> bool:
        return self._move in self._moves_in(node)


def _is_number(work: PupilWork, cell: Cell) -> bool:
    return bool(work.text(cell)) and not isnan(work.numbers[cell])

"""A user's formula for a step. It is data: parsed, checked, and never given to `eval`."""

import ast
import re
import warnings
from dataclasses import dataclass, field
from fractions import Fraction

from chalkgrid.errors import InputError, excerpt

MAX_LETTERS = 200
NAMES = "value", "previous", "right", "down", "row", "column"
FUNCTIONS = "abs", "min", "max"
_OF_THE_STEP = frozenset({"previous", "right", "down"})
_MAX_DEPTH = 40
_LARGEST_NUMBER = 10**12

_PARTS = (
    ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.Load
    | ast.Add | ast.Sub | ast.Mult | ast.Div | ast.FloorDiv | ast.Mod | ast.Pow
    | ast.UAdd | ast.USub | ast.Not | ast.And | ast.Or
    | ast.Eq | ast.NotEq | ast.Lt | ast.LtE | ast.Gt | ast.GtE
)  # fmt: skip
_TYPOGRAPHY = str.maketrans({"−": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "≠": "!="})


@dataclass(frozen=True)
class StepFormula:
    text: str
    tree: ast.expr = field(compare=False, repr=False)
    names: frozenset[str] = field(compare=False, repr=False)

    @property
    def reads_the_step(self) -> bool:
        """Whether it needs more than the cell that is entered."""
        return bool(self.names & _OF_THE_STEP)


def parse_formula(text: str) -> StepFormula:
    if len(text) > MAX_LETTERS:
        raise InputError("A formula has at most {limit} characters.", limit=MAX_LETTERS)
    plain = " ".join(text.translate(_TYPOGRAPHY).lower().split())
    if doubt := re.search(r"[0-9]+,[0-9]+", plain):
        raise InputError(
            "In “{text}” the comma could be a decimal sign. Write a decimal with a point, and put "
            "a space after a comma between numbers.",
            text=doubt[0],
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(plain.replace("true", "True").replace("false", "False"), mode="eval")
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        raise _unreadable(plain, (getattr(error, "offset", 0) or len(plain) + 1) - 1) from None
    _check(tree.body, 0)
    # One spelling makes equal formulas equal, but its spaces must not pass the limit.
    tidy = ast.unparse(tree.body)
    return StepFormula(tidy if len(tidy) <= MAX_LETTERS else text, tree.body, names_in(tree.body))


def names_in(node: ast.expr) -> frozenset[str]:
    return frozenset(NAMES) & {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def number_of(node: ast.Constant) -> Fraction:
    """0.1 is one tenth, not the double nearest to it."""
    return Fraction(int(node.value) if isinstance(node.value, bool) else str(node.value))


def _unreadable(text: str, at: int) -> InputError:
    if rest := text[at:].strip():
        return InputError("The formula cannot be read from “{text}” on.", text=excerpt(rest))
    return InputError("The formula is not finished.")


def _check(node: ast.AST, depth: int) -> None:
    parts = list(ast.iter_child_nodes(node))
    if depth > _MAX_DEPTH:
        raise InputError("The formula is nested too deeply.")
    match node:
        case ast.Name(name) if name not in NAMES:
            raise InputError(
                "A formula does not know “{name}”. It knows: {names}.",
                name=excerpt(name),
                names=", ".join([*NAMES, *(f"{each}(…)" for each in FUNCTIONS)]),
            )
        case ast.Name():
            return
        case ast.Constant(int() | float() as number) if abs(number) <= _LARGEST_NUMBER:
            return
        case ast.Call(ast.Name(name), [_, *others] as arguments, []) if name in FUNCTIONS:
            if bool(others) == (name == "abs"):
                raise InputError("abs takes one number; min and max take two or more.")
            parts = [*arguments]
        case ast.BinOp(op=ast.BitXor()):
            raise InputError("Write a power with two stars, as in value ** 2.")
        case _:
            signs = (part for part in parts if not isinstance(part, ast.expr))
            if not all(isinstance(part, _PARTS) for part in (node, *signs)):
                text = excerpt(ast.unparse(node))
                raise InputError("A formula cannot have “{text}” in it.", text=text)
    for part in parts:
        _check(part, depth + 1)


PLAIN_SCORE = parse_formula("value")

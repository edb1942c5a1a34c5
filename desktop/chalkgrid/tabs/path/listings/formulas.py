"""The user's formulas as functions of a program, and the calls to them."""

import ast
from collections.abc import Mapping
from functools import partial
from math import prod

from chalkgrid.solvers.path.formula import NAMES, PLAIN_SCORE, StepFormula
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.shared.board import UNIT
from chalkgrid.tabs.path.listings import exactness
from chalkgrid.tabs.path.listings.spelling import InCpp

_UNNATURAL = ast.Sub, ast.USub, ast.Div, ast.Pow
_LARGEST_LONG = 2**62
_HELPERS = {
    "py": {
        "rounded": """\
def rounded(x):
{indent}x = x * 10**6 + Fraction(1, 2)
{indent}return Fraction(x // 1, 10**6)""",
        "shown": """\
def shown(x):
{indent}if x == NO_WAY:
{indent}{indent}return x
{indent}return Decimal(x.numerator) / x.denominator""",
    },
    "cpp": {
        "rounded": """\
Sum rounded(Sum x, int decimals) {{
  Sum scale = pow(10, decimals);
  return round(x * scale) / scale;
}}""",
        "mod": """\
Sum mod(Sum a, Sum b) {{
  return a - b * floor(a / b);
}}""",
    },
}


def is_natural(graph: MoveGraph) -> bool:
    """Whether every number in the formulas is whole, not negative, and fits in 64 bits."""
    formulas, board, steps = _formulas(graph), graph.board, graph.rules.steps
    signed = {"right": any(m.right < 0 for m in steps), "down": any(m.down < 0 for m in steps)}
    largest = max(board.highest // UNIT, *board.shape)

    def bound(formula: StepFormula) -> int:
        """No sum or product of its numbers can pass this."""
        leaves = (p for p in ast.walk(formula.tree) if isinstance(p, ast.Name | ast.Constant))
        return prod(2 + int(getattr(leaf, "value", largest)) for leaf in leaves)

    return not (
        exactness.needs_fractions(graph)
        or board.lowest < 0
        or any(isinstance(part, _UNNATURAL) for each in formulas for part in ast.walk(each.tree))
        or any(signed.get(name) for formula in formulas for name in formula.names)
        or max(map(bound, formulas)) > _LARGEST_LONG
    )


def can_fail(graph: MoveGraph) -> bool:
    """Whether a formula might divide by zero on a step that no route makes."""
    return any(
        isinstance(part, ast.BinOp)
        and isinstance(part.op, ast.Div | ast.FloorDiv | ast.Mod | ast.Pow)
        and not (isinstance(part.right, ast.Constant) and part.right.value)
        for formula in _formulas(graph)
        for part in ast.walk(formula.tree)
    )


def functions(graph: MoveGraph, language: str, indent: str = "    ") -> list[str]:
    """The score and the ban, after the helpers that they and the answer need."""
    score, forbid = graph.rules.score, graph.rules.forbid
    wanted = {"score": score if _needs_function(score) else None, "banned": forbid}
    write = partial(_in_python, indent) if language == "py" else _in_cpp
    texts = [write(name, formula, graph) for name, formula in wanted.items() if formula]
    used = "".join(texts)
    if exactness.needs_fractions(graph):
        used += "shown(" if language == "py" else "rounded("
    helpers = [text for name, text in _HELPERS.get(language, {}).items() if f"{name}(" in used]
    gap = ["", ""] if language == "py" else [""]
    texts[:0] = (text.format(indent=indent) for text in helpers)
    lines = [line for text in texts for line in (*gap, *text.splitlines())]
    return lines + (gap if language == "py" and lines else [])


def _in_python(indent: str, name: str, formula: StepFormula, graph: MoveGraph) -> str:
    body = exactness.in_fractions(formula.tree)
    if name == "score" and not exactness.is_whole(formula.tree, graph):
        body = f"rounded({body})"
    return f"def {name}({', '.join(_taken(formula))}):\n{indent}return {body}"


def _in_cpp(name: str, formula: StepFormula, graph: MoveGraph) -> str:
    spelling = InCpp(is_natural(graph))
    if name == "score":
        tree = exactness.steady_score(formula.tree, graph, exactness.needs_rounding(graph))
        kind, body = "Sum", spelling.number(tree)
    else:
        kind, body = "bool", spelling.truth(exactness.steady_ban(formula.tree, graph))
    taken = ", ".join(f"Sum {each}" for each in _taken(formula))
    return f"{kind} {name}({taken}) {{\n  return {body.text};\n}}"


def _formulas(graph: MoveGraph) -> list[StepFormula]:
    return [each for each in (graph.rules.score, graph.rules.forbid) if each]


def score_call(graph: MoveGraph, names: Mapping[str, str]) -> str:
    score = graph.rules.score
    if _needs_function(score):
        return _call("score", score, names)
    return names["value"] if score == PLAIN_SCORE else score.text


def charge_call(graph: MoveGraph, names: Mapping[str, str]) -> str:
    return names["value"] if graph.rules.score.reads_the_step else score_call(graph, names)


def ban_call(graph: MoveGraph, names: Mapping[str, str]) -> str:
    return _call("banned", graph.rules.forbid, names) if graph.rules.forbid else ""


def _needs_function(score: StepFormula) -> bool:
    return score != PLAIN_SCORE and not score.text.isdecimal()


def _call(name: str, formula: StepFormula, names: Mapping[str, str]) -> str:
    return f"{name}({', '.join(names[each] for each in _taken(formula))})"


def _taken(formula: StepFormula) -> list[str]:
    return [name for name in NAMES if name in formula.names]

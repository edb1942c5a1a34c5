"""The user's formulas as functions of a program, and the calls to them."""

import ast
from collections.abc import Mapping

from chalkgrid.solvers.path.formula import NAMES, PLAIN_SCORE, StepFormula
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.tabs.path.listings.spelling import InCpp

_UNNATURAL = ast.Sub, ast.USub, ast.Div, ast.Pow


def is_natural(graph: MoveGraph) -> bool:
    """Whether every number in the formulas is whole and not negative."""
    formulas = [each for each in (graph.rules.score, graph.rules.forbid) if each]
    parts = [part for formula in formulas for part in ast.walk(formula.tree)]
    steps = graph.rules.steps
    signed = {"right": any(m.right < 0 for m in steps), "down": any(m.down < 0 for m in steps)}
    return not (
        graph.board.decimals
        or graph.board.lowest < 0
        or any(isinstance(part, _UNNATURAL) for part in parts)
        or any(isinstance(part, ast.Constant) and isinstance(part.value, float) for part in parts)
        or any(signed.get(name) for formula in formulas for name in formula.names)
    )


def functions(graph: MoveGraph, language: str, indent: str = "    ") -> list[str]:
    score, forbid = graph.rules.score, graph.rules.forbid
    lines: list[str] = []
    for name, formula in (("score", score if _needs_function(score) else None), ("banned", forbid)):
        if formula and language == "py":
            lines += (
                "",
                "",
                f"def {name}({', '.join(_taken(formula))}):",
                f"{indent}return {formula.text}",
            )
        elif formula:
            spelling, is_score = InCpp(is_natural(graph)), name == "score"
            body = (spelling.number if is_score else spelling.truth)(formula.tree).text
            taken = ", ".join(f"Sum {each}" for each in _taken(formula))
            lines += (
                "",
                f"{'Sum' if is_score else 'bool'} {name}({taken}) {{",
                f"  return {body};",
                "}",
            )
    return lines + (["", ""] if language == "py" and bool(lines) else [])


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

"""The lines that make a listing solve the problem on screen, and its live variables."""

from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.tabs.frame.narrator import Figures


def name_of(problem: QueensProblem) -> str:
    return "queens/pinned" if problem.constrained else "queens/search"


def data(problem: QueensProblem, language: str) -> dict[str, str]:
    size = {"py": "N = {}", "cs": "  const int N = {};", "pas": "const N = {};"}[language]
    call = {"py": "{}({}, {})", "cs": "    {}({}, {});", "pas": "  {}({}, {});"}[language]
    block, pin = ("block", "pin") if language == "py" else ("Block", "Pin")
    calls = [call.format(block, *square) for square in sorted(problem.blocks)]
    calls += [call.format(pin, *square) for square in sorted(problem.pins)]
    return {"size": size.format(problem.size), "squares": "\n".join(calls)}


def variables(size: int, state: QueensState) -> Figures:
    step = state.step
    here = [("i", step.column), ("j", step.row)] if step and step.column else []
    if step and step.line == "solution":
        here = [("i", size + 1)]
    return [(name, str(n)) for name, n in (("N", size), *here, ("count", state.solutions))]

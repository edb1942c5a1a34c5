"""The data and the live variables of the listings for Kirchhoff's rules and mesh currents."""

from collections.abc import Iterable
from textwrap import wrap

from chalkgrid.solvers.circuit.methods.skeleton import Signs, Skeleton
from chalkgrid.solvers.circuit.solution import loops

_COLUMNS = 46
_MAX_VALUES = 5


def loop_data(skeleton: Skeleton, with_junctions: bool) -> str:
    """Each branch goes by the number of its current."""
    branches = skeleton.branches
    lines = [
        *_wrapped("R = ", (f"{b.number}:~{float(b.ohms):.9g}" for b in branches)),
        *_wrapped("E = ", (f"{b.number}:~{float(b.emf):.9g}" for b in branches)),
    ]
    if with_junctions:
        lines += _listed("junctions", (j.signs for j in skeleton.junctions if not j.is_implied))
    lines += _listed("loops", (loop.signs for loop in skeleton.loops))
    source = next(b for b in branches if any(element.drive for element in b.elements))
    return "\n".join([*lines, f"source = {source.number}"])


def _wrapped(start: str, entries: Iterable[str], end: str = "") -> list[str]:
    """A dictionary, broken between its entries only; a tilde is a space that holds."""
    text, indent = f"{start}{{{', '.join(entries)}}}{end}", " " * (len(start) + 1)
    return [line.replace("~", " ") for line in wrap(text, _COLUMNS, subsequent_indent=indent)]


def _listed(name: str, rows: Iterable[Signs]) -> list[str]:
    entries = ((f"{branch.number}:~{sign}" for branch, sign in row.items()) for row in rows)
    return [f"{name} = [", *(line for row in entries for line in _wrapped("    ", row, ",")), "]"]


def loop_variables(move: loops.LoopStep) -> list[tuple[str, str]]:
    skeleton = move.skeleton
    match move:
        case loops.GuessDirections():
            return [("branches", str([branch.number for branch in skeleton.branches]))]
        case loops.JunctionRule(junction=number):
            return [("signs", _signs(skeleton.junctions[number].signs))]
        case loops.LoopRule(loop=number):
            return [("signs", _signs(skeleton.loops[number].signs))]
        case loops.SolveBranches(currents=currents):
            found = [(f"i[{b.number}]", f"{float(amps):.4g}") for b, amps in currents.items()]
            return found[:_MAX_VALUES]
        case loops.FindMeshes():
            return [("n", str(len(skeleton.loops)))]
        case loops.MeshRule(loop=number):
            return [("k", str(number)), ("own", _signs(skeleton.loops[number].signs))]
        case loops.SolveMeshes(circling=circling):
            return [(f"J[{k}]", f"{float(j):.4g}") for k, j in enumerate(circling[:_MAX_VALUES])]
        case loops.TurnArrow() | loops.AddMeshes():
            return [("b", str(move.branch.number)), ("i[b]", f"{float(move.amps):.4g}")]
        case loops.CheckPower(given=given, taken=taken):
            return [("given", f"{float(given):.4g}"), ("taken", f"{float(taken):.4g}")]
    return []


def _signs(signs: Signs) -> str:
    return str({branch.number: sign for branch, sign in signs.items()})

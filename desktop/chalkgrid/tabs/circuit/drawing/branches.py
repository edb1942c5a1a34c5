"""Where each branch writes its one current. A branch runs from one junction to the next."""

from chalkgrid.solvers.circuit.kinds import METERS, WIRES
from chalkgrid.solvers.circuit.parts import OPPOSITE, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell


def one_to_a_branch(circuit: Circuit) -> set[Cell]:
    """A part with more than two terminals speaks for itself."""
    parts = circuit.parts
    chosen = {c for c, part in parts.items() if len(part.sides) != 2 and part.kind not in WIRES}
    seen: set[Cell] = set()
    for cell in sorted(parts):
        if len(parts[cell].sides) == 2 and cell not in seen:
            seen.add(cell)
            one, other = (_onward(circuit, cell, side, seen) for side in parts[cell].sides)
            branch = [*reversed(one), cell, *other]
            middle = (len(branch) - 1) / 2
            ranked = ((_rank(circuit, c), abs(n - middle), c) for n, c in enumerate(branch))
            chosen.add(min(ranked)[2])
    return chosen


def _onward(circuit: Circuit, cell: Cell, side: str, seen: set[Cell]) -> list[Cell]:
    cells = []
    while circuit.is_linked(cell, side):
        cell = neighbour(cell, side)
        part = circuit.parts[cell]
        if part.kind == "crossing":
            continue
        if len(part.sides) != 2 or cell in seen:
            break
        seen.add(cell)
        cells.append(cell)
        side = part.sides.replace(OPPOSITE[side], "")
    return cells


def _rank(circuit: Circuit, cell: Cell) -> int:
    """A meter has its number anyway; after that, the roomiest place is best."""
    part = circuit.parts[cell]
    if part.kind == "wire":
        return {"EW": 1, "NS": 4}.get(part.sides, 2)
    return 0 if part.kind in METERS else 3

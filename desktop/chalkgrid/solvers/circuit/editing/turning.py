"""How a part turns to meet its wires, whichever of them came first."""

from msgspec.structs import replace

from chalkgrid.solvers.circuit.editing.leads import can_turn, free_ends, is_on_board
from chalkgrid.solvers.circuit.kinds import LOGIC, TRANSISTORS
from chalkgrid.solvers.circuit.parts import OPPOSITE, Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

CLOCKWISE = str.maketrans("NESW", "ESWN")
AXES = ("NS", "WE")
_ANTICLOCKWISE = str.maketrans("ESWN", "NESW")
_MIRRORED, _UPSIDE_DOWN = str.maketrans("WE", "EW"), str.maketrans("NS", "SN")


def axis_of(side: str) -> str:
    return next(axis for axis in AXES if side in axis)


def poses(part: Part) -> list[str]:
    """The part's sides as it is turned and mirrored, the smallest change first."""
    shapes = [part.sides]
    behind = OPPOSITE[part.sides[-1]]
    if part.kind in LOGIC and behind not in part.sides:
        # A gate takes a wire from behind at an input, rather than turn its output to it.
        shapes += [part.sides.replace(side, behind) for side in part.sides[:-1]]
    level = shapes + [shape.translate(_MIRRORED) for shape in shapes]
    turned = [shape.translate(turn) for shape in level for turn in (_ANTICLOCKWISE, CLOCKWISE)]
    return [*level, *turned, *(shape.translate(_UPSIDE_DOWN) for shape in level)]


def turned_to(circuit: Circuit, cell: Cell, wanted: str) -> Part:
    """The part with an end at each wanted side and all its wires still on, or else as it is."""
    part, free = circuit.parts[cell], free_ends(circuit, cell)
    sides = part.sides
    wired = set(sides) - set(free)
    needed = wired | set(wanted)
    if needed <= set(sides) or len(needed) > len(sides) or not can_turn(circuit, cell):
        return part

    def kept(pose: str) -> int:
        return sum(old == new and old in wired for old, new in zip(sides, pose, strict=True))

    def on_board(pose: str) -> int:
        return sum(is_on_board(circuit, neighbour(cell, side)) for side in pose)

    if len(sides) > 2:
        fitting = [pose for pose in poses(part) if needed <= set(pose)]
        if part.kind in (*TRANSISTORS, *LOGIC):
            # A wire that was led to the base or to the output must stay there.
            fitting = [pose for pose in fitting if kept(pose) == len(wired)]
        if fitting:
            return replace(part, sides=max(fitting, key=lambda pose: (kept(pose), on_board(pose))))
    elif len(free) == 2 and not needed & set(sides):
        sides = axis_of(wanted[0])
    for side in wanted:
        if side not in sides:
            sides = sides.replace(next(end for end in sides if end not in needed), side)
    return replace(part, sides=sides)

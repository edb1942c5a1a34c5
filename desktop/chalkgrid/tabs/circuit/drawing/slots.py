"""Where each cell's labels go, so that none touches a symbol, a wire or another label.

Boxes are in cells, from the top left corner of their own cell. What stands upright writes beside
itself and borrows the near half of a free neighbour; where it cannot, it writes along itself.
"""

from collections.abc import Callable
from typing import NamedTuple

from chalkgrid.solvers.circuit.editing.linking import core_side
from chalkgrid.solvers.circuit.kinds import JOINTS, LOGIC, METERS, WIRES, Trait, has
from chalkgrid.solvers.circuit.parts import OPPOSITE, Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.looks import LOOKS

LINE = 0.23
_FAR_HALF = 0.45


class LabelBox(NamedTuple):
    left: float
    top: float
    width: float
    align: float = 0.5
    turned: bool = False
    """Read from below: `width` then runs down from `top`, and the height across from `left`."""


class Slots(NamedTuple):
    """Boxes for a part's title and its readings. With one box the texts share a line."""

    title: tuple[LabelBox, ...]
    readings: tuple[LabelBox, ...]


_CORNER = LabelBox(0.59, 0.02, 0.39, 0)
_ABOVE, _BELOW = LabelBox(0.02, 0.03, 0.96), LabelBox(0.02, 0.74, 0.96)
_OVER_WIRE, _UNDER_WIRE = LabelBox(0.02, 0.16, 0.96), LabelBox(0.02, 0.61, 0.96)

Planner = Callable[[Circuit], dict[Cell, Slots]]


def plan_slots(circuit: Circuit) -> dict[Cell, Slots]:
    taken: set[tuple[Cell, str]] = set()
    slots: dict[Cell, Slots] = {}
    for are_wires in (False, True):  # Parts choose first.
        cells = sorted(c for c, part in circuit.parts.items() if (part.kind in WIRES) == are_wires)
        narrow = {cell: _slots(circuit, cell, taken) for cell in cells}
        slots |= {cell: _widened(circuit, cell, narrow[cell], taken) for cell in cells}
    return slots


def _widened(circuit: Circuit, cell: Cell, slots: Slots, taken: set[tuple[Cell, str]]) -> Slots:
    """A label runs on into the far half of an empty neighbour, if nobody else wants that."""
    for side in "EW":
        beside = neighbour(cell, side)
        borrows = any(
            box.left + box.width > 1 if side == "E" else box.left < 0
            for box in slots.readings
            if not box.turned
        )
        if borrows and beside not in circuit.parts and (beside, side) not in taken:
            taken.add((beside, side))
            shift = _FAR_HALF * (side == "W")
            title, readings = (
                tuple(
                    box._replace(left=box.left - shift, width=box.width + _FAR_HALF)
                    for box in boxes
                )
                for boxes in slots
            )
            return Slots(title, readings)
    return slots


def _slots(circuit: Circuit, cell: Cell, taken: set[tuple[Cell, str]]) -> Slots:
    part = circuit.parts[cell]
    sides, is_wire = set(part.sides), part.kind in WIRES
    if part.kind in JOINTS:
        return _of_joint(part)
    # A winding's core, or a third terminal, takes up a side as a wire does.
    used = sides | set(core_side(circuit, cell))
    if part.kind in LOGIC and len(used) == 2 and used not in ({"N", "S"}, {"E", "W"}):
        used = used | {"E", "W"}
    if sides == {"N", "S"} or (len(used) == 3 and {"N", "S"} <= used):
        return _upright(circuit, cell, taken, is_wire, used)
    if not is_wire and len(used) == 4:
        return Slots((_CORNER._replace(left=0.62),), (_CORNER._replace(left=0.62, top=0.75),))
    if not is_wire and len(used) == 3:
        return _on_free_side("S" if "N" in used else "N")
    if is_wire:
        if len(sides) == 4:
            return Slots((), (_CORNER._replace(top=0.02), _CORNER._replace(top=0.2)))
        return Slots((), (_UNDER_WIRE if "N" in sides else _OVER_WIRE,))
    if sides == {"E", "W"}:
        return Slots((_ABOVE,), (_BELOW,))
    top = 0.52 if "N" in sides else 0.02
    return Slots((LabelBox(0.02, top, 0.96),), (LabelBox(0.02, top + LINE, 0.96),))


def _of_joint(part: Part) -> Slots:
    if has(part, Trait.GROUND):
        return Slots((), ())
    tops = {"N": (0.58, 0.77), "S": (0.0, 0.19)}.get(part.sides, (0.16, 0.61))
    return Slots((LabelBox(0.02, tops[0], 0.96),), (LabelBox(0.02, tops[1], 0.96),))


def _on_free_side(side: str) -> Slots:
    """Of a lying T. Its title has the strip along that side, and its reading a corner."""
    corner = LabelBox(0.6, 0.03 if side == "S" else 0.74, 0.42, 0)
    return Slots((_BELOW if side == "S" else _ABOVE,), (corner,))


def _upright(
    circuit: Circuit, cell: Cell, taken: set[tuple[Cell, str]], is_wire: bool, used: set[str]
) -> Slots:
    clearance = 0.12 if is_wire else 0.3 if LOOKS[circuit.parts[cell].kind].is_broad else 0.265
    for side, facing in (("E", "W"), ("W", "E")):
        beside = neighbour(cell, side)
        other = circuit.parts.get(beside)
        lends = other is None or (other.kind == "wire" and other.sides == "NS")
        halves = {(cell, side), (beside, facing)}
        if lends and side not in used and 0 <= beside[1] < circuit.columns and not halves & taken:
            taken |= halves
            width = (0.88 if other else 0.93) - clearance
            left = 0.5 + clearance if side == "E" else 0.5 - clearance - width
            tops = (0.5 - LINE / 2,) if is_wire else (0.06, 0.28, 0.5, 0.72)
            boxes = tuple(LabelBox(left, top, width, side == "W") for top in tops)
            return Slots((), boxes) if is_wire else Slots(boxes[:2], boxes[2:])
    if len(used) == 3 and not is_wire:
        box = LabelBox(0.03 if "E" in used else 0.74, 0.02, 0.62, turned=True)
        return Slots((box._replace(top=0.7, width=0.28),), (box,))
    if not is_wire:
        return Slots(
            (LabelBox(0.03, 0.02, 0.96, turned=True),), (LabelBox(0.74, 0.02, 0.96, turned=True),)
        )
    for side, left in (("E", 0.6), ("W", 0.17)):
        if side not in used and (cell, side) not in taken:
            taken.add((cell, side))
            return Slots((), (LabelBox(left, 0.02, 0.96, turned=True),))
    return Slots((), ())


def one_to_a_branch(circuit: Circuit) -> set[Cell]:
    """The cell in which each branch, from one junction to the next, writes its one current.

    A part with more than two terminals speaks for itself.
    """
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

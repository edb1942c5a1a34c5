"""From the points of an unsteady hand to the cells, and the ends of parts, that it means."""

from collections.abc import Sequence

from chalkgrid.solvers.circuit.editing.leads import is_part
from chalkgrid.solvers.circuit.parts import SIDES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.input import Block, Pointer

_STICKS = 0.12
"""How far past a cell's edge the pointer must go to leave it: a hand is never quite steady."""
_WOBBLE = 0.45
"""How far a hand may stray from a straight line, and still mean one."""
_BODY = 0.28
"""How far from the middle of its cell a part is held by its body; further out are its ends."""


class Stroke:
    """One press of the button. Each move redoes it from the circuit as it was, as one edit."""

    def __init__(self, before: Circuit, pointer: Pointer, cell: Cell, block: Block | None) -> None:
        self.before, self.pointer, self.block = before, pointer, block
        """`block` is what the stroke moves, if anything."""
        self.route = [cell]
        self.last_side = ""
        self.has_moved = False
        self._trail: list[complex] = []

    def follow(self, way: Sequence[Pointer], may_retrace: bool) -> None:
        """A nearly straight stroke is walked again as a straight one, or its wobble along the
        edge of a row would go in and out of the next."""
        start = complex(self.pointer.row, self.pointer.column)
        self._trail += [complex(pointer.row, pointer.column) - start for pointer in way]
        end = self._trail[-1]
        if may_retrace and all(
            abs((at * end.conjugate()).imag) < _WOBBLE * abs(end) for at in self._trail
        ):
            self.route, way = self.route[:1], self.pointer.way_to(way[-1])
        for pointer in way:
            self._reach(self._meant_by(pointer), may_retrace)

    def _meant_by(self, pointer: Pointer) -> Cell:
        """The stroke keeps its row, and its column, until the pointer is well out of it."""
        row, column = (
            nearest if abs(at - own - 0.5) > 0.5 + _STICKS else own
            for at, own, nearest in zip(
                (pointer.row, pointer.column), self.route[-1], pointer.nearest_cell, strict=True
            )
        )
        return row, column

    def _reach(self, target: Cell, may_retrace: bool) -> None:
        """Go on to a neighbour, round the corner if need be. Going back unwinds the route."""
        for step in ((self.route[-1][0], target[1]), target):
            if may_retrace and self.route[-2:-1] == [step]:
                self.route.pop()
            elif step != self.route[-1]:
                self.route.append(step)
                self.has_moved = True


def end_at(circuit: Circuit, pointer: Pointer, cell: Cell) -> str:
    """The side of the part's end that a point is on, if it is on one."""
    down, across = pointer.row - cell[0] - 0.5, pointer.column - cell[1] - 0.5
    reach, side = max(zip((-down, across, down, -across), SIDES, strict=True))
    is_end = is_part(circuit, cell) and side in circuit.parts[cell].sides
    return side if is_end and reach > _BODY else ""

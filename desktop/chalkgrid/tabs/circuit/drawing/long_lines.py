"""The wires of a board that is too small for symbols, as few lines as possible."""

import numpy as np
from PySide6.QtCore import QLineF

from chalkgrid.solvers.circuit.problem import MAX_SIDE, Circuit
from chalkgrid.solvers.shared.run import Cell


def long_lines(circuit: Circuit, cells: list[Cell]) -> list[QLineF]:
    """Each unbroken run of arms along a row or a column."""
    places = np.array(cells, np.intp).reshape(-1, 2).T
    sides = np.array([circuit.parts[cell].sides for cell in cells], "U4")
    lines = []
    for (lane, along), ends in ((places, "WE"), (places[::-1], "NS")):
        halves = np.zeros((MAX_SIDE, 2 * MAX_SIDE + 2), np.int8)
        for half, side in enumerate(ends, 1):
            halves[lane, 2 * along + half] = np.strings.find(sides, side) >= 0
        lanes, changes = np.nonzero(np.diff(halves))
        runs = zip(lanes[::2].tolist(), (changes / 2 - 0.5).reshape(-1, 2).tolist(), strict=True)
        lines += [
            QLineF(a, at, b, at) if ends == "WE" else QLineF(at, a, at, b) for at, (a, b) in runs
        ]
    return lines

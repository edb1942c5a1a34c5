"""The dots that move with the current."""

from collections.abc import Container
from functools import lru_cache
from math import tau
from typing import NamedTuple

import numpy as np

from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.parts import SIDES, Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.colours import flow_colour
from chalkgrid.tabs.circuit.drawing.scene import Scene
from chalkgrid.tabs.circuit.drawing.schematic import ARROW_LENGTH
from chalkgrid.tabs.circuit.drawing.symbols import round_pen, symbol_of
from chalkgrid.widgets.board.canvas import Canvas

DOTS_FROM_PIXELS = 20
_WIDTH = 0.095
"""A dot is smaller than a junction's, and bright."""
_CLOSE_FROM_PIXELS = 48
"""A cell has four dots, and a smaller one only two."""
_DEAD_SHARE = 1e-4
_SWINGS_A_SECOND = 0.5
_USUAL_AMPS, _MAX_SLOWED = 0.02, 1000


class _Arms(NamedTuple):
    """A row for each side of each part, in reading order."""

    edge: Numbers
    inward: Numbers
    length: Numbers


class Dots:
    """Points are complex numbers, in cells."""

    def __init__(self, circuit: Circuit, direction: int, marked: Container[Cell]) -> None:
        self._direction = direction
        cells = sorted(circuit.parts)
        parts = (circuit.parts[cell] for cell in cells)
        shapes = np.array([_arms_of(part) for part in parts]).reshape(-1, 2)
        middles = np.repeat([complex(column + 0.5, row + 0.5) for row, column in cells], 4)
        length = abs(shapes[:, 1])
        self._arms = _Arms(middles + shapes[:, 0], shapes[:, 1] / length.clip(1e-9), length)
        self._travelled = np.zeros(len(length))
        self._may_have_arrow = np.repeat([cell in marked for cell in cells], 4)
        self._clock = 0.0

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        assert scene.solution is not None
        amps = scene.solution.arm_amps.ravel()
        # A surge long past must not freeze the dots of a real current.
        peak = min(scene.peak_amps, _MAX_SLOWED * abs(amps).max())
        speed = self._direction * _speeds(amps, max(peak, min(scene.peak_amps, _USUAL_AMPS)))
        if scene.solution.is_alternating:
            # Slowed far down, the charges swing to and fro, each arm in its own phase.
            travelled = 0.4 * (speed * np.exp(1j * tau * _SWINGS_A_SECOND * canvas.clock)).imag
        elif canvas.clock:
            self._travelled += speed * min(max(canvas.clock - self._clock, 0), 0.1)
            self._clock, travelled = canvas.clock, self._travelled
        else:
            travelled = np.zeros(len(amps))
        arms, grid, area = self._arms, canvas.grid, canvas.area
        spacing = 0.25 if grid.size >= _CLOSE_FROM_PIXELS else 0.5
        depth = (travelled + spacing / 2) % spacing + np.arange(0, 0.5, spacing)[:, None]
        # A dot passes behind an arrow.
        has_arrow = self._may_have_arrow & (amps.real < 0) & (not scene.solution.is_alternating)
        shown = (depth <= arms.length) & (depth >= has_arrow * (ARROW_LENGTH + _WIDTH / 2))
        shown &= abs(amps) > least_flow(scene)
        points = (arms.edge + arms.inward * depth)[shown] * grid.size + complex(grid.left, grid.top)
        x, y = points.real, points.imag
        inside = (x > area.left()) & (x < area.right()) & (y > area.top()) & (y < area.bottom())
        canvas.painter.setPen(
            round_pen(flow_colour(canvas.theme, self._direction), _WIDTH * grid.size)
        )
        canvas.painter.drawPointsNp(x[inside], y[inside])


def least_flow(scene: Scene) -> float:
    """No dots run with a leak, with a good voltmeter's current or with the tail of a decay."""
    return max(scene.least_amps, _DEAD_SHARE * min(scene.peak_amps, _USUAL_AMPS))


def _speeds(amps: Numbers, peak: float) -> Numbers:
    """Cells a second. Roots, because currents span more powers of ten than the eye can follow."""
    top = min(max((peak / _USUAL_AMPS) ** 0.3, 0.3), 2.5)
    size = abs(amps).clip(1e-300)
    return np.asarray(top * amps / size * np.sqrt(size / (peak or 1)))


@lru_cache(maxsize=10_000)
def _arms_of(part: Part) -> list[tuple[complex, complex]]:
    """Each side's outer end, and the way from there to the symbol."""
    arms = symbol_of(part, ansi=False).arms
    # Dots stop short of a symbol, and of a junction's own dot.
    share = 1 if part.kind == "wire" and len(part.sides) == 2 else 0.8
    return [
        (complex(arm.x1(), arm.y1()), share * complex(arm.dx(), arm.dy()))
        if arm is not None
        else (0j, 0j)
        for arm in map(arms.get, SIDES)
    ]

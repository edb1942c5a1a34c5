"""The equivalent circuit in place of the real one, over a faint trace of what it has just lost."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.tabs.circuit.drawing.instruments import paint_instruments
from chalkgrid.tabs.circuit.drawing.scene import Scene
from chalkgrid.tabs.circuit.drawing.schematic import SYMBOLS_FROM_PIXELS
from chalkgrid.tabs.circuit.drawing.slots import plan_row
from chalkgrid.tabs.circuit.drawing.stills import Stills
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.widgets.board.canvas import Canvas

_TRACE_OPACITY = 0.35
_TITLE_WIDTH = 1.7


class Redrawn:
    def __init__(self, real: Circuit, scene: Scene, view: CircuitView) -> None:
        self.scene, self._real, self._view = scene, real, view
        circuit, bare = scene.redrawn or real, replace(view, instruments=False)
        former = scene.former or circuit
        self._lost = [
            cell
            for cell, part in former.parts.items()
            if part.kind not in SOURCES and cell not in scene.fills
            if (now := circuit.parts.get(cell)) is None or (now.kind == "wire" and now != part)
        ]
        # Planned together, the labels of the trace and of the new circuit keep apart.
        both = circuit.parts | {cell: former.parts[cell] for cell in self._lost}
        planned = structs.replace(circuit, parts=both)
        # Wires have no numbers here, so a group's long title can spread over those beside it.
        plan = partial(plan_row, planned, title_width=lambda cell: _TITLE_WIDTH, numbered=())
        self._stills, self._former = (Stills(each, bare, plan) for each in (circuit, former))

    def paint(self, canvas: Canvas) -> None:
        self._stills.paint(canvas, self.scene)
        paint_instruments(canvas, self._real, self._view, self.scene)
        if canvas.grid.size >= SYMBOLS_FROM_PIXELS:
            canvas.painter.save()
            canvas.painter.setOpacity(1 - (1 - _TRACE_OPACITY) * canvas.progress)
            self._former.paint_parts(canvas, self._lost)
            canvas.painter.restore()

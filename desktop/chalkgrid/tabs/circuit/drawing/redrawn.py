"""The equivalent circuit in place of the real one, over a faint trace of what it has just lost."""

from dataclasses import replace

from msgspec import structs

from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.parts import neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.instruments import paint_instruments
from chalkgrid.tabs.circuit.drawing.scene import Scene
from chalkgrid.tabs.circuit.drawing.schematic import SYMBOLS_FROM_PIXELS
from chalkgrid.tabs.circuit.drawing.slots import Slots, plan_slots
from chalkgrid.tabs.circuit.drawing.stills import Stills
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.widgets.board.canvas import Canvas

_TRACE_OPACITY = 0.35
_SPREAD = 0.35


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
        slots = _roomy(structs.replace(circuit, parts=both))
        self._stills, self._former = (
            Stills(each, bare, lambda _: slots) for each in (circuit, former)
        )

    def paint(self, canvas: Canvas) -> None:
        self._stills.paint(canvas, self.scene)
        paint_instruments(canvas, self._real, self._view, self.scene)
        if canvas.grid.size >= SYMBOLS_FROM_PIXELS:
            canvas.painter.save()
            canvas.painter.setOpacity(1 - (1 - _TRACE_OPACITY) * canvas.progress)
            self._former.paint_parts(canvas, self._lost)
            canvas.painter.restore()


def _roomy(circuit: Circuit) -> dict[Cell, Slots]:
    """Wires have no numbers here, so a group's long title can spread over those beside it."""
    slots = plan_slots(circuit)
    for cell in circuit.cells_of("resistor"):
        beside = (circuit.parts.get(neighbour(cell, side)) for side in "EW")
        is_lying = set(circuit.parts[cell].sides) == {"E", "W"}
        if is_lying and all(part and part.kind == "wire" for part in beside):
            (box,) = slots[cell].title
            wide = box._replace(left=box.left - _SPREAD, width=box.width + 2 * _SPREAD)
            slots[cell] = slots[cell]._replace(title=(wide,))
    return slots

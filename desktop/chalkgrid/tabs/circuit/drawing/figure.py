"""The circuit as a figure for a test paper: cropped, black on white, and with no grid."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from PySide6.QtCore import QRectF

from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.labels import Labels
from chalkgrid.tabs.circuit.drawing.scene import Scene, scene_of
from chalkgrid.tabs.circuit.drawing.schematic import Schematic
from chalkgrid.tabs.circuit.drawing.slots import one_to_a_branch
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.board.picture import Margins, Picture
from chalkgrid.widgets.theme import BLACK_ON_WHITE


class Captions(NamedTuple):
    """What the teacher has chosen to give."""

    bare: frozenset[Cell] = frozenset()
    """The parts that have a name and no value."""
    meters: bool = False
    currents: bool = False


class Figure(Picture[CircuitState]):
    def __init__(self, circuit: Circuit, ansi: bool, captions: Captions) -> None:
        super().__init__(circuit.rows, circuit.columns)
        self._circuit, self._captions = circuit, captions
        self._view = CircuitView(ansi=ansi, wire_numbers=False, meters_only=not captions.currents)
        self._marked = one_to_a_branch(circuit)
        self._labels = Labels(
            circuit, self._view, self._marked, captions.bare, numbered=self._marked
        )
        self._used = used = _used_area(circuit, self._labels)
        self.margins = Margins(
            -used.left(), -used.top(), used.right() - self.columns, used.bottom() - self.rows
        )

    def layout(self, area: QRectF, em: float) -> Grid:
        size = min(area.width() / self._used.width(), area.height() / self._used.height())
        corner = area.center() - self._used.center() * size
        return Grid(self.rows, self.columns, corner.x(), corner.y(), size)

    def paint(self, canvas: Canvas, state: CircuitState) -> None:
        # Letters grow with the cells, whatever the size of the page.
        canvas = replace(canvas, theme=BLACK_ON_WHITE, em=canvas.grid.size / 6)
        canvas.painter.fillRect(canvas.area, BLACK_ON_WHITE.panel)
        circuit, captions, cells = self._circuit, self._captions, list(self._circuit.parts)
        solved, marked = scene_of(state), self._marked
        plain = Scene(
            time=solved.time,
            arrows={cell: solved.ways_out(cell) for cell in marked} if captions.currents else {},
        )
        schematic = Schematic(canvas, circuit, plain, self._view)
        schematic.paint_wiring(cells)
        schematic.paint_step(cells, marked)
        self._labels.paint_titles(canvas, cells)
        is_read = solved.solution is not None and (captions.meters or captions.currents)
        self._labels.paint(canvas, solved if is_read else plain, cells)

    def paint_names(self, canvas: Canvas) -> None:
        """A figure has no row or column numbers."""

    def cell_text(self, state: CircuitState, cell: Cell) -> str:
        return self._circuit.names.get(cell, "")

    def cell_description(self, state: CircuitState, cell: Cell) -> str:
        return self.cell_text(state, cell)


def _used_area(circuit: Circuit, labels: Labels) -> QRectF:
    """The filled cells, and what the parts' labels borrow beside them."""
    areas = [QRectF(column, row, 1, 1) for row, column in circuit.parts]
    areas += [
        QRectF(column + box.left, row, box.width, 1)
        for row, column in circuit.names
        for box in labels.slots((row, column)).title
    ]
    return reduce(QRectF.united, areas or [QRectF(0, 0, 1, 1)])

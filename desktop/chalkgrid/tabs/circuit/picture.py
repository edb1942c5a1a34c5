"""The circuit on the board."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from chalkgrid.solvers.circuit.editing import fitted
from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.dots import DOTS_FROM_PIXELS, Dots
from chalkgrid.tabs.circuit.drawing.labels import LABELS_FROM_PIXELS, Labels, badge, terminal_point
from chalkgrid.tabs.circuit.drawing.lanes import paint_lanes
from chalkgrid.tabs.circuit.drawing.plot import PLOT_SHARE, paint_plot, plot_area
from chalkgrid.tabs.circuit.drawing.rotors import Rotors
from chalkgrid.tabs.circuit.drawing.scene import Scene, scene_of
from chalkgrid.tabs.circuit.drawing.schematic import Schematic
from chalkgrid.tabs.circuit.drawing.symbols import STROKE, draw_symbol, round_pen, symbol_of
from chalkgrid.tabs.circuit.tools import TOOLS
from chalkgrid.tabs.circuit.view import FLOWS, CircuitView
from chalkgrid.tabs.circuit.words.parts import describe_cell, main_reading
from chalkgrid.tabs.circuit.words.units import breakable
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.marks import Mark
from chalkgrid.widgets.board.picture import Margins, Picture
from chalkgrid.widgets.theme import faded, mix

_MOST_STILLS = 2
"""One for the window and one for the projector."""


class CircuitPicture(Picture[CircuitState]):
    def __init__(self, circuit: Circuit, view: CircuitView) -> None:
        super().__init__(circuit.rows, circuit.columns)
        self._view = view.on(circuit)
        self._in_hand = TOOLS[view.tool].part
        self._circuit = circuit
        self._scene_step: object = self
        self._scene = Scene()
        self._stills: dict[object, QPixmap] = {}
        self._has_dots = self._turns = False
        self._rotors = Rotors(circuit)
        has_plot = view.plot_on_board and circuit.analysis() == "transient"
        self.margins = Margins(bottom=PLOT_SHARE * self.columns * has_plot)

    def cell_text(self, state: CircuitState, cell: Cell) -> str:
        scene = self._scene_of(state)
        if scene.solution and cell in self._circuit.parts:
            return breakable(main_reading(scene.solution, cell))
        return breakable(scene.notes[cell].text) if cell in scene.notes else ""

    def cell_description(self, state: CircuitState, cell: Cell) -> str:
        scene = self._scene_of(state)
        facts = describe_cell(self._circuit, scene.solution, cell)
        if cell in scene.notes:
            facts.append(scene.notes[cell].text)
        return breakable("\n".join(facts))

    def cell_tip(self, state: CircuitState, cell: Cell) -> str:
        return self.cell_description(state, cell) if cell in self._circuit.parts else ""

    def moving(self, state: CircuitState) -> bool:
        return self._turns or (self._has_dots and self._flows(self._scene_of(state)))

    def paint(self, canvas: Canvas, state: CircuitState) -> None:
        scene = self._scene_of(state)
        if isinstance(canvas.painter.device(), QWidget):
            canvas.painter.drawPixmap(0, 0, self._still(canvas, scene))
        else:
            self._paint_still(canvas, scene)
        if self.margins.bottom and isinstance(state, Recording):
            if self._view.shows_lanes(self._circuit):
                paint_lanes(canvas, *plot_area(canvas), state, len(state.times()), self._view.lanes)
            else:
                paint_plot(canvas, state, self._view.traces)
        turning = scene.solution if canvas.grid.size >= DOTS_FROM_PIXELS else None
        self._turns = bool(self._rotors.speeds(turning))
        self._rotors.paint(canvas, turning)
        if self._flows(scene) and canvas.grid.size >= DOTS_FROM_PIXELS:
            self._has_dots = True
            if canvas.clock:
                self._flow.paint(canvas, scene)
        else:
            self._has_dots = False
        if walker := scene.walker:
            self._paint_walker(canvas, walker.cell, walker.entry)
        self._paint_probes(canvas)
        if canvas.hover:
            self._paint_hover(canvas, canvas.hover)

    def paint_marks(self, canvas: Canvas, marks: Iterable[Mark]) -> None:
        """A wash and corners: a whole frame would run through the labels beside a part."""
        for cell, name in {mark.cell: mark.role for mark in marks}.items():
            ink = getattr(canvas.theme, name).ink
            canvas.fill([cell], faded(ink, 0.16))
            _corners(canvas, cell, ink, 0.04)

    def paint_cursor(self, canvas: Canvas, cell: Cell, focused: bool) -> None:
        _corners(canvas, cell, faded(canvas.theme.accent, 1 if focused else 0.55), 0.03)

    @cached_property
    def _labels(self) -> Labels:
        return Labels(self._circuit, self._view)

    @cached_property
    def _flow(self) -> Dots:
        return Dots(self._circuit, FLOWS[self._view.flow])

    @cached_property
    def _loose_ends(self) -> list[tuple[Cell, str]]:
        return self._circuit.loose_ends()

    def _scene_of(self, state: CircuitState) -> Scene:
        if state.step is not self._scene_step:
            self._scene_step, self._scene = state.step, scene_of(state)
            self._stills.clear()
        return self._scene

    def _flows(self, scene: Scene) -> bool:
        if scene.solution is None or self._view.flow == "off":
            return False
        return bool(abs(scene.solution.arm_amps).max(initial=0) > scene.least_amps)

    def _still(self, canvas: Canvas, scene: Scene) -> QPixmap:
        """All that stands still is painted once, so a frame of the flow only adds its dots."""
        ratio = canvas.painter.device().devicePixelRatioF()
        key = canvas.grid, canvas.area.getRect(), canvas.theme, canvas.em, canvas.masked, ratio
        if key not in self._stills:
            if len(self._stills) >= _MOST_STILLS:
                del self._stills[next(iter(self._stills))]
            self._stills[key] = still = QPixmap((canvas.area.size() * ratio).toSize())
            still.setDevicePixelRatio(ratio)
            still.fill(canvas.theme.panel)
            with QPainter(still) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_still(replace(canvas, painter=painter), scene)
        return self._stills[key]

    def _paint_still(self, canvas: Canvas, scene: Scene) -> None:
        theme, (rows, columns) = canvas.theme, canvas.visible()
        cells = [cell for cell in self._circuit.parts if cell[0] in rows and cell[1] in columns]
        paper = mix(theme.cell, theme.panel, 0.6) if theme.dark else theme.cell
        canvas.painter.fillRect(canvas.grid.bounds, paper)
        has_labels = canvas.grid.size >= LABELS_FROM_PIXELS
        if scene.solution and not has_labels and not canvas.masked:
            self._shade_by_current(canvas, scene)
        for role in sorted(set(scene.fills.values())):
            lit = (cell for cell, each in scene.fills.items() if each == role)
            canvas.fill(lit, getattr(theme, role).fill)
        replace(canvas, theme=replace(theme, line=mix(paper, theme.line, 0.3))).rules()
        Schematic(canvas, self._circuit, scene, self._view).paint(cells)
        if has_labels or (scene.solution and scene.solution.state == "open"):
            self._ring_loose_ends(canvas)
        if has_labels:
            self._labels.paint(canvas, scene, cells)

    def _shade_by_current(self, canvas: Canvas, scene: Scene) -> None:
        """Where there is no room for numbers, a deeper shade is a larger current."""
        assert scene.solution is not None
        layout = scene.solution.layout
        share = abs(scene.solution.arm_amps).sum(axis=1) / (2 * scene.peak_amps or 1)
        opacity = (170 * share.clip(0, 1) ** 0.35).astype(np.uint32)
        pixels = np.zeros((self.rows, self.columns), np.uint32)
        pixels[layout.rows, layout.columns] = opacity << 24 | canvas.theme.answer.ink.rgb() % 2**24
        canvas.image(pixels, range(self.rows), range(self.columns))

    def _ring_loose_ends(self, canvas: Canvas) -> None:
        radius = max(2.5, 0.07 * canvas.grid.size)
        canvas.painter.setPen(canvas.pen(canvas.theme.rejected.ink, 0.03))
        canvas.painter.setBrush(canvas.theme.panel)
        wires = self._circuit.cells_of("wire")
        stubs = [(cell, "") for cell in wires if len(self._circuit.parts[cell].sides) == 1]
        for cell, side in self._loose_ends + stubs:
            canvas.painter.drawEllipse(terminal_point(canvas, cell, side, 0.86), radius, radius)

    def _paint_walker(self, canvas: Canvas, cell: Cell, entry: str) -> None:
        _corners(canvas, cell, faded(canvas.theme.current.ink, canvas.progress), 0.04)
        rest = 0 if self._circuit.parts[cell].kind in WIRES else 0.8
        point = terminal_point(canvas, cell, entry, 1 - (1 - rest) * canvas.progress)
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(canvas.theme.current.ink)
        canvas.painter.drawEllipse(point, 0.1 * canvas.grid.size, 0.1 * canvas.grid.size)

    def _paint_probes(self, canvas: Canvas) -> None:
        styles = ("+", canvas.theme.rejected.ink), ("−", canvas.theme.text)
        for (cell, side), (sign, colour) in zip(self._view.probes, styles, strict=False):
            reach = 0 if self._circuit.parts[cell].kind == "wire" else 0.85
            badge(canvas, terminal_point(canvas, cell, side, reach), sign, colour)

    def _paint_hover(self, canvas: Canvas, cell: Cell) -> None:
        theme, painter = canvas.theme, canvas.painter
        under = self._circuit.parts.get(cell)
        if self._in_hand and (under is None or under.kind == "wire"):
            symbol = symbol_of(fitted(self._circuit, cell, self._in_hand), self._view.ansi)
            canvas.fill([cell], faded(theme.panel, 0.7))
            painter.save()
            painter.translate(canvas.grid.centre(cell))
            painter.scale(canvas.grid.size, canvas.grid.size)
            painter.setPen(round_pen(theme.accent, STROKE))
            painter.drawLines(list(symbol.arms.values()))
            draw_symbol(painter, symbol, theme.accent, theme.panel, STROKE)
            painter.restore()
        canvas.fill([cell], faded(theme.accent, 0.08))


def _corners(canvas: Canvas, cell: Cell, colour: QColor, width: float) -> None:
    box = canvas.grid.rect(cell)
    reach = max(3, 0.11 * box.width())
    for x, across in ((box.left(), reach), (box.right(), -reach)):
        for y, down in ((box.top(), reach), (box.bottom(), -reach)):
            bracket = [QPointF(x + across, y), QPointF(x, y), QPointF(x, y + down)]
            canvas.line(bracket, colour, width)

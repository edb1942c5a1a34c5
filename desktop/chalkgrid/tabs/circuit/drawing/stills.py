"""All of the board that stands still between two steps.

On screen it is kept in two layers: the wiring, which lasts a whole run and outlasts a slider's
moves, and the present step on a copy of that. A frame of the flow then only adds its dots.
"""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QPixmap

from chalkgrid.solvers.circuit.kinds import Trait
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.sliders import sliders_of, without_sliding
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.instruments import Instruments
from chalkgrid.tabs.circuit.drawing.labels import Labels, has_labels, terminal_point
from chalkgrid.tabs.circuit.drawing.loops import paint_band
from chalkgrid.tabs.circuit.drawing.scene import Scene
from chalkgrid.tabs.circuit.drawing.schematic import SYMBOLS_FROM_PIXELS, Schematic
from chalkgrid.tabs.circuit.drawing.slots import Planner, one_to_a_branch
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.theme import mix


class Stills:
    def __init__(self, circuit: Circuit, view: CircuitView, plan: Planner | None = None) -> None:
        self._circuit, self._view, self._plan = circuit, view, plan
        self._titled_late = {
            (row, column + step)
            for row, column in circuit.cells_with(Trait.LIGHT)
            for step in (-1, 0, 1)
        } | {slider.cell for slider in sliders_of(circuit)}
        """The titles of lights and their neighbours go over the glow, and a slider's changes."""

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        if (kept := canvas.kept) is None:
            instruments = Instruments(canvas, self._circuit, self._view, scene)
            self._paint_wiring(canvas, scene, instruments)
            self._paint_step(canvas, scene, instruments)
            return
        ratio = canvas.painter.device().devicePixelRatioF()
        screen = canvas.grid, canvas.area.getRect(), canvas.theme, canvas.em, canvas.masked, ratio
        if kept.get("step_of") != (step_of := (screen, self, scene, bool(canvas.clock))):
            is_coloured = scene.nodes or self._view.potentials or not has_labels(canvas)
            look = scene if is_coloured or scene.loops else (scene.fills, scene.shorted)
            instruments = Instruments(canvas, self._circuit, self._view, scene)
            wiring_of = screen, self._unslid, self._view, self._plan, look, instruments.dials
            if kept.get("wiring_of") != wiring_of:
                with _layer(canvas, kept, "wiring") as layer:
                    layer.painter.fillRect(canvas.area, canvas.theme.panel)
                    self._paint_wiring(layer, scene, instruments)
            with _layer(canvas, kept, "step") as layer:
                layer.painter.drawPixmap(0, 0, kept["wiring"])
                self._paint_step(layer, scene, instruments)
            kept.update(wiring_of=wiring_of, step_of=step_of)
        canvas.painter.drawPixmap(0, 0, kept["step"])

    def paint_parts(self, canvas: Canvas, cells: list[Cell]) -> None:
        """Only these cells' symbols and titles, at rest and with no paper under them."""
        schematic = Schematic(canvas, self._circuit, Scene(), self._view)
        schematic.paint_wiring(cells)
        schematic.paint_step(cells, ())
        if has_labels(canvas) and not canvas.is_on_stage:
            self.labels.paint_titles(canvas, cells)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self._circuit, self._view, self._marked, plan=self._plan)

    @cached_property
    def one_to_a_branch(self) -> Container[Cell]:
        return one_to_a_branch(self._circuit)

    @cached_property
    def _unslid(self) -> Circuit:
        return without_sliding(self._circuit)

    @cached_property
    def _marked(self) -> Container[Cell]:
        """The cells that show their current."""
        is_sparse = self._view.meters_only or not self._view.wire_numbers
        return self.one_to_a_branch if is_sparse else self._circuit.parts

    @cached_property
    def _loose_ends(self) -> list[tuple[Cell, str]]:
        return self._circuit.loose_ends()

    def _visible(self, canvas: Canvas) -> list[Cell]:
        rows, columns = canvas.visible()
        return [cell for cell in self._circuit.parts if cell[0] in rows and cell[1] in columns]

    def _paint_wiring(self, canvas: Canvas, scene: Scene, instruments: Instruments) -> None:
        theme, cells = canvas.theme, self._visible(canvas)
        paper = mix(theme.cell, theme.panel, 0.6) if theme.dark else theme.cell
        canvas.painter.fillRect(canvas.grid.bounds, paper)
        if scene.solution and not has_labels(canvas) and not canvas.masked:
            self._shade_by_current(canvas, scene)
        for role in sorted(set(scene.fills.values())):
            lit = (cell for cell, each in scene.fills.items() if each == role)
            canvas.fill(lit, getattr(theme, role).fill)
        replace(canvas, theme=replace(theme, line=mix(paper, theme.line, 0.3))).rules()
        paint_band(canvas, scene)
        Schematic(canvas, self._circuit, scene, self._view).paint_wiring(cells)
        if has_labels(canvas):
            self.labels.paint_titles(canvas, [c for c in cells if c not in self._titled_late])
        instruments.paint_faces(canvas)

    def _paint_step(self, canvas: Canvas, scene: Scene, instruments: Instruments) -> None:
        # Running dots show the way in every cell, and an arrow in each would only fight with them.
        has_dots = canvas.clock and self._view.flow != "off"
        arrowed = self.one_to_a_branch if has_dots else self._marked
        cells = self._visible(canvas) if canvas.grid.size >= SYMBOLS_FROM_PIXELS else []
        Schematic(canvas, self._circuit, scene, self._view).paint_step(cells, arrowed)
        if has_labels(canvas) or (scene.solution and scene.solution.state == "open"):
            self._ring_loose_ends(canvas)
        if has_labels(canvas):
            self.labels.paint_titles(canvas, [c for c in cells if c in self._titled_late])
            self.labels.paint(canvas, scene, cells)
        instruments.paint_readings(canvas)

    def _shade_by_current(self, canvas: Canvas, scene: Scene) -> None:
        """Where there is no room for numbers, a deeper shade is a larger current."""
        assert scene.solution is not None
        layout = scene.solution.layout
        share = abs(scene.solution.arm_amps).sum(axis=1) / (2 * scene.peak_amps or 1)
        opacity = (170 * share.clip(0, 1) ** 0.35).astype(np.uint32)
        pixels = np.zeros((self._circuit.rows, self._circuit.columns), np.uint32)
        pixels[layout.rows, layout.columns] = opacity << 24 | canvas.theme.answer.ink.rgb() % 2**24
        canvas.image(pixels, range(self._circuit.rows), range(self._circuit.columns))

    def _ring_loose_ends(self, canvas: Canvas) -> None:
        radius = max(2.5, 0.07 * canvas.grid.size)
        canvas.painter.setPen(canvas.pen(canvas.theme.rejected.ink, 0.03))
        canvas.painter.setBrush(canvas.theme.panel)
        wires = self._circuit.cells_of("wire")
        stubs = [(cell, "") for cell in wires if len(self._circuit.parts[cell].sides) == 1]
        for cell, side in self._loose_ends + stubs:
            canvas.painter.drawEllipse(terminal_point(canvas, cell, side, 0.86), radius, radius)


@contextmanager
def _layer(canvas: Canvas, kept: dict[str, Any], name: str) -> Iterator[Canvas]:
    """A canvas on a kept pixmap, which is used again: fresh memory of this size is slow to get."""
    ratio = canvas.painter.device().devicePixelRatioF()
    size, pixmap = (canvas.area.size() * ratio).toSize(), kept.get(name)
    if pixmap is None or (pixmap.size(), pixmap.devicePixelRatio()) != (size, ratio):
        kept[name] = pixmap = QPixmap(size)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(canvas.theme.panel)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield replace(canvas, painter=painter)

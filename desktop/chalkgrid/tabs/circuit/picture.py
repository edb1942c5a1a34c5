"""The circuit on the board."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from chalkgrid.language.spacing import breakable
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.circuit.editing.placing import fitted
from chalkgrid.solvers.circuit.hiding import Disclosure, shown_readings
from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.dots import DOTS_FROM_PIXELS, Dots, least_flow
from chalkgrid.tabs.circuit.drawing.labels import terminal_point
from chalkgrid.tabs.circuit.drawing.lanes import paint_lanes
from chalkgrid.tabs.circuit.drawing.large_labels import MARGIN_EMS
from chalkgrid.tabs.circuit.drawing.loops import LoopsPainter
from chalkgrid.tabs.circuit.drawing.plot import paint_plot, plot_area
from chalkgrid.tabs.circuit.drawing.probes import Probes
from chalkgrid.tabs.circuit.drawing.redrawn import Redrawn
from chalkgrid.tabs.circuit.drawing.rotors import Rotors
from chalkgrid.tabs.circuit.drawing.scene import Scene, scene_of
from chalkgrid.tabs.circuit.drawing.stills import Stills
from chalkgrid.tabs.circuit.drawing.symbols import STROKE, draw_symbol, round_pen, symbol_of
from chalkgrid.tabs.circuit.strip import has_plot, kept_share, strip_of, usual_height
from chalkgrid.tabs.circuit.tools import TOOLS
from chalkgrid.tabs.circuit.view import FLOWS, CircuitView
from chalkgrid.tabs.circuit.words.fields import title_lines
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import describe_cell, main_reading, meter_text
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.board.picture import Margins, Picture
from chalkgrid.widgets.theme import faded


class CircuitPicture(Picture[CircuitState]):
    is_opaque = True

    def __init__(self, circuit: Circuit, view: CircuitView) -> None:
        super().__init__(circuit.rows, circuit.columns)
        self._view = view.on(circuit)
        self._in_hand = TOOLS[view.tool].part
        self._circuit = circuit
        self._scene_step: object = self
        self._scenes: dict[bool, Scene] = {}
        self._stills = Stills(circuit, self._view)
        self._redrawn: Redrawn | None = None
        self._loops = LoopsPainter(circuit)
        self._has_dots = self._turns = False
        self._rotors = Rotors(circuit)
        self.margins = Margins(bottom=strip_of(circuit, view).height)

    def editing_layout(self, area: QRectF, em: float, on_stage: bool) -> Grid:
        """Room is kept for the strip from the start, and a strip that needs more is squeezed."""
        view = self._view
        if on_stage and not has_plot(self._circuit, view):
            # The stage asks for traces unbidden, and most circuits will never have any.
            view = replace(view, plot_on_board=False)
        fitted = partial(self._fitted_on_stage if on_stage else self._fitted, em=em)
        usual = fitted(area, margins=Margins(bottom=usual_height(self.columns, view)))
        above = fitted(area.adjusted(0, 0, 0, -kept_share(view) * area.height()), margins=Margins())
        grid = above if above.size > usual.size else usual
        below = (area.bottom() - grid.bounds.bottom()) / grid.size
        return replace(grid, room_below=max(0, below - 0.05))

    def _fitted_on_stage(self, area: QRectF, em: float, margins: Margins) -> Grid:
        """Labels stand where the window has the numbers of the rows and columns."""
        edge = MARGIN_EMS * em + 2
        return self._centred(area.adjusted(edge, edge, -edge, -0.3 * em), margins)

    def paint_names(self, canvas: Canvas) -> None:
        if not canvas.is_on_stage:
            super().paint_names(canvas)

    def cell_text(self, state: CircuitState, cell: Cell) -> str:
        if self._view.needles:
            return ""
        scene = self._scene_of(state)
        if scene.solution and (part := self._circuit.parts.get(cell)):
            shown = shown_readings(part, self._view.meters_only)
            read = meter_text if shown is Disclosure.DIAL else main_reading
            return "" if shown is Disclosure.NOTHING else breakable(read(scene.solution, cell))
        if cell in scene.notes:
            return breakable(scene.notes[cell].text)
        if scene.redrawn and scene.redrawn.parts.get(cell) != self._circuit.parts.get(cell):
            return _group_title(scene.redrawn, cell)
        return ""

    def cell_description(self, state: CircuitState, cell: Cell) -> str:
        scene = self._scene_of(state)
        drawn = scene.redrawn or self._circuit
        solution = None if self._view.needles else scene.solution
        facts = describe_cell(drawn, solution, cell, self._view.meters_only)
        if cell in scene.notes:
            facts.append(scene.notes[cell].text)
        return breakable("\n".join(facts))

    def cell_tip(self, state: CircuitState, cell: Cell) -> str:
        return self.cell_description(state, cell) if cell in self._circuit.parts else ""

    def moving(self, state: CircuitState) -> bool:
        return self._turns or (self._has_dots and self._flows(self._scene_of(state)))

    def paint(self, canvas: Canvas, state: CircuitState) -> None:
        scene = self._scene_of(state, canvas.asking)
        if scene.redrawn:
            if self._redrawn is None or self._redrawn.scene is not scene:
                self._redrawn = Redrawn(self._circuit, scene, self._view)
            self._redrawn.paint(canvas)
            return
        self._stills.paint(canvas, scene)
        labels = self._stills.labels
        large = tuple(labels.large.boxes) if scene.loops and labels.are_large(canvas) else None
        self._loops.paint(canvas, scene, large)
        if has_plot(self._circuit, self._view) and isinstance(state, Recording):
            strip = strip_of(self._circuit, self._view, canvas.grid.room_below)
            area = plot_area(canvas, strip.plot_height)
            if self._view.shows_lanes(self._circuit):
                paint_lanes(canvas, *area, state, len(state.times()), self._view.lanes)
            else:
                paint_plot(canvas, *area, state, self._view.traces)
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
        if self._view.probes:
            self._probes.paint(canvas, scene)
        if canvas.hover:
            self._paint_hover(canvas, canvas.hover)

    def paint_highlights(self, canvas: Canvas, highlights: Iterable[Highlight]) -> None:
        """A wash and corners: a whole frame would run through the labels beside a part."""
        for cell, name in {each.cell: each.role for each in highlights}.items():
            ink = getattr(canvas.theme, name).ink
            canvas.fill([cell], faded(ink, 0.16))
            _corners(canvas, cell, ink, 0.04)

    def paint_cursor(self, canvas: Canvas, cell: Cell, focused: bool) -> None:
        _corners(canvas, cell, faded(canvas.theme.accent, 1 if focused else 0.55), 0.03)

    @cached_property
    def _flow(self) -> Dots:
        return Dots(self._circuit, FLOWS[self._view.flow], self._stills.one_to_a_branch)

    @cached_property
    def _probes(self) -> Probes:
        return Probes(self._circuit, self._view.probes, self._stills.labels)

    def _scene_of(self, state: CircuitState, asking: bool = False) -> Scene:
        if state.step is not self._scene_step:
            self._scene_step, self._scenes = state.step, {}
        if asking not in self._scenes:
            self._scenes[asking] = scene_of(state, asking)
        return self._scenes[asking]

    def _flows(self, scene: Scene) -> bool:
        if scene.solution is None or self._view.flow == "off":
            return False
        return bool(abs(scene.solution.arm_amps).max(initial=0) > least_flow(scene))

    def _paint_walker(self, canvas: Canvas, cell: Cell, entry: str) -> None:
        _corners(canvas, cell, faded(canvas.theme.current.ink, canvas.progress), 0.04)
        rest = 0 if self._circuit.parts[cell].kind in WIRES else 0.8
        point = terminal_point(canvas, cell, entry, 1 - (1 - rest) * canvas.progress)
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(canvas.theme.current.ink)
        canvas.painter.drawEllipse(point, 0.1 * canvas.grid.size, 0.1 * canvas.grid.size)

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


def _group_title(redrawn: Circuit, cell: Cell) -> str:
    if cell not in redrawn.cells_of("resistor"):
        return ""
    return breakable(" ".join(title_lines(redrawn.parts[cell], WrittenNames(redrawn)[cell])))

"""The wires and symbols of one moment, with their glow, charge and arrows."""

from cmath import rect
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product
from math import radians

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient

from chalkgrid.solvers.circuit.editing.linking import core_side
from chalkgrid.solvers.circuit.kinds import (
    SOURCES,
    SWITCHES,
    WIRES,
    Trait,
    has,
    is_indicator,
    rated_watts,
)
from chalkgrid.solvers.circuit.models import MELTED
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import MAX_SIDE, Circuit
from chalkgrid.solvers.circuit.sliders import has_slider
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.colours import (
    HOT_WIRE,
    glow,
    inside_colour,
    light_colour,
    potential_colour,
    series_colours,
)
from chalkgrid.tabs.circuit.drawing.scene import Scene
from chalkgrid.tabs.circuit.drawing.symbols import (
    STROKE,
    Symbol,
    draw_symbol,
    resting_pose,
    round_pen,
    symbol_of,
)
from chalkgrid.tabs.circuit.looks import kinds_where
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.theme import faded, mix

SYMBOLS_FROM_PIXELS = 18
ARROW_LENGTH = 0.17
_LIVE = set(kinds_where(lambda look: look.is_live))
_SHADES = 12
_DIMMEST = 0.25
_RAY_DEGREES = (35,), (22, 42), (16, 30, 45), (13, 24, 35, 47)
_RAYS_ASIDE, _RAYS_ALONG = 0.22, 0.49
"""From a lamp's middle. Its own labels begin just past the first, and a neighbour's the second."""
_MAX_CELLS_IN_ONE_STROKE = 300


class Schematic:
    """Paints with one cell as the unit."""

    def __init__(self, canvas: Canvas, circuit: Circuit, scene: Scene, view: CircuitView) -> None:
        self._canvas, self._circuit, self._scene, self._view = canvas, circuit, scene, view
        self._painter, self._theme = canvas.painter, canvas.theme
        self._width = max(STROKE, 1.3 / canvas.grid.size)
        self._node_colours = self._colours_of_nets()
        is_plotted = circuit.analysis() != "direct" and not view.shows_lanes(circuit)
        self._traced = [trace.cell for trace in view.traces if is_plotted]

    def paint_wiring(self, cells: list[Cell]) -> None:
        """The wires, and the symbols that look the same at every step and under every slider."""
        with self._in_cells():
            if self._canvas.grid.size < SYMBOLS_FROM_PIXELS:
                self._paint_small(cells)
                return
            symbols = {cell: self._symbol(cell) for cell in cells}
            self._paint_short(symbols)
            self._paint_arms(symbols)
            for cell, symbol in symbols.items():
                if not self._is_live(cell):
                    self._painter.translate(cell[1], cell[0])
                    self._paint_symbol(cell, self._circuit.parts[cell], symbol)
                    self._painter.translate(-cell[1], -cell[0])

    def paint_step(self, cells: list[Cell], marked: Container[Cell]) -> None:
        solution, painter = self._scene.solution, self._painter
        with self._in_cells():
            for cell in cells:
                part = self._circuit.parts[cell]
                ways = self._scene.ways_out(cell) if cell in marked or not solution else ""
                if part.kind in WIRES and not ways:
                    continue
                symbol = self._symbol(cell)
                painter.translate(cell[1], cell[0])
                if self._is_live(cell):
                    self._paint_symbol(cell, part, symbol)
                if solution and has(part, Trait.CAPACITIVE) and not solution.is_alternating:
                    self._paint_charge(symbol, (solution.voltage(cell) or 0).real)
                for side in ways:
                    painter.fillPath(_arrow(symbol.arms[side].toTuple()), self._theme.answer.ink)
                painter.translate(-cell[1], -cell[0])

    def _is_live(self, cell: Cell) -> bool:
        part = self._circuit.parts[cell]
        return part.kind in _LIVE or has_slider(part)

    @contextmanager
    def _in_cells(self) -> Iterator[None]:
        painter, grid = self._painter, self._canvas.grid
        painter.save()
        painter.translate(grid.centre((0, 0)))
        painter.scale(grid.size, grid.size)
        yield
        painter.restore()

    def _symbol(self, cell: Cell) -> Symbol:
        part, scene = self._circuit.parts[cell], self._scene
        if part.kind in WIRES:
            return symbol_of(part, ansi=False)
        pose, solution = resting_pose(part, self._view.ansi), scene.solution
        if part.kind in SWITCHES:
            closed = solution.layout.is_closed(cell) if solution else part.closed_at(scene.time)
            pose = pose._replace(is_on=closed)
        elif solution:
            name, level = solution.report(cell) or ("", 0)
            pose = pose._replace(is_on=solution.is_on(cell, MELTED))
            pose = pose._replace(level=level or 0) if name == "charge" else pose
        return symbol_of(part, pose.ansi, pose._replace(facing=core_side(self._circuit, cell)))

    def _colours_of_nets(self) -> Callable[[Cell, str], int] | None:
        """What gives an arm its colour, as a QRgb, where wires are coloured at all."""
        scene, theme = self._scene, self._theme
        if scene.nodes:
            layout, series = scene.nodes.solution.layout, series_colours(theme)
            colours = [
                series[node % len(series)] if 0 <= node < scene.coloured_nodes else theme.muted
                for node in scene.nodes.number.tolist()
            ]
        elif scene.solution and self._view.potentials and not self._canvas.masked:
            solution, layout = scene.solution, scene.solution.layout
            volts = abs(solution.potentials) if solution.is_alternating else solution.potentials
            low = -scene.peak_volts if volts.min(initial=0) < 0 else 0
            shades = np.round(_SHADES * (volts - low) / (scene.peak_volts - low or 1))
            ramp = [potential_colour(theme, shade / _SHADES) for shade in range(_SHADES + 1)]
            colours = [ramp[int(shade)] for shade in shades.clip(0, _SHADES)]
        else:
            return None
        values = [colour.rgb() for colour in colours]
        return lambda cell, side: values[layout.net_at(cell, side)]

    def _paint_short(self, symbols: dict[Cell, Symbol]) -> None:
        """The wire of a short circuit glows red-hot."""
        lines = [
            symbols[cell].arms[side].translated(cell[1], cell[0])
            for cell, side in self._scene.shorted
            if cell in symbols
        ]
        for colour, width in ((self._theme.rejected.fill, 0.26), (HOT_WIRE, 0.11)) if lines else ():
            self._stroke_as_one(lines, round_pen(colour, width))

    def _paint_arms(self, symbols: dict[Cell, Symbol]) -> None:
        colour_of, plain = self._node_colours, self._theme.text.rgb()
        lines: dict[int, list[QLineF]] = defaultdict(list)
        for cell, symbol in symbols.items():
            for side, arm in symbol.arms.items():
                if (cell, side) not in self._scene.shorted:
                    rgb = colour_of(cell, side) if colour_of else plain
                    lines[rgb].append(arm.translated(cell[1], cell[0]))
        for rgb, batch in lines.items():
            pen = round_pen(QColor(rgb), self._width * (1.8 if colour_of else 1))
            if len(symbols) > _MAX_CELLS_IN_ONE_STROKE:
                pen.setCapStyle(Qt.PenCapStyle.SquareCap)
                self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                self._painter.setPen(pen)
                self._painter.drawLines(batch)
                self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            else:
                self._stroke_as_one(batch, pen)

    def _stroke_as_one(self, lines: list[QLineF], pen: QPen) -> None:
        """Flat ends meet without a bump or a seam, so only bends are rounded."""
        path, headings = QPainterPath(), defaultdict(list)
        for line in lines:
            path.moveTo(line.p1())
            path.lineTo(line.p2())
            for point in (line.p1(), line.p2()):
                headings[point.x(), point.y()].append(round(line.angle()) % 180)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(pen.color())
        for (x, y), angles in headings.items():
            if len(angles) == 2 and angles[0] != angles[1]:
                self._painter.drawEllipse(QPointF(x, y), pen.widthF() / 2, pen.widthF() / 2)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        self._painter.strokePath(path, pen)

    def _paint_symbol(self, cell: Cell, part: Part, symbol: Symbol) -> None:
        solution, theme = self._scene.solution, self._theme
        ink, inside = theme.text, theme.panel
        if part.kind in WIRES and self._node_colours:
            ink = QColor(self._node_colours(cell, part.sides[0]))
        if solution and not self._canvas.masked:
            inside = inside_colour(theme, solution, cell)
        if solution and has(part, Trait.LIGHT) and (level := glow(solution, cell)):
            inside = self._paint_glow(part, symbol, level)
            if theme.dark and level > 0.4 and rated_watts(part):
                ink = theme.window
        if cell in self._traced:
            ink = series_colours(theme)[self._traced.index(cell)]
        if part.kind != "wire" or len(part.sides) > 2:
            tint = mix(theme.done.fill, theme.done.ink, 0.3)
            draw_symbol(self._painter, symbol, ink, inside, self._width, tint)

    def _paint_glow(self, part: Part, symbol: Symbol, level: float) -> QColor:
        """The light round a part; the colour of its inside."""
        painter, theme = self._painter, self._theme
        light, middle = light_colour(theme, part), symbol.turn.map(QPointF())
        is_lamp = rated_watts(part) is not None
        painter.setPen(Qt.PenStyle.NoPen)
        if is_lamp:
            # A disc with an edge, whose size outlasts a projector that washes out the shades.
            radius, strength = 0.21 + 0.42 * level, 0.15 + 0.15 * level
            painter.setBrush(faded(light, strength if theme.dark else 2 * strength))
            # Smoothing so pale an edge would not show, and costs more than the rest of the lamp.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawEllipse(middle, radius, radius)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.strokePath(symbol.turn.map(_rays(level)), round_pen(theme.current.ink, 0.028))
        elif not is_indicator(part):
            radius = 0.24 + 0.2 * level
            halo = QRadialGradient(middle, radius)
            halo.setColorAt(0.3, faded(light, level * (0.45 if theme.dark else 0.6)))
            halo.setColorAt(1, faded(light, 0))
            painter.setBrush(halo)
            painter.drawEllipse(middle, radius, radius)
        return mix(theme.panel, light, min(1, _DIMMEST + level))

    def _paint_charge(self, symbol: Symbol, volts: float) -> None:
        """Up to four signs by each plate."""
        count = round(4 * min(1, abs(volts) / (self._scene.peak_volts or 1)))
        for y in (-0.08, 0.08, -0.18, 0.18)[:count]:
            for x, is_plus in ((-0.15, volts > 0), (0.15, volts < 0)):
                role = self._theme.rejected if is_plus else self._theme.read
                self._painter.setPen(round_pen(role.ink, self._width * 0.55))
                middle = symbol.turn.map(QPointF(x, y))
                for half in (QPointF(0.032, 0), QPointF(0, 0.032))[: 1 + is_plus]:
                    self._painter.drawLine(middle - half, middle + half)

    def _paint_small(self, cells: list[Cell]) -> None:
        """Too small for symbols: wires are long thin lines, and a part is a block on them."""
        circuit, theme, colour_of = self._circuit, self._theme, self._node_colours
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._painter.setPen(QPen(theme.text, self._width, c=Qt.PenCapStyle.FlatCap))
        self._painter.drawLines(long_lines(circuit, cells))
        plain, source = theme.muted.rgb(), theme.rejected.ink.rgb()
        blocks: dict[int, list[Cell]] = defaultdict(list)
        for cell in cells:
            part = circuit.parts[cell]
            if part.kind not in WIRES:
                blocks[source if part.kind in SOURCES else plain].append(cell)
            elif colour_of:
                blocks[colour_of(cell, part.sides[0])].append(cell)
        for rgb, batch in blocks.items():
            rows, columns = np.array(batch, float).T.copy()
            self._painter.setPen(QPen(QColor(rgb), 0.45))
            self._painter.drawPointsNp(columns, rows)


def _rays(level: float) -> QPainterPath:
    """More and longer for a brighter lamp, even on a grey print. They keep out of its labels."""
    path = QPainterPath()
    for degrees in _RAY_DEGREES[min(int(level * len(_RAY_DEGREES)), len(_RAY_DEGREES) - 1)]:
        way = rect(1, radians(degrees))
        length = min(0.27 + 0.3 * level, _RAYS_ASIDE / way.imag, _RAYS_ALONG / way.real)
        for x, y in product((way.real, -way.real), (way.imag, -way.imag)):
            path.moveTo(0.25 * x, 0.25 * y)
            path.lineTo(length * x, length * y)
    return path


@cache
def _arrow(arm: tuple[float, float, float, float]) -> QPainterPath:
    """A head near the outer end of an arm, pointing out."""
    line = QLineF(*arm)
    inward = (line.p2() - line.p1()) * (1 / line.length())
    tip, across = line.p1() + inward * 0.01, QPointF(-inward.y(), inward.x()) * 0.08
    base = tip + inward * min(ARROW_LENGTH, line.length() - 0.03)
    path = QPainterPath()
    path.addPolygon(QPolygonF([tip, base + across, base - across]))
    return path


def long_lines(circuit: Circuit, cells: list[Cell]) -> list[QLineF]:
    """Each unbroken run of arms along a row or a column, for a board too small for symbols."""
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

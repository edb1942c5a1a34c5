"""The phasor diagram: each part's voltage, and the source's current."""

from cmath import phase, rect
from collections.abc import Sequence
from itertools import chain, product, repeat
from math import ceil, pi

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.checking import make_part
from chalkgrid.solvers.circuit.kinds import LOADS, PASSIVE, Trait, kinds_with
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.tabs.circuit.drawing.colours import series_colours
from chalkgrid.tabs.circuit.view import CircuitView, trace_name
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import angle, quantity
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.plot import letter_for
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import theme

_MAX_VOLTAGES = 5
_ENTRY_EMS = 2.5


def _as_direct(circuit: Circuit) -> Solution:
    """The same wiring with one battery and equal resistors: which way is downhill in each part."""
    parts = {
        cell: make_part("resistor", circuit.parts[cell].sides, ohms=1)
        for cell in circuit.cells_of(*PASSIVE, *kinds_with(Trait.SINUSOIDAL))
        if len(circuit.parts[cell].sides) == 2
    }
    source = circuit.cells_with(Trait.SINUSOIDAL)[0]
    parts[source] = make_part("battery", parts[source].sides, volts=1, ohms=1)
    return solve_direct(replace(circuit, parts=circuit.parts | parts))


def phasors_of(solution: Solution) -> list[tuple[str, complex, str]]:
    """Names, phasors and units. A load's voltage counts from its end nearer the source's plus."""
    circuit, names = solution.circuit, WrittenNames(solution.circuit)
    source = circuit.cells_with(Trait.SINUSOIDAL)[0]
    supply = -(solution.through(source) or 0j)
    found = [(f"U({names[source]})", solution.voltage(source) or 0j, "V")]
    downhill = _as_direct(circuit)
    for cell in circuit.cells_of(*LOADS):
        if volts := solution.voltage(cell):
            is_backward = (downhill.voltage(cell) or 0).real < 0
            found.append((f"U({names[cell]})", -volts if is_backward else volts, "V"))
    return [*found[:_MAX_VOLTAGES], (f"I({names[source]})", supply, "A")]


class PhasorPanel(Panel[Circuit, CircuitView, CircuitState]):
    stage_ems = 20
    _shown: Solution | None = None
    phasors: Sequence[tuple[str, complex, str]] = ()

    def refresh(self) -> None:
        solution = None if self.tab.masked else self.tab.moment.state.solution
        if solution is not self._shown:
            self._shown = solution
            self.phasors = phasors_of(solution) if solution and solution.is_alternating else ()
        self.setAccessibleName(tr("Phasor diagram"))
        self.setAccessibleDescription("; ".join(" ".join(_legend(*each)) for each in self.phasors))
        self.setMinimumHeight(round(em(self) * _ENTRY_EMS * len(self.phasors)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, unit, area = theme(), letter_for(self), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.phasors:
                waiting = tr("This appears at the end of the working.")
                draw_text(painter, area, waiting, colours.muted, unit)
                return
            # The legend goes under the diagram where that leaves the diagram larger.
            count = len(self.phasors)
            beside = area.adjusted(0, 0, -9.5 * unit, 0)
            above = area.adjusted(0, 0, 0, -_ENTRY_EMS * unit * ceil(count / 2))
            dial = max(beside, above, key=lambda each: min(each.width(), each.height()))
            inks = self._inks()
            _paint_dial(
                Canvas(painter, Grid(1, 1, 0, 0, unit), colours, dial, unit), self.phasors, inks
            )
            for number, (phasor, ink) in enumerate(zip(self.phasors, inks, strict=True)):
                if dial is beside:
                    left, width = dial.right() + unit / 2, 9 * unit
                    top = dial.center().y() + _ENTRY_EMS * unit * (number - count / 2)
                else:
                    left, width = number % 2 * area.width() / 2, area.width() / 2
                    top = dial.bottom() + _ENTRY_EMS * unit * (number // 2)
                for line, text in enumerate(_legend(*phasor)):
                    box = QRectF(left, top + line * unit * 1.15, width, 1.1 * unit)
                    draw_text(painter, box, text, ink, unit, bold=not line, align=0)

    def _inks(self) -> list[QColor]:
        """A part that is traced keeps the colour that it has on the board."""
        circuit, colours = self.tab.problem, series_colours(theme())
        traces = self.tab.view.on(circuit).traces
        traced = {
            trace_name(WrittenNames(circuit), t): ink
            for t, ink in zip(traces, colours, strict=False)
        }
        spare = chain(colours[len(traces) :], repeat(theme().muted))
        voltages = [
            traced[name] if name in traced else next(spare) for name, *_ in self.phasors[:-1]
        ]
        return [*voltages, theme().text]


def _paint_dial(
    canvas: Canvas, phasors: Sequence[tuple[str, complex, str]], inks: list[QColor]
) -> None:
    painter, area, unit = canvas.painter, canvas.area, canvas.em
    middle, radius = area.center(), min(area.width(), area.height()) / 2 - 1.2 * unit
    painter.setPen(QPen(canvas.theme.line, 1))
    for reach in (QPointF(radius, 0), QPointF(0, radius)):
        painter.drawLine(QLineF(middle - reach, middle + reach))
    longest = max(abs(value) for _, value, kind in phasors if kind == "V") or 1
    # The current has a scale of its own, and a thinner arrow.
    ways = [
        radius * value.conjugate() / (longest if kind == "V" else abs(value) / 0.8 or 1)
        for _, value, kind in phasors
    ]
    taken = []
    for (_, _, kind), way, ink in zip(phasors, ways, inks, strict=True):
        tip = QPointF(way.real, way.imag)
        canvas.arrow(middle, middle + tip, ink, 0.22 if kind == "V" else 0.12)
        spots = (middle + tip * (step / 20) for step in range(21))
        taken += [QRectF(spot.x() - 2, spot.y() - 2, 4, 4) for spot in spots]
    for (name, *_), way, ink in zip(phasors, ways, inks, strict=True):
        box = QRectF(0, 0, 1.1 * unit * text_width(name, True) + 1, 1.2 * unit)
        box = _near(middle + QPointF(way.real, way.imag), way, box, area, taken)
        draw_text(painter, box, name, ink, 1.1 * unit, bold=True)
        taken.append(box)


def _near(tip: QPointF, way: complex, box: QRectF, area: QRectF, taken: list[QRectF]) -> QRectF:
    """The box moved to the first free place round an arrow's tip, beginning straight ahead."""
    places = []
    for gap, eighths in product((0.2, 0.9, 1.8, 2.8), (0, 1, -1, 2, -2, 3, -3)):
        out = rect(1, phase(way) + eighths * pi / 4)
        across, down = (side / 2 + gap * box.height() for side in (box.width(), box.height()))
        scale = 1 / max(abs(out.real) / across, abs(out.imag) / down)
        box.moveCenter(tip + QPointF(out.real, out.imag) * scale)
        places.append(QRectF(box))
    return min(places, key=lambda at: (not area.contains(at), sum(map(at.intersects, taken))))


def _legend(name: str, value: complex, unit: str) -> tuple[str, str]:
    return name, f"{quantity(abs(value), unit, 3)}, {angle(value)}"

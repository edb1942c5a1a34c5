"""The phasor diagram: each part's voltage, and the source's current."""

from collections.abc import Sequence
from itertools import chain, repeat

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
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme

_MAX_VOLTAGES = 5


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
    _shown: Solution | None = None
    phasors: Sequence[tuple[str, complex, str]] = ()

    def refresh(self) -> None:
        solution = None if self.tab.masked else self.tab.moment.state.solution
        if solution is not self._shown:
            self._shown = solution
            self.phasors = phasors_of(solution) if solution and solution.is_alternating else ()
        self.setAccessibleName(tr("Phasor diagram"))
        self.setAccessibleDescription("; ".join(" ".join(_legend(*each)) for each in self.phasors))
        self.setMinimumHeight(round(em(self) * 2.3 * len(self.phasors)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, unit, area = theme(), em(self), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.phasors:
                waiting = tr("This appears at the end of the working.")
                draw_text(painter, area, waiting, colours.muted, unit)
                return
            dial = area.adjusted(0, 0, -8 * unit, 0)
            middle, radius = dial.center(), min(dial.width(), dial.height()) / 2 - 4
            painter.setPen(QPen(colours.line, 1))
            painter.drawEllipse(middle, radius, radius)
            for reach in (QPointF(radius, 0), QPointF(0, radius)):
                painter.drawLine(QLineF(middle - reach, middle + reach))
            canvas = Canvas(painter, Grid(1, 1, 0, 0, unit), colours, area, unit)
            longest = max(abs(value) for _, value, kind in self.phasors if kind == "V") or 1
            inks = self._inks()
            top = middle.y() - 1.15 * unit * len(self.phasors)
            for (name, value, kind), ink in zip(self.phasors, inks, strict=True):
                # The current has a scale of its own, and a thinner arrow.
                tip = radius * value / (longest if kind == "V" else abs(value) / 0.9 or 1)
                width = 0.22 if kind == "V" else 0.12
                canvas.arrow(middle, middle + QPointF(tip.real, -tip.imag), ink, width)
                for line, text in enumerate(_legend(name, value, kind)):
                    box = QRectF(
                        dial.right() + unit / 2, top + line * unit * 1.05, 7.5 * unit, unit
                    )
                    draw_text(painter, box, text, ink, unit * 0.9, bold=not line, align=0)
                top += 2.3 * unit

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


def _legend(name: str, value: complex, unit: str) -> tuple[str, str]:
    return name, f"{quantity(abs(value), unit, 3)}, {angle(value)}"

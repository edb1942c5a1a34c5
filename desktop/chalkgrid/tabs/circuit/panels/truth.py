"""The truth table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit import logic
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.panels.channels import SaveButton
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme

_MIN_EMS, _MAX_EMS = 1.2, 2.6


class TruthPanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self._found_for: object = None
        self._rows: list[logic.TruthRow] = []
        self.table = _Table(self._set_inputs)
        bar, step = QWidget(), Button(tr("Step through"), self._step_through, name="step_through")
        row(
            step,
            None,
            SaveButton(tab, self.table, lambda: iter(self.table.lines), "truth"),
            parent=bar,
        )
        column(self.add_controls(bar), (self.table, 1), parent=self).setSpacing(4)

    def refresh(self) -> None:
        circuit, state = self.tab.problem, self.tab.moment.state
        if not logic.has_truth_table(circuit):
            return
        inputs, outputs = logic.inputs_of(circuit), logic.outputs_of(circuit)
        # The table does not depend on how the switches stand, so a flip must not empty it.
        parts = logic.with_inputs(circuit, [False] * len(inputs)).parts
        if parts != self._found_for:
            found = self.tab.findings.get(Fact("truth", partial(logic.truth_table, circuit)))
            self._rows, self._found_for = found or [], parts if found else None
        time = state.tick.time if isinstance(state, Recording) and state.tick else 0
        now = tuple(
            state.solution.layout.is_closed(cell)
            if state.solution
            else circuit.parts[cell].closed_at(time)
            for cell in inputs
        )
        is_filling = isinstance(state, Recording) and circuit == logic.counting(circuit)
        lines = [[WrittenNames(circuit)[cell] for cell in (*inputs, *outputs)]]
        for each in self._rows:
            is_hidden = self.tab.masked or (is_filling and each.inputs > now)
            told = ["?" if is_hidden else _output(values) for values in each.outputs]
            lines.append([*(str(int(level)) for level in each.inputs), *told])
        current = next((n for n, each in enumerate(self._rows, 1) if each.inputs == now), None)
        self.table.show_lines(lines, len(inputs), current)

    def _set_inputs(self, line: int) -> None:
        if 1 <= line <= len(self._rows) and not self.tab.switches.predict:
            self.tab.edit(logic.with_inputs(self.tab.problem, self._rows[line - 1].inputs))

    def _step_through(self) -> None:
        self.tab.edit(logic.counting(self.tab.problem), position=0)
        self.tab.player.seek(0)
        self.tab.player.play()


def _output(values: frozenset[bool | None]) -> str:
    if None in values:
        return "—"
    return tr("holds") if len(values) > 1 else str(int(True in values))


class _Table(QWidget):
    def __init__(self, chosen: Callable[[int], None]) -> None:
        super().__init__()
        self.lines: list[list[str]] = []
        self.current: int | None = None
        self._inputs, self._chosen = 0, chosen
        self.setObjectName("truth_table")
        self.setAccessibleName(tr("Truth table"))

    def show_lines(self, lines: list[list[str]], inputs: int, current: int | None) -> None:
        self.lines, self._inputs, self.current = lines, inputs, current
        self.setAccessibleDescription("; ".join(map(" ".join, lines)))
        self.setMinimumHeight(round(_MIN_EMS * em(self) * len(lines)))
        self.update()

    def line_height(self) -> float:
        return min(self.height() / max(len(self.lines), 1), _MAX_EMS * em(self))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._chosen(int(event.position().y() / self.line_height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = theme(), self.line_height()
        width = self.width() / max(map(len, self.lines), default=1)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.panel)
            if self.current:
                painter.fillRect(
                    QRectF(0, self.current * height, self.width(), height), colours.current.fill
                )
            for line, texts in enumerate(self.lines):
                for place, text in enumerate(texts):
                    ink = (colours.read if place < self._inputs else colours.answer).ink
                    box = QRectF(place * width + 2, line * height, width - 4, height)
                    draw_text(
                        painter, box, text, ink, max(0.55 * height, em(self) * 0.9), bold=not line
                    )
            painter.setPen(QPen(colours.muted, 1))
            painter.drawLine(QLineF(0, height, self.width(), height))
            painter.drawLine(
                QLineF(self._inputs * width, 0, self._inputs * width, height * len(self.lines))
            )

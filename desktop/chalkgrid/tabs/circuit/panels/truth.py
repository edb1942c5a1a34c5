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
from chalkgrid.tabs.circuit.panels.channels import SaveButton, printed
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.style import em, rows_around
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme

_MIN_EMS, _MAX_EMS = 1.3, 5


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
            SaveButton(tab, partial(printed, self.table), lambda: iter(self.table.lines), "truth"),
            parent=bar,
        )
        column(self.add_controls(bar), (self.table, 1), parent=self).setSpacing(4)

    def take_stage(self) -> None:
        super().take_stage()
        self.table.follows = True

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
        self.follows = False
        """Where the lines do not fit, those round the current one show, with no scrolling."""
        self._inputs, self._chosen = 0, chosen
        self.setObjectName("truth_table")
        self.setAccessibleName(tr("Truth table"))

    def show_lines(self, lines: list[list[str]], inputs: int, current: int | None) -> None:
        self.lines, self._inputs, self.current = lines, inputs, current
        self.setAccessibleDescription("; ".join(map(" ".join, lines)))
        self.setMinimumHeight(round(_MIN_EMS * em(self) * (3 if self.follows else len(lines))))
        self.update()

    def line_height(self) -> float:
        return min(self.height() / max(len(self._shown()), 1), _MAX_EMS * em(self))

    def _shown(self) -> list[int]:
        """The numbers of the lines, the heading first."""
        room = int((self.height() + 1) / (_MIN_EMS * em(self))) - 1
        rows = rows_around((self.current or 1) - 1, len(self.lines) - 1, room)
        return [0, *(row + 1 for row in rows)] if self.lines else []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place, shown = int(event.position().y() / self.line_height()), self._shown()
        if 0 <= place < len(shown):
            self._chosen(shown[place])

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height, shown = theme(), self.line_height(), self._shown()
        width = self.width() / max(map(len, self.lines), default=1)
        pixels = max(min(0.55 * height, 0.45 * width), em(self))
        with QPainter(self) as painter:
            for down, line in enumerate(shown):
                if line == self.current:
                    band = QRectF(0, down * height, self.width(), height)
                    painter.fillRect(band, colours.current.fill)
                for place, text in enumerate(self.lines[line]):
                    ink = (colours.read if place < self._inputs else colours.answer).ink
                    box = QRectF(place * width + 2, down * height, width - 4, height)
                    draw_text(painter, box, text, ink, pixels, bold=not line)
            painter.setPen(QPen(colours.muted, 1))
            painter.drawLine(QLineF(0, height, self.width(), height))
            left = self._inputs * width
            painter.drawLine(QLineF(left, 0, left, height * len(shown)))

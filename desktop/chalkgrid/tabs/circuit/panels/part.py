"""Every value of the part under the cursor."""

from functools import partial

from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.parts import FIELDS, RANGES, Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.parts import KINDS, field_text, field_title
from chalkgrid.tabs.circuit.words.units import place, quantity
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.fields import Field
from chalkgrid.widgets.layouts import Flow, column, row

_MOST_FLIPS_LISTED = 8


class PartPanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, actions: CircuitActions) -> None:
        super().__init__(actions.tab)
        self._actions = actions
        self._cell: Cell | None = None
        self._shown: tuple[Cell | None, Circuit] | None = None
        self._title, self._remark = Label(wrap=True), Label(muted=True, wrap=True)
        self._rows: dict[str, tuple[QWidget, Label, Field]] = {}
        for name in dict.fromkeys(["volts", *(n for n in RANGES if n != "seconds")]):
            line, title = QWidget(), Label(wrap=True)
            field = Field("", f"value_{name}", partial(self._take, name), self.tab.notices.refuse)
            field.setAccessibleName(tr("Value"))
            row((title, 1), field, parent=line)
            self._rows[name] = line, title, field
        self._buttons = QWidget()
        Flow(
            Button(tr("Rotate"), actions.rotate, name="rotate_part"),
            Button(tr("Swap the ends"), actions.reverse, name="reverse_part"),
            parent=self._buttons,
        )
        lines = (line for line, _, _ in self._rows.values())
        column(self._title, *lines, self._remark, self._buttons, None, parent=self)

    def refresh(self) -> None:
        cell, circuit = self._actions.board.current_cell, self.tab.problem
        if self._shown and self._shown[0] == cell and self._shown[1] is circuit:
            return
        self._shown, self._cell = (cell, circuit), cell
        part = circuit.parts.get(cell) if cell else None
        if cell and part:
            name = f"{tr(KINDS[part.kind])} {circuit.names.get(cell, '')}".strip()
            self._title.setText(f"{name}, {place(cell)}")
        else:
            self._title.setText(tr("Click a part to see and change its values."))
        for name, (line, title, field) in self._rows.items():
            has_it = part is not None and name in FIELDS[part.kind]
            line.setVisible(has_it)
            if part and has_it:
                title.setText(field_title(part.kind, name))
                field.setAccessibleName(title.text())
                field.show_value(field_text(part, name))
        self._buttons.setVisible(part is not None)
        self._remark.setText(_remark(part) if part else "")

    def _take(self, name: str, text: str) -> None:
        if self._cell:
            self._actions.set_value(self._cell, text, name)


def _remark(part: Part) -> str:
    if part.flips:
        times = "; ".join(quantity(time, "s") for time in part.flips[:_MOST_FLIPS_LISTED])
        return tr("Flipped at {times}", times=times + "…" * (len(part.flips) > _MOST_FLIPS_LISTED))
    if any(name.startswith("max_") for name in FIELDS[part.kind]):
        return tr("Past its rating a part is marked as overloaded; 0 means no limit.")
    return ""

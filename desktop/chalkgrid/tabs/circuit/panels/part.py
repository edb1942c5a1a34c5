"""Every value of the part under the cursor."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.checking import fields_of
from chalkgrid.solvers.circuit.kinds import WIRES, WORKED_BY, Trait, model_of
from chalkgrid.solvers.circuit.parts import RANGES, SIDES, Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.view import QUANTITIES, CircuitView
from chalkgrid.tabs.circuit.words.fields import (
    FUNCTION_NAMES,
    SLIDER_ENDS,
    field_text,
    field_title,
    zero_word,
)
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import kind_title
from chalkgrid.tabs.circuit.words.units import place, quantity
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.controls import Button, Check, Choice, Label
from chalkgrid.widgets.fields import Field
from chalkgrid.widgets.layouts import Flow, column, row

_MAX_FLIPS_LISTED = 8


class PartPanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, actions: CircuitActions) -> None:
        super().__init__(actions.tab)
        self._actions = actions
        self._cell: Cell | None = None
        self._shown: tuple[Cell | None, Circuit] | None = None
        self._title, self._remark = Label(wrap=True), Label(muted=True, wrap=True)
        self._fields = {
            name: Field(
                tr("Value"), f"value_{name}", partial(self._take, name), self.tab.notices.refuse, 8
            )
            for name in (*RANGES, *SLIDER_ENDS, "core", "name")
        }
        self._choices = {
            name: Choice[str](tr("Value"), {}, partial(self._set, name), f"value_{name}")
            for name in ("function", WORKED_BY)
        }
        self._checks = {
            name: Check("", partial(self._set, name), f"value_{name}")
            for name in ("rms", "closed", "burns_out")
        }
        self._rows: dict[str, tuple[QWidget, Label]] = {}
        for name, control in (*self._choices.items(), *self._fields.items()):
            self._rows[name] = line, title = QWidget(), Label(wrap=True)
            row((title, 1), control, parent=line)
        self._third = Check(tr("Three inputs"), self._set_third_input, "third_input")
        self._trace = Button("", self._trace_report, name="trace_report")
        self._reverse = Button(tr("Swap the ends"), actions.reverse, name="reverse_part")
        self._buttons = QWidget()
        Flow(
            Button(tr("Rotate"), actions.rotate, name="rotate_part"),
            self._reverse,
            self._trace,
            parent=self._buttons,
        )
        lines = (line for line, _ in self._rows.values())
        checks = *self._checks.values(), self._third
        column(self._title, *lines, *checks, self._remark, self._buttons, None, parent=self)

    def refresh(self) -> None:
        cell, circuit = self._actions.board.current_cell, self.tab.problem
        if self._shown and self._shown[0] == cell and self._shown[1] is circuit:
            return
        self._shown, self._cell = (cell, circuit), cell
        part = circuit.parts.get(cell) if cell else None
        fields = set(fields_of(part.kind)) if part else set()
        if cell not in circuit.names:
            fields.discard("name")
        if not (circuit.cells_with(Trait.WORKS_CONTACTS) or (part and part.relay)):
            fields.discard(WORKED_BY)
        if not (part and part.slider):
            fields -= set(SLIDER_ENDS)
        for name, (line, _) in self._rows.items():
            line.setVisible(name in fields)
        for name, check in self._checks.items():
            check.setVisible(name in fields)
        self._third.setVisible(part is not None and part.function not in ("", "not"))
        self._buttons.setVisible(part is not None)
        self._remark.setText(_remark(circuit, cell) if cell and part else "")
        if cell and part:
            self._show_part(circuit, cell, fields)
        else:
            self._title.setText(tr("Click a part to see and change its values."))

    def _show_part(self, circuit: Circuit, cell: Cell, fields: set[str]) -> None:
        part, own_name = circuit.parts[cell], WrittenNames(circuit).get(cell, "")
        self._title.setText(f"{kind_title(part)} {own_name}".strip() + f", {place(cell)}")
        for name in fields & self._rows.keys():
            self._rows[name][1].setText(field_title(part, name))
            (self._fields.get(name) or self._choices[name]).setAccessibleName(
                field_title(part, name)
            )
        for name in fields & self._fields.keys():
            text, word = field_text(part, name), zero_word(part, name)
            self._fields[name].setPlaceholderText(own_name if name == "name" else word)
            self._fields[name].show_value("" if text == word else text)
        for name in fields & self._choices.keys():
            self._choices[name].show_items(_options(circuit, part, name))
            self._choices[name].show_value(getattr(part, name))
        for name in fields & self._checks.keys():
            self._checks[name].setText(field_title(part, name))
            self._checks[name].setAccessibleName(field_title(part, name))
            self._checks[name].show_value(getattr(part, name))
        self._third.show_value(len(part.sides) == len(SIDES))
        self._reverse.setVisible(part.kind not in WIRES and len(part.sides) > 1)
        report = model_of(part).report if circuit.analysis() == "transient" else None
        self._trace.setVisible(report is not None)
        if report:
            self._trace.show_title(tr(QUANTITIES[report.name].title))

    def _take(self, name: str, text: str) -> None:
        if self._cell:
            word = zero_word(self.tab.problem.parts[self._cell], name)
            is_zero = word and text.strip() in ("", word)
            self._actions.set_value(self._cell, "0" if is_zero else text, name)

    def _set(self, name: str, value: object) -> None:
        try:
            if self._cell:
                self._actions.set_field(self._cell, name, value)
        except InputError as error:
            self.tab.notices.refuse(error, self._cell)

    def _set_third_input(self, has_it: bool) -> None:
        if self._cell:
            sides = self.tab.problem.parts[self._cell].sides
            free = "".join(side for side in SIDES if side not in sides)
            self._set("sides", sides[:2] + free * has_it + sides[-1])

    def _trace_report(self) -> None:
        if self._cell and (report := model_of(self.tab.problem.parts[self._cell]).report):
            self._actions.trace(self._cell, report.name)
            self.tab.set_view(replace(self.tab.view, panel="scope"))


def _options(circuit: Circuit, part: Part, field: str) -> dict[str, str]:
    if field == "function":
        fitting = (name for name in FUNCTION_NAMES if (name == "not") == (part.function == "not"))
        return {name: tr(FUNCTION_NAMES[name]) for name in fitting}
    relays = [circuit.names[cell] for cell in circuit.cells_with(Trait.WORKS_CONTACTS)]
    return {"": tr("a hand")} | {name: name for name in (*relays, part.relay) if name}


def _remark(circuit: Circuit, cell: Cell) -> str:
    part = circuit.parts[cell]
    if part.relay and not circuit.relays_of(cell):
        return tr("There is no relay called {name}, so this contact never moves.", name=part.relay)
    if part.flips:
        times = "; ".join(quantity(time, "s") for time in part.flips[:_MAX_FLIPS_LISTED])
        return tr(
            "Flipped at {times}", times=times + ("…" if len(part.flips) > _MAX_FLIPS_LISTED else "")
        )
    remark = LOOKS[part.kind].remark
    return tr(remark) if remark else ""

"""The dialog in which a teacher turns a working circuit into a level."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.examples.sketch import part
from chalkgrid.solvers.circuit.game.checking import MAX_LETTERS
from chalkgrid.solvers.circuit.game.making import Recipe, Wires, level_from, usual_recipe
from chalkgrid.solvers.circuit.game.rules import unmarked
from chalkgrid.solvers.circuit.kinds import Trait
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import Stocked, cells_in
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.game.goal_list import GoalList
from chalkgrid.tabs.circuit.words.fields import shown_values
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import typed_field
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.widgets.controls import Check, Choice, Label, plain_tip, plain_title
from chalkgrid.widgets.form import ok_and_cancel
from chalkgrid.widgets.layouts import Flow, column, scrolling
from chalkgrid.widgets.messages import describe
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme

MAX_PARTS = 30


def require_small(circuit: Circuit) -> None:
    if not 1 <= len(circuit.names) <= MAX_PARTS:
        raise InputError(
            "Build a circuit that works, of at most {most} parts. A level is made from it.",
            most=MAX_PARTS,
        )


def ask_level(parent: QWidget, circuit: Circuit) -> Circuit | None:
    """Raises `InputError` for a board that is empty or too large."""
    require_small(circuit)
    dialog = _Maker(parent, circuit)
    dialog.exec()
    dialog.deleteLater()
    return dialog.made


class _Maker(QDialog):
    def __init__(self, parent: QWidget, circuit: Circuit) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Make a level"))
        self.setObjectName("level_maker")
        self.made: Circuit | None = None
        self._circuit, usual = circuit, usual_recipe(circuit)
        self._title, self._hint = _line("maker_title"), _line("maker_hint")
        self._extra = _line("maker_extra", tr("For example: 100; 470; 1k"))
        self._goals = GoalList(circuit, usual.goals, self._keep_pinned)
        self._any_value = Check(tr("The pupil chooses their values"), lambda _: None, "maker_any")
        self._stock = {
            cell: Check(self._name(cell), lambda _: None, f"maker_stock_{circuit.names[cell]}")
            for cell in circuit.names
        }
        for cell, check in self._stock.items():
            check.show_value(cell in usual.taken)
        wires: dict[Wires, str] = {
            "removed": tr("are taken away"),
            "loose": tr("stay, and can be erased"),
            "locked": tr("stay, and are locked"),
        }
        self._wires = Choice(tr("Wires"), wires, lambda _: None, "maker_wires")
        self._fault = Choice(tr("Fault"), self._faults(), self._fault_chosen, "maker_fault")
        self._error = Label(wrap=True)
        self._error.setObjectName("maker_error")
        self._error.setStyleSheet(f"color: {theme().rejected.ink.name()}")
        self._lay_out()
        self._keep_pinned()

    def _lay_out(self) -> None:
        inside, stock = QWidget(), QWidget()
        Flow(*self._stock.values(), parent=stock)
        form = QFormLayout(inside)
        form.setContentsMargins(0, 0, 0, 0)
        for title, field in (
            (tr("Title"), self._title),
            (tr("Goals"), self._goals),
            (tr("Fault"), self._fault),
            (tr("Into the stock"), stock),
            ("", self._any_value),
            (tr("More resistors"), self._extra),
            (tr("Wires"), self._wires),
            (tr("Hint"), self._hint),
        ):
            field.setAccessibleName(title or field.accessibleName())
            form.addRow(Label(title), field)
        buttons = ok_and_cancel(self._make, self.reject)
        about = tr(
            "The circuit on the board is the answer. Choose what must come true, and what the "
            "pupil gets to start with. Parts that stay on the board are locked."
        )
        note = Label(about, muted=True, wrap=True)
        column(
            note, (scrolling(inside), 1), self._error, buttons, parent=self, margin=em() * 3 // 4
        )
        self.resize(QSize(44 * em(), 35 * em()).boundedTo(self.screen().availableSize() * 0.92))

    def _name(self, cell: Cell) -> str:
        name, values = WrittenNames(self._circuit)[cell], shown_values(self._circuit.parts[cell])
        return plain_title(f"{name} ({values[0]})" if values else name)

    def _faults(self) -> dict[tuple[Cell, str] | None, str]:
        faults: dict[tuple[Cell, str] | None, str] = {None: tr("none")}
        names = WrittenNames(self._circuit)
        for cell in self._circuit.cells_with(Trait.BREAKABLE):
            faults[cell, "open"] = tr("a break in {part}", part=names[cell])
            faults[cell, "short"] = tr("a short in {part}", part=names[cell])
        return faults

    def _fault_chosen(self, fault: tuple[Cell, str] | None) -> None:
        """A circuit to be mended is usually given whole."""
        if fault:
            self._wires.show_value("locked")
            for check in self._stock.values():
                check.show_value(False)

    def _keep_pinned(self) -> None:
        pinned = {cell for goal in self._goals.ticked() for cell in cells_in(goal)}
        for cell, check in self._stock.items():
            check.setEnabled(cell not in pinned)
            check.show_value(check.isChecked() and cell not in pinned)
            check.setToolTip(
                plain_tip(tr("A goal speaks of it, so it stays.") if cell in pinned else "")
            )

    def _make(self) -> None:
        try:
            self.made = level_from(self._circuit, self._recipe())
        except InputError as error:
            self._error.setText(describe(error))
        else:
            self.accept()

    def _recipe(self) -> Recipe:
        texts = (text for text in self._extra.text().split(";") if text.strip())
        extra = [part("resistor", "WE", ohms=typed_field(text, "ohms")) for text in texts]
        return Recipe(
            self._goals.goals(),
            [cell for cell, check in self._stock.items() if check.isChecked()],
            self._wires.value,
            self._fault.value,
            list(map(Stocked, extra)),
            self._title.text().strip(),
            list(filter(None, [self._hint.text().strip()])),
            self._any_value.isChecked(),
        )


def _line(name: str, placeholder: str = "") -> QLineEdit:
    line = QLineEdit(maxLength=MAX_LETTERS, placeholderText=placeholder)
    line.setObjectName(name)
    return line


def make_level(tab: CircuitTab, parent: QWidget) -> None:
    """The level is a new document, so that saving it never overwrites its answer."""
    try:
        made = ask_level(parent, unmarked(tab.problem))
    except InputError as error:
        tab.notices.refuse(error)
        return
    if made:
        tab.switch_to(Example("", lambda: made, {"tool": "wire"}))
        tab.document.store(None, None)
        tab.refresh()
        tab.notices.say(tr("Save this level to give it out. Undo brings back its answer."))

"""What a right click on a part offers."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLineEdit, QMenu

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.checking import MAX_LETTERS, values_of
from chalkgrid.solvers.circuit.editing.leads import is_locked
from chalkgrid.solvers.circuit.game.rules import has_free_value, is_fixed
from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.asking import QuestionMenus, add_entry
from chalkgrid.tabs.circuit.bench import Bench
from chalkgrid.tabs.circuit.tools import RESISTANCES
from chalkgrid.tabs.circuit.words.fields import field_title, main_field
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.form import ask_form


class PartMenu:
    def __init__(self, actions: CircuitActions, bench: Bench) -> None:
        self._actions, self._tab, self._bench = actions, actions.tab, bench
        self._menu: QMenu | None = None

    def pop_up(self, cell: Cell, at: QPoint) -> None:
        if self._menu:
            self._menu.deleteLater()
        self._menu = menu = QMenu(self._actions.board)
        menu.setObjectName("part_menu")
        asking = QuestionMenus(self._actions).add_for_part
        for section in (
            self._values,
            asking,
            self._lab,
            self._turning,
            self._traces,
            self._deleting,
        ):
            section(menu, cell)
            menu.addSeparator()
        menu.popup(at)

    def _values(self, menu: QMenu, cell: Cell) -> None:
        circuit, board = self._tab.problem, self._actions.board
        part = circuit.parts[cell]
        field = main_field(part.kind)
        if field and field != "name" and has_free_value(circuit, cell):
            title, within = field_title(part, field), menu
            if part.kind == "resistor":
                within = QMenu(title, menu)
                menu.addMenu(within)
                for ohms in RESISTANCES:
                    choose = partial(self._set, cell, "ohms", ohms)
                    is_own = ohms == part.ohms and not part.hidden
                    add_entry(within, f"part_ohms_{ohms}", quantity(ohms, "Ω"), choose, is_own)
                title = tr("Another value")
            add_entry(
                within, "part_value", f"{title}…\tF2", lambda: board.edit(board.currentIndex())
            )
        if cell in circuit.names:
            add_entry(menu, "part_name", tr("Name") + "…", partial(self._rename, cell))
        if self._tab.view.feedback:  # A pupil's task has no panels.
            add_entry(menu, "part_panel", tr("All its values"), self._show_panel)

    def _lab(self, menu: QMenu, cell: Cell) -> None:
        circuit, bench = self._tab.problem, self._bench
        part = circuit.parts[cell]
        if circuit.puzzle or not (fields := values_of(part.kind)):
            return
        title = tr("Show the value") if part.hidden else tr("Hide the value")
        secrets = [] if part.hidden else bench.usual_secrets(cell)
        add_entry(menu, "part_hide", title, partial(bench.hide, cell, secrets))
        within = menu
        if len(fields) > 1:
            menu.addMenu(within := QMenu(tr("Slider"), menu))
        for field in fields:
            has_it = part.slider == field
            title = tr("Slider") if within is menu else field_title(part, field)
            toggle = partial(bench.give_slider, cell, "" if has_it else field)
            add_entry(within, f"part_slider_{field}", title, toggle, has_it)

    def _turning(self, menu: QMenu, cell: Cell) -> None:
        if not is_locked(self._tab.problem, cell):
            add_entry(menu, "part_rotate", tr("Rotate") + "\tR", self._actions.rotate)
            part = self._tab.problem.parts[cell]
            if part.kind not in WIRES and len(part.sides) > 1:
                add_entry(menu, "part_reverse", tr("Swap the ends") + "\tF", self._actions.reverse)

    def _traces(self, menu: QMenu, cell: Cell) -> None:
        if cell not in self._tab.problem.names or self._actions.watching() not in (
            "scope",
            "response",
        ):
            return
        titles = {
            "voltage": tr("Trace its voltage") + "\tT",
            "current": tr("Trace its current") + "\tShift+T",
        }
        for what, title in titles.items():
            is_kept = Trace(cell, what) in self._actions.kept_traces()
            add_entry(
                menu, f"part_{what}", title, partial(self._actions.trace, cell, what), is_kept
            )

    def _deleting(self, menu: QMenu, cell: Cell) -> None:
        circuit = self._tab.problem
        if not is_fixed(circuit, cell) or circuit.parts[cell].spare:
            add_entry(
                menu, "part_delete", tr("Delete") + "\tDel", partial(self._actions.erase, [cell])
            )

    def _set(self, cell: Cell, field: str, value: object) -> None:
        try:
            if cell in self._tab.problem.parts:
                self._actions.set_field(cell, field, value)
        except InputError as error:
            self._tab.notices.refuse(error, cell)

    def _rename(self, cell: Cell) -> None:
        name = self._tab.problem.names.get(cell, "")
        line = QLineEdit(name, maxLength=MAX_LETTERS)
        line.setAccessibleName(tr("Name"))
        line.selectAll()
        if ask_form(self._actions.board, tr("Name"), [line]) and line.text().strip() != name:
            self._set(cell, "name", line.text().strip())

    def _show_panel(self) -> None:
        self._tab.set_view(replace(self._tab.view, panel="part"))

"""The menus in which a teacher chooses the question: what to find, and what will be changed."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import SWITCHES
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import (
    altered,
    chosen,
    main_field,
    quantities_of,
    quantities_of_whole,
    value_of,
)
from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.solvers.circuit.sought import Alteration, Sought
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.trends.comparing import posed_change
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.words.fields import shown_fields
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import kind_title
from chalkgrid.tabs.circuit.words.sought import change_sentence, sought_title
from chalkgrid.tabs.circuit.words.units import quantity, typed_field
from chalkgrid.widgets.controls import make_action, plain_title
from chalkgrid.widgets.form import ask_form

_MAX_PARTS_LISTED = 16


def add_entry(
    menu: QMenu, name: str, title: str, act: Callable[[], object], ticked: bool | None = None
) -> QAction:
    action = make_action(menu, name, plain_title(title), act)
    action.setCheckable(ticked is not None)
    action.setChecked(bool(ticked))
    menu.addAction(action)
    return action


def can_be_asked(circuit: Circuit) -> bool:
    """A level has its goals, a lab its hidden values, and a rectifier no steady state."""
    return not (circuit.puzzle or circuit.hidden) and circuit.steady_analysis() is not None


class QuestionMenus:
    def __init__(self, actions: CircuitActions) -> None:
        self._actions, self._tab = actions, actions.tab

    def fill_unknowns(self, menu: QMenu) -> None:
        """The selected part comes first, then the whole circuit, then each of the other parts."""
        circuit, selected = self._tab.problem, self._actions.selected_cell
        solution, names = _at_rest(circuit), WrittenNames(circuit)
        if selected in names and selected:
            self._add_unknowns(menu, quantities_of(circuit, selected), solution)
            menu.addSeparator()
        whole = [each for each in circuit.find if not each.name]
        offered = [*(quantities_of_whole(solution) if solution else ()), *whole]
        self._add_unknowns(menu, list(dict.fromkeys(offered)), solution)
        menu.addSeparator()
        for cell in sorted(names, key=circuit.names.__getitem__)[:_MAX_PARTS_LISTED]:
            if cell != selected and (own := quantities_of(circuit, cell)):
                title = f"{kind_title(circuit.parts[cell])} {names[cell]}"
                menu.addMenu(within := QMenu(plain_title(title), menu))
                self._add_unknowns(within, own, solution)
        if len(names) > _MAX_PARTS_LISTED:
            menu.addAction(tr("Click any other part first")).setEnabled(False)
        menu.addSeparator()
        usual = partial(self._ask, (), circuit.change)
        add_entry(menu, "find_usual", tr("The usual question"), usual, not chosen(circuit))

    def fill_changes(self, menu: QMenu) -> None:
        """The switches and the sliders, and the value of the selected part."""
        circuit, selected = self._tab.problem, self._actions.selected_cell
        cells = [*circuit.cells_of(*SWITCHES), *(slider.cell for slider in sliders_of(circuit))]
        cells = [selected, *cells] if selected in circuit.names and selected else cells
        changes = [each for cell in cells[:_MAX_PARTS_LISTED] for each in _changes(circuit, cell)]
        self._add_changes(menu, [*changes, *filter(None, [posed_change(circuit)])])
        if menu.isEmpty():
            menu.addAction(tr("Put in a switch or a rheostat, or click a part")).setEnabled(False)
        menu.addSeparator()
        stop = partial(self._ask, circuit.find, None)
        add_entry(menu, "change_none", tr("Nothing changes"), stop, not posed_change(circuit))

    def add_for_part(self, menu: QMenu, cell: Cell) -> None:
        circuit = self._tab.problem
        if not (can_be_asked(circuit) and cell in circuit.names):
            return
        if own := quantities_of(circuit, cell):
            menu.addMenu(within := QMenu(tr("Find"), menu))
            self._add_unknowns(within, own, _at_rest(circuit))
        if changes := list(_changes(circuit, cell)):
            menu.addMenu(within := QMenu(tr("Rises, falls or stays?"), menu))
            self._add_changes(within, changes)

    def _add_unknowns(self, menu: QMenu, offered: list[Sought], solution: Solution | None) -> None:
        """One that the circuit leaves undefined is grey."""
        circuit = self._tab.problem
        for usual in offered:
            twins = (s for s in chosen(circuit) if (s.letter, s.name) == (usual.letter, usual.name))
            sought = next(twins, usual)
            title = f"{sought_title(circuit, sought)}\t{WrittenNames(circuit).sought(sought)}"
            toggle, is_chosen = partial(self._toggle, sought), sought in circuit.find
            entry = add_entry(menu, f"find_{usual}", title, toggle, is_chosen)
            entry.setEnabled(is_chosen or _is_defined(solution, sought))

    def _add_changes(self, menu: QMenu, changes: list[Alteration]) -> None:
        circuit = self._tab.problem
        for change in dict.fromkeys(changes):
            is_posed = change == posed_change(circuit)
            ask = partial(self._ask, circuit.find, None if is_posed else change)
            name = f"change_{change.name}" + ("" if change.value is None else f"={change.value:g}")
            add_entry(menu, name, change_sentence(circuit, change).rstrip("."), ask, is_posed)

    def _ask(self, find: Sequence[Sought], change: Alteration | None) -> None:
        """A new question is about the steady state, and gets its own solution."""
        tab, circuit = self._tab, self._tab.problem
        is_new = bool(set(find) - set(circuit.find)) or change not in (None, circuit.change)
        asked = partial(replace, circuit, find=tuple(find), change=change)
        if is_new:
            regime = "auto" if circuit.regime == "switch-on" else circuit.regime
            asked = partial(asked, method="auto", regime=regime, fits_span=True)
        # A change waits at its first step, where the class sees the readings and is asked.
        if tab.attempt(asked, position=1 if change else None) and is_new:
            tab.set_view(dataclasses.replace(tab.view, panel="working"))

    def _toggle(self, sought: Sought) -> None:
        circuit = self._tab.problem
        if sought in circuit.find:
            self._ask([each for each in circuit.find if each != sought], circuit.change)
            return
        if sought.seconds:
            line = QLineEdit(quantity(sought.seconds, "s"))
            line.setAccessibleName(tr("How long the current flows"))
            line.selectAll()
            if not ask_form(self._actions.board, tr("Find"), [line]):
                return
            try:
                sought = replace(sought, seconds=typed_field(line.text(), "seconds"))
            except InputError as error:
                self._tab.notices.refuse(error)
                return
        self._ask([*circuit.find, sought], circuit.change)


def _at_rest(circuit: Circuit) -> Solution | None:
    """Quick, for it does not follow the circuit in time. It only tells what may be asked."""
    is_direct = circuit.steady_analysis() == "direct"
    with suppress(NoAnswerError, SingularError, InputError):
        return (
            (solve_direct if is_direct else solve_alternating)(circuit) if circuit.parts else None
        )
    return None


def _is_defined(solution: Solution | None, sought: Sought) -> bool:
    with suppress(InputError):
        return solution is not None and value_of(solution, sought) >= 0
    return False


def _changes(circuit: Circuit, cell: Cell) -> Iterator[Alteration]:
    """A switch flips, a slider goes half way to either end, and a value is doubled or halved."""
    part, name = circuit.parts[cell], circuit.names[cell]
    slider = next((each for each in sliders_of(circuit) if each.cell == cell), None)
    field = main_field(part)
    values: list[float | None] = []
    if part.kind in SWITCHES:
        values = [] if part.relay else [None]
    elif slider:
        share = slider.share(circuit)
        values = [slider.value_at((share + 1) / 2), slider.value_at(share / 2)]
    elif field and field in shown_fields(part):
        values = [getattr(part, field) * 2, getattr(part, field) / 2]
    for change in (Alteration(name, value) for value in values):
        with suppress(InputError):
            if altered(circuit, change) != circuit:
                yield change

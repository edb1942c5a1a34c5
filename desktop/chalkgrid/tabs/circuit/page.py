"""The controls, the palette and the panels of Circuit."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtWidgets import QMenu, QWidget

from chalkgrid.files.lessons import TaskKind
from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment
from chalkgrid.solvers.circuit.editing.cells import resized
from chalkgrid.solvers.circuit.game.rules import restarted, unmarked, within_locks
from chalkgrid.solvers.circuit.kinds import METERS
from chalkgrid.solvers.circuit.logic import has_levels, has_truth_table
from chalkgrid.solvers.circuit.problem import MAX_SIDE, Analysis, Circuit, Method
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.timing import choose_timing
from chalkgrid.solvers.circuit.trends.comparing import posed_change
from chalkgrid.tabs.circuit.actions import OFFERED_OHMS, CircuitActions
from chalkgrid.tabs.circuit.asking import QuestionMenus, can_be_asked
from chalkgrid.tabs.circuit.bench import Bench
from chalkgrid.tabs.circuit.listing import has_listing
from chalkgrid.tabs.circuit.panels.logic import LogicPanel
from chalkgrid.tabs.circuit.panels.part import PartPanel
from chalkgrid.tabs.circuit.panels.phasors import PhasorPanel
from chalkgrid.tabs.circuit.panels.readings import ReadingsPanel
from chalkgrid.tabs.circuit.panels.response import ResponsePanel
from chalkgrid.tabs.circuit.panels.scope import ScopePanel
from chalkgrid.tabs.circuit.panels.truth import TruthPanel
from chalkgrid.tabs.circuit.panels.working import WorkingPanel
from chalkgrid.tabs.circuit.rail import Rails
from chalkgrid.tabs.circuit.sliding import SlidingInput
from chalkgrid.tabs.circuit.tools import stock_of
from chalkgrid.tabs.circuit.view import FLOWS, CircuitView, FlowName
from chalkgrid.tabs.circuit.words.steps import method_titles
from chalkgrid.tabs.circuit.words.units import quantity, typed_field
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.tabs.frame.page import Page
from chalkgrid.widgets.controls import Button, Check, Choice
from chalkgrid.widgets.fields import Field, SizePair

_MIN_SIZE = 3, 5


class CircuitPage(Page[Circuit, CircuitView, CircuitState]):
    board_percent = 65

    def build(self) -> None:
        tab = self.tab

        self._offered_for: Circuit | None = None

        self._actions = CircuitActions(tab, self.board, self._watching)
        self._bench = Bench(tab)
        self._rails = Rails(self._actions, self.add_tools)
        self._input = SlidingInput(self._actions, self._rails.open_drawer, self._bench)
        tab.model.input = self._input
        self._build_controls()
        self._build_menu()
        self.panels.add("working", tr("Working"), lambda: WorkingPanel(tab))
        # Those that come and go stand last, so that they move no other.
        self.panels.add("part", tr("Part"), lambda: PartPanel(self._actions))
        self.panels.add("scope", tr("Scope"), lambda: ScopePanel(tab))
        self.panels.add("logic", tr("Logic analyser"), lambda: LogicPanel(tab))
        self.panels.add("truth", tr("Truth table"), lambda: TruthPanel(tab))
        self.panels.add("phasors", tr("Phasors"), lambda: PhasorPanel(tab))
        self.panels.add("response", tr("Response"), lambda: ResponsePanel(tab))
        self.panels.add("readings", tr("Readings"), lambda: ReadingsPanel(self._bench))
        self.add_code()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        cell = self.board.current_cell if self.board.hasFocus() else None
        if event.reason() == event.Reason.Keyboard and cell and self._input.has_menu(cell):
            at = self.board.viewport().mapToGlobal(self.board.grid.centre(cell).toPoint())
            self._input.part_menu.pop_up(cell, at)
        else:
            super().contextMenuEvent(event)

    def _build_controls(self) -> None:
        self._size = self.add_size(SizePair(_MIN_SIZE, MAX_SIDE, self._resize))
        menus = QuestionMenus(self._actions)
        self._asking = [
            self._add_menu_button(tr("Find"), "find", menus.fill_unknowns),
            self._add_menu_button(tr("Rises or falls?"), "change", menus.fill_changes),
        ]
        methods = method_titles()
        self._from_rest = self.add_control(
            Check(tr("From switch-on"), self._set_regime, "from_switch_on")
        )
        self._method = self.add_control(Choice(tr("Method"), methods, self._set_method, "method"))
        self._times: dict[str, Field] = {}
        for name, title in (("span", tr("Span")), ("step", tr("Time step"))):
            take = partial(self._set_time, name)
            self._times[name] = Field(title, name, take, self.tab.notices.refuse, 5.9)
            self._times[name].setToolTip(tr("Leave it empty to let the circuit choose."))
            self.add_control(self._times[name], title)

    def _add_menu_button(self, title: str, name: str, fill: Callable[[QMenu], None]) -> Button:
        """Its menu is filled as it opens."""
        menu = QMenu(self)

        def refill() -> None:
            for within in menu.findChildren(QMenu):
                within.deleteLater()
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)
        return self.add_control(Button(title, menu=menu, name=name))

    def _build_menu(self) -> None:
        actions = self._actions
        self._find = self.add_action("find_part", tr("All parts…") + "\tQ", self._rails.open_drawer)
        self.add_action("rotate", tr("Rotate") + "\tR", actions.rotate)
        self.add_action("reverse", tr("Swap the ends") + "\tF", actions.reverse)
        self.add_action("clear_board", tr("Clear the board"), self._clear)
        self._forget = self.add_action(
            "forget_flips", tr("Forget the switches' flips"), actions.forget_flips
        )
        self._unprobe = self.add_action(
            "remove_probes", tr("Remove the probes"), partial(actions.set_probes, ())
        )
        self.add_action("figure", tr("Picture for a test paper…"), self._open_figure)
        self._make = self.add_action("make_level", tr("Make a level…"), self._make_level)
        self._of_a_level = [
            self.add_action(name, title, partial(self._change_level, change))
            for name, title, change in (
                ("restart_level", tr("Start again"), restarted),
                ("leave_level", tr("Unlock this level"), unmarked),
            )
        ]
        self.menu.addSeparator()
        self._flows: dict[FlowName, QAction] = {}
        titles = tr("Dots show the current"), tr("Dots show the electrons"), tr("No dots")
        for flow, title in zip(FLOWS, titles, strict=True):
            choose = partial(self._set_flow, flow)
            self._flows[flow] = self.add_action(f"flow_{flow}", title, choose)
            self._flows[flow].setCheckable(True)
        self.menu.addSeparator()
        self.add_switch("potentials", tr("Colour wires by potential"))
        self.add_switch("voltages", tr("Voltages on parts"))
        self.add_switch("instruments", tr("Large meters and sliders"))
        self.add_switch("dials", tr("Meters with a dial"))
        self.add_switch("ansi", tr("ANSI symbols"))
        self._on_board = self.add_switch("plot_on_board", tr("Traces under the circuit"))

    def _open_figure(self) -> None:
        from chalkgrid.tabs.circuit.figure_dialog import FigureDialog

        if posed_change(self.tab.problem):
            self.tab.player.seek(1)  # The figure is of the circuit before its change.
        FigureDialog(self.tab, self).open()

    def _watching(self) -> str:
        built = self.panels.built
        plots = (name for name in ("scope", "response", "logic") if name in built)
        return next((name for name in plots if built[name].isVisible()), "")

    def problem_for_task(self, kind: TaskKind) -> Circuit | None:
        circuit = self.tab.problem
        if kind != "build":
            return circuit
        from chalkgrid.tabs.circuit.game.maker import ask_level

        return restarted(circuit) if circuit.puzzle else ask_level(self, circuit)

    def show_problem(self, problem: Circuit) -> None:
        analysis, view = problem.analysis(), self.tab.view.on(problem)
        in_time = analysis == "transient"
        is_playing = problem.puzzle is not None and view.panel != "working"
        self._size.show_value(problem.rows, problem.columns)
        for button in self._asking:
            button.setVisible(not (problem.puzzle or problem.hidden))
            button.setEnabled(can_be_asked(problem))
        self._method.setVisible(analysis == "direct" and not problem.has_secret and not is_playing)
        self._method.setEnabled(not posed_change(problem))
        self._method.show_value(problem.method)
        self._from_rest.setVisible(problem.changes_in_time() and bool(problem.steady_analysis()))
        self._from_rest.show_value(in_time)
        for name, field in self._times.items():
            seconds = getattr(problem, name)
            field.show_value(quantity(seconds, "s", 9) if seconds else "")
            cast(QWidget, field.parentWidget()).setVisible(in_time)
        self._forget.setVisible(problem.has_flips())
        self._unprobe.setVisible(bool(view.probes))
        self._on_board.setVisible(in_time)
        for flow, action in self._flows.items():
            action.setChecked(flow == view.flow)
        self._size.setVisible(problem.puzzle is None)
        self._find.setVisible(stock_of(problem) is None)
        self._make.setVisible(problem.puzzle is None)
        for action in self._of_a_level:
            action.setVisible(problem.puzzle is not None)
        self._rails.follow()
        self._offer_panels(problem, analysis)

    def _offer_panels(self, problem: Circuit, analysis: Analysis) -> None:
        self.panels.offer("code", has_listing(problem) and not posed_change(problem))
        self.panels.offer("logic", analysis == "transient" and has_levels(problem))
        self.panels.offer("truth", has_truth_table(problem) and not problem.has_fault)
        has_working = analysis != "transient" or problem.steady_analysis() is not None
        self.panels.offer("working", has_working and not problem.has_secret)
        self.panels.offer("readings", bool(problem.cells_of(*METERS) or problem.readings.rows))
        self.panels.offer("scope", analysis == "transient")
        for name in ("phasors", "response"):
            self.panels.offer(
                name, analysis == "alternating" and not self.tab.view.conceals(problem)
            )

    def show_moment(self, moment: Moment[CircuitState]) -> None:
        state = moment.state
        self._actions.resume_after_flip()
        if isinstance(state, Recording) and state.tick:
            for name, field in self._times.items():
                field.setPlaceholderText(quantity(getattr(state.tick.timing, name), "s"))
        is_conflict = state.solution is not None and state.solution.state == "conflict"
        if (
            is_conflict
            and not self.tab.problem.puzzle
            and self._offered_for is not self.tab.problem
        ):
            self._offered_for = self.tab.problem
            title = tr("Give each source {ohms}", ohms=quantity(OFFERED_OHMS, "Ω"))
            offer = Offer(title, self._actions.add_internal_resistance)
            self.tab.notices.say(tr("Real sources have an internal resistance."), offer)

    def _make_level(self) -> None:
        from chalkgrid.tabs.circuit.game.maker import make_level

        make_level(self.tab, self)

    def _change_level(self, change: Callable[[Circuit], Circuit]) -> None:
        self.tab.edit(change(self.tab.problem))

    def _set_flow(self, flow: FlowName) -> None:
        self.tab.set_view(dataclasses.replace(self.tab.view, flow=flow))
        self._flows[flow].setChecked(True)

    def _resize(self, *size: int) -> None:
        self._actions.attempt(partial(resized, self.tab.problem, *size))

    def _clear(self) -> None:
        circuit = self.tab.problem
        method = circuit.method if circuit.puzzle else "auto"
        self.tab.edit(within_locks(replace(circuit, parts={}, method=method, find=(), change=None)))

    def _set_method(self, method: Method) -> None:
        self.tab.edit(replace(self.tab.problem, method=method, fits_span=True))

    def _set_regime(self, from_rest: bool) -> None:
        circuit = replace(self.tab.problem, regime="switch-on" if from_rest else "steady")
        if from_rest and not circuit.span and circuit.steady_analysis() == "alternating":
            # After whole periods a sine is at zero, and the circuit would look dead.
            timing = choose_timing(circuit)
            if timing.period:
                span = (round(timing.span / timing.period) + 0.25) * timing.period
                circuit = replace(circuit, span=float(f"{span:.3g}"))
        self.tab.edit(circuit)

    def _set_time(self, name: str, text: str) -> None:
        seconds = typed_field(text, "seconds") if text.strip() else None
        self.tab.edit(replace(self.tab.problem, **{name: seconds}))

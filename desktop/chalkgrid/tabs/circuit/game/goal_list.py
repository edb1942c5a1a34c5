"""The goals that a teacher ticks for a level, with their limits."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.game.making import reading_of
from chalkgrid.solvers.circuit.game.trials import Trials
from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle, Goal, Measure, Measurement
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.goals import MEASURE_TITLES, UNITS, GoalWords
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity, typed
from chalkgrid.widgets.controls import Button, Check, Label, make_action, plain_title
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.style import em


class _Line(QWidget):
    def __init__(self, goal: Goal, text: str, number: int, changed: Callable[[], None]) -> None:
        super().__init__()
        self.usual, self._limits = goal, []
        self.check = Check("", lambda _: changed(), f"maker_goal_{number}")
        self.check.setAccessibleName(text)
        self.check.show_value(True)
        box = row(self.check, (Label(text, wrap=True), 1), parent=self)
        if isinstance(goal, Measurement):
            limits = ("least", tr("Lower limit")), ("most", tr("Upper limit"))
            for name, title in limits:
                line = QLineEdit(quantity(getattr(goal, name), UNITS[goal.measure]))
                line.setObjectName(f"maker_{name}_{number}")
                line.setAccessibleName(title)
                line.setFixedWidth(6 * em())
                self._limits.append(line)
                box.addWidget(line)
            box.insertWidget(3, Label("–"))

    def goal(self) -> Goal:
        """Raises `InputError`."""
        if not isinstance(self.usual, Measurement):
            return self.usual
        least, most = (typed(line.text(), UNITS[self.usual.measure]) for line in self._limits)
        return replace(self.usual, least=least, most=most)


class GoalList(QWidget):
    def __init__(
        self, circuit: Circuit, goals: Iterable[Goal], changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._circuit, self._changed = circuit, changed
        self._words = GoalWords(
            circuit, CircuitPuzzle((circuit.rows, circuit.columns), circuit.parts, ())
        )
        self._lines: list[_Line] = []
        self._column = column()
        add = Button(tr("Add a goal"), menu=self._readings(), name="maker_add")
        column(self._column, row(add, None), parent=self)
        for goal in goals:
            self._add(goal)

    def ticked(self) -> list[Goal]:
        """With the limits that they began with."""
        return [line.usual for line in self._lines if line.check.isChecked()]

    def goals(self) -> list[Goal]:
        """Raises `InputError`."""
        return [line.goal() for line in self._lines if line.check.isChecked()]

    def _readings(self) -> QMenu:
        menu, trials = QMenu(self), Trials(self._circuit)
        for measure, title in MEASURE_TITLES.items():
            within = QMenu(tr(title), menu)
            for cell, name in WrittenNames(self._circuit).items():
                if goal := self._reading(trials, cell, measure):
                    own = f"maker_{measure}_{self._circuit.names[cell]}"
                    choose = partial(self._chosen, goal)
                    within.addAction(make_action(within, own, plain_title(name), choose))
            menu.addMenu(within).setEnabled(not within.isEmpty())
        return menu

    def _reading(self, trials: Trials, cell: Cell, measure: Measure) -> Measurement | None:
        is_possible = measure != "resistance" or self._circuit.parts[cell].kind in SOURCES
        return reading_of(trials, cell, measure) if is_possible else None

    def _chosen(self, goal: Goal) -> None:
        self._add(goal)
        self._changed()

    def _add(self, goal: Goal) -> None:
        text = (
            self._words.measure(goal) if isinstance(goal, Measurement) else self._words.goal(goal)
        )
        self._lines.append(_Line(goal, text, len(self._lines), self._changed))
        self._column.addWidget(self._lines[-1])

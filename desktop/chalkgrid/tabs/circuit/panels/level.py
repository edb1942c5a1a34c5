"""A level's goals, each ticked as soon as it is met, and its hints."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.game.judging import Misses
from chalkgrid.solvers.circuit.game.levels import KEYS
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.tabs.circuit.game.play import Game
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.goals import GoalWords
from chalkgrid.tabs.circuit.words.levels import level_hints, level_title
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.layouts import Flow, column, row
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme


class _Tick(QWidget):
    """A ring, which fills and gets a tick."""

    is_met = False

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(round(1.5 * em(self)), round(1.4 * em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, side = theme(), 1.2 * em(self)
        ring = QRectF(1, 0.1 * side, side, side)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.done.ink if self.is_met else colours.muted, side / 12))
            painter.setBrush(colours.done.ink if self.is_met else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(ring)
            if self.is_met:
                inset = side / 5
                glyphs.TICK(painter, ring.adjusted(inset, inset, -inset, -inset), colours.panel)


class _GoalLine(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.tick, self.goal, self.miss = _Tick(), Label(wrap=True), Label(muted=True, wrap=True)
        self.goal.setObjectName(f"goal_{number}")
        self.miss.setObjectName(f"miss_{number}")
        words = column(self.goal, self.miss)
        words.setSpacing(0)
        row(self.tick, (words, 1), parent=self)

    def show_goal(self, goal: str, miss: str, is_met: bool) -> None:
        self.goal.setText(goal)
        self.miss.setText(miss)
        self.miss.setVisible(bool(miss))
        self.tick.is_met = is_met
        self.tick.setAccessibleName(tr("The goal is met") if is_met else miss)
        self.tick.update()


class LevelPanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, game: Game) -> None:
        super().__init__(game.tab)
        self._game = game
        self._shown: tuple[object, ...] = ()
        self._title, self._hints = Label(wrap=True), Label(wrap=True)
        self._title.setObjectName("level_title")
        self._title.setStyleSheet("font-weight: bold")
        self._hints.setObjectName("level_hints")
        self._lines: list[_GoalLine] = []
        self._goals = column()
        self._next = Button(tr("Next level"), game.go_on, name="next_level")
        self._next.setProperty("primary", True)
        self._hint = Button(tr("Hint"), game.give_hint, name="give_hint")
        self._levels = Button(tr("Levels"), menu=game.menu("", self), name="levels")
        again, buttons = Button(tr("Start again"), game.restart, name="restart_level"), QWidget()
        Flow(self._next, self._hint, again, self._levels, parent=buttons, gap_ems=0.4)
        column(self._title, self._goals, buttons, self._hints, None, parent=self, margin=4)

    def refresh(self) -> None:
        circuit, view, misses = self.tab.problem, self.tab.view, self._game.misses
        shown = circuit, misses, view.hints, view.feedback, self._game.is_free
        if circuit.puzzle is None or shown == self._shown:
            return
        self._shown, puzzle = shown, circuit.puzzle
        self._title.setText(level_title(puzzle))
        self._show_goals(circuit, puzzle, misses)
        is_won = misses is not None and not any(misses)
        hints = level_hints(puzzle) if view.feedback and not is_won else []
        self._hints.setText("\n\n".join(hints[: view.hints]))
        self._hint.setVisible(view.hints < len(hints))
        is_free = self._game.is_free
        self._levels.setVisible(is_free)
        has_next = puzzle.key in KEYS[:-1] or (puzzle.key and self._game.progress.first_not_won())
        self._next.setVisible(is_won and is_free and bool(has_next))

    def _show_goals(self, circuit: Circuit, puzzle: CircuitPuzzle, misses: Misses | None) -> None:
        words = GoalWords(circuit, puzzle)
        while len(self._lines) < len(puzzle.goals):
            self._lines.append(_GoalLine(len(self._lines)))
            self._goals.addWidget(self._lines[-1])
        for number, line in enumerate(self._lines):
            line.setVisible(number < len(puzzle.goals))
        for number, (goal, line) in enumerate(zip(puzzle.goals, self._lines, strict=False)):
            miss = misses[number] if misses else None
            reason = words.miss(goal, miss) if miss else ""
            line.show_goal(words.goal(goal), reason, misses is not None and miss is None)

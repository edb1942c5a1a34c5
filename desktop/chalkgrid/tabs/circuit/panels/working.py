"""The working so far, typeset as it would stand on a blackboard."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from chalkgrid.language import tr
from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.circuit.methods.working import MethodState
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.trends.comparing import TrendStep
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.formulas import Told
from chalkgrid.tabs.circuit.words.solution import lines_by_step, solution_lines
from chalkgrid.tabs.circuit.words.trends import TrendWords
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.style import em, type_pixels
from chalkgrid.widgets.theme import theme
from chalkgrid.widgets.typeset import Box, draw_box, formula, one_under_another, prose

_MAX_STEPS = 200
_MAX_LINES_FITTED = 20
_MARGIN, _PADDING = 0.3, 0.15
"""In font sizes: beside the lines, and above and below each."""
_LARGER_TYPES = 1.75, 1.5, 1.3, 1.15
"""In ems: the first at which all the lines fit is taken."""


@lru_cache(maxsize=1000)
def set_line(line: Told, width: float) -> Box:
    """The heading and the law, and under them the formula. The width is in font sizes."""
    label = f"{line.about}:" if line.about else ""
    if not line.words:
        return formula(line.formula, width, label, line.heading)
    law = prose(line.words, width, line.heading)
    return one_under_another([law, formula(line.formula, width, label)]) if line.formula else law


class Blackboard(QAbstractScrollArea):
    """Lines in the largest type that holds them all. Where none does, it follows the lit ones."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Told] = ()
        self.pixels = 0.0
        self._lit, self._is_waiting = 0, True
        self._fitted: Sequence[Told] = ()
        self._boxes: list[Box] = []
        self._tops = [0.0]
        self.setObjectName("working")
        self.setAccessibleName(tr("Working"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width, and with it the need for a bar.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)

    def show_lines(self, lines: Sequence[Told], lit: int, is_waiting: bool = False) -> None:
        """The last `lit` lines are the current step's."""
        if (lines, lit) == (self.lines, self._lit) and self.pixels >= type_pixels(self, 1):
            return
        # Going back keeps the type of the whole working, so that it does not jump at each step.
        if not is_waiting and self._fitted[: len(lines)] != lines:
            self._fitted = lines
        self.lines, self._lit, self._is_waiting = lines, lit, is_waiting
        self.setAccessibleDescription(breakable("\n".join(line.text for line in lines)))
        self._lay_out()

    def _set(self, lines: Sequence[Told], pixels: float) -> list[Box]:
        width = max(1, int(self.viewport().width() / pixels - 2 * _MARGIN))
        return [set_line(line, width) for line in lines]

    def _fits(self, pixels: float) -> bool:
        boxes = self._set(self._fitted, pixels)
        is_shrunk = any(box.is_shrunk for box in boxes)
        return not is_shrunk and sum(map(_height, boxes)) * pixels <= self.viewport().height()

    def _lay_out(self) -> None:
        is_short = not self._is_waiting and len(self._fitted) <= _MAX_LINES_FITTED
        larger = (round(ems * em(self)) for ems in _LARGER_TYPES if is_short)
        self.pixels = next(filter(self._fits, larger), type_pixels(self, 1))
        self._boxes = self._set(self.lines, self.pixels)
        self._tops = [0, *accumulate(_height(box) * self.pixels for box in self._boxes)]
        bar, room = self.verticalScrollBar(), self.viewport().height()
        # The view starts at the top of a line, so that none is cut in half.
        starts = self._tops[: len(self.lines) - self._lit + 1] if self._lit else self._tops[:-1]
        start = next((top for top in starts if self._tops[-1] - top <= room), starts[-1])
        bar.setRange(0, round(max(start, self._tops[-1] - room)))
        bar.setPageStep(room)
        bar.setSingleStep(round(self.pixels))
        bar.setValue(round(start) if self._lit else 0)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.lines:
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, room = theme(), self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, box in enumerate(self._boxes):
                top = self._tops[number] - self.verticalScrollBar().value()
                row = QRectF(0, top, room.width(), _height(box) * self.pixels)
                if not row.intersects(QRectF(room).adjusted(0, 1, 0, 0)):
                    continue
                if number >= len(self._boxes) - self._lit:
                    painter.fillRect(row, colours.current.fill)
                corner = row.topLeft() + QPointF(_MARGIN, _PADDING) * self.pixels
                ink = colours.muted if self._is_waiting else colours.text
                draw_box(painter, box, corner, self.pixels, ink)


def _height(box: Box) -> float:
    return box.above + box.below + 2 * _PADDING


class WorkingPanel(Panel[Circuit, CircuitView, CircuitState]):
    stage_ems = 22

    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self.blackboard = Blackboard()
        self._step: object = self
        column(self.blackboard, parent=self)

    def take_stage(self) -> None:
        self.blackboard.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self) -> None:
        state = self.tab.moment.state
        if isinstance(state, MethodState):
            if not self.is_stale(self.tab.masked, em(self)) and state.step is self._step:
                return
            self._step, steps = state.step, _so_far(state)
            lines, lit = [line for lines in steps for line in lines], len(steps[-1]) if steps else 0
        else:
            # Beside a run in time, the solution for the steady state stands whole.
            steady = Fact("solution", partial(solution_lines, self.tab.problem))
            self._step, lines, lit = self, self.tab.findings.get(steady) or [], 0
        if self.tab.masked or not lines:
            waiting = "?" if self.tab.masked else tr("The formulas appear here, step by step.")
            self.blackboard.show_lines([Told(waiting)], 0, is_waiting=True)
        else:
            self.blackboard.show_lines(lines, lit)


def _so_far(state: MethodState) -> list[list[Told]]:
    """The lines of each step that has written any."""
    if isinstance(step := state.step, TrendStep):
        words = TrendWords(step.comparison)
        chain = [[line] for line in words.told(step.told, step.is_made)]
        return chain or [[Told(words.question())]]
    return list(filter(None, lines_by_step(state.circuit, state.moves[-_MAX_STEPS:])))

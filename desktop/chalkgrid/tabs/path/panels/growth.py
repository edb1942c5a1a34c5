"""Work against size: why recursion cannot keep up."""

import math
from functools import lru_cache

from PySide6.QtCore import Qt

from chalkgrid.language import tr
from chalkgrid.language.numbers import abbreviated, superscript, whole
from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.path.counting import open_board_calls, wave_cells
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.choosing import division
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.path import facts
from chalkgrid.tabs.path.actions import PathTab
from chalkgrid.tabs.path.view import PathView
from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.plot import Axis, Chart, Dot, Plot, PlotCurve
from chalkgrid.widgets.theme import theme

_MIN_SIDES = 12
_POINTS = 60


@lru_cache(maxsize=4 * _POINTS)
def _log_calls(side: int) -> float:
    return math.log10(open_board_calls(side, side))


class GrowthPanel(Panel[PathProblem, PathView, PathState]):
    def __init__(self, tab: PathTab) -> None:
        super().__init__(tab)
        self._work: tuple[int | None, ...] = (None, None, None)
        """On the board on screen: by recursion, with memory, and in the table."""
        self._written = whole
        self.plot = Plot(tr("Work against size"), "growth", self._chart)
        self.figures = Label(wrap=True)
        self.figures.setObjectName("work")
        self.figures.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        column((self.plot, 1), self.figures, parent=self)

    def take_stage(self) -> None:
        """The class cannot scroll through a number of a thousand digits."""
        self._written = abbreviated

    def refresh(self) -> None:
        problem, findings = self.tab.problem, self.tab.findings
        work = (
            findings.get(facts.calls(problem)),
            findings.get(facts.calls_with_memory(problem)),
        )
        if self.is_stale(work):
            self._work = *work, wave_cells(problem)
            self._show_figures()
            self.plot.update()

    def _chart(self) -> Chart:
        """Curves for open square boards, and a dot on each for the board on screen."""
        board, colours = self.tab.problem.board, theme()
        here = (board.rows + board.columns) / 2
        last = max(_MIN_SIDES, math.ceil(here * 1.3))
        sides = sorted({1 + (last - 1) * point // _POINTS for point in range(_POINTS + 1)})
        recursion = [_log_calls(side) for side in sides]
        with_memory = [math.log10(2 * side * (side - 1) + 1) for side in sides]
        table = [math.log10(side * side) for side in sides]
        curves = [
            PlotCurve(sides, recursion, colours.rejected.ink, tr("recursion"), 1.4),
            PlotCurve(sides, with_memory, colours.read.ink, tr("with memory"), 1.4, dashed=True),
            PlotCurve(sides, table, colours.done.ink, tr("table"), 1.4),
        ]
        dots = [
            Dot(here, math.log10(own), curve.colour)
            for own, curve in zip(self._work, curves, strict=True)
            if own
        ]
        top, step = math.ceil(recursion[-1]), round(division(last, 6))
        powers = range(0, top + 1, round(division(top, 5)))
        marks = [(side, str(side)) for side in range(0, last + 1, step)]
        return Chart(
            Axis(0, last, marks, tr("side of the board")),
            Axis(0, top, [(n, f"10{superscript(n)}" if n else "1") for n in powers]),
            curves,
            dots,
        )

    def _show_figures(self) -> None:
        # A number of a thousand digits needs places to break.
        calls, remembered, cells = (
            "…" if own is None else self._written(own) for own in self._work
        )
        wrapping = breakable(calls.replace(",", ",\u200b"))
        self.figures.setText(
            tr(
                "The dots are this board.\nRecursion, calls: {calls}\n"
                "With memory, calls: {remembered}\nTable, cells: {cells}",
                cells=cells,
                remembered=remembered,
                calls=wrapping if len(calls) > 24 else calls,
            )
        )

"""Work against size: why recursion cannot keep up."""

import math
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from chalkgrid.language import tr
from chalkgrid.language.numbers import superscript, whole
from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.path.counting import open_board_calls, wave_cells
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.path import facts
from chalkgrid.tabs.path.actions import PathTab
from chalkgrid.tabs.path.view import PathView
from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.plot import Plot
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.widgets.theme import theme

_MIN_SIDES = 12
_POINTS = 60


class GrowthPanel(Panel[PathProblem, PathView, PathState]):
    def __init__(self, tab: PathTab) -> None:
        super().__init__(tab)
        self._shown: tuple[Findings, int | None, int | None] = Findings(), None, None
        self.plot = Plot(tr("Work against size"))
        self.plot.restyled.connect(self._draw)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.figures = Label(wrap=True)
        self.figures.setObjectName("work")
        self.figures.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        column((self.plot, 1), self.figures, parent=self)

    def refresh(self) -> None:
        problem, findings = self.tab.problem, self.tab.findings
        shown = (
            findings,
            findings.get(facts.calls(problem)),
            findings.get(facts.calls_with_memory(problem)),
        )
        if shown != self._shown:
            self._shown = shown
            self._draw()

    def _draw(self) -> None:
        """Curves for open square boards, and a dot on each for the board on screen."""
        board, item = self.tab.problem.board, self.plot.item
        here = (board.rows + board.columns) / 2
        last = max(_MIN_SIDES, math.ceil(here * 1.3))
        sides = sorted({1 + (last - 1) * point // _POINTS for point in range(_POINTS + 1)})
        methods: list[tuple[str, Callable[[int], int], int | None]] = [
            (tr("recursion"), lambda n: open_board_calls(n, n), self._shown[1]),
            (tr("with memory"), lambda n: 2 * n * (n - 1) + 1, self._shown[2]),
            (tr("table"), lambda n: n * n, wave_cells(self.tab.problem)),
        ]
        styles = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.SolidLine
        roles = theme().rejected, theme().read, theme().done
        anchors = (1, 1), (1, 1.1), (1, -0.1)
        item.clear()
        for (name, work, own), role, style, anchor in zip(
            methods, roles, styles, anchors, strict=True
        ):
            heights = [math.log10(work(side)) for side in sides]
            item.plot(sides, heights, pen=pg.mkPen(role.ink, width=3, style=style))
            label = pg.TextItem(name, role.ink, anchor=anchor)
            label.setFont(sized_font(em(self) * 0.95, True))
            at = len(sides) * 2 // 3 if role is roles[0] else -1
            label.setPos(sides[at], heights[at])
            item.addItem(label)
            if own:
                dot = {
                    "symbolBrush": role.ink,
                    "symbolPen": theme().panel,
                    "symbolSize": em(self) * 0.8,
                }
                item.plot([here], [math.log10(own)], **dot)
        top = math.log10(open_board_calls(last, last))
        powers = range(0, math.ceil(top) + 1, math.ceil(top / 5))
        item.getAxis("left").setTicks([[(n, f"10{superscript(n)}" if n else "1") for n in powers]])
        item.setLabel("bottom", tr("side of the board"), color=theme().muted.name())
        item.setRange(xRange=(1, last), yRange=(-top * 0.16, top * 1.04), padding=0.02)
        self.plot.setMinimumHeight(em(self) * 12)
        # A number of a thousand digits needs places to break.
        calls, remembered, cells = ("…" if own is None else whole(own) for _, _, own in methods)
        wrapping = breakable(calls.replace(",", ",\u200b"))
        self.figures.setText(
            tr(
                "This board (the dots). Table, cells: {cells}. With memory, calls: {remembered}. "
                "Recursion, calls: {calls}.",
                cells=cells,
                remembered=remembered,
                calls=wrapping if len(calls) > 24 else calls,
            )
        )

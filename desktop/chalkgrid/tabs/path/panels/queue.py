"""The queue of a search, with the cell that leaves it next on top."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from chalkgrid.language import tr, trn
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.state import FrontierState, PathState
from chalkgrid.solvers.path.steps import Settle
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.path.view import PathView
from chalkgrid.tabs.path.words.searches import SEARCH_NAMES, priority_of
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import draw_text
from chalkgrid.widgets.theme import theme

_LINE_EMS = 1.9
_WIDEST_EMS = 20

Line = tuple[str, str, bool]
"""A cell, its priority, and whether this step has put it there."""


class QueuePanel(Panel[PathProblem, PathView, PathState]):
    def refresh(self) -> None:
        self.setAccessibleName(tr("Queue"))
        listed = (", ".join(f"{c} {p}" for c, p, _ in self._lines(side)) for side in self._sides())
        self.setAccessibleDescription("; ".join(listed))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        sides = self._sides()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, side in enumerate(sides):
                share = self.width() / len(sides)
                box = QRectF(
                    0, 0, min(share - em(self) * 0.6, em(self) * _WIDEST_EMS), self.height()
                )
                box.moveLeft(share * (index + 0.5) - box.width() / 2)
                self._paint_queue(painter, box, side)

    def _sides(self) -> list[FrontierState]:
        sides = self.tab.moment.state.sides if self.tab.problem.is_small else ()
        return [side for side in sides if isinstance(side, FrontierState)]

    def _lines(self, side: FrontierState) -> list[Line]:
        step, lines = side.step, []
        fresh = (
            {cell for cell, *_ in side.costs.improved(step.cell)}
            if isinstance(step, Settle)
            else set()
        )
        queue = side.queue()
        # Predict asks which cell is next, so the order must not tell.
        for entry in sorted(queue, key=lambda each: each.cell) if self.tab.quiz.active else queue:
            is_hidden = self.tab.masked and side.costs.answers[entry.cell]
            lines.append(
                (
                    self.tab.view.names(entry.cell),
                    "?" if is_hidden else priority_of(side, entry),
                    entry.cell in fresh,
                )
            )
        return lines

    def _paint_queue(self, painter: QPainter, box: QRectF, side: FrontierState) -> None:
        colours, unit, lines = theme(), em(self), self._lines(side)
        line = QRectF(box.left(), box.top(), box.width(), unit * _LINE_EMS)
        meanings = {Method.LEE: tr("wave"), Method.A_STAR: tr("paid + estimate")}
        meaning = meanings.get(side.problem.method, tr("paid so far"))
        draw_text(
            painter, line, tr(SEARCH_NAMES[side.problem.method]), colours.text, unit * 1.1, True
        )
        line.translate(0, unit * 1.5)
        draw_text(
            painter,
            line,
            meaning if lines else tr("The queue is empty."),
            colours.muted,
            unit * 0.9,
        )
        room = max(1, int((box.bottom() - line.bottom()) / line.height()))
        shown = lines if len(lines) <= room else lines[: room - 1]
        for cell, priority, is_fresh in shown:
            line.translate(0, line.height())
            painter.setPen(QPen(colours.read.ink, 2) if is_fresh else Qt.PenStyle.NoPen)
            painter.setBrush(colours.read.fill)
            painter.drawRoundedRect(line.adjusted(1, 2, -1, -2), unit * 0.3, unit * 0.3)
            inner = line.adjusted(unit * 0.6, 0, -unit * 0.6, 0)
            draw_text(
                painter,
                inner.adjusted(0, 0, -inner.width() * 0.62, 0),
                cell,
                colours.text,
                unit,
                align=0,
            )
            draw_text(
                painter,
                inner.adjusted(inner.width() * 0.4, 0, 0, 0),
                priority,
                colours.read.ink,
                unit,
                True,
                1,
            )
        if rest := len(lines) - len(shown):
            line.translate(0, line.height())
            draw_text(
                painter, line, trn("and {n} more", "and {n} more", rest), colours.muted, unit * 0.9
            )

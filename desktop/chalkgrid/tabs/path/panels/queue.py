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
from chalkgrid.widgets.legend import LegendEntry, draw_legend, legend_lines
from chalkgrid.widgets.style import filling_pixels
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import theme

_LINE_EMS = 1.6
_WIDE_EMS = 13
_USUAL_LINES = 9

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
                box = QRectF(share * index, 0, share, self.height()).adjusted(3, 0, -3, 0)
                self._paint_queue(painter, box, side, len(sides))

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

    def _paint_queue(self, painter: QPainter, box: QRectF, side: FrontierState, sides: int) -> None:
        colours, lines, method = theme(), self._lines(side), side.problem.method
        pixels = filling_pixels(self, _WIDE_EMS * sides, _LINE_EMS * _USUAL_LINES)
        line = QRectF(box.left(), box.top(), box.width(), pixels * 1.3)
        draw_text(painter, line, tr(SEARCH_NAMES[method]), colours.text, pixels, True)
        meanings = {Method.LEE: tr("wave"), Method.A_STAR: tr("paid + estimate")}
        meaning = [LegendEntry(meanings.get(method, tr("paid so far")))]
        line.translate(0, line.height())
        draw_legend(painter, line, meaning, pixels)
        top = line.top() + len(legend_lines(meaning, box.width() / pixels)) * line.height() + 4
        line = QRectF(box.left(), top, box.width(), pixels * _LINE_EMS)
        room = max(1, int((box.bottom() - top) / line.height()))
        shown = lines if len(lines) <= room else lines[: room - 1]
        for cell, priority, is_fresh in shown:
            painter.setPen(QPen(colours.read.ink, 2) if is_fresh else Qt.PenStyle.NoPen)
            painter.setBrush(colours.read.fill)
            painter.drawRoundedRect(line.adjusted(1, 2, -1, -2), pixels * 0.3, pixels * 0.3)
            inner = line.adjusted(pixels * 0.3, 0, -pixels * 0.3, 0)
            draw_text(painter, inner, cell, colours.text, pixels, align=0)
            inner.setLeft(inner.left() + pixels * (text_width(cell) + 0.2))
            tight = priority.replace(" ", "")
            spellings = priority, tight, tight.partition("=")[0], tight.rpartition("=")[2]
            fitting = (s for s in spellings if text_width(s, True) * pixels <= inner.width())
            draw_text(
                painter, inner, next(fitting, spellings[-1]), colours.read.ink, pixels, True, 1
            )
            line.translate(0, line.height())
        if rest := len(lines) - len(shown):
            draw_text(
                painter, line, trn("and {n} more", "and {n} more", rest), colours.muted, pixels
            )
        elif not lines:
            draw_legend(painter, line, [LegendEntry(tr("The queue is empty."))], pixels)

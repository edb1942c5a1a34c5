"""A bar for each level of the search tree."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent

from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.queens.view import QueensView
from chalkgrid.widgets.style import em, filling_pixels
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import theme


class LevelsPanel(Panel[QueensProblem, QueensView, QueensState]):
    def refresh(self) -> None:
        counts = self.tab.moment.state.per_level
        self.setAccessibleName(tr("Nodes on each level"))
        self.setAccessibleDescription(", ".join(map(str, counts)))
        self.setMinimumHeight(round(em(self) * (1.6 + 1.1 * len(counts))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        state, colours = self.tab.moment.state, theme()
        unit = filling_pixels(self, 15, 1.6 + 1.5 * len(state.per_level), 1.6)
        most, last = max(state.per_level), len(state.per_level) - 1
        pitch = min(unit * 4, (self.height() - unit * 1.6) / (last + 1))
        room = self.width() - unit * (2.6 + text_width(whole(most)))
        with QPainter(self) as painter:
            top = QRectF(0, 0, self.width(), unit * 1.4)
            draw_text(painter, top, self.accessibleName(), colours.muted, unit, align=0)
            for level, count in enumerate(state.per_level):
                y = unit * 1.6 + level * pitch
                role = colours.answer if level == last else colours.read
                if state.step and state.step.line != "done" and level == state.depth:
                    role = colours.current
                bar = QRectF(unit * 2, y + pitch * 0.12, room * count / most, pitch * 0.76)
                painter.setPen(role.ink)
                painter.setBrush(role.fill)
                painter.drawRect(bar)
                name = QRectF(0, y, unit * 1.6, pitch)
                draw_text(painter, name, str(level), colours.muted, unit, align=1)
                figure = QRectF(bar.right() + unit * 0.4, y, self.width(), pitch)
                shown = "?" if self.tab.masked else whole(count)
                draw_text(painter, figure, shown, colours.text, unit, align=0)

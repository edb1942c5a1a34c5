"""Why that number: the working for one square, and all of its digits."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.language.numbers import digits, whole
from chalkgrid.language.spacing import unbroken
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.problem import KingsProblem
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.kings.actions import KingsTab
from chalkgrid.tabs.kings.drawing.formulas import Equation, Prose, recurrence, working
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzle import READABLE_DIGITS
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.widgets.theme import theme
from chalkgrid.widgets.typeset import Box, Letters, beside, draw_box, wrapped

_MAX_SQUARES_FOLLOWED_LIVE = 900
_WIDTHS_REMEMBERED = 8
_WRAP = Qt.TextFlag.TextWordWrap.value


class Derivation(QWidget):
    """Prose and equations, one under another, as tall as its width makes them."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[Prose | Equation] = ()
        self._laid: dict[tuple[int, int], list[tuple[QRect, Prose | Box]]] = {}
        self.setAccessibleName(tr("Formula"))
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    @property
    def _maths_pixels(self) -> int:
        return round(em(self) * 1.1)

    def show_lines(self, lines: Sequence[Prose | Equation]) -> None:
        self._lines, self._laid = list(map(_with_whole_equalities, lines)), {}
        self.setAccessibleDescription("\n".join(map(_spoken, lines)))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place, _ in self._places(width)), default=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme()
        inks = {"agrees": colours.done.ink, "warns": colours.rejected.ink}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, line in self._places(self.width()):
                if not place.intersects(event.rect()):
                    continue
                if isinstance(line, Box):
                    draw_box(
                        painter, line, QPointF(place.topLeft()), self._maths_pixels, colours.text
                    )
                else:
                    painter.setFont(_font(line, em(self)))
                    painter.setPen(inks.get(line.tone, colours.muted))
                    painter.drawText(place, _WRAP, line.text)

    def _places(self, width: int) -> list[tuple[QRect, Prose | Box]]:
        key = width, em(self)
        if key not in self._laid:
            if len(self._laid) > _WIDTHS_REMEMBERED:
                self._laid.clear()
            self._laid[key] = list(self._lay_out(max(width, em(self))))
        return self._laid[key]

    def _lay_out(self, width: int) -> Iterator[tuple[QRect, Prose | Box]]:
        top = 0
        for line in self._lines:
            if isinstance(line, Prose):
                room = QRect(0, 0, width, 0)
                height = (
                    QFontMetrics(_font(line, em(self)))
                    .boundingRect(room, _WRAP, line.text)
                    .height()
                )
                yield QRect(0, top, width, height), line
            else:
                box = wrapped(line, width / self._maths_pixels)
                height = round(box.below * self._maths_pixels)
                yield QRect(0, top, width, height), box
            top += height + em(self) // 4


def _font(prose: Prose, unit: int) -> QFont:
    return sized_font(unit * 0.95, bold=prose.tone != "plain")


def _with_whole_equalities(line: Prose | Equation) -> Prose | Equation:
    if isinstance(line, Prose):
        return line._replace(text=unbroken(line.text, " = "))
    return line


def _spoken(line: Prose | Equation) -> str:
    if isinstance(line, Prose):
        return line.text
    return "".join(m.text if isinstance(m, Letters) else " " for m in beside(*line).marks)


class FormulaPanel(Panel[KingsProblem, KingsView, KingsState]):
    def __init__(self, tab: KingsTab) -> None:
        super().__init__(tab)
        self.derivation = Derivation()
        self.title = FitLabel(1.2, 1.2, bold=True)
        self._copy = Button(tr("Copy the number"), self._copy_count, glyphs.COPY, name="copy_count")
        self._count: int | None = None
        self._shown: object = None
        tab.player.changed.connect(self._refresh_if_visible)
        column(row((self.title, 1), self._copy), self.derivation, None, parent=self).setSpacing(2)

    def refresh(self) -> None:
        tab, state, problem = self.tab, self.tab.moment.state, self.tab.problem
        if state.problem is not problem:
            return
        square = tab.view.focus(state)
        count = state.count_at(square)
        racing = tab.player.running and state.board.squares > _MAX_SQUARES_FOLLOWED_LIVE
        hidden = tab.masked and square == problem.target
        shown = (problem, square, count is None, hidden) if not racing else "racing"
        if shown == self._shown:
            return
        self._shown, self._count = shown, None if racing or hidden else count
        self._copy.setVisible(self._count is not None)
        name = puzzle_of(problem).name(square)
        if self._count is None:
            self.title.show_text("" if racing else f"{name}: ?")
            waiting = tr("Step forward, or click a counted square, to see why it has its number.")
            heading = Prose(tr("The recurrence"), "heading")
            self.derivation.show_lines([heading, recurrence(problem), Prose(waiting)])
            return
        self.title.show_text(f"{name}: {puzzle_of(problem).counted(self._count)}")
        lines = list(working(state, square, self._count))
        if self._count >= 10**READABLE_DIGITS:
            in_threes = " ".join(whole(self._count).replace(",", " ").split())
            lines[:0] = Prose(tr("In full"), "heading"), Prose(in_threes)
        self.derivation.show_lines(lines)

    def _copy_count(self) -> None:
        if self._count is not None:
            QGuiApplication.clipboard().setText(digits(self._count))
            self.tab.notices.say(tr("The number is on the clipboard, with all its digits."))

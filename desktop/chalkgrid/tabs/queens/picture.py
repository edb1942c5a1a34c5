"""The chessboard, its queens and the square being tried."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import QueensProblem, shared_line
from chalkgrid.solvers.queens.search import QueensStep
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import LETTERS, Square
from chalkgrid.tabs.queens.view import QueensView, attacker, exhibit, shown_solution, standing
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.pieces import draw_piece
from chalkgrid.widgets.theme import faded, mix, theme


class QueensPicture(Picture[QueensState]):
    names_below = True

    def __init__(self, problem: QueensProblem, view: QueensView) -> None:
        super().__init__(problem.size, problem.size)
        self._lit_line = list(view.lit_line)
        self._problem = problem
        self._exhibit = exhibit(problem, view)
        self._conflicts = problem.conflicts()

    def row_name(self, row: int) -> str:
        return str(self.rows - row)

    def column_name(self, column: int) -> str:
        return LETTERS[column]

    def cell_text(self, state: QueensState, cell: Cell) -> str:
        square = Square.of_cell(cell, self.rows)
        if square in self._queens(state):
            return "♛"
        return "×" if square in self._problem.blocks else ""

    def cell_description(self, state: QueensState, cell: Cell) -> str:
        square, queens = Square.of_cell(cell, self.rows), self._queens(state)
        facts = []
        if square in queens:
            facts.append(tr("pinned queen") if square in self._problem.pins else tr("queen"))
        if square in self._problem.blocks:
            facts.append(tr("blocked square"))
        if threat := attacker(queens, square):
            facts.append(tr("attacked from {square}", square=threat.name(self.rows)))
        step = state.step
        if step and step.line in ("free", "reject") and (step.column, step.row) == square:
            facts.append(tr("being tried"))
        return f"{square.name(self.rows)}: " + (", ".join(facts) or tr("free square"))

    def paint(self, canvas: Canvas, state: QueensState) -> None:
        colours, problem = canvas.theme, self._problem
        solution = self._exhibit or shown_solution(state)
        queens = self._queens(state)
        canvas.chessboard()
        if solution:
            canvas.fill(self._cells(queens), colours.answer.fill)
        elif not canvas.predicting:
            self._dot_attacked(canvas, queens)
        canvas.fill(self._cells(self._lit_line), colours.read.fill)
        for cell in self._cells(sorted(problem.blocks)):
            canvas.blocked(cell)
        canvas.rules(inner=False)
        if self._lit_line:
            ends = self._centre(canvas, self._lit_line[0]), self._centre(canvas, self._lit_line[-1])
            canvas.line(ends, colours.read.ink, 0.05, dashed=True)
        for pair in self._conflicts:
            canvas.line([self._centre(canvas, pin) for pin in pair], colours.rejected.ink, 0.08)
        step = None if solution else state.step
        if step and step.column:
            self._paint_step(canvas, step, queens)
        for queen in queens:
            self._paint_queen(canvas, queen, bool(solution))
        if canvas.hover:
            canvas.outline(canvas.hover, faded(colours.accent, 0.6), 0.03)

    def _queens(self, state: QueensState) -> list[Square]:
        return self._exhibit or shown_solution(state) or standing(self._problem, state)

    def _cells(self, squares: list[Square]) -> list[Cell]:
        return [square.cell(self.rows) for square in squares]

    def _centre(self, canvas: Canvas, square: Square) -> QPointF:
        return canvas.grid.centre(square.cell(self.rows))

    def _dot_attacked(self, canvas: Canvas, queens: list[Square]) -> None:
        """A queen's own column is left clear: no other queen is ever tried there."""
        size = self.rows
        attacked = {
            (column, row + slope * (column - own_column))
            for own_column, row in queens
            for slope in (-1, 0, 1)
            for column in range(1, size + 1)
        }.difference(queens)
        cells = [(size - row, column - 1) for column, row in attacked if 1 <= row <= size]
        colours, painter = canvas.theme, canvas.painter
        painter.setPen(canvas.pen(faded(colours.muted, 0.6), 0.11))
        painter.drawPoints([canvas.grid.centre(cell) for cell in cells])

    def _paint_step(self, canvas: Canvas, step: QueensStep, queens: list[Square]) -> None:
        colours, square = canvas.theme, Square(step.column, step.row)
        cell, progress = square.cell(self.rows), canvas.progress
        box = canvas.grid.rect(cell, 0.06)
        role = colours.rejected if step.line == "reject" else colours.current
        if square not in self._problem.blocks:
            canvas.fill([cell], role.fill)
        canvas.outline(cell, role.ink)
        if step.line == "reject":
            if (threat := attacker(queens, square)) and square not in self._problem.blocks:
                canvas.fill([threat.cell(self.rows)], colours.read.fill)
                tail, tip = self._centre(canvas, threat), box.center()
                reach = 0.6 + 0.4 * progress
                canvas.arrow(tail, tail + (tip - tail) * reach, role.ink, 0.07, trim=0.3)
            canvas.cross(cell, faded(role.ink, progress), 0.34, 0.08)
        elif step.line == "free":
            draw_piece(canvas.painter, box, "queen", faded(colours.text, 0.35 * progress))
        elif step.line == "take_back":
            lifted = box.translated(0, -box.height() * 0.06 * progress)
            draw_piece(canvas.painter, lifted, "queen", faded(colours.text, 1 - 0.8 * progress))
            point, (row, column) = canvas.grid.point, cell
            canvas.arrow(point(row + 0.7, column + 0.5), point(row + 0.25, column + 0.5), role.ink)

    def _paint_queen(self, canvas: Canvas, queen: Square, in_solution: bool) -> None:
        colours, cell = canvas.theme, queen.cell(self.rows)
        ink = colours.answer.ink if in_solution else colours.text
        if queen in self._problem.pins:
            clashes = any(shared_line(queen, pin) for pin in self._problem.pins - {queen})
            role = colours.rejected if clashes else colours.done
            if not in_solution:
                canvas.fill([cell], role.fill)
                ink = role.ink
            # A pin's head in the corner tells a pinned queen from a placed one without colour.
            head = canvas.grid.point(cell[0] + 0.13, cell[1] + 0.13)
            canvas.painter.setPen(Qt.PenStyle.NoPen)
            canvas.painter.setBrush(ink)
            canvas.painter.drawEllipse(head, canvas.grid.size * 0.06, canvas.grid.size * 0.06)
            canvas.outline(cell, ink, 0.035)
        draw_piece(canvas.painter, canvas.grid.rect(cell, 0.06), "queen", ink)


def paint_thumbnail(painter: QPainter, box: QRectF, solution: bytes) -> None:
    colours, side = theme(), box.width() / len(solution)
    painter.setPen(colours.line)
    painter.setBrush(mix(colours.cell, colours.cell_alt, 0.5))
    painter.drawRect(box)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours.text)
    for column, row in enumerate(solution):
        centre = QPointF(box.left() + (column + 0.5) * side, box.bottom() - (row - 0.5) * side)
        painter.drawEllipse(centre, side * 0.42, side * 0.42)

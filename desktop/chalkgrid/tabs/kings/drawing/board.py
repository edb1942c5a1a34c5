"""What both boards show: numbers, the sum being made, and the path on show."""

from PySide6.QtCore import QRectF

from chalkgrid.language import tr
from chalkgrid.language.numbers import digits
from chalkgrid.solvers.kings.board import squares_of
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.paths import path_to
from chalkgrid.solvers.kings.problem import KingsProblem
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.kings.drawing import overlays
from chalkgrid.tabs.kings.drawing.figures import draw_numbers, draw_sum
from chalkgrid.tabs.kings.drawing.formulas import one_line
from chalkgrid.tabs.kings.drawing.shades import Pixels, shade
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid, cell_shape
from chalkgrid.widgets.board.picture import Margins, Picture
from chalkgrid.widgets.theme import faded
from chalkgrid.widgets.typeset import Box, draw_centred

_FORMULA_EMS = 5.0
_MAX_ARROWED_SQUARES = 24
_MAX_SQUARES_WITH_LIVE_FORMULA = 2500
_TIP_LINE = 60


class KingsPicture(Picture[KingsState]):
    names_below = True
    margins = Margins(top=0.28, right=0.36)
    """Room for the flag."""

    def __init__(self, problem: KingsProblem, view: KingsView) -> None:
        super().__init__(problem.rows, problem.columns)
        self._problem, self._view, self._puzzle = problem, view, puzzle_of(problem)
        self._shaded: tuple[object, Pixels] | None = None
        self._formula: tuple[Square, Box] | None = None
        self._path: list[Square] = []

    def layout(self, area: QRectF, em: float) -> Grid:
        return self._grid_in(area.adjusted(0, _FORMULA_EMS * em * self._view.formula, 0, 0), em)

    def cell_text(self, state: KingsState, cell: Cell) -> str:
        square = Square.of_cell(cell, self.rows)
        if square in self._problem.blocks:
            return "×"
        count = state.through(square) if self._view.heat(state) else state.count_at(square)
        return "" if count is None else digits(count)

    def cell_description(self, state: KingsState, cell: Cell) -> str:
        problem, square = self._problem, Square.of_cell(cell, self.rows)
        count = state.count_at(square)
        if problem.obstacle(square):
            return self._puzzle.why_none(square)
        facts = [tr("not counted yet") if count is None else self._puzzle.counted(count)]
        if self._view.heat(state):
            facts.append(
                tr("on the way: {paths}", paths=self._puzzle.counted(state.through(square)))
            )
        if self._view.colouring == "remainder" and count is not None:
            facts.append(tr("remainder {remainder}", remainder=count % self._view.modulus))
        if square == problem.start:
            facts.append(tr("the start"))
        if square == problem.target:
            facts.append(tr("the target"))
        column, row = square
        if (square, (column + 1, row)) in problem.walls:
            facts.append(tr("a wall on the right"))
        if (square, (column, row + 1)) in problem.walls:
            facts.append(tr("a wall above"))
        return f"{self._puzzle.name(square)}: {', '.join(facts)}"

    def cell_tip(self, state: KingsState, cell: Cell) -> str:
        full, lines = self.cell_text(state, cell), [self.cell_description(state, cell)]
        if "≈" in lines[0]:
            lines += [full[start : start + _TIP_LINE] for start in range(0, len(full), _TIP_LINE)]
        return "\n".join(lines)

    def paint(self, canvas: Canvas, state: KingsState) -> None:
        rows, columns = canvas.visible()
        if not (rows and columns):
            return
        view, path = self._view, self._path_in(state)
        summed = [] if path or view.heat(state) or canvas.asking else self._being_summed(state)
        self._paint_squares(canvas, state, rows, columns)
        arrowed = self._arrowed(state, summed)
        for square in arrowed:
            overlays.fill_sources(canvas, state, square)
        if overlays.lettered(canvas):
            canvas.fill(self._unblocked_cells(summed), canvas.theme.current.fill)
        elif summed:
            ends = [overlays.centre(canvas, square) for square in (summed[0], summed[-1])]
            canvas.line(ends, canvas.theme.current.ink, 0.7)
        if path:
            overlays.draw_path_band(canvas, path)
        elif state.finished and not summed and view.colouring == "plain":
            canvas.fill(self._unblocked_cells([self._problem.target]), canvas.theme.answer.fill)
        self._paint_lines(canvas, state, rows, columns)
        for square in arrowed:
            self._paint_sources(canvas, state, square)
        overlays.draw_path_arrows(canvas, state, path)
        if overlays.lettered(canvas):
            draw_numbers(canvas, state, view, summed, self._beside_piece(canvas, state))
        self._paint_markers(canvas, state, summed)
        if view.formula:
            self._paint_formula(canvas, state)

    def _grid_in(self, area: QRectF, em: float) -> Grid:
        return super().layout(area, em)

    def _beside_piece(self, canvas: Canvas, state: KingsState) -> Cell | None:
        """The cell whose number makes way for the piece."""
        return None

    def _paint_pieces(self, canvas: Canvas, state: KingsState) -> None:
        """Over the numbers."""

    def _paint_sources(self, canvas: Canvas, state: KingsState, square: Square) -> None:
        for source in state.board.sources(square):
            overlays.link(canvas, source, square, faded(canvas.theme.read.ink, canvas.progress))

    def _path_in(self, state: KingsState) -> list[Square]:
        if (rank := self._view.rank(state)) is None:
            return []
        subject = self._view.subject(state)
        self._path = self._path or path_to(state.board, state.tables.counts, subject, rank)
        return self._path

    def _being_summed(self, state: KingsState) -> list[Square]:
        step, selected = state.step, self._view.selected(state)
        if selected:
            return [selected] if state.count_at(selected) is not None else []
        if step is None or state.finished:
            return []
        if step.line != "wave":
            return [step.square]
        return list(squares_of(state.board.wave(step.wave)))

    def _arrowed(self, state: KingsState, summed: list[Square]) -> list[Square]:
        """A whole wave gets arrows only where they would not become a tangle."""
        return (
            summed if len(summed) <= (1 if self._problem.slides else _MAX_ARROWED_SQUARES) else []
        )

    def _unblocked_cells(self, squares: list[Square]) -> list[Cell]:
        return [square.cell(self.rows) for square in squares if square not in self._problem.blocks]

    def _pixels(self, canvas: Canvas, state: KingsState) -> Pixels:
        seen = canvas.theme, *canvas.visible(), overlays.lettered(canvas)
        key = state.counted, state.finished, seen
        if self._shaded is None or self._shaded[0] != key:
            self._shaded = key, shade(state, self._view, *seen)
        return self._shaded[1]

    def _paint_squares(
        self, canvas: Canvas, state: KingsState, rows: range, columns: range
    ) -> None:
        canvas.image(self._pixels(canvas, state), rows, columns)

    def _paint_lines(self, canvas: Canvas, state: KingsState, rows: range, columns: range) -> None:
        canvas.rules(inner=overlays.lettered(canvas))

    def _paint_markers(self, canvas: Canvas, state: KingsState, summed: list[Square]) -> None:
        problem, colours = self._problem, canvas.theme
        target = problem.target.cell(self.rows)
        thickness = 0.05 * min(cell_shape(canvas.grid)) / canvas.grid.size
        canvas.outline(target, colours.answer.ink, thickness)
        if state.count_at(problem.target) is None and problem.target != problem.start:
            canvas.text(canvas.grid.rect(target), "?", colours.answer.ink, 0.5, bold=True)
        if selected := self._view.selected(state):
            overlays.frame(canvas, selected, thickness)
        elif len(summed) == 1:
            overlays.frame(canvas, summed[0], thickness)
        self._paint_pieces(canvas, state)
        if not selected and len(summed) == 1:
            draw_sum(canvas, state, summed[0])
        if canvas.hover:
            canvas.outline(canvas.hover, faded(colours.accent, 0.6), 0.03)

    def _paint_formula(self, canvas: Canvas, state: KingsState) -> None:
        square, area = self._view.focus(state), canvas.area
        strip = QRectF(area.left(), area.top(), area.width(), _FORMULA_EMS * canvas.em)
        canvas.painter.fillRect(strip, canvas.theme.panel)
        count = state.count_at(square)
        racing = self.rows * self.columns > _MAX_SQUARES_WITH_LIVE_FORMULA and not state.finished
        if count is None or racing or (canvas.masked and square == self._problem.target):
            return
        if self._formula is None or self._formula[0] != square:
            self._formula = square, one_line(state, square, count)
        room = strip.adjusted(canvas.em, 2, -canvas.em, -2)
        draw_centred(canvas.painter, self._formula[1], room, 1.7 * canvas.em, canvas.theme.text)

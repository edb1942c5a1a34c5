"""The controls and panels of King Paths."""

from dataclasses import replace
from functools import partial

from chalkgrid.language import tr
from chalkgrid.solvers.kings.counting import LARGEST_MODULUS, KingsState
from chalkgrid.solvers.kings.moves import CUSTOM, parse_moves, write_moves
from chalkgrid.solvers.kings.problem import (
    HEAVIEST,
    LARGEST_SIDE,
    Fill,
    Journey,
    KingsProblem,
    Weighing,
    corner_to_corner,
    parse_weights,
)
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.checking.controls import Checking, table_tools
from chalkgrid.tabs.frame.page import Page
from chalkgrid.tabs.kings import actions
from chalkgrid.tabs.kings.input import KingsInput
from chalkgrid.tabs.kings.panels.arrows import ArrowsPanel, has_two_arrows
from chalkgrid.tabs.kings.panels.formula import FormulaPanel
from chalkgrid.tabs.kings.panels.paths import PathsPanel
from chalkgrid.tabs.kings.questions import EXAMINER
from chalkgrid.tabs.kings.view import Colouring, KingsView
from chalkgrid.tabs.kings.words.journey import PIECE_NAMES
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Choice, Spin
from chalkgrid.widgets.fields import ListField, SizePair
from chalkgrid.widgets.layouts import labelled
from chalkgrid.widgets.tool_rail import RailTool, icon_of

_WEIGHTS = "weights"


class KingsPage(Page[KingsProblem, KingsView, KingsState]):
    def build(self) -> None:
        tab = self.tab
        self._journey, self._weighing = corner_to_corner(8, 8), Weighing((1, 2, 4, 8), 11)
        """The latest problem of each kind, to come back to."""
        self._input = KingsInput(tab, self.board)
        tab.model.input = self._input
        self._build_controls()
        self._checking = Checking(self, EXAMINER)
        self._build_menu()
        self._checking.add_panel()
        self.panels.add("formula", tr("Formula"), lambda: FormulaPanel(tab))
        self.panels.add("paths", tr("Paths"), lambda: PathsPanel(tab))
        self.panels.add("arrows", tr("Why divide"), lambda: ArrowsPanel(tab))
        self.add_code()
        tools = (
            RailTool("choose", tr("Explain"), icon_of(glyphs.POINTER)),
            RailTool("block", tr("Block"), icon_of(glyphs.BLOCK)),
            *table_tools(),
        )
        self._tools = self.add_tools([tools], self._take_tool)
        self.board.selectionModel().currentChanged.connect(self._follow_cursor)

    def _build_controls(self) -> None:
        tab = self.tab
        pieces = {key: tr(name) for key, name in PIECE_NAMES.items()} | {_WEIGHTS: tr("Weights")}
        self._piece = Choice(tr("Piece"), pieces, self._choose_piece, "piece")
        self._size = self.add_size(SizePair((1, 1), LARGEST_SIDE, self._resize))
        about_moves = tr("Moves: squares right, squares up, and * on a move that slides")
        self._moves = ListField(about_moves, "moves", self._set_moves, tab.notices.refuse, 11)
        about_weights = tr("Weights: whole numbers with spaces between them")
        self._weights = ListField(
            about_weights, "weights", self._set_weights, tab.notices.refuse, 9
        )
        pans = {1: tr("One pan"), 2: tr("Two pans")}
        self._pans = Choice(tr("Pans"), pans, self._set_pans, "pans")
        self._mass = Spin(tr("Mass"), 0, HEAVIEST, self._set_mass, "mass")
        self._mass_group = self.add_size(labelled(tr("Mass"), self._mass))
        self._modulus = Spin(tr("Divisor"), 2, LARGEST_MODULUS, self._set_modulus, "modulus")
        self._modulus.setPrefix("÷ ")
        for control in (self._piece, self._moves, self._weights, self._pans, self._modulus):
            self.add_control(control)

    def _build_menu(self) -> None:
        tab = self.tab
        self._by_rows = self.add_action(
            "by_rows", tr("Fill by rows"), partial(self._switch_fill, "rows")
        )
        self._by_waves = self.add_action("by_waves", "", partial(self._switch_fill, "waves"))
        self._under = self.add_action("under_diagonal", tr("Keep under the diagonal"), self._limit)
        for action in (self._by_rows, self._by_waves, self._under):
            action.setCheckable(True)
        self.menu.addSeparator()
        titles: dict[Colouring, str] = {"through": tr("Heat map"), "remainder": tr("Remainders")}
        self._colourings = {
            name: self.add_action(name, title, partial(self._switch_colouring, name))
            for name, title in titles.items()
        }
        for action in self._colourings.values():
            action.setCheckable(True)
        self._triangle = self.add_switch("triangle", tr("Pascal's triangle"))
        self.add_switch("formula", tr("Formula above the board"))
        self.menu.addSeparator()
        self._browsing = []
        for name, title, browse in (
            ("next_path", tr("Next path") + "\tN", actions.next_path),
            ("previous_path", tr("Previous path") + "\tP", actions.previous_path),
            ("random_path", tr("Random path") + "\tR", actions.random_path),
            ("hide_path", tr("Hide the path") + "\tH", actions.forget_choice),
        ):
            self._browsing.append(self.add_action(name, title, partial(browse, tab)))
        self.menu.addSeparator()

        self._clear = self.add_action("clear", tr("Remove blocks and walls"), self._clear_all)

    def show_problem(self, problem: KingsProblem) -> None:
        view = self.tab.view
        on_chessboard = isinstance(problem, Journey)
        if isinstance(problem, Journey):
            self._journey = problem
            self._piece.show_value(problem.piece)
            self._size.show_value(problem.rows, problem.columns)
            self._moves.show_value(write_moves(problem.moves))

        else:
            self._weighing = problem
            self._piece.show_value(_WEIGHTS)
            self._weights.show_value(" ".join(map(str, problem.weights)))
            self._pans.show_value(problem.pans)
            self._mass.show_value(problem.mass)

        self._size.setVisible(on_chessboard)
        self._moves.setVisible(on_chessboard and self._journey.piece == CUSTOM)
        for control in (self._weights, self._pans, self._mass_group):
            control.setVisible(not on_chessboard)
        self._under.setEnabled(on_chessboard)
        self._triangle.setEnabled(on_chessboard and self._journey.goes_right_and_up)
        self._by_rows.setEnabled(on_chessboard and self._journey.can_fill_by_rows)
        self._by_rows.setChecked(problem.fill == "rows")
        self._tools.setVisible(on_chessboard)
        tool = "block" if view.click_blocks and on_chessboard else "choose"
        self._tools.show_tool(self._checking.follow() or tool)
        for panel in ("formula", "paths", "code"):
            self.panels.offer(panel, not problem.sheet)
        self.panels.offer("arrows", has_two_arrows(problem) and not problem.sheet)
        for action in (*self._browsing, *self._colourings.values(), self._by_waves):
            action.setEnabled(not problem.sheet)
        self._clear.setEnabled(on_chessboard and bool(self._journey.blocks or self._journey.walls))
        self._under.setChecked(on_chessboard and self._journey.under_diagonal)
        self._by_waves.setText(tr(puzzle_of(problem).by_waves))
        self._by_waves.setChecked(problem.fill == "waves")
        for name, action in self._colourings.items():
            action.setChecked(name == view.colouring)
        self._modulus.show_value(view.modulus)
        self._modulus.setVisible(view.colouring == "remainder")

    def _follow_cursor(self) -> None:
        cell = self.board.current_cell
        is_busy = self._input.busy or self.tab.view.checking or self.tab.problem.sheet
        if cell and self.board.cursor_shown and not is_busy:
            actions.select(self.tab, Square.of_cell(cell, self.tab.problem.rows))

    def _take_tool(self, name: str) -> None:
        if not self._checking.take_tool(name):
            self.tab.set_view(replace(self.tab.view, click_blocks=name == "block", checking=False))

    def _set_pans(self, pans: int) -> None:
        self.tab.attempt(lambda: replace(self._weighing, pans=pans))

    def _set_mass(self, mass: int) -> None:
        self.tab.attempt(lambda: replace(self._weighing, mass=mass))

    def _choose_piece(self, piece: str) -> None:
        own = self._journey.moves if piece == CUSTOM else ()
        if piece == _WEIGHTS:
            self.tab.edit(self._weighing)
        else:
            self.tab.attempt(lambda: replace(self._journey, piece=piece, own_moves=own))

    def _resize(self, rows: int, columns: int) -> None:
        self.tab.attempt(partial(self._journey.resized, columns, rows))

    def _set_moves(self, text: str) -> None:
        journey = replace(self._journey, piece=CUSTOM, own_moves=parse_moves(text))
        self._take_typed(journey)

    def _set_weights(self, text: str) -> None:
        self._take_typed(replace(self._weighing, weights=parse_weights(text)))

    def _take_typed(self, problem: KingsProblem) -> None:
        self.tab.notices.clear()
        self.tab.edit(problem)
        if self._moves.hasFocus() or self._weights.hasFocus():
            # Space would otherwise type a space, when the next thing to do is play.
            self.board.setFocus()

    def _switch_fill(self, fill: Fill) -> None:
        fill = "squares" if self.tab.problem.fill == fill else fill
        self.tab.edit(replace(self.tab.problem, fill=fill), position=0)

    def _limit(self) -> None:
        under = not self._journey.under_diagonal
        self.tab.attempt(lambda: replace(self._journey, under_diagonal=under))

    def _clear_all(self) -> None:
        cleared = replace(self._journey, blocks=frozenset(), walls=frozenset())
        self.tab.edit(cleared)

    def _set_modulus(self, modulus: int) -> None:
        self.tab.set_view(replace(self.tab.view, modulus=modulus))

    def _switch_colouring(self, colouring: Colouring) -> None:
        colouring = "plain" if self.tab.view.colouring == colouring else colouring
        self.tab.set_view(replace(self.tab.view, colouring=colouring))
        if colouring == "through":
            self.tab.player.to_end()

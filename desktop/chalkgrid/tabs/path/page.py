"""The controls and panels of Cheapest Path."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from chalkgrid.language import tr
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.board import MAX_SIDE, Board
from chalkgrid.tabs.frame.checking.controls import Checking, table_tools
from chalkgrid.tabs.frame.page import Page
from chalkgrid.tabs.frame.panel import AnyPanel
from chalkgrid.tabs.frame.status_line import fill_menu
from chalkgrid.tabs.frame.topic import Opened
from chalkgrid.tabs.path import actions, dialogs, rereading
from chalkgrid.tabs.path.input import PathInput
from chalkgrid.tabs.path.opening import OpenedTable
from chalkgrid.tabs.path.panels.queue import QueuePanel
from chalkgrid.tabs.path.panels.tree import CallTreePanel
from chalkgrid.tabs.path.questions import EXAMINER
from chalkgrid.tabs.path.view import PathTool, PathView
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Choice
from chalkgrid.widgets.fields import SizePair
from chalkgrid.widgets.tool_rail import RailTool, icon_of


class PathPage(Page[PathProblem, PathView, PathState]):
    _methods: dict[Method, str]
    """Those that the list offers now."""
    _method: Choice[Method]
    _size: SizePair

    def build(self) -> None:
        self.tab.model.input = PathInput(self.tab)
        self.board.selectionModel().currentChanged.connect(self._trace_cursor)
        self._add_controls()
        self._checking = Checking(self, EXAMINER)
        self._add_tools()
        self._add_actions()
        self._checking.add_panel()
        self.panels.add("rules", tr("Rules"), self._rules_panel)
        self.add_code()
        self.panels.add("queue", tr("Queue"), lambda: QueuePanel(self.tab))
        self.panels.add("tree", tr("Tree"), lambda: CallTreePanel(self.tab))
        self.panels.add("growth", tr("Growth"), self._growth_panel)

    def show_problem(self, problem: PathProblem) -> None:
        go_round = problem.rules.go_round
        if (methods := _methods(problem)) != self._methods:
            self._methods = methods
            self._method.show_items(methods)
        self._method.show_value(problem.method)
        self._size.show_value(problem.board.rows, problem.board.columns)
        self._count_start.setChecked(problem.charges_start)
        self._count_start.setEnabled(not problem.exam and problem.method is not Method.LEE)
        self._other_table.setEnabled(problem.exam)
        self._clear_walls.setEnabled(not problem.board.is_open)
        table_tool = self._checking.follow()
        self._tools.show_tool(table_tool or self.tab.view.tool)
        self._method.setVisible(not problem.sheet)
        # In a table Ctrl+R fills to the right.
        self._random_fill.setShortcut("" if table_tool else "Ctrl+R")
        recurses = (problem.repeats_work or problem.method is Method.MEMORY) and not problem.sheet
        self.panels.offer("code", not problem.sheet)
        self.panels.offer("tree", recurses)
        self.panels.offer("queue", go_round and problem.is_small)
        wants_growth = recurses or (self.tab.view.panel == "growth" and not problem.sheet)
        self.panels.offer("growth", wants_growth and problem.has_lectures_rules)
        self._sheets.menuAction().setVisible(bool(rereading.sheet_offers(self.tab)))
        self._how_to_read.setVisible(self.tab.view.reading is not None)

    def show_opened(self, opened: Opened[PathProblem]) -> None:
        if isinstance(opened, OpenedTable):
            rereading.announce(self.tab, opened)

    def _add_controls(self) -> None:
        self._methods = _methods(LECTURE)
        self._method = self.add_control(
            Choice(tr("Method"), self._methods, self._set_method, "method")
        )
        self._size = self.add_size(SizePair((1, 1), MAX_SIDE, self._resize))

    def _add_tools(self) -> None:
        tools = (
            RailTool(PathTool.PRICES, tr("Prices"), icon_of(glyphs.NUMBER)),
            RailTool(PathTool.WALLS, tr("Walls"), icon_of(glyphs.WALL)),
            RailTool(PathTool.BLOCKS, tr("Block"), icon_of(glyphs.BLOCK)),
            RailTool(PathTool.ROUTE, tr("My route"), icon_of(glyphs.ROUTE)),
            *table_tools(),
        )
        self._tools = self.add_tools([tools], self._take_tool)

    def _add_actions(self) -> None:
        tab = self.tab
        self._other_table = self.add_action(
            "other_table",
            tr("Maxima or minima"),
            lambda: tab.edit(tab.problem.opposite()),
            ["Ctrl+T"],
        )
        self._count_start = self.add_action(
            "count_start", tr("Charge the start cell"), self._flip_count_start
        )
        self._count_start.setCheckable(True)
        self.add_switch("keep_prices", tr("Show prices instead of costs"))
        self.add_switch("cell_names", tr("Name cells as a spreadsheet does"))
        self.add_action(
            "start_here", tr("Start at this cell") + "\tS", partial(self._put_flag, True)
        )
        self.add_action(
            "finish_here", tr("Finish at this cell") + "\tF", partial(self._put_flag, False)
        )
        self.add_action("through_here", tr("Pass through this cell") + "\tT", self._toggle_through)
        self.menu.addSeparator()
        fill = partial(dialogs.ask_random_fill, self, tab)
        self._random_fill = self.add_action("random_fill", tr("Random prices…"), fill, ["Ctrl+R"])
        self.add_action("paste_board", tr("Paste as a new board"), self._paste, ["Ctrl+Shift+V"])
        self._clear_walls = self.add_action(
            "clear_obstacles", tr("Remove walls and blocks"), self._clear_obstacles
        )
        self._how_to_read = self.add_action(
            "how_to_read", tr("Choose the cells…"), partial(rereading.ask_how_to_read, tab)
        )
        self._sheets = QMenu(tr("Other sheets"), self.menu)
        self._sheets.aboutToShow.connect(
            lambda: fill_menu(self._sheets, rereading.sheet_offers(tab))
        )
        self.menu.addMenu(self._sheets)
        self.menu.addSeparator()
        variants = partial(dialogs.ask_exam_variants, self, tab)
        self.add_action("exam_variants", tr("Make exam variants…"), variants)
        self.add_action(
            "king_paths",
            tr("Open this board in King Paths"),
            partial(actions.open_in_kings, self.tab),
        )

    def _rules_panel(self) -> AnyPanel:
        from chalkgrid.tabs.path.panels.rules import RulesPanel

        return RulesPanel(self.tab)

    def _put_flag(self, is_start: bool) -> None:
        actions.put_flag(self.tab, is_start, self.board.current_cell or (0, 0))

    def _toggle_through(self) -> None:
        actions.toggle_through(self.tab, self.board.current_cell or (0, 0))

    def _growth_panel(self) -> AnyPanel:
        from chalkgrid.tabs.path.panels.growth import GrowthPanel

        return GrowthPanel(self.tab)

    def _set_method(self, method: Method) -> None:
        self.tab.attempt(lambda: replace(self.tab.problem, method=method), position=0)

    def _flip_count_start(self) -> None:
        changed = replace(self.tab.problem, count_start=not self.tab.problem.count_start)
        self.tab.edit(changed)

    def _take_tool(self, name: str) -> None:
        if not self._checking.take_tool(name):
            self.tab.set_view(replace(self.tab.view, tool=PathTool(name), checking=False))

    def _resize(self, *size: int) -> None:
        resize = partial(edits.resized, self.tab.problem.board, *size)
        actions.change_board(self.tab, resize)

    def _paste(self) -> None:
        actions.paste(self.tab, QGuiApplication.clipboard().text(), None)

    def _clear_obstacles(self) -> None:
        prices = self.tab.problem.board.prices
        actions.change_board(self.tab, partial(Board, prices))

    def _trace_cursor(self) -> None:
        cell = self.board.current_cell
        if cell and self.tab.view.tool is PathTool.PRICES and not self.tab.problem.sheet:
            actions.trace(self.tab, cell)


def _methods(problem: PathProblem) -> dict[Method, str]:
    """One that differs from another only in the size of its steps shows while a document has it."""
    if problem.rules.go_round:
        titles = {
            Method.LEE: tr("Lee's wave"),
            Method.DIJKSTRA: tr("Dijkstra's algorithm"),
            Method.A_STAR: tr("A* search"),
            Method.LEE_DIJKSTRA: tr("Race: Lee and Dijkstra"),
            Method.LEE_A_STAR: tr("Race: Lee and A*"),
            Method.DIJKSTRA_A_STAR: tr("Race: Dijkstra and A*"),
        }
        spare = {Method.LEE_A_STAR}
    else:
        titles = {
            Method.CELLS: tr("Table from the finish"),
            Method.WAVES: tr("Table from the finish, by waves"),
            Method.ROWS: tr("Table from the start"),
            Method.DIAGONALS: tr("Table from the start, by waves"),
            Method.RECURSION: tr("Plain recursion"),
            Method.MEMORY: tr("Recursion with memory"),
            Method.RACE: tr("Race: recursion and the table"),
        }
        spare = (
            {Method.WAVES, Method.DIAGONALS} if problem.is_small else {Method.CELLS, Method.ROWS}
        )
        spare |= {Method.ROWS, Method.DIAGONALS} if problem.rules.runs > 1 else set()
    return {
        each: title for each, title in titles.items() if each not in spare or each is problem.method
    }

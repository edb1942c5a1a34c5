"""The controls and panels of Cheapest Path."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.board import MOST_SIDE, Board
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.tabs.frame.page import Page
from chalkgrid.tabs.frame.status_line import fill_menu
from chalkgrid.tabs.frame.topic import Opened
from chalkgrid.tabs.path import actions, dialogs
from chalkgrid.tabs.path.input import PathInput
from chalkgrid.tabs.path.opening import OpenedTable
from chalkgrid.tabs.path.view import PathTool, PathView
from chalkgrid.widgets.controls import Button, Choice
from chalkgrid.widgets.fields import SizePair
from chalkgrid.widgets.layouts import row


class PathPage(Page[PathProblem, PathView, PathState]):
    def build(self) -> None:
        self.tab.model.input = PathInput(self.tab)
        self.board.selectionModel().currentChanged.connect(self._trace_cursor)
        self._add_controls()
        self._add_tools()
        self._add_actions()
        self.panels.add("growth", tr("Growth"), self._growth_panel)

    def show_problem(self, problem: PathProblem) -> None:
        self._method.show_value(problem.method)
        self._size.show_value(problem.board.rows, problem.board.columns)
        self._aim.show_value((problem.exam, problem.maximize))
        self._count_start.setChecked(problem.charges_start)
        self._count_start.setEnabled(not problem.exam)
        self._clear_walls.setEnabled(not problem.board.is_open)
        self._kings.setVisible(problem.repeats_work)
        for tool, button in self._tools.items():
            button.setChecked(tool is self.tab.view.tool)
        self._sheets.menuAction().setVisible(bool(actions.sheet_offers(self.tab)))

    def show_moment(self, moment: Moment[PathState]) -> None:
        view = self.tab.view
        if view.traced and self.tab.player.playing and view.traced_in(moment.state) is None:
            self.tab.set_view(replace(view, traced=None))

    def show_opened(self, opened: Opened[PathProblem]) -> None:
        if isinstance(opened, OpenedTable):
            actions.announce(self.tab, opened)

    def _add_controls(self) -> None:
        methods = {
            Method.CELLS: tr("Waves, by cell"),
            Method.WAVES: tr("Whole waves"),
            Method.RECURSION: tr("Plain recursion"),
            Method.MEMORY: tr("Recursion with memory"),
            Method.RACE: tr("Recursion against waves"),
        }
        aims = {
            (False, False): tr("Cheapest"),
            (False, True): tr("Dearest"),
            (True, False): tr("Exam, minimum first"),
            (True, True): tr("Exam, maximum first"),
        }
        self._method = self.add_control(Choice(tr("Method"), methods, self._set_method, "method"))
        self._aim = self.add_control(
            Choice(tr("Route sought"), aims, partial(actions.set_aim, self.tab), "aim")
        )
        self._size = self.add_control(SizePair((1, 1), MOST_SIDE, self._resize, rows_first=True))

    def _add_tools(self) -> None:
        titles = {
            PathTool.PRICES: tr("Prices"),
            PathTool.WALLS: tr("Walls"),
            PathTool.BLOCKS: tr("Blocks"),
            PathTool.ROUTE: tr("My route"),
        }
        self._tools = {
            tool: Button(title, partial(self._set_tool, tool), name=f"tool_{tool}")
            for tool, title in titles.items()
        }
        for button in self._tools.values():
            button.setCheckable(True)
            button.setProperty("quiet", True)
        self._kings = Button(
            tr("Visits in King Paths"),
            partial(actions.open_in_kings, self.tab),
            name="open_in_kings",
        )
        strip = QWidget()
        row(*self._tools.values(), None, self._kings, parent=strip).setSpacing(2)
        layout = self.board_card.layout()
        assert layout is not None
        layout.addWidget(strip)

    def _add_actions(self) -> None:
        tab = self.tab
        self._count_start = self.add_action(
            "count_start", tr("Charge the start cell"), self._flip_count_start
        )
        self._count_start.setCheckable(True)
        self.add_switch("keep_prices", tr("Show prices instead of costs"))
        self.menu.addSeparator()
        fill = partial(dialogs.ask_random_fill, self, tab)
        self.add_action("random_fill", tr("Random prices…"), fill, ["Ctrl+R"])
        self.add_action("paste_board", tr("Paste as a new board"), self._paste, ["Ctrl+Shift+V"])
        self._clear_walls = self.add_action(
            "clear_obstacles", tr("Remove walls and blocks"), self._clear_obstacles
        )
        self._sheets = QMenu(tr("Other sheets"), self.menu)
        self._sheets.aboutToShow.connect(lambda: fill_menu(self._sheets, actions.sheet_offers(tab)))
        self.menu.addMenu(self._sheets)
        self.menu.addSeparator()
        variants = partial(dialogs.ask_exam_variants, self, tab)
        self.add_action("exam_variants", tr("Make exam variants…"), variants)
        self.add_action(
            "king_paths",
            tr("Open this board in King Paths"),
            partial(actions.open_in_kings, self.tab),
        )

    def _growth_panel(self) -> QWidget:
        from chalkgrid.tabs.path.panels.growth import GrowthPanel

        return GrowthPanel(self.tab)

    def _set_method(self, method: Method) -> None:
        self.tab.edit(replace(self.tab.problem, method=method), 0)
        if method is Method.RACE:
            self.panels.choose("growth")

    def _flip_count_start(self) -> None:
        changed = replace(self.tab.problem, count_start=not self.tab.problem.count_start)
        self.tab.edit(changed)

    def _set_tool(self, tool: PathTool) -> None:
        self.tab.set_view(replace(self.tab.view, tool=tool))
        self.board.setFocus()

    def _resize(self, *size: int) -> None:
        resize = partial(edits.resized, self.tab.problem.board, *size)
        actions.change_board(self.tab, resize)

    def _paste(self) -> None:
        actions.paste(self.tab, QGuiApplication.clipboard().text(), None)

    def _clear_obstacles(self) -> None:
        prices = self.tab.problem.board.prices
        actions.change_board(self.tab, partial(Board, prices))

    def _trace_cursor(self) -> None:
        if (cell := self.board.current_cell) and self.tab.view.tool is PathTool.PRICES:
            actions.trace(self.tab, cell)


PAGE = PathPage

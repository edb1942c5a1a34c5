"""A tab's widgets. A topic subclasses `Page`; a change of language builds the page anew."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from chalkgrid.files.lessons import TaskKind
from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment
from chalkgrid.solvers.shared.run import S
from chalkgrid.tabs.frame.code_panel import CodePanel
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.panel import Panels
from chalkgrid.tabs.frame.readout import ResultCard
from chalkgrid.tabs.frame.sentence_bar import SentenceBar
from chalkgrid.tabs.frame.status_line import StatusLine
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.topic import Opened
from chalkgrid.tabs.frame.view import Settings, V
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.controls import Button, Spin, make_action, plain_title
from chalkgrid.widgets.layouts import Flow, Island, card, column, labelled, row
from chalkgrid.widgets.style import em
from chalkgrid.widgets.tool_rail import RailTool, ToolRail
from chalkgrid.widgets.transport import TransportBar

W = TypeVar("W", bound=QWidget)

_SQUARISH = 1.55
_LYING_RAIL_EMS = 70
"""The least width of a page whose board has room for the tools in two rows."""


class Page(QWidget, Generic[P, V, S]):
    """Override `build` and the `show_` methods, not `__init__`."""

    board_percent = 59
    """Of the width, until the user drags the gap."""

    def __init__(self, tab: Tab[P, V, S], at_once: bool = True) -> None:
        """Unless it is built `at_once`, the caller takes all of `build_in_parts` before any use."""
        super().__init__()
        self.tab = tab
        self.board = BoardView(tab.model)
        self.panels = Panels(tab)
        self.menu = QMenu(tab.topic.title, self)
        """The topic's own actions: under More, on a right click and on the Menu key."""
        self._heading, self._strip = row(), QWidget()
        self._controls = Flow(parent=self._strip, gap_ems=0.4)
        self._board_row = row((self.board, 1))
        self._board_column = column((self._board_row, 1))
        self.board_card = card(self._board_column, margin=3)
        self._switches: dict[str, QAction] = {}
        self._copy: QAction | None = None
        self._top, self._result, self._status = QWidget(), ResultCard(tab), StatusLine(tab)
        self._top.setLayout(self._heading)
        self._main = Island((self.board_card, 1))
        self._side = Island(self._top, self._strip, self._result, (self.panels, 1), self._status)
        self._split = QSplitter(Qt.Orientation.Horizontal, handleWidth=8, childrenCollapsible=False)
        self._usual_sizes: list[int] = []
        self._more = Button(tr("More"), self._drop_menu, glyphs.MORE, name="more")
        if at_once:
            list(self.build_in_parts())

    def build_in_parts(self) -> Iterator[None]:
        """The window can answer the user at each pause."""
        tab = self.tab
        self._lay_out()
        self.panels.followed.connect(self._give_column)
        yield
        self._heading.addWidget(Button(tr("Examples"), menu=self._examples(), name="examples"))
        yield
        self.build()
        self._heading.addStretch()
        self._heading.addWidget(self._more)
        self._strip.setVisible(self._controls.count() > 0)
        for spin in self.findChildren(Spin):
            spin.refused.connect(tab.notices.refuse)
        self.board.menu_wanted.connect(self._pop_up_menu)
        self.board.selectionModel().currentChanged.connect(self._cursor_moved)
        yield
        tab.changed.connect(self._problem_changed)
        tab.shown.connect(self._moment_changed)
        self._problem_changed()
        self._moment_changed()

    def build(self) -> None:
        """Add the topic's controls, actions and panels, and set `tab.model.input`."""

    def show_problem(self, problem: P) -> None:
        """Bring the controls into line with a new problem or view. Only actions change either."""

    def show_moment(self, moment: Moment[S]) -> None:
        """Called up to every frame; panels follow by themselves."""

    def show_opened(self, opened: Opened[P]) -> None:
        """A user's file has just become the problem."""
        if opened.summary:
            self.tab.notices.say(opened.summary)

    def problem_for_task(self, kind: TaskKind) -> P | None:
        """The problem, made ready for this kind of task; None if the teacher cancels that."""
        return self.tab.problem

    def add_size(self, control: W) -> W:
        """The board's size, which has the same place on every tab."""
        self._heading.addWidget(control)
        return control

    def add_tools(
        self, columns: Sequence[Sequence[RailTool]], choose: Callable[[str], None]
    ) -> ToolRail:
        def take(name: str) -> None:
            choose(name)
            self.board.setFocus()

        rail = ToolRail(columns, take)
        self._board_row.insertWidget(0, rail)
        self._place_rails()
        return rail

    def add_code(self) -> None:
        self.panels.add("code", tr("Code"), lambda: CodePanel(self.tab))
        self.menu.addSeparator()
        self._copy = self.add_action("copy_program", tr("Copy the program"), self._copy_program)

    def add_control(self, control: W, title: str = "") -> W:
        """With a title, the control's `parentWidget()` is the pair, to be hidden as one."""
        self._controls.addWidget(labelled(title, control) if title else control)
        return control

    def add_action(
        self, name: str, title: str, act: Callable[[], object], keys: Sequence[str] = ()
    ) -> QAction:
        action = make_action(self, name, title, act, keys)
        self.menu.addAction(action)
        self.addAction(action)
        return action

    def add_switch(self, field: str, title: str) -> QAction:
        """A menu item that turns a field of the view on and off."""

        def flip() -> None:
            flipped: Settings = {field: not getattr(self.tab.view, field)}
            self.tab.set_view(replace(self.tab.view, **flipped))

        self._switches[field] = action = self.add_action(field, title, flip)
        action.setCheckable(True)
        return action

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self._pop_up_menu(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_rails()

    def _place_rails(self) -> None:
        """In a squarish window the board is short of width, so a broad rail lies above it."""
        window = self.window()
        is_squarish = window.width() < _SQUARISH * window.height()
        has_room = self.width() >= _LYING_RAIL_EMS * em() and not self._top.isHidden()
        for rail in self.board_card.findChildren(ToolRail):
            box = self._board_column if rail.lay_down(is_squarish and has_room) else self._board_row
            if box.indexOf(rail) < 0:
                self._board_row.removeWidget(rail)
                self._board_column.removeWidget(rail)
                box.insertWidget(0, rail)

    def _lay_out(self) -> None:
        self._status.refresh()
        split = self._split
        shares = self.board_percent, 100 - self.board_percent
        for part, share in zip((self._main, self._side), shares, strict=True):
            split.addWidget(part)
            split.setStretchFactor(split.count() - 1, share)
        split.setSizes(_sizes(self.board_percent))
        sentence = SentenceBar(self.tab, self.board.setFocus)
        layout = column((split, 1), sentence, TransportBar(self.tab.player), parent=self)
        layout.setContentsMargins(8, 6, 8, 4)
        layout.setSpacing(2)

    def _give_column(self, to_panel: bool) -> None:
        """Such a panel has the same place on every tab, whatever comes and goes by the board."""
        if to_panel == self._top.isHidden():
            return
        self._top.setVisible(not to_panel)
        (self._controls if to_panel else self._heading).addWidget(self._more)
        self._result.set_brief(to_panel)
        box = (self._main if to_panel else self._side).column
        middle = self.board_card if to_panel else self.panels
        for part in (self._strip, self._result, middle, self._status):
            box.removeWidget(part)
            box.addWidget(part, int(part is middle))
            part.raise_()  # The Tab key goes by the order of the children.
        self._place_rails()
        self.panels.grown.emit()
        if to_panel:
            sizes = self._split.sizes() if self.isVisible() else _sizes(self.board_percent)
            self._usual_sizes = sizes
        self._split.setSizes(_sizes(Page.board_percent) if to_panel else self._usual_sizes)

    def _examples(self) -> QMenu:
        menu = QMenu(self)
        groups = {"": menu}
        for example in self.tab.topic.examples():
            if example.group not in groups:
                groups[example.group] = QMenu(plain_title(example.group), menu)
                menu.addMenu(groups[example.group])
            within, choose = groups[example.group], partial(self.tab.open_example, example)
            within.addAction(make_action(within, "", plain_title(example.title), choose))
        return menu

    def _drop_menu(self) -> None:
        self._pop_up_menu(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _pop_up_menu(self, at: QPoint) -> None:
        if not self.menu.isEmpty():
            self.menu.popup(at)

    def _copy_program(self) -> None:
        self.panels.choose("code")
        if isinstance(panel := self.panels.built.get("code"), CodePanel):
            panel.copy()

    def _cursor_moved(self) -> None:
        self.tab.point_at(self.board.current_cell)

    def _problem_changed(self) -> None:
        for field, action in self._switches.items():
            action.setChecked(getattr(self.tab.view, field))
        self.show_problem(self.tab.problem)
        self.panels.follow_view()
        if self._copy:
            # A listing that is not on offer may give a hidden value away.
            self._copy.setEnabled("code" in self.panels.titles)

    def _moment_changed(self) -> None:
        self.show_moment(self.tab.moment)


def _sizes(board_percent: int) -> list[int]:
    return [100 * board_percent, 100 * (100 - board_percent)]


AnyPage = Page[Any, Any, Any]

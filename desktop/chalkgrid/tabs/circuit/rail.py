"""The tools beside the board: the usual ones or, in a level, its stock."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.game.rules import left_of
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.numbers import NumbersButton
from chalkgrid.tabs.circuit.palette import rail_tool
from chalkgrid.tabs.circuit.tools import (
    COLUMNS,
    GROUPS,
    HANDS,
    RESISTANCES,
    TOOLS,
    Tool,
    in_hand,
    stock_of,
    stock_tools,
    taking,
)
from chalkgrid.tabs.circuit.words.fields import shown_values
from chalkgrid.tabs.circuit.words.units import quantity
from chalkgrid.widgets.controls import Button, Choice, plain_tip
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.tool_drawer import ToolDrawer
from chalkgrid.widgets.tool_rail import RailTool, ToolRail

_MAX_ROWS = 8
AddRail = Callable[[list[list[RailTool]], Callable[[str], None]], ToolRail]


class Rails:
    def __init__(self, actions: CircuitActions, add_rail: AddRail) -> None:
        self._tab, self._board, self._add_rail = actions.tab, actions.board, add_rail
        columns = [[self._rail_tool(TOOLS[name]) for name in names.split()] for names in COLUMNS]
        self._usual = add_rail(columns, self._take)
        values = {ohms: "R = " + quantity(ohms, "Ω") for ohms in RESISTANCES}
        self._ohms = Choice(tr("Resistance"), values, self._take_resistor, "resistor_ohms")
        self._ohms.setToolTip(plain_tip(tr("The resistance of the next resistor")))
        self._ohms.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        below = QWidget()
        drawer = Button(tr("All parts…"), self.open_drawer, name="all_parts")
        column(self._ohms, drawer, parent=below).setSpacing(3)
        self._usual.add_below(below)
        self._usual.add_at_foot(NumbersButton(self._tab))
        self._drawer: ToolDrawer | None = None
        self._stock: ToolRail | None = None
        self._stock_for: object = None
        self._ansi = self._tab.view.ansi

    def open_drawer(self) -> None:
        if stock_of(self._tab.problem) is not None:
            return
        if self._drawer is None:
            groups = {
                tr(title): list(map(self._rail_tool, tools)) for title, tools in GROUPS.items()
            }
            self._drawer = ToolDrawer(groups, self._take, self._usual)
        self._drawer.open_at(self._usual.mapToGlobal(self._usual.rect().topRight()))

    def follow(self) -> None:
        circuit, view = self._tab.problem, self._tab.view
        stock, tool = stock_of(circuit), in_hand(view, circuit)
        if stock != self._stock_for:
            self._stock_for = stock
            self._lay_stock()
        rail = self._stock or self._usual
        rail.host(self._rail_tool(tool))
        rail.show_tool(tool.name)
        self._ohms.show_value(view.ohms)
        for each, stocked in zip(stock_tools(circuit), stock or (), strict=True):
            rail.show_count(each.name, left_of(circuit, stocked))
        if view.ansi != self._ansi:
            self._ansi = view.ansi
            rail.update()

    def _lay_stock(self) -> None:
        if self._stock:
            self._stock.hide()
            self._stock.setParent(None)
            self._stock.deleteLater()
        self._stock, stock = None, stock_of(self._tab.problem)
        self._usual.setVisible(stock is None)
        if stock is None:
            return
        hands = [self._rail_tool(TOOLS[name]) for name in HANDS]
        parts = []
        for tool, stocked in zip(stock_tools(self._tab.problem), stock, strict=True):
            values = shown_values(stocked.part)
            caption = values[0] if values and not stocked.any_value else tool.noun
            parts.append(self._rail_tool(tool)._replace(caption=caption))
        tools = [*hands, *parts]
        columns = (
            [tools] if len(tools) <= _MAX_ROWS else [hands, parts[:_MAX_ROWS], parts[_MAX_ROWS:]]
        )
        self._stock = self._add_rail(columns, self._take)
        self._stock.setObjectName("stock")

    def _rail_tool(self, tool: Tool) -> RailTool:
        tab = self._tab
        return rail_tool(tool, lambda: tab.view.ansi)

    def _take(self, name: str) -> None:
        self._tab.set_view(taking(self._tab.view, self._tab.problem, name))
        self._board.setFocus()

    def _take_resistor(self, ohms: float) -> None:
        self._tab.set_view(replace(self._tab.view, tool="resistor", ohms=ohms))
        self._board.setFocus()

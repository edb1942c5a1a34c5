"""The tools beside the board: the usual ones or, in a level, its stock."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.game.rules import left_of
from chalkgrid.tabs.circuit.actions import CircuitActions, CircuitTab
from chalkgrid.tabs.circuit.drawing.symbols import draw_symbol, path_of, round_pen, symbol_of
from chalkgrid.tabs.circuit.tools import (
    COLUMNS,
    GROUPS,
    HANDS,
    MIME_TYPE,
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
from chalkgrid.widgets.theme import mix
from chalkgrid.widgets.tool_drawer import ToolDrawer
from chalkgrid.widgets.tool_rail import RailTool, ToolRail

_MAX_ROWS = 8
AddRail = Callable[[list[list[RailTool]], Callable[[str], None]], ToolRail]
_ICONS = {
    "wire": "-36,14 -8,14 -8,-14 36,-14",
    "select": "-12,-22 -12,16 -3,8 4,22 11,19 4,5 16,5 -12,-22",
    "erase": "-22,8 4,-20 22,-4 0,19 -10,19 -22,8; -11,-4 7,12; 0,19 24,19",
    "probe": "-26,-20 -19,-22 -11,4 -18,6 -26,-20; -14,5 -9,22; 26,-20 19,-22 11,4 18,6 26,-20;"
    "14,5 9,22",
    "transformer": "0,-24 0,24; -34,-21 -18,-21; -34,21 -18,21; 34,-21 18,-21; 34,21 18,21;"
    + ";".join(f"a {x},{y} 9,7 90,{10 * x}" for x in (-18, 18) for y in (-14, 0, 14)),
}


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
        self._drawer.open_at(self._usual.free_corner)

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
        self._tab.set_view(dataclasses.replace(self._tab.view, tool="resistor", ohms=ohms))
        self._board.setFocus()


class NumbersButton(Button):
    """Says which currents are written. Clicks go round: every cell, each branch, meters only."""

    def __init__(self, tab: CircuitTab) -> None:
        super().__init__("", self._go_on, name="numbers")
        self._tab = tab
        self.setProperty("small", True)
        self.setToolTip(
            plain_tip(tr("Show the current in every cell, in each branch, or on meters only"))
        )
        tab.changed.connect(self._follow_view)
        self._follow_view()

    def _go_on(self) -> None:
        view = self._tab.view
        is_by_branch = not (view.wire_numbers or view.meters_only)
        self._tab.set_view(
            dataclasses.replace(
                view,
                wire_numbers=is_by_branch or view.meters_only,
                meters_only=is_by_branch,
                needles=False,
            )
        )

    def _follow_view(self) -> None:
        view = self._tab.view
        by_wires = tr("I in every cell") if view.wire_numbers else tr("I in each branch")
        self.show_title(tr("Meters only") if view.meters_only else by_wires)


def rail_tool(tool: Tool, is_ansi: Callable[[], bool]) -> RailTool:
    """The tool with its icon, as the rail and the drawer show it."""

    def paint(painter: QPainter, square: QRectF, ink: QColor, ground: QColor) -> None:
        painter.translate(square.center())
        painter.scale(square.width() * 2, square.width() * 2)
        painter.setPen(round_pen(ink, 0.042))
        if tool.name in _ICONS:
            painter.strokePath(path_of(_ICONS[tool.name]), painter.pen())
        elif part := tool.part:
            lying = replace(part, sides="WE") if len(part.sides) == 2 else part
            symbol = symbol_of(lying, is_ansi())
            painter.setClipRect(QRectF(-0.48, -0.3, 0.96, 0.58))
            painter.drawLines(list(symbol.arms.values()))
            draw_symbol(painter, symbol, ink, ground, 0.042, mix(ground, ink, 0.3))

    title = f"{tool.title} ({tool.key})" if tool.key else tool.title
    dragged_as = MIME_TYPE if tool.part else ""
    return RailTool(tool.name, title, paint, tool.caption, dragged_as, tool.other_words)

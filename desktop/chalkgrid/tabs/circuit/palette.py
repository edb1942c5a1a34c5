"""The tools and parts, as the rail beside the board shows them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.tabs.circuit.drawing.symbols import draw_symbol, path_of, round_pen, symbol_of
from chalkgrid.tabs.circuit.tools import COLUMNS, MIME_TYPE, TOOLS, Tool
from chalkgrid.widgets.tool_rail import RailTool

_ICONS = {
    "wire": "-36,14 -8,14 -8,-14 36,-14",
    "select": "-12,-22 -12,16 -3,8 4,22 11,19 4,5 16,5 -12,-22",
    "erase": "-22,8 4,-20 22,-4 0,19 -10,19 -22,8; -11,-4 7,12; 0,19 24,19",
    "probe": "-26,-20 -19,-22 -11,4 -18,6 -26,-20; -14,5 -9,22; 26,-20 19,-22 11,4 18,6 26,-20;"
    "14,5 9,22",
}


def rail_tools(is_ansi: Callable[[], bool]) -> list[list[RailTool]]:
    def paint(tool: Tool, painter: QPainter, square: QRectF, ink: QColor, ground: QColor) -> None:
        painter.translate(square.center())
        painter.scale(square.width() * 2, square.width() * 2)
        painter.setPen(round_pen(ink, 0.042))
        if part := tool.part:
            symbol = symbol_of(
                Part(part.kind, part.sides if part.kind == "crossing" else "WE"), is_ansi()
            )
            painter.setClipRect(QRectF(-0.4, -0.25, 0.8, 0.5))
            painter.drawLines(list(symbol.arms.values()))
            draw_symbol(painter, symbol, ink, ground, 0.042)
        else:
            painter.strokePath(path_of(_ICONS[tool.name]), painter.pen())

    def on_rail(tool: Tool) -> RailTool:
        title = f"{tool.title} ({tool.key})" if tool.key else tool.title
        return RailTool(
            tool.name, title, partial(paint, tool), tool.caption, MIME_TYPE if tool.part else ""
        )

    return [[on_rail(TOOLS[name]) for name in names.split()] for names in COLUMNS]

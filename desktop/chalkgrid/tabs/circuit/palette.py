"""The tools and parts, as the rail beside the board shows them."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from chalkgrid.tabs.circuit.drawing.symbols import draw_symbol, path_of, round_pen, symbol_of
from chalkgrid.tabs.circuit.tools import MIME_TYPE, Tool
from chalkgrid.widgets.theme import mix
from chalkgrid.widgets.tool_rail import RailTool

_ICONS = {
    "wire": "-36,14 -8,14 -8,-14 36,-14",
    "select": "-12,-22 -12,16 -3,8 4,22 11,19 4,5 16,5 -12,-22",
    "erase": "-22,8 4,-20 22,-4 0,19 -10,19 -22,8; -11,-4 7,12; 0,19 24,19",
    "probe": "-26,-20 -19,-22 -11,4 -18,6 -26,-20; -14,5 -9,22; 26,-20 19,-22 11,4 18,6 26,-20;"
    "14,5 9,22",
    "transformer": "0,-24 0,24; -34,-21 -18,-21; -34,21 -18,21; 34,-21 18,-21; 34,21 18,21;"
    + ";".join(f"a {x},{y} 9,7 90,{10 * x}" for x in (-18, 18) for y in (-14, 0, 14)),
}


def rail_tool(tool: Tool, is_ansi: Callable[[], bool]) -> RailTool:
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

"""The line under the board that says what its numbers and colours are."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen

from chalkgrid.language import tr
from chalkgrid.solvers.path.problem import Method
from chalkgrid.solvers.path.rules import CORNERS
from chalkgrid.solvers.path.state import FrontierState, PathState, RecursionState
from chalkgrid.tabs.path.drawing.overlays import Trail, frame_route
from chalkgrid.tabs.path.drawing.shades import (
    BOTH_FROM_PIXELS,
    is_crowded_ending,
    shows_prices,
)
from chalkgrid.tabs.path.drawing.signs import chequer, pennant, ring
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS
from chalkgrid.widgets.text import draw_text, text_width
from chalkgrid.widgets.theme import Role

LEGEND_EMS = 1.2
_SWATCH, _GAP = 1.4, 1.3
_MIN_PIXELS = 10


def paint_legend(
    canvas: Canvas, state: PathState, trails: Sequence[Trail], keep_prices: bool, top: float
) -> None:
    entries: list[tuple[Trail | Role | str | None, str]] = [
        (None, text) for text in _meanings(canvas, state, keep_prices)
    ]
    meanings = len(entries)
    named = {trail.name: trail for trail in trails}
    entries += [(trail if trail.framed else trail.role, name) for name, trail in named.items()]
    graph = state.costs.graph
    if isinstance(state.sides[0], FrontierState) and canvas.grid.size >= NUMBERS_FROM_PIXELS:
        entries.append((canvas.theme.read, tr("in the queue")))
    if graph.barred is not None:
        entries.append((canvas.theme.rejected, tr("forbidden")))
    if graph.through:
        entries.append(("through", tr("compulsory")))
    if graph.rules.start not in CORNERS and isinstance(graph.rules.start, str):
        entries.append(("start", tr("possible start")))
    if graph.finish not in CORNERS and isinstance(graph.finish, str):
        entries.append(("finish", tr("possible finish")))
    widths = [text_width(text) + _SWATCH * (sign is not None) for sign, text in entries]
    room = canvas.area.width() - canvas.em
    # A narrow board keeps a few entries readable, rather than all of them too small.
    # The signs go first and then the numbers, since nothing else tells the routes apart.
    while (needed := sum(widths) + _GAP * (len(widths) - 1)) * _MIN_PIXELS > room and widths[1:]:
        has_signs = len(entries) > meanings + len(named)
        if named and meanings and not has_signs:
            meanings -= 1
            del widths[0], entries[0]
        else:
            del widths[-1], entries[-1]
    pixels = min(canvas.em * 0.95, room / needed)
    left, middle = canvas.area.center().x() - needed * pixels / 2, top + canvas.em * 0.85
    for (sign, text), width in zip(entries, widths, strict=True):
        swatch = QRectF(left, middle - pixels / 2, pixels, pixels)
        if isinstance(sign, Trail):
            canvas.painter.fillRect(swatch, sign.role.fill)
            frame_route(canvas, swatch, sign.role)
        elif isinstance(sign, Role):
            canvas.painter.setPen(QPen(sign.ink, 1.5))
            canvas.painter.setBrush(sign.fill)
            canvas.painter.drawRect(swatch)
        elif sign == "through":
            ring(canvas, swatch)
        elif sign and canvas.grid.size >= BOTH_FROM_PIXELS:
            (pennant if sign == "start" else chequer)(canvas, swatch)
        elif sign:
            role = canvas.theme.done if sign == "start" else canvas.theme.rejected
            canvas.painter.setPen(QPen(role.ink, 2.5))
            canvas.painter.setBrush(canvas.theme.cell)
            corner = pixels * (0.1 if canvas.grid.size >= NUMBERS_FROM_PIXELS else 0.5)
            canvas.painter.drawRoundedRect(swatch, corner, corner)
        box = QRectF(left, middle - pixels, width * pixels + 1, 2 * pixels)
        box.setLeft(left + pixels * _SWATCH * (sign is not None))
        draw_text(canvas.painter, box, text, canvas.theme.muted, pixels, align=0)
        left += (width + _GAP) * pixels


def _meanings(canvas: Canvas, state: PathState, keep_prices: bool) -> list[str]:
    problem, size = state.problem, canvas.grid.size
    if size < NUMBERS_FROM_PIXELS:
        colours = (
            tr("hotter: more visits") if problem.repeats_work else tr("green to blue: rising cost")
        )
        return [tr("greyer: higher price"), *([colours] if state.step and not keep_prices else [])]
    if isinstance(state.sides[0], FrontierState) and not keep_prices:
        return _of_a_search(state, size >= BOTH_FROM_PIXELS)
    if state.step is None or keep_prices or is_crowded_ending(canvas, state.sides[0]):
        return [tr("numbers: the cells' prices")]
    if problem.fills_forward:
        most, least = tr("the most from the start"), tr("the least from the start")
        total = most if problem.maximize else least
        if size < BOTH_FROM_PIXELS:
            return [tr("filled cells: {total}", total=total)]
        return [tr("small: price"), tr("bold: {total}", total=total)]
    if size < BOTH_FROM_PIXELS:
        return [
            tr("bold: visits") if problem.repeats_work else tr("solved cells: cost to the finish")
        ]
    if not problem.exam:
        cost = tr("bold: cost to the finish")
    else:
        cost = tr("bold: the most ahead") if problem.maximize else tr("bold: the least ahead")
    recursive = isinstance(state.sides[0], RecursionState)
    return [tr("small: price"), cost, *([tr("×: visits")] if recursive else [])]


def _of_a_search(state: PathState, roomy: bool) -> list[str]:
    methods = {side.problem.method for side in state.sides}
    total = (
        tr("moves from the start") if methods == {Method.LEE} else tr("the least from the start")
    )
    return [
        *([tr("thin: price")] if shows_prices(state.sides[-1]) else []),
        tr("bold: {total}", total=total),
        *(
            [tr("after +: estimate") if roomy else tr("A* queues with the estimate added")]
            if Method.A_STAR in methods
            else []
        ),
    ]

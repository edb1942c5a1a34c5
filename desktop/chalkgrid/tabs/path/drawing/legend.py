"""The lines under the board that say what its numbers and colours are."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF

from chalkgrid.language import tr
from chalkgrid.solvers.path.problem import Method
from chalkgrid.solvers.path.rules import CORNERS
from chalkgrid.solvers.path.state import FrontierState, PathState, RecursionState
from chalkgrid.tabs.path.drawing.overlays import Trail
from chalkgrid.tabs.path.drawing.shades import is_crowded_ending, is_roomy, shows_prices
from chalkgrid.tabs.path.drawing.signs import ring
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.terrain import NUMBERS_FROM_PIXELS
from chalkgrid.widgets.legend import (
    LINE_EMS,
    LegendEntry,
    chequer,
    draw_legend,
    legend_lines,
    pennant,
    swatch,
)
from chalkgrid.widgets.theme import Role

_USUAL_EMS = 36
"""The length of a usual legend, on one line."""


def legend_height(area: QRectF, em: float) -> float:
    """It is the same at every moment, so that the board keeps still."""
    return em * (0.2 + LINE_EMS * min(3, 1 + int(_USUAL_EMS * em / max(1, area.width()))))


def paint_legend(
    canvas: Canvas, state: PathState, trails: Sequence[Trail], keep_prices: bool, top: float
) -> None:
    """What does not fit is left out from the end; the type never shrinks."""
    entries = [LegendEntry(text) for text in _meanings(canvas, state, keep_prices)]
    entries += {
        trail.name: LegendEntry(trail.name, swatch(trail.role)) for trail in trails
    }.values()
    entries += _signs(canvas, state)
    pixels = int(max(canvas.least, canvas.em * 0.95))
    box = canvas.area.adjusted(4, 0, -4, 0)
    box.setTop(top + canvas.em * 0.2)
    room = (box.height() + pixels * 0.3) / (LINE_EMS * pixels)
    while entries and len(legend_lines(entries, box.width() / pixels)) > room:
        entries.pop()
    draw_legend(canvas.painter, box, entries, pixels)


def _signs(canvas: Canvas, state: PathState) -> Iterator[LegendEntry]:
    graph, colours, roomy = state.costs.graph, canvas.theme, is_roomy(canvas)
    if isinstance(state.sides[0], FrontierState) and canvas.grid.size >= NUMBERS_FROM_PIXELS:
        yield LegendEntry(tr("in the queue"), swatch(colours.read))
    if graph.barred is not None:
        yield LegendEntry(tr("forbidden"), swatch(colours.rejected))
    if graph.through:
        yield LegendEntry(tr("compulsory"), ring)
    if graph.rules.start not in CORNERS and isinstance(graph.rules.start, str):
        frame = swatch(Role(colours.cell, colours.done.ink))
        yield LegendEntry(tr("possible start"), pennant if roomy else frame)
    if graph.finish not in CORNERS and isinstance(graph.finish, str):
        frame = swatch(Role(colours.cell, colours.rejected.ink))
        yield LegendEntry(tr("possible finish"), chequer if roomy else frame)


def _meanings(canvas: Canvas, state: PathState, keep_prices: bool) -> list[str]:
    problem, size = state.problem, canvas.grid.size
    if size < NUMBERS_FROM_PIXELS:
        colours = (
            tr("hotter: more visits") if problem.repeats_work else tr("green to blue: rising cost")
        )
        return [tr("greyer: higher price"), *([colours] if state.step and not keep_prices else [])]
    if isinstance(state.sides[0], FrontierState) and not keep_prices:
        return _of_a_search(state, is_roomy(canvas))
    if state.step is None:
        return []  # The statement says what the numbers are.
    if keep_prices or is_crowded_ending(canvas, state.sides[0]):
        return [tr("numbers: the cells' prices")]
    if problem.exam and not (is_roomy(canvas) or problem.repeats_work):
        return [tr("the table of maxima") if problem.maximize else tr("the table of minima")]
    if problem.fills_forward:
        most, least = tr("the most from the start"), tr("the least from the start")
        total = most if problem.maximize else least
        if not is_roomy(canvas):
            return [tr("bold: {total}", total=total)]
        return [tr("small: price"), tr("bold: {total}", total=total)]
    if not is_roomy(canvas):
        return [tr("bold: visits") if problem.repeats_work else tr("bold: cost to the finish")]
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

"""Highlights laid over any picture, such as the reason why an answer is wrong."""

from collections.abc import Iterable

from chalkgrid.questions.verdict import Highlight
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.theme import Role, faded


def paint_highlights(canvas: Canvas, highlights: Iterable[Highlight]) -> None:
    for each in highlights:
        role: Role = getattr(canvas.theme, each.role)
        if each.to is None:
            canvas.fill([each.cell], faded(role.ink, 0.12))
            canvas.outline(each.cell, role.ink, 0.07)
        else:
            centre = canvas.grid.centre
            canvas.arrow(centre(each.cell), centre(each.to), role.ink, 0.06, trim=0.28)

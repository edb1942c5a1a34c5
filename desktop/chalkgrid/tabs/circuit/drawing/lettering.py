"""Setting a label in its slots: rewrapped, thinned and shrunk until it fits."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.slots import LINE, LabelBox
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.text import SMALLEST_PIXELS, draw_text, text_width

PART_SIZE, WIRE_SIZE, LEAST_SIZE = 0.19, 0.155, 0.14
"""Of the type, in cells."""
_LARGEST_EMS = 2.4
_LEGIBLE_PIXELS = 8


def _pixels(canvas: Canvas, size: float) -> float:
    """Small cells give their labels a larger share."""
    usual = size * canvas.grid.size
    legible = size * max(4.2 * canvas.em, 8.5 * canvas.least)
    return min(max(usual, min(legible, 1.3 * usual)), canvas.em * _LARGEST_EMS)


def write_in_slots(
    canvas: Canvas,
    cell: Cell,
    boxes: tuple[LabelBox, ...],
    texts: list[str],
    ink: QColor,
    bold: bool = False,
    size: float = PART_SIZE,
) -> None:
    unit = canvas.grid.size
    wanted = max(_LEGIBLE_PIXELS, min(_pixels(canvas, size), LINE * unit))
    least = min(wanted, max(_LEGIBLE_PIXELS, LEAST_SIZE * unit))
    widths = tuple(box.width * unit for box in boxes)
    lines, pixels, bold = _arranged(tuple(texts), widths, wanted, least, bold)
    for box, line in zip(boxes, lines, strict=False):
        if line:
            corner = canvas.grid.point(cell[0] + box.top, cell[1] + box.left)
            area = QRectF(corner.x(), corner.y(), box.width * unit, LINE * unit)
            draw_text(canvas.painter, area, line, ink, pixels, bold, box.align)


@lru_cache(maxsize=4096)
def _arranged(
    texts: tuple[str, ...], widths: tuple[float, ...], wanted: float, least: float, bold: bool
) -> tuple[Sequence[str], int, bool]:
    """The lines, their size and their weight: rewrapped and thinned before they are shrunk."""
    best: tuple[Sequence[str], int, bool] = (), 0, bold
    for lines in _wrappings(texts, len(widths)) if widths and any(texts) else ():
        for is_bold in dict.fromkeys((bold, False)):
            pairs = zip(lines, widths, strict=False)
            room = min(width / text_width(line, is_bold) for line, width in pairs if line)
            if (pixels := int(min(room, wanted))) >= int(least):
                return lines, pixels, is_bold
            if pixels > best[1]:
                best = lines, pixels, is_bold
    # A reading gives up its extra line, but a part's name and value are shrunk before one is lost.
    kept = tuple(filter(None, texts))
    if len(kept) < 2 or best[1] >= (max(_LEGIBLE_PIXELS, 0.8 * least) if bold else SMALLEST_PIXELS):
        return best
    return _arranged(kept[-1:] if len(widths) == 1 else kept[:-1], widths, wanted, least, bold)


def _wrappings(texts: tuple[str, ...], count: int) -> Iterator[Sequence[str]]:
    """Ways to set texts on so many lines, from the best to the most cramped."""
    joined = "\N{EN SPACE}".join(filter(None, texts)).replace("=\N{EN SPACE}", "= ")
    yield texts if len(texts) <= count else [joined]
    tight = re.sub(r"\s?=\s?", "=", joined).replace("\N{EN SPACE}", " ")
    for text, gaps in ((joined, r"(?<=,)\s|[ \N{EN SPACE}]"), (tight, r"\s|(?<==)")):
        places = [0, *(gap.end() for gap in re.finditer(gaps, text)), len(text)]
        for cuts in combinations_with_replacement(reversed(places), count - 1):
            yield [
                text[start:end].strip() for start, end in pairwise([0, *sorted(cuts), len(text)])
            ]

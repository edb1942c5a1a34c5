"""What the teacher keeps: a line of answers for each variant, then its tables or its solution."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter, QPen

from chalkgrid.language import tr
from chalkgrid.questions.question import Expected
from chalkgrid.tabs.frame.exercise import Exercise, WorkedLine
from chalkgrid.widgets.typeset import Box, draw_box
from chalkgrid.window.export.paper import (
    EM,
    FAINT,
    HEIGHT,
    INK,
    MM,
    WIDTH,
    PagePainter,
    Plate,
    flow,
    text_height,
    write,
)

MAX_PAGES = 2
_SMALLEST_EM, _WORKING_EM = 22, 34
_NUMBERS = 9 * MM
_GAP = 2 * MM


class _Strip(NamedTuple):
    """As wide as the page; it paints itself from the painter's origin."""

    height: float
    paint: Callable[[QPainter], None]


def key_pages(
    heading: str, exercises: Sequence[Exercise], workings: Sequence[Sequence[WorkedLine]]
) -> list[PagePainter]:
    """Tables are left out unless they fit. Solutions take all the pages that they need."""
    title = _Strip(
        text_height(heading, WIDTH, bold=True) + 2 * _GAP,
        lambda painter: write(painter, QPointF(0, 0), WIDTH, heading, bold=True),
    )
    for pixels in range(EM, _SMALLEST_EM - 1, -2):
        lines = [title, *_lines(exercises, pixels)]
        if len(pages := _paged(lines)) <= MAX_PAGES:
            break
    if len(with_tables := _paged([*lines, *_tables(exercises)])) <= MAX_PAGES:
        pages = with_tables
    if workings:
        solutions = map(_solution, _numbers(exercises), workings)
        pages = _paged([*chain(*pages), *chain(*solutions)])
    return [partial(_paint_page, strips) for strips in pages]


def _answers(exercise: Exercise) -> str:
    expected = exercise.question.expected()
    lists = sum(each.is_list for each in expected)

    def told(blank: Expected) -> str:
        if not blank.is_list:
            return f"{blank.label} = {blank.text}".replace(" ", "\xa0")
        return f"{blank.label}: {blank.text}" if lists > 1 else blank.text

    found = map(told, expected)
    return " \N{EM SPACE}".join(filter(None, (*found, exercise.remark)))


def _lines(exercises: Sequence[Exercise], pixels: int) -> Iterator[_Strip]:
    def paint(number: str, text: str, painter: QPainter) -> None:
        painter.setPen(QPen(FAINT, 1))
        painter.drawLine(QLineF(0, 0, WIDTH, 0))
        write(painter, QPointF(0, pixels / 4), _NUMBERS, number, pixels, bold=True)
        write(painter, QPointF(_NUMBERS, pixels / 4), WIDTH - _NUMBERS, text, pixels)

    for number, exercise in zip(_numbers(exercises), exercises, strict=True):
        text = _answers(exercise)
        height = text_height(text, WIDTH - _NUMBERS, pixels) + pixels / 2
        yield _Strip(height, partial(paint, number, text))


def _numbers(exercises: Sequence[Exercise]) -> list[str]:
    return [(str(number) if len(exercises) > 1 else "") for number in range(1, len(exercises) + 1)]


def _caption(number: str, caption: str) -> str:
    if number and caption:
        return f"{number}: {caption}"
    return tr("Variant {number}", number=number) if number else caption


def _tables(exercises: Sequence[Exercise]) -> Iterator[_Strip]:
    plates = [
        Plate.of(figure._replace(caption=_caption(number, figure.caption)))
        for number, exercise in zip(_numbers(exercises), exercises, strict=True)
        for figure in exercise.solved
    ]
    widest = max((plate.size(1).width() for plate in plates), default=1)
    scale = min(1, 0.9 * WIDTH / widest)
    corners, _ = flow([plate.size(scale) for plate in plates], WIDTH, _GAP)

    def paint(row: list[tuple[Plate, QPointF]], painter: QPainter) -> None:
        for plate, corner in row:
            plate.paint(painter, QPointF(corner.x(), 2 * _GAP), scale)

    for top in sorted({corner.y() for corner in corners}):
        row = [each for each in zip(plates, corners, strict=True) if each[1].y() == top]
        height = max(plate.size(scale).height() for plate, _ in row) + 2 * _GAP
        yield _Strip(height, partial(paint, row))


def _solution(number: str, working: Sequence[WorkedLine]) -> list[_Strip]:
    """As one strip, so that no page ends inside it, unless it is longer than a page."""

    def strip(box: Box) -> _Strip:
        height = (box.above + box.below + 0.3) * _WORKING_EM
        corner = QPointF(_NUMBERS, 0)
        return _Strip(height, lambda painter: draw_box(painter, box, corner, _WORKING_EM, INK))

    def paint_title(painter: QPainter) -> None:
        write(painter, QPointF(0, 2 * _GAP), WIDTH, _caption(number, ""), _WORKING_EM, bold=True)

    if not working:
        return []
    title = _Strip(2 * _GAP + (1.5 * _WORKING_EM if number else 0), paint_title)
    strips = [title, *(strip(line((WIDTH - _NUMBERS) / _WORKING_EM)) for line in working)]
    height = sum(each.height for each in strips)
    return [_Strip(height, partial(_paint_page, strips))] if height <= HEIGHT else strips


def _paged(strips: Sequence[_Strip]) -> list[list[_Strip]]:
    pages: list[list[_Strip]] = [[]]
    for strip in strips:
        if sum(each.height for each in pages[-1]) + strip.height > HEIGHT:
            pages.append([])
        pages[-1].append(strip)
    return pages


def _paint_page(strips: Sequence[_Strip], painter: QPainter) -> None:
    painter.save()
    for strip in strips:
        strip.paint(painter)
        painter.translate(0, strip.height)
    painter.restore()

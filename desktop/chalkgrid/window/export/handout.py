"""What a pupil gets: the task, its figures, squared room for working, and lines for the answers."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from chalkgrid.language import tr
from chalkgrid.questions.question import Expected
from chalkgrid.tabs.frame.exercise import Exercise, too_large_to_print
from chalkgrid.widgets.text import text_width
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

_GAP = 3 * MM
_CUT = 14 * MM
_HALF = (HEIGHT - _CUT) / 2
_NAME_WIDTH = 75 * MM
_SQUARE = 5 * MM
_LINE_HEIGHT, _SHORTEST_LINE, _LONGEST_LINE = 9 * MM, 26 * MM, 70 * MM
_WORKING_BESIDE, _WORKING_BELOW = 55 * MM, 25 * MM
_MIN_SCALE = {_HALF: 0.8, HEIGHT: 0.45}


class _Plan(NamedTuple):
    """Where things go on a sheet of some height."""

    scale: float
    figures: list[QPointF]
    working: QRectF


class _Sheet:
    def __init__(self, heading: str, exercise: Exercise) -> None:
        self._heading, self._exercise = heading, exercise
        self._plates = [Plate.of(figure) for figure in exercise.figures]
        self._task_top = text_height(heading, WIDTH - _NAME_WIDTH - _GAP, bold=True) + _GAP
        self._top = self._task_top + text_height(exercise.task, WIDTH) + _GAP
        self._lines = [
            QSizeF(_blank_width(blank), _LINE_HEIGHT) for blank in exercise.question.expected()
        ]
        self._line_corners, self._lines_size = flow(self._lines, WIDTH, 0)

    def plan(self, height: float) -> _Plan | None:
        """The figures as large as they may be, with room for working beside or below them."""
        room = QRectF(0, self._top, WIDTH, height - self._top - self._lines_size.height())
        for scale in (percent / 100 for percent in range(100, 0, -5)):
            if scale < _MIN_SCALE[height]:
                break
            corners, taken = flow([plate.size(scale) for plate in self._plates], WIDTH, _GAP)
            beside = room.adjusted(taken.width() + _GAP, 0, 0, 0)
            below = room.adjusted(0, taken.height(), 0, 0)
            free = [beside] if beside.width() >= _WORKING_BESIDE else []
            free += [below] if below.height() >= _WORKING_BELOW else []
            if free and taken.width() <= WIDTH and taken.height() <= room.height():
                working = max(free, key=lambda box: box.width() * box.height())
                return _Plan(scale, [room.topLeft() + corner for corner in corners], working)
        return None

    def paint(self, painter: QPainter, height: float) -> None:
        plan = self.plan(height)
        assert plan
        write(painter, QPointF(0, 0), WIDTH - _NAME_WIDTH - _GAP, self._heading, bold=True)
        _paint_line(painter, QPointF(WIDTH - _NAME_WIDTH, 0), _NAME_WIDTH, tr("Name:"))
        write(painter, QPointF(0, self._task_top), WIDTH, self._exercise.task)
        for plate, corner in zip(self._plates, plan.figures, strict=True):
            plate.paint(painter, corner, plan.scale)
        _paint_squares(painter, plan.working)
        top = QPointF(0, height - self._lines_size.height() + _LINE_HEIGHT - 1.2 * EM)
        lines = zip(
            self._exercise.question.expected(), self._line_corners, self._lines, strict=True
        )
        for blank, corner, size in lines:
            label = blank.label + (":" if blank.is_list else " =")
            _paint_line(painter, top + corner, size.width() - _GAP, label)


def handout_pages(headed: Sequence[tuple[str, Exercise]]) -> list[PagePainter]:
    """Two to a page if all of them fit; a lone half page is printed twice, to be cut apart."""
    sheets = [_Sheet(heading, exercise) for heading, exercise in headed]
    if all(sheet.plan(_HALF) for sheet in sheets):
        sheets *= 2 if len(sheets) == 1 else 1
        return [partial(_paint_halves, sheets[at : at + 2]) for at in range(0, len(sheets), 2)]
    if not all(sheet.plan(HEIGHT) for sheet in sheets):
        raise too_large_to_print()
    return [partial(sheet.paint, height=HEIGHT) for sheet in sheets]


def _paint_halves(sheets: Sequence[_Sheet], painter: QPainter) -> None:
    painter.setPen(QPen(FAINT, 2, Qt.PenStyle.DashLine))
    painter.drawLine(QLineF(0, HEIGHT / 2, WIDTH, HEIGHT / 2))
    for place, sheet in enumerate(sheets):
        painter.save()
        painter.translate(0, place * (_HALF + _CUT))
        sheet.paint(painter, _HALF)
        painter.restore()


def _blank_width(blank: Expected) -> float:
    """Lines come in two lengths, so that a line says nothing of its answer."""
    line = _LONGEST_LINE if blank.is_list else _SHORTEST_LINE
    return min(WIDTH, EM * (text_width(blank.label) + 1.5) + line + _GAP)


def _paint_line(painter: QPainter, corner: QPointF, width: float, label: str) -> None:
    write(painter, corner, width, label)
    left, y = corner.x() + EM * (text_width(label) + 0.3), corner.y() + 1.1 * EM
    painter.setPen(QPen(INK, 1.5))
    painter.drawLine(QLineF(left, y, corner.x() + width, y))


def _paint_squares(painter: QPainter, room: QRectF) -> None:
    across, down = int(room.width() // _SQUARE), int(room.height() // _SQUARE)
    box = QRectF(0, room.top(), across * _SQUARE, down * _SQUARE)
    box.moveRight(room.right())

    def lines() -> Iterator[QLineF]:
        for x in (box.left() + _SQUARE * step for step in range(across + 1)):
            yield QLineF(x, box.top(), x, box.bottom())
        for y in (box.top() + _SQUARE * step for step in range(down + 1)):
            yield QLineF(box.left(), y, box.right(), y)

    painter.setPen(QPen(FAINT, 1))
    painter.drawLines(list(lines()))

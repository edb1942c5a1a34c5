"""A4 pages in black and white. GUI thread only. Lengths are in tenths of a millimetre."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPageLayout, QPageSize, QPainter, QPdfWriter

from chalkgrid.tabs.frame.exercise import Illustration
from chalkgrid.widgets.board.images import paint_board
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.text import cached_font, text_width
from chalkgrid.widgets.theme import BLACK_ON_WHITE, mix, themed

MM = 10
WIDTH, HEIGHT = 180 * MM, 273 * MM
EM = 38
INK = BLACK_ON_WHITE.text
FAINT = mix(INK, BLACK_ON_WHITE.panel, 0.68)
_NAMES_EM = 30
_CAPTION = 1.4 * _NAMES_EM
_WRAPPED = Qt.TextFlag.TextWordWrap.value

PagePainter = Callable[[QPainter], None]


def print_pages(pages: Iterable[PagePainter], buffer: QBuffer, title: str) -> Generator[int]:
    """Paints one page for each item taken from it."""
    pdf = QPdfWriter(buffer)
    pdf.setTitle(title)
    pdf.setCreator("Chalkgrid")
    pdf.setResolution(round(25.4 * MM))
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF(15, 12, 15, 12), QPageLayout.Unit.Millimeter)
    with QPainter(pdf) as painter:
        for number, paint in enumerate(pages):
            if number:
                pdf.newPage()
            with themed(BLACK_ON_WHITE):
                paint(painter)
            yield number + 1


def text_height(text: str, width: float, pixels: int = EM, bold: bool = False) -> float:
    metrics = QFontMetricsF(cached_font(pixels, bold))
    # A printer may break a line a little sooner than the screen's metrics do.
    return metrics.boundingRect(QRectF(0, 0, width * 0.99, HEIGHT), _WRAPPED, text).height()


def write(
    painter: QPainter,
    corner: QPointF,
    width: float,
    text: str,
    pixels: int = EM,
    bold: bool = False,
) -> None:
    painter.setFont(cached_font(pixels, bold))
    painter.setPen(INK)
    painter.drawText(QRectF(corner, QSizeF(width, HEIGHT)), _WRAPPED, text)


class Plate(NamedTuple):
    """A figure, ready to be measured and painted at some share of its comfortable size."""

    figure: Illustration
    picture: Picture[Any]

    @classmethod
    def of(cls, figure: Illustration) -> "Plate":
        return cls(figure, figure.picture())

    def size(self, scale: float) -> QSizeF:
        picture, cell = self.picture, self.figure.cell_mm * MM * scale
        names = max(text_width(picture.row_name(row)) for row in (0, picture.rows - 1))
        left, top, right, bottom = picture.margins
        return QSizeF(
            cell * (left + picture.columns + right) + _NAMES_EM * (1.5 + names),
            cell * (top + picture.rows + bottom) + _NAMES_EM * 1.9 + _CAPTION,
        )

    def paint(self, painter: QPainter, corner: QPointF, scale: float) -> None:
        box = QRectF(corner, self.size(scale)).adjusted(0, _CAPTION, 0, 0)
        paint_board(painter, box, self.picture, self.figure.state, _NAMES_EM)
        if caption := self.figure.caption:
            left = self.picture.layout(box, _NAMES_EM).bounds.left()
            room = box.right() - left
            pixels = min(_NAMES_EM, int(room / (text_width(caption) + 0.5)))
            write(painter, QPointF(left, corner.y()), room, caption, pixels)


def flow(sizes: Sequence[QSizeF], width: float, gap: float) -> tuple[list[QPointF], QSizeF]:
    """Places for boxes that follow one another as words do, and the room that they all take."""
    corners, x, y, taken = [], 0.0, 0.0, QSizeF(0, 0)
    for size in sizes:
        if x and x + size.width() > width:
            x, y = 0, taken.height() + gap
        corners.append(QPointF(x, y))
        taken = taken.expandedTo(QSizeF(x + size.width(), y + size.height()))
        x += size.width() + gap
    return corners, taken

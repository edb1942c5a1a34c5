"""A board as an image or an SVG drawing. GUI thread only."""

from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter

from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.style import sized_font
from chalkgrid.widgets.theme import theme

LONGEST_SIDE = 1400
_EMS_PER_SIDE = 44


def open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def buffered(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def paint_board(
    painter: QPainter,
    area: QRectF,
    picture: Picture[Any],
    state: object,
    em: float,
    masked: bool = False,
) -> None:
    painter.save()
    painter.setClipRect(area)
    painter.fillRect(area, theme().panel)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    canvas = Canvas(painter, picture.layout(area, em), theme(), area, em, masked=masked)
    picture.paint(canvas, state)
    picture.paint_names(canvas)
    painter.restore()


def board_size(picture: Picture[Any], side: int) -> QSize:
    """The board's own proportions, within a square."""
    em, margins = side / _EMS_PER_SIDE, picture.margins
    grid = picture.layout(QRectF(0, 0, side, side), em)
    width = grid.bounds.width() + grid.size * (margins.left + margins.right) + 4 * em
    height = grid.bounds.height() + grid.size * (margins.top + margins.bottom) + 3 * em
    return QSize(min(side, round(width)), min(side, round(height)))


def board_image(
    picture: Picture[Any],
    state: object,
    side: int = LONGEST_SIDE,
    caption: str | None = None,
    masked: bool = False,
) -> QImage:
    size, em = board_size(picture, side), side / _EMS_PER_SIDE
    below = 0 if caption is None else round(4.4 * em)
    width = size.width() if caption is None else side
    image = QImage(width, size.height() + below, QImage.Format.Format_RGBX8888)
    image.fill(theme().panel)
    with QPainter(image) as painter:
        paint_board(painter, QRectF(0, 0, width, size.height()), picture, state, em, masked)
        if caption:
            painter.setFont(sized_font(em * 1.1))
            painter.setPen(theme().text)
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            painter.drawText(QRectF(em, size.height(), width - 2 * em, below), flags, caption)
    return image


def png(image: QImage) -> bytes:
    buffer = open_buffer()
    QImageWriter(buffer, b"png").write(image)
    return buffered(buffer)


def svg(picture: Picture[Any], state: object, masked: bool = False) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, size = open_buffer(), board_size(picture, LONGEST_SIDE)
    area = QRectF(0, 0, size.width(), size.height())
    drawing = QSvgGenerator()
    drawing.setOutputDevice(buffer)
    drawing.setSize(size)
    drawing.setViewBox(area)
    drawing.setTitle("Chalkgrid")
    with QPainter(drawing) as painter:
        paint_board(painter, area, picture, state, LONGEST_SIDE / _EMS_PER_SIDE, masked)
    return buffered(buffer)

"""A printable worksheet: variants with blanks, then the answer key."""

from collections.abc import Generator, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.topic import AnyTopic, Variant
from chalkgrid.widgets.board.images import buffered, open_buffer, paint_board
from chalkgrid.widgets.style import sized_font
from chalkgrid.widgets.theme import THEMES, theme, themed
from chalkgrid.window.export.subject import Subject

MOST_VARIANTS = 60
_DOTS_PER_INCH = 120
_EM = 17
_PER_PAGE = 2
_TRIES_FOR_A_NEW_ONE = 30


class _Half(NamedTuple):
    """Half a page, which can be cut off and handed out."""

    heading: str
    corner: str
    task: str
    problem: object
    state: object
    footer: str


def worksheet(subject: Subject, count: int, seed: int, title: str = "") -> bytes:
    if not 1 <= count <= MOST_VARIANTS:
        raise InputError("A worksheet has from 1 to {most} variants.", most=MOST_VARIANTS)
    topic, title = subject.topic, title or subject.topic.title
    tasks, keys = [], []
    for number, (problem, task) in enumerate(_variants(subject, count, Random(seed)), 1):
        subject.report(number / count / 2)
        heading = tr("{title}. Variant {number}", title=title, number=number)
        blank = tr("Answer:") + " " + "_" * 36
        start = topic.start(problem).state
        tasks.append(_Half(heading, tr("Name:") + " " + "_" * 24, task, problem, start, blank))
        end = topic.end(problem, unreported)
        answer = subject.on_gui_thread(partial(_answer, topic, problem, end))
        keys.append(_Half(heading, tr("Answer key"), task, problem, end.state, answer))
    pages = [
        halves[first : first + _PER_PAGE]
        for halves in (tasks, keys)
        for first in range(0, count, _PER_PAGE)
    ]
    buffer = open_buffer()
    printing = _print(topic, pages, buffer, title)
    try:
        while (done := subject.on_gui_thread(partial(next, printing, None))) is not None:
            subject.report((1 + done / len(pages)) / 2)
    finally:
        # After Escape the painter is still open, and only the GUI thread may end it.
        subject.on_gui_thread(printing.close)
    return buffered(buffer)


def _variants(subject: Subject, count: int, random: Random) -> Iterator[Variant[Any]]:
    """All different, as long as the topic has that many."""
    made: list[Variant[Any]] = []
    for _ in range(count):
        for _ in range(_TRIES_FOR_A_NEW_ONE):
            variant = subject.topic.variant(subject.problem, random)
            if variant not in made:
                break
        made.append(variant)
        yield variant


def _answer(topic: AnyTopic, problem: object, end: Moment[Any]) -> str:
    result = topic.narrator(problem, topic.default_view, Findings(), False).result(end)
    return "\n".join(filter(None, (result.headline, result.detail)))


def _print(
    topic: AnyTopic, pages: list[list[_Half]], buffer: QBuffer, title: str
) -> Generator[int]:
    """Paints one page for each item taken from it."""
    pdf = QPdfWriter(buffer)
    pdf.setTitle(title)
    pdf.setCreator("Chalkgrid")
    pdf.setResolution(_DOTS_PER_INCH)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF(15, 12, 15, 12), QPageLayout.Unit.Millimeter)
    height = pdf.height() / _PER_PAGE
    with QPainter(pdf) as painter:
        for number, halves in enumerate(pages):
            if number:
                pdf.newPage()
            with themed(THEMES["light"]):
                for place, half in enumerate(halves):
                    area = QRectF(0, place * (height + _EM), pdf.width(), height - _EM)
                    _paint_half(painter, area, topic, half)
            yield number + 1


def _paint_half(painter: QPainter, area: QRectF, topic: AnyTopic, half: _Half) -> None:
    def write(box: QRectF, text: str, bold: bool = False, right: bool = False) -> QRectF:
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        flags = side.value | Qt.TextFlag.TextWordWrap.value
        painter.setFont(sized_font(_EM, bold))
        painter.setPen(theme().text)
        painter.drawText(box, flags, text)
        return painter.boundingRect(box, flags, text)

    corner = write(area, half.corner, right=True)
    heading = write(area.adjusted(0, 0, -corner.width() - _EM, 0), half.heading, bold=True)
    task = write(area.adjusted(0, heading.height() + _EM / 2, 0, 0), half.task)
    footer = QRectF(area.left(), area.bottom() - 3.8 * _EM, area.width(), 3.8 * _EM)
    write(footer, half.footer)
    board = QRectF(area.left(), task.bottom() + _EM / 2, area.width(), 0)
    board.setBottom(footer.top() - _EM / 2)
    paint_board(painter, board, topic.picture(half.problem, topic.default_view), half.state, _EM)

"""The call stack, drawn so that each call stands level with its node of the tree."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from chalkgrid.language import trn
from chalkgrid.widgets.text import cached_font, draw_text, text_width
from chalkgrid.widgets.theme import Role, theme

_PADDING_EMS = 0.3


class StackFrame(NamedTuple):
    call: str
    note: str = ""
    """A local variable, or what the call returns."""
    state: Literal["waiting", "running", "returning"] = "waiting"

    @property
    def ems(self) -> float:
        note = text_width(f" {self.note}", True) if self.note else 0
        return text_width(self.call) + note + 2 * _PADDING_EMS


class Stack(NamedTuple):
    depth: int
    frame: Callable[[int], StackFrame]
    """From 0 for the outermost call. Only the calls in view are asked for."""


def paint_stack(
    painter: QPainter, box: QRectF, stack: Stack, calls: range, pitch: float, pixels: float
) -> None:
    """A row for each of `calls`; those that the stack has not reached are empty places."""
    colours = theme()
    roles = {
        "waiting": Role(colours.cell, colours.muted),
        "running": colours.current,
        "returning": colours.read,
    }
    for row, index in enumerate(calls):
        slot = QRectF(box.left(), box.top() + row * pitch, box.width(), pitch).adjusted(
            1, 2, -1, -1
        )
        inner = slot.adjusted(pixels * _PADDING_EMS - 2, -2, 2 - pixels * _PADDING_EMS, 2)
        if index < 0:
            continue
        if index >= stack.depth:
            painter.setPen(QPen(colours.line, 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(slot, pixels / 4, pixels / 4)
        elif row == 0 and index > 0:
            more = trn("and {n} more", "and {n} more", index + 1)
            draw_text(painter, inner, more, colours.muted, pixels)
        else:
            frame = stack.frame(index)
            role = roles[frame.state]
            painter.setPen(QPen(role.ink, 1 if frame.state == "waiting" else 2))
            painter.setBrush(role.fill)
            painter.drawRoundedRect(slot, pixels / 4, pixels / 4)
            _write(painter, inner, frame, role, pixels)


def _write(painter: QPainter, box: QRectF, frame: StackFrame, role: Role, pixels: float) -> None:
    """A call that is too long is cut short, or wraps where its row is tall; it never shrinks."""
    call, note = QRectF(box), QRectF(box)
    if frame.note and frame.ems * pixels > box.width() + pixels and box.height() > 2.4 * pixels:
        call.setHeight(box.height() * 0.56)
        note.setTop(box.bottom() - call.height())
    elif frame.note:
        note.setLeft(box.right() - min(box.width() / 2, text_width(frame.note, True) * pixels + 1))
        call.setRight(note.left())
    for room, text, is_note in ((call, frame.call, False), (note, frame.note, True)):
        if text_width(text, is_note) * pixels > room.width():
            metrics = QFontMetricsF(cached_font(int(pixels), is_note))
            text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room.width() - 1)
        ink = role.ink if is_note else theme().text
        draw_text(painter, room, text, ink, pixels, is_note, align=1 if is_note else 0)

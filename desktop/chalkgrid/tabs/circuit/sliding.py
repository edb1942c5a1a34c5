"""The board's input, with the sliders before the editor: by mouse, finger or keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from chalkgrid.solvers.circuit.sliders import Slider, sliders_of
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitActions
from chalkgrid.tabs.circuit.bench import Bench
from chalkgrid.tabs.circuit.drawing.symbols import symbol_of
from chalkgrid.tabs.circuit.input import CircuitInput
from chalkgrid.tabs.circuit.shapes import WIPERS
from chalkgrid.tabs.circuit.strip import strip_of, track_in
from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.keys import latin_key

_NUDGES = {Qt.Key.Key_BracketLeft: -0.05, Qt.Key.Key_BracketRight: 0.05}
_GRIP_REACH = 0.12


class _Grip(NamedTuple):
    slider: Slider
    share_at: Callable[[Pointer], float]


def _along(left: float, right: float, at: Pointer) -> float:
    return (at.column - left) / (right - left)


class SlidingInput(CircuitInput):
    def __init__(
        self, actions: CircuitActions, find_part: Callable[[], None], bench: Bench
    ) -> None:
        super().__init__(actions, find_part, bench)
        self._held: _Grip | None = None
        self._key_press = object()

    def grips(self, pointer: Pointer) -> bool:
        return self._grip_at(pointer) is not None

    def draws(self, pointer: Pointer) -> bool:
        return self.grips(pointer) or super().draws(pointer)

    def press(self, pointer: Pointer) -> bool:
        is_left = pointer.button == Qt.MouseButton.LeftButton
        self._held = self._grip_at(pointer) if is_left else None
        if self._held is None:
            return super().press(pointer)
        self.drag([pointer])
        return True

    def drag(self, way: Sequence[Pointer]) -> None:
        if (grip := self._held) is None:
            super().drag(way)
        elif grip.slider in sliders_of(self._tab.problem):
            self._bench.slide(grip.slider, grip.share_at(way[-1]), grip)

    def release(self, pointer: Pointer) -> None:
        grip, self._held = self._held, None
        if grip is None:
            super().release(pointer)

    def key(self, event: QKeyEvent, cell: Cell) -> bool:
        key, slider = latin_key(event), self._bench.slider_near(cell)
        if event.modifiers():
            return super().key(event, cell)
        if key in _NUDGES and slider:
            # A key that is held down is one drag, and so one undo.
            self._key_press = self._key_press if event.isAutoRepeat() else object()
            share = slider.share(self._tab.problem) + _NUDGES[key]
            self._bench.slide(slider, share, self._key_press)
        elif key == Qt.Key.Key_W:
            self._bench.record()
        else:
            return super().key(event, cell)
        return True

    def _grip_at(self, pointer: Pointer) -> _Grip | None:
        strip = strip_of(self._tab.problem, self._tab.drawn_view, pointer.grid.room_below)
        for slider, box in strip.sliders.items():
            left, right = track_in(box)
            box.setLeft(left - box.height() / 2)
            if box.contains(pointer.column, pointer.row):
                return _Grip(slider, partial(_along, left, right))
        return self._wiper_at(pointer) if self.tool.name in ("wire", "select") else None

    def _wiper_at(self, pointer: Pointer) -> _Grip | None:
        """The arrow of a rheostat's or a potentiometer's own symbol."""
        cell = pointer.cell
        part = self._tab.problem.parts.get(cell) if cell else None
        if not (cell and part and part.kind in WIPERS) or part.slider:
            return None
        turn, middle = symbol_of(part, False).turn, complex(cell[1] + 0.5, cell[0] + 0.5)
        points = (turn.map(QPointF(*end) * 0.01) for end in WIPERS[part.kind])
        start, end = (middle + complex(point.x(), point.y()) for point in points)
        pressed = complex(pointer.column, pointer.row)
        if abs(pressed - start - part.position * (end - start)) > _GRIP_REACH:
            return None

        def share_at(at: Pointer) -> float:
            return part.position + ((complex(at.column, at.row) - pressed) / (end - start)).real

        return _Grip(Slider(cell, "position", 0, 1), share_at)

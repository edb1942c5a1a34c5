"""The transport bar: the player's buttons, the scrubber and the speed."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import abbreviated, whole
from chalkgrid.playback.pace import SPEEDS, Pace
from chalkgrid.playback.player import Player
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import em

_MAX_NOTCHES = 1_000_000


def _speed_in_words(pace: Pace) -> str:
    if pace.flat_out:
        return tr("flat out")
    if pace.speed < 1:
        return tr("a step in {seconds} s", seconds=round(1 / pace.speed))
    return trn("{n} step/s", "{n} steps/s", int(pace.speed))


class _Slider(QSlider):
    """Its handle jumps to a click, as in a media player."""

    def __init__(self, title: str, name: str, ems: int, moved: Callable[[int], None]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._ems = ems
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setToolTip(title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.valueChanged.connect(moved)

    def sizeHint(self) -> QSize:
        return QSize(self._ems * em(), super().sizeHint().height())

    def show_value(self, value: int, most: int) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setMaximum(most)
                self.setValue(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - em() / 2) / max(1, self.width() - em())
        self.setValue(round(max(0.0, min(share, 1.0)) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class _Caption(FitLabel):
    def __init__(self, ems: float) -> None:
        super().__init__(0.95, 1.9)
        self._width_ems = ems
        self.setProperty("muted", True)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(em() * self._width_ems), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width() // 2, self.sizeHint().height())


class TransportBar(QWidget):
    def __init__(self, player: Player[Any]) -> None:
        super().__init__()
        self._player = player
        self._scrubbed_length = 0
        self._play = Button(tr("Play"), player.toggle, glyphs.PLAY, name="play_button")
        self._play.setProperty("primary", True)
        self._play.glyph_ems = 1.5
        self._backward = (
            Button(tr("To the start"), player.to_start, glyphs.TO_START),
            Button(tr("Step back"), player.step_back, glyphs.BACK),
        )
        self._forward = (
            Button(tr("Step forward"), player.step_forward, glyphs.FORWARD),
            Button(tr("Next milestone"), player.next_milestone, glyphs.MILESTONE),
            Button(tr("To the end"), player.to_end, glyphs.TO_END),
        )
        self._scrubber = _Slider(tr("Position in the run"), "scrubber", 6, self._scrub)
        self._speed = _Slider(tr("Speed"), "speed", 8, player.set_speed)
        self._position, self._rate = _Caption(11), _Caption(7.5)
        self._position.setObjectName("position")
        row(
            *(*self._backward, self._play, *self._forward),
            *((self._scrubber, 1), self._position, self._speed, self._rate),
            parent=self,
        ).setSpacing(7)
        player.changed.connect(self._refresh)
        self._refresh()

    def _scrub(self, notch: int) -> None:
        self._player.seek(notch * self._scrubbed_length // max(1, self._scrubber.maximum()))

    def _refresh(self) -> None:
        player, position = self._player, self._player.moment.position
        glyph = glyphs.PAUSE if player.running else glyphs.PLAY
        if glyph is not self._play.glyph:
            self._play.glyph = glyph
            self._play.show_title(tr("Pause") if player.running else tr("Play"))
            self._play.update()
        for button in self._backward:
            button.setEnabled(position > 0)
        for button in self._forward:
            button.setEnabled(not player.at_end)
        length = player.length
        if not self._scrubber.isSliderDown():
            self._scrubbed_length = length
        notches = min(length, _MAX_NOTCHES)
        self._scrubber.show_value(position * notches // max(1, length), notches)
        self._speed.show_value(player.pace.level, len(SPEEDS) - 1)
        if player.length_known:
            total = abbreviated(length, 12)
            self._position.show_text(tr("step {n} of {total}", n=whole(position), total=total))
        else:
            self._position.show_text(tr("step {n}", n=whole(position)))
        self._rate.show_text(_speed_in_words(player.pace))

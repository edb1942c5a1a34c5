"""Plays the steps between two slides of one problem."""

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from chalkgrid.tabs.frame.tab import AnyTab

_MS_PER_STEP = 450
_LONGEST_MS = 4000


class Glide(QObject):
    changed = Signal()
    """It has started or stopped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._animation = QVariantAnimation(self)
        self._animation.valueChanged.connect(self._go_to)
        self._animation.stateChanged.connect(self.changed)
        self._led: tuple[AnyTab, object, int] | None = None
        """The tab, its problem and the position that the glide last gave it."""

    @property
    def running(self) -> bool:
        return self._animation.state() == QVariantAnimation.State.Running

    def start(self, tab: AnyTab, position: int) -> None:
        """It jumps where the steps are not at hand."""
        player, here = tab.player, tab.moment.position
        there = min(position, player.length) if player.length_known else position
        if not (tab.switches.motion and 1 < there - here <= player.reach):
            player.seek(position)
            return
        self._led = None
        self._animation.setDuration(min(_LONGEST_MS, _MS_PER_STEP * (there - here - 1)))
        self._animation.setStartValue(float(here + 1))
        self._animation.setEndValue(float(there))
        player.seek(here + 1)
        self._led = tab, tab.problem, tab.moment.position
        self._animation.start()

    def land(self) -> bool:
        """End at the slide's moment. True if there was a glide."""
        if gliding := self.running:
            self._animation.setCurrentTime(self._animation.duration())
        return gliding

    def _go_to(self, position: float) -> None:
        if self._led is None:
            return
        tab, problem, expected = self._led
        if tab.problem is not problem or tab.moment.position != expected or tab.player.playing:
            # The user has taken over.
            self._animation.stop()
        elif int(position) != expected:
            tab.player.seek(int(position))
            self._led = tab, problem, tab.moment.position

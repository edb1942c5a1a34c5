"""What a presenter's few keys do. Each press does the one thing that comes next."""

from dataclasses import replace

from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.presenting.presenter import Presenter
from chalkgrid.window.tab_area import TabArea


class Remote:
    def __init__(self, tabs: TabArea, lesson: LessonPlayer, presenter: Presenter) -> None:
        self._tabs, self._lesson, self._presenter = tabs, lesson, presenter

    def play(self) -> None:
        if not self._presenter.unblank() and self._lesson.text is None:
            self._tabs.tab.player.toggle()

    def forward(self) -> None:
        tab = self._tabs.tab
        if self._presenter.unblank():
            return
        if tab.masked and tab.player.at_end and self._lesson.text is None:
            tab.set_view(replace(tab.view, revealed=True))
        elif not self._lesson.turn(1):
            tab.player.step_forward()

    def back(self) -> None:
        if not (self._presenter.unblank() or self._lesson.turn(-1)):
            self._tabs.tab.player.step_back()

    def to_start(self) -> None:
        """To the start of the run and from there, while presenting, to the first slide."""
        player = self._tabs.tab.player
        if self._presenter.unblank():
            return
        is_there = self._lesson.text is not None or player.moment.position == 0
        if is_there and self._presenter.screen and self._lesson.slide:
            self._lesson.go_to(0, onward=True)
        else:
            player.to_start()

    def escape(self) -> None:
        if self._presenter.unblank() or self._lesson.glide.land():
            return
        if self._presenter.screen and not self._tabs.tab.busy:
            self._presenter.stop()
        else:
            self._tabs.tab.cancel()

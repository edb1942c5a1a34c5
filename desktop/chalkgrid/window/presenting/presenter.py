"""Puts the stage in place of the tabs or, where there is a second screen, on that screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import shiboken6
from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QCursor, QScreen
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from chalkgrid.files.lessons import Staging
from chalkgrid.language import tr
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.controls import make_action
from chalkgrid.widgets.style import application, em
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.preferences import Preferences
from chalkgrid.window.presenting.screen import Screen
from chalkgrid.window.presenting.stage import Cue, Stage
from chalkgrid.window.tab_area import TabArea


class Presenter(QObject):
    changed = Signal()

    def __init__(
        self, window: QMainWindow, tabs: TabArea, lesson: LessonPlayer, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.screen: Screen | None = None
        self._window, self._tabs, self._lesson = window, tabs, lesson
        self._preferences = preferences
        self._projector: QScreen | None = None
        self._picked: tuple[object, Staging] | None = None
        """A slide's identity, and the teacher's choice for it in place of its own."""
        self._inked_for: object = None
        self._state_before = Qt.WindowState.WindowNoState
        tabs.rebuilding.connect(self._drop_stage)
        tabs.switched.connect(self._set_stage)
        lesson.changed.connect(self.refresh)
        tabs.tab_made.connect(self._watch)
        application().screenRemoved.connect(self._screen_removed)

    @property
    def covers_window(self) -> bool:
        return self.screen is not None and self._projector is None

    @property
    def staging(self) -> Staging:
        slide = self._lesson.slide
        if self._picked and self._picked[0] is (slide and slide.identity):
            return self._picked[1]
        return (slide and slide.stage) or ("board" if self._preferences.board_alone else "beside")

    def toggle_staging(self, staging: Staging) -> None:
        self.choose_staging("board" if self.staging == staging else staging)

    def choose_staging(self, staging: Staging) -> None:
        slide = self._lesson.slide
        self._picked = slide and slide.identity, staging
        if not (slide and slide.stage):
            self._preferences.board_alone = staging == "board"
        self.refresh()

    def toggle_pen(self) -> None:
        if self.screen:
            self.screen.ink.take_pen(not self.screen.ink.pen_in_hand)
            self._follow_run()

    def toggle(self) -> None:
        self.stop() if self.screen else self.start()

    def start(self) -> None:
        if self.screen is None:
            others = [each for each in application().screens() if each is not self._window.screen()]
            self._open(others[0] if others and self._preferences.second_screen else None)

    def stop(self) -> None:
        screen, covered = self.screen, self.covers_window
        if screen is None:
            return
        self.screen = self._projector = None
        screen.hide()
        screen.deleteLater()
        if covered:
            self._stack.removeWidget(screen)
            self._window.setWindowState(self._state_before)
        self._tabs.page.board.setFocus()
        self.refresh()
        self.changed.emit()

    def toggle_blank(self) -> None:
        if self.screen:
            self._tabs.tab.player.pause()
            self.screen.veil.draw(not self.screen.veil.blank, self.screen.veil.spotlight)
            self.changed.emit()

    def unblank(self) -> bool:
        """A blank screen comes back with the remote's next press, which then does nothing else."""
        blank = self.screen is not None and self.screen.veil.blank
        if blank:
            self.toggle_blank()
        return blank

    def toggle_spotlight(self) -> None:
        if self.screen:
            self.screen.veil.draw(self.screen.veil.blank, not self.screen.veil.spotlight)
            self.changed.emit()

    def refresh(self) -> None:
        classroom, lesson, slide = self._tabs.classroom, self._lesson, self._lesson.slide
        classroom.set(
            replace(classroom.switches, presenting=self.screen is not None, stage=self.staging)
        )
        if self.screen and self.screen.stage:
            place = f"{(lesson.index or 0) + 1} / {len(lesson.lesson.slides)}"
            note = slide.note if slide and slide.tab else ""
            cue = Cue(note, lesson.note != note, lesson.text, place)
            self.screen.stage.show_cue(cue, self._preferences.text_scale)
            if self.covers_window and not self._tabs.tab.quiz.question:
                self.screen.stage.take_focus()
            self._follow_run()

    @property
    def _stack(self) -> QStackedWidget:
        stack = self._window.centralWidget()
        assert isinstance(stack, QStackedWidget)
        return stack

    def _open(self, projector: QScreen | None) -> None:
        actions = {action.objectName(): action for action in self._window.actions()}
        self.screen, self._projector = Screen(self._pointer, actions), projector
        self.screen.veil.touched.connect(self.unblank)
        self.screen.panel_menu.aboutToShow.connect(self._list_panels)
        self.screen.closed.connect(self.stop)
        if projector:
            self.screen.addActions(self._window.actions())
            self.screen.setScreen(projector)
            self.screen.setGeometry(projector.geometry())
            self.screen.showFullScreen()
            self._window.activateWindow()
        else:
            self._state_before = self._window.windowState()
            self._stack.addWidget(self.screen)
            self._stack.setCurrentWidget(self.screen)
            self._window.showFullScreen()
        self._set_stage()
        self.changed.emit()

    def _set_stage(self) -> None:
        if self.screen:
            stage = Stage(self._tabs.page)
            stage.addActions(self._tabs.page.actions())
            self.screen.set_stage(stage)
            self.refresh()

    def _drop_stage(self) -> None:
        """Its board and its panel lean on the page, and must not outlive it."""
        if self.screen and (stage := self.screen.stage):
            self.screen.stage = None
            shiboken6.delete(stage)

    def _watch(self, tab: AnyTab) -> None:
        tab.player.changed.connect(self._follow_run)

    def _follow_run(self) -> None:
        """Ink lasts until the next step, or the next slide."""
        if self.screen and self.screen.stage:
            tab = self.screen.stage.tab
            self.screen.controls.show_state(tab.player.running, self.screen.ink.pen_in_hand)
            if (
                moment := (tab.findings, tab.moment.position, self._lesson.index, self.staging)
            ) != self._inked_for:
                self._inked_for = moment
                self.screen.ink.wipe()

    def _list_panels(self) -> None:
        assert self.screen is not None
        menu, panels = self.screen.panel_menu, self._tabs.page.panels

        def show(panel: str) -> None:
            panels.choose(panel)
            self.choose_staging("alone" if self.staging == "alone" else "beside")

        def add(name: str, title: str, act: Callable[[], object], checked: bool) -> None:
            action = make_action(menu, f"stage_shows_{name}", title, act)
            action.setCheckable(True)
            action.setChecked(checked)
            menu.addAction(action)

        menu.clear()
        menu.setStyleSheet(f"QMenu::item {{ padding: {em() * 2 // 3}px {2 * em()}px; }}")
        add(
            "board",
            tr("The board alone"),
            partial(self.choose_staging, "board"),
            self.staging == "board",
        )
        for name, title in panels.titles.items():
            add(
                name, title, partial(show, name), self.staging != "board" and name == panels.current
            )
        menu.addSeparator()
        alone = self.staging == "alone"
        add(
            "alone",
            tr("The panel alone"),
            partial(self.choose_staging, "beside" if alone else "alone"),
            alone,
        )

    def _screen_removed(self, gone: QScreen) -> None:
        """The run goes on in the window, which is where the teacher is looking."""
        if gone is self._projector:
            self.stop()

    def _pointer(self) -> QPointF:
        """Pointing at a cell on the teacher's own screen lights it on the projector."""
        at, board = QPointF(QCursor.pos()), self._tabs.page.board
        local = board.viewport().mapFromGlobal(at)
        if self._projector and self.screen and self.screen.stage and board.grid.cell_at(local):
            shown = self.screen.stage.board
            return shown.viewport().mapToGlobal(shown.grid.point(*board.grid.locate(local)))
        return at

"""Drives the real window with real keys and clicks."""

from functools import cache

from PySide6.QtCore import QDeadlineTimer, QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from chalkgrid.files.documents import read_envelope
from chalkgrid.files.lessons import as_lesson
from chalkgrid.playback.moment import Status
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.widgets.waiting import idle
from chalkgrid.window.lessons.slides import unpacked
from tests.support import SAMPLES, view_of

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


_LONG_RUN = 50_000


@cache
def _touch_screen():
    return QTest.createTouchDevice()


class Driver:
    """After each action it waits for the solver, so that no test depends on how quick that is."""

    waits = True

    def __init__(self, window):
        self.window = window

    @property
    def tab(self):
        return self.window.tabs.tab

    @property
    def page(self):
        return self.window.tabs.page

    @property
    def board(self):
        return self.page.board

    @property
    def result(self):
        return self.text("result")

    def show(self, tab):
        self.window.tabs.show_tab(tab)
        self.settle()
        return self

    def find(self, name, kind=QWidget):
        found = self.page.findChild(kind, name) or self.window.findChild(kind, name)
        assert found is not None, f"nothing is called {name}"
        return found

    def text(self, name):
        self.catch_up()
        return self.find(name, QLabel).text()

    def act(self, name):
        self.find(name, QAction).trigger()
        self.catch_up()

    def teach(self, chapter):
        """Open a chapter of the course as a lesson, as a teacher does."""
        self.act("learn")
        learning = self.window.homework.solving
        tree, keys = (
            learning.screen.findChild(QWidget, "course"),
            [c.key for c in learning.chapters],
        )
        tree.setCurrentItem(tree.topLevelItem(keys.index(chapter)))
        self.press(learning.screen.findChild(QWidget, "teach_chapter"))
        self.catch_up()

    def begin_lesson(self):
        """The first release's lesson on queens, with no file of its own, as a chapter has none."""
        path = SAMPLES / "version-1" / "released" / "queens.chalkgrid"
        self.window.lesson.open(unpacked(as_lesson(read_envelope(path))))
        self.catch_up()

    def lay(self, problem, position=None, **settings):
        self.tab.switch_to(Example("", lambda: problem, settings or None, position))
        self.catch_up()

    def look(self, **options):
        """Take the view that a file with these options has."""
        self.tab.set_view(view_of(self.tab.topic, options))

    def preload(self):
        self.window.tabs.preloader.start()
        self.wait(lambda: not self.window.tabs.preloader.is_alive())

    def panel(self, name):
        self.press(self.find(f"panel_{name}"))
        return self.page.panels.built[name]

    def keys(self, *chords):
        """Each chord, such as "Ctrl+End", goes to whatever has the focus."""
        for chord in chords:
            combination = QKeySequence(chord)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())
            self.catch_up()

    def type(self, text, field=None):
        for letter in text:
            target, key = field or self._focused(), Qt.Key(ord(letter.upper()))
            if letter.isascii():
                QTest.sendKeyEvent(QTest.KeyAction.Click, target, key, letter, PLAIN)
            else:  # QTest would read its bytes as Latin-1.
                QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, key, PLAIN, letter))

    def press(self, widget, at=None):
        QTest.mouseClick(widget, LEFT, PLAIN, widget.rect().center() if at is None else at)
        self.catch_up()

    def touch(self, widget, *fingers):
        """Each finger comes down at its first point, passes through the others and lifts."""
        window = widget.window().windowHandle()
        moves = ["press", *["move"] * (len(fingers[0]) - 1), "release"]
        for at, move in enumerate(moves):
            event = QTest.touchEvent(window, _touch_screen(), False)
            for number, points in enumerate(fingers):
                point = QPoint(*points[min(at, len(points) - 1)])
                getattr(event, move)(number, widget.mapTo(widget.window(), point), window)
            event.commit()
        self.catch_up()

    def tap(self, widget, at=None):
        assert widget.isVisible(), widget
        self.touch(widget, [(widget.rect().center() if at is None else at).toTuple()])

    def point(self, cell):
        """The middle of a cell; fractions reach its edges."""
        return self.board.grid.centre(cell).toPoint()

    def click(self, cell, button=LEFT, modifiers=PLAIN):
        self.board.setFocus()
        QTest.mouseClick(self.board.viewport(), button, modifiers, self.point(cell))
        self.catch_up()

    def hover(self, widget, at, buttons=Qt.MouseButton.NoButton):
        place = QPointF(at)
        move = QEvent.Type.MouseMove, place, widget.mapToGlobal(place), Qt.MouseButton.NoButton
        QApplication.sendEvent(widget, QMouseEvent(*move, buttons, PLAIN))

    def drag(self, *cells, button=LEFT):
        viewport = self.board.viewport()
        QTest.mousePress(viewport, button, PLAIN, self.point(cells[0]))
        for cell in cells[1:]:
            self.hover(viewport, self.point(cell), button)
        QTest.mouseRelease(viewport, button, PLAIN, self.point(cells[-1]))
        self.catch_up()

    def cell(self, cell, role=Qt.ItemDataRole.DisplayRole):
        self.catch_up()
        return self.board.model().index(*cell).data(role)

    def open(self, path):
        self.window.opener.open(path)
        self.settle()

    def wait(self, condition, seconds=60):
        deadline = QDeadlineTimer(round(1000 * seconds))
        while not condition():
            assert not deadline.hasExpired(), "timed out"
            self.idle(5)

    def idle(self, milliseconds):
        idle(milliseconds)

    def catch_up(self):
        """Wait for the player to arrive, unless its run is a long one, and to know where it is."""

        def arrived():
            player = self.tab.player
            if player.destination is not None:
                return player.moment.position > _LONG_RUN
            stopped = player.moment.status == Status.INTERRUPTED
            return player.running or player.at_end or stopped or player.reach > 0

        QApplication.processEvents()
        if self.waits and self.window.isVisible():
            self.wait(arrived)
            if getattr(self.tab.view, "checking", False):
                self.wait(lambda: self.tab.jobs.idle or self.tab.jobs.current)

    def settle(self):
        """Wait for every job and every seek of the player."""
        tabs = self.window.tabs
        QApplication.processEvents()
        self.wait(
            lambda: all(d.jobs.idle and d.player.destination is None for d in tabs.opened.values())
        )
        self.catch_up()

    def finish(self):
        self.act("to_end")
        self.wait(lambda: self.tab.player.at_end)
        return self.result

    def _focused(self):
        active = QApplication.activeWindow()
        if active is None or not active.isVisible():
            # After a dialog a window manager would do this.
            self.window.activateWindow()
            self.idle(0)
        return QApplication.focusWidget() or self.window


def shown(window, size=(1024, 768)):
    window.resize(*size)
    window.restyle()
    window.show()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def dispose(window):
    # The offscreen platform's clipboard outlives Python, and crashes freeing what Python put there.
    QApplication.clipboard().clear()
    window.shut_down()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

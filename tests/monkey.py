"""A seeded user who does anything at all to the real window, and checks it after each action."""

import json
import multiprocessing
import os
import random
import shutil
import threading
from collections import Counter, deque
from contextlib import ExitStack, chdir
from unittest import mock

import shiboken6
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QSlider,
    QSpinBox,
    QWidget,
)

from chalkgrid.errors import InputError
from chalkgrid.language.titles import TITLES
from chalkgrid.playback.moment import Status
from chalkgrid.questions.homework.files import read_homework
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.topics import load_questions
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.remembering import home
from chalkgrid.window.learn.learning import Learning
from chalkgrid.window.learn.progress import CourseProgress
from chalkgrid.window.main_window import MainWindow
from tests.driver import LEFT, RIGHT, Driver, dispose, shown
from tests.fault_log import FaultLog
from tests.support import SAMPLES, threads_left

PLAYER_KEYS = (
    "Space PgDown PgDown PgUp Shift+PgDown Ctrl+Home Ctrl+End Ctrl+End Esc Ctrl+Up Ctrl+Down"
)
EDIT_KEYS = (
    "Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+C Ctrl+X Ctrl+V Ctrl+A Del Return Tab F2 Left Right Up Down "
    "Shift+Right Shift+Down Ctrl+Right Alt+Down Ctrl+] Ctrl+["
)
CLASSROOM_KEYS = "F5 F5 F6 F7 F8 Shift+F8 Ctrl+D B L Ctrl+M Ctrl+F5 F1 Ctrl+Shift+C"
TYPED = ["0", "7", "-3", "2,5", "4k7", "1e9", "x", "<b>", "", "r", "w", "q", "s", "1 2 3", "ч"]
TYPED += ["f", "b2", "r d ld", "r* u l", "value % 3", "1 / value", "previous > value", "2,-1 0,1"]
LOOKS = (
    "language_en language_ru theme_light theme_dark theme_contrast larger_text usual_text motion"
)
PUPIL_KEYS = "PgDown PgDown PgUp Ctrl+Return Ctrl+Return Ctrl+S [ ] Space F1"
COURSE_KEYS = "PgDown PgDown PgDown PgUp Ctrl+Return Space"
COURSE_BUTTONS = "give_hint give_hint another learn_next check_workbook to_map"
FORMULAS = [
    "=A1",
    "=A1+B1",
    "=МАКС(A7;B6)+B2",
    "=MIN(A1:C3)",
    "=$A$1*2,5",
    "=1/0",
    "=B7+A8",
    "=SUM(",
]
FORMULAS += ["=IF(A1>2,A1,)", "=A1:B2", "=Z99", "=нет!A1", "=", "12"]
FILL_KEYS = "Ctrl+D Ctrl+R Ctrl+C Ctrl+V Del Ctrl+End"
BENCH_KEYS = "[ ] ] W W E O H A V K D N R F P T"
LONGEST_CHECKED_RUN = 30_000
HEAVIEST_REREAD = 1_000_000


def _spelled(tab):
    return json.loads(bytes(tab.topic.format.encode(tab.own.problem)))


class _Anyone(Driver):
    @property
    def board(self):
        """None on a pupil's screen that has no board."""
        if solving := self.window.homework.solving:
            boards = solving.screen.findChildren(BoardView)
            return next((board for board in boards if board.isVisible()), None)
        return super().board

    def usable(self, name):
        found = self.window.findChildren(QWidget, name)
        return next((each for each in found if each.isVisible() and each.isEnabled()), None)

    def push(self, name):
        if button := self.usable(name):
            self.press(button)
        return bool(button)


class Monkey:
    def __init__(self, seed, folder, tabs=tuple(TITLES), after_a_kill=False, restarts=True):
        """Without `restarts`, one window stays open throughout."""
        self.chance = random.Random(seed)
        self.tally = Counter()
        self._recovering = after_a_kill
        self._folder, self._tabs = folder, tabs
        self._log, self._recent = FaultLog(), deque(maxlen=15)
        self._checked = self._spelled = self._won = self._saved_to = None
        self._actions = {
            self.use_player: 260,
            self.use_board: 200,
            self.use_keyboard: 140,
            self.use_control: 130,
            self.seek: 50,
            self.use_fingers: 30,
            self.change_tab: 35,
            self.choose_example: 30,
            self.use_topic_menu: 30,
            self.use_classroom: 30,
            self.open: 15,
            self.run_program: 5,
            self.save: 8,
            self.use_lesson: 8,
            self.change_looks: 8,
            self.close: 2 * restarts,
            self.crash: 2 * restarts,
            self.use_sheet: 25,
            self.ask_question: 12,
            self.learn: 4,
            self.use_bench: 25,
            self.set_task: 8,
            self.open_tasks: 2,
            self.mark: 2,
        }
        self._pupils_actions = {
            self.use_board: 30,
            self.use_keyboard: 25,
            self.use_control: 20,
            self.use_tasks: 30,
            self.answer: 15,
            self.type_formula: 8,
            self.hand_in: 4,
            self.change_looks: 1,
            self.crash: 0.5 * restarts,
        }

    def __enter__(self):
        # Copies, because the monkey saves over what it opens.
        shutil.copytree(SAMPLES, self._folder / "samples")
        self._threads_before = set(threading.enumerate())
        self._undo = stack = ExitStack()
        # A dialog that asks for a folder starts in the current one.
        stack.enter_context(chdir(self._folder))
        stack.enter_context(self._log.listening())
        stack.enter_context(mock.patch.object(QFileDialog, "getSaveFileName", self._save_name))
        stack.enter_context(mock.patch.object(QFileDialog, "getOpenFileName", self._open_name))
        # The course writes its workbooks among the user's documents, and opens them elsewhere.
        stack.enter_context(mock.patch.dict(os.environ, HOME=str(self._folder)))
        stack.enter_context(mock.patch.object(QDesktopServices, "openUrl", lambda url: True))
        self._dialogs = QTimer(interval=5)
        self._dialogs.timeout.connect(self._answer_dialog)
        self._dialogs.start()
        self._launch()
        return self

    def __exit__(self, *failure):
        # Whatever happens, or a failure's traceback would go to our own hook and be lost.
        with self._undo:
            self._dialogs.stop()
            if shiboken6.isValid(self.driver.window):
                dispose(self.driver.window)

    def act(self):
        actions = self._pupils_actions if self.solving else self._actions
        (action,) = self.chance.choices(list(actions), list(actions.values()))
        self._recent.append(f"{self.driver.window.tabs.key}: {action.__name__}")
        try:
            action()
            self.driver.idle(self.chance.choice([0, 0, 0, 0, 0, 2, 18]))
            self._close_what_opened()
            self._check()
        except Exception as error:
            error.add_note("\n".join(["The last actions:", *self._recent]))
            raise

    @property
    def solving(self):
        return self.driver.window.homework.solving

    @property
    def practice(self):
        return self.solving.practice if isinstance(self.solving, Learning) else None

    @property
    def homework(self):
        """The pupil's session in a set of tasks."""
        return None if isinstance(self.solving, Learning | None) else self.solving.session

    def pick(self, choices):
        choice = self.chance.choice(choices.split() if isinstance(choices, str) else choices)
        self._recent[-1] += f" {choice}"
        return choice

    def use_player(self):
        self.driver.keys(self.pick(PLAYER_KEYS))

    def use_keyboard(self):
        if self.chance.random() < 0.75:
            self.driver.keys(self.pick(EDIT_KEYS))
        else:
            self.driver.type(self.pick(TYPED))
            self.driver.keys("Return")

    def use_classroom(self):
        self.driver.keys(self.pick(CLASSROOM_KEYS))

    def use_board(self):
        if not self.driver.board:
            return
        model, span = self.driver.board.model(), self.chance.uniform
        count = self.pick([1, 1, 2, 4])
        cells = [(span(-1, model.rowCount()), span(-1, model.columnCount())) for _ in range(count)]
        self.driver.board.setFocus()
        self.driver.drag(*cells, button=self.pick([LEFT, LEFT, LEFT, RIGHT]))
        if (board := self.driver.board) and (cell := board.current_cell):
            for role in Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole:
                board.model().index(*cell).data(role)

    def use_fingers(self):
        window, place = self.driver.window, self.chance.randrange
        count = self.pick([1, 1, 3])
        fingers = [
            [(place(40, 500), place(120, 500)) for _ in range(count)]
            for _ in range(self.pick([1, 1, 2]))
        ]
        self.driver.touch(window, *fingers)

    def use_control(self):
        kinds = QAbstractButton | QComboBox | QSpinBox | QLineEdit | QSlider | Panel
        widgets = self.driver.window.findChildren(QWidget)
        widgets = [
            w.viewport() if isinstance(w, QAbstractScrollArea) else w
            for w in widgets
            if isinstance(w, kinds | QAbstractScrollArea)
        ]
        usable = [widget for widget in widgets if widget.isVisible() and widget.isEnabled()]
        # A presented slide of text has no control until it is touched.
        widget = self.pick(usable or [self.driver.window])
        if isinstance(widget, QComboBox):
            widget.setCurrentIndex(self.chance.randrange(max(1, widget.count())))
        elif isinstance(widget, QSpinBox):
            widget.setValue(self.pick([0, 1, 2, 3, 5, 6, 7, 9, 13]))
        elif isinstance(widget, QLineEdit):
            widget.setFocus()
            widget.selectAll()
            self.driver.type(self.pick(TYPED))
            self.driver.keys("Return")
        else:
            at = QPoint(*(self.chance.randrange(max(1, side)) for side in widget.size().toTuple()))
            self.driver.hover(widget, at)
            self.driver.press(widget, at)

    def seek(self):
        player = self.driver.tab.player
        player.seek(self.chance.randrange(min(player.length, 300_000) + 1))

    def change_tab(self):
        self.driver.keys(f"Ctrl+{list(TITLES).index(self.pick(self._tabs)) + 1}")

    def run_program(self):
        self.driver.keys("Ctrl+5", "Ctrl+Return")
        if self.pick([True, True, False]):
            self.driver.idle(400)

    def choose_example(self):
        self._choose_from(self.driver.find("examples").menu())

    def use_topic_menu(self):
        self._choose_from(self.driver.page.menu)

    def _choose_from(self, menu):
        menu.aboutToShow.emit()
        if offered := [action for action in menu.actions() if action.isVisible()]:
            action = self.pick(offered)
            self._choose_from(action.menu()) if action.menu() else action.trigger()

    def use_bench(self):
        if self.driver.window.tabs.key != "circuit" or not self.driver.tab.problem.names:
            return
        cell = self.pick(sorted(self.driver.tab.problem.names))
        self.driver.click(cell, self.pick([LEFT, RIGHT]))
        if menu := QApplication.activePopupWidget():
            menu.close()
            self._choose_from(menu)
        else:
            self.driver.keys(self.pick(BENCH_KEYS))

    def use_sheet(self):
        if self.driver.push(self.pick("tool_sheet tool_table tool_table")):
            self.driver.idle(18)
            self.type_formula()

    def type_formula(self):
        board = self.driver.board
        if not (board and board.model().input.types_a_table):
            return
        model = board.model()
        self.driver.click(
            tuple(map(self.chance.randrange, (model.rowCount(), model.columnCount())))
        )
        self.driver.type(self.pick(FORMULAS))
        self.driver.keys("Return", "Up", self.pick("Shift+Down Shift+Right"), self.pick(FILL_KEYS))
        self.tally["formulas typed"] += 1

    def ask_question(self):
        if button := self.driver.usable(self.pick("find change")):
            self._choose_from(button.menu())
            self.tally["questions chosen on a circuit"] += 1

    def set_task(self):
        window = self.driver.window
        if len(window.lesson.lesson.tasks) > 2:
            self.driver.act(self.pick(["give_out", "new_lesson"]))
        elif window.tabs.key in TITLES:
            menu = self.driver.find("add_task_menu")
            menu.aboutToShow.emit()
            self.driver.act(f"add_task_{self.pick(list(load_questions(window.tabs.key).kinds))}")

    def open_tasks(self):
        self.driver.window.opener.open(self.pick(sorted(self._folder.rglob("*.chalktasks"))))

    def learn(self):
        self.driver.act("learn")

    def use_tasks(self):
        if isinstance(self.solving, Learning):
            self._use_course()
        elif self.homework:
            self.driver.keys(self.pick(PUPIL_KEYS))
        else:
            self.solving.screen.take_focus()
            self.driver.type(self.pick("a b c"))
            self.driver.keys("Return")

    def _use_course(self):
        if tree := self.driver.usable("course"):
            chapter = tree.topLevelItem(self.pick(range(tree.topLevelItemCount())))
            tree.setCurrentItem(chapter.child(self.pick(range(chapter.childCount()))))
            self.driver.push("begin_step")
            if practice := self.practice:
                self.tally["steps of the course begun"] += 1
                if self.pick([True, True, False]):
                    self.driver.wait(lambda: practice.jobs.idle)
                    self.driver.keys(*["PgDown"] * (len(practice.slides) - 1 - practice.page))
        elif self.chance.random() < 0.5:
            self.driver.keys(self.pick(COURSE_KEYS))
        else:
            self.driver.push(self.pick(COURSE_BUTTONS))

    def answer(self):
        """The right numbers, which random typing would hardly ever find."""
        session = self.practice.session if self.practice else self.homework
        if session and session.question.kind == "numbers":
            for at, unknown in enumerate(session.question.unknowns):
                if unknown.choices:
                    self.driver.push(f"answer_{at}_choice_{unknown.value}")
                elif field := self.driver.usable(f"answer_{at}"):
                    field.setFocus()
                    field.selectAll()
                    self.driver.type(unknown.written[:60])
            self.driver.keys("Ctrl+Return")
            self.tally["questions answered"] += 1

    def hand_in(self):
        session, self._saved_to = self.homework, None
        old_news = session and session.news  # It stays if the pupil will not replace a file.
        was_asked = self.driver.push("hand_in") and self._saved_to
        if was_asked and session.news is not old_news and session.news and session.news.is_right:
            handed = read_homework(self._saved_to.with_suffix(".chalkwork"))
            assert handed.work == session.document.work.work
            self.tally["hand-ins read back"] += 1

    def mark(self):
        folders = ".", "samples/work", "samples/version-2/homework"
        self.driver.window.opener.open(self._folder / self.pick(folders))

    def use_lesson(self):
        if self.pick([True, False, False]):
            self.learn()
            if tree := self.driver.usable("course"):
                tree.setCurrentItem(tree.topLevelItem(self.pick(range(tree.topLevelItemCount()))))
                self.driver.push("teach_chapter")
        else:
            self.driver.act("leave_lesson")

    def change_looks(self):
        self.driver.act(self.pick(LOOKS))

    def open(self):
        self.driver.window.opener.open(self._any_file())

    def _any_file(self):
        return self.pick(sorted([*self._folder.glob("samples/**/*.*"), *self._folder.glob("*.*")]))

    def save(self):
        self.driver.window.findChild(QAction, "save_as").trigger()

    def close(self):
        if self.driver.window.close():
            dispose(self.driver.window)
            assert not threads_left(self._threads_before)
            assert not multiprocessing.active_children()
            self._launch()

    def crash(self):
        """Start again from the files that a kill would leave once the autosave has had its turn."""
        window, unsaved = self.driver.window, self.unsaved()
        left = shutil.copytree(home(), self._folder.with_name(self._folder.name + "-left"))
        dispose(window)
        shutil.rmtree(home())
        left.rename(home())
        self._recovering = True
        self._launch()
        self.require_recovered(unsaved)
        self.tally["crashes that lost nothing"] += 1

    def unsaved(self):
        """Each tab's unsaved problem, once the autosaves, a pupil's too, have had their turn."""
        window = self.driver.window
        if session := self.homework:
            document = session.document
            self.driver.wait(lambda: document.autosave.idle)
            if document.path and not document.fault:
                assert read_homework(document.path).work == document.work.work
        self.driver.wait(lambda: window.session.autosave.idle)
        return {key: _spelled(tab) for key, tab in window.tabs.opened.items() if tab.own.modified}

    def require_recovered(self, unsaved):
        for key, before in unsaved.items():
            after = _spelled(self.driver.window.tabs.tab_of(key))
            assert after == before, f"{before}\n{after}"

    def _launch(self):
        self.driver = _Anyone(shown(MainWindow(self._tabs[0])))
        self.driver.waits = False
        self.driver.window.session.resume()
        self._recovering = False

    def _save_name(self, *arguments):
        self._saved_to = self._folder / f"saved-{self.chance.randrange(4)}"
        return str(self._saved_to), ""

    def _open_name(self, *arguments):
        return str(self._any_file()), ""

    def _answer_dialog(self):
        if popup := QApplication.activePopupWidget():
            popup.close()
        elif isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            yes = self._recovering and box.button(QMessageBox.StandardButton.Yes)
            (yes or self.chance.choice(box.buttons())).click()
        elif box:
            box.done(self.chance.randrange(2))

    def _close_what_opened(self):
        self._answer_dialog()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self.driver.window.isActiveWindow():
            self.driver.window.activateWindow()
            self.driver.idle(0)

    def _check(self):
        tab = self.driver.tab
        failure = tab.player.failure
        if failure and not isinstance(failure, InputError):
            self._log.note_error(failure)
        assert not self._log.faults, self._log.faults[0]
        for said in (
            tab.notices.current and tab.notices.current.text,
            self.practice and self.practice.complaint,
        ):
            assert "Error" not in (said or ""), said
        if self.practice and self.practice.is_won and self.practice.session is not self._won:
            self._won = self.practice.session
            assert CourseProgress()[self.practice.step.key].standing != "new"
            self.tally["steps won and kept"] += 1
        if threading.active_count() > len(self._threads_before) + 4 * len(TITLES):
            self.driver.wait(lambda: threading.active_count() < len(self._threads_before) + 12)
        if tab.problem is not self._spelled and tab.topic.weight(tab.problem) < HEAVIEST_REREAD:
            self._spelled, spelling = tab.problem, tab.topic.format
            saved = spelling.encode(tab.problem)
            before, after = (
                json.loads(bytes(each)) for each in (saved, spelling.encode(spelling.decode(saved)))
            )
            assert after == before, f"{before}\n{after}"
        moment = tab.moment
        fresh_end = moment.status == Status.FINISHED and moment is not self._checked
        # While a job judges a table, the verdict from before the edit stands in.
        is_told = tab.jobs.idle and not tab.masked
        if fresh_end and is_told and moment.position <= LONGEST_CHECKED_RUN:
            self._checked = moment
            end = tab.topic.end(tab.problem, unreported)
            expected = tab.topic.narrator(tab.problem, tab.view, Findings(), False).result(end)
            shown = self.driver.find("result").text()
            found, right = (shown, moment.position), (expected.headline, end.position)
            assert found == right, f"{found} instead of {right}"
            self.tally["results equal to a fresh solve"] += 1

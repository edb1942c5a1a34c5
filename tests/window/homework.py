"""A teacher who sets tasks and a pupil who solves them, both through the window."""

import json
from itertools import count
from pathlib import Path
from unittest.mock import patch

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QWidget

from chalkgrid.questions.homework.files import read_homework
from tests.driver import Driver


def add_task(teacher, tab, problem, kind, position=None, **settings):
    teacher.show(tab).lay(problem, position, **settings)
    menu = teacher.window.findChild(QWidget, "add_task_menu")
    menu.aboutToShow.emit()
    menu.findChild(QAction, f"add_task_{kind}").trigger()
    teacher.settle()


def give_out(teacher):
    teacher.press(teacher.find("give_tasks"))
    teacher.settle()


class Pupil(Driver):
    def __init__(self, driver, path, name=None, file=None):
        """Without a `file` for the work, the pupil takes a new one beside the tasks."""
        super().__init__(driver.window)
        self.path, self.file = path, file
        self.open(path)
        if name is not None:
            self.begin(name)

    def begin(self, name):
        self.name = name
        self.find("pupil_name").selectAll()
        self.type(name)
        with patch.object(QFileDialog, "getSaveFileName", self._choose_file):
            self.keys("Return")
            self.wait(lambda: self.solving.jobs.idle)
            self.idle(0)

    def resume(self, file):
        """Go on with the pupil's own file."""
        self.name, self.file = read_homework(file).pupil, file
        with patch.object(QFileDialog, "getOpenFileName", lambda *_: (str(file), "")):
            self.push("resume_tasks")
        self.wait(lambda: self.solving.jobs.idle)
        self.idle(0)
        return self

    def saved(self):
        self.wait(lambda: self.solving.session.document.autosave.idle)
        return self

    def _choose_file(self, parent, title, suggested, kinds):
        free = (self.path.with_name(f"own-{n}.chalkwork") for n in count())
        self.suggested = Path(suggested)
        self.file = self.file or next(path for path in free if not path.exists())
        return str(self.file), ""

    @property
    def solving(self):
        return self.window.homework.solving

    @property
    def board(self):
        return self.find("task_board")

    @property
    def verdict(self):
        return self.text("task_verdict")

    @property
    def numbers(self):
        tasks = len(self.solving.given.tasks)
        return [self.find(f"task_{number + 1}").text() for number in range(tasks)]

    def find(self, name, kind=QWidget):
        """On the pupil's screen, where the last task's widgets may still await deletion."""
        found = self.solving.screen.findChildren(kind, name) if self.solving else []
        return found[-1] if found else super().find(name, kind)

    def push(self, name):
        assert self.find(name).isVisible(), name
        self.press(self.find(name))
        self.idle(0)

    def turn_to(self, number):
        """Gives the pupil's own variant, as plain JSON."""
        self.push(f"task_{number}")
        given = read_homework(self.path)
        return json.loads(bytes(getattr(given, "given", given).problem_for(self.name, number - 1)))

    def answer(self, *texts):
        for at, text in enumerate(texts):
            field = self.find(f"answer_{at}")
            field.setFocus()
            field.selectAll()
            self.type(str(text))

    def fill(self, rows):
        self.click((0, 0))
        for number in (number for row in rows for number in row):
            self.type(str(number))
            self.keys("Return")

    def reply(self, text):
        self.type(str(text))
        self.keys("Return")


def routes_on(problem, start=(0, 0)):
    """Every route to the far corner with what it costs after its start, the cheapest first."""
    prices, (row, column) = problem["prices"], start
    steps = [(r, c) for r, c in ((row, column + 1), (row + 1, column)) if max(r, c) < len(prices)]
    onward = [
        (prices[r][c] + cost, [start, *cells])
        for r, c in steps
        for cost, cells in routes_on(problem, (r, c))
    ]
    return sorted(onward) or [(0, [start])]

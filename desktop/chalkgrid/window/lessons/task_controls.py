"""What the editor of slides gains for tasks."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from chalkgrid.files.lessons import MAX_QUESTIONS, TaskKind, TaskMode, TaskPlan
from chalkgrid.language import tr
from chalkgrid.widgets.controls import Button, Check, Choice, Spin, make_action
from chalkgrid.widgets.layouts import column, labelled, row
from chalkgrid.window.lessons.player import LessonPlayer
from chalkgrid.window.lessons.task_setter import TaskSetter


def list_kinds(menu: QMenu, setter: TaskSetter, add: Callable[[TaskKind], None]) -> None:
    menu.clear()
    for kind, title in setter.kinds().items():
        menu.addAction(make_action(menu, f"add_task_{kind}", title, partial(add, kind)))
    if menu.isEmpty():
        menu.addAction(tr("This tab has no tasks")).setEnabled(False)


class TaskControls(QWidget):
    """Those of the chosen task, and then those of the whole set."""

    def __init__(
        self,
        lesson: LessonPlayer,
        setter: TaskSetter,
        revise: Callable[[TaskPlan], None],
        reword: Callable[[], None],
    ) -> None:
        super().__init__()
        self._lesson, self._revise, self._plan = lesson, revise, TaskPlan("answer")
        self._varied = Check(
            tr("A variant for each pupil"), lambda on: self._set(varied=on), "task_varied"
        )
        self._questions = Spin(
            tr("Questions"), 1, MAX_QUESTIONS, lambda n: self._set(questions=n), "task_questions"
        )
        self._counted = labelled(tr("Questions"), self._questions)
        modes: dict[TaskMode, str] = {
            "practice": tr("Practice, with reasons"),
            "test": tr("Test, no feedback"),
        }
        self._mode = Choice(tr("Practice or test"), modes, lesson.set_mode, "task_mode")
        give = Button(tr("Give out…"), setter.give_out, name="give_tasks")
        give.setProperty("primary", True)
        self._statement = Button(tr("Statement…"), reword, name="task_statement")
        column(
            self._varied, self._counted, self._mode, row(self._statement, (give, 1)), parent=self
        )

    def show_plan(self, plan: TaskPlan | None) -> None:
        self.setVisible(bool(self._lesson.lesson.tasks))
        self._plan = plan or self._plan
        self._mode.show_value(self._lesson.lesson.mode)
        self._statement.setVisible(plan is not None)
        self._varied.show_value(self._plan.varied)
        self._varied.setVisible(plan is not None and plan.kind != "build")
        self._questions.show_value(self._plan.questions)
        self._counted.setVisible(plan is not None and plan.asks_steps)

    def _set(self, **changes: object) -> None:
        self._revise(replace(self._plan, **changes))

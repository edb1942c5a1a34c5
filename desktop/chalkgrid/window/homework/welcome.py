"""The first thing that a pupil sees: what the set is, and a field for the name."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from chalkgrid.language import tr, trn
from chalkgrid.questions.homework.files import MAX_NAME_LETTERS, TaskSet
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.layouts import card, column, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import em

_CARD_EMS = 36


class Welcome(QWidget):
    def __init__(
        self,
        given: TaskSet,
        name: str,
        begin: Callable[[str], None],
        resume: Callable[[], None] | None,
        leave: Callable[[], object],
    ) -> None:
        """There is no `resume` where the pupil has opened their own file."""
        super().__init__()
        title = FitLabel(1.9, 2, bold=True)
        title.show_text(given.title)
        about = trn("{n} task.", "{n} tasks.", len(given.tasks)) + " "
        if given.mode == "practice":
            about += tr("This is practice: check each answer, and try again if it is wrong.")
        else:
            about += tr("This is a test: you will not be told whether an answer is right.")
        self._name = QLineEdit(name, maxLength=MAX_NAME_LETTERS)
        self._name.setObjectName("pupil_name")
        self._name.setAccessibleName(tr("Your first and last name"))
        self._name.setPlaceholderText(tr("Your first and last name"))
        self._complaint = Label(wrap=True)
        self._complaint.setObjectName("pupil_complaint")
        self._complaint.setProperty("error", True)
        start = Button(
            tr("Begin") if resume else tr("Go on"),
            lambda: begin(self._name.text()),
            name="begin_tasks",
        )
        start.setProperty("primary", True)
        self._name.returnPressed.connect(start.click)
        advice = tr(
            "Your name chooses your variant. Your answers are saved as you go in a file of your "
            "own. Keep it on your own stick or in your own folder, not in one that the class "
            "shares."
        )
        if resume is None:
            advice = tr("This file holds your answers, and they go on being saved in it.")
        others = [Button(tr("Go on with my file…"), resume, name="resume_tasks")] if resume else []
        middle = card(
            title,
            Label(about, wrap=True),
            self._name,
            Label(advice, muted=True, wrap=True),
            self._complaint,
            row(*others, None, Button(tr("Close"), leave, name="leave_tasks"), start),
            margin=2 * em(),
        )
        if layout := middle.layout():
            layout.setSpacing(em())
        middle.setFixedWidth(_CARD_EMS * em())
        column(None, row(None, middle, None), None, parent=self)
        self.complain("")

    @property
    def name(self) -> str:
        return self._name.text()

    def take_focus(self) -> None:
        self._name.setFocus()

    def complain(self, text: str) -> None:
        self._complaint.setText(text)
        self._complaint.setVisible(bool(text))

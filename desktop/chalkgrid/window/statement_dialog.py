"""The box in which a teacher rewrites a statement."""

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from chalkgrid.files.lessons import MAX_HINTS, MAX_NOTE_LETTERS, TaskPlan
from chalkgrid.language import tr
from chalkgrid.questions.homework.files import MAX_STATEMENT_LETTERS
from chalkgrid.tabs.frame.view import Settings
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.form import ok_and_cancel
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.note_edit import NoteEdit
from chalkgrid.widgets.style import em


class StepWords(QWidget):
    """What a task has for a pupil who meets it in Learn."""

    def __init__(self, plan: TaskPlan) -> None:
        super().__init__()
        self._plan = plan
        self._title = QLineEdit(plan.title, maxLength=MAX_NOTE_LETTERS)
        self._title.setObjectName("step_name")
        self._hints = NoteEdit(MAX_NOTE_LETTERS)
        self._hints.setObjectName("step_hints")
        self._hints.setPlainText("\n".join(plan.hints))
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Its name in Learn"), self._title)
        form.addRow(tr("Hints, one on a line"), self._hints)

    def plan(self) -> TaskPlan:
        """Lines past the limit join the last hint."""
        lines = [line.strip() for line in self._hints.toPlainText().splitlines() if line.strip()]
        hints = *lines[: MAX_HINTS - 1], " ".join(lines[MAX_HINTS - 1 :])
        return replace(
            self._plan, title=self._title.text().strip(), hints=tuple(filter(None, hints))
        )


def ask_statement(
    parent: QWidget, kind: str, usual: str, own: str, *more: QWidget
) -> Settings | None:
    """The view's fields for the teacher's words, or None if the teacher cancels."""
    dialog, text, limit = QDialog(parent), NoteEdit(MAX_STATEMENT_LETTERS), Label(wrap=True)
    dialog.setWindowTitle(tr("Statement"))
    text.setObjectName("statement")
    text.setAccessibleName(tr("Statement"))
    text.setPlainText(own or usual)
    too_long = tr("That does not fit: the limit is {most} letters.", most=MAX_STATEMENT_LETTERS)
    text.refused.connect(lambda: limit.setText(too_long))
    limit.setProperty("error", True)
    note = tr(
        "Pupils read these words in the task, and on a worksheet or in an exam workbook that asks "
        "the same. Only those variants are given that the usual statement would fit as well."
    )
    restore = Button(
        tr("The usual statement"), lambda: text.setPlainText(usual), name="usual_words"
    )
    buttons = row(restore, None, ok_and_cancel(dialog.accept, dialog.reject))
    column(
        (text, 1),
        limit,
        Label(note, muted=True, wrap=True),
        *more,
        buttons,
        parent=dialog,
        margin=em(),
    )
    dialog.resize(40 * em(), (24 + 8 * len(more)) * em())
    is_accepted = dialog.exec() == QDialog.DialogCode.Accepted
    written = text.toPlainText().strip()
    dialog.deleteLater()
    if not is_accepted:
        return None
    is_own = written not in ("", usual)
    return {"statement": written if is_own else "", "statement_for": kind if is_own else ""}

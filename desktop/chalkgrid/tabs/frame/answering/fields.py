"""The fields in which numbers are typed, and the buttons of a choice."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QWidget

from chalkgrid.language import tr
from chalkgrid.questions.answer import MAX_ANSWER_LETTERS, Answer, Number
from chalkgrid.questions.question import ChoiceQuestion, NumberQuestion, Question, Unknown
from chalkgrid.tabs.frame.answering.board import Pad
from chalkgrid.widgets.controls import Button, Label
from chalkgrid.widgets.layouts import Flow, empty
from chalkgrid.widgets.style import em


def sized_label(text: str, ems: float, name: str = "", bold: bool = False) -> Label:
    label = Label(text, wrap=True)
    label.setObjectName(name)
    weight = "bold" if bold else "normal"
    label.setStyleSheet(f"font-size: {round(ems * em())}px; font-weight: {weight};")
    return label


def large_field(title: str, name: str) -> QLineEdit:
    field = QLineEdit(maxLength=MAX_ANSWER_LETTERS)
    field.setObjectName(name)
    field.setAccessibleName(title)
    field.setStyleSheet(f"font-size: {round(1.15 * em())}px;")
    return field


class _ChoiceRow(QWidget):
    """Buttons of which one stays down."""

    def __init__(self, unknown: Unknown, name: str, choose: Callable[[str], None]) -> None:
        super().__init__()
        self.setAccessibleName(unknown.label)
        self._buttons = [
            Button(text, partial(choose, text), name=f"{name}_choice_{at}")
            for at, text in enumerate(unknown.choices)
        ]
        for button in self._buttons:
            button.setCheckable(True)
        Flow(*self._buttons, parent=self, gap_ems=0.3)
        self.setFocusProxy(self._buttons[0])

    def show_number(self, number: Number) -> None:
        for at, button in enumerate(self._buttons):
            button.setChecked(at == number.value)


class NumberFields(QWidget):
    """A field or a choice for each thing that is asked. Enter in the last field calls `enter`."""

    def __init__(self, question: Question, pad: Pad, enter: Callable[[], None]) -> None:
        super().__init__()
        self._unknowns = question.unknowns if isinstance(question, NumberQuestion) else ()
        self._pad, self._enter = pad, enter
        self.fields = [self._editor(at, unknown) for at, unknown in enumerate(self._unknowns)]
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        has_choices = any(unknown.choices for unknown in self._unknowns)
        wrap = QFormLayout.RowWrapPolicy
        form.setRowWrapPolicy(wrap.WrapAllRows if has_choices else wrap.WrapLongRows)
        for field in self.fields:
            form.addRow(sized_label(field.accessibleName(), 1.15, bold=True), field)
        if not self.fields:
            self.hide()

    def refresh(self) -> None:
        for field, number in zip(self.fields, self._numbers(), strict=True):
            if isinstance(field, _ChoiceRow):
                field.show_number(number)
            elif field.text().strip() != number.text.strip():
                field.setText(number.text)

    def _editor(self, at: int, unknown: Unknown) -> QLineEdit | _ChoiceRow:
        if unknown.choices:
            return _ChoiceRow(unknown, f"answer_{at}", partial(self._chosen, at))
        field = large_field(unknown.label, f"answer_{at}")
        field.textEdited.connect(partial(self._typed, at))
        field.returnPressed.connect(partial(self._entered, at))
        return field

    def _numbers(self) -> list[Number]:
        return [*self._pad.read().numbers, *[Number()] * len(self.fields)][: len(self.fields)]

    def _chosen(self, at: int, text: str) -> None:
        self._typed(at, text)
        self.refresh()  # A second click on the same button changes no answer, but lets it up.

    def _typed(self, at: int, text: str) -> None:
        """The other fields are not read again, for the language may have changed since."""
        numbers = self._numbers()
        numbers[at] = self._unknowns[at].read(text)
        typed = Answer.of_numbers(numbers)
        answer = replace(self._pad.read(), texts=typed.texts, values=typed.values)
        self._pad.write(answer, self.fields[at])

    def _entered(self, at: int) -> None:
        self.fields[at + 1].setFocus() if at + 1 < len(self.fields) else self._enter()


class ReplyEditor:
    """Takes the reply to one question of Predict, in a field and in buttons that it is lent."""

    def __init__(
        self, field: QLineEdit, choices: QLayout, prefix: str, reply: Callable[[Answer], None]
    ) -> None:
        self.question: Question | None = None
        self._field, self._choices, self._prefix, self._reply = field, choices, prefix, reply
        field.setPlaceholderText(tr("Your answer"))
        field.returnPressed.connect(self.send)

    @property
    def is_typed(self) -> bool:
        return isinstance(self.question, NumberQuestion)

    def offer(self, question: Question | None) -> None:
        self.question = question
        self._field.setText("")
        self._field.setVisible(self.is_typed)
        empty(self._choices)
        for index, title in enumerate(
            question.choices if isinstance(question, ChoiceQuestion) else ()
        ):
            choose = partial(self._reply, Answer(choice=index))
            self._choices.addWidget(Button(title, choose, name=f"{self._prefix}choice_{index}"))

    def send(self) -> None:
        if isinstance(self.question, NumberQuestion) and (text := self._field.text().strip()):
            self._field.selectAll()
            self._field.setModified(False)
            self._reply(self.question.typed(text))

"""Fields that are typed into, and the pair that sets a board's size."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.widgets.controls import Label, Spin, plain_tip
from chalkgrid.widgets.keys import ARROWS, belongs_to_window
from chalkgrid.widgets.layouts import row
from chalkgrid.widgets.style import em

_MAX_LETTERS = 2000


class PoliteLine(QLineEdit):
    """Leaves the player its keys, and Space too until typing has begun."""

    def __init__(self, title: str, name: str, ems: float) -> None:
        super().__init__(maxLength=_MAX_LETTERS)
        self._ems = ems
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(self._ems * em(self)), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            key = event.key()
            typing = self.isModified() and key == Qt.Key.Key_Space
            # A remote's arrows have nothing to move through in an empty field.
            is_idle_arrow = key in ARROWS and not self.text()
            if is_idle_arrow or (belongs_to_window(event) and not typing):
                event.ignore()
                return False
        return super().event(event)


class Field(PoliteLine):
    """Hands its text to `take` on Enter. If that raises `InputError`, the text stays, marked."""

    def __init__(
        self,
        title: str,
        name: str,
        take: Callable[[str], None],
        refuse: Callable[[InputError], None],
        ems: float = 7,
    ) -> None:
        super().__init__(title, name, ems)
        self._take, self._refuse = take, refuse
        self._shown = ""
        self.setToolTip(plain_tip(title))
        self.editingFinished.connect(self._hand_over)

    def show_value(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self._reset()

    def _hand_over(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        try:
            self._take(self.text())
        except InputError as error:
            self._mark(wrong=True)
            self._refuse(error)
        else:
            self._reset()

    def _reset(self) -> None:
        self.setText(self._shown)
        self.setCursorPosition(0)
        self._mark(wrong=False)

    def _mark(self, wrong: bool) -> None:
        if wrong != bool(self.property("wrong")):
            self.setProperty("wrong", wrong)
            self.style().polish(self)


class ListField(Field):
    """Space belongs to the text here, so it never means "play", even as the first key typed."""

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.accept()
            return True
        return super().event(event)


class SizePair(QWidget):
    """Two spin boxes, named `columns` and `rows`, in that order on every tab."""

    def __init__(
        self,
        least: tuple[int, int],
        most: int,
        changed: Callable[[int, int], object],
    ) -> None:
        """Sizes are (rows, columns) everywhere here."""
        super().__init__()
        self._least, self._changed = least, changed
        self._spins = (
            Spin(tr("Rows"), least[0], most, self._resized, "rows"),
            Spin(tr("Columns"), least[1], most, self._resized, "columns"),
        )
        for spin, arrow in zip(self._spins, "↕↔", strict=True):
            spin.setPrefix(f"{arrow} ")
        row(self._spins[1], Label("×", muted=True), self._spins[0], parent=self).setSpacing(3)

    def show_value(self, *size: int) -> None:
        """A document may hold a board smaller than the least that can be asked for."""
        for spin, value, least in zip(self._spins, size, self._least, strict=True):
            with QSignalBlocker(spin):
                spin.setMinimum(min(value, least))
                spin.setValue(value)

    def _resized(self, _: int) -> None:
        self._changed(self._spins[0].value(), self._spins[1].value())

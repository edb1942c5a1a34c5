"""A picture and a state as a table, for Qt's views and for screen readers."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from chalkgrid.playback.moment import Moment
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.board.input import BoardInput
from chalkgrid.widgets.board.picture import Picture
from chalkgrid.widgets.controls import plain_tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class BoardModel(QAbstractTableModel):
    """Shared by the board in the window and the one on the projector."""

    stepped = Signal()
    """The moment moved on by exactly one step."""

    def __init__(
        self, picture: Picture[Any], moment: Moment[Any], parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.picture = picture
        self.moment = moment
        self.input = BoardInput()
        self.highlights: Sequence[Highlight] = ()
        self.masked = self.asking = self.predicting = False
        self.motion = True
        self.pick: Callable[[Cell], None] | None = None
        """While set, a click or Enter goes here instead of to the input."""

    def show(self, picture: Picture[Any], moment: Moment[Any]) -> None:
        resized = (picture.rows, picture.columns) != (self.picture.rows, self.picture.columns)
        stepped = picture is self.picture and moment.position == self.moment.position + 1
        if resized:
            self.beginResetModel()
        self.picture, self.moment = picture, moment
        if resized:
            self.endResetModel()
        if stepped:
            self.stepped.emit()
        last = self.index(self.picture.rows - 1, self.picture.columns - 1)
        self.dataChanged.emit(self.index(0, 0), last)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.picture.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.picture.columns

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        cell = index.row(), index.column()
        if role == _Role.DisplayRole:
            return self.picture.cell_text(self.moment.state, cell)
        if role == _Role.AccessibleTextRole:
            return self.picture.cell_description(self.moment.state, cell)
        if role == _Role.ToolTipRole and not (self.masked or self.asking):
            return plain_tip(self.picture.cell_tip(self.moment.state, cell))
        if role == _Role.EditRole:
            return self.input.editor_text(cell)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        if role not in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return None
        across = orientation == Qt.Orientation.Horizontal
        return self.picture.column_name(section) if across else self.picture.row_name(section)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if self.input.editor_text((index.row(), index.column())) is None:
            return _SELECTABLE
        return _SELECTABLE | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        if role != _Role.EditRole or Qt.ItemFlag.ItemIsEditable not in self.flags(index):
            return False
        self.input.typed((index.row(), index.column()), str(value))
        return True

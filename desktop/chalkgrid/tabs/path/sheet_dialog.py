"""The file's cells, on which the user drags out the table and says what its signs mean."""

from collections.abc import Callable

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSignalBlocker, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QDialog, QLineEdit, QTableView, QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.tables.choices import Area, Choices, parse_area
from chalkgrid.files.tables.rows import parse_price
from chalkgrid.language import tr
from chalkgrid.solvers.shared.squares import column_name
from chalkgrid.tabs.path.view import Reading
from chalkgrid.widgets.controls import Check, Label
from chalkgrid.widgets.form import ok_and_cancel
from chalkgrid.widgets.layouts import Flow, column, labelled
from chalkgrid.widgets.style import em


class SheetDialog(QDialog):
    def __init__(self, parent: QWidget, reading: Reading, read: Callable[[Choices], None]) -> None:
        super().__init__(parent)
        self._reading, self._read, choices = reading, read, reading.choices
        self._range = self._field(tr("Range"), reading.area.name, "sheet_range", 9)
        self._letters = {
            letter: self._field(f"{letter} =", price, f"letter_{letter}", 5)
            for letter, price in choices.letters.items()
        }
        self._blocks = Check(tr("Block the coloured cells"), lambda _: None, "block_filled")
        self._blocks.show_value(choices.blocks_filled)
        self._fault = Label(wrap=True)
        self._fault.setObjectName("sheet_fault")
        self._fault.setProperty("notice", "error")
        self._cells = _cells_of(reading.preview)
        buttons = ok_and_cancel(self._accept_if_sound, self.reject)
        fields = (self._range, *self._letters.values())
        controls = Flow(
            *(labelled(each.accessibleName(), each) for each in fields), self._blocks, gap_ems=1.2
        )
        hint = Label(tr("Drag over the cells that hold the task's numbers."))
        column(hint, (self._cells, 1), controls, self._fault, buttons, parent=self, margin=10)
        self._fault.hide()
        self._blocks.setVisible(reading.has_colours or choices.blocks_filled)
        self._follow_range()
        self._range.textEdited.connect(self._follow_range)
        self._cells.selectionModel().selectionChanged.connect(self._follow_selection)
        self.setObjectName("sheet_dialog")
        self.setWindowTitle(tr("How to read the file"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(parent.window().size() * 0.8)
        first = next(iter(self._letters.values()), self._range)
        first.setFocus()
        first.selectAll()

    def _field(self, title: str, text: str, name: str, ems: int) -> QLineEdit:
        field = QLineEdit(text)
        field.setObjectName(name)
        field.setAccessibleName(title)
        field.setFixedWidth(ems * em())
        return field

    def _follow_range(self) -> None:
        try:
            area = parse_area(self._range.text())
        except InputError:
            return
        model, selection = self._cells.model(), self._cells.selectionModel()
        last = model.index(
            min(area.bottom, model.rowCount()) - 1, min(area.right, model.columnCount()) - 1
        )
        cells = QItemSelection(model.index(area.top - 1, area.left - 1), last)
        with QSignalBlocker(selection):
            selection.select(cells, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._cells.viewport().update()

    def _follow_selection(self) -> None:
        if cells := self._cells.selectionModel().selectedIndexes():
            rows, columns = (
                [cell.row() + 1 for cell in cells],
                [cell.column() + 1 for cell in cells],
            )
            self._range.setText(Area(min(rows), min(columns), max(rows), max(columns)).name)

    def _accept_if_sound(self) -> None:
        letters = {letter: field.text() for letter, field in self._letters.items()}
        try:
            area = parse_area(self._range.text())
            for price in letters.values():
                parse_price(price)
        except InputError as error:
            self._fault.setText(str(error))
            self._fault.show()
            return
        before = self._reading.choices
        # A range that is left as it was found goes on skipping its empty rows.
        chosen = before.area if area == self._reading.area else area
        self.accept()
        self._read(
            before._replace(area=chosen, letters=letters, blocks_filled=self._blocks.isChecked())
        )


def _cells_of(preview: list[list[str]]) -> QTableView:
    view, width = QTableView(), max(map(len, preview), default=0) + 1
    model = QStandardItemModel(len(preview) + 1, width, view)
    model.setHorizontalHeaderLabels([column_name(at + 1) for at in range(width)])
    for row, texts in enumerate(preview):
        for place, text in enumerate(texts):
            item = QStandardItem(text)
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            model.setItem(row, place, item)
    view.setModel(model)
    view.setObjectName("sheet_cells")
    view.setAccessibleName(tr("The cells of the file"))
    view.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    view.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
    view.setTabKeyNavigation(False)
    view.horizontalHeader().setDefaultSectionSize(round(3.4 * em()))
    view.verticalHeader().setDefaultSectionSize(round(1.6 * em()))
    return view

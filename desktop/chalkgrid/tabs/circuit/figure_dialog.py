"""Choosing the values for a test paper's figure, with the figure in view."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.editing.naming import MAX_KEPT_NAMES
from chalkgrid.solvers.circuit.kinds import METERS
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.drawing.figure import Captions, Figure
from chalkgrid.tabs.circuit.words.fields import shown_values
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.widgets.board.images import board_image, paint_board, png, svg
from chalkgrid.widgets.controls import Button, Check, Label
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.widgets.style import em

_CHECKED = Qt.CheckState.Checked


class _Preview(QWidget):
    def __init__(self, figure: Figure, state: CircuitState) -> None:
        super().__init__()
        self.figure, self.state = figure, state
        self.setMinimumSize(30 * em(), 20 * em())
        self.setAccessibleName(tr("Picture"))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_board(painter, QRectF(self.rect()), self.figure, self.state, em(self))


class FigureDialog(QDialog):
    def __init__(self, tab: CircuitTab, parent: QWidget) -> None:
        super().__init__(parent)
        tab.player.pause()
        self._tab, self._circuit, state = tab, tab.problem, tab.moment.state.copy()
        self.setObjectName("figure_dialog")
        self.setWindowTitle(tr("Picture for a test paper"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        names, parts = WrittenNames(self._circuit), self._circuit.parts
        self._cells = [cell for cell in names if shown_values(parts[cell])][:MAX_KEPT_NAMES]
        self._values = QListWidget()
        self._values.setObjectName("figure_values")
        self._values.setAccessibleName(tr("Values to give"))
        for cell in self._cells:
            text = f"{names[cell]}: {', '.join(shown_values(parts[cell]))}"
            QListWidgetItem(text, self._values).setCheckState(_CHECKED)
        self._values.itemChanged.connect(self._redraw)
        self._meters = Check(tr("Meter readings"), self._redraw, "figure_meters")
        self._currents = Check(tr("Currents"), self._redraw, "figure_currents")
        self._meters.setEnabled(bool(state.solution and self._circuit.cells_of(*METERS)))
        self._currents.setEnabled(state.solution is not None)
        self.preview = _Preview(self._figure(), state)
        choices = column(
            Label(tr("Values to give")), (self._values, 1), self._meters, self._currents
        )
        buttons = row(
            None,
            Button(tr("Copy"), self._copy, name="copy_figure"),
            Button(tr("Save…"), self._save, name="save_figure"),
            Button(tr("Close"), self.reject, name="close_figure"),
        )
        self._values.setMaximumWidth(14 * em())
        column((row((self.preview, 1), choices), 1), buttons, parent=self, margin=10)

    def _figure(self) -> Figure:
        states = (self._values.item(number).checkState() for number in range(len(self._cells)))
        bare = (cell for cell, state in zip(self._cells, states, strict=True) if state != _CHECKED)
        captions = Captions(frozenset(bare), self._meters.isChecked(), self._currents.isChecked())
        return Figure(self._circuit, self._tab.view.ansi, captions)

    def _redraw(self, _: object) -> None:
        self.preview.figure = self._figure()
        self.preview.update()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setImage(board_image(self.preview.figure, self.preview.state))
        self._tab.notices.say(tr("The picture is on the clipboard."))
        self.accept()

    def _save(self) -> None:
        shown = self.preview.figure, self.preview.state
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing")}
        if path := ask_save_path(self, self._tab.document.folder / "figure", kinds):
            data = svg(*shown) if path.suffix.lower() == ".svg" else png(board_image(*shown))
            self._tab.save_in_background(path, lambda _: data)
            self.accept()

"""What the plots share: the cursor on a record, choosing traces, and saving."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from chalkgrid.files.csv_text import csv_bytes
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.table import Rows
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.board.images import png
from chalkgrid.widgets.controls import Button, Choice
from chalkgrid.widgets.layouts import row
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.widgets.theme import THEMES, themed

PRINTED_PIXELS, _PIXELS_IN_A_METRE = 1890, 11811
"""16 cm at 300 dots to the inch."""


class TimePanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self.record = Recording(tab.problem)
        """After a step back, what was seen of the future stays on the screen, faintly."""
        self.passed = 0
        """How many of the record's moments have passed."""

    def follow(self, state: Recording) -> None:
        record = self.record
        is_on_record = 0 <= record.count - state.count <= len(record.times())
        # Under Predict the future is what is being asked about.
        if record.circuit is not state.circuit or not is_on_record or self.tab.quiz.active:
            self.record = record = state
        self.passed = len(record.times()) - (record.count - state.count)

    def go_to(self, time: float) -> None:
        if len(times := self.record.times()):
            index = int(abs(times - time).argmin())
            self.tab.player.seek(self.record.count - len(times) + index + 1)


class ChannelBar(QWidget):
    """Chooses what a click on a part traces."""

    def __init__(self, tab: CircuitTab, picture: QWidget, table: Callable[[], Rows]) -> None:
        super().__init__()
        self._tab = tab
        self._quantity = Choice(
            tr("What a click on a part traces"),
            {False: tr("A click traces U"), True: tr("A click traces I")},
            lambda current: tab.set_view(replace(tab.view, trace_current=current)),
            "trace_quantity",
        )
        row(
            self._quantity,
            None,
            SaveButton(tab, partial(printed, picture), table, "traces"),
            parent=self,
        )
        tab.changed.connect(self._follow_view)
        self._follow_view()

    def _follow_view(self) -> None:
        self._quantity.show_value(self._tab.view.trace_current)


class SaveButton(Button):
    """Saves a plot or a table as a picture or as numbers."""

    def __init__(
        self, tab: CircuitTab, picture: Callable[[], QImage], table: Callable[[], Rows], stem: str
    ) -> None:
        super().__init__(tr("Save…"), name=f"save_{stem}")
        self._tab, self._picture, self._table, self._stem = tab, picture, table, stem
        self.clicked.connect(self._save)

    def _save(self) -> None:
        kinds = {".png": tr("PNG picture"), ".csv": tr("CSV table")}
        if path := ask_save_path(self, self._tab.document.folder / self._stem, kinds):
            data = csv_bytes(self._table()) if path.suffix.lower() == ".csv" else self._png()
            self._tab.save_in_background(path, lambda report: data)

    def _png(self) -> bytes:
        image = self._picture()
        image.setDotsPerMeterX(_PIXELS_IN_A_METRE)
        image.setDotsPerMeterY(_PIXELS_IN_A_METRE)
        return png(image)


def printed(widget: QWidget) -> QImage:
    """Painted anew, on white and finely enough for paper."""
    scale = PRINTED_PIXELS / widget.width()
    image = QImage(widget.size() * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill(THEMES["light"].panel)
    with themed(THEMES["light"]):
        widget.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
    return image

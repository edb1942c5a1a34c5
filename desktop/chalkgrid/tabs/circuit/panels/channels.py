"""What the plots share: choosing traces and saving them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from chalkgrid.files.csv_text import csv_bytes
from chalkgrid.language import tr
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.drawing.axes import Axes
from chalkgrid.tabs.circuit.table import Rows
from chalkgrid.widgets.board.images import png
from chalkgrid.widgets.controls import Button, Choice
from chalkgrid.widgets.layouts import row
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.widgets.text import text_width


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
        row(self._quantity, None, SaveButton(tab, picture, table, "traces"), parent=self)
        tab.changed.connect(self._follow_view)
        self._follow_view()

    def _follow_view(self) -> None:
        self._quantity.show_value(self._tab.view.trace_current)


class SaveButton(Button):
    """Saves a plot or a table as a picture or as numbers."""

    def __init__(
        self, tab: CircuitTab, picture: QWidget, table: Callable[[], Rows], stem: str
    ) -> None:
        super().__init__(tr("Save…"), name=f"save_{stem}")
        self._tab, self._picture, self._table, self._stem = tab, picture, table, stem
        self.clicked.connect(self._save)

    def _save(self) -> None:
        kinds = {".png": tr("PNG picture"), ".csv": tr("CSV table")}
        if path := ask_save_path(self, self._tab.document.folder / self._stem, kinds):
            data = (
                csv_bytes(self._table())
                if path.suffix.lower() == ".csv"
                else png(self._picture.grab().toImage())
            )
            self._tab.save_in_background(path, lambda report: data)


def show_axes(item: Any, axes: Axes, unit_pixels: int) -> None:
    """Give a pyqtgraph plot, whose curves are drawn in divisions, an axis for each unit."""
    units = list(axes.per_division)
    item.showAxis("right", len(units) > 1)
    item.getAxis("right").setGrid(False)
    item.getAxis("left").setTicks([[]])
    for side, unit in zip(("left", "right"), units, strict=False):
        item.getAxis(side).setTicks([axes.ticks(unit)])
        item.getAxis(side).setWidth(
            unit_pixels * (0.6 + 0.85 * max(text_width(t) for _, t in axes.ticks(unit)))
        )
    item.setYRange(axes.lowest, axes.highest, padding=0.08)

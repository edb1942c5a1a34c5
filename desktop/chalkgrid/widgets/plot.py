"""A pyqtgraph plot in the theme's colours. It is slow to import, so import it on first use."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.widgets.theme import theme


class Plot(QWidget):
    """Draw on `item`, a `pyqtgraph.PlotItem`."""

    restyled = Signal()
    """The theme or the text size changed: give the curves their pens again."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self._view = pg.PlotWidget(enableMenu=False)
        self._view.setAccessibleName(title)
        self._view.setAntialiasing(True)
        self.item = self._view.getPlotItem()
        # pyqtgraph makes this menu even when told not to, and with no parent it is never freed.
        self.item.ctrlMenu.setParent(self, self.item.ctrlMenu.windowFlags())
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.showGrid(x=True, y=True, alpha=0.15)
        column(self._view, parent=self)
        self._restyle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange) and self.layout():
            self._restyle()
            self.restyled.emit()

    def _restyle(self) -> None:
        font = sized_font(em(self) * 0.85)
        self._view.setBackground(theme().panel)
        for side in ("left", "bottom", "right"):
            axis = self.item.getAxis(side)
            axis.setPen(theme().muted)
            axis.setTextPen(theme().text)
            axis.setTickFont(font)
            axis.label.setFont(font)

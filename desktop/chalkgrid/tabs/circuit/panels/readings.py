"""The table of readings and its graph."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QHeaderView,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.lab import fitted_line, usual_axes
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.readings import Logbook
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.tabs.circuit.bench import Bench
from chalkgrid.tabs.circuit.panels.channels import SaveButton
from chalkgrid.tabs.circuit.panels.graph import Graph, Plotted
from chalkgrid.tabs.circuit.table import readings_table
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.lab import column_signs, headings, line_in_words
from chalkgrid.tabs.circuit.words.units import plain
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.controls import Button, Label, PhraseChoice, plain_tip
from chalkgrid.widgets.layouts import Flow, column
from chalkgrid.widgets.style import em

_DIGITS = 3


class ReadingsPanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.tab)
        self._bench = bench
        self._shown: object = None
        record = Button(tr("Record"), bench.record, name="record")
        record.setToolTip(plain_tip(tr("Write the meters down") + " (W)"))
        self._sweep = Button(tr("Sweep"), self._sweep_slider, name="sweep")
        self._sweep.setToolTip(plain_tip(tr("Take readings along the whole of the slider")))
        self._erase = Button(tr("Clear"), self._erase_rows, name="erase_readings")
        self._erase.setToolTip(plain_tip(tr("Erase the selected rows, or else all of them")))
        self.table, self.graph = _table(), Graph()
        self._up = PhraseChoice[int](tr("Upright axis"), {}, self._choose_axes, "plot_up")
        self._across = PhraseChoice[int](tr("Level axis"), {}, self._choose_axes, "plot_across")
        save = SaveButton(
            self.tab, self.graph, lambda: readings_table(self.tab.problem), "readings"
        )
        self._empty = Label(
            tr(
                "Press Record to write down what the meters show. Then change the circuit, "
                "and record again."
            ),
            muted=True,
            wrap=True,
        )
        buttons, self._axes, self._body = QWidget(), QWidget(), QWidget()
        Flow(record, self._sweep, self._erase, parent=buttons)
        Flow(self._up, Label(tr("against")), self._across, save, parent=self._axes)
        self._pair = QBoxLayout(QBoxLayout.Direction.TopToBottom, self._body)
        self._pair.setContentsMargins(0, 0, 0, 0)
        self._pair.addWidget(self.table, 2)
        self._pair.addWidget(self.graph, 3)
        self._is_staged = False
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        column(buttons, (self._empty, 1), (self._body, 1), self._axes, parent=self).setSpacing(4)

    def take_stage(self) -> None:
        self._is_staged = True

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways, is_wide = QBoxLayout.Direction, self.width() > 1.25 * self.height()
        self._pair.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self.table.verticalHeader().setDefaultSectionSize(round(1.4 * em(self)))

    def refresh(self) -> None:
        circuit, view = self.tab.problem, self.tab.view
        can_sweep = circuit.analysis() != "transient" and self._bench.slider_near(None) is not None
        shown = circuit.readings, circuit.names, view.across, view.up, self.tab.masked, can_sweep
        if shown == self._shown:
            return
        self._shown, has_rows = shown, bool(circuit.readings.rows)
        has_graph = has_rows and len(circuit.readings.columns) > 1
        self._sweep.setVisible(can_sweep)
        self._erase.setVisible(has_rows)
        self._empty.setVisible(not has_rows)
        self._body.setVisible(has_rows)
        self.graph.setVisible(has_graph)
        self._axes.setVisible(has_rows and not self._is_staged)
        self._fill_table(circuit)
        if has_rows:
            self._plot(circuit, view)

    def _fill_table(self, circuit: Circuit) -> None:
        heads, rows = headings(circuit), circuit.readings.rows
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(heads))
        self.table.setHorizontalHeaderLabels([head.title for head in heads])
        for number, row in enumerate(rows):
            for place, (value, head) in enumerate(zip(row, heads, strict=True)):
                item = QTableWidgetItem(
                    "" if value is None else plain(value * head.factor, _DIGITS)
                )
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.table.setItem(number, place, item)
        self.table.scrollToBottom()

    def _plot(self, circuit: Circuit, view: CircuitView) -> None:
        readings, heads = circuit.readings, headings(circuit)
        across, up = (
            chosen - 1 if 0 < chosen <= len(heads) else usual
            for chosen, usual in zip((view.across, view.up), usual_axes(readings), strict=True)
        )
        for choice, axis in ((self._across, across), (self._up, up)):
            choice.show_items(dict(enumerate(column_signs(circuit, readings.columns))))
            choice.show_value(axis)
        points = readings.points(across, up)
        line = fitted_line(points)
        told = line_in_words(circuit, across, up, line) if line and not self.tab.masked else ()
        straight = line if line and line.fits else None
        self.graph.show_plot(
            Plotted(heads[across], heads[up], points, straight, list(filter(None, told)))
        )

    def _choose_axes(self, _: int) -> None:
        across, up = self._across.value + 1, self._up.value + 1
        self.tab.set_view(replace(self.tab.view, across=across, up=up))

    def _sweep_slider(self) -> None:
        if slider := self._bench.slider_near(None):
            self._bench.sweep(slider)

    def _erase_rows(self) -> None:
        chosen = {index.row() for index in self.table.selectedIndexes()}
        self.table.clearSelection()
        self._bench.keep(self.tab.problem.readings.without(chosen) if chosen else Logbook())


def _table() -> QTableWidget:
    table = QTableWidget()
    table.setObjectName("readings_table")
    table.setAccessibleName(tr("Readings"))
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.verticalHeader().setMinimumSectionSize(1)
    return table

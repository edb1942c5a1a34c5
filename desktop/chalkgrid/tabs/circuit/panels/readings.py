"""The table of readings, its graph, and the fields in which a pupil writes a reading."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QGridLayout,
    QHeaderView,
    QLineEdit,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.experiment import READINGS_WANTED
from chalkgrid.solvers.circuit.lab import fitted_line, usual_axes
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.tabs.circuit.bench import Bench, Blank
from chalkgrid.tabs.circuit.panels.channels import SaveButton
from chalkgrid.tabs.circuit.panels.graph import Graph, Plotted
from chalkgrid.tabs.circuit.table import readings_table
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.lab import column_signs, headings, line_in_words, table_entry
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.widgets.controls import Button, Check, Label, PhraseChoice, plain_tip
from chalkgrid.widgets.layouts import Flow, column, empty
from chalkgrid.widgets.style import em

_MAX_LETTERS = 20
_TASK_GRAPH_EMS, _SIDE_BY_SIDE_EMS = 12, 36
_ROW_EMS, _ROWS_SHOWN = 1.4, 5


class _Entry(QWidget):
    """A line for each meter, such as I = … ± … A."""

    def __init__(self, enter: Callable[[], None]) -> None:
        super().__init__()
        self.fields: list[QLineEdit] = []
        """Each reading, and then its error."""
        self._blanks: Sequence[Blank] = ()
        self._enter, self._grid = enter, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_blanks(self, blanks: Sequence[Blank]) -> None:
        if blanks == self._blanks:
            return
        empty(self._grid)
        self._blanks, self.fields = blanks, []
        for line, blank in enumerate(blanks):
            value = self._field(tr("reading"), blank.sign, f"reading_{line}")
            error = self._field(tr("error"), blank.sign, f"reading_error_{line}")
            parts = Label(f"{blank.sign} ="), value, Label("±"), error, Label(blank.shown_unit)
            for place, part in enumerate(parts):
                self._grid.addWidget(part, line, place)

    def start_anew(self) -> None:
        """The errors stay, for the scales do."""
        for field in self.fields[::2]:
            field.setText("")
        self.fields[0].setFocus()

    def _field(self, title: str, sign: str, name: str) -> QLineEdit:
        field = QLineEdit(maxLength=_MAX_LETTERS, placeholderText=title)
        field.setObjectName(name)
        field.setAccessibleName(f"{sign}, {title}")
        field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        field.returnPressed.connect(self._go_on)
        self._grid.setColumnStretch(1 + 2 * (len(self.fields) % 2), 1)
        self.fields.append(field)
        return field

    def _go_on(self) -> None:
        field = next((each for each in self.fields if not each.text().strip()), None)
        field.setFocus() if field else self._enter()


class ReadingsPanel(Panel[Circuit, CircuitView, CircuitState]):
    stage_ems = 22

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.tab)
        self._bench = bench
        self._shown: object = None
        self.entry, self.table, self.graph = _Entry(self._record), _table(), Graph()
        self._needles = Check(tr("Needles only, no digits"), bench.use_needles, "needles")
        self._up = PhraseChoice[int](tr("Upright axis"), {}, self._choose_axes, "plot_up")
        self._across = PhraseChoice[int](tr("Level axis"), {}, self._choose_axes, "plot_across")
        save = SaveButton(
            self.tab, self.graph.printed, lambda: readings_table(self.tab.problem), "readings"
        )
        self._empty = Label(muted=True, wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._axes, self._body = QWidget(), QWidget()
        Flow(self._up, Label(tr("against")), self._across, save, parent=self._axes)
        self._pair = column((self.table, 1), (self.graph, 2), parent=self._body)
        self._has_settings = True
        parts = self.entry, self._buttons(), (self._empty, 1), (self._body, 1), self._axes
        column(self._needles, *parts, parent=self).setSpacing(4)

    def _buttons(self) -> QWidget:
        record = Button(tr("Record"), self._record, name="record")
        record.setToolTip(plain_tip(tr("Write the meters down") + " (W)"))
        self._sweep = Button(tr("Sweep"), self._sweep_slider, name="sweep")
        self._sweep.setToolTip(plain_tip(tr("Take readings along the whole of the slider")))
        self._line = Button(tr("Line"), self._flip_line, name="draw_line")
        self._line.setToolTip(plain_tip(tr("Draw the line through the points")))
        self._line.setCheckable(True)
        self._erase = Button(tr("Clear"), self._erase_rows, name="erase_readings")
        self._erase.setToolTip(plain_tip(tr("Erase the selected rows, or else all of them")))
        buttons = QWidget()
        Flow(record, self._sweep, self._line, self._erase, parent=buttons, gap_ems=0.3)
        return buttons

    def take_stage(self) -> None:
        self._hide_settings()
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def join_task(self) -> None:
        """The pupil reads the result off the graph, so that has to be large."""
        self._hide_settings()
        self.graph.setMinimumHeight(_TASK_GRAPH_EMS * em())

    def _hide_settings(self) -> None:
        self._has_settings = False
        self._needles.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def refresh(self) -> None:
        circuit, view = self.tab.problem, self.tab.view
        self.entry.show_blanks(self._bench.blanks() if view.needles else ())
        can_sweep = circuit.analysis() != "transient" and self._bench.slider_near(None) is not None
        shown = circuit.readings, circuit.names, view, self.tab.masked, can_sweep
        if shown == self._shown:
            return
        self._shown, has_rows = shown, bool(circuit.readings.rows)
        has_graph = has_rows and len(circuit.readings.columns) > 1
        self._needles.show_value(view.needles)
        self.entry.setVisible(view.needles)
        self._sweep.setVisible(can_sweep and not view.needles)
        self._line.setChecked(view.line)
        self._line.setEnabled(has_graph)
        self._erase.setEnabled(has_rows)
        self._empty.setText(_advice(view.needles))
        self._empty.setVisible(not has_rows)
        self._body.setVisible(has_rows)
        self.graph.setVisible(has_graph)
        self._axes.setVisible(has_rows and self._has_settings)
        self._fill_table(circuit)
        self._arrange()
        if has_rows:
            self._plot(circuit, view)

    def _arrange(self) -> None:
        """Above the graph, the table takes no more than its rows need."""
        ways = QBoxLayout.Direction
        is_wide = self.width() > max(1.25 * self.height(), _SIDE_BY_SIDE_EMS * em(self))
        self._pair.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._pair.setStretch(0, 2 if is_wide else 1)
        height, table = round(_ROW_EMS * em(self)), self.table
        table.verticalHeader().setDefaultSectionSize(height)
        table.horizontalHeader().setFixedHeight(height)
        least = READINGS_WANTED if self.graph.minimumHeight() else 2
        table.setMinimumHeight(height * (1 + min(table.rowCount(), least)) + 4)
        needed = height * (1 + min(table.rowCount(), _ROWS_SHOWN)) + 4
        table.setMaximumHeight(self.maximumHeight() if is_wide or self.graph.isHidden() else needed)
        table.scrollToBottom()

    def _fill_table(self, circuit: Circuit) -> None:
        heads, book = headings(circuit), circuit.readings
        self.table.setRowCount(len(book.rows))
        self.table.setColumnCount(len(heads))
        self.table.setHorizontalHeaderLabels([head.title for head in heads])
        for number, row in enumerate(book.rows):
            for place, (value, head) in enumerate(zip(row, heads, strict=True)):
                error = book.error(number, place) * head.factor
                text = "" if value is None else table_entry(value * head.factor, error)
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.table.setItem(number, place, item)
        modes = QHeaderView.ResizeMode
        for place in range(len(heads)):
            # A setting is short, and leaves its room to the readings with their errors.
            is_setting = book.errors and not any(row[place] for row in book.errors)
            mode = modes.ResizeToContents if is_setting else modes.Stretch
            self.table.horizontalHeader().setSectionResizeMode(place, mode)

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
        line = fitted_line(points) if view.line else None
        # In a task the pupil works the result out from the line.
        is_told = line and not self.tab.masked and (view.feedback or not line.fits)
        told = line_in_words(circuit, across, up, line) if line and is_told else ()
        self.graph.show_plot(
            Plotted(heads[across], heads[up], points, line, list(filter(None, told)))
        )

    def _record(self) -> None:
        if not self.tab.view.needles:
            self._bench.record()
        elif self._bench.write([field.text() for field in self.entry.fields]):
            self.entry.start_anew()

    def _flip_line(self) -> None:
        self.tab.set_view(replace(self.tab.view, line=not self.tab.view.line))

    def _choose_axes(self, _: int) -> None:
        across, up = self._across.value + 1, self._up.value + 1
        self.tab.set_view(replace(self.tab.view, across=across, up=up))

    def _sweep_slider(self) -> None:
        if slider := self._bench.slider_near(None):
            self._bench.sweep(slider)

    def _erase_rows(self) -> None:
        chosen = {index.row() for index in self.table.selectedIndexes()}
        self.table.clearSelection()
        self._bench.erase(chosen or set(range(self.table.rowCount())))


def _advice(needles: bool) -> str:
    if needles:
        return tr(
            "Read each needle, and type its reading and its error, which is half a division. "
            "Press Record, move the slider, and read again."
        )
    return tr(
        "Press Record to write down what the meters show. Then change the circuit, "
        "and record again."
    )


def _table() -> QTableWidget:
    table = QTableWidget()
    table.setObjectName("readings_table")
    table.setAccessibleName(tr("Readings"))
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setTabKeyNavigation(False)
    table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    table.verticalHeader().setMinimumSectionSize(1)
    return table

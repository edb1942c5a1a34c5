"""The logic analyser."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.drawing.lanes import lane_levels, lanes_frame, level_text, paint_lanes
from chalkgrid.tabs.circuit.panels.channels import SaveButton, TimePanel, printed
from chalkgrid.tabs.circuit.table import lanes_table
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.controls import Label
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.plot import letter_for
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme


class LogicPanel(TimePanel):
    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self.lanes: tuple[Cell, ...] = ()
        self.screen_area = _Lanes(self)
        save = SaveButton(
            tab,
            partial(printed, self.screen_area),
            lambda: lanes_table(self.record, self.lanes),
            "lanes",
        )
        bar, advice = (
            QWidget(),
            Label(tr("Click a part to add or remove its lane."), muted=True, wrap=True),
        )
        row((advice, 1), save, parent=bar)
        column(self.add_controls(bar), (self.screen_area, 1), parent=self).setSpacing(2)

    def refresh(self) -> None:
        state = self.tab.moment.state
        if not isinstance(state, Recording):
            return
        self.follow(state)
        self.lanes = self.tab.view.on(state.circuit).lanes
        shown = self.lanes if self.passed and not self.tab.masked else ()
        names, now = WrittenNames(state.circuit), self.passed - 1
        told = (
            f"{names[cell]} = {level_text(lane_levels(self.record, cell)[now])}" for cell in shown
        )
        self.screen_area.setAccessibleDescription("; ".join(told))
        self.screen_area.setMinimumHeight(round(em(self) * (2 + 1.3 * len(self.lanes))))
        self.screen_area.update()


class _Lanes(QWidget):
    def __init__(self, panel: LogicPanel) -> None:
        super().__init__(panel)
        self._panel = panel
        self.setObjectName("lanes")
        self.setAccessibleName(tr("Logic analyser"))

    def paintEvent(self, event: QPaintEvent) -> None:
        panel, area, unit = self._panel, QRectF(self.rect()), letter_for(self)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(area, theme().panel)
            canvas = Canvas(
                painter, Grid(1, 1, 0, 0, unit), theme(), area, unit, masked=panel.tab.masked
            )
            paint_lanes(canvas, area, unit, panel.record, panel.passed, panel.lanes)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        frame = lanes_frame(QRectF(self.rect()), letter_for(self), len(self._panel.lanes))
        start, end = self._panel.record.time_window()
        share = (event.position().x() - frame.left()) / max(frame.width(), 1)
        self._panel.go_to(start + share * (end - start))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

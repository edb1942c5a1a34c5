"""A lab on paper: the dials as they stand in each trial, and a table to fill in."""

from functools import partial
from typing import Any

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPen

from chalkgrid.language import tr
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.circuit.experiment import Experiment
from chalkgrid.solvers.circuit.lab import meter_columns
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.figure import Captions, Figure
from chalkgrid.tabs.circuit.drawing.instruments import paint_needle_meter
from chalkgrid.tabs.circuit.lab_question import lab_question
from chalkgrid.tabs.circuit.words.lab import column_signs, with_error
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.frame.exercise import Exercise, Illustration
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.picture import Picture

_DIAL, _BLANK = 3, 1
"""The widths of a meter, and of the room for its reading, in heights of a row."""
_ROW_MM = 21
_CELL_MM = 17


class _Trials(Picture[Any]):
    """A row for each trial: the meters, and beside them the cells for their readings."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(len(experiment.samples), (_DIAL + _BLANK) * len(experiment.meters))
        self._experiment = experiment

    def column_name(self, column: int) -> str:
        return ""

    def cell_text(self, state: None, cell: Cell) -> str:
        return ""

    def cell_description(self, state: None, cell: Cell) -> str:
        return ""

    def paint(self, canvas: Canvas, state: None) -> None:
        experiment, point = self._experiment, canvas.grid.point
        circuit = experiment.circuit
        signs = column_signs(circuit, meter_columns(circuit))
        for row, (_, shown) in enumerate(experiment.samples):
            meters = zip(experiment.meters, experiment.dials, shown, signs, strict=True)
            for number, (meter, dial, value, sign) in enumerate(meters):
                left = number * (_DIAL + _BLANK)
                box = QRectF(point(row, left), point(row + 1, left + _DIAL))
                paint_needle_meter(canvas, box, WrittenNames(circuit)[meter], dial, value)
                canvas.painter.setPen(QPen(canvas.theme.text, 2))
                canvas.painter.drawLine(QLineF(box.topLeft(), box.bottomLeft()))
                for down, label in ((0.1, sign), (0.5, f"Δ{sign}")):
                    corner = point(row + down + 0.4, left + _DIAL + _BLANK)
                    line = QRectF(point(row + down, left + _DIAL), corner)
                    canvas.text(line, f"{label} =", canvas.theme.text, 0.17, align=0)
            canvas.painter.setPen(QPen(canvas.theme.text, 2))
            canvas.painter.drawLine(QLineF(point(row, 0), point(row, self.columns)))
        canvas.rules(inner=False)


def lab_exercise(circuit: Circuit, ansi: bool) -> Exercise:
    question = lab_question(circuit, Brief("lab"))
    experiment, circuit = question.experiment, question.experiment.circuit
    readings = (
        "; ".join(
            with_error(v, d.error, d.unit) for v, d in zip(shown, experiment.dials, strict=True)
        )
        for _, shown in experiment.samples
    )
    key = " ".join(f"{number}) {row}." for number, row in enumerate(readings, 1))
    # What a slider sets is different in each row.
    captions = Captions(bare=frozenset(slider.cell for slider in sliders_of(circuit)))
    figure = partial(Figure, circuit, ansi, captions)
    diagram = Illustration(figure, _CELL_MM, state=start(circuit).state)
    trials = Illustration(partial(_Trials, experiment), _ROW_MM)
    instruction = tr("Each row shows the meters at one place of the slider.")
    return Exercise("lab", question, instruction, [diagram, trials], key)

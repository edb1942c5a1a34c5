"""The strip under the board: where its large meters and its sliders stand, in board units."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from chalkgrid.solvers.circuit.kinds import METERS
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.sliders import Slider, sliders_of
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.view import CircuitView

PLOT_SHARE = 0.36
"""The height of the traces under the board, as a share of its width."""
MAX_INSTRUMENTS = 4
"""Of each sort."""
# In units, of which the board is always seven wide.
_UNITS, _GAP, _WIDEST_METER = 7, 0.14, 3.2
_DIGITS_HEIGHT, _DIAL_HEIGHT, _SLIDER_HEIGHT = 0.95, 2.0, 0.62
_LABEL_SHARE, _END = 0.36, 0.3


class Strip(NamedTuple):
    meters: dict[Cell, QRectF]
    sliders: dict[Slider, QRectF]
    height: float
    """Of all that is under the board, the traces included."""


def has_plot(circuit: Circuit, view: CircuitView) -> bool:
    return view.plot_on_board and circuit.analysis() == "transient"


def strip_of(circuit: Circuit, view: CircuitView) -> Strip:
    unit, width = circuit.columns / _UNITS, circuit.columns
    top = circuit.rows + PLOT_SHARE * width * has_plot(circuit, view)
    meters, sliders, gap = {}, {}, _GAP * unit
    shown = circuit.cells_of(*METERS)[:MAX_INSTRUMENTS] if view.instruments else []
    if shown and not has_plot(circuit, view):
        each = min((width + gap) / len(shown) - gap, _WIDEST_METER * unit)
        left = (width + gap - len(shown) * (each + gap)) / 2
        height = min(_DIAL_HEIGHT * unit, 0.8 * each) if view.dials else _DIGITS_HEIGHT * unit
        for place, cell in enumerate(sorted(shown, key=circuit.names.__getitem__)):
            meters[cell] = QRectF(left + place * (each + gap), top + gap, each, height)
        top += gap + height
    for slider in sliders_of(circuit)[:MAX_INSTRUMENTS] if view.instruments else ():
        sliders[slider] = QRectF(0, top + gap, width, _SLIDER_HEIGHT * unit)
        top += gap + _SLIDER_HEIGHT * unit
    return Strip(meters, sliders, top - circuit.rows)


def track_in(box: QRectF) -> tuple[float, float]:
    """Where a slider's track begins and ends; its label has the rest."""
    unit = box.width() / _UNITS
    return box.left() + _LABEL_SHARE * box.width() + _END * unit, box.right() - _END * unit

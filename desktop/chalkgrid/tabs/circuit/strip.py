"""The strip under the board: where its large meters and its sliders stand, in board units."""

from math import inf
from typing import NamedTuple

from PySide6.QtCore import QRectF

from chalkgrid.solvers.circuit.kinds import METERS
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.sliders import Slider, sliders_of
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.view import CircuitView

_PLOT_SHARE = 0.36
"""The height of the traces under the board, as a share of its width."""
MAX_INSTRUMENTS = 4
"""Of each sort."""
# In units, of which the board is always seven wide.
_UNITS, _GAP, _WIDEST_METER = 7, 0.14, 3.2
_DIGITS_HEIGHT, _DIAL_HEIGHT, _SLIDER_HEIGHT = 0.95, 2.0, 0.62
_NEEDLE_HEIGHT = 2.3
_LABEL_SHARE, _END = 0.36, 0.3


class Strip(NamedTuple):
    meters: dict[Cell, QRectF]
    sliders: dict[Slider, QRectF]
    plot_height: float
    height: float
    """Of all that is under the board, the traces included."""


def has_plot(circuit: Circuit, view: CircuitView) -> bool:
    return view.plot_on_board and circuit.analysis() == "transient"


def kept_share(view: CircuitView) -> float:
    """The most that a board gives up for its strip, as a share of the height."""
    return 0.64 if view.needles else 0.36 if view.dials or view.plot_on_board else 0.17


def usual_height(columns: int, view: CircuitView) -> float:
    """Of a row of meters and a slider, or of the traces, even if the circuit has none yet."""
    meters = _DIAL_HEIGHT if view.dials else _DIGITS_HEIGHT
    meters = 2 * _NEEDLE_HEIGHT + _GAP if view.needles else meters
    is_shown = view.instruments or view.needles
    instruments = (meters + _SLIDER_HEIGHT + 2 * _GAP) / _UNITS if is_shown else 0
    return columns * max(instruments, _PLOT_SHARE if view.plot_on_board else 0)


def strip_of(circuit: Circuit, view: CircuitView, room: float = inf) -> Strip:
    """Everything is made lower in proportion, if the whole would be higher than the `room`."""
    strip = _strip(circuit, view, 1)
    return strip if strip.height <= room else _strip(circuit, view, room / strip.height)


def _strip(circuit: Circuit, view: CircuitView, squeeze: float) -> Strip:
    unit, width = squeeze * circuit.columns / _UNITS, circuit.columns
    plot_height = squeeze * _PLOT_SHARE * width if has_plot(circuit, view) else 0
    top = circuit.rows + plot_height
    meters, sliders, gap = {}, {}, _GAP * unit
    most = MAX_INSTRUMENTS if view.instruments or view.needles else 0
    shown = sorted(circuit.cells_of(*METERS)[:most], key=circuit.names.__getitem__)
    if view.needles:
        # One above another, so that each scale is as long as the board is wide.
        abreast = 1 if len(shown) <= 2 else 2
        each, height = (width + gap) / abreast - gap, _NEEDLE_HEIGHT * unit / abreast
        for place, cell in enumerate(shown):
            top += 0 if place % abreast else gap + height
            meters[cell] = QRectF(place % abreast * (each + gap), top - height, each, height)
    elif shown and not has_plot(circuit, view):
        each = min((width + gap) / len(shown) - gap, _WIDEST_METER * width / _UNITS)
        left = (width + gap - len(shown) * (each + gap)) / 2
        height = (
            min(_DIAL_HEIGHT * unit, 0.8 * squeeze * each) if view.dials else _DIGITS_HEIGHT * unit
        )
        for place, cell in enumerate(shown):
            meters[cell] = QRectF(left + place * (each + gap), top + gap, each, height)
        top += gap + height
    for slider in sliders_of(circuit)[:most]:
        sliders[slider] = QRectF(0, top + gap, width, _SLIDER_HEIGHT * unit)
        top += gap + _SLIDER_HEIGHT * unit
    return Strip(meters, sliders, plot_height, top - circuit.rows)


def track_in(box: QRectF) -> tuple[float, float]:
    """Where a slider's track begins and ends; its label has the rest."""
    unit = box.width() / _UNITS
    return box.left() + _LABEL_SHARE * box.width() + _END * unit, box.right() - _END * unit

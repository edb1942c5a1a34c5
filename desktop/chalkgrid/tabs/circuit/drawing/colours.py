"""What the colours of traces, potentials and the insides of parts are."""

import numpy as np
from PySide6.QtGui import QColor

from chalkgrid.solvers.circuit.kinds import LAMPS, is_indicator, rated_watts
from chalkgrid.solvers.circuit.models import HIGH, MELTED, PULLED
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.theme import Theme, mix

_FULL_GLOW_AMPS, _WHITE_HEAT = 0.02, 2700
_GLOW_WATTS, _GLOW_LEVELS = (0.001, 0.03, 10, 150), (0.02, 0.14, 0.78, 1)
"""Each doubling of the power adds as much as the last, and most for the lamps of a school's kit."""
_DARK_SHARE = 0.008
"""Of its rated power: a filament is then below red heat."""
_LAMP_YELLOW, _INDICATOR_GREEN = QColor("#ffd21f"), QColor("#1fc960")
_LINE_BRIGHTNESS = 190
HOT_WIRE = QColor("#f0301a")


def series_colours(theme: Theme) -> list[QColor]:
    """For nodes and traces, which always carry a name as well."""
    return [
        role.ink for role in (theme.read, theme.rejected, theme.done, theme.answer, theme.current)
    ]


def potential_colour(theme: Theme, share: float) -> QColor:
    """Blue at the lowest potential, through green, to red at the highest."""
    end = theme.read if share < 0.5 else theme.rejected
    colour = mix(theme.done.ink, end.ink, abs(2 * share - 1))
    # The light themes' inks are made for text, and as lines are too dark to tell apart.
    return colour if theme.dark else QColor.fromHsv(colour.hue(), 235, _LINE_BRIGHTNESS)


def flow_colour(theme: Theme, direction: int) -> QColor:
    """Amber with the current and blue for electrons, to be seen on a wire and beside it."""
    role = theme.current if direction > 0 else theme.read
    return QColor.fromHsv(role.ink.hue(), 255, 245)


def glow(solution: Solution, cell: Cell) -> float:
    """From 0 to 1: a lamp by its power alone; an LED or an indicator by its current.

    One scale serves every lamp, so the one that takes more power always looks brighter.
    """
    part = solution.circuit.parts[cell]
    if (rated := rated_watts(part)) is None:
        share = (solution.current(cell) or 0) / _FULL_GLOW_AMPS
        return float(min(1, share**0.5)) if share > 1e-4 else 0
    watts = solution.power(cell) or 0
    name, kelvins = solution.report(cell) or ("", None)
    if name == "temperature" and kelvins:
        # A filament that is still cold takes power, but does not yet give it off.
        watts = rated * (kelvins / _WHITE_HEAT) ** 4
    if watts <= max(_DARK_SHARE * (part.watts or part.max_watts), _GLOW_WATTS[0]):
        return 0
    return float(np.interp(np.log(watts), np.log(_GLOW_WATTS), _GLOW_LEVELS))


def light_colour(theme: Theme, part: Part) -> QColor:
    """Yellow from a lamp, green from an indicator and red from an LED."""
    if part.kind not in LAMPS:
        return theme.rejected.ink if theme.dark else theme.rejected.ink.lighter(160)
    return _INDICATOR_GREEN if is_indicator(part) else _LAMP_YELLOW


def inside_colour(theme: Theme, solution: Solution, cell: Cell) -> QColor:
    """A fuse reddens as it warms, a burnt-out lamp is sooty, and a relay or a gate lights up."""
    if solution.is_on(cell, MELTED) and solution.circuit.parts[cell].kind in LAMPS:
        return mix(theme.panel, theme.muted, 0.45)
    name, heat = solution.report(cell) or ("", 0)
    if name == "heat":
        share = 1 if solution.is_on(cell, MELTED) else min(heat or 0, 1) ** 2
        return mix(theme.panel, mix(theme.rejected.fill, theme.rejected.ink, 0.25), share)
    is_on = solution.is_on(cell, PULLED) or solution.is_on(cell, HIGH)
    return theme.current.fill if is_on else theme.panel

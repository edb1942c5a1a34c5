"""What the colours of traces, potentials and the insides of parts are."""

from PySide6.QtGui import QColor

from chalkgrid.solvers.circuit.kinds import Trait, has
from chalkgrid.solvers.circuit.models import HIGH, MELTED, PULLED
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.theme import Theme, mix

_FULL_GLOW_AMPS, _FULL_GLOW_WATTS = 0.02, 1.0
_RED_HEAT, _WHITE_HEAT = 800, 2700
_LINE_BRIGHTNESS = 190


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
    """From 0 to 1: a lamp by its heat or power; an LED or a lamp of 0 Ω by its current."""
    part = solution.circuit.parts[cell]
    if part.watts:
        # A filament is dark below red heat.
        kelvins = (solution.report(cell) or ("", 0))[1] or 0
        share = (max(kelvins - _RED_HEAT, 0) / (_WHITE_HEAT - _RED_HEAT)) ** 3
    elif has(part, Trait.FIXED_RESISTANCE) and part.ohms:
        share = (solution.power(cell) or 0) / (part.max_watts or _FULL_GLOW_WATTS)
    else:
        share = (solution.current(cell) or 0) / _FULL_GLOW_AMPS
    return float(min(1, max(0, share) ** 0.5)) if share > 1e-4 else 0


def inside_colour(theme: Theme, solution: Solution, cell: Cell) -> QColor:
    """A fuse reddens as it warms, and a relay or a gate that is on is lit."""
    name, heat = solution.report(cell) or ("", 0)
    if name == "heat":
        share = 1 if solution.is_on(cell, MELTED) else min(heat or 0, 1) ** 2
        return mix(theme.panel, mix(theme.rejected.fill, theme.rejected.ink, 0.25), share)
    is_on = solution.is_on(cell, PULLED) or solution.is_on(cell, HIGH)
    return theme.current.fill if is_on else theme.panel

"""Values that are changed by dragging: a rheostat's slider, a sensor's light, or any other."""

from math import log
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.hiding import shown_value
from chalkgrid.solvers.circuit.kinds import KINDS
from chalkgrid.solvers.circuit.parts import RANGES, Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

_NOTCHES, _ODD_SHARE = 100, 0.77
_WIDE = 100
"""A range of this ratio, or more, is spread by its logarithm."""
_BUILT_IN = {name: kind.slider for name, kind in KINDS.items() if kind.slider}


class Slider(NamedTuple):
    cell: Cell
    field: str
    least: float
    most: float

    def share(self, circuit: Circuit) -> float:
        """Where its knob stands, from 0 to 1."""
        value = min(max(getattr(circuit.parts[self.cell], self.field), self.least), self.most)
        if self._is_wide:
            return log(value / self.least) / log(self.most / self.least)
        return float((value - self.least) / (self.most - self.least))

    def value_at(self, share: float) -> float:
        share = round(_NOTCHES * min(max(share, 0), 1)) / _NOTCHES
        if self._is_wide:
            value = float(f"{self.least * (self.most / self.least) ** share:.2e}")
        else:
            value = float(f"{self.least * (1 - share) + self.most * share:.9e}")
        return min(max(value, self.least), self.most)

    def moved(self, circuit: Circuit, share: float) -> Circuit:
        """Raises `InputError` where the part's other values forbid this one."""
        part = changed(circuit.parts[self.cell], **{self.field: self.value_at(share)})
        return replace(circuit, parts=circuit.parts | {self.cell: part})

    @property
    def _is_wide(self) -> bool:
        return self.least > 0 and self.most >= _WIDE * self.least


def has_slider(part: Part) -> bool:
    return bool(part.slider) or part.kind in _BUILT_IN


def sliders_of(circuit: Circuit) -> list[Slider]:
    """In reading order. A slider that the user gave a part takes the place of its own."""
    parts = circuit.parts
    own = {c: Slider(c, *_BUILT_IN[parts[c].kind]) for c in circuit.cells_of(*_BUILT_IN)}
    given = {
        cell: Slider(cell, part.slider, part.slide_from, part.slide_to)
        for cell, part in parts.items()
        if part.slider
    }
    return sorted((own | given).values())


def without_sliding(circuit: Circuit) -> Circuit:
    """The same circuit wherever its sliders stand: each is put at a value with many digits."""
    parts = {
        each.cell: replace(circuit.parts[each.cell], **{each.field: each.value_at(_ODD_SHARE)})
        for each in sliders_of(circuit)
    }
    return replace(circuit, parts=circuit.parts | parts) if parts else circuit


def with_slider(part: Part, field: str) -> Part:
    """It starts in the middle of its range, where the limits allow. No field takes it away."""
    if not field:
        return changed(part, slider="", slide_from=0, slide_to=0)
    limits, value = RANGES[field], getattr(part, field)
    least: float
    most: float
    if limits.unit == "%":
        least, most = 0, 1
    elif not shown_value(part, field):
        # The ends of the range must not tell what the value is.
        least, most = 0, 100
    elif limits.holds(0) and field != "ohms":
        least, most = sorted((0, 2 * value))
    else:
        least, most = sorted((value / 10, value * 10))
    lowest = -limits.most if limits.signed else limits.least
    least, most = (
        end if limits.holds(end) else min(max(end, lowest), limits.most) for end in (least, most)
    )
    return changed(part, slider=field, slide_from=least, slide_to=most)

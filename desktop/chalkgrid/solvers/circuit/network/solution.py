"""The currents and voltages of one moment or steady state, read by cell."""

from functools import cached_property

import numpy as np

from chalkgrid.solvers.circuit.kinds import LOGIC, WIRES, model_of
from chalkgrid.solvers.circuit.network.linear import Numbers, mix
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.network.wiring import Latched
from chalkgrid.solvers.circuit.parts import SIDES, Part
from chalkgrid.solvers.circuit.primitives import Emf, Heater, Junction
from chalkgrid.solvers.shared.run import Cell

Terminal = tuple[Cell, str]
"""A point of the circuit: a cell and one of its part's sides."""

# Links run east and south, so they enter a cell from the north and the west.
ENTERING = np.array([1, -1, -1, 1])
_ONE, _NONE = np.ones(1), np.zeros(0)
_FILAMENT_BEARS = 1.5
"""Times its rated power, once it is hot."""


def main_side(part: Part) -> str:
    return part.sides[-1 if part.kind in LOGIC else 0]


def bounded(report: str, values: Numbers) -> Numbers:
    """An event is found a hair late, which must not show as a charge of 100.01%."""
    return np.clip(values, 0, 1) if report == "charge" else values


class Solution:
    """Numbers are real, or RMS phasors for alternating current; None where there is no number."""

    def __init__(
        self,
        response: Response,
        inputs: Numbers = _ONE,
        drift: Numbers | None = None,
        heats: Numbers = _NONE,
        latched: Latched = frozenset(),
    ) -> None:
        self.heats, self.latched = heats, latched
        self.response, self.inputs = response, inputs
        self.layout, self.faults = response.layout, response.faults
        self.circuit = self.layout.circuit
        self.volts = mix(response.volts, inputs, drift)
        self.potentials = mix(response.potentials, inputs, drift)
        links = np.append(mix(response.links, inputs, drift), 0)
        self.arm_amps: Numbers = links[self.layout.arm_link] * ENTERING + 0.0
        """The current entering each part by each side."""
        self.is_alternating = self.is_rms = np.iscomplexobj(links)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Solution)
            and self.circuit == other.circuit
            and np.array_equal(self.arm_amps, other.arm_amps)
            and np.array_equal(self.volts, other.volts)
        )

    @property
    def state(self) -> str:
        """`ok`, `open`, `short` or `conflict`."""
        if self.faults:
            return max(fault.kind for fault in self.faults)
        return "ok" if self.arm_amps.any() or self.response.is_closed else "open"

    def is_dead(self, cell: Cell, side: str) -> bool:
        return bool(self.faults) and bool(self.response.dead[self.layout.net_at(cell, side)])

    def arm(self, cell: Cell, side: str) -> complex | None:
        """The current entering by one side."""
        if self.is_dead(cell, side):
            return None
        amps: complex = self.arm_amps[self.layout.index[cell], SIDES.index(side)].item()
        return amps

    def through(self, cell: Cell) -> complex | None:
        """The current into a part's first side, or into the output of one that drives ground."""
        return self.arm(cell, main_side(self.circuit.parts[cell]))

    def current(self, cell: Cell) -> float | None:
        """All that enters a cell. A ground, a label or a gate passes it on unseen."""
        if not self.faults and self.circuit.parts[cell].sides != SIDES:
            return float(self._largest_arms[self.layout.index[cell]])
        arms = [self.arm(cell, side) for side in self.circuit.parts[cell].sides]
        known = [abs(arm) for arm in arms if arm is not None]
        if not known:
            return None
        is_wire = self.circuit.parts[cell].kind in WIRES
        return sum(known) / 2 if is_wire and len(known) == 4 else max(known)

    @cached_property
    def _largest_arms(self) -> Numbers:
        return np.asarray(abs(self.arm_amps).max(axis=1))

    def voltage(self, cell: Cell) -> complex | None:
        """A part's first side minus its last; for a gate or a label, its potential."""
        number = self.layout.index[cell]
        if self.circuit.parts[cell].kind in WIRES or not self.response.has_voltage[number]:
            return None
        volts: complex = self.volts[number].item()
        branch = self.layout.branch(number)
        is_ideal_and_on = isinstance(branch, Junction) and not branch.emission and volts.real > 0
        return 0.0 if is_ideal_and_on else volts + 0.0

    def report(self, cell: Cell) -> tuple[str, float | None] | None:
        """What a part tells of itself, by name: a motor's speed, an accumulator's charge."""
        part, layout = self.circuit.parts[cell], self.layout
        report = model_of(part).report
        if report is None:
            return None
        if model_of(part, layout.standing).report is None:
            return report.name, getattr(part, report.name)
        number = layout.number_of(cell, report.branch)
        if number in layout.heaters:
            value = self.heats[layout.heaters.index(number)]
        elif self.response.has_voltage[number]:
            value = abs(self.volts[number]) if self.is_alternating else self.volts[number]
        else:
            return report.name, None
        return report.name, float(bounded(report.name, report.scale * value))

    def is_on(self, cell: Cell, latch: str) -> bool:
        return (cell, latch) in self.latched

    def resistance(self, cell: Cell) -> float:
        """That of a part's own branch, as warm as it is now."""
        number = self._own_branch(cell)
        branch = self.layout.branch(number)
        if isinstance(branch, Heater) and branch.rise:
            heat = self.heats[self.layout.heaters.index(number)]
            return float(branch.ohms * heat**branch.rise)
        return branch.ohms

    def _own_branch(self, cell: Cell) -> int:
        """The first, but for a filament that has a contact to burn out by."""
        part = self.circuit.parts[cell]
        return self.layout.number_of(
            cell, 1 if part.watts and part.burns_out and not part.fault else 0
        )

    def power(self, cell: Cell) -> float | None:
        """The power that a part takes; negative where it gives."""
        part = self.circuit.parts[cell]
        if len(part.sides) == 3 and part.kind not in (*WIRES, *LOGIC):
            *others, last = ((cell, side) for side in part.sides)
            flows = [(self.between(end, last) or 0, self.arm(*end)) for end in others]
            if any(amps is None for _, amps in flows):
                return None
            return sum((volts * (amps or 0).conjugate()).real for volts, amps in flows)
        volts, amps = self.voltage(cell), self.through(cell)
        if amps is None or volts is None:
            return None if amps is None else 0.0
        watts = (volts * amps.conjugate()).real
        return watts if abs(watts) > 1e-12 * abs(volts * amps) else 0.0

    def between(self, one: Terminal, other: Terminal) -> complex | None:
        """What a voltmeter would read."""
        if not self._comparable(one, other):
            return None
        layout = self.layout
        high, low = layout.net_at(*one), layout.net_at(*other)
        # A part's own voltage keeps digits that a difference of potentials loses.
        for sign, first, second in ((1, high, low), (-1, low, high)):
            for part in np.flatnonzero((layout.first == first) & (layout.second == second))[:1]:
                return complex(sign * self.volts[part]) + 0.0
        lifts = self.response.lifts[self.response.island[[high, low]]] @ self.inputs
        levels = np.append(self.potentials[[high, low]], lifts[0] - lifts[1])
        return complex(mix(levels, np.array([1, -1, 1])))

    def _comparable(self, *terminals: Terminal) -> bool:
        islands = {self.response.realm[self.layout.net_at(*each)] for each in terminals}
        return len(islands) == 1 and not self.is_dead(*terminals[0])

    @cached_property
    def source(self) -> Cell | None:
        """The only source, if there is just one."""
        supplies = self.layout.supplies
        is_alone = len(supplies) == 1 and not self.circuit.cells_of(*LOGIC)
        return self.layout.cells[supplies[0]] if is_alone else None

    @property
    def total_current(self) -> complex | None:
        """What the only source sends out of its first side."""
        amps = self.through(self.source) if self.source else None
        return None if amps is None else 0.0 - amps

    @property
    def total_resistance(self) -> complex | None:
        """The only source's emf over its current, so its own resistance is included."""
        amps = self.total_current
        if not self.source or not amps or (volts := self.voltage(self.source)) is None:
            return None
        branch = self.layout.branch(self.layout.index[self.source])
        return volts / amps + branch.ohms if isinstance(branch, Emf) else None

    @cached_property
    def overloaded(self) -> list[Cell]:
        """The parts that are past their rating."""
        return [self.layout.cells[part] for part in self.layout.rated if self._is_overloaded(part)]

    def _is_overloaded(self, number: int) -> bool:
        part, cell = self.layout.parts[number], self.layout.cells[number]
        if part.watts:
            # A cold filament takes many times its rated power, and is none the worse.
            load = (
                self.heats[self.layout.heaters.index(self._own_branch(cell))] ** 4 / _FILAMENT_BEARS
            )
        elif part.max_watts:
            load = (self.power(cell) or 0) / part.max_watts
        elif part.max_amps:
            load = (self.current(cell) or 0) / part.max_amps
        else:
            crest = 2**0.5 if self.is_alternating else 1
            load = crest * abs(self.voltage(cell) or 0) / part.max_volts
        return bool(load > 1 + 1e-9)

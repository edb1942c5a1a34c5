"""The branches whose current follows a curve, and Newton's method for circuits that have some."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from chalkgrid.solvers.circuit.network.curves import IdealDiode, PortCurve, Shockley, Warming
from chalkgrid.solvers.circuit.network.failures import DivergenceError
from chalkgrid.solvers.circuit.network.layout import Layout, Mask
from chalkgrid.solvers.circuit.network.linear import Numbers, components
from chalkgrid.solvers.circuit.primitives import (
    Capacitor,
    Coil,
    Emf,
    Heater,
    Junction,
    Resistor,
    Transport,
    Winding,
)

LEAK = 1e-12
"""Siemens across a junction, as in SPICE. It gives blocked junctions in series a voltage each."""
_LEAK_PER_VOLT = 1e-6
"""A lone junction leaks only this share of its saturation current, which no digit shows."""
_LEAST_IN_TIME = 1e-18
STAND_IN = 1e-6
"""A port enters the network as this conductance; an emf in series makes up its true current."""
_MAX_ROUNDS, _MAX_CREEPS = 200, 400

Linearised = Callable[[Numbers, Numbers], Numbers]
"""The ports' voltages in the circuit, if their currents were matrix @ voltages + constants."""


class Ports:
    def __init__(self, layout: Layout, tolerance: float, in_time: bool = False) -> None:
        self.heaters = {number: Warming(h) for number, h in layout.all_of(Heater).items()}
        junctions = layout.all_of(Junction)
        curves: dict[int, PortCurve] = {
            number: Shockley(junction) if junction.emission else IdealDiode()
            for number, junction in junctions.items()
        }
        curves |= {n: self.heaters[n] for n, h in layout.all_of(Heater).items() if h.rise}
        self._curves, self._tolerance = list(curves.values()), tolerance
        self.numbers = np.array(list(curves), np.intp)
        self.cells = [layout.cell_of(number) for number in curves]
        self.ohms = np.array([junctions[n].ohms if n in junctions else 0.0 for n in curves])
        self.is_coupled = layout.are(Transport)[self.numbers]
        leaks = np.zeros(len(curves))
        self._shares = np.eye(len(curves))
        """Each port's current, from the currents of the curves."""
        is_faint = _in_series(layout) if in_time and junctions else np.ones(len(layout.owner), bool)
        for port, (number, junction) in enumerate(junctions.items()):
            is_lone = is_faint[number] and junction.emission and not self.is_coupled[port]
            faint = max(junction.saturation * _LEAK_PER_VOLT, _LEAST_IN_TIME if in_time else 0)
            leaks[port] = faint if is_lone else LEAK
            if isinstance(junction, Transport):
                self._shares[port, port] += 1 / junction.gain
        self._transistors = np.flatnonzero(self.is_coupled).reshape(-1, 2)
        for emitter, collector in self._transistors:
            self._shares[emitter, collector] = self._shares[collector, emitter] = -1
        self._leaks = np.diag(leaks)
        self._floors = [
            max(1e-7 * (LEAK if in_time and leak else leak), each.least_amps)
            for leak, each in zip(leaks.tolist(), self._curves, strict=True)
        ]

    @property
    def are_smooth(self) -> bool:
        """Whether every curve rises steadily and by itself, so that any guess has the same end."""
        has_corners = any(isinstance(curve, IdealDiode) for curve in self._curves)
        return not (has_corners or len(self._transistors))

    def switch_on(self, linearised: Linearised, guess: Numbers | None = None) -> Numbers:
        """Transistors wake in reading order, so of two equals the first wins."""
        volts, shares = np.zeros(len(self.numbers)) if guess is None else guess, self._shares
        try:
            for awake in range(1, len(self._transistors)):
                self._shares = shares.copy()
                self._shares[:, self._transistors[awake:].ravel()] = 0
                with suppress(DivergenceError):
                    volts = self.settle(volts, linearised)[0]
                volts[self._transistors[awake:].ravel()] = 0
        finally:
            self._shares = shares
        return self.settle_patiently(volts, linearised)[0]

    def tangent(self, volts: Numbers) -> tuple[Numbers, Numbers]:
        """What a `Linearised` takes, at these voltages."""
        points = [curve.at(each) for curve, each in zip(self._curves, volts.tolist(), strict=True)]
        amps, slopes = np.array(points).reshape(-1, 2).T
        return self._shares * slopes + self._leaks, self._shares @ (amps - slopes * volts)

    def settle(
        self, guess: Numbers, linearised: Linearised, rounds: int = _MAX_ROUNDS
    ) -> tuple[Numbers, Numbers, Numbers]:
        """The voltages at which curves and circuit agree, the currents and the tangent."""
        curves, tolerance, floors = self._curves, self._tolerance, self._floors
        volts, slopes, constants, worst = guess.tolist(), [], [], 0
        for curve, old in zip(curves, volts, strict=True):
            amps, slope = curve.at(old)
            slopes.append(slope)
            constants.append(amps - slope * old)
        for _ in range(rounds):
            matrix, fed = self._shares * slopes, self._shares.dot(constants)
            matrix += self._leaks
            wanted, is_found = linearised(matrix, fed), True
            for port, new in enumerate(wanted.tolist()):
                if not -1e30 < new < 1e30:
                    raise DivergenceError(self.cells[port])
                curve, expected = curves[port], slopes[port] * new + constants[port]
                volts[port] = taken = curve.limited(volts[port], new)
                amps, slope = curve.at(taken)
                slopes[port], constants[port] = slope, amps - slope * taken
                if taken != new or abs(amps - expected) > tolerance * abs(amps) + floors[port]:
                    is_found, worst = False, port
            if is_found:
                return wanted, matrix.dot(wanted) + fed, matrix
        raise DivergenceError(self.cells[worst])

    def settle_patiently(
        self, guess: Numbers, linearised: Linearised
    ) -> tuple[Numbers, Numbers, Numbers]:
        """Where feedback throws transistors over, Newton's method can circle for ever. Then the
        voltages creep there instead, as if a shrinking capacitor lay across each junction."""
        if not len(self._transistors):
            return self.settle(guess, linearised)
        with suppress(DivergenceError):
            return self.settle(guess, linearised, 40)
        siemens, one = 1.0, np.eye(len(guess))

        def held_back(matrix: Numbers, fed: Numbers) -> Numbers:
            return linearised(matrix + brakes, fed - pulls)

        for _ in range(_MAX_CREEPS):
            brakes, pulls = siemens * one, siemens * guess
            try:
                guess = self.settle(guess, held_back, 12)[0]
                siemens /= 2
            except DivergenceError:
                siemens *= 8
            if not LEAK < siemens < 1e9:
                break
        return self.settle(guess, linearised)

    def require_bearable(self, amps: Numbers) -> None:
        for port, each in enumerate(amps.tolist()):
            if abs(each) > self._curves[port].most_amps:
                raise DivergenceError(self.cells[port])


def _in_series(layout: Layout) -> Mask:
    """The branches that end where no source or store sets the potential, so that leaks would."""
    joins = layout.are(Resistor, Heater, Emf, Capacitor, Coil, Winding)
    piece = components(layout.nets, layout.first[joins], layout.second[joins])
    held = piece[layout.first[layout.are(Emf, Capacitor, Coil, Winding)]]
    return ~(np.isin(piece[layout.first], held) & np.isin(piece[layout.second], held))


class PortView:
    """A linear circuit as some of its ports see it: shares @ volts + ohms @ amps = open volts."""

    def __init__(self, volts: Numbers, drops: Numbers, own_ohms: Numbers, dead: Mask) -> None:
        """The ports' rows of a response, in the cases where each alone has an emf."""
        # In an island with a fault nothing moves, and its ports stay at 0 V.
        self._shares: Numbers = np.diag(dead) - drops
        self._ohms = volts / STAND_IN + self._shares * own_ohms
        self._per_amp = own_ohms - 1 / STAND_IN

    def voltages(self, open_volts: Numbers, matrix: Numbers, fed: Numbers) -> Numbers:
        whole = self._ohms.dot(matrix)
        whole += self._shares
        driving: Numbers = open_volts - self._ohms.dot(fed)
        if len(whole) == 1 and (only := float(whole[0, 0])):
            return driving / only  # A lone diode is common, and this is many times quicker.
        try:
            return np.linalg.solve(whole, driving)
        except np.linalg.LinAlgError:
            return driving * np.nan

    def emfs(self, volts: Numbers, amps: Numbers) -> Numbers:
        """The amounts of the ports' cases."""
        return np.asarray(volts + amps * self._per_amp)

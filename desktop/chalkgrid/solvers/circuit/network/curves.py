"""The curves that a port's current follows. They work on plain floats, which for the few ports
of a school circuit is several times quicker than NumPy."""

from math import exp, expm1, inf, log, log1p, sqrt

from chalkgrid.solvers.circuit.primitives import THERMAL_VOLTS, Heater, Junction

_OVERFLOW_AMPS = 1e18
IDEAL_SIEMENS = 1e9


class PortCurve:
    most_amps = 1e9
    """No real part takes more, so a circuit that asks for it has no answer."""
    least_amps = 0.0
    """Below this, a current is not told from none."""

    def at(self, volts: float) -> tuple[float, float]:
        """The current and its slope."""
        raise NotImplementedError

    def limited(self, old: float, new: float) -> float:
        """How far Newton's method may go from one voltage towards another."""
        return new


class Shockley(PortCurve):
    def __init__(self, junction: Junction) -> None:
        self._thermal = thermal = THERMAL_VOLTS * junction.emission
        self._saturation, self._shift = junction.saturation, junction.volts
        self._at_zero, self._siemens = expm1(-self._shift / thermal), junction.saturation / thermal
        self._knee = self._shift + thermal * log(thermal / (sqrt(2) * junction.saturation))
        self._highest = self._shift + thermal * log(_OVERFLOW_AMPS / junction.saturation)

    def at(self, volts: float) -> tuple[float, float]:
        power = (volts - self._shift) / self._thermal
        return self._saturation * (expm1(power) - self._at_zero), self._siemens * exp(power)

    def limited(self, old: float, new: float) -> float:
        """Past the knee a step is taken in current, since one in voltage would overflow."""
        if new > self._knee and new > old + self._thermal:
            base = max(old, self._shift)
            new = base + self._thermal * log1p(max(new - base, 0) / self._thermal)
        return new if new < self._highest else self._highest


class IdealDiode(PortCurve):
    most_amps, least_amps = 1e6, 1e-12

    def at(self, volts: float) -> tuple[float, float]:
        return (IDEAL_SIEMENS * volts, IDEAL_SIEMENS) if volts > 0 else (0.0, 0.0)


class Warming(PortCurve):
    """A heater, `reach` seconds after it had the heat `past`; by default, for ever after."""

    def __init__(self, heater: Heater) -> None:
        self._heater = heater
        self.past = self.heat = heater.start
        self.reach = inf
        self._room = heater.start**heater.cooling
        # A trial step that is too long can call for a heat below zero. Its error then rejects it.
        self._coldest = heater.start / 1000

    def at(self, volts: float) -> tuple[float, float]:
        """Also leaves the `heat` that this voltage brings."""
        ohms, watts, rise, cooling = (h := self._heater).ohms, h.watts, h.rise, h.cooling
        inertia, drive = h.seconds / self.reach, volts * volts / (ohms * watts)
        if not rise:
            self.heat = (inertia * self.past + drive) / (inertia + 1)
            return volts / ohms, 1 / ohms
        heat, lossy = self.heat, 1 / (1 - self._room)
        for _ in range(200):
            gained, lost = drive / heat**rise, lossy * heat**cooling
            excess = inertia * (heat - self.past) + lost - lossy * self._room - gained
            steepness = inertia + (cooling * lost + rise * gained) / heat
            change = min(max(-excess / steepness, -heat / 2, self._coldest - heat), heat)
            heat += change
            if abs(change) < 1e-9 * heat:
                break
        self.heat = heat
        siemens = 1 / (ohms * heat**rise)
        return volts * siemens, siemens * (1 - 2 * rise * gained / (heat * steepness))

    def pace(self, volts: float) -> float:
        """How fast the heat changes at this voltage."""
        heater = self._heater
        watts = volts * self.at(volts)[0]
        lost = (self.heat**heater.cooling - self._room) / (1 - self._room)
        return float((watts / heater.watts - lost) / heater.seconds)

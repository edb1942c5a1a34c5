"""A lab that a pupil does: the bench's controls, what its needles show, and what they determine."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.hiding import hidden_values
from chalkgrid.solvers.circuit.kinds import METERS, SWITCHES, Trait, has
from chalkgrid.solvers.circuit.lab import (
    SWEEP_POINTS,
    Line,
    dial_of,
    fitted_line,
    meter_reading,
    quantity_of,
    source_on,
)
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.linear import SingularError
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit, Regime
from chalkgrid.solvers.circuit.readings import Point
from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.solvers.circuit.steady.alternating import solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.variants import variant_of
from chalkgrid.solvers.shared.run import Cell

READINGS_WANTED = 4
MAX_METERS = 4
_MAX_PARTS = 100
_MAX_RELATIVE_ERROR = 0.4
_SAME = 0.01
_ATTEMPTS = 12
_FACTORS = [percent / 100 for percent in range(60, 201, 10)]


Needles = tuple[float, ...]
"""What each meter shows."""


class Measured(NamedTuple):
    """A hidden value, and the most that the meters' errors can move it."""

    cell: Cell
    field: str
    value: float
    error: float


class Experiment:
    """Raises `InputError` for a bench on which the lab cannot be done."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.meters = circuit.cells_of(*METERS)
        self.dials = [dial_of(circuit, meter) for meter in self.meters]
        self._sliders = sliders_of(circuit)
        self._switches = [c for c in circuit.cells_of(*SWITCHES) if not circuit.parts[c].relay]
        self._require_a_bench()
        self.samples = self._samples()
        """The bench at places along its slider, evenly chosen, where the needles differ."""
        self.results = list(self._results())

    def controls_of(self, circuit: Circuit) -> list[float]:
        """How the sliders and the switches stand."""
        sliders = (getattr(circuit.parts[each.cell], each.field) for each in self._sliders)
        return [*sliders, *(float(circuit.parts[cell].closed) for cell in self._switches)]

    def with_controls(self, controls: Sequence[float]) -> Circuit:
        """Raises `ValueError` or `InputError` for places that the controls do not have."""
        parts, count = dict(self.circuit.parts), len(self._sliders)
        for slider, value in zip(self._sliders, controls[:count], strict=True):
            part = self.circuit.parts[slider.cell]
            if not slider.least <= value <= slider.most and value != getattr(part, slider.field):
                raise ValueError(value)
            parts[slider.cell] = changed(part, **{slider.field: value})
        for cell, closed in zip(self._switches, controls[count:], strict=True):
            parts[cell] = changed(parts[cell], closed=bool(closed), flips=())
        return replace(self.circuit, parts=parts)

    def needles(self, circuit: Circuit) -> Needles | None:
        """None where a meter shows nothing, or a needle is off its scale."""
        solve = solve_direct if circuit.analysis() == "direct" else solve_alternating
        with suppress(NoAnswerError, SingularError):
            if not (solution := solve(circuit)).faults:
                values = (meter_reading(solution, meter) for meter in self.meters)
                pairs = zip(values, self.dials, strict=True)
                shown = tuple(v for v, dial in pairs if v is not None and dial.holds(v))
                return shown if len(shown) == len(self.meters) else None
        return None

    def differ(self, one: Needles, other: Needles) -> bool:
        """Whether some needle has moved by a division."""
        pairs = zip(one, other, self.dials, strict=True)
        return any(abs(a - b) >= 0.999 * dial.division for a, b, dial in pairs)

    def _require_a_bench(self) -> None:
        circuit = self.circuit
        if circuit.analysis() == "transient" or len(circuit.parts) > _MAX_PARTS:
            raise InputError(
                "A lab needs a steady circuit of at most {limit} cells.",
                limit=_MAX_PARTS,
            )
        if not (self._sliders and 1 <= len(self.meters) <= MAX_METERS):
            raise InputError(
                "A lab needs a slider, such as a rheostat's, and from 1 to {most} meters.",
                most=MAX_METERS,
            )
        for meter in self.meters:
            if not (circuit.parts[meter].max_amps or circuit.parts[meter].max_volts):
                raise InputError(
                    "Set the range of the scale of {name} in the Part panel first.",
                    name=circuit.names[meter],
                )

    def _samples(self) -> list[tuple[Circuit, Needles]]:
        parts = self.circuit.parts
        closed = {
            cell: changed(parts[cell], closed=True, flips=())
            for cell in self._switches
            if has(parts[cell], Trait.ON_OFF)
        }
        for bench in self.circuit, replace(self.circuit, parts=parts | closed):
            if len(found := self._swept(bench)) >= READINGS_WANTED:
                step = (len(found) - 1) / (READINGS_WANTED - 1)
                return [found[round(number * step)] for number in range(READINGS_WANTED)]
        raise InputError(
            "The slider does not give {count} different readings on these scales. Change its "
            "range, or the meters' ranges.",
            count=READINGS_WANTED,
        )

    def _swept(self, bench: Circuit) -> list[tuple[Circuit, Needles]]:
        found: list[tuple[Circuit, Needles]] = []
        for point in range(SWEEP_POINTS):
            with suppress(InputError):
                moved = self._sliders[0].moved(bench, point / (SWEEP_POINTS - 1))
                shown = self.needles(moved)
                if shown and all(self.differ(shown, earlier) for _, earlier in found):
                    found.append((moved, shown))
        return found

    @cached_property
    def _line(self) -> Line | None:
        """Of U against I, if the true readings lie on one."""
        fields = [quantity_of(self.circuit, meter) for meter in self.meters]
        if sorted(fields) != ["amps", "volts"]:
            return None
        x, y = fields.index("amps"), fields.index("volts")
        exact = [Point(shown[x], shown[y]) for _, shown in self.samples]
        errors = {"x_error": self.dials[x].error, "y_error": self.dials[y].error}
        line, read = fitted_line(exact), fitted_line([p._replace(**errors) for p in exact])
        if not (line and line.fits and read):
            return None
        return line._replace(intercept_error=read.intercept_error, slope_error=read.slope_error)

    def _results(self) -> Iterator[Measured]:
        for cell, field in hidden_values(self.circuit):
            value, name = getattr(self.circuit.parts[cell], field), self.circuit.names[cell]
            if (error := self._error_of(cell, field)) is None:
                raise InputError(
                    "The line of U against I does not give the hidden value of {name}. A lab "
                    "finds a resistance, or a battery's emf and internal resistance.",
                    name=name,
                )
            if not 0 < error <= _MAX_RELATIVE_ERROR * value:
                raise InputError(
                    "These meters are too coarse to measure {name}. Choose smaller ranges.",
                    name=name,
                )
            yield Measured(cell, field, value, error)

    def _error_of(self, cell: Cell, field: str) -> float | None:
        if (line := self._line) is None:
            return None
        if source_on(self.circuit, line._replace(intercept_error=0, slope_error=0)) == cell:
            return {"volts": line.intercept_error, "ohms": line.slope_error}.get(field)
        ohms = self.circuit.parts[cell].ohms
        is_slope = field == "ohms" and not line.intercept and abs(line.slope - ohms) <= _SAME * ohms
        return line.slope_error if is_slope else None


def experiment_on(circuit: Circuit) -> Experiment:
    """Without its readings and its question. Raises `InputError` for a bench that is no lab."""
    parts = tuple(sorted(circuit.parts.items()))
    if circuit.puzzle:
        raise InputError("A level of the game can only be built or mended.")
    found = _experiment(circuit.rows, circuit.columns, parts, circuit.analysis() == "transient")
    if isinstance(found, InputError):
        raise found.with_traceback(None)
    return found


@lru_cache(maxsize=256)
def _experiment(
    rows: int, columns: int, parts: tuple[tuple[Cell, Part], ...], is_in_time: bool
) -> Experiment | InputError:
    """Drawing variants meets the same few benches again and again."""
    regime: Regime = "switch-on" if is_in_time else "steady"
    try:
        return Experiment(Circuit(rows, columns, dict(parts), "auto", regime))
    except InputError as error:
        return error


def lab_variant(circuit: Circuit, random: Random) -> Circuit:
    """The same bench with other values to measure, which its meters can still measure."""
    circuit = experiment_on(circuit).circuit
    places = hidden_values(circuit) or [(cell, "ohms") for cell in circuit.cells_of("resistor")]
    for _ in range(_ATTEMPTS if places else 0):
        with suppress(InputError):
            parts = dict(circuit.parts)
            for cell, field in places:
                value = getattr(parts[cell], field) * random.choice(_FACTORS)
                parts[cell] = changed(parts[cell], **{field: float(f"{value:.2g}")})
            variant = experiment_on(replace(circuit, parts=parts))
            # The pupil must not find a needle against its stop.
            if variant.circuit != circuit and variant.needles(variant.circuit):
                return variant.circuit
    return circuit


def variant_on_paper(circuit: Circuit, random: Random) -> Circuit:
    """A lab's variant has to suit the meters' scales, and any other has round readings."""
    try:
        is_lab = bool(experiment_on(circuit).results)
    except InputError:
        is_lab = False
    return (lab_variant if is_lab else variant_of)(circuit, random)

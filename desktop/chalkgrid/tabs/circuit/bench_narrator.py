"""The words of a lab: they tell what the meters show, and nothing that a pupil should work out."""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.language.spacing import breakable
from chalkgrid.playback.moment import Moment
from chalkgrid.questions.question import Question
from chalkgrid.solvers.circuit.kinds import METERS, Trait
from chalkgrid.solvers.circuit.lab import meter_columns
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.stream import Halt
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.drawing.scene import BOARD_DIGITS
from chalkgrid.tabs.circuit.narrator import CircuitNarrator
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.fields import UNKNOWN
from chalkgrid.tabs.circuit.words.lab import column_signs, unknowns
from chalkgrid.tabs.circuit.words.parts import meter_text
from chalkgrid.tabs.circuit.words.units import quantity, reading
from chalkgrid.tabs.frame.narrator import Figures, Result

_MAX_METERS_TOLD = 4


def _reads_the_emf(solution: Solution) -> bool:
    """An open circuit is then a part of the experiment."""
    voltmeters = solution.circuit.cells_with(Trait.READS_VOLTAGE)
    return solution.state == "open" and any(map(solution.voltage, voltmeters))


class BenchNarrator(CircuitNarrator):
    def hint(self) -> str:
        if self._view.tip or self._view.tool != "wire":
            return super().hint()
        if self._view.needles:
            return tr("Read the needles, and type the readings in the panel.")
        return tr("Change the circuit, and press Record in Readings to write the meters down.")

    def sentence(self, moment: Moment[CircuitState]) -> str:
        solution, circuit = moment.state.solution, self._circuit
        if isinstance(moment.state.step, Halt) or not (solution or circuit.hidden):
            return super().sentence(moment)
        if solution and not _reads_the_emf(solution) and (trouble := results.trouble(solution)):
            return trouble
        if circuit.hidden:
            return tr("Find {unknowns} from the readings.", unknowns=unknowns(circuit))
        if circuit.cells_of(*METERS) and self._view.needles:
            return tr("The error of a reading is half a division of its scale.")
        if circuit.cells_of(*METERS):
            return tr("Only the meters show numbers, as on a real bench.")
        return tr("Only meters show numbers now. Put an ammeter or a voltmeter into the circuit.")

    def result(self, moment: Moment[CircuitState]) -> Result:
        state, circuit = moment.state, self._circuit
        solution = state.solution
        if solution is None or solution.faults or isinstance(state.step, Halt):
            return super().result(moment)
        meters = circuit.cells_of(*METERS)[:_MAX_METERS_TOLD]
        signs = column_signs(circuit, meter_columns(circuit)[:_MAX_METERS_TOLD])
        told = [
            f"{s} = {UNKNOWN if self._view.needles else meter_text(solution, m, BOARD_DIGITS)}"
            for s, m in zip(signs, meters, strict=True)
        ]
        if isinstance(state, Recording) and state.tick:
            told.insert(0, f"t = {quantity(state.tick.time, 's')}")
        headline = "\N{EM SPACE}".join(told[:2]) or tr("Measure with the probes")
        details = ["; ".join(told[2:]), self._probed(solution) if len(self._probes) == 2 else ""]
        return Result(breakable(headline), "\n".join(filter(None, details)))

    def _probed(self, solution: Solution) -> str:
        """They serve as a voltmeter only."""
        volts = solution.between(*self._probes)
        signed = volts if volts is None or solution.is_alternating else volts.real
        return tr("Probes: U = {volts}", volts=reading(signed, "V"))

    def counters(self, state: CircuitState, pointed: Cell | None) -> Sequence[str]:
        return ()

    def variables(self, state: CircuitState) -> Figures:
        return () if self._circuit.has_secret else super().variables(state)

    def questions(self, before: CircuitState, after: CircuitState) -> Sequence[Question]:
        return () if self._circuit.has_secret else super().questions(before, after)

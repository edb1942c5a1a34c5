"""In a level, the result and the sentence tell how the goals stand. The working is told as ever."""

from chalkgrid.language import tr
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.questions.verdict import Verdict
from chalkgrid.solvers.circuit.game.judging import is_still_dark
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.tabs.circuit.bench_narrator import BenchNarrator
from chalkgrid.tabs.circuit.facts import goals_missed
from chalkgrid.tabs.circuit.narrator import CircuitNarrator
from chalkgrid.tabs.circuit.tools import in_hand
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.goals import GoalWords, try_it_out
from chalkgrid.tabs.frame.findings import Fact, Findings
from chalkgrid.tabs.frame.narrator import Result


class _LevelNarrator(CircuitNarrator):
    def __init__(
        self, circuit: Circuit, view: CircuitView, puzzle: CircuitPuzzle, findings: Findings
    ) -> None:
        super().__init__(circuit, view)
        self._puzzle, self._findings = puzzle, findings
        self._words = GoalWords(circuit, puzzle)

    @property
    def _verdict(self) -> Verdict | None:
        fact = goals_missed(self._circuit, self._puzzle)
        misses = self._findings.get(fact) if self._view.feedback else None
        return None if misses is None else self._words.verdict(self._puzzle.goals, misses)

    @property
    def _is_won(self) -> bool:
        dark = Fact("dark", lambda _: is_still_dark(self._circuit, self._puzzle), True)
        verdict = self._verdict
        return bool(verdict and verdict.is_right) and not self._findings.get(dark)

    def hint(self) -> str:
        tool = in_hand(self._view, self._circuit)
        if self._circuit.has_fault and tool.part:
            return tr("Click the part that this spare should replace. The eraser takes it back.")
        if self._circuit.has_fault and tool.name == "wire":
            return tr("Only meters show numbers. Measure with the probes, then put in a spare.")
        return tool.hint or tr(
            "Drag to draw a wire. Press Learn to play this level with its hints."
        )

    def sentence(self, moment: Moment[CircuitState]) -> str:
        if moment.status != Status.FINISHED and moment.position:
            return super().sentence(moment)
        if (verdict := self._verdict) is None:
            return self._words.task(*self._puzzle.goals)
        if not verdict.is_right:
            return verdict.hint
        return (
            tr("Well done: the circuit meets every goal.")
            if self._is_won
            else try_it_out(self._circuit)
        )

    def result(self, moment: Moment[CircuitState]) -> Result:
        usual = super().result(moment)
        if self._is_won and moment.status == Status.FINISHED:
            return Result(tr("Level complete!"), usual.headline)
        solution = moment.state.solution
        if solution and self._circuit.has_fault and len(self._probes) == 2:
            return Result(self._probed(solution))
        return usual


class _FaultNarrator(_LevelNarrator, BenchNarrator):
    pass


def level_narrator(
    circuit: Circuit, view: CircuitView, puzzle: CircuitPuzzle, findings: Findings
) -> CircuitNarrator:
    narrator = _FaultNarrator if view.conceals(circuit) else _LevelNarrator
    return narrator(circuit, view, puzzle, findings)

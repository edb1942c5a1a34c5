"""What the oscilloscope and the logic analyser share: the record, and the cursor on it."""

from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.frame.panel import Panel


class TimePanel(Panel[Circuit, CircuitView, CircuitState]):
    def __init__(self, tab: CircuitTab) -> None:
        super().__init__(tab)
        self.record = Recording(tab.problem)
        """After a step back, what was seen of the future stays on the screen, faintly."""

    def follow(self, state: Recording) -> int:
        """Bring the record up to date, and say how many of its moments have passed."""
        record = self.record
        is_on_record = 0 <= record.count - state.count <= len(record.times())
        # Under Predict the future is what is being asked about.
        if record.circuit is not state.circuit or not is_on_record or self.tab.quiz.active:
            self.record = record = state
        return len(record.times()) - (record.count - state.count)

    def go_to(self, time: float) -> None:
        if len(times := self.record.times()):
            index = int(abs(times - time).argmin())
            self.tab.player.seek(self.record.count - len(times) + index + 1)

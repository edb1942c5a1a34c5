"""What is done on the lab bench: sliding, hiding values and taking readings."""

import dataclasses
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.circuit import lab
from chalkgrid.solvers.circuit.checking import changed, values_of
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.game.rules import allowed
from chalkgrid.solvers.circuit.kinds import METERS, SOURCES, Trait, has
from chalkgrid.solvers.circuit.readings import Logbook
from chalkgrid.solvers.circuit.sliders import Slider, sliders_of, with_slider
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.looks import LOOKS


class Bench:
    def __init__(self, tab: CircuitTab) -> None:
        self.tab = tab
        self._last_slid: Cell | None = None

    def slider_near(self, cell: Cell | None) -> Slider | None:
        """That of this cell, or else the one last moved, or else the first."""
        sliders = {slider.cell: slider for slider in sliders_of(self.tab.problem)}
        return next((sliders[c] for c in (cell, self._last_slid, *sliders) if c in sliders), None)

    def slide(self, slider: Slider, share: float, gesture: object) -> None:
        self._last_slid = slider.cell
        circuit = self.tab.problem
        self.tab.attempt(
            lambda: allowed(circuit, slider.moved(circuit, share)), slider.cell, gesture=gesture
        )

    def give_slider(self, cell: Cell, field: str) -> None:
        circuit = self.tab.problem
        part = partial(with_slider, circuit.parts[cell], field)
        self.tab.attempt(lambda: allowed(circuit, with_part(circuit, cell, part())))

    def hide(self, cell: Cell, fields: Sequence[str]) -> None:
        """These are hidden, and the part's other values shown."""
        circuit = self.tab.problem
        part = changed(circuit.parts[cell], hidden=tuple(fields))
        self.tab.attempt(lambda: allowed(circuit, with_part(circuit, cell, part)), cell)

    def usual_secrets(self, cell: Cell) -> list[str]:
        """The values that are written beside a part, or else its first."""
        part = self.tab.problem.parts[cell]
        values = values_of(part.kind)
        is_inner_shown = part.ohms and (
            part.kind in SOURCES or has(part, Trait.VARIABLE_RESISTANCE)
        )
        shown = [*LOOKS[part.kind].shown.split(), *(["ohms"] if is_inner_shown else [])]
        return [name for name in values if name in shown and name != "position"] or values[:1]

    def record(self) -> None:
        state = self.tab.moment.state
        if not self.tab.problem.cells_of(*METERS):
            self._refuse(InputError("There is nothing to record: put a meter into the circuit."))
        elif state.solution is None or state.solution.faults:
            self._refuse(InputError("The meters show nothing just now."))
        else:
            time = state.tick.time if isinstance(state, Recording) and state.tick else None
            self._add([lab.take_reading(state.solution, time)])

    def sweep(self, slider: Slider) -> None:
        work = partial(lab.sweep, self.tab.problem, slider)
        self.tab.jobs.start(tr("Taking readings"), work, self._add, span=Span.PROBLEM)

    def keep(self, readings: Logbook) -> None:
        """A run in time stays at its moment."""
        self.tab.edit(replace(self.tab.problem, readings=readings), self.tab.player.place)

    def _add(self, taken: list[lab.Taken]) -> None:
        try:
            self.keep(self.tab.problem.readings.added(taken))
        except InputError as error:
            self._refuse(error)
        else:
            self.tab.set_view(dataclasses.replace(self.tab.view, panel="readings"))

    def _refuse(self, error: InputError) -> None:
        self.tab.notices.refuse(error)

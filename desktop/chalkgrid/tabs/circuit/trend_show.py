"""Rises, falls or stays on screen: the class is asked, the chain is told, the circuit does it."""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.language.spacing import breakable
from chalkgrid.playback.moment import Moment
from chalkgrid.questions.question import Question
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import altered, cell_named
from chalkgrid.solvers.circuit.runs import CircuitState
from chalkgrid.solvers.circuit.sought import Alteration
from chalkgrid.solvers.circuit.trends.comparing import Incomparable, TrendStep
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit import listing
from chalkgrid.tabs.circuit.picture import CircuitPicture
from chalkgrid.tabs.circuit.predict import questions_before
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.sought import change_sentence
from chalkgrid.tabs.circuit.words.trends import TrendWords
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result
from chalkgrid.widgets.board.canvas import Canvas


def _is_made(state: CircuitState) -> bool:
    return isinstance(state.step, TrendStep) and state.step.is_made


class TrendPicture(CircuitPicture):
    """The circuit as it is, with the parts of each link lit; at the end, the changed circuit."""

    def __init__(self, circuit: Circuit, view: CircuitView, change: Alteration) -> None:
        super().__init__(circuit, view)
        self._after = CircuitPicture(altered(circuit, change), view)
        self._changed = cell_named(circuit, change.name)

    def paint(self, canvas: Canvas, state: CircuitState) -> None:
        step, cells = state.step, [self._changed]
        if _is_made(state):
            self._after.paint(canvas, state)
        else:
            super().paint(canvas, state)
            if isinstance(step, TrendStep) and step.told:
                cells = step.comparison.cells_of(step.comparison.links[step.told - 1])
        if not canvas.asking:
            self.paint_highlights(canvas, [Highlight(cell, "current") for cell in cells])

    def cell_text(self, state: CircuitState, cell: Cell) -> str:
        return (self._after.cell_text if _is_made(state) else super().cell_text)(state, cell)

    def cell_description(self, state: CircuitState, cell: Cell) -> str:
        describe = self._after.cell_description if _is_made(state) else super().cell_description
        return describe(state, cell)

    def moving(self, state: CircuitState) -> bool:
        return self._after.moving(state) if _is_made(state) else super().moving(state)


class TrendNarrator(Narrator[CircuitState]):
    def __init__(self, circuit: Circuit, change: Alteration) -> None:
        self.listing = listing.name_of(circuit)
        self._circuit, self._change = circuit, change_sentence(circuit, change)

    def hint(self) -> str:
        return tr("Press Play for the reasons, one by one. Then the circuit does it.")

    def sentence(self, moment: Moment[CircuitState]) -> str:
        step = moment.state.step
        if isinstance(step, Incomparable):
            return str(step.error)
        if not isinstance(step, TrendStep):
            return f"{self._change} " + tr("What will rise, what will fall, and what will stay?")
        words = TrendWords(step.comparison)
        if step.is_made:
            return words.by_numbers() or tr("The change is made, and the numbers agree.")
        if step.told:
            return words.link(step.comparison.links[step.told - 1]).sentence
        return words.question()

    def result(self, moment: Moment[CircuitState]) -> Result:
        step = moment.state.step
        if isinstance(step, Incomparable):
            return Result(tr("No answer"), warning=True)
        if not isinstance(step, TrendStep):
            return Result(tr("Rises, falls or stays?"))
        words, effects = TrendWords(step.comparison), step.comparison.effects
        results = "; ".join(map(words.result, effects))
        numbers = "; ".join(words.numbers(effect, step.is_made) for effect in effects)
        return Result(results if step.is_made else tr("Rises, falls or stays?"), breakable(numbers))

    def counters(self, state: CircuitState, pointed: Cell | None) -> Sequence[str]:
        return ()

    def variables(self, state: CircuitState) -> Figures:
        return ()

    def questions(self, before: CircuitState, after: CircuitState) -> Sequence[Question]:
        return questions_before(self._circuit, after)

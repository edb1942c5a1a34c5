"""What Predict, the tasks and the worksheets share in asking about a circuit."""

from collections.abc import Iterable, Sequence

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import DIODES, TRANSISTORS
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.units import quantity, typed
from chalkgrid.tabs.frame.questions import Question, Reply, Wrong, says_number
from chalkgrid.widgets.board.highlights import Highlight

TOLERANCE = 0.01
_MAX_MARKS = 40


def is_near(value: float, wanted: float, tolerance: float = TOLERANCE) -> bool:
    return abs(value - wanted) <= tolerance * abs(wanted)


def has_wrong_prefix(value: float, wanted: float, tolerance: float = TOLERANCE) -> bool:
    """Such as amperes for milliamperes."""
    return any(is_near(value, wanted * 10.0**power, tolerance) for power in (-6, -3, 3, 6))


def ask_number(
    prompt: str,
    answer: float,
    unit: str,
    reason: str,
    asked: Iterable[Cell],
    read: Iterable[Cell],
    is_signed: bool = False,
) -> Question:
    """A reply within one per cent is right, so three digits always do. A current's sign counts
    only where it `is_signed` by an arrow."""
    reasons = _reasons(read)

    def judge(reply: Reply) -> Wrong | None:
        value = typed(reply.text or "", unit)
        if is_near(abs(value) if unit == "A" and not is_signed else value, answer):
            return None
        if is_signed and is_near(-value, answer):
            return Wrong(tr("The size is right. Check the sign against the arrows."), reasons)
        if has_wrong_prefix(value, answer):
            slip = tr("That reads as {value}. Check the unit.", value=quantity(value, unit))
            return Wrong(slip, reasons)
        return Wrong(reason, reasons)

    return Question(prompt, judge, typed=True, highlights=_asked(asked))


def ask_count(prompt: str, answer: int, reason: str) -> Question:
    def judge(reply: Reply) -> Wrong | None:
        return None if says_number(reply.text or "", answer) else Wrong(reason)

    return Question(prompt, judge, typed=True)


def ask_choice(
    prompt: str, choices: Sequence[str], answer: str, reason: str, asked: Sequence[Cell]
) -> Question:
    def judge(reply: Reply) -> Wrong | None:
        return None if reply.choice == choices.index(answer) else Wrong(reason, _reasons(asked))

    return Question(prompt, judge, choices=choices, highlights=_asked(asked))


def _asked(cells: Iterable[Cell]) -> list[Highlight]:
    return [Highlight(cell, "current") for cell in cells][:_MAX_MARKS]


def _reasons(cells: Iterable[Cell]) -> list[Highlight]:
    return [Highlight(cell, "read") for cell in cells][:_MAX_MARKS]


def nothing_to_ask(reason: str = "") -> InputError:
    return InputError("This circuit has no numbers to ask for. {reason}", reason=reason)


def has_total_resistance(circuit: Circuit) -> bool:
    """Whether U / I at the source belongs to the circuit, whatever the voltage."""
    return not circuit.cells_of(*DIODES, *TRANSISTORS, "motor", "solar")


def remark_on_rms(circuit: Circuit) -> str:
    if all(circuit.parts[cell].rms for cell in circuit.cells_of("sine")):
        return tr("All values are RMS.")
    return tr("The source's peak voltage is shown; give RMS values.")

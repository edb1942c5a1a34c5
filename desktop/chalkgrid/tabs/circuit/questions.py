"""What Circuit can ask."""

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.documents import NULL
from chalkgrid.files.lessons import TaskPlan
from chalkgrid.files.sealing import sealed, unsealed
from chalkgrid.language import tr
from chalkgrid.playback.timeline import END
from chalkgrid.questions.answer import Answer
from chalkgrid.questions.question import (
    AnswerKind,
    NumberQuestion,
    Question,
    off_the_board,
    require_at_most,
)
from chalkgrid.questions.steps import predict_task
from chalkgrid.questions.tasks import Brief, Questions
from chalkgrid.questions.verdict import ShownWork, Verdict
from chalkgrid.solvers.circuit.checking import values_of
from chalkgrid.solvers.circuit.experiment import lab_variant, variant_on_paper
from chalkgrid.solvers.circuit.game.judging import is_still_dark, judge
from chalkgrid.solvers.circuit.hiding import hidden_values
from chalkgrid.solvers.circuit.kinds import KINDS, METERS, SOURCES, Trait
from chalkgrid.solvers.circuit.methods.working import Done
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle
from chalkgrid.solvers.circuit.quantities import asked, chosen
from chalkgrid.solvers.circuit.readings import Column
from chalkgrid.solvers.circuit.runs import CircuitState, start
from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.trends.comparing import (
    Comparison,
    compare,
    posed_change,
    start_comparing,
)
from chalkgrid.solvers.circuit.variants import variant_of
from chalkgrid.solvers.shared.run import finish
from chalkgrid.tabs.circuit.file_format import FORMAT
from chalkgrid.tabs.circuit.lab_question import lab_question
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.predict import questions_before
from chalkgrid.tabs.circuit.questions_in_time import LAB_TOLERANCE, asked_in_time, flips_told
from chalkgrid.tabs.circuit.unknowns import (
    measured_unknown,
    totals_and_readings,
    trend_unknowns,
    unknown_of,
)
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.fields import field_text, field_title, shown_fields
from chalkgrid.tabs.circuit.words.goals import GoalWords, try_it_out
from chalkgrid.tabs.circuit.words.lab import column_signs
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.results import not_settled, trouble
from chalkgrid.tabs.circuit.words.sought import listed
from chalkgrid.tabs.circuit.words.trends import TrendWords
from chalkgrid.tabs.frame.view import Settings

_MAX_PARTS = 400
_MAX_ASKED = 5
_RATINGS = "max_watts", "max_volts", "max_amps"


@dataclass(frozen=True, kw_only=True)
class BuildQuestion(Question):
    """A level of the game."""

    kind: ClassVar[AnswerKind] = "circuit"

    circuit: Circuit
    puzzle: CircuitPuzzle

    def answer_of(self, built: Circuit) -> Answer:
        if built.parts == self.circuit.parts:
            return Answer()
        written = FORMAT.encode(built)
        return Answer(problem=sealed(written) if self.circuit.has_secret else written)

    def circuit_in(self, answer: Answer) -> Circuit:
        """Only the parts are the pupil's: the size, the goals and the stock are the teacher's."""
        if answer.problem == NULL:
            return self.circuit
        built = FORMAT.decode(unsealed(answer.problem))
        if (built.rows, built.columns) != self.puzzle.size:
            raise off_the_board()
        return replace(self.circuit, parts=built.parts)

    def judge(self, answer: Answer) -> Verdict:
        built, puzzle = self.circuit_in(answer), self.puzzle
        verdict = GoalWords(built, puzzle).verdict(puzzle.goals, judge(built, puzzle))
        return verdict._replace(shown=self.about._replace(problem=built, position=END))

    def still_to_see(self, answer: Answer) -> str:
        built = self.circuit_in(answer)
        return try_it_out(built) if is_still_dark(built, self.puzzle) else ""


def find_values(circuit: Circuit, end: CircuitState, view: CircuitView) -> NumberQuestion:
    """The circuit's unknowns, from the end of its run."""
    if isinstance(end, Recording):
        wording, unknowns = asked_in_time(end, view.on(circuit).traces)
    else:
        solution = sound_solution(end)
        if chosen(circuit) and isinstance(end.step, Done) and end.step.unsettled:
            raise _nothing_to_ask(not_settled(circuit, end.step.unsettled))
        is_old = view.asks_totals and not chosen(circuit)
        sought = totals_and_readings(solution) if is_old else asked(solution)
        unknowns = [unknown_of(solution, each) for each in sought]
        if not (chosen(circuit) or any(each.value for each in unknowns)):
            raise _nothing_to_ask(trouble(solution) or "")
        titles = listed([each.label for each in unknowns])
        find = tr("Find, to within 1%: {quantities}.", quantities=titles)
        wording = " ".join([*_conditions(circuit), find])
    if not unknowns:
        raise _nothing_to_ask()
    kept = {"ansi": view.ansi} | ({"asks_totals": True} if view.asks_totals else {})
    about = ShownWork("circuit", circuit, kept)
    return NumberQuestion(
        statement=" ".join([*_given(circuit), wording]),
        instruction=tr("Type each number with its unit, such as 18 mA or 0.018 A."),
        about=about,
        fixed={"instruments": False},
        unknowns=unknowns,
        solution=_worked_out(about),
    )


def find_trends(comparison: Comparison, view: CircuitView) -> NumberQuestion:
    """Whether each thing rises, falls or stays under the circuit's change."""
    circuit = comparison.before.circuit
    about = ShownWork("circuit", circuit, {"ansi": view.ansi})
    wording = [*_given(circuit), TrendWords(comparison).question()]
    if circuit.analysis() == "direct" and circuit.changes_in_time():
        wording.insert(-1, tr("Compare the settled states."))
    return NumberQuestion(
        statement=" ".join(wording),
        instruction=tr("Choose one answer in each row."),
        about=about,
        fixed={"instruments": False},
        unknowns=trend_unknowns(comparison),
        solution=_worked_out(about),
    )


def find_hidden(circuit: Circuit, settings: Settings) -> NumberQuestion:
    hidden = hidden_values(circuit)
    signs = column_signs(circuit, [Column(circuit.names[cell], field) for cell, field in hidden])
    advice = tr("Write Ohm's law with the readings. Two unknowns need two sets of readings.")
    unknowns = [
        measured_unknown(
            sign, getattr(circuit.parts[cell], field), RANGES[field].unit, cell
        )._replace(advice=advice, tolerance=LAB_TOLERANCE)
        for sign, (cell, field) in zip(signs, hidden, strict=True)
    ]
    wording = tr(
        "The values marked “?” are unknown. Find {unknowns} from the readings, to within 5%.",
        unknowns=", ".join(signs),
    )
    about = ShownWork("circuit", circuit, settings)
    shown = {cell: replace(part, hidden=()) for cell, part in circuit.parts.items()}
    return NumberQuestion(
        statement=" ".join([*_given(circuit), wording]),
        instruction=tr(
            "You may flip the switches and move the sliders. Type each number with its unit."
        ),
        about=about,
        fixed={"tool": "select"},
        unknowns=unknowns,
        solution=_worked_out(ShownWork("circuit", replace(circuit, parts=shown), {})),
    )


def _worked_out(about: ShownWork) -> ShownWork:
    return about._replace(settings={**about.settings, "panel": "working"}, position=END)


def sound_solution(end: CircuitState) -> Solution:
    if end.solution is None or end.solution.faults:
        raise _nothing_to_ask((end.solution and trouble(end.solution)) or "")
    return end.solution


def _conditions(circuit: Circuit) -> Iterator[str]:
    if circuit.analysis() == "alternating":
        is_rms = all(circuit.parts[cell].rms for cell in circuit.cells_with(Trait.SINUSOIDAL))
        peak = tr("The source's peak voltage is shown; give RMS values.")
        yield tr("All values are RMS.") if is_rms else peak
    elif circuit.changes_in_time():
        yield from flips_told(circuit, float("inf"))
        yield tr("The circuit has been on for a long time.")


def _given(circuit: Circuit) -> Iterator[str]:
    """The opening words, and the values that matter but that the figure has no room for."""
    yield tr("A circuit is connected as the diagram shows. Its wires have no resistance.")
    names = WrittenNames(circuit)
    for cell in circuit.names:
        part, defaults = circuit.parts[cell], KINDS[circuit.parts[cell].kind].fields
        drawn = {*LOOKS[part.kind].shown.split(), *shown_fields(part), "turns", *_RATINGS}
        drawn |= {"ohms"} if part.kind in (*SOURCES, *METERS) else set()
        told = [
            f"{field_title(part, field).lower()} {field_text(part, field, 4)}"
            for field in values_of(part.kind)
            if field not in (*drawn, *part.hidden)
            and (field == "gain" or getattr(part, field) != defaults[field])
        ]
        if told:
            yield f"{names[cell]}: {'; '.join(told)}."


def _values_task(circuit: Circuit, brief: Brief) -> Question:
    _require_plain(circuit)
    view = CircuitView(**brief.kept("ansi", "asks_totals"))
    if posed_change(circuit):
        return find_trends(compare(circuit), view)
    is_settling = circuit.regime == "auto" and circuit.analysis() == "transient"
    is_plain = not (circuit.has_flips() or circuit.cells_with(Trait.EMPIRICAL, Trait.BOOLEAN))
    if is_settling and is_plain and circuit.cells_with(Trait.CAPACITIVE):
        circuit = replace(circuit, regime="steady")  # Its usual question is about the charge.
    return find_values(circuit, _steady_end(circuit), view)


def _predict_task(circuit: Circuit, brief: Brief) -> Question:
    _require_plain(circuit)
    if brief.settings.get("asks_totals") and not circuit.find:
        circuit = replace(circuit, fits_span=False)  # It keeps the steps that it had.
    question = predict_task(
        ShownWork("circuit", circuit, brief.kept("ansi", "asks_totals")),
        (circuit.rows, circuit.columns),
        partial(start_comparing if posed_change(circuit) else start, circuit),
        lambda _, after: questions_before(circuit, after),
        brief,
        " ".join(_given(circuit)),
    )
    return changed(question, fixed={"instruments": False})


def _hidden_task(circuit: Circuit, brief: Brief) -> Question:
    _require_plain(circuit, may_hide=True)
    if not circuit.hidden:
        raise InputError("Hide a value first: right-click a part.")
    kept = brief.kept("ansi", "meters_only", "wire_numbers", "voltages", "dials", "instruments")
    if kept.get("meters_only") and not circuit.cells_of(*METERS):
        raise InputError("Pupils will see only what the meters read. Put a meter in first.")
    question = find_hidden(circuit, kept)
    if len(question.unknowns) > _MAX_ASKED:
        raise InputError("A task may hide at most {limit} values.", limit=_MAX_ASKED)
    sound_solution(_steady_end(circuit))
    return question


def _build_task(circuit: Circuit, brief: Brief) -> Question:
    if (puzzle := circuit.puzzle) is None:
        raise InputError("This task needs a level of the game.")
    how = tr("Drag from a part's end to draw a wire. What has a padlock stays where it is.")
    if puzzle.stock:
        how += " " + tr("Take a part from beside the board, and click a cell to put it down.")
    if sliders_of(circuit):
        how += " " + tr("The slider under the board can be dragged.")
    if puzzle.has_fault:
        how = tr("Only meters show numbers. Measure with the probes, then put in a spare.")
    return BuildQuestion(
        statement=GoalWords(circuit, puzzle).task(*puzzle.goals),
        instruction=how,
        about=ShownWork("circuit", circuit, brief.kept("ansi")),
        fixed={"tool": "wire", "feedback": False},
        circuit=circuit,
        puzzle=puzzle,
    )


def _as_a_task(circuit: Circuit) -> TaskPlan | None:
    puzzle = circuit.puzzle
    return TaskPlan("build", title=puzzle.title, hints=puzzle.hints) if puzzle else None


def _for_giving(circuit: Circuit, brief: Brief) -> Brief:
    """The current in every cell would give a hidden value away without any measuring."""
    if brief.kind != "hidden":
        return brief
    return brief._replace(settings={**brief.settings, "meters_only": True, "voltages": False})


def _require_plain(circuit: Circuit, may_hide: bool = False) -> None:
    require_at_most(len(circuit.parts), _MAX_PARTS)
    if circuit.puzzle:
        raise InputError("A level of the game can only be built or mended.")
    if circuit.hidden and not may_hide:
        raise InputError("This circuit has a hidden value: ask for that, or show it.")


def _steady_end(circuit: Circuit) -> CircuitState:
    if circuit.analysis() == "transient":
        raise InputError("This task needs a steady circuit, not one that is followed in time.")
    return finish(start(circuit))


def _nothing_to_ask(reason: str = "") -> InputError:
    return InputError("This circuit has no numbers to ask for. {reason}", reason=reason)


QUESTIONS = Questions[Circuit](
    FORMAT,
    {
        "answer": _values_task,
        "predict": _predict_task,
        "hidden": _hidden_task,
        "lab": lab_question,
        "build": _build_task,
    },
    variant_of,
    variant_on_paper,
    variant_for={"lab": lab_variant},
    has_secret=lambda circuit: circuit.has_secret,
    for_giving=_for_giving,
    own_task=_as_a_task,
)

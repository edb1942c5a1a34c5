"""The values and the trends that a circuit is asked for, and why a wrong answer is wrong."""

from functools import partial
from math import isclose

from chalkgrid.language import tr, tr_noop
from chalkgrid.questions.question import Unknown, UsualMistake
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.circuit.kinds import LOADS, METERS, Trait, has
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.quantities import cell_named, value_of
from chalkgrid.solvers.circuit.sought import Sought
from chalkgrid.solvers.circuit.trends.beliefs import usual_errors
from chalkgrid.solvers.circuit.trends.comparing import Comparison, Effect
from chalkgrid.solvers.circuit.trends.reasons import TRENDS
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.results import least_amps
from chalkgrid.tabs.circuit.words.sought import sought_title
from chalkgrid.tabs.circuit.words.trends import TrendWords, trend_choices
from chalkgrid.tabs.circuit.words.units import quantity

TOLERANCE = 0.01
"""Three digits always do."""
_MAX_TOTALS_AND_READINGS = 5
_MIN_VOLTS = 1e-6
_ADVICE = {
    "P": tr_noop("Find the part's own current or voltage first: P = UI."),
    "q": tr_noop("Find the capacitor's own voltage first: q = CU."),
    "W": tr_noop("A capacitor stores CU²/2, and a coil LI²/2."),
    "C": tr_noop("In parallel capacitances add, and in series 1/C adds."),
    "Z": tr_noop("Resistance and reactance add as the sides of a right triangle."),
    "φ": tr_noop("The tangent of the phase shift is the reactance over the resistance."),
    "τ": tr_noop("It is RC for a capacitor, and L/R for a coil."),
    "η": tr_noop("Divide the power in the outer circuit by the whole power of the source."),
}
_BELIEFS = {
    "fixed_current": tr_noop(
        "That would be so if the battery always gave the same current. It keeps its emf, and its "
        "current depends on the whole circuit."
    ),
    "used_up": tr_noop(
        "That would be so if parts used the current up. All the current that enters a part leaves "
        "it again."
    ),
    "downstream": tr_noop(
        "That would be so if a change acted only further along the current. It acts on the whole "
        "circuit at once, on the parts before it too."
    ),
}


def measured_unknown(label: str, value: complex, unit: str, cell: Cell | None) -> Unknown:
    """A sign is not asked for, since no direction is drawn."""
    advice = tr("See which parts are in series and which in parallel, and use Ohm's law.")
    size, written = abs(value), quantity(abs(value), unit)
    return Unknown(
        size, advice, label, written, cell=cell, unit=unit, tolerance=TOLERANCE, is_signed=False
    )


def unknown_of(solution: Solution, sought: Sought) -> Unknown:
    circuit = solution.circuit
    cell = cell_named(circuit, sought.name) if sought.name else None
    unknown = measured_unknown(
        sought_title(circuit, sought), value_of(solution, sought), sought.unit, cell
    )
    advice = _ADVICE.get(
        "Z" if solution.is_alternating and sought.letter in "IU" else sought.letter
    )
    if sought.seconds:
        advice = tr_noop("Multiply by the time, in seconds.")
    return unknown._replace(advice=tr(advice)) if advice else unknown


def totals_and_readings(solution: Solution) -> list[Sought]:
    """What a task with `asks_totals` asks. Answers that were handed in go by this order."""
    circuit, total = solution.circuit, abs(solution.total_current or 0)

    def has_whole_current(cell: Cell) -> bool:
        return isclose(solution.current(cell) or 0, total, rel_tol=1e-6)

    found = []
    if total and solution.total_resistance:
        if not circuit.cells_with(Trait.NON_OHMIC):
            found.append(Sought("Z" if solution.is_alternating else "R"))
        if not any(map(has_whole_current, circuit.cells_with(Trait.READS_CURRENT))):
            found.append(Sought("I"))
    for cell in circuit.cells_of(*METERS) or circuit.cells_of(*LOADS):
        amps, volts, part = solution.current(cell), solution.voltage(cell), circuit.parts[cell]
        if amps is None or volts is None:
            continue
        if has(part, Trait.READS_VOLTAGE) or (part.kind not in METERS and has_whole_current(cell)):
            if abs(volts) > _MIN_VOLTS:
                found.append(Sought("U", circuit.names[cell]))
        elif amps > least_amps(solution):
            found.append(Sought("I", circuit.names[cell]))
    return found[:_MAX_TOTALS_AND_READINGS]


def trend_unknowns(comparison: Comparison) -> list[Unknown]:
    """One for each effect, in their order."""
    words, choices, circuit = TrendWords(comparison), trend_choices(), comparison.before.circuit
    by_reasons = tr("Start from the part that changes, go out to the whole circuit, and come back.")
    by_numbers = tr("Work it out before the change and after it, and compare the numbers.")
    return [
        Unknown(
            TRENDS.index(effect.trend),
            by_reasons if effect.reason else by_numbers,
            words.title(effect.sought),
            choices[effect.trend],
            partial(_usual_mistakes, comparison, effect),
            [Highlight(comparison.changed, "read")],
            cell_named(circuit, effect.sought.name) if effect.sought.name else None,
            choices=[choices[trend] for trend in TRENDS],
        )
        for effect in comparison.effects
    ]


def _usual_mistakes(comparison: Comparison, effect: Effect) -> list[UsualMistake]:
    return [
        UsualMistake(TRENDS.index(trend), belief, tr(_BELIEFS[belief]))
        for trend, belief in usual_errors(comparison, effect).items()
    ]

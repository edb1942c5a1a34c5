"""Rises, falls or stays, as a question: what is asked, and why a wrong answer is wrong."""

from functools import partial

from chalkgrid.language import tr, tr_noop
from chalkgrid.questions.question import Unknown, UsualMistake
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.circuit.quantities import cell_named
from chalkgrid.solvers.circuit.trends.comparing import Comparison, Effect, usual_errors
from chalkgrid.solvers.circuit.trends.reasons import TRENDS
from chalkgrid.tabs.circuit.words.trends import TrendWords, trend_choices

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

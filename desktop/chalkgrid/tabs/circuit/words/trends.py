"""A chain of reasons in the textbook's words: R falls, so I rises, so U = ℰ − Ir falls."""

from typing import NamedTuple

from chalkgrid.language import tr, tr_noop, trc
from chalkgrid.language.spacing import unbroken
from chalkgrid.solvers.circuit.kinds import LAMPS, is_indicator
from chalkgrid.solvers.circuit.quantities import cell_named
from chalkgrid.solvers.circuit.sought import Sought
from chalkgrid.solvers.circuit.trends.comparing import Comparison, Effect
from chalkgrid.solvers.circuit.trends.reasons import Measure, Reason, Trend
from chalkgrid.tabs.circuit.words.formulas import Told
from chalkgrid.tabs.circuit.words.names import EMF, WrittenNames
from chalkgrid.tabs.circuit.words.sought import change_sentence, is_reading, listed, sought_title
from chalkgrid.tabs.circuit.words.units import quantity

_OHM = tr_noop("Ohm's law for a part of the circuit")
_POWER = tr_noop("The power of a current")
_LAWS = {
    "series": (tr_noop("Connection in series"), ""),
    "parallel": (tr_noop("Connection in parallel"), ""),
    "track": (tr_noop("The two parts of the track always add up to the same"), ""),
    "cells": (tr_noop("Cells in series add up"), ""),
    "proportion": (tr_noop("Currents and voltages are in proportion to the emf"), ""),
    "apart": (tr_noop("The change is on no path of the current"), ""),
    "idle": (tr_noop("This part is on no path of the current"), ""),
    "broken": (tr_noop("No current passes a broken branch"), ""),
    "shorted": (tr_noop("There is no voltage across a part that is bypassed"), ""),
    "whole": (tr_noop("Ohm's law for the whole circuit"), "{0} / {1}"),
    "whole-inner": (tr_noop("Ohm's law for the whole circuit"), "{0} / ({1} + {2})"),
    "terminal": (tr_noop("The voltage at the source's terminals"), "{0} − {1}·{2}"),
    "ideal": (tr_noop("A source with no internal resistance keeps its voltage"), "{0}"),
    "one-current": (tr_noop("In series the current is the same"), "{0}"),
    "one-voltage": (tr_noop("In parallel the voltage is the same"), "{0}"),
    "currents-add": (tr_noop("In parallel the currents add up"), "{0} − {1}"),
    "voltages-add": (tr_noop("In series the voltages add up"), "{0} − {1}"),
    "ohm-current": (_OHM, "{0} / {1}"),
    "ohm-voltage": (_OHM, "{0}·{1}"),
    "joule": (_POWER, "{0}²·{1}"),
    "power-by-voltage": (_POWER, "{0}² / {1}"),
    "power": (_POWER, "{0}·{1}"),
    "efficiency": (tr_noop("The efficiency of the source"), "{0} / {1}"),
    "charge": (tr_noop("The charge of a capacitor"), "{0}·{1}"),
    "energy": (tr_noop("The energy of a capacitor"), "{0}·{1}² / 2"),
}
_GLOWS = {
    "rises": tr_noop("{name} gets brighter"),
    "falls": tr_noop("{name} gets dimmer"),
    "stays": tr_noop("{name} is as bright as it was"),
}


class ToldLink(NamedTuple):
    law: str
    """By name; empty for the change itself."""
    sentence: str

    def __str__(self) -> str:
        return f"{self.law}: {self.sentence}" if self.law else self.sentence


def trend_choices() -> dict[Trend, str]:
    """As an answer gives them, before the change."""
    return {
        "rises": trc("an answer", "rises"),
        "falls": trc("an answer", "falls"),
        "stays": trc("an answer", "stays the same"),
    }


def _claim(subject: str, trend: Trend) -> str:
    if trend == "stays":
        return tr("{quantity} stays the same", quantity=subject)
    if trend == "rises":
        return tr("{quantity} rises", quantity=subject)
    return tr("{quantity} falls", quantity=subject)


class TrendWords:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._effects = comparison, comparison.effects
        self._circuit = circuit = comparison.before.circuit
        self._names = WrittenNames(circuit)
        assert circuit.change
        self.change = change_sentence(circuit, circuit.change)

    def question(self) -> str:
        titles = listed([self.title(each.sought) for each in self._effects])
        asked = tr("Does each of these rise, fall or stay the same: {titles}?", titles=titles)
        if len(self._effects) == 1:
            asked = self.question_on(self._effects[0])
        return f"{self.change} {asked}"

    def question_on(self, effect: Effect) -> str:
        title = listed([self.title(effect.sought)])
        return tr("Does the {title} rise, fall or stay the same?", title=title)

    def title(self, sought: Sought) -> str:
        if self._is_glow(sought):
            return tr("Brightness of {name}", name=self._name(sought))
        return sought_title(self._circuit, sought)

    def result(self, effect: Effect) -> str:
        """In the fewest words."""
        sought = effect.sought
        if not self._is_glow(sought):
            return _claim(self._names.sought(sought), effect.trend)
        name, (before, after) = self._name(sought), effect.values
        if not after:
            return (
                tr("{name} goes out", name=name) if before else tr("{name} stays dark", name=name)
            )
        return tr(_GLOWS[effect.trend], name=name) if before else tr("{name} lights up", name=name)

    def numbers(self, effect: Effect, is_made: bool) -> str:
        """The value before the change and, once it `is_made`, after it."""
        before, after = (quantity(value, effect.sought.unit) for value in effect.values)
        symbol = self._names.sought(effect.sought)
        return f"{symbol}: {before} → {after}" if is_made else f"{symbol} = {before}"

    def answer(self, effect: Effect) -> str:
        before, after = (quantity(value, effect.sought.unit) for value in effect.values)
        return f"{self.result(effect)} ({before if before == after else f'{before} → {after}'})"

    def by_numbers(self) -> str:
        """Names the effects that have no chain, if there are any."""
        if not (rest := [each for each in self._effects if each.reason is None]):
            return ""
        return tr(
            "There is no simple chain of reasons here for {quantities}, so compare the numbers.",
            quantities=", ".join(self._names.sought(each.sought) for each in rest),
        )

    def lines(self, told: int, is_made: bool) -> list[ToldLink]:
        """The first links of the chain and, once the change `is_made`, the numbers."""
        lines = [self.link(reason) for reason in self._comparison.links[:told]]
        if is_made and not lines:
            lines.append(ToldLink("", self.change))
        if is_made and (remark := self.by_numbers()):
            lines.append(ToldLink("", remark))
        answers = "; ".join(map(self.answer, self._effects))
        return [*lines, ToldLink(tr("Answer"), f"{answers}.")] if is_made else lines

    def told(self, told: int, is_made: bool) -> list[Told]:
        """The same, for the typesetter."""
        lines = self.lines(told, is_made)
        return [Told(each.sentence, heading=f"{each.law}:" if each.law else "") for each in lines]

    def link(self, reason: Reason) -> ToldLink:
        law, right_side = _LAWS.get(reason.law, ("", ""))
        sentence = f"{self.change} {self._first_effect(reason)}".strip()
        if reason.premises or right_side:
            subject = self._symbol(reason.measure)
            if right_side:
                subject += " = " + unbroken(right_side).format(*map(self._symbol, reason.terms))
            claim = _claim(subject, reason.trend)
            if reason.law in ("broken", "shorted"):
                ends = tr("{quantity} falls to zero", quantity=subject)
                claim = (
                    tr("{quantity} rises from zero", quantity=subject) if reason.values[1] else ends
                )
            sentence = self._reasoned(claim, reason.premises)
        conclusions = (self._conclusion(o, reason) for o in self._comparison.settled_by(reason))
        return ToldLink(law and tr(law), " ".join([sentence, *filter(None, conclusions)]))

    def _reasoned(self, claim: str, premises: tuple[Reason, ...]) -> str:
        if not premises:
            return f"{claim}."
        *others, because = map(self._premise, premises)
        if others:
            because = tr("{reason} and {another}", reason=", ".join(others), another=because)
        return tr("{because}, so {claim}.", because=because, claim=claim)

    def _first_effect(self, cause: Reason) -> str:
        if not cause.measure.letter or cause.law != "flip":
            return ""
        if cause.trend == "falls":
            return tr("Its resistance falls to zero.")
        return tr("Its resistance becomes infinite.")

    def _premise(self, reason: Reason) -> str:
        if reason.law == "flip" and reason.measure.letter:
            name = self._names[self._comparison.changed]
            closes = reason.trend == "falls"
            return tr("{name} closes", name=name) if closes else tr("{name} opens", name=name)
        if not reason.measure.letter:
            return tr("{name} is moved", name=self._names[self._comparison.changed])
        return _claim(self._symbol(reason.measure), reason.trend)

    def _conclusion(self, effect: Effect, reason: Reason) -> str:
        """What the link means for a thing that is asked, unless it has said just that."""
        sought = effect.sought
        if is_reading(self._circuit, sought):
            reading = tr("The reading of {name}", name=self._name(sought))
            return _claim(reading, effect.trend) + "."
        is_said = self._names.sought(sought) == self._symbol(reason.measure)
        return self.result(effect) + "." if self._is_glow(sought) or not is_said else ""

    def _symbol(self, measure: Measure) -> str:
        letter, arms = EMF if measure.letter == "E" else measure.letter, sorted(measure.arms)
        names = self._names
        if not arms:
            return letter
        if len(arms) == 1 and not arms[0].number:
            cell = arms[0].cell
            if letter in ("R", "r"):
                return names.resistance(cell)
            own = {EMF: names.emf(cell), "C": names[cell]}
            return own.get(letter) or names.of_part(letter, cell)
        indices = sorted(names.of_part("", arm.cell) for arm in arms)
        is_indexed = all(len(index) == 1 for index in indices) and not any(a.number for a in arms)
        if is_indexed and letter + "".join(indices) not in names.values():
            return letter + "".join(indices)
        primed = sorted(names[arm.cell] + ("", "′", "″")[arm.number] for arm in arms)
        return primed[0] if len(arms) == 1 and letter == "R" else f"{letter}({', '.join(primed)})"

    def _name(self, sought: Sought) -> str:
        return self._names[cell_named(self._circuit, sought.name)]

    def _is_glow(self, sought: Sought) -> bool:
        part = self._circuit.parts[cell_named(self._circuit, sought.name)] if sought.name else None
        is_lamp = part is not None and part.kind in LAMPS
        return is_lamp and sought.letter == ("I" if part and is_indicator(part) else "P")

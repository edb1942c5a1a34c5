"""A level's goals in words, and why a circuit misses them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from msgspec.structs import replace

from chalkgrid.language import tr, tr_noop
from chalkgrid.questions.verdict import RIGHT, Reason, Verdict, wrong
from chalkgrid.solvers.circuit.game.judging import Miss, Misses
from chalkgrid.solvers.circuit.game.trials import When, positions
from chalkgrid.solvers.circuit.kinds import SWITCHES, Trait, has
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import (
    CircuitPuzzle,
    Goal,
    Light,
    Measure,
    Measurement,
    Mending,
    Setting,
    Switching,
)
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import place, quantity

UNITS = {"current": "A", "voltage": "V", "power": "W", "resistance": "Ω"}
MEASURE_TITLES: dict[Measure, str] = {
    "current": tr_noop("Current"),
    "voltage": tr_noop("Voltage"),
    "power": tr_noop("Power"),
    "resistance": tr_noop("Total resistance"),
}
_MEASURES = {
    "current": tr_noop("The current in {part} is {range}"),
    "voltage": tr_noop("The voltage across {part} is {range}"),
    "power": tr_noop("The power of {part} is {range}"),
    "resistance": tr_noop("The total resistance is {range}"),
}
_METERS = {"current": Trait.READS_CURRENT, "voltage": Trait.READS_VOLTAGE}
_REASONS = {
    "size": tr_noop("The board is not of the level's size"),
    "locked": tr_noop("A locked cell has been changed: {place}"),
    "stock": tr_noop("A part is not from the stock: {place}"),
    "short": tr_noop("There is a short circuit"),
    "conflict": tr_noop("The sources are in conflict"),
    "overload": tr_noop("{part} is overloaded"),
    "unsteady": tr_noop("The circuit has no steady state"),
    "open": tr_noop("The circuit is open"),
    "low": tr_noop("Now {value}, which is too little"),
    "high": tr_noop("Now {value}, which is too much"),
    "dark": tr_noop("Now {part} is dark"),
    "lit": tr_noop("{part} does not go out"),
    "dim": tr_noop("Now {part} only glimmers"),
    "stuck": tr_noop("Flipping {part} changes nothing"),
    "faulty": tr_noop("The fault is still there"),
    "sound": tr_noop("{part} was sound, and need not be replaced"),
}
_IN_THAT_CASE = {
    "low": tr_noop("In that case it is {value}, which is too little"),
    "high": tr_noop("In that case it is {value}, which is too much"),
    "dark": tr_noop("In that case {part} is dark"),
    "dim": tr_noop("In that case {part} only glimmers"),
}
"""A goal is tried with its own settings, which the board may not have just now."""
_ADVICE = {
    "unsteady": tr_noop("A diode, or a transistor's base, needs a resistor to limit its current."),
    "sound": tr_noop("Erase the spare to put it back."),
}


class GoalWords:
    """Parts have the names that they have on the board just now."""

    def __init__(self, circuit: Circuit, puzzle: CircuitPuzzle) -> None:
        start = replace(circuit, rows=puzzle.size[0], columns=puzzle.size[1], parts=puzzle.start)
        self._start = puzzle.start
        self._names: Mapping[Cell, str] = {**WrittenNames(start), **WrittenNames(circuit)}

    def goal(self, goal: Goal) -> str:
        if isinstance(goal, Mending):
            return tr("Find the faulty part and replace it")
        if isinstance(goal, Switching):
            return self._switching(goal)
        part = self._names[goal.cell]
        if isinstance(goal, Light):
            text = tr("{part} is lit", part=part) if goal.is_lit else tr("{part} is off", part=part)
        elif goal.measure in _METERS and has(self._start[goal.cell], _METERS[goal.measure]):
            text = tr("{part} reads {range}", part=part, range=_range(goal))
        else:
            text = tr(_MEASURES[goal.measure], part=part, range=_range(goal))
        return self._with(text, goal.when)

    def task(self, *goals: Goal) -> str:
        return tr("Goal: {goal}.", goal=". ".join(map(self.goal, goals)))

    def verdict(self, goals: Sequence[Goal], misses: Misses) -> Verdict:
        """A level is won only as a whole, and is told by the first goal that is not met."""
        for goal, miss in zip(goals, misses, strict=True):
            if miss:
                said = f"{self.task(goal)} {self.miss(goal, miss)}."
                said += f" {tr(_ADVICE[miss.reason])}" if miss.reason in _ADVICE else ""
                reason: Reason = "short" if miss.reason == "short" else "goal"
                return wrong(reason, said, told=said, cell=miss.cell)
        return RIGHT

    def measure(self, goal: Measurement) -> str:
        """Without its limits."""
        part, title = self._names[goal.cell], tr(MEASURE_TITLES[goal.measure])
        return self._with(title if goal.measure == "resistance" else f"{title}: {part}", goal.when)

    def miss(self, goal: Goal, miss: Miss) -> str:
        """The settings are told only where the goal has not told them."""
        unit = UNITS[goal.measure] if isinstance(goal, Measurement) else ""
        is_supposed = isinstance(goal, Light | Measurement) and goal.when
        reasons = _REASONS | _IN_THAT_CASE if is_supposed else _REASONS
        text = tr(
            reasons[miss.reason],
            part=self._names.get(miss.cell, "") if miss.cell else "",
            place=place(miss.cell) if miss.cell else "",
            value=quantity(_shown(miss.found or 0), unit),
        )
        return self._with(text, miss.when if isinstance(goal, Switching) else ())

    def _switching(self, goal: Switching) -> str:
        part, switches, table = self._names[goal.cell], goal.switches, goal.table
        if not table:
            listed = _listed(self._names[cell] for cell in switches)
            return tr("Each of {switches} turns {part} on and off", switches=listed, part=part)
        rows = positions(switches)
        for lit in (True, False):
            chosen = [set(when) for when, each in zip(rows, table, strict=True) if each == lit]
            shared = set.intersection(*chosen) if chosen else set()
            # Where the rows have some settings in common and are all such rows, those say it all.
            if shared and len(chosen) == 2 ** (len(switches) - len(shared)):
                when = tuple(sorted(shared, key=lambda each: switches.index(each.cell)))
                if lit:
                    return tr("{part} is lit only when {when}", part=part, when=self._when(when))
                return tr("{part} is off only when {when}", part=part, when=self._when(when))
        cases = [self._when(when) for when, lit in zip(rows, table, strict=True) if lit]
        if not cases or len(cases) == len(rows):
            return self.goal(Light(goal.cell, bool(cases)))
        either = reduce(lambda a, b: tr("{one}; or when {other}", one=a, other=b), cases)
        return tr("{part} is lit only when {when}", part=part, when=either)

    def _with(self, text: str, when: When) -> str:
        return tr("{fact} when {when}", fact=text, when=self._when(when)) if when else text

    def _when(self, when: When) -> str:
        return _listed(map(self._setting, when))

    def _setting(self, setting: Setting) -> str:
        part = self._names[setting.cell]
        if setting.knob != "closed":
            value = quantity(setting.value, RANGES[setting.knob].unit)
            return tr("{part} is at {value}", part=part, value=value)
        if has(self._start[setting.cell], Trait.TWO_WAY):
            return tr("{part} is in position {number}", part=part, number=1 + bool(setting.value))
        return (
            tr("{part} is closed", part=part) if setting.value else tr("{part} is open", part=part)
        )


def _shown(value: float) -> float:
    """A diode's leak is no current at all."""
    return value if value > 1e-9 else 0


def _range(goal: Measurement) -> str:
    least, most = (quantity(each, UNITS[goal.measure]) for each in (goal.least, goal.most))
    if goal.least == goal.most:
        return most
    if not goal.least:
        return tr("at most {most}", most=most)
    return tr("from {least} to {most}", least=least, most=most)


def _listed(texts: Iterable[str]) -> str:
    *first, last = texts
    return tr("{first} and {last}", first=", ".join(first), last=last) if first else last


def try_it_out(circuit: Circuit) -> str:
    if circuit.cells_of(*SWITCHES):
        return tr("That should work. Now click a switch, and see it light.")
    return tr("That should work. Now drag the slider, and see it light.")

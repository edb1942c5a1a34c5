"""A level made from a circuit that works, which is the proof that the level can be won."""

from collections import Counter
from collections.abc import Collection, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import Literal, NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.game.checking import MAX_GOALS, require_sense
from chalkgrid.solvers.circuit.game.judging import hazard, judge
from chalkgrid.solvers.circuit.game.rules import article
from chalkgrid.solvers.circuit.game.trials import Trials, When, is_lit, measured, positions
from chalkgrid.solvers.circuit.kinds import KINDS, LEDS, LOADS, WIRES, Trait, has
from chalkgrid.solvers.circuit.logic import MAX_INPUTS, inputs_of
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import (
    CircuitPuzzle,
    Goal,
    Light,
    Measure,
    Measurement,
    Mending,
    Setting,
    Stocked,
    Switching,
    cells_in,
)
from chalkgrid.solvers.shared.run import Cell

Wires = Literal["locked", "loose", "removed"]
_TOLERANCE = 0.05
_BLANK = {"ohms": 1.0, "volts": 1.0, "farads": 1e-6, "henries": 1.0}
_MIN_READING = 1e-6


class Recipe(NamedTuple):
    goals: Sequence[Goal]
    taken: Collection[Cell] = ()
    """The parts that leave the board for the stock."""
    wires: Wires = "removed"
    fault: tuple[Cell, str] | None = None
    """A part, and whether it is `open` or `short`."""
    extra: Sequence[Stocked] = ()
    """Further stock, such as values that do not fit."""
    title: str = ""
    hints: Sequence[str] = ()
    any_value: bool = False
    """The pupil chooses the values of the parts that are taken off."""


def usual_recipe(circuit: Circuit) -> Recipe:
    """Rebuild it: the sources and what the goals speak of stay, and all else is taken off."""
    goals = goals_met_by(circuit)
    kept = {cell for goal in goals for cell in cells_in(goal)}
    loose = (cell for cell in circuit.names if cell not in kept)
    return Recipe(goals, [c for c in loose if KINDS[circuit.parts[c].kind].family != "source"])


def goals_met_by(circuit: Circuit) -> list[Goal]:
    """What its lights and meters do; with none of those, the currents in its loads."""
    trials, switches = Trials(circuit), inputs_of(circuit)[:MAX_INPUTS]
    goals: list[Goal | None] = [
        _light(trials, switches, c) for c in circuit.cells_with(Trait.LIGHT)
    ]
    by_current = sorted([*circuit.cells_with(Trait.READS_CURRENT), *circuit.cells_of(*LEDS)])
    goals += [reading_of(trials, cell, "current") for cell in by_current]
    goals += [
        reading_of(trials, cell, "voltage") for cell in circuit.cells_with(Trait.READS_VOLTAGE)
    ]
    if not any(goals):
        goals = [reading_of(trials, cell, "current") for cell in circuit.cells_of(*LOADS)[:2]]
    return list(filter(None, goals))[: MAX_GOALS - 1]


def _light(trials: Trials, switches: list[Cell], cell: Cell) -> Goal | None:
    rows = positions(switches)
    table = [
        is_lit(solution, cell)
        if (solution := trials.solution(when)) and not hazard(trials, when)
        else None
        for when in rows
    ]
    if None in table or not any(table):
        solution = None if hazard(trials, ()) else trials.solution()
        return Light(cell) if solution and is_lit(solution, cell) else None
    if all(table):
        return Light(cell)
    is_toggled = len(switches) > 1 and all(
        (lit != table[0]) == (row.bit_count() % 2 == 1) for row, lit in enumerate(table)
    )
    return Switching(cell, tuple(switches), () if is_toggled else tuple(map(bool, table)))


def reading_of(trials: Trials, cell: Cell, measure: Measure) -> Measurement | None:
    """Round limits about 5% either side of what it reads now, or else with the switches closed."""
    closed: When = tuple(Setting(each, "closed", 1) for each in inputs_of(trials.circuit))
    for when in ((), closed):
        solution = None if hazard(trials, when) else trials.solution(when)
        if solution and (value := measured(solution, cell, measure) or 0) > _MIN_READING:
            least = Context(2, ROUND_FLOOR).plus(Decimal(f"{value * (1 - _TOLERANCE):.6g}"))
            most = Context(2, ROUND_CEILING).plus(Decimal(f"{value * (1 + _TOLERANCE):.6g}"))
            return Measurement(cell, measure, float(least), float(most), when)
    return None


def level_from(working: Circuit, recipe: Recipe) -> Circuit:
    """Raises `InputError` if the circuit misses the goals, or the level would open solved."""
    taken, goals = set(recipe.taken), tuple(recipe.goals)
    if any(cell in taken for goal in goals for cell in cells_in(goal)):
        raise InputError("A part that a goal speaks of must stay on the board.")
    start = {
        cell: replace(part, name=working.names.get(cell, "") if not part.relay else part.name)
        for cell, part in working.parts.items()
        if cell not in taken and not (part.kind in WIRES and recipe.wires == "removed")
    }
    won = dict(working.parts)
    stock = [Stocked(working.parts[cell]) for cell in sorted(taken)]
    if recipe.any_value:
        stock = [Stocked(_unvalued(each.part), any_value=True) for each in stock]
    if recipe.fault:
        cell, fault = recipe.fault
        if cell not in start:
            raise InputError("A faulty part must stay on the board.")
        start[cell], won[cell] = replace(start[cell], fault=fault), replace(won[cell], spare=True)
        # A spare for every suspect, or the stock would tell which is faulty.
        suspects = (part for part in working.parts.values() if has(part, Trait.BREAKABLE))
        stock += map(Stocked, {article(part): part for part in suspects}.values())
        goals = (Mending(), *goals)
    puzzle = CircuitPuzzle(
        (working.rows, working.columns),
        start,
        goals,
        frozenset(
            c for c, part in start.items() if part.kind not in WIRES or recipe.wires == "locked"
        ),
        _gathered([*stock, *recipe.extra]),
        title=recipe.title,
        hints=tuple(recipe.hints),
    )
    require_sense(puzzle)
    for number, miss in enumerate(judge(replace(working, parts=won), puzzle), 1):
        if miss:
            raise InputError(
                "The circuit on the board misses goal {number}, so the level might have no answer.",
                number=number - bool(recipe.fault),
            )
    level = replace(working, parts=start, puzzle=puzzle)
    misses = judge(level, puzzle)
    if recipe.fault and len(goals) > 1 and not any(misses[1:]):
        raise InputError("This fault spoils none of the goals. Choose another.")
    if not any(misses):
        raise InputError("The level would open solved. Take a part or the wires off the board.")
    return level


def _unvalued(part: Part) -> Part:
    """Its value as it is put down must not be the answer."""
    needed = (name for name, usual in KINDS[part.kind].fields.items() if usual is None)
    field = next((name for name in needed if name in _BLANK), None)
    return replace(part, **{field: _BLANK[field]}) if field else part


def _gathered(stock: list[Stocked]) -> tuple[Stocked, ...]:
    """Equal parts as one entry, in an order that tells nothing of the answer."""
    counts: Counter[tuple[Part, bool]] = Counter()
    first: dict[tuple[Part, bool], Part] = {}
    for each in stock:
        key = article(each.part), each.any_value
        counts[key] += each.count
        first.setdefault(key, each.part)
    kinds = list(KINDS)
    return tuple(
        Stocked(_loose(first[key]), counts[key], key[1])
        for key in sorted(counts, key=lambda key: (kinds.index(key[0].kind), key[0].ohms))
    )


def _loose(part: Part) -> Part:
    is_linked = "name" in KINDS[part.kind].fields
    sides = "WE" if len(part.sides) == 2 else part.sides
    return replace(part, sides=sides, name=part.name if is_linked else "", flips=())

"""Whether a level from a file or a teacher makes sense."""

from math import isfinite

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.checking import changed, fields_of
from chalkgrid.solvers.circuit.kinds import SOURCES, WIRES, Trait, has
from chalkgrid.solvers.circuit.logic import MAX_INPUTS
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit, at_cell
from chalkgrid.solvers.circuit.puzzle import (
    CircuitPuzzle,
    Goal,
    Measurement,
    Mending,
    Setting,
    Switching,
)
from chalkgrid.solvers.shared.run import Cell

MAX_GOALS, MAX_STOCKED, MAX_HINTS, MAX_LETTERS = 12, 12, 5, 300


def require_sense(puzzle: CircuitPuzzle) -> None:
    rows, columns = puzzle.size
    Circuit(rows, columns, puzzle.start)
    if not 1 <= len(puzzle.goals) <= MAX_GOALS:
        raise InputError("A level has from 1 to {most} goals.", most=MAX_GOALS)
    if len(puzzle.stock or ()) > MAX_STOCKED:
        raise InputError("A stock holds at most {most} different parts.", most=MAX_STOCKED)
    if any(each.count < 1 or each.part.kind in WIRES for each in puzzle.stock or ()):
        raise InputError("Each entry of a stock is one or more of a part other than a wire.")
    longest = max(map(len, (puzzle.key, puzzle.title, *puzzle.hints)))
    if len(puzzle.hints) > MAX_HINTS or longest > MAX_LETTERS:
        raise InputError(
            "A level has at most {hints} hints, and its texts at most {letters} letters each.",
            hints=MAX_HINTS,
            letters=MAX_LETTERS,
        )
    for cell in sorted(puzzle.locked):
        if not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            raise at_cell(cell, InputError("The cell is off the board."))
    for number, goal in enumerate(puzzle.goals, 1):
        try:
            _require_goal(puzzle, goal)
        except InputError as cause:
            raise InputError("Goal {number}: {cause}", number=number, cause=cause) from None


def _require_goal(puzzle: CircuitPuzzle, goal: Goal) -> None:
    if isinstance(goal, Mending):
        if not puzzle.has_fault:
            raise InputError("No part has a fault to be mended.")
        return
    part = _part_at(puzzle, goal.cell)
    if isinstance(goal, Measurement):
        if not (0 <= goal.least <= goal.most and isfinite(goal.most)):
            raise InputError("The limits must be zero or more, the lower one first.")
        if goal.measure == "resistance" and part.kind not in SOURCES:
            raise at_cell(goal.cell, InputError("The total resistance is measured at a source."))
    elif not has(part, Trait.LIGHT):
        raise at_cell(goal.cell, InputError("There is no lamp or LED here."))
    if isinstance(goal, Switching):
        count = len(goal.switches)
        if not 1 <= count == len(set(goal.switches)) <= MAX_INPUTS:
            raise InputError("A light can follow 1 to {most} different switches.", most=MAX_INPUTS)
        if len(goal.table) not in (0, 2**count):
            raise InputError("The table needs {rows} entries.", rows=2**count)
        when = tuple(Setting(cell, "closed", 1) for cell in goal.switches)
    else:
        when = goal.when
    for setting in when:
        _require_setting(_part_at(puzzle, setting.cell), setting)


def _require_setting(part: Part, setting: Setting) -> None:
    try:
        if setting.knob == "closed" and "closed" not in fields_of(part.kind):
            raise InputError("There is no switch here.")
        changed(part, **{setting.knob: setting.value})
    except InputError as cause:
        raise at_cell(setting.cell, cause) from None


def _part_at(puzzle: CircuitPuzzle, cell: Cell) -> Part:
    part = puzzle.start.get(cell)
    if part is None or part.kind in WIRES:
        raise at_cell(cell, InputError("There is no part here when the level starts."))
    return part

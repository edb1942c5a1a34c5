"""The `game` of a Circuit document. Cells are written as [row, column], counted from 1."""

from typing import Annotated

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.cells import (
    Entry,
    decode_cells,
    decode_part,
    encode_cells,
    encode_part,
)
from chalkgrid.solvers.circuit.game.checking import require_sense
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.puzzle import (
    CircuitPuzzle,
    Goal,
    Knob,
    Light,
    Measure,
    Measurement,
    Mending,
    Setting,
    Stocked,
    Switching,
)
from chalkgrid.solvers.shared.run import Cell


class _Strict(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Setting(_Strict):
    cell: Cell
    set: Knob
    to: float


class _Measurement(_Strict, tag_field="goal", tag="reading"):
    cell: Cell
    measure: Measure
    least: float
    most: float
    when: list[_Setting] = []


class _Light(_Strict, tag_field="goal", tag="light"):
    cell: Cell
    lit: bool = True
    when: list[_Setting] = []


class _Switching(_Strict, tag_field="goal", tag="switching"):
    cell: Cell
    switches: list[Cell]
    table: tuple[bool, ...] = ()


class _Mending(_Strict, tag_field="goal", tag="mending"):
    pass


_Goal = _Measurement | _Light | _Switching | _Mending


class _Stocked(_Strict):
    part: Entry
    count: Annotated[int, msgspec.Meta(le=10_000)] = 1
    any_value: bool = False


class SavedGame(_Strict):
    goals: list[_Goal]
    locked: list[Cell] = []
    stock: list[_Stocked] | None = []
    start: list[Entry] | None = None
    """Absent while the board is as the level opens."""
    key: str = ""
    title: str = ""
    hints: tuple[str, ...] = ()


def decode_puzzle(
    saved: SavedGame, size: tuple[int, int], parts: dict[Cell, Part]
) -> CircuitPuzzle:
    try:
        puzzle = CircuitPuzzle(
            size,
            parts if saved.start is None else decode_cells(saved.start),
            tuple(map(_decode_goal, saved.goals)),
            frozenset(map(_from_zero, saved.locked)),
            None if saved.stock is None else tuple(map(_decode_stocked, saved.stock)),
            saved.key,
            saved.title,
            saved.hints,
        )
        require_sense(puzzle)
    except InputError as cause:
        raise InputError("In “game”: {cause}", cause=cause) from None
    return puzzle


def _decode_stocked(saved: _Stocked) -> Stocked:
    return Stocked(decode_part({"sides": "WE", **saved.part}), saved.count, saved.any_value)


def _decode_goal(saved: _Goal) -> Goal:
    if isinstance(saved, _Mending):
        return Mending()
    cell = _from_zero(saved.cell)
    if isinstance(saved, _Switching):
        return Switching(cell, tuple(map(_from_zero, saved.switches)), saved.table)
    when = tuple(Setting(_from_zero(each.cell), each.set, each.to) for each in saved.when)
    if isinstance(saved, _Light):
        return Light(cell, saved.lit, when)
    return Measurement(cell, saved.measure, saved.least, saved.most, when)


def encode_puzzle(puzzle: CircuitPuzzle, parts: dict[Cell, Part]) -> SavedGame:
    stock = [_Stocked(encode_part(s.part), s.count, s.any_value) for s in puzzle.stock or ()]
    return SavedGame(
        list(map(_encode_goal, puzzle.goals)),
        sorted(map(_from_one, puzzle.locked)),
        None if puzzle.stock is None else stock,
        None if puzzle.start == parts else encode_cells(puzzle.start),
        puzzle.key,
        puzzle.title,
        puzzle.hints,
    )


def _encode_goal(goal: Goal) -> _Goal:
    if isinstance(goal, Mending):
        return _Mending()
    cell = _from_one(goal.cell)
    if isinstance(goal, Switching):
        return _Switching(cell, list(map(_from_one, goal.switches)), goal.table)
    when = [_Setting(_from_one(each.cell), each.knob, each.value) for each in goal.when]
    if isinstance(goal, Light):
        return _Light(cell, goal.is_lit, when)
    return _Measurement(cell, goal.measure, goal.least, goal.most, when)


def _from_zero(cell: Cell) -> Cell:
    return cell[0] - 1, cell[1] - 1


def _from_one(cell: Cell) -> Cell:
    return cell[0] + 1, cell[1] + 1

"""Circuits written as little pictures, for the examples."""

from typing import Any

from msgspec.structs import replace

from chalkgrid.solvers.circuit.checking import make_part
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit

_WIRES = {
    "─": "EW",
    "│": "NS",
    "┌": "ES",
    "┐": "SW",
    "└": "NE",
    "┘": "NW",
    "├": "NES",
    "┤": "NSW",
    "┬": "ESW",
    "┴": "NEW",
    "┼": "NESW",
    "╶": "E",
    "╴": "W",
    "╷": "S",
    "╵": "N",
}
_CROSSING = "╫"
_LYING = {"NS": "WE", "SN": "EW"}


def part(kind: str, sides: str = "NS", **fields: Any) -> Part:
    return make_part(kind, sides, **fields)


def sketch(picture: str, **legend: Part) -> Circuit:
    """Box-drawing signs are wires, dots are empty cells, and letters are the legend's parts.

    An upright part lies down, top to the left, where a wire meets it from the side.
    """
    lines = picture.split()
    parts = {}
    for row, line in enumerate(lines):
        for column, sign in enumerate(line):
            if sign in _WIRES:
                parts[row, column] = make_part("wire", _WIRES[sign])
            elif sign == _CROSSING:
                parts[row, column] = make_part("crossing")
            elif sign != ".":
                left, right = f".{line}."[column], f".{line}."[column + 2]
                lies = "E" in _WIRES.get(left, "") or "W" in _WIRES.get(right, "")
                sides = legend[sign].sides
                sides = _LYING.get(sides, sides) if lies else sides
                parts[row, column] = replace(legend[sign], sides=sides)
    return Circuit(len(lines), max(map(len, lines)), parts)

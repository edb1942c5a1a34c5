"""Parts and their cells, as a document spells them."""

from collections.abc import Mapping
from typing import Any, get_type_hints

import msgspec

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.circuit.checking import fields_of, make_part, no_such_field
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import at_cell
from chalkgrid.solvers.shared.run import Cell

Entry = dict[str, Any]

_TYPES: dict[str, Any] = {"part": str, **get_type_hints(Part)}


def decode_cells(entries: list[Entry]) -> dict[Cell, Part]:
    parts: dict[Cell, Part] = {}
    for number, fields in enumerate(entries, 1):
        row, column = fields.pop("row", None), fields.pop("column", None)
        if type(row) is not int or type(column) is not int:
            raise InputError("Entry {number} of “cells” needs a row and a column.", number=number)
        cell = row - 1, column - 1
        try:
            if cell in parts:
                raise InputError("There are two parts in one cell.")
            parts[cell] = decode_part(fields)
        except InputError as cause:
            raise at_cell(cell, cause) from None
    return parts


def decode_part(given: Entry) -> Part:
    kind = _typed("part", given.pop("part", ""))
    known = {"sides", *fields_of(kind)}
    for name in given:
        if name not in known:
            raise no_such_field(kind, name)
    fields = {name: _typed(name, value) for name, value in given.items()}
    return make_part(kind, fields.pop("sides", "").upper(), **fields)


def _typed(name: str, value: object) -> Any:
    try:
        return msgspec.convert(value, _TYPES[name])
    except msgspec.ValidationError:
        shown = excerpt(msgspec.json.encode(value).decode())
        raise InputError("“{field}” cannot be {value}.", field=name, value=shown) from None


def encode_cells(parts: Mapping[Cell, Part]) -> list[Entry]:
    return [
        {"row": row + 1, "column": column + 1, **encode_part(part)}
        for (row, column), part in sorted(parts.items())
    ]


def encode_part(part: Part) -> Entry:
    entry: Entry = {"part": part.kind}
    if part.kind != "crossing":
        entry["sides"] = part.sides
    for name, value in given_fields(part).items():
        entry[name] = int(value) if isinstance(value, float) and value.is_integer() else value
    if "closed" in fields_of(part.kind):
        entry["closed"] = part.closed
    return entry


def given_fields(part: Part) -> dict[str, Any]:
    values = ((name, getattr(part, name), usual) for name, usual in fields_of(part.kind).items())
    return {name: value for name, value, usual in values if value != usual}

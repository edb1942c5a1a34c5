"""The `problem` of a Circuit document."""

from typing import Any, get_type_hints

import msgspec

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.documents import decode, raw
from chalkgrid.solvers.circuit.checking import fields_of, make_part, no_such_field
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import (
    MOST_SIDE,
    Circuit,
    Method,
    Regime,
    at_cell,
    require_size,
)
from chalkgrid.solvers.shared.run import Cell

_MOST_BYTES = 4_000_000
_TYPES: dict[str, Any] = {"part": str, **get_type_hints(Part)}
_FIRST_VERSION = {
    "wire": "",
    "crossing": "",
    "ammeter": "",
    "voltmeter": "",
    "resistor": "ohms max_watts",
    "lamp": "ohms max_watts",
    "battery": "volts ohms",
    "switch": "closed flips",
    "capacitor": "farads max_volts",
    "inductor": "henries",
    "sine": "volts hertz ohms",
    "pulse": "volts hertz duty ohms",
    "diode": "saturation_amps emission ohms max_amps",
    "led": "saturation_amps emission ohms max_amps",
}
"""The parts and fields that format version 1 has."""


class _Problem(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    rows: int
    columns: int
    cells: list[dict[str, Any]]
    method: Method = "nodal"
    regime: Regime = "auto"
    step: float | None = None
    span: float | None = None


def decode_circuit(data: msgspec.Raw) -> Circuit:
    if len(data) > _MOST_BYTES:
        raise InputError("The circuit is too large for a board of {most} × {most}.", most=MOST_SIDE)
    saved = decode(data, _Problem)
    require_size(saved.rows, saved.columns)
    parts: dict[Cell, Part] = {}
    for number, fields in enumerate(saved.cells, 1):
        row, column = fields.pop("row", None), fields.pop("column", None)
        if type(row) is not int or type(column) is not int:
            raise InputError("Entry {number} of “cells” needs a row and a column.", number=number)
        cell = row - 1, column - 1
        try:
            if cell in parts:
                raise InputError("There are two parts in one cell.")
            parts[cell] = _part(fields)
        except InputError as cause:
            raise at_cell(cell, cause) from None
    return Circuit(
        saved.rows, saved.columns, parts, saved.method, saved.regime, saved.step, saved.span
    )


def _part(given: dict[str, Any]) -> Part:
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


def encode_circuit(circuit: Circuit) -> msgspec.Raw:
    cells = [_entry(cell, part) for cell, part in sorted(circuit.parts.items())]
    settings = circuit.method, circuit.regime, circuit.step, circuit.span
    return raw(_Problem(circuit.rows, circuit.columns, cells, *settings))


def _entry(cell: Cell, part: Part) -> dict[str, Any]:
    entry: dict[str, Any] = {"row": cell[0] + 1, "column": cell[1] + 1, "part": part.kind}
    if part.kind != "crossing":
        entry["sides"] = part.sides
    for name, value in _given(part).items():
        entry[name] = int(value) if isinstance(value, float) and value.is_integer() else value
    if "closed" in fields_of(part.kind):
        entry["closed"] = part.closed
    return entry


def _given(part: Part) -> dict[str, Any]:
    values = ((name, getattr(part, name), usual) for name, usual in fields_of(part.kind).items())
    return {name: value for name, value, usual in values if value != usual}


def version_of(circuit: Circuit) -> int:
    is_new = any(
        part.kind not in _FIRST_VERSION or _given(part).keys() - _FIRST_VERSION[part.kind].split()
        for part in set(circuit.parts.values())
    )
    return 2 if is_new else 1

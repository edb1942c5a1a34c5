"""The table of readings that a lab fills. It is kept with the circuit."""

from collections.abc import Mapping, Sequence
from math import isfinite
from typing import NamedTuple

import msgspec

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.circuit.parts import RANGES

MAX_READINGS = 200
MAX_COLUMNS = 12
_MAX_LETTERS = 30


class Column(NamedTuple):
    name: str
    """Of the meter or of the part with a slider; empty for the time."""
    field: str
    """The quantity, as a part's field names it: "amps", "volts", "ohms", "seconds"..."""


class Logbook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    columns: tuple[Column, ...] = ()
    rows: tuple[tuple[float | None, ...], ...] = ()

    def __post_init__(self) -> None:
        if len(self.rows) > MAX_READINGS or len(self.columns) > MAX_COLUMNS:
            raise InputError(
                "The table of readings holds at most {rows} rows and {columns} columns.",
                rows=MAX_READINGS,
                columns=MAX_COLUMNS,
            )
        for name, field in self.columns:
            if field not in RANGES or len(name) > _MAX_LETTERS or not name.isprintable():
                raise InputError("“{name}” is no column of readings.", name=excerpt(name + field))
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.columns) or not all(isfinite(value or 0) for value in row):
                raise InputError("Reading {number} does not fit its columns.", number=number)

    def added(self, taken: Sequence[Mapping[Column, float | None]]) -> "Logbook":
        """A meter that is new gets a column of its own, empty in the earlier rows."""
        rows = [*(dict(zip(self.columns, row, strict=True)) for row in self.rows), *taken]
        columns = tuple(dict.fromkeys(column for row in rows for column in row))
        return Logbook(columns, tuple(tuple(map(row.get, columns)) for row in rows))

    def without(self, numbers: set[int]) -> "Logbook":
        rows = tuple(row for number, row in enumerate(self.rows) if number not in numbers)
        return Logbook(self.columns, rows) if rows else Logbook()

    def points(self, across: int, up: int) -> list[tuple[float, float]]:
        pairs = ((row[across], row[up]) for row in self.rows)
        return [(x, y) for x, y in pairs if x is not None and y is not None]

"""The table of readings that a lab fills. It is kept with the circuit."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.circuit.parts import RANGES

MAX_READINGS = 200
MAX_COLUMNS = 12
MAX_VALUE = 1e100
_MAX_LETTERS = 30


class Column(NamedTuple):
    name: str
    """Of the meter or of the part with a slider; empty for the time."""
    field: str
    """The quantity, as a part's field names it: "amps", "volts", "ohms", "seconds"..."""


class Point(NamedTuple):
    x: float
    y: float
    x_error: float = 0
    y_error: float = 0


class Logbook(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    columns: tuple[Column, ...] = ()
    rows: tuple[tuple[float | None, ...], ...] = ()
    errors: tuple[tuple[float, ...], ...] = ()
    """Of each number in `rows`; 0 where none was written. Empty if no reading has one."""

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
        for number, row in (*enumerate(self.rows, 1), *enumerate(self.errors, 1)):
            if len(row) != len(self.columns) or not all(abs(v or 0) <= MAX_VALUE for v in row):
                raise InputError("Reading {number} does not fit its columns.", number=number)
        is_negative = any(error < 0 for row in self.errors for error in row)
        if is_negative or len(self.errors) not in (0, len(self.rows)):
            raise InputError("The errors do not fit the readings.")

    def error(self, row: int, column: int) -> float:
        return self.errors[row][column] if self.errors else 0

    def added(
        self, taken: Sequence[Mapping[Column, float | None]], errors: Mapping[Column, float] = {}
    ) -> "Logbook":
        """A meter that is new gets a column of its own, empty in the earlier rows."""
        rows = [*(dict(zip(self.columns, row, strict=True)) for row in self.rows), *taken]
        columns = tuple(dict.fromkeys(column for row in rows for column in row))
        earlier = (
            tuple(
                self.error(row, at) if at < len(self.columns) else 0 for at in range(len(columns))
            )
            for row in range(len(self.rows))
        )
        new = tuple(errors.get(column, 0) for column in columns)
        return Logbook(
            columns,
            tuple(tuple(map(row.get, columns)) for row in rows),
            (*earlier, *[new] * len(taken)) if errors or self.errors else (),
        )

    def without(self, numbers: set[int]) -> "Logbook":
        rows = tuple(row for number, row in enumerate(self.rows) if number not in numbers)
        errors = tuple(row for number, row in enumerate(self.errors) if number not in numbers)
        return Logbook(self.columns, rows, errors) if rows else Logbook()

    def points(self, across: int, up: int) -> list[Point]:
        return [
            Point(x, y, self.error(number, across), self.error(number, up))
            for number, row in enumerate(self.rows)
            if (x := row[across]) is not None and (y := row[up]) is not None
        ]

"""A pupil's work as plain data, which can be saved and judged again."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from chalkgrid.errors import InputError
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask

Numbers = NDArray[np.float64]
"""NaN where there is no number."""
Texts = tuple[tuple[str, ...], ...]

SheetMode = Literal["", "method", "formulas"]
"""What a problem runs in a spreadsheet: nothing, the teacher's method, or a pupil's formulas."""

MAX_WORKING_CELLS = 400_000
MAX_SHEET_CELLS = 2500
"""Of a board that is shown as a sheet."""
_MAX_INDEX = 10_000
_ERROR = re.compile(r"#[^\W\d_][\w/]+[!?]?|(Err|Ошибка):\d+")


class PupilWork(
    msgspec.Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True
):
    """A sheet, a paste or a program's variable, in which there may be tables."""

    cells: Texts
    """Rows that may differ in length. Numbers have a decimal point."""
    name: str = ""
    formulas: Texts = ()

    is_table: bool = False
    """It is known to be one table of the board's shape, so nothing is searched for."""
    asked: str = ""
    """The `style` of the table that a task asked for; any other is then wrong."""
    corner: Cell = (0, 0)
    """Where that one table begins."""
    prices_at: Cell | None = None
    """Where the board stands, if it is on this sheet. Its cells are not kept here."""
    refused: Cell | None = None
    """A formula, shown as its error, that keeps a workbook without values from being worked out."""

    def __post_init__(self) -> None:
        if not all(0 <= at <= _MAX_INDEX for at in (*self.corner, *(self.prices_at or ()))):
            raise InputError("A table of a pupil's work lies outside its sheet.")
        rows = (*self.cells, *self.formulas)
        height = max(len(self.cells), len(self.formulas))
        if height * max(map(len, rows), default=0) > MAX_WORKING_CELLS:
            raise InputError(
                "A pupil's work may have at most {limit} cells.", limit=MAX_WORKING_CELLS
            )

    @classmethod
    def blank(cls, rows: int, columns: int) -> Self:
        return cls((("",) * columns,) * rows, is_table=True)

    @classmethod
    def blank_sheet(cls, rows: int) -> "PupilWork":
        return cls((), is_table=True).on_sheet(rows)

    def on_sheet(self, rows: int) -> "PupilWork":
        """A bare table, moved under the prices of a board with so many rows."""
        if self.is_sheet or not self.is_table:
            return self
        top = table_top(rows)
        cells = ((),) * top + self.cells
        return PupilWork(cells, is_table=True, asked=self.asked, corner=(top, 0), prices_at=(0, 0))

    @property
    def is_sheet(self) -> bool:
        """Whether it is a table that was typed under the prices, where formulas can read them."""
        return self.is_table and self.prices_at is not None

    @cached_property
    def formula_cells(self) -> dict[Cell, str]:
        return {
            (row, column): formula
            for row, formulas in enumerate(self.formulas)
            for column, formula in enumerate(formulas)
            if formula
        }

    @cached_property
    def numbers(self) -> Numbers:
        numbers = np.full((len(self.cells), max(map(len, self.cells), default=0)), np.nan)
        for line, texts in zip(numbers, self.cells, strict=True):
            line[: len(texts)] = [_number(text) for text in texts]
        return numbers

    @cached_property
    def words(self) -> dict[Cell, str]:
        """The cells that hold something other than a number."""
        return {
            (row, column): text
            for row, (texts, blanks) in enumerate(
                zip(self.cells, np.isnan(self.numbers).tolist(), strict=True)
            )
            for column, text in enumerate(texts)
            if text and blanks[column]
        }

    @cached_property
    def errors(self) -> Mask:
        """The cells that show an error value, such as #REF!."""
        errors = np.zeros(self.numbers.shape, bool)
        for cell, text in self.words.items():
            errors[cell] = bool(_ERROR.fullmatch(text))
        return errors

    def text(self, cell: Cell) -> str:
        return _at(self.cells, cell)

    def formula(self, cell: Cell) -> str:
        return _at(self.formulas, cell)


def table_top(rows: int) -> int:
    """The row of a sheet on which the table begins, under prices that stand from A1."""
    return rows + 2


def with_texts(texts: Texts, changes: Mapping[Cell, str]) -> Texts:
    rows = [list(row) for row in texts]
    for (row, column), text in changes.items():
        rows += ([] for _ in range(row + 1 - len(rows)))
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text
    return tuple(map(tuple, rows))


def _at(texts: Texts, cell: Cell) -> str:
    row, column = cell
    return texts[row][column] if row < len(texts) and column < len(texts[row]) else ""


def _number(text: str) -> float:
    try:
        return float(text) if text else np.nan
    except ValueError:
        return np.nan


def cells_changed(before: Sequence[PupilWork], after: Sequence[PupilWork]) -> int:
    """At least: a sheet that differs counts with all its filled cells."""
    return sum(
        bool(text) for work in after if work not in before for row in work.cells for text in row
    )

"""A board as it was read, with an account of what was taken and what was left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.choices import Area
from chalkgrid.language import tr, trn
from chalkgrid.solvers.shared.board import MAX_SIDE, Board

MAX_TITLE_ROWS = 20
MAX_ROWS = MAX_SIDE + MAX_TITLE_ROWS + 1

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 200, 100


class SheetRow(NamedTuple):
    number: int
    cells: list[str]
    styles: Sequence[int]
    """For each cell, its borders, fill and flags, as `cell_styles` packs them."""
    formulas: Mapping[int, str] = {}
    """By their places among the cells."""


@dataclass
class Table:
    board: Board
    title_rows: int = 0
    size_line: bool = False
    empty_rows: int = 0
    decimal_commas: bool = False
    area: Area = field(default=Area(1, 1, 1, 1))
    has_more: bool = False
    """The file has cells beside or below the table, which were left out."""
    is_framed: bool = False
    """The board has a medium or heavier outer frame."""
    is_ruled: bool = False
    has_conditional_borders: bool = False
    thin_walls: bool = False
    free_cells: int = 0
    coloured_cells: int = 0
    """Those that hold numbers and were not blocked."""
    rounded: bool = False
    unsaved_formulas: int | None = None
    """The first row with formulas that have no saved values."""
    is_map: bool = False
    is_triangle: bool = False
    as_digits: bool = False
    may_be_digits: bool = False
    preview: list[list[str]] = field(default_factory=list)
    """The file's first cells, from A1."""
    sheet: str | None = None
    sheet_rows: list[SheetRow] | None = None
    """All of a small sheet, so that it need not be read again for a pupil's working."""
    sheets: list[str] = field(default_factory=list)
    """Every sheet of the workbook that has numbers."""

    def account(self) -> str:
        """What was read: “20 × 20, 50 walls, title row skipped”."""
        board, parts = self.board, []
        if len(self.sheets) > 1:
            name = excerpt(self.sheet or "", 40)
            parts.append(tr("sheet “{name}” of {count}", name=name, count=len(self.sheets)))
        if self.has_more:
            parts.append(tr("range {area}; other cells skipped", area=self.area.name))
        elif self.sheet is not None and self.area[:2] != (1, 1):
            row, column = self.area[:2]
            parts.append(tr("from row {row}, column {column}", row=row, column=column))
        if self.thin_walls:
            parts.append(trn("{n} wall in thin lines", "{n} walls in thin lines", board.wall_count))
        elif board.wall_count:
            parts.append(trn("{n} wall", "{n} walls", board.wall_count))
        if self.is_triangle:
            parts.append(tr("a triangle, from its top to its last row"))
        elif board.blocked_count:
            parts.append(trn("{n} blocked cell", "{n} blocked cells", board.blocked_count))
        if self.title_rows == 1:
            parts.append(tr("title row skipped"))
        elif self.title_rows:
            parts.append(trn("{n} title row skipped", "{n} title rows skipped", self.title_rows))
        if self.size_line:
            parts.append(tr("size line skipped"))
        if self.empty_rows:
            parts.append(trn("{n} empty row skipped", "{n} empty rows skipped", self.empty_rows))
        return ", ".join([f"{board.rows} × {board.columns}", *parts, *self._remarks()])

    def _remarks(self) -> list[str]:
        free, coloured, row = self.free_cells, self.coloured_cells, self.unsaved_formulas
        remarks = (
            (
                self.has_conditional_borders,
                tr("borders from conditional formatting were not read, so walls may be missing"),
            ),
            (self.decimal_commas, tr("decimal commas")),
            (self.is_ruled, tr("thin borders are not walls")),
            (free, trn("{n} empty cell pays nothing", "{n} empty cells pay nothing", free)),
            (
                coloured,
                trn(
                    "the colour of {n} cell is ignored",
                    "the colours of {n} cells are ignored",
                    coloured,
                ),
            ),
            (self.rounded, tr("rounded to six decimals")),
            (row, tr("row {row} has formulas without saved values", row=row)),
            (self.is_map, tr("a map, on which each step costs 1")),
            (self.as_digits, tr("each digit is a cell")),
            (self.may_be_digits and not self.as_digits, tr("these could also be rows of digits")),
        )
        return [text for applies, text in remarks if applies]


def no_table() -> InputError:
    return InputError("There is no table of numbers here.")


def add_to_preview(preview: list[list[str]], number: int, cells: list[str]) -> None:
    if number <= _PREVIEW_ROWS and any(cells):
        preview += ([] for _ in range(number - 1 - len(preview)))
        preview.append([excerpt(text.strip()) for text in cells[:_PREVIEW_COLUMNS]])

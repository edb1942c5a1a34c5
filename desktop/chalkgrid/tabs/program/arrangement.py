"""Where a table's keys stand on the board: as they are, wrapped into lines, or as queens."""

from typing import Any

from chalkgrid.solvers.program.table import Key, TracedTable
from chalkgrid.solvers.shared.run import Cell

_LONGEST_LINE = 12
_MAX_QUEENS = 30


class Arrangement:
    def __init__(self, table: TracedTable, as_queens: bool) -> None:
        self.table, (self.rows, self.columns) = table, table.shape
        self.is_chessboard = as_queens and max(table.shape) <= _MAX_QUEENS
        self.is_wrapped = table.is_flat and self.columns > _LONGEST_LINE and not self.is_chessboard
        self.lowest = 0
        """The number that stands for a queen's first row."""
        if self.is_wrapped:
            self.columns = 10 ** max(1, len(str(table.shape[1])) // 2)
            self.rows = -(-table.shape[1] // self.columns)
        elif self.is_chessboard and table.is_flat:
            placed = [write.value for write in table.writes if type(write.value) is int]
            self.lowest = int(max(placed, default=0) >= self.columns)
            self.rows = self.columns

    def key(self, cell: Cell) -> Key | None:
        at = cell[0] * self.columns + cell[1] if self.is_wrapped else cell[1]
        return (
            self.table.key((0 if self.table.is_flat else cell[0], at))
            if at < self.table.shape[1]
            else None
        )

    def cell(self, key: Key, value: Any = None) -> Cell | None:
        """On a flat chessboard, the value says in which row."""
        cell = self.table.cell(key)
        if cell and self.is_chessboard and self.table.is_flat:
            is_placed = type(value) is int and 0 <= value - self.lowest < self.rows
            return (value - self.lowest, cell[1]) if is_placed else None
        return divmod(cell[1], self.columns) if cell and self.is_wrapped else cell

    def row_name(self, row: int) -> str:
        if not self.table.is_flat:
            return str(self.table.axes[0][row])
        if self.is_chessboard:
            return str(row + self.lowest)
        return str(self.table.axes[1][row * self.columns]) if self.is_wrapped else ""

    def column_name(self, column: int) -> str:
        if self.is_wrapped:
            return f"+{column}" if isinstance(self.table.axes[1], range) else ""
        return str(self.table.axes[1][column])

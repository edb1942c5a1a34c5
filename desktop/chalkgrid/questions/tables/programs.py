"""The tables of working among those that a pupil's program fills."""

from collections.abc import Iterator, Sequence

from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.finding import judge
from chalkgrid.solvers.program.table import TracedTable, Write
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.working import MAX_WORKING_CELLS
from chalkgrid.solvers.shared.run import Cell


def judged(
    tables: Sequence[TracedTable], conventions: Sequence[Convention]
) -> Iterator[tuple[TracedTable, TableCheck]]:
    """The tables of working among a program's tables, whichever way up it keeps them."""
    for table in tables:
        if table.writes and table.numbers.size <= MAX_WORKING_CELLS:
            for verdict in judge([table.as_work()], conventions, any_way_up=True)[:1]:
                yield table, verdict


def write_of(table: TracedTable, verdict: TableCheck, cell: Cell) -> Write | None:
    """The write that gave a cell of the board its last value."""
    row, column = verdict.place(cell)
    time = (
        table.written_at(table.key((row, column)))
        if row < table.shape[0] and column < table.shape[1]
        else None
    )
    return None if time is None else table.writes[table.position(time) - 1]

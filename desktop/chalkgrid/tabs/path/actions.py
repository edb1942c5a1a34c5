"""What the user can do, from the board, the menu or a notice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.documents import raw
from chalkgrid.files.tables.table import Table
from chalkgrid.files.tables.text import read_text
from chalkgrid.language import tr
from chalkgrid.playback.player import END
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.board import START, Board
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.run import Cell, Report
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.topic import Example, load_topic
from chalkgrid.tabs.path.opening import OpenedTable, as_king_paths, open_table
from chalkgrid.tabs.path.view import OtherSheets, PathView, Traced
from chalkgrid.widgets.board.input import Block

PathTab = Tab[PathProblem, PathView, PathState]

_MOST_QUICK_LETTERS = 30_000
_MOST_KING_SIDE = 500
_MOST_SHEET_BUTTONS = 2


def change_board(
    tab: PathTab, make: Callable[[], Board], cell: Cell | None = None, gesture: object = None
) -> bool:
    return tab.attempt(lambda: tab.problem.with_board(make()), cell, gesture=gesture)


def set_aim(tab: PathTab, aim: tuple[bool, bool]) -> None:
    tab.edit(replace(tab.problem, exam=aim[0], maximize=aim[1]))


def trace(tab: PathTab, cell: Cell) -> None:
    """Show the best route from a solved cell."""
    state = tab.moment.state
    wanted = cell != START and state.is_solved(cell)
    tab.set_view(replace(tab.view, traced=Traced(cell, state.work) if wanted else None))


def paste(tab: PathTab, text: str, block: Block | None) -> None:
    """Lay a table over the selected cells or, with no block, make it the whole board."""

    def read(report: Report) -> Table:
        # A few cells from a spreadsheet never begin with a size, but a whole task may.
        try:
            return read_text(text, report, headings=False)
        except InputError:
            return read_text(text, report)

    tab.jobs.do(tr("Reading"), read, partial(_lay, tab, block), len(text) > _MOST_QUICK_LETTERS)


def _lay(tab: PathTab, block: Block | None, table: Table) -> None:
    board, piece = tab.problem.board, table.board

    def made() -> Board:
        if block is None:
            return piece
        if piece.size == 1 and piece.is_open:
            return edits.with_prices(board, *block, piece.price((0, 0)))
        resizing = (piece.rows, piece.columns) != (board.rows, board.columns)
        if resizing and len(block.rows) * len(block.columns) == board.size:
            return piece
        return edits.pasted(board, (block.rows[0], block.columns[0]), piece)

    if change_board(tab, made) and piece.size > 1:
        alone = Offer(tr("Keep only this table"), partial(_lay, tab, None, table))
        offers = [alone] if tab.problem.board.size > piece.size else []
        tab.notices.say(tr("Pasted: {account}.", account=table.account()), *offers)


def announce(tab: PathTab, opened: OpenedTable) -> None:
    """Say what was read, and offer the likely next steps."""
    tab.set_view(replace(tab.view, other_sheets=OtherSheets(opened.path, opened.other_sheets)))
    offers = sheet_offers(tab)
    if len(offers) > _MOST_SHEET_BUTTONS:
        offers = [Offer(tr("Other sheets"), choices=offers)]
    if opened.problem.board.wall_count:
        offers.insert(0, Offer(tr("Use exam rules"), partial(set_aim, tab, (True, False))))
    tab.notices.say(opened.summary, *offers)


def sheet_offers(tab: PathTab) -> list[Offer]:
    def show(other: OpenedTable) -> None:
        tab.open_example(Example("", lambda: other.problem))
        if tab.problem is other.problem:
            announce(tab, other)

    if tab.view.other_sheets is None:
        return []
    path, names = tab.view.other_sheets
    return [
        Offer(
            tr("Sheet “{name}”", name=excerpt(name)),
            partial(tab.jobs.start, tr("Reading"), partial(open_table, path, name), show),
        )
        for name in names
    ]


def open_in_kings(tab: PathTab) -> None:
    board = tab.problem.board
    if max(board.rows, board.columns) > _MOST_KING_SIDE:
        too_big = InputError("King Paths takes boards up to {side} × {side}.", side=_MOST_KING_SIDE)
        tab.notices.refuse(too_big)
        return
    make = partial(load_topic("kings").format.decode, raw(as_king_paths(board)))
    tab.open_example(Example("", make, position=END), "kings")

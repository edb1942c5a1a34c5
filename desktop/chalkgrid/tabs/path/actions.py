"""What the user can do, from the board, the menu or a notice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from chalkgrid.errors import InputError
from chalkgrid.files.documents import raw
from chalkgrid.files.tables.table import Table
from chalkgrid.files.tables.text import read_text
from chalkgrid.language import tr
from chalkgrid.playback.timeline import END
from chalkgrid.solvers.path import edits
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import TRIANGLE, Rules, place_at
from chalkgrid.solvers.path.state import PathState
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import Cell, Report
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.path.opening import as_king_paths
from chalkgrid.tabs.path.view import PathView, Traced
from chalkgrid.tabs.path.words.rules import FOUR
from chalkgrid.widgets.board.input import Block

PathTab = Tab[PathProblem, PathView, PathState]

_MAX_QUICK_LETTERS = 30_000
_MAX_KING_SIDE = 500


def change_board(
    tab: PathTab, make: Callable[[], Board], cell: Cell | None = None, gesture: object = None
) -> bool:
    return tab.attempt(lambda: tab.problem.with_board(make()), cell, gesture=gesture)


def use_exam_rules(tab: PathTab) -> None:
    """With the table that pupils write."""
    problem = tab.problem
    method = Method.ROWS if problem.is_small else Method.DIAGONALS
    rules = Rules() if problem.rules.go_round else problem.rules
    tab.attempt(lambda: replace(problem, method=method, exam=True, maximize=True, rules=rules))


def walk_the_maze(tab: PathTab) -> None:
    problem = tab.problem
    rules = replace(problem.rules, moves=FOUR)
    tab.attempt(
        lambda: replace(problem, method=Method.LEE, exam=False, maximize=False, rules=rules)
    )


def put_flag(tab: PathTab, is_start: bool, cell: Cell, gesture: object = None) -> None:
    """The other flag and the moves stay as they are."""
    problem = tab.problem
    flag = {"start" if is_start else "finish": place_at(cell, *problem.board.shape)}
    kept = {"finish": problem.finish, "moves": problem.rules.steps}
    tab.attempt(lambda: problem.but(**kept | flag), gesture=gesture)


def toggle_through(tab: PathTab, cell: Cell) -> None:
    """Make a cell the compulsory one, or an ordinary one again."""
    problem = tab.problem
    through = None if cell == problem.graph.through else place_at(cell, *problem.board.shape)
    tab.attempt(lambda: problem.but(through=through))


def trace(tab: PathTab, cell: Cell) -> None:
    """Show the best route from a solved cell."""
    state = tab.moment.state
    # The route of a start is the answer itself, or in a forward table no route at all.
    wanted = state.is_solved(cell) and state.costs.graph.start_cells != [cell]
    tab.set_view(replace(tab.view, traced=Traced(cell, state.work) if wanted else None))


def paste(tab: PathTab, text: str, block: Block | None) -> None:
    """Lay a table over the selected cells or, with no block, make it the whole board."""

    def read(report: Report) -> Table:
        # A few cells from a spreadsheet never begin with a size, but a whole task may.
        try:
            return read_text(text, report, headings=False)
        except InputError:
            return read_text(text, report)

    tab.jobs.do(tr("Reading"), read, partial(_lay, tab, block), len(text) > _MAX_QUICK_LETTERS)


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

    def changed() -> PathProblem:
        problem = tab.problem.with_board(laid := made())
        return replace(problem, rules=TRIANGLE) if laid is piece and table.is_triangle else problem

    if tab.attempt(changed) and piece.size > 1:
        alone = Offer(tr("Keep only this table"), partial(_lay, tab, None, table))
        offers = [alone] if tab.problem.board.size > piece.size else []
        tab.notices.say(tr("Pasted: {account}.", account=table.account()), *offers)


def open_in_kings(tab: PathTab) -> None:
    board = tab.problem.board
    if max(board.rows, board.columns) > _MAX_KING_SIDE:
        too_big = InputError("King Paths takes boards up to {side} × {side}.", side=_MAX_KING_SIDE)
        tab.notices.refuse(too_big)
        return
    try:
        journey = tab.classroom.topic_of("kings").format.decode(raw(as_king_paths(tab.problem)))
    except InputError as error:
        tab.notices.refuse(error)
    else:
        tab.open_example(Example("", lambda: journey, position=END), "kings")

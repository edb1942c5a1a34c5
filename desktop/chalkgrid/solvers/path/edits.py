"""Every way to change a board. Each gives a new board and leaves the old one for undo."""

from collections.abc import Iterable

import numpy as np

from chalkgrid.solvers.shared.board import UNIT, Board, require_size
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED


def with_price(board: Board, cell: Cell, price: int) -> Board:
    return with_prices(board, range(cell[0], cell[0] + 1), range(cell[1], cell[1] + 1), price)


def with_prices(board: Board, rows: range, columns: range, price: int) -> Board:
    """Give a block of cells one price, which also frees them."""
    block = np.s_[rows.start : rows.stop, columns.start : columns.stop]
    prices, obstacles = board.prices.copy(), board.obstacles
    prices[block] = price
    if (obstacles[block] >= BLOCKED).any():
        obstacles = obstacles.copy()
        obstacles[block] %= BLOCKED
    return Board(prices, obstacles)


def with_obstacle(board: Board, cells: Iterable[Cell], obstacle: int, present: bool) -> Board:
    """Put up or take down one kind of wall at some cells, or their blocks."""
    obstacles = board.obstacles.copy()
    for cell in cells:
        obstacles[cell] = obstacles.item(cell) & ~obstacle | obstacle * present
    return Board(board.prices, obstacles)


def resized(board: Board, rows: int, columns: int) -> Board:
    """Cut at the bottom and the right, or add cells of price 0 there."""
    require_size(rows, columns)
    kept = np.s_[: min(rows, board.rows), : min(columns, board.columns)]
    prices = np.zeros((rows, columns), np.int64)
    obstacles = np.zeros((rows, columns), np.uint8)
    prices[kept], obstacles[kept] = board.prices[kept], board.obstacles[kept]
    return Board(prices, obstacles)


def pasted(board: Board, corner: Cell, piece: Board) -> Board:
    """Lay prices and blocks over the board, which grows to hold them. Walls stay."""
    bottom, right = corner[0] + piece.rows, corner[1] + piece.columns
    grown = resized(board, max(board.rows, bottom), max(board.columns, right))
    prices, obstacles = grown.prices.copy(), grown.obstacles.copy()
    place = np.s_[corner[0] : bottom, corner[1] : right]
    prices[place] = piece.prices
    obstacles[place] = obstacles[place] % BLOCKED | piece.obstacles
    return Board(prices, obstacles)


def filled(board: Board, seed: int, lowest: int, highest: int) -> Board:
    """Whole prices at random. RandomState is frozen, so a seed means the same in every release."""
    low, high = sorted((lowest, highest))
    draws = np.random.RandomState(seed).randint(low, high + 1, board.prices.shape, np.int64)
    return Board(draws * UNIT, board.obstacles)

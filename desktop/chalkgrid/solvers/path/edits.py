"""Every way to change a board. Each gives a new board and leaves the old one for undo."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.waves import solve
from chalkgrid.solvers.shared.board import UNIT, Board, require_size
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, WALL_BELOW, WALL_RIGHT

_MAX_CORNERS_TRIED = 200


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


def with_corners_for(problem: PathProblem, runs: int, random: Random) -> PathProblem:
    """Wall corner starts into a fresh board: one for each run, and one to be left out."""
    for _ in range(_MAX_CORNERS_TRIED):
        if (count := _useful_starts(problem)) > runs:
            break
        with suppress(InputError):
            walled = replace(problem, board=_with_corner(problem, random))
            problem = walled if _useful_starts(walled) > count else problem
    if _useful_starts(problem) < runs:
        raise InputError("No fresh board with a route was found for these rules.")
    return problem.but(runs=runs)


def _useful_starts(problem: PathProblem) -> int:
    """Those from which a route leads."""
    return len(solve(problem).candidates()[0])


def _with_corner(problem: PathProblem, random: Random) -> Board:
    """Shut a cell off on each side that moves come from, with walls that run on past it."""
    board, moves = problem.board, problem.rules.steps
    row, column = (random.randrange(side // 4, side - side // 4) for side in board.shape)
    rights = {1 if move.right > 0 else -1 for move in moves if move.right}
    downs = {1 if move.down > 0 else -1 for move in moves if move.down}
    length = random.randint(1, 1 + min(board.shape) // 6)
    for right in rights:
        beside = [
            (row + down * at, column - (right > 0)) for down in downs or {0} for at in range(length)
        ]
        board = with_obstacle(board, filter(board.holds, beside), WALL_RIGHT, True)
    for down in downs:
        beside = [
            (row - (down > 0), column + right * at)
            for right in rights or {0}
            for at in range(length)
        ]
        board = with_obstacle(board, filter(board.holds, beside), WALL_BELOW, True)
    return board

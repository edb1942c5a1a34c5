"""A Cheapest Path document."""

import msgspec
import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.documents import decode, raw
from chalkgrid.files.tables.assembling import assemble
from chalkgrid.files.tables.rows import read_row, too_tall, too_wide
from chalkgrid.solvers.path.problem import Method, PathProblem, problem_on
from chalkgrid.solvers.path.rules import RULE_NAMES, Rules
from chalkgrid.solvers.shared.board import MAX_SIDE, UNIT, Board
from chalkgrid.solvers.shared.judging.working import PupilWork, SheetMode
from chalkgrid.solvers.shared.terrain import BLOCKED, Flags
from chalkgrid.tabs.frame.file_format import FileFormat
from chalkgrid.tabs.path.view import PathView

# One sign a cell. The place of a wall's sign is its two bits.
_WALL_SIGNS = b".|_J"
_BLOCK_SIGNS = b".#"
_MAX_ITEMS = MAX_SIDE * (MAX_SIDE + 3)
_LONGEST_ROW = 100 * MAX_SIDE


class _Saved(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    prices: list[msgspec.Raw]
    """Kept as written, row by row, so that they stay exact and never become millions of objects."""
    walls: list[str] = []
    blocked: list[str] = []
    method: Method | None = None
    maximize: bool = False
    count_start: bool = False
    exam: bool = False
    start: str | None = None
    finish: str | None = None
    moves: str | None = None
    score: str | None = None
    forbid: str | None = None
    through: str | None = None
    runs: int | None = None
    pupil_tables: tuple[PupilWork, ...] = msgspec.field(default=(), name="workings")
    sheet: SheetMode = ""


def encode_problem(problem: PathProblem) -> msgspec.Raw:
    board = problem.board
    whole = not any((row % UNIT).any() for row in board.prices)
    # A double prints as the shortest decimal that gives it, which for 15 digits is the price.
    prices = [raw((row // UNIT if whole else row / UNIT).tolist()) for row in board.prices]
    walls = _picture(board.obstacles % BLOCKED, _WALL_SIGNS)
    blocked = _picture(board.obstacles // BLOCKED, _BLOCK_SIGNS)
    saved = _Saved(
        prices, walls, blocked, problem.method, problem.maximize, problem.count_start, problem.exam
    )
    return raw(
        msgspec.structs.replace(
            saved, pupil_tables=problem.pupil_tables, sheet=problem.sheet, **problem.rules.spelled()
        )
    )


def decode_problem(data: msgspec.Raw) -> PathProblem:
    if bytes(data).count(b",") > _MAX_ITEMS:
        raise InputError("The board is larger than the limit of {side} × {side}.", side=MAX_SIDE)
    saved = decode(data, _Saved)
    if len(saved.prices) > MAX_SIDE:
        raise too_tall()
    rows = []
    for number, written in enumerate(saved.prices, 1):
        if len(written) > _LONGEST_ROW:
            raise too_wide(number)
        text = "".join(bytes(written).decode(errors="replace").split())
        row = read_row(number, text[1:-1].split(",")) if text.startswith("[") else None
        if row is None:
            raise InputError("Row {row} of the prices is not a list of numbers.", row=number)
        rows.append(row)
    prices = assemble(rows, headings=False).board.prices
    obstacles = _read_picture("walls", saved.walls, _WALL_SIGNS, prices.shape)
    obstacles += _read_picture("blocked", saved.blocked, _BLOCK_SIGNS, prices.shape) * BLOCKED
    board = Board(prices, obstacles)
    method = saved.method or problem_on(board).method
    rules = Rules().given({name: getattr(saved, name) for name in RULE_NAMES})
    return PathProblem(
        board,
        method,
        saved.maximize,
        saved.count_start,
        saved.exam,
        rules,
        saved.pupil_tables,
        saved.sheet,
    )


def _picture(codes: Flags, signs: bytes) -> list[str]:
    letters = np.frombuffer(signs, np.uint8)
    return [letters[row].tobytes().decode() for row in codes] if codes.any() else []


def _read_picture(name: str, lines: list[str], signs: bytes, shape: tuple[int, ...]) -> Flags:
    if not lines:
        return np.zeros(shape, np.uint8)
    rows, columns = shape
    content = "".join(lines).encode(errors="replace")
    fits = len(lines) == rows and all(len(line) == columns for line in lines)
    if not fits or content.translate(None, signs):
        raise InputError(
            "“{field}” must be a picture of {rows} × {columns} signs out of {signs}",
            field=name,
            rows=rows,
            columns=columns,
            signs=" ".join(signs.decode()),
        )
    codes = content.translate(bytes.maketrans(signs, bytes(range(len(signs)))))
    return np.frombuffer(codes, np.uint8).reshape(shape).copy()


FORMAT = FileFormat(encode_problem, decode_problem, PathView, from_one=["traced"])

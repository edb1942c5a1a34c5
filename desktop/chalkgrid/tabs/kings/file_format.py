"""A King Paths document: a journey, or a weighing where it has `weights`."""

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.documents import decode, raw
from chalkgrid.files.reading import MEGABYTE
from chalkgrid.solvers.kings.moves import CUSTOM
from chalkgrid.solvers.kings.problem import Fill, Journey, KingsProblem, Weighing, wall_between
from chalkgrid.solvers.shared.judging.working import PupilWork, SheetMode
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.file_format import FileFormat
from chalkgrid.tabs.kings.view import KingsView

# The largest board with every block and every wall takes 14 MB.
MAX_MEGABYTES = 16
MAX_BLOCKS = 250_000
MAX_WALLS = 500_000
_MAX_PATH_NUMBER = 10**4299
"""Python neither reads nor writes a number of more than 4,300 digits."""


class _Shape(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Move(_Shape):
    right: int
    up: int
    slides: bool = False


class _Journey(_Shape):
    columns: int
    rows: int
    piece: str | None = None
    moves: list[_Move] = []
    start: tuple[int, int] = (1, 1)
    target: tuple[int, int] | None = None
    blocks: list[tuple[int, int]] = []
    walls: list[tuple[tuple[int, int], tuple[int, int]]] = []
    under_diagonal: bool = False
    fill: Fill = "squares"
    pupil_tables: tuple[PupilWork, ...] = msgspec.field(default=(), name="workings")
    sheet: SheetMode = ""


class _Weighing(_Shape):
    weights: tuple[int, ...]
    mass: int | None = None
    pans: int = 1
    fill: Fill = "squares"


class _Kind(msgspec.Struct):
    weights: msgspec.Raw = msgspec.Raw()


def decode_problem(data: bytes | msgspec.Raw) -> KingsProblem:
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=MAX_MEGABYTES)
    if len(decode(data, _Kind).weights):
        scales = decode(data, _Weighing)
        mass = sum(scales.weights) if scales.mass is None else scales.mass
        return Weighing(scales.weights, mass, scales.pans, scales.fill)
    shape = decode(data, _Journey)
    if len(shape.blocks) > MAX_BLOCKS or len(shape.walls) > MAX_WALLS:
        raise InputError("The document lists more blocks or walls than the largest board holds.")
    default_piece = CUSTOM if shape.moves else "king2"
    return Journey(
        shape.columns,
        shape.rows,
        target=Square(*(shape.target or (shape.columns, shape.rows))),
        start=Square(*shape.start),
        piece=default_piece if shape.piece is None else shape.piece,
        own_moves=tuple(Move(move.right, move.up, move.slides) for move in shape.moves),
        blocks=frozenset(map(Square._make, shape.blocks)),
        walls=frozenset(wall_between(Square(*one), Square(*other)) for one, other in shape.walls),
        under_diagonal=shape.under_diagonal,
        fill=shape.fill,
        pupil_tables=shape.pupil_tables,
        sheet=shape.sheet,
    )


def encode_problem(problem: KingsProblem) -> msgspec.Raw:
    if isinstance(problem, Weighing):
        return raw(_Weighing(problem.weights, problem.mass, problem.pans, problem.fill))
    return raw(
        _Journey(
            problem.columns,
            problem.rows,
            problem.piece,
            [_Move(*move) for move in problem.own_moves],
            problem.start,
            problem.target,
            sorted(problem.blocks),
            sorted(problem.walls),
            problem.under_diagonal,
            problem.fill,
            problem.pupil_tables,
            problem.sheet,
        )
    )


FORMAT = FileFormat(
    encode_problem,
    decode_problem,
    KingsView,
    from_one=["path"],
    checks={"path": lambda rank: 0 <= rank < _MAX_PATH_NUMBER},
)

"""A Queens document."""

import msgspec

from chalkgrid.files.documents import decode, raw
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.file_format import FileFormat
from chalkgrid.tabs.queens.view import QueensView


class _Saved(msgspec.Struct, forbid_unknown_fields=True):
    size: int
    pins: list[Square] = []
    blocks: list[Square] = []


def encode_problem(problem: QueensProblem) -> msgspec.Raw:
    return raw(_Saved(problem.size, sorted(problem.pins), sorted(problem.blocks)))


def decode_problem(data: msgspec.Raw) -> QueensProblem:
    saved = decode(data, _Saved)
    return QueensProblem(saved.size, frozenset(saved.pins), frozenset(saved.blocks))


FORMAT = FileFormat(encode_problem, decode_problem, QueensView)

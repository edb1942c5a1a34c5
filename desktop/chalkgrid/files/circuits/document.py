"""The `problem` of a Circuit document."""

from pathlib import Path

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.cells import Entry, decode_cells, encode_cells
from chalkgrid.files.circuits.game import SavedGame, decode_puzzle, encode_puzzle
from chalkgrid.files.circuits.level import MAX_MEGABYTES, parse_level
from chalkgrid.files.documents import decode, is_document, raw, read_problem
from chalkgrid.files.reading import decode_text, read_bytes
from chalkgrid.solvers.circuit.problem import MAX_SIDE, Circuit, Method, Regime, require_size
from chalkgrid.solvers.circuit.readings import Logbook
from chalkgrid.solvers.circuit.sought import Alteration, parse_sought

_MAX_BYTES = 4_000_000
_SAVED_AS_THEY_ARE = "method", "regime", "step", "span", "fits_span", "change"


class _Problem(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    rows: int
    columns: int
    cells: list[Entry]
    method: Method = "nodal"
    regime: Regime = "auto"
    step: float | None = None
    span: float | None = None
    game: SavedGame | None = None
    readings: Logbook | None = None
    fits_span: bool = True
    find: tuple[str, ...] = ()
    change: Alteration | None = None


def decode_circuit(data: msgspec.Raw) -> Circuit:
    if len(data) > _MAX_BYTES:
        raise InputError("The circuit is too large for a board of {most} × {most}.", most=MAX_SIDE)
    saved = decode(data, _Problem)
    require_size(saved.rows, saved.columns)
    size, parts = (saved.rows, saved.columns), decode_cells(saved.cells)
    if saved.game is None and any(part.fault or part.spare for part in parts.values()):
        raise InputError("Only a level of the game has parts with a “fault”, or “spare” ones.")
    puzzle = decode_puzzle(saved.game, size, parts) if saved.game else None
    return Circuit(
        *size,
        parts,
        puzzle=puzzle,
        readings=saved.readings or Logbook(),
        find=tuple(map(parse_sought, saved.find)),
        **{name: getattr(saved, name) for name in _SAVED_AS_THEY_ARE},
    )


def encode_circuit(circuit: Circuit) -> msgspec.Raw:
    saved = _Problem(
        circuit.rows,
        circuit.columns,
        encode_cells(circuit.parts),
        game=encode_puzzle(circuit.puzzle, circuit.parts) if circuit.puzzle else None,
        readings=circuit.readings if circuit.readings.rows else None,
        find=tuple(map(str, circuit.find)),
        **{name: getattr(circuit, name) for name in _SAVED_AS_THEY_ARE},
    )
    return raw(saved)


def read_level(path: Path) -> Circuit:
    return parse_level(decode_text(read_bytes(path, MAX_MEGABYTES)))


def read_circuit(path: Path) -> Circuit:
    """From a document or a level file."""
    return decode_circuit(read_problem(path, "circuit")) if is_document(path) else read_level(path)

"""A circuit from either kind of file."""

from pathlib import Path

from chalkgrid.files.circuits.document import decode_circuit
from chalkgrid.files.circuits.level import MAX_MEGABYTES, parse_level
from chalkgrid.files.documents import is_document, read_problem
from chalkgrid.files.reading import decode_text, read_bytes
from chalkgrid.solvers.circuit.problem import Circuit


def read_level(path: Path) -> Circuit:
    return parse_level(decode_text(read_bytes(path, MAX_MEGABYTES)))


def read_circuit(path: Path) -> Circuit:
    return decode_circuit(read_problem(path, "circuit")) if is_document(path) else read_level(path)

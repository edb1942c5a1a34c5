"""A Circuit document. Its problem is spelt in `files/circuits`, beside levels and netlists."""

import re
from collections.abc import Iterable

from chalkgrid.files.circuits.document import decode_circuit, encode_circuit, version_of
from chalkgrid.solvers.circuit.network.solution import Terminal
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.tabs.circuit.view import QUANTITIES, CircuitView
from chalkgrid.tabs.frame.file_format import FileFormat, Spelling

_QUANTITIES = {quantity.letter: name for name, quantity in QUANTITIES.items()}
_MAX_LETTERS = 200


def _read_places(text: str) -> tuple[Terminal, ...]:
    """`2,3,N 4,1,E`: a row, a column and a letter."""
    found = (re.fullmatch(r"(\d+),(\d+),(.)", word) for word in text[:_MAX_LETTERS].split())
    return tuple(((int(place[1]) - 1, int(place[2]) - 1), place[3]) for place in found if place)


def _write_places(places: Iterable[Terminal]) -> str:
    return " ".join(f"{row + 1},{column + 1},{letter}" for (row, column), letter in places)


def _read_traces(text: str) -> tuple[Trace, ...]:
    places = _read_places(text)
    return tuple(Trace(cell, _QUANTITIES[what]) for cell, what in places if what in _QUANTITIES)


_SPELLINGS = {
    "lanes": Spelling(
        lambda text: tuple(cell for cell, _ in _read_places(text)),
        lambda lanes: _write_places((cell, "L") for cell in lanes),
    ),
    "probes": Spelling(_read_places, _write_places),
    "traces": Spelling(
        _read_traces,
        lambda traces: _write_places((t.cell, QUANTITIES[t.quantity].letter) for t in traces),
    ),
}
FORMAT = FileFormat(encode_circuit, decode_circuit, CircuitView, _SPELLINGS, version_of)

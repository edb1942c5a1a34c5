"""A Circuit document. Its problem is spelt in `files/circuits`, beside levels and netlists."""

from collections.abc import Collection, Sequence
from functools import partial

from chalkgrid.files.circuits.document import decode_circuit, encode_circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.view import QUANTITIES, CircuitView
from chalkgrid.tabs.frame.file_format import FileFormat

_MAX_PLACES = 50


def _are_known(names: Collection[str], places: Sequence[tuple[Cell, str]]) -> bool:
    return len(places) <= _MAX_PLACES and all(name in names for _, name in places)


FORMAT = FileFormat(
    encode_circuit,
    decode_circuit,
    CircuitView,
    from_one=["lanes", "probes", "traces"],
    checks={
        "lanes": lambda lanes: len(lanes) <= _MAX_PLACES,
        "probes": partial(_are_known, set("NESW")),
        "traces": partial(_are_known, QUANTITIES),
    },
)

import json

import msgspec
import pytest

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import decode_circuit, encode_circuit
from tests.levels import KEYS, level
from tests.solvers.circuit.answers import solved


@pytest.mark.parametrize("key", KEYS)
def test_a_level_comes_back_whole_from_its_document(key):
    for circuit in (level(key), solved(key)):
        assert decode_circuit(encode_circuit(circuit)) == circuit


def spoilt(**game):
    problem = json.loads(bytes(encode_circuit(level("torch"))))
    problem["game"] |= game
    return msgspec.Raw(json.dumps(problem).encode())


def reading(**fields):
    return [
        {"goal": "reading", "cell": [2, 5], "measure": "current", "least": 0, "most": 1} | fields
    ]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"goals": []}, "from 1 to 12 goals"),
        ({"goals": [{"goal": "light", "cell": [1, 1]}]}, "Goal 1: Row 1, column 1: There is no"),
        ({"goals": [{"goal": "light", "cell": [2, 1]}]}, "no lamp or LED"),
        ({"goals": [{"goal": "mending"}]}, "No part has a fault"),
        ({"goals": [{"goal": "switching", "cell": [2, 5], "switches": [[2, 1]]}]}, "no switch"),
        ({"goals": [{"goal": "switching", "cell": [2, 5], "switches": []}]}, "1 to 4"),
        (
            {
                "goals": [
                    {"goal": "switching", "cell": [2, 5], "switches": [[1, 3]], "table": [True]}
                ]
            },
            "2 entries",
        ),
        ({"goals": reading(least=2)}, "lower one first"),
        ({"goals": reading(measure="resistance")}, "at a source"),
        ({"goals": reading(when=[{"cell": [2, 5], "set": "lux", "to": 1}])}, "no field “lux”"),
        ({"locked": [[9, 9]]}, "Row 9, column 9"),
        ({"stock": [{"part": {"part": "resistor"}}]}, "needs “ohms”"),
        ({"stock": [{"part": {"part": "wire"}}]}, "other than a wire"),
        ({"hints": ["x" * 301]}, "300 letters"),
        ({"prize": 1}, "prize"),
    ],
)
def test_a_level_that_makes_no_sense_is_refused(game, message):
    with pytest.raises(InputError, match=message):
        decode_circuit(spoilt(**game))


def test_a_fault_needs_a_level():
    problem = json.loads(bytes(encode_circuit(level("garland"))))
    del problem["game"]
    with pytest.raises(InputError, match="Only a level"):
        decode_circuit(msgspec.Raw(json.dumps(problem).encode()))

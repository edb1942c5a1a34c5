import json
from math import exp

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import decode_circuit, encode_circuit, read_circuit
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.examples import textbook as examples
from chalkgrid.solvers.circuit.examples.sketch import part
from chalkgrid.solvers.circuit.kinds import KINDS
from chalkgrid.solvers.circuit.parts import RANGES
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.shared.run import finish
from tests.support import SAMPLES

FROZEN = SAMPLES / "version-1" / "circuit.chalkgrid"


def decoded(*cells, **problem):
    entries = [{"row": 2, "column": 3, "sides": "NS", **cell} for cell in cells]
    problem = {"rows": 3, "columns": 3, "cells": entries, **problem}
    return decode_circuit(msgspec.Raw(json.dumps(problem).encode()))


def test_the_frozen_sample_opens_to_its_answer_and_saves_unchanged():
    circuit = read_circuit(FROZEN)
    assert len({part.kind for part in circuit.parts.values()}) == 14
    assert finish(start(circuit)).solution.voltage((1, 2)) == pytest.approx(
        10 - 10 * exp(-1), rel=1e-4
    )
    assert decode_circuit(encode_circuit(circuit)) == circuit


def test_the_sample_bridge_is_the_example_with_a_resistor_for_its_galvanometer():
    plain = with_part(examples.bridge(), (2, 3), part("resistor", "WE", ohms=500))
    assert read_circuit(SAMPLES / "bridge.chalkgrid") == replace(plain, method="nodal")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([{"part": "transistor"}], "no part called “transistor”"),
        ([{"part": "resistor", "ohms": -5}], "cannot be negative"),
        ([{"part": "resistor"}], "needs “ohms”"),
        ([{"part": "resistor", "ohms": "4k7"}], "“ohms” cannot be"),
        ([{"part": "resistor", "ohms": True}], "“ohms” cannot be"),
        ([{"part": "resistor", "ohms": 1e300}], "must be from"),
        ([{"part": "battery", "volts": 9, "ohm": 1}], "no field “ohm”"),
        ([{"part": "wire", "closed": True}], "no field “closed”"),
        ([{"part": "wire"}, {"part": "wire"}], "two parts in one cell"),
        ([{"part": "wire", "sides": "NN"}], "different letters"),
        ([{"part": "lamp", "sides": "NSE", "ohms": 1}], "exactly two sides"),
        ([{"part": "pulse", "volts": 1, "hertz": 1, "duty": 50}], "“duty” must be from"),
        ([{"part": "switch", "flips": [2, 1]}], "must go up"),
    ],
)
def test_a_bad_part_is_named_with_its_cell(cells, message):
    with pytest.raises(InputError, match=f"Row 2, column 3: .*{message}"):
        decoded(*cells)


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ({"rows": 1}, "off the board"),
        ({"rows": 65}, "64"),
        ({"metod": "walk"}, "metod"),
        ({"step": 0}, "“step”"),
    ],
)
def test_a_bad_board_is_refused(problem, message):
    with pytest.raises(InputError, match=message):
        decoded({"part": "wire"}, **problem)


def test_too_many_changing_parts_are_refused():
    coils = [{"row": n // 20 + 1, "column": n % 20 + 1, "part": "diode"} for n in range(101)]
    with pytest.raises(InputError, match="at most 100"):
        decoded(*coils, rows=20, columns=20)


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("NESWx", max_size=4),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)
fields = st.dictionaries(
    st.sampled_from([*RANGES, "sides", "row", "closed", "flips", "name", "relay"]),
    anything,
    max_size=3,
)


@given(st.sampled_from(list(KINDS)) | anything, fields)
def test_any_cell_is_a_part_or_a_message(kind, given_fields):
    try:
        circuit = decoded({"part": kind, **given_fields})
    except InputError as error:
        assert str(error)
    else:
        assert decode_circuit(encode_circuit(circuit)) == circuit


def test_the_frozen_sample_of_version_two_has_every_new_part_and_saves_unchanged():
    circuit = read_circuit(SAMPLES / "version-2" / "circuit.chalkgrid")
    kinds = {part.kind for each in (circuit, read_circuit(FROZEN)) for part in each.parts.values()}
    assert kinds == KINDS.keys()
    assert decode_circuit(encode_circuit(circuit)) == circuit

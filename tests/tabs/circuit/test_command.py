import json
from math import exp

import pytest
from pytest import approx

from chalkgrid.cli import main
from chalkgrid.files.circuits.document import encode_circuit
from chalkgrid.files.documents import SavedDocument, encode
from chalkgrid.solvers.circuit import examples
from chalkgrid.solvers.circuit.sketch import part, sketch
from tests.support import SAMPLES, solve_json

PARTS = {"E": examples.BATTERY, "R": examples.resistor(1000), "C": part("capacitor", farads=1e-6)}


@pytest.fixture
def solve(tmp_path, capsys):
    def run(circuit, *arguments, status=0):
        path = tmp_path / "circuit.chalkgrid"
        path.write_bytes(encode(SavedDocument("circuit", encode_circuit(circuit))))
        assert main(["solve", "circuit", str(path), *arguments]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else out + err

    return run


def cell(answer, row, column):
    return next(each for each in answer["cells"] if (each["row"], each["column"]) == (row, column))


def test_the_level_from_the_real_command_line():
    answer = solve_json("circuit", SAMPLES / "article-level.txt")
    assert (answer["state"], answer["resistance"], answer["current"]) == ("ok", 500, 0.018)
    assert [each["current"] for each in answer["cells"]] == [0.018] * 12
    assert cell(answer, 1, 3)["arms"] == {"W": 0.018, "E": -0.018}
    assert cell(answer, 1, 3)["voltage"] == 9


def test_readable_answers_in_both_languages(solve):
    assert "68000/179" in solve(examples.bridge())
    assert "I = 23,69 мА" in solve(examples.bridge(), "--lang", "ru")


def test_faults_are_answers_without_numbers(solve):
    answer = solve(sketch("┌┐ E│ └┘", **PARTS), "--json")
    assert (answer["state"], answer["resistance"], answer["current"]) == ("short", None, None)
    assert cell(answer, 2, 1)["current"] is None
    assert len(answer["faults"][0]["loop"]) == 6
    answer = solve(sketch("┌╴ ER └┘", **PARTS), "--json")
    assert (answer["state"], answer["resistance"], answer["current"]) == ("open", None, 0)


def test_at_gives_a_moment_and_its_absence_the_settled_state(solve):
    circuit = sketch("┌R┐ E.C └─┘", **PARTS)
    assert cell(solve(circuit, "--json"), 2, 3)["voltage"] == 9
    assert cell(solve(circuit, "--json", "--at", "0"), 2, 3)["voltage"] == 0
    for spelling in ("0.001", "1ms", "0,001"):
        answer = solve(circuit, "--json", "--at", spelling)
        assert cell(answer, 2, 3)["voltage"] == approx(9 - 9 * exp(-1), rel=1e-5)
        assert answer["current"] == approx(0.009 * exp(-1), rel=1e-5)


def test_alternating_current_is_given_as_rms(solve):
    answer = solve(examples.low_pass(), "--json")
    assert answer["impedance"] == {"real": approx(1000), "imaginary": approx(-795.7747)}
    assert answer["current"] == cell(answer, 1, 2)["current"] == approx(10 / 2**0.5 / 1277.9896)
    assert sum(cell(answer, 1, 2)["arms"].values()) == 0


def test_a_circuit_without_a_steady_state_reports_the_end_of_its_span(solve):
    assert solve(examples.rectifier(), "--json")["time"] == 0.08


@pytest.mark.parametrize("time", ["-1", "soon", "1e30"])
def test_a_bad_moment_is_bad_input(solve, time):
    assert solve(examples.coil(), f"--at={time}", status=2).startswith("chalkgrid: --at: ")


def test_divergence_names_the_part_and_the_time(solve):
    circuit = sketch("┌┐ GD └┘", G=part("sine", volts=10, hertz=50), D=part("diode", ohms=0))
    message = solve(circuit, "--at", "0.01", status=2)
    assert "D1 in row 2, column 2" in message
    assert "µs" in message


def test_a_capacitor_keeps_the_charge_that_an_opened_switch_has_trapped(solve):
    switch = part("switch", closed=True, flips=(1.0,))
    answer = solve(sketch("┌S┐ E.C └R┘", **PARTS, S=switch), "--json")
    assert cell(answer, 2, 3)["voltage"] == approx(9)
    assert answer["time"] > 1

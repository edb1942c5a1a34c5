import csv
import json
from math import exp

import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.cli import main
from chalkgrid.files.circuits.document import encode_circuit
from chalkgrid.files.documents import SavedDocument, encode
from chalkgrid.solvers.circuit.examples import devices, stock, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from tests.solvers.circuit.boards import sample
from tests.support import SAMPLES, solve_json

PARTS = {"E": textbook.BATTERY, "R": textbook.resistor(1000), "C": part("capacitor", farads=1e-6)}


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
    assert "68000/179" in solve(textbook.bridge())
    assert "I = 23,69 мА" in solve(textbook.bridge(), "--lang", "ru")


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
    answer = solve(textbook.low_pass(), "--json")
    assert answer["impedance"] == {"real": approx(1000), "imaginary": approx(-795.7747)}
    assert answer["current"] == cell(answer, 1, 2)["current"] == approx(10 / 2**0.5 / 1277.9896)
    assert sum(cell(answer, 1, 2)["arms"].values()) == 0


def test_a_circuit_without_a_steady_state_reports_rms_at_the_end_of_its_span(solve):
    answer = solve(textbook.rectifier(), "--json")
    assert (answer["time"], answer["rms"]) == (0.08, True)


@pytest.mark.parametrize("time", ["-1", "soon", "1e30"])
def test_a_bad_moment_is_bad_input(solve, time):
    assert solve(textbook.coil(), f"--at={time}", status=2).startswith("chalkgrid: --at: ")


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


def test_parts_report_their_names_and_their_states(solve):
    answer = solve(devices.relay(), "--json", "--at", "0.01")
    assert (cell(answer, 2, 3)["name"], cell(answer, 2, 3)["pulled"]) == ("K1", True)
    assert (cell(answer, 1, 6)["name"], cell(answer, 1, 6)["closed"]) == ("K1.1", True)
    motor = sketch("┌┐ EM └┘", E=part("battery", volts=6), M=stock.MOTOR)
    assert cell(solve(motor, "--json"), 2, 2)["speed"] == approx(588.235)
    assert cell(solve(devices.solar_charger(), "--json"), 2, 7)["charge"] == 0.1


def test_a_given_name_stays_and_the_others_go_round_it(solve):
    legend = {"a": stock.resistor(1), "b": part("resistor", ohms=1, name="R1")}
    answer = solve(sketch("┌a┐ E.b └─┘", E=stock.BATTERY, **legend), "--json")
    assert (cell(answer, 1, 2)["name"], cell(answer, 2, 3)["name"]) == ("R2", "R1")


def test_a_followed_circuit_says_which_moment_it_shows(solve):
    assert solve(sample("led-and-capacitor")).startswith("t = 60 s")


def test_a_circuit_that_takes_hours_says_that_it_is_still_rising(solve):
    legend = {"G": part("pulse", volts=9, hertz=50), "C": part("capacitor", farads=10)}
    assert "still rising" in solve(sketch("┌R┐ G.C └─┘", R=PARTS["R"], **legend))
    assert solve(textbook.rectifier(), "--json")["settled"] is True


def test_a_multivibrator_has_no_settled_state_and_says_so(solve):
    assert "oscillates with a period of" in solve(devices.multivibrator())
    answer = solve(sample("relay-buzzer"), "--json")
    assert (answer["settled"], answer["period"]) == (False, approx(1.0986e-3, rel=1e-3))


def test_a_circuit_with_no_answer_names_the_part_and_the_time(solve):
    legend = {"S": part("switch", flips=(0.25,)), "N": part("gate", "WE", function="not")}
    message = solve(sketch("┌N┐ └S┘", **legend), status=2)
    assert "Stopped at 250" in message
    assert "G1 in row 1, column 2" in message


@pytest.fixture
def export(tmp_path, capsys, qapp):
    def run(circuit, suffix):
        path, output = tmp_path / "in.chalkgrid", tmp_path / f"out{suffix}"
        path.write_bytes(encode(SavedDocument("circuit", encode_circuit(circuit))))
        status = main(["export", str(path), str(output)])
        return status, output, capsys.readouterr().err

    return run


def test_an_export_goes_on_past_a_surge(export):
    status, output, _ = export(sample("export-stops"), ".csv")
    last = list(csv.DictReader(output.read_text("utf-8-sig").splitlines()))[-1]
    assert (status, float(last["t, s"])) == (0, 0.8)
    assert abs(float(last["U(C1), V"])) == approx(4.307, abs=1e-3)


def test_an_export_has_the_start_of_a_run_that_the_scope_cannot_hold(export):
    _, output, _ = export(replace(textbook.coil(), span=0.21, step=1e-5), ".csv")
    assert len(output.read_text().splitlines()) == 1 + 21_001


@pytest.mark.parametrize("suffix", [".csv", ".png", ".svg", ".gif"])
def test_an_export_of_a_run_that_stops_writes_nothing(export, suffix):
    circuit = sketch("┌┐ GD └┘", G=part("sine", volts=10, hertz=50), D=part("diode", ohms=0))
    status, output, message = export(circuit, suffix)
    assert (status, output.exists()) == (2, False)
    assert "D1 in row 2, column 2" in message

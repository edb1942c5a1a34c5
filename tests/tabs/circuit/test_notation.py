"""Circuits are written as a textbook writes them, and edits rename nothing."""

import pytest
from msgspec.structs import replace

from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.tabs.circuit.words.fields import title_lines
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import figures
from chalkgrid.tabs.circuit.words.results import trouble
from tests.solvers.circuit.boards import sample
from tests.support import SAMPLES, chalkgrid, solve_json

LEGEND = {
    "E": part("battery", volts=9),
    "B": part("battery", volts=9, ohms=1),
    "R": part("resistor", ohms=200),
    "H": part("lamp", ohms=200),
    "A": part("ammeter"),
    "V": part("voltmeter"),
    "S": part("switch"),
    "C": part("capacitor", farads=1e-3),
}


def board(picture):
    return sketch(picture, **LEGEND)


def working_of(name):
    return solve_json("circuit", SAMPLES / "circuits" / f"{name}.chalkgrid", "--working")["working"]


def test_a_source_has_an_emf_and_an_internal_resistance():
    assert working_of("internal-resistance")[:3] == [
        "R₁₂ = R₁ + R₂ = 6 Ω + 2 Ω = 8 Ω",
        "R + r = 8 Ω + 1 Ω = 9 Ω",
        "I = ℰ / (R + r) = 4.5 V / (8 Ω + 1 Ω) = 0.5 A",
    ]
    battery = sample("internal-resistance").parts[2, 0]
    assert list(map(breakable, title_lines(battery, "ℰ₁"))) == ["ℰ₁ = 4.5 V", "r = 1 Ω"]


def test_a_battery_that_is_charged_has_a_negative_current(driver):
    assert "I(ℰ₂) = −0.375 A" in working_of("two-batteries")
    driver.lay(sample("two-batteries"))
    driver.finish()
    assert driver.says() == "I(ℰ₁) = 2.25 A I(ℰ₂) = −0.375 A"
    assert driver.says("sentence").endswith("this battery is being charged.")


def test_a_moment_in_time_has_no_working():
    path = SAMPLES / "circuits" / "capacitor-below.chalkgrid"
    done = chalkgrid("solve", "circuit", path, "--working", "--at", "1ms")
    assert done.returncode == 2 and "steady state" in done.stderr


def test_russian_letters(russian):
    names = WrittenNames(board("┌S─H┐ E...R └───┘"))
    assert list(names.values()) == ["К₁", "Л₁", "ℰ₁", "R₁"]


def test_adding_moving_and_erasing_rename_nothing(driver):
    driver.lay(board("┌───R─┐ E.....R └─────┘"))
    driver.board.select((0, 1))
    driver.board.setFocus()
    driver.keys("O")
    assert driver.tab.problem.names == {(0, 1): "R3", (0, 4): "R1", (1, 0): "E1", (1, 6): "R2"}
    driver.take("select")
    driver.drag((0, 4), (2, 4))
    assert driver.tab.problem.names == {(0, 1): "R3", (1, 0): "E1", (1, 6): "R2", (2, 4): "R1"}
    driver.keys("Delete")
    assert driver.tab.problem.names == {(0, 1): "R3", (1, 0): "E1", (1, 6): "R2"}


def test_a_part_added_in_reading_order_stores_no_names(driver):
    driver.lay(board("┌─R─┐ E...│ └───┘"))
    driver.board.select((2, 2))
    driver.board.setFocus()
    driver.keys("O")
    assert driver.tab.problem.names[2, 2] == "R2"
    assert not any(part.name for part in driver.parts.values())


@pytest.mark.parametrize("key", ["A", "V", "K"])
@pytest.mark.parametrize("cell", [(0, 1), (2, 1), (1, 4)])
def test_a_meter_or_a_capacitor_faces_so_as_to_read_positive(driver, key, cell):
    driver.lay(board("┌─RS┐ E...│ └───┘"))
    driver.board.select(cell)
    driver.board.setFocus()
    driver.keys(key)
    circuit = driver.tab.problem
    closed = {(0, 3): replace(circuit.parts[0, 3], closed=True)}
    solution = solve_direct(replace(circuit, parts=circuit.parts | closed))
    assert (solution.through(cell) if key == "A" else solution.voltage(cell)) == pytest.approx(
        0.045 if key == "A" else 9
    )


def test_a_capacitors_charge_has_the_sign_of_its_voltage_and_its_energy_is_given():
    told = dict(figures(solve_direct(sample("capacitor-below")), (4, 3)))
    assert [breakable(told[letter]) for letter in "UqW"] == ["−9 V", "−900 µC", "4.05 mJ"]


@pytest.mark.parametrize(
    ("picture", "said"),
    [
        ("┌─V─┐ E...H └───┘", "The voltmeter V₁ is in series"),
        ("┌─┬─┐ E.A.H └─┴─┘", "the ammeter A₁ stands across ℰ₁"),
        ("┌─┬─┐ B.A.H └─┴─┘", "the ammeter A₁ stands across ℰ₁"),
        ("┌─┬S┐ E.V.H └─┴─┘", "close S₁"),
        ("┌─┐ E.V └─┘", "no closed path"),
    ],
)
def test_a_meter_in_the_wrong_place_is_named(picture, said):
    assert said in trouble(solve_direct(board(picture)))

"""The circuits of three school labs, drawn on an empty board as a hand draws them."""

from itertools import pairwise
from random import Random

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit
from pytest import approx

from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.network.traces import Trace
from chalkgrid.solvers.circuit.problem import Circuit
from tests.driver import LEFT, PLAIN

AMPS = 9 / (50 + 500)
"""The rheostat stands at half of 100 Ω, and the resistor has 500 Ω."""


def put(driver, **cells):
    for tool, cell in cells.items():
        driver.take(tool)
        driver.click(cell)


def reads(driver, kind):
    driver.settle()
    solution, (cell,) = driver.tab.moment.state.solution, driver.tab.problem.cells_of(kind)
    assert not driver.tab.problem.loose_ends()
    assert all(len(part.sides) > 1 for part in driver.parts.values())
    return solution.through(cell) if kind == "ammeter" else solution.voltage(cell)


def series_loop(driver):
    """On the board that Examples gives, with the meter put in before the battery."""
    driver.lay(textbook.empty())
    driver.drag((2, 0), (2, 6), (4, 6), (4, 0), (2, 0))
    put(driver, ammeter=(4, 5), resistor=(2, 3), rheostat=(3, 6), switch=(4, 1), battery=(4, 3))


@pytest.mark.parametrize(
    "leads",
    [
        [((2, 2), (0, 2), (0, 3)), ((2, 4), (0, 4), (0, 3))],
        [((2, 2), (0, 3)), ((2, 4), (0, 3))],
        [((2, 2.6), (0, 3)), ((2, 3.4), (0, 3))],
        [((2, 2.6), (0, 2.6)), ((2, 3.4), (0, 3.4))],
        [((2, 2.45), (0, 2.45)), ((2, 3.55), (0, 3.55))],
        [((2, 3), (0, 3)), ((2, 3), (0, 3))],
        [((0, 2.6), (2, 2)), ((0, 3.4), (2, 4))],
        [((0, 2.6), (2, 2.6)), ((0, 3.4), (2, 3.4))],
    ],
)
def test_two_leads_reach_a_voltmeter_however_they_are_dragged(driver, leads):
    series_loop(driver)
    put(driver, voltmeter=(0, 3))
    driver.take("wire")
    for lead in leads:
        driver.drag(*lead)
    assert (reads(driver, "ammeter"), reads(driver, "voltmeter")) == approx((AMPS, 500 * AMPS))
    assert len(driver.parts) == 16 + 5


def test_the_leads_may_come_before_the_voltmeter(driver):
    series_loop(driver)
    driver.take("wire")
    driver.drag((2, 2), (0, 2), (0, 4), (2, 4))
    put(driver, voltmeter=(0, 3))
    assert (reads(driver, "ammeter"), reads(driver, "voltmeter")) == approx((AMPS, 500 * AMPS))


@pytest.mark.parametrize(("cell", "volts"), [((2, 3), 500 * AMPS), ((4, 3), 9)])
def test_a_click_on_the_resistor_or_the_battery_puts_the_voltmeter_across_it(driver, cell, volts):
    series_loop(driver)
    put(driver, voltmeter=cell)
    assert (reads(driver, "ammeter"), reads(driver, "voltmeter")) == approx((AMPS, volts))


def test_the_parts_first_and_then_one_wire_through_them_all(driver):
    driver.lay(textbook.empty())
    put(driver, battery=(2, 2), switch=(0, 3), rheostat=(0, 5), ammeter=(2, 6), resistor=(4, 4))
    put(driver, voltmeter=(2, 0))
    driver.take("wire")
    driver.drag((2, 2), (0, 2), (0, 6), (4, 6), (4, 2), (2, 2))
    driver.drag((1.6, 2), (1.6, 0))
    driver.drag((2.4, 2), (2.4, 0))
    assert (reads(driver, "ammeter"), reads(driver, "voltmeter")) == approx((AMPS, 9))


@pytest.mark.parametrize("load", ["lamp", "diode"])
def test_a_potentiometer_feeds_a_load_with_both_meters(driver, load):
    driver.lay(textbook.empty())
    driver.drag((0, 0), (0, 2), (4, 2), (4, 0), (0, 0))
    put(driver, battery=(2, 0))
    driver.search("potentiometer")
    driver.click((2, 2))
    driver.drag((2, 2), (2, 3), (0, 3), (0, 4), (4, 4), (4, 2))
    put(driver, ammeter=(1, 3))
    driver.search(load)
    driver.click((2, 4))
    put(driver, voltmeter=(2, 4))
    amps, volts = reads(driver, "ammeter"), reads(driver, "voltmeter")
    # At its middle, 1 kΩ across 9 V is a source of 4.5 V behind 250 Ω.
    assert volts == approx(4.5 - 250 * amps)
    assert volts == (approx(100 * amps) if load == "lamp" else approx(0.72, abs=0.02))


def test_a_shaking_hand_draws_the_same_loop(driver):
    driver.lay(Circuit(5, 7, {}))
    corners, random = [(1, 1), (1, 5), (3, 5), (3, 1), (1, 1)], Random(1)
    driver.drag(*corners)
    steady = driver.parts
    driver.keys("Ctrl+Z")
    way = [
        tuple(
            a + (b - a) * n / 12 + random.uniform(-0.3, 0.3) + 0.3
            for a, b in zip(p, q, strict=True)
        )
        for p, q in pairwise(corners)
        for n in range(12)
    ]
    driver.drag((1, 1), *way, (1, 1))
    assert driver.parts == steady


def test_a_click_that_slips_over_the_edge_of_its_cell_is_still_a_click(driver):
    driver.take("lamp")
    driver.drag((2.4, 2), (1.9, 2), (1.45, 2))
    assert (driver.parts[2, 2].kind, (1, 2) in driver.parts) == ("lamp", False)


def test_a_double_click_with_another_part_in_hand_opens_the_value(driver):
    driver.take("ammeter")
    driver.click((0, 2))
    QTest.mouseDClick(driver.board.viewport(), LEFT, PLAIN, driver.point((0, 2)))
    driver.type("30")
    driver.keys("Return")
    assert (driver.parts[0, 2].kind, driver.parts[0, 2].ohms) == ("resistor", 30)


def test_a_dragged_part_stays_in_its_circuit(driver):
    driver.take("select")
    driver.drag((0, 2), (1, 2))
    assert (driver.parts[1, 2].kind, driver.says()) == ("resistor", "R = 500 Ω I = 18 mA")


def test_a_part_on_a_junction_is_refused_with_the_reason(driver):
    driver.lay(textbook.parallel())
    put(driver, resistor=(0, 2))
    assert "cut off a wire" in driver.says("notice")
    assert driver.tab.problem == textbook.parallel()


def test_a_right_click_offers_the_value_the_name_turning_and_deleting(driver):
    def rename():
        dialog = QApplication.activeModalWidget()
        QTest.keyClicks(dialog.findChild(QLineEdit), "Rx")
        dialog.accept()

    driver.offer((0, 2))["part_ohms_6"].trigger()
    name = driver.offer((0, 2))["part_name"]
    QTimer.singleShot(0, rename)
    name.trigger()
    driver.offer((0, 2))["part_rotate"].trigger()
    resistor = driver.parts[0, 2]
    assert (resistor.ohms, resistor.name, resistor.sides) == (6, "Rx", "NS")
    driver.offer((0, 2))["part_delete"].trigger()
    driver.offer((1, 0))["part_value"].trigger()
    driver.type("4.5")
    driver.keys("Return")
    assert ((0, 2) in driver.parts, driver.parts[1, 0].volts) == (False, 4.5)


def test_selecting_parts_leaves_the_traces_that_were_chosen(driver):
    driver.lay(textbook.charging())
    chosen = driver.tab.view.on(driver.tab.problem).traces
    for cell in [(0, 3), (1, 4), (1, 4), (1, 2), (1, 0)]:
        driver.click(cell)
    assert driver.tab.view.traces == (*chosen, Trace((1, 0), "voltage"))
    driver.offer((1, 0))["part_voltage"].trigger()
    driver.click((0, 3))
    assert driver.tab.view.traces == (*chosen, Trace((1, 0), "voltage"), Trace((0, 3), "voltage"))


def swept(driver):
    """The columns of the readings, after a sweep of the slider."""
    driver.panel("readings")
    driver.press(driver.find("sweep"))
    driver.settle()
    readings = driver.tab.problem.readings
    fields = [f"{column[0]} {column[1]}" for column in readings.columns]
    return dict(zip(fields, zip(*readings.rows, strict=True), strict=True))


def test_the_lab_on_the_emf_and_the_internal_resistance(driver):
    series_loop(driver)
    put(driver, voltmeter=(4, 3))
    driver.enter((4, 3), "4.5")
    driver.enter((4, 3), "1 ohm")
    driver.offer((4, 3))["part_hide"].trigger()
    columns = swept(driver)
    assert columns["V1 volts"] == approx([4.5 - amps for amps in columns["A1 amps"]], rel=1e-4)
    assert "ℰ = 4.5 V, r = 1 Ω" in " ".join(
        " ".join(driver.find("readings_graph").plotted.captions).split()
    )


@pytest.mark.parametrize(("tested", "bend"), [("resistor", 0), ("filament", -1), ("diode", 1)])
def test_the_labs_on_curves(driver, tested, bend):
    driver.lay(textbook.empty())
    driver.drag((2, 0), (2, 6), (4, 6), (4, 0), (2, 0))
    put(driver, battery=(3, 0), ammeter=(4, 5), resistor=(4, 2))
    driver.search(tested)
    driver.click((2, 3))
    put(driver, voltmeter=(2, 3))
    driver.offer((3, 0))["part_slider_volts"].trigger()
    columns = swept(driver)
    points = sorted(zip(columns["V1 volts"], columns["A1 amps"], strict=True))
    low, high = (amps / volts for volts, amps in (points[1], points[-1]))
    assert low > 0
    assert (high > 1.1 * low) - (high < 0.9 * low) == bend

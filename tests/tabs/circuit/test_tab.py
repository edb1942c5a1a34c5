"""The tab under real keys and clicks."""

import csv
from math import exp

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QPushButton
from pytest import approx

from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.tabs.circuit.panels import channels
from chalkgrid.tabs.circuit.tools import MIME_TYPE
from tests.driver import LEFT, PLAIN


def test_a_loop_has_its_current_on_every_cell(driver):
    driver.finish()
    assert driver.says() == "R = 500 Ω I = 18 mA"
    assert {driver.cell(cell) for cell in driver.parts} == {"18 mA"}
    assert "enters at the left" in driver.cell((0, 2), Qt.ItemDataRole.AccessibleTextRole)


def test_a_newcomer_builds_two_parallel_lamps(driver):
    driver.lay(textbook.empty())
    edits = len(driver.tab.document.history.past)
    driver.drag((1, 1), (1, 5), (3, 5), (3, 1), (1, 1))
    assert len(driver.tab.document.history.past) == edits + 1
    driver.take("battery")
    driver.click((2, 1))
    assert driver.says() == "Short circuit"
    driver.take("lamp")
    driver.click((2, 5))
    driver.click((2, 3))
    assert driver.says() == "R = 50 Ω I = 0.18 A"
    driver.keys("Ctrl+Z")
    assert driver.says() == "R = 100 Ω I = 90 mA"


def test_the_same_by_keyboard_alone(driver):
    driver.lay(textbook.empty())
    driver.board.setFocus()
    driver.keys(*(f"Ctrl+Shift+{way}" for way in ("Right", "Down", "Left", "Up") for _ in range(2)))
    driver.keys("Down", "E", "Right", "H", "Right", "H")
    assert driver.says() == "R = 50 Ω I = 0.18 A"
    driver.keys("Del", "Left", "F2")
    driver.type("4k7")
    driver.keys("Return")
    assert driver.says().startswith("R = 4.7 kΩ")
    assert driver.says("notice") == "H₁. Resistance: 4.7 kΩ"


def test_a_bad_value_is_refused_at_its_cell_and_the_old_one_stays(driver):
    driver.click((0, 2))
    driver.type("-5")
    driver.keys("Return")
    assert "negative" in driver.says("notice")
    assert (driver.tab.notices.current.cell, driver.parts[0, 2].ohms) == ((0, 2), 500)


def test_a_click_swaps_a_palette_resistor_but_spares_a_typed_value(driver):
    driver.resistor(200)
    driver.click((0, 2))
    assert driver.parts[0, 2].ohms == 200
    driver.type("330")
    driver.keys("Return")
    driver.click((0, 2))
    assert driver.parts[0, 2].ohms == 330


def test_dragging_back_unwinds_the_wire(driver):
    driver.lay(textbook.empty())
    driver.drag((0, 0), (0, 4), (0, 2))
    assert sorted(driver.parts) == [(0, 0), (0, 1), (0, 2)]


def test_a_click_flips_a_switch(driver):
    driver.lay(textbook.series())
    driver.click((2, 2))
    assert driver.says() == "Open circuit"
    assert "S₁" in driver.says("sentence")


def test_move_rotate_copy_paste_and_erase(driver):
    driver.take("select")
    driver.drag((0, 2), (1, 2), (2, 2))
    assert (driver.parts[0, 2].kind, driver.parts[2, 2].kind) == ("wire", "resistor")
    driver.keys("Alt+Left", "R")
    assert driver.says() == "Open circuit"
    driver.keys("R", "Ctrl+C", "Up", "Up", "Ctrl+V")
    assert driver.says() == "R = 1 kΩ I = 9 mA"
    driver.take("erase")
    driver.drag((0, 0), (0, 4))
    assert not [cell for cell in driver.parts if cell[0] == 0]


def test_a_part_dragged_from_the_palette_replaces_a_wire(driver):
    data, at, viewport = QMimeData(), driver.point((2, 2)), driver.board.viewport()
    data.setData(MIME_TYPE, b"resistor")
    driver.resistor(1000)
    copy = Qt.DropAction.CopyAction
    QApplication.sendEvent(viewport, QDragEnterEvent(at, copy, data, LEFT, PLAIN))
    QApplication.sendEvent(viewport, QDropEvent(QPointF(at), copy, data, LEFT, PLAIN))
    assert driver.says() == "R = 1.5 kΩ I = 6 mA"


def test_pointing_at_a_part_gives_its_figures(driver):
    driver.lay(textbook.divider())
    driver.hover(driver.board.viewport(), driver.point((3, 2)))
    figures = [phrase.replace("\xa0", " ") for phrase in driver.find("counters").figures]
    assert figures[:4] == ["U(R₂) = 3 V", "I(R₂) = 6 mA", "R(R₂) = 500 Ω", "P(R₂) = 18 mW"]
    assert figures[4:] == ["Q(R₂) = I²Rt = 1.08 J in 1 min"]


def test_probes_read_voltage_and_resistance(driver):
    driver.lay(textbook.divider())
    driver.take("probe")
    driver.click((2, 3))
    driver.click((4, 1))
    assert driver.says("result_detail") == "Probes: U = 3 V, R = 333.3 Ω (sources at 0 V)"
    driver.click((0, 1))
    driver.click((2, 3))
    assert driver.says("result_detail").startswith("Probes: U = 6 V")


def test_a_conflict_offers_internal_resistance(driver):
    driver.lay(sketch("┌───┐ E...F └───┘", E=textbook.BATTERY, F=part("battery", volts=6)))
    assert driver.says() == "Sources conflict"
    driver.press(
        next(b for b in driver.page.findChildren(QPushButton) if b.text().startswith("Give"))
    )
    assert driver.says() == "I(ℰ₁) = 1.5 A I(ℰ₂) = −1.5 A"


def test_the_part_panel_edits_every_value(driver):
    driver.click((1, 0))
    driver.panel("part")
    field = driver.find("value_ohms")
    field.setFocus()
    field.selectAll()
    driver.type("0,1 k")
    driver.keys("Return")
    assert driver.says() == "R + r = 600 Ω I = 15 mA"
    assert field.text() == "100\xa0Ω"


def test_the_part_panel_leaves_a_missing_rating_empty(driver):
    driver.board.select((0, 2))
    driver.panel("part")
    field = driver.find("value_max_watts")
    assert (field.text(), field.placeholderText()) == ("", "none")
    assert driver.find("value_name").placeholderText() == "R₁"
    field.setFocus()
    driver.type("2")
    driver.keys("Return")
    assert driver.parts[0, 2].max_watts == 2
    field.selectAll()
    driver.keys("Backspace", "Return")
    assert (driver.parts[0, 2].max_watts, field.text()) == (0, "")
    assert driver.says("notice").endswith("Rated power: none")


def test_a_wire_has_no_ends_to_swap(driver):
    driver.panel("part")
    for cell, has_ends in (((2, 2), False), ((1, 0), True)):
        assert ("part_reverse" in driver.offer(cell)) == has_ends
        driver.board.select(cell)
        driver.settle()
        assert driver.find("reverse_part").isVisible() == has_ends


def test_the_dots_move_only_while_they_are_seen(driver):
    driver.finish()
    before = driver.board.grab().toImage()
    driver.idle(80)
    assert driver.board.grab().toImage() != before
    driver.find("flow_off", QAction).trigger()
    driver.idle(250)
    assert not driver.tab.picture.moving(driver.tab.moment.state)


def test_the_scope_appears_only_in_time_and_its_cursor_is_the_timeline(driver):
    assert driver.find("panel_scope").isHidden()
    driver.lay(textbook.coil())
    scope = driver.page.panels.built["scope"]
    assert scope.isVisible()
    assert scope.readings.rows[1][:3] == ["I(L₁)", "89.4\xa0mA", "89.4\xa0mA"]
    scope.plot.repaint()
    frame, axis = scope.plot.frame, scope.plot.chart().across
    driver.press(scope.plot, QPointF(frame.left() + frame.width() * 0.1 / axis.high, 50).toPoint())
    assert driver.says() in ("t = 100 ms I(L₁) = 56.9 mA", "t = 101 ms I(L₁) = 57.2 mA")
    driver.click((0, 2))
    assert scope.readings.rows[-1][:2] in (["U(L₁)", "3.31\xa0V"], ["U(L₁)", "3.28\xa0V"])


def test_a_trace_shows_round_a_later_one_that_lies_on_it(driver):
    # The coil and the lamp carry the same current.
    driver.lay(textbook.coil())
    under, over = driver.page.panels.built["scope"].plot.chart().curves[-2:]
    assert under.weight >= 2 * over.weight


def test_after_a_short_circuit_the_listing_stays_on_the_line_that_gives_up(driver):
    driver.lay(replace(sketch("┌┐ E│ └┘", E=part("battery", volts=9)), method="nodal"))
    listing = driver.panel("code").code
    assert driver.says() == "Short circuit"
    assert "short or conflict" in listing.lines[listing.lit + 1]


def test_traces_are_saved_as_numbers_and_as_a_picture(driver, tmp_path, monkeypatch):
    driver.lay(textbook.coil())
    for name in ("traces.csv", "traces.png"):
        monkeypatch.setattr(channels, "ask_save_path", lambda *_, name=name: tmp_path / name)
        driver.press(driver.find("save_traces"))
        driver.settle()
    rows = list(csv.reader((tmp_path / "traces.csv").read_text().splitlines()))
    assert rows[0][:2] == ["t, s", "I(L1), A"]
    assert [float(each) for each in rows[101][:2]] == approx([0.1, 0.09 - 0.09 * exp(-1)], rel=1e-4)
    assert (tmp_path / "traces.png").read_bytes().startswith(b"\x89PNG")


def test_a_flip_in_time_goes_on_from_the_present_charge(driver):
    driver.lay(textbook.charging())
    driver.tab.player.seek(51)
    driver.click((0, 1))
    assert driver.says() == "t = 100 ms U(C₁) = 5.69 V"
    assert "S₁ opens" in driver.says("sentence")
    driver.act("to_end")
    driver.settle()
    assert driver.tab.moment.state.solution.voltage((1, 4)) == approx(5.689 * exp(-7), rel=1e-3)
    driver.click((0, 1))
    driver.wait(lambda: driver.tab.player.playing and driver.tab.moment.state.tick.time > 1.5)


def test_alternating_current_opens_settled_and_switch_on_is_one_click_away(driver):
    driver.lay(textbook.resonance())
    assert driver.says() == "Z = 32.58 Ω I = 0.217 A"
    voltages = [value for _, value, unit in driver.panel("phasors").phasors if unit == "V"]
    assert sum(voltages[1:]) == approx(voltages[0])
    response = driver.panel("response")
    driver.settle()
    assert "resonance at 159.2" in response.caption.text()
    driver.press(driver.find("from_switch_on"), QPointF(8, 12).toPoint())
    assert driver.says().startswith("t = ")
    assert "offset" in driver.says("hint")


def test_the_span_can_be_typed(driver):
    driver.lay(textbook.coil())
    driver.find("span").setFocus()
    driver.type("200ms")
    driver.keys("Return")
    assert driver.says().startswith("t = 200 ms")


def test_a_unit_typed_into_a_cell_chooses_the_field(driver):
    driver.lay(textbook.low_pass())
    driver.board.select((1, 0))
    driver.board.setFocus()
    driver.type("60 Hz")
    driver.keys("Return")
    assert (driver.parts[1, 0].volts, driver.parts[1, 0].hertz) == (10, 60)


def test_presenting_puts_the_traces_under_the_circuit(driver):
    driver.lay(textbook.coil())
    assert not driver.tab.picture.margins.bottom
    driver.keys("F5", "F8")
    assert driver.tab.picture.margins.bottom


def test_an_example_drops_the_probes_but_keeps_the_symbols(driver):
    driver.look(ansi=True, probes=[[[1, 1], "E"], [[3, 1], "E"]])
    assert len(driver.tab.view.probes) == 2
    driver.tab.open_example(driver.tab.topic.examples()[2])
    assert (driver.tab.view.ansi, driver.tab.view.probes) == (True, ())


def test_nonsense_options_are_ignored(driver):
    driver.lay(textbook.charging())
    nonsense = {
        "flow": 7,
        "probes": [[[9, 9], "N"], [[1, 1], "Q"]],
        "traces": [[[1, 1], "voltage"]],
        "ansi": "yes",
    }
    for name, value in nonsense.items():
        driver.look(**{name: value})
    assert driver.says().startswith("t = 1.5 s U(C₁)")

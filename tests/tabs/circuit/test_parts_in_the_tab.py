"""The palette, the parts that do things and the logic panels, under real keys and clicks."""

import csv
import json

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QPushButton, QWidget

from chalkgrid.solvers.circuit.examples import devices, stock, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.kinds import KINDS
from chalkgrid.tabs.circuit.drawing.labels import amps_text
from chalkgrid.tabs.circuit.drawing.scene import scene_of
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.panels import channels
from chalkgrid.tabs.circuit.tools import TOOLS
from tests.solvers.circuit.boards import sample
from tests.stage import painted_type
from tests.support import SAMPLES

DESCRIPTION = Qt.ItemDataRole.AccessibleTextRole


def visible(holder, prefix):
    names = (each.objectName() for each in holder.findChildren(QAbstractButton) if each.isVisible())
    return [name.removeprefix(prefix) for name in names if name.startswith(prefix)]


def test_every_kind_has_a_look_and_a_place_in_the_palette():
    assert LOOKS.keys() == KINDS.keys()
    assert {tool.part.kind for tool in TOOLS.values() if tool.part} == KINDS.keys() - {"wire"}


def test_a_beginner_sees_eight_kinds_and_can_search_for_the_rest(driver):
    shown = [TOOLS[name].part for name in visible(driver.page, "tool_")]
    assert len({each.kind for each in shown if each}) == 8
    driver.press(driver.find("all_parts"))
    drawer = driver.find("drawer")
    assert len(visible(drawer, "part_")) == sum(bool(tool.part) for tool in TOOLS.values())
    assert driver.window.geometry().contains(drawer.geometry())
    drawer.search.setText("sensor light")
    assert visible(drawer, "part_") == ["photoresistor"]
    driver.press(driver.find("part_photoresistor"))
    assert not drawer.isVisible()
    assert driver.find("tool_photoresistor").isChecked()
    driver.click((0, 2))
    assert driver.says() == "R = 10 kΩ I = 900 µA"


@pytest.mark.parametrize(
    ("words", "tool"), [("мотор", "motor"), ("Реле", "relay"), ("или", "gate_or"), ("npn", "npn")]
)
def test_the_search_knows_russian_words(russian, words, tool):
    russian.search(words)
    assert russian.tab.view.tool == tool


def test_every_part_can_be_put_down_changed_and_undone(driver):
    before = driver.tab.problem
    panel = driver.panel("part")
    for tool in filter(lambda tool: tool.part, TOOLS.values()):
        driver.tab.set_view(type(driver.tab.view)(panel="part", tool=tool.name))
        driver.click((2, 2))
        driver.settle()
        assert tool.part.kind in {each.kind for each in driver.parts.values()}
        assert driver.tab.moment.state.solution is not None, tool.name
        if driver.parts[2, 2].kind == tool.part.kind:
            fields = {
                each.objectName()[6:]
                for each in panel.findChildren(QWidget)
                if each.objectName().startswith("value_") and each.isVisible()
            }
            assert fields >= KINDS[tool.part.kind].fields.keys() - {"flips", "relay"}
        driver.keys("Ctrl+Z")
        assert driver.tab.problem == before


def test_a_transformer_is_put_down_as_one_thing_and_its_copy_is_another(driver):
    mains = part("sine", volts=220, hertz=50, rms=True)
    driver.lay(sketch("┌─┐┌─┐... G.││.V... └─┘└─┘...", G=mains, V=part("voltmeter")))
    driver.search("transformer")
    driver.click((1, 2))
    driver.settle()
    assert driver.cell((1, 5)) == "440 V"
    driver.enter((1, 3), "10")
    assert driver.cell((1, 5)) == "22 V"
    driver.board.select((1, 2), (1, 3))
    driver.keys("Ctrl+C")
    driver.board.select((1, 7))
    driver.keys("Ctrl+V")
    assert [driver.parts[1, column].core for column in (2, 3, 7, 8)] == ["T1", "T1", "T2", "T2"]


def test_a_contact_follows_its_relay_even_to_a_new_name(driver):
    driver.lay(replace(sketch("┌─┬─┐ E.│.H └─┴─┘", E=stock.BATTERY, H=stock.LAMP), regime="steady"))
    driver.search("relay")
    driver.click((1, 2))
    driver.search("contact")
    driver.click((0, 3))
    assert "closed" in driver.cell((0, 3), DESCRIPTION)
    driver.board.select((1, 2))
    driver.panel("part")
    driver.find("value_name").setFocus()
    driver.find("value_name").selectAll()
    driver.type("<b>Bell")
    driver.keys("Return")
    assert "<b>Bell.1" in driver.cell((0, 3), DESCRIPTION)
    assert driver.cell((1, 4)) == "90 mA"
    driver.enter((1, 0), "3")
    assert driver.cell((1, 4)) == "0 A"


def test_a_ground_goes_beside_a_wire_and_labels_pair_up(driver):
    driver.search("ground")
    driver.click((2, 2))
    assert (driver.parts[1, 2].kind, driver.says()) == ("ground", "R = 500 Ω I = 18 mA")
    driver.lay(sketch(".... E..H └──┘", E=stock.BATTERY, H=stock.LAMP))
    driver.search("label")
    driver.click((0, 0))
    driver.click((0, 3))
    assert driver.says() == "R = 100 Ω I = 90 mA"
    driver.enter((0, 3), "B")
    assert driver.says() == "Open circuit"


def test_a_value_that_makes_no_sense_is_refused_and_the_old_one_stays(driver):
    driver.example(devices.stabiliser)
    driver.enter((1, 2), "-3")
    assert "above zero" in driver.says("notice")
    assert driver.parts[1, 2].volts == 5.1


def test_the_night_light_does_what_its_line_says(driver):
    driver.example(devices.night_light)
    assert "Drag the slider" in driver.says("hint")
    assert driver.tab.moment.state.solution.current((2, 4)) > 0.01
    driver.enter((4, 2), "100")
    assert driver.says("sentence") == "Q₁ is off."


def test_a_click_works_either_staircase_switch(driver):
    driver.example(devices.staircase)
    lit = []
    for cell in ((1, 2), (1, 4), (1, 2)):
        driver.click(cell)
        lit.append(driver.cell((2, 6)))
    assert lit == ["0 A", "90 mA", "0 A"]


def test_the_fuse_melts_and_is_whole_again_after_going_back(driver):
    driver.example(devices.fuse)
    assert "melted" in driver.cell((0, 2), DESCRIPTION)
    driver.act("to_start")
    driver.act("next_milestone")
    assert driver.says("sentence") == "t = 2 s. S₁ closes."
    assert "melted" not in driver.cell((0, 2), DESCRIPTION)
    driver.act("next_milestone")
    assert driver.says("sentence").endswith("F₁ melts and breaks the circuit.")


def test_a_motor_is_seen_to_turn_even_with_no_dots(driver):
    driver.lay(sketch("┌─┐ E.M └─┘", E=part("battery", volts=6), M=stock.MOTOR), flow="off")
    driver.settle()
    before = driver.board.grab().toImage()
    driver.wait(lambda: driver.board.grab().toImage() != before)
    assert "M₁ turns at 58" in driver.says("sentence")


def test_a_small_current_after_a_surge_is_a_number(driver):
    driver.lay(sample("small-current"))
    driver.settle()
    assert "Current passes D₁" in driver.says("sentence")

    scene = scene_of(driver.tab.moment.state)
    assert amps_text(scene, scene.solution.current((1, 1))) == "42.1\xa0µA"


def test_the_code_panel_is_offered_only_with_a_true_listing(driver):
    driver.panel("code")
    driver.lay(textbook.rectifier())
    assert driver.find("panel_code").isHidden()
    assert driver.page.panels.current == "scope"
    driver.lay(textbook.coil())
    assert driver.page.panels.current == "code"


def test_the_examples_are_in_groups(driver):
    menu = driver.find("examples", QPushButton).menu()
    logic = next(action for action in menu.actions() if action.text() == "Logic")
    logic.menu().actions()[0].trigger()
    driver.settle()
    assert driver.tab.problem == devices.half_adder()


def test_the_lanes_follow_the_cursor_and_a_click_adds_one(driver, tmp_path, monkeypatch):
    driver.example(devices.half_adder)
    lanes = driver.find("lanes")
    assert lanes.accessibleDescription() == "A = 1; B = 1; S = 0; C = 1"
    driver.press(lanes, QPoint(round(0.4 * lanes.width()), 30))
    assert lanes.accessibleDescription() == "A = 0; B = 1; S = 1; C = 0"
    driver.click((1, 6))
    assert lanes.accessibleDescription().endswith("G₁ = 1")
    monkeypatch.setattr(channels, "ask_save_path", lambda *_: tmp_path / "lanes.csv")
    driver.press(driver.find("save_lanes"))
    driver.settle()
    rows = list(csv.reader((tmp_path / "lanes.csv").read_text().splitlines()))
    assert ["".join(row[1:]) for row in rows] == [
        "ABSCG1",
        "00000",
        "01101",
        "10101",
        "11010",
        "11010",
    ]


@pytest.mark.parametrize(
    ("make", "table"),
    [
        (devices.half_adder, "A B S C; 0 0 0 0; 0 1 1 0; 1 0 1 0; 1 1 0 1"),
        (devices.latch, "R S Q; 0 0 holds; 0 1 1; 1 0 0; 1 1 0"),
        (devices.staircase, "S₁ S₂ H₁; 0 0 1; 0 1 0; 1 0 0; 1 1 1"),
    ],
)
def test_truth_tables(driver, make, table):
    driver.example(make)
    panel = driver.panel("truth")
    driver.settle()
    assert panel.table.accessibleDescription() == table
    driver.keys("F7")
    assert panel.table.lines[1][-1] == "?"


def test_the_table_fills_as_the_switches_step_and_a_row_sets_them(driver):
    driver.example(devices.staircase)
    table = driver.panel("truth").table
    driver.settle()
    driver.press(table, QPoint(20, round(3.5 * table.line_height())))
    assert (driver.says(), table.current) == ("Open circuit", 3)
    driver.press(driver.find("step_through"))
    driver.wait(lambda: driver.tab.player.playing or driver.tab.player.at_end)
    driver.tab.player.pause()
    driver.tab.player.seek(75)
    driver.settle()
    assert [line[-1] for line in table.lines] == ["H₁", "1", "0", "?", "?"]
    driver.keys("Ctrl+Z", "Ctrl+Z")
    assert driver.tab.problem == devices.staircase()


def test_the_stage_has_lanes_under_a_logic_circuit_and_can_show_each_panel(driver):
    driver.example(devices.latch)
    driver.keys("F5", "F8")
    assert driver.tab.picture.margins.bottom
    assert driver.tab.view.shows_lanes(driver.tab.problem)
    driver.finish()
    painted = [words for words, _ in painted_type(driver.find("stage_board"))]
    assert {"Q", "R", "S", "4\xa0s"} <= set(painted)


def test_the_frozen_sample_of_version_two_opens_whole(driver):
    path = SAMPLES / "version-2" / "circuit.chalkgrid"
    driver.open(path)
    saved = json.loads(path.read_text())
    assert len(driver.parts) == len(saved["problem"]["cells"])
    assert saved["version"] == 2
    assert (driver.tab.view.lanes, driver.tab.view.traces[0].quantity) == (((0, 1),), "speed")
    driver.finish()
    assert driver.tab.moment.state.solution.report((1, 2))[1] == pytest.approx(376.120, abs=1e-3)

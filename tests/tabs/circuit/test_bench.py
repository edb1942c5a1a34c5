"""The lab bench, worked with real keys, clicks and fingers. Expected values are Ohm's law's."""

import csv
import json

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit, QTextEdit
from pytest import approx

from chalkgrid import cli
from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import decode_circuit, encode_circuit
from chalkgrid.solvers.circuit.checking import changed, make_part, values_of
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.examples import devices, labs, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.readings import MAX_READINGS, Column, Logbook
from chalkgrid.solvers.circuit.sliders import sliders_of, with_slider
from chalkgrid.tabs.circuit.drawing.slots import one_to_a_branch
from chalkgrid.tabs.circuit.examples import GALLERY
from chalkgrid.tabs.circuit.strip import strip_of, track_in
from chalkgrid.tabs.circuit.words.units import quantity
from tests.support import SAMPLES

RHEOSTAT, UNKNOWN = (2, 2), (1, 4)


def on_track(driver, share, board=None):
    """A place along the first slider, as the driver's cells count it."""
    room = (board or driver.board).grid.room_below
    box = next(iter(strip_of(driver.tab.problem, driver.tab.view, room).sliders.values()))
    left, right = track_in(box)
    cell = box.center().y() - 0.5, left + share * (right - left) - 0.5
    return board.grid.centre(cell).toPoint().toTuple() if board else cell


def with_digits(driver, lab):
    driver.example(lab)
    driver.press(driver.find("needles"), QPoint(8, 8))


def captions(driver):
    driver.settle()
    if not driver.tab.view.line:
        driver.press(driver.find("draw_line"))
    return [" ".join(each.split()) for each in driver.find("readings_graph").plotted.captions]


def saved_as(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    return path


def test_a_drag_of_the_slider_changes_the_current_and_is_one_undo(driver):
    with_digits(driver, labs.resistance)
    driver.drag(*(on_track(driver, share) for share in (0.5, 0.7, 1.04)))
    assert driver.says() == "I = 0.141 A U = 1.69 V"  # 4.5 V / (20 + 12) Ω
    driver.keys("Ctrl+Z")
    assert driver.parts[RHEOSTAT].position == 0.5


def test_the_rheostats_own_arrow_is_dragged_and_draws_no_wire(driver):
    with_digits(driver, labs.resistance)
    before = driver.parts.keys()
    driver.drag((1.83, 1.97), (1.5, 1.8), (1, 1))
    assert driver.parts[RHEOSTAT].position == 0
    assert driver.parts.keys() == before
    assert driver.says() == "I = 0.375 A U = 4.5 V"


def test_keys_slide_and_record(driver):
    with_digits(driver, labs.resistance)
    driver.board.setFocus()
    driver.keys("]", "]", "W", "[", "W")
    rows = driver.tab.problem.readings.rows
    assert rows == (approx((12, 4.5 / 24, 2.25)), approx((11, 4.5 / 23, 54 / 23), rel=1e-5))
    assert captions(driver)[-1] == "R = U / I = 12 Ω"
    driver.keys("Ctrl+Z")
    assert len(driver.tab.problem.readings.rows) == 1


def test_a_finger_drags_a_sensors_light_on_the_stage(driver):
    driver.example(devices.night_light)
    driver.keys("F5")
    driver.idle(0)
    stage = driver.find("stage_board")
    driver.touch(stage.viewport(), [on_track(driver, share, stage) for share in (0.2, 0.6, 1.05)])
    assert driver.parts[4, 2].lux == 1000
    assert driver.says("stage_sentence") == "Q₁ is off."
    driver.wait(driver.find("stage_controls").isVisible)
    knob = stage.viewport().mapToGlobal(QPoint(*on_track(driver, 1, stage)))
    buttons = driver.find("stage_controls")
    assert not buttons.rect().contains(buttons.mapFromGlobal(knob))


def test_the_emf_and_r_come_out_of_the_line(russian, tmp_path, monkeypatch):
    with_digits(russian, labs.emf_and_internal_resistance)
    russian.press(russian.find("sweep"))
    assert captions(russian) == ["U = 4,5 В − 1 Ом · I", "ℰ = 4,5 В, r = 1 Ом"]
    picture = saved_as(monkeypatch, tmp_path / "graph.png")
    russian.press(russian.find("save_readings"))
    russian.settle()
    image = QImage(str(picture))
    assert image.allGray()
    assert image.dotsPerMeterX() * 0.0254 == approx(300, abs=1)
    assert image.width() / image.dotsPerMeterX() == approx(0.16, abs=0.01)


def test_a_slope_that_includes_another_resistor_is_not_called_r(driver):
    bench = sketch(
        "┌R─A┬─┐ E...P.V └───┴─┘",
        E=part("battery", volts=4.5, ohms=1),
        R=part("resistor", ohms=2),
        P=part("rheostat", ohms=10),
        A=part("ammeter"),
        V=part("voltmeter"),
    )
    driver.lay(bench, panel="readings")
    driver.press(driver.find("sweep"))
    assert captions(driver) == ["U = 4.5 V − 3 Ω · I"]


def test_a_sweep_is_saved_as_numbers(driver, tmp_path, monkeypatch):
    driver.example(labs.resistor_curve)
    driver.press(driver.find("sweep"))
    assert captions(driver) == ["I = 0.05 A/V · U", "R = U / I = 20 Ω"]
    path = saved_as(monkeypatch, tmp_path / "readings.csv")
    driver.press(driver.find("save_readings"))
    driver.settle()
    head, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert head == ["ℰ₁, V", "I, A", "U, V"]
    assert [list(map(float, row)) for row in rows] == [
        approx([0.6 * n, 0.03 * n, 0.6 * n]) for n in range(11)
    ]


@pytest.mark.parametrize(
    ("lab", "last"), [(labs.lamp_curve, (0.3, 6)), (labs.diode_curve, (0.0325, 0.748))]
)
def test_a_lamp_and_a_diode_give_no_straight_line(driver, lab, last):
    driver.example(lab)
    driver.press(driver.find("sweep"))
    assert captions(driver) == ["The points do not lie on a straight line."]
    assert driver.tab.problem.readings.rows[-1][1:] == approx(last, rel=0.01)


def test_a_reading_in_time_has_its_moment_and_the_run_stays_there(driver):
    parts = {"R": part("resistor", ohms=1000), "C": part("capacitor", farads=1e-3)}
    bench = sketch("┌R┬┐ E.CV └─┴┘", E=part("battery", volts=10), V=part("voltmeter"), **parts)
    driver.lay(replace(bench, step=0.01, span=5), position=101, panel="readings")
    driver.press(driver.find("record"))
    assert driver.tab.problem.readings.rows == (approx((1, 6.3212), rel=1e-3),)
    assert driver.tab.moment.position == 101


def everything_written(driver):
    driver.settle()
    roles = Qt.ItemDataRole
    asked = roles.DisplayRole, roles.ToolTipRole, roles.AccessibleTextRole, roles.EditRole
    texts = [str(driver.cell(cell, role)) for cell in driver.parts for role in asked]
    for name in driver.page.panels.titles:
        driver.panel(name)
        for kind, text in ((QLabel, "text"), (QLineEdit, "text"), (QTextEdit, "toPlainText")):
            shown = (each for each in driver.page.findChildren(kind) if each.isVisible())
            texts += [getattr(each, text)() for each in shown]
    return " ".join(texts)


def test_a_listing_with_a_hidden_value_cannot_be_copied(driver):
    driver.act("copy_program")
    assert QGuiApplication.clipboard().text()
    QGuiApplication.clipboard().clear()
    driver.lay(labs.resistance())
    driver.act("copy_program")
    assert not QGuiApplication.clipboard().text()


def test_nothing_gives_a_hidden_value_away(driver):
    bench = labs.resistance()
    driver.lay(with_part(bench, UNKNOWN, changed(bench.parts[UNKNOWN], ohms=777, hidden=())))
    driver.board.select(UNKNOWN)
    assert "777" in everything_written(driver)
    driver.enter(UNKNOWN, "?")
    for _ in range(2):
        driver.press(driver.find("numbers"))
    assert driver.find("numbers").text() == "Meters only"
    for position in (0, 1):
        driver.tab.player.seek(position)
        written = everything_written(driver)
        assert "777" not in written
        assert "787" not in written  # The total.
    assert driver.cell((0, 0)) == ""
    assert driver.cell((0, 3)) == "5.718 mA"


@pytest.mark.parametrize("suffix", [".cir", ".csv", ".txt"])
def test_no_export_gives_a_hidden_value_away(tmp_path, capsys, suffix):
    source, target = SAMPLES / "version-2" / "lab.chalkgrid", tmp_path / f"out{suffix}"
    assert cli.main(["export", str(source), str(target)]) == 2
    assert "hidden values" in capsys.readouterr().err
    assert not target.exists()


def test_the_frozen_lab_opens_whole(driver):
    driver.open(SAMPLES / "version-2" / "lab.chalkgrid")
    assert driver.parts[1, 2].hidden == ("volts", "ohms")
    assert (driver.tab.view.meters_only, driver.tab.view.dials) == (True, True)
    assert [(s.field, s.least, s.most) for s in sliders_of(driver.tab.problem)] == [("ohms", 1, 20)]
    assert captions(driver)[-1] == "ℰ = 4.5 V, r = 1 Ω"


def test_a_circuit_without_the_bench_stores_no_readings():
    assert "readings" not in json.loads(bytes(encode_circuit(textbook.divider())))


@pytest.mark.parametrize(
    ("readings", "cause"),
    [
        ({"columns": [["A1", "amps"]], "rows": [[1, 2]]}, "Reading 1"),
        ({"columns": [["A1", "amps"]], "rows": [[1]], "errors": [[1, 2]]}, "Reading 1"),
        ({"columns": [["A1", "amps"]], "rows": [[1]], "errors": [[-1]]}, "The errors"),
        ({"columns": [["A1", "amps"]], "rows": [[1], [2]], "errors": [[1]]}, "The errors"),
        ({"columns": [["A1", "furlongs"]], "rows": [[1]]}, "furlongs"),
        ({"columns": [["A1", "amps"]], "rows": [[1]] * (MAX_READINGS + 1)}, "at most 200"),
    ],
)
def test_damaged_readings_are_refused_by_name(readings, cause):
    problem = {"rows": 3, "columns": 5, "cells": [], "readings": readings}
    with pytest.raises(InputError, match=cause):
        decode_circuit(json.dumps(problem).encode())


def test_a_new_meter_gets_a_column_of_its_own():
    amps, volts = Column("A1", "amps"), Column("V1", "volts")
    book = Logbook().added([{amps: 1}]).added([{volts: 3, amps: 2}])
    assert (book.columns, book.rows) == ((amps, volts), ((1, None), (2, 3)))


def test_any_value_of_any_example_can_get_a_slider_that_holds_it():
    boards = (make() for listed in GALLERY.values() for _, make, _ in listed)
    kinds = {each.kind: each for board in boards for each in board.parts.values()}
    for each in kinds.values():
        for field in values_of(each.kind):
            given = with_slider(each, field)
            assert given.slide_from <= getattr(each, field) <= given.slide_to or not getattr(
                each, field
            ), (each.kind, field)


def test_a_slider_must_fit_its_value():
    with pytest.raises(InputError, match="smaller value"):
        make_part("resistor", "NS", ohms=1, slider="ohms", slide_from=5, slide_to=2)
    with pytest.raises(InputError, match="farads"):
        make_part("resistor", "NS", ohms=1, hidden=("farads",))


@pytest.mark.parametrize(
    ("make", "branches"),
    [(textbook.one_loop, 1), (textbook.two_batteries, 3), (textbook.bridge, 6)],
)
def test_each_branch_has_one_number(make, branches):
    assert len(one_to_a_branch(make())) == branches


@pytest.mark.parametrize("sides", ["NS", "SN"])
def test_the_scope_shows_a_lamps_current_as_positive_however_it_was_drawn(driver, sides):
    coil = textbook.coil()
    driver.lay(with_part(coil, (1, 4), changed(coil.parts[1, 4], sides=sides)))
    rows = driver.page.panels.built["scope"].readings.rows
    assert [row[1] for row in rows if row[0] == "I(H₁)"] == ["89.4\xa0mA"]


def test_a_half_is_rounded_up():
    assert quantity(0.5625, "A", 3).split() == ["0.563", "A"]


def test_the_figure_is_cropped_grey_and_has_the_chosen_values(driver, tmp_path, monkeypatch):
    driver.lay(replace(textbook.one_loop(), rows=12, columns=9))
    driver.act("theme_dark")
    driver.act("figure")
    driver.press(driver.find("copy_figure"))
    image = QGuiApplication.clipboard().image()
    assert image.allGray()
    assert image.pixelColor(0, 0).name() == "#ffffff"
    assert image.width() / image.height() == approx(5 / 3, rel=0.12)
    driver.idle(10)
    driver.act("figure")
    driver.find("figure_values").item(0).setCheckState(Qt.CheckState.Unchecked)
    path = saved_as(monkeypatch, tmp_path / "figure.svg")
    driver.press(driver.find("save_figure"))
    driver.settle()
    drawing = " ".join(path.read_text().split())
    assert ">R₁<" in drawing
    assert "ℰ₁ = 9 V" in drawing
    assert "500 Ω" not in drawing
    assert "mA" not in drawing


def test_a_right_click_hides_a_value_and_shows_it_again(driver):
    driver.offer((0, 2))["part_hide"].trigger()
    assert driver.parts[0, 2].hidden == ("ohms",)
    assert "500" not in everything_written(driver)
    show = driver.offer((0, 2))["part_hide"]
    assert show.text() == "Show the value"
    show.trigger()
    assert driver.tab.problem == textbook.one_loop()


def test_a_right_click_gives_a_slider_whose_ends_are_in_the_part_panel(driver):
    driver.offer((1, 0))["part_slider_volts"].trigger()
    driver.offer((1, 0))["part_panel"].trigger()
    end = driver.find("value_slide_to")
    assert (end.isVisible(), " ".join(end.text().split())) == (True, "18 V")
    end.setFocus()
    end.selectAll()
    driver.type("25")
    driver.keys("Return")
    driver.drag(on_track(driver, 0.5), on_track(driver, 1))
    assert (driver.parts[1, 0].volts, driver.cell((0, 0))) == (25, "50 mA")
    driver.offer((1, 0))["part_slider_volts"].trigger()
    assert not sliders_of(driver.tab.problem)

"""The methods as a class sees them: on the board, in the panels and under Predict."""

import re
from itertools import pairwise
from math import exp, hypot

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF
from PySide6.QtWidgets import QPushButton
from pytest import approx

from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import BATTERY, resistor
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.transient.heat import heat_so_far
from chalkgrid.solvers.shared.run import finish
from chalkgrid.tabs.circuit.drawing.loops import place_rounds
from chalkgrid.tabs.circuit.drawing.scene import scene_of
from chalkgrid.tabs.circuit.topic import TOPIC
from chalkgrid.tabs.circuit.words.parts import heat_figure
from tests.support import ROOT, SAMPLES, hint_on, narrator_of, solve_json
from tests.tabs.circuit.test_words import sentences, states

SAMPLE = SAMPLES / "version-2" / "kirchhoff.chalkgrid"
DESCRIPTION = Qt.ItemDataRole.AccessibleTextRole


def by(method, make=textbook.two_batteries):
    return replace(make(), method=method)


def test_the_manual_shows_what_is_printed(tmp_path):
    manual = (ROOT / "docs" / "circuit-methods.md").read_text("utf-8")
    meshes = tmp_path / "mesh.chalkgrid"
    meshes.write_text(SAMPLE.read_text().replace('"kirchhoff"', '"mesh"'))
    printed = [solve_json("circuit", path, "--working")["working"] for path in (SAMPLE, meshes)]
    assert printed == [each.splitlines() for each in re.findall(r"```\n(.*?)```", manual, re.S)]


def test_internal_resistances_and_lamps_have_their_own_letters():
    legend = {
        "E": part("battery", volts=12, ohms=1),
        "F": part("battery", "SN", volts=6, ohms=0.5),
        "H": part("lamp", ohms=4),
    }
    circuit = replace(sketch("┌R┬─┐ E.H.F └─┴─┘", R=resistor(2), **legend), method="kirchhoff")
    told = "\n".join(sentences(circuit))
    assert "I₁(R₁ + r₁) + I₂R(H₁) = ℰ₁ ⇒ 3·I₁ + 4·I₂ = 12" in told
    assert "−I₂R(H₁) + I₃r₂ = ℰ₂ ⇒ −4·I₂ + 0.5·I₃ = 6" in told


def test_kirchhoffs_rules_on_the_board(driver):
    driver.open(SAMPLE)
    driver.act("to_start")
    for _ in range(7):
        driver.act("step_forward")
    assert [driver.cell(cell) for cell in ((0, 1), (0, 3))] == ["I₁ = 45 mA", "I₂ = −7.5 mA"]
    assert scene_of(driver.tab.moment.state).arrows[0, 3] == "W"
    assert "Loop 2:" in driver.panel("working").blackboard.accessibleDescription()
    driver.act("step_forward")
    assert driver.says("sentence").endswith("The battery ℰ₂ is being charged.")
    assert scene_of(driver.tab.moment.state).arrows[0, 3] == "E"


def test_series_and_parallel_redraws_the_board(driver):
    driver.act("flow_off")
    driver.lay(textbook.mixed(), 2)
    driver.settle()
    assert driver.cell((0, 3), DESCRIPTION).startswith("Resistor R₂₃₄, 300 Ω")
    assert "empty" in driver.cell((1, 2), DESCRIPTION)
    wire = driver.point((0.3, 2)) * driver.board.devicePixelRatio()
    driver.act("step_forward")
    driver.wait(lambda: driver.board.viewport().grab().toImage().pixelColor(wire).value() > 200)
    driver.finish()
    assert driver.board.viewport().grab().toImage().pixelColor(wire).value() < 200
    assert driver.cell((1, 2)) == "13.5 mA"


@pytest.mark.parametrize("make", [textbook.two_batteries, textbook.bridge, textbook.cube])
def test_each_round_arrow_lies_inside_its_loop_and_clear_of_the_wires(make):
    circuit = by("mesh", make)
    scene = scene_of(list(states(circuit))[1])
    loops = list(scene.loops.values())
    for loop, (x, y, radius) in zip(loops, place_rounds(circuit, loops, scene), strict=True):
        outline = QPolygonF([QPointF(column + 0.5, row + 0.5) for row, column in loop.route])
        assert outline.containsPoint(QPointF(x, y), Qt.FillRule.OddEvenFill)
        assert min(hypot(x - c - 0.5, y - r - 0.5) for r, c in circuit.parts) > radius


def questions(circuit):
    every, narrator = list(states(circuit)), narrator_of(TOPIC, circuit)
    return [each for pair in pairwise(every) for each in narrator.questions(*pair)]


@pytest.mark.parametrize(
    ("method", "answers"),
    [
        ("kirchhoff", ["3", "I₁ + I₂ = I₃", "+", "12", "−", "-6", "45 mA"]),
        ("mesh", ["2", "300", "12", "400", "−6 V", "0.045", "37.5m"]),
    ],
)
def test_predict_takes_the_right_answers_and_no_others(method, answers):
    for question, answer in zip(questions(by(method)), answers, strict=True):
        if question.kind == "choice":
            choices = enumerate(question.choices)
            assert [title for at, title in choices if not hint_on(question, choice=at)] == [answer]
        else:
            assert hint_on(question, answer) is None
            assert hint_on(question, "7")


def test_a_wrong_sign_is_named():
    assert "sign" in hint_on(questions(by("kirchhoff"))[-2], "6")


def test_an_equation_is_chosen_with_a_click(driver):
    driver.lay(by("kirchhoff"), 2)
    driver.settle()
    driver.act("predict")
    driver.act("step_forward")
    assert driver.says("sentence") == "Which holds at junction a?"
    buttons = {button.text(): button for button in driver.page.findChildren(QPushButton)}
    driver.press(buttons["I₁ + I₂ = I₃"])
    driver.wait(lambda: driver.tab.moment.position == 3)


def charged(**settings):
    legend = {"E": BATTERY, "R": resistor(100), "C": part("capacitor", farads=1e-3)}
    return finish(start(replace(sketch("┌R┐ E.C └─┘", **legend), **settings)))


@pytest.mark.parametrize("span", [0.05, 0.3, 2])
def test_charging_a_capacitor_gives_off_as_much_heat_as_it_stores(span):
    joules = 1e-3 * 9**2 / 2 * (1 - exp(-2 * span / 0.1))
    assert heat_so_far(charged(span=span), (0, 1)) == approx(joules, rel=1e-3)


def test_heat_that_the_moments_are_too_far_apart_for_is_left_out():
    assert heat_so_far(charged(span=100, step=1), (0, 1)) is None


def test_the_heat_of_alternating_current_and_of_a_source():
    source = part("sine", volts=10, hertz=50, ohms=1)
    circuit = sketch("┌R┐ G.│ └─┘", G=source, R=resistor(9))
    steady = finish(start(circuit))
    assert breakable(heat_figure(steady, (0, 1), "R")) == "Q(R) = I²Rt = 270 J in 1 min"
    assert breakable(heat_figure(steady, (1, 0), "G")) == "Q(G) = I²rt = 30 J in 1 min"
    timed = finish(start(replace(circuit, regime="switch-on", span=0.1)))
    assert breakable(heat_figure(timed, (0, 1), "R")) == "Q(R) = 0.45 J so far"
    assert breakable(heat_figure(timed, (1, 0), "G")) == "Q(G) = 50 mJ so far"


def test_every_method_can_be_chosen_in_the_window(driver):
    driver.example(textbook.two_batteries)
    box, chosen = driver.find("method"), []
    box.setFocus()
    driver.keys("Home")
    for _ in range(box.count()):
        chosen.append(driver.tab.problem.method)
        driver.keys("Down")
    assert chosen == ["auto", "walk", "reduction", "kirchhoff", "mesh", "nodal"]


@pytest.mark.parametrize("is_cleared", [False, True])
def test_a_new_board_gets_the_textbooks_solution_as_it_grows(driver, is_cleared):
    def put(key, cell):
        driver.board.select(cell)
        driver.board.setFocus()
        driver.keys(key)
        driver.finish()
        return driver.panel("working").blackboard.accessibleDescription()

    driver.example(textbook.two_batteries if is_cleared else textbook.empty)
    if is_cleared:
        driver.act("clear_board")
    driver.drag((0, 0), (0, 4), (2, 4), (2, 0), (0, 0))
    put("E", (1, 0))
    put("O", (0, 1))
    assert "R = R₁ + R₂ = 500 Ω + 500 Ω = 1 kΩ" in put("O", (1, 4))
    assert "are in parallel" in put("O", (1, 2))
    assert "Kirchhoff's first rule" in put("E", (0, 3))


def test_a_capacitor_in_time_has_its_steady_working_with_no_box_to_untick(driver):
    legend = {"a": resistor(3), "b": resistor(9), "C": part("capacitor", farads=2e-6)}
    driver.lay(sketch("┌a┬─┐ E.b.C └─┴─┘", E=part("battery", volts=12), **legend))
    blackboard = driver.panel("working").blackboard
    driver.settle()
    assert driver.tab.problem.analysis() == "transient"
    assert blackboard.accessibleDescription().endswith("Answer: q(C₁) = 18 µC; τ = 4.5 µs")

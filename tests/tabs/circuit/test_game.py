"""The game, played with the mouse."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from chalkgrid.language import set_language
from chalkgrid.solvers.circuit.examples import devices, textbook
from chalkgrid.solvers.circuit.game.judging import Miss, judge
from chalkgrid.tabs.circuit.words.goals import GoalWords
from tests.levels import level
from tests.solvers.circuit.answers import solved
from tests.support import SAMPLES
from tests.window.learner import build

WON = "Level complete!"


def play(driver, key):
    driver.lay(level(key), tool="wire")
    driver.settle()


def use(driver, number, *cells):
    driver.take(f"stock_{number}")
    for cell in cells:
        driver.click(cell)


def test_a_wrong_try_is_told_why_and_the_stock_runs_out(driver):
    play(driver, "series")
    driver.drag((1, 0), (0, 0), (0, 4), (2, 4), (2, 0), (1, 0))
    assert driver.says("sentence").endswith("H₁ is overloaded.")
    use(driver, 1, (0, 2), (2, 2))
    assert "No such part is left" in driver.says("notice")
    assert driver.says("sentence") == (
        "Goal: The total resistance is 1.3 kΩ. Now 600 Ω, which is too little."
    )
    assert driver.find("tool_stock_1").count == 0
    use(driver, 2, (0, 2))
    assert driver.find("tool_stock_1").count == 1
    driver.act("restart_level")
    assert driver.tab.problem == level("series")


def test_nothing_gets_round_the_locks_or_the_stock(driver):
    play(driver, "ohm")
    driver.take("erase")
    driver.drag((0, 0), (2, 0), (2, 4))
    driver.take("select")
    driver.drag((1, 4), (1, 3))
    driver.click((1, 0))
    driver.keys("R", "F", "Del", "Alt+Right", "H", "O", "Q", "Ctrl+C", "Right", "Ctrl+V", "H")
    driver.enter((1, 0), "20")
    driver.act("clear_board")
    assert not {"part_value", "part_rotate", "part_delete"} & driver.offer((1, 0)).keys()
    assert driver.tab.problem == level("ohm")
    use(driver, 0, (0, 2))
    driver.enter((0, 2), "470")
    assert driver.parts[0, 2].ohms == 200


def test_a_fault_shows_only_to_the_meters(driver):
    play(driver, "garland")
    told = [driver.cell(cell, Qt.ItemDataRole.AccessibleTextRole) for cell in [(2, 2), (2, 4)]]
    assert not any(sign in "".join(told) for sign in ("∞", "U =", "I ="))
    assert set(driver.page.panels.titles) == {"part"}
    assert driver.tab.moment.position == 1
    driver.take("probe")
    driver.click((2, 3))
    driver.click((2, 1))
    assert driver.says() == "Probes: U = 9 V"
    use(driver, 0, (2, 4), (2, 2))
    assert driver.says("sentence").endswith("The fault is still there.")
    driver.take("erase")
    driver.click((2, 4))
    use(driver, 0, (2, 2))
    assert driver.says() == WON


def test_a_level_is_not_complete_while_its_lamp_is_dark(driver):
    play(driver, "torch")
    build(driver, solved("torch"), lambda: driver.tab.problem)
    assert driver.says() != WON and driver.says("sentence").startswith("That should work")
    driver.click((0, 2))
    assert driver.says() == WON


def test_a_test_has_no_feedback(driver):
    play(driver, "ohm")
    driver.tab.set_view(replace(driver.tab.view, feedback=False))
    use(driver, 1, (0, 2))
    assert driver.says("sentence") == "Goal: The current in H₁ is from 14 mA to 16 mA."
    assert driver.says() != WON


@pytest.mark.parametrize(
    ("key", "language", "goals"),
    [
        ("any", "en", ["H₁ is off only when S₁ is open and S₂ is open"]),
        ("staircase", "en", ["Each of S₁ and S₂ turns H₁ on and off"]),
        (
            "rooms",
            "ru",
            ["Л₁ горит, только когда К₁ замкнут", "Л₂ горит, только когда К₁ замкнут и К₂ замкнут"],
        ),
    ],
)
def test_goals_in_words(key, language, goals):
    set_language(language)
    start = level(key)
    assert list(map(GoalWords(start, start.puzzle).goal, start.puzzle.goals)) == goals


def make(driver, circuit, fill):
    """Fill in the dialog and press Enter. What it objected to, if anything."""
    objections = []

    def answer():
        dialog = QApplication.activeModalWidget()
        try:
            fill(lambda name: dialog.findChild(QWidget, f"maker_{name}"))
            QTest.keyClick(dialog.findChild(QWidget, "maker_title"), Qt.Key.Key_Return)
            objections.append(dialog.findChild(QWidget, "maker_error").text())
        finally:
            dialog.close()

    driver.lay(circuit)
    QTimer.singleShot(0, answer)
    driver.act("make_level")
    return objections[0]


def test_a_teacher_makes_a_level_from_a_circuit_that_works(driver):
    def fill(field):
        QTest.keyClicks(field("title"), "<b>Divide</b>")
        QTest.keyClicks(field("extra"), "100; 4k7")

    assert make(driver, textbook.divider(), fill) == ""
    made = driver.tab.problem
    assert made.puzzle.title == "<b>Divide</b>"
    assert [each.part.ohms for each in made.puzzle.stock] == [100, 500, 1000, 4700]
    assert (set(made.parts), driver.tab.document.modified) == ({(2, 0), (3, 4)}, True)
    build(driver, textbook.divider().__replace__(puzzle=made.puzzle), lambda: driver.tab.problem)
    assert driver.says() == WON


def test_a_teacher_hides_a_fault(driver):
    assert make(driver, textbook.series(), lambda field: field("fault").setCurrentIndex(4)) == ""
    assert {c: p.fault for c, p in driver.parts.items() if p.fault} == {(0, 4): "short"}
    use(driver, 1, (0, 4))
    assert driver.says() == WON


def test_limits_that_the_circuit_itself_misses_are_refused(driver):
    said = make(driver, devices.stabiliser(), lambda field: field("most_0").setText("5"))
    assert "misses goal 1" in said
    assert driver.tab.problem == devices.stabiliser()


def test_a_saved_level_opens_where_it_was_left(driver):
    driver.open(SAMPLES / "version-2" / "circuit-level.chalkgrid")
    circuit = driver.tab.problem
    assert [miss and miss.reason for miss in judge(circuit, circuit.puzzle)] == [
        "faulty",
        None,
        "dark",
    ]


def test_a_goal_is_told_apart_from_what_happens_now(driver):
    play(driver, "loop")
    assert driver.says("sentence") == "Goal: H₁ is lit. Now H₁ is dark."


def test_a_goal_with_its_own_settings_is_not_told_as_the_board_stands_now():
    circuit = level("stabiliser")
    verdict = GoalWords(circuit, circuit.puzzle).verdict(
        goals := [goal for goal in circuit.puzzle.goals if goal.when][:1],
        [Miss("low", goals[0].cell, (), 3.0)],
    )
    assert verdict.hint.endswith("is open. In that case it is 3\xa0V, which is too little.")

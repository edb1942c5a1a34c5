"""The teacher chooses the question, and it drives Predict, tasks, worksheets and the command."""

import json
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from chalkgrid.cli import main
from chalkgrid.files.circuits.document import decode_circuit, encode_circuit
from chalkgrid.files.documents import SavedDocument, encode
from chalkgrid.language import set_language
from chalkgrid.questions.homework.files import read_homework
from chalkgrid.questions.homework.giving import questions_for
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.sought import Alteration, Sought
from chalkgrid.tabs.circuit.questions import QUESTIONS
from chalkgrid.topics import load_questions
from tests.solvers.circuit.test_trends import BRANCH, PARTS, asked
from tests.support import SAMPLES
from tests.window.homework import Pupil, add_task, give_out

R1, SWITCH, AMMETER = (0, 5), (1, 8), (0, 3)
CAPACITOR = sketch("┌a┬─┐ E.b.C └─┴─┘", **PARTS)
"""12 V over 1 + 2 + 6 Ω leave 8 V on 2 µF."""


def entries(driver, button):
    menu = driver.find(button).menu()
    menu.aboutToShow.emit()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return {each.objectName(): each for each in menu.findChildren(QAction)}


def choose(driver, button, name):
    entries(driver, button)[name].trigger()
    driver.settle()


def expected(circuit, **settings):
    question = QUESTIONS.ask(circuit, Brief("answer", settings))
    return [(each.label, " ".join(each.text.split())) for each in question.expected()]


def test_an_unknown_is_chosen_follows_its_part_and_is_undone(driver):
    driver.lay(sketch(BRANCH, **PARTS))
    driver.offer(R1)["find_P(R1)"].trigger()
    choose(driver, "find", "find_R")
    assert list(map(str, driver.tab.problem.find)) == ["P(R1)", "R"]
    assert decode_circuit(encode_circuit(driver.tab.problem)) == driver.tab.problem
    driver.page._actions.set_field(R1, "name", "Rx")
    assert str(driver.tab.problem.find[0]) == "P(Rx)"
    driver.click(R1)
    driver.keys("Del")
    assert driver.tab.problem.find == (Sought("R"),)
    driver.keys(*["Ctrl+Z"] * 4)
    assert driver.tab.problem.find == ()


def test_the_menu_starts_with_the_selected_part_and_asks_the_time_of_work(driver):
    driver.lay(sketch(BRANCH, **PARTS))
    driver.click(R1)
    offered = entries(driver, "find")
    assert driver.find("find").menu().actions()[0].text() == "Current in R₁\tI₁"
    assert "find_C" not in offered and "find_q(R1)" not in offered

    def type_the_time():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit).setText("10 s")
        dialog.accept()

    QTimer.singleShot(0, type_the_time)
    offered["find_W(R1)@60"].trigger()
    assert expected(driver.tab.problem) == [("Work of the current in R₁ in 10\xa0s", "35.56 J")]


def test_the_class_is_asked_the_chain_is_told_and_the_circuit_does_it(driver):
    driver.lay(sketch(BRANCH, **PARTS))
    choose(driver, "change", "change_S1")
    assert driver.says("sentence").startswith("The switch S₁ closes. Does each of these rise")
    assert driver.cell(AMMETER) == "1.333 A"
    told = []
    while not driver.tab.player.at_end:
        driver.act("step_forward")
        told.append(driver.says("sentence"))
    assert told[3:5] == [
        "R falls, so I = ℰ / (R + r) rises. The reading of A₁ rises.",
        "I rises, so U = ℰ − I·r falls. The reading of V₁ falls.",
    ]
    assert (driver.says(), driver.cell(AMMETER)) == ("I(A₁) rises; U(V₁) falls", "2.4 A")
    assert not driver.parts[SWITCH].closed
    driver.keys("Ctrl+Z")
    assert driver.tab.problem.change is None


def test_predict_asks_every_trend_first_and_names_the_belief(driver):
    driver.lay(asked(BRANCH))
    driver.act("predict")
    driver.act("step_forward")
    driver.act("step_forward")
    assert "reading of A₁" in driver.says("sentence")
    driver.press(driver.find("choice_2"))
    assert "only further along the current" in driver.text("verdict")
    driver.press(driver.find("choice_0"))
    assert "reading of V₁" in driver.says("sentence")


def test_a_trend_is_a_task_that_any_language_marks(launch, monkeypatch, tmp_path):
    teacher = launch("circuit")
    add_task(teacher, "circuit", asked(BRANCH), "answer")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (f"{tmp_path}/a.chalktasks", ""))
    give_out(teacher)
    pupil = Pupil(teacher, tmp_path / "a.chalktasks", "Ann")
    is_closed = any(cell.get("closed") for cell in pupil.turn_to(1)["cells"])
    pupil.push("answer_0_choice_2")
    pupil.push(f"answer_1_choice_{0 if is_closed else 1}")
    pupil.push("check_task")
    assert pupil.verdict.startswith("Reading of A₁. That would be so if a change acted only")
    handed = read_homework(pupil.saved().file)
    set_language("ru")
    (question,) = questions_for(handed.given, "Ann", load_questions)
    assert question.judge(handed.work[0].answer)[:3] == ("wrong", 0.5, "downstream")


def test_a_task_on_a_capacitor_asks_for_its_charge():
    assert expected(CAPACITOR) == [("Charge on C₁", "16 µC")]


def test_variants_ask_for_the_same_unknown_and_read_its_unit():
    circuit = replace(CAPACITOR, find=(Sought("q", "C1"), Sought("W", "C1")))
    question = QUESTIONS.ask(circuit, Brief("answer"))
    assert question.judge(question.typed("16 мкКл", "6.4e-5 J")).is_right
    other = question.another(Random(1))
    assert other.statement == question.statement and other.expected() != question.expected()


def test_alternating_current_asks_for_the_phase_shift():
    legend = {"R": part("resistor", ohms=40), "L": part("inductor", henries=0.0954930)}
    circuit = sketch("┌R┐ G.L └─┘", G=part("sine", volts=100, hertz=50, rms=True), **legend)
    assert [text for _, text in expected(circuit)] == ["50 Ω", "2 A", "36.87°"]


def test_a_task_of_an_earlier_release_keeps_its_questions():
    given = read_homework(SAMPLES / "version-2/homework/10A.chalktasks")
    kinds = [(task.tab, task.kind) for task in given.tasks]
    assert given.tasks[kinds.index(("circuit", "answer"))].options["asks_totals"]
    assert expected(textbook.divider(), asks_totals=True) == [
        ("Total resistance", "1.5 kΩ"),
        ("Current of the source", "6 mA"),
        ("Reading of V₁", "3 V"),
    ]


def test_r_turns_nothing_until_a_part_is_selected(opening):
    before = opening.tab.problem
    opening.board.setFocus()
    QTest.keyClick(opening.board, Qt.Key.Key_R)
    assert opening.tab.problem == before


@pytest.fixture
def solve(tmp_path, capsys):
    def run(circuit, *arguments, status=0):
        path = tmp_path / "circuit.chalkgrid"
        path.write_bytes(encode(SavedDocument("circuit", encode_circuit(circuit))))
        assert main(["solve", "circuit", str(path), *arguments]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else out + err

    return run


def test_the_command_gives_each_trend(solve):
    circuit = sketch(BRANCH, **PARTS)
    answer = solve(circuit, "--find", "I", "--find", "U(R2)", "--change", "S1", "--json")
    assert answer["found"] == [
        {"what": "I", "value": pytest.approx(4 / 3), "after": 2.4, "trend": "rises"},
        {"what": "U(R2)", "value": 8, "after": 4.8, "trend": "falls"},
    ]
    assert "so U = ℰ − I·r rises" in solve(circuit, "--change", "R1=4k", "--working")
    dimmer = sketch("┌P┐ I.H └─┘", P=part("rheostat", ohms=6), **PARTS)
    for value in ("R1=1", "R1=100%"):
        assert solve(dimmer, "--find", "I", "--change", value, "--json")["found"][0]["after"] == 1
    saved = replace(circuit, change=Alteration("S1"))
    assert [each["trend"] for each in solve(saved, "--json")["found"]] == ["rises", "falls"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("--change R9=1", "R9"),
        ("--change R1", "R1 is no switch"),
        ("--change R1=-2", "negative"),
        ("--change R1=many", "many"),
        ("--change S1=1", "S1 has no value"),
        ("--change S1 --at 1", "--at"),
        ("--change S1 --find q(R1)", "q(R1)"),
    ],
)
def test_the_command_refuses_a_change_that_does_not_fit(solve, arguments, named):
    assert named in solve(sketch(BRANCH, **PARTS), *arguments.split(), status=2)


def test_predict_asks_for_each_number_of_the_solution(driver):
    driver.lay(replace(CAPACITOR, find=(Sought("q", "C1"),), regime="steady"), 0)
    driver.act("predict")
    asked = []
    for answer in ("8", "1.33 A", "8", "16 µC"):
        while "= ?" not in driver.says("sentence"):
            driver.keys("PgDown")
        asked.append(driver.says("sentence").rpartition(": ")[2])
        position = driver.tab.moment.position
        driver.type(answer)
        driver.keys("Return")
        driver.wait(lambda position=position: driver.tab.moment.position > position, 5)
    assert asked == ["R = ?", "I = ?", "U₂ = ?", "q(C₁) = ? Type the unit too."]


def test_the_efficiency_follows_the_terminal_voltage(solve):
    told = solve(sketch(BRANCH, **PARTS), "--find", "eta", "--change", "S1", "--working")
    assert "U falls, so η = U / ℰ falls." in told


def test_variants_of_an_efficiency_do_not_keep_the_teachers_answer():
    circuit = replace(sketch(BRANCH, **PARTS), find=(Sought("η"), Sought("I")))
    question = QUESTIONS.ask(circuit, Brief("answer"))
    others = [question.another(Random(seed)).expected()[0] for seed in range(8)]
    assert others.count(question.expected()[0]) <= 1

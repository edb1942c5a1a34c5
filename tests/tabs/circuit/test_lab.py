"""A lab that the pupil does. The true readings are worked out here, by Ohm's law."""

import csv
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit
from pytest import approx

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import decode_circuit, encode_circuit
from chalkgrid.questions.answer import Answer, Number
from chalkgrid.questions.homework import giving
from chalkgrid.questions.homework.files import read_homework
from chalkgrid.questions.homework.marking import mark_homework
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.examples import labs, textbook
from chalkgrid.solvers.circuit.experiment import lab_variant
from chalkgrid.solvers.circuit.lab import fitted_line
from chalkgrid.solvers.circuit.readings import Point
from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.tabs.circuit.lab_question import lab_question
from chalkgrid.topics import load_questions, load_topic
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.export.worksheet import worksheet
from tests.tabs.circuit.test_bench import captions, everything_written, saved_as
from tests.window.homework import Pupil, add_task, give_out
from tests.window.test_export import pdf_pages

BATTERY, AMMETER = (1, 2), (0, 5)
SHARES = 0, 0.2, 0.5, 1


def true_readings(share, emf=4.5, inner=1):
    """In the lab on the emf, a 10 Ω rheostat is in series with 2 Ω."""
    amps = emf / (inner + 2 + 10 * share)
    return amps, emf - inner * amps


def as_read(share, emf=4.5, inner=1):
    """To the nearest mark, with the errors."""
    amps, volts = true_readings(share, emf, inner)
    return f"{round(amps, 1):g}", "0.05", f"{round(volts * 5) / 5:g}", "0.1"


def answer_to(question, rows, *results):
    bench = question.about.problem
    answer = question.typed(*results) if results else Answer()
    for share, texts in rows:
        written = list(map(Number.typed, texts, "AAVV"))
        answer = question.with_row(answer, sliders_of(bench)[0].moved(bench, share), written)
    return answer


def write(driver, texts):
    for name, text in zip(
        ("reading_0", "reading_error_0", "reading_1", "reading_error_1"), texts, strict=True
    ):
        field = driver.find(name, QLineEdit)
        field.setFocus()
        field.selectAll()
        driver.type(text)
    driver.keys("Return")


@pytest.fixture
def question():
    return lab_question(labs.emf_and_internal_resistance(), Brief("lab"))


def test_the_pupil_reads_the_needles_and_asks_for_the_line(driver, tmp_path, monkeypatch):
    driver.example(labs.emf_and_internal_resistance)
    assert "0.56" not in everything_written(driver)
    assert "3.9" not in everything_written(driver)
    driver.panel("readings")
    assert not driver.find("sweep").isVisible()
    write(driver, ("1.5", "0.05", "3", "0.1"))
    write(driver, ("500 mA", "0,05", "4", "0.1"))
    assert driver.find("readings_table").item(1, 1).text() == "0.50±0.05"
    assert driver.find("readings_graph").plotted.line is None
    # Each point may be off by 0.1 V + 1 Ω · 0.05 A, and the two are 1 A apart.
    assert captions(driver)[-1] == "ℰ = (4.5 ± 0.3) V, r = (1.0 ± 0.3) Ω"
    path = saved_as(monkeypatch, tmp_path / "readings.csv")
    driver.press(driver.find("save_readings"))
    driver.settle()
    head, first, _ = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert dict(zip(head, first, strict=True))["ΔU, V"] == "0.1"
    assert decode_circuit(bytes(encode_circuit(driver.tab.problem))) == driver.tab.problem
    driver.board.setFocus()
    driver.keys("Ctrl+Z")
    assert driver.tab.problem.readings.errors == ((0, 0.05, 0.1),)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [(("much", "0.05", "3", "0.1"), "“much”"), (("1", "0", "3", "0.1"), "more than zero")],
)
def test_what_is_no_reading_is_refused_and_stays_in_its_field(driver, texts, cause):
    driver.example(labs.emf_and_internal_resistance)
    write(driver, texts)
    assert cause in driver.tab.notices.current.text
    assert not driver.tab.problem.readings.rows
    assert driver.find("reading_0").text() == texts[0]


def test_a_reading_is_typed_on_the_stage(driver):
    driver.example(labs.emf_and_internal_resistance)
    driver.keys("F5")
    driver.idle(0)
    for field, text in zip(
        driver.find("stage_panel").findChildren(QLineEdit), as_read(0.5), strict=True
    ):
        driver.press(field)
        driver.type(text)
    driver.keys("Return")
    assert driver.tab.problem.readings.rows == ((5, 0.6, 4),)


def test_the_errors_of_a_line_are_the_most_that_its_points_can_move_it():
    points = [Point(x, 3 + 2 * x, 0, 0.1) for x in (1, 2, 4, 7)]
    lines = [
        fitted_line([Point(p.x, p.y + off) for p, off in zip(points, offs, strict=True)])
        for offs in product((-0.1, 0.1), repeat=4)
    ]
    line = fitted_line(points)
    assert line.slope_error == approx(max(each.slope for each in lines) - 2)
    assert line.intercept_error == approx(max(each.intercept for each in lines) - 3)


def test_honest_readings_and_their_line_are_right_on_every_variant():
    random = Random(1)
    benches = [lab_variant(labs.emf_and_internal_resistance(), random) for _ in range(10)]
    assert len({bench.parts[BATTERY] for bench in benches}) > 5
    for bench in benches:
        question, battery = lab_question(bench, Brief("lab")), bench.parts[BATTERY]
        rows = [(s / 10, as_read(s / 10, battery.volts, battery.ohms)) for s in range(11)]
        rows = [row for row in rows if true_readings(row[0], battery.volts, battery.ohms)[0] < 2]
        rows = [row for row in rows if float(row[1][2]) < 6]
        (i1, _, u1, _), (i2, _, u2, _) = (map(float, rows[end][1]) for end in (0, -1))
        inner = (u2 - u1) / (i1 - i2)
        answer = answer_to(question, rows, f"{u2 + inner * i2:.3f}", f"{inner:.3f}")
        assert question.judge(answer).is_right, battery


@pytest.mark.parametrize(
    ("texts", "reason", "words"),
    [
        # The needles stand at 0.9 A and 3.6 V.
        (("9", "0.05", "3.6", "0.1"), "reading", "number of divisions"),
        (("0.9 mA", "0.05", "3.6", "0.1"), "reading", "Check the unit"),
        (("3.6", "0.05", "0.9", "0.1"), "reading", "the other meter"),
        (("0.9", "0.05", "4", "0.1"), "reading", "Do not round"),
        (("0.9", "0.05", "3.3", "0.1"), "reading", "what one division is worth"),
        (("0.9", "0.05", "4.4", "0.1"), "reading", "to the right"),
        (("0.9", "0.05", "5.4", "0.1"), "reading", "stood elsewhere"),
        (("0.9", "0.1", "3.6", "0.1"), "uncertainty", "a whole division"),
        (("0.9", "0.05", "3.6", "0.5"), "uncertainty", "half a division"),
    ],
)
def test_a_usual_misreading_gets_its_reason(question, texts, reason, words):
    rows = [(share, texts if share == 0.2 else as_read(share)) for share in SHARES]
    verdict = question.judge(answer_to(question, rows, "4.5", "1"))
    assert (verdict.standing, verdict.reason) == ("wrong", reason)
    assert verdict.score == approx((3 / 4 + 2) / 3)
    assert verdict.hint.startswith("Row 2.")
    assert words in verdict.hint


def test_a_result_counts_within_the_meters_errors_and_needs_its_table(question):
    rows = [(share, as_read(share)) for share in SHARES]

    def standing(rows, *results):
        return question.judge(answer_to(question, rows, *results)).standing

    assert standing(rows, "4.7 V", "1.25") == "right"
    assert standing(rows, "4 V", "1") == standing(rows, "4.5", "1.5") == "wrong"
    assert standing(rows) == standing([], "4.5", "1") == "partial"
    assert standing([rows[0]] * 4, "4.5", "1") == "partial"


@pytest.mark.parametrize("row", [(1, 1, 1), (1, 1, 1, 1, 7, 1), (1, 1, None, 1, 0, 1)])
def test_a_row_that_no_bench_could_give_is_refused(question, row):
    values = tuple(Number.typed(str(each)).value for each in row)
    with pytest.raises(InputError, match="does not fit"):
        question.judge(Answer(table=(("",) * len(row),), table_values=(values,)))


@pytest.mark.parametrize(
    ("cell", "changes", "cause"),
    [
        (AMMETER, {"max_amps": 0}, "range of the scale of A1"),
        (AMMETER, {"max_amps": 0.1}, "4 different readings"),
        (BATTERY, {"ohms": 0.1}, "too coarse"),
        ((1, 6), {"hidden": ("ohms",)}, "hidden value of R1"),
    ],
)
def test_a_bench_that_cannot_measure_is_refused_by_name(cell, changes, cause):
    bench = labs.emf_and_internal_resistance()
    with pytest.raises(InputError, match=cause):
        lab_question(with_part(bench, cell, changed(bench.parts[cell], **changes)), Brief("lab"))


def test_a_lab_needs_a_slider_and_a_steady_circuit():
    with pytest.raises(InputError, match="needs a slider"):
        lab_question(textbook.series(), Brief("lab"))
    with pytest.raises(InputError, match="steady circuit"):
        lab_question(replace(textbook.coil(), regime="switch-on"), Brief("lab"))


def test_a_lab_is_set_done_and_marked(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(giving, "VARIANTS", 2)
    teacher, path = launch(), tmp_path / "Lab.chalktasks"
    add_task(teacher, "circuit", labs.resistor_curve(), "lab")
    add_task(teacher, "circuit", labs.resistance(), "lab")
    saved_as(monkeypatch, path)
    give_out(teacher)
    pupil = Pupil(launch(), path, "Pupil One")
    cells = pupil.turn_to(2)["cells"]
    ohms = next(cell["ohms"] for cell in cells if cell["part"] == "resistor")
    assert pupil.cell((0, 3), Qt.ItemDataRole.DisplayRole) == ""
    for presses, rheostat in ((["]"] * 10, 20), (["["] * 8, 12), (["["] * 6, 6), (["["] * 4, 2)):
        pupil.board.setFocus()
        pupil.keys(*presses)
        amps = 4.5 / (ohms + rheostat)
        write(pupil, (f"{amps:.2f}", "0.01", f"{amps * ohms:.1f}", "0.1"))
    pupil.answer(ohms)
    pupil.push("draw_line")
    plotted = pupil.find("readings_graph").plotted
    assert plotted.line.fits
    assert not plotted.captions
    pupil.push("erase_readings")
    pupil.push("check_task")
    assert "0 of 4" in pupil.verdict
    pupil.board.setFocus()
    pupil.keys("Ctrl+Z")
    pupil.push("check_task")
    assert pupil.verdict == "Right!"
    work = {str(pupil.file): read_homework(pupil.saved().file), str(path): read_homework(path)}
    rows = mark_homework(work, load_questions, unreported).rows.values()
    (verdict,) = [each for row in rows for each in row.grades.values() if each.is_right]
    assert len(verdict.shown.problem.readings.rows) == 4


def test_the_worksheet_has_needles_and_only_its_key_has_the_readings(qapp, tmp_path):
    topic = load_topic("circuit")
    view = topic.default_view.opened({"needles": True})
    printed = worksheet(Subject(topic, labs.emf_and_internal_resistance(), view), None, 1)
    texts = []
    for content in printed:
        (tmp_path / "lab.pdf").write_bytes(content)
        texts.append(" ".join(" ".join(pdf_pages(tmp_path / "lab.pdf")).split()))
    assert "half a division" in texts[0]
    assert "±" not in texts[0]
    assert "(1.50 ± 0.05) A" in texts[1]
    assert "r = (1.0 ± 0.3) Ω" in texts[1]

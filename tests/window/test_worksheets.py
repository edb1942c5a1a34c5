import re
import subprocess
from dataclasses import replace
from math import exp

import msgspec
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QWidget
from pytest import approx

from chalkgrid.cli import main
from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import encode_circuit
from chalkgrid.files.documents import SavedDocument, encode
from chalkgrid.language import set_language
from chalkgrid.language.titles import TITLES
from chalkgrid.solvers.circuit.examples import labs
from chalkgrid.solvers.circuit.examples import textbook as circuits
from chalkgrid.solvers.circuit.sought import Alteration, Sought
from chalkgrid.solvers.kings.problem import corner_to_corner
from chalkgrid.solvers.path.problem import LECTURE, PathProblem
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import finish, unreported
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.topics import load_topic
from chalkgrid.widgets.board.images import board_image
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.export.worksheet import worksheet
from tests.support import SAMPLES, require_program
from tests.window.test_export import pdf_pages


@pytest.fixture
def printed(qapp, tmp_path):
    """The pages of a worksheet and of its key, as text with single spaces."""

    def pages(key, problem=None, count=None):
        topic = load_topic(key)
        subject = Subject(topic, problem or topic.examples()[0].make(), topic.default_view)
        for name, content in zip(
            ("sheet.pdf", "key.pdf"), worksheet(subject, count, 1), strict=True
        ):
            (tmp_path / name).write_bytes(content)
            yield [" ".join(page.split()) for page in pdf_pages(tmp_path / name)]

    return lambda *given: tuple(pages(*given))


def test_the_teachers_own_board_and_its_key_apart(qapp, tmp_path):
    assert (
        main(["export", str(SAMPLES / "lecture-matrix.txt"), str(tmp_path / "a.pdf"), "--own"]) == 0
    )
    (sheet,), (key,) = (pdf_pages(tmp_path / name) for name in ("a.pdf", "a-key.pdf"))
    assert len(re.findall(r"3\s+4\s+7\s+9\s+8", sheet)) == 2 and "20" not in sheet
    assert "Smallest sum = 20" in " ".join(key.split())


def test_the_dialog_prints_the_circuit_on_screen(launch, save_to, tmp_path):
    driver = launch("circuit")
    driver.lay(circuits.mixed())
    save_to(tmp_path / "test.pdf")

    def choose_own():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QComboBox, "varied").setCurrentText("The problem on screen")
        dialog.accept()

    QTimer.singleShot(0, choose_own)
    driver.keys("Ctrl+P")
    driver.settle()
    assert driver.text("notice") == "Saved test.pdf and its key, test-key.pdf."
    sheet, key = (
        " ".join(pdf_pages(tmp_path / n)[0].split()) for n in ("test.pdf", "test-key.pdf")
    )
    assert "400 Ω" in sheet and "mA" not in sheet
    assert "resistance = 500 Ω Current of the source = 18 mA" in key


def test_the_teachers_own_words_go_on_every_sheet(launch, save_to, tmp_path):
    driver, own = launch("path"), "Help the <b>robot</b> home."
    save_to(tmp_path / "test.pdf")

    def answer_dialogs():
        if dialog := QApplication.activeModalWidget():
            if dialog.windowTitle() == "Statement":
                text = dialog.findChild(QWidget, "statement")
                text.selectAll()
                driver.type(own, text)
                dialog.accept()
            elif driver.tab.view.statement:
                dialog.accept()
            elif driver.tab.jobs.idle:
                dialog.findChild(QWidget, "worksheet_statement").click()

    timer = QTimer(interval=10, timeout=answer_dialogs)
    timer.start()
    driver.keys("Ctrl+P")
    driver.settle()
    timer.stop()
    assert " ".join(" ".join(pdf_pages(tmp_path / "test.pdf")).split()).count(own) == 4


def test_anothers_file_is_not_replaced_by_a_key_unasked(launch, reply, save_to, tmp_path):
    (tmp_path / "a-key.pdf").write_text("mine")
    driver = launch("queens")
    save_to(tmp_path / "a.pdf")
    reply("Ok")
    driver.act("export_worksheet")
    driver.settle()
    assert (tmp_path / "a-key.pdf").read_text() == "mine"
    assert driver.text("notice") == "Saved a.pdf and its key, a-key-2.pdf."


def test_a_key_names_the_queens_squares(printed):
    pins = frozenset({Square(1, 2), Square(2, 4)})
    assert "a2 b4 c1 d3 e5" in printed("queens", QueensProblem(5, pins))[1][0]
    assert "There is no solution." in printed("queens", QueensProblem(3))[1][0]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_sixty_variants_have_a_key_of_two_pages_at_most(printed, language):
    set_language(language)
    sheets, key = printed("path", replace(LECTURE, exam=True), 60)
    assert len(sheets) == 30 and len(key) <= 2 and " 60 " in key[-1]


def test_the_answers_differ(printed):
    _, key = printed("kings", corner_to_corner(6, 6), 10)
    assert len(set(re.findall(r"Number of paths = (\d+)", key[0]))) == 10


def test_a_few_answers_take_turns(printed):
    sheets, key = printed("kings", corner_to_corner(3, 3), 6)
    assert sorted(re.findall(r"Number of paths = (\d+)", key[0])) == list("222555")
    assert " ".join(sheets).count("A board has 3 × 3 squares.") == 6


def test_a_hidden_value_is_asked_for_and_only_the_key_has_it(printed):
    (sheet,), (key,) = printed("circuit", labs.resistance())
    assert "?" in sheet and "12 Ω" not in sheet and "2.45 V" in sheet
    assert "12 Ω" in key


def test_the_key_of_a_charging_capacitor_follows_the_textbook():
    topic = load_topic("circuit")
    exercise = topic.exercise(circuits.charging(), topic.default_view, unreported)
    seconds = float(re.search(r"(\d+)\sms", exercise.task)[1]) / 1000
    volts = float(exercise.question.expected()[0].text.split()[0])
    assert volts == approx(9 * (1 - exp(-seconds / 0.1)), rel=2e-3)


@pytest.mark.parametrize(
    ("key", "problem", "message"),
    [
        ("path", PathProblem(Board.of([[1] * 41] * 41)), "too large"),
        ("kings", corner_to_corner(27, 27), "too large"),
        ("circuit", circuits.empty(), "no numbers"),
    ],
)
def test_what_cannot_be_printed_is_refused(printed, key, problem, message):
    with pytest.raises(InputError, match=message):
        printed(key, problem)


@pytest.mark.parametrize("key", TITLES)
def test_no_page_has_any_colour(printed, tmp_path, key):
    printed(key, None, 2)
    for name in ("sheet", "key"):
        command = [require_program("pdftoppm"), "-r", "40", "-singlefile", f"{name}.pdf", name]
        subprocess.run(command, cwd=tmp_path, check=True)
        with Image.open(tmp_path / f"{name}.ppm") as page:
            assert np.ptp(np.asarray(page), axis=2).max() == 0 < np.ptp(np.asarray(page))


def test_the_exam_routes_look_the_same_whichever_is_sought_first(qapp):
    topic = load_topic("path")
    exam = next(example.make() for example in topic.examples() if "18" in example.title)
    view, images = replace(topic.default_view, keep_prices=True), []
    for problem in (exam, exam.opposite()):
        state = finish(topic.start(problem))
        images.append(board_image(topic.picture(problem, view), state, 700))
    assert images[0] == images[1]


def test_predict_takes_the_attack_dots_off_the_board(launch):
    driver = launch("queens")
    driver.lay(QueensProblem(8, frozenset({Square(8, 1)})))

    def is_dotted(cell):
        image = driver.board.viewport().grab().toImage()
        return image.pixel(driver.point(cell)) != image.pixel(
            driver.point((cell[0] + 0.3, cell[1]))
        )

    assert is_dotted((7, 0))
    driver.act("predict")
    assert not is_dotted((7, 0))
    driver.act("step_forward")
    assert driver.tab.quiz.question and driver.cell((7, 0), Qt.ItemDataRole.ToolTipRole) is None


def test_predict_hides_the_curve_that_is_still_to_come(launch):
    driver = launch("circuit")
    driver.lay(circuits.charging())
    driver.finish()
    scope = driver.panel("scope")
    driver.act("predict")
    driver.act("step_forward")
    assert driver.tab.quiz.question
    assert not any(len(curve.xs) > 1 for curve in scope.plot.chart().curves)


def test_a_key_has_each_variants_solution_or_its_chain_of_reasons(qapp, tmp_path):
    def key_of(circuit):
        path = tmp_path / "a.chalkgrid"
        path.write_bytes(encode(SavedDocument("circuit", encode_circuit(circuit))))
        assert main(["export", str(path), str(tmp_path / "a.pdf"), "--working"]) == 0
        return " ".join(" ".join(pdf_pages(tmp_path / "a-key.pdf")).split())

    key = key_of(msgspec.structs.replace(circuits.mixed(), find=(Sought("P", "R2"),)))
    assert key.count("Given:") == key.count("Answer:") == key.count("are in parallel") == 4
    key = key_of(msgspec.structs.replace(circuits.parallel(), change=Alteration("S1")))
    assert key.count("Brightness of H") == 8 and key.count("Answer:") == 4

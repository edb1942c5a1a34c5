import json
import re
import resource
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

from chalkgrid.errors import InputError
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.window.loading import load
from tests.driver import LEFT, PLAIN, RIGHT
from tests.support import SAMPLES

QUEENS = '{"format": "chalkgrid", "version": 1, "tab": "queens", "problem": {"size": 6}}'


@pytest.mark.parametrize(
    ("name", "tab", "answer"),
    [
        ("lecture-matrix.txt", "path", "20"),
        ("article-level.txt", "circuit", "500"),
        ("bridge.chalkgrid", "circuit", "379.9|380|379.8"),
    ],
)
def test_a_file_dropped_on_the_board_opens_in_its_own_tab(launch, name, tab, answer):
    driver = launch("queens")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(SAMPLES / name)])
    rest = Qt.DropAction.CopyAction, data, LEFT, PLAIN
    handle = driver.window.windowHandle()
    QApplication.sendEvent(handle, QDragEnterEvent(QPoint(300, 400), *rest))
    QApplication.sendEvent(handle, QDropEvent(QPointF(300, 400), *rest))
    driver.settle()
    assert driver.window.tabs.key == tab
    assert re.search(answer, driver.finish())
    assert driver.window.windowTitle().startswith(name)


@pytest.mark.parametrize("tab", ["path", "circuit"])
def test_the_open_tab_decides_a_file_that_could_be_either(launch, tab, tmp_path):
    either = tmp_path / "either.txt"
    either.write_text("0 0 2 0 0\n0 0 0 0 0\n0 0 0 0 0\n")
    driver = launch(tab)
    driver.open(either)
    assert (driver.window.tabs.key, driver.tab.document.source.path) == (tab, either)


def test_a_document_does_not_inherit_the_view_of_the_one_before(launch, tmp_path):
    driver = launch("kings")
    driver.open(SAMPLES / "version-1" / "kings.chalkgrid")
    plain = QUEENS.replace("queens", "kings").replace('"size": 6', '"columns": 3, "rows": 3')
    (tmp_path / "plain.chalkgrid").write_text(plain)
    assert driver.tab.view.triangle
    driver.open(tmp_path / "plain.chalkgrid")
    assert not driver.tab.view.triangle


def test_save_and_open_again(launch, save_to, tmp_path):
    driver = launch("queens")
    driver.find("size").setValue(6)
    assert driver.window.isWindowModified()
    save_to(tmp_path / "R&D 6.1")
    driver.keys("Ctrl+S")
    path = tmp_path / "R&D 6.1.chalkgrid"
    assert json.loads(QUEENS).keys() <= json.loads(path.read_text()).keys()
    assert not driver.window.isWindowModified()
    driver.keys("Ctrl+Z")
    assert driver.window.isWindowModified()
    driver.keys("Ctrl+Y")
    recent = driver.find("recent_menu", QMenu)
    recent.aboutToShow.emit()
    assert recent.actions()[0].text().endswith("R&&D 6.1.chalkgrid")
    other = launch("kings")
    other.open(path)
    assert other.finish() == "Finished: 4 solutions"


def test_a_document_whose_slides_are_null_is_a_problem(launch, tmp_path):
    driver = launch("path")
    (tmp_path / "one.chalkgrid").write_text(json.dumps(json.loads(QUEENS) | {"slides": None}))
    driver.open(tmp_path / "one.chalkgrid")
    assert driver.tab.problem == QueensProblem(6)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (QUEENS[:40], "is damaged"),
        ("", "is damaged"),
        (QUEENS.replace('"version": 1', '"version": 99'), "later version"),
        (QUEENS.replace("chalkgrid", "other"), "not a Chalkgrid document"),
        (QUEENS.replace("queens", "<b>x</b>"), "no tab called “<b>x</b>”"),
        (QUEENS.replace("6", "60"), "from 1 to 20"),
        (QUEENS.replace("6", "[" * 100_000), "is damaged"),
        (
            '{"format": "chalkgrid", "version": 1, "slides": [{"tab": "queens", "problem": {}}]}',
            "Slide 1",
        ),
    ],
    ids=range(8),
)
def test_a_bad_document_says_why_and_leaves_the_work_alone(launch, tmp_path, content, message):
    driver = launch("queens")
    driver.find("size").setValue(5)
    (tmp_path / "bad.chalkgrid").write_text(content)
    driver.open(tmp_path / "bad.chalkgrid")
    assert driver.text("notice").startswith("bad.chalkgrid: ")
    assert message in driver.text("notice")
    assert driver.find("notice").textFormat() == Qt.TextFormat.PlainText
    assert driver.tab.problem == QueensProblem(5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_document_saved_again_by_notepad(tmp_path, encoding):
    (tmp_path / "a.CHALKGRID").write_text(QUEENS, encoding)
    assert load(tmp_path / "a.CHALKGRID", None, False, unreported).opened.problem == QueensProblem(
        6
    )


def test_the_content_tells_a_renamed_document_from_a_list_of_prices(tmp_path):
    (tmp_path / "a.txt").write_text(QUEENS)
    (tmp_path / "b.json").write_text("[[0, 1], [2, 3]]")
    tabs = [load(tmp_path / name, None, False, unreported).tab for name in ("a.txt", "b.json")]
    assert tabs == ["queens", "path"]


@given(st.data())
def test_a_mangled_document_gives_a_problem_or_a_message(tmp_path, data):
    sample = data.draw(st.sampled_from(sorted(SAMPLES.rglob("*.chalkgrid"))))
    text = sample.read_bytes()
    at = data.draw(st.integers(0, len(text)))
    junk = st.binary(max_size=3) | st.sampled_from(
        [b"-", b"9" * 30, b"1e999", b"null", b'"\\ud800"']
    )
    path = tmp_path / "mangled.chalkgrid"
    path.write_bytes(text[:at] + data.draw(junk) + text[at + data.draw(st.integers(0, 3)) :])
    try:
        assert load(path, None, False, unreported)
    except InputError as error:
        assert str(error).startswith("mangled.chalkgrid: ")


def test_unsaved_work_is_asked_about(launch, reply, save_to, tmp_path):
    driver = launch("queens")
    driver.find("size").setValue(5)
    (tmp_path / "six.chalkgrid").write_text(QUEENS)
    reply("Cancel", "Cancel")
    driver.open(tmp_path / "six.chalkgrid")
    assert not driver.window.close()
    assert driver.tab.problem == QueensProblem(5)
    reply("Save")
    path = save_to(tmp_path / "five.chalkgrid")
    assert driver.window.close()
    assert json.loads(path.read_text())["problem"]["size"] == 5
    assert reply.asked == ["Save the changes to “Queens”?"] * 3


def test_an_example_leaves_the_users_file_one_undo_away(launch, tmp_path):
    driver = launch("queens")
    (tmp_path / "six.chalkgrid").write_text(QUEENS)
    driver.open(tmp_path / "six.chalkgrid")
    driver.find("examples").menu().actions()[1].trigger()
    assert (driver.tab.problem, driver.tab.document.source) == (QueensProblem(4), None)
    driver.keys("Ctrl+Z")
    assert (driver.tab.problem, driver.tab.document.source.path) == (
        QueensProblem(6),
        tmp_path / "six.chalkgrid",
    )


def test_real_work_is_asked_about_before_an_example_replaces_it(launch, reply):
    driver = launch("queens")
    for column in range(4):
        driver.click((0, column), RIGHT)
    reply("Cancel")
    driver.find("examples").menu().actions()[1].trigger()
    assert len(driver.tab.problem.blocks) == 4


def test_saving_takes_the_price_that_is_being_typed(launch, save_to, tmp_path):
    driver = launch("path")
    driver.click((0, 1))
    driver.type("44")
    driver.keys("Return")
    driver.type("555")
    path = save_to(tmp_path / "a.chalkgrid")
    driver.keys("Ctrl+S")
    assert json.loads(path.read_text())["problem"]["prices"][0] == [0, 44, 555, 4, 3]


def test_escape_drops_the_price_that_is_being_typed(launch):
    driver = launch("path")
    driver.click((0, 1))
    driver.type("44")
    driver.keys("Esc")
    assert (driver.cell((0, 1)), driver.tab.document.modified) == ("5", False)


def test_a_folder_that_cannot_be_written_is_reported(launch, save_to, tmp_path):
    driver = launch("queens")
    driver.find("size").setValue(5)
    save_to(tmp_path / "gone" / "a.chalkgrid")
    driver.keys("Ctrl+S")
    assert "There is no such folder" in driver.text("notice")
    assert driver.tab.document.modified


SAVER = """
import sys
from pathlib import Path
from chalkgrid.files.saving import save_bytes
for turn in range(int(sys.argv[2])):
    save_bytes(Path(sys.argv[1]), b"ab"[turn % 2:][:1] * 4_000_000)
    print(flush=True)
"""


def test_a_full_disk_leaves_the_old_file(tmp_path):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    path = tmp_path / "work"
    path.write_text("old")
    command = [sys.executable, "-B", "-c", SAVER, path, "1"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=small_disk)
    assert "could not be saved. The disk is full" in done.stderr
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize("delay", [0.001, 0.004, 0.013])
def test_a_kill_during_a_save_leaves_a_whole_file(tmp_path, delay):
    path = tmp_path / "work"
    with subprocess.Popen(
        [sys.executable, "-c", SAVER, path, "9999"], stdout=subprocess.PIPE
    ) as saver:
        saver.stdout.readline()
        time.sleep(delay)
        saver.kill()
    assert path.read_bytes() in (b"a" * 4_000_000, b"b" * 4_000_000)

import csv
import json
import subprocess
import threading
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtGui import QAction, QGuiApplication, QPainter
from PySide6.QtWidgets import QFileDialog

from chalkgrid.cli import main
from chalkgrid.files import documents
from chalkgrid.files.csv_text import csv_bytes
from chalkgrid.language import set_language
from chalkgrid.language.titles import TITLES
from chalkgrid.topics import load_topic
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.export.worksheet import worksheet
from tests.support import SAMPLES, chalkgrid, require_program


def example_file(tab, folder):
    topic, path = load_topic(tab), folder / f"{tab}.chalkgrid"
    problem = topic.format.encode(topic.examples()[0].make())
    path.write_bytes(documents.encode(documents.SavedDocument(tab, problem)))
    return path


def pdf_pages(path):
    command = [require_program("pdftotext"), "-layout", path, "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split(
        "\f"
    )[:-1]


@pytest.mark.parametrize("tab", TITLES)
def test_every_kind_of_export_from_the_command_line(qapp, tab, tmp_path):
    source = str(example_file(tab, tmp_path))
    for suffix, *more in (
        ["png"],
        ["svg"],
        ["csv"],
        ["gif", "--steps", "0", "4"],
        ["pdf", "--variants", "3"],
    ):
        assert main(["export", source, str(tmp_path / f"out.{suffix}"), *more]) == 0
    with Image.open(tmp_path / "out.png") as picture:
        assert len(picture.getcolors(1 << 24)) > 50
    with Image.open(tmp_path / "out.gif") as animation:
        assert animation.n_frames == 5
    assert len(list(ElementTree.parse(tmp_path / "out.svg").iter())) > 50
    assert len((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()) > 3
    pages = pdf_pages(tmp_path / "out.pdf")
    assert len(pages) == 2 and "Variant 3" in pages[1] and "Answer key" not in "".join(pages)
    assert "Answer key" in pdf_pages(tmp_path / "out-key.pdf")[0]


def test_export_needs_no_display_and_shows_the_end(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = chalkgrid("export", example_file("kings", tmp_path), tmp_path / "a.svg")
    assert (done.returncode, done.stderr) == (0, "")
    assert "3432" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


def test_the_menu_exports(launch, reply, save_to, tmp_path):
    driver = launch("queens")
    driver.keys("PgDown", "PgDown", "Ctrl+Shift+C")
    assert QGuiApplication.clipboard().image().width() > 1000
    for action, name in (
        ("picture", "a.png"),
        ("numbers", "a.csv"),
        ("animation", "a.gif"),
        ("worksheet", "a.pdf"),
    ):
        save_to(tmp_path / name)
        if action in ("animation", "worksheet"):
            reply("Ok")
        driver.act(f"export_{action}")
        driver.settle()
        assert driver.text("notice").startswith(f"Saved {name}")
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert (len(rows), " ".join(rows[1])) == (93, "1 1 5 8 6 3 7 2 4")


def wait_for_painting(driver, share=0):
    """Serve an export by hand until it is that far on; it then waits for the next turn."""
    jobs = driver.tab.jobs
    while jobs.current.share <= share:
        jobs._run_errands()


def begin_export(driver, action):
    driver.find(f"export_{action}", QAction).trigger()


def test_a_cancelled_worksheet_ends_its_painting_on_the_gui_thread(
    launch, reply, save_to, tmp_path, monkeypatch
):
    ended_on = []

    class Watched(QPainter):
        def __exit__(self, *failure):
            ended_on.append(threading.current_thread())
            super().__exit__(*failure)

    monkeypatch.setattr("chalkgrid.window.export.paper.QPainter", Watched)
    driver = launch("queens")
    save_to(tmp_path / "a")
    reply("Ok")
    begin_export(driver, "worksheet")
    wait_for_painting(driver, 0.5)
    driver.tab.cancel()
    driver.settle()
    assert ended_on == [threading.main_thread()]


def test_a_change_of_theme_or_language_does_not_reach_an_export(launch, reply, save_to, tmp_path):
    driver = launch("path")
    for name, changes in (("calm.gif", ()), ("changed.gif", ("theme_dark", "language_ru"))):
        save_to(tmp_path / name)
        reply("Ok")
        begin_export(driver, "animation")
        wait_for_painting(driver)
        for change in changes:
            driver.act(change)
        driver.settle()
    assert (tmp_path / "calm.gif").read_bytes() == (tmp_path / "changed.gif").read_bytes()


@pytest.mark.parametrize("action", ["animation", "worksheet"])
def test_escape_stops_an_export_and_writes_nothing(launch, reply, save_to, tmp_path, action):
    driver = launch("queens")
    save_to(tmp_path / "a")
    reply("Ok")
    begin_export(driver, action)
    wait_for_painting(driver, 0.5 if action == "worksheet" else 0)
    driver.find("cancel", QAction).trigger()
    driver.settle()
    assert list(tmp_path.iterdir()) == []


def test_quitting_during_an_export_asks_first(launch, reply, save_to, tmp_path):
    driver = launch("queens")
    save_to(tmp_path / "a.gif")
    reply("Ok", "No")
    begin_export(driver, "animation")
    assert not driver.window.close()
    assert reply.asked == ["Writing a.gif: this has not finished. Quit anyway?"]


def test_a_users_title_stays_text_in_a_worksheet(qapp, tmp_path):
    topic = load_topic("queens")
    subject = Subject(topic, topic.examples()[0].make(), topic.default_view)
    (tmp_path / "a.pdf").write_bytes(worksheet(subject, 1, 1, "<b>x</b> {0}").sheet)
    assert "<b>x</b> {0}. Variant 1" in pdf_pages(tmp_path / "a.pdf")[0]


def test_csv_follows_the_language_and_runs_no_formula():
    rows = [["=1+1", -3, Decimal("0.1"), 0.018, None]]
    assert csv_bytes(rows) == b"'=1+1,-3,0.1,0.018,\r\n"
    set_language("ru")
    assert csv_bytes([*rows, ["Ом"]]).decode() == "\ufeff'=1+1;-3;0,1;0,018;\r\nОм\r\n"


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("lecture-matrix.txt", "a.cir", "can be exported as .png"),
        ("lecture-matrix.txt", "no/folder.png", "could not be saved"),
        ("nothing.txt", "a.png", "nothing.txt: There is no such file."),
        ("version-1/lesson.chalkgrid", "a.png", "is a lesson"),
    ],
)
def test_a_bad_export_is_one_line_and_status_2(qapp, capsys, tmp_path, source, output, message):
    assert main(["export", str(SAMPLES / source), str(tmp_path / output)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_key_replaces_only_the_untouched_key_of_the_sheet_it_replaces(qapp, capsys, tmp_path):
    source, theirs = str(example_file("kings", tmp_path)), tmp_path / "a-key.pdf"
    theirs.write_text("a colleague's key")

    def key_of_set(seed):
        assert main(["export", source, str(tmp_path / "a.pdf"), "--seed", str(seed)]) == 0
        name = capsys.readouterr().out.removeprefix("Saved a.pdf and its key, ")[:-2]
        assert f"(set {seed})" in pdf_pages(tmp_path / name)[0]
        return name

    assert [key_of_set(1), key_of_set(2)] == ["a-key-2.pdf"] * 2
    with (tmp_path / "a-key-2.pdf").open("ab") as annotated:
        annotated.write(b"% a note")
    assert key_of_set(3) == "a-key-3.pdf"
    assert theirs.read_text() == "a colleague's key"


def test_the_window_says_which_name_a_key_took(launch, reply, save_to, tmp_path):
    driver = launch("queens")
    for name in ("a.pdf", "a-key.pdf"):
        (tmp_path / name).write_text("old")
    save_to(tmp_path / "a.pdf")
    reply("Ok")
    driver.act("export_worksheet")
    driver.settle()
    assert driver.text("notice") == "Saved a.pdf and its key, a-key-2.pdf."
    assert (tmp_path / "a-key.pdf").read_text() == "old"


def test_no_export_suggests_the_file_that_was_opened(launch, monkeypatch, tmp_path):
    def accept(_parent, _title, suggested, _filters):
        return suggested, ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", accept)
    driver, opened = launch("path"), tmp_path / "18.xlsx"
    assert main(["export", str(SAMPLES / "lecture-matrix.txt"), str(opened)]) == 0
    before = opened.read_bytes()
    driver.open(opened)
    for name in ("solution", "xlsx", "numbers"):
        driver.act(f"export_{name}")
        driver.settle()
    names = {path.name for path in tmp_path.glob("18*")}
    assert names == {"18.xlsx", "18-solution.xlsx", "18-2.xlsx", "18.csv"}
    assert opened.read_bytes() == before


@pytest.mark.parametrize("sign", [",", "."])
@pytest.mark.parametrize("text", ["1,5\n2,5\n", "1,5;2\n3;4\n", "1;A\n2;3\n4;5\n"])
def test_export_reads_a_csv_as_solve_does(qapp, capsys, monkeypatch, tmp_path, sign, text):
    monkeypatch.setattr("chalkgrid.commands.export.system_decimal_sign", lambda: sign)
    source, copy = tmp_path / "a.csv", tmp_path / "a.xlsx"
    source.write_text(text)

    def solved(path):
        status = main(["solve", "path", str(path), "--json", "--table"])
        return None if status else json.loads(capsys.readouterr().out)["table"]

    expected = solved(source)
    assert main(["export", str(source), str(copy)]) == (0 if expected else 2)
    assert solved(copy) == expected

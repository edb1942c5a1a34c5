"""The Marks panel, with real clicks."""

import errno
import json
import shutil
from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog, QLabel

from chalkgrid.files import saving
from chalkgrid.questions.marking import walking
from chalkgrid.questions.marking.scores import SCORES_FILE
from tests.support import SAMPLES, answer_json


@pytest.fixture
def folder(tmp_path):
    (work := tmp_path / "10A").mkdir()
    for name in ("only-minimum", "right", "start-not-charged", "walls-lost"):
        shutil.copy(SAMPLES / "class" / f"{name}.xlsx", work)
    return work


def drop(driver, folder):
    driver.open(folder)
    return driver


def choose(driver, row, column=0):
    table = driver.find("marks")
    table.scrollTo(index := table.model().index(row, column))
    driver.press(table.viewport(), table.visualRect(index).center())
    driver.settle()


def click(driver, name):
    driver.press(driver.find(name))
    driver.settle()


def scores(driver):
    table = driver.find("marks")
    return [table.item(row, table.columnCount() - 1).text() for row in range(table.rowCount())]


@pytest.mark.parametrize("example", ["The lecture's matrix", "Other rules: even values"])
def test_exam_workbooks_are_marked_under_exam_rules_whatever_the_example(launch, folder, example):
    driver = launch("path")
    driver.tab.open_example(next(e for e in driver.tab.topic.examples() if example in e.title))
    said = drop(driver, folder).text("marks_overview")
    assert said.startswith("Right: 1 of 4. Partly done: 1. Wrong: 1. To look at (no score yet): 1.")
    assert "Exam rules apply. Asked: the maximum and the minimum." in said
    assert driver.tab.problem.exam and not driver.tab.problem.rules.spelled()
    assert driver.find("marks_caution").isHidden()


def test_the_teachers_own_rules_are_kept(launch, folder):
    driver = launch("path")
    driver.tab.edit(driver.tab.problem.but(start="top-right"))
    for _ in range(2):
        assert "The robot goes from the top right" in drop(driver, folder).text("marks_overview")
        choose(driver, 0)


def test_asking_for_the_minimum_alone_marks_the_class_anew(launch, folder):
    driver = drop(launch("path"), folder)
    choose(driver, 0)
    driver.tab.set_view(replace(driver.tab.view, ask="min"))
    assert "rules have changed" in driver.text("marks_caution")
    click(driver, "mark_again")
    assert "Asked: the minimum." in driver.text("marks_overview") and scores(driver)[0] == "1"
    driver.act("language_ru")
    driver.wait(lambda: "Требовалось найти: минимум." in driver.text("marks_overview"))
    assert driver.find("marks_caution").isHidden()


def test_a_score_is_given_kept_changed_and_taken_back(launch, folder):
    driver = drop(launch("path"), folder)
    assert scores(driver) == ["0.5", "1", "0", "?"]
    assert not driver.find("score_1").isEnabled()
    choose(driver, 3)
    assert "the walls differ" in driver.tab.notices.current.text
    click(driver, "score_1")
    click(driver, "score_half")
    assert "Scored by the teacher: 1." in driver.text("marks_overview")
    pupils = answer_json("mark", folder, "--exam")["pupils"]
    assert [each["score"] for each in pupils] == [0.5, 1, 0, 0.5]

    driver = drop(launch("path"), folder)
    assert scores(driver)[3] == "0.5*"
    choose(driver, 3)
    click(driver, "score_take_back")
    click(driver, "mark_again")
    assert scores(driver)[3] == "?"


def test_a_read_only_folder_loses_no_score_while_the_window_is_open(
    launch, folder, monkeypatch, save_to
):
    def refuse(*_):
        raise OSError(errno.EROFS, "read-only")

    driver = drop(launch("path"), folder)
    choose(driver, 3)
    with monkeypatch.context() as read_only:
        read_only.setattr(saving, "_may_replace", refuse)
        click(driver, "score_1")
        click(driver, "mark_again")
    assert "until the window closes" in driver.text("marks_caution")
    assert "read-only" in driver.text("marks_caution") and scores(driver)[3] == "1*"
    path = save_to(folder.parent / "marks.xlsx")
    click(driver, "save_marks")
    assert openpyxl.load_workbook(path).active["B5"].value == 1
    click(driver, "mark_again")
    assert (folder / SCORES_FILE).exists() and driver.find("marks_caution").isHidden()


def test_a_task_is_scored_in_its_own_column(launch, tmp_path):
    work = json.loads((SAMPLES / "homework" / "clock" / "max2.chalkwork").read_bytes())
    work["work"][1] = {"answer": {"texts": ["about ten"]}}
    (folder := tmp_path / "10A").mkdir()
    (folder / "a.chalkwork").write_text(json.dumps(work))
    driver = drop(launch(), folder)
    assert scores(driver) == ["1+?"]
    choose(driver, 0)
    click(driver, "score_half")
    assert scores(driver) == ["1.5"] and driver.find("marks").item(0, 2).text() == "0.5*"


def test_one_click_takes_a_pupils_rules_for_the_class(launch, tmp_path):
    (folder := tmp_path / "10A").mkdir()
    shutil.copy(SAMPLES / "workings" / "other-start-corner.xlsx", folder)
    driver = drop(launch("path"), folder)
    assert driver.find("marks").item(0, 0).text().endswith("right under other rules")
    said = driver.find("marks").item(0, 0).toolTip()
    assert "ight, if" in said and "bottom left" in said
    choose(driver, 0)
    click(driver, "take_rules_for_class")
    assert "but the robot goes from the bottom left" in driver.text("marks_overview")
    assert driver.find("marks").currentRow() == 0
    assert scores(driver) == ["0.5"]  # It has the maxima only.
    driver.act("undo")
    assert driver.tab.problem.rules.start == "top-left"
    assert "rules have changed" in driver.text("marks_caution")


@pytest.mark.parametrize(
    ("files", "said"), [(0, "no files"), (3, "Right: 0 of 3"), (4, "at most 3")]
)
def test_the_limits_of_a_folder(launch, tmp_path, monkeypatch, files, said):
    monkeypatch.setattr(walking, "MAX_FILES", 3)
    (work := tmp_path / "work").mkdir()
    for number in range(files):
        (work / f"{number}.doc").touch()
    driver = drop(launch("path"), work)
    notice = driver.tab.notices.current
    assert said in (notice.text if notice else driver.text("marks_overview"))


def test_a_click_on_a_mark_shows_the_mistake_without_the_name(launch, folder, monkeypatch):
    driver = launch("queens")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    driver.act("mark")
    driver.wait(lambda: driver.window.tabs.key == "path" and driver.window.homework.marker.marks)
    choose(driver, 2, 1)
    assert driver.result == "The work has a mistake"
    table = driver.find("marks")
    driver.keys("F5")
    driver.settle()
    assert driver.tab.switches.stage == "beside"
    assert not [each for each in driver.window.findChildren(type(table)) if each.isVisible()]
    said = [each.text() for each in driver.window.findChildren(QLabel) if each.isVisible()]
    assert any("Right: 1 of 4" in text for text in said)
    assert "not-charged" not in " ".join([driver.window.windowTitle(), *said])


def test_nine_tasks_fit_the_panel_on_a_small_screen(launch):
    driver = drop(launch(language="ru"), SAMPLES / "version-2" / "homework")
    driver.idle(0)
    table = driver.find("marks")
    assert table.columnCount() == 11 and table.horizontalScrollBar().maximum() == 0


def place_of_rows(driver):
    driver.idle(0)
    table = driver.find("marks")
    return table.viewport().mapTo(driver.window, QPoint(0, table.rowViewportPosition(0)))


def test_a_dozen_pupils_show_and_no_click_moves_them(launch, folder):
    for number in range(20):
        (folder / f"photo{number}.jpg").touch()
    shutil.copy(SAMPLES / "workings" / "other-start-corner.xlsx", folder)
    driver = drop(launch("path", "ru"), folder)
    table = driver.find("marks")
    table.verticalScrollBar().triggerAction(
        table.verticalScrollBar().SliderAction.SliderSingleStepAdd
    )
    place = place_of_rows(driver)
    assert table.verticalScrollBar().value() > 0
    for row in (8, 4, 3, 2, 1):
        choose(driver, row)
        click(driver, "score_half")
        assert place_of_rows(driver) == place
        assert table.viewport().height() >= 12 * table.rowHeight(row)
    click(driver, "take_rules_for_class")
    assert (place_of_rows(driver), table.currentRow()) == (place, 1)
    driver.panel("rules")
    assert driver.find("examples").isVisible()
    assert driver.find("result").mapTo(driver.window, QPoint()).x() > driver.board.width()


def test_the_rows_stay_in_place_when_a_mark_opens_another_tab(launch):
    driver = drop(launch(language="ru"), SAMPLES / "version-2" / "homework")
    place = place_of_rows(driver)
    for task in (2, 5, 7, 1):
        choose(driver, 1, task)
        assert place_of_rows(driver) == place


def test_the_teacher_overrules_a_mark_and_takes_that_back(launch, folder, save_to):
    driver = drop(launch("path"), folder)
    choose(driver, 2)
    assert "Commonest" in driver.text("marks_overview")
    click(driver, "score_1")
    assert scores(driver) == ["0.5", "1", "1*", "?"]
    said = driver.text("marks_overview")
    assert "Scored by the teacher: 1." in said and "Wrong" not in said and "Commonest" not in said
    pupil = answer_json("mark", folder, "--exam")["pupils"][2]
    assert (pupil["verdict"], pupil["score"]) == ("wrong", 1)
    path = save_to(folder.parent / "marks.xlsx")
    click(driver, "save_marks")
    page = openpyxl.load_workbook(path).active
    assert (page["B4"].value, page["G4"].value) == (1, "scored by the teacher: 1")
    assert page.oddHeader.center.text == "10A"
    click(driver, "score_take_back")
    assert scores(driver) == ["0.5", "1", "0", "?"]


def test_pupils_come_first_and_a_copy_leads_to_the_work_that_counts(launch, tmp_path, save_to):
    folder = shutil.copytree(SAMPLES / "homework" / "clock", tmp_path / "10A")
    work = json.loads((folder / "max2.chalkwork").read_bytes())
    name = work["pupil"]
    (folder / "z.chalkwork").write_text(json.dumps({**work, "pupil": "Aaron"}))
    work["given"]["tasks"], work["work"] = work["given"]["tasks"][:1], [{}]
    work["given"]["tasks"][0]["variants"] = [{"prices": [[0, 1]]}]
    (folder / "y.chalkwork").write_text(json.dumps({**work, "pupil": "Abel"}))
    (folder / "a.txt").write_text("Ring the parents")
    driver = drop(launch(), folder)
    table = driver.find("marks")
    rows = [table.item(row, 0).text().split(" · ") for row in range(table.rowCount())]
    order = ["Aaron", "Abel", name, "Copies and files not marked", "a.txt", "max1.chalkwork"]
    assert [row[0] for row in rows] == order
    assert rows[4][1] == "This is not a file of answers to the tasks."
    choose(driver, 5)
    assert table.currentRow() == 2
    path = save_to(tmp_path / "marks.xlsx")
    click(driver, "save_marks")
    assert [cell.value for cell in openpyxl.load_workbook(path).active["A"][1:7]] == order
    files = [each["file"] for each in answer_json("mark", folder)["pupils"]]
    assert files == sorted(files)


def test_a_workbook_is_not_said_to_be_saved_over(launch, folder, reply):
    driver = drop(launch("path"), folder / "right.xlsx")
    driver.tab.edit(replace(driver.tab.problem, pupil_tables=()))
    reply("Cancel")
    driver.window.close()
    assert reply.asked == [
        "Save your work as a Chalkgrid document? “right.xlsx” itself stays as it is."
    ]

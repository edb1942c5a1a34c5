"""A folder of pupils' workbooks, marked on the command line."""

import json
import shutil

import openpyxl
import pytest

from tests.support import SAMPLES, answer_json, chalkgrid

WORK = SAMPLES / "work"
PRICES = [[1, 2, 3], [9, 8, 4], [9, 9, 9]]


def hand_in(path, table, prices=PRICES):
    book = openpyxl.Workbook()
    for row in [*prices, [], *table]:
        book.active.append(row)
    book.save(path)


@pytest.fixture
def folder(tmp_path):
    (work := tmp_path / "10A").mkdir()
    (work / "e").mkdir()
    shutil.copy(WORK / "right.xlsx", work / "=1+1.xlsx")
    shutil.copy(WORK / "through-a-wall.xlsx", work / "b.xlsx")
    shutil.copy(WORK / "through-a-wall.xlsx", work / "C.XLSX")
    (work / "d.xlsx").write_bytes((WORK / "right.xlsx").read_bytes()[:900])
    hand_in(work / "e" / "18.xlsx", [[1, 3, 6], [10, 18, 10], [19, 28, 37]])
    hand_in(work / "f.xlsx", [])
    (work / "g.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (work / "~$b.xlsx").write_text("a spreadsheet's lock")
    return work


def test_every_file_gets_a_row_and_none_stops_the_others(folder):
    marks = answer_json("mark", folder)
    rows = [(p["file"], p["right"], bool(p["error"]), p["repeats"]) for p in marks["pupils"]]
    assert rows == [
        ("=1+1.xlsx", True, False, None),
        ("b.xlsx", False, False, None),
        ("C.XLSX", False, False, "b.xlsx"),
        ("d.xlsx", False, True, None),
        ("e/18.xlsx", False, False, None),
        ("f.xlsx", False, False, None),
        ("g.py", False, True, None),
    ]
    assert marks["pupils"][1]["tables"][0]["first_wrong"]["sheet_cell"] == "C9"
    assert list(marks["mistakes"].items()) == [("wall", 2), ("extreme", 1)]
    assert not (folder.parent / "ran").exists()


def test_the_mark_sheet_keeps_names_as_text_and_is_not_marked_itself(folder):
    for _ in range(2):
        marks = answer_json("mark", folder, "--exam", "--output", folder / "marks.xlsx")
        assert len(marks["pupils"]) == 7
    sheet = openpyxl.load_workbook(folder / "marks.xlsx").active
    rows = list(sheet.values)
    assert rows[0][:5] == ("File", "Score", "Maxima", "Pupil's answer", "Minima")
    assert rows[1][:6] == ("=1+1.xlsx", 1, "right", 38, "right", 22)
    assert rows[2][:4] == ("b.xlsx", 0, "C9: through a wall", 41)
    assert sheet["A2"].data_type == "s"


def test_a_pupils_file_is_never_written_over(folder):
    before = (folder / "b.xlsx").read_bytes()
    done = chalkgrid("mark", folder, "--output", folder / "b.xlsx")
    assert done.returncode == 2 and "one of the files that are marked" in done.stderr
    assert (folder / "b.xlsx").read_bytes() == before


def test_a_document_is_marked_under_the_teachers_rules_and_not_its_own(tmp_path):
    doubled = {"cells": [["2", "6", "12"], ["20", "36", "44"], ["38", "56", "74"]]}
    problem = {"prices": PRICES, "score": "2 * value", "workings": [doubled | {"is_table": True}]}
    document = {"format": "chalkgrid", "version": 2, "tab": "path", "problem": problem}
    (tmp_path / "a.chalkgrid").write_text(json.dumps(document))
    rules = "--maximize", "--count-start"
    assert verdicts(tmp_path, *rules)["a.chalkgrid"] != "right"
    assert verdicts(tmp_path, *rules, "--score", "2 * value")["a.chalkgrid"] == "right"


def verdicts(folder, *rules):
    pupils = answer_json("mark", folder, *rules)["pupils"]
    assert all(each["right"] == (each["verdict"] == "right") for each in pupils)
    assert all((each["score"] is None) == (each["verdict"] == "look") for each in pupils)
    return {each["file"].removesuffix(".xlsx"): each["verdict"] for each in pupils}


def test_one_of_a_class_of_ten_is_right():
    found = verdicts(SAMPLES / "class", "--exam")
    for name in ("prices-one-column-off", "adds-the-other-table", "half-unexplained"):
        assert found.pop(name) in ("wrong", "look")
    assert found == {
        "right": "right",
        "only-minimum": "partial",
        "maximum-twice": "partial",
        "answer-from-far-corner": "wrong",
        "start-not-charged": "wrong",
        "only-counts": "look",
        "walls-lost": "look",
    }


def test_of_two_boards_with_the_same_prices_the_one_without_walls_is_doubted(tmp_path):
    for name in ("right", "walls-lost"):
        shutil.copy(SAMPLES / "class" / f"{name}.xlsx", tmp_path)
    assert verdicts(tmp_path, "--exam") == {"right": "right", "walls-lost": "look"}


def test_an_altered_price_is_doubted_but_a_variant_is_not(tmp_path):
    """Where every price is the same, the least total to a cell is that price times its distance."""
    for name, price, in_last_cell in (("a", 2, 2), ("b", 2, 2), ("altered", 2, 7), ("other", 3, 3)):
        prices = [[price] * 4 for _ in range(4)]
        least = [[price * (row + column + 1) for column in range(4)] for row in range(4)]
        prices[3][3], least[3][3] = in_last_cell, 6 * price + in_last_cell
        hand_in(tmp_path / f"{name}.xlsx", least, prices)
    found = verdicts(tmp_path, "--count-start")
    assert found == {"a": "right", "b": "right", "altered": "look", "other": "right"}


def test_a_workbook_in_an_archive_is_marked(tmp_path):
    shutil.make_archive(tmp_path / "10A", "zip", SAMPLES / "class", "right.xlsx")
    assert verdicts(tmp_path, "--exam") == {"10A.zip/right": "right"}

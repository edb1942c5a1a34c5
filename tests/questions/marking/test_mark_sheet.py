"""The mark sheet, as it is stored and as a spreadsheet works it out."""

import io
import json
import shutil
import subprocess

import openpyxl
import pytest

from chalkgrid.questions.marking.folder import mark_folder
from chalkgrid.questions.marking.output import mark_sheet_of
from chalkgrid.topics import load_questions
from tests.support import SAMPLES, require_program


@pytest.fixture
def sheet(tmp_path):
    """By name: one right with one to look at; two of three right; and one of three."""
    folder = shutil.copytree(SAMPLES / "homework" / "clock", tmp_path / "class")
    shutil.copy(SAMPLES / "homework" / "scripts" / "a.chalkwork", folder / "n.chalkwork")
    work = json.loads((SAMPLES / "homework" / "nested" / "e.CHALKWORK").read_bytes())
    work["work"][1] = {"answer": {"texts": ["about ten"]}}
    (folder / "o.chalkwork").write_text(json.dumps(work))
    (folder / "max1.chalkwork").unlink()
    return mark_sheet_of(mark_folder(folder, None, load_questions))


def stored(file):
    return [row[1:7] for row in openpyxl.load_workbook(file, data_only=True).active.values]


def test_values_show_without_a_calculation_and_a_skipped_task_is_a_dash(sheet):
    head, *rows = stored(io.BytesIO(sheet))
    assert (head[0], *head[-2:]) == ("Score", "Percent", "Grade")
    assert rows[:3] == [
        (1, 1, "?", "—", "?", "?"),
        (2, 1, 1, "—", 67, 3),
        (1, 1, "—", "—", 33, 2),
    ]
    assert [row[:4] for row in rows[4:6]] == [(5, 4, 3, 2), (85, 70, 50, 0)]


def test_the_marks_are_set_to_print_on_one_landscape_page(sheet):
    page = openpyxl.load_workbook(io.BytesIO(sheet)).active
    setup = page.page_setup
    assert (setup.orientation, setup.fitToWidth, setup.fitToHeight) == ("landscape", 1, 1)
    assert page.sheet_properties.pageSetUpPr.fitToPage
    assert page["C1"].alignment.wrap_text and page.row_dimensions[1].height >= 30


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
def test_a_spreadsheet_follows_a_changed_scale_and_a_typed_score(sheet, tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(sheet))
    book.active["C7"], book.active["D7"], book.active["D2"] = 67, 30, 0.5
    book.save(tmp_path / "changed.xlsx")
    command = require_program("ssconvert"), "--recalc", "changed.xlsx", "again.xlsx"
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    rows = stored(tmp_path / "again.xlsx")[1:4]
    assert [(row[0], *row[-2:]) for row in rows] == [(1.5, 50, 3), (2, 67, 4), (1, 33, 3)]

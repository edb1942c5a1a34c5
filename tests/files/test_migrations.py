"""Files of every format version open with the values that they had."""

import json

import msgspec
import pytest

from chalkgrid.errors import InputError
from chalkgrid.files import migrations
from chalkgrid.files.documents import read_document, read_envelope
from chalkgrid.files.lessons import as_lesson
from chalkgrid.questions.homework.files import TaskSet, homework_bytes, read_homework
from chalkgrid.questions.homework.giving import questions_for
from chalkgrid.topics import load_questions, load_topic
from chalkgrid.window.lessons.slides import file_bytes, unpacked
from tests.support import SAMPLES

FROZEN = SAMPLES / "version-3"
SETTINGS = {
    "queens": {"exhibit": (2, 4, 1, 3)},
    "path": {"tool": "route", "own_route": ((1, 0, 0), (1, -1, 0)), "traced": ((1, 2), 17)},
    "kings": {"square": (5, 4), "path": 2},
    "circuit": {
        "probes": (((0, 1), "W"), ((2, 1), "N")),
        "traces": (((1, 1), "current"),),
        "lanes": ((1, 0),),
    },
}
SPELLED = {
    "queens": {"exhibit": "2 4 1 3"},
    "path": {"tool": "route", "own_route": "R rd* x R", "traced": "2,3@17"},
    "kings": {"square": "e4", "path": "3"},
    "circuit": {"probes": "1,2,W 1,1,Q 3,2,N ,,", "traces": "2,2,I ²,1,U 1,1,?", "lanes": "2,1,L"},
}


def old_file(folder, version=2, **fields):
    path = folder / "old.chalkgrid"
    path.write_text(json.dumps({"format": "chalkgrid", "version": version, **fields}))
    return path


def lesson_in(path):
    return unpacked(as_lesson(read_envelope(path)))


@pytest.mark.parametrize("tab", SETTINGS)
def test_a_frozen_document_of_version_3(tab):
    saved, file_format = read_document(FROZEN / f"{tab}.chalkgrid"), load_topic(tab).format
    assert file_format.decode(saved.problem)
    assert file_format.settings(saved.options) == SETTINGS[tab]
    assert file_format.options(file_format.settings(saved.options)) == saved.options


def test_the_frozen_lesson_of_version_3(tmp_path):
    lesson = lesson_in(FROZEN / "lesson.chalkgrid")
    assert [slide.settings for slide in lesson.slides] == [{}, *SETTINGS.values()]
    slide = lesson.slides[2]
    assert (lesson.mode, slide.stage, slide.task.kind) == ("test", "alone", "answer")
    assert slide.walk and slide.problem.board.shape == (2, 3)
    (tmp_path / "again").write_bytes(file_bytes(lesson))
    assert lesson_in(tmp_path / "again") == lesson


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("tab", SETTINGS)
def test_options_that_were_spelt_as_strings(tmp_path, tab, version):
    problem = json.loads((FROZEN / f"{tab}.chalkgrid").read_text())["problem"]
    view, settings = {"tab": tab, "options": SPELLED[tab]}, load_topic(tab).format.settings
    document = read_document(old_file(tmp_path, version, problem=problem, **view))
    assert settings(document.options) == SETTINGS[tab]
    lesson = lesson_in(old_file(tmp_path, version, slides=[{"problem": problem, **view}]))
    assert lesson.slides[0].settings == SETTINGS[tab]
    task = {"kind": "answer", "variants": [problem], **view}
    given = read_homework(old_file(tmp_path, version, title="", mode="test", tasks=[task]))
    kept = {"asks_totals": True} if tab == "circuit" else {}
    assert settings(given.tasks[0].options) == SETTINGS[tab] | kept
    session = json.dumps({"version": version, "tabs": {tab: {"options": SPELLED[tab]}}})
    upgraded = migrations.upgraded_own_file(tmp_path / "session-1.json", session.encode())
    assert settings(json.loads(upgraded)["tabs"][tab]["options"]) == SETTINGS[tab]


def test_damage_in_an_old_file_is_still_named_by_its_place(tmp_path):
    with pytest.raises(InputError, match=r"slides\[1\]\.options"):
        lesson_in(old_file(tmp_path, slides=[{}, {"tab": "queens", "options": 7}]))


def test_a_path_whose_number_is_too_long_for_json_is_left_out():
    assert load_topic("kings").format.options({"path": 10**5000}) == {}


def test_a_table_that_was_typed_with_thousands_commas_is_right(tmp_path):
    handed = read_homework(SAMPLES / "version-2" / "table" / "ann.chalkwork")
    question = questions_for(handed.given, handed.pupil, load_questions)[0]
    assert question.judge(handed.work[0].answer).is_right
    (tmp_path / "a.chalkwork").write_bytes(homework_bytes(handed))
    assert read_homework(tmp_path / "a.chalkwork") == handed


def test_tasks_keep_their_keys():
    path = SAMPLES / "version-2" / "homework" / "10A.chalktasks"
    as_written, given = msgspec.json.decode(path.read_bytes(), type=TaskSet), read_homework(path)
    assert (given.key, given.task_keys("Ann")) == (as_written.key, as_written.task_keys("Ann"))

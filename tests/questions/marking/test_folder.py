"""What is found in a folder of homework, and what it comes to."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from chalkgrid.errors import InputError
from chalkgrid.questions.marking import walking, words
from chalkgrid.questions.marking.folder import mark_folder
from chalkgrid.questions.marking.scores import SCORES_FILE, keep_scores
from chalkgrid.topics import load_questions
from tests.support import SAMPLES, answer_json

HOMEWORK = SAMPLES / "homework"
WORK = (HOMEWORK / "clock" / "max2.chalkwork").read_bytes()


def marked(folder):
    return mark_folder(folder, None, load_questions)


def errors(folder):
    return {row.file: str(row.error or "") for row in marked(folder).files}


def pack(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_samples_get_their_marks_in_either_language(language):
    def rows(folder):
        pupils = answer_json("mark", HOMEWORK / folder, "--lang", language)["pupils"]
        return {row["file"]: row for row in pupils}

    def counted(folder):
        return {file: row["score"] for file, row in rows(folder).items() if not row["repeats"]}

    assert counted("clock") == {"max2.chalkwork": 2}
    assert counted("scripts").keys() == {"a.chalkwork", "b.chalkwork"}
    assert counted("language") == {"ivan.chalkwork": 1}
    nested = counted("nested")
    assert nested.keys() == {"e.CHALKWORK", "h.zip/h.chalkwork", "Ivanov/Ivanov/g.chalkwork"}
    assert None not in nested.values()
    test, practice = rows("practice").values()
    assert (test["score"], test["verdict"], practice["score"]) == (0, "wrong", None)
    assert {"en": "practice", "ru": "трениров"}[language] in practice["error"]
    ann = rows("table")["ann.chalkwork"]
    assert [task["verdict"] for task in ann["tasks"]] == ["right"] * 3 + ["partial"] * 4
    assert (ann["verdict"], ann["right"], ann["answers"], ann["fits"]) == (
        "partial",
        False,
        [],
        None,
    )


@pytest.mark.parametrize("folder", [SAMPLES / "version-2" / "homework", SAMPLES / "class"])
def test_a_folder_is_marked_without_qt(folder, tmp_path):
    """The frozen set has a task of every kind."""
    output = tmp_path / "marks.xlsx"
    command = "-X", "importtime", "-m", "chalkgrid", "mark", folder, "--exam", "--output", output
    done = subprocess.run([sys.executable, *command], capture_output=True, check=True)
    assert b"chalkgrid.questions.marking" in done.stderr and b"PySide6" not in done.stderr
    assert output.exists()


def test_only_litter_and_the_teachers_own_files_have_no_row(tmp_path):
    folder = shutil.copytree(HOMEWORK / "clock", tmp_path / "class")
    for name in ("Empty", "Lazy", ".git", "a/b/c/d/e/f/g/h/i"):
        (folder / name).mkdir(parents=True)
    for name in (".DS_Store", "Thumbs.db", "~$a.xlsx", ".git/x", "._max1.chalkwork", "work.rar"):
        (folder / name).write_text("x")
    shutil.copy(folder / "test.chalktasks", folder / "Lazy")
    (folder / ".hidden.chalkwork").write_bytes(WORK)
    (folder / "a/b/c/d/e/f/g/h/deep.chalkwork").write_bytes(WORK)
    keep_scores(folder, {})
    assert {file: error[:20] for file, error in errors(folder).items()} == {
        ".hidden.chalkwork": "",
        "a/b/c/d/e/f/g/h/deep.chalkwork": "",
        "a/b/c/d/e/f/g/h/i": "Marking goes at most",
        "Empty": "There are no files i",
        "Lazy/test.chalktasks": "This file holds task",
        "max1.chalkwork": "",
        "max2.chalkwork": "",
        "work.rar": "Chalkgrid opens only",
    }


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_a_link_to_a_folder_and_a_pipe_are_not_followed(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.xlsx")
    assert errors(tmp_path) == dict.fromkeys(
        ["loop", "pipe.xlsx"], "This is a link or a device, not a file."
    )


@pytest.mark.parametrize("encoding", ["cp866", "cp1251", "utf-8"])
def test_an_archive_keeps_russian_names_that_have_no_declared_encoding(tmp_path, encoding):
    name = "10Б\\Ёлкина Юля.chalkwork".encode(encoding)
    path = pack(tmp_path / "a.zip", {"x" * len(name): WORK})
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert errors(tmp_path) == {"a.zip/10Б/Ёлкина Юля.chalkwork": ""}


def test_no_name_in_an_archive_decides_where_a_file_is_unpacked(tmp_path, monkeypatch):
    (folder := tmp_path / "class").mkdir()
    (scratch := tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    names = "../up.chalkwork", "../../up.chalkwork", "/root.chalkwork", "__MACOSX/._up.chalkwork"
    pack(folder / "a.zip", dict.fromkeys(names, WORK))
    assert list(errors(folder).values()) == ["", "", ""]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.zip", "class", "temp"]


def test_an_archive_past_a_limit_or_damaged_has_a_row_and_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(walking, "MAX_FILES", 20)
    monkeypatch.setattr(walking, "MAX_UNPACKED_MEGABYTES", 1)
    inner = WORK
    for depth in range(10):
        inner = pack(tmp_path / "deep.zip", {"z.zip" if depth else "w": inner}).read_bytes()
    whole = pack(tmp_path / "whole.zip", {"w.chalkwork": WORK}).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-30])
    (tmp_path / "spoilt.zip").write_bytes(whole[:60] + bytes(40) + whole[100:])
    pack(tmp_path / "inside.zip", {"whole.zip": whole})
    pack(tmp_path / "empty.zip", {})
    pack(tmp_path / "large.zip", {"a.txt": bytes(2_000_000)})
    pack(tmp_path / "many.zip", {f"{n}.txt": "" for n in range(21)})
    pack(tmp_path / "method.zip", {"w.chalkwork": WORK}, zipfile.ZIP_BZIP2)
    assert {file: error[:24] for file, error in errors(tmp_path).items()} == {
        "cut.zip": "The archive is damaged.",
        "deep.zip" + "/z.zip" * 8: "Marking goes at most 8 f",
        "empty.zip": "There are no files in th",
        "inside.zip/whole.zip/w.chalkwork": "",
        "large.zip": "The archives of a folder",
        "many.zip": "A folder to mark may hav",
        "method.zip/w.chalkwork": "Chalkgrid opens only ord",
        "spoilt.zip/w.chalkwork": "The archive is damaged.",
        "whole.zip/w.chalkwork": "",
    }


def write_unreadable(folder, text, name="max2.chalkwork"):
    """The second of two right answers becomes one that nobody can read as a number."""
    work = json.loads(WORK)
    work["work"][1] = {"answer": {"texts": [text]}}
    (folder / name).write_text(json.dumps(work))


def test_a_task_to_look_at_has_no_score_until_the_teacher_gives_one(tmp_path):
    write_unreadable(tmp_path, "about ten")
    marks = marked(tmp_path)
    [row] = marks.files
    assert (row.standing, row.score, words.score_words(row)) == ("look", None, "1+?")
    assert "Average" not in words.overview(marks) and "(no score yet): 1" in words.overview(marks)

    keep_scores(tmp_path, {row.keys[2]: 0.5, row.keys[1]: 0})
    (tmp_path / "max2.chalkwork").rename(tmp_path / "renamed.chalkwork")
    [pupil] = answer_json("mark", tmp_path)["pupils"]
    assert [(task["verdict"], task["score"]) for task in pupil["tasks"]] == [
        ("right", 0),
        ("look", 0.5),
        ("partial", 0),
    ]
    assert pupil["score"] == 0.5

    write_unreadable(tmp_path, "about nine", "renamed.chalkwork")
    assert marked(tmp_path).files[0].score is None


def test_the_average_leaves_out_a_pupil_who_is_still_to_be_looked_at(tmp_path):
    folder = shutil.copytree(HOMEWORK / "scripts", tmp_path / "class")
    write_unreadable(folder, "about ten")
    said = words.overview(marked(folder))
    assert "Pupils: 3. Average score: 0.5 of 3, without 1 pupil still to be looked at." in said


def test_a_damaged_file_of_scores_is_named_and_never_written_over(tmp_path):
    write_unreadable(tmp_path, "about ten")
    (tmp_path / SCORES_FILE).write_text('{"format": "chalk')
    marks = marked(tmp_path)
    assert len(marks.files) == 1 and SCORES_FILE in words.caution(marks)
    with pytest.raises(InputError):
        keep_scores(tmp_path, {"key": 1})
    assert (tmp_path / SCORES_FILE).read_text() == '{"format": "chalk'

import argparse
import os
import re
import resource
import subprocess
import sys

import pytest

from chalkgrid.cli import main
from tests.support import SAMPLES, chalkgrid

SOLVES = [
    ["queens", "6"],
    ["path", SAMPLES / "lecture-matrix.txt"],
    ["kings", "8", "8"],
    ["circuit", SAMPLES / "article-level.txt"],
]


@pytest.mark.parametrize("arguments", SOLVES, ids=lambda arguments: arguments[0])
def test_solve_answers_in_russian_without_loading_qt(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "chalkgrid", "solve", *arguments]
    russian = os.environ | {"LANGUAGE": "ru_RU"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, env=russian)
    assert "PySide6" not in done.stderr
    assert any("а" <= letter <= "я" for letter in done.stdout)


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve"],
        ["solve", "chess"],
        ["solve", "queens", "eight"],
        ["--tab", "x"],
        ["--lang", "de"],
        ["export", "a"],
        ["solve", "path", "."],
    ],
    ids=" ".join,
)
def test_bad_arguments_give_one_line_and_status_2(arguments):
    done = chalkgrid(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


@pytest.mark.parametrize("name", ["huge.txt", "huge.chalkgrid", "huge.xlsx"])
@pytest.mark.parametrize("topic", ["path", "circuit"])
def test_a_huge_file_is_refused_under_a_memory_cap(tmp_path, topic, name):
    with (tmp_path / name).open("wb") as file:
        file.truncate(5 * 10**9)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    done = chalkgrid("solve", topic, tmp_path / name, preexec_fn=cap)
    assert done.returncode == 2
    assert "limit" in done.stderr


def test_the_self_check_fails_when_the_screenshot_cannot_be_saved(tmp_path):
    done = chalkgrid("--self-check", tmp_path / "no" / "folder.png")
    assert done.returncode == 1
    assert [line[:6] for line in done.stdout.splitlines()].count("FAILED") == 1


@pytest.mark.parametrize(
    "arguments",
    [["solve", "queens", "ё"], ["solve", "queens"], ["--ё"], ["export", "а", "б", "--seed"]],
)
def test_wrong_arguments_are_named_in_russian(capsys, arguments):
    assert main(["--lang", "ru", *arguments]) == 2
    assert set(re.findall("[a-z]+", capsys.readouterr().err)) <= {"chalkgrid", "seed"}
    assert argparse.ArgumentParser().format_usage().startswith("usage")


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ('{"size": "8"}', "$.size: нужно целое число"),
        ('{"size": 8, "ё": 1}', "поле «ё» неизвестно"),
        ('{"size": 8, "pins": [[1]]}', "$.pins[0]: неверная длина"),
        ("{}", "нет поля «size»"),
        ("{ё", "запись JSON нарушена"),
    ],
)
def test_a_damaged_document_is_explained_in_russian(capsys, tmp_path, problem, cause):
    path = tmp_path / "a.chalkgrid"
    header = '{"format": "chalkgrid", "version": 1, "tab": "queens", "problem": '
    path.write_text(header + problem + "}", encoding="utf-8")
    assert main(["--lang", "ru", "export", str(path), str(tmp_path / "a.png")]) == 2
    assert cause in capsys.readouterr().err

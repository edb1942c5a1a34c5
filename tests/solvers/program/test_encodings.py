"""A program's own file, and the files that it opens, are read as plain Python reads them."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from chalkgrid.errors import InputError
from chalkgrid.tabs.frame.programs import program_bytes, read_program, run_file
from chalkgrid.tabs.program.file_format import FORMAT

GREETING = 'print("привет")'
FILES = {
    "koi8-r": f"# coding: koi8-r\n{GREETING}\n".encode("koi8-r"),
    "second line": f"#!python\r\n# -*- coding: cp866 -*-\r\n{GREETING}\r\n".encode("cp866"),
    "mark": f"{GREETING}\r\n".encode("utf-8-sig"),
    "mixed line ends": f"x = 1\r\ny = 2\n{GREETING}".encode(),
}


def opened(folder, data):
    (folder / "pupil.py").write_bytes(data)
    return read_program(folder / "pupil.py")


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_a_program_is_read_in_its_encoding_and_saving_changes_no_byte(tmp_path, data):
    program = opened(tmp_path, data)
    assert run_file(tmp_path / "pupil.py", None).recording.output() == "привет\n"
    assert program_bytes(program) == program_bytes(FORMAT.decode(FORMAT.encode(program))) == data


@pytest.mark.parametrize("name", ["koi8-r", "second line", "mark"])
def test_an_edit_keeps_the_encoding_and_the_line_ends(tmp_path, name):
    program = opened(tmp_path, FILES[name])
    edited = replace(program, text=program.text.replace("print", "ascii"))
    assert program_bytes(edited) == FILES[name].replace(b"print", b"ascii")


def test_what_the_named_encoding_lacks_is_not_saved_garbled(tmp_path):
    program = opened(tmp_path, FILES["koi8-r"])
    with pytest.raises(InputError, match="Delete that line"):
        program_bytes(replace(program, text=program.text + "# Ω"))
    assert program_bytes(replace(program, text="# Ω")) == "# Ω".encode()


@pytest.mark.parametrize(
    "data", [f"\n\n{GREETING}".encode("cp1251"), b"# coding: none\n", b"# coding: hex\n"]
)
def test_what_python_cannot_read_is_refused(tmp_path, data):
    with pytest.raises(InputError, match="Save the file as UTF-8"):
        opened(tmp_path, data)


@pytest.mark.skipif(not shutil.which("localedef"), reason="there is no way to make a locale")
def test_open_uses_the_computers_code_page_and_chalkgrid_still_prints_utf_8(tmp_path):
    name = "ru_RU.CP1251"
    if subprocess.run(["localedef", "-i", "ru_RU", "-f", "CP1251", tmp_path / name]).returncode:
        pytest.skip("the system has no Russian locale data")
    (tmp_path / "18.txt").write_bytes("монеты".encode("cp1251"))
    (tmp_path / "input.txt").write_bytes("Робот".encode())
    (tmp_path / "a.py").write_bytes("print(open('18.txt').read(), open(0).read(), 'Ω')".encode())
    command = [sys.executable, "-m", "chalkgrid", "trace", "a.py", "--input", "input.txt", "--json"]
    russian = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": name, "PYTHONUTF8": "0"}
    done = subprocess.run(command, cwd=tmp_path, env=russian, capture_output=True, check=True)
    assert json.loads(done.stdout.decode())["output"] == "монеты Робот Ω\n"


def test_the_window_saves_a_program_as_it_found_it(launch, tmp_path):
    data = FILES["second line"]
    (path := tmp_path / "pupil.py").write_bytes(data)
    driver = launch()
    driver.open(path)
    driver.act("save")
    assert path.read_bytes() == data
    driver.find("editor", QPlainTextEdit).setFocus()
    driver.keys("Ctrl+End")
    driver.type("pass")
    driver.act("save")
    assert path.read_bytes() == data + b"pass"

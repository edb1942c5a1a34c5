"""Saving where the folder or another program gets in the way."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from chalkgrid.errors import InputError
from chalkgrid.files import saving

AS_A_PUPIL = """
import os, sys
from pathlib import Path
from chalkgrid.files.saving import save_bytes
if os.getuid() == 0:
    os.setuid(65534)
for name, data in ("mine", b"a longer text"), ("mine", b"short"), ("new", b"new"):
    try:
        save_bytes(Path(sys.argv[1], name), data)
        print(Path(sys.argv[1], name).read_text())
    except Exception as error:
        print(str(error).partition("saved. ")[2])
"""
READ_ONLY = "You may not write there: the file or its folder is read-only."


@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "results"),
    [
        (0o555, 0o666, ["a longer text", "short", READ_ONLY]),
        (0o1777, 0o666, ["a longer text", "short", "new"]),
        (0o777, 0o444, [READ_ONLY, READ_ONLY, "new"]),
        (0o555, 0o444, [READ_ONLY] * 3),
    ],
    ids=["no new files", "no replacing", "read-only file", "read-only share"],
)
def test_a_shared_folder(folder_mode, file_mode, results):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mine").write_text("old text")
        Path(folder, "mine").chmod(file_mode)
        Path(folder).chmod(folder_mode)
        done = subprocess.run(
            [sys.executable, "-c", AS_A_PUPIL, folder], capture_output=True, text=True
        )
        assert done.stdout.splitlines() == results, done.stderr
        assert {path.name for path in Path(folder).iterdir()} <= {"mine", "new"}


def test_a_folder_that_forbids_deleting_keeps_no_litter(monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "append only")

    with monkeypatch.context() as folder:
        for name in ("unlink", "rmdir", "rename", "replace"):
            folder.setattr(os, name, refuse)
        for data in (b"first and long", b"second"):
            saving.save_bytes(tmp_path / "a", data)
            assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


def test_a_file_that_another_program_holds_is_tried_again(monkeypatch, tmp_path):
    busy, replace = iter([True, True, False]), os.replace

    def held(*paths):
        if next(busy, True):
            raise OSError(errno.EBUSY, "held")
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(saving, "sleep", lambda _: None)
    saving.save_bytes(tmp_path / "a", b"first")
    with pytest.raises(InputError, match="Another program is using the file"):
        saving.save_bytes(tmp_path / "a", b"second")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"first"]


def test_a_link_and_the_rights_of_a_file_are_kept(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    saving.save_bytes(link, b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)

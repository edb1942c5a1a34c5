"""The frozen Linux program on emulated old processors, and on a Linux that is too old for it."""

import shutil
import signal
import subprocess

import pytest

from tests.packaging.debian import System
from tests.packaging.trials import FROZEN, WORK, keep_self_check, run, virtual_screen
from tests.support import SAMPLES

BRIDGE = SAMPLES / "bridge.chalkgrid"
OLD_GLIBC = WORK / "conda/noarch/sysroot_linux-64/x86_64-conda-linux-gnu/sysroot/lib64"
RECORDER = """#include <stdio.h>
int main(int count, char **words) { return fputs(words[count - 1], fopen("/shown", "w")) < 0; }"""
NEEDS_SSE_4_2 = "int main(int count, char **words) { return !__builtin_ia32_crc32si(0, count); }"


def emulated(processor, *command, home, status=0, screen=""):
    # PyInstaller's loader would start itself again, outside the emulator, unless told that it has.
    environment = {
        "_PYI_ARCHIVE_FILE": str(FROZEN),
        "_PYI_PARENT_PROCESS_LEVEL": "-1",
        "LD_LIBRARY_PATH": str(FROZEN.with_name("_internal")),
        "QT_QPA_PLATFORM": "xcb" if screen else "offscreen",
        "DISPLAY": screen,
        "HOME": str(home),
    }
    emulator = [shutil.which("qemu-x86_64"), "-cpu", processor]
    return run(*emulator, *command, env=environment, cwd=home, status=status, timeout=1100)


def test_the_emulator_stops_a_program_that_needs_a_newer_processor(tmp_path):
    (tmp_path / "newer.c").write_text(NEEDS_SSE_4_2)
    run("gcc", "-msse4.2", tmp_path / "newer.c", "-o", tmp_path / "newer")
    emulated("Nehalem", tmp_path / "newer", home=tmp_path)
    emulated("core2duo", tmp_path / "newer", home=tmp_path, status=-signal.SIGILL)


def test_the_program_stays_inside_the_emulator(tmp_path):
    calls = tmp_path / "calls.txt"
    emulated("core2duo", "-strace", "-D", calls, FROZEN, "--version", home=tmp_path)
    assert " write(1," in calls.read_text(errors="replace")


def test_a_core_2_passes_the_self_check(tmp_path):
    with virtual_screen() as screen:
        check = "--self-check", tmp_path / "check.png"
        emulated("core2duo", FROZEN, *check, home=tmp_path, screen=screen)
    keep_self_check(tmp_path / "check.png", "core-2")


@pytest.mark.parametrize("processor", ["core2duo", "phenom", "Opteron_G1"])
def test_old_processors_count_and_draw(processor, tmp_path):
    answer = emulated(processor, FROZEN, "solve", "queens", 11, "--json", home=tmp_path)
    assert '"solutions":2680' in answer
    emulated(processor, FROZEN, "export", BRIDGE, tmp_path / "bridge.png", home=tmp_path)
    assert (tmp_path / "bridge.png").read_bytes().startswith(b"\x89PNG")


def test_a_linux_that_is_too_old_is_told_what_is_needed(tmp_path):
    shutil.copytree(OLD_GLIBC, tmp_path / "lib64", symlinks=True)
    shutil.copytree(FROZEN.parent, tmp_path / "Chalkgrid", symlinks=True)
    shutil.copy(FROZEN.parent / "_internal/libz.so.1", tmp_path / "lib64")
    for folder in ("proc", "bin", "dev"):
        (tmp_path / folder).mkdir()
    (tmp_path / "dev/null").touch()
    (tmp_path / "recorder.c").write_text(RECORDER)
    run("gcc", "-static", tmp_path / "recorder.c", "-o", tmp_path / "bin/kdialog")
    command = [*System(tmp_path, None).enter, "/Chalkgrid/chalkgrid"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 1
    assert "glibc 2.28 or later; this one has 2.17" in done.stderr
    assert "нужен более новый Linux" in done.stderr
    assert (tmp_path / "shown").read_text("utf-8") == done.stderr.strip()
    shutil.rmtree(tmp_path)

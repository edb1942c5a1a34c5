"""The Windows installer and the portable archive under Wine. The tests run in order, as a story."""

import json
import shutil
import struct
import zipfile

import pytest

from chalkgrid import __version__
from tests.packaging.trials import (
    DIST,
    assert_lawful,
    files_in,
    files_to_double_click,
    has_window,
    keep_self_check,
    press,
    virtual_screen,
    wait_until,
)
from tests.packaging.upgrading import (
    HOMEWORK,
    RELEASED,
    RELEASED_VERSION,
    assert_settings_kept,
    leave_unsaved_work,
    recover_the_work,
    scores_in,
)
from tests.packaging.wine import Windows
from tests.support import SAMPLES

INSTALLER = DIST / f"Chalkgrid-{__version__}-windows-x64.exe"
ARCHIVE = DIST / f"Chalkgrid-{__version__}-windows-x64-portable.zip"
OLDER_INSTALLER = RELEASED / "released.exe"
USERS_FILES = {"урок 1.chalkgrid", "uninstall.exe", "chalkgrid-runtime/заметки.txt"}
STILL_RUNNING, NOT_WRITABLE, OLD_WINDOWS = 3, 4, 5
ENDLESS_PROGRAM = """import os, pathlib, subprocess
subprocess.Popen("notepad.exe")
pathlib.Path("window.txt").write_text(str(os.getppid()))
9 ** 9 ** 9
"""
"""Only Windows can end it: the power gives no other thread a turn, and Notepad watches nobody."""
SAVING_WHILE_OPEN = """import subprocess, sys
with open("схема.png"):
    command = [sys.executable, "export", "схема.chalkgrid", "схема.png"]
    print(subprocess.run(command, capture_output=True, encoding="utf-8").stderr)
"""


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wine")
    with virtual_screen() as screen:
        system = Windows(folder, screen)
        try:
            system.create()
            yield system
        finally:
            system.shut_down()
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def chosen(windows):
    """The folder that the user chose, which already holds files of theirs."""
    folder = windows.drive / "Школьные программы" / "Доска 7Б"
    for name in USERS_FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(SAMPLES / "bridge.chalkgrid", folder / name)
    return folder


def install(windows, installer, folder, *options, status=0):
    # The folder must reach the installer without quotes, which Wine would add to one word.
    windows.run(installer, "/S", *options, *f"/D={windows.name(folder)}".split(), status=status)


def self_check(windows, program, name):
    screenshot = windows.drive / f"проверка {name}.png"
    windows.run(windows.name(program), "--self-check", windows.name(screenshot))
    keep_self_check(screenshot, name)


def close_the_window(windows, *how):
    assert "Chalkgrid.exe" in windows.programs()
    windows.run("taskkill", *how, "/im", "Chalkgrid.exe")
    wait_until(lambda: "Chalkgrid.exe" not in windows.programs() and not is_running(windows))


def is_running(windows):
    return has_window(windows.screen, "Chalkgrid")


def opens_a_console(program):
    image = program.read_bytes()
    (header,) = struct.unpack_from("<I", image, 0x3C)
    return struct.unpack_from("<H", image, header + 92) == (3,)


def test_a_folder_that_cannot_be_made_is_refused(windows):
    (windows.drive / "file").touch()
    install(windows, INSTALLER, windows.drive / "file" / "Chalkgrid", status=NOT_WRITABLE)
    assert "Chalkgrid.Document" not in windows.registry()


def test_the_default_is_the_users_own_folder_and_no_desktop_shortcut(windows):
    windows.run(INSTALLER, "/S")
    assert list(windows.drive.glob("users/*/AppData/Local/Programs/Chalkgrid/Chalkgrid.exe"))
    assert windows.shortcuts() == {"Programs"}


def test_an_upgrade_leaves_nothing_stale_and_gives_the_same_marks(windows, chosen):
    install(windows, OLDER_INSTALLER, chosen, "/SHORTCUT")
    assert not list(windows.drive.glob("users/*/AppData/Local/Programs/Chalkgrid"))
    assert f'"DisplayVersion"="{RELEASED_VERSION}"' in windows.registry()
    leave_unsaved_work(windows.settings)
    folder = windows.name(shutil.copytree(HOMEWORK, windows.drive / "10А"))
    marking = windows.name(chosen / "chalkgrid-cli.exe"), "mark", folder, "--json"
    scores, before = scores_in(windows.run(*marking)), files_in(chosen)
    windows.run(INSTALLER, "/S")
    assert scores_in(windows.run(*marking)) == scores
    with zipfile.ZipFile(ARCHIVE) as archive:
        ours = {name.removeprefix("Chalkgrid/").rstrip("/") for name in archive.namelist()}
    assert before - ours > files_in(chosen) - ours == {*USERS_FILES, "Uninstall Chalkgrid.exe"}
    assert windows.shortcuts() == {"Programs", "Desktop"}
    assert f'"DisplayVersion"="{__version__}"' in windows.registry()
    assert b'level="asInvoker"' in INSTALLER.read_bytes()[:500_000]


def test_an_upgrade_keeps_settings_and_unsaved_work(windows, chosen):
    windows.double_click(chosen / "Chalkgrid.exe")
    recover_the_work(windows.screen, windows.settings)
    close_the_window(windows, "/f")
    assert_settings_kept(windows.settings)
    shutil.rmtree(windows.settings)


def test_the_installed_program_passes_the_self_check(windows, chosen):
    before = files_in(chosen)
    self_check(windows, chosen / "Chalkgrid.exe", "windows-installed")
    assert files_in(chosen) == before
    assert_lawful(chosen)


def test_only_the_command_line_program_has_a_console(windows, chosen):
    programs = [path for path in chosen.rglob("*.exe") if path.name not in USERS_FILES]
    assert [path.name for path in programs if opens_a_console(path)] == ["chalkgrid-cli.exe"]
    program = windows.name(chosen / "chalkgrid-cli.exe")
    assert '"solutions":14772512' in windows.run(program, "solve", "queens", 16, "--json")
    assert "нет.txt" in windows.run(program, "solve", "path", "нет.txt", status=2)


def output_of(windows, chosen, text):
    (program := windows.drive / "решение.py").write_text(text, "utf-8")
    command = windows.name(chosen / "chalkgrid-cli.exe"), "trace", windows.name(program), "--json"
    answer = json.loads(windows.run(*command))
    assert (answer["error"], answer["stopped"]) == (None, None)
    return answer["output"].strip()


def test_a_pupils_program_reads_files_in_the_code_page_of_windows(windows, chosen):
    (windows.drive / "18.txt").write_bytes("café".encode("cp1252"))
    assert output_of(windows, chosen, "print('Ответ:', open('18.txt').read())") == "Ответ: café"


def test_saving_replaces_a_file_unless_another_program_has_it_open(windows, chosen):
    shutil.copy(SAMPLES / "bridge.chalkgrid", windows.drive / "схема.chalkgrid")
    (picture := windows.drive / "схема.png").write_bytes(b"old")
    assert "Another program is using the file" in output_of(windows, chosen, SAVING_WHILE_OPEN)
    assert picture.read_bytes() == b"old"
    windows.run(
        windows.name(chosen / "chalkgrid-cli.exe"), "export", "схема.chalkgrid", "схема.png"
    )
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert not list(windows.drive.glob("*.tmp"))


@pytest.mark.parametrize("how", [[], ["/f"]], ids=["closed", "killed"])
def test_a_pupils_program_and_what_it_started_end_with_the_window(windows, chosen, how):
    (program := windows.drive / "endless.py").write_text(ENDLESS_PROGRAM)
    (window := windows.drive / "window.txt").write_text("")
    windows.run("start", windows.name(chosen / "Chalkgrid.exe"), windows.name(program))
    wait_until(lambda: has_window(windows.screen, "endless"))
    press(windows.screen, "endless", "ctrl+Return")
    wait_until(window.read_text)
    assert "notepad.exe" in windows.programs()
    # By its number, because the pupil's program has the same name as the window.
    windows.run("taskkill", *how, "/pid", window.read_text())
    wait_until(lambda: not windows.programs() & {"Chalkgrid.exe", "notepad.exe"}, seconds=30)
    shutil.rmtree(windows.settings)


def test_a_document_opens_by_double_click_and_the_open_program_is_not_replaced(windows, chosen):
    windows.double_click(chosen / "урок 1.chalkgrid")
    wait_until(lambda: has_window(windows.screen, "урок 1"))
    before = files_in(chosen)
    install(windows, INSTALLER, chosen, status=STILL_RUNNING)
    assert files_in(chosen) == before
    close_the_window(windows)


def test_every_kind_of_file_opens_on_a_double_click(windows):
    for sample, title in files_to_double_click():
        windows.double_click(windows.drive / shutil.copy(sample, windows.drive))
        wait_until(lambda title=title: has_window(windows.screen, title))
        close_the_window(windows, "/f")


def test_uninstalling_removes_all_of_ours_and_none_of_the_users(windows, chosen):
    windows.run(windows.name(chosen / "Uninstall Chalkgrid.exe"), "/S")
    wait_until(lambda: "Uninstall\\Chalkgrid" not in windows.registry())
    assert files_in(chosen) == {*USERS_FILES, "chalkgrid-runtime"}
    assert not windows.shortcuts()
    assert "Classes\\Chalkgrid." not in windows.registry()
    assert "Classes\\.chalk" not in windows.registry()


def test_the_portable_program_passes_the_self_check_and_keeps_to_its_folder(windows):
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(windows.drive / "Моя флешка")
        assert max(map(len, archive.namelist())) < 130, "Explorer stops at 260 with the folder"
    folder = windows.drive / "Моя флешка" / "Chalkgrid"
    for settings in list(windows.drive.glob("users/*/AppData/*/[Cc]halkgrid")):
        shutil.rmtree(settings)
    self_check(windows, folder / "chalkgrid-cli.exe", "windows-portable")
    assert_lawful(folder)

    windows.double_click(folder / "Chalkgrid.exe")
    wait_until(lambda: is_running(windows))
    close_the_window(windows)
    assert files_in(folder / "settings") > {"README.txt"}
    assert not list(windows.drive.glob("users/*/AppData/*/[Cc]halkgrid"))
    assert "Software\\Chalkgrid" not in windows.registry()


def test_a_windows_that_is_too_old_is_told_what_is_needed(windows):
    folder = windows.drive / "Моя флешка" / "Chalkgrid"
    with windows.posing_as("win7"):
        install(windows, INSTALLER, windows.drive / "old", status=OLD_WINDOWS)
        complaint = windows.run(windows.name(folder / "chalkgrid-cli.exe"), status=1)
    assert complaint.strip() == "Chalkgrid needs Windows 10 (1809 or later) or Windows 11."


def test_a_program_that_cannot_start_says_so(windows):
    folder = windows.drive / "Моя флешка" / "Chalkgrid"
    (folder / "chalkgrid-runtime/PySide6/Qt6Widgets.dll").unlink()
    windows.double_click(folder / "Chalkgrid.exe")
    wait_until(lambda: has_window(windows.screen, "^Chalkgrid$"))
    close_the_window(windows)

    shutil.rmtree(folder / "chalkgrid-runtime")
    assert "cannot load" in windows.run(windows.name(folder / "chalkgrid-cli.exe"), status=1)

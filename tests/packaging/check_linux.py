"""The Linux downloads in a minimal Debian 11 and 12, as an ordinary user.

The tests run in order, and those of one release share its system.
"""

import re
import shutil

import pytest

from chalkgrid import __version__
from tests.packaging.debian import RELEASES, Debian
from tests.packaging.trials import (
    DIST,
    assert_lawful,
    files_in,
    files_to_double_click,
    has_window,
    run,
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

DEB = DIST / f"chalkgrid_{__version__}_amd64.deb"
RPM = DIST / f"chalkgrid-{__version__}-1.x86_64.rpm"
ARCHIVE = DIST / f"Chalkgrid-{__version__}-linux-x64.tar.gz"

DESKTOP_SPEC = """Name: desktop
Version: 1
Release: 1
Summary: What this system's libraries provide
License: MIT
Provides: {}
%description
%files
"""


@pytest.fixture(scope="module", params=RELEASES)
def debian(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("debian")
    with virtual_screen() as screen:
        system = Debian(root, screen)
        system.create(request.param)
        system.install(system.receive(DEB))
        yield system
    shutil.rmtree(root)


def test_the_package_passes_the_self_check_under_x11(debian):
    assert "xcb)" in debian.self_check("chalkgrid", user="teacher", name="x11")
    answer = debian.run("chalkgrid", "solve", "queens", 8, "--json", user="teacher")
    assert '"solutions":92' in answer
    assert_lawful(debian.root / "opt/chalkgrid")


def test_the_package_passes_the_self_check_under_wayland(debian):
    with debian.wayland() as session:
        report = debian.self_check(*session, "chalkgrid", user="teacher", name="wayland")
    assert "wayland)" in report


def test_the_archive_passes_the_self_check_and_keeps_to_its_folder(debian):
    home, stick = debian.root / "home/pupil", "/home/pupil/Моя флешка"
    debian.run("mkdir", stick, user="pupil")
    debian.run("tar", "-xf", debian.receive(ARCHIVE), "-C", stick, user="pupil")
    program, folder = f"{stick}/Chalkgrid/chalkgrid", home / "Моя флешка/Chalkgrid"
    debian.self_check(program, user="pupil", name="portable")
    assert_lawful(folder)
    with debian.running(program, user="pupil"):
        wait_until(lambda: has_window(debian.screen, "Chalkgrid"))
        wait_until(lambda: files_in(folder / "settings") > {"README.txt"})
    elsewhere = [name for name in files_in(home) if not name.startswith("Моя флешка")]
    assert not [name for name in elsewhere if "chalkgrid" in name.lower()]


def test_the_package_joins_the_desktop(debian):
    share = debian.root / "usr/share"
    assert run("desktop-file-validate", share / "applications/chalkgrid.desktop") == ""
    metainfo = share / "metainfo/org.chalkgrid.Chalkgrid.metainfo.xml"
    run("appstreamcli", "validate", "--no-net", metainfo)
    assert (share / "icons/hicolor/scalable/apps/chalkgrid.svg").is_file()


def test_every_kind_of_file_opens_on_a_double_click(debian):
    debian.install("libglib2.0-bin", "shared-mime-info", "desktop-file-utils")
    for sample, title in files_to_double_click():
        # This is what a file manager does. It returns at once, and the system must stay up.
        opening = ["sh", "-c", 'gio open "$0" && sleep infinity', debian.receive(sample)]
        with debian.running(*opening, user="teacher"):
            wait_until(lambda title=title: has_window(debian.screen, title))
        wait_until(lambda: not has_window(debian.screen, "Chalkgrid"))


def test_removing_the_package_leaves_nothing(debian):
    debian.run("dpkg", "--purge", "chalkgrid")
    assert not debian.traces_of_the_program()


def test_the_rpm_asks_only_for_libraries_and_installs_runs_and_leaves(debian, tmp_path):
    for requirement in run("rpm", "--query", "--requires", "--package", RPM).splitlines():
        assert re.fullmatch(r"rpmlib\(.*|l[\w+.-]+\.so\.\d+\(.*\)\(64bit\)", requirement)
    rpm = ["rpm", "--root", debian.root]
    assert run(*rpm, "--install", RPM, status=1) == ""
    run(*rpm, "--install", package_of_libraries(debian, tmp_path))
    run(*rpm, "--install", RPM)
    assert run(*rpm, "--verify", "chalkgrid") == ""
    debian.self_check("chalkgrid", user="teacher", name="rpm")
    run(*rpm, "--erase", "chalkgrid")
    assert not [name for name in debian.traces_of_the_program() if "x-chalkgrid" not in name]


def package_of_libraries(debian, folder):
    """Debian's libraries are unknown to rpm, so have rpm read them and list them in a package."""
    libraries = [
        file
        for place in ("lib", "usr/lib")
        for file in (debian.root / place / "x86_64-linux-gnu").glob("*.so*")
        if not file.is_symlink()
    ]
    provided = run("/usr/lib/rpm/elfdeps", "--provides", *libraries).split()
    (folder / "desktop.spec").write_text(DESKTOP_SPEC.format(", ".join(provided)))
    places = [f"--define=_topdir {folder}", f"--define=_dbpath {folder}/database"]
    run("rpmbuild", "-bb", *places, folder / "desktop.spec")
    return next(folder.rglob("desktop-*.rpm"))


def test_an_upgrade_keeps_settings_and_unsaved_work(tmp_path):
    with virtual_screen() as screen:
        debian = Debian(tmp_path, screen)
        debian.create(12)
        home = debian.root / "home/teacher/.config/chalkgrid"
        leave_unsaved_work(home)
        shutil.copytree(HOMEWORK, debian.root / "home/teacher/class")
        scores = []
        debian.run("chown", "-R", "teacher:", "/home/teacher")
        for package, version in ((RELEASED / "released.deb", RELEASED_VERSION), (DEB, __version__)):
            debian.install(debian.receive(package))
            assert debian.run("chalkgrid", "--version").split()[-1] == version
            marking = "chalkgrid", "mark", "/home/teacher/class", "--json"
            scores.append(scores_in(debian.run(*marking, user="teacher")))
            with debian.running("chalkgrid", user="teacher"):
                recover_the_work(screen, home)
            wait_until(lambda: not has_window(screen, "Chalkgrid"))
        assert scores[0] == scores[1]
        assert_settings_kept(home)
    shutil.rmtree(tmp_path)

"""The Debian package, the RPM and the portable archive, all made of one frozen program."""

from functools import partial
from pathlib import Path

from common.freezing import FREEZE_INPUTS, freeze
from common.steps import ICON, VERSION, copy, files_in, make_portable, publish, remove, run, stage
from linux.desktop import HERE, LICENSES, fill, lay_out
from linux.needs import debian_packages, needed_libraries, rpm_requirements

DEB = f"chalkgrid_{VERSION}_amd64.deb"
RPM = f"chalkgrid-{VERSION}-1.x86_64.rpm"
ARCHIVE = f"Chalkgrid-{VERSION}-linux-x64.tar.gz"


def build_linux() -> None:
    program = freeze() / "chalkgrid"
    for name, make, file, most_megabytes in (
        ("deb", _deb, DEB, 100),
        ("rpm", _rpm, RPM, 100),
        ("tar", _archive, ARCHIVE, 120),
    ):
        publish(stage(name, [*FREEZE_INPUTS, HERE], partial(make, program)) / file, most_megabytes)


def _deb(program: Path, folder: Path) -> None:
    root = folder / "root"
    lay_out(program, root)
    size = sum(file.lstat().st_size for file in files_in(root))
    depends = ", ".join(debian_packages(needed_libraries(program)))
    fill("control", root / "DEBIAN/control", kilobytes=size // 1024, depends=depends)
    run("chmod", "-R", "u=rwX,go=rX", root / "DEBIAN")
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", root, folder / DEB)
    remove(root)


def _rpm(program: Path, folder: Path) -> None:
    scratch = folder / "scratch"
    root, spec = scratch / "root", scratch / "chalkgrid.spec"
    lay_out(program, root)
    fill("rpm.spec", spec, requires=", ".join(rpm_requirements(needed_libraries(program))))
    settings = [f"_topdir {scratch}", f"_dbpath {scratch}/database", "_buildhost localhost"]
    defines = [f"--define={setting}" for setting in settings]
    run("rpmbuild", "--quiet", "-bb", "--target=x86_64", "--buildroot", root, *defines, spec)
    (scratch / "RPMS/x86_64" / RPM).rename(folder / RPM)
    remove(scratch)


def _archive(program: Path, folder: Path) -> None:
    top = folder / "Chalkgrid"
    copy(program, top)
    copy(ICON, top / ICON.name)
    (top / "licenses").symlink_to(LICENSES)
    make_portable(top, HERE / "portable-readme.txt")
    plain = ["--owner=0", "--group=0", "--mode=u=rwX,go=rX", "--sort=name"]
    run("tar", *plain, "--use-compress-program=pigz", "-cf", ARCHIVE, top.name, cwd=folder)
    remove(top)

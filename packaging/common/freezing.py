"""The program as one self-contained folder for this system (Linux or macOS), by PyInstaller."""

import os
import platform
import sys
import sysconfig
from pathlib import Path

from common import artwork, licenses
from common.steps import PACKAGING, SOURCES, copy, copy_program, remove, run, stage
from linux.needs import needed_libraries
from linux.runtime import RUNTIME_INPUTS, runtime

SPEC = PACKAGING / "chalkgrid.spec"
FREEZE_INPUTS = [*SOURCES, *RUNTIME_INPUTS, SPEC, PACKAGING / "common"]


def freeze() -> Path:
    """The folder that holds `chalkgrid/`, and on macOS `Chalkgrid.app`."""
    return stage("frozen", FREEZE_INPUTS, _for_macos if sys.platform == "darwin" else _for_linux)


def _for_linux(folder: Path) -> None:
    scratch = folder / "scratch"
    copy(runtime() / "licenses", copy_program(scratch) / "resources/licenses")
    # Qt's libraries must find the bundled ones before the build machine's own.
    _run_pyinstaller(runtime() / "bin/python3", scratch, LD_LIBRARY_PATH=str(runtime() / "lib"))
    # conda-forge's binaries carry debugging data. Stripping would break the wheels.
    inside = folder / "chalkgrid" / "_internal"
    libraries = [inside / file.name for file in runtime().glob("lib/*.so.*")]
    modules = inside.glob("python*/lib-dynload/*.so")
    run("strip", "--strip-debug", *filter(Path.exists, libraries), *modules)
    needed_libraries(folder / "chalkgrid")


def _for_macos(folder: Path) -> None:
    from macos.needs import require_oldest_macos

    scratch = folder / "scratch"
    texts = copy_program(scratch) / "resources/licenses"
    wheels = [*licenses.shipped_libraries(), "pyinstaller"]
    licenses.add_wheels(texts, Path(sysconfig.get_path("purelib")), wheels)
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    licenses.add_text(texts, f"Python {platform.python_version()}", [python])
    artwork.write_icns(scratch / "chalkgrid.icns")
    _run_pyinstaller(Path(sys.executable), scratch)
    require_oldest_macos(folder / "Chalkgrid.app")


def _run_pyinstaller(python: Path, scratch: Path, **variables: str) -> None:
    options = ["--log-level=WARN", "--distpath", scratch.parent, "--workpath", scratch / "work"]
    run(python, "-I", "-m", "PyInstaller", *options, SPEC, cwd=scratch, env=os.environ | variables)
    remove(scratch)

"""The downloads of the last release, made by its own recipes, for the trials of an upgrade."""

import sys
from pathlib import Path

from common.steps import ROOT, remove, run, stage

RELEASED_COMMIT = "e362dc0d1b69fb62130bf1a30db78f13700a3948"
"""Version 2.0.0."""


def build_released() -> None:
    stage("released", [RELEASED_COMMIT], _build)


def _build(folder: Path) -> None:
    source = folder / "source"
    run("git", "clone", "--quiet", "--no-checkout", ROOT, source)
    run("git", "checkout", "--quiet", RELEASED_COMMIT, cwd=source)
    run("tools/system-packages.sh", "freeze", cwd=source)
    run(sys.executable, "-m", "venv", source / "venv")
    python = source / "venv/bin/python"
    install = [python, "-m", "pip", "install", "--quiet", "--no-compile"]
    run(*install, "--no-deps", "-r", "packaging/requirements.txt", cwd=source)
    run(*install, "-r", "packaging/tools.txt", cwd=source)
    run(python, "packaging/build.py", "windows", "linux", cwd=source)
    for suffix in ("exe", "deb"):
        (download,) = source.glob(f"dist/*.{suffix}")
        download.rename(folder / f"released.{suffix}")
    remove(source)

"""Places, the version, and the few moves that every build is made of."""

import hashlib
import runpy
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

PACKAGING = Path(__file__).resolve().parent.parent
ROOT = PACKAGING.parent
WORK = ROOT / "build" / "packaging"
DIST = ROOT / "dist"
ICON = ROOT / "resources" / "icons" / "chalkgrid.svg"
START = PACKAGING / "chalkgrid_start.py"
SOURCES = [ROOT / "desktop" / "chalkgrid", ROOT / "resources", ROOT / "LICENSE", START]

VERSION: str = runpy.run_path(str(SOURCES[0] / "__init__.py"))["__version__"]
PYTHON_VERSION = "3.11"


def run(*command: object, **options: Any) -> None:
    subprocess.run([str(word) for word in command], check=True, **options)


def install_wheels(folder: Path, platforms: Iterable[str], *wanted: object) -> None:
    """Unpack wheels for the system that the program will run on, whatever this one is."""
    target = [f"--platform={platform}" for platform in platforms]
    target += [f"--python-version={PYTHON_VERSION}", "--only-binary=:all:", "--target", str(folder)]
    run(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *target, *wanted)


def files_in(path: Path) -> list[Path]:
    return sorted(file for file in (path, *path.rglob("*")) if file.is_file())


def stage(name: str, inputs: Iterable[Path | str], make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills, made again only when an input's content has changed."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, str):
            digest.update(item.encode())
        else:
            for file in files_in(item):
                if "__pycache__" not in file.relative_to(item).parts:
                    digest.update(bytes(file.relative_to(ROOT)) + file.read_bytes())
    folder, stamp = WORK / name, WORK / f"{name}.stamp"
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text() == digest.hexdigest()):
        began = time.monotonic()
        stamp.unlink(missing_ok=True)
        remove(folder)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(digest.hexdigest())
        print(f"{name}: made in {time.monotonic() - began:.0f} s", flush=True)
    return folder


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(source, target, symlinks=True, ignore=ignored, dirs_exist_ok=True)
    else:
        shutil.copy(source, target)


def copy_program(folder: Path) -> Path:
    """Lay the `chalkgrid` package out in a folder as an installation has it."""
    copy(SOURCES[0], folder / "chalkgrid")
    copy(SOURCES[1], folder / "chalkgrid" / "resources")
    copy(START, folder / START.name)
    return folder / "chalkgrid"


def write_for_people(target: Path, text: str) -> None:
    """The byte order mark makes every editor, Notepad included, read the Russian correctly."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, "utf-8-sig")


def make_portable(folder: Path, instructions: Path) -> None:
    write_for_people(folder / "README.txt", instructions.read_text("utf-8"))
    note = (PACKAGING / "common" / "settings-readme.txt").read_text("utf-8")
    write_for_people(folder / "settings" / "README.txt", note)


def publish(file: Path, most_megabytes: int) -> None:
    megabytes = file.stat().st_size / 1e6
    if megabytes > most_megabytes:
        raise SystemExit(f"{file.name} is {megabytes:.1f} MB; the limit is {most_megabytes} MB.")
    remove(*DIST.glob(file.name.replace(VERSION, "*")))
    copy(file, DIST / file.name)
    print(f"dist/{file.name}: {megabytes:.1f} MB", flush=True)

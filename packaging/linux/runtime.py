"""Python and the libraries for Linux. Nothing is taken from the machine that builds.

conda-forge compiles for glibc 2.17 and the wheels are chosen for glibc 2.28 at most, so a program
frozen with them starts on old systems wherever it was made.
"""

import json
import re
from pathlib import Path

from common import licenses
from common.conda import LINUX, PINS_FILE
from common.steps import PACKAGING, PYTHON_VERSION, copy, install_wheels, stage

RUNTIME_INPUTS = [
    Path(__file__),
    PACKAGING / "common" / "licenses.py",
    PACKAGING / "requirements.txt",
    PACKAGING / "tools.txt",
    PINS_FILE,
]

_WHEEL_PLATFORMS = [f"manylinux{tag}_x86_64" for tag in ("_2_28", "_2_27", "_2_17", "2014")]
_FREEZER = "pyinstaller"
_LIBRARIES = {
    "libpython": [f"libpython{PYTHON_VERSION}.so.1.0"],
    "bzip2": ["libbz2.so.1.0"],
    "libexpat": ["libexpat.so.1"],
    "libffi": ["libffi.so.8"],
    "liblzma": ["liblzma.so.5"],
    "libuuid": ["libuuid.so.1"],
    "libzlib": ["libz.so.1"],
    "libxcb": ["libxcb-shape.so.0", "libxcb-xkb.so.1"],
    "libxkbcommon": ["libxkbcommon.so.0", "libxkbcommon-x11.so.0"],
    "wayland": ["libwayland-client.so.0", "libwayland-cursor.so.0"],
    "xcb-util": ["libxcb-util.so.1"],
    "xcb-util-cursor": ["libxcb-cursor.so.0"],
    "xcb-util-image": ["libxcb-image.so.0"],
    "xcb-util-keysyms": ["libxcb-keysyms.so.1"],
    "xcb-util-renderutil": ["libxcb-render-util.so.0"],
    "xcb-util-wm": ["libxcb-icccm.so.4"],
}
"""What a desktop may lack, or have too old. The rest must be the system's own, to match its
drivers and fonts."""


def runtime() -> Path:
    """A Python installation with PyInstaller in it, and `licenses/` for all that it may ship."""
    return stage("linux-runtime", RUNTIME_INPUTS, _assemble)


def _assemble(folder: Path) -> None:
    for part in ("bin", "lib"):
        copy(LINUX.unpacked("python") / part, folder / part)
    for package, names in _LIBRARIES.items():
        for name in names:
            (folder / "lib" / name).write_bytes(_relocated(LINUX.unpacked(package), name))
    wheels = folder / f"lib/python{PYTHON_VERSION}/site-packages"
    install_wheels(wheels, _WHEEL_PLATFORMS, "--no-deps", "-r", PACKAGING / "requirements.txt")
    install_wheels(wheels, _WHEEL_PLATFORMS, "-c", PACKAGING / "tools.txt", _FREEZER)
    texts = folder / "licenses"
    texts.mkdir()
    licenses.add_wheels(texts, wheels, [*licenses.shipped_libraries(), _FREEZER])
    licenses.add_conda_packages(texts, LINUX, {"python", "icu", *_LIBRARIES} - {"libpython"})


def _relocated(package: Path, name: str) -> bytes:
    """A library that looks for keyboard layouts and pointers under /usr, where systems keep them.

    A conda package holds a long placeholder in place of its prefix, for the installer to replace.
    """
    content = (package / "lib" / name).read_bytes()
    paths = json.loads((package / "info/paths.json").read_bytes())["paths"]
    for prefix in {each.get("prefix_placeholder", "").encode() for each in paths} - {b""}:
        for text in set(re.findall(re.escape(prefix) + rb"[^\0]*\0", content)):
            content = content.replace(text, text.replace(prefix, b"/usr").ljust(len(text), b"\0"))
    return content

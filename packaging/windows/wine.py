"""What the trials under Wine need besides the installers. None of it ships."""

from pathlib import Path

from common.conda import PINS_FILE, WINDOWS
from common.steps import copy, run, stage

COMPILER = "x86_64-w64-mingw32-gcc"
_COLOURS = Path(__file__).with_name("wine_colours.c")
_COLOUR_FUNCTIONS = (
    "CloseColorProfile",
    "GetColorProfileFromHandle",
    "OpenColorProfileW",
    "WcsCreateIccProfile",
)
_RANDOM_BYTES = "LIBRARY bcryptprimitives\nEXPORTS ProcessPrng = advapi32.SystemFunction036\n"
"""Rust's standard library, which is inside IronCalc, takes random numbers from there."""


def build_wine_kit() -> None:
    stage("wine-libraries", [Path(__file__), _COLOURS, PINS_FILE], _missing_parts_of_windows)


def _missing_parts_of_windows(folder: Path) -> None:
    copy(WINDOWS.unpacked("ucrt") / "ucrtbase.dll", folder / "ucrtbase.dll")
    source = folder / "mscms.c"
    source.write_text("".join(f"void *{name}() {{ return 0; }}\n" for name in _COLOUR_FUNCTIONS))
    (forwarder := folder / "bcryptprimitives.def").write_text(_RANDOM_BYTES)
    for code, library in (
        (source, "mscms.dll"),
        (_COLOURS, "Windows.UI.ViewManagement.dll"),
        (forwarder, "bcryptprimitives.dll"),
    ):
        run(COMPILER, "-shared", "-nostdlib", "-Wl,-e,0", code, "-o", folder / library)

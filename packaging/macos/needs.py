"""The oldest macOS that the program runs on, held against what its binaries ask for."""

from pathlib import Path

from macholib.mach_o import LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX
from macholib.MachO import MachO
from macholib.util import is_platform_file

from common.contents import OLDEST_MACOS
from common.steps import files_in


def needed_macos(binary: Path) -> tuple[int, int]:
    packed = max(
        command.minos if kind.cmd == LC_BUILD_VERSION else command.version
        for header in MachO(str(binary)).headers
        for kind, command, _ in header.commands
        if kind.cmd in (LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX)
    )
    return packed >> 16, packed >> 8 & 0xFF


def require_oldest_macos(folder: Path) -> None:
    faults = [
        f"{file.relative_to(folder)} needs macOS {needed[0]}.{needed[1]}"
        for file in files_in(folder)
        if is_platform_file(str(file)) and (needed := needed_macos(file)) > (OLDEST_MACOS, 0)
    ]
    if faults:
        raise SystemExit("\n".join([f"Too new for macOS {OLDEST_MACOS}:", *faults]))

"""What the frozen program asks of a system, read from its binaries."""

import re
import subprocess
from pathlib import Path

NEWEST_SYMBOLS = {"GLIBC": "2.28", "GLIBCXX": "3.4.25", "CXXABI": "1.3.11", "GCC": "7.0.0"}
"""Those of Debian 10 and of Red Hat 8, on which the oldest systems in schools are based."""

SYSTEM_LIBRARIES = {
    "libc6": """ld-linux-x86-64.so.2 libc.so.6 libdl.so.2 libm.so.6 libpthread.so.0 librt.so.1
        libutil.so.1""",
    "libstdc++6": "libstdc++.so.6",
    "libgcc-s1 | libgcc1": "libgcc_s.so.1",
    "libzstd1": "libzstd.so.1",
    "libgl1": "libGL.so.1",
    "libegl1": "libEGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0 libgthread-2.0.so.0",
    "libdbus-1-3": "libdbus-1.so.3",
    "libfontconfig1": "libfontconfig.so.1",
    "libfreetype6": "libfreetype.so.6",
    "libx11-6": "libX11.so.6",
    "libx11-xcb1": "libX11-xcb.so.1",
    "libxcb1": "libxcb.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-render0": "libxcb-render.so.0",
    "libxcb-shm0": "libxcb-shm.so.0",
    "libxcb-sync1": "libxcb-sync.so.1",
    "libxcb-xfixes0": "libxcb-xfixes.so.0",
}
"""What every desktop has, under the names of Debian's packages."""
_PACKAGES = {name: package for package, names in SYSTEM_LIBRARIES.items() for name in names.split()}


def needed_libraries(program: Path) -> list[str]:
    """The system's libraries that the program loads. Fails if old systems lack any."""
    files = [file for file in program.rglob("*") if file.is_file()]
    bundled = {file.name for file in files}
    needed: set[str] = set()
    faults = []
    for binary in filter(_is_binary, files):
        headers = subprocess.check_output(["objdump", "--private-headers", binary], text=True)
        libraries = set(re.findall(r"^ +NEEDED +(\S+)", headers, re.MULTILINE)) - bundled
        needed |= libraries
        too_much = [*libraries - _PACKAGES.keys(), *too_new_symbols(headers)]
        faults += [f"{binary.relative_to(program)} needs {each}" for each in too_much]
    if faults:
        raise SystemExit("\n".join(["Neither bundled nor part of every desktop:", *faults]))
    return sorted(needed)


def too_new_symbols(headers: str) -> list[str]:
    references = headers.partition("Version References:")[2]
    return [
        f"{family}_{version}"
        for family, version in re.findall(r"\b([A-Z]+)_(\S+)$", references, re.MULTILINE)
        if family in NEWEST_SYMBOLS and _is_later(version, NEWEST_SYMBOLS[family])
    ]


def debian_packages(libraries: list[str]) -> list[str]:
    packages = {_PACKAGES[library] for library in libraries} - {"libc6"}
    return [f"libc6 (>= {NEWEST_SYMBOLS['GLIBC']})", *sorted(packages)]


def rpm_requirements(libraries: list[str]) -> list[str]:
    """Distributions name their packages differently, but all know a library by its file."""
    glibc = f"libc.so.6(GLIBC_{NEWEST_SYMBOLS['GLIBC']})(64bit)"
    return [glibc, *(f"{library}()(64bit)" for library in libraries)]


def _is_later(version: str, limit: str) -> bool:
    """A version that is a word, as in GLIBC_ABI_DT_RELR, marks a feature that old systems lack."""
    if not version[0].isdigit():
        return True
    return [*map(int, version.split("."))] > [*map(int, limit.split("."))]


def _is_binary(file: Path) -> bool:
    with file.open("rb") as content:
        return not file.is_symlink() and content.read(4) == b"\x7fELF"

"""The Windows installer and the portable archive, both made of one program folder."""

import re
import shutil
from pathlib import Path, PureWindowsPath

from common import artwork
from common.file_types import FILE_TYPES
from common.steps import (
    PACKAGING,
    SOURCES,
    VERSION,
    copy,
    copy_program,
    make_portable,
    publish,
    remove,
    run,
    stage,
)
from windows.imports import require_every_dll
from windows.runtime import PYTHON, RUNTIME_INPUTS, precompile, runtime

HERE = Path(__file__).parent
INSTALLER = f"Chalkgrid-{VERSION}-windows-x64.exe"
ARCHIVE = f"Chalkgrid-{VERSION}-windows-x64-portable.zip"
RUNTIME_FOLDER = "chalkgrid-runtime"


def build_windows() -> None:
    inputs = [*SOURCES, *RUNTIME_INPUTS, HERE, PACKAGING / "common"]
    folder = stage("windows", inputs, _make)
    publish(folder / INSTALLER, 80)
    publish(folder / ARCHIVE, 120)


def _make(folder: Path) -> None:
    top = folder / "Chalkgrid"
    inside = top / RUNTIME_FOLDER
    program = copy_program(inside)
    precompile(inside, keep_sources=True)
    copy(runtime() / "files", inside)
    copy(runtime() / "licenses", program / "resources/licenses")
    _launchers(folder, top)
    require_every_dll(top)
    _installer(top)
    make_portable(top, HERE / "portable-readme.txt")
    shutil.make_archive(str(folder / ARCHIVE.removesuffix(".zip")), "zip", folder, top.name)
    remove(top)


def _installer(top: Path) -> None:
    """Pack the folder `Chalkgrid` into an installer beside it."""
    folder = top.parent
    artwork.write_ico(folder / "chalkgrid.ico")
    artwork.write_wizard_pictures(folder)
    (folder / "remove.nsh").write_text(_removal_script(top), "utf-8")
    (folder / "types.nsh").write_text(_file_types_script(), "utf-8")
    defines = [f"-DVERSION={VERSION}", f"-DNUMBERS={_numbers('.')}", f"-DOUTPUT={INSTALLER}"]
    options = ["-V2", "-WX", "-NOCD", "-INPUTCHARSET", "UTF8"]
    run("makensis", *options, *defines, HERE / "installer.nsi", cwd=folder)


def _numbers(separator: str) -> str:
    """Windows wants exactly four."""
    return separator.join([*re.findall(r"\d+", VERSION)[:3], "0"])


def _removal_script(top: Path) -> str:
    """Name every installed file, and remove a folder only once it is empty."""
    lines = []
    for path in sorted(top.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(top))).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)


def _file_types_script() -> str:
    calls = [
        f'!insertmacro ${{action}} {kind.suffix} {kind.key} "{kind.english}" "{kind.russian}"'
        for kind in FILE_TYPES
    ]
    return "\n".join(["!macro EachFileType action", *calls, "!macroend", ""])


def _launchers(folder: Path, top: Path) -> None:
    artwork.write_ico(folder / "chalkgrid.ico")
    (folder / "names.h").write_text(
        f'#define VERSION_TEXT "{VERSION}"\n'
        f"#define VERSION_NUMBERS {_numbers(',')}\n"
        f'#define RUNTIME_FOLDER "{RUNTIME_FOLDER}"\n'
        f'#define PYTHON_DLL "{PYTHON}.dll"\n'
    )
    search = ["-I.", f"-I{HERE}"]
    run("x86_64-w64-mingw32-windres", *search, HERE / "launcher.rc", "launcher.o", cwd=folder)
    # Python's recursion limit is set for the 4 MB stack of its own python.exe.
    options = ["-Os", "-s", "-Wall", "-Werror", "-municode", "-Wl,--stack,4194304", *search]
    for name, kind in (("Chalkgrid.exe", ["-mwindows", "-DWINDOWED"]), ("chalkgrid-cli.exe", [])):
        sources = [HERE / "launcher.c", "launcher.o"]
        run("x86_64-w64-mingw32-gcc", *options, *kind, *sources, "-o", top / name, cwd=folder)

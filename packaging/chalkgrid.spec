# PyInstaller's recipe for Linux and macOS. common/freezing.py runs it in a copy of the program.
import sys
from importlib.util import find_spec
from pathlib import Path

sys.path.insert(0, SPECPATH)
from common.contents import OLDEST_MACOS, UNUSED_MODULES, qt_file_wanted
from common.file_types import FILE_TYPES
from common.steps import START, VERSION, files_in

here = Path.cwd()
program = here / "chalkgrid"
# Topics are imported by name, so every module is listed.
modules = [
    ".".join(file.relative_to(here).with_suffix("").parts).removesuffix(".__init__")
    for file in program.rglob("*.py")
    if file.stem != "__main__" and "resources" not in file.relative_to(program).parts
]
# A user's program may import any of the standard library that ships.
standard = [
    name
    for name in sorted(sys.stdlib_module_names - {*UNUSED_MODULES, "antigravity", "this"})
    if not name.startswith("_") and find_spec(name)
]
found = Analysis(
    [str(here / START.name)],
    pathex=[str(here)],
    hiddenimports=[*modules, *standard, "chalkgrid.resources"],
    excludes=[*UNUSED_MODULES, "PySide6.QtNetwork"],
)


def wanted(entry):
    name, source, kind = entry
    of_the_build_machine = not Path(source).is_relative_to(sys.prefix)
    if sys.platform == "linux" and kind == "BINARY" and of_the_build_machine:
        return False
    return qt_file_wanted(Path(name))


# Qt's start-up hook would load Qt into every worker, and before the system's age is checked.
scripts = [each for each in found.scripts if sys.platform == "darwin" or "pyside" not in each[0]]
binaries = list(filter(wanted, found.binaries))
# PyInstaller leaves Wayland to the system, whose own may be missing or too old for Qt.
binaries += [(file.name, str(file), "BINARY") for file in Path(sys.prefix).glob("lib/libwayland-*")]
data = list(filter(wanted, found.datas)) + [
    (str(file.relative_to(here)), str(file), "DATA")
    for file in files_in(program)
    if "__pycache__" not in file.parts
]

executable = EXE(
    PYZ(found.pure),
    scripts,
    exclude_binaries=True,
    name="chalkgrid",
    console=sys.platform != "darwin",
    upx=False,
)
folder = COLLECT(executable, binaries, data, name="chalkgrid", upx=False)

if sys.platform == "darwin":
    kinds = {f"org.chalkgrid.{kind.key.lower()}": kind for kind in FILE_TYPES}
    BUNDLE(
        folder,
        name="Chalkgrid.app",
        icon=str(here / "chalkgrid.icns"),
        bundle_identifier="org.chalkgrid.Chalkgrid",
        version=VERSION,
        info_plist={
            "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
            "LSApplicationCategoryType": "public.app-category.education",
            "NSHighResolutionCapable": True,
            "CFBundleLocalizations": ["en", "ru"],
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": kind.english,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [identifier],
                }
                for identifier, kind in kinds.items()
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": identifier,
                    "UTTypeDescription": kind.english,
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": [kind.suffix]},
                }
                for identifier, kind in kinds.items()
            ],
        },
    )

"""Python and the libraries for Windows, assembled on Linux. It changes only with the pins."""

import compileall
import shutil
from pathlib import Path
from py_compile import PycInvalidationMode

from common import licenses
from common.conda import PINS_FILE, WINDOWS
from common.contents import UNUSED_MODULES, qt_file_wanted
from common.steps import PACKAGING, PYTHON_VERSION, copy, files_in, install_wheels, remove, stage

PYTHON = "python" + PYTHON_VERSION.replace(".", "")
RUNTIME_INPUTS = [
    Path(__file__),
    PACKAGING / "common" / "contents.py",
    PACKAGING / "common" / "licenses.py",
    PACKAGING / "requirements.txt",
    PINS_FILE,
]

_CONDA_FILES = {
    "python": ["python3*.dll", "DLLs/*.pyd"],
    "bzip2": ["Library/bin/libbz2.dll"],
    "libexpat": ["Library/bin/libexpat.dll"],
    "libffi": ["Library/bin/ffi-*.dll"],
    "liblzma": ["Library/bin/liblzma.dll"],
    "libzlib": ["zlib.dll"],
    "vc14_runtime": ["vcruntime140.dll", "vcruntime140_1.dll", "msvcp140*.dll"],
}
_CLUTTER = """bin *.dist-info *.whl _test*.pyd _ctypes_test.pyd _msi.pyd xxlimited*.pyd
    **/tests **/__pycache__ **/include **/*.pyi **/*.pxd **/*.pxi **/*.pyx **/*.h **/*.lib **/*.a
    **/*.exe **/*_tests.*.pyd **/py.typed */conftest.py
    numpy/random/_examples PySide6/opengl32sw.dll
    PySide6/doc PySide6/glue PySide6/lib PySide6/metatypes PySide6/qml PySide6/resources
    PySide6/scripts PySide6/typesystems shiboken6/lib
    */concrt140.dll */vcamp140.dll */vccorlib140.dll */vcomp140.dll"""


def runtime() -> Path:
    """A folder with `files/`, which ships as it is, and `licenses/`."""
    return stage("windows-runtime", RUNTIME_INPUTS, _assemble)


def precompile(folder: Path, keep_sources: bool) -> None:
    """Nothing is compiled or written on the user's disk, and fewer files copy faster."""
    compiled = compileall.compile_dir(
        folder,
        quiet=1,
        legacy=not keep_sources,
        stripdir=str(folder),
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
    if not compiled:
        raise SystemExit(f"Some of {folder} did not compile.")
    if not keep_sources:
        remove(*folder.rglob("*.py"))


def _download_wheels(folder: Path) -> None:
    install_wheels(folder, ["win_amd64"], "--no-deps", "-r", PACKAGING / "requirements.txt")


def _assemble(folder: Path) -> None:
    files, texts, standard = folder / "files", folder / "licenses", folder / "standard"
    texts.mkdir()
    wheels = stage("windows-wheels", [PACKAGING / "requirements.txt"], _download_wheels)
    copy(wheels, files)
    licenses.add_wheels(texts, wheels, licenses.shipped_libraries())
    for name, patterns in _CONDA_FILES.items():
        for pattern in patterns:
            for file in WINDOWS.unpacked(name).glob(pattern):
                copy(file, files / file.name)
    licenses.add_conda_packages(texts, WINDOWS, _CONDA_FILES)
    copy(WINDOWS.unpacked("python") / "Lib", standard)
    remove(standard / "site-packages")
    for tree in (files, standard):
        _prune(tree)
        precompile(tree, keep_sources=False)
    shutil.make_archive(str(files / PYTHON), "zip", standard)
    remove(standard)
    # With this file, Python ignores the registry, the environment and any other Python installed.
    (files / f"{PYTHON}._pth").write_text(f"{PYTHON}.zip\n.\n")


def _prune(tree: Path) -> None:
    for pattern in _CLUTTER.split():
        remove(*list(tree.glob(pattern)))
    for module in UNUSED_MODULES:
        path = tree.joinpath(*module.split("."))
        remove(path, *path.parent.glob(f"{path.name}.*"))
    for file in files_in(tree / "PySide6"):
        if not qt_file_wanted(file.relative_to(tree)):
            remove(file)
    for path in sorted(tree.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()

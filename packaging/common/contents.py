"""What goes into a build, on every system.

Qt is taken from an allow-list, because its wheel also holds modules that are under the GPL only.
"""

import re
from pathlib import PurePath

OLDEST_MACOS = 14

QT_MODULES = ["Core", "Gui", "Widgets", "Svg"]
QT_HELPERS = ["DBus", "XcbQpa", "WaylandClient"]
"""Libraries that the platform plugins need."""
QT_PLUGINS = {
    "platforms": ["qwindows", "qcocoa", "qxcb", "qwayland-generic", "qoffscreen"],
    "platforminputcontexts": [
        "composeplatforminputcontextplugin",
        "ibusplatforminputcontextplugin",
    ],
    "platformthemes": ["qxdgdesktopportal"],
    "wayland-decoration-client": ["adwaita", "bradient"],
    "wayland-shell-integration": ["xdg-shell"],
    "iconengines": ["qsvgicon"],
    "imageformats": ["qsvg", "qgif"],
}
QT_TRANSLATIONS = ["qtbase_ru.qm"]

UNUSED_SCIPY = """cluster constants datasets differentiate fft fftpack integrate interpolate io misc
    ndimage odr optimize signal spatial special stats""".split()  # noqa: SIM905
UNUSED_MODULES = [
    *"""_hashlib _sqlite3 _ssl _tkinter curses distutils ensurepip idlelib lib2to3 msilib pydoc_data
    _crypt crypt nis readline setuptools sqlite3 ssl test tkinter turtle turtledemo venv
    PIL._avif PIL._imagingtk PIL._webp PIL.ImageQt numpy._pyinstaller
    numpy.distutils""".split(),  # noqa: SIM905
    *(f"scipy.{name}" for name in UNUSED_SCIPY),
]


def qt_file_wanted(path: PurePath) -> bool:
    """Whether a library, plugin or translation of Qt may ship. Other files pass."""
    if "plugins" in path.parts and "PySide6" in path.parts:
        return path.stem.removeprefix("lib") in QT_PLUGINS.get(path.parent.name, [])
    if path.suffix == ".qm":
        return path.name in QT_TRANSLATIONS
    if path.name.startswith(("libpyside6qml", "pyside6qml")):
        return False
    modules = re.findall(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)", path.as_posix())
    return all(module in QT_MODULES + QT_HELPERS for module in modules)

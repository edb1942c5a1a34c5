"""Where every packaged build begins: as a worker process, or as the program."""

import io
import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

OLDEST_GLIBC = (2, 28)
TOO_OLD = (
    "Chalkgrid needs a newer Linux, with glibc 2.28 or later; this one has {0}.\n"
    "Для Chalkgrid нужен более новый Linux, с glibc 2.28 или новее; здесь установлена {0}."
)
MESSAGE_PROGRAMS = [
    ["zenity", "--error", "--no-wrap", "--title=Chalkgrid", "--text"],
    ["kdialog", "--title", "Chalkgrid", "--error"],
    ["notify-send", "Chalkgrid"],
    ["xmessage", "-center"],
]


def complaint_about(glibc: str) -> str | None:
    version = tuple(map(int, glibc.split(".")[:2]))
    return TOO_OLD.format(glibc) if version < OLDEST_GLIBC else None


def show_without_qt(text: str) -> None:
    """A double click has no terminal, so ask whichever of the desktop's own programs is there."""
    print(text, file=sys.stderr)
    if not sys.stderr.isatty():
        # PyInstaller has put the bundled libraries first, which only this program wants.
        environment = os.environ | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
        for command in MESSAGE_PROGRAMS:
            with suppress(OSError):
                subprocess.run([*command, text], env=environment, stderr=subprocess.DEVNULL)
                return


def use_portable_settings(program: Path) -> None:
    """A `settings` folder beside the program makes it portable, unless the disk is read-only."""
    folder = program.resolve().with_name("settings")
    with suppress(OSError), (folder / "README.txt").open("a"):
        os.environ.setdefault("CHALKGRID_HOME", str(folder))


def show_last_words(text: str) -> None:
    """Windows gives a windowed program no standard error, so a failed start would be silent."""
    if sys.platform == "win32":
        import ctypes

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, text[-1500:], "Chalkgrid", error_icon)


def main() -> int:
    sys.frozen = True  # type: ignore[attr-defined]
    multiprocessing.freeze_support()
    if sys.platform == "linux":
        if complaint := complaint_about(os.confstr("CS_GNU_LIBC_VERSION").split()[1]):
            show_without_qt(complaint)
            return 1
        os.environ.pop("QT_PLUGIN_PATH", None)  # The desktop's plugins are for the desktop's Qt.
    use_portable_settings(Path(sys.executable))
    unheard = io.StringIO()
    sys.stderr = sys.stderr or unheard

    from chalkgrid import cli

    status = cli.main()
    unattended = any(word.startswith("--self-check") for word in sys.argv)
    if status and unheard.getvalue() and not unattended:
        show_last_words(unheard.getvalue())
    return status


if __name__ == "__main__":
    sys.exit(main())

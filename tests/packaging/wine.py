"""A throwaway Windows 10, made of Wine and the few system libraries that Wine lacks."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import psutil

from tests.packaging.trials import WORK, plain_environment, run

OVERRIDES = "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe,wbemprox=d;ucrtbase,mscms=n,b"


class Windows:
    def __init__(self, folder, screen):
        self.screen = screen
        self.drive = folder / "prefix" / "drive_c"
        self.environment = plain_environment(
            screen,
            HOME=str(folder),
            WINEPREFIX=str(self.drive.parent),
            WINEDLLOVERRIDES=OVERRIDES,
            WINEDEBUG="-all",
        )

    def create(self):
        self.run("winecfg", "-v", "win10")
        run("wineserver", "--wait", env=self.environment)
        for folder in self.drive.glob("users/*/*"):
            if folder.is_symlink():  # Wine leads Desktop and its kin out of the prefix.
                folder.unlink()
                folder.mkdir()
        for library in (WORK / "wine-libraries").glob("*.dll"):
            shutil.copy(library, self.drive / "windows/system32")

    @property
    def settings(self):
        (local,) = self.drive.glob("users/*/AppData/Local")
        return local / "chalkgrid"

    @contextmanager
    def posing_as(self, version):
        self.run("winecfg", "-v", version)
        try:
            yield
        finally:
            self.run("winecfg", "-v", "win10")

    def programs(self):
        """The names of those that are running. Wine's own `tasklist` prints nothing."""
        prefix = self.environment["WINEPREFIX"]
        found = (process.info for process in psutil.process_iter(["name", "environ"]))
        return {
            each["name"] for each in found if (each["environ"] or {}).get("WINEPREFIX") == prefix
        }

    def shut_down(self):
        run("wineserver", "--kill", status=None, env=self.environment)

    def run(self, *command, status=0):
        with subprocess.Popen(
            ["wine", *map(str, command)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self.environment,
            cwd=self.drive if self.drive.exists() else None,
        ) as program:
            try:
                program.wait(240)
            finally:
                program.kill()
            # Wine's background services hold the pipe open, so its end never comes.
            os.set_blocking(program.stdout.fileno(), False)
            text = (program.stdout.read() or b"").decode(errors="replace")
        assert status in (None, program.returncode), (program.returncode, text)
        return text

    def double_click(self, path):
        # Windows reads the user's file types together with the machine's; Wine needs them copied.
        self.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
        self.run("start", self.name(path))

    def name(self, path):
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")

    def registry(self):
        """The user's whole registry, as text."""
        self.run("reg", "export", "HKCU", "C:\\user.reg", "/y")
        return (self.drive / "user.reg").read_text("utf-16")

    def shortcuts(self):
        """The folders that have a shortcut to the program."""
        return {link.parent.name for link in (self.drive / "users").rglob("Chalkgrid.lnk")}

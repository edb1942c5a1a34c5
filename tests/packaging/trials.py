"""What the trials of built programs share. `make test-installers` and `make test-frozen` run them.

Their files are named `check_*.py`, which keeps them out of an ordinary test run.
"""

import os
import subprocess
import time
from contextlib import contextmanager

from PIL import Image

from tests.support import ROOT, SAMPLES

DIST = ROOT / "dist"
WORK = ROOT / "build" / "packaging"
FROZEN = WORK / "frozen" / "chalkgrid" / "chalkgrid"
SCREENSHOTS = ROOT / "build" / "screenshots"


def run(*command, status=0, timeout=600, **options):
    done = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        check=False,
        **options,
    )
    assert status in (None, done.returncode), (done.returncode, done.stdout + done.stderr)
    return done.stdout


@contextmanager
def virtual_screen():
    """Start an X server of our own and yield its name."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def plain_environment(screen, **more):
    """Nothing of the tests' own settings: the program must find its way as it does for a user."""
    return {"PATH": os.defpath + ":/usr/sbin", "LANG": "C.UTF-8", "DISPLAY": screen, **more}


def wait_until(condition, seconds=120, every=0.25):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(every)


def has_window(screen, title):
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    return bool(run(*search, status=None, env=plain_environment(screen)))


def press(screen, title, key):
    """Nothing is pressed if the window has closed meanwhile: the chain stops at the search."""
    search = ["search", "--onlyvisible", "--name", title, "windowfocus", "--sync"]
    press_key = ["key", "--window", "0", key]
    run("xdotool", *search, *press_key, status=None, env=plain_environment(screen))


def files_to_double_click():
    """A sample of each kind of file, and what the window's title then holds."""
    homework = SAMPLES / "version-2" / "homework"
    return [
        (SAMPLES / "bridge.chalkgrid", "bridge"),
        (homework / "10A.chalktasks", "10A"),
        (homework / "2.chalkwork", "10A"),
    ]


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def keep_self_check(screenshot, name):
    """Require a real picture and a report, and keep both for people to look at."""
    report = screenshot.with_suffix(".txt").read_text("utf-8-sig")
    assert "Chalkgrid" in report
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    (SCREENSHOTS / f"{name}.txt").write_text(report, "utf-8")
    with Image.open(screenshot) as picture:
        picture.save(SCREENSHOTS / f"{name}.png")
        assert picture.width >= 800
        assert picture.convert("RGB").getcolors(maxcolors=100) is None, "a blank picture"
    return report


def assert_lawful(folder):
    """The licences are there, and nothing that is offered only under the GPL."""
    names = [path.name.lower() for path in folder.rglob("*")]
    for forbidden in ("compositor", "virtualkeyboard", "lottie", "timeline.dll", "libreadline"):
        assert not [name for name in names if forbidden in name]
    for unused in ("qt6qml", "qt6quick", "opengl", "pyqtgraph"):
        assert not [name for name in names if unused in name]
    assert [name for name in names if "ironcalc" in name and name.endswith((".so", ".pyd"))]
    (licenses,) = folder.glob("*/chalkgrid/resources/licenses")
    titles = " ".join(path.name.lower() for path in licenses.iterdir())
    for owner in ("chalkgrid", "lgpl", "qt and", "python 3", "numpy", "scipy", "pillow", "xlrd"):
        assert owner in titles
    assert "dejavu" in titles
    (ironcalc,) = licenses.glob("ironcalc *")
    assert all(word in ironcalc.read_text("utf-8") for word in ("MIT License", "\npyo3 "))

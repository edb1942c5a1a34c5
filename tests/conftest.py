"""Every test runs offscreen, in English, with its own settings, and may leak no thread."""

import gc
import multiprocessing
import os
import threading

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.update(LANGUAGE="en", LC_ALL="C.UTF-8")

from chalkgrid.language import set_language
from chalkgrid.language.region import set_region
from tests.support import threads_left

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or else the collector walks every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _isolated(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("CHALKGRID_HOME", str(tmp_path_factory.mktemp("home")))
    before = set(threading.enumerate())
    yield
    set_language("en")
    set_region(None)
    assert not threads_left(before), "leaked threads"
    assert not multiprocessing.active_children(), "leaked worker processes"


@pytest.fixture
def launch(qtbot, _isolated):
    """Opens main windows, each as a `Driver`, and closes them afterwards without a prompt."""
    from chalkgrid.window.main_window import MainWindow
    from tests.driver import Driver, dispose, shown

    windows = []

    def open_window(tab=None, language=None, size=(1024, 768)):
        windows.append(shown(MainWindow(tab, language), size))
        return Driver(windows[-1])

    yield open_window
    for window in windows:
        dispose(window)

"""Background work stands aside while the window lays itself out."""

import threading

from PySide6.QtCore import QEvent, QObject

from chalkgrid.playback import priority


class LayoutWatcher(QObject):
    """Notes whether background work could run while the progress bar was given its room."""

    def __init__(self, bar):
        super().__init__(bar)
        self.contested = []
        bar.parentWidget().parentWidget().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.LayoutRequest and self.parent().isVisible():
            self.contested.append(priority._window_idle.is_set())
        return False


def test_a_job_waits_while_room_is_made_for_its_progress(launch, monkeypatch):
    monkeypatch.setattr("chalkgrid.tabs.frame.status_line._UNANNOUNCED_SECONDS", 0)
    driver, release = launch("path"), threading.Event()
    driver.settle()
    watcher, jobs = LayoutWatcher(driver.find("progress")), driver.tab.jobs
    jobs.start("Work", lambda report: release.wait(), lambda _: None)
    try:
        jobs._poll()
        assert watcher.contested and not any(watcher.contested)
    finally:
        release.set()


def test_progress_paints_nothing_in_the_middle_of_an_edit(launch, monkeypatch):
    class PaintWatcher(QObject):
        paints = 0

        def eventFilter(self, watched, event):
            self.paints += event.type() == QEvent.Type.Paint
            return False

    monkeypatch.setattr("chalkgrid.tabs.frame.status_line._UNANNOUNCED_SECONDS", 0)
    driver, release, watcher = launch("path"), threading.Event(), PaintWatcher()
    driver.settle()
    job = driver.tab.jobs.start("Work", lambda report: release.wait(), lambda _: None)
    try:
        driver.find("progress").installEventFilter(watcher)
        driver.wait(lambda: watcher.paints)
        watcher.paints, job.share = 0, 0.5
        driver.tab.refresh()
        assert (watcher.paints, driver.find("progress").text()) == (0, "50%")
        driver.wait(lambda: watcher.paints)
    finally:
        release.set()

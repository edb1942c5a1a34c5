"""Letting time pass while the window stays alive."""

from PySide6.QtCore import QEventLoop, QTimer


def idle(milliseconds: int) -> None:
    """Handle events for a while. Unlike `QTest.qWait`, this lets other threads run."""
    loop = QEventLoop()
    # Given `loop.quit`, PySide 6.9 leaks the method's name, and each name pins a megabyte.
    QTimer.singleShot(milliseconds, loop, lambda: loop.exit(0))
    loop.exec()

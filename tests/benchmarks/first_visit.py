"""Starts the real program, clicks through its tabs from the first picture on, and reports."""

import json
import os
import sys
import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from chalkgrid.cli import main
from chalkgrid.language.titles import TITLES
from chalkgrid.window.top_level import TopLevel
from tests.benchmarks.measure import Stalls

first_click_ms, stalls, waits, painted = int(sys.argv[1]), Stalls(), [], []


def visit(window, index):
    bar, began = window.tabs.tabBar(), time.perf_counter()
    if index < len(TITLES):
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        waits.append(1000 * (time.perf_counter() - began))
    elif not window.tabs.preloader.is_alive():
        print(json.dumps([stalls.longest, max(waits)]), flush=True)
        os._exit(0)
    QTimer.singleShot(300, lambda: visit(window, index + 1))


def first_picture(window, event):
    if painted:
        return
    painted.append(True)
    QTimer.singleShot(0, stalls.__enter__)
    QTimer.singleShot(first_click_ms, lambda: visit(window, 1))


TopLevel.paintEvent = first_picture
main([])

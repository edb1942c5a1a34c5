"""An error inside a method that Qt calls is an exception like any other."""

import importlib
import pkgutil
import subprocess
import sys
from types import FunctionType

import pytest
from PySide6.QtCore import QObject

import chalkgrid
from chalkgrid.window.overrides import CALLED_BY_QT

FAULTY = """
class Faulty(QWidget):
    def resizeEvent(self, event):
        1 / 0
"""
PROGRAM = """
from PySide6.QtWidgets import QWidget
from chalkgrid.window.application import make_application
{before}
make_application()
{after}
try:
    Faulty().show()
except ZeroDivisionError:
    print("alive")
"""


@pytest.mark.parametrize("when", ["before", "after"])
def test_the_process_outlives_it_whenever_the_class_was_made(when):
    program = PROGRAM.format(**{"before": "", "after": "", when: FAULTY})
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (done.returncode, done.stdout.strip()) == (0, b"alive")


def test_every_override_is_on_the_list():
    for module in pkgutil.walk_packages(chalkgrid.__path__, "chalkgrid."):
        importlib.import_module(module.name)
    classes = [QObject]
    for each in classes:
        classes += each.__subclasses__()
    overrides = {
        name
        for each in classes
        if each.__module__.startswith("chalkgrid")
        for name, method in vars(each).items()
        if isinstance(method, FunctionType) and not name.startswith("_")
        if any(hasattr(base, name) for base in each.__mro__ if "PySide6" in base.__module__)
    }
    assert "paintEvent" in overrides
    assert not [name for name in overrides if not CALLED_BY_QT.fullmatch(name)]

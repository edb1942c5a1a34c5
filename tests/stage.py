"""Presents every panel in turn, and reads the size of the type that is really painted."""

import math
import re
import zlib
from itertools import product
from xml.etree import ElementTree

from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from chalkgrid.widgets.board.images import buffered, open_buffer

_SVG = "{http://www.w3.org/2000/svg}"
_STEPS_IN = 12


def present(driver, size):
    driver.keys("F5")
    driver.window.resize(*size)
    driver.window.restyle()


def every_panel(driver):
    """Yields a name while each panel is on the stage, early in a run and late in it."""
    seen = set()
    examples = driver.tab.topic.examples()
    # A panel is shown best by an example that opens on it.
    for must_open_on_it, example in product((True, False), examples):
        problem = example.make()
        best = (example.settings or {}).get("panel") or driver.tab.topic.best_panel(problem)
        if must_open_on_it and best in seen:
            continue
        driver.tab.switch_to(example._replace(make=lambda problem=problem: problem))
        if driver.tab.topic.key == "program":
            driver.act("run_program")
        driver.settle()
        panels = driver.page.panels
        for name in [panels.current] if must_open_on_it else panels.titles:
            if name not in seen:
                seen.add(name)
                panels.choose(name)
                yield from _moments(driver, name)
        if seen == set(panels.makers):
            return


def _moments(driver, name):
    player = driver.tab.player
    for moment in ("begun", "late"):
        player.seek(_STEPS_IN if moment == "begun" else min(player.length, 20_000))
        driver.settle()
        driver.idle(0)
        yield f"{name}-{moment}"


def painted_type(widget):
    """Each text that the widget and its children paint, with its size in pixels."""
    buffer, drawing = open_buffer(), QSvgGenerator()
    drawing.setOutputDevice(buffer)
    drawing.setSize(widget.size())
    with QPainter(drawing) as painter:
        widget.render(painter, QPoint())
    for group in ElementTree.fromstring(buffered(buffer)).iter(f"{_SVG}g"):
        for text in group.findall(f"{_SVG}text"):
            matrix = re.findall(
                r"[-\d.e]+", group.get("transform", "1,0,0,1").removeprefix("matrix")
            )
            scale = math.hypot(float(matrix[2]), float(matrix[3]))
            if words := (text.text or "").strip():
                yield words, round(float(text.get("font-size")) * scale)


def pixels_of(widget):
    """A digest of its picture."""
    image = widget.grab().toImage()
    return zlib.crc32(image.constBits())

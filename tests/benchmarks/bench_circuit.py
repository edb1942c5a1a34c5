"""Circuit: the largest mesh, steps in time, and the flow of dots in the live window."""

import time
from itertools import count, islice

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.shared.run import finish
from chalkgrid.tabs.circuit.examples import GALLERY
from chalkgrid.tabs.circuit.strip import strip_of, track_in
from chalkgrid.window.application import make_application
from chalkgrid.window.main_window import MainWindow
from tests.benchmarks.measure import Row, held_megabytes, milliseconds
from tests.driver import LEFT, PLAIN, Driver, dispose, shown
from tests.solvers.circuit.boards import mesh

EXAMPLES = [(title, make) for listed in GALLERY.values() for title, make, _ in listed]


def edit_to_currents(circuit):
    ohms = count(101)

    def edit_and_solve():
        edited = with_part(circuit, (0, 1), part("resistor", "WE", ohms=next(ohms)))
        assert finish(start(edited)).solution.total_current > 0

    edit_and_solve()
    return milliseconds(edit_and_solve, 9)


def stream(circuit, steps):
    """Make and apply steps of the size that the circuit chooses, as the solver thread does."""
    step = next(start(replace(circuit, regime="switch-on")).steps).timing.step
    run = start(replace(circuit, regime="switch-on", step=step, span=1e6))
    for tick in islice(run.steps, steps):
        run.state.apply(tick)
    assert run.state.count == steps


def direct_rows():
    largest, tenth = mesh(64), mesh(20)
    spent, what = edit_to_currents(largest), "Circuit: 64 × 64 mesh, edit to currents"
    yield Row(what, spent, "ms", "budget", 50)
    what, name = "Growth: a circuit of ten times the cells", "20 × 20 mesh"
    yield Row(f"{what}, time", spent, "ms", name, edit_to_currents(tenth), 15)
    memory = [held_megabytes(lambda each=each: finish(start(each))) for each in (largest, tenth)]
    yield Row(f"{what}, memory", memory[0], "MB", name, memory[1], 15)


def transient_rows():
    long, short = (
        held_megabytes(lambda n=n: stream(textbook.low_pass(), n)) for n in (250_000, 25_000)
    )
    yield Row(
        "Growth: a circuit's memory after 250,000 steps", long, "MB", "25,000 steps", short, 1.1
    )


def example_rows():
    """The slowest example, from nothing to the end of its opening span."""
    spent = {
        title: milliseconds(lambda make=make: finish(start(make())), 1) for title, make in EXAMPLES
    }
    title = max(spent, key=spent.get)
    yield Row(f"Circuit: slowest example solved ({title})", spent[title], "ms", "budget", 1000)


class Frames(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def playing_rows(driver):
    """The processor time of a frame while an example plays, or shows its flow at the end."""
    spent, viewport = {}, driver.board.viewport()
    viewport.installEventFilter(frames := Frames())
    for example in driver.tab.topic.examples():
        driver.tab.switch_to(example)
        driver.settle()
        player = driver.tab.player
        if example.make().analysis() != "transient":
            spent[example.title] = milliseconds(viewport.repaint, 9)
            continue
        player.seek(player.length // 2)
        driver.settle()
        player.play()
        driver.idle(100)
        frames.count, began = 0, time.thread_time()
        driver.idle(500)
        spent[example.title] = 1000 * (time.thread_time() - began) / frames.count
        player.pause()
    viewport.removeEventFilter(frames)
    title = max(spent, key=spent.get)
    size = " × ".join(map(str, driver.window.size().toTuple()))
    what = f"Circuit: a frame of the slowest example at {size} ({title})"
    yield Row(what, spent[title], "ms", "budget", 16)


def slider_rows(driver):
    """From a move of the mouse to the repainted window, on the slowest of the labs."""
    spent, viewport = {}, driver.board.viewport()
    for example in (each for each in driver.tab.topic.examples() if each.group == "Labs"):
        driver.tab.switch_to(example)
        driver.settle()
        grid, before = driver.board.grid, driver.tab.problem
        box = next(iter(strip_of(before, driver.tab.view, grid.room_below).sliders.values()))
        y = box.center().y()
        ways = iter([grid.point(y, x).toPoint() for x in np.linspace(*track_in(box), 42)])
        QTest.mousePress(viewport, LEFT, PLAIN, next(ways))

        def follow(ways=ways):
            driver.hover(viewport, next(ways), LEFT)
            driver.wait(lambda: driver.tab.player.at_end)
            QApplication.processEvents()

        spent[example.title] = milliseconds(follow, 39)
        QTest.mouseRelease(viewport, LEFT, PLAIN, next(ways))
        assert driver.tab.problem != before, "the mouse missed the slider"
    title = max(spent, key=spent.get)
    what = f"Circuit: the picture follows a slider ({title})"
    yield Row(what, spent[title], "ms", "budget", 16)


def window_rows():
    make_application()
    driver = Driver(shown(MainWindow("circuit", "en"), (1366, 768)))
    driver.preload()
    yield from slider_rows(driver)
    for size in ((1366, 768), (1920, 1080)):
        driver.window.resize(*size)
        driver.window.restyle()
        yield from playing_rows(driver)
    dispose(driver.window)


def run():
    yield from direct_rows()
    yield from transient_rows()
    yield from example_rows()
    yield from window_rows()

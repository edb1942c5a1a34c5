"""What the class sees: lamps, dots, probes and a short circuit, on a board that stays put."""

from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from chalkgrid.solvers.circuit.examples import textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.tabs.circuit.drawing.colours import HOT_WIRE
from chalkgrid.tabs.circuit.picture import CircuitPicture
from chalkgrid.tabs.circuit.strip import strip_of, track_in
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.grid import Grid
from chalkgrid.widgets.theme import theme
from tests.tabs.circuit.test_labels import solved, written  # noqa: F401

CELL = 100


def painted(circuit, clock=0.0, masked=False, **view):
    """The board's pixels as 0xRRGGBB, by y and x."""
    image = QImage(CELL * circuit.columns, CELL * circuit.rows, QImage.Format.Format_RGB32)
    grid, area = Grid(circuit.rows, circuit.columns, 0, 0, CELL), QRectF(image.rect())
    with QPainter(image) as painter:
        canvas = Canvas(painter, grid, theme(), area, 15, clock=clock, masked=masked)
        CircuitPicture(circuit, CircuitView(**view)).paint(canvas, solved(circuit))
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) & 0xFFFFFF


def loop(volts=9, **load):
    return sketch("┌───┐ E.┌H┘ └─┘..", E=part("battery", volts=volts), H=part("lamp", **load))


def yellow_area(pixels):
    green, blue = (pixels[90:210, 290:410].astype(int) >> shift & 0xFF for shift in (8, 0))
    return int(((green > 200) & (green - blue > 25)).sum())


def test_each_doubling_of_the_power_makes_a_lamps_light_plainly_larger(qapp):
    watts = [0.02 * 2**doublings for doublings in range(13)]
    areas = [yellow_area(painted(loop(10, ohms=100 / each))) for each in watts]
    assert all(brighter > 1.04 * dimmer for dimmer, brighter in pairwise(areas)), areas


@pytest.mark.parametrize("volts", [2, 9, 100])
def test_a_lamps_rays_keep_out_of_its_labels(qapp, volts):
    legend = {"E": part("battery", volts=volts), "H": part("lamp", ohms=100)}
    rays = painted(sketch("┌─H─┐ E...│ └───┘", **legend))[:CELL, 2 * CELL : 3 * CELL]
    ys = np.nonzero(rays == theme().current.ink.rgb() & 0xFFFFFF)[0]
    assert 26 <= ys.min() < ys.max() < 74


def test_an_indicator_lights_green_and_has_no_lamps_light(qapp):
    legend = {"E": part("battery", volts=9), "R": part("resistor", ohms=500)}
    pixels = painted(sketch("┌─R─┐ E.┌H┘ └─┘..", H=part("lamp", ohms=0), **legend))
    red, green, blue = int(pixels[150, 350]).to_bytes(3, "big")
    assert green > 1.5 * max(red, blue)
    assert not yellow_area(np.where(pixels == pixels[150, 350], 0, pixels))


def test_a_burnt_out_lamp_is_dark_and_sooty_and_says_so(qapp, written):  # noqa: F811
    whole = painted(loop(0.001, ohms=10, max_watts=1, burns_out=True))
    burnt = painted(loop(9, ohms=10, max_watts=1, burns_out=True))
    assert not yellow_area(burnt)
    assert burnt[137, 350] & 0xFF < 200 < whole[137, 350] & 0xFF
    assert "burnt out" in {each.text for each in written.values()}


def test_the_dots_are_round_and_evenly_spaced(qapp, monkeypatch):
    points = []
    monkeypatch.setattr(
        QPainter, "drawPointsNp", lambda painter, x, y: points.extend(zip(x, y, strict=True))
    )
    painted(loop(ohms=100), clock=0.07)
    top = sorted(x for x, y in points if y == CELL / 2)
    gaps = np.diff(top).round(6).tolist()
    # One dot may be behind the branch's only arrow.
    assert len(top) >= 14 and set(gaps) <= {25, 50} and gaps.count(50) <= 1


def test_a_short_circuit_lights_its_own_wire_and_no_other(qapp):
    legend = {"E": part("battery", volts=9), "H": part("lamp", ohms=10)}
    hot = painted(sketch("┌─┬─┐ E.│.H └─┴─┘", **legend)) == HOT_WIRE.rgb() & 0xFFFFFF
    assert hot[50, 150] and hot[150, 250] and hot[250, 150]
    assert not hot[:, 260:].any()


@pytest.mark.parametrize(
    ("probes", "reading"),
    [
        ((((0, 1), "W"), ((0, 1), "E")), "3 V"),
        ((((0, 2), "E"), ((2, 2), "E")), "6 V"),
        ((((2, 2), "E"), ((0, 1), "W")), "−9 V"),
    ],
)
def test_the_probes_reading_stands_between_them(qapp, written, probes, reading):  # noqa: F811
    legend = {"a": part("resistor", ohms=10), "b": part("resistor", ohms=20)}
    circuit = sketch("┌a─b┐ E...│ └───┘", E=part("battery", volts=9), **legend)
    painted(circuit, probes=probes)
    (box,) = (QRectF(*box) for box, each in written.items() if each.text == reading)
    row, column = np.mean([cell for cell, _ in probes], axis=0) + 0.5
    assert abs(complex(*box.center().toTuple()) / CELL - complex(column, row)) < 1.5
    written.clear()
    painted(circuit, masked=True, probes=probes)
    assert reading not in {each.text for each in written.values()}


@pytest.mark.parametrize("size", [(1024, 768), (1366, 700)])
def test_the_board_stays_put_while_meters_and_sliders_come_and_go(driver, size):
    driver.window.resize(*size)
    driver.example(textbook.empty)
    driver.look(plot_on_board=size[0] > 1024)
    grid, bottom = driver.board.grid, driver.board.viewport().height()
    driver.drag((0, 0), (0, 6), (3, 6), (3, 0), (0, 0))
    tools = ["battery", "ammeter", "rheostat", "rheostat", "rheostat", "voltmeter"]
    for tool, cell in zip(tools, [(1, 0), (0, 1), (0, 3), (0, 5), (3, 4), (3, 2)], strict=True):
        driver.take(tool)
        driver.click(cell)
        assert driver.board.grid == grid
    strip = strip_of(driver.tab.problem, driver.tab.view, grid.room_below)
    assert (len(strip.meters), len(strip.sliders)) == (2, 3)
    slider, box = list(strip.sliders.items())[-1]
    assert grid.point(box.bottom(), 0).y() <= bottom
    driver.click((box.center().y() - 0.5, track_in(box)[1] - 0.5))
    assert slider.share(driver.tab.problem) == pytest.approx(1, abs=0.02)
    driver.keys(*["Ctrl+Z"] * 7)
    assert driver.board.grid == grid and not driver.tab.picture.margins.bottom

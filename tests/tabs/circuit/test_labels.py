"""The texts that really reach the board: apart, level, legible, and adding up at each junction."""

import re
from decimal import Decimal
from itertools import combinations, islice
from typing import NamedTuple

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QPainterPathStroker

from chalkgrid.language import set_language
from chalkgrid.language.spacing import breakable
from chalkgrid.solvers.circuit.editing.linking import core_side
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.parts import neighbour
from chalkgrid.solvers.circuit.runs import start
from chalkgrid.solvers.circuit.sliders import sliders_of
from chalkgrid.solvers.shared.run import finish
from chalkgrid.tabs.circuit.drawing.labels import Labels, amps_text
from chalkgrid.tabs.circuit.drawing.scene import scene_of
from chalkgrid.tabs.circuit.drawing.slots import LINE, plan_slots
from chalkgrid.tabs.circuit.drawing.symbols import resting_pose, symbol_of
from chalkgrid.tabs.circuit.picture import CircuitPicture
from chalkgrid.tabs.circuit.tools import TOOLS
from chalkgrid.tabs.circuit.topic import TOPIC
from chalkgrid.tabs.circuit.view import CircuitView
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.widgets.board.canvas import Canvas
from chalkgrid.widgets.board.images import board_image
from chalkgrid.widgets.theme import theme
from tests.solvers.circuit.boards import heap_of_any, mesh, random_board
from tests.support import view_of
from tests.tabs.circuit.test_words import states

BOARD_PIXELS = 700
MAX_STEPS = 40
LOOP = {"E": part("battery", volts=9), "R": part("resistor", ohms=100)}
GAP = 0.15
"""Of the font's size, on either side. Two texts with less between them read as one."""


class Text(NamedTuple):
    text: str
    pixels: int
    is_level: bool


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, by the box of its ink."""
    texts, draw = {}, QPainter.drawStaticText

    def record(painter, corner, static):
        pixels, turn = painter.font().pixelSize(), painter.worldTransform()
        metrics, gap = QFontMetricsF(painter.font()), GAP * pixels
        ink = metrics.tightBoundingRect(static.text()).translated(corner)
        ink.translate(0, metrics.ascent())
        box = turn.mapRect(ink.adjusted(-gap, 0, gap, 0))
        texts[box.getRect()] = Text(breakable(static.text()), pixels, not turn.isRotating())
        draw(painter, corner, static)

    monkeypatch.setattr(QPainter, "drawStaticText", record)
    return texts


def boards(count):
    """The examples, some random boards, and parts in columns side by side."""
    crowded = sketch(
        "┌┬┬┬─┐ ERHR.R └┴┴┴─┘",
        E=part("battery", volts=4.5),
        R=part("resistor", ohms=470),
        H=part("lamp", ohms=12),
    )
    named = {example.title: example.make() for example in TOPIC.examples()}
    return named | {seed: random_board(seed) for seed in range(count)} | {"crowded": crowded}


def solved(circuit):
    """At the end of its working, or some way into a run in time."""
    if circuit.analysis() != "transient":
        return finish(start(circuit))
    *_, last = islice(states(circuit), 12)
    return last


@pytest.mark.parametrize(
    ("language", "options"),
    [("en", {"voltages": True, "wire_numbers": False}), ("ru", {})],
)
def test_no_two_texts_touch(qapp, written, language, options):
    set_language(language)
    touching = set()
    for title, circuit in boards(0).items():
        picture = CircuitPicture(circuit, view_of(TOPIC, options))
        for state in islice(states(circuit), 3 if circuit.analysis() == "transient" else MAX_STEPS):
            written.clear()
            board_image(picture, state, BOARD_PIXELS)
            assert len(written) > circuit.rows + circuit.columns or not circuit.parts
            touching |= {
                (title, written[a].text, written[b].text)
                for a, b in combinations(written, 2)
                if QRectF(*a).intersects(QRectF(*b))
            }
    assert not touching


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_cell_has_its_label_and_none_is_turned_or_a_speck(qapp, written, language):
    set_language(language)
    faults = []
    for title, circuit in boards(8).items():
        picture, state = CircuitPicture(circuit, CircuitView(instruments=False)), solved(circuit)
        written.clear()
        image = board_image(picture, state, 80 * max(circuit.rows, circuit.columns))
        grid = picture.layout(QRectF(image.rect()), max(image.width(), image.height()) / 44)
        on_board = {box: t for box, t in written.items() if grid.bounds.intersects(QRectF(*box))}
        faults += [(title, t) for t in on_board.values() if not t.is_level or t.pixels < 9]
        least = max(scene_of(state).least_amps, 1e-12)
        faults += [
            (title, cell)
            for cell in circuit.cells_of("wire")
            if (state.solution.current(cell) or 0) > least
            and not any(grid.rect(cell).intersects(QRectF(*box)) for box in on_board)
        ]
    assert not faults


def test_no_label_touches_a_symbol_a_wire_or_another_label(qapp):
    stroker = QPainterPathStroker()
    stroker.setWidth(0.04)
    for title, circuit in boards(4).items():
        labels = Labels(circuit, CircuitView(), circuit.parts)
        boxes = [
            QRectF(column + box.left, row + box.top + 0.035, box.width, LINE - 0.07)
            for row, column in circuit.parts
            for lines in labels.slots((row, column))
            for box in lines
        ]
        assert not [a for a, b in combinations(boxes, 2) if a.intersects(b)], title
        for (row, column), each in circuit.parts.items():
            pose = resting_pose(each, False)._replace(facing=core_side(circuit, (row, column)))
            symbol = symbol_of(each, False, pose)
            drawn = symbol.outline.translated(0, 0)
            for arm in symbol.arms.values():
                drawn.moveTo(arm.p1())
                drawn.lineTo(arm.p2())
            ink = stroker.createStroke(drawn.translated(column + 0.5, row + 0.5))
            assert not [box for box in boxes if ink.intersects(box)], (title, each)


def on_stage(picture, state, size):
    """Paint as a stage of 1024 x 768 does, and give the grid."""
    image = QImage(*size, QImage.Format.Format_RGB32)
    area = QRectF(image.rect())
    grid = picture.editing_layout(area, 24, on_stage=True)
    with QPainter(image) as painter:
        picture.paint(Canvas(painter, grid, theme(), area, 24, least=24), state)
    return grid


@pytest.mark.parametrize("size", [(510, 520), (1000, 560)])
def test_on_the_stage_labels_are_large_and_apart(qapp, written, size):
    set_language("ru")
    for title, circuit in boards(0).items():
        written.clear()
        picture = CircuitPicture(circuit, CircuitView(instruments=False))
        grid = on_stage(picture, solved(circuit), size)
        assert {each.pixels for each in written.values()} <= set(range(24, 40)), title
        assert not [a for a, b in combinations(written, 2) if QRectF(*a).intersects(QRectF(*b))]
        if grid.size >= 85:
            said = " ".join(each.text for each in written.values())
            assert all(breakable(name) in said for name in WrittenNames(circuit).values()), title


@pytest.mark.parametrize("stage", [False, True])
def test_a_slider_leaves_the_same_picture_as_a_fresh_board(qapp, stage):
    """The wiring is kept from one picture to the next, and must not keep what slides."""

    def painted(circuit, kept):
        picture = CircuitPicture(circuit, CircuitView())
        image = QImage(800, 600, QImage.Format.Format_RGB32)
        area = QRectF(image.rect())
        grid = picture.editing_layout(area, 24, stage)
        with QPainter(image) as painter:
            canvas = Canvas(painter, grid, theme(), area, 24, least=24 if stage else 12, kept=kept)
            picture.paint(canvas, solved(circuit))
        return image

    slid = [circuit for circuit in boards(0).values() if sliders_of(circuit)]
    assert len(slid) > 4
    for circuit in slid:
        slider, kept = sliders_of(circuit)[0], {}
        before, after = (slider.moved(circuit, share) for share in (0.4, 0.6))
        assert painted(before, kept) != painted(after, {}) == painted(after, kept)


def test_a_meter_that_is_added_on_the_stage_moves_nothing(qapp):
    view, area = TOPIC.on_stage(CircuitView()), QRectF(0, 0, 1000, 560)
    grids = [
        CircuitPicture(sketch("┌X┐ E.R └─┘", X=part(kind), **LOOP), view).editing_layout(
            area, 24, True
        )
        for kind in ("switch", "ammeter")
    ]
    assert grids[0] == grids[1]


def read(scene, cell, amps):
    """The number and the unit that the board has for a current of this cell."""
    number, unit = re.fullmatch(r"(.+)\s(.?A)", amps_text(scene, amps, cell)).groups()
    return Decimal(number), unit


def test_a_junctions_numbers_add_up_in_one_unit():
    junctions = 0
    for title, circuit in (boards(40) | {"mesh": mesh(9)}).items():
        scene = scene_of(solved(replace(circuit, method="auto")))
        if (solution := scene.solution) is None or solution.is_alternating:
            continue
        # A current far below the last place of the others keeps its own digits, and is left out.
        least = max(scene.least_amps, 1e-3 * abs(solution.arm_amps).max(initial=0))
        for cell in circuit.cells_of("wire"):
            arms = {side: solution.arm(cell, side) or 0 for side in circuit.parts[cell].sides}
            live = {side: amps for side, amps in arms.items() if amps}
            if len(live) < 3 or min(map(abs, live.values())) <= least:
                continue
            junctions += 1
            total, unit = read(scene, cell, solution.current(cell))
            shown = {side: read(scene, neighbour(cell, side), amps) for side, amps in live.items()}
            assert {each for _, each in shown.values()} == {unit}, (title, cell)
            for sign in (1, -1):
                one_way = (shown[side][0] for side, amps in live.items() if sign * amps > 0)
                assert sum(one_way) == total, (title, cell)
            amperes = float(total) * {"A": 1, "mA": 1e-3, "µA": 1e-6, "kA": 1e3}[unit]
            assert amperes == pytest.approx(solution.current(cell), abs=10 * least)
    assert junctions > 150


@pytest.mark.parametrize("meters_only", [False, True])
@pytest.mark.parametrize(
    ("volts", "ohms", "numbers"),
    [
        (4.5, (6, 12), {"1.125 A", "0.75 A", "0.375 A"}),
        (9, (100, 100), {"180 mA", "90 mA"}),
        (4.5, (40, 40), {"225 mA", "112.5 mA"}),
        (9, (9, 2000), {"1.0045 A", "1 A", "0.0045 A"}),
    ],
)
def test_the_ammeters_and_the_wires_agree(qapp, written, meters_only, volts, ohms, numbers):
    legend = {"a": part("resistor", ohms=ohms[0]), "b": part("resistor", ohms=ohms[1])}
    picture = "┌A┬──┐ │.A..A E.a..b └─┴──┘"
    circuit = sketch(picture, E=part("battery", volts=volts), A=part("ammeter"), **legend)
    view = CircuitView(meters_only=meters_only)
    board_image(CircuitPicture(circuit, view), solved(circuit), BOARD_PIXELS)
    assert {t.text.lstrip("−") for t in written.values() if t.text.endswith("A")} == numbers


def test_a_part_that_is_hemmed_in_still_has_slots_and_is_drawn(qapp, written):
    parts, hemmed_in = [tool.part for tool in TOOLS.values() if tool.part], []
    for circuit in (heap_of_any(seed, parts) for seed in range(300)):
        slots = plan_slots(circuit)
        assert all(slots[cell].title and slots[cell].readings for cell in circuit.names)
        if any(box.width == 0 for cell in circuit.names for box in slots[cell].title):
            hemmed_in.append(circuit)
    assert hemmed_in
    for circuit in hemmed_in[:5]:
        written.clear()
        board_image(CircuitPicture(circuit, CircuitView()), start(circuit).state, BOARD_PIXELS)
        assert len(written) > circuit.rows + circuit.columns

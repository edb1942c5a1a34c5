"""The texts that really reach the board keep apart, on every example and through its working."""

from itertools import combinations, islice

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from chalkgrid.language import set_language
from chalkgrid.tabs.circuit.picture import CircuitPicture
from chalkgrid.tabs.circuit.topic import TOPIC
from chalkgrid.widgets.board.images import board_image
from tests.support import view_of
from tests.tabs.circuit.test_words import states

BOARD_PIXELS = 700
MAX_STEPS = 40
GAP = 0.15
"""Of the font's size, on either side. Two texts with less between them read as one."""


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, with the box of its ink."""
    texts, draw = {}, QPainter.drawStaticText

    def record(painter, corner, static):
        metrics, gap = QFontMetricsF(painter.font()), GAP * painter.font().pixelSize()
        ink = metrics.tightBoundingRect(static.text()).translated(corner)
        ink.translate(0, metrics.ascent())
        box = painter.worldTransform().mapRect(ink.adjusted(-gap, 0, gap, 0))
        texts[box.getRect()] = static.text()
        draw(painter, corner, static)

    monkeypatch.setattr(QPainter, "drawStaticText", record)
    return texts


@pytest.mark.parametrize(
    ("language", "options"),
    [("en", {"voltages": True, "wire_numbers": False}), ("ru", {})],
)
def test_no_two_texts_touch(qapp, written, language, options):
    set_language(language)
    touching = set()
    for example in TOPIC.examples():
        circuit = example.make()
        picture = CircuitPicture(circuit, view_of(TOPIC, options))
        for state in islice(states(circuit), 3 if circuit.analysis() == "transient" else MAX_STEPS):
            written.clear()
            board_image(picture, state, BOARD_PIXELS)
            assert len(written) > circuit.rows + circuit.columns or not circuit.parts
            touching |= {
                (example.title, written[a], written[b])
                for a, b in combinations(written, 2)
                if QRectF(*a).intersects(QRectF(*b))
            }
    assert not touching

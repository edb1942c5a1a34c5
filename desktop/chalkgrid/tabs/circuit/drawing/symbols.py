"""A part's shape, turned to its sides, in a cell one unit wide with its middle at the origin."""

from functools import lru_cache
from math import hypot
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from chalkgrid.solvers.circuit.kinds import LOGIC, SWITCHES, rated_watts
from chalkgrid.solvers.circuit.parts import OPPOSITE, Part
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.shapes import WIPERS, Pose, Shape
from chalkgrid.widgets.text import cached_font

EDGES = {"N": (0.0, -0.5), "E": (0.5, 0.0), "S": (0.0, 0.5), "W": (-0.5, 0.0)}
STROKE = 0.04
_HOP = 0.11
_ENLARGED = QTransform.fromScale(100, 100)
_BENT_SCALE = 0.8
_TEXT_PIXELS, _TEXT_SIZE = 100, 0.22
Extent = tuple[float, float, float, float]
"""Left, top, right and bottom, from the top left corner of a cell."""


class Symbol(NamedTuple):
    outline: QPainterPath
    body: QPainterPath
    """The inside, which a lamp lights."""
    solid: QPainterPath
    level: QPainterPath
    arms: dict[str, QLineF]
    """The wire from each side to where the symbol begins."""
    turn: QTransform
    extents: frozenset[Extent]


def resting_pose(part: Part, ansi: bool) -> Pose:
    return Pose(ansi, part.kind in SWITCHES and part.closed, part.charge)


def symbol_of(part: Part, ansi: bool, pose: Pose | None = None) -> Symbol:
    shape = LOOKS[part.kind].shape
    if shape is None:
        return _wire(part.sides, is_crossing=part.kind == "crossing")
    pose = pose or resting_pose(part, ansi)
    drawn = shape if isinstance(shape, Shape) else shape(part, pose)
    return _symbol(drawn, part.sides, part.kind in LOGIC, pose.facing)


@lru_cache(maxsize=10_000)
def extents_of(part: Part, facing: str) -> frozenset[Extent]:
    """Boxes round all that may be drawn of a part: in either standard, on or off, however slid."""
    poses = (Pose(ansi, is_on, 1, facing) for ansi in (False, True) for is_on in (False, True))
    rays = [(0.24, 0.24, 0.76, 0.76)] if rated_watts(part) else []
    parts = [replace(part, position=end) for end in (0, 1)] if part.kind in WIPERS else [part]
    symbols = (symbol_of(each, pose.ansi, pose) for pose in poses for each in parts)
    return frozenset(rays).union(*(symbol.extents for symbol in symbols))


def draw_symbol(
    painter: QPainter,
    symbol: Symbol,
    ink: QColor,
    inside: QColor,
    width: float,
    tint: QColor | None = None,
) -> None:
    """At the painter's origin, with one cell as the unit. The arms are left to the caller."""
    painter.fillPath(symbol.body, inside)
    if tint:
        painter.fillPath(symbol.level, tint)
    painter.fillPath(symbol.solid, ink)
    painter.strokePath(symbol.outline, round_pen(ink, width))


def round_pen(ink: QColor, width: float) -> QPen:
    return QPen(
        ink, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


@lru_cache(maxsize=2000)
def _symbol(shape: Shape, sides: str, is_logic: bool, facing: str) -> Symbol:
    outline = path_of(shape.lines)
    left, right, across = (reach / 100 for reach in (*shape.reach, 0, 0)[:3])
    if is_logic:
        turn = _turn(OPPOSITE[sides[-1]], sides[-1])
        reaches = {OPPOSITE[sides[-1]]: left, sides[-1]: right}
        ends = {side: QPointF(*EDGES[side]) * 2 * reaches.get(side, across) for side in sides}
    elif len(sides) == 2:
        turn = _turn(sides[0], sides[1], facing)
        ends = {sides[0]: turn.map(QPointF(-left, 0)), sides[1]: turn.map(QPointF(right, 0))}
    else:
        anchor, others = sides[shape.anchor], sides.replace(sides[shape.anchor], "")
        far = OPPOSITE[anchor]
        top = "" if not others else OPPOSITE[others[1]] if others[0] == far else others[0]
        turn = _turn(anchor, far, top)
        ends = {anchor: turn.map(QPointF(-left, 0))}
        for side, up in zip(others, (1, -1), strict=False):
            lead = QTransform.fromScale(1, up).map(path_of(shape.leads[side == far]))
            outline.addPath(lead)
            ends[side] = turn.map(lead.currentPosition())
    scale = hypot(turn.m11(), turn.m12())
    straight = QTransform(scale, 0, 0, scale, turn.dx(), turn.dy())
    outline, solid = turn.map(outline), turn.map(path_of(shape.solid))
    outline.addPath(straight.map(path_of(shape.upright)))
    if shape.text:
        solid.addPath(straight.map(_lettering(shape.text)))
    arms = {side: QLineF(QPointF(*EDGES[side]), ends[side]) for side in sides}
    body, level = (turn.map(path_of(runs)) for runs in (shape.filled, shape.level))
    return Symbol(outline, body, solid, level, arms, turn, _extents(outline, solid, arms))


def _extents(
    outline: QPainterPath, solid: QPainterPath, arms: dict[str, QLineF]
) -> frozenset[Extent]:
    # Qt flattens curves coarsely at this size, so the paths are measured enlarged.
    pieces = (each for path in (outline, solid) for each in path.toSubpathPolygons(_ENLARGED))
    boxes = [_ENLARGED.inverted()[0].mapRect(each.boundingRect()) for each in pieces]
    boxes += [QRectF(arm.p1(), arm.p2()).normalized() for arm in arms.values()]
    low, high = 0.5 - 0.7 * STROKE, 0.5 + 0.7 * STROKE
    return frozenset(
        (box.left() + low, box.top() + low, box.right() + high, box.bottom() + high)
        for box in boxes
    )


def _turn(left: str, right: str, top: str = "") -> QTransform:
    """Takes the shape's left and right to these sides, and its top towards that one."""
    (x0, y0), (x1, y1) = EDGES[left], EDGES[right]
    length = hypot(x1 - x0, y1 - y0)
    scale = 1 if length == 1 else _BENT_SCALE
    cos, sin = scale * (x1 - x0) / length, scale * (y1 - y0) / length
    # Left to itself it is mirrored where it would lie upside down, so a switch opens upwards.
    is_mirrored = sin * EDGES[top][0] - cos * EDGES[top][1] < 0 if top else cos < 0
    up = -1 if is_mirrored else 1
    return QTransform(cos, sin, -sin * up, cos * up, (x0 + x1) / 2, (y0 + y1) / 2)


def _lettering(text: str) -> QPainterPath:
    path = QPainterPath()
    path.addText(0, 0, cached_font(_TEXT_PIXELS, True), text)
    path.translate(-path.boundingRect().center())
    return QTransform.fromScale(*[_TEXT_SIZE / _TEXT_PIXELS] * 2).map(path)


@lru_cache(maxsize=16)
def _wire(sides: str, is_crossing: bool) -> Symbol:
    outline, solid = QPainterPath(), QPainterPath()
    arms = {side: QLineF(QPointF(*EDGES[side]), QPointF()) for side in sides}
    if is_crossing:
        outline.moveTo(0, -_HOP)
        outline.arcTo(QRectF(-_HOP, -_HOP, 2 * _HOP, 2 * _HOP), 90, -180)
        arms["N"].setP2(QPointF(0, -_HOP))
        arms["S"].setP2(QPointF(0, _HOP))
    elif len(sides) > 2:
        solid.addEllipse(QPointF(), 0.07, 0.07)
    extents = _extents(outline, solid, arms)
    return Symbol(outline, QPainterPath(), solid, QPainterPath(), arms, QTransform(), extents)


def path_of(runs: str) -> QPainterPath:
    """Lines as `shapes` writes them."""
    path = QPainterPath()
    for words in filter(None, map(str.split, runs.split(";"))):
        letter = words.pop(0) if words[0].isalpha() else ""
        pairs = (word.split(",") for word in words)
        start, *rest = (QPointF(int(x) / 100, int(y) / 100) for x, y in pairs)
        if letter in ("o", "a"):
            box = QRectF(start - rest[0], start + rest[0])
            begin, sweep = (rest[1].x() * 100, rest[1].y() * 100) if letter == "a" else (0, 360)
            path.arcMoveTo(box, begin)
            path.arcTo(box, begin, sweep)
        elif letter == "c":
            path.moveTo(start)
            path.cubicTo(*rest)
        elif letter == "q":
            path.moveTo(start)
            for control, end in zip(rest[::2], rest[1::2], strict=True):
                path.quadTo(control, end)
        else:
            path.addPolygon(QPolygonF([start, *rest]))
    return path

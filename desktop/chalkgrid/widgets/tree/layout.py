"""Where a tree's nodes stand: all of them while that is legible, else the current branch."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from chalkgrid.solvers.shared.call_tree import CallTree, Node

_MIN_LEAF_EMS, _MAX_LEAF_EMS = 0.52, 5.0
_MIN_LEVEL_EMS, _MAX_LEVEL_EMS = 1.0, 5.0
_FOLDED_EMS, _FOLDED_LEVEL_EMS = 4.4, 1.9


class Placed(NamedTuple):
    node: Node
    centre: QPointF
    parent: QPointF | None
    room: float
    """The width that it may take without touching a neighbour."""
    pitch: float
    folded: int = 0
    """How many finished subtrees it stands for, where they are not drawn."""


def whole_tree(root: Node, area: QRectF, em: float) -> list[Placed] | None:
    """Leaves evenly spaced, each parent over its children. None if that would not be legible."""
    spots: list[tuple[Node, float, int, int | None]] = []
    leaves = 0

    def place(node: Node, depth: int, parent: int | None) -> float:
        nonlocal leaves
        own = len(spots)
        spots.append((node, 0, depth, parent))
        below = [place(child, depth + 1, own) for child in node.children]
        leaves += not below
        spots[own] = node, (below[0] + below[-1]) / 2 if below else leaves - 0.5, depth, parent
        return spots[own][1]

    place(root, 0, None)
    levels = 1 + max(depth for _, _, depth, _ in spots)
    across = min(area.width() / leaves, em * _MAX_LEAF_EMS)
    down = min(area.height() / levels, em * _MAX_LEVEL_EMS)
    if across < em * _MIN_LEAF_EMS or down < em * _MIN_LEVEL_EMS:
        return None
    # A level is labelled or not as a whole, so its room is that of its closest pair.
    rows = [[x for _, x, depth, _ in spots if depth == level] for level in range(levels)]
    rooms = [
        min([2 * row[0], 2 * (leaves - row[-1]), *(b - a for a, b in pairwise(row))])
        for row in rows
    ]
    left = area.center().x() - leaves * across / 2
    points = [
        QPointF(left + x * across, area.top() + (depth + 0.5) * down) for _, x, depth, _ in spots
    ]
    return [
        Placed(node, point, None if parent is None else points[parent], rooms[depth] * across, down)
        for (node, _, depth, parent), point in zip(spots, points, strict=True)
    ]


def folded_tree(tree: CallTree, levels: int, area: QRectF, em: float) -> Iterator[Placed]:
    """Each call under way, after its finished siblings. A deep branch shows only its end."""
    branch = tree.branch
    rows = [[*node.children, *branch[depth + 1 : depth + 2]] for depth, node in enumerate(branch)]
    if len(branch) == 1 and len(branch[0].children) == 1:
        rows.append(list(branch[0].children[0].children))
    fitting = max(1, int(area.height() / (em * _FOLDED_LEVEL_EMS)))
    down = min(em * 3.4, area.height() / min(levels, fitting))
    most = max(2, int(area.width() / (em * _FOLDED_EMS)))
    parent = None
    for level, nodes in enumerate([row for row in rows if row][-fitting:]):
        merged = max(1, len(nodes) - most + 1)
        size, solutions = (
            sum(getattr(n, what) for n in nodes[:merged]) for what in ("size", "solutions")
        )
        nodes[:merged] = [nodes[0]._replace(size=size, solutions=solutions)]
        room = min(em * 6.5, area.width() / len(nodes))
        left = area.center().x() - room * (len(nodes) - 1) / 2
        for index, node in enumerate(nodes):
            centre = QPointF(left + index * room, area.top() + (level + 0.5) * down)
            folded = 0 if node.ended is None else 1 if index else merged
            yield Placed(node, centre, parent, room, down, folded)
        parent = centre

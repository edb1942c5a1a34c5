"""Where a tree's nodes stand: all of them while that is legible, else the current branch."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from chalkgrid.solvers.shared.call_tree import CallTree, Node, merged

_MIN_LEAF_EMS, _MAX_LEAF_EMS = 0.2, 9.0
_MIN_LEVEL_EMS, _MAX_LEVEL_EMS = 1.3, 7.0
_MIN_FOLDED_EMS, _MAX_FOLDED_EMS = 1.0, 7.0
_FOLDED_LEVEL_EMS = 1.5


class Placed(NamedTuple):
    node: Node
    centre: QPointF
    parent: QPointF | None
    room: float
    """The width that it may take without touching a neighbour."""
    folded: bool = False
    """It stands for finished subtrees that are not drawn."""


class TreeLayout(NamedTuple):
    nodes: list[Placed]
    """Parents come before their children."""
    pitch: float
    levels: range
    """Those on show, counted from the root that is drawn."""


def whole_tree(root: Node, levels: int, area: QRectF, em: float) -> TreeLayout | None:
    """Leaves evenly spaced, each parent over its children. None if that would not be legible."""
    fitting, depth, level = int(area.height() / (em * _MIN_LEVEL_EMS)), 0, [root]
    while level:
        depth, level = depth + 1, [child for node in level for child in node.children]
    if depth > fitting:
        return None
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
    levels = max(depth, min(levels, fitting))
    across = min(area.width() / leaves, em * _MAX_LEAF_EMS)
    down = min(area.height() / levels, em * _MAX_LEVEL_EMS)
    if across < em * _MIN_LEAF_EMS:
        return None
    # A level is labelled or not as a whole, so its room is that of its closest pair.
    rows = [[x for _, x, at, _ in spots if at == level] for level in range(depth)]
    rooms = [
        min([2 * row[0], 2 * (leaves - row[-1]), *(b - a for a, b in pairwise(row))])
        for row in rows
    ]
    left = area.center().x() - leaves * across / 2
    points = [QPointF(left + x * across, area.top() + (at + 0.5) * down) for _, x, at, _ in spots]
    nodes = [
        Placed(node, point, None if parent is None else points[parent], rooms[at] * across)
        for (node, _, at, parent), point in zip(spots, points, strict=True)
    ]
    return TreeLayout(nodes, down, range(levels))


def folded_tree(
    tree: CallTree, root: int, levels: int, area: QRectF, em: float, width: Callable[[Node], float]
) -> TreeLayout:
    """Each call under way, after its finished siblings. A deep branch shows only its end.

    `root` is the depth of the first level, and `width` what a call under way needs for its name.
    """
    branch, fitting = tree.branch, max(2, int(area.height() / (em * _FOLDED_LEVEL_EMS)))
    deepest = len(branch) if branch[-1].children else len(branch) - 1
    first = max(root, deepest + 1 - fitting)
    rows = [
        [*(branch[depth - 1].children if depth else ()), *branch[depth : depth + 1]]
        for depth in range(first, deepest + 1)
    ]
    if len(branch) == len(branch[0].children) == 1 and len(rows) < fitting:
        rows.append(list(branch[0].children[0].children))
    count = max(1, len(rows), min(levels, fitting))
    down = min(area.height() / count, em * _MAX_LEVEL_EMS)
    nodes: list[Placed] = []
    for level, row in enumerate(filter(None, rows)):
        parent = nodes[-1].centre if nodes else None
        finished = [node for node in row if node.ended is not None]
        own = min(width(row[-1]), area.width() * 0.7) if row[-1].ended is None else 0
        most = max(1, int((area.width() - own) / (em * _MIN_FOLDED_EMS)))
        if (extra := len(finished) - most) > 0:
            finished[: extra + 1] = [merged(finished[: extra + 1])]
        room = min(em * _MAX_FOLDED_EMS, (area.width() - own) / max(1, len(finished)))
        left = area.center().x() - (room * len(finished) + own) / 2
        y = area.top() + (level + 0.5) * down
        for node in finished:
            nodes.append(Placed(node, QPointF(left + room / 2, y), parent, room, node.size > 1))
            left += room
        if own:
            nodes.append(Placed(row[-1], QPointF(left + own / 2, y), parent, own))
    return TreeLayout(nodes, down, range(first - root, first - root + count))

"""A recursive search's tree, as part of a state: small subtrees whole, large ones as counts."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self

Kind = Literal["", "repeat", "hit"]
"""A repeat works out what was worked out before; a hit takes it from memory instead."""

MAX_KEPT = 400
"""Nodes in a subtree that is kept whole. No screen shows more."""
_MAX_CHILDREN = 32
"""Of a larger subtree; its earlier children are merged into one node."""


class Node(NamedTuple):
    label: Any
    kind: Kind
    began: int
    ended: int | None
    """Positions in the run; None while the call is under way."""
    size: int
    solutions: int
    """Of the subtree. While the call is under way, the run's totals before it."""
    children: tuple["Node", ...]
    result: object = None
    """What the call returned, where the run tells."""
    siblings: int = 1
    """How many finished calls it stands for."""


def merged(nodes: Sequence[Node]) -> Node:
    """Finished siblings as one node."""
    if len(nodes) == 1:
        return nodes[0]
    return nodes[0]._replace(
        kind="",
        ended=nodes[-1].ended,
        size=sum(node.size for node in nodes),
        solutions=sum(node.solutions for node in nodes),
        children=(),
        result=None,
        siblings=sum(node.siblings for node in nodes),
    )


class CallTree:
    def __init__(self) -> None:
        self.branch = [Node(None, "", 0, None, 0, 0, ())]
        """The root and the calls under way, each with its finished children."""
        self.size = 1
        self.solutions = 0

    def enter(self, label: object, position: int, kind: Kind = "") -> None:
        self.branch.append(Node(label, kind, position, None, self.size, self.solutions, ()))
        self.size += 1

    def leave(self, position: int, result: object = None) -> None:
        label, kind, began, _, size, solutions, children, _, _ = self.branch.pop()
        size, solutions = self.size - size, self.solutions - solutions
        if size > MAX_KEPT:
            children = tuple(child._replace(children=()) for child in children)
        parent = self.branch[-1]
        earlier = parent.children
        if len(earlier) >= 2 * _MAX_CHILDREN and self.size - parent.size > MAX_KEPT:
            earlier = merged(earlier[:-_MAX_CHILDREN]), *earlier[-_MAX_CHILDREN:]
        node = Node(label, kind, began, position, size, solutions, children, result)
        self.branch[-1] = Node(*parent[:6], (*earlier, node))

    def returned(self, position: int) -> Node | None:
        """The call that has ended at this very position."""
        finished = self.branch[-1].children
        return finished[-1] if finished and finished[-1].ended == position else None

    def whole(self) -> Node | None:
        """The tree so far, while it is small enough to be kept whole."""
        if self.size > MAX_KEPT:
            return None
        below: tuple[Node, ...] = ()
        for node in reversed(self.branch):
            size, solutions = self.size - node.size, self.solutions - node.solutions
            below = (node._replace(size=size, solutions=solutions, children=node.children + below),)
        return below[0]

    def copy(self) -> Self:
        twin = type(self)()
        twin.branch, twin.size, twin.solutions = self.branch[:], self.size, self.solutions
        return twin

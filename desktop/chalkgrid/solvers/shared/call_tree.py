"""A recursive search's tree, as part of a state: small subtrees whole, large ones as counts."""

from typing import Literal, NamedTuple, Self

Kind = Literal["", "repeat", "hit"]
"""A repeat works out what was worked out before; a hit takes it from memory instead."""

MAX_KEPT = 400
"""Nodes in a subtree that is kept whole. No screen shows more."""


class Node(NamedTuple):
    label: tuple[int, int]
    kind: Kind
    began: int
    ended: int | None
    """Positions in the run; None while the call is under way."""
    size: int
    solutions: int
    """Of the subtree. While the call is under way, the run's totals before it."""
    children: tuple["Node", ...]


class CallTree:
    def __init__(self) -> None:
        self.branch = [Node((0, 0), "", 0, None, 0, 0, ())]
        """The root and the calls under way, each with its finished children."""
        self.size = 1
        self.solutions = 0

    def enter(self, label: tuple[int, int], position: int, kind: Kind = "") -> None:
        self.branch.append(Node(label, kind, position, None, self.size, self.solutions, ()))
        self.size += 1

    def leave(self, position: int) -> None:
        label, kind, began, _, size, solutions, children = self.branch.pop()
        size, solutions = self.size - size, self.solutions - solutions
        if size > MAX_KEPT:
            children = tuple(child._replace(children=()) for child in children)
        parent = self.branch[-1]
        node = Node(label, kind, began, position, size, solutions, children)
        self.branch[-1] = Node(*parent[:-1], (*parent.children, node))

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

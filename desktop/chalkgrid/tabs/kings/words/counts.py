"""Counts and moves as they are written out."""

from chalkgrid.language.numbers import scientific, whole
from chalkgrid.solvers.kings.moves import Move

READABLE_DIGITS = 15
MOST_TERMS = 24
_ARROWS = {(1, 0): "→", (0, 1): "↑", (1, 1): "↗"}
_LONGEST_IN_ARROWS = 4


def short(count: int) -> str:
    """A count inside a sum, where one ≈ speaks for all the rounded terms."""
    return whole(count) if count < 10**READABLE_DIGITS else scientific(count)


def equals(count: int) -> str:
    return "=" if count < 10**READABLE_DIGITS else "≈"


def arrow(move: Move) -> str:
    if move[:2] in _ARROWS:
        return _ARROWS[move[:2]]
    spelt = "→" * move.right + "↑" * move.up
    return f"({spelt})" if len(spelt) <= _LONGEST_IN_ARROWS else f"({move.right},{move.up})"

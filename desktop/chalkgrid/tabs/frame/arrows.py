"""A move written as an arrow."""

from chalkgrid.solvers.shared.moves import Move

_ARROWS = "↖↑↗", "←·→", "↙↓↘"
_LETTERS = str.maketrans("RLUD", "→←↑↓")
_MAX_ARROWS = 4


def arrow(move: Move) -> str:
    if move.length == 1:
        return _ARROWS[1 + move.down][1 + move.right]
    spelt = move.times(1).word.translate(_LETTERS)
    return f"({spelt})" if len(spelt) <= _MAX_ARROWS else f"({move.right},{move.up})"

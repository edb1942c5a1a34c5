"""Choosing the best question among random ones."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from math import inf
from typing import TypeVar

P = TypeVar("P")
Q = TypeVar("Q")

NO_QUESTION, TOO_EASY, BLEMISH = 10_000, 100, 1
"""What a flaw weighs: there is nothing to find; a wrong method or copying passes; it is untidy."""


def soundest(candidates: Iterable[P], flaws: Callable[[P], Iterable[int]], otherwise: Q) -> P | Q:
    """The first candidate with no flaws, or else the one whose flaws weigh least."""
    best: P | Q = otherwise
    least = inf
    for candidate in candidates:
        weight = 0
        for weight in accumulate(flaws(candidate)):
            if weight >= least:
                break
        if weight < least:
            best, least = candidate, weight
        if least == 0:
            break
    return best

"""Choosing among random problems: those as hard as the teacher's, sound, and of many answers."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import accumulate, islice
from math import floor, log10
from typing import TypeVar

P = TypeVar("P")
Q = TypeVar("Q")

UNFAIR, TOO_EASY, BLEMISH = 10_000, 100, 1
"""What a flaw weighs: the problem is never given; a wrong method passes; it is untidy."""
_MAX_FRUITLESS_DRAWS = 20


def soundest(candidates: Iterable[P], flaws: Callable[[P], Iterable[int]], otherwise: Q) -> P | Q:
    """The first candidate with no flaws, or else the fair one whose flaws weigh least."""
    best: P | Q = otherwise
    least = UNFAIR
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


def fair_changes(
    problem: P, redraw: Callable[[P, float], P], is_fair: Callable[[P], bool], attempts: int
) -> Iterator[P]:
    """Problems made by drawing a share of the last one anew, each of them fair.

    Where few random problems are fair, the share shrinks, and small changes add up.
    """
    share, changed = 1.0, 0.0
    for _ in range(attempts):
        if not is_fair(fresh := redraw(problem, share)):
            share /= 2
            continue
        problem, changed, share = fresh, changed + share, min(1, share * 4)
        if changed >= 1:
            changed = 0
            yield problem
    if changed:
        yield problem


def by_answer(draws: Iterable[tuple[Hashable, P] | None], wanted: int) -> list[list[P]]:
    """The different problems of each answer, drawn until enough answers or no new ones come.

    A draw is an answer with its problem, or None if it failed.
    """
    groups: dict[Hashable, list[P]] = {}
    fruitless = 0
    for drawn in islice(draws, wanted + _MAX_FRUITLESS_DRAWS):
        fruitless += 1
        if drawn:
            answer, problem = drawn
            if answer not in groups:
                groups[answer], fruitless = [], 0
            if problem not in groups[answer]:
                groups[answer].append(problem)
        if len(groups) == wanted or fruitless == _MAX_FRUITLESS_DRAWS:
            break
    return list(groups.values())


def division(extent: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, 20... of which `most` cover the extent."""
    if not extent > 1e-30:
        return 1
    power = 10.0 ** floor(log10(extent / most))
    return next(lead * power for lead in (1, 2, 5, 10) if lead * power * most >= extent * 0.999)

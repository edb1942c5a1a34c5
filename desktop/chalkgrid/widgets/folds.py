"""Which parts of a listing are its heart, and which can be folded away."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from chalkgrid.language import tr

_MIN_FOLDED = 3
_FUNCTION = re.compile(r"\s*(?:def|function|procedure|static [\w\[\],]+) (\w+)\(")


class Fold(NamedTuple):
    lines: range
    title: str


def paragraphs(lines: Sequence[str]) -> list[range]:
    runs = groupby(range(len(lines)), key=lambda line: bool(lines[line].strip()))
    return [range(found[0], found[-1] + 1) for found in (list(run) for full, run in runs if full)]


def heart(lines: Sequence[str], stops: Collection[int]) -> range:
    """The paragraph in which most of the steps stand."""
    return max(
        paragraphs(lines), key=lambda each: sum(line in each for line in stops), default=range(0)
    )


def folds_of(lines: Sequence[str], stops: Collection[int]) -> list[Fold]:
    """Each run of paragraphs in which no step stands: the set-up and the minor functions."""
    folds = []
    for has_stops, run in groupby(
        paragraphs(lines), lambda each: any(line in each for line in stops)
    ):
        found = list(run)
        span = range(found[0].start, found[-1].stop)
        if not has_stops and len(span) >= _MIN_FOLDED:
            heads = (_FUNCTION.match(lines[each.start]) for each in found)
            names = dict.fromkeys(head[1] if head else tr("set-up") for head in heads)
            folds.append(Fold(span, ", ".join(names)))
    return folds

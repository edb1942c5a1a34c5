"""Count the solutions without visiting each one: cut the board in two and meet in the middle.

allowed   for each column, a bit mask of the rows that are open in it
case      the board with more squares closed; weighted, the cases add up to the whole board
split     the set of rows that the queens left of the cut take; those on the right take the rest
half      a way to place one side's queens, kept as the diagonals that it sends across the cut
strip     half of a half's columns; all its placements are worked out once, for every split

A solution is a left and a right half of one split that share no diagonal.
"""

import time
from collections.abc import Sequence
from contextlib import closing

from chalkgrid.solvers.queens.counting.splits import Splits, find_cases, find_splits
from chalkgrid.solvers.queens.counting.strips import Case, Pause
from chalkgrid.solvers.queens.counting.tally import Tallier, Tallies
from chalkgrid.solvers.shared.run import Report, unreported

MANY_SPLITS = 20_000
"""With more, the job is long for certain."""
TRIAL_SECONDS = 0.04
"""How long to count before trusting the pace."""
WORTH_SHARING_SECONDS = 0.7
"""A shorter job would be over before worker processes had repaid their start."""


def count_solutions(
    size: int,
    allowed: Sequence[int],
    report: Report = unreported,
    workers: int | None = None,
    joins_in: bool = False,
) -> int:
    """How many ways there are to put a queen on an allowed square of every column.

    Runs on any thread. `workers` forces that many processes; by default a short job uses none
    and a long one uses every core. A caller with no window to keep alive `joins_in`: it takes a
    worker's place, which saves that worker's start.
    """
    if len(allowed) != size or (workers is not None and workers < 1):
        raise ValueError("a count needs one mask for each column and at least one worker")
    share = 0.0

    def pause() -> None:
        report(share)

    cases = find_cases(allowed)
    splits = find_splits(cases, pause)
    if workers is None and len(splits) <= MANY_SPLITS:
        counting = _here_until_long(cases, splits, pause, joins_in)
    else:
        counting = _in_workers(cases, splits, pause, workers)
    done = solutions = 0
    with closing(counting):
        for tally in counting:
            done += tally.splits
            solutions += tally.solutions
            share = done / max(len(splits), 1)
            report(share)
    report(1.0)
    return solutions


def _here_until_long(cases: list[Case], splits: Splits, pause: Pause, joins_in: bool) -> Tallies:
    """Count on this thread, and hand the rest over once it is clear that the job is long."""
    tallier = Tallier(cases, pause)
    began, done = time.perf_counter(), 0
    for tally in tallier.tallies(splits):
        yield tally
        done += tally.splits
        spent = time.perf_counter() - began
        if spent > TRIAL_SECONDS and spent / done * (len(splits) - done) > WORTH_SHARING_SECONDS:
            yield from _in_workers(cases, splits[done:], pause, None, tallier if joins_in else None)
            return


def _in_workers(
    cases: list[Case], splits: Splits, pause: Pause, count: int | None, own: Tallier | None = None
) -> Tallies:
    from chalkgrid.solvers.queens.counting.workers import cores, shared_tallies

    yield from shared_tallies(cases, splits, pause, count or max(1, cores() - bool(own)), own)

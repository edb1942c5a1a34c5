"""Finds the tables in a pupil's work by how each cell follows from its neighbours."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from chalkgrid.questions.tables.check import (
    Placing,
    TableCheck,
    best_reading,
    sample,
)
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork
from chalkgrid.solvers.shared.terrain import Mask

_VOTERS = 32
_MAX_SOURCES = 40
_MIN_VOTES = 0.25
_MIN_EVIDENCE, _WEAK = 2.5, 0.3
_MANY_PRICES = 10
_MAX_TRIED = 30
_MAX_TABLES = 12
_SURE, _LIKELY, _MIN_SOUND = 0.75, 0.5, 0.35
_MAX_STRAYS = 4
"""Numbers beside the tables, such as the answers."""
_MAX_DOUBTFUL = 0.05
_MARGIN = 2
"""A pupil may leave out a last row or column that no route reaches."""


def judge(
    pupil_tables: Sequence[PupilWork], conventions: Sequence[Convention], any_way_up: bool = False
) -> list[TableCheck]:
    """A verdict for each table, in reading order. Other blocks of numbers are left alone."""
    verdicts: list[TableCheck] = []
    for working in pupil_tables if conventions else ():
        if asked := next((each for each in conventions if each.style == working.asked), None):
            verdicts.append(TableCheck(working, Placing(), asked))
        elif working.is_table:
            verdicts.append(best_reading(working, Placing(), conventions)[0])
        else:
            found = _tables_in(working, conventions, any_way_up)
            verdicts += sorted(found, key=lambda verdict: verdict.placing.corner)
    return verdicts


def plain_reading(
    pupil_tables: Sequence[PupilWork], usual: Sequence[Convention]
) -> list[TableCheck] | None:
    """A shortcut for `judge`, for work that the usual conventions explain in full."""
    verdicts: list[TableCheck] = []
    for working in pupil_tables:
        if working.is_table or not usual:
            return None
        found = judge([working], usual)
        inside = sum(int(np.isfinite(each.table).sum()) for each in found)
        strays = int(np.isfinite(working.numbers).sum()) - inside
        if strays > min(_MAX_STRAYS, usual[0].expected.size // 4) or not all(map(_is_clear, found)):
            return None
        verdicts += found
    return verdicts


def _is_clear(verdict: TableCheck) -> bool:
    """So nearly all of it follows from its neighbours that no other reading can be better."""
    doubtful = len(verdict.roots) + int(verdict.empty.sum())
    return verdict.is_sure and doubtful <= _MAX_DOUBTFUL * len(verdict.convention.cells)


def _tables_in(
    working: PupilWork, conventions: Sequence[Convention], any_way_up: bool
) -> list[TableCheck]:
    shape = conventions[0].expected.shape
    taken = np.zeros(np.add(working.numbers.shape, _MARGIN), bool)
    ways_up = [Placing((0, 0), *flags) for flags in product((False, True), repeat=3)]
    votes: dict[Placing, float] = {}
    for way in ways_up[: None if any_way_up else 1]:
        for share, placing in _candidates(working, way, conventions):
            votes[placing] = max(votes.get(placing, 0), share)
    likely, verdicts = sorted(votes, key=lambda each: -votes[each])[:_MAX_TRIED], []

    def block(placing: Placing, within: Mask = taken) -> Mask:
        (top, left), (height, width) = placing.corner, shape[::-1] if placing.turned else shape
        return within[top : top + height, left : left + width]

    def take(found: Iterable[TableCheck]) -> None:
        for verdict in sorted(
            found, key=lambda each: (-_evidence(each), not each.convention.forward)
        ):
            if not block(verdict.placing).any() and _is_telling(verdict):
                block(verdict.placing)[:] = True
                verdicts.append(verdict)

    # Right tables go first, so that none is taken for a wrong one that stands a cell away.
    largest = max(len(convention.cells) for convention in conventions)
    whole = [each for each in conventions if 2 * len(each.cells) > largest]
    exact = (TableCheck(working, placing, each) for placing in likely for each in conventions)
    right = [verdict for verdict in exact if verdict.is_right and _is_telling(verdict)]
    take(verdict for verdict in right if verdict.convention in whole)
    doubted, clear = [], taken.copy()
    for placing in likely:
        if not block(placing, clear).any():
            verdict, fit = best_reading(working, placing, whole)
            if fit.explained >= _LIKELY and fit.sound >= _MIN_SOUND:
                doubted.append(replace(verdict, is_sure=fit.explained >= _SURE))
                block(placing, clear)[:] = _is_clear(doubted[-1]) and _is_telling(doubted[-1])
    # A table for one early finish is small, and its corner of a larger table is no table.
    take([*doubted, *right])
    return verdicts[:_MAX_TABLES]


def _weights(convention: Convention, table: Numbers) -> Numbers:
    """How unlikely each number is to fit by chance, as one in a copy of the prices may."""
    if convention.kind == "count":
        return np.where(table > 3, 1, _WEAK * (table > 1))
    prices = convention.prices
    is_rare = (np.abs(table) > np.abs(prices).max()) | (np.ptp(prices) >= _MANY_PRICES)
    return np.where(
        (table != prices) & (table != 0) & ~np.isnan(table), np.maximum(is_rare, _WEAK), 0
    )


def _evidence(verdict: TableCheck) -> float:
    """The weight of the cells that are right, or made rightly from their neighbours."""
    sound = ~np.isnan(verdict.convention.expected) & ~verdict.empty
    for cell in verdict.roots:
        sound[cell] = False
    return float(_weights(verdict.convention, verdict.table)[sound].sum())


def _has_grown(verdict: TableCheck) -> bool:
    """Even a wrong table's numbers grow much as they should, and so past the prices."""
    convention, filled = verdict.convention, ~np.isnan(verdict.table + verdict.convention.expected)
    found, right = np.abs(verdict.table[filled]), np.abs(convention.expected[filled])
    price = max(np.abs(convention.prices).max(), 3)
    if not len(found) or found.max() <= price < right.max() or found.max() <= 3:
        return False
    return bool(convention.kind != "count" or found.max() >= min(right.max() / 4, _MANY_PRICES))


def _is_telling(verdict: TableCheck) -> bool:
    convention, evidence = verdict.convention, _evidence(verdict)
    possible = float(_weights(convention, convention.expected).sum())
    if not (verdict.is_right or _has_grown(verdict)):
        return False
    if evidence >= _MIN_EVIDENCE:
        return evidence >= _MIN_VOTES * possible
    # A tiny table has little evidence to give.
    is_tiny = possible < 2 * _MIN_EVIDENCE and len(convention.cells) >= _SURE * verdict.table.size
    return is_tiny and evidence >= _SURE * possible > 0


def _candidates(
    working: PupilWork, way_up: Placing, conventions: Sequence[Convention]
) -> Iterator[tuple[float, Placing]]:
    """Every corner at once: at how many of some cells does the sheet hold what it should?"""
    shape = conventions[0].expected.shape
    sheet = np.pad(working.numbers, ((0, _MARGIN), (0, _MARGIN)), constant_values=np.nan)
    rows, columns = np.subtract(sheet.shape, shape[::-1] if way_up.turned else shape) + 1
    if min(rows, columns) < 1:
        return

    def at(cell: tuple[int, int]) -> Numbers:
        top, left = way_up.of(cell, shape)
        return sheet[top : top + rows, left : left + columns]

    for convention in conventions:
        votes, voters = np.zeros((rows, columns)), sample(convention.cells, bool, _VOTERS)
        for cell in voters:
            sources = convention.sources(cell)[:_MAX_SOURCES]
            ways = [at(each.cell) + each.adds for each in sources]
            if convention.kind == "count" and ways:
                ways = [np.sum(ways, axis=0)]
            follows = (
                (np.abs(np.array(ways) - at(cell)) < 1e-6).any(axis=0) & (at(cell) != 0)
                if ways
                else False
            )
            right = convention.expected.item(cell)
            is_right = np.abs(at(cell) - right) < 1e-6 + 1e-13 * abs(right)
            votes += (follows | is_right) + is_right / 2
        for place in np.argsort(-votes, axis=None, kind="stable")[:_MAX_TABLES].tolist():
            if (share := votes.item(place) / max(1, len(voters))) >= _MIN_VOTES:
                yield share, way_up._replace(corner=divmod(place, int(columns)))

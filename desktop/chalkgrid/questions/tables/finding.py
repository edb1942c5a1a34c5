"""Finds the tables in a pupil's work by how each cell follows from its neighbours."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from chalkgrid.files.tables.formulas import cells_read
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
_MIN_BLOCK, _MIN_BLOCK_CELLS = 0.3, 6
"""A block is large from this share of a table's cells."""
_SHIFTS = 0, 1, -1, 2, -2
_MARGIN = 2
"""A pupil may leave out a last row or column that no route reaches."""


def find_tables(
    pupil_tables: Sequence[PupilWork], conventions: Sequence[Convention], any_way_up: bool = False
) -> list[TableCheck]:
    """The tables in reading order. Other blocks of numbers are left alone."""
    checks: list[TableCheck] = []
    for working in pupil_tables if conventions else ():
        if asked := next((each for each in conventions if each.style == working.asked), None):
            checks.append(TableCheck(working, Placing(working.corner), asked))
        elif working.is_table:
            checks.append(best_reading(working, Placing(working.corner), conventions)[0])
        else:
            found = _tables_in(working, conventions, any_way_up)
            checks += sorted(found, key=lambda check: check.placing.corner)
    return checks


def unexplained(
    working: PupilWork, tables: Sequence[TableCheck], conventions: Sequence[Convention]
) -> list[TableCheck]:
    """The large blocks of numbers outside these tables, apart from copies of the prices."""
    shape, left = conventions[0].expected.shape, ~np.isnan(working.numbers) | working.errors
    least = max(_MIN_BLOCK_CELLS, _MIN_BLOCK * len(conventions[0].cells))
    for table in tables:
        left[table.placing.area(shape, margin=1)] = False
    if left.sum() < least:
        return []
    for table in filter(attrgetter("is_right"), tables):
        # What a right table's formulas read is a helper table.
        for cell in cells_read(" ".join(map(table.formula, table.convention.cells))):
            left[cell[0] : cell[0] + 1, cell[1] : cell[1] + 1] = False
    blocks = []
    for _ in range(_MAX_TABLES):
        counts = _counts_in_windows(left, shape)
        if counts.max() < least:
            break
        placing = Placing(divmod(int(counts.argmax()), counts.shape[1]))
        area = placing.area(shape)
        is_flat = min(left[area].any(axis=axis).sum() for axis in (0, 1)) < min(2, *shape)
        if not (is_flat or _is_copy(working.numbers[area][left[area]], conventions[0])):
            blocks.append(_read_block(working, placing, conventions))
        left[placing.area(shape, margin=1)] = False
    return blocks


def placings_near(working: PupilWork, placing: Placing, shape: tuple[int, ...]) -> list[Placing]:
    """This one first, and then those beside it that are as full: a border may have misled us."""
    filled, (top, left) = ~np.isnan(working.numbers) | working.errors, placing.corner
    least = _SURE * filled[placing.area(shape)].sum()
    corners = ((top + down, left + right) for down, right in product(_SHIFTS, repeat=2))
    near = (placing._replace(corner=corner) for corner in corners if min(corner) >= 0)
    return [each for each in near if filled[each.area(shape)].sum() >= least]


def _counts_in_windows(cells: Mask, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """For each corner, how many of these cells a table that stood there would cover."""
    rows, columns = shape
    sums = np.pad(cells, ((1, rows - 1), (1, columns - 1))).cumsum(0).cumsum(1)
    across = sums[rows:] - sums[:-rows]
    return np.asarray(across[:, columns:] - across[:, :-columns])


def _is_copy(numbers: Numbers, convention: Convention) -> bool:
    """Of the prices or of what they add, any way up and with any border of zeros."""
    found = Counter(numbers[numbers != 0].tolist())
    originals = (each for each in (convention.prices, convention.board) if each is not None)
    shared = (found & Counter(each.ravel().tolist()) for each in originals)
    return max(each.total() for each in shared) >= max(_SURE * found.total(), len(numbers) / 5)


def _read_block(
    working: PupilWork, placing: Placing, conventions: Sequence[Convention]
) -> TableCheck:
    """Error values can leave too few numbers for a table to be found by."""
    shape = conventions[0].expected.shape
    if working.errors[placing.area(shape)].any():
        near = [
            best_reading(working, p, conventions) for p in placings_near(working, placing, shape)
        ]
        check, fit = max(near, key=lambda each: -each[0].empty.sum() * _WEAK - len(each[0].roots))
        if check.errors.any() and fit.explained >= _SURE:
            return check
    return TableCheck(working, placing, conventions[0], is_sure=False)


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
    likely, checks = sorted(votes, key=lambda each: -votes[each])[:_MAX_TRIED], []

    def block(placing: Placing, within: Mask = taken) -> Mask:
        return within[placing.area(shape)]

    def rank(check: TableCheck) -> tuple[int, float, bool]:
        """A wrong table of the usual kind can pass for a rare kind that stands a row away."""
        convention, trust = check.convention, 0
        if check.is_sure and convention in whole:
            trust = 3 if check.is_clear else 2 if convention.is_usual else 1
        return trust, _evidence(check), convention.forward

    def take(found: Iterable[TableCheck]) -> None:
        for check in sorted(found, key=rank, reverse=True):
            if not block(check.placing).any() and _is_telling(check):
                block(check.placing)[:] = True
                checks.append(check)

    # Right tables go first, so that none is taken for a wrong one that stands a cell away.
    largest = max(len(convention.cells) for convention in conventions)
    whole = [each for each in conventions if 2 * len(each.cells) > largest]
    exact = (TableCheck(working, placing, each) for placing in likely for each in conventions)
    right = [check for check in exact if check.is_right and _is_telling(check)]
    take(check for check in right if check.convention in whole)
    doubted, clear = [], taken.copy()
    for placing in likely:
        if not block(placing, clear).any():
            check, fit = best_reading(working, placing, whole)
            if fit.explained >= _LIKELY and fit.sound >= _MIN_SOUND:
                doubted.append(replace(check, is_sure=fit.explained >= _SURE))
                block(placing, clear)[:] = doubted[-1].is_clear and _is_telling(doubted[-1])
    # A table for one early finish is small, and its corner of a larger table is no table.
    take([*doubted, *right])
    return [each if each.is_sure else _on_its_block(each) for each in checks[:_MAX_TABLES]]


def _on_its_block(check: TableCheck) -> TableCheck:
    """A table that follows other rules may have been found a row away from where it stands."""
    filled, shape = ~np.isnan(check.working.numbers), check.table.shape
    near = placings_near(check.working, check.placing, shape)
    return replace(check, placing=max(near, key=lambda each: filled[each.area(shape)].sum()))


def _weights(convention: Convention, table: Numbers) -> Numbers:
    """How unlikely each number is to fit by chance, as one in a copy of the prices may."""
    if convention.kind == "count":
        return np.where(table > 3, 1, _WEAK * (table > 1))
    prices = convention.prices
    is_rare = (np.abs(table) > np.abs(prices).max()) | (np.ptp(prices) >= _MANY_PRICES)
    return np.where(
        (table != prices) & (table != 0) & ~np.isnan(table), np.maximum(is_rare, _WEAK), 0
    )


def _evidence(check: TableCheck) -> float:
    """The weight of the cells that are right, or made rightly from their neighbours."""
    sound = ~np.isnan(check.convention.expected) & ~check.empty
    for cell in check.roots:
        sound[cell] = False
    return float(_weights(check.convention, check.table)[sound].sum())


def _has_grown(check: TableCheck) -> bool:
    """Even a wrong table's numbers grow much as they should, and so past the prices."""
    convention, filled = check.convention, ~np.isnan(check.table + check.convention.expected)
    found, right = np.abs(check.table[filled]), np.abs(convention.expected[filled])
    price = max(np.abs(convention.prices).max(), 3)
    if not len(found) or found.max() <= price < right.max() or found.max() <= 3:
        return False
    return bool(convention.kind != "count" or found.max() >= min(right.max() / 4, _MANY_PRICES))


def _is_telling(check: TableCheck) -> bool:
    convention, evidence = check.convention, _evidence(check)
    possible = float(_weights(convention, convention.expected).sum())
    if not (check.is_right or _has_grown(check)):
        return False
    if evidence >= _MIN_EVIDENCE:
        return evidence >= _MIN_VOTES * possible
    # A tiny table has little evidence to give.
    is_tiny = possible < 2 * _MIN_EVIDENCE and len(convention.cells) >= _SURE * check.table.size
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

    # Whether the start is charged makes no difference to how a cell follows from another.
    for convention in (each for each in conventions if not each.free_start):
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

"""Reads one thing that is asked, such as the maximum, off a pupil's tables and written answer."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from math import isnan, nan
from typing import NamedTuple

from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.written import WrittenAnswer, heading_of
from chalkgrid.questions.verdict import Reason, Standing
from chalkgrid.solvers.shared.judging.convention import Convention, Kind, same


class AskedValue(NamedTuple):
    """What the work has for one of the things that are asked."""

    kind: Kind
    expected: Decimal | None
    standing: Standing
    shown: float = nan
    """A number that stands in the work itself."""
    reason: Reason = ""
    table: TableCheck | None = None
    written: WrittenAnswer | None = None

    @property
    def includes_start(self) -> bool:
        """It is right with the price of the start, for which the rules have not asked."""
        is_shown = self.standing == "right" and not isnan(self.shown)
        return is_shown and not same(self.shown, float(self.expected or 0))


def value_of(
    kind: Kind,
    expected: Decimal | None,
    tables: Sequence[TableCheck],
    conventions: Sequence[Convention],
    written: WrittenAnswer | None,
) -> AskedValue:
    right, sure = nan if expected is None else float(expected), [t for t in tables if t.is_sure]
    own = [table for table in sure if table.convention.kind == kind] or [
        # Where every cell has one route, a table of maxima is a table of minima too.
        twin
        for table in sure
        for each in conventions
        if table.is_right and each.kind == kind and each.forward == table.convention.forward
        if (twin := replace(table, convention=each)).is_right
    ]
    giving = [table for table in own if table.is_right and _gives(table, right)]
    table = next((each for each in own if each.is_wrong), None) or next(iter(giving or own), None)
    shown = written.value if written else table.shown if table else nan
    value = AskedValue(kind, expected, "right", shown, table=table, written=written)
    if table and table.is_wrong:
        reason = table.first_wrong.reason if table.first_wrong else "other"
        return value._replace(standing="wrong", reason=reason)
    # To count the start is the usual way, and no fault where the rules have not asked for it.
    usual = next((each for each in conventions if each.kind == kind), None)
    with_start = usual.answer(usual.expected) if usual else nan
    counts_start = bool(table and table.is_right and _gives(table, with_start))
    if written and counts_start and same(shown, with_start):
        return value
    if written and not written.is_sure:
        return value._replace(standing="look")
    if written:
        return value if same(shown, right) else value._replace(standing="wrong", reason="number")
    if all(heading_of(each) not in (None, kind) for each in own) and (
        mixed_up := _headed_as(kind, sure)
    ):
        # A lone table's heading may be left from the maxima, which the minima have overwritten.
        standing: Standing = "look" if kind == "max" and len(sure) == 1 else "wrong"
        return AskedValue(kind, expected, standing, mixed_up.shown, "opposite", mixed_up)
    if giving:
        return value if same(shown, right) else value._replace(shown=nan)
    if table and table.is_right and table.convention.runs > 1 and not table.convention.free_start:
        # The sum of several runs stands in no cell of it.
        return value._replace(shown=nan)
    if table is None or not table.is_right or isnan(table.convention.answer(table.table)):
        lack: Reason = "empty" if table and not table.is_right else "missing"
        return value._replace(standing="partial", reason=lack, shown=nan)
    if table.convention.free_start:
        return value._replace(standing="wrong", reason="start")
    if counts_start:
        return value if same(shown, with_start) else value._replace(shown=nan)
    return value._replace(standing="look")


def _headed_as(kind: Kind, tables: Sequence[TableCheck]) -> TableCheck | None:
    """A right table of the opposite extreme that the pupil has headed as this one."""
    opposite = (t for t in tables if {t.convention.kind, kind} == {"max", "min"} and t.is_right)
    return next((table for table in opposite if heading_of(table) == kind), None)


def _gives(table: TableCheck, right: float) -> bool:
    return same(table.shown, right) or same(table.convention.answer(table.table), right)

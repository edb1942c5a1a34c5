"""Tells a table with mistakes from one that keeps to a rule which Chalkgrid cannot state."""

import operator
from collections import Counter
from collections.abc import Sequence

from chalkgrid.files.tables.formulas import pattern
from chalkgrid.questions.tables import formulas
from chalkgrid.questions.tables.check import Mistake, TableCheck
from chalkgrid.solvers.shared.run import Cell

_PLAIN_SLIPS = "wall", "forbidden", "border", "error"
"""No rule of any task gives these."""
_MAX_MISTAKES_READ = 200
_HABIT = 3
"""So many cells alike are no slip of the hand."""
_FEW = 0.05


def doubted(tables: Sequence[TableCheck]) -> list[TableCheck]:
    """Those of one pupil's tables that seem wrong, and may be right under some rule."""
    wrong = [table for table in tables if table.is_wrong]
    own = [table for table in wrong if _has_own_rule(table, tables)]
    if own or not all(table.is_sure for table in tables):
        # A companion follows the same rule, even where that changes few of its cells.
        own += (table for table in wrong if len(_odd(table)) > 1)
    return own


def forgets_a_wall(table: TableCheck) -> bool:
    """And has no other mistake."""
    return table.is_clear and {mistake.reason for mistake in _mistakes(table)} == {"wall"}


def _mistakes(table: TableCheck) -> list[Mistake]:
    return [table.mistake_at(cell) for cell in table.roots[:_MAX_MISTAKES_READ]]


def _odd(table: TableCheck) -> list[Mistake]:
    """The mistakes that some rule could account for."""
    mistakes = [each for each in _mistakes(table) if each.reason not in _PLAIN_SLIPS]
    slips = sum(_is_slip_of_the_pen(table, each.cell) for each in mistakes)
    return [] if slips >= (1 - _FEW) * len(mistakes) else mistakes


def _is_slip_of_the_pen(table: TableCheck, cell: Cell) -> bool:
    """To add a neighbour's price, or to write MIN for MAX, is wrong however often it is done."""
    is_plain = bool(table.formula(cell)) and formulas.is_plain(table.formula(cell))
    return any(
        (slip.reason == "own_price" and slip.source) or (slip.reason == "extreme" and is_plain)
        for slip in table.slips_at(cell)
    )


def _has_own_rule(table: TableCheck, tables: Sequence[TableCheck]) -> bool:
    odd, convention = _odd(table), table.convention
    if table.errors.any():
        return False
    if len(table.gaps) >= _HABIT:
        return True
    patterns = {
        cell: pattern(formula, table.place(cell))
        for cell in (convention.cells if odd and table.working.formulas else ())
        if (formula := table.formula(cell)) and not formulas.is_plain(formula)
    }
    uses = Counter(patterns.values())
    if (
        2 * len(patterns) >= len(convention.cells)
        and all(each.cell in patterns for each in odd)
        and any(uses[patterns[each.cell]] >= _HABIT for each in odd)
    ):
        return True
    if len(odd) < _HABIT:
        return False
    # A right companion shows that the pupil has these rules, or else these and more moves.
    is_better = operator.gt if convention.kind == "max" else operator.lt
    if any(each.is_right for each in tables) and not all(
        is_better(m.found, m.expected) for m in odd
    ):
        return False
    prices = convention.prices if convention.board is None else convention.board
    sound = {prices[cell] for cell in set(convention.cells) - set(table.roots)}
    return (
        len(odd) > _FEW * len(convention.cells)
        or all(each.reason in ("left_out", "extreme") for each in odd)
        or not any(prices[each.cell] in sound for each in odd)
    )

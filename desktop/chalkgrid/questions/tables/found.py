"""The tables that were found in a pupil's work, as the command line's JSON gives them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.solvers.shared.run import Cell


class FoundTable(NamedTuple):
    name: str
    verdict: TableCheck
    names: words.CellNames
    where: Callable[[Cell], dict[str, object]]


def found_on_sheets(verdicts: Sequence[TableCheck]) -> list[FoundTable]:
    return [
        FoundTable(words.range_of(each), each, words.sheet_names(each), partial(_on_sheet, each))
        for each in verdicts
    ]


def tables_as_json(found: Sequence[FoundTable]) -> dict[str, object]:
    return {
        "tables": [
            words.as_json(each.verdict, each.name, each.where)
            | {"sheet": each.verdict.working.name or None}
            for each in found
            if each.verdict.is_sure
        ],
        "unsure": [each.name for each in found if not each.verdict.is_sure],
    }


def _on_sheet(verdict: TableCheck, cell: Cell) -> dict[str, object]:
    return {
        "sheet_cell": words.sheet_names(verdict)(cell),
        "formula": verdict.working.formula(verdict.place(cell)) or None,
    }

"""One table in words, for the window and the command line alike."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from itertools import product
from math import isfinite, isnan

import numpy as np

from chalkgrid.files.tables.calculator import MAX_CELLS_READ, MAX_FORMULAS, MAX_LEVELS
from chalkgrid.files.tables.formulas import (
    FUNCTIONS,
    MAX_FORMULA_LETTERS,
    MAX_RANGE_CELLS,
    localized,
)
from chalkgrid.language import locale, tr, tr_noop, trn
from chalkgrid.language.numbers import localize, whole
from chalkgrid.questions.tables.check import Mistake, TableCheck
from chalkgrid.questions.tables.trials import Counterexample
from chalkgrid.solvers.shared.judging.convention import Convention
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name

CellNames = Callable[[Cell], str]

_MAX_TERMS = 4
KINDS = {"max": tr_noop("Maxima"), "min": tr_noop("Minima"), "count": tr_noop("Numbers of routes")}
_CAUSES = {
    "wall": tr_noop(
        "{cell} takes its value through the wall, from {source}: {found} instead of {expected}."
    ),
    "block": tr_noop(
        "{cell} reads {source} past a wall or a block: {found} instead of {expected}."
    ),
    "forbidden": tr_noop(
        "{cell} makes a forbidden step with {source}: {found} instead of {expected}."
    ),
    "outside": tr_noop(
        "{cell} takes a value from outside the board: {found} instead of {expected}."
    ),
    "border": tr_noop(
        "{cell} reads {source}, which lies on no route: {found} instead of {expected}."
    ),
    "zero": tr_noop("{cell} takes 0 for a missing neighbour: {found} instead of {expected}."),
    "extreme": tr_noop(
        "{cell} takes the worse neighbour, {source}: {found} instead of {expected}."
    ),
    "own_price": tr_noop("{cell} does not add the right price: {found} instead of {expected}."),
    "left_out": tr_noop("{cell} leaves out {source}: {found} instead of {expected}."),
    "error": tr_noop("{cell} has the error {found} instead of {expected}."),
    "other": tr_noop("{cell} has {found} instead of {expected}."),
    "empty": tr_noop("{cell} is still empty."),
}
_CALLED = re.compile(r"(\w+)\(")
_LIMITS = {
    "letters": MAX_FORMULA_LETTERS,
    "levels": MAX_LEVELS,
    "cells": MAX_RANGE_CELLS,
    "formulas": MAX_FORMULAS,
    "all_cells": MAX_CELLS_READ,
}
_ERRORS = {
    "#CIRC!": tr_noop("The formula in {cell} depends on its own value: a circular reference."),
    "#DIV/0!": tr_noop("The formula in {cell} divides by zero."),
    "#ERROR!": tr_noop("The formula in {cell} cannot be read: check its signs and brackets."),
    "#LIMIT!": tr_noop(
        "The formula in {cell} is past a limit. One formula may have {letters} characters and "
        "{levels} levels of brackets, and read {cells} cells; "
        "{formulas} formulas may read {all_cells} cells in all."
    ),
    "#NAME?": tr_noop("The formula in {cell} has a function or a name that is not known here."),
    "#NUM!": tr_noop("The formula in {cell} has no number for its result."),
    "#REF!": tr_noop("The formula in {cell} refers to a cell beyond the edge of the sheet."),
    "#VALUE!": tr_noop("The formula in {cell} has a text or a range where a number is needed."),
}


def plain(number: float) -> Decimal | None:
    if not isfinite(number):
        return None
    rounded = round(number, 6)
    return Decimal(int(rounded)) if rounded == int(rounded) else Decimal(str(rounded))


def figure(number: float) -> str:
    exact = plain(number)
    if exact is None:
        return "—" if isnan(number) else ("−" if number < 0 else "") + "∞"
    return localize(f"{exact:.3e}" if abs(exact) >= 10**15 else f"{exact:f}").replace("-", "−")


def content(check: TableCheck, cell: Cell) -> str:
    """The number in a cell, or else its text."""
    number = check.table.item(cell)
    return shown_text(check.working.text(check.place(cell))) if isnan(number) else figure(number)


def shown_text(text: str) -> str:
    """Of any cell of a sheet."""
    try:
        return figure(float(text))
    except ValueError:
        return localized(text) if text.startswith("#") or text in ("TRUE", "FALSE") else text


def ranges_of(cells: Iterable[Cell]) -> list[str]:
    """The cells as a few rectangles, such as B2:C5."""
    left, names = set(cells), []
    while left:
        (top, first) = bottom, last = min(left)
        while (top, last + 1) in left:
            last += 1
        while all((bottom + 1, column) in left for column in range(first, last + 1)):
            bottom += 1
        left -= set(product(range(top, bottom + 1), range(first, last + 1)))
        names.append(":".join(map(cell_name, dict.fromkeys([(top, first), (bottom, last)]))))
    return names


def sheet_names(check: TableCheck) -> CellNames:
    return lambda cell: cell_name(check.place(cell))


def range_of(check: TableCheck) -> str:
    rows, columns = check.table.shape
    corners = sorted(
        map(check.place, ((0, 0), (0, columns - 1), (rows - 1, 0), (rows - 1, columns - 1)))
    )
    return f"{cell_name(corners[0])}:{cell_name(corners[-1])}"


def convention_of(convention: Convention) -> str:
    parts = [tr("from the start") if convention.forward else tr("to the finish")]
    if convention.free_start:
        parts.append(tr("the start not counted"))
    elif convention.kind != "count":
        parts.append(
            tr("with the cell's own price")
            if convention.own_price
            else tr("without the cell's own price")
        )
    return tr(KINDS[convention.kind]) + " " + ", ".join(parts) + "."


def is_blank(check: TableCheck) -> bool:
    return bool(np.isnan(check.table).all() and not check.errors.any())


def summary(check: TableCheck, name: CellNames) -> str:
    """The one thing to say of a table."""
    if not check.is_sure:
        return tr(
            "This looks like a table of working, but too little of it follows these rules. "
            "Are they the task's?"
        )
    if check.is_right:
        if isnan(check.shown):
            return tr("Every cell that counts is right.")
        return tr(
            "Every cell that counts is right. The table gives {answer}.", answer=figure(check.shown)
        )
    if check.is_wrong and (first := check.first_wrong):
        return f"{cause(check, first, name)} {should_be(check, first.cell, name)}"
    if is_blank(check):
        return tr("Type numbers or formulas into the cells, or paste them from a spreadsheet.")
    return trn(
        "No mistakes so far; {n} cell is empty.",
        "No mistakes so far; {n} cells are empty.",
        int(check.empty.sum()),
    )


def about_cell(check: TableCheck, cell: Cell, name: CellNames) -> str:
    found, expected = check.table.item(cell), check.convention.expected.item(cell)
    if isnan(expected):
        return tr("No route uses {cell}, so whatever it holds does not count.", cell=name(cell))
    if isnan(found) and not check.errors[cell]:
        return tr(_CAUSES["empty"], cell=name(cell))
    if not check.wrong[cell]:
        return tr("{cell} is right.", cell=name(cell))
    if check.follows(cell):
        values = {"cell": name(cell), "found": content(check, cell), "expected": figure(expected)}
        return tr("{cell} only inherits a mistake: {found} instead of {expected}.", **values)
    return f"{cause(check, check.mistake_at(cell), name)} {should_be(check, cell, name)}"


def cause(check: TableCheck, mistake: Mistake, name: CellNames) -> str:
    (rows, columns), source, key = check.table.shape, mistake.source, str(mistake.reason)
    if source and not (0 <= source[0] < rows and 0 <= source[1] < columns):
        source, key = None, "outside"
    elif not source and key == "border":
        key = "zero"
    elif source and key == "wall":
        is_near = abs(source[0] - mistake.cell[0]) + abs(source[1] - mistake.cell[1]) == 1
        key = "wall" if is_near and not isnan(check.convention.expected[source]) else "block"
    found, expected = content(check, mistake.cell), figure(mistake.expected)
    if key == "error" and (said := error_in(check, mistake.cell, name)):
        return said
    return tr(
        _CAUSES[key],
        cell=name(mistake.cell),
        source=source and name(source),
        found=found,
        expected=expected,
    )


def error_in(check: TableCheck, cell: Cell, name: CellNames) -> str:
    """What an error value in a typed formula means. It gives no answer away."""
    work = check.working
    return _meaning(work, check.place(cell), name(cell)) if work.is_sheet else ""


def about_refusal(work: PupilWork) -> str:
    assert work.refused
    parts = (
        tr("The workbook was saved without values, and cannot be worked out here."),
        _meaning(work, work.refused, f"{work.name}!{cell_name(work.refused)}"),
        tr("Open the workbook in a spreadsheet and save it again."),
    )
    return " ".join(filter(None, parts))


def _meaning(work: PupilWork, place: Cell, name: str) -> str:
    meaning = _ERRORS.get(work.text(place))
    unknown = [each for each in _CALLED.findall(work.formula(place)) if each not in FUNCTIONS]
    if meaning and unknown:
        return tr("{name} in {cell} is no function that is known here.", name=unknown[0], cell=name)
    limits = {key: whole(limit) for key, limit in _LIMITS.items()}
    return tr(meaning, cell=name, **limits) if meaning else ""


def should_be(check: TableCheck, cell: Cell, name: CellNames) -> str:
    """Which neighbours count, and what they give."""
    convention = check.convention
    sources, right = convention.sources(cell), convention.expected
    if not sources:
        return tr("No neighbour counts here.")
    terms = [
        figure(right.item(other))
        + (f" {'−' if adds < 0 else '+'} {figure(abs(adds))}" if convention.kind != "count" else "")
        for other, adds, _ in sources[:_MAX_TERMS]
    ]
    terms += (["…"] if len(sources) > _MAX_TERMS else []) + (
        [figure(convention.own.item(cell))] if not isnan(convention.own[cell]) else []
    )
    listed = f"{locale().list_sign} ".join(terms)
    is_sum = convention.kind == "count" or len(terms) == 1
    worked = " + ".join(terms) if is_sum else f"{convention.kind}({listed})"
    worked += (
        f" = {figure(right.item(cell))}" if len(terms) > 1 or convention.kind != "count" else ""
    )
    cells = ", ".join(name(each.cell) for each in sources[:_MAX_TERMS]) + (
        ", …" if len(sources) > _MAX_TERMS else ""
    )
    if len(sources) == 1:
        return tr("Only {cells} counts: {sum}.", cells=cells, sum=worked)
    return tr("The neighbours that count are {cells}: {sum}.", cells=cells, sum=worked)


def luck(check: TableCheck) -> str:
    return tr("The answer is right only by luck.") if check.is_sure and check.is_lucky else ""


def about_failure(failure: Counterexample, name: CellNames) -> str:
    """What goes wrong on the smallest board."""
    tried, cell, (rows, columns) = failure.tried, failure.cell, failure.area
    size = {"rows": len(rows), "columns": len(columns), "cell": name(cell)}
    if failure.reason == "typed":
        return tr(
            "{cell} has a typed number, which does not follow the prices: on this {rows} × "
            "{columns} board it is {found} instead of {expected}.",
            found=content(tried, cell),
            expected=figure(tried.convention.expected.item(cell)),
            **size,
        )
    opening = tr("On this {rows} × {columns} board the table fails.", **size)
    return f"{opening} {cause(tried, tried.mistake_at(cell), name)}"


def only_here(failure: Counterexample | None, name: CellNames) -> str:
    """Of a table in which every number is right."""
    if failure is None or not failure.table.is_right:
        return ""
    if failure.is_typed:
        said = tr_noop("On other prices the table fails: {cell} has a number, not a formula.")
    else:
        said = tr_noop("On other prices the table fails: the formula in {cell} is right by luck.")
    return tr(said, cell=name(failure.cell))


def formula_at(check: TableCheck, cell: Cell) -> str:
    formula = check.formula(cell)
    return formula and tr(
        "The formula in {cell}: {formula}",
        cell=sheet_names(check)(cell),
        formula=localized(formula),
    )

"""Works out a pupil's formulas with IronCalc.

IronCalc reads `=2A1` as 2 and `=MAX(A1,` as A1, spills a bare range over other cells, and can take
seconds over one function. So it is given only formulas that have been checked here.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from msgspec.structs import replace

from chalkgrid.files.tables.formulas import (
    FUNCTIONS,
    MAX_FORMULA_LETTERS,
    MAX_RANGE_CELLS,
    REFERENCE,
    reference_of,
)
from chalkgrid.files.tables.sheets import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, shown
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork, with_texts
from chalkgrid.solvers.shared.run import Cell

if TYPE_CHECKING:
    from openpyxl.formula.tokenizer import Token

MAX_FORMULAS = 20_000
MAX_CELLS_READ = 500_000
"""By all the formulas together."""
MAX_LEVELS = 31
_TAKE_RANGES = "AND", "AVERAGE", "COUNT", "MAX", "MIN", "OR", "PRODUCT", "SUM"
_TAKE_ONE_RANGE = "COUNTIF", "LARGE", "SMALL"
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(E[+-]?\d{1,3})?", re.ASCII)
_GRAMMAR = re.compile(r"-*[vr]%*([+-]-*v%*)*")
"""Of an expression without brackets: `v` is a value, `r` a range, `+` and `-` are operators."""


def load_engine() -> None:
    """So that the first formula need not wait for it."""
    Calculator([PupilWork((("",),), formulas=(("=1",),))])


class Calculator:
    """Some sheets with their formulas. It belongs to one thread."""

    def __init__(self, sheets: Sequence[PupilWork]) -> None:
        import ironcalc

        self._sheets, self._model = sheets, ironcalc.create("", "en", "UTC", "en")
        self._numbers = {sheet.name.casefold(): at for at, sheet in enumerate(sheets)}
        self._is_stale, self.cells_read = True, 0
        self._sizes: dict[tuple[int, Cell], int] = {}
        self.refused: dict[tuple[int, Cell], str] = {}
        """The error of each formula that is not worked out, by its sheet and its cell."""
        for at, sheet in enumerate(sheets):
            self._model.add_sheet(f"page_{at}")
            for row, column in np.argwhere(np.isfinite(sheet.numbers)).tolist():
                self._set(at, (row, column), sheet.numbers.item(row, column))
            for (row, column), text in sheet.words.items():
                self._model.update_cell_with_text(at + 1, row + 1, column + 1, text)
        for at, sheet in enumerate(sheets):
            self.write(sheet.formula_cells, at)

    def set_prices(self, prices: Numbers) -> None:
        """On the sheet that has the board. A cell with NaN stays as it is."""
        for at, sheet in enumerate(self._sheets):
            if sheet.prices_at:
                top, left = sheet.prices_at
                for row, line in enumerate(prices.tolist(), top):
                    for column, price in enumerate(line, left):
                        if price == price:
                            self._set(at, (row, column), price)

    def write(self, formulas: Mapping[Cell, str], sheet: int = 0) -> None:
        """An empty text clears its cell."""
        self._is_stale = True
        for cell, formula in formulas.items():
            self.refused.pop((sheet, cell), None)
            self.cells_read -= self._sizes.pop((sheet, cell), 0)
            place = sheet + 1, cell[0] + 1, cell[1] + 1
            if not formula:
                self._model.clear_cell_contents(*place)
                continue
            checked = self._checked(formula, (sheet, cell))
            if checked.startswith("#"):
                self.refused[sheet, cell] = checked
                checked = "=#ERROR!" if checked == "#LIMIT!" else f"={checked}"
            self._model.update_cell_with_formula(*place, checked)

    def texts(self, cells: Iterable[Cell], sheet: int = 0) -> dict[Cell, str]:
        """What the cells show, with a decimal point."""
        cells = list(cells)
        return {
            cell: self.refused.get((sheet, cell)) or _text(value)
            for cell, value in zip(cells, self.values(cells, sheet), strict=True)
        }

    def values(self, cells: Iterable[Cell], sheet: int = 0) -> list[float | str | None]:
        if self._is_stale:
            self._model.evaluate()
            self._is_stale = False
        value = self._model.get_cell_value
        return [value(sheet + 1, row + 1, column + 1) for row, column in cells]

    def _set(self, sheet: int, cell: Cell, number: float) -> None:
        self._is_stale = True
        self._model.update_cell_with_number(sheet + 1, cell[0] + 1, cell[1] + 1, number)

    def _checked(self, formula: str, place: tuple[int, Cell]) -> str:
        """The formula as IronCalc is to read it, or else its error."""
        if len(formula) > MAX_FORMULA_LETTERS or len(self._sizes) >= MAX_FORMULAS:
            return "#LIMIT!"
        # All the cells into which one formula was filled have one outline to check.
        if error := _error_in(REFERENCE.sub(lambda m: "A1:A2" if m["last"] else "A1", formula)):
            return error
        found = [reference_of(match) for match in REFERENCE.finditer(formula)]
        size = sum(each.size for each in found)
        if size > MAX_RANGE_CELLS or self.cells_read + size > MAX_CELLS_READ:
            return "#LIMIT!"
        self.cells_read += size
        self._sizes[place] = size
        for each in reversed(found):
            if each.rows.stop > MAX_SHEET_ROWS or each.columns.stop > MAX_SHEET_COLUMNS:
                return "#NAME?"
            if each.sheet:
                if (number := self._numbers.get(each.sheet.casefold())) is None:
                    return "#REF!"
                start, end = each.span
                cells = re.split("[!.]", formula[start:end])[-1]
                formula = f"{formula[:start]}page_{number}!{cells}{formula[end:]}"
        return formula


def recalculated(sheets: Sequence[PupilWork], calculator: Calculator) -> list[PupilWork]:
    """With the values that their formulas have now. A sheet that has them is left as it is."""
    changed = []
    for at, sheet in enumerate(sheets):
        cells = with_texts(sheet.cells, calculator.texts(sheet.formula_cells, at))
        changed.append(sheet if cells == sheet.cells else replace(sheet, cells=cells))
    return changed


def with_values(work: PupilWork, prices: Numbers) -> PupilWork:
    """One sheet by itself, worked out on these prices."""
    if not work.formula_cells:
        return work
    calculator = Calculator([work])
    calculator.set_prices(prices)
    return recalculated([work], calculator)[0]


def can_work_out(work: PupilWork) -> bool:
    """Whether no value that another program has saved would be lost."""
    return not work.formula_cells or all(
        work.text(cell).startswith("#") for _, cell in Calculator([work]).refused
    )


def _text(value: float | str | None) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return shown(value + 0.0) if isinstance(value, float) else str(value or "")


@lru_cache(maxsize=1024)
def _error_in(outline: str) -> str:
    """Each bracket, once it is closed and found sound, stands as one value in the one round it."""
    from openpyxl.formula.tokenizer import Tokenizer, TokenizerError

    try:
        tokens = [each for each in Tokenizer(outline).items if each.type != "WHITE-SPACE"]
    except (TokenizerError, IndexError):
        return "#ERROR!"
    brackets = [["", ""]]
    """For each that is open, its function's name and then the signs of each argument."""
    for token in tokens:
        error = ""
        if token.subtype == "OPEN" and token.type != "ARRAY":
            brackets.append([token.value[:-1], ""])
            error = "" if token.value[:-1] in ("", *FUNCTIONS) else "#NAME?"
            error = "#LIMIT!" if len(brackets) - 1 > MAX_LEVELS else error
        elif token.subtype == "CLOSE":
            error = _error_in_bracket(*brackets.pop())
            brackets[-1][-1] += "v"
        elif token.subtype == "ARG":
            brackets[-1].append("")
        else:
            brackets[-1][-1] += (sign := _sign_of(token))
            error = sign if sign.startswith("#") else ""
        if error:
            return error
    return _error_in_bracket(*brackets[0]) if len(brackets) == 1 else "#ERROR!"


def _sign_of(token: "Token") -> str:
    """Its sign in `_GRAMMAR`, or an error."""
    if token.subtype == "RANGE":
        is_name = token.value[0].isalpha() or token.value[0] == "$"
        return {"A1": "v", "A1:A2": "r"}.get(token.value, "#NAME?" if is_name else "#ERROR!")
    if token.subtype == "NUMBER":
        return "v" if _NUMBER.fullmatch(token.value) else "#ERROR!"
    signs = {"OPERAND": "v", "OPERATOR-PREFIX": "-", "OPERATOR-INFIX": "+", "OPERATOR-POSTFIX": "%"}
    # Joining texts can double their length in every cell.
    return "#ERROR!" if token.value in ("&", ",") else signs.get(token.type, "#ERROR!")


def _error_in_bracket(function: str, *arguments: str) -> str:
    for at, signs in enumerate(arguments):
        takes_range = function in _TAKE_RANGES or (function in _TAKE_ONE_RANGE and at == 0)
        if "r" in signs and not (signs == "r" and takes_range):
            return "#VALUE!"
        if not (_GRAMMAR.fullmatch(signs) or (function == "IF" and at and not signs)):
            return "#ERROR!"
    return ""

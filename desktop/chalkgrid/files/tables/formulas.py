"""The text of a spreadsheet formula: reading it as typed, showing it, filling it, and its cells.

A formula is kept as an .xlsx file keeps it: English names, commas, and a decimal point.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from chalkgrid.language import locale
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import column_number, latin_capitals

MAX_FORMULA_LETTERS = 400
MAX_RANGE_CELLS = 10_000

FUNCTIONS = {
    "ABS": "ABS",
    "AND": "И",
    "AVERAGE": "СРЗНАЧ",
    "COUNT": "СЧЁТ",
    "COUNTIF": "СЧЁТЕСЛИ",
    "IF": "ЕСЛИ",
    "IFERROR": "ЕСЛИОШИБКА",
    "INT": "ЦЕЛОЕ",
    "ISBLANK": "ЕПУСТО",
    "ISEVEN": "ЕЧЁТН",
    "ISNUMBER": "ЕЧИСЛО",
    "ISODD": "ЕНЕЧЁТ",
    "LARGE": "НАИБОЛЬШИЙ",
    "MAX": "МАКС",
    "MIN": "МИН",
    "MOD": "ОСТАТ",
    "NOT": "НЕ",
    "OR": "ИЛИ",
    "POWER": "СТЕПЕНЬ",
    "PRODUCT": "ПРОИЗВЕД",
    "QUOTIENT": "ЧАСТНОЕ",
    "ROUND": "ОКРУГЛ",
    "ROUNDDOWN": "ОКРУГЛВНИЗ",
    "ROUNDUP": "ОКРУГЛВВЕРХ",
    "SIGN": "ЗНАК",
    "SMALL": "НАИМЕНЬШИЙ",
    "SQRT": "КОРЕНЬ",
    "SUM": "СУММ",
    "TRUNC": "ОТБР",
}
"""Those that are worked out, with their Russian names. None reads a file, a clock or chance."""
_RUSSIAN = FUNCTIONS | {
    "TRUE": "ИСТИНА",
    "FALSE": "ЛОЖЬ",
    "#CIRC!": "#ЦИКЛ!",
    "#DIV/0!": "#ДЕЛ/0!",
    "#ERROR!": "#ОШИБКА!",
    "#LIMIT!": "#ПРЕДЕЛ!",
    "#NAME?": "#ИМЯ?",
    "#NUM!": "#ЧИСЛО!",
    "#REF!": "#ССЫЛКА!",
    "#VALUE!": "#ЗНАЧ!",
}
_ENGLISH = {russian.replace("Ё", "Е"): english for english, russian in _RUSSIAN.items()}

_CELL = r"\$?[A-Z]{1,3}\$?[1-9][0-9]{0,6}"
REFERENCE = re.compile(
    rf"(?<![\w$])(?P<sheet>(?:'[^']+'|\$?\w+)[!.])?(?P<first>{_CELL})(?::(?P<last>{_CELL}))?(?![\w(])",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""("[^"]*"|'[^']*'|\w+!(?=\$?[A-Za-z]))""")
"""Texts and the names of sheets, which stay as they were written."""
_NAME = re.compile(r"#[\w/]+[!?]|(?<![\w$])[^\W\d]+(?![\w$])")
_CYRILLIC_CELL = re.compile(r"(?<![\w$])\$?[A-ZА-Я]{1,3}\$?\d+")
_DECIMAL_COMMA = re.compile(r"(?<![\w$.])(\d+),(\d+)(?![\w$.]|,\d)")


class Reference(NamedTuple):
    """A cell or a range, and where a formula names it."""

    rows: range
    columns: range
    sheet: str
    span: tuple[int, int]

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def cells(self) -> list[Cell]:
        return list(product(self.rows, self.columns)) if self.size <= MAX_RANGE_CELLS else []


def is_formula(text: str) -> bool:
    return text.lstrip().startswith("=")


def references(formula: str) -> Iterator[Reference]:
    return map(reference_of, REFERENCE.finditer(formula))


def reference_of(match: re.Match[str]) -> Reference:
    ends = zip(_cell(match["first"]), _cell(match["last"] or match["first"]), strict=True)
    rows, columns = (range(min(pair), max(pair) + 1) for pair in ends)
    return Reference(rows, columns, (match["sheet"] or "")[:-1].strip("$'"), match.span())


def cells_read(formula: str) -> set[Cell]:
    """On its own sheet."""
    return {cell for each in references(formula) if not each.sheet for cell in each.cells}


def pattern(formula: str, cell: Cell) -> str:
    """The same for all the cells into which one formula was filled."""

    def relative(name: str) -> str:
        row, column = _cell(name)
        down = f"${row}" if "$" in name[1:] else row - cell[0]
        across = f"${column}" if name[0] == "$" else column - cell[1]
        return f"[{down},{across}]"

    return REFERENCE.sub(
        lambda match: ":".join(map(relative, filter(None, match.group("first", "last")))), formula
    )


def in_english(formula: str, decimal_comma: bool = False) -> str:
    """Read a formula as it was typed. `decimal_comma` is that of the typist's language."""
    parts = _QUOTED.split(formula.strip())
    bare = "".join(parts[::2]).upper()
    is_russian = re.search(r"[А-ЯЁ]\s*\(", bare) is not None
    # A comma is a decimal sign wherever it cannot be parting a function's arguments.
    has_arguments = re.search(r"\w\s*\(", bare.replace("ABS(", "("))
    may_part = has_arguments and (not is_russian or "," in _with_points(bare))
    has_decimals = ";" in bare or ((is_russian or decimal_comma) and not may_part)

    def english(text: str) -> str:
        text = text.upper().replace("−", "-").replace("\N{NO-BREAK SPACE}", " ")
        text = _NAME.sub(lambda name: _ENGLISH.get(name[0].replace("Ё", "Е"), name[0]), text)
        text = _CYRILLIC_CELL.sub(lambda name: latin_capitals(name[0]), text)
        return (_with_points(text) if has_decimals else text).replace(";", ",")

    parts[::2] = map(english, parts[::2])
    return "".join(parts)


def typed_formula(text: str) -> str:
    """As it is kept. One letter past the limit is enough for it to be refused in its cell."""
    formula = in_english(text[: MAX_FORMULA_LETTERS + 1], locale().decimal_comma)
    # A spreadsheet closes the last bracket for one who forgets it.
    return formula + ")" if formula.count("(") == formula.count(")") + 1 else formula


def localized(formula: str) -> str:
    """A formula or an error value, as a spreadsheet in the reader's language shows it."""
    signs = {ord(","): locale().list_sign, ord("."): locale().decimal_sign}
    names = _RUSSIAN if locale().code == "ru" else {}
    parts = _QUOTED.split(formula)
    parts[::2] = (
        _NAME.sub(lambda name: names.get(name[0], name[0]), part).translate(signs)
        for part in parts[::2]
    )
    return "".join(parts)


def shifted(formula: str, down: int, across: int) -> str:
    """As it is after filling or pasting. A reference that leaves the sheet becomes #REF!."""
    return REFERENCE.sub(lambda match: _shifted_range(match[0], down, across), formula)


@lru_cache(maxsize=4096)
def _shifted_range(name: str, down: int, across: int) -> str:
    from openpyxl.formula.translate import Translator, TranslatorError

    try:
        return str(Translator.translate_range(name, down, across))
    except TranslatorError:
        return "#REF!"


def opposite(formula: str) -> str:
    """The formula that seeks the other extreme."""
    swaps = {"MAX": "MIN", "MIN": "MAX", "LARGE": "SMALL", "SMALL": "LARGE"}
    return _NAME.sub(lambda name: swaps.get(name[0], name[0]), formula)


def _with_points(text: str) -> str:
    return _DECIMAL_COMMA.sub(r"\1.\2", text)


@lru_cache(maxsize=20_000)
def _cell(name: str) -> Cell:
    plain = name.replace("$", "")
    letters = plain.rstrip("0123456789")
    return int(plain[len(letters) :]) - 1, column_number(letters) - 1

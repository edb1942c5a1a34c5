"""Tables in text: CSV, columns of numbers, a spreadsheet's clipboard, or a list from code."""

import csv
import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.assembling import assemble, assemble_area, filled_cells, refuse_letters
from chalkgrid.files.tables.choices import NO_CHOICES, Area, Choices
from chalkgrid.files.tables.extras import before_working, without_numbering
from chalkgrid.files.tables.maps import Line, digit_lines, digit_width, map_lines, must_be_digits
from chalkgrid.files.tables.rows import (
    BLOCK_SIGN,
    NUMBER,
    WORD,
    DecimalSigns,
    Row,
    at_cell,
    read_row,
    refuse_words,
    too_tall,
    too_wide,
)
from chalkgrid.files.tables.table import MAX_ROWS, MAX_TITLE_ROWS, Table, add_to_preview, no_table
from chalkgrid.language.catalog import locale
from chalkgrid.language.numbers import bare_number
from chalkgrid.language.region import region
from chalkgrid.solvers.shared.board import MAX_SIDE, Board, exact
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.solvers.shared.terrain import BLOCKED

_LONGEST_LINE = 100_000
_SAMPLE = 2 * MAX_TITLE_ROWS

_STATED_SEPARATOR = re.compile(r'[\s`]*+"?sep=([;,\t|])"?(?=\n)', re.IGNORECASE)
_FILLED = re.compile(r"[^\s,;\"`\x1a\ufeff]")
_LETTERS = re.compile(r"[^\W\deE]")
_QUOTED = re.compile(r'"[^"]*"')
_SPACED = re.compile(r'[0-9#"][ \t]+[-−–+0-9#"]')
_GROUP_SPACE = re.compile("(?<=[0-9])[\u00a0\u202f](?=[0-9]{3}(?![0-9]))")
_WRITTEN_SIZE = re.compile(r"\s*[0-9]+ [x×х*] [0-9]+\s*")
_SPACED_SIZE = re.compile(r"\s*[0-9]+ +[0-9]+\s*")

_INNER = r"[\[{(]([^\[\]{}()]*+)[\]})]"
_BETWEEN = r"(?:[\s,;]++|(?:#|//)[^\n]*+)*+"
_FIRST_LIST = re.compile(
    rf"(?:^[ \t]*+|[\[{{(]{_BETWEEN})(?=[\[{{(]\s*+[-−+.0-9])(?P<row>{_INNER})"
    rf"(?={_BETWEEN}(?:[\[\]{{}}()]|\Z))",
    re.MULTILINE,
)
_NEXT_LIST = re.compile(_BETWEEN + _INNER)
_LIST_END = re.compile(rf"{_BETWEEN}(?:[\]}})]|\Z)")


def read_text(
    text: str,
    report: Report = unreported,
    headings: bool = True,
    choices: Choices = NO_CHOICES,
    is_file: bool = False,
) -> Table:
    """Read a table. Without `headings`, as for a paste into a board, no row is ever left out."""
    if "\0" in text:
        raise InputError("This is neither text nor a workbook (.xlsx, .xls or .ods).")
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    stated = _STATED_SEPARATOR.match(text)
    text = "\n" * stated[0].count("\n") + text[stated.end() :] if stated else text
    listed = _first_list(text)
    lines = list(islice(_lines(text) if listed is None else _lists(text, listed), MAX_ROWS + 1))
    if not lines:
        raise no_table()
    if len(lines) > MAX_ROWS or _is_plainly_too_tall(lines):
        raise too_tall()
    as_map = map_lines(lines)
    as_digits = not as_map and (choices.digits or must_be_digits(lines))
    may_be_digits = headings and digit_width(lines) > 0
    lines = as_map or (digit_lines(lines) if as_digits else lines)
    if stated:
        separator = stated[1]
    else:
        is_column = "," in text and _is_one_column(lines, headings, " " in text)
        separator = "\t" if is_column else _separator(lines)
    rows, signs = [], DecimalSigns()
    preview: list[list[str]] = []
    for done, (number, line) in enumerate(lines):
        report(done / len(lines))
        cells = _split(number, line, separator)
        if headings and done == 0 and len(lines) > 2:
            cells = _size_cells(line, cells, separator)
        add_to_preview(preview, number, cells)
        if row := read_row(number, choices.valued(cells)):
            rows.append(row)
            if len(rows) > MAX_TITLE_ROWS + 1 and row.count(NUMBER) and not choices.area:
                refuse_letters(rows)
                refuse_words(row)
            if not row.texts:
                signs.note(number, cells)
    table = _table_of(rows, headings and listed is None, choices)
    table.preview = preview
    table.is_map, table.as_digits, table.may_be_digits = bool(as_map), as_digits, may_be_digits
    # The clipboard is this computer's. A file is read alike by the window and by every command.
    writer = locale() if is_file else region()
    signs.refuse_doubt(decimal_comma=separator == ";" or writer.decimal_comma)
    table.decimal_commas = signs.has_commas
    return table


def _table_of(rows: list[Row], headings: bool, choices: Choices) -> Table:
    if choices.area:
        table = assemble_area(rows, choices.area)
    else:
        refuse_letters(rows)
        data = before_working(rows) if headings and rows else rows
        data = _without_numbering(data) if headings else data
        table = assemble(data, headings)
        table.has_more = filled_cells(data) < filled_cells(rows)
    return table


def _without_numbering(rows: list[Row]) -> list[Row]:
    body = list(dropwhile(lambda row: row.count(WORD) > row.count(NUMBER), rows))
    if not body:
        return rows
    right = max(row.first + len(row) - 1 for row in body)
    whole = Area(body[0].number, min(row.first for row in body), body[-1].number, right)
    inner = without_numbering(body, whole)
    return rows if inner == whole else inner.crop(body)


def _is_one_column(lines: list[Line], headings: bool, has_spaces: bool) -> bool:
    """Its commas are then decimal signs."""
    sample = [line for _, line in lines[:_SAMPLE]]
    if has_spaces or any(bare_number(line) is None for line in sample if "," in line):
        return False
    # A spreadsheet copies one column with no separator at all. In a file, 1,5 is two numbers
    # unless a line after the first, which may be the size, has only one.
    return not headings or any(
        "," not in line and bare_number(line) is not None
        for line in sample[2 - ("," in sample[0]) :]
    )


def write_lines(board: Board, rows: range, columns: range) -> Iterator[str]:
    """Part of a board as a spreadsheet takes it from the clipboard."""
    part, point = slice(columns.start, columns.stop), region().decimal_sign
    for row in rows:
        prices, obstacles = board.prices[row, part].tolist(), board.obstacles[row, part].tolist()
        texts = {price: f"{exact(price):f}".replace(".", point) for price in set(prices)}
        cells = zip(prices, obstacles, strict=True)
        yield "\t".join(BLOCK_SIGN if on & BLOCKED else texts[price] for price, on in cells)
    yield ""


def _lines(text: str) -> Iterator[Line]:
    """The lines that hold more than separators."""
    number, end = 1, 0
    while found := _FILLED.search(text, end):
        start = text.rfind("\n", 0, found.start()) + 1
        number += text.count("\n", end, start)
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        if end - start > _LONGEST_LINE:
            raise too_wide(number)
        yield number, text[start:end]


def _first_list(text: str) -> int | None:
    """Where the first row of a nested list opens, if this is code."""
    head = text[:_LONGEST_LINE]
    opening = re.search(r"[\[{(]\s*[-−+.0-9]", head)
    if opening is None:
        return None
    # Bounded, because every bracket is a place to try.
    for bracket in islice(re.finditer(r"^[ \t]*(?=[\[{(])|[\[{(]", head, re.MULTILINE), 100):
        for start in (bracket.start(), bracket.end()):
            if found := _FIRST_LIST.match(text, start, start + 2 * _LONGEST_LINE):
                return found.start("row")
    return None


def _lists(text: str, position: int) -> Iterator[Line]:
    number = 0
    while found := _NEXT_LIST.match(text, position):
        number += 1
        if found.end(1) - found.start(1) > _LONGEST_LINE:
            raise too_wide(number)
        if not _FILLED.search(found[1]):
            raise at_cell(number, 1, InputError("there is a gap among the numbers."))
        yield number, " ".join(found[1].replace(",", ", ").split())
        position = found.end()
    rest = text[position : position + _LONGEST_LINE]
    if not _LIST_END.match(rest) or _first_list(rest) is not None:
        raise InputError(
            "After row {row} the list goes on with “{text}”, which is not a row of it.",
            row=number,
            text=excerpt(rest.strip(" \n\t,")),
        )


def _is_plainly_too_tall(lines: list[Line]) -> bool:
    """Saves reading four million numbers only to refuse them."""
    if len(lines) <= MAX_SIDE:
        return False
    line = lines[-MAX_SIDE - 1][1]
    return not _LETTERS.search(line) and len(re.findall("[0-9]+", line)) > 2


def _separator(lines: list[Line]) -> str:
    """A semicolon, a tab, a comma, or a space for any run of blanks."""
    sample = [line for _, line in lines[:_SAMPLE]]
    if len(sample) > 1 and _SPACED_SIZE.fullmatch(sample[0]) and " " not in sample[1].strip():
        del sample[0]
    sample = [line for line in sample if not _LETTERS.search(line)] or sample
    bare = [_QUOTED.sub('""', line).strip().rstrip(";,") for line in sample]
    if any(";" in line for line in bare):
        return ";"
    if any("\t" in line for line in bare) and not any(map(_has_loose_cell, sample)):
        # Where every tab is doubled, they only line the columns up.
        return " " if not any(re.search(r"[^\t]\t[^\t]", line) for line in bare) else "\t"
    if any(_SPACED.search(line) for line in bare) and not any(", " in line for line in bare):
        return " "
    if any("," in line for line in bare):
        _refuse_two_kinds_of_comma(lines[:_SAMPLE])
        return ","
    return ";" if any(line.lstrip().startswith(";") for line in sample) else " "


def _has_loose_cell(line: str) -> bool:
    """Whether tabs only line up what spaces or commas separate."""
    cells = [cell.strip(' "') for cell in line.rstrip(",; \t").split("\t")]
    return any(
        cell.endswith(",") or (" " in cell and bare_number(cell) is None) for cell in cells[:50]
    )


def _refuse_two_kinds_of_comma(lines: list[Line]) -> None:
    """In “1,5, 2,5” some commas may be decimal signs."""
    rows = [(number, line.rstrip(", ").split(", ")) for number, line in lines]
    rows = [(number, cells) for number, cells in rows if not _LETTERS.search("".join(cells))]
    even = len({len(cells) for _, cells in rows}) == 1
    if even and all(len(cells) > 1 and None not in map(bare_number, cells) for _, cells in rows):
        for number, cells in rows:
            if "," in "".join(cells):
                raise InputError(
                    "Row {row}: commas seem to be both separators and decimal signs. "
                    "Separate the numbers with semicolons or spaces.",
                    row=number,
                )


def _size_cells(line: str, cells: list[str], separator: str) -> list[str]:
    """A size is typed as “4 5” or “4 x 5” whatever separates the prices."""
    if _WRITTEN_SIZE.fullmatch(line):
        return ["".join(line.split())]
    return line.split() if separator != " " and _SPACED_SIZE.fullmatch(line) else cells


def _split(number: int, line: str, separator: str) -> list[str]:
    line = line.rstrip(",; \t")
    if separator == " ":
        if " " in line:
            line = _GROUP_SPACE.sub("", line)
        if '"' not in line:
            return line.split()
        line = " ".join(line.split())
    elif '"' not in line:
        return line.replace(separator + " ", separator).split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise too_wide(number) from None

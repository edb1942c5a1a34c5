"""The sheets of an .ods workbook, streamed: as a tree, a big one would fill gigabytes."""

import re
import zipfile
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, iterparse

from chalkgrid.files.tables.cell_styles import (
    CONDITIONAL,
    DATE,
    FORMULA,
    MEDIUM,
    SIDES,
    THICK,
    THIN,
    WHITE,
    Border,
    Palette,
    rgb_colour,
)
from chalkgrid.files.tables.rows import too_wide
from chalkgrid.files.tables.sheets import MAX_SHEET_COLUMNS, Sheet, day_number, shown
from chalkgrid.files.tables.table import MAX_ROWS, SheetRow
from chalkgrid.solvers.shared.run import Report

_OFFICE, _TABLE, _STYLE, _TEXT, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "style", "text", "xsl-fo-compatible")
)
_CELLS = _TABLE + "table-cell", _TABLE + "covered-table-cell"
_WIDTH = re.compile(r"([0-9]*\.?[0-9]+)(pt|px|mm|cm|in)")
_POINTS = {"pt": 1, "px": 0.75, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
# Programs write a thin border as 0.75 to 1 point and a medium one as 1.5 to 2.
_THINNEST_MEDIUM, _THINNEST_THICK = 1.25, 2.25
_COLOUR = re.compile("#[0-9a-fA-F]{6}")
_DEEPEST = 100
_ERROR = re.compile(r"#.+|\w+:(?P<code>[57][0-9]{2})")
_DURATION = re.compile(r"PT([0-9]+)H([0-9]+)M([0-9.]+)S")
_ODF_SIGNS = re.compile(r"^\w+:|\[\.?|(?<=:)\.|\]")
"""It writes =A1+B2 as of:=[.A1]+[.B2]."""


def ods_sheets(archive: zipfile.ZipFile, report: Report) -> Iterator[Sheet]:
    reader = _Reader()
    if "styles.xml" in archive.namelist():
        for _ in reader.rows(archive, "styles.xml", report):
            pass
    rows = reader.rows(archive, "content.xml", report)
    for (_, name, hidden), group in groupby(rows, key=lambda pair: pair[0]):
        yield Sheet(name, hidden, (row for _, row in group))


class _Reader:
    def __init__(self) -> None:
        self._lines: dict[str, dict[str, str]] = {}
        self._styles: dict[str | None, int] = {}
        self._hidden: set[str] = set()
        self._column_styles: list[int] = []
        self._palette = Palette()

    def rows(
        self, archive: zipfile.ZipFile, part: str, report: Report
    ) -> Iterator[tuple[tuple[int, str, bool], SheetRow]]:
        """Every row, with its sheet's number and name and whether that sheet is hidden."""
        size = archive.getinfo(part).file_size or 1
        sheet, number = (0, "", False), 1
        parents: list[Element] = []
        with archive.open(part) as stream:
            for event, element in iterparse(stream, ("start", "end")):
                if event == "start":
                    parents.append(element)
                    if len(parents) > _DEEPEST:
                        raise ValueError("nested too deeply")
                    if element.tag == _TABLE + "table":
                        hidden = element.get(_TABLE + "style-name") in self._hidden
                        sheet, number = (sheet[0] + 1, element.get(_TABLE + "name", ""), hidden), 1
                        self._column_styles.clear()
                    continue
                parents.pop()
                if element.tag == _TABLE + "table-row":
                    report(stream.tell() / size)
                    repeats = int(element.get(_TABLE + "number-rows-repeated", 1))
                    cells, styles, formulas = self._cells(element, number)
                    # One more than fits is enough to be refused; filler needs only its top edge.
                    for copy in range(min(repeats, MAX_ROWS + 1 if cells else 1)):
                        yield sheet, SheetRow(number + copy, cells, styles, formulas)
                    number += max(1, repeats)
                    parents[-1].remove(element)
                elif element.tag == _TABLE + "table-column":
                    self._note_column(element)
                elif element.tag == _STYLE + "style":
                    self._note_style(element)

    def _note_style(self, style: Element) -> None:
        name = style.get(_STYLE + "name", "")
        table = style.find(_STYLE + "table-properties")
        if table is not None and table.get(_TABLE + "display") == "false":
            self._hidden.add(name)
        if style.get(_STYLE + "family") != "table-cell":
            return
        lines = dict(self._lines.get(style.get(_STYLE + "parent-style-name", ""), {}))
        for properties in style.iterfind(_STYLE + "table-cell-properties"):
            for side in SIDES:
                if line := properties.get(f"{_FO}border-{side}", properties.get(_FO + "border")):
                    lines[side] = line
            if colour := properties.get(_FO + "background-color"):
                lines["fill"] = colour
        self._lines[name], fill = lines, _COLOUR.fullmatch(lines.get("fill", ""))
        borders = {side: _border(lines[side]) for side in SIDES if side in lines}
        self._styles[name] = self._palette.style(borders, rgb_colour(fill[0]) if fill else WHITE)
        for rule in style.iterfind(_STYLE + "map"):
            applied = self._lines.get(rule.get(_STYLE + "apply-style-name", ""), {})
            if any(_weight(applied[side]) for side in SIDES if side in applied):
                self._styles[name] |= CONDITIONAL

    def _note_column(self, column: Element) -> None:
        styles = self._styles.get(column.get(_TABLE + "default-cell-style-name"), 0)
        room = MAX_SHEET_COLUMNS - len(self._column_styles)
        repeats = int(column.get(_TABLE + "number-columns-repeated", 1))
        self._column_styles += [styles] * min(repeats, room)

    def _cells(self, row: Element, number: int) -> tuple[list[str], list[int], dict[int, str]]:
        cells: list[str] = []
        styles: list[int] = []
        formulas: dict[int, str] = {}
        row_style = row.get(_TABLE + "default-cell-style-name")
        for cell in row:
            if cell.tag not in _CELLS:
                continue
            start, text = len(styles), _text(cell)
            repeats = max(1, int(cell.get(_TABLE + "number-columns-repeated", 1)))
            if text:
                if start + repeats > MAX_SHEET_COLUMNS:
                    raise too_wide(number)
                cells += [""] * (start - len(cells)) + [text] * repeats
            repeats = min(repeats, MAX_SHEET_COLUMNS - start)
            if style := cell.get(_TABLE + "style-name", row_style):
                styles += [self._styles.get(style, 0)] * repeats
            else:
                styles += self._column_styles[start : start + repeats]
                styles += [0] * (start + repeats - len(styles))
            if formula := cell.get(_TABLE + "formula"):
                formulas[start] = _ODF_SIGNS.sub("", formula)
                styles[start:] = [each | FORMULA for each in styles[start:]]
            if cell.get(_OFFICE + "value-type") in ("date", "time"):
                styles[start:] = [each | DATE for each in styles[start:]]
        return cells, styles, formulas


def _border(line: str) -> Border:
    colour = _COLOUR.search(line)
    return Border(_weight(line), colour and rgb_colour(colour[0]))


def _weight(line: str) -> int:
    if "none" in line or "hidden" in line:
        return 0
    width = _WIDTH.search(line)
    # To a quarter of a point, since LibreOffice saves 2.25 as 2.24.
    points = round(4 * float(width[1]) * _POINTS[width[2]]) / 4 if width else 0
    if points >= _THINNEST_THICK or "thick" in line:
        return THICK
    return MEDIUM if points >= _THINNEST_MEDIUM or "medium" in line or "double" in line else THIN


def _text(cell: Element) -> str:
    # A formula that failed has the value 0, and shows its error in the program's language.
    if _TABLE + "formula" in cell.attrib and (error := _ERROR.fullmatch(_shown_text(cell))):
        return f"Err:{error['code']}" if error["code"] else error[0]
    kind = cell.get(_OFFICE + "value-type")
    if kind in ("float", "percentage", "currency") and (value := cell.get(_OFFICE + "value")):
        return shown(float(value))
    if date := cell.get(_OFFICE + "date-value"):
        return day_number(date)
    if time := _DURATION.fullmatch(cell.get(_OFFICE + "time-value", "")):
        return shown((int(time[1]) + int(time[2]) / 60 + float(time[3]) / 3600) / 24)
    return cell.get(_OFFICE + "boolean-value") or _shown_text(cell)


def _shown_text(cell: Element) -> str:
    return " ".join("".join(paragraph.itertext()) for paragraph in cell.iterfind(_TEXT + "p"))

"""The sheets of an .xlsx workbook.

openpyxl refuses a whole file over any attribute that it does not know, where a spreadsheet passes
over it. So this reads only what bears on a board: values, formulas, borders and fills.
"""

import posixpath
import re
import zipfile
from collections.abc import Hashable, Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse

from chalkgrid.files.reading import MEGABYTE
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
    flag_areas,
    rgb_colour,
)
from chalkgrid.files.tables.choices import Area
from chalkgrid.files.tables.sheets import (
    MAX_OTHER_MEGABYTES,
    MAX_SHEET_COLUMNS,
    MAX_SHEET_ROWS,
    UNSAVED_FORMULA,
    Sheet,
    day_number,
    shown,
)
from chalkgrid.files.tables.table import SheetRow
from chalkgrid.solvers.shared.run import Report
from chalkgrid.solvers.shared.squares import column_name, column_number

_WEIGHTS = {"none": 0, "thick": THICK} | dict.fromkeys(
    ("medium", "double", "mediumDashed", "mediumDashDot", "mediumDashDotDot", "slantDashDot"),
    MEDIUM,
)
_OTHER_SIDE_NAMES = {"start": "left", "end": "right"}
_WHITE_INDEXES = "1", "9", "65"
_BUILT_IN_DATE_FORMATS = {*range(14, 23), *range(45, 48)}
_RANGE = re.compile(r"([A-Z]{1,3})([0-9]+)(?::([A-Z]{1,3})([0-9]+))?")
_column = cache(column_number)


def xlsx_sheets(archive: zipfile.ZipFile, report: Report) -> Iterator[Sheet]:
    main = dict(_links(archive, "").values())["officeDocument"]
    links = _links(archive, main)
    parts = dict(links.values())
    styles, strings = (_parsed(archive, parts.get(kind)) for kind in ("styles", "sharedStrings"))
    reader = _Reader(archive, styles, strings, report)
    for sheet in _parsed(archive, main).iterfind("{*}sheets/{*}sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), "")
        kind, part = links.get(link, ("", ""))
        if kind == "worksheet":
            is_hidden = sheet.get("state", "visible") != "visible"
            yield Sheet(sheet.get("name", ""), is_hidden, reader.rows(part))


def _parsed(archive: zipfile.ZipFile, part: str | None) -> Element:
    if part is None:
        return Element("none")
    if archive.getinfo(part).file_size > MAX_OTHER_MEGABYTES * MEGABYTE:
        raise ValueError("a sheet stands in for the styles or texts")
    return fromstring(archive.read(part))


def _links(archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """By their ids, the kind and the name of each part that this one refers to."""
    folder, file = posixpath.split(part)
    names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    found = {}
    for link in _parsed(archive, names[posixpath.join(folder, "_rels", f"{file}.rels").lower()]):
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
        if name := names.get(target.lstrip("/").lower()):
            found[link.get("Id", "")] = link.get("Type", "").rpartition("/")[2], name
    return found


class _Reader:
    def __init__(
        self, archive: zipfile.ZipFile, styles: Element, strings: Element, report: Report
    ) -> None:
        self._archive, self._report = archive, report
        self._strings = [_rich_text(each) for each in strings.iterfind("{*}si")]
        self._styles = _cell_styles(styles)
        conditional = enumerate(styles.iterfind("{*}dxfs/{*}dxf"))
        self._bordered = {str(at) for at, style in conditional if _has_border(style)}
        self._shared_formulas: dict[str, Any] = {}

    def rows(self, part: str) -> Iterator[SheetRow]:
        conditional, number = self._conditional_borders(part), 0
        self._shared_formulas.clear()
        for element in self._elements(part, "}row"):
            number = int(float(element.get("r", number + 1)))
            if not 0 < number <= MAX_SHEET_ROWS:
                raise ValueError("no sheet has such a row")
            if len(element):
                yield self._row(element, number, conditional)

    def _elements(self, part: str, tag_end: str) -> Iterator[Element]:
        size = self._archive.getinfo(part).file_size or 1
        with self._archive.open(part) as stream:
            for _, element in iterparse(stream):
                if element.tag.endswith(tag_end):
                    yield element
                if element.tag.endswith("}row"):
                    self._report(stream.tell() / size)
                    element.clear()

    def _conditional_borders(self, part: str) -> list[Area]:
        """They stand after the rows, so the few sheets that have any are parsed twice."""
        with self._archive.open(part) as stream:
            while chunk := stream.read(MEGABYTE):
                self._report(0)
                if b"cfRule" in chunk:
                    break
            else:
                return []
        ranges = [
            rules.get("sqref") or rules.findtext("{*}sqref", "")
            for rules in self._elements(part, "}conditionalFormatting")
            if _has_border(rules) or any(rule.get("dxfId") in self._bordered for rule in rules)
        ]
        return [
            Area(int(top), _column(left), int(bottom or top), _column(right or left))
            for left, top, right, bottom in _RANGE.findall(" ".join(ranges).replace("$", ""))
        ]

    def _row(self, row: Element, number: int, conditional: list[Area]) -> SheetRow:
        space = row.tag.removesuffix("row")
        cell_tag, value_tag, formula_tag = space + "c", space + "v", space + "f"
        texts: list[str] = []
        styles: list[int] = []
        formulas: dict[int, str] = {}
        column = 0
        for cell in row.iterfind(cell_tag):
            name = cell.get("r")
            column = _column(name.rstrip("0123456789")) if name else column + 1
            if not 0 < column <= MAX_SHEET_COLUMNS:
                raise ValueError("no sheet has such a column")
            if (missing := column - len(texts)) > 0:
                texts += [""] * missing
                styles += [0] * missing
            kind = cell.get("t", "n")
            text = self._text(cell, kind, cell.findtext(value_tag, ""))
            style = self._styles.get(cell.get("s", "0"), 0)
            if kind != "n":
                style = style | DATE if kind == "d" else style & ~DATE
            if (formula := cell.find(formula_tag)) is not None:
                formulas[column - 1] = self._formula(formula, f"{column_name(column)}{number}")
                text = UNSAVED_FORMULA if kind == "n" and not text else text
                style |= FORMULA
            texts[column - 1], styles[column - 1] = text, style
        flag_areas(styles, number, conditional, CONDITIONAL)
        return SheetRow(number, texts, styles, formulas)

    def _text(self, cell: Element, kind: str, value: str) -> str:
        if kind == "n":
            return value if not value or value.isdigit() else shown(float(value))
        if kind == "inlineStr":
            return "".join(map(_rich_text, cell.iterfind("{*}is")))
        if value and kind == "s":
            return self._strings[int(value)]
        if value and kind == "b":
            return str(value in ("1", "true"))
        return day_number(value) if kind == "d" else value

    def _formula(self, formula: Element, cell: str) -> str:
        """A formula that was filled over a range is written out only in its first cell."""
        text = "=" + (formula.text or "")
        if formula.get("t") != "shared":
            return text
        from openpyxl.formula.translate import Translator

        key = formula.get("si", "")
        if formula.text:
            self._shared_formulas[key] = Translator(text, cell)
        shared = self._shared_formulas.get(key)
        return str(shared.translate_formula(cell)) if shared else text


def _rich_text(text: Element) -> str:
    pieces = [*text.iterfind("{*}t"), *text.iterfind("{*}r/{*}t")]
    return "".join(piece.text or "" for piece in pieces).replace("_x000D_", "")


def _cell_styles(styles: Element) -> dict[str, int]:
    """By the number that a cell gives for its style."""

    def listed(path: str) -> dict[str, Element]:
        return {str(at): each for at, each in enumerate(styles.iterfind(path))}

    indexed = {at: each.get("rgb", "") for at, each in listed(".//{*}rgbColor").items()}
    # Some programs wrap a style in alternatives, so every child counts, whatever its tag.
    borders = {at: _borders(each, indexed) for at, each in listed("{*}borders/*").items()}
    fills = {at: _fill(each, indexed) for at, each in listed("{*}fills/*").items()}
    dates = _date_formats(styles)
    palette, found = Palette(), {}
    for at, style in listed("{*}cellXfs/*").items():
        used = next(style.iterfind(".//{*}xf"), style)
        lines, fill = borders.get(used.get("borderId", "0"), {}), used.get("fillId", "0")
        found[at] = palette.style(lines, fills.get(fill, WHITE))
        found[at] |= DATE if used.get("numFmtId") in dates else 0
    return found


def _date_formats(styles: Element) -> set[str | None]:
    found: set[str | None] = set(map(str, _BUILT_IN_DATE_FORMATS))
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        if (code := custom.get("formatCode", "General")) != "General":
            from openpyxl.styles.numbers import is_date_format

            (found.add if is_date_format(code) else found.discard)(custom.get("numFmtId"))
    return found


def _borders(border: Element, indexed: dict[str, str]) -> dict[str, Border]:
    found = {}
    for line in border.iter():
        name = line.tag.rpartition("}")[2]
        side = _OTHER_SIDE_NAMES.get(name, name)
        if side in SIDES and (weight := _WEIGHTS.get(line.get("style") or "none", THIN)):
            found[side] = Border(weight, _colour(line.find("{*}color"), indexed))
    return found


def _has_border(style: Element) -> bool:
    return any(_borders(border, {}) for border in style.iterfind(".//{*}border"))


def _fill(fill: Element, indexed: dict[str, str]) -> Hashable:
    pattern = fill.find(".//{*}patternFill")
    if pattern is None or pattern.get("patternType", "none") == "none":
        return WHITE
    return _colour(pattern.find("{*}fgColor"), indexed)


def _colour(colour: Element | None, indexed: dict[str, str]) -> Hashable:
    if colour is None:
        return None
    index, theme, tint = (
        colour.get("indexed", ""),
        colour.get("theme"),
        float(colour.get("tint", 0)),
    )
    if digits := colour.get("rgb") or indexed.get(index):
        shade: Hashable = rgb_colour(digits)
    else:
        shade = WHITE if theme == "0" or index in _WHITE_INDEXES else (theme, index)
    return WHITE if shade == WHITE and tint >= 0 else (shade, tint)

"""Small workbooks in each of the three formats."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Border, PatternFill, Side

SIDES = {"l": "left", "r": "right", "t": "top", "b": "bottom"}


def cells_of(rows):
    """A cell is its value or (value, sides): capitals are medium lines, small thin, * a fill."""
    for row, line in enumerate(rows):
        for column, cell in enumerate(line):
            value, sides = cell if isinstance(cell, tuple) else (cell, "")
            lines = {SIDES[side.lower()]: side.isupper() for side in sides if side != "*"}
            yield row, column, value, lines, "*" in sides


def xlsx(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, column, value, sides, filled in cells_of(rows):
            lines = {side: Side("medium" if wall else "thin") for side, wall in sides.items()}
            sheet.cell(row + 1, column + 1, value).border = Border(**lines)
            if filled:
                sheet.cell(row + 1, column + 1).fill = PatternFill("solid", "FFFF00")
    book.save(content)
    return content.getvalue()


def xls(**sheets):
    book, content = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for row, column, value, sides, filled in cells_of(rows):
            style = xlwt.easyxf("pattern: pattern solid, fore_colour yellow" if filled else "")
            if isinstance(value, datetime.date):
                style.num_format_str = "DD.MM.YYYY"
            for side, wall in sides.items():
                setattr(style.borders, side, 2 if wall else 1)
            sheet.write(row, column, value, style)
    book.save(content)
    return content.getvalue()


def packed(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def ods_of(styles, tables):
    names = {name: name for name in ("office", "table", "style", "text")}
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in {**names, "fo": "xsl-fo-compatible"}.items()
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:spreadsheet>{tables}"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return packed({"content.xml": content})


def ods_style(name, lines):
    return (
        f'<style:style style:name="{name}" style:family="table-cell">'
        f"<style:table-cell-properties {lines}/></style:style>"
    )


def ods(**sheets):
    styles = tables = ""
    for name, rows in sheets.items():
        written = [""] * len(rows)
        for row, column, value, sides, filled in cells_of(rows):
            lines = (
                f'fo:border-{side}="{1.76 if wall else 0.74}pt solid #000000"'
                for side, wall in sides.items()
            )
            fill = ' fo:background-color="#ffff00"' * filled
            styles += ods_style(f"{name}{row}_{column}", " ".join(lines) + fill)
            kind = f'office:value-type="float" office:value="{value}"'
            written[row] += (
                f'<table:table-cell table:style-name="{name}{row}_{column}" '
                f"{kind if isinstance(value, int | float) else ''}>"
                f"<text:p>{'' if value is None else value}</text:p></table:table-cell>"
            )
        body = "".join(f"<table:table-row>{cells}</table:table-row>" for cells in written)
        tables += f'<table:table table:name="{name}">{body}</table:table>'
    return ods_of(styles, tables)


every_format = pytest.mark.parametrize("write", [xlsx, xls, ods])

"""A look inside an .xlsx file, for what openpyxl does not tell or does not accept."""

import io
import re
import zipfile

from chalkgrid.solvers.shared.run import Report

_CHUNK = 1 << 20
_STYLES = "xl/styles.xml"
_STRICT = b"http://purl.oclc.org/ooxml/"
_USUAL = b"http://schemas.openxmlformats.org/"
_USUAL_NAMES = {
    _STRICT + b"spreadsheetml/main": _USUAL + b"spreadsheetml/2006/main",
    _STRICT + b"officeDocument/relationships": _USUAL + b"officeDocument/2006/relationships",
    b' conformance="strict"': b"",
}
_ODD_FAMILY = re.compile(rb'<family val="(?:1[5-9]|[2-9][0-9]|[0-9]{3,9})"\s*/>')
_EMPTY_FILL = re.compile(rb"<fill\s*/>|<fill>\s*</fill>")
_FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ >/]")


def has_formulas(archive: zipfile.ZipFile, report: Report) -> bool:
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            with archive.open(name) as stream:
                while chunk := stream.read(_CHUNK):
                    report(0)
                    if _FORMULA.search(chunk):
                        return True
    return False


def mended(data: bytes, archive: zipfile.ZipFile, report: Report) -> bytes:
    """Excel opens Strict Open XML, empty fills and unknown font families; openpyxl does not."""
    styles = archive.read(_STYLES) if _STYLES in archive.namelist() else b""
    sound = _EMPTY_FILL.sub(b"<fill><patternFill/></fill>", _ODD_FAMILY.sub(b"", styles))
    if sound == styles and _STRICT not in archive.read("_rels/.rels") + styles:
        return data
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in archive.namelist():
            source = io.BytesIO(sound) if name == _STYLES else archive.open(name)
            with source, copy.open(name, "w") as target:
                while chunk := source.read(_CHUNK):
                    report(0)
                    for strict, usual in _USUAL_NAMES.items():
                        chunk = chunk.replace(strict, usual)
                    target.write(chunk)
    return content.getvalue()

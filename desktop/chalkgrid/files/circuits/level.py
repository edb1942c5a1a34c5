"""Levels: rows of codes, with a 9 V battery and a lamp at fixed places."""

import re
import unicodedata

from chalkgrid.errors import InputError, excerpt
from chalkgrid.solvers.circuit.checking import make_part
from chalkgrid.solvers.circuit.editing.naming import numbered
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, Part, neighbour
from chalkgrid.solvers.circuit.problem import MAX_SIDE, Circuit, at_cell, require_size
from chalkgrid.solvers.shared.run import Cell

MAX_MEGABYTES = 1
MAX_LETTERS = 100_000
_RESISTORS = {
    str(1 + 3 * upright + number): make_part("resistor", "NS" if upright else "WE", ohms=ohms)
    for upright in (False, True)
    for number, ohms in enumerate((200, 500, 1000))
}
_EMPTY, _WIRE = "-", "0"
_BATTERY = (1, 0)
_DELIMITER = re.compile(r"[,;\t|]")


def parse_level(text: str) -> Circuit:
    if len(text) > MAX_LETTERS:
        raise InputError("The circuit is too large for a board of {most} × {most}.", most=MAX_SIDE)
    table = _table(text)
    rows, columns = len(table), len(table[0])
    require_size(rows, columns)
    if rows < 2 or columns < 2:
        raise InputError("A level needs two rows and two columns for its battery and lamp.")
    codes = {(row, column): table[row][column] for row in range(rows) for column in range(columns)}
    for cell, code in codes.items():
        if code not in (_EMPTY, _WIRE, *_RESISTORS):
            unknown = InputError(
                "“{code}” is not a code of a level: use a dash or 0 to 6.", code=excerpt(code)
            )
            raise at_cell(cell, unknown)
    lamp = (1, columns - 1)
    for cell in (_BATTERY, lamp):
        if codes[cell] in _RESISTORS:
            taken = InputError("A level keeps this cell for its battery or lamp: write 0 there.")
            raise at_cell(cell, taken)
        codes[cell] = _WIRE
    parts = {cell: _RESISTORS[code] for cell, code in codes.items() if code in _RESISTORS}
    wires = {cell for cell, code in codes.items() if code == _WIRE}

    def live_sides(cell: Cell) -> str:
        beside = {side: neighbour(cell, side) for side in SIDES}
        return "".join(
            side
            for side, other in beside.items()
            if other in wires or (other in parts and OPPOSITE[side] in parts[other].sides)
        )

    # The plus is the higher of the two sides, or else the one on the right.
    fixed = {cell: "".join(sorted(live_sides(cell), key="NEWS".index)) for cell in (_BATTERY, lamp)}
    fixed = {cell: sides if len(sides) == 2 else "NS" for cell, sides in fixed.items()}
    parts[_BATTERY] = make_part("battery", fixed[_BATTERY], volts=9)
    parts[lamp] = make_part("lamp", fixed[lamp], ohms=0)
    wires -= set(fixed)
    parts |= {cell: make_part("wire", live_sides(cell) or SIDES) for cell in wires}
    return Circuit(rows, columns, dict(sorted(parts.items())), method="walk")


def _table(text: str) -> list[list[str]]:
    """Rows of equal length, less the empty lines and any lines of words above or below them."""
    lines = text.replace("\ufeff", "").splitlines()
    numbered = [(number, _codes(line)) for number, line in enumerate(lines, 1)]
    rows = [(number, codes) for number, codes in numbered if any(codes)]
    while rows and _is_words(rows[-1][1]):
        rows.pop()
    first = next((place for place, row in enumerate(rows) if not _is_words(row[1])), 0)
    rows = rows[first:]
    if not rows:
        raise InputError("The file holds no level.")
    width = len(rows[0][1])
    require_size(len(rows), sum(map(bool, rows[0][1])))
    for number, codes in rows:
        if len(codes) != width:
            raise InputError(
                "Line {line} has {found} cells, but the level's first row has {wanted}.",
                line=number,
                found=len(codes),
                wanted=width,
            )
    # A spreadsheet leaves empty columns at the edges.
    used = [column for column in range(width) if any(codes[column] for _, codes in rows)]
    table = [codes[used[0] : used[-1] + 1] for _, codes in rows]
    blank = [n for n, codes in numbered[rows[0][0] : rows[-1][0]] if codes and not any(codes)]
    if blank and not all(map(all, table)):
        raise InputError(
            "Line {line} may be a row of empty cells or just a gap: fill it with dashes or "
            "remove it.",
            line=blank[0],
        )
    return [[code or _EMPTY for code in codes] for codes in table]


def _codes(line: str) -> list[str]:
    if _DELIMITER.search(line.strip()):
        return [_code(field.strip().strip('"').strip()) for field in _DELIMITER.split(line)]
    return [_code(field) for field in line.split()]


def _code(field: str) -> str:
    is_dash = all(letter in "−⁃" or unicodedata.category(letter) == "Pd" for letter in field[:3])
    return _EMPTY if is_dash and 0 < len(field) <= 2 else field


def _is_words(fields: list[str]) -> bool:
    """A title, rather than a row of codes with a slip in it."""
    filled = [field for field in fields if field]
    codes = sum(field == _EMPTY or field.isdecimal() for field in filled)
    has_word = any(sum(map(str.isalpha, field[:20])) > 1 for field in filled)
    return has_word and 2 * codes <= len(filled)


def format_level(circuit: Circuit) -> str:
    """The level that opens as this very circuit, or an error that names a cell that cannot be."""
    rows = [[_EMPTY] * circuit.columns for _ in range(circuit.rows)]
    for (row, column), part in circuit.parts.items():
        matches = (code for code, each in _RESISTORS.items() if _same(each, part))
        is_kept = row == 1 and column in (0, circuit.columns - 1)
        rows[row][column] = _WIRE if is_kept else next(matches, _WIRE)
    text = "".join(" ".join(row) + "\n" for row in rows)
    reopened = parse_level(text).parts
    for cell in sorted(reopened.keys() | circuit.parts.keys()):
        if not _same(reopened.get(cell), circuit.parts.get(cell)):
            unfit = InputError(
                "A level cannot hold this. It has only wires that join all their neighbours, "
                "resistors of 200, 500 and 1000 Ω, and in row 2 a 9 V battery on the left and "
                "a 0 Ω lamp on the right. Save a Chalkgrid document instead."
            )
            raise at_cell(cell, unfit)
    return text


def _same(one: Part | None, other: Part | None) -> bool:
    if one is None or other is None or one.kind == "battery":
        return one == other
    same_sides = set(one.sides) == set(other.sides)
    names = ["" if numbered(part, part.name) else part.name for part in (one, other)]
    return same_sides and (one.kind, one.ohms, names[0]) == (other.kind, other.ohms, names[1])

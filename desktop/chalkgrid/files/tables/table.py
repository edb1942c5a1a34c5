"""From the rows of a file to a board, with an account of what was read and what was left out."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.rows import (
    BLOCK,
    EMPTY,
    NUMBER,
    UNFIT,
    WORD,
    Row,
    at_cell,
    refuse_words,
    too_tall,
    too_wide,
)
from chalkgrid.language import tr, trn
from chalkgrid.solvers.path.board import BLOCKED, DOWN, MOST_SIDE, RIGHT, UNIT, Board, Flags

MOST_TITLE_ROWS = 20
MOST_ROWS = MOST_SIDE + MOST_TITLE_ROWS + 1

# A workbook cell's borders are RIGHT, DOWN and these.
LEFT, UP, THIN = 4, 8, 16
Borders = dict[int, Flags]
"""By row number, the borders of each cell from column 1 on."""

# Digits in a title come with letters, or are a date.
_WORDY = re.compile(r"[^\W\d]|[×*]|[0-9]+([-./])[0-9]+\1[0-9]")
_SIZE = re.compile(r"([0-9]{1,9}) ?[x×х*] ?([0-9]{1,9})", re.IGNORECASE)


@dataclass
class Table:
    board: Board
    title_rows: int = 0
    size_line: bool = False
    empty_rows: int = 0
    decimal_commas: bool = False
    thin_borders: bool = False
    cut_to_frame: bool = False
    corner: tuple[int, int] = (1, 1)
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    """Every sheet of the workbook that has numbers."""

    def account(self) -> str:
        """What was read: “20 × 20, 50 walls, title row skipped”."""
        board, parts = self.board, []
        if len(self.sheets) > 1:
            name = excerpt(self.sheet or "", 40)
            parts.append(tr("sheet “{name}” of {count}", name=name, count=len(self.sheets)))
        if self.sheet is not None and self.corner != (1, 1):
            row, column = self.corner
            parts.append(tr("from row {row}, column {column}", row=row, column=column))
        if board.wall_count:
            parts.append(trn("{n} wall", "{n} walls", board.wall_count))
        if board.blocked_count:
            parts.append(trn("{n} blocked cell", "{n} blocked cells", board.blocked_count))
        if self.title_rows == 1:
            parts.append(tr("title row skipped"))
        elif self.title_rows:
            parts.append(trn("{n} title row skipped", "{n} title rows skipped", self.title_rows))
        if self.size_line:
            parts.append(tr("size line skipped"))
        if self.empty_rows:
            parts.append(trn("{n} empty row skipped", "{n} empty rows skipped", self.empty_rows))
        if self.decimal_commas:
            parts.append(tr("decimal commas"))
        if self.thin_borders:
            parts.append(tr("thin borders are not walls"))
        if self.cut_to_frame:
            parts.append(tr("cells outside the frame skipped"))
        return ", ".join([f"{board.rows} × {board.columns}", *parts])


def no_table() -> InputError:
    return InputError("There is no table of numbers here.")


def assemble(rows: list[Row], borders: Borders | None = None, headings: bool = True) -> Table:
    """Find the table among a file's filled rows. Without `headings` every row is part of it."""
    if not any(row.count(NUMBER, UNFIT, BLOCK) for row in rows):
        raise no_table()
    body = _without_titles(rows) if headings else rows
    titles = rows[: len(rows) - len(body)]
    stated = [row for row in titles if _written_size(row)]
    size_line = headings and not stated and _has_size_line(body)
    body = body[size_line:]
    if len(body) > MOST_SIDE:
        raise too_tall()
    board, first = _board_of(body, borders or {})
    for row in stated:
        if sorted(_written_size(row)) != sorted([board.rows, board.columns]):
            raise InputError(
                "Row {row} gives the size {size}, but the table below it is {rows} × {columns}.",
                row=row.number,
                size=row.texts[row.first],
                rows=board.rows,
                columns=board.columns,
            )
    return Table(
        board,
        title_rows=len(titles) - len(stated),
        size_line=size_line or bool(stated),
        empty_rows=body[-1].number - body[0].number + 1 - len(body),
        corner=(body[0].number, first),
    )


def borders_of(borders: Borders, row: int, first: int, width: int) -> Flags:
    found = np.zeros(width, np.uint8)
    if row in borders:
        part = borders[row][first - 1 : first - 1 + width]
        found[: len(part)] = part
    return found


def _usual_width(rows: list[Row]) -> int:
    """The commonest length; of equally common ones, the first."""
    return Counter(map(len, rows)).most_common(1)[0][0]


def _without_titles(rows: list[Row]) -> list[Row]:
    width = _usual_width([row for row in rows if not row.count(WORD)] or rows)
    for index, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if not _is_title(row, width) or index == len(rows) - 1:
            return rows[index:]
    return rows[MOST_TITLE_ROWS:]


def _is_title(row: Row, width: int) -> bool:
    """A first row with a slip of the finger in it must be an error, never a title."""
    words, numbers = row.count(WORD), row.count(NUMBER, UNFIT)
    text = "".join(row.texts.values())
    if not words or (re.search("[0-9]", text) and not _WORDY.search(text)):
        return False
    if not numbers:
        return True
    if len(row) == width:
        # “Задание 18 ЕГЭ” may be as long as a row.
        return (
            words > numbers
            and all(word.isalpha() for word in row.texts.values())
            and len(text) > 3 * words
        )
    return words >= numbers or (row.kinds[0] == WORD and numbers < width - 1)


def _written_size(row: Row) -> list[int]:
    found = _SIZE.fullmatch(row.texts.get(row.first, "")) if len(row) == 1 else None
    return [int(found[1]), int(found[2])] if found else []


def _has_size_line(rows: list[Row]) -> bool:
    head, rest = rows[0], rows[1:]
    if not rest or len(head) > 2 or head.count(NUMBER) != len(head):
        return False
    if head.first > rest[0].first:
        return False
    height, width = len(rest), _usual_width(rest)
    sides = sorted([head.prices.item(0), head.prices.item(-1)])
    matches = sides == sorted([height * UNIT, width * UNIT])
    if len(head) == width:
        if matches and height > 1 and head.prices[0] == height * UNIT:
            size, whole = f"{height}x{width}", f"{height + 1}x{width}"
            raise InputError(
                "Row {row} could be the size or the first prices. If it is the size, write it as "
                "{size}; if not, put a line {whole} above it.",
                row=head.number,
                size=size,
                whole=whole,
            )
        return False
    if not matches and len(head) < width and len(rest) > 1:
        raise InputError(
            "Row {row} ends at column {column}: it is too short for a row, and is not the size "
            "of the {rows} × {columns} table below it.",
            row=head.number,
            column=head.first + len(head) - 1,
            rows=height,
            columns=width,
        )
    return matches


def _board_of(rows: list[Row], borders: Borders) -> tuple[Board, int]:
    """The board, and the file's column in which it begins."""
    first = min(row.first for row in rows)
    width = max(row.first + len(row) for row in rows) - first
    if width > MOST_SIDE:
        raise too_wide(max(rows, key=lambda row: row.first + len(row)).number)
    prices = np.zeros((len(rows), width), np.int64)
    kinds = np.full(prices.shape, EMPTY, np.uint8)
    for index, row in enumerate(rows):
        refuse_words(row)
        place = np.s_[index, row.first - first : row.first - first + len(row)]
        prices[place], kinds[place] = row.prices, row.kinds
    obstacles = (kinds == BLOCK).view(np.uint8) * np.uint8(BLOCKED)
    if borders:
        sides = np.array([borders_of(borders, row.number, first, width) for row in rows])
        obstacles |= sides & (RIGHT | DOWN)
        obstacles[:, :-1] |= (sides[:, 1:] & LEFT != 0).view(np.uint8) * np.uint8(RIGHT)
        obstacles[:-1] |= (sides[1:] & UP != 0).view(np.uint8) * np.uint8(DOWN)
    gaps = kinds == EMPTY
    if gaps.any():
        # Some exam files leave the inside of a walled-off room empty.
        walled = Board(prices, obstacles.copy())
        faults = gaps & walled.reachable if walled.wall_count else gaps
        if faults.any():
            index, column = map(int, np.argwhere(faults)[0])
            raise _gap_error(rows, rows[index], first + column)
        obstacles[gaps] |= BLOCKED
    return Board(prices, obstacles), first


def _gap_error(rows: list[Row], gapped: Row, column: int) -> InputError:
    """Blame the row that is unlike the others, which may not be the one with the gap."""
    first, width = Counter((row.first, len(row)) for row in rows).most_common(1)[0][0]
    odd = next((row for row in rows if (row.first, len(row)) != (first, width)), None)
    if odd is None or (odd.number > gapped.number and first <= column < first + width):
        return at_cell(gapped.number, column, InputError("there is a gap among the numbers."))
    if odd.first > first:
        return at_cell(odd.number, first, InputError("there is a gap among the numbers."))
    ragged = InputError(
        "the row has length {found}, but the others have {usual}.", found=len(odd), usual=width
    )
    place = odd.first if odd.first < first else first + min(len(odd), width)
    return at_cell(odd.number, place, ragged)

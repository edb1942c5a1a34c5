"""From the rows of a file to a board: titles, a size line, gaps and walls."""

import re
from collections import Counter
from itertools import dropwhile

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables.cell_styles import (
    CONDITIONAL,
    SheetStyles,
    Walls,
    coloured,
    is_framed,
    shaped_field,
    styles_in,
    walls_of,
)
from chalkgrid.files.tables.choices import Area, LettersError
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
from chalkgrid.files.tables.table import MAX_TITLE_ROWS, Table, no_table
from chalkgrid.solvers.shared.board import MAX_SIDE, UNIT, Board
from chalkgrid.solvers.shared.squares import latin_capitals
from chalkgrid.solvers.shared.terrain import BLOCKED

_MIN_LETTERS = 3
_MIN_TRIANGLE = 3
# Digits in a title come with letters, or are a date.
_WORDY = re.compile(r"[^\W\d]|[×*]|[0-9]+([-./])[0-9]+\1[0-9]")
_SIZE = re.compile(r"([0-9]{1,9}) ?[x×х*] ?([0-9]{1,9})", re.IGNORECASE)


def assemble(
    rows: list[Row],
    headings: bool = True,
    styles: SheetStyles | None = None,
    blocks_filled: bool = False,
) -> Table:
    """Find the table among a file's filled rows. Without `headings` every row is part of it."""
    if not any(row.count(NUMBER, UNFIT, BLOCK) for row in rows):
        raise no_table()
    body = _without_titles(rows) if headings else rows
    titles = rows[: len(rows) - len(body)]
    if headings and (table := triangle_in(rows)):
        return table
    stated = [row for row in titles if _written_size(row)]
    size_line = headings and not stated and _has_size_line(body)
    body = body[size_line:]
    if len(body) > MAX_SIDE:
        raise too_tall()
    table = _table_of(body, None, styles or {}, blocks_filled)
    board = table.board
    for row in stated:
        if sorted(_written_size(row)) != sorted([board.rows, board.columns]):
            raise InputError(
                "Row {row} gives the size {size}, but the table below it is {rows} × {columns}.",
                row=row.number,
                size=row.texts[row.first],
                rows=board.rows,
                columns=board.columns,
            )
    table.title_rows, table.size_line = len(titles) - len(stated), size_line or bool(stated)
    table.empty_rows = table.area.height - len(body)
    return table


def assemble_area(
    rows: list[Row], area: Area, styles: SheetStyles | None = None, blocks_filled: bool = False
) -> Table:
    """Where a frame or the user says what the table is, its empty cells are part of it."""
    inside = area.crop(rows)
    refuse_letters(inside)
    if not any(row.count(NUMBER, UNFIT, BLOCK) for row in inside):
        raise InputError("There are no numbers in {area}.", area=area.name)
    if max(area.height, area.width) > MAX_SIDE:
        raise too_tall()
    table = _table_of(inside, area, styles or {}, blocks_filled)
    table.has_more = filled_cells(inside) < filled_cells(rows)
    return table


def states_size(row: Row, height: int, width: int) -> bool:
    sides = sorted([row.prices.item(0), row.prices.item(-1)])
    return bool(_written_size(row)) or (
        len(row) <= 2 and sides == sorted([height * UNIT, width * UNIT])
    )


def filled_cells(rows: list[Row]) -> int:
    return sum(len(row) - row.count(EMPTY) for row in rows)


def refuse_letters(rows: list[Row]) -> None:
    """Single letters in several rows are the table's own, not slips or headings."""
    found = [
        [text for text in row.texts.values() if len(text) == 1 and text.isalpha()] for row in rows
    ]
    letters = [latin_capitals(letter) for row in found for letter in row]
    if len(letters) >= _MIN_LETTERS and sum(map(bool, found)) > 1:
        raise LettersError(sorted(set(letters)))


def triangle_in(filled: list[Row]) -> Table | None:
    """Rows of 1, 2, 3… numbers, perhaps under titles and a line that says how many there are."""
    rows = list(dropwhile(lambda row: row.count(WORD) and not row.count(NUMBER), filled))
    has_size = len(rows) > 1 and len(rows[0]) == len(rows[1]) == 1
    body = rows[has_size:]
    if len(body) < _MIN_TRIANGLE or any(
        not len(row) == row.count(NUMBER) == number for number, row in enumerate(body, 1)
    ):
        return None
    if has_size and rows[0].prices.item(0) != len(body) * UNIT:
        return None
    if len(body) > MAX_SIDE:
        raise too_tall()
    inside = np.tri(len(body), dtype=bool)
    prices = np.zeros(inside.shape, np.int64)
    prices[inside] = np.concatenate([row.prices for row in body])
    area = Area(body[0].number, body[-1].first, body[-1].number, body[-1].first + len(body) - 1)
    board = Board(prices, ~inside * np.uint8(BLOCKED))
    return Table(board, len(filled) - len(rows), size_line=has_size, area=area, is_triangle=True)


def _usual_width(rows: list[Row]) -> int:
    """The commonest length; of equally common ones, the first."""
    return Counter(map(len, rows)).most_common(1)[0][0]


def _without_titles(rows: list[Row]) -> list[Row]:
    width = _usual_width([row for row in rows if not row.count(WORD)] or rows)
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if not _is_title(row, width) or index == len(rows) - 1:
            return rows[index:]
    return rows[MAX_TITLE_ROWS:]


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


def _table_of(
    rows: list[Row], bounds: Area | None, styles: SheetStyles, blocks_filled: bool
) -> Table:
    """Without `bounds`, the table is as large as its rows, and empty rows are skipped."""
    first, last = min(row.first for row in rows), max(row.first + len(row) - 1 for row in rows)
    area = bounds or Area(rows[0].number, first, rows[-1].number, last)
    if area.width > MAX_SIDE:
        raise too_wide(max(rows, key=lambda row: row.first + len(row)).number)
    lines = list(range(area.top, area.bottom + 1)) if bounds else [row.number for row in rows]
    prices = np.zeros((len(lines), area.width), np.int64)
    kinds = np.full(prices.shape, EMPTY, np.uint8)
    for index, row in enumerate(rows):
        start = row.first - area.left
        place = np.s_[row.number - area.top if bounds else index, start : start + len(row)]
        prices[place], kinds[place] = row.prices, row.kinds
    if bounds and styles and (kinds == EMPTY).any():
        field = shaped_field(styles, area, kinds == NUMBER)
        if field is not None:
            prices[~field], kinds[~field] = 0, BLOCK
    for row in rows:
        if not bounds or np.isin(kinds[row.number - area.top], (WORD, UNFIT)).any():
            refuse_words(row)
    blocked, gaps = kinds == BLOCK, kinds == EMPTY
    walls, ignored = Walls(np.zeros(prices.shape, np.uint8), False, False), 0
    is_conditional = False
    if styles:
        shown = styles_in(styles, lines, area.left, area.width)
        is_conditional = bool((shown & CONDITIONAL).any())
        walls, filled = walls_of(shown), coloured(shown)
        blocked |= filled & (gaps | blocks_filled)
        ignored = int(np.count_nonzero(filled & ~blocked))
    obstacles = walls.obstacles | blocked.view(np.uint8) * np.uint8(BLOCKED)
    gaps &= ~blocked
    if gaps.any() and walls.obstacles.any():
        # Some exam files leave the inside of a walled-off room empty.
        in_rooms = gaps & ~Board(prices, obstacles.copy()).swept()
        obstacles[in_rooms] |= BLOCKED
        gaps &= ~in_rooms
    if gaps.any() and not bounds:
        index, column = map(int, np.argwhere(gaps)[0])
        raise _gap_error(rows, rows[index], area.left + column)
    return Table(
        Board(prices, obstacles),
        area=area,
        is_framed=bool(styles) and is_framed(styles, area),
        is_ruled=walls.is_ruled,
        has_conditional_borders=is_conditional,
        thin_walls=walls.are_thin,
        free_cells=int(np.count_nonzero(gaps)),
        coloured_cells=ignored,
    )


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

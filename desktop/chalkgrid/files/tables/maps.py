"""Text in which each character is a cell: a map of free and blocked cells, or rows of digits."""

import re

from chalkgrid.errors import InputError
from chalkgrid.files.tables.rows import BLOCK_SIGN, at_cell

Line = tuple[int, str]
"""A row's number in the file, and its text."""

_MAX_HEADING_LINES = 5
_MAP_ROW = re.compile(r"[.#*@ \t]+")
_MOVING_AI = re.compile(r"type \w+\nheight ([0-9]+)\nwidth ([0-9]+)\nmap")
# The grid benchmarks of Moving AI also have ground, swamp, out of bounds, trees and water.
_MOVING_AI_SIGNS = {**dict.fromkeys(".GS", "1"), **dict.fromkeys("@OTW", BLOCK_SIGN)}
_SIGNS = {".": "1", **dict.fromkeys("#*@", BLOCK_SIGN)}
_LONGEST_PRICE = 10


def map_lines(lines: list[Line]) -> list[Line] | None:
    """A map as a table in which each free cell costs 1, or None for other text."""
    header = _MOVING_AI.fullmatch("\n".join(line.strip().lower() for _, line in lines[:4]))
    if header:
        return [(lines[1][0], f"{header[1]}x{header[2]}"), *_spelled(lines[4:], _MOVING_AI_SIGNS)]
    head = lines[: _MAX_HEADING_LINES + 1]
    start = next((at for at, (_, line) in enumerate(head) if _MAP_ROW.fullmatch(line)), None)
    if start is None or not any("." in line for _, line in lines[start:]):
        return None
    if any(re.search("[0-9]", line) for _, line in lines[start:]):
        return None
    return lines[:start] + _spelled(lines[start:], _SIGNS)


def digit_width(lines: list[Line]) -> int:
    """Of the rows, if the text could be rows of digits; otherwise 0."""
    width = len(lines[-1][1].strip())
    others = [at for at, (_, line) in enumerate(lines) if not _is_digits(line, width)]
    is_below_heading = others == list(range(len(others))) and len(others) <= _MAX_HEADING_LINES
    return width if width > 1 and is_below_heading and len(lines) - len(others) > 1 else 0


def must_be_digits(lines: list[Line]) -> bool:
    return digit_width(lines) > _LONGEST_PRICE


def digit_lines(lines: list[Line]) -> list[Line]:
    """A first line of another length stays whole, since it may be the size."""
    width = len(lines[-1][1].strip())
    return [
        (number, " ".join(line.strip()))
        if _is_digits(line, len(line.strip()) if at else width)
        else (number, line)
        for at, (number, line) in enumerate(lines)
    ]


def _is_digits(line: str, width: int) -> bool:
    return len(line.strip()) == width and re.fullmatch("[0-9]+", line.strip()) is not None


def _spelled(lines: list[Line], signs: dict[str, str]) -> list[Line]:
    spelling, spelled = str.maketrans(signs), []
    for number, line in lines:
        cells = "".join(line.split())
        if odd := set(cells) - signs.keys():
            column = min(map(cells.index, odd))
            cause = InputError("“{text}” is not a sign of a map.", text=cells[column])
            raise at_cell(number, column + 1, cause)
        spelled.append((number, " ".join(cells.translate(spelling))))
    return spelled

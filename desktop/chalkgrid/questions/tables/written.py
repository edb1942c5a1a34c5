"""The answers that a pupil wrote down beside the tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from math import isnan
from typing import NamedTuple

import numpy as np

from chalkgrid.language.numbers import bare_number
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.solvers.shared.judging.convention import Kind, same
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import Mask


def _whole_words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?![^\W\d_])")


_LABELS: dict[Kind, re.Pattern[str]] = {
    "max": _whole_words(
        r"max(?:imum|imal?)?|мах|макс(?:имум[а-я]*|имальн[а-я]+)?|наиб(?:ольш[а-я]+)?"
        r"|largest|greatest"
    ),
    "min": _whole_words(
        r"min(?:imum|imal?)?|мин(?:имум[а-я]*|имальн[а-я]+)?|наим(?:еньш[а-я]+)?|least|smallest"
    ),
    "count": _whole_words("count|routes|paths|путей|маршрутов|способов"),
}
_ANSWER = _whole_words("answers?|results?|ответы?|отв|итог(?:|о|и|ов[а-я]+)|результаты?")
_MINUTES = re.compile(r"\D*(\d+\s*(мин|min)|(время|time)\W+(мин|min))\b\D*")
_NUMBERING = re.compile(
    r"(задани|задач|вариант|таблиц|способ|лист|task|problem|variant|table|sheet|№)[^\W\d]*[ №#]*\d+"
    r"|^\d{1,2}[.)] "
)
_NUMBER = re.compile(r"(?<![\w.])(?:(?<![^\s=:])-)?\d+(?:[.,]\d+)?(?!\w)")
_LINE = 5
"""So many numbers in a row or a column are a border or a helper line."""
_MAX_LOOSE = 200
_NEAR = 0.3
"""A number this far from an answer, as a share of it, may be meant as one."""
_TOO_SMALL = 5
"""A number so many times less than every answer is no sum on this board."""


class WrittenAnswer(NamedTuple):
    value: float
    working: PupilWork
    cell: Cell
    is_sure: bool = True
    """False where the number may not be meant as this answer."""


Expected = Mapping[Kind, float]
_Claims = Iterator[tuple[Kind, WrittenAnswer]]


def written_answers(
    works: Sequence[PupilWork], tables: Sequence[TableCheck], expected: Expected
) -> dict[Kind, WrittenAnswer]:
    """A labelled number is an answer. So is any other that is right, and its partner in a pair."""
    labelled: list[tuple[Kind, WrittenAnswer]] = []
    loose: list[WrittenAnswer] = []
    for work in works:
        own = [table for table in tables if table.working is work]
        if not work.is_table and (sheet := _Sheet(work, own, expected)).may_hold_answers:
            labelled += sheet.labelled()
            loose += sheet.loose()
    found: dict[Kind, WrittenAnswer] = {}
    for kind, right in expected.items():
        claims = [each for named, each in labelled if named == kind]
        good = [each for each in claims if same(each.value, right)]
        bad = [each for each in claims if each not in good]
        if good:
            rivals = (e._replace(is_sure=False) for e in bad if _is_near(e.value, right))
            found[kind] = next(rivals, good[0])
        elif chosen := bad or [each for each in loose if same(each.value, right)]:
            found[kind] = chosen[0]
    spare = [e for e in loose if all(not same(e.value, each.value) for each in found.values())]
    if not found and len(expected) == 2 and (pair := _lone_pair(spare, expected)):
        kinds = sorted(expected, key=expected.__getitem__)
        return {kind: each._replace(is_sure=False) for kind, each in zip(kinds, pair, strict=True)}
    for kind in expected.keys() - found.keys():
        if guess := _unlabelled(kind, spare, found, tables, expected):
            found[kind] = guess
    return found


def heading_of(table: TableCheck) -> Kind | None:
    """What the words just above a table say that it holds."""
    work, (rows, columns) = table.working, table.placing.area(table.table.shape, margin=1)
    top = table.placing.corner[0]
    named = {
        kind
        for (row, column), text in work.words.items()
        if rows.start - 1 <= row < top and columns.start <= column < columns.stop - 1
        for kind, label in _LABELS.items()
        if label.search(text.casefold())
    }
    return named.pop() if len(named) == 1 else None


def _lone_pair(numbers: list[WrittenAnswer], expected: Expected) -> list[WrittenAnswer]:
    """Two possible answers side by side that touch no other number, the smaller first."""
    numbers = numbers[:_MAX_LOOSE]
    groups = [[other for other in numbers if _are_a_pair(each, other)] for each in numbers]
    for group in groups:
        is_lone = len(group) == groups.count(group) == 2
        if is_lone and all(_could_be_an_answer(each.value, expected) for each in group):
            return sorted(group, key=lambda each: each.value)
    return []


def _could_be_an_answer(value: float, expected: Expected) -> bool:
    """A very small number is more likely a size, a time or a serial number."""
    return isnan(value) or _TOO_SMALL * abs(value) >= min(map(abs, expected.values()))


def _unlabelled(
    kind: Kind,
    spare: list[WrittenAnswer],
    found: Mapping[Kind, WrittenAnswer],
    tables: Sequence[TableCheck],
    expected: Expected,
) -> WrittenAnswer | None:
    """A number that is not right, has no label, and yet seems to be meant as this answer."""
    mine = [table for table in tables if table.convention.kind == kind]
    others = [table for table in tables if table not in mine]
    likely = [
        each
        for each in spare
        if _nearest(each.value, expected, list(expected)) == kind
        and (_is_near(each.value, expected[kind]) or _is_read_off(each.value, mine))
        and not _is_read_off(each.value, others)
    ]
    if len(likely) == 1 and any(_are_a_pair(likely[0], each) for each in found.values()):
        return likely[0]
    if likely and (not mine or len(spare) == 1):
        return likely[0]._replace(is_sure=False)
    return None


def _is_read_off(value: float, tables: Sequence[TableCheck]) -> bool:
    return any((each.table[each.convention.answer_cells] == value).any() for each in tables)


def _are_a_pair(one: WrittenAnswer, other: WrittenAnswer) -> bool:
    distance = abs(one.cell[0] - other.cell[0]) + abs(one.cell[1] - other.cell[1])
    return one.working is other.working and distance <= 1


def _is_near(value: float, right: float) -> bool:
    return abs(value - right) <= _NEAR * abs(right)


def _nearest(value: float, expected: Expected, kinds: Sequence[Kind]) -> Kind:
    return min(kinds, key=lambda kind: abs(value - expected[kind]))


class _Sheet:
    """What stands on one sheet outside its tables."""

    def __init__(self, work: PupilWork, tables: Sequence[TableCheck], expected: Expected) -> None:
        self._work, self._expected = work, expected
        outside = np.ones(work.numbers.shape, bool)
        for table in tables:
            outside[table.placing.area(table.table.shape)] = False
        self._words = {cell: text.casefold() for cell, text in work.words.items() if outside[cell]}
        numbers = np.abs(work.numbers)
        # Zeros and huge numbers stand for walls and borders.
        ceiling = 20 * max((abs(each) for each in expected.values()), default=0)
        self._numbers: Mask = outside & ((numbers > 0) | (0 in expected.values()))
        self._numbers &= ~np.isnan(numbers) & ((numbers <= ceiling) | ~_is_round(numbers))
        self._lines = _in_lines(self._numbers) | _in_lines(self._numbers.T).T
        # A sheet with a block of its own, and no table for this board, is about another task.
        self.may_hold_answers = bool(tables) or _count_in_blocks(self._numbers) < _LINE

    def loose(self) -> Iterator[WrittenAnswer]:
        for row, column in np.argwhere(self._numbers & ~self._lines)[:_MAX_LOOSE].tolist():
            yield from self._at((row, column))
        for cell, text in self._words.items():
            yield from () if re.search(r"[^\W\d]", text) else self._at(cell)

    def labelled(self) -> _Claims:
        for cell, text in self._words.items():
            named = [kind for kind, label in _LABELS.items() if label.search(text)]
            kinds = [kind for kind in named or self._expected if kind in self._expected]
            if not kinds or not (named or _ANSWER.search(text)):
                continue
            for kind, claim in self._claims_of(cell, text, kinds):
                is_possible = _could_be_an_answer(claim.value, self._expected)
                is_time = bool(_MINUTES.fullmatch(text))
                if same(claim.value, self._expected[kind]) or (is_possible and not is_time):
                    yield kind, claim
                elif is_possible or not is_time:
                    yield kind, claim._replace(is_sure=False)

    def _claims_of(self, label: Cell, text: str, kinds: list[Kind]) -> _Claims:
        if inside := self._at(label):
            return self._labelled_within(text, kinds, inside)
        right, below, left = (self._run(label, *step) for step in ((0, 1), (1, 0), (0, -1)))
        runs = [run for run in (right, below, left) if self._has_right(run, kinds)] or [
            run for run in (right, below) if run and not self._lines[run[0].cell]
        ]
        return self._shared_out(runs[0] if runs else [], kinds)

    def _labelled_within(self, text: str, kinds: list[Kind], found: list[WrittenAnswer]) -> _Claims:
        """As in “max = 1313, min = 344”."""
        if len(kinds) == len(found) and all(_LABELS[kind].search(text) for kind in kinds):
            in_order = sorted(kinds, key=lambda kind: len(_LABELS[kind].split(text)[0]))
            return zip(in_order, found, strict=True)
        return self._shared_out(found, kinds)

    def _shared_out(self, found: list[WrittenAnswer], kinds: list[Kind]) -> _Claims:
        """Right numbers go to their kinds in any order, and the others to the nearest."""
        is_a_list, waiting, spare = len(found) > len(kinds) + 1, list(kinds), list(found)
        for kind in kinds:
            if good := next((e for e in spare if same(e.value, self._expected[kind])), None):
                waiting.remove(kind)
                spare.remove(good)
                yield kind, good
        for each in spare[: len(waiting)]:
            waiting.remove(kind := _nearest(each.value, self._expected, waiting))
            yield kind, each._replace(is_sure=not is_a_list)

    def _has_right(self, found: list[WrittenAnswer], kinds: list[Kind]) -> bool:
        return any(same(each.value, self._expected[kind]) for each in found for kind in kinds)

    def _run(self, label: Cell, down: int, right: int) -> list[WrittenAnswer]:
        """The numbers that follow a label. A long label spills over empty cells on its right."""
        cells = ((label[0] + down * n, label[1] + right * n) for n in count(1))
        first = next(cells)
        for _ in range(len(self._words[label]) // 8 + 1 if right > 0 else 0):
            first = first if self._work.text(first) else next(cells)
        found = [] if self._is_label(first) else self._at(first)
        more = takewhile(bool, ([] if self._is_label(cell) else self._at(cell) for cell in cells))
        return found and found + [each for numbers in more for each in numbers]

    def _is_label(self, cell: Cell) -> bool:
        is_word = re.search(r"[^\W\d]", self._words.get(cell, ""))
        return bool(is_word) and not self._work.errors[cell]

    def _at(self, cell: Cell) -> list[WrittenAnswer]:
        values: list[float] = []
        if min(cell) < 0 or not self._work.text(cell):
            return []
        if cell in self._words and self._work.errors[cell]:
            values = [np.nan]
        elif cell in self._words or self._numbers[cell]:
            text = self._words.get(cell) or self._work.text(cell)
            found = _NUMBER.findall(_NUMBERING.sub("", text))
            values = [float(bare_number(p) or 0) for each in found for p in self._parted(each)]
        return [WrittenAnswer(value, self._work, cell) for value in values]

    def _parted(self, text: str) -> list[str]:
        """Two answers in one cell may have been run together, as the exam's form once asked."""
        rights = [f"{each:.15g}" for each in self._expected.values() if not isnan(each)]
        if len(rights) > 1 and text.replace(",", ".") not in rights:
            for right in rights:
                for pair in (rf"({right})[.,]?(\d\d+)", rf"(\d\d+)[.,]?({right})"):
                    if found := re.fullmatch(pair, text):
                        return list(found.groups())
        return [text]


def _is_round(numbers: np.ndarray) -> Mask:
    with np.errstate(invalid="ignore"):
        return np.asarray(~np.isfinite(numbers) | (numbers % 1000 == 0) | (numbers % 1000 == 999))


def _in_lines(cells: Mask) -> Mask:
    """The cells in long runs along a row."""
    width = cells.shape[1]
    padded = np.pad(cells, ((0, 0), (0, _LINE - 1)))
    starts = np.logical_and.reduce([padded[:, at : at + width] for at in range(_LINE)])
    padded = np.pad(starts, ((0, 0), (_LINE - 1, 0)))
    return np.asarray(np.logical_or.reduce([padded[:, at : at + width] for at in range(_LINE)]))


def _count_in_blocks(cells: Mask) -> int:
    return int((cells[1:, 1:] & cells[:-1, 1:] & cells[1:, :-1] & cells[:-1, :-1]).sum())

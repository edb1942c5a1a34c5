"""The spreadsheet method in the order in which a teacher shows it. Cells are the sheet's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from chalkgrid.files.tables.formulas import cells_read, pattern
from chalkgrid.solvers.shared.judging.convention import Kind
from chalkgrid.solvers.shared.run import Cell

_MAX_PATTERNS, _MAX_CORRECTIONS, _MAX_FINISHES_VISITED = 12, 60, 12

Formulas = Mapping[Cell, str]
Action = Literal["first", "write", "fill", "rest", "correct", "finish", "answer", "opposite"]


class SheetMethod(NamedTuple):
    """A topic's table as formulas, each after those that it reads."""

    kind: Kind
    forward: bool
    plain: Formulas
    """As they would be with no walls."""
    exact: Formulas
    finishes: Sequence[Cell]
    ending: Formulas
    """Under the table. The last is the answer; there is none without a route."""


class SheetStage(NamedTuple):
    action: Action
    method: SheetMethod
    cell: Cell
    """The one in hand."""
    written: Formulas
    """An empty text clears its cell."""


def stages_of(methods: Sequence[SheetMethod]) -> Iterator[SheetStage]:
    """A second method is for the opposite extreme, and is written over the first."""
    first, *others = methods
    yield from _filling(first)
    yield from _corrections(first)
    if 1 < len(first.finishes) <= _MAX_FINISHES_VISITED:
        yield from (SheetStage("finish", first, cell, {}) for cell in first.finishes)
    yield _answer(first)
    for other in others if first.ending else ():
        changed = (cell for cell, text in other.exact.items() if text != first.exact.get(cell))
        written = {**other.exact, **dict.fromkeys(first.ending, "")}
        yield SheetStage("opposite", other, next(changed, other.finishes[0]), written)
        yield _answer(other)


def by_pattern(formulas: Formulas) -> list[dict[Cell, str]]:
    """The cells that one formula can be filled into."""
    groups: dict[str, dict[Cell, str]] = defaultdict(dict)
    for cell, formula in formulas.items():
        groups[pattern(formula, cell)][cell] = formula
    return list(groups.values())


def _filling(method: SheetMethod) -> Iterator[SheetStage]:
    groups = by_pattern(method.plain)
    # Where a formula grows from cell to cell, as a rook's does, few can be filled.
    shown = groups if len(groups) <= _MAX_PATTERNS else groups[:1]
    for group in shown:
        cell, *others = group
        reads_table = any(each in method.plain for each in cells_read(group[cell]))
        yield SheetStage("write" if reads_table else "first", method, cell, {cell: group[cell]})
        if others:
            yield SheetStage("fill", method, others[-1], group)
    if rest := {cell: text for group in groups[len(shown) :] for cell, text in group.items()}:
        yield SheetStage("rest", method, list(rest)[-1], rest)


def _corrections(method: SheetMethod) -> Iterator[SheetStage]:
    plain, exact = method.plain, method.exact
    changed = {c: exact.get(c, "") for c in {**plain, **exact} if plain.get(c) != exact.get(c)}
    stretches = [each for group in by_pattern(changed) for each in _stretches(group)]
    if len(stretches) > _MAX_CORRECTIONS:
        yield SheetStage("rest", method, next(iter(changed)), changed)
        return
    turns = {cell: turn for turn, cell in enumerate(changed)}
    for stretch in sorted(stretches, key=lambda each: turns[next(iter(each))]):
        yield SheetStage("correct", method, next(iter(stretch)), stretch)


def _stretches(group: Formulas) -> Iterator[Formulas]:
    """The cells that touch, as those along one wall do."""
    left = dict(group)
    while left:
        reached, stretch = [next(iter(left))], set()
        while reached:
            if left.pop(cell := reached.pop(), None) is not None:
                stretch.add(cell)
                reached += product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
        yield {cell: text for cell, text in group.items() if cell in stretch}


def _answer(method: SheetMethod) -> SheetStage:
    cells = [(0, 0), *method.plain, *method.ending]
    return SheetStage("answer", method, cells[-1], method.ending)

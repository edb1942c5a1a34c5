"""Wrong work is never called right, and right work is never called wrong."""

from dataclasses import replace
from random import Random

import pytest

from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.shared.board import Board
from chalkgrid.tabs.path.words.rules import BANS, SCORES
from tests.questions.tables.sheets import BEST, exam_problem, judged, price, sheet_of, table_of

READY = [
    {},
    *({"start": start} for start in ("top-right", "bottom-left", "bottom-right", "corners")),
    *({"start": start} for start in ("top", "bottom", "left", "right")),
    *({"moves": moves} for moves in ("R D RD", "R* D*", "RRD RDD")),
    *({"score": score} for score in SCORES if score != "value"),
    *({"forbid": ban} for ban in BANS if ban),
    {"moves": "R D RD", "score": "2 * value if right and down else value"},
    {"start": "bottom-left", "score": "value if value % 2 == 0 else 0"},
]
MISTAKES = [
    "extreme",
    "left_out",
    "no_price",
    "next_price",
    "zero_border",
    "number",
    "error",
    "empty",
    "wall",
]


def with_mistake(problem, kind, mistake, cells):
    opposite = BEST["min" if kind == "max" else "max"]
    if mistake == "wall":
        walls = problem.board.obstacles.copy()
        for cell in cells:
            walls[cell] = 0
        return table_of(replace(problem, board=Board(problem.board.prices, walls)), kind)

    def slip(cell, ways, right):
        own = price(problem, cell)
        wrong = {
            "extreme": opposite(ways.values()),
            "left_out": next(iter(ways.values())),
            "no_price": right - own,
            "next_price": right - own + price(problem, (cell[0], cell[1] - 1)),
            "zero_border": own if len(ways) == 1 else right,
            "number": right + 1,
        }
        return wrong.get(mistake, right) if cell in cells else right

    table = table_of(problem, kind, slip)
    spoilt = {"error": "#REF!", "empty": ""}
    return table | {cell: spoilt[mistake] for cell in cells if mistake in spoilt}


def planted(random, mistake, share):
    """A problem, and its two tables, of which one differs from the right one."""
    while True:
        problem, kind = exam_problem(random), random.choice(["max", "min"])
        tables = {each: table_of(problem, each) for each in BEST}
        # An empty cell is a mistake only where a later cell is filled.
        inner = [cell for cell in tables[kind] if cell != (0, 0) and max(cell) < 6]
        free = inner if mistake == "empty" else list(tables[kind])[1:]
        cells = set(random.sample(free, max(1, int(share * len(free)))))
        table = with_mistake(problem, kind, mistake, cells)
        is_read = mistake != "empty" or any(problem.board.obstacles[cell] < 3 for cell in cells)
        shown = {cell: table.get(cell) for cell in tables[kind]}
        if shown not in tables.values() and is_read:
            return problem, list((tables | {kind: table}).values())


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_one_of_two_tables_is_never_right_or_partial(mistake):
    random = Random(mistake)
    for share in (0, 0, 0.3, 0.9):
        problem, tables = planted(random, mistake, share)
        allowed = ("wrong",) if mistake in ("wall", "error") and not share else ("wrong", "look")
        assert judged(problem, sheet_of(problem, tables)).standing in allowed, (share, tables)


@pytest.mark.parametrize("followed", READY, ids=str)
def test_right_tables_are_never_wrong_under_other_rules(followed):
    random = Random(str(followed))
    for asked in ({}, random.choice(READY)):
        problem = exam_problem(random, **followed)
        work = sheet_of(problem, [table_of(problem, kind) for kind in BEST])
        found = judged(replace(problem, rules=Rules().given(asked)), work)
        assert found.standing != "wrong", asked
        if found.fit:
            fitting = replace(problem, rules=Rules().given(found.fit.flags))
            assert judged(fitting, work).standing in ("right", "partial")

"""Work that is easily misjudged: tables from the finish, headings, borders and broken programs."""

from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import get_args

import openpyxl
import pytest

from chalkgrid.cli import main
from chalkgrid.files.tables.choices import Choices
from chalkgrid.questions.marking.words import brief
from chalkgrid.questions.tables.report import WorkReport
from chalkgrid.questions.verdict import REASONS, Reason
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.path.marking import mark_workbook
from tests.questions.tables.sheets import (
    BEST,
    answer_of,
    exam_problem,
    judged,
    price,
    sheet_of,
    table_of,
    table_to_the_finish,
)
from tests.solvers.path.boards import starts_of
from tests.support import answer_json

PROBLEM = exam_problem(Random(5))
TABLES = {kind: table_of(PROBLEM, kind) for kind in BEST}
MOST, LEAST = (answer_of(PROBLEM, kind) for kind in BEST)
PRICES = [[1, 8, 8, 4], [10, 1, 1, 3], [1, 3, 12, 2], [2, 3, 5, 6]]
MINIMA = [[1, 9, 17, 21], [11, 10, 11, 14], [12, 13, 23, 16], [14, 16, 21, 22]]


def with_inner_corners():
    walls = PROBLEM.board.obstacles * 0
    for row, column in ((2, 4), (4, 2), (5, 5)):
        walls[row, column - 1] |= 1
        walls[row - 1, column] |= 2
    # With no dead end, the table would also be one from the opposite corner.
    walls[5, 3] |= 3
    walls[4, 3] |= 2
    return replace(PROBLEM, board=Board(PROBLEM.board.prices, walls))


@pytest.mark.parametrize(
    ("rules", "condition"),
    [
        ({"start": "corners"}, "may start in any corner cell"),
        (
            {"start": "corners", "runs": "3"},
            "may start in any corner cell and travels in 3 runs from different starts",
        ),
        (
            {"start": "top", "moves": "R D"},
            "may start anywhere in the top row and travels moving right, down",
        ),
        ({"start": "bottom-left"}, "starts at the bottom left"),
    ],
    ids=str,
)
def test_the_written_answers_tell_the_start_of_a_table_from_the_finish(rules, condition):
    problem = with_inner_corners()
    followed = replace(problem, rules=Rules().given(rules))
    tables = {kind: table_to_the_finish(followed, kind) for kind in BEST}
    totals = {kind: sorted(tables[kind][cell] for cell in starts_of(followed)) for kind in BEST}
    runs = followed.rules.runs
    answers = f"Ответ: {sum(totals['max'][-runs:])} {sum(totals['min'][:runs])}"
    found = judged(problem, sheet_of(problem, tables.values(), {(0, 10): answers}))
    assert (found.standing, found.fit.flags) == ("look", rules)
    assert WorkReport(found).told() == f"Right, if the robot {condition}."


@pytest.mark.parametrize("fill", [table_of, table_to_the_finish])
def test_no_rules_excuse_answers_that_none_give(fill):
    tables = [fill(PROBLEM, kind) for kind in BEST]
    labelled = {(0, 10): f"Ответ: {MOST + 11} {LEAST + 13}"}
    assert judged(PROBLEM, sheet_of(PROBLEM, tables, labelled)).standing == "wrong"
    for factor in (1, 2):
        bare = {(0, 10): factor * MOST + 11, (0, 11): factor * LEAST + 13}
        found = judged(PROBLEM, sheet_of(PROBLEM, tables, bare))
        assert (found.standing, found.fit) == ("look", None)


@pytest.mark.parametrize(
    ("kinds", "headings", "standing"),
    [
        (["max", "max"], ["максимум", "минимум"], "wrong"),
        (["min", "max"], ["максимум", "минимум"], "wrong"),
        (["max", "min"], ["максимум", "минимум"], "right"),
        (["max", "min"], ["", "максимум"], "right"),
        (["max", "max"], ["", ""], "partial"),
        (["min"], ["максимум"], "look"),
    ],
    ids=str,
)
def test_a_table_is_held_to_its_heading(kinds, headings, standing):
    extra = {(9 * number, 0): text for number, text in enumerate(headings)}
    found = judged(PROBLEM, sheet_of(PROBLEM, [TABLES[kind] for kind in kinds], extra))
    verdict = WorkReport(found).verdict()
    assert (verdict.standing, verdict.reason == "opposite") == (standing, standing == "wrong")


def test_zero_for_a_missing_neighbour_is_a_mistake_at_the_border():
    def slip(cell, _, right):
        return right if min(cell) else price(PROBLEM, cell)

    def formula(cell, row):
        left, up = cell_name((row - 1, cell[1])), cell_name((row - 2, cell[1] + 1))
        return f"=Prices!A1+MIN({left if cell[1] else up},{up if min(cell) else 0})"

    work = sheet_of(PROBLEM, [table_of(PROBLEM, "min", slip)], {(0, 10): "мин 301"}, formula)
    report = WorkReport(judged(PROBLEM, work))
    assert (report.verdict().standing, report.verdict().reason) == ("wrong", "border")
    assert report.data()["answers"][1]["shown"] == 301


def small_work(last, extra=None):
    problem = PathProblem(Board.of(PRICES))
    table = {(r, c): total for r, row in enumerate(MINIMA) for c, total in enumerate(row)}
    return WorkReport(judged(problem, sheet_of(problem, [table | {(3, 3): last}], extra)))


def test_one_odd_cell_in_a_small_table_is_its_mistake():
    verdict = small_work(23).verdict()
    assert (verdict.standing, verdict.cell) == ("wrong", (3, 3))


@pytest.mark.parametrize("extra", [None, {(0, 7): "min = 22"}, {(0, 7): 22}], ids=str)
def test_work_that_charges_the_start_unasked_is_expected_to(extra):
    report = small_work(22, extra)
    assert report.verdict().is_right
    assert report.data()["answers"] == [{"kind": "min", "expected": 22, "shown": 22}]


@pytest.mark.parametrize(
    ("ending", "verdict"), [("print(t[4][4])", "look"), ("print(t[3][3])\ninput()", "right")]
)
def test_a_program_that_breaks_off_must_have_printed_its_answer(tmp_path, ending, verdict):
    board, program = tmp_path / "board.txt", tmp_path / "program.py"
    board.write_text("\n".join(" ".join(map(str, row)) for row in PRICES))
    program.write_text(
        f"a = {PRICES}\n"
        "t = [[0] * 4 for _ in range(4)]\n"
        "for i in range(4):\n"
        "    for j in range(4):\n"
        "        ways = ([t[i - 1][j]] if i else []) + ([t[i][j - 1]] if j else [])\n"
        f"        t[i][j] = a[i][j] + min(ways, default=0)\n{ending}\n"
    )
    found = answer_json("check", "path", board, "--count-start", "--program", program)
    assert found["error"] and found["verdict"] == verdict


@pytest.mark.parametrize(
    ("inner", "verdict", "reason"),
    [
        ("={price}+MIN({left},{above})", "right", None),
        ("10", "right", None),
        ("={price}+MAX({left},{above})", "wrong", "extreme"),
    ],
)
def test_a_workbook_saved_without_values_is_worked_out(tmp_path, capsys, inner, verdict, reason):
    book = openpyxl.Workbook()
    for row in PRICES:
        book.active.append(row)
    for row, column in product(range(4), repeat=2):
        price, place = cell_name((row, column)), (row + 6, column)
        left, above = cell_name((row + 6, max(0, column - 1))), cell_name((row + 5, column))
        edge = f"={price}+{above}" if row else f"={price}+{left}" if column else f"={price}"
        formula = inner if (row, column) == (1, 1) else "={price}+MIN({left},{above})"
        filled = formula.format(price=price, left=left, above=above)
        book.active[cell_name(place)] = 10 if filled == "10" else filled if row and column else edge
    book.save(tmp_path / "Ann.xlsx")
    checked = answer_json("check", "path", tmp_path / "Ann.xlsx", "--count-start")
    (table,) = checked["tables"]
    assert (checked["verdict"], (table["first_wrong"] or {}).get("reason")) == (verdict, reason)
    assert checked["answers"][0]["expected"] == MINIMA[-1][-1]
    assert answer_json("mark", tmp_path, "--count-start")["pupils"][0]["verdict"] == verdict
    assert main(["mark", str(tmp_path), "--count-start"]) == 0
    assert ("B8 has a number, not a formula" in capsys.readouterr().out) == (inner == "10")


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("=VLOOKUP(1,A1:B2,2)", "VLOOKUP in Sheet!B8 is no function"),
        ("=SUM(F1:DA101)", "Sheet!B8 is past a limit"),
    ],
)
def test_a_formula_that_cannot_be_worked_out_is_named(tmp_path, capsys, formula, cause):
    """The typed numbers round it would make a table with a gap, which is a mistake."""
    book = openpyxl.Workbook()
    for row in [*PRICES, [], [], *MINIMA]:
        book.active.append(row)
    book.active["B8"] = formula
    book.save(tmp_path / "Ann.xlsx")
    for command in (["check", "path", str(tmp_path / "Ann.xlsx")], ["mark", str(tmp_path)]):
        main([*command, "--count-start"])
        said = " ".join(capsys.readouterr().out.split())
        assert "look at it" in said.lower() and cause in said


def test_a_lucky_table_of_what_was_not_asked_has_a_row_of_marks(tmp_path):
    book = openpyxl.Workbook()
    for row in ([1, 2], [3, 4], [], ["=A1", "=A4+B1"], ["=A4+A2", "=B2+B4"]):
        book.active.append(row)
    book.save(tmp_path / "Ann.xlsx")

    def row_for(kind):
        ruling = partial(replace, exam=True)
        return brief(mark_workbook(ruling, Choices(), [kind], tmp_path / "Ann.xlsx", unreported))

    assert (row_for("min"), row_for("max")) == ("", "look at it")


def test_every_reason_has_its_words():
    assert {"", *REASONS} == set(get_args(Reason))

"""The table that pupils write, against a brute force over every route."""

import io
import re

import openpyxl
import pytest
from hypothesis import given

from chalkgrid.cli import main
from chalkgrid.files.tables.solved import write_solved
from chalkgrid.files.tables.workbooks import read_workbook
from chalkgrid.solvers.path.board import UNIT, Board
from chalkgrid.solvers.path.counting import route_count
from chalkgrid.solvers.path.forward import forward_totals
from chalkgrid.solvers.path.problem import PathProblem
from tests.files.tables.books import xlsx
from tests.solvers.path.boards import brute_force, problems, walks
from tests.support import solve_json

# The cell with 50 has walls to its right and below, so a robot may end there.
CORNERED = [[1, (50, "RB"), 3], [4, 5, 6]]


def worked_out(sheet, name):
    """A cell's value, from its formula alone."""
    value = sheet[name].value
    if not isinstance(value, str):
        return value
    formula = re.sub(
        r"D(\d+):D(\d+)",
        lambda m: ",".join(f"D{n}" for n in range(int(m[1]), int(m[2]) + 1)),
        value[1:],
    )
    cells = {each: worked_out(sheet, each) for each in re.findall(r"[A-Z]\d+", formula)}
    return eval(formula, {"MAX": lambda *each: max(each), "MIN": lambda *each: min(each)}, cells)


@given(problems())
def test_the_forward_table_and_the_number_of_routes(problem):
    board, sums, routes = problem.board, {}, 0
    for walk, goes_on in walks(board, ((0, 0),)):
        paid = walk if problem.count_start or problem.exam else walk[1:]
        sums.setdefault(walk[-1], []).append(sum(int(board.prices[cell]) for cell in paid))
        routes += not goes_on if problem.exam else walk[-1] == (board.rows - 1, board.columns - 1)
    totals, best = forward_totals(problem), max if problem.maximize else min
    assert {cell: totals[cell] for cell in sums} == {
        cell: best(each) for cell, each in sums.items()
    }
    assert route_count(problem) == routes


@given(problems(4))
def test_the_workbooks_formulas_give_its_saved_values_and_the_answer(problem):
    data = write_solved(problem)
    formulas, values = (
        openpyxl.load_workbook(io.BytesIO(data), data_only=only).active for only in (False, True)
    )
    for cell in (cell for row in formulas.iter_rows() for cell in row if cell.data_type == "f"):
        assert worked_out(formulas, cell.coordinate) == pytest.approx(
            values[cell.coordinate].value, abs=1e-5
        )
    answers = [row[3] for row in values.values if row[0] == "Answer"]
    cost, _ = brute_force(problem)
    if cost is None:
        assert not answers
    else:
        start = int(problem.board.prices[0, 0]) * (problem.count_start or problem.exam)
        assert answers[0 if problem.maximize else -1] == pytest.approx((cost + start) / UNIT)


def test_a_solved_workbook_opens_as_its_problem_and_a_huge_one_is_refused(tmp_path, capsys):
    (tmp_path / "a.xlsx").write_bytes(xlsx(A=CORNERED))
    assert main(["export", str(tmp_path / "a.xlsx"), str(tmp_path / "b.xlsx"), "--solved"]) == 0
    before, after = (read_workbook((tmp_path / name).read_bytes()) for name in ("a.xlsx", "b.xlsx"))
    assert (after.board, after.has_more) == (before.board, True)
    (tmp_path / "big.txt").write_text(("7 " * 101 + "\n") * 100)
    assert main(["export", str(tmp_path / "big.txt"), str(tmp_path / "c.xlsx"), "--solved"]) == 2
    assert "at most 10,000 cells" in capsys.readouterr().err


def test_the_table_on_the_command_line(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx(A=CORNERED))
    answer = solve_json("path", tmp_path / "a.xlsx", "--exam", "--table")
    assert (answer["table"], answer["routes"]) == ([[1, 51, None], [5, 10, 16]], "2")


def test_a_workbook_keeps_the_chosen_rules_and_both_answers_are_said(launch, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx(A=CORNERED))
    driver = launch("path")
    driver.lay(PathProblem(Board.of([[1, 2]]), exam=True))
    driver.finish()
    assert "bottom right" not in driver.text("result_detail")
    driver.tab.document.store(driver.tab.problem, None)
    driver.open(tmp_path / "a.xlsx")
    assert driver.finish() == "Maximum 51, minimum 16"
    assert "at the bottom right: 16 and 16" in driver.text("result_detail")

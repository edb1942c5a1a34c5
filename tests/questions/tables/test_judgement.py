"""The verdict on a pupil's whole work: the samples, written answers and the pupil's own rules."""

import shlex
from argparse import ArgumentParser
from dataclasses import replace
from random import Random

import openpyxl
import pytest

from chalkgrid.commands import check
from chalkgrid.questions.tables.report import WorkReport
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.squares import column_name
from tests.questions.tables.sheets import answer_of, exam_problem, judged, price, sheet_of, table_of
from tests.support import PUBLIC_SAMPLES, SAMPLES, answer_json

PROBLEM = exam_problem(Random(5))
TABLES = {kind: table_of(PROBLEM, kind) for kind in ("max", "min")}
MOST, LEAST = (answer_of(PROBLEM, kind) for kind in TABLES)


def checked(path, flags=""):
    check.add_arguments(parser := ArgumentParser())
    return check.answer(parser.parse_args([str(path), "--exam", *shlex.split(flags)])).data


def sample(name, flags=""):
    return checked(SAMPLES / f"{name}.xlsx", flags)


@pytest.mark.parametrize(
    ("name", "verdict", "shown"),
    [
        ("class/right", "right", [1313, 344]),
        ("class/only-minimum", "partial", [None, 344]),
        ("class/maximum-twice", "partial", [1313, None]),
        ("class/answer-from-far-corner", "wrong", [1313, 519]),
        ("class/start-not-charged", "wrong", [1233, 264]),
        ("class/prices-one-column-off", "look", [1313, None]),
        ("class/adds-the-other-table", "look", [1313, None]),
        ("class/half-unexplained", "look", [1313, None]),
        ("class/only-counts", "look", [None, None]),
        ("workings/date-format", "right", [1313, 344]),
    ],
)
def test_the_work_of_a_class(name, verdict, shown):
    found = sample(name)
    assert (found["verdict"], found["right"], found["fits"]) == (verdict, verdict == "right", None)
    assert [tuple(each.values()) for each in found["answers"]] == [
        ("max", 1313, shown[0]),
        ("min", 344, shown[1]),
    ]


def test_the_formula_tells_the_kind_of_a_table_that_errors_have_emptied():
    spoilt = sample("workings/early-error", "--maximize")["tables"][-1]
    assert (spoilt["kind"], spoilt["first_wrong"]["expected"]) == ("min", 196)


def test_the_teacher_says_what_is_asked():
    assert sample("class/only-minimum", "--ask min")["verdict"] == "right"
    counted = sample("class/only-counts", "--ask count --finish bottom-right")
    assert (counted["verdict"], counted["answers"][0]["shown"]) == ("right", 2184)


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        ("other-start-corner", ["--start", "bottom-left"]),
        ("other-score-rule", ["--score", "value * (value % 2)"]),
        ("several-starts", ["--start", "corners"]),
        ("compulsory-cell", ["--through", "C3"]),
    ],
)
def test_work_under_other_rules_is_not_accused(name, fits):
    found = sample(f"workings/{name}")
    assert (found["verdict"], found["fits"], found["tables"]) == ("look", fits, [])
    assert [each["right"] for each in sample(f"workings/{name}", shlex.join(fits))["tables"]] == [
        True
    ]


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("left-out-called-extreme", {"sheet_cell": "E17", "reason": "left_out"}),
        ("wrong-price-on-one-step", {"sheet_cell": "A24", "found": 36, "expected": 112}),
        ("early-error", {"sheet_cell": "B26", "reason": "error"}),
        ("late-error", {"sheet_cell": "H32", "reason": "error"}),
        ("count-off-by-ten", {"sheet_cell": "Z54", "expected": 126410606437752}),
    ],
)
def test_the_first_mistake(name, mistake):
    found = sample(f"workings/{name}")
    assert found["verdict"] == "wrong"
    assert found["tables"][-1]["first_wrong"].items() >= mistake.items()


@pytest.mark.parametrize("task", ["109", "162", "170", "184", "195"])
def test_the_published_solutions(task):
    path = PUBLIC_SAMPLES / "solutions" / f"{task}.xls"
    if not path.exists():
        pytest.skip("the public samples are not here")
    lines = (PUBLIC_SAMPLES / "collection" / "keys.tsv").read_text("utf-8").splitlines()
    _, _, flags, key = next(line.split("\t") for line in lines if line.startswith(f"{task}\t"))
    most, least = map(int, key.split())
    # Two of them overwrite the maxima with the minima.
    expected = ("partial", [None, least]) if task in ("184", "195") else ("right", [most, least])
    for words in (flags, shlex.join(checked(path)["fits"] or [])):
        found = checked(path, words)
        assert (found["verdict"], [each["shown"] for each in found["answers"]]) == expected


@pytest.mark.parametrize(
    ("notes", "verdict"),
    [
        ([["Ответ:", MOST, LEAST]], "right"),
        ([["Ответ:", LEAST, MOST]], "right"),
        ([[f"Ответ: {MOST} {LEAST}"]], "right"),
        ([[f"{MOST}{LEAST}"]], "right"),
        ([[f"{MOST}; {LEAST}"]], "right"),
        ([["max", "min"], [MOST, LEAST]], "right"),
        ([[MOST, "max", LEAST, "min"]], "right"),
        ([["Максимальная сумма", "", "", MOST]], "right"),
        ([[f"min = {LEAST}, max = {MOST}"]], "right"),
        ([[MOST], [], [18, 2025]], "right"),
        ([["Задание 18, максимум"], [], ["Вариант", 7]], "partial"),
        ([["max", 1000000], ["min", LEAST]], "partial"),
        ([["Ответ:", MOST + 1, LEAST]], "wrong"),
        ([[f"Ответ: {MOST} {LEAST + 9}"]], "wrong"),
        ([["макс", LEAST], ["мин", MOST]], "wrong"),
        ([[f"min = {MOST}, max = {LEAST}"]], "wrong"),
        ([["МАКС"], [MOST - 30]], "wrong"),
        ([["max", "#VALUE!"]], "wrong"),
        ([[MOST - 30, LEAST]], "wrong"),
        ([[f"{MOST - 30}{LEAST}"]], "wrong"),
        ([[MOST - 30]], "look"),
        ([["Максимов 11 А"], ["Максим 11"], ["Минаев 11"], ["Ответственный 300"]], "partial"),
        ([["20 мин"], ["решал 15 мин"], ["время, мин", 15]], "partial"),
        ([[f"{LEAST} мин"], [f"{MOST} макс"]], "right"),
        ([["Макс 11"]], "look"),
        ([["наименьшая сумма", LEAST + 9]], "wrong"),
        ([["max", MOST], [], ["max", MOST - 30]], "look"),
    ],
    ids=str,
)
def test_answers_written_beside_a_table_of_minima(notes, verdict):
    extra = {(r + 2, c + 9): text for r, row in enumerate(notes) for c, text in enumerate(row)}
    assert judged(PROBLEM, sheet_of(PROBLEM, [TABLES["min"]], extra)).standing == verdict


def test_answers_on_a_sheet_of_words_alone(tmp_path):
    book = openpyxl.load_workbook(SAMPLES / "class" / "right.xlsx", data_only=True)
    book.create_sheet("Ответ")["A1"] = "Ответ: 1313 519"
    book.save(tmp_path / "work.xlsx")
    found = checked(tmp_path / "work.xlsx")
    assert (found["verdict"], found["answers"][1]["shown"]) == ("wrong", 519)


def test_borders_titles_copies_and_other_sheets_change_nothing():
    extra = {(0, 0): "max", (0, 1): "Таблица 1", (10, 0): "min"}
    extra |= {(1, c): -99999 for c in range(8)} | {(10, c): 99999 for c in range(1, 8)}
    extra |= {(r, 0): r - 1 for r in range(2, 9)} | {(r, 0): 99999 for r in range(11, 18)}
    extra |= {(r + 2, c + 10): price(PROBLEM, (r, c)) for r in range(7) for c in range(7)}
    example = [(1, 8, 8, 4), (10, 1, 1, 3), (1, 3, 12, 2), (), ("Ответ", 41, 22)]
    other = PupilWork(tuple(tuple(map(str, row)) for row in example), "Example")
    assert judged(PROBLEM, other, sheet_of(PROBLEM, TABLES.values(), extra)).standing == "right"


def test_a_large_block_that_is_not_understood_is_looked_at():
    random = Random(1)
    noise = {cell: random.randint(100, 900) for cell in TABLES["max"]}
    assert judged(PROBLEM, sheet_of(PROBLEM, [*TABLES.values(), noise])).standing == "look"


def test_answers_without_working_are_looked_at():
    found = judged(PROBLEM, PupilWork((("Ответ", str(MOST), str(LEAST)),)))
    assert (found.standing, found.score) == ("look", None)


def test_a_table_of_maxima_gives_half_the_score_and_the_rest_is_named():
    verdict = WorkReport(judged(PROBLEM, sheet_of(PROBLEM, [TABLES["max"]]))).verdict()
    assert (verdict.score, verdict.told) == (0.5, "The maximum is right. The minimum is not shown.")


def filled_with(template):
    def formula(cell, row):
        column = column_name(cell[1] + 2)
        own, left = f"Prices!{column}{cell[0] + 2}", f"{column_name(cell[1] + 1)}{row}"
        before = f"Prices!{column_name(cell[1] + 1)}{cell[0] + 2}", f"Prices!{column}{cell[0] + 1}"
        return template.format(*before, own=own, left=left, up=f"{column}{row - 1}")

    return formula


@pytest.mark.parametrize(
    ("rules", "formula"),
    [
        (
            {"score": "2 * value if value % 3 == 0 else value"},
            "=MAX({left},{up})+IF(MOD({own},3)=0,2*{own},{own})",
        ),
        ({"score": "value // 3"}, "=ЦЕЛОЕ({own}/3)+МАКС({left};{up})"),
        ({"score": "value - 15 if down else value - 10"}, "=MAX({left}-10,{up}-15)+{own}"),
        ({"score": "value + previous % 5"}, "=MAX({left}+MOD({0},5),{up}+MOD({1},5))+{own}"),
        ({"forbid": "value % 10 == 7"}, "=ЕСЛИ(ОСТАТ({own};10)=7;-100000;МАКС({left};{up})+{own})"),
    ],
)
def test_the_rule_is_read_from_the_pupils_formula(rules, formula):
    followed = replace(PROBLEM, rules=Rules().given(rules))
    table = table_of(followed, "max")
    found = judged(PROBLEM, sheet_of(followed, [table], formula=filled_with(formula)))
    assert found.standing == "look" and found.fit
    assert table_of(replace(PROBLEM, rules=Rules().given(found.fit.flags)), "max") == table


@pytest.mark.parametrize("formula", [None, "=MAX({left},{up})+{own}*(1+ISNUMBER(FIND(7,{own})))"])
def test_a_rule_that_cannot_be_stated_is_looked_at(formula):
    def sevens_twice(cell, _, right):
        return right + price(PROBLEM, cell) * ("7" in str(price(PROBLEM, cell)))

    table = table_of(PROBLEM, "max", sevens_twice)
    found = judged(PROBLEM, sheet_of(PROBLEM, [table], formula=formula and filled_with(formula)))
    assert (found.standing, found.fit) == ("look", None)


@pytest.mark.parametrize("rules", [{}, {"start": "bottom-left"}])
def test_a_forgotten_wall_is_wrong_under_any_rules(rules):
    problem = exam_problem(Random(2), 10, **rules)
    careless = replace(problem, board=Board(problem.board.prices))
    work = sheet_of(problem, [table_of(careless, kind) for kind in TABLES])
    verdict = WorkReport(judged(replace(problem, rules=Rules()), work)).verdict()
    assert (verdict.standing, verdict.reason) == ("wrong", "wall")


def test_every_table_of_a_program_counts():
    board, program = (SAMPLES / "workings" / name for name in ("18.txt", "two-tables.py.txt"))
    found = answer_json("check", "path", board, "--exam", "--program", program)
    right, wrong = sorted(found["tables"], key=lambda table: table["kind"])
    assert (found["verdict"], right["right"], wrong["name"]) == ("wrong", True, "mn")
    assert (wrong["first_wrong"]["cell"], wrong["first_wrong"]["line"]) == ([2, 3], 13)


def test_a_right_table_counts_although_the_sum_of_several_runs_stands_in_no_cell():
    found = sample("workings/several-starts", "--start corners --runs 3 --ask min")
    assert found["verdict"] == "right"
    assert found["answers"] == [{"kind": "min", "expected": 1326, "shown": None}]

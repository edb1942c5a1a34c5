"""The sheet's formulas, against Gnumeric, and at their limits."""

import subprocess
from random import Random

import openpyxl
import pytest

from chalkgrid.files.tables.calculator import Calculator
from chalkgrid.files.tables.formulas import FUNCTIONS, in_english, localized, shifted
from chalkgrid.language import set_language
from chalkgrid.solvers.shared.judging.working import PupilWork
from tests.support import require_program

SIDE = 4
SHAPES = (
    "{0}+{1}",
    "{0}-{1}",
    "{0}*{1}",
    "({0})/({1})",
    "-({0})",
    "({0})^2",
    "({0}+{1})*{2}",
    "MAX({0},{1})",
    "MIN({0},{1},{2})",
    "MAX({range})",
    "MIN({range},{0})",
    "SUM({range})",
    "AVERAGE({range})",
    "COUNT({range})",
    "PRODUCT({0},{1})",
    'COUNTIF({range},">3")',
    "LARGE({range},2)",
    "SMALL({range},2)",
    "ABS({0})",
    "INT({0})",
    "SIGN({0})",
    "TRUNC({0})",
    "MOD({whole},{cell})",
    "QUOTIENT({whole},{cell})",
    "POWER({0},2)",
    "SQRT(ABS({0}))",
    "ROUND({cell}/7,1)",
    "ROUNDUP({cell}/7,0)",
    "ROUNDDOWN({cell}/7,1)",
    "IF({cell}>{whole},{0},{1})",
    "IF({cell}<>{whole},{0},{1})",
    "IF(AND({cell}>0,{whole}<=5),{0},{1})",
    "IF(OR({cell}=2,NOT({whole}>=3)),{0},{1})",
    "IF(ISEVEN({cell}),{0},{1})",
    "IF(ISODD({cell}),{0},{1})",
    "IF(ISBLANK(F9),{0},{1})",
    "IF(ISNUMBER({cell}),{0},{1})",
    "IFERROR({0}/{cell},{1})",
    "({cell}>3)*{0}",
    "F9+{0}",
)


def random_formula(random, depth):
    cell = random.choice(["{}{}", "${}{}", "{}${}"]).format(
        random.choice("ABCD"), random.randint(1, SIDE)
    )
    if not depth:
        return random.choice([cell, cell, str(random.randint(0, 9)), "2.5"])
    return random.choice(SHAPES).format(
        *(random_formula(random, random.randrange(depth)) for _ in range(3)),
        cell=cell,
        whole=random.randint(-5, 9),
        range=f"A1:{random.choice('BCD')}{random.randint(2, SIDE)}",
    )


def worked_out(formula, prices=(("4", "7"), ("2", "5"))):
    calculator = Calculator([PupilWork(prices)])
    calculator.write({(9, 0): formula})
    return calculator.texts([(9, 0)])[9, 0]


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
@pytest.mark.parametrize("seed", range(3))
def test_random_formulas_have_gnumerics_values(tmp_path, seed):
    assert all(f"{name}(" in "".join(SHAPES) for name in FUNCTIONS)
    random, book = Random(seed), openpyxl.Workbook()
    prices = [[random.randint(-3, 9) for _ in range(SIDE)] for _ in range(SIDE)]
    formulas = {(row, 0): "=" + random_formula(random, 3) for row in range(10, 510)}
    for row in prices:
        book.active.append(row)
    for (row, column), formula in formulas.items():
        book.active.cell(row + 1, column + 1, formula)
    book.save(tmp_path / "in.xlsx")
    command = [require_program("ssconvert"), "--recalc", "in.xlsx", "out.xlsx"]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    theirs = openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True).active
    calculator = Calculator([PupilWork(tuple(tuple(map(str, row)) for row in prices))])
    set_language("ru")
    calculator.write({cell: in_english(localized(text), True) for cell, text in formulas.items()})
    for cell, value in zip(formulas, calculator.values(formulas), strict=True):
        expected = theirs.cell(cell[0] + 1, 1).value
        if not isinstance(expected, str):
            expected = pytest.approx(expected, rel=1e-9, abs=1e-9)
        assert value == expected, formulas[cell]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("=A10", "#CIRC!"),
        ("=2A1", "#ERROR!"),
        ("=MAX(A1,", "#ERROR!"),
        ("=A1:B2", "#VALUE!"),
        ('=WEBSERVICE("x")', "#NAME?"),
        ("=[other.xlsx]Sheet1!A1", "#ERROR!"),
        ('=REPT("a",10^9)', "#NAME?"),
        ("=SUM(B1:CW100)", "12"),
        ("=SUM(B1:CW101)", "#LIMIT!"),
        ("=" + "1+" * 199 + "1", "200"),
        ("=" + "1+" * 199 + "11", "#LIMIT!"),
        ("=" + "(" * 31 + "1" + ")" * 31, "1"),
        ("=" + "(" * 32 + "1" + ")" * 32, "#LIMIT!"),
    ],
    ids=lambda each: each[:20],
)
def test_what_is_wrong_or_past_a_limit_shows_in_its_cell(formula, shown):
    assert worked_out(formula) == shown


def test_any_typed_text_gives_a_value_or_an_error():
    random = Random(1)
    words = "A1", "B2:C3", "МАКС(", "IF(", "1E999", "SUM("
    pieces = [*"()(),;:+-*/^%&<>=$!#'\". 019AZя{}[]@", *words]
    for _ in range(3000):
        typed = "=" + "".join(random.choices(pieces, k=random.randint(0, 7)))
        shown = worked_out(shifted(in_english(typed), 1, -1))
        assert shown not in ("nan", "inf", "-inf"), typed


def test_filling_shifts_what_has_no_dollar():
    assert shifted("=A1+$A1+A$1+SUM($A$1:B2)", 2, 1) == "=B3+$A3+B$1+SUM($A$1:C4)"

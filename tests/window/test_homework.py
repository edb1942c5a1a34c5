"""Tasks are set, solved and marked through the window. The right answers are worked out here."""

import json
import shutil
from dataclasses import replace
from functools import cache
from itertools import permutations
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog

from chalkgrid.questions.homework import giving
from chalkgrid.questions.homework.files import name_key, read_homework, safe_stem
from chalkgrid.solvers.circuit.examples import labs
from chalkgrid.solvers.circuit.examples import textbook as examples
from chalkgrid.solvers.kings.problem import Journey, Weighing
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.path.words.rules import FOUR
from chalkgrid.window.lessons.task_setter import question_on
from tests.levels import level
from tests.support import SAMPLES, answer_json, chalkgrid
from tests.window.homework import Pupil, add_task, give_out, routes_on

PATH = PathProblem(Board.of([[0, 3, 5], [4, 9, 2], [1, 7, 0]]))
FROZEN = SAMPLES / "version-2" / "homework"


@pytest.fixture(autouse=True)
def _few_variants(monkeypatch):
    monkeypatch.setattr(giving, "VARIANTS", 6)


def queens_for(problem):
    """The cells of one solution, without the queens that are given."""
    size, pins = problem["size"], {tuple(pin) for pin in problem["pins"]}
    for rows in permutations(range(1, size + 1)):
        queens = set(enumerate(rows, 1))
        diagonals = {c + r for c, r in queens}, {c - r for c, r in queens}
        is_allowed = pins <= queens and not queens & {*map(tuple, problem["blocks"])}
        if is_allowed and all(len(each) == size for each in diagonals):
            return [(size - row, column - 1) for column, row in sorted(queens - pins)]
    raise AssertionError("the variant has no solution")


def table_for(problem):
    return [[routes_on(problem, (row, column))[0][0] for column in range(3)] for row in range(3)]


def paths_on(problem):
    @cache
    def paths(x, y):
        if min(x, y) < 1 or [x, y] in problem.get("blocks", []):
            return 0
        return 1 if (x, y) == (1, 1) else paths(x - 1, y) + paths(x, y - 1)

    return paths


def values_in(problem, part, field):
    return [cell[field] for cell in problem["cells"] if cell["part"] == part]


def set_tasks(teacher, save_to, path, *tasks, mode="practice"):
    for task in tasks:
        add_task(teacher, *task)
    teacher.find("task_mode").setCurrentIndex(["practice", "test"].index(mode))
    path.parent.mkdir(exist_ok=True)
    save_to(path)
    give_out(teacher)
    return path


def every_kind():
    kings = Journey(4, 4, Square(4, 4))
    return [
        ("queens", QueensProblem(6), "queens"),
        *(("path", PATH, kind) for kind in ("answer", "table", "route")),
        *(("kings", kings, kind) for kind in ("answer", "predict")),
        ("circuit", examples.series(), "answer"),
        ("circuit", labs.resistance(), "hidden"),
        ("circuit", level("ohm"), "build"),
    ]


def solve(pupil, slips=()):
    """Every task in turn. Those numbered in `slips` get a known mistake."""
    queens = queens_for(pupil.turn_to(1))
    for cell in queens[: -1 if 1 in slips else None]:
        pupil.click(cell)
    pupil.answer(routes_on(pupil.turn_to(2))[-1 if 2 in slips else 0][0])
    table = table_for(pupil.turn_to(3))
    table[0][0] += 100 * (3 in slips)
    pupil.fill(table)
    route = routes_on(pupil.turn_to(4))[0][1]
    pupil.push("skip_task") if 4 in slips else pupil.drag(*route)
    problem = pupil.turn_to(5)
    pupil.answer(paths_on(problem)(*problem["target"]))
    paths = paths_on(pupil.turn_to(6))
    for number in range(6):
        letter, row = pupil.text("task_question").rstrip("?")[-2:]
        if 6 in slips and number < 3:
            pupil.push("skip_task")
        else:
            pupil.reply(paths(ord(letter) - ord("a") + 1, int(row)))
    problem = pupil.turn_to(7)
    ohms, (volts,) = (
        sum(values_in(problem, "resistor", "ohms")),
        values_in(problem, "battery", "volts"),
    )
    pupil.answer(f"{1000 * volts / ohms:.4f} " + ("A" if 7 in slips else "mA"))
    pupil.answer(*values_in(pupil.turn_to(8), "resistor", "ohms"))
    pupil.turn_to(9)
    pupil.push("tool_stock_0" if 9 in slips else "tool_stock_1")
    pupil.click((0, 2))


def hand_in(pupil, save_to, path):
    save_to(path)
    pupil.push("hand_in")
    assert path.name in pupil.verdict
    pupil.push("leave_tasks")


def test_three_pupils_solve_tasks_from_every_tab_and_are_marked(launch, reply, save_to, tmp_path):
    teacher, folder = launch(), tmp_path / "10A"
    given = set_tasks(teacher, save_to, folder / "Test.chalktasks", *every_kind(), mode="test")
    reply("Yes")
    for name, slips in (("=Pupil A", ()), ("Pupil B", (2, 3, 7)), ("Ученик В", (1, 2, 4, 6, 9))):
        pupil = Pupil(launch(), given, name, tmp_path / f"{safe_stem(name)}.chalkwork")
        solve(pupil, slips)
        assert not {"✓", "✗"} & set("".join(pupil.numbers))
        hand_in(pupil, save_to, folder / f"{safe_stem(name)}.chalkwork")
    assert reply.asked == ["These tasks are not finished: 4. Hand in anyway?"]

    teacher = launch()
    teacher.open(folder)
    assert "task 2, maximum and minimum mixed up (2)" in teacher.text("marks_overview")
    save_to(tmp_path / "marks.xlsx")
    teacher.press(teacher.find("save_marks"))
    teacher.settle()
    scores, answers = openpyxl.load_workbook(tmp_path / "marks.xlsx", data_only=True).worksheets
    assert [row[:11] for row in scores.values][1:4] == [
        ("=Pupil A", 9, 1, 1, 1, 1, 1, 1, 1, 1, 1),
        ("Pupil B", 6, 1, 0, 0, 1, 1, 1, 0, 1, 1),
        ("Ученик В", 4.5, 0, 0, 1, "—", 1, 0.5, 1, 1, 0),
    ]
    assert scores["A2"].data_type == answers["A2"].data_type == "s"
    reasons = [[task["reason"] for task in p["tasks"] if task["reason"]] for p in marked(folder)]
    assert reasons == [
        [],
        ["opposite", "other", "unit"],
        ["empty", "opposite", "skipped", "empty", "goal"],
    ]

    for task in (*range(9, 0, -1), 3):
        table = teacher.find("marks")
        table.scrollTo(index := table.model().index(1, task))
        teacher.press(table.viewport(), table.visualRect(index).center())
        teacher.settle()
        assert teacher.window.tabs.key == every_kind()[task - 1][0]
        assert "Pupil" not in teacher.window.windowTitle()
    assert teacher.result == "The first mistake is in (1,\xa01)"


def marked(folder):
    return answer_json("mark", folder)["pupils"]


@pytest.fixture
def pupil(launch, save_to, tmp_path):
    tasks = ("path", PATH, "answer"), ("queens", QueensProblem(6), "queens")
    given = set_tasks(launch(), save_to, tmp_path / "class" / "Home.chalktasks", *tasks)
    return Pupil(launch(), given, "Pupil One", tmp_path / "own.chalkwork")


def test_practice_gives_a_reason_after_each_try_and_counts_the_tries(pupil, reply, save_to):
    routes = routes_on(pupil.turn_to(1))
    for typed, said in (("many", "number"), (routes[-1][0], "opposite"), (routes[0][0], "Right!")):
        pupil.answer(typed)
        pupil.keys("Return")
        assert said in pupil.verdict
    assert pupil.numbers == ["1 ✓", "2"]
    reply("Yes")
    hand_in(pupil, save_to, pupil.path.with_name("one.chalkwork"))
    tasks = marked(pupil.path.parent)[0]["tasks"]
    assert [(task["score"], task["tries"], task["reason"]) for task in tasks] == [
        (1, 2, None),
        (0, 0, "unanswered"),
    ]


def test_the_solver_is_out_of_reach_and_hints_at_nothing(pupil):
    for name in ("play", "to_end", "step_forward", "open", "present"):
        assert not pupil.window.findChild(QAction, name).isVisible()
    pupil.turn_to(2)
    model = pupil.board.model()
    told = [
        model.index(row, column).data(Qt.ItemDataRole.AccessibleTextRole)
        for row in range(6)
        for column in range(6)
    ]
    assert model.predicting
    assert "attacked" not in " ".join(told)
    pupil.keys("F1")
    assert "Hand in" in pupil.find("help_text").toPlainText()


def test_work_is_undone_kept_and_resumed_from_the_pupils_file(pupil, launch):
    first, second, *_ = queens_for(pupil.turn_to(2))
    pupil.click(first)
    pupil.click(second)
    pupil.keys("Ctrl+Z")
    pupil.window.keep_work()
    again = Pupil(launch(), pupil.file, " one  PUPIL")
    again.turn_to(2)
    assert (again.cell(first), again.cell(second)) == ("♛", "")
    other = Pupil(launch(), pupil.path, "Pupil One")
    assert other.numbers == ["1", "2"]


def test_a_change_of_language_keeps_the_answer(pupil):
    pupil.answer(12)
    pupil.act("language_ru")
    pupil.idle(0)
    assert (pupil.text("task_title"), pupil.find("answer_0").text()) == ("1. Найти ответ", "12")


def test_odd_files_get_rows_of_their_own_and_no_file_is_trusted(pupil, reply, save_to):
    folder = pupil.path.parent
    pupil.answer(10_000)
    reply("Yes")
    hand_in(pupil, save_to, folder / "a.chalkwork")
    work = json.loads((folder / "a.chalkwork").read_bytes())
    shutil.copy(folder / "a.chalkwork", folder / "b.chalkwork")
    (folder / "c.chalkwork").write_bytes((folder / "a.chalkwork").read_bytes()[:500])
    (folder / "d.chalkwork").write_text(json.dumps({**work, "pupil": "Pupil Two", "score": 2}))
    work["given"]["tasks"][0]["variants"] = [{"prices": [[0, 10_000]]}]
    (folder / "e.chalkwork").write_text(json.dumps({**work, "pupil": "Pupil Three"}))
    rows = [(p.get("score"), p["repeats"], (p["error"] or "")[:17]) for p in marked(folder)]
    assert rows == [
        (0, None, ""),
        (0, "a.chalkwork", ""),
        (None, None, "The document is d"),
        (0, None, ""),
        (None, None, ""),
    ]
    assert marked(folder)[-1]["tasks"][0]["reason"] == "other_task"


def test_a_pupil_who_hands_in_twice_counts_by_the_later_work(pupil, reply, save_to):
    folder = pupil.path.parent
    reply("Yes", "Yes")
    pupil.answer(10_000)
    hand_in(pupil, save_to, folder / "a.chalkwork")
    again = Pupil(pupil, pupil.file, "Pupil One")
    for cell in queens_for(again.turn_to(2)):
        again.click(cell)
    hand_in(again, save_to, folder / "b.chalkwork")
    said = chalkgrid("mark", folder).stdout
    assert "Pupils: 1. Average score: 1 of 2." in said
    assert said.splitlines()[0].endswith("It counts together with b.chalkwork.")


@pytest.mark.parametrize(
    ("tab", "problem", "kind", "said"),
    [
        ("kings", Journey(4, 4, Square(4, 4), piece="rook"), "answer", "goes any distance"),
        ("kings", Journey(4, 4, Square(4, 4), piece="knight"), "table", "is one jump"),
        ("kings", Weighing((1, 2, 4), 5), "answer", "used once at most"),
        (
            "path",
            replace(PATH, method=Method.LEE, rules=Rules(moves=FOUR)),
            "predict",
            "counts moves",
        ),
    ],
)
def test_a_task_says_all_that_decides_its_answer(launch, tab, problem, kind, said):
    teacher = launch()
    add_task(teacher, tab, problem, kind)
    assert said in question_on(teacher.window.lesson.lesson.tasks[0]).statement


def test_the_teachers_lesson_in_the_folder_is_not_called_damaged(tmp_path):
    folder = shutil.copytree(FROZEN, tmp_path / "class")
    shutil.copy(SAMPLES / "version-2" / "lesson.chalkgrid", folder)
    errors = [row["error"] for row in marked(folder) if row["error"]]
    assert errors == ["This is a lesson, not a single problem."]


@pytest.mark.parametrize("name", ["10A.chalktasks", "1.chalkwork"])
def test_solve_says_that_homework_is_no_single_problem(name):
    refused = chalkgrid("solve", "path", FROZEN / name)
    assert refused.returncode == 2
    assert "This is a file of homework, not a single problem." in refused.stderr


def test_the_teacher_is_told_which_values_pupils_will_be_asked_for(launch):
    teacher = launch("circuit")
    add_task(teacher, "circuit", teacher.tab.problem, "answer")
    assert "Total resistance: …" in teacher.text("notice")


def test_a_lesson_is_saved_under_its_title(launch, monkeypatch):
    teacher, offered = launch(), []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *a: (offered.append(a[2]), ""))
    teacher.act("add_slide")
    teacher.type("10A: queens", teacher.find("lesson_title"))
    teacher.press(teacher.find("save_slides"))
    assert [Path(each).name for each in offered] == ["10A queens.chalkgrid"]


def test_typing_without_a_click_shows_where_the_next_number_goes(launch):
    driver = launch("path")
    driver.board.setFocus()
    assert not driver.board.cursor_shown
    driver.type("7")
    driver.keys("Return")
    assert driver.board.cursor_shown and driver.board.current_cell == (0, 1)


def test_names_give_different_variants_of_one_shape(pupil):
    given = read_homework(pupil.path)
    boards = [json.loads(bytes(given.problem_for(f"Pupil {n}", 0)))["prices"] for n in range(40)]
    assert len({str(board) for board in boards}) == 6
    assert {(len(board), len(board[0])) for board in boards} == {(3, 3)}


def test_a_problem_that_does_not_suit_the_kind_is_refused(launch):
    teacher = launch()
    add_task(teacher, "queens", QueensProblem(3), "queens")
    assert not teacher.window.lesson.lesson.slides
    assert teacher.text("lesson_limit") == "These queens cannot be completed."


def test_a_lesson_keeps_its_tasks(launch, save_to, tmp_path):
    teacher = launch()
    first = set_tasks(
        teacher, save_to, tmp_path / "a" / "T.chalktasks", *every_kind()[1::7], mode="test"
    )
    save_to(tmp_path / "lesson.chalkgrid")
    teacher.press(teacher.find("save_slides"))
    teacher.settle()
    teacher = launch()
    teacher.open(tmp_path / "lesson.chalkgrid")
    save_to(tmp_path / "T.chalktasks")
    teacher.act("give_out")
    teacher.settle()
    assert (tmp_path / "T.chalktasks").read_bytes() == first.read_bytes()


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../../etc", "etc"), ("CON", "CON_"), ("~$a:b", "a b"), ("Ёж-2 О'К", "Ёж-2 О'К"), ("?", "_")],
)
def test_a_name_is_safe_as_a_file_name(name, stem):
    assert safe_stem(name) == stem


def test_a_name_typed_another_way_is_the_same_pupil():
    assert name_key("Ученик  Четвёртый") == name_key("четвертый, ученик") != name_key("Ученик")


def test_the_frozen_homework_of_version_2(launch):
    assert [pupil["score"] for pupil in marked(FROZEN)] == [9, 6.5, 4.5]
    pupil = Pupil(launch(), FROZEN / "2.chalkwork", "10A-02")
    assert pupil.numbers == [f"{number} •" for number in range(1, 10)]


@pytest.mark.parametrize(
    ("place", "most"),
    [
        (lambda work: work["given"]["tasks"][1]["variants"], 200),
        (lambda work: work["work"][1].setdefault("tries", [{"texts": ["1"]}]), 50),
        (lambda work: work["work"][0]["answer"]["cells"], 2500),
        (lambda work: work["work"][5]["answer"]["replies"], 1500),
    ],
    ids=["variants", "tries", "cells", "replies"],
)
def test_the_limits_of_a_handed_in_file(tmp_path, place, most):
    work, path = json.loads((FROZEN / "1.chalkwork").read_bytes()), tmp_path / "a.chalkwork"
    place(work)[:] = place(work)[:1] * most
    path.write_text(json.dumps(work))
    assert marked(tmp_path)[0]["error"] is None
    place(work).append(place(work)[0])
    path.write_text(json.dumps(work))
    assert "damaged" in marked(tmp_path)[0]["error"]


@pytest.mark.parametrize(("kind", "side"), [("answer", 50), ("route", 50), ("table", 20)])
def test_the_largest_board_of_a_task(launch, kind, side):
    teacher = launch()
    for rows in (side, side + 1):
        add_task(teacher, "path", PathProblem(Board.of([[1] * side] * rows)), kind)
    assert len(teacher.window.lesson.lesson.tasks) == 1
    assert "at most" in teacher.text("lesson_limit")


def test_a_set_holds_thirty_tasks(launch):
    teacher = launch()
    for _ in range(31):
        add_task(teacher, "queens", QueensProblem(4), "answer")
    assert len(teacher.window.lesson.lesson.tasks) == 30
    assert teacher.text("lesson_limit") == "A set holds at most 30 tasks."


def test_what_pupils_will_read_goes_when_another_slide_is_shown(launch):
    teacher = launch()
    add_task(teacher, "path", PATH, "answer")
    teacher.act("play_lesson")
    teacher.act("add_task_route")
    assert teacher.tab.notices.current.text.startswith("Pupils will read")
    teacher.board.setFocus()
    teacher.keys("PgUp")
    assert teacher.window.lesson.index == 0 and teacher.tab.notices.current is None

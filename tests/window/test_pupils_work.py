"""A pupil's work on shared computers: nothing is lost, and nothing is left behind."""

import json
import shutil
from datetime import datetime
from random import Random

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.reading import digest
from chalkgrid.language import set_language
from chalkgrid.questions.homework import giving
from chalkgrid.questions.homework.files import (
    blank_work,
    homework_bytes,
    name_key,
    read_homework,
    safe_stem,
)
from chalkgrid.questions.homework.giving import PlannedTask, questions_for, task_set_of
from chalkgrid.questions.homework.marking import mark_homework
from chalkgrid.questions.tasks import Brief
from chalkgrid.solvers.circuit.examples import labs
from chalkgrid.solvers.circuit.examples import textbook as examples
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.board import Board
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.topics import load_questions, load_topic
from chalkgrid.widgets.remembering import home
from chalkgrid.window.homework import document
from chalkgrid.window.homework.document import WorkDocument, store
from chalkgrid.window.homework.session import PupilSession
from tests.levels import KEYS, level
from tests.support import SAMPLES
from tests.window.homework import Pupil, add_task, give_out, routes_on

PATH = PathProblem(Board.of([[0, 3, 5], [4, 9, 2], [1, 7, 0]]))
TOTAL = PlannedTask("path", PATH, Brief("answer"))
TABLE = PlannedTask("path", PATH, Brief("table"))
PATHS = PlannedTask("kings", Journey(4, 4, Square(4, 4)), Brief("answer"))
FROZEN = SAMPLES / "version-2" / "homework"


@pytest.fixture(autouse=True)
def _few_variants(monkeypatch):
    monkeypatch.setattr(giving, "VARIANTS", 4)


def tasks(path, *plans, mode="test"):
    path.write_bytes(homework_bytes(task_set_of("Set", mode, plans, load_questions, unreported)))
    return path


def marks(*paths):
    """For each pupil, the verdicts that count."""
    found = {str(path): read_homework(path) for path in paths}
    rows = mark_homework(found, load_questions, unreported).rows.values()
    return {row.pupil: list(row.grades.values()) for row in rows if row.grades and not row.namesake}


def answers(*paths):
    (verdicts,) = marks(*paths).values()
    return [verdict.answer for verdict in verdicts]


@pytest.fixture
def given(tmp_path):
    return tasks(tmp_path / "Set.chalktasks", TOTAL, PATHS, TABLE)


def test_skipping_at_school_loses_nothing_of_what_was_done_at_home(launch, given, reply, save_to):
    at_home = Pupil(launch(), given, "Pupil One")
    at_home.answer(11)
    at_home.push("leave_tasks")
    at_school = Pupil(launch(), given, "Pupil One")
    assert at_school.suggested.parent != given.parent and at_school.numbers == ["1", "2", "3"]
    at_school.push("skip_task")
    at_school.answer(22)
    reply("Yes")
    save_to(at_home.file)
    at_school.push("hand_in")
    assert answers(at_home.file)[:2] == answers(at_school.file)[:2] == ["11", "22"]


def test_two_windows_on_one_file_lose_nothing(launch, given):
    first = Pupil(launch(), given, "Pupil One")
    second = Pupil(launch(), first.file, "Pupil One")
    for pupil, task, text in ((second, 1, 11), (first, 2, 22)):
        pupil.window.activateWindow()
        pupil.turn_to(task)
        pupil.answer(text)
        pupil.saved()
    assert answers(first.file)[:2] == ["11", "22"]
    assert first.numbers == ["1 •", "2 •", "3"]


def test_the_pupil_chooses_between_two_copies_answers(launch, given, tmp_path):
    files = []
    best = routes_on(json.loads(bytes(read_homework(given).problem_for("Pupil One", 0))))[0][0]
    for text in (best, 112):
        pupil = Pupil(launch(), given, "Pupil One")
        pupil.answer(text)
        pupil.push("leave_tasks")
        files.append(pupil.file)
    assert marks(*files)["Pupil One"][0][:3] == ("look", None, "copies")
    store(files[0], read_homework(files[1]))
    pupil = Pupil(launch(), files[0], "Pupil One")
    pupil.turn_to(1)
    assert (pupil.numbers[0], pupil.find("answer_0").text()) == ("1 ?", "112")
    pupil.push("take_rival")
    pupil.push("leave_tasks")
    assert answers(*files)[0] == str(best)


@pytest.mark.parametrize("way", ["PgUp", "leave_tasks", "task_1", "language_ru", "shutdown"])
def test_a_cell_typed_without_enter_is_kept(launch, given, way):
    pupil = Pupil(launch(), given, "Pupil One")
    pupil.turn_to(3)
    pupil.click((0, 0))
    pupil.type("1,400")
    leave = {"PgUp": pupil.keys, "language_ru": pupil.act, "shutdown": lambda _: None}
    leave.get(way, pupil.push)(way)
    pupil.window.keep_work()
    assert read_homework(pupil.file).work[2].answer.table_numbers == {(0, 0): ("1,400", 1400)}


def test_a_cell_is_saved_while_it_is_typed_and_escape_takes_it_back(launch, given):
    pupil = Pupil(launch(), given, "Pupil One")
    pupil.turn_to(3)
    pupil.click((0, 0))
    pupil.type("25")
    assert read_homework(pupil.saved().file).work[2].answer.table == (("25",),)
    pupil.keys("Escape")
    assert not read_homework(pupil.saved().file).work[2].is_answered


def test_enter_goes_up_a_chessboard_and_past_blocks(launch, tmp_path):
    journey = Journey(2, 3, Square(2, 3), blocks=frozenset({Square(1, 2)}))
    plan = PlannedTask("kings", journey, Brief("table"), varied=False)
    pupil = Pupil(launch(), tasks(tmp_path / "a.chalktasks", plan), "Pupil One")
    pupil.click((2, 0))
    for number in "11101":
        pupil.reply(number)
    assert read_homework(pupil.saved().file).work[0].answer.table == (
        ("0", "1"),
        ("", "1"),
        ("1", "1"),
    )


def test_an_answer_to_a_task_that_has_changed_since_is_no_zero(launch, given, tmp_path):
    pupil = Pupil(launch(), given, "Pupil One")
    best = routes_on(pupil.turn_to(1))[0][0]
    pupil.answer(best)
    changed = TOTAL._replace(problem=PathProblem(Board.of([[0, 3, 6], [4, 9, 2], [1, 7, 0]])))
    again = tasks(tmp_path / "Again.chalktasks", changed, PATHS, TABLE)
    verdict = marks(again, pupil.saved().file)["Pupil One"][0]
    assert verdict[:3] == ("look", None, "other_task") and verdict.told.endswith("is: right.")


def test_undo_goes_back_through_all_tasks_and_an_erased_answer_stays_erased(launch, given):
    pupil = Pupil(launch(), given, "Pupil One")
    pupil.answer(11)
    pupil.turn_to(3)
    pupil.fill([[5]])
    pupil.saved().keys("Ctrl+Z", "Ctrl+Z")
    assert pupil.text("task_title").startswith("1.") and pupil.find("answer_0").text() == ""
    assert not any(work.is_answered for work in read_homework(pupil.saved().file).work)


def test_nothing_of_a_pupil_stays_on_the_computer(launch, given):
    pupil = Pupil(launch(), given, "Zed Unusual")
    pupil.answer(987654)
    pupil.push("leave_tasks")
    Pupil(pupil, pupil.file, "Zed Unusual").answer(987655)
    assert pupil.window.close()
    kept = b"".join(path.read_bytes() for path in home().rglob("*") if path.is_file())
    assert b"Set.chalktasks" in kept and b"Unusual" not in kept and b"98765" not in kept


def test_work_that_the_last_release_left_is_offered_once(launch, reply, tmp_path):
    shutil.copy(FROZEN / "10A.chalktasks", tmp_path)
    work = json.loads((FROZEN / "1.chalkwork").read_bytes())
    asked = [
        [t["kind"], t["tab"], t.get("step", 0), t.get("questions", 1), t["variants"]]
        for t in work.pop("given")["tasks"]
    ]
    key = digest(json.dumps(asked, separators=(",", ":"), ensure_ascii=False).encode())
    left = home() / f"work-{digest(f'{key} test 01 10a'.encode())}.json"
    left.write_text(json.dumps(work))
    reply("Yes")
    pupil = Pupil(launch(), tmp_path / "10A.chalktasks", "10A-01")
    assert sum(verdict.score for verdict in marks(pupil.path, pupil.file)["10A-01"]) == 9
    assert not left.exists()
    assert Pupil(launch(), pupil.path, "10A-01").numbers == [str(n) for n in range(1, 10)]


def test_a_file_that_cannot_be_written_is_said_and_the_work_moves(
    launch, given, tmp_path, reply, save_to
):
    (stick := tmp_path / "stick").mkdir()
    pupil = Pupil(launch(), given, "Pupil One", stick / "own.chalkwork")
    shutil.rmtree(stick)
    pupil.answer(11)
    pupil.wait(lambda: pupil.find("task_warning").isVisible())
    reply("Yes")
    elsewhere = save_to(tmp_path / "elsewhere.chalkwork")
    pupil.push("leave_tasks")
    assert "not saved" in reply.asked[0] and answers(elsewhere)[0] == "11"


def test_another_pupils_file_is_never_written_over(given, tmp_path):
    path = tmp_path / "a.chalkwork"
    store(path, blank_work(read_homework(given), "Pupil One"))
    with pytest.raises(InputError, match="other work"):
        store(path, blank_work(read_homework(given), "Pupil Two"))
    assert read_homework(path).pupil == "Pupil One"


@pytest.mark.parametrize("way", ["task_2", "hand_in", "leave_tasks"])
def test_an_unreadable_answer_is_flagged_however_it_is_left(launch, given, reply, way):
    pupil = Pupil(launch(), given, "Pupil One")
    pupil.answer("14 or 15")
    reply("No")
    pupil.push(way)
    if way == "task_2":
        assert pupil.numbers[0] == "1 ?" and "Task 1: “14 or 15” is not a number" in pupil.verdict
    else:
        assert "cannot be read: 1" in reply.asked[0] and pupil.solving
    assert marks(pupil.saved().file)["Pupil One"][0].standing == "look"


@pytest.mark.parametrize(("typed_in", "score"), [("en", 1), ("ru", 0)])
def test_a_mark_does_not_depend_on_the_markers_language(launch, tmp_path, typed_in, score):
    plan = PlannedTask("path", PathProblem(Board.of([[0, 1400]])), Brief("answer"), varied=False)
    pupil = Pupil(launch(language=typed_in), tasks(tmp_path / "a.chalktasks", plan), "Pupil One")
    pupil.answer("1,400")
    pupil.saved()
    for language in ("en", "ru"):
        set_language(language)
        assert marks(pupil.file)["Pupil One"][0].score == score


def test_a_test_has_other_variants_than_its_practice(tmp_path):
    practice, test = (
        read_homework(tasks(tmp_path / "a.chalktasks", TOTAL, PATHS, mode=mode))
        for mode in ("practice", "test")
    )
    for one, other in zip(practice.tasks, test.tasks, strict=True):
        assert set(map(bytes, one.variants)).isdisjoint(map(bytes, other.variants))


def test_giving_a_set_out_again_keeps_the_work_on_unchanged_tasks(launch, given, tmp_path):
    pupil = Pupil(launch(), given, "Pupil One")
    pupil.answer(11)
    pupil.turn_to(2)
    pupil.answer(22)
    pupil.push("leave_tasks")
    queens = PlannedTask("queens", QueensProblem(4), Brief("answer"))
    again = tasks(tmp_path / "Again.chalktasks", PATHS, queens, TABLE)
    assert answers(again, pupil.file) == ["22", None, None]
    pupil = Pupil(pupil, again).resume(pupil.file)
    assert pupil.numbers == ["1 •", "2", "3"]
    pupil.answer(33)
    pupil.push("leave_tasks")
    assert answers(again, pupil.file)[:2] == ["22", "33"]
    assert answers(given, pupil.file)[:2] == ["11", "22"]


def test_names_in_any_script_stay_distinct():
    names = "राम शर्मा", "रीमा शर्मा", "น้ำ", "นำ", "José", "Jose"
    assert len(set(map(name_key, names))) == len(set(map(safe_stem, names))) == len(names)
    assert name_key("Jose\N{COMBINING ACUTE ACCENT}") == name_key("JOSÉ")


def test_a_hidden_value_is_neither_in_the_file_nor_on_the_board(launch, tmp_path):
    faulty = next(each for each in map(level, KEYS) if each.has_fault)
    plans = (
        PlannedTask("circuit", labs.resistance(), Brief("hidden", {"meters_only": False})),
        PlannedTask("circuit", faulty, Brief("build")),
    )
    pupil = Pupil(launch(), tasks(tmp_path / "a.chalktasks", *plans), "Pupil One")
    for path in (pupil.path, pupil.file):
        assert b"ohms" not in path.read_bytes() and b"fault" not in path.read_bytes()
    cells = pupil.turn_to(1)["cells"]
    wires = [(cell["row"] - 1, cell["column"] - 1) for cell in cells if cell["part"] == "wire"]
    assert wires and not any(letter.isdigit() for cell in wires for letter in pupil.cell(cell))


@pytest.mark.parametrize(
    ("tab", "problem", "kind"),
    [
        ("queens", QueensProblem(6), "queens"),
        ("path", PATH, "answer"),
        ("kings", PATHS.problem, "answer"),
        ("circuit", examples.series(), "answer"),
        ("circuit", labs.resistance(), "hidden"),
    ],
)
def test_a_worksheet_and_a_task_share_their_question(qapp, tab, problem, kind):
    topic = load_topic(tab)
    printed = topic.exercise(problem, topic.default_view, unreported)
    asked = load_questions(tab).ask(problem, Brief(kind))
    assert (printed.kind, printed.question.statement) == (kind, asked.statement)
    assert printed.question.expected() == asked.expected() != []


def test_the_teacher_rewrites_a_statement(launch, save_to, tmp_path):
    teacher, own = launch(), "Find the <b>cheapest</b> way."

    def rewrite():
        dialog = QApplication.activeModalWidget()
        text = dialog.findChild(QWidget, "statement")
        text.selectAll()
        teacher.type(own, text)
        dialog.accept()

    add_task(teacher, "path", PATH, "answer")
    QTimer.singleShot(0, rewrite)
    teacher.press(teacher.find("task_statement"))
    path = save_to(tmp_path / "a.chalktasks")
    give_out(teacher)
    assert len(read_homework(path).tasks[0].variants) > 1
    assert Pupil(launch(), path, "Pupil One").text("task_wording") == own


class _WrongClock:
    def __init__(self, random):
        self._random = random

    def now(self, zone):
        return datetime(self._random.randint(2001, 2040), 1, 1, tzinfo=zone)


@pytest.mark.parametrize("seed", range(6))
def test_marks_are_what_each_pupil_last_answered(qapp, tmp_path, monkeypatch, seed):
    """Pupils carry their file between two computers, are cut off, copy it and hand in often."""
    random = Random(seed)
    monkeypatch.setattr(document, "datetime", _WrongClock(random))
    given = tasks(tmp_path / "Set.chalktasks", TOTAL, PATHS, TOTAL)
    for folder in ("home", "school", "handed"):
        (tmp_path / folder).mkdir()
    last = {}
    for pupil in ("Pupil A", "Pupil B", "Ученик В"):
        questions = questions_for(read_homework(given), pupil, load_questions)
        said = last[pupil] = [None] * 3
        latest = None
        for sitting in range(10):
            own = tmp_path / random.choice(["home", "school"]) / f"{pupil} {sitting}.chalkwork"
            # Without the file at hand, a pupil only does what they have not done yet.
            is_afresh = latest is None or random.random() < 0.25
            if is_afresh:
                store(own, blank_work(read_homework(given), pupil))
            else:
                shutil.copy(latest, own)
            work = WorkDocument(read_homework(own), own, None)
            session = PupilSession(work, questions, None)
            for index in random.choices(range(3), k=3):
                session.go_to(index)
                if random.random() < 0.3 or (is_afresh and said[index]):
                    session.skip()
                else:
                    said[index] = str(random.randint(1, 4))
                    session.write(session.question.typed(said[index]))
            assert work.save()
            if is_afresh and latest:
                work.save_copy(latest)
            if random.random() < 0.5 or sitting == 9:
                work.save_copy(tmp_path / "handed" / f"{pupil} {random.randrange(3)}.chalkwork")
            if random.random() < 0.3:
                shutil.copy(own, tmp_path / "handed" / f"{random.random()}.chalkwork")
            if random.random() < 0.3:
                session.write(session.question.typed("999"))  # Killed before this is saved.
            work.autosave.stop()
            latest = own
    for files in ((tmp_path / "handed").iterdir(), tmp_path.glob("*/*.chalkwork")):
        marked = marks(given, *sorted(files))
        assert {pupil: [each.answer for each in marked[pupil]] for pupil in marked} == last

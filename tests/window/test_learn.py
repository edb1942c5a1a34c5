"""The course, gone through in the window."""

import json
from random import Random

import pytest
from openpyxl import load_workbook
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from chalkgrid.language import set_language
from chalkgrid.questions.practice import next_question
from chalkgrid.questions.question import NumberQuestion
from chalkgrid.questions.steps import StepsQuestion
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.tabs.path import answering
from chalkgrid.widgets.remembering import home
from chalkgrid.window.learn.chapters import CHAPTER_KEYS, shipped_chapter
from chalkgrid.window.learn.practice import drawing_for
from chalkgrid.window.lessons.slides import question_on
from tests.files.test_mutated_files import MUTATIONS, mutated
from tests.support import SAMPLES
from tests.window.homework import add_task, give_out
from tests.window.learner import Learner

STEPS = [step.key for key in CHAPTER_KEYS for step in shipped_chapter(key).steps]


def task_of(key):
    tasks = (slide for each in CHAPTER_KEYS for slide in shipped_chapter(each).load().tasks)
    return next(slide for slide in tasks if slide.task.key == key)


def standing(learner, key):
    return learner.row_of(key).text(1)


@pytest.fixture
def learner(launch):
    return Learner(launch())


@pytest.mark.parametrize("key", CHAPTER_KEYS)
def test_every_step_is_finished_through_the_window_and_none_starts_solved(learner, key):
    steps = shipped_chapter(key).steps
    learner.choose(steps[0].key)
    for step in steps:
        assert learner.watch().text("task_title") == step.title
        assert not learner.is_won and not learner.find("cheer").isVisible()
        if learner.question.kind != "steps":
            learner.practice.session.submit()
            assert not learner.is_won, step.key
        learner.solve()
        assert learner.is_won and learner.find("cheer").isVisible(), (step.key, learner.verdict)
        learner.push("learn_next")
    assert {standing(learner, step.key) for step in steps} == {"done"}


def test_keys_are_unique_and_every_word_of_the_course_is_in_russian():
    assert len(set(STEPS)) == len(STEPS) > 45
    set_language("ru")
    for key in CHAPTER_KEYS:
        for slide in shipped_chapter(key).load().slides:
            words = [slide.note, *([slide.task.title, *slide.task.hints] if slide.task else [])]
            assert all(any("а" <= letter <= "я" for letter in text) for text in words), words


@pytest.mark.parametrize("key", CHAPTER_KEYS)
def test_another_like_this_differs_and_each_usual_mistake_has_its_own_reason(key):
    for slide in shipped_chapter(key).load().tasks:
        first = question_on(slide)
        parts = [each.question for each in first.steps] if isinstance(first, StepsQuestion) else []
        for question in (first, *parts):
            if isinstance(question, NumberQuestion):
                assert_mistakes_are_told(question)
        if slide.task.kind != "build":
            other = next_question(drawing_for(slide, first), first, (), Random(1), unreported)
            assert other and other.about.problem != first.about.problem, slide.task.key


def test_a_forgotten_finish_is_not_taken_for_a_forgotten_wall():
    tasks = shipped_chapter("exam").load().tasks
    question = question_on(next(each for each in tasks if each.task.key == "exam-finishes"))
    # By hand, the least sum is 7 + 9 + 1 + 4 + 9 in the pocket C3, and 45 in the far corner.
    assert question.judge(question.typed(question.unknowns[0].written, "45")).reason == "finish"


def assert_mistakes_are_told(question):
    for at, unknown in enumerate(question.unknowns):
        told = {}
        for usual in unknown.usual():
            texts = [each.written or str(each.value) for each in question.unknowns]
            texts[at] = str(usual.value)
            if (verdict := question.judge(question.typed(*texts))).is_right:
                continue
            assert unknown.advice not in verdict.hint
            assert told.setdefault(verdict.hint, verdict.reason) == verdict.reason


def test_a_wrong_queen_is_shown_attacked_at_once_and_undo_takes_her_back(learner):
    learner.choose("queens-four")
    learner.click((3, 0))
    learner.click((1, 2))
    assert learner.verdict == "c3 is attacked by the queen on a1 (minus-diagonal)."
    assert ((3, 0), "rejected", (1, 2)) in learner.board.model().highlights
    learner.keys("Ctrl+Z")
    assert learner.verdict == "Some queens are missing."


def test_hints_come_one_by_one_and_after_the_solution_a_fresh_problem_counts(learner):
    learner.choose("kings-blocks").watch()
    seen = learner.question
    assert not learner.find("task_hint").isVisible()
    learner.push("give_hint")
    assert learner.text("task_hint").startswith("A square beside a blocked one")
    learner.push("give_hint")
    assert learner.text("stage_note").startswith(f"Number of paths: {seen.unknowns[0].value}.")
    learner.push("learn_next")
    learner.answer(seen.unknowns[0].value)
    learner.keys("Return")
    assert not learner.is_won
    learner.solve()
    learner.push("to_map")
    assert standing(learner, "kings-blocks") == "worth repeating"
    learner.choose("kings-blocks").watch().solve()
    learner.push("to_map")
    assert standing(learner, "kings-blocks") == "done"


def test_the_solution_is_not_escaped_by_way_of_the_map(learner):
    learner.choose("kings-hand")
    for _ in range(2):
        learner.push("give_hint")
    learner.push("to_map")
    assert learner.choose("kings-hand").question.unknowns[0].value != 6


def test_a_level_is_won_only_once_its_lamp_has_lit(learner):
    learner.choose("torch")
    learner.drag((0, 2.45), (0, 4), (1, 4))
    learner.drag((1.45, 4), (2, 4), (2, 0), (1, 0))
    learner.drag((0.55, 0), (0, 0), (0, 2))
    assert learner.verdict.startswith("That should work")
    learner.click((0, 2))
    assert learner.is_won


def test_undo_brings_back_what_starting_again_has_cleared(learner):
    learner.choose("torch")
    at_first = learner.live.problem.parts
    learner.drag((0, 2.45), (0, 4), (1, 4))
    built = learner.live.problem.parts
    learner.push("another")
    assert learner.live.problem.parts == at_first != built
    learner.keys("Ctrl+Z")
    assert learner.live.problem.parts == built


def test_work_in_hand_and_ticks_outlive_the_window_and_can_be_forgotten(launch, reply):
    first = Learner(launch())
    first.choose("kings-hand").solve()
    first.push("to_map")
    first.choose("queens-four").click((2, 0))
    first.window.close()
    later = Learner(launch(language="ru"))
    assert standing(later, "kings-hand") == "пройден"
    assert later.choose("queens-four").cell((2, 0))
    later.act("language_en")
    assert later.text("task_title") == "Four queens" and later.cell((2, 0))
    later.push("to_map")
    reply("Yes")
    later.push("forget_progress")
    assert standing(later, "kings-hand") == "next"
    assert not (home() / "course.json").exists()


def test_levels_won_with_the_last_release_stay_won(launch):
    (home() / "circuit-game.json").write_text('{"won": ["loop", "night-light"]}')
    learner = Learner(launch())
    assert [standing(learner, key) for key in ("torch", "loop", "night-light")] == [
        "next",
        "done",
        "done",
    ]


@pytest.mark.parametrize(
    "content",
    [
        '{"queens-four": {"standing": "do',
        "[1]",
        '{"queens-four": {"problem": {"size": 900}, "answer": {"cells": [[70, 70]]}}}',
    ],
)
def test_a_damaged_file_of_progress_costs_only_the_ticks(launch, content):
    (home() / "course.json").write_text(content)
    learner = Learner(launch())
    learner.choose("queens-four").solve()
    assert learner.is_won
    assert json.loads((home() / "course.json").read_text())["queens-four"]["standing"] == "done"


def test_a_chapter_is_a_lesson_that_can_be_given_out(launch, save_to, tmp_path):
    teacher = launch()
    teacher.teach("kings")
    assert teacher.text("note").startswith("Draw every path on paper.")
    path = save_to(tmp_path / "Kings.chalktasks")
    teacher.act("edit_lesson")
    give_out(teacher)
    assert len(json.loads(path.read_text("utf-8"))["tasks"]) == len(shipped_chapter("kings").steps)


def test_a_teachers_own_lesson_plays_in_the_same_way(launch):
    teacher = launch()
    teacher.act("add_slide")
    add_task(teacher, "queens", QueensProblem(5), "queens")

    def write_words():
        dialog = QApplication.activeModalWidget()
        teacher.type("Five", dialog.findChild(QWidget, "step_name"))
        teacher.type("Try a1.", dialog.findChild(QWidget, "step_hints"))
        dialog.accept()

    QTimer.singleShot(0, write_words)
    teacher.press(teacher.find("task_statement"))
    learner = Learner(teacher)
    learner.push("begin_step")
    assert learner.find("stage_board").isVisible()
    learner.push("learn_next")
    learner.push("give_hint")
    assert (learner.text("task_title"), learner.text("task_hint")) == ("Five", "Try a1.")
    learner.solve()
    assert learner.is_won


def test_a_saved_level_is_played_with_its_own_hints(launch):
    driver = launch()
    driver.open(path := SAMPLES / "version-2" / "circuit-level.chalkgrid")
    learner = Learner(driver)
    learner.push("give_hint")
    hints = json.loads(path.read_text("utf-8"))["problem"]["game"]["hints"]
    assert (learner.text("task_title"), learner.text("task_hint")) == ("Two lamps", hints[0])


@pytest.fixture
def trainee(learner, monkeypatch, tmp_path):
    """In the trainer, with the workbook opened in a spreadsheet program that only takes note."""
    learner.opened = []
    monkeypatch.setattr(answering, "documents_folder", lambda: tmp_path)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not learner.opened.append(url))
    learner.choose("exam-trainer").watch().push("open_workbook")
    learner.workbook = learner.opened[0].toLocalFile()
    return learner


def work_out(path, extremes, with_walls=True):
    """Tables under the board, with the walls read from its borders as a pupil reads them."""
    book = load_workbook(path)
    sheet = book.worksheets[0]
    for number, best in enumerate(extremes, 1):
        totals = {}
        for row in range(1, 21):
            for column in range(1, 21):
                cell = sheet.cell(row, column)
                sides = {(row - 1, column): cell.border.top, (row, column - 1): cell.border.left}
                ways = [
                    totals[other]
                    for other, side in sides.items()
                    if other in totals and not (with_walls and side and side.style)
                ]
                if ways or row == column == 1:
                    totals[row, column] = cell.value + best(ways, default=0)
                    sheet.cell(row + 25 * number, column, totals[row, column])
    book.save(path)


def drop(learner, path):
    data, plain = QMimeData(), Qt.KeyboardModifier.NoModifier
    data.setUrls([QUrl.fromLocalFile(str(path))])
    copying, button = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton
    learner.window.dropEvent(QDropEvent(QPointF(300, 300), copying, data, button, plain))
    learner.catch_up()


def test_a_workbook_that_is_dropped_back_gets_its_first_wrong_cell_or_wins(trainee):
    work_out(trainee.workbook, (max, min), with_walls=False)
    drop(trainee, trainee.workbook)
    assert "wall" in trainee.text("stage_note")
    trainee.push("learn_next")
    work_out(trainee.workbook, (max, min))
    trainee.push("open_workbook")
    drop(trainee, trainee.workbook)
    assert trainee.is_won


def test_the_workbook_of_another_problem_is_refused(trainee):
    work_out(trainee.workbook, (max, min))
    trainee.push("another")
    drop(trainee, trainee.workbook)
    assert "other numbers than the task" in trainee.verdict


def test_the_board_is_copied_with_its_walls(trainee):
    trainee.push("copy_board")
    sheet, copied = load_workbook(trainee.workbook).worksheets[0], QApplication.clipboard()
    rows = [list(map(int, line.split("\t"))) for line in copied.text().splitlines()]
    assert rows == [list(row) for row in sheet.iter_rows(1, 20, 1, 20, values_only=True)]
    walls = trainee.question.about.problem.board.wall_count
    assert copied.mimeData().html().count("solid") == walls


def test_the_pupils_mistakes_decide_which_problem_comes_next():
    slide = task_of("exam-trainer")
    first = question_on(slide)

    def special_rules(mistakes):
        draws = (Random(seed) for seed in range(5))
        drawn = [
            next_question(drawing_for(slide, first), first, mistakes, r, unreported) for r in draws
        ]
        return sum("even" in each.statement or "odd" in each.statement for each in drawn)

    assert special_rules(["rule"]) >= 4 and special_rules(["obstacles"]) == 0


def test_any_damage_to_the_progress_leaves_the_step_playable(learner):
    source = SAMPLES / "version-3" / "course.json"
    for seed in range(MUTATIONS // 2):
        (home() / "course.json").write_text(mutated(source, seed))
        learner.solving.show_map()
        assert learner.choose("queens-four").text("task_title") == "Four queens"
        learner.push("to_map")

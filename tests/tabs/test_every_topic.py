"""What must hold on every tab, whatever its topic."""

import gc
import random

import msgspec
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QTabWidget,
    QWidget,
)

from chalkgrid.errors import InputError
from chalkgrid.language.titles import TITLES
from chalkgrid.playback.moment import Status
from chalkgrid.solvers.shared.run import Run
from chalkgrid.tabs.frame.listing import languages_of, load_listing
from chalkgrid.topics import load_questions, load_topic
from chalkgrid.widgets.board.images import board_image
from chalkgrid.widgets.folds import Fold
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import THEMES
from chalkgrid.window.main_window import MainWindow
from tests.driver import RIGHT, Driver, dispose, shown
from tests.support import SAMPLES, narrator_of

pytestmark = pytest.mark.parametrize("key", TITLES)

SOURCE_ANSWERS = {"queens": ["92"], "path": ["20"], "kings": ["3432"], "circuit": ["500", "18"]}


def on_a_program(driver, key):
    if key == "circuit":  # The textbook's solution is no program.
        driver.lay(msgspec.structs.replace(driver.tab.problem, fits_span=False))
    driver.tab.player.to_start()
    return driver


def line_rect(code, line):
    return code.row_rect(code.rows_of(range(line, line + 1))[0])


def on_screen(driver):
    """Everything that a pupil can see of a moment."""
    tab, model = driver.tab, driver.tab.model
    rows, columns = range(min(model.rowCount(), 10)), range(min(model.columnCount(), 10))
    roles = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole
    return (
        [driver.cell((row, column), role) for row in rows for column in columns for role in roles],
        [driver.text(name) for name in ("sentence", "result", "result_detail", "variables")],
        driver.find("counters").figures,
        driver.find("listing").lit,
        board_image(tab.picture, tab.moment.state, 300),
    )


def test_space_plays_the_example_to_the_answer_of_its_source(launch, key):
    driver = launch(key)
    driver.settle()
    assert (driver.tab.moment.position == 0) == (key != "circuit")
    driver.look(pause_every=0)
    driver.keys(*["Ctrl+Up"] * 15, "Space")
    driver.wait(lambda: driver.tab.moment.status == Status.FINISHED)
    assert all(number in driver.result for number in SOURCE_ANSWERS[key])
    page = driver.window.findChild(QTabWidget).currentWidget()
    assert page.findChild(QLabel, "result").text() == driver.result
    assert page.findChild(QAbstractItemView, "board") is driver.board


@pytest.mark.parametrize("third", range(3))
def test_stepping_back_restores_exactly_the_earlier_moment(launch, key, third):
    driver, chance = launch(key), random.Random(2)
    tab = driver.tab
    driver.panel("code")
    for example in tab.topic.examples()[third::3]:
        driver.lay(example.make(), 0)
        driver.settle()
        driver.look(panel="code")
        tab.player.seek(chance.choice([0, 0, 3, 995]))
        driver.settle()
        tab.player.seek(tab.moment.position - 4 * tab.player.at_end)
        seen = {}
        for _ in range(8):
            driver.idle(1)
            seen[tab.moment.position] = on_screen(driver)
            driver.keys("PgDown")
            driver.settle()
        tab.player.seek(tab.moment.position + chance.randrange(3000))
        driver.settle()
        tab.player.seek(max(seen))
        for position in sorted(seen, reverse=True):
            driver.settle()
            assert tab.moment.position == position
            assert on_screen(driver) == seen[position], (example.title, position)
            driver.keys("PgUp")


def test_every_step_stands_on_a_line_of_every_listing(qapp, key):
    topic = load_topic(key)
    for example in topic.examples():
        problem = example.make()
        if key == "circuit":  # The textbook's solution is no program.
            problem = msgspec.structs.replace(problem, fits_span=False)
        narrator = narrator_of(topic, problem)
        lines = {
            step.line for step, _ in zip(topic.start(problem).steps, range(3000), strict=False)
        }
        for language in languages_of(narrator.listing):
            listing = load_listing(narrator.listing, language, narrator.listing_data(language))
            assert lines <= set(listing.tags), (example.title, language)


def test_a_problem_survives_its_document(key):
    topic = load_topic(key)
    problems = [example.make() for example in topic.examples()]
    problems += [load_questions(key).variant_of(problem, random.Random(1)) for problem in problems]
    for problem in problems:
        assert topic.format.decode(topic.format.encode(problem)) == problem


@pytest.mark.parametrize("text", ["null", "[]", "7", '{"size": "x", "rows": -1}', '{"sise": 8}'])
def test_a_problem_of_the_wrong_shape_is_refused(key, text):
    with pytest.raises(InputError):
        load_topic(key).format.decode(msgspec.Raw(text.encode()))


def test_the_model_is_a_sound_qt_model(launch, key, qtmodeltester):
    driver = launch(key)
    driver.finish()
    qtmodeltester.check(driver.board.model())
    assert driver.cell((0, 0), Qt.ItemDataRole.AccessibleTextRole)


def test_a_failing_solver_shows_a_message_and_the_window_lives_on(launch, key, monkeypatch):
    driver = launch(key)
    tab = driver.tab

    def broken_steps():
        raise OverflowError("<b>too big</b>")
        yield

    state = tab.topic.start(tab.problem).state
    with monkeypatch.context() as patch:
        patch.setattr(tab.topic, "start", lambda _: Run(state.copy(), broken_steps()))
        tab.open(tab.own)
        driver.finish()
        assert "<b>too big</b>" in driver.text("sentence")
    tab.open(tab.own)
    assert SOURCE_ANSWERS[key][0] in driver.finish()


def test_predict_asks_and_page_down_moves_on(launch, key):
    driver = launch(key)
    driver.keys("F6", *["Ctrl+Up"] * 15, "Space")
    driver.wait(lambda: driver.tab.quiz.question is not None)
    asked_at = driver.tab.moment.position
    assert driver.text("sentence") == driver.tab.quiz.question.statement
    assert not driver.tab.player.running
    driver.keys("PgDown")
    assert driver.tab.moment.position == asked_at + 1
    assert driver.tab.quiz.question is None


def test_hidden_answers_show_on_a_click(launch, key):
    driver = launch(key)
    driver.panel("code")
    driver.keys("F7")
    answer = SOURCE_ANSWERS[key][0]
    assert driver.finish() == "?"
    assert answer not in driver.text("sentence") + driver.text("variables")
    driver.press(driver.find("result"))
    assert answer in driver.result


def test_a_click_in_the_listing_sets_a_breakpoint(launch, key):
    driver = on_a_program(launch(key), key)
    code = driver.panel("code").code
    driver.keys("PgDown", "PgDown")
    line = code.lit
    driver.press(code.viewport(), line_rect(code, line).center().toPoint())
    driver.keys("Ctrl+Home", *["Ctrl+Up"] * 15, "Space")
    driver.wait(lambda: not driver.tab.player.running)
    assert code.lit == line
    assert driver.tab.moment.position <= 2


def test_the_tabs_menu_survives_a_visit_to_another_tab(launch, key):
    driver = launch(key)
    titles = [action.text() for action in driver.page.menu.actions()]
    driver.show(next(other for other in TITLES if other != key)).show(key)
    gc.collect()
    assert [action.text() for action in driver.page.menu.actions()] == titles


def shown_panels(driver):
    for button in driver.page.panels.findChildren(QAbstractButton):
        if button.objectName().startswith("panel_") and button.isVisible():
            driver.press(button)
            yield button


def test_tab_reaches_every_control(launch, key):
    driver = launch(key)
    for _ in shown_panels(driver):
        reached = []
        for _ in range(70):
            driver.keys("Tab")
            reached.append(QApplication.focusWidget())
        for widget in driver.page.findChildren(QWidget):
            usable = widget.isVisible() and widget.isEnabled() and not widget.focusProxy()
            grouped = isinstance(widget, QAbstractButton) and widget.group()
            if usable and not grouped and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                assert widget in reached, widget
        assert driver.window.tabs.tabBar() in reached


def test_under_predict_a_stray_click_or_key_edits_nothing(launch, key):
    driver = launch(key)
    before = driver.tab.problem
    driver.keys("F6")
    driver.click((1, 1))
    driver.click((0, 1), RIGHT)
    driver.type("7x")
    driver.keys("Return", "Del")
    assert driver.tab.problem is before


def test_every_control_has_an_accessible_name(launch, key):
    driver = launch(key)
    for _ in shown_panels(driver):
        for widget in driver.page.findChildren(QWidget):
            inner = widget.objectName().startswith("qt_") or widget.focusProxy()
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not inner:
                assert widget.accessibleName(), widget


@pytest.mark.parametrize("language", ["en", "ru"])
def test_nothing_is_clipped_on_a_small_projector(launch, key, language):
    driver = launch(key, language)
    for position in (0, 7, 10**9):
        driver.tab.player.seek(position)
        driver.settle()
        for _ in shown_panels(driver):
            assert driver.window.size().toTuple() == (1024, 768)
            for widget in filter(QWidget.isVisible, driver.page.findChildren(QWidget)):
                if isinstance(widget, FitLabel) and widget.text():
                    assert widget.fitted_font().pixelSize() >= 11, widget.text()
                elif isinstance(widget, QAbstractButton):
                    right = widget.mapTo(driver.window, widget.rect().topRight()).x()
                    assert widget.width() >= widget.minimumSizeHint().width(), widget.text()
                    assert right < 1024, widget.text()


def test_a_change_of_language_or_theme_keeps_the_moment(launch, key):
    driver = launch(key)
    driver.tab.player.to_start()
    driver.keys(*["PgDown"] * 3)
    english, pictures = driver.text("sentence"), []
    driver.act("language_ru")
    assert driver.tab.moment.position == 3
    assert driver.text("sentence") != english
    for name in THEMES:
        driver.act(f"theme_{name}")
        picture = driver.board.grab().toImage()
        assert picture not in pictures
        pictures.append(picture)
    driver.act("language_en")
    assert driver.text("sentence") == english


def test_undoing_an_example_brings_back_the_old_view(launch, key):
    tab = launch(key).tab
    before = tab.problem, tab.view
    tab.open_example(tab.topic.examples()[1]._replace(settings={"panel": "other"}))
    tab.undo()
    assert (tab.problem, tab.view) == before
    tab.redo()
    assert tab.view.panel == "other"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("width", [1024, 1366])
def test_the_board_has_most_of_a_laptops_height(launch, key, language, width):
    driver = launch(key, language, (width, 700))
    for example in driver.tab.topic.examples():
        driver.tab.open_example(example._replace(position=2))
        driver.settle()
        assert driver.window.size().toTuple() == (width, 700), example.title
        # In a squarish window the circuit's tools lie above its board, which is then wider.
        share = 0.62 if (key, width) == ("circuit", 1024) else 0.72
        assert driver.board.height() >= share * 700, example.title


def test_a_tab_opens_on_the_panel_that_teaches_best(launch, key):
    best = {"queens": "tree", "path": "code", "kings": "formula", "circuit": "working"}
    assert launch(key).find(f"panel_{best[key]}").isChecked()


def test_the_listing_shows_the_lit_line_whole_at_any_height(launch, key):
    driver = launch(key)
    code = driver.panel("code").code
    for height in range(640, 700, 7):
        driver.window.resize(1024, height)
        driver.keys("PgDown")
        assert code.rows_in_view * code.row_height() <= code.viewport().height()
        assert QRectF(code.viewport().rect()).contains(line_rect(code, code.lit))


def test_a_click_unfolds_a_part_of_the_listing(launch, key):
    driver = launch(key)
    code = driver.panel("code").code
    code.verticalScrollBar().setValue(0)
    at, fold = next((at, row) for at, row in enumerate(code.rows) if isinstance(row, Fold))
    assert not code.rows_of(fold.lines)
    driver.press(code.viewport(), code.row_rect(at).center().toPoint())
    assert code.rows_of(fold.lines)


def test_a_breakpoint_waits_for_the_hit_that_is_typed(launch, key):
    driver = on_a_program(launch(key), key)
    code, lit = driver.panel("code").code, []
    for _ in range(20):
        driver.keys("PgDown")
        lit.append(code.lit)
    line = max(lit, key=lit.count)
    third = [position for position, each in enumerate(lit, 1) if each == line][2]
    driver.tab.player.seek(third)
    driver.press(code.viewport(), line_rect(code, line).center().toPoint())
    driver.find("breakpoint_hit").setValue(3)
    driver.keys("Ctrl+Home", *["Ctrl+Up"] * 15, "Space")
    driver.wait(lambda: not driver.tab.player.running)
    assert driver.tab.moment.position == third


@pytest.mark.parametrize("staging", ["beside", "alone"])
def test_every_panel_can_be_presented(launch, key, staging):
    driver = launch(key)
    driver.finish()
    driver.keys("F5")
    presenter = driver.window.presenter
    for name in driver.page.panels.titles:
        driver.page.panels.choose(name)
        presenter.choose_staging(staging)
        driver.settle()
        stage = presenter.screen.stage
        assert type(stage.panel) is type(driver.page.panels.built[name])
        assert (stage.panel.isVisible(), stage.board.isVisible()) == (True, staging == "beside")


@pytest.mark.parametrize("presenting", [False, True])
def test_a_pinch_zooms_and_two_fingers_pan_without_editing(launch, key, presenting):
    driver = launch(key)
    before = driver.tab.problem
    driver.keys(*["F5"] * presenting)
    board = driver.find("stage_board") if presenting else driver.board
    driver.touch(board.viewport(), [(200, 200), (160, 200)], [(240, 200), (280, 200)])
    assert board.zoom == pytest.approx(3)
    left = board.grid.centre((0, 0)).x()
    driver.touch(board.viewport(), [(200, 200), (170, 200)], [(260, 200), (230, 200)])
    assert board.grid.centre((0, 0)).x() == pytest.approx(left - 30, abs=2)
    assert driver.tab.problem is before


def test_a_window_opens_on_any_panel_and_each_survives_having_no_room(launch, key):
    first = launch(key)
    for name in first.page.panels.titles:
        window = MainWindow(key)
        window.tabs.page.panels.choose(name)
        driver = Driver(shown(window))
        driver.finish()
        panel = driver.page.panels.built[name]
        assert panel.isVisible() and panel.width() > 250
        for size in (0, 1, 9):
            panel.setFixedSize(size, size)
            driver.keys("PgUp")
            panel.repaint()
        dispose(window)


def test_hostile_options_crash_no_view(launch, key):
    driver, huge = launch(key), 10**30
    if key == "circuit":
        driver.open(SAMPLES / "version-1" / "circuit.chalkgrid")
    driver.finish()
    cells = [1, 2], [0, -5], [huge, huge]
    shapes = [huge, -huge, "?", None, {"a": []}, [huge] * 8, [[0, 0]]]
    for cell in cells:
        shapes += [cell, [cell], [cell, huge], [[cell, ""]], [[cell, "N"]], [[cell, "heat"]]]
    names = [field.name for field in driver.tab.view.saved_fields()]
    for number, value in enumerate(shapes):
        options = dict.fromkeys(names, value) | {"tool": ("route", "prices")[number % 2]}
        driver.look(**options)
        driver.board.grab()
        assert driver.text("sentence")
        driver.tab.topic.format.options(driver.tab.view.settings())

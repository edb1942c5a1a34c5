import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QSpinBox

from chalkgrid.playback.pace import SPEEDS
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.listing import load_listing
from chalkgrid.tabs.queens.panels.flags import Flag
from chalkgrid.tabs.queens.topic import TOPIC
from chalkgrid.widgets.controls import Button
from tests.driver import RIGHT
from tests.support import SAMPLES, chalkgrid, narrator_of, run_listing, solve_json

WHOLE_STATE = Qt.ItemDataRole.AccessibleTextRole


@pytest.fixture
def queens(launch):
    return launch("queens")


def resize(queens, size):
    spin = queens.find("size")
    spin.setFocus()
    spin.selectAll()
    queens.type(str(size))
    queens.keys("Return")


def rows_on_board(queens, size=8):
    cells = ((row, column) for column in range(size) for row in range(size))
    return [size - row for row, column in cells if queens.cell((row, column)) == "♛"]


def test_a_rejected_square_names_its_attacker(queens):
    queens.keys(*["PgDown"] * 4)
    assert queens.text("sentence") == "b2 is attacked by the queen on a1 (minus-diagonal)."
    assert queens.cell((6, 1), WHOLE_STATE) == "b2: attacked from a1, being tried"


def test_playing_pauses_after_twenty_solutions_and_escape_ends_the_count(queens):
    queens.tab.player.set_speed(len(SPEEDS) - 1)
    for found in (20, 40):
        queens.keys("Space")
        queens.wait(lambda: not queens.tab.player.running)
        assert queens.result == f"{found} solutions so far"
    queens.keys("Esc")
    assert queens.result == "Paused: 40 solutions so far"
    assert queens.finish() == "Finished: 92 solutions"


def test_the_pause_can_be_turned_off(queens):
    def type_zero():
        form = QApplication.activeModalWidget()
        form.findChild(QSpinBox, "pause_every").setValue(0)
        form.accept()

    QTimer.singleShot(0, type_zero)
    queens.act("pause_after")
    queens.tab.player.set_speed(len(SPEEDS) - 1)
    queens.keys("Space")
    queens.wait(lambda: not queens.tab.player.running)
    assert queens.result == "Finished: 92 solutions"


@pytest.mark.parametrize(
    ("size", "ending"),
    [(1, "1 solution"), (2, "no solutions"), (3, "no solutions"), (6, "4 solutions")],
)
def test_other_sizes_with_the_keys_still_working_from_the_size_field(queens, size, ending):
    resize(queens, size)
    queens.keys("Ctrl+End")
    queens.settle()
    assert queens.result == f"Finished: {ending}"
    queens.keys("Ctrl+Z")
    assert queens.find("size").value() == 8


@pytest.mark.parametrize("size", [25, 0, 1000])
def test_a_size_out_of_range_is_refused_aloud(queens, size):
    resize(queens, size)
    assert queens.text("notice") == "Board size: the number must be from 1 to 20."
    assert (queens.find("size").text(), queens.tab.problem) == ("N = 8", QueensProblem(8))


def test_pins_and_blocks_by_mouse_and_keyboard_with_undo(queens):
    queens.click((7, 0))
    queens.settle()
    assert queens.result == "4 completions remain"
    queens.click((3, 1), RIGHT)
    queens.settle()
    assert queens.result == "3 completions remain"
    queens.keys("Down", "Down", "Down", "Return")
    assert "no solutions" in queens.result
    assert queens.text("sentence") == "The queens pinned on a1 and b2 attack each other."
    queens.keys("Ctrl+Z", "Ctrl+Z")
    assert queens.finish() == "Finished: 4 solutions"
    queens.type("ч")
    assert queens.tab.problem.blocks == {Square(2, 2)}


def test_skipping_a_branch_runs_to_the_end_of_the_call(queens):
    queens.keys("PgDown", "PgDown", "Ctrl+PgDown")
    queens.settle()
    assert queens.text("sentence").endswith("take back the queen on a1.")
    assert queens.result == "4 solutions so far"


def test_a_click_on_a_node_goes_to_its_moment(queens):
    tree = queens.panel("tree").tree
    queens.finish()
    placed = next(each for each in tree.nodes() if each.node.label == (1, 8))
    queens.press(tree, placed.centre.toPoint())
    assert rows_on_board(queens) == [8]
    assert queens.result == "88 solutions so far"


def test_pointing_at_a_flag_lights_its_line(queens):
    flags = queens.panel("flags")
    queens.hover(flags, flags.boxes[Flag(1, 4)].center())
    assert queens.tab.view.lit_line == ((1, 3), (2, 2), (3, 1))


def test_the_gallery_shows_a_solution_and_its_class(queens):
    panel = queens.panel("solutions")
    queens.finish()
    gallery = panel.gallery
    assert gallery.count == 92
    queens.press(gallery.viewport(), gallery.tile(1).center().toPoint())
    assert rows_on_board(queens) == [1, 6, 8, 3, 7, 4, 2, 5]
    queens.find("group_by_symmetry").click()
    assert gallery.count == 12
    gallery.setFocus()
    sizes = []
    for _ in range(12):
        queens.keys("Right")
        sizes.append(panel.family.count)
    assert sorted(sizes) == [4] + [8] * 11
    queens.keys("PgUp")
    assert rows_on_board(queens) == []


def test_a_size_typed_but_not_entered_is_the_one_counted(queens):
    queens.find("size").setFocus()
    queens.find("size").selectAll()
    queens.type("6")
    queens.press(next(b for b in queens.page.findChildren(Button) if b.text() == "Count all"))
    queens.settle()
    assert queens.result == "4 solutions in all"


def test_a_finished_count_outlasts_a_change_of_language_but_not_an_edit(queens):
    queens.act("count_all")
    queens.settle()
    queens.act("language_ru")
    assert "92" in queens.result
    resize(queens, 7)
    assert "92" not in queens.result


def test_count_all_and_escape(queens):
    resize(queens, 12)
    queens.act("count_all")
    queens.settle()
    assert queens.result == "14,200 solutions in all"
    resize(queens, 19)
    queens.act("count_all")
    queens.wait(lambda: "left · Escape" in queens.text("notice"))
    assert queens.find("progress").isVisible()
    queens.keys("Esc")
    queens.settle()
    assert queens.text("notice") == "Cancelled."


def test_predict_explains_a_wrong_square_and_keeps_the_score(queens):
    resize(queens, 4)
    queens.keys("F6", "PgDown")
    queens.click((3, 0))
    queens.keys("PgDown", "PgDown")
    assert "column b" in queens.text("sentence")
    queens.click((2, 1))
    assert queens.text("verdict") == "b2 is attacked by the queen on a1 (minus-diagonal)."
    assert ((3, 0), "rejected", (2, 1)) in queens.tab.model.highlights
    queens.click((1, 1))
    assert (queens.text("verdict"), queens.text("score")) == ("Right!", "Score: 1 of 2")
    queens.keys(*["PgDown"] * 4)
    queens.press(queens.find("choice_0"))
    assert queens.text("score") == "Score: 2 of 3"
    assert queens.tab.problem == QueensProblem(4)


@pytest.mark.parametrize("language", ["py", "cs", "pas"])
@pytest.mark.parametrize(
    ("problem", "solutions"),
    [
        (QueensProblem(8), 92),
        (QueensProblem(8, frozenset({Square(1, 1)}), frozenset({Square(2, 5)})), 3),
        (QueensProblem(6, frozenset({Square(1, 2), Square(1, 5)})), 0),
    ],
)
def test_the_listings_run(problem, solutions, language, tmp_path):
    narrator = narrator_of(TOPIC, problem)
    listing = load_listing(narrator.listing, language, narrator.listing_data(language))
    assert int(run_listing(listing.text, language, tmp_path)) == solutions


def test_the_frozen_document(queens):
    queens.open(SAMPLES / "version-1" / "queens.chalkgrid")
    assert queens.finish() == "Finished: 3 solutions"
    assert queens.tab.view.pause_every == 5


def test_the_command_line():
    assert solve_json("queens", 8)["solutions"] == 92
    assert solve_json("queens", 8, "--pin", "a1", "--block", "2,5")["solutions"] == 3
    assert chalkgrid("solve", "queens", 3).stdout == "No solutions\n"
    assert chalkgrid("solve", "queens", 8, "--lang", "ru").stdout == "92 решения\n"
    refused = chalkgrid("solve", "queens", 8, "--pin", "i9")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "i9 is off the board: columns run from 1 to 8" in refused.stderr


def test_the_tree_of_four_queens_grows_in_place_to_its_seventeen_nodes(queens):
    resize(queens, 4)
    tree, places = queens.panel("tree").tree, {}
    while not queens.tab.player.at_end:
        queens.keys("PgDown")
        for placed in tree.nodes():
            assert places.setdefault(placed.node.began, placed.centre) == placed.centre
        assert len(tree.nodes()) == len(places)
    outcomes = [tree.drawing().outcome(placed) for placed in tree.nodes()]
    assert (len(outcomes), outcomes.count("solution"), outcomes.count("dead")) == (17, 2, 4)


def test_the_block_tool_does_with_a_tap_what_a_right_click_does(queens):
    queens.tap(queens.find("tool_block"))
    queens.tap(queens.board.viewport(), queens.point((7, 0)))
    assert (len(queens.tab.problem.blocks), len(queens.tab.problem.pins)) == (1, 0)


@pytest.mark.parametrize(("size", "words"), [(4, "четырёх ферзей"), (8, "8 ферзей")])
def test_the_task_is_sound_russian(launch, size, words):
    queens = launch("queens", "ru")
    resize(queens, size)
    assert f"Расставьте {words}," in queens.text("sentence")

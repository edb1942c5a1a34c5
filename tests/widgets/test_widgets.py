from itertools import product

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from chalkgrid.widgets.code_editor import CodeEditor
from chalkgrid.widgets.readouts import Headline
from chalkgrid.widgets.style import em
from chalkgrid.widgets.text import fit
from chalkgrid.widgets.theme import THEMES
from tests.driver import PLAIN


def contrast(one, other):
    """The ratio as WCAG 2 defines it."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dim, bright = sorted((luminance(one), luminance(other)))
    return (bright + 0.05) / (dim + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_all_text_has_enough_contrast(name):
    theme = THEMES[name]
    roles = theme.current, theme.read, theme.done, theme.rejected, theme.answer
    plain = theme.window, theme.panel, theme.cell, theme.cell_alt
    pairs = [(ink, paper) for ink in (theme.text, theme.muted, theme.accent) for paper in plain]
    pairs += [(role.ink, paper) for role in roles for paper in (*plain, role.fill)]
    pairs += [(theme.text, role.fill) for role in roles] + [(theme.on_accent, theme.accent)]
    assert [(a.name(), b.name()) for a, b in pairs if contrast(a, b) < 4.5] == []


def test_text_takes_a_shorter_spelling_before_it_becomes_tiny(qapp):
    spellings = "1234567890123", "1e12"
    assert fit(spellings, 300, 20) == ("1234567890123", 20)
    assert fit(spellings, 60, 20) == ("1e12", 20)
    assert fit(spellings, 5, 20) is None


def test_the_wheel_zooms_about_the_pointer(launch):
    driver = launch("queens")
    driver.find("size").setValue(20)
    board, at = driver.board, driver.point((3, 15))
    before = board.grid.size
    turn = QPointF(at), QPointF(), QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN
    QApplication.sendEvent(
        board.viewport(), QWheelEvent(*turn, Qt.ScrollPhase.NoScrollPhase, False)
    )
    assert board.grid.size > 2 * before
    index = board.indexAt(at)
    assert abs(index.row() - 3) + abs(index.column() - 15) <= 1
    assert board.visualRect(index).contains(at)
    driver.keys(*["Down"] * 19)
    assert board.viewport().rect().contains(board.visualRect(board.currentIndex()))


def test_a_block_selected_with_the_keyboard_is_copied_as_a_table(launch):
    driver = launch("queens")
    driver.keys("PgDown", "PgDown", *["Down"] * 7, "Shift+Up", "Shift+Right", "Ctrl+C")
    assert QGuiApplication.clipboard().text() == "\t\n♛\t"


def test_tab_leaves_the_board_and_space_then_presses_the_button(launch):
    driver = launch("queens")
    driver.keys("Tab")
    assert not driver.board.hasFocus()
    driver.find("panel_tree").setFocus()
    driver.keys("Space")
    assert driver.find("panel_tree").isChecked()
    assert not driver.tab.player.running


def test_a_scrubber_squeezed_to_its_handle_still_takes_a_click(launch):
    driver = launch("queens")
    scrubber = driver.find("scrubber")
    scrubber.setFixedWidth(em())
    driver.press(scrubber, QPoint(0, 5))
    assert driver.tab.moment.position == 0


def test_the_scrubber_goes_where_it_is_clicked(launch):
    driver = launch("queens")
    driver.wait(lambda: driver.tab.player.length_known)
    driver.idle(40)
    driver.press(driver.find("scrubber"))
    assert driver.tab.moment.position == pytest.approx(driver.tab.player.length / 2, rel=0.02)


@pytest.mark.parametrize(
    "thoughts", [("R = 500 Ом\N{EM SPACE}", "I = 18 мА"), ("Максимум 2744, ", "минимум 869")]
)
def test_a_headline_breaks_only_between_thoughts(qtbot, thoughts):
    headline, seen = Headline(1.5), set()
    qtbot.addWidget(headline)
    headline.show_text("".join(thoughts))
    for width in range(90, 500, 10):
        headline.resize(width, 60)
        seen.add(headline.shown_text())
    assert seen == {"".join(thoughts), "\n".join(each.strip() for each in thoughts)}


def test_an_editor_comes_to_rest_where_its_text_only_just_fits(qtbot):
    class Counting(CodeEditor):
        resizes = 0

        def resizeEvent(self, event):
            self.resizes += 1
            if self.resizes < 30:
                super().resizeEvent(event)

    text = "\n".join(["x = 1234567890" * 3] * 12)
    holder, editor = QWidget(), Counting()
    qtbot.addWidget(holder)
    editor.setParent(holder)
    editor.resize(900, 900)
    holder.show()
    editor.show_text(text)
    width = round(editor.document().size().width()) + editor.viewportMargins().left()
    line = editor.blockBoundingRect(editor.document().firstBlock()).height()
    for wide, high, before in product(range(0, 28, 4), range(0, 32, 2), ("x\n" * 40, "x" * 200)):
        editor.show_text(before)
        editor.resize(width + wide, round(12 * line) + high)
        editor.restyle()
        editor.resizes = 0
        editor.show_text(text)
        editor.restyle()
        for _ in range(30):
            QApplication.processEvents()
        assert editor.resizes < 10, (wide, high, before)

"""The circuit editor's gestures on the board of a pupil's task."""

from PySide6.QtCore import Qt

from tests.levels import level
from tests.window.homework import Pupil, add_task, give_out

TOLD = Qt.ItemDataRole.AccessibleTextRole


def test_a_pupil_moves_wires_and_undoes_in_a_build_task(launch, save_to, tmp_path):
    teacher, path = launch(), tmp_path / "Home.chalktasks"
    add_task(teacher, "circuit", level("series"), "build")
    save_to(path)
    give_out(teacher)
    pupil = Pupil(launch(), path, "Pupil One", tmp_path / "own.chalkwork")
    pupil.push("tool_stock_1")
    pupil.click((0, 1))
    placed = pupil.cell((0, 1), TOLD)
    pupil.drag((0, 1), (0, 2))
    assert "Resistor" in pupil.cell((0, 2), TOLD)
    pupil.drag((0, 2.45), (0, 4), (1, 4))
    assert "Wire" in pupil.cell((0, 4), TOLD)
    pupil.keys("Ctrl+Z", "Ctrl+Z")
    assert pupil.cell((0, 1), TOLD) == placed
    assert "Wire" not in pupil.cell((0, 4), TOLD)

"""`chalkgrid --self-check`: does this installation do everything that it should?"""

import io
import os
import sys
import tempfile
import traceback
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QDeadlineTimer, qVersion

from chalkgrid import __version__
from chalkgrid.errors import InputError
from chalkgrid.files.reading import decode_text
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import locale, tr
from chalkgrid.language.titles import ON_REQUEST, TITLES
from chalkgrid.playback.moment import Status
from chalkgrid.questions.marking.folder import mark_folder
from chalkgrid.questions.marking.output import mark_sheet_of
from chalkgrid.tabs.frame.readout import result_of
from chalkgrid.tabs.path.marking import add_marking_arguments, marking_by
from chalkgrid.topics import load_questions, load_topic
from chalkgrid.widgets.board.images import png, svg
from chalkgrid.widgets.waiting import idle
from chalkgrid.window.appearance import apply_language
from chalkgrid.window.application import make_application
from chalkgrid.window.export.animation import gif
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.export.worksheet import worksheet
from chalkgrid.window.learn.learning import Learning
from chalkgrid.window.main_window import MainWindow

_PATIENCE_MS = 120_000
_LONG_ENOUGH_TO_COLOUR_MS = 200
_STEPS_PLAYED = 200


def run_self_check(screenshot: Path) -> int:
    """Prints a line per check and writes them beside the screenshot, for runs with no console."""
    screen = make_application().platformName()
    lines: list[str] = []
    failed = False

    def say(line: str) -> None:
        """At once, so that a crash shows how far the check had come."""
        lines.append(line)
        print(line, flush=True)

    say(f"Chalkgrid {__version__} (Qt {qVersion()}, {screen})")
    escaped: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: escaped.append(error)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ["CHALKGRID_HOME"] = scratch
        window = MainWindow(language=locale().code)
        window.show()
        for name, check in _checks(window, Path(scratch), screenshot):
            try:
                check()
                if escaped:
                    raise escaped.pop()
                say(f"ok      {name}")
            except Exception as error:
                failed = True
                say(f"FAILED  {name}: {traceback.format_exception_only(error)[-1].strip()}")
        window.shut_down()
    say(tr("The self-check failed.") if failed else tr("The self-check passed."))
    try:
        save_bytes(screenshot.with_suffix(".txt"), "\n".join([*lines, ""]).encode())
    except InputError:
        return 1
    return int(failed)


def _checks(
    window: MainWindow, scratch: Path, screenshot: Path
) -> Iterator[tuple[str, Callable[[], object]]]:
    yield tr("Play"), partial(_check_playing, window)
    for key, title in TITLES.items():
        yield tr(title), partial(_check_tab, window, key, scratch)
    for key, title in ON_REQUEST.items():
        yield tr(title), partial(load_topic(key).self_check, scratch)
    yield tr("Learn"), partial(_check_course, window)
    yield tr("Marking"), partial(_check_marking, scratch)
    yield "GIF, SVG, PDF", partial(_check_exports, window)
    yield "Русский", _check_russian
    yield str(screenshot), lambda: save_bytes(screenshot, png(window.grab().toImage()))


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _check_playing(window: MainWindow) -> None:
    """Draws hundreds of frames, since a fault in the bindings can take that long to abort."""
    window.tabs.show_tab("queens")
    player, deadline = window.tabs.tab.player, QDeadlineTimer(_PATIENCE_MS)
    player.play()
    while player.place < 2 and not deadline.hasExpired():
        idle(20)
    player.pause()
    while player.place < _STEPS_PLAYED and not deadline.hasExpired():
        player.step_forward()
        idle(0)
        window.repaint()
        _require(not player.at_end, "the run is too short to play")
    _require(player.place >= _STEPS_PLAYED, f"the run stood still at step {player.place}")


def _check_tab(window: MainWindow, key: str, scratch: Path) -> None:
    window.tabs.show_tab(key)
    tab, deadline = window.tabs.tab, QDeadlineTimer(_PATIENCE_MS)
    tab.player.to_end()
    while not (tab.player.at_end or deadline.hasExpired()):
        idle(20)
    idle(_LONG_ENOUGH_TO_COLOUR_MS)
    result = result_of(tab)
    right = all(number in result.headline for number in tab.topic.known_answer)
    _require(right and tab.moment.status == Status.FINISHED, f"{result.headline} {result.detail}")
    tab.topic.self_check(scratch)


def _check_course(window: MainWindow) -> None:
    """Every chapter is read, and the first step is begun."""
    window.course.open()
    learning, deadline = window.homework.solving, QDeadlineTimer(_PATIENCE_MS)
    assert isinstance(learning, Learning)
    try:
        _require(all(each.load().tasks for each in learning.chapters), "a chapter has no tasks")
        learning.begin(learning.chapters[0], learning.chapters[0].steps[0])
        while learning.practice and not (learning.practice.is_at_task or deadline.hasExpired()):
            idle(20)
        window.repaint()
        _require(bool(learning.practice and learning.practice.is_at_task), "the step did not open")
    finally:
        learning.leave()


def _check_exports(window: MainWindow) -> None:
    from PIL import Image

    tab = window.tabs.tab
    subject = Subject(tab.topic, tab.problem, tab.view)
    with Image.open(io.BytesIO(gif(subject, 0, 2))) as animation:
        _require(getattr(animation, "n_frames", 0) == 3, "the GIF has lost frames")
    _require(b"</svg>" in svg(tab.picture, tab.moment.state), "the SVG is cut short")
    _require(b"%%EOF" in worksheet(subject, 1, 1).sheet, "the PDF is cut short")


def _check_russian() -> None:
    before = locale().code
    apply_language("ru")
    ours, qts = tr("Queens"), QCoreApplication.translate("QPlatformTheme", "Cancel")
    apply_language(before)
    _require(not ours.isascii(), "the program's translation is missing")
    _require(not qts.isascii(), "Qt's translation is missing")
    _require(decode_text(ours.encode("cp1251")) == ours, "Windows-1251 is misread")


def _check_marking(folder: Path) -> None:
    """A class of two, one of whom takes the worse neighbour in the last cell."""
    from openpyxl import Workbook, load_workbook

    (work := folder / "class").mkdir()
    prices = [[1, 8, 8, 4], [10, 1, 1, 3], [1, 3, 12, 2], [2, 3, 5, 6]]
    for pupil, last in (("right", 22), ("wrong", 27)):
        cheapest = [[1, 9, 17, 21], [11, 10, 11, 14], [12, 13, 23, 16], [14, 16, 21, last]]
        book = Workbook()
        for row in (*prices, [], [], *cheapest):
            book.worksheets[0].append(row)
        book.save(work / f"{pupil}.xlsx")
    add_marking_arguments(parser := ArgumentParser())
    marked = mark_folder(work, marking_by(parser.parse_args(["--count-start"])), load_questions)
    save_bytes(folder / "marks.xlsx", mark_sheet_of(marked))
    sheet = load_workbook(folder / "marks.xlsx", data_only=True).worksheets[0]
    marks = [(*row[:2], row[-2]) for row in sheet.values][1:3]
    expected = [("right.xlsx", 1, 5), ("wrong.xlsx", 0, 2)]
    _require(marks == expected, f"the workbooks were marked {marks}")

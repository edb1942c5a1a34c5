"""`chalkgrid export`."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from chalkgrid.errors import InputError
from chalkgrid.files.saving import save_bytes
from chalkgrid.language.region import set_region
from chalkgrid.language.system import system_decimal_sign
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.topics import load_topic
from chalkgrid.widgets.board.images import board_image, png, svg
from chalkgrid.window.export.animation import gif
from chalkgrid.window.export.numbers import numbers_csv
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.export.worksheet import key_path, worksheet
from chalkgrid.window.loading import LoadedHomework, LoadedLesson, load


def export_file(chosen: Namespace) -> None:
    set_region(system_decimal_sign())
    if QApplication.instance() is None:
        # Windows and macOS always have a display, and only find their fonts through it.
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["chalkgrid"])
    loaded = load(chosen.file, chosen.tab, chosen.tab is not None, unreported)
    if isinstance(loaded, LoadedLesson):
        raise InputError("{file} is a lesson; export takes one problem.", file=chosen.file.name)
    if isinstance(loaded, LoadedHomework):
        raise InputError("{file} holds tasks; export takes one problem.", file=chosen.file.name)
    topic = load_topic(loaded.tab)
    subject = Subject(topic, loaded.opened.problem, topic.default_view.opened(loaded.settings))
    output: Path = chosen.output
    with suppress(OSError):
        if output.samefile(chosen.file):
            raise InputError(
                "{file} is the input: choose another name for the output.", file=output.name
            )
    if output.suffix.lower() == ".pdf" and not chosen.solved:
        printed = worksheet(subject, None if chosen.own else chosen.variants, chosen.seed)
        save_bytes(output, printed.sheet)
        save_bytes(key_path(output), printed.key)
        return
    makers = _makers(subject, chosen)
    if output.suffix.lower() not in makers:
        raise InputError(
            "{file}: this problem can be exported as {suffixes}.",
            file=output.name,
            suffixes=", ".join([*makers, ".pdf"]),
        )
    save_bytes(output, makers[output.suffix.lower()]())


def _makers(subject: Subject, chosen: Namespace) -> dict[str, Callable[[], bytes]]:
    topic, problem = subject.topic, subject.problem
    picture, end = (
        topic.picture(problem, subject.view),
        partial(topic.exported_end, problem, unreported),
    )
    own: dict[str, Callable[[], bytes]] = {
        writer.suffix: partial(writer.write, problem)
        for writer in topic.writers()
        if writer.is_solution == chosen.solved
    }
    if chosen.solved:
        if chosen.output.suffix.lower() not in own:
            raise InputError("--solved writes a board of Cheapest Path as .xlsx.")
        return own
    return {
        ".png": lambda: png(board_image(picture, end().state)),
        ".svg": lambda: svg(picture, end().state),
        ".gif": lambda: gif(subject, *(chosen.steps or (0, end().position))),
        ".csv": lambda: numbers_csv(subject),
        **own,
    }

"""`chalkgrid export`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from chalkgrid.errors import InputError
from chalkgrid.files.tables.choices import NO_CHOICES
from chalkgrid.language import tr
from chalkgrid.language.region import set_region
from chalkgrid.language.system import system_decimal_sign
from chalkgrid.language.titles import TITLES
from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.tabs.frame.topic import AnyTopic, Opened
from chalkgrid.tabs.path.read_problem import read_problem_file
from chalkgrid.topics import load_topic
from chalkgrid.window.export.formats import (
    COMMON_FORMATS,
    USUAL_VARIANTS,
    ExportFormat,
    Request,
    export,
    own_formats,
)
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.loading import LoadedHomework, LoadedLesson, load


def add_arguments(parser: ArgumentParser) -> None:
    suffixes = " ".join(suffix for each in COMMON_FORMATS for suffix in each.kinds)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "output",
        type=Path,
        metavar="OUTPUT",
        help=tr("{suffixes}, or a format of the tab's own", suffixes=suffixes),
    )
    parser.add_argument("--tab", choices=TITLES, help=tr("the tab to use"))
    parser.add_argument(
        "--variants",
        type=int,
        default=USUAL_VARIANTS,
        metavar="N",
        help=tr("variants on a PDF worksheet"),
    )
    parser.add_argument(
        "--own", action="store_true", help=tr("a PDF worksheet of the problem itself")
    )
    parser.add_argument(
        "--working", action="store_true", help=tr("worked solutions in the key of a worksheet")
    )
    parser.add_argument("--seed", type=int, default=1, help=tr("the seed of those variants"))
    parser.add_argument(
        "--steps", type=int, nargs=2, metavar=("FROM", "TO"), help=tr("the stretch in a GIF")
    )
    parser.add_argument(
        "--solved", action="store_true", help=tr("a workbook that holds the solution, as formulas")
    )


def export_file(arguments: Namespace) -> None:
    if QApplication.instance() is None:
        # Windows and macOS always have a display, and only find their fonts through it.
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["chalkgrid"])
    subject, output = _subject_in(arguments.file, arguments.tab), arguments.output
    with suppress(OSError):
        if output.samefile(arguments.file):
            raise InputError(
                "{file} is the input: choose another name for the output.", file=output.name
            )
    # Only now: the region decides how numbers are written, and `solve` reads without it.
    set_region(system_decimal_sign())
    variants = None if arguments.own else arguments.variants
    if arguments.working and not (
        subject.topic.has_worked_solutions and output.suffix.lower() == ".pdf"
    ):
        raise InputError("--working adds solutions to the key of a circuit's PDF worksheet.")
    request = Request(
        output,
        steps=arguments.steps,
        variants=variants,
        seed=arguments.seed,
        with_working=arguments.working,
    )
    if key := export(_format_for(output, subject.topic, arguments.solved), subject, request):
        print(tr("Saved {file} and its key, {key}.", file=output.name, key=key.name))


def _subject_in(file: Path, tab: str | None) -> Subject:
    loaded = load(file, tab, tab is not None, unreported, read=_read_as_solve_does)
    if isinstance(loaded, LoadedLesson):
        raise InputError("{file} is a lesson; export takes one problem.", file=file.name)
    if isinstance(loaded, LoadedHomework):
        raise InputError("{file} holds tasks; export takes one problem.", file=file.name)
    topic = load_topic(loaded.tab)
    return Subject(topic, loaded.opened.problem, topic.default_view.opened(loaded.settings))


def _read_as_solve_does(topic: AnyTopic, path: Path, report: Report) -> Opened[Any]:
    """The window guesses at a doubtful table and says so. Here nobody would see the guess."""
    if topic.key == "path":
        return Opened(read_problem_file(path, NO_CHOICES, report)[0])
    return topic.read(path, report)


def _format_for(output: Path, topic: AnyTopic, solved: bool) -> ExportFormat:
    formats = {
        suffix: each
        for each in (*COMMON_FORMATS, *own_formats(topic))
        for suffix in each.kinds
        if each.is_solution == solved
    }
    if found := formats.get(output.suffix.lower()):
        return found
    if solved:
        raise InputError("--solved writes a board of Cheapest Path as .xlsx.")
    raise InputError(
        "{file}: this problem can be exported as {suffixes}.",
        file=output.name,
        suffixes=", ".join(formats),
    )

"""Marking in the window."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.reading import naming
from chalkgrid.files.tables.choices import Choices
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.path.actions import PathTab
from chalkgrid.tabs.path.class_marks import ClassMarks, MarkedFile
from chalkgrid.tabs.path.marking.folder import mark_folder
from chalkgrid.tabs.path.marking.output import check_output, mark_sheet_of
from chalkgrid.tabs.path.opening import OpenedTable
from chalkgrid.widgets.saving import ask_save_path


def open_folder(tab: PathTab, folder: Path) -> None:
    """Under the tab's rules, with the prices of letters and the blocks of the file on show."""
    present, reading = tab.problem, tab.view.reading
    choices = Choices()
    if reading:
        choices = choices._replace(
            letters=reading.choices.letters, blocks_filled=reading.choices.blocks_filled
        )

    def ruling(problem: PathProblem) -> PathProblem:
        return OpenedTable(problem).in_place_of(present)

    def work(report: Report) -> ClassMarks:
        with naming(folder):
            return ClassMarks(folder, present, mark_folder(folder, ruling, choices, report))

    def show(marks: ClassMarks) -> None:
        tab.notices.clear()
        tab.set_view(replace(tab.view, marks=marks, panel="marks"))

    tab.jobs.start(tr("Marking"), work, show, span=Span.USER)


def show_work(tab: PathTab, marked: MarkedFile, kind: str | None) -> None:
    """As an example, which has no name in the title bar or on the stage."""
    if problem := marked.problem:
        verdict = marked.worst(kind) or next(iter(marked.verdicts), None)
        table = marked.verdicts.index(verdict) if verdict else 0
        settings = {"checking": bool(verdict), "table": table, "cell_names": True}
        tab.open_example(Example("", lambda: problem, settings, 0))


def export_marks(parent: QWidget, tab: PathTab) -> None:
    marks, kinds = tab.view.marks, {".xlsx": tr("Marks")}
    if marks and (path := ask_save_path(parent, marks.folder / tr("Marks"), kinds)):
        try:
            check_output(path, marks.folder)
        except InputError as error:
            tab.notices.refuse(error)
        else:
            tab.save_in_background(path, lambda _: mark_sheet_of(marks.files))

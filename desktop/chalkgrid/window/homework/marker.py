"""Marking in the window. The marks belong to no tab, since a set of tasks may use them all."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from chalkgrid.errors import InputError
from chalkgrid.files.reading import naming
from chalkgrid.language import locale, tr
from chalkgrid.playback.jobs import Span
from chalkgrid.questions.marking.folder import ClassMarks, mark_folder
from chalkgrid.questions.marking.output import check_output, mark_sheet_of
from chalkgrid.questions.verdict import ShownWork, Verdict
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.path.tab_marking import marking_under
from chalkgrid.topics import load_questions
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.window.tab_area import TabArea

PANEL = "marks"
MARKING_TAB = "path"
"""The tab whose rules workbooks are marked under."""


class Marker(QObject):
    changed = Signal()
    marked = Signal()

    def __init__(self, tabs: TabArea) -> None:
        super().__init__(tabs)
        self.marks: ClassMarks | None = None
        self.chosen = -1, -1
        """The row and the column of the work on show."""
        self._tabs = tabs
        self._marked_under: tuple[object, str] = None, ""

    @property
    def is_stale(self) -> bool:
        """Only workbooks go by the rules on the tab; tasks have their own."""
        has_workbooks = self.marks and any(each.shown for each in self.marks.files)
        return bool(has_workbooks) and self._marked_under[0] != self._rules()

    def mark(self, folder: Path) -> None:
        tab, under = self._tabs.tab_of(MARKING_TAB), (self._rules(), locale().code)
        workbook = marking_under(tab.problem, tab.view)

        def work(report: Report) -> ClassMarks:
            with naming(folder):
                return mark_folder(folder, workbook, load_questions, report)

        def show(marks: ClassMarks) -> None:
            self.marks, self.chosen, self._marked_under = marks, (-1, -1), under
            if marks.given is None:
                self._tabs.show_tab(MARKING_TAB)
            self.marked.emit()
            self._tabs.tab.notices.clear()
            self._tabs.page.panels.choose(PANEL)
            self.changed.emit()

        self._tabs.tab.jobs.start(tr("Marking"), work, show, span=Span.USER)

    def mark_again(self) -> None:
        if self.marks:
            self.mark(self.marks.folder)

    def follow_language(self) -> None:
        """The grades are in words."""
        if self._marked_under[1] != locale().code:
            self._marked_under = self._marked_under[0], locale().code
            self.mark_again()

    def show_work(self, place: tuple[int, int], shown: ShownWork, grade: Verdict | None) -> None:
        """As an example, which has no name in the title bar or on the stage."""
        settings = {**shown.settings, "panel": PANEL}
        example = Example("", lambda: shown.problem, settings, shown.position)
        self._tabs.tab.open_example(example, shown.tab)
        if (tab := self._tabs.tab_of(shown.tab)).problem is not shown.problem:
            return
        self.chosen = place
        self.changed.emit()
        if grade and not shown.says_all:
            words = grade.told or f"{grade.words.capitalize()}."
            tab.notices.say(words) if grade.is_right else tab.notices.point_out(words, grade.cell)

    def save(self) -> None:
        marks, tab, kinds = self.marks, self._tabs.tab, {".xlsx": tr("Marks")}
        if marks and (path := ask_save_path(self._tabs, marks.folder / tr("Marks"), kinds)):
            try:
                check_output(path, marks.folder)
            except InputError as error:
                tab.notices.refuse(error)
            else:
                tab.save_in_background(path, lambda _: mark_sheet_of(marks))

    def _rules(self) -> object:
        problem = self._tabs.tab_of(MARKING_TAB).problem
        return problem.rules, problem.exam

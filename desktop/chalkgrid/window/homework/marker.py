"""Marking in the window. The marks belong to no tab, since a set of tasks may use them all."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from chalkgrid.errors import InputError
from chalkgrid.files.reading import naming
from chalkgrid.files.tables import TABLE_SUFFIXES
from chalkgrid.files.tables.choices import NO_CHOICES
from chalkgrid.language import locale, tr
from chalkgrid.playback.jobs import Span
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import ClassMarks, MarkWorkbook, mark_folder
from chalkgrid.questions.marking.output import check_output, mark_sheet_of
from chalkgrid.questions.marking.scores import keep_scores
from chalkgrid.questions.marking.walking import files_in
from chalkgrid.questions.marks import WHOLE, Column, MarkedFile
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.rules import Rules
from chalkgrid.solvers.shared.run import Report, part_of
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.path.opening import marking_under, open_table
from chalkgrid.tabs.path.questions import EXAMINER
from chalkgrid.tabs.path.words.rules import marking_rules
from chalkgrid.topics import load_questions
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.window.tab_area import TabArea

PANEL = "marks"
MARKING_TAB = "path"
"""The tab whose rules workbooks are marked under."""
_TABLES_TRIED = 8
"""These tell whether a folder holds exam workbooks; a pupil or two may have lost the borders."""


class Marker(QObject):
    changed = Signal()
    marked = Signal()

    def __init__(self, tabs: TabArea) -> None:
        super().__init__(tabs)
        self.marks: ClassMarks | None = None
        self.chosen: tuple[str, Column] | None = None
        """The file whose work is on show, and which of its tasks or tables."""
        self.scrolled: dict[object, int] = {}
        """How far the list is scrolled each way, which is the same on every tab."""
        self._tabs = tabs
        self._marked_under: tuple[PathProblem, MarkWorkbook] | None = None
        self._own_rules: object = None
        """The last that the teacher chose. They stay so while a pupil's work is on show."""
        self._language = ""
        self._unsaved = defaultdict[Path, dict[str, float | None]](dict)
        """Scores that their folders would not take. They last as long as the window."""

    @property
    def is_stale(self) -> bool:
        """Only workbooks go by the rules on the tab; tasks have their own."""
        if not (self.marks and self.marks.problem and self._marked_under):
            return False
        tab, marked = self._tab, self.marks.problem
        asked = {kind for each in self.marks.workbooks for kind in each.grades}
        # A triangle brings moves of its own, so a pupil's board may not have quite the tab's rules.
        has_same_rules = _rules_of(tab.problem) in map(_rules_of, (self._marked_under[0], marked))
        return not has_same_rules or asked != set(tab.view.asked or EXAMINER.asked(tab.problem))

    @property
    def chosen_file(self) -> MarkedFile | None:
        files = self.marks.files if self.marks else []
        return next((each for each in files if self.chosen and each.file == self.chosen[0]), None)

    @property
    def chosen_part(self) -> Column | None:
        """Which of the chosen file's `parts` a score would go to."""
        if not (self.chosen and (marked := self.chosen_file)):
            return None
        part = self.chosen[1] if marked.has_tasks else WHOLE
        return part if part in marked.parts else None

    def mark(self, folder: Path) -> None:
        """Exam workbooks go by the exam's rules, unless the teacher has chosen others."""
        present, view, has_own_rules = self._tab.problem, self._tab.view, self._has_own_rules()

        def choose(report: Report) -> PathProblem:
            with naming(folder):
                is_exam = not has_own_rules and _has_exam_workbooks(folder, report)
            return _under_exam(present, {}) if is_exam else present

        def start(problem: PathProblem) -> None:
            if self._tab.problem is present and _rules_of(problem) != _rules_of(present):
                self._set_rules(problem)
            self._start(folder, problem, marking_under(problem, view))

        self._tabs.tab.jobs.start(tr("Marking"), choose, start, span=Span.USER)

    def mark_again(self) -> None:
        if self.marks and self.marks.problem:
            tab = self._tab
            if self.is_stale:
                self._own_rules = _rules_of(tab.problem)
            self._start(self.marks.folder, tab.problem, marking_under(tab.problem, tab.view))
        elif self.marks:
            self.mark(self.marks.folder)

    def follow_language(self) -> None:
        """The grades are in words."""
        if self.marks and self._marked_under and self._language != locale().code:
            self._language = locale().code
            self._start(self.marks.folder, *self._marked_under)

    def take_rules(self) -> None:
        """Marks the class under the rules that the chosen work follows."""
        marked, tab = self.chosen_file, self._tab
        if marked and marked.fits is not None:
            try:
                self._set_rules(_under_exam(tab.problem, marked.fits))
            except InputError as error:  # The tab may have another board by now.
                tab.notices.refuse(error)
            else:
                self.mark_again()

    def give_score(self, score: float | None) -> None:
        """To the chosen work. None takes the score back."""
        marked, part = self.chosen_file, self.chosen_part
        if not (self.marks and marked) or part is None:
            return
        self._unsaved[self.marks.folder][marked.keys[part]] = score
        self._take(self.marks)
        self.changed.emit()

    def choose(self, marked: MarkedFile, column: Column) -> None:
        """Opens the work as an example, which has no name in the title bar or on the stage."""
        grade = marked.grades.get(column) or marked.verdict
        if shown := (grade and grade.shown) or marked.shown:
            settings = {**shown.settings, "panel": PANEL}
            example = Example("", lambda: shown.problem, settings, shown.position)
            self._tabs.tab.open_example(example, shown.tab)
            tab = self._tabs.tab_of(shown.tab)
            if tab.problem is not shown.problem:
                return
            if grade and not shown.says_all:
                told = grade.told or f"{grade.words.capitalize()}."
                if grade.is_right or grade.standing == "look":
                    tab.notices.say(told)
                else:
                    tab.notices.point_out(told, grade.cell)
            if remark := words.remark(marked):
                tab.notices.add(remark)
        else:
            self._tabs.tab.notices.say(f"{marked.file}: {words.account(marked)}")
        self.chosen = marked.file, column
        self.changed.emit()

    def save(self) -> None:
        marks, tab, kinds = self.marks, self._tabs.tab, {".xlsx": tr("Marks")}
        if marks and (path := ask_save_path(self._tabs, marks.folder / tr("Marks"), kinds)):
            try:
                check_output(path, marks.folder)
            except InputError as error:
                tab.notices.refuse(error)
            else:
                tab.save_in_background(path, lambda _: mark_sheet_of(marks))

    @property
    def _tab(self) -> AnyTab:
        return self._tabs.tab_of(MARKING_TAB)

    def _set_rules(self, problem: PathProblem) -> None:
        """Either way Undo goes back. What had no changes gets none to be asked about saving."""
        if self._tab.document.modified:
            self._tab.edit(problem)
        else:
            self._tab.switch_to(Example("", lambda: problem))

    def _has_own_rules(self) -> bool:
        """The teacher set them, or they came with the teacher's file and not with an example."""
        document = self._tab.document
        versions = *document.history.past, document.history.present
        first = next(problem for problem, origin in versions if origin is document.origin)
        rules = _rules_of(document.problem)
        if rules != _rules_of(first) or (document.source and rules != _rules_of(LECTURE)):
            self._own_rules = rules
        return rules == self._own_rules

    def _start(self, folder: Path, problem: PathProblem, workbook: MarkWorkbook) -> None:
        language = locale().code

        def work(report: Report) -> ClassMarks:
            with naming(folder):
                marks = mark_folder(folder, workbook, load_questions, report)
            rules = marking_rules(marks.problem, cell_name) if marks.problem else ""
            return replace(marks, rules=rules)

        def show(marks: ClassMarks) -> None:
            self._marked_under, self._language = (problem, workbook), language
            if not self.marks or self.marks.folder != folder:
                self.chosen, self.scrolled = None, {}
            seen = self.chosen_file
            self._take(marks)
            # The place is kept, unless the work there is no longer what the teacher saw.
            if not (seen and (now := self.chosen_file) and now.keys == seen.keys):
                self.chosen = None
            if marks.given is None:
                self._tabs.show_tab(MARKING_TAB)
            self.marked.emit()
            self._tabs.tab.notices.clear()
            self._tabs.page.panels.choose(PANEL)
            self.changed.emit()

        self._tabs.tab.jobs.start(tr("Marking"), work, show, span=Span.USER)

    def _take(self, marks: ClassMarks) -> None:
        """With the scores that are not in the folder yet, which it tries to keep there."""
        if unsaved := self._unsaved[marks.folder]:
            marks = replace(marks.scored(unsaved), scores_fault="")
            try:
                keep_scores(marks.folder, unsaved)
                unsaved.clear()
            except InputError as error:
                fault = tr(
                    "Your scores last only until the window closes, so save the marks elsewhere. "
                    "{cause}",
                    cause=error,
                )
                marks = replace(marks, scores_fault=fault)
        self.marks = marks


def _rules_of(problem: PathProblem) -> object:
    return problem.rules, problem.exam, problem.count_start and not problem.exam


def _under_exam(problem: PathProblem, fits: Mapping[str, str]) -> PathProblem:
    """`fits` is what is added to the exam's rules, so none of the present rules stays."""
    method = Method.ROWS if problem.is_small else Method.DIAGONALS
    return replace(problem, rules=Rules().given(fits), exam=True, method=method)


def _has_exam_workbooks(folder: Path, report: Report) -> bool:
    with files_in(folder, report) as found:
        paths = (path for path in found.values() if isinstance(path, Path))
        tables = (path for path in paths if path.suffix.lower() in TABLE_SUFFIXES)
        for done, path in enumerate(islice(tables, _TABLES_TRIED)):
            with suppress(InputError):  # Marking gives the file a row that says so.
                if open_table(path, NO_CHOICES, part_of(report, done, _TABLES_TRIED)).is_exam:
                    return True
    return False

"""The class's marks on every tab: a row for each file, and a column for each task or table."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from chalkgrid.language import tr, tr_noop
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import ClassMarks
from chalkgrid.questions.marks import WHOLE, Column, MarkedFile
from chalkgrid.questions.verdict import Verdict
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.controls import Button, Label, plain_tip
from chalkgrid.widgets.layouts import Flow, column, scrolling
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme
from chalkgrid.window.homework.marker import PANEL, Marker
from chalkgrid.window.tab_area import TabArea

_NAME_EMS, _SIGN_EMS, _PADDING_EMS = 6, 1.35, 0.55
_SCORES = {"score_0": 0.0, "score_half": 0.5, "score_1": 1.0}
_SHORT_KINDS = {"max": tr_noop("max"), "min": tr_noop("min"), "count": tr_noop("routes")}


def marker_for(tabs: TabArea) -> Marker:
    """Once there are marks, every page has their panel."""
    marker = Marker(tabs)

    def offer(page: AnyPage) -> None:
        if marker.marks and PANEL not in page.panels.makers:
            page.panels.add(PANEL, tr("Marks"), partial(MarksPanel, page.tab, marker))
            page.panels.offer(PANEL, True)
            page.panels.follow_view()

    def offer_everywhere() -> None:
        for page in tabs.pages:
            offer(page)

    tabs.page_made.connect(offer)
    marker.marked.connect(offer_everywhere)
    return marker


class MarksPanel(Panel[Any, Any, Any]):
    def __init__(self, tab: AnyTab, marker: Marker) -> None:
        super().__init__(tab)
        self._marker = marker
        self._overview, self._caution = Label(wrap=True), Label(muted=True, wrap=True)
        self._overview.setObjectName("marks_overview")
        self._caution.setObjectName("marks_caution")
        self._overview.setAlignment(Qt.AlignmentFlag.AlignTop)
        # On a small screen the overview gives way to the table, and scrolls.
        self._overview_frame = scrolling(self._overview)
        self._table = _MarksTable(marker)
        self._take_rules = Button(
            tr("Take these rules for the class"), marker.take_rules, name="take_rules_for_class"
        )
        self._scoring, buttons, private = QWidget(), QWidget(), QWidget()
        self._scores = {
            score: Button(words.points(score), partial(marker.give_score, score), name=name)
            for name, score in _SCORES.items()
        }
        self._take_back = Button(
            tr("Take back"), partial(marker.give_score, None), name="score_take_back"
        )
        row = Flow(parent=self._scoring, gap_ems=0.3)
        for part in (Label(tr("Your score:")), *self._scores.values(), self._take_back):
            row.addWidget(part)
        for button in self._scores.values():
            button.setCheckable(True)
        row = Flow(parent=buttons, gap_ems=0.4)
        row.addWidget(Button(tr("Save the marks…"), marker.save, name="save_marks"))
        row.addWidget(Button(tr("Mark again"), marker.mark_again, name="mark_again"))
        below = self._take_rules, self._scoring, self._caution, buttons
        column((self._table, 1), *below, parent=private)
        # The class sees its commonest mistakes, but nobody's name.
        column(self._overview_frame, (self.add_controls(private), 1), parent=self)
        marker.changed.connect(self.refresh)
        marker.follow_language()

    def refresh(self) -> None:
        marker = self._marker
        if not (marks := marker.marks):
            return
        stale = (
            tr("The rules have changed since this folder was marked.") if marker.is_stale else ""
        )
        self._caution.setText(f"{stale} {words.caution(marks)}".strip())
        self._caution.setVisible(bool(self._caution.text()))
        if self._table.show_marks(marks):
            self._overview.setText(words.overview(marks))
            # It waits in its place, so that no score comes up under the pointer.
            parts = (part for each in marks.files for part in each.parts.values())
            self._scoring.setVisible(any(part.standing == "look" for part in parts))
        marked, part = marker.chosen_file, None
        if marked and marker.chosen and not marked.namesake:
            part = marked.verdict or marked.grades.get(marker.chosen[1])
        self._take_rules.setVisible(marked is not None and marked.fits is not None)
        self._scoring.setEnabled(part is not None and part.standing == "look")
        self._take_back.setEnabled(part is not None and part.score is not None)
        for score, button in self._scores.items():
            button.setChecked(part is not None and (part.standing, part.score) == ("look", score))
        self._fit_overview()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_overview()

    def _fit_overview(self) -> None:
        """It is whole until a pupil's work is opened, which leaves the panel less room."""
        frame, line = self._overview_frame, self._overview.fontMetrics().lineSpacing()
        width = self.width() - frame.verticalScrollBar().sizeHint().width()
        height = max(line, self._overview.heightForWidth(width))
        if self._marker.chosen and self._table.isVisible():
            height = min(height, line * max(2, self.height() // (6 * line)))
        frame.setFixedHeight(height)


class _MarksTable(QTableWidget):
    """The name, a sign for each task or table, and the score. A click opens the work."""

    def __init__(self, marker: Marker) -> None:
        super().__init__()
        self._marker = marker
        self._drawn: tuple[object, ...] = ()
        self._chosen: object = None
        self._columns: list[Column] = []
        self.setObjectName("marks")
        self.setAccessibleName(tr("Marks"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(5 * em())
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 2px 0; }")
        self.clicked.connect(self._open)
        self.activated.connect(self._open)

    def show_marks(self, marks: ClassMarks) -> bool:
        """Returns whether they are new to it."""
        is_new = self._drawn != (marks, theme(), em(self))
        if is_new:
            self._drawn = marks, theme(), em(self)
            self._fill(marks)
        if is_new or self._chosen != self._marker.chosen:
            self._chosen = chosen = self._marker.chosen
            row = [each.file for each in marks.files].index(chosen[0]) if chosen else -1
            is_column = chosen and chosen[1] in self._columns
            self.setCurrentCell(
                row, 1 + self._columns.index(chosen[1]) if chosen and is_column else 0
            )
        return is_new

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()
        if event.size().height() < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def _fill(self, marks: ClassMarks) -> None:
        """In place, so that giving a score does not scroll the list."""
        titles = words.columns_of(marks)
        self._columns = list(titles)
        heads = [
            _item(tr("Pupil") if marks.given else tr("File")),
            *(
                _item(tr(_SHORT_KINDS[at]) if isinstance(at, str) else str(at), title)
                for at, title in titles.items()
            ),
            _item("Σ", tr("Score")),
        ]
        self.setWordWrap(bool(marks.workbooks))
        self.clearSpans()
        self.clearContents()
        self.setColumnCount(len(heads))
        self.setRowCount(len(marks.files))
        for at, head in enumerate(heads):
            self.setHorizontalHeaderItem(at, head)
        for row, marked in enumerate(marks.files):
            self._fill_row(row, marked)
        self._share_width()

    def _fill_row(self, row: int, marked: MarkedFile) -> None:
        """Where signs would say nothing, the words take their room."""
        has_signs = marked.has_tasks and not marked.namesake
        said = words.remark(marked)
        if verdict := marked.verdict:
            has_signs = verdict.standing != "look"
            fault = verdict.words if verdict.standing == "wrong" else ""
            said = "\n".join(filter(None, [fault, said])) if has_signs else words.account(marked)
        name = marked.name if marked.grades and not marked.namesake else marked.file
        tip = f"{marked.file}\n{words.account(marked)}".strip()
        self.setItem(row, 0, _item(f"{name}\n{said}".strip(), tip))
        last = self.columnCount() - 1
        if has_signs:
            for at, key in enumerate(self._columns, 1):
                if grade := marked.grades.get(key):
                    self.setItem(row, at, _signed(words.sign(grade), grade))
        elif (span := last if verdict else last + 1) > 1:
            self.setSpan(row, 0, 1, span)
        if verdict:
            self.setItem(row, last, _signed(words.score_words(marked), verdict))
        elif has_signs:
            self.setItem(row, last, _signed(words.score_words(marked), None))

    def _share_width(self) -> None:
        """Signs are narrow and the names take the rest; a long set scrolls sideways."""
        metrics, size = self.fontMetrics(), em(self)
        for at in range(1, self.columnCount()):
            items = (
                self.horizontalHeaderItem(at),
                *(self.item(r, at) for r in range(self.rowCount())),
            )
            widest = max((metrics.horizontalAdvance(i.text()) for i in items if i), default=0)
            self.setColumnWidth(at, round(max(_SIGN_EMS * size, widest + _PADDING_EMS * size)))
        taken = sum(map(self.columnWidth, range(1, self.columnCount())))
        self.setColumnWidth(0, max(_NAME_EMS * size, self.viewport().width() - taken))

    def _open(self, index: QModelIndex) -> None:
        if not (marks := self._marker.marks):
            return
        marked, at = marks.files[index.row()], index.column() - 1
        key = self._columns[at] if 0 <= at < len(self._columns) else WHOLE
        if marked.has_tasks and key not in marked.grades:
            # A click on the name goes to what needs the teacher first.
            grades = marked.grades
            key = min(grades, key=lambda n: (grades[n].score is not None, grades[n].is_right))
        self._marker.choose(marked, key if marked.has_tasks or marked.standing != "look" else WHOLE)


def _signed(text: str, grade: Verdict | None) -> QTableWidgetItem:
    item = _item(text)
    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    if grade is None:
        return item
    said = words.grade_words(grade)
    tries = tr("Tries: {count}.", count=grade.tries) if grade.tries > 1 else ""
    tip = said[:1].upper() + said[1:], grade.told, tries
    item.setToolTip(plain_tip("\n".join(filter(None, tip))))
    item.setData(Qt.ItemDataRole.AccessibleTextRole, said)
    if not words.is_missing(grade):
        colours = theme()
        role = {
            "right": colours.done,
            "partial": colours.read,
            "wrong": colours.rejected,
            "look": colours.current,
        }[grade.standing]
        item.setBackground(role.fill)
        item.setForeground(role.ink)
    return item


def _item(text: str, tip: str = "") -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(plain_tip(tip))
    return item

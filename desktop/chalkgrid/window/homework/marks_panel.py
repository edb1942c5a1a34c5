"""The class's marks on every tab: a row for each file, and a column for each task or table."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget
from shiboken6 import isValid

from chalkgrid.language import tr, tr_noop
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import ClassMarks
from chalkgrid.questions.marks import WHOLE, Column, MarkedFile
from chalkgrid.questions.verdict import Verdict
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.panel import Panel, Panels
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.controls import Button, Label, plain_tip
from chalkgrid.widgets.layouts import Flow, column, scrolling
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme
from chalkgrid.window.homework.marker import PANEL, Marker
from chalkgrid.window.tab_area import TabArea

_NAME_EMS, _SIGN_EMS, _PADDING_EMS = 6, 1.35, 0.55
_ROW_EMS = 1.5
_ABOVE_TABLE = 0.23
"""The share of the column's height that the panel buttons and the overview have."""
_OWN = "*"
"""Follows a score that the teacher has given."""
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
    """Nothing in it changes size at a click, so that no row moves under the pointer."""

    fills_column = True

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
        for part in (Label(tr("Your score*:")), *self._scores.values(), self._take_back):
            row.addWidget(part)
        for button in self._scores.values():
            button.setCheckable(True)
        row = Flow(parent=buttons, gap_ems=0.4)
        row.addWidget(Button(tr("Save the marks…"), marker.save, name="save_marks"))
        row.addWidget(Button(tr("Mark again"), marker.mark_again, name="mark_again"))
        below = self._caution, self._take_rules, self._scoring, buttons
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
            self._take_rules.setVisible(any(each.fits is not None for each in marks.files))
        marked, part = marker.chosen_file, marker.chosen_part
        given = marked.teacher_scores.get(part) if marked and part is not None else None
        self._take_rules.setEnabled(marked is not None and marked.fits is not None)
        self._scoring.setEnabled(part is not None)
        self._take_back.setEnabled(given is not None)
        for score, button in self._scores.items():
            button.setChecked(given == score)
        self._fit_overview()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_overview()

    def _fit_overview(self) -> None:
        """It ends at one height whatever it says and however a tab's panel buttons wrap."""
        frame, line = self._overview_frame, self._overview.fontMetrics().lineSpacing()
        panels = self.parentWidget()
        while panels and not isinstance(panels, Panels):
            panels = panels.parentWidget()
        if panels:
            top = self.mapTo(panels, QPoint()).y()
            frame.setFixedHeight(max(line, round(_ABOVE_TABLE * panels.height()) - top))
        else:  # On the stage there is no table, and it is whole.
            width = self.width() - frame.verticalScrollBar().sizeHint().width()
            frame.setFixedHeight(max(line, self._overview.heightForWidth(width)))


class _MarksTable(QTableWidget):
    """The name, a sign for each task or table, and the score. A click opens the work."""

    def __init__(self, marker: Marker) -> None:
        super().__init__()
        self._marker = marker
        self._drawn: tuple[object, ...] = ()
        self._chosen: object = None
        self._columns: list[Column] = []
        self._files: list[MarkedFile | None] = []
        """By row. None is the line that sets the copies and the unmarked files apart."""
        self.setObjectName("marks")
        self.setAccessibleName(tr("Marks"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setAutoScroll(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(5 * em())
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 2px 0; }")
        self._bars = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar in self._bars:
            bar.actionTriggered.connect(self._note_place)
            bar.rangeChanged.connect(self._keep_place)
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
            names = [each and each.file for each in self._files]
            row = names.index(chosen[0]) if chosen else -1
            is_column = chosen and chosen[1] in self._columns
            self.setCurrentCell(
                row, 1 + self._columns.index(chosen[1]) if chosen and is_column else 0
            )
        self._keep_place()
        return is_new

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before:
            self.scrollTo(self.currentIndex())
            self._note_place()

    def _note_place(self) -> None:
        self._marker.scrolled = {bar.orientation(): bar.sliderPosition() for bar in self._bars}

    def _keep_place(self) -> None:
        # Their ranges also change while the table is being destroyed.
        for bar in filter(isValid, self._bars):
            bar.setValue(self._marker.scrolled.get(bar.orientation(), 0))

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
        pupils, others = marks.listing
        self._files = [*pupils, None, *others] if pupils and others else [*pupils, *others]
        self.verticalHeader().setDefaultSectionSize(round(_ROW_EMS * em(self)))
        self.clearSpans()
        self.clearContents()
        self.setColumnCount(len(heads))
        self.setRowCount(len(self._files))
        for at, head in enumerate(heads):
            self.setHorizontalHeaderItem(at, head)
        for row, marked in enumerate(self._files):
            if marked:
                self._fill_row(row, marked, is_pupil=row < len(pupils))
            else:
                self._set_apart(row)
        self._share_width()

    def _set_apart(self, row: int) -> None:
        item, font = _item(words.others_title()), self.font()
        font.setBold(True)
        item.setFont(font)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.setItem(row, 0, item)
        self.setSpan(row, 0, 1, self.columnCount())

    def _fill_row(self, row: int, marked: MarkedFile, is_pupil: bool) -> None:
        """Where signs would say nothing, the words take their room."""
        verdict, last = marked.verdict, self.columnCount() - 1
        has_signs = verdict.standing != "look" if verdict else is_pupil and marked.has_tasks
        said = "" if has_signs and not verdict else words.brief(marked)
        name = " · ".join(filter(None, [marked.name if is_pupil else marked.file, said]))
        self.setItem(row, 0, _item(name, f"{marked.file}\n{words.account(marked)}".strip()))
        if has_signs:
            grades = marked.grades if verdict else marked.parts
            for at, key in enumerate(self._columns, 1):
                if grade := grades.get(key):
                    own = _OWN if key in marked.teacher_scores else ""
                    self.setItem(row, at, _signed(words.sign(grade) + own, grade))
        elif (span := last if verdict else last + 1) > 1:
            self.setSpan(row, 0, 1, span)
        if verdict or has_signs:
            total = words.score_words(marked) + (_OWN if WHOLE in marked.teacher_scores else "")
            self.setItem(row, last, _signed(total, marked.parts.get(WHOLE)))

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
        marked, at = self._files[index.row()], index.column() - 1
        if marked is None:
            return
        self._chosen = None  # The click has moved the highlight, perhaps to a copy's row.
        if marked.namesake:
            row = [each and each.file for each in self._files].index(marked.namesake)
            marked, at = self._files[row] or marked, -1
            self.scrollTo(self.model().index(row, 0))
        self._note_place()
        key = self._columns[at] if 0 <= at < len(self._columns) else WHOLE
        if marked.has_tasks and key not in marked.grades:
            # A click on the name goes to what needs the teacher first.
            grades = marked.parts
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

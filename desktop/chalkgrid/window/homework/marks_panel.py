"""The class's marks on every tab: a row for each file, and a column for each task or table."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from chalkgrid.language import tr
from chalkgrid.questions.marking import words
from chalkgrid.questions.marking.folder import ClassMarks
from chalkgrid.questions.marks import Column, MarkedFile
from chalkgrid.questions.verdict import NO_ANSWER, Verdict
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.controls import Button, Label, plain_tip
from chalkgrid.widgets.layouts import Flow, column
from chalkgrid.widgets.style import em
from chalkgrid.widgets.theme import theme
from chalkgrid.window.homework.marker import PANEL, Marker
from chalkgrid.window.tab_area import TabArea

_Resize = QHeaderView.ResizeMode
_TASK_EMS, _NAME_EMS = 2.0, 7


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
        self._shown: tuple[object, ...] = ()
        self._columns: list[Column] = []
        self._overview, self._table, buttons = Label(wrap=True), QTableWidget(), QWidget()
        self._overview.setObjectName("marks_overview")
        self._caution = Label(muted=True, wrap=True)
        table = self._table
        table.setObjectName("marks")
        table.setAccessibleName(tr("Marks"))
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.setTabKeyNavigation(False)
        table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        table.setMinimumHeight(6 * em())
        table.verticalHeader().hide()
        table.verticalHeader().setSectionResizeMode(_Resize.ResizeToContents)
        table.clicked.connect(self._open)
        table.activated.connect(self._open)
        row = Flow(parent=buttons, gap_ems=0.4)
        row.addWidget(Button(tr("Save the marks…"), marker.save, name="save_marks"))
        row.addWidget(Button(tr("Mark again"), marker.mark_again, name="mark_again"))
        # The class sees its commonest mistakes, but nobody's name.
        private = (self.add_controls(table), 1), self._caution, self.add_controls(buttons)
        column(self._overview, *private, parent=self)
        marker.changed.connect(self.refresh)
        marker.follow_language()

    def refresh(self) -> None:
        marker, table = self._marker, self._table
        if marks := marker.marks:
            stale = tr("The rules have changed since this folder was marked.")
            self._caution.setText(stale if marker.is_stale else words.caution(marks))
            self._caution.setVisible(bool(self._caution.text()) and not table.isHidden())
            if self._shown[:3] != (marks, theme(), em(self)):
                self._fill(marks)
            if self._shown[3:] != marker.chosen:
                table.setCurrentCell(*marker.chosen)
            self._shown = marks, theme(), em(self), *marker.chosen

    def resizeEvent(self, event: object) -> None:
        self._share_width()

    def _fill(self, marks: ClassMarks) -> None:
        titles, table = words.columns_of(marks), self._table
        self._columns = list(titles)
        heads = [
            _item(str(at) if isinstance(at, int) else title, title) for at, title in titles.items()
        ]
        if self._has_tasks:
            heads.append(_item("Σ", tr("Score")))
        heads = heads or [_item(tr("Remarks"), "")]
        self._overview.setText(words.overview(marks))
        table.setRowCount(0)
        table.clearSpans()
        table.setColumnCount(1 + len(heads))
        table.setRowCount(len(marks.files))
        for at, head in enumerate(
            [_item(tr("Pupil") if self._has_tasks else tr("File"), ""), *heads]
        ):
            table.setHorizontalHeaderItem(at, head)
        for row, marked in enumerate(marks.files):
            for at, item in enumerate(items := self._items(marked)):
                table.setItem(row, at, item)
            if len(items) <= len(heads):
                table.setSpan(row, len(items) - 1, 1, len(heads) + 2 - len(items))
        self._share_width()

    @property
    def _has_tasks(self) -> bool:
        return any(isinstance(each, int) for each in self._columns)

    def _share_width(self) -> None:
        """Tasks are narrow and the names take the rest; a long set scrolls sideways."""
        table, header = self._table, self._table.horizontalHeader()
        header.setMinimumSectionSize(round(_TASK_EMS * em(self)))
        header.setSectionResizeMode(_Resize.Fixed if self._has_tasks else _Resize.Stretch)
        if self._has_tasks:
            for at in range(1, table.columnCount()):
                table.resizeColumnToContents(at)
            taken = sum(map(table.columnWidth, range(1, table.columnCount())))
            room = self.width() - table.verticalScrollBar().sizeHint().width() - 4
            table.setColumnWidth(0, max(_NAME_EMS * em(self), room - taken))

    def _items(self, marked: MarkedFile) -> list[QTableWidgetItem]:
        remark = words.remark(marked)
        if not marked.grades and self._has_tasks:
            return [_item(f"{marked.file}: {remark}", remark)]
        if not marked.grades:
            return [_item(marked.file, marked.file), _item(remark, remark)]
        items = [_item("\n".join(filter(None, [marked.name, remark])), marked.file)]
        items += (_graded(marked.grades.get(at), isinstance(at, int)) for at in self._columns)
        if self._has_tasks:
            items.append(_item(words.points(marked.score), ""))
            items[-1].setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        return items

    def _open(self, index: QModelIndex) -> None:
        if marks := self._marker.marks:
            marked, at = marks.files[index.row()], index.column() - 1
            grade = marked.grades.get(self._columns[at]) if 0 <= at < len(self._columns) else None
            grade = grade or words.worst(marked)
            if shown := grade.shown if grade else marked.shown:
                self._marker.show_work((index.row(), index.column()), shown, grade)


def _graded(grade: Verdict | None, is_narrow: bool) -> QTableWidgetItem:
    if grade is None:
        return _item("—", "")
    is_missing = grade.reason in NO_ANSWER and not grade.score
    sign = (
        "—"
        if is_missing
        else {0.0: "✗", 1.0: "✓"}.get(grade.score or 0, words.points(grade.score or 0))
    )
    tries = tr("Tries: {count}.", count=grade.tries) if grade.tries > 1 else ""
    tip = "\n".join(filter(None, [grade.words.capitalize(), grade.told, tries]))
    item = _item(sign if is_narrow else grade.words, tip)
    item.setData(Qt.ItemDataRole.AccessibleTextRole, grade.words)
    if is_narrow:
        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
    if not is_missing:
        role = theme().done if grade.is_right else theme().rejected
        item.setBackground(role.fill)
        item.setForeground(role.ink)
    return item


def _item(text: str, tip: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(plain_tip(tip))
    return item

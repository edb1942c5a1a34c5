"""The class's marks: a row for each file, and a column for each kind of table."""

from functools import partial
from pathlib import PurePosixPath

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from chalkgrid.language import tr
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.state import PathState
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.path.actions import PathTab
from chalkgrid.tabs.path.class_marks import ClassMarks, MarkedFile
from chalkgrid.tabs.path.marking import actions, words
from chalkgrid.tabs.path.view import PathView
from chalkgrid.widgets.controls import Button, Label, plain_tip
from chalkgrid.widgets.layouts import Flow, column
from chalkgrid.widgets.theme import theme


class MarksPanel(Panel[PathProblem, PathView, PathState]):
    def __init__(self, tab: PathTab) -> None:
        super().__init__(tab)
        self._shown: tuple[object, ...] = ()
        self._kinds: list[str] = []
        self._overview, self._table, buttons = Label(wrap=True), QTableWidget(), QWidget()
        self._overview.setObjectName("marks_overview")
        self._stale = Label(tr("The rules have changed since this folder was marked."), True, True)
        table = self._table
        table.setObjectName("marks")
        table.setAccessibleName(tr("Marks"))
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.clicked.connect(self._open)
        table.activated.connect(self._open)
        row = Flow(parent=buttons, gap_ems=0.4)
        row.addWidget(
            Button(
                tr("Save the marks…"), partial(actions.export_marks, self, tab), name="save_marks"
            )
        )
        row.addWidget(Button(tr("Mark again"), self._mark_again, name="mark_again"))
        # The class sees its commonest mistakes, but nobody's name.
        parts = (
            self._overview,
            self._stale,
            (self.add_controls(table), 1),
            self.add_controls(buttons),
        )
        column(*parts, parent=self)

    def refresh(self) -> None:
        if marks := self.tab.view.marks:
            then, now = marks.rules_of, self.tab.problem
            self._stale.setVisible((then.rules, then.exam) != (now.rules, now.exam))
            if self._shown != (marks, theme()):
                self._shown = marks, theme()
                self._fill(marks)

    def _fill(self, marks: ClassMarks) -> None:
        kinds, table = words.kinds_in(marks.files) or {"": tr("Remarks")}, self._table
        self._kinds = list(kinds)
        self._overview.setText(words.overview(marks.files))
        table.setRowCount(0)
        table.setColumnCount(1 + len(kinds))
        table.setRowCount(len(marks.files))
        table.setHorizontalHeaderLabels([tr("File"), *kinds.values()])
        for row, marked in enumerate(marks.files):
            for at, item in enumerate(items := _items(marked, self._kinds)):
                table.setItem(row, at, item)
            if len(items) <= len(kinds):
                table.setSpan(row, 1, 1, len(kinds))

    def _open(self, index: QModelIndex) -> None:
        if marks := self.tab.view.marks:
            kind = self._kinds[index.column() - 1] if index.column() else None
            actions.show_work(self.tab, marks.files[index.row()], kind)

    def _mark_again(self) -> None:
        if marks := self.tab.view.marks:
            actions.open_folder(self.tab, marks.folder)


def _items(marked: MarkedFile, kinds: list[str]) -> list[QTableWidgetItem]:
    remark, name = words.remark(marked), str(PurePosixPath(marked.file).with_suffix(""))
    if not marked.judged:
        return [_item(marked.file, marked.file), _item(remark, remark)]
    items = [_item("\n".join(filter(None, [name, remark])), marked.file)]
    for verdict in map(marked.worst, kinds):
        items.append(item := _item(words.grade(verdict), words.explanation(verdict)))
        if verdict:
            role = theme().done if verdict.is_right else theme().rejected
            item.setBackground(role.fill)
            item.setForeground(role.ink)
    return items


def _item(text: str, tip: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(plain_tip(tip))
    return item

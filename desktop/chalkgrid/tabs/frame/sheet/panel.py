"""The few formulas that make the whole table, each with the cells that it fills."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError
from chalkgrid.files.tables.formulas import localized
from chalkgrid.language import tr
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.method import Formulas, SheetMethod, by_pattern, stages_of
from chalkgrid.questions.tables.sheet import Played, Written
from chalkgrid.solvers.shared.judging.working import PupilWork, table_top, with_texts
from chalkgrid.solvers.shared.run import Cell, Report
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.frame.sheet.narrator import named
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.code_view import CodeView
from chalkgrid.widgets.controls import Button
from chalkgrid.widgets.layouts import column, row

_MAX_LINES = 80


class _Listed(NamedTuple):
    method: SheetMethod
    groups: list[Formulas]


class FormulasPanel(Panel[Any, Any, Any]):
    """The teacher's, or the pupil's own while those are on show."""

    def __init__(self, tab: AnyTab, examiner: Examiner[Any]) -> None:
        super().__init__(tab)
        self._examiner = examiner
        self._groups: Sequence[Formulas] = ()
        self._source: object = None
        self.lines = CodeView()
        self.lines.setObjectName("formulas")
        self.lines.setAccessibleName(tr("Formulas"))
        self.lines.setToolTip("")
        controls, title = QWidget(), tr("Copy for a spreadsheet")
        row(Button(title, self._copy, name="copy_sheet"), None, parent=controls)
        column(self.add_controls(controls), (self.lines, 1), parent=self).setSpacing(4)

    def refresh(self) -> None:
        tab, step = self.tab, self.tab.moment.state.step
        place: Cell | None = None
        if tab.problem.sheet == "formulas":
            view = tab.shown_view
            table = view.table_in(view.judgement).on_sheet() if view.judgement else None
            table = step.table.on_sheet() if isinstance(step, Played) else table
            if (work := table and table.working) is not self._source:
                self._show(work, by_pattern(work.formula_cells) if work else [])
            place = table.place(view.hand.cell) if table and view.hand.cell else None
        else:
            found = tab.findings.get(self._listed()) or []
            kind = step.stage.method.kind if isinstance(step, Written) else None
            listed = min(found, key=lambda each: each.method.kind != kind, default=None)
            if listed is not self._source:
                self._show(listed, listed.groups if listed else [])
            if isinstance(step, Written):
                place = step.stage.cell
            elif not tab.problem.sheet and (
                cell := tab.narrator.cell_in_question(tab.moment.state)
            ):
                place = table_top(tab.picture.rows) + cell[0], cell[1]
        holding = [at for at, group in enumerate(self._groups) if place in group]
        is_plain = isinstance(step, Written) and step.line in ("first", "write", "fill")
        self.lines.show_marks(holding[0 if is_plain else -1] if holding else None, {})

    def _show(self, source: object, groups: Sequence[Formulas]) -> None:
        self._source, self._groups = source, groups[:_MAX_LINES]
        pairs = [(named(each), localized(each[min(each)])) for each in self._groups]
        width = min(8, max((len(cells) for cells, _ in pairs), default=0))
        lines = [f"{cells:{width}} {formula or '—'}" for cells, formula in pairs]
        self.lines.show_code(lines + (["…"] if len(groups) > _MAX_LINES else []), frozenset())

    def _listed(self) -> Fact[list[_Listed]]:
        examiner, problem = self._examiner, self.tab.problem

        def work(report: Report) -> list[_Listed]:
            with suppress(InputError):
                return [_Listed(each, _groups(each)) for each in examiner.sheet_methods(problem)]
            return []

        return Fact("formulas", work)

    def _copy(self) -> None:
        """The whole sheet, to be pasted at A1."""
        tab, source = self.tab, self._source
        if isinstance(source, _Listed):
            cells, top, left = {**source.method.exact, **source.method.ending}, 0, 0
        elif isinstance(source, PupilWork):
            cells, (top, left) = _entries(source), source.prices_at or (0, 0)
        else:
            return
        for r, prices in enumerate(self._examiner.prices(tab.problem).tolist()):
            cells |= {(top + r, left + c): _plain(price) for c, price in enumerate(prices)}
        rows = with_texts((), {cell: localized(text) for cell, text in cells.items()})
        QGuiApplication.clipboard().setText("".join("\t".join(each) + "\n" for each in rows))
        tab.notices.say(tr("The sheet is on the clipboard. Paste it at A1."))


def _plain(price: float) -> str:
    exact = words.plain(price)
    return "" if exact is None else f"{exact:f}"


def _entries(work: PupilWork) -> dict[Cell, str]:
    texts = {(r, c): text for r, line in enumerate(work.cells) for c, text in enumerate(line)}
    return texts | work.formula_cells


def _groups(method: SheetMethod) -> list[Formulas]:
    """A formula that is written and then filled has one line."""
    groups: list[Formulas] = []
    for stage in stages_of([method]):
        if stage.action == "fill":
            groups[-1] = stage.written
        elif stage.action in ("rest", "answer"):
            groups += by_pattern(stage.written)
        elif stage.written:
            groups.append(stage.written)
    return groups

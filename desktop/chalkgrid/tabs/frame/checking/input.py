"""Typing and pasting the pupil's table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as altered

from chalkgrid.language import tr
from chalkgrid.language.numbers import localize
from chalkgrid.questions.answer import Number
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.judgement import Judgement
from chalkgrid.solvers.shared.judging.working import PupilWork, with_texts
from chalkgrid.solvers.shared.run import Cell, unreported
from chalkgrid.tabs.frame.answering.table import TableEditor
from chalkgrid.tabs.frame.checking.showing import judgement_of
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.board.input import Pointer


class WorkInput(TableEditor, TabInput[Any, Any, Any]):
    def __init__(self, tab: AnyTab, examiner: Examiner[Any]) -> None:
        super().__init__(tab)
        self._examiner = examiner

    @property
    def _table(self) -> TableCheck:
        view = self.tab.shown_view
        table: TableCheck = view.table_in(view.judgement)
        return table

    def press(self, pointer: Pointer) -> bool:
        self.tab.set_view(replace(self.tab.view, explained=pointer.cell))
        return False

    def editor_text(self, cell: Cell) -> str | None:
        return localize(self._table.working.text(self._table.place(cell)))

    def shape(self) -> tuple[int, int]:
        rows, columns = self._table.table.shape
        return rows, columns

    def take_larger(self, pasted: PupilWork) -> bool:
        """It is searched for tables."""
        tab, examiner = self.tab, self._examiner
        before, count = tab.problem, len(tab.shown_view.judgement.tables)
        problem = examiner.with_pupil_tables(before, [*examiner.pupil_tables(before), pasted])

        def take(judgement: Judgement | None) -> None:
            if judgement and any(table.working is pasted for table in judgement.tables):
                tab.edit(problem, 0)
                tab.set_view(replace(tab.view, table=count))
            else:
                tab.notices.say(
                    tr("There is no table of working for this board in what was pasted.")
                )

        fact = judgement_of(examiner, problem, tab.view)
        if fact.is_quick:
            take(fact.work(unreported))
        else:
            tab.jobs.start(tr("Checking"), fact.work, take)
        return True

    def write(self, numbers: Mapping[Cell, Number]) -> None:
        texts = {cell: n.text if n.value is None else f"{n.value:f}" for cell, n in numbers.items()}
        tab, table = self.tab, self._table
        work, placed = table.working, {table.place(cell): text for cell, text in texts.items()}
        formulas = work.formulas and with_texts(work.formulas, dict.fromkeys(placed, ""))
        changed = altered(work, cells=with_texts(work.cells, placed), formulas=formulas)
        if changed.cells == work.cells:
            return
        works = self._examiner.pupil_tables(tab.problem)
        kept = [changed if each is work else each for each in works]
        kept += [] if any(each is work for each in works) else [changed]
        # The table stays on show when its last mistake is mended.
        tab.set_view(replace(tab.view, table=tab.view.number_in(tab.shown_view.judgement)))
        filled = [each for each in kept if any(map(any, each.cells))]
        tab.edit(self._examiner.with_pupil_tables(tab.problem, filled), 0)

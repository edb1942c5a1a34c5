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
from chalkgrid.solvers.shared.judging.working import PupilWork, with_texts
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.answering.table import TableEditor
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.board.input import Pointer


class WorkInput(TableEditor, TabInput[Any, Any, Any]):
    def __init__(self, tab: AnyTab, examiner: Examiner[Any]) -> None:
        super().__init__(tab)
        self._examiner = examiner

    @property
    def _verdict(self) -> TableCheck:
        verdict: TableCheck = self.tab.view.verdict(self._examiner, self.tab.problem)
        return verdict

    def press(self, pointer: Pointer) -> bool:
        self.tab.set_view(replace(self.tab.view, explained=pointer.cell))
        return False

    def editor_text(self, cell: Cell) -> str | None:
        return localize(self._verdict.working.text(self._verdict.place(cell)))

    def shape(self) -> tuple[int, int]:
        rows, columns = self._verdict.table.shape
        return rows, columns

    def take_larger(self, pasted: PupilWork) -> bool:
        """It is searched for tables."""
        tab, examiner = self.tab, self._examiner
        before = len(examiner.verdicts(tab.problem))
        problem = examiner.with_pupil_tables(
            tab.problem, [*examiner.pupil_tables(tab.problem), pasted]
        )
        if len(examiner.verdicts(problem)) == before:
            tab.notices.say(tr("There is no table of working for this board in what was pasted."))
        else:
            tab.edit(problem, 0)
            tab.set_view(replace(tab.view, table=before - 1))
        return True

    def write(self, numbers: Mapping[Cell, Number]) -> None:
        texts = {cell: n.text if n.value is None else f"{n.value:f}" for cell, n in numbers.items()}
        verdict, problem = self._verdict, self.tab.problem
        work, placed = verdict.working, {verdict.place(cell): text for cell, text in texts.items()}
        formulas = work.formulas and with_texts(work.formulas, dict.fromkeys(placed, ""))
        changed = altered(work, cells=with_texts(work.cells, placed), formulas=formulas)
        pupil_tables = self._examiner.pupil_tables(problem)
        if changed.cells != work.cells:
            kept = [changed if each is work else each for each in pupil_tables]
            is_new = all(each is not work for each in pupil_tables)
            self.tab.edit(
                self._examiner.with_pupil_tables(problem, kept + ([changed] if is_new else [])), 0
            )

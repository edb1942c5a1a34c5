"""Typing and pasting the pupil's table."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from msgspec.structs import replace as altered
from PySide6.QtCore import QMimeData

from chalkgrid.files.tables.pupils_work import pasted_working, plain_cell
from chalkgrid.language import tr
from chalkgrid.language.numbers import localize
from chalkgrid.solvers.shared.judging.verdict import TableCheck
from chalkgrid.solvers.shared.judging.working import with_texts
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.checking.examiner import Examiner
from chalkgrid.tabs.frame.input import TabInput
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.board.input import Block, Pointer


class WorkInput(TabInput[Any, Any, Any]):
    types_a_table = True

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

    def typed(self, cell: Cell, text: str) -> None:
        self._write({cell: plain_cell(text)})

    def erase(self, block: Block) -> None:
        self._write(dict.fromkeys(product(*block), ""))

    def paste(self, data: QMimeData, block: Block) -> None:
        """What fits goes in at the cursor; anything larger is searched for tables."""
        pasted, shape = pasted_working(data.text()), self._verdict.table.shape
        rows, columns = pasted.numbers.shape
        top, left = (0, 0) if (rows, columns) == shape else (block.rows[0], block.columns[0])
        if top + rows <= shape[0] and left + columns <= shape[1]:
            cells = product(range(rows), range(columns))
            self._write({(top + r, left + c): pasted.text((r, c)) for r, c in cells})
            return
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

    def _write(self, texts: Mapping[Cell, str]) -> None:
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

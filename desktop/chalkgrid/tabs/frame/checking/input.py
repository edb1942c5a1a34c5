"""Typing and pasting the pupil's table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as altered

from chalkgrid.errors import InputError
from chalkgrid.files.tables.calculator import can_work_out, with_values
from chalkgrid.files.tables.formulas import in_english, opposite
from chalkgrid.language import tr
from chalkgrid.questions.answer import Number
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.judgement import Judgement
from chalkgrid.solvers.shared.judging.working import Numbers, PupilWork, with_texts
from chalkgrid.solvers.shared.run import Cell, unreported
from chalkgrid.tabs.frame.answering.table import SheetInput, TableEditor, number_of
from chalkgrid.tabs.frame.checking.showing import judgement_of
from chalkgrid.tabs.frame.sheet.hand import Hand
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.board.input import Pointer
from chalkgrid.widgets.board.view import BoardView


class TabSheetInput(SheetInput):
    def __init__(self, tab: AnyTab, view: BoardView) -> None:
        self.tab, self.view = tab, view

    @property
    def hand(self) -> Hand:
        hand: Hand = self.tab.view.hand
        return hand

    def set_hand(self, hand: Hand) -> None:
        self.tab.set_view(replace(self.tab.view, hand=hand))


class WorkInput(TabSheetInput, TableEditor):
    def __init__(self, tab: AnyTab, view: BoardView, examiner: Examiner[Any]) -> None:
        super().__init__(tab, view)
        self._examiner = examiner

    @property
    def _table(self) -> TableCheck:
        view = self.tab.shown_view
        table: TableCheck = view.table_in(view.judgement)
        return table

    def set_hand(self, hand: Hand) -> None:
        """Typing brings the table back from the board where it fails."""
        view = self.tab.view
        failing = view.failing and hand.typed is None
        self.tab.set_view(replace(view, hand=hand, failing=failing))

    def press(self, pointer: Pointer) -> bool:
        if super().press(pointer):
            return True
        self.tab.set_view(replace(self.tab.view, explained=pointer.cell))
        return False

    def entry(self, cell: Cell) -> Number:
        work, place = self._table.working, self._table.place(cell)
        formula = work.formula(place)
        return Number(in_english(formula)) if formula else number_of(work.text(place))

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

    def write(self, entries: Mapping[Cell, Number]) -> None:
        tab, examiner, table = self.tab, self._examiner, self._table
        has_formulas = any(entry.is_formula for entry in entries.values())
        try:
            on_sheet = table.on_sheet() if has_formulas or tab.problem.sheet else table
            changed = _rewritten(on_sheet, entries, examiner.prices(tab.problem))
        except InputError as error:
            tab.notices.refuse(error)
            return
        if (changed.cells, changed.formulas) != (table.working.cells, table.working.formulas):
            self._keep(changed, table.working, has_formulas)

    def add_opposite(self) -> None:
        """A copy of the table on show, with MAX and MIN swapped."""
        work = self._table.working
        formulas = tuple(tuple(map(opposite, row)) for row in work.formulas)
        changed = with_values(
            altered(work, formulas=formulas), self._examiner.prices(self.tab.problem)
        )
        self._keep(changed, None, True)

    def _keep(self, work: PupilWork, old: PupilWork | None, is_played: bool) -> None:
        tab, examiner, judgement = self.tab, self._examiner, self.tab.shown_view.judgement
        kept = [work if each is old else each for each in judgement.works]
        is_new = not any(each is old for each in judgement.works)
        # The table stays on show when its last mistake is mended.
        number = len(judgement.tables) if is_new else tab.view.number_in(judgement)
        filled = [each for each in ([*kept, work] if is_new else kept) if any(map(any, each.cells))]
        problem = examiner.with_pupil_tables(tab.problem, filled)
        tab.set_view(replace(tab.view, table=number, explained=None, failing=False))
        tab.edit(examiner.with_sheet(problem, "formulas") if is_played else problem, 0)


def _rewritten(table: TableCheck, entries: Mapping[Cell, Number], prices: Numbers) -> PupilWork:
    work, placed = table.working, {table.place(cell): each for cell, each in entries.items()}
    texts = {c: n.text if n.value is None else f"{n.value:f}" for c, n in placed.items()}
    written = {cell: each.text if each.is_formula else "" for cell, each in placed.items()}
    formulas = with_texts(work.formulas, written) if work.formulas or any(written.values()) else ()
    changed = altered(work, cells=with_texts(work.cells, texts), formulas=formulas)
    if work.is_sheet or (work.prices_at and can_work_out(work)):
        return with_values(changed, prices)
    if any(written.values()):
        raise InputError(
            "This workbook's sheet cannot be worked out here, so it takes only numbers. "
            "Type formulas into a new table."
        )
    return changed

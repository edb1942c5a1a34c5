"""A verdict in the places where a run is told."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from chalkgrid.language import tr, trn
from chalkgrid.playback.moment import Moment
from chalkgrid.questions.question import Question
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.words import CellNames
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.answering.table_picture import in_question
from chalkgrid.tabs.frame.listing import Listing
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result


class WorkNarrator(Narrator[Any]):
    """The listing and the questions stay the topic's own."""

    def __init__(
        self,
        verdict: TableCheck,
        usual: Narrator[Any],
        name: CellNames,
        explained: Cell | None,
        masked: bool,
    ) -> None:
        self.listing = usual.listing
        self._verdict, self._usual, self._name = verdict, usual, name
        self._explained, self._masked = explained, masked

    def hint(self) -> str:
        return tr(
            "Click a cell to have it explained, or type to change it. Space shows the solution."
        )

    def sentence(self, moment: Moment[Any]) -> str:
        if self._masked:
            return tr("Is this table right? If not, where is its first mistake?")
        if (
            self._explained
            and self._verdict.is_sure
            and not np.isnan(self._verdict.table[self._explained])
        ):
            return words.about_cell(self._verdict, self._explained, self._name)
        return words.summary(self._verdict, self._name)

    def result(self, moment: Moment[Any]) -> Result:
        verdict, cell = self._verdict, in_question(self._verdict, self._explained)
        is_read = verdict.is_sure and not words.is_blank(verdict)
        parts = (
            cell and words.formula_at(verdict, cell),
            words.luck(verdict),
            is_read and words.convention_of(verdict.convention),
        )
        detail = " ".join(part for part in parts if isinstance(part, str) and part)
        return Result(words.headline(verdict, self._name), detail, bool(verdict.roots))

    def counters(self, state: Any, pointed: Cell | None) -> Sequence[str]:
        verdict = self._verdict
        own = len(verdict.roots) * verdict.is_sure
        inherited = (int((verdict.wrong & ~verdict.empty).sum()) - own) * verdict.is_sure
        return trn("{n} mistake, framed", "{n} mistakes, framed", own), trn(
            "{n} inherited, shaded", "{n} inherited, shaded", inherited
        )

    def variables(self, state: Any) -> Figures:
        return ()

    def languages(self) -> Sequence[str]:
        return self._usual.languages()

    def program(self, language: str) -> Listing:
        return self._usual.program(language)

    def cell_in_question(self, state: Any) -> Cell | None:
        return in_question(self._verdict, self._explained)

    def questions(self, before: Any, after: Any) -> Sequence[Question]:
        return self._usual.questions(before, after)

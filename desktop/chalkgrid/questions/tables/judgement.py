"""One pupil's whole work against what is asked: `check`, `mark` and the window all come here.

table       a block of numbers that was recognised as working, or is large and not understood
fit         other rules under which the work is right
doubt       a table that is neither right nor plainly wrong, so that a person must look
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest
from math import inf, nan
from typing import Any

import numpy as np

from chalkgrid.files.tables.calculator import with_values
from chalkgrid.questions.tables.asked import AskedValue, value_of
from chalkgrid.questions.tables.check import Placing, TableCheck
from chalkgrid.questions.tables.doubts import doubted, forgets_a_wall
from chalkgrid.questions.tables.examiner import Examiner, OtherRules
from chalkgrid.questions.tables.finding import find_tables, unexplained
from chalkgrid.questions.tables.trials import Counterexample, failure_of
from chalkgrid.questions.tables.written import written_answers
from chalkgrid.questions.verdict import Standing
from chalkgrid.solvers.shared.judging.convention import Convention, Kind
from chalkgrid.solvers.shared.judging.working import PupilWork
from chalkgrid.solvers.shared.run import Report, unreported

_MAX_RULES_TRIED = 20
_FLAG_VALUES = 4


@dataclass(frozen=True, eq=False)
class Judgement:
    works: Sequence[PupilWork]
    conventions: Sequence[Convention]
    tables: Sequence[TableCheck]
    """Under the rules that were set. One that follows other rules is not sure."""
    answers: Sequence[AskedValue]
    excused: Sequence[TableCheck] = ()
    """Those of the tables that were not needed, and are right under other rules."""
    other_rules: OtherRules | None = None
    under_them: "Judgement | None" = None
    """The same work under `other_rules`."""
    is_cut_short: bool = False
    """The work is a program's, which crashed or was stopped before it had printed its answers."""
    failures: Sequence[Counterexample] = ()
    """Of the tables that give the right answer only on these prices."""

    def failure_of(self, table: TableCheck) -> Counterexample | None:
        return next((each for each in self.failures if each.table is table), None)

    @property
    def standing(self) -> Standing:
        standings = {each.standing for each in self.answers}
        if self.under_them:
            return "wrong" if self.under_them.has_forgotten_wall else "look"
        if self.wrong_tables:
            return "wrong"
        if self.doubts or self.is_cut_short or not self.has_working:
            return "look"
        order: tuple[Standing, ...] = "wrong", "look", "partial"
        return next((each for each in order if each in standings), "right")

    @property
    def score(self) -> float | None:
        share = sum(each.standing == "right" for each in self.answers) / len(self.answers)
        return {"look": None, "wrong": 0}.get(self.standing, share)

    @property
    def fit(self) -> OtherRules | None:
        is_right = self.under_them and self.under_them.standing in ("right", "partial")
        return self.other_rules if is_right else None

    @property
    def first_to_show(self) -> int:
        """The number of the table that most needs to be seen."""
        sure = [table for table in self.tables if table.is_sure]
        misread = [each.table for each in self.answers if each.standing == "wrong"]
        lucky = [each.table for each in self.failures if each.table in self.tables]
        urgent = (
            self.wrong_tables or self.doubts or [t for t in sure if t in misread] or lucky or sure
        )
        return self.tables.index(min(urgent, key=lambda each: each.is_right)) if urgent else 0

    @cached_property
    def blank(self) -> TableCheck:
        """An empty table to type into."""
        usual = self.conventions[0]
        return TableCheck(PupilWork.blank(*usual.expected.shape), Placing(), usual)

    def retyped(self, works: Sequence[PupilWork]) -> "Judgement":
        """A quick stand-in once some cells have been changed: the tables stay where they were."""
        if works is self.works:
            return self
        tables = []
        for work, before in zip_longest(works, self.works[: len(works)]):
            kept = [replace(each, working=work) for each in self.tables if each.working is before]
            is_understood = work.is_table and all(each.is_sure for each in kept)
            tables += find_tables([work], self.conventions) if is_understood else kept
        answers = [
            value_of(each.kind, each.expected, tables, self.conventions, each.written)
            for each in self.answers
        ]
        excused = [
            new for new, old in zip(tables, self.tables, strict=False) if old in self.excused
        ]
        return replace(
            self, works=works, tables=tables, answers=answers, excused=excused, failures=()
        )

    @property
    def wrong_tables(self) -> list[TableCheck]:
        return [table for table in self.tables if table.is_wrong]

    @property
    def doubts(self) -> list[TableCheck]:
        return [table for table in self.tables if not table.is_sure and table not in self.excused]

    @property
    def has_working(self) -> bool:
        """A table of something that is asked, or any right table with a written answer."""
        is_written = any(each.written for each in self.answers)
        return any(each.table for each in self.answers) or (
            is_written and any(table.is_right for table in self.tables)
        )

    @property
    def refused_work(self) -> PupilWork | None:
        """A sheet that cannot be worked out, where there is no table to judge."""
        return None if self.tables else next((work for work in self.works if work.refused), None)

    @property
    def has_forgotten_wall(self) -> bool:
        return any(map(forgets_a_wall, self.wrong_tables))

    @property
    def is_complete(self) -> bool:
        """Whether there are tables, and every one is right."""
        needed = [table for table in self.tables if table not in self.excused]
        return bool(needed) and all(table.is_right for table in needed)


def judge_work(
    examiner: Examiner[Any],
    problem: object,
    works: Sequence[PupilWork],
    ask: Sequence[Kind] = (),
    report: Report = unreported,
    any_way_up: bool = False,
) -> Judgement:
    """Before a table is called wrong, other rules are tried. This can take a second."""
    works = _up_to_date(examiner, problem, works)
    of_a_task = [kind for kind in examiner.kinds if any(w.asked.startswith(kind) for w in works)]
    judge = _Judge(examiner, works, of_a_task or ask, report, any_way_up or examiner.any_way_up)
    found = judge.read(problem)
    # Formulas that were typed here were typed under these rules.
    if not (of_a_task or (works and all(work.is_sheet for work in works))):
        found = judge.under_other_rules(problem, found) or _with_doubts(found)
    failures = (failure_of(examiner, problem, each, works, report) for each in found.tables)
    return replace(found, failures=list(filter(None, failures)))


def read_tables(
    examiner: Examiner[Any], problem: object
) -> tuple[Sequence[PupilWork], Sequence[TableCheck]]:
    """The problem's own works, and their tables under its rules alone."""
    works = _up_to_date(examiner, problem, examiner.pupil_tables(problem))
    return works, _Judge(examiner, works, (), unreported, examiner.any_way_up).read(problem).tables


def _up_to_date(
    examiner: Examiner[Any], problem: object, works: Sequence[PupilWork]
) -> Sequence[PupilWork]:
    """The prices may have been edited since a formula was typed."""
    fresh = [with_values(w, examiner.prices(problem)) if w.is_sheet else w for w in works]
    return works if fresh == list(works) else fresh


@dataclass(frozen=True)
class _Judge:
    examiner: Examiner[Any]
    works: Sequence[PupilWork]
    ask: Sequence[Kind]
    report: Report
    any_way_up: bool

    def read(self, problem: object) -> Judgement:
        """Under these rules alone."""
        self.report(0)
        examiner = self.examiner
        is_typed = not self.works or any(work.is_table for work in self.works)
        conventions = [] if is_typed else examiner.usual_conventions(problem)
        # What is refused here may be sound in a full spreadsheet, so it must accuse nobody.
        works = [work for work in self.works if not work.refused]
        tables = self._tables(works, conventions)
        if not (tables and all(table.is_clear for table in tables)):
            conventions = examiner.conventions(problem)
            tables = self._tables(works, conventions)
        expected = {
            kind: examiner.expected(problem, kind) for kind in self.ask or examiner.asked(problem)
        }
        known = {kind: float(value) for kind, value in expected.items() if value is not None}
        written = written_answers(works, tables, known)
        answers = [
            value_of(kind, value, tables, conventions, written.get(kind))
            for kind, value in expected.items()
        ]
        found = Judgement(self.works, conventions, tables, answers)
        return self._with_excuses(problem, found)

    def under_other_rules(self, problem: object, found: Judgement) -> Judgement | None:
        table, all_rules = _suspect(found)
        if table is None:
            return None
        best: Judgement | None = None
        for rules in islice(self.examiner.other_rules(problem, table, all_rules), _MAX_RULES_TRIED):
            other = self.read(rules.problem)
            if not (all(map(_is_well_used, other.tables)) and _keeps_answers(found, other)):
                continue
            tables = [*(t for t in found.tables if t.is_right), *_in_doubt(other.tables, found)]
            tried = replace(
                found, tables=_in_order(tables, self.works), other_rules=rules, under_them=other
            )
            if other.is_complete and tried.fit:
                return tried
            # The tables fit and the answers do not, or only a wall keeps the tables from fitting.
            is_nearer = other.has_forgotten_wall and not any(t.is_clear for t in found.tables)
            if best is None and (is_nearer or (other.is_complete and not found.is_complete)):
                best = tried
        return best

    def _tables(
        self, works: Sequence[PupilWork], conventions: Sequence[Convention]
    ) -> list[TableCheck]:
        tables: list[TableCheck] = []
        for work in works if conventions else ():
            self.report(0)
            found = find_tables([work], conventions, self.any_way_up)
            tables += found if work.is_table else [*found, *unexplained(work, found, conventions)]
        return _in_order(tables, self.works)

    def _with_excuses(self, problem: object, found: Judgement) -> Judgement:
        """With everything asked done, a pupil may also have tried other corners."""
        extra = [table for table in found.tables if not table.is_clear]
        right = {table.convention.kind for table in found.tables if table.is_right}
        if not extra or not all(each.kind in right for each in found.answers):
            return found
        excused: list[TableCheck] = []
        for table in extra:
            self.report(0)
            is_flags = not table.is_sure and len(np.unique(table.table)) <= _FLAG_VALUES
            rules = self.examiner.other_rules(problem, table, all_rules=True)
            if not (is_flags or any(each.is_exact for each in rules)):
                return found
            excused.append(replace(table, is_sure=False))
        tables = _in_order([*(t for t in found.tables if t not in extra), *excused], self.works)
        answers = [
            value_of(each.kind, each.expected, tables, found.conventions, each.written)
            for each in found.answers
        ]
        return replace(found, tables=tables, answers=answers, excused=excused)


def _suspect(found: Judgement) -> tuple[TableCheck | None, bool]:
    """The table to try other rules on, if any could help, and whether to try them all."""
    faulty = [t for t in found.tables if not t.is_right and t not in found.excused]
    if faulty:
        table = max(faulty, key=lambda each: len(each.roots) if each.is_clear else inf)
        # A table that is still being typed, and is right so far, needs no excuse.
        if table.working.is_table and not table.roots:
            return None, False
        return table, not table.is_clear
    for each in found.answers if found.tables else ():
        # Other moves can leave the maxima as they are and change only the minima.
        if each.standing == "look" or each.reason == "number":
            return each.table or found.tables[0], each.table is None or each.written is None
    return None, False


def _is_well_used(table: TableCheck) -> bool:
    """Rules under which little of a table counts do not explain it."""
    numbers, convention = table.table, table.convention
    live = (numbers != 0) & (np.abs(numbers) <= 2 * convention.largest)
    return not table.is_sure or 2 * len(convention.cells) >= live.sum()


def _keeps_answers(found: Judgement, other: Judgement) -> bool:
    """Rules excuse no written answer by having none, or by overlooking it."""
    written = [each.kind for each in found.answers if each.written and found.is_complete]
    return all(
        each.expected is not None and (each.written or each.kind not in written)
        for each in other.answers
    )


def _in_doubt(tables: Sequence[TableCheck], found: Judgement) -> list[TableCheck]:
    """Tables that were found under other rules, unless they are right under those that were set."""
    right = {(id(each.working), each.placing) for each in found.tables if each.is_right}
    return [
        replace(each, is_sure=False)
        for each in tables
        if (id(each.working), each.placing) not in right
    ]


def _in_order(tables: Sequence[TableCheck], works: Sequence[PupilWork]) -> list[TableCheck]:
    sheets = {id(work): number for number, work in enumerate(works)}
    return sorted(tables, key=lambda each: (sheets[id(each.working)], each.placing.corner))


def _with_doubts(found: Judgement) -> Judgement:
    """A table that keeps to some rule that we cannot state is not called wrong."""
    if not (unsure := doubted(found.tables)):
        return found
    tables = [replace(t, is_sure=False) if t in unsure else t for t in found.tables]
    answers = [
        each._replace(
            standing="look",
            reason="",
            table=None,
            shown=each.written.value if each.written else nan,
        )
        if each.table in unsure
        else each
        for each in found.answers
    ]
    return replace(found, tables=tables, answers=answers)

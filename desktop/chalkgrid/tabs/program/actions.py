"""Running the program, and checking its table."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.language.titles import TITLES
from chalkgrid.playback.jobs import Job
from chalkgrid.playback.timeline import END
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.programs import ProgramReport, judge_program
from chalkgrid.questions.tables.words import summary
from chalkgrid.questions.verdict import standing_words
from chalkgrid.solvers.program.problem import Outcome, Program, ProgramState
from chalkgrid.solvers.program.recording import RunRecord
from chalkgrid.solvers.program.running import record
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.program.view import ProgramView

ProgramTab = Tab[Program, ProgramView, ProgramState]

_MAX_BOARDS = 6


def run(tab: ProgramTab) -> None:
    """The only place in the window where a program is started."""
    if tab.jobs.current:
        return
    program, source, recording = (
        replace(tab.problem, outcome=None, shown=0),
        tab.document.source,
        RunRecord(),
    )
    tab.refit(program, 0)

    def read_steps(_: object = None) -> None:
        tab.jobs.start(tr("Finding the tables"), partial(_outcome_of, recording), show)

    def show(outcome: Outcome) -> None:
        has_queens = outcome.tables and re.search("queen|ферз|ferz", program.text, re.IGNORECASE)
        shown = 0 if has_queens else outcome.best_shown()
        tab.refit(replace(program, outcome=outcome, shown=shown), END)
        if has_queens:
            tab.set_view(replace(tab.view, queens=True))

    def keep_what_escape_left() -> None:
        if not job.is_alive():
            tab.jobs.changed.disconnect(keep_what_escape_left)
            if job.cancelled and tab.problem is program:
                read_steps()

    work = partial(record, recording, program.text, program.given, source.path if source else None)
    job: Job = tab.jobs.start(tr("Running the program"), work, read_steps)
    tab.jobs.changed.connect(keep_what_escape_left)


def _outcome_of(recording: RunRecord, report: Report) -> Outcome:
    outcome = Outcome(recording, report)
    for table in outcome.tables[:1]:
        table.prepare(report)
    return outcome


def rewrite(tab: ProgramTab, gesture: object, **texts: str) -> None:
    """The recording goes first, so that the undo history does not hold it."""
    tab.document.refit(plain := replace(tab.problem, outcome=None, shown=0))
    tab.attempt(lambda: replace(plain, **texts), gesture=gesture)  # type: ignore[arg-type]


def show_table(tab: ProgramTab, number: int) -> None:
    tab.set_view(replace(tab.view, wrong=()))
    tab.refit(replace(tab.problem, shown=number), END)


class _Checked(NamedTuple):
    told: ProgramReport
    tab: str


def check(tab: ProgramTab) -> None:
    if outcome := tab.problem.outcome:
        problems = {
            key: (examiner, tab.classroom.problem_of(key))
            for key in TITLES
            if (examiner := tab.classroom.questions_of(key).examiner)
        }
        tab.jobs.start(tr("Checking"), partial(_checked, outcome, problems), partial(_tell, tab))


def _checked(
    outcome: Outcome, problems: Mapping[str, tuple[Examiner[Any], object]], report: Report
) -> _Checked | None:
    """Against the board on which one of the tables has the most cells that follow the rule."""
    tables = outcome.tables[:_MAX_BOARDS]
    boards = [board for table in tables for board in _boards_in(table.first_numbers)]
    # Prices are smaller than their sums, so the likeliest board comes first.
    boards.sort(key=lambda board: np.abs(board).max())
    found = []
    for key, (examiner, present) in problems.items():
        for problem in examiner.guesses(present, boards):
            with suppress(InputError):
                told = judge_program(examiner, problem, outcome, report=report)
                judged = told.judgement.under_them or told.judgement
                for table in judged.tables:
                    # The size of a board of prices says nothing of a table that only counts.
                    is_counting = table.convention.kind == "count"
                    if table.is_sure and (problem is present or is_counting == (key == "kings")):
                        found.append((_fit(table, told), _Checked(told, key)))
                        if table.is_clear and problem is not present and not is_counting:
                            return _Checked(told, key)
    return max(found, key=itemgetter(0))[1] if found else None


def _fit(table: TableCheck, told: ProgramReport) -> tuple[int, bool]:
    sound = int(table.table.size - 2 * (len(table.roots) + table.empty.sum()))
    return sound, told.judgement.standing != "look"


def _boards_in(numbers: Numbers) -> list[Numbers]:
    """A matrix of prices may have a border of one value above it and on its left."""
    border = np.concatenate([numbers[0], numbers[:, 0]])
    has_border = min(numbers.shape) > 2 and len(np.unique(border)) == 1
    return [numbers[1:, 1:], numbers] if has_border else [numbers]


def _tell(tab: ProgramTab, checked: _Checked | None) -> None:
    if checked is None or tab.problem.outcome is None:
        tab.notices.say(
            tr(
                "None of its tables is a working for Cheapest Path or King Paths "
                "under the rules that those tabs have now."
            )
        )
        return
    told, key = checked
    judgement = told.judgement
    table = judgement.tables[judgement.first_to_show]
    traced, first = told.traced(table), table.first_wrong if table.is_wrong else None
    write = told.write(table, first.cell) if first else None
    shown = replace(tab.problem, shown=tab.problem.outcome.tables.index(traced))
    tab.refit(shown, traced.position(write.time) if write else END)
    wrong = tuple(told.key(table, cell) for cell in table.roots if table.is_sure)
    tab.set_view(replace(tab.view, wrong=wrong, queens=False))
    parts = (
        tr("Under the rules of {tab}:", tab=tr(TITLES[key])),
        standing_words(judgement.standing) + ".",
        told.told(),
        summary(table, told.names(table)) if judgement.standing == "right" else "",
    )
    offers = []
    if fit := judgement.fit:
        take = partial(tab.open_example, Example("", lambda: fit.problem), key)
        offers.append(Offer(tr("Take these rules"), take))
    tab.notices.say(" ".join(filter(None, parts)), *offers)

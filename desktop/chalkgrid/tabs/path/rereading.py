"""Says how a file was read, and reads it again in another way."""

from functools import partial

from PySide6.QtWidgets import QWidget

from chalkgrid.errors import InputError, excerpt
from chalkgrid.files.tables.choices import Choices
from chalkgrid.language import tr
from chalkgrid.tabs.frame.checking.controls import start_checking
from chalkgrid.tabs.frame.notices import Offer
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.tabs.path import actions
from chalkgrid.tabs.path.actions import PathTab
from chalkgrid.tabs.path.opening import OpenedTable, open_table
from chalkgrid.tabs.path.questions import EXAMINER
from chalkgrid.tabs.path.view import Reading

_MAX_SHEET_BUTTONS = 2


def announce(tab: PathTab, opened: OpenedTable) -> None:
    """Say what was read, and offer the likely next steps."""
    if (reading := opened.reading) is None:
        return
    choices, ask, sheets = reading.choices, partial(ask_how_to_read, tab), sheet_offers(tab)
    again, go_round = partial(_read_again, tab, reading), tab.problem.rules.go_round
    # Older exam tasks have neither walls nor a frame.
    may_be_exam = choices.sheet is not None or reading.path.suffix.lower() == ".csv"
    summary = opened.summary
    if opened.is_exam and tab.problem.exam:
        summary += " " + tr("It looks like task 18, so exam rules are on.")
    offers = (
        (
            tab.problem.pupil_tables and not go_round,
            tr("Check the working"),
            partial(start_checking, tab, EXAMINER),
        ),
        (
            may_be_exam and not tab.problem.exam,
            tr("Use exam rules"),
            partial(actions.use_exam_rules, tab),
        ),
        (reading.has_more, tr("Choose the cells…"), ask),
        (choices.letters, tr("Prices of the letters…"), ask),
        (
            reading.has_colours,
            tr("Block the coloured cells"),
            partial(again, choices._replace(blocks_filled=True)),
        ),
        (
            reading.may_be_digits,
            tr("Read each digit as a cell"),
            partial(again, choices._replace(digits=True, area=None)),
        ),
        (
            reading.is_map and not go_round,
            tr("Move in four directions"),
            partial(actions.walk_the_maze, tab),
        ),
        (
            reading.is_map and not go_round,
            tr("Count the routes in King Paths"),
            partial(actions.open_in_kings, tab),
        ),
    )
    if len(sheets) > _MAX_SHEET_BUTTONS:
        sheets = [Offer(tr("Other sheets"), choices=sheets)]
    tab.notices.say(summary, *(Offer(title, take) for fits, title, take in offers if fits), *sheets)
    if opened.lacks_letters:
        ask()


def sheet_offers(tab: PathTab) -> list[Offer]:
    if (reading := tab.view.reading) is None:
        return []
    return [
        Offer(
            tr("Sheet “{name}”", name=excerpt(name)),
            partial(_read_again, tab, reading, Choices(name)),
        )
        for name in reading.other_sheets
    ]


def ask_how_to_read(tab: PathTab) -> None:
    from chalkgrid.tabs.path.sheet_dialog import SheetDialog

    parent = tab.parent()
    if (reading := tab.view.reading) and isinstance(parent, QWidget):
        SheetDialog(parent, reading, partial(_read_again, tab, reading)).open()


def _read_again(tab: PathTab, reading: Reading, choices: Choices) -> None:
    def show(other: OpenedTable) -> None:
        try:
            problem, dropped = other.in_place_of(tab.problem), ""
        except InputError as error:
            problem = other.under_usual_rules()
            dropped = tr("Your rules do not fit it and were reset. {cause}", cause=error)
        tab.open_example(Example("", lambda: problem, other.settings))
        if tab.problem is problem:
            announce(tab, other)
            if dropped:
                tab.notices.add(dropped, error=True)

    tab.jobs.start(tr("Reading"), partial(open_table, reading.path, choices), show)

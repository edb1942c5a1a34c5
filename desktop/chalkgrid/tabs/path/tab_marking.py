"""How the window marks workbooks."""

from functools import partial

from chalkgrid.files.tables.choices import Choices
from chalkgrid.questions.marking.folder import MarkWorkbook
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.tabs.path.marking import mark_workbook
from chalkgrid.tabs.path.opening import OpenedTable
from chalkgrid.tabs.path.view import PathView


def marking_under(present: PathProblem, view: PathView) -> MarkWorkbook:
    """Under the tab's rules, with the prices of letters and the blocks of the file on show."""
    read = view.reading.choices if view.reading else Choices()
    choices = Choices(letters=read.letters, blocks_filled=read.blocks_filled)
    return partial(
        mark_workbook, lambda own: OpenedTable(own).in_place_of(present), choices, view.asked
    )

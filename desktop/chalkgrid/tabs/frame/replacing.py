"""A file that has no rules of its own is opened under the present ones, where they fit it."""

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.topic import Opened


def replacing(present: P, opened: Opened[P]) -> tuple[P, str]:
    """The problem to show and, if the rules had to go, a message that says why."""
    try:
        return opened.in_place_of(present), ""
    except InputError as error:
        return opened.problem, tr("Your rules do not fit it and were reset. {cause}", cause=error)

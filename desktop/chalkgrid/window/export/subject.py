"""What an export is made from."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chalkgrid.solvers.shared.run import Report, unreported
from chalkgrid.tabs.frame.topic import AnyTopic


class Subject(NamedTuple):
    topic: AnyTopic
    problem: Any
    view: Any
    report: Report = unreported
    on_gui_thread: Callable[[Callable[[], Any]], Any] = lambda errand: errand()
    """An export runs on a job's thread and hands its painting back, except on the command line."""

"""What a tab has to tell the user, until the next edit."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from chalkgrid.solvers.shared.run import Cell
from chalkgrid.widgets.messages import describe


class Offer(NamedTuple):
    """A button beside a notice."""

    title: str
    take: Callable[[], object] = lambda: None
    choices: Sequence["Offer"] = ()
    """With these it opens a menu of them."""


class Notice(NamedTuple):
    text: str
    error: bool = False
    offers: Sequence[Offer] = ()
    cell: Cell | None = None
    lasts: bool = False
    """It outlasts edits."""


class Notices(QObject):
    changed = Signal()
    current: Notice | None = None

    def say(self, text: str, *offers: Offer) -> None:
        self._show(Notice(text, offers=offers))

    def add(self, text: str, error: bool = False) -> None:
        """Say this after what is being said already."""
        said = self.current or Notice("")
        self._show(said._replace(text=f"{said.text} {text}".strip(), error=said.error or error))

    def refuse(self, error: BaseException, cell: Cell | None = None) -> None:
        self._show(Notice(describe(error), error=True, cell=cell))

    def point_out(self, mistake: str, cell: Cell | None) -> None:
        self._show(Notice(mistake, error=True, cell=cell))

    def warn(self, text: str) -> None:
        self._show(Notice(text, error=True, lasts=True))

    def lapse(self) -> None:
        if self.current and not self.current.lasts:
            self.clear()

    def clear(self) -> None:
        self._show(None)

    def _show(self, notice: Notice | None) -> None:
        if notice is not self.current:
            self.current = notice
            self.changed.emit()

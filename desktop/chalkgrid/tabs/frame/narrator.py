"""How a topic puts a moment into words."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from chalkgrid.playback.moment import Moment
from chalkgrid.questions.question import Question
from chalkgrid.solvers.shared.run import Cell, S
from chalkgrid.tabs.frame.listing import Listing, languages_of, load_listing

Figures = Sequence[tuple[str, str]]
"""Names and values."""


class Result(NamedTuple):
    headline: str
    """The answer, or how far the run has got. At the end it holds every headline number."""
    detail: str = ""
    warning: bool = False
    """An answer to be told apart from success, such as a short circuit."""


class Narrator(ABC, Generic[S]):
    """Made anew for each problem and view. Its methods run every frame, so they must be quick."""

    listing: str
    """`queens/search` stands for `resources/listings/queens/search.py`, `.cs` and `.pas`."""

    @abstractmethod
    def hint(self) -> str:
        """One line on what to try."""

    @abstractmethod
    def sentence(self, moment: Moment[S]) -> str:
        """One sentence on the step just taken or, at the start, on the task."""

    @abstractmethod
    def result(self, moment: Moment[S]) -> Result:
        """Worded for the moment's status; the frame words a failure itself."""

    @abstractmethod
    def counters(self, state: S, pointed: Cell | None) -> Sequence[str]:
        """Two to four short phrases, which may be about the cell pointed at."""

    @abstractmethod
    def variables(self, state: S) -> Figures:
        """The listing's live variables, under their names in the listing."""

    def listing_data(self, language: str) -> Mapping[str, str]:
        """Text for the listing's `@=tag` lines that makes it solve this very problem."""
        return {}

    def languages(self) -> Sequence[str]:
        return languages_of(self.listing)

    def program(self, language: str) -> Listing:
        return load_listing(self.listing, language, self.listing_data(language))

    def cell_in_question(self, state: S) -> Cell | None:
        """Its line is lit in a listing that has one for each cell."""
        return None

    @abstractmethod
    def questions(self, before: S, after: S) -> Sequence[Question]:
        """What Predict asks before this step is shown; most steps have nothing."""

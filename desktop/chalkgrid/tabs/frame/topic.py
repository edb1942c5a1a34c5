"""Everything that the window needs to know of a topic. Its `topic.py` has one, named `TOPIC`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.files.csv_text import TableCell as TableCell
from chalkgrid.language import tr
from chalkgrid.language.numbers import whole
from chalkgrid.language.titles import ALL_TITLES
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.playback.timeline import Until
from chalkgrid.solvers.shared.run import Report, Run, S
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.file_format import FileFormat, P
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.narrator import Narrator
from chalkgrid.tabs.frame.view import Settings, V
from chalkgrid.widgets.board.picture import Picture

MAX_EXPORTED_STEPS = 20_000_000


class Example(NamedTuple, Generic[P]):
    title: str
    make: Callable[[], P]
    settings: Settings | None = None
    """The way to look at it, in place of the present one."""
    position: int | None = None
    group: str = ""
    """The submenu that it is listed in, if any."""


@dataclass(frozen=True)
class Opened(Generic[P]):
    """A user's file, read. A topic may subclass this to tell its page more."""

    problem: P
    summary: str = ""
    """What was read: "20 × 20, 50 walls, title row skipped"."""
    settings: Settings = field(default_factory=dict, kw_only=True)
    """How the file asks to be looked at."""

    def under_usual_rules(self) -> P:
        """What the window shows, where the file holds a board but no rules."""
        return self.problem

    def under_previous_rules(self, previous: P) -> P | None:
        """The same under the rules that the tab had, if those are worth offering."""
        return None


class Writer(NamedTuple, Generic[P]):
    """A topic's own export format. `write` runs off the GUI thread and may raise `InputError`."""

    suffix: str
    title: str
    write: Callable[[P], bytes]
    is_solution: bool = False
    """`chalkgrid export` writes it only when given `--solved`."""


class Topic(ABC, Generic[P, V, S]):
    key: str
    default_view: V
    format: FileFormat[P]
    known_answer: Sequence[str]
    """The numbers that the source gives for the opening example; the self-check looks for them."""
    suffixes: Sequence[str] = ()
    """The kinds of users' files that `read` takes."""
    has_worked_solutions = False
    """Whether its exercises have a `working`, which the key of a worksheet may print."""

    @property
    def title(self) -> str:
        return tr(ALL_TITLES[self.key])

    @abstractmethod
    def examples(self) -> Sequence[Example[P]]:
        """The tab opens on the first."""

    @abstractmethod
    def start(self, problem: P) -> Run[S]: ...

    def opening_speed(self, problem: P) -> float:
        """Steps a second, until the user chooses."""
        return 2

    def opens_solved(self, problem: P, was_solved: bool) -> bool:
        """Whether to show the end of the run at once; `was_solved` if an edit found it there."""
        return False

    def weight(self, problem: P) -> int:
        """The bytes that a problem holds, where that is enough to shorten the undo history."""
        return 0

    @abstractmethod
    def difference(self, one: P, other: P) -> int:
        """In how many cells or values two problems differ: the work that would be lost."""

    def differs_in_rules_alone(self, one: P, other: P) -> bool:
        """Whether all that a workbook holds of two problems is the same."""
        return False

    @abstractmethod
    def best_panel(self, problem: P) -> str:
        """The panel that teaches this problem best; it shows until the user chooses another."""

    def pause_when(self, view: V) -> Until[S] | None:
        return None

    def on_stage(self, view: V) -> V:
        """The view that the board is drawn with while it has the stage to itself."""
        return view

    def with_findings(self, problem: P, view: V, findings: Findings, earlier: V | None) -> V:
        """The view with whatever its picture needs that is slow to work out.

        `earlier` is what this gave last for the same document, to stand in meanwhile.
        """
        return view

    def read(self, path: Path, report: Report) -> Opened[P]:
        """Read a user's file that is not a document, off the GUI thread."""
        raise InputError("This tab opens Chalkgrid documents only.")

    @abstractmethod
    def picture(self, problem: P, view: V) -> Picture[S]: ...

    @abstractmethod
    def narrator(self, problem: P, view: V, findings: Findings, masked: bool) -> Narrator[S]:
        """With answers `masked`, the frame hides the end; earlier steps are the topic's affair."""

    @abstractmethod
    def table(self, problem: P, state: S) -> Iterable[Sequence[TableCell]]:
        """The numbers of a finished run, for CSV. Runs off the GUI thread."""

    @abstractmethod
    def exercise(self, problem: P, view: V, report: Report) -> Exercise:
        """The problem as a worksheet sets it. Runs off the GUI thread; may raise `InputError`."""

    def writers(self) -> Sequence[Writer[P]]:
        return ()

    def end(self, problem: P, report: Report) -> Moment[S]:
        """The end of the run. Runs off the GUI thread."""
        run = self.start(problem)
        position = 0
        if (run.total or 0) > MAX_EXPORTED_STEPS:
            raise too_long_to_export()
        for turn, step in enumerate(run.work):
            if step:
                run.state.apply(step)
                position += 1
            if position > MAX_EXPORTED_STEPS:
                raise too_long_to_export()
            if turn % run.stride == 0:
                report(position / (run.total or MAX_EXPORTED_STEPS))
        return Moment(run.state, position, Status.FINISHED)

    def exported_end(self, problem: P, report: Report) -> Moment[S]:
        """The same for a file. A topic whose run can stop short raises `InputError` here."""
        return self.end(problem, report)

    def self_check(self, folder: Path) -> None:
        """Use each of the topic's lazily imported libraries once, and raise if one misbehaves.

        Runs on the GUI thread, with a scratch folder.
        """
        return


def too_long_to_export() -> InputError:
    limit = whole(MAX_EXPORTED_STEPS)
    return InputError("This run is too long to export: the limit is {limit} steps.", limit=limit)


AnyTopic = Topic[Any, Any, Any]

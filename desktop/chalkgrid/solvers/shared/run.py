"""The contract between a solver and the player."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

Cell = tuple[int, int]
"""(row, column), counted from 0 at the top left, as in the board's model."""

Report = Callable[[float], None]
"""Long work calls this often with the share done; it raises when the user has cancelled."""


def unreported(share: float) -> None:
    """The `Report` of work that nobody watches."""


class Step(Protocol):
    """Small frozen data on what just happened. It holds no sentence: the tab words it."""

    @property
    def line(self) -> str:
        """The tag of the listing's line that this step stands on."""

    @property
    def milestone(self) -> bool: ...


class State(Protocol):
    """Everything needed to draw one moment of a run."""

    @property
    def step(self) -> Step | None:
        """The step applied last, or None at the start."""

    def apply(self, step: Any) -> None:
        """Move on by one step. Runs on either thread, and again on every copy that replays it."""

    def copy(self) -> Self:
        """A cheap copy. Big tables are shared and write-once; the copy is a cursor into them."""


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Run(Generic[S]):
    """A run that has not begun. Making one is instant: the work belongs inside `work`.

    The same problem always gives the same steps.
    """

    state: S
    work: Iterator[Step | None]
    """None means "no step yet": a slow step says so often, so that it can be closed."""
    total: int | None = None
    """How many steps there will be, where that is known beforehand."""
    stride: int = 1000
    """Steps between snapshots; a step back re-applies up to this many."""
    window: int = 200_000
    """Steps kept for going back without solving again."""

    @property
    def steps(self) -> Iterator[Step]:
        return filter(None, self.work)

    def close(self) -> None:
        """Let the solver release what it holds. Call on the thread that takes the steps."""
        if isinstance(self.work, Generator):
            self.work.close()


def finish(run: Run[S]) -> S:
    """Apply every step on the calling thread and return the final state."""
    for step in run.steps:
        run.state.apply(step)
    return run.state


def part_of(report: Report, done: int, count: int) -> Report:
    """For the next of several equal pieces of work."""
    return lambda share: report((done + share) / count)

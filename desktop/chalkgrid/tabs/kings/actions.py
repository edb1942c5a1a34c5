"""What the user can do, from the board, the menu or a panel."""

import random
from collections.abc import Callable
from dataclasses import replace

from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.problem import KingsProblem
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzles import puzzle_of

KingsTab = Tab[KingsProblem, KingsView, KingsState]


def forget_choice(tab: KingsTab) -> None:
    _choose(tab, None, None)


def select(tab: KingsTab, square: Square) -> None:
    """Explain this square. If paths are being browsed, go on with the paths to it."""
    view, state = tab.view, tab.moment.state
    if square != view.selected(state):
        _choose(tab, square, None if view.rank(state) is None else 0)


def show_path(tab: KingsTab, pick: Callable[[int | None, int], int]) -> None:
    """`pick` gets the rank on show and the number of paths, and gives the next; it wraps round."""
    tab.player.pause()
    before = tab.view.selected(tab.moment.state)
    square = before or tab.problem.target
    if tab.moment.state.count_at(square) is None:
        tab.player.to_end()
    state = tab.moment.state
    count = state.count_at(square)
    if count == 0:
        tab.notices.say(puzzle_of(tab.problem).why_none(square))
    else:
        # A large board may still be filling; its first path shows when it is done.
        _choose(tab, before, pick(tab.view.rank(state), count) % count if count else 0)


def next_path(tab: KingsTab) -> None:
    show_path(tab, lambda rank, _: 0 if rank is None else rank + 1)


def previous_path(tab: KingsTab) -> None:
    show_path(tab, lambda rank, _: (rank or 0) - 1)


def random_path(tab: KingsTab) -> None:
    show_path(tab, lambda _, count: random.randrange(count))


def hide_path(tab: KingsTab) -> None:
    _choose(tab, tab.view.selected(tab.moment.state), None)


def _choose(tab: KingsTab, square: Square | None, rank: int | None) -> None:
    state = tab.moment.state
    awaits_the_end = rank is not None and state.count_at(square or tab.problem.target) is None
    in_mid_run = (square or rank is not None) and not (state.finished or awaits_the_end)
    chosen_at = state.counted if in_mid_run else -1
    tab.set_view(replace(tab.view, square=square, path=rank, chosen_at=chosen_at))

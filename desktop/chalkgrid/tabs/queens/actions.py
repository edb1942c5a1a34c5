"""What the user can do, from the board, the menu or a panel."""

from dataclasses import replace

from chalkgrid.language import tr
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.tabs.queens.facts import solution_count
from chalkgrid.tabs.queens.view import QueensView

QueensTab = Tab[QueensProblem, QueensView, QueensState]


def count_all(tab: QueensTab) -> None:
    def show() -> None:
        tab.set_view(replace(tab.view, counted_at=tab.moment.position))

    tab.player.pause()
    tab.findings.start(solution_count(tab.problem), tr("Counting"), show)


def skip_branch(tab: QueensTab) -> None:
    tab.player.pause()
    depth = tab.moment.state.depth
    tab.player.run_until(lambda state: state.depth < depth)

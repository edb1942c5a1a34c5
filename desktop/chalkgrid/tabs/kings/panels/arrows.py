"""Why the factorials divide: the orders of numbered arrows that collapse into one path."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from math import factorial

from chalkgrid.language import tr
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.formulas import formula_for, has_obstacles
from chalkgrid.solvers.kings.paths import legs_of, path_to
from chalkgrid.solvers.kings.problem import Journey, KingsProblem
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.arrows import arrow
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.kings.actions import KingsTab
from chalkgrid.tabs.kings.drawing.formulas import Equation, Prose
from chalkgrid.tabs.kings.panels.derivation import Derivation
from chalkgrid.tabs.kings.view import KingsView
from chalkgrid.tabs.kings.words.puzzle import short
from chalkgrid.widgets.layouts import column
from chalkgrid.widgets.typeset import beside, fraction

_MAX_ARROWS, _ARROWS_IN_A_LINE, _MAX_LISTED = 14, 10, 4


def has_two_arrows(problem: KingsProblem) -> bool:
    if not isinstance(problem, Journey) or problem.under_diagonal:
        return False
    return len(problem.moves) == 2 and not any(move.slides for move in problem.moves)


def numberings(word: Sequence[str]) -> Iterator[list[tuple[str, int]]]:
    """Each way to number the equal arrows of a word among themselves."""
    first = word[0]
    count = word.count(first)
    for own in permutations(range(1, count + 1)):
        for others in permutations(range(1, len(word) - count + 1)):
            numbers = {True: iter(own), False: iter(others)}
            yield [(each, next(numbers[each == first])) for each in word]


def collapsing(state: KingsState, square: Square, rank: int) -> Iterator[Prose | Equation]:
    journey = state.problem
    formula = formula_for(journey, square) if isinstance(journey, Journey) else None
    if not (isinstance(journey, Journey) and formula and formula.kind == "arrangements"):
        yield Prose(tr("Click a counted square that the piece can reach."))
        return
    a, b = formula.a, formula.b
    if not (0 < a + b <= _MAX_ARROWS and state.count_at(square)):
        yield Prose(tr("Click a counted square from 1 to {most} moves away.", most=_MAX_ARROWS))
        return
    path = path_to(state.board, state.tables.counts, square, rank)
    word = [arrow(leg.move) for leg in legs_of(journey, path)]
    orders, alike = factorial(a + b), factorial(a) * factorial(b)
    yield Prose(tr("Orders of numbered arrows:"), "heading")
    yield [f"{a + b}! = {short(orders)}"]
    yield Prose(tr("But all these orders"), "heading")
    listed = _MAX_LISTED if len(word) <= _ARROWS_IN_A_LINE else _MAX_LISTED // 2
    orders_listed = [  # Not as indices, which the back row could not read.
        [f"{each}{number} " for each, number in numbered]
        for numbered in islice(numberings(word), listed)
    ]
    if 2 * len(word) <= _ARROWS_IN_A_LINE:
        yield [beside(*order, "    ") for order in orders_listed]
    else:
        yield from map(list, orders_listed)
    yield ["…  " if alike > listed else "", f"{a}! · {b}! = {short(alike)}"]
    yield Prose(tr("are one and the same path"), "heading")
    yield [f"{each} " for each in word]
    if has_obstacles(journey, square):
        yield Prose(tr("So an empty board has this many paths:"), "agrees")
    else:
        yield Prose(tr("So the number of paths is"), "agrees")
    yield [fraction(short(orders), short(alike)), f" = {short(formula.value)}"]


class ArrowsPanel(Panel[KingsProblem, KingsView, KingsState]):
    def __init__(self, tab: KingsTab) -> None:
        super().__init__(tab)
        self.derivation = Derivation()
        column(self.derivation, None, parent=self)

    def refresh(self) -> None:
        tab, state = self.tab, self.tab.moment.state
        square, rank = tab.view.focus(state), tab.view.rank(state)
        count, is_hidden = state.count_at(square), tab.masked and square == tab.problem.target
        if state.problem is tab.problem and self.is_stale(square, rank, count, is_hidden):
            # The first and the middle paths have their equal arrows side by side.
            rank = (count or 0) // 3 if rank is None else rank
            lines = [Prose("?")] if is_hidden else list(collapsing(state, square, rank))
            self.derivation.show_lines(lines)

"""A problem as a textbook would set it, for a pupil who has only the board beside it.

The same words go on the screen, on paper and into a workbook, and hold for every variant. So they
never depend on the prices or on the board's size.
"""

from collections.abc import Iterable, Iterator

from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.solvers.path.formula import NAMES, PLAIN_SCORE
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS, Place
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.tabs.path.words.results import Names
from chalkgrid.tabs.path.words.rules import direction

_PLACES = {
    "top-left": tr_noop("in the top left cell"),
    "top-right": tr_noop("in the top right cell"),
    "bottom-left": tr_noop("in the bottom left cell"),
    "bottom-right": tr_noop("in the bottom right cell"),
    "top": tr_noop("in any cell of the top row"),
    "bottom": tr_noop("in any cell of the bottom row"),
    "left": tr_noop("in any cell of the left column"),
    "right": tr_noop("in any cell of the right column"),
    ANY_CORNER: tr_noop("in any cell that no move can enter"),
    DEAD_ENDS: tr_noop("in any cell from which no move can be made"),
}
_COLLECTING = {
    "value": tr_noop("The robot takes the coin from every cell that it visits."),
    "value if value % 2 == 0 else 0": tr_noop("The robot takes only the coins of even value."),
    "value * (value % 2)": tr_noop("The robot takes only the coins of odd value."),
    "value if value > previous else 0": tr_noop(
        "The robot takes a coin only if its number is greater than that of the cell just left."
    ),
    "value if value < previous else 0": tr_noop(
        "The robot takes a coin only if its number is less than that of the cell just left."
    ),
    "(value + 1) // 2": tr_noop("The robot gets half of each coin's value, rounded up."),
    "2 * value if right and down else value": tr_noop(
        "The robot takes every coin, and one that it reaches by a diagonal move counts double."
    ),
}
_COUNTING = {
    "value": tr_noop("The robot pays the price of every cell that it visits."),
    "abs(value - previous)": tr_noop(
        "Each move adds to the sum the absolute difference between the numbers in its two cells."
    ),
    "1": tr_noop("Each move adds 1 to the sum."),
}
_BANS = {
    "value == 0": tr_noop("It may not move to a cell that holds zero."),
    "value < 0": tr_noop("It may not move to a cell that holds a negative number."),
    "value > 100": tr_noop("It may not move to a cell that holds a number over 100."),
    "value % 2 == 1": tr_noop("It may not move to a cell that holds an odd number."),
    "value <= previous": tr_noop("Each move must lead to a cell with a greater number."),
    "value >= previous": tr_noop("Each move must lead to a cell with a smaller number."),
}
_MEANINGS = {
    "value": tr_noop("value is the number in the cell entered"),
    "previous": tr_noop("previous is the number in the cell just left"),
    "right": tr_noop("right is how far the move goes to the right (negative to the left)"),
    "down": tr_noop("down is how far the move goes down (negative upwards)"),
    "row": tr_noop("row is the row of the cell entered, counted from 1 at the top"),
    "column": tr_noop("column is the column of the cell entered, counted from 1 at the left"),
}


def statement(problem: PathProblem, name: Names) -> str:
    """The setting, and the question about its totals."""
    return f"{setting(problem, name)} {_question(problem)}"


def setting(problem: PathProblem, name: Names) -> str:
    """Everything that decides the answer."""
    rules = problem.rules
    parts = [
        _opening(problem),
        tr("It starts {start}.", start=_where(rules.start, name)),
        tr("It must finish {finish}.", finish=_where(problem.finish, name)),
    ]
    if rules.through:
        parts.append(tr("On the way it must stop {place}.", place=_where(rules.through, name)))
    parts += *_moving(problem), *_scoring(problem), _explained(problem)
    if rules.runs > 1:
        parts.append(
            trn(
                "The robot makes {n} run, each from a different starting cell, and the board is "
                "the same for every run.",
                "The robot makes {n} runs, each from a different starting cell, and the board is "
                "the same for every run.",
                rules.runs,
            )
        )
    return " ".join(filter(None, parts))


def _collects_coins(problem: PathProblem) -> bool:
    """Coins are gathered, as in the exam; prices, of which less is better, are paid."""
    score = problem.rules.score
    return problem.exam or problem.maximize if score == PLAIN_SCORE else score.text in _COLLECTING


def _opening(problem: PathProblem) -> str:
    if problem.method is Method.LEE:
        return tr("A robot crosses a board of square cells.")
    if _collects_coins(problem):
        return tr("A robot collects coins on a board; the number in a cell is its coin's value.")
    if problem.rules.score == PLAIN_SCORE:
        return tr("A robot crosses a board; the number in a cell is its price.")
    return tr("A robot crosses a board that has a number in every cell.")


def _where(place: Place, name: Names) -> str:
    return tr(_PLACES[place]) if isinstance(place, str) else tr("in cell {cell}", cell=name(place))


def _either(options: Iterable[str]) -> str:
    *others, last = options
    return tr("{others} or {last}", others=", ".join(others), last=last) if others else last


def _jump(move: Move) -> str:
    across = trn("{n} cell", "{n} cells", abs(move.right)), Move(1 if move.right > 0 else -1, 0)
    along = trn("{n} cell", "{n} cells", abs(move.up)), Move(0, 1 if move.up > 0 else -1)
    legs = [leg for leg, by in ((across, move.right), (along, move.up)) if by]
    first, *second = (f"{cells} {direction(way)}" for cells, way in legs)
    return tr("{first} and {second}", first=first, second=second[0]) if second else first


def _moving(problem: PathProblem) -> Iterator[str]:
    board, moves, forbid = problem.board, problem.rules.steps, problem.rules.forbid
    short, jumps = [m for m in moves if m.length == 1], [m for m in moves if m.length > 1]
    ways = []
    if steps := [direction(move) for move in short if not move.slides]:
        ways.append(tr("go one cell {directions}", directions=_either(steps)))
    if slides := [direction(move) for move in short if move.slides]:
        ways.append(tr("go any number of cells {directions}", directions=_either(slides)))
    if once := [_jump(move) for move in jumps if not move.slides]:
        ways.append(tr("jump {jumps}", jumps=_either(once)))
    ways += (tr("jump {jump} any number of times", jump=_jump(m)) for m in jumps if m.slides)
    yield tr("In one move it can {ways}.", ways=tr(", or it can ").join(ways))
    if slides or jumps:
        yield tr("It visits only the cells where its moves end.")
    if board.wall_count:
        yield tr("It cannot cross the walls, which are drawn as thick lines.")
        if any(move.right and move.up for move in moves):
            yield tr("Walls stop a slanting move only if every staircase to its end crosses one.")
    if board.blocked_count:
        yield tr("It cannot enter a blocked cell, which is crossed out or holds the sign #.")
        yield tr("A jump may pass over such a cell.") if jumps else ""
    if forbid and forbid.text in _BANS:
        yield tr(_BANS[forbid.text])
    elif forbid:
        yield tr("A move is forbidden if {formula}.", formula=forbid.text)


def _scoring(problem: PathProblem) -> Iterator[str]:
    score = problem.rules.score
    if problem.method is Method.LEE:
        return
    if ready := (_COLLECTING if _collects_coins(problem) else _COUNTING).get(score.text):
        yield tr(ready)
    else:
        yield tr("Each move adds {formula} to the sum.", formula=score.text)
    if not problem.charges_start:
        yield tr("The starting cell does not count.")
    elif score.reads_the_step:
        yield tr("The number in the starting cell counts in full.")
    elif _collects_coins(problem) or score == PLAIN_SCORE:
        yield tr("The first and the last cell count too.")
    else:
        yield tr("The starting cell counts as if a move had entered it.")


def _explained(problem: PathProblem) -> str:
    """What the names in the teacher's own formulas mean."""
    score, forbid = problem.graph.rules.score, problem.rules.forbid
    used = set() if score.text in _COLLECTING | _COUNTING else set(score.names)
    used |= forbid.names if forbid and forbid.text not in _BANS else set()
    if meanings := "; ".join(tr(_MEANINGS[name]) for name in NAMES if name in used):
        return tr("Formulas are written as in Python: {meanings}.", meanings=meanings)
    return ""


def _question(problem: PathProblem) -> str:
    if problem.method is Method.LEE:
        return tr("Find the least number of moves that the robot needs.")
    extreme = tr("the largest sum") if problem.maximize else tr("the smallest sum")
    extreme = tr("the largest and the smallest sum") if problem.exam else extreme
    if problem.rules.runs > 1:
        return tr("Find {extreme} that all the runs together can give.", extreme=extreme)
    if _collects_coins(problem):
        return tr("Find {extreme} that the robot can collect.", extreme=extreme)
    return tr("Find {extreme} that a route can give.", extreme=extreme)

"""The lines that make a listing solve the problem on screen, and its live variables."""

from chalkgrid.language import tr
from chalkgrid.solvers.path.board import BLOCKED, DOWN, RIGHT, START, UNIT, Board, exact
from chalkgrid.solvers.path.problem import LECTURE, Method, PathProblem
from chalkgrid.solvers.path.state import PathState, RecursionState
from chalkgrid.solvers.path.steps import Call, Finish, Follow, Hit, Return, Solve, Wave
from chalkgrid.tabs.frame.narrator import Figures
from chalkgrid.tabs.path.words.results import amount

MOST_LISTED_CELLS = 2500

# By the moves out of a cell: none, right, down, both.
_WAY_SIGNS = ".RD+"

_LINES = {
    "py": {
        "prices": "price = [\n{rows},\n]",
        "row": "    [{}]",
        "ways": "ways = [\n{rows},\n]",
        "way_row": '    "{}"',
        "none": 'NO_ROUTE = {sign}float("inf")',
        "can_down": '    return ways[i][j] in "D+"',
        "can_right": '    return ways[i][j] in "R+"',
        "is_finish": '    return ways[i][j] == "."',
        "never": "    return False",
        "better": "    return a > b",
        "charge": "total += price[0][0]",
        "comment": "# {}",
    },
    "cs": {
        "prices": "  const int M = {m}, N = {n};\n  static long[,] price = {{\n{rows}\n  }};",
        "row": "    {{{}}}",
        "ways": "  static string[] ways = {{\n{rows}\n  }};",
        "way_row": '    "{}"',
        "none": "  const long NoRoute = {sign}1L << 62;",
        "can_down": '    return "D+".IndexOf(ways[i][j]) >= 0;',
        "can_right": '    return "R+".IndexOf(ways[i][j]) >= 0;',
        "is_finish": "    return ways[i][j] == '.';",
        "never": "    return false;",
        "better": "    return a > b;",
        "charge": "    total += price[0, 0];",
        "comment": "  // {}",
    },
    "pas": {
        "prices": "  M = {m}; N = {n};\n  price: array[0..M-1, 0..N-1] of int64 = (\n{rows});",
        "row": "    ({})",
        "ways": "  ways: array[0..M-1] of ansistring = (\n{rows});",
        "way_row": "    '{}'",
        "none": "  NoRoute = {sign}4000000000000000000;",
        "can_down": "  CanDown := ways[i][j+1] in ['D', '+'];",
        "can_right": "  CanRight := ways[i][j+1] in ['R', '+'];",
        "is_finish": "  IsFinish := ways[i][j+1] = '.';",
        "never": "  IsFinish := false;",
        "better": "  Better := a > b;",
        "charge": "  total := total + price[0, 0];",
        "comment": "  // {}",
    },
}


def name_of(problem: PathProblem) -> str:
    if problem.method in (Method.CELLS, Method.WAVES):
        return "path/waves"
    return "path/memory" if problem.method is Method.MEMORY else "path/recursion"


def data(problem: PathProblem, language: str) -> dict[str, str]:
    """Text for the `@=` lines. What is left out stays as the lecture has it."""
    lines, board, notes = _LINES[language], problem.board, []
    if board.size > MOST_LISTED_CELLS:
        board = LECTURE.board
        notes.append(tr("Too big to list: put your prices here."))
    unit = _unit(board)
    if unit != UNIT:
        notes.append(tr("Prices and sums are multiplied by {factor}.", factor=UNIT // unit))
    rows = [
        lines["row"].format(", ".join(map(str, row))) for row in (board.prices // unit).tolist()
    ]
    prices = lines["prices"].format(rows=",\n".join(rows), m=board.rows, n=board.columns)
    found = {"prices": "\n".join([*map(lines["comment"].format, notes), prices]), "charge": ""}
    if not board.is_open:
        signs = ("".join(_WAY_SIGNS[moves] for moves in row) for row in board.moves.tolist())
        ways = lines["ways"].format(rows=",\n".join(map(lines["way_row"].format, signs)))
        legend = lines["comment"].format(tr("Ways out: R right, D down, + both."))
        found["prices"] += f"\n{legend}\n{ways}"
        found |= {key: lines[key] for key in ("can_down", "can_right")}
        if problem.exam:
            found["is_finish"] = lines["is_finish"]
        if board.has(START, BLOCKED):
            found["is_finish"] = lines["never"]
    if problem.maximize:
        found |= {"none": lines["none"].format(sign="-"), "better": lines["better"]}
    if problem.charges_start:
        found["charge"] = lines["charge"]
    return found


def variables(state: PathState) -> Figures:
    state = state.sides[0]
    step, unit = state.step, _unit(state.board)

    def number(millionths: int | None) -> str:
        if millionths is None:
            return "-∞" if state.problem.maximize else "∞"
        listed = f"{exact(millionths * (UNIT // unit)):f}"
        return listed if unit == UNIT else f"{listed} ({amount(millionths)})"

    def at(cell: tuple[int, int]) -> list[tuple[str, str]]:
        return [("i", str(cell[0])), ("j", str(cell[1]))]

    match step:
        case Solve(cell, choice) | Return(cell, choice):
            wave = [("wave", str(state.board.wave_of(cell)))] if isinstance(step, Solve) else []
            ways = [("down", number(choice.down)), ("right", number(choice.right))]
            return [*wave, *at(cell), *(ways if step.line != "finish" else [])]
        case Call(cell, move) if move:
            assert isinstance(state, RecursionState)
            caller = state.calls[-2]
            tried = [("down", number(state.costs.through(caller, DOWN)))] if move == RIGHT else []
            return [*at(caller), *tried]
        case Hit(cell, _, cost):
            return [*at(cell), ("cost", number(cost))]
        case Wave(wave_number):
            return [("wave", str(wave_number))]
        case Follow(route, length):
            return at(route.cells[length - 2])
        case Finish(route):
            return [("total", number(state.problem.total(route.cost) if route else None))]
    return [("M", str(state.board.rows)), ("N", str(state.board.columns))]


def _unit(board: Board) -> int:
    """The listings use whole numbers, so they count in tenths or less where the prices need it."""
    return UNIT // int(10**board.decimals) if board.size <= MOST_LISTED_CELLS else UNIT

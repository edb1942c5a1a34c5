"""The data for the lecture's own programs, which go right and down."""

from chalkgrid.language import tr
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.shared.moves import DOWN, RIGHT
from chalkgrid.tabs.path.listings.data import comment, listed, picture, prices_of

# By the moves out of a cell: none, right, down, both.
_WAY_SIGNS = ".RD+"

_LINES = {
    "py": {
        "none": 'NO_ROUTE = {sign}float("inf")',
        "can_down": '    return ways[i][j] in "D+"',
        "can_right": '    return ways[i][j] in "R+"',
        "is_finish": '    return ways[i][j] == "."',
        "never": "    return False",
        "better": "    return a > b",
        "charge": "total += price[1][1]",
    },
    "cs": {
        "none": "  const long NoRoute = {sign}1L << 62;",
        "can_down": '    return "D+".IndexOf(ways[i][j]) >= 0;',
        "can_right": '    return "R+".IndexOf(ways[i][j]) >= 0;',
        "is_finish": "    return ways[i][j] == '.';",
        "never": "    return false;",
        "better": "    return a > b;",
        "charge": "    total += price[1, 1];",
    },
    "pas": {
        "none": "  NoRoute = {sign}4000000000000000000;",
        "can_down": "  CanDown := ways[i][j] in ['D', '+'];",
        "can_right": "  CanRight := ways[i][j] in ['R', '+'];",
        "is_finish": "  IsFinish := ways[i][j] = '.';",
        "never": "  IsFinish := false;",
        "better": "  Better := a > b;",
        "charge": "  total := total + price[1, 1];",
    },
}


def lecture_data(problem: PathProblem, language: str) -> dict[str, str]:
    """Text for the `@=` lines. What is left out stays as the lecture has it."""
    lines, graph = _LINES[language], listed(problem).graph
    found = {"prices": prices_of(problem, language), "charge": ""}
    if not graph.board.is_open:
        moves = graph.leaving(RIGHT) + 2 * graph.leaving(DOWN)
        ways = ("".join(_WAY_SIGNS[each] for each in row) for row in moves.tolist())
        legend = comment(tr("Ways out: R right, D down, + both."), language)
        found["prices"] += f"\n{legend}\n{picture('ways', ways, language)}"
        found |= {key: lines[key] for key in ("can_down", "can_right")}
        if problem.exam:
            found["is_finish"] = lines["is_finish"]
        if not graph.start_cells:
            found["is_finish"] = lines["never"]
    if problem.maximize:
        found |= {"none": lines["none"].format(sign="-"), "better": lines["better"]}
    if problem.charges_start:
        found["charge"] = lines["charge"]
    return found

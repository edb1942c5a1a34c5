"""The board as a program's data. Programs count rows and columns from 1, as the sentences do."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace

from chalkgrid.language import tr
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.problem import LECTURE, PathProblem
from chalkgrid.solvers.shared.board import UNIT, Board, exact
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.terrain import BLOCKED, Mask, Terrain
from chalkgrid.tabs.path.listings.exactness import needs_fractions

_PRICES = {
    "py": ("price = [\n{rows},\n]\nM, N = len(price), len(price[0])", "    [{}]"),
    "cs": (
        "  const int M = {m}, N = {n};\n  static long[,] price = {{\n{rows}\n  }};",
        "    {{{}}}",
    ),
    "pas": (
        "  M = {m}; N = {n};\n  price: array[1..M, 1..N] of int64 = (\n{rows});",
        "    ({})",
    ),
    "cpp": ("const int M = {m}, N = {n};\nSum price[M+1][N+1] = {{\n{rows}\n}};", "  {{{}}}"),
}
_PICTURES = {
    "py": ("{name} = [\n{rows},\n]", '    "{}"'),
    "cs": ("  static string[] {name} = {{\n{rows}\n  }};", '    "{}"'),
    "pas": ("  {name}: array[1..M] of ansistring = (\n{rows});", "    '{}'"),
    "cpp": ("const char *{name}[M+1] = {{\n{rows}\n}};", '  "{}"'),
}
_COMMENTS = {"py": "# ", "cs": "  // ", "pas": "  // ", "cpp": "// "}


def listed(problem: PathProblem) -> PathProblem:
    """A board that is too big to list gives way to a small one."""
    if problem.is_small:
        return problem
    if problem.has_lectures_rules:
        return problem.with_board(LECTURE.board)
    corner = problem.board.prices[:5, :5].copy()
    return replace(
        problem, board=Board(corner), rules=problem.rules.scaled(problem.board.shape, corner.shape)
    )


def unit_of(problem: PathProblem) -> int:
    """Listings add whole numbers, so they count in tenths or less where only the prices need it."""
    scales = problem.is_small and not problem.graph.rules.has_formulas
    return UNIT // int(10**problem.board.decimals) if scales else UNIT


def comment(text: str, language: str) -> str:
    return "\n".join(_COMMENTS[language] + line for line in textwrap.wrap(text, 42))


def prices_of(problem: PathProblem, language: str) -> str:
    notes, unit, board = [], unit_of(problem), listed(problem).board
    if not problem.is_small:
        notes.append(tr("Too big to list: put your prices here."))
    if unit != UNIT:
        notes.append(tr("Prices and sums are multiplied by {factor}.", factor=UNIT // unit))
    table, row = _PRICES[language]
    numbers = board.prices.tolist()
    if language in ("cs", "cpp"):
        notes.append(tr("Row 0 and column 0 are not used."))
        numbers = [[0, *line] for line in ([0] * board.columns, *numbers)]
    rows = (
        row.format(", ".join(f"{exact(price * (UNIT // unit)):f}" for price in line))
        for line in numbers
    )
    prices = table.format(rows=",\n".join(rows), m=board.rows, n=board.columns)
    lines = [*(comment(note, language) for note in notes), prices]
    if language == "py":
        lines.append(comment(tr("Rows and columns are counted from 1."), language))
        lines.append("price = [[]] + [[0] + row for row in price]")
    if language == "py" and needs_fractions(listed(problem).graph):
        lines.insert(0, "from decimal import Decimal\nfrom fractions import Fraction\n")
        if board.decimals:
            lines.append("price = [[Fraction(str(p)) for p in row]\n         for row in price]")
    return "\n".join(lines)


def picture(name: str, lines: Iterable[str], language: str) -> str:
    table, row = _PICTURES[language]
    if language != "pas":
        lines = ["", *(" " + line for line in lines)]
    return table.format(name=name, rows=",\n".join(map(row.format, lines)))


def signs(marked: Mask) -> list[str]:
    return ["".join(".#"[cell] for cell in row) for row in marked.tolist()]


def dotted(name: str, about: str, cells: Mask, language: str) -> str:
    """A picture with a dot in each of these cells, under a comment."""
    return f"{comment(about, language)}\n{picture(name, signs(~cells), language)}"


def through_pictures(graph: MoveGraph, language: str) -> list[str]:
    """A step is on a route if it enters a cell of `before`, or leaves one of `after`."""
    before, after = graph.around_through
    return [
        dotted(
            "before", tr("Dots: the compulsory cell and all that lead to it."), before, language
        ),
        dotted("after", tr("Dots: the compulsory cell and all that it leads to."), after, language),
    ]


def stops(board: Terrain, move: Move) -> Mask:
    """The cells that a wall keeps this move from entering; a block stops a slide as well."""
    walls = board if move.slides else Terrain(board.obstacles % BLOCKED)
    return Terrain(board.obstacles * 0).landings(move) & ~walls.landings(move)

"""Any rules as a few Python functions, for the programs of recursion and of the searches."""

from collections.abc import Iterator

from chalkgrid.solvers.path.frontier import Frontier
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS
from chalkgrid.solvers.shared.board import UNIT, exact
from chalkgrid.tabs.path.listings import formulas
from chalkgrid.tabs.path.listings.data import (
    listed,
    picture,
    prices_of,
    signs,
    stops,
    through_pictures,
    unit_of,
)
from chalkgrid.tabs.path.listings.exactness import needs_fractions


def steps_data(problem: PathProblem) -> dict[str, str]:
    small = listed(problem)
    lines = [prices_of(problem, "py"), *_constants(small), *_functions(small.graph)]
    found = {"rules": "\n".join(lines), "shown": ""}
    if needs_fractions(small.graph):
        found["shown"] = "answer = shown(answer)"
    if (runs := problem.rules.runs) > 1:
        found["total"] = (
            f"totals += [NO_WAY] * {runs}\n"
            f"totals.sort({'reverse=True' if problem.maximize else ''})\n"
            f"answer = sum(totals[:{runs}])"
        )
    if problem.method is Method.A_STAR:
        found["estimate"] = _estimate(small, unit_of(problem))
    elif heading := small.graph.heading:
        found["wave"] = f"    return {-heading.per_row} * i + {-heading.per_column} * j".replace(
            "+ -", "- "
        )
    return found


def _constants(problem: PathProblem) -> Iterator[str]:
    graph, board = problem.graph, problem.board
    moves = graph.rules.steps
    if board.blocked_count:
        yield picture("block", signs(~board.free), "py")
    if board.wall_count:
        yield "wall = {}"
        for move in moves:
            yield picture(f"wall[{move.down}, {move.right}]", signs(stops(board, move)), "py")
    if graph.through:
        yield from through_pictures(graph, "py")
    yield f'NO_WAY = {"-" if problem.maximize else ""}float("inf")'
    if graph.heading:
        yield f"best = {'max' if problem.maximize else 'min'}"
    # In the order in which the run tries them.
    tried = moves[::-1] if graph.heading else moves
    yield from _listed("MOVES", [(move.down, move.right) for move in tried])
    if any(move.slides for move in moves):
        yield from _listed("SLIDES", [(move.down, move.right) for move in moves if move.slides])
    yield from _listed("STARTS", [(row + 1, column + 1) for row, column in graph.start_cells])
    yield from formulas.functions(graph, "py") or ["", ""]
    here = {"value": "price[i][j]", "row": "i", "column": "j"}
    yield "def charge(i, j):"
    yield f"    return {formulas.charge_call(graph, here) if problem.charges_start else 0}"


def _listed(name: str, pairs: list[tuple[int, int]]) -> list[str]:
    rows = [str(pairs[at : at + 4])[1:-1] for at in range(0, len(pairs), 4)]
    return (
        [f"{name} = {pairs}"]
        if len(rows) < 2
        else [f"{name} = [", *(f"    {row}," for row in rows), "]"]
    )


def _functions(graph: MoveGraph) -> Iterator[str]:
    board, slides = graph.board, any(move.slides for move in graph.rules.steps)
    names = {"value": "price[a][b]", "previous": "price[i][j]", "row": "a", "column": "b"}
    names |= {"right": "b - j", "down": "a - i"}
    tests = ['block[a][b] == "."'] if board.blocked_count else []
    tests += ['wall[di, dj][a][b] == "."'] if board.wall_count else []
    body = [f"yield a, b, {formulas.score_call(graph, names)}"]
    if ban := formulas.ban_call(graph, names):
        body = [f"if not {ban}:", "    " + body[0]]
    if graph.through:
        body = ['if "." in (before[a][b], after[i][j]):', *("    " + line for line in body)]
    for test in tests[::-1]:
        body[:0] = f"if {test.replace('==', '!=')}:", "    break" if slides else "    continue"
    if slides:
        body += "if (di, dj) not in SLIDES:", "    break", "a, b = a + di, b + dj"
    yield from ("", "", "def steps(i, j):")
    if board.blocked_count and formulas.can_fail(graph):
        yield from ('    if block[i][j] != ".":', "        return")
    yield from ("    for di, dj in MOVES:", "        a, b = i + di, j + dj")
    yield f"        {'while' if slides else 'if'} 1 <= a <= M and 1 <= b <= N:"
    yield from (" " * 12 + line for line in body)
    yield from ("", "", "def is_finish(i, j):")
    rows, columns = graph.finish_block
    sides = [
        f"{name} == {lines[0] + 1}"
        for name, lines in (("i", rows), ("j", columns))
        if len(lines) == 1
    ]
    tests = ["not list(steps(i, j))"] if graph.finish == DEAD_ENDS else sides
    yield "    return " + " and ".join(tests + (['after[i][j] == "."'] if graph.through else []))


def _estimate(problem: PathProblem, unit: int) -> str:
    tall, wide, both, least = Frontier(problem).reach
    gaps = [
        f"abs({name} - {lines[0] + 1})" if len(lines) == 1 else "0"
        for name, lines in zip("ij", problem.graph.finish_block, strict=True)
    ]
    if (tall, wide) == (1, 1):
        moves = "down + across" if both == 1 else "max(down, across)"
    else:
        moves = f"max(down / {tall}, across / {wide})"
    return (
        f"    down, across = {', '.join(gaps)}\n"
        f"    return {exact(least * (UNIT // unit)):f} * ({moves})"
    )

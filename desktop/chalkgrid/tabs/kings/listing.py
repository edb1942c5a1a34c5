"""Which listing counts a problem, and the lines of data that make it count this very one."""

import textwrap
from collections.abc import Mapping

from chalkgrid.language import tr
from chalkgrid.solvers.kings.board import index_of
from chalkgrid.solvers.kings.counting import KingsState, KingsStep
from chalkgrid.solvers.kings.moves import PIECES
from chalkgrid.solvers.kings.problem import CORNER, Journey, KingsProblem, Weighing
from chalkgrid.tabs.frame.narrator import Figures

MAX_LISTED_OBSTACLES = 1000

_CONSTANTS = {"py": "{} = {}", "cs": "  const int {} = {};", "pas": "const {} = {};"}
_CALLS = {"py": "{}({})", "cs": "    {}({});", "pas": "  {}({});"}
_COMMENTS = {"py": "# ", "cs": "    // ", "pas": "  // "}
_WEIGHTS = {
    "py": "WEIGHTS = [\n{}]",
    "cs": "  static int[] WEIGHTS = {{\n{}}};",
    "pas": "  WEIGHTS: array[1..N] of longint = (\n{});",
}
_LINE = 44
_BY_ROWS = {
    ("kings/two_moves", "py"): "for y in range(1, ROWS + 1):\n"
    "    for x in range(1, COLUMNS + 1):\n"
    "        if x + y > 2:",
    ("kings/two_moves", "cs"): "    for (int y = 1; y <= ROWS; y++)\n"
    "      for (int x = 1; x <= COLUMNS; x++) {\n"
    "        if (x + y == 2) continue;",
    ("kings/two_moves", "pas"): "  for y := 1 to ROWS do\n"
    "    for x := 1 to COLUMNS do begin\n"
    "      if x + y > 2 then",
    (
        "kings/any_piece",
        "py",
    ): "for y in range(Y0, ROWS + 1):\n    for x in range(X0, COLUMNS + 1):",
    ("kings/any_piece", "cs"): "    for (int y = Y0; y <= ROWS; y++)\n"
    "      for (int x = X0; x <= COLUMNS; x++) {",
    ("kings/any_piece", "pas"): "  for y := Y0 to ROWS do\n    for x := X0 to COLUMNS do begin",
}


def name_of(problem: KingsProblem) -> str:
    if isinstance(problem, Weighing):
        return "kings/weights"
    if not problem.goes_right_and_up:
        return "kings/any_moves"
    plain = not (problem.blocks or problem.walls or problem.under_diagonal)
    papers_case = plain and problem.start == CORNER and problem.moves == PIECES["king2"]
    return "kings/two_moves" if papers_case else "kings/any_piece"


def data(problem: KingsProblem, language: str) -> Mapping[str, str]:
    if isinstance(problem, Weighing):
        sizes = _constants(
            language,
            N=len(problem.weights),
            HEAVIEST=problem.columns - 1,
            MASS=problem.mass,
            PANS=problem.pans,
        )
        weights = textwrap.indent(textwrap.fill(str(list(problem.weights))[1:-1], 38), "    ")
        return {"sizes": sizes, "weights": _WEIGHTS[language].format(weights)}
    (to_x, to_y), (from_x, from_y) = problem.target, problem.start
    under, (per_row, per_column) = int(problem.under_diagonal), problem.heading
    loops = _BY_ROWS.get((name_of(problem), language)) if problem.fill == "rows" else None
    turn = f"{per_column} * x + {-per_row} * y".replace("+ -", "- ")
    if problem.fill == "rows":
        turn = "y, -x" if any(m.up == 0 > m.right for m in problem.moves) else "y, x"
    return {
        **({"loops": loops} if loops else {}),
        "turn": f"    return {turn}",
        "sizes": _constants(language, COLUMNS=problem.columns, ROWS=problem.rows, X1=to_x, Y1=to_y),
        "start": _constants(language, X0=from_x, Y0=from_y, UNDER=under),
        "rules": _rules(problem, language),
    }


def variables(state: KingsState, step: KingsStep, count: str) -> Figures:
    if isinstance(state.problem, Weighing):
        mass, used = index_of(step.square)
        names, answer = {"k": used, "m": mass, "W[k][m]": count}, "W[N][MASS]"
    else:
        names = {"d": step.wave, "x": step.column, "y": step.row, "F[x][y]": count}
        answer = "F[X1][Y1]"
        has_no_d = state.problem.fill == "rows" or not state.problem.goes_right_and_up
        if has_no_d and step.line != "wave":
            del names["d"]
    if state.finished:
        return [(answer, count)]
    figures = [(name, str(value)) for name, value in names.items()]
    return figures[:1] if step.line == "wave" else figures


def _constants(language: str, **values: int) -> str:
    return "\n".join(_CONSTANTS[language].format(*pair) for pair in values.items())


def _rules(journey: Journey, language: str) -> str:
    calls: list[tuple[str, tuple[int, ...]]] = [
        ("slide" if move.slides else "jump", move[:2]) for move in journey.moves
    ]
    notes = []
    if len(journey.blocks) + len(journey.walls) > MAX_LISTED_OBSTACLES:
        warning = tr("Too many obstacles to list: this program counts the empty board.")
        notes = [_COMMENTS[language] + line for line in textwrap.wrap(warning, _LINE - 6)]
    else:
        calls += [("block", square) for square in sorted(journey.blocks)]
        for square, beyond in sorted(journey.walls):
            calls.append(("wall_right" if beyond.row == square.row else "wall_above", square))
    lines = [
        _CALLS[language].format(
            name if language == "py" else name.title().replace("_", ""), ", ".join(map(str, values))
        )
        for name, values in calls
    ]
    return "\n".join(lines + notes)

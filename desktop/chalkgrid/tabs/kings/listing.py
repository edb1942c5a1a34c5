"""Which listing counts a problem, and the lines of data that make it count this very one."""

import textwrap
from collections.abc import Mapping

from chalkgrid.language import tr
from chalkgrid.solvers.kings.board import index_of
from chalkgrid.solvers.kings.counting import KingsState, KingsStep
from chalkgrid.solvers.kings.moves import PIECES
from chalkgrid.solvers.kings.problem import CORNER, Journey, KingsProblem, Weighing
from chalkgrid.tabs.frame.narrator import Figures

MOST_LISTED_OBSTACLES = 1000

_CONSTANTS = {"py": "{} = {}", "cs": "  const int {} = {};", "pas": "const {} = {};"}
_CALLS = {"py": "{}({})", "cs": "    {}({});", "pas": "  {}({});"}
_COMMENTS = {"py": "# ", "cs": "    // ", "pas": "  // "}
_WEIGHTS = {
    "py": "WEIGHTS = [\n{}]",
    "cs": "  static int[] WEIGHTS = {{\n{}}};",
    "pas": "  WEIGHTS: array[1..N] of longint = (\n{});",
}
_LINE = 44


def name_of(problem: KingsProblem) -> str:
    if isinstance(problem, Weighing):
        return "kings/weights"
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
    under = int(problem.under_diagonal)
    return {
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
    if len(journey.blocks) + len(journey.walls) > MOST_LISTED_OBSTACLES:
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

"""How the rules that a pupil followed differ from those that were set."""

from chalkgrid.language import tr, tr_noop
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, RULE_NAMES
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.path.words import rules as phrases

_STARTS = {
    "top-left": tr_noop("if the robot starts at the top left"),
    "top-right": tr_noop("if the robot starts at the top right"),
    "bottom-left": tr_noop("if the robot starts at the bottom left"),
    "bottom-right": tr_noop("if the robot starts at the bottom right"),
    "top": tr_noop("if the robot may start anywhere in the top row"),
    "bottom": tr_noop("if the robot may start anywhere in the bottom row"),
    "left": tr_noop("if the robot may start anywhere in the left column"),
    "right": tr_noop("if the robot may start anywhere in the right column"),
    ANY_CORNER: tr_noop("if the robot may start in any corner cell"),
}


def changed_rules(problem: PathProblem, other: PathProblem) -> list[str]:
    """By their names on the command line."""
    before, after = problem.rules.spelled(), other.rules.spelled()
    return [name for name in RULE_NAMES if before.get(name) != after.get(name)]


def condition(problem: PathProblem, other: PathProblem) -> str:
    """Such as “if the robot starts at the bottom left”. What is the same is not said."""
    rules = other.rules
    if not rules.spelled():
        return tr("if the rules are the exam's usual ones")
    # With no rule changed, what differs is the exam's own finish.
    changed = changed_rules(problem, other) or ["finish"]
    ways = {
        "finish": phrases.finish_phrase(other.finish, cell_name),
        "through": phrases.through_phrase(other, cell_name),
        "moves": phrases.moves_phrase(rules.steps),
        "score": phrases.score_phrase(rules.score),
        "forbid": phrases.ban_phrase(rules.forbid) if rules.forbid else tr(phrases.BANS[""]),
        "runs": phrases.runs_phrase(rules.runs),
    }
    how = ", ".join(phrase for name, phrase in ways.items() if name in changed)
    if "start" not in changed:
        return tr("if the robot travels {how}", how=how)
    if isinstance(rules.start, str):
        start = tr(_STARTS[rules.start])
    else:
        start = tr("if the robot starts at {cell}", cell=cell_name(rules.start))
    return tr("{start} and travels {how}", start=start, how=how) if how else start

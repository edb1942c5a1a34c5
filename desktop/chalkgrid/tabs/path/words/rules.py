"""The rules as the parts of a task's sentence, which are also the choices in the Rules panel."""

from collections.abc import Sequence

from chalkgrid.language import tr, tr_noop, trn
from chalkgrid.solvers.path.formula import StepFormula
from chalkgrid.solvers.path.problem import Method, PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS, Place, Rules, parse_moves
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.tabs.frame.arrows import arrow
from chalkgrid.tabs.path.words.results import Names

STARTS = {
    "top-left": tr_noop("From the top left"),
    "top-right": tr_noop("From the top right"),
    "bottom-left": tr_noop("From the bottom left"),
    "bottom-right": tr_noop("From the bottom right"),
    "top": tr_noop("From the top row"),
    "bottom": tr_noop("From the bottom row"),
    "left": tr_noop("From the left column"),
    "right": tr_noop("From the right column"),
    ANY_CORNER: tr_noop("From any corner cell"),
}
FINISHES = {
    "bottom-right": tr_noop("to the bottom right"),
    "bottom-left": tr_noop("to the bottom left"),
    "top-right": tr_noop("to the top right"),
    "top-left": tr_noop("to the top left"),
    "bottom": tr_noop("to the bottom row"),
    "top": tr_noop("to the top row"),
    "right": tr_noop("to the right column"),
    "left": tr_noop("to the left column"),
    DEAD_ENDS: tr_noop("to any dead end"),
}
SCORES = {
    "value": tr_noop("collecting every value"),
    "value if value % 2 == 0 else 0": tr_noop("collecting even values only"),
    "value * (value % 2)": tr_noop("collecting odd values only"),
    "value if value > previous else 0": tr_noop("collecting values above the last"),
    "value if value < previous else 0": tr_noop("collecting values below the last"),
    "(value + 1) // 2": tr_noop("collecting half, rounded up"),
    "2 * value if right and down else value": tr_noop("collecting double on a diagonal"),
    "abs(value - previous)": tr_noop("paying the difference of the cells"),
    "1": tr_noop("counting the moves"),
}
BANS = {
    "": tr_noop("with any step allowed"),
    "value == 0": tr_noop("never onto a zero"),
    "value < 0": tr_noop("never onto a negative value"),
    "value > 100": tr_noop("never onto a value over 100"),
    "value % 2 == 1": tr_noop("never onto an odd value"),
    "value <= previous": tr_noop("only onto a larger value"),
    "value >= previous": tr_noop("only onto a smaller value"),
}
AIMS = {
    (False, False): tr_noop("for the least total"),
    (False, True): tr_noop("for the greatest total"),
    (True, False): tr_noop("as in the exam, minimum first"),
    (True, True): tr_noop("as in the exam, maximum first"),
}
"""By (exam, maximize)."""
_DIRECTIONS = {
    "R": tr_noop("right"),
    "L": tr_noop("left"),
    "U": tr_noop("up"),
    "D": tr_noop("down"),
    "RD": tr_noop("down-right"),
    "LD": tr_noop("down-left"),
    "RU": tr_noop("up-right"),
    "LU": tr_noop("up-left"),
}
FOUR, EIGHT = parse_moves("R D L U"), parse_moves("R D L U RD LD LU RU")


def start_phrase(start: Place, name: Names) -> str:
    return tr(STARTS[start]) if isinstance(start, str) else tr("From {cell}", cell=name(start))


def finish_phrase(finish: Place, name: Names) -> str:
    return tr(FINISHES[finish]) if isinstance(finish, str) else tr("to {cell}", cell=name(finish))


def direction(move: Move) -> str:
    word = move.times(1).word
    return tr(_DIRECTIONS[word]) if word in _DIRECTIONS else arrow(move)


def moves_phrase(moves: Sequence[Move]) -> str:
    if set(moves) == set(FOUR):
        return tr("moving in four directions")
    if set(moves) == set(EIGHT):
        return tr("moving in eight directions")
    if all(move.slides for move in moves):
        return tr("sliding any distance {moves}", moves=", ".join(map(direction, moves)))
    if all(abs(move.right * move.up) == 2 and not move.slides for move in moves):
        return tr("by a knight's moves {moves}", moves=" ".join(map(arrow, moves)))
    listed = ", ".join(direction(move) + ("…" if move.slides else "") for move in moves)
    return tr("moving {moves}", moves=listed)


def score_phrase(score: StepFormula) -> str:
    if score.text in SCORES:
        return tr(SCORES[score.text])
    return tr("collecting {formula}", formula=score.text)


def ban_phrase(forbid: StepFormula) -> str:
    if forbid.text in BANS:
        return tr(BANS[forbid.text])
    return tr("never stepping where {formula}", formula=forbid.text)


def through_phrase(problem: PathProblem, name: Names) -> str:
    cell = problem.graph.through
    return tr("through {cell}", cell=name(cell)) if cell else tr("with no compulsory cell")


def runs_phrase(runs: int) -> str:
    if runs == 1:
        return tr("in one run")
    return trn("in {n} run from different starts", "in {n} runs from different starts", runs)


def rules_sentence(problem: PathProblem, name: Names) -> str:
    rules = problem.rules
    parts = [
        f"{start_phrase(rules.start, name)} {finish_phrase(problem.finish, name)}",
        through_phrase(problem, name) if rules.through else "",
        moves_phrase(rules.steps),
        "" if problem.method is Method.LEE else score_phrase(rules.score),
        ban_phrase(rules.forbid) if rules.forbid else "",
        runs_phrase(rules.runs) if rules.runs > 1 else "",
    ]
    return ", ".join(filter(None, parts)) + "."


def marking_rules(problem: PathProblem, name: Names) -> str:
    """Every teacher knows the exam's rules, so only what differs from them is said."""
    rules, usual = problem.rules, Rules()
    if not problem.exam or problem.method is Method.LEE:
        sentence = rules_sentence(problem, name)
        return tr("The robot goes {rules}", rules=sentence[:1].lower() + sentence[1:])
    start = start_phrase(rules.start, name)
    changes = [
        start[:1].lower() + start[1:] if rules.start != usual.start else "",
        finish_phrase(problem.finish, name) if problem.finish != DEAD_ENDS else "",
        through_phrase(problem, name) if rules.through else "",
        moves_phrase(rules.steps) if set(rules.steps) != set(usual.steps) else "",
        score_phrase(rules.score) if rules.score != usual.score else "",
        ban_phrase(rules.forbid) if rules.forbid else "",
        runs_phrase(rules.runs) if rules.runs > 1 else "",
    ]
    if listed := ", ".join(filter(None, changes)):
        return tr("Exam rules apply, but the robot goes {changes}.", changes=listed)
    return tr("Exam rules apply.")


def question(problem: PathProblem) -> str:
    if problem.method is Method.LEE:
        return tr("What is the least number of moves?")
    if problem.exam:
        return tr("What are the largest and the smallest sum?")
    return tr("What is the largest sum?") if problem.maximize else tr("What is the smallest sum?")


def convention(problem: PathProblem) -> str:
    if problem.method is Method.LEE:
        return tr("Lee's wave counts moves, whatever the prices.")
    if problem.charges_start:
        return tr("Every cell is charged, the start too.")
    return tr("Every cell is charged but the start.")

"""Why a square has its count: the recurrence and the closed formula, with its numbers put in."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from chalkgrid.language import locale, tr
from chalkgrid.solvers.kings.counting import KingsState
from chalkgrid.solvers.kings.formulas import Formula, formula_for, has_obstacles
from chalkgrid.solvers.kings.problem import Journey, KingsProblem, Weighing
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.tabs.frame.arrows import arrow
from chalkgrid.tabs.kings.words.puzzle import equals, short
from chalkgrid.tabs.kings.words.puzzles import puzzle_of
from chalkgrid.widgets.typeset import (
    Box,
    Term,
    beside,
    bracketed_pair,
    fraction,
    scripted,
    total,
)

_MAX_LISTED_TERMS = 30
_MAX_TERMS_IN_A_LINE = 4
_WIDEST_UNBROKEN = 16


class Prose(NamedTuple):
    text: str
    tone: Literal["heading", "plain", "agrees", "warns"] = "plain"


Equation = list[Term]
"""A line may break between any two parts."""


def working(state: KingsState, square: Square, count: int) -> Iterator[Prose | Equation]:
    problem = state.problem
    yield Prose(tr("The recurrence"), "heading")
    yield recurrence(problem)
    yield _added(state, square, count)
    if count == 0:
        yield Prose(puzzle_of(problem).why_none(square))
    elif square == problem.start:
        yield Prose(tr("The start has one way: doing nothing."))
    if isinstance(problem, Weighing):
        yield Prose(tr("W(m, k) counts the ways to weigh the mass m with the first k weights."))
        return
    formula = formula_for(problem, square)
    if formula is None:
        if count:
            yield Prose(tr("There is no short formula for this piece here: the sum is the rule."))
        return
    yield Prose(tr("The closed formula"), "heading")
    yield [f"{_symbol(problem, square)} = ", *_in_letters(formula)]
    yield Prose(_legend(problem, formula))
    if len(formula.terms) == 1:
        yield [_term(formula, 0), _outcome(formula.value)]
    else:
        listed = list(map(short, formula.terms[: _MAX_LISTED_TERMS // 3]))
        yield [*_plus(listed, len(formula.terms)), _outcome(formula.value)]
    yield _verdict(problem, square, formula, count)
    if len(formula.terms) > 1:
        yield Prose(tr("Term by term"), "heading")
        yield from _term_by_term(formula)


def one_line(state: KingsState, square: Square, count: int) -> Box:
    """The formula in numbers where it applies, else the sum: what the board shows to a class."""
    problem = state.problem
    formula = puzzle_of(problem).formula(square)
    if formula is None or formula.value != count:
        return beside(*_added(state, square, count, _MAX_TERMS_IN_A_LINE))
    indices = range(len(formula.terms))
    terms = _plus([_term(formula, k) for k in indices[:_MAX_TERMS_IN_A_LINE]], len(indices))
    if formula.kind == "rook":
        terms = _plus(list(map(short, formula.terms[:_MAX_TERMS_IN_A_LINE])), len(indices))
    return beside(f"{_symbol(problem, square)} = ", *terms, _outcome(count))


def _symbol(problem: KingsProblem, square: Square) -> str:
    return puzzle_of(problem).function(square)


def _outcome(count: int) -> str:
    return f" {equals(count)} {short(count)}"


def _plus(terms: Sequence[Term], many: int = 0) -> Equation:
    """A sum; where there are `many` terms in all, dots stand for those not given."""
    shown = [*terms, "…"] if many > len(terms) else terms
    return [beside(" + ", term) if index else term for index, term in enumerate(shown)]


def recurrence(problem: KingsProblem) -> Equation:
    if isinstance(problem, Weighing):
        weight = scripted("w", below="k")
        terms: list[Term] = ["W(m, k−1)"]
        terms += [beside(f"W(m{sign}", weight, ", k−1)") for sign in "−+"[: problem.pans]]
        return ["W(m, k) = ", *_plus(terms)]
    return ["F(x, y) = ", *_plus([_behind(move) for move in problem.moves])]


def _behind(move: Move) -> Term:
    def less(name: str, amount: int) -> str:
        if not amount:
            return name
        size = "" if move.slides and abs(amount) == 1 else abs(amount)
        return f"{name}{'−' if amount > 0 else '+'}{size}{'k' * move.slides}"

    source = f"F({less('x', move.right)}, {less('y', move.up)})"
    return beside(total("k≥1"), source) if move.slides else source


def _added(state: KingsState, square: Square, count: int, most: int | None = None) -> Equation:
    terms, many = puzzle_of(state.problem).terms(state, square)
    parts: Equation = [_symbol(state.problem, square)]
    if 0 < many <= _MAX_TERMS_IN_A_LINE and not (most and many > 2):
        parts += _side("=", _plus([_symbol(state.problem, source) for source, _ in terms]))
    if many > 1:
        parts += _side(equals(count), _plus([short(value) for _, value in terms[:most]], many))
    return [*parts, _outcome(count)]


def _side(sign: str, terms: Equation) -> Equation:
    """A side of an equation. A short one is kept in one piece, so that lines break at signs."""
    parts: Equation = [beside(f" {sign} ", terms[0]), *terms[1:]]
    whole = beside(*parts)
    return [whole] if whole.width < _WIDEST_UNBROKEN else parts


def _choose(n: object, k: object) -> Box:
    if locale().binomial_with_c:
        return scripted("C", above=str(k), below=str(n))
    return bracketed_pair(str(n), str(k))


def _in_letters(formula: Formula) -> Equation:
    arrangements = fraction("(a + b)!", "a! b!")
    with_diagonals = fraction("(a + b − k)!", "k! (a − k)! (b − k)!")
    match formula.kind:
        case "arrangements":
            return [arrangements]
        case "ballot":
            return [fraction("a − b + 1", "a + 1"), beside(" · ", arrangements)]
        case "delannoy":
            return [beside(total("k=0", str(len(formula.terms) - 1)), with_diagonals)]
        case "schroeder":
            thinned = beside(total("k=0", "b"), fraction("a − b + 1", "a − k + 1"))
            return [thinned, beside(" · ", with_diagonals)]
        case "sums":
            return [scripted("2", "n−1")]
        case "rook":
            outer = beside(total("i=1", "a"), _choose("a−1", "i−1"))
            return [outer, beside(total("j=1", "b"), _choose("b−1", "j−1"), _choose("i+j", "i"))]


def _legend(journey: Journey, formula: Formula) -> str:
    a, b = formula.a, formula.b
    match formula.kind:
        case "arrangements":
            first, second = map(arrow, journey.moves)
            return tr(
                "A path is a word of a = {a} letters {first} and b = {b} letters {second}, "
                "in any order.",
                a=a,
                b=b,
                first=first,
                second=second,
            )
        case "ballot":
            return tr(
                "a = {a} right and b = {b} up; the first factor is the share of paths that stay "
                "under the diagonal.",
                a=a,
                b=b,
            )
        case "sums":
            return tr(
                "A path is an ordered sum of n = {a}: the piece stops at each square on the way, "
                "or does not.",
                a=a,
            )
        case "rook":
            return tr(
                "Split a = {a} into i moves right and b = {b} into j moves up, then mix the moves.",
                a=a,
                b=b,
            )
    return tr("a = {a} right and b = {b} up, with k diagonal moves.", a=a, b=b)


def _term(formula: Formula, k: int) -> Box:
    a, b = formula.a, formula.b
    arrangements = fraction(f"{a + b}!", f"{a}! {b}!")
    with_diagonals = fraction(f"{a + b - k}!", f"{k}! {a - k}! {b - k}!")
    thinning = beside(fraction(str(a - b + 1), str(a - k + 1)), " · ")
    terms: dict[str, Callable[[], Box]] = {
        "arrangements": lambda: arrangements,
        "ballot": lambda: beside(thinning, arrangements),
        "delannoy": lambda: with_diagonals,
        "schroeder": lambda: beside(thinning, with_diagonals),
        "sums": lambda: scripted("2", str(a - 1)),
        "rook": lambda: beside(
            _choose(a - 1, k), total("j"), _choose(b - 1, "j−1"), _choose(f"{k + 1}+j", k + 1)
        ),
    }
    return terms[formula.kind]()


def _term_by_term(formula: Formula) -> Iterator[Equation]:
    terms = formula.terms
    for k, term in enumerate(terms):
        if k < _MAX_LISTED_TERMS - 1 or k == len(terms) - 1:
            index = f"i = {k + 1}" if formula.kind == "rook" else f"k = {k}"
            yield [f"{index}:  ", _term(formula, k), _outcome(term)]
        elif k == _MAX_LISTED_TERMS - 1:
            yield ["…"]


def _verdict(journey: Journey, square: Square, formula: Formula, count: int) -> Prose:
    if formula.value == count:
        return Prose(tr("Worked out on its own, the formula agrees with the board."), "agrees")
    if not has_obstacles(journey, square):
        return Prose(tr("The formula and the board disagree. Please report this."), "warns")
    text = tr(
        "The formula does not apply here: it counts an empty board, and the obstacles take away "
        "{paths}.",
        paths=puzzle_of(journey).counted(formula.value - count),
    )
    return Prose(text, "warns")

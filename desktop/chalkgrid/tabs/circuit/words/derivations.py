"""The steps of a solution in words: a law by name, then in letters, then in numbers."""

import re
from fractions import Fraction
from math import isclose

from chalkgrid.language import tr, trc
from chalkgrid.solvers.circuit.solution.algebra import (
    MAX_DIGITS,
    Constant,
    Operation,
    Quantity,
    Shown,
    Term,
    evaluated,
    operands,
)
from chalkgrid.solvers.circuit.solution.equations import Eliminate, Equation
from chalkgrid.solvers.circuit.solution.steps import Answered, Derive, Statement
from chalkgrid.tabs.circuit.words.formulas import Told, joined, signed_sum
from chalkgrid.tabs.circuit.words.laws import LAWS
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import plain, quantity, unit_name

_OF_GROUPS = (
    "series",
    "parallel",
    "series-capacitors",
    "parallel-capacitors",
    "ohm-part",
    "charge",
    "capacitor",
    "power",
)
_PLAIN_FACTORS = re.compile(r"[0-9]*(?:[^\W\d][₀-₉]*[′″]?²?){0,2}")
_SHORT_SYMBOL = re.compile(r"[^\W\d][₀-₉]*[′″]?(?:\([^ ]+\))?²?")


def tell_statement(step: Statement, names: WrittenNames) -> list[Told]:
    given = "; ".join(
        f"{_in_letters(each, names)} = {_number(value, each.unit)}"
        for each, value in step.given.items()
    )
    cells = tuple(cell for each in step.given for cell in each.cells)
    find = Told("", "; ".join(map(names.sought, step.sought)), heading=tr("Find:"))
    return [Told("", given, cells=cells, heading=tr("Given:")), find] if given else [find]


def answers(step: Answered, names: WrittenNames) -> list[str]:
    return [
        tr("{quantity} is undefined", quantity=names.sought(sought))
        if value is None
        else f"{names.sought(sought)} = {quantity(value, sought.unit)}"
        for sought, value in step.answers
    ]


def tell_answer(step: Answered, names: WrittenNames) -> Told:
    return Told("", "; ".join(answers(step, names)), heading=tr("Answer:"))


def symbol_of(step: Derive, names: WrittenNames) -> str:
    """What the step finds. A check has no letter of its own, and goes by its formula."""
    found = step.quantity
    return _in_letters(found.formula if found.formula and not found.symbol else found, names)


def tell_derive(step: Derive, names: WrittenNames) -> Told:
    found, shown = step.quantity, step.shown
    words = tr(LAWS[found.law], names=_subject(found, names), equation=found.equation)
    sides, sign = [symbol_of(step, names)], "="
    if found.formula:
        sides += [_in_letters(found.formula, names), _written(found.formula, names, shown)]
        sign = "=" if isclose(evaluated(found.formula, shown), shown[found], rel_tol=1e-11) else "≈"
    result = _number(shown[found], found.unit)
    sides = [side for side in dict.fromkeys(sides) if side != result]
    return Told(words, f"{' = '.join(sides)} {sign} {result}", cells=found.cells)


def ask_derive(step: Derive, names: WrittenNames) -> tuple[str, str]:
    """The law with a gap for its result, and as advice the law in letters."""
    assert step.quantity.formula
    symbol, law = symbol_of(step, names), tell_derive(step, names).words
    has_prefix = not _number(step.value, step.unit).endswith(f"\xa0{unit_name(step.unit)}")
    how = " " + tr("Type the unit too.") if has_prefix and step.unit not in "%°" else ""
    return f"{law} {symbol} = ?{how}", f"{symbol} = {_in_letters(step.quantity.formula, names)}"


def _subject(found: Quantity, names: WrittenNames) -> str:
    """The members that are joined, the group that a law is applied to, or else the parts."""
    sizes = [each.symbol for each in operands(found.formula) if each.unit in ("Ω", "F")]
    about = [names[cell] for cell in dict.fromkeys(found.cells)]
    if sizes and found.law in _OF_GROUPS:
        about = [names.of_owner(symbol) for symbol in dict.fromkeys(sizes) if symbol]
    if len(about) < 2:
        return "".join(about)
    return tr("{most} and {last}", most=joined(", ", about[:-1]), last=about[-1])


def tell_elimination(step: Eliminate, names: WrittenNames) -> Told:
    currents = [names.symbol(unknown.symbol) for unknown in step.unknowns]
    gone, result = currents[step.gone], step.result.label
    if step.used.is_of_junction:
        words = tr(
            "Substituting {current} from ({used}) into ({changed}) gives equation ({result}):",
            current=gone,
            used=step.used.label,
            changed=step.changed.label,
            result=result,
        )
    else:
        pairs = zip(step.multipliers, (step.changed, step.used), strict=True)
        words = tr(
            "Taking {sum} eliminates {current} and gives equation ({result}):",
            sum=signed_sum((float(by), _times(by, f"({each.label})")) for by, each in pairs),
            current=gone,
            result=result,
        )
    return Told(words, _equation(step.result, currents), cells=step.unknowns[step.gone].cells)


def _equation(equation: Equation, currents: list[str]) -> str:
    terms = zip(equation.factors, currents, strict=True)
    left = signed_sum((float(factor), _times(factor, name)) for factor, name in terms)
    return f"{left} = {plain(float(equation.volts), MAX_DIGITS)}"


def _times(factor: Fraction, name: str) -> str:
    return name if abs(factor) == 1 else f"{plain(float(abs(factor)), MAX_DIGITS)}·{name}"


def _number(value: float, unit: str) -> str:
    return quantity(value, unit, MAX_DIGITS)


def _in_letters(term: Term, names: WrittenNames) -> str:
    return _written(term, names, None)


def _written(term: Term, names: WrittenNames, shown: Shown | None) -> str:
    """In letters, or with the `shown` numbers."""
    if isinstance(term, Constant):
        return _number(term.value, term.unit)
    if isinstance(term, Quantity):
        if shown is not None:
            return _number(shown[term], term.unit)
        assert term.symbol
        return names.symbol(term.symbol)
    assert isinstance(term, Operation)

    def operand(each: Term, *looser: str) -> str:
        """In brackets if it is negative, or its operation is one of these."""
        text = _written(each, names, shown)
        is_loose = isinstance(each, Operation) and each.sign in looser
        return f"({text})" if is_loose or text.startswith("−") else text

    match term.sign, term.terms:
        case "+", terms:
            return signed_sum(
                (-1, operand(each.terms[0], "+"))
                if isinstance(each, Operation) and each.sign == "−"
                else (1, operand(each))
                for each in terms
            )
        case "−", (only,):
            return "−" + operand(only, "+")
        case "·", (one, other):
            left, right = operand(one, "+", "/"), operand(other, "+", "/")
            is_tight = _PLAIN_FACTORS.fullmatch(left) and _SHORT_SYMBOL.fullmatch(right)
            return left + right if is_tight else f"{left} · {right}"
        case "/", (over, under):
            return f"{operand(over, '+', '/')} / {operand(under, '+', '/', '·')}"
        case "²", (only,):
            text = _written(only, names, shown)
            return f"{text}²" if _SHORT_SYMBOL.fullmatch(text) else f"({text})²"
        case "√", (only,):
            text = _written(only, names, shown)
            return f"√{text}" if isinstance(only, Constant) else f"√({text})"
        case "arctan", (only,):
            return trc("function", "arctan") + f"({_written(only, names, shown)})"
    return term.sign

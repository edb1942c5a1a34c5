"""Values and slips in words, for the window and the command line alike."""

from math import isfinite
from typing import Any

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import abbreviated, whole
from chalkgrid.solvers.program.calls import Calls, Recursion, TracedCall
from chalkgrid.solvers.program.problem import Outcome
from chalkgrid.solvers.program.slips import ClassicSlip
from chalkgrid.solvers.program.table import GONE, Key, TracedTable

_MAX_DIGITS = 15


def shown(value: Any) -> str:
    """As the program would print it, if that is short."""
    if value is GONE:
        return ""
    if type(value) is float:
        return f"{value:.6g}" if isfinite(value) else str(value).replace("inf", "∞")
    return (
        abbreviated(value) if type(value) is int and abs(value) >= 10**_MAX_DIGITS else str(value)
    )


def subscript(name: str, indices: tuple[int, ...], is_function: bool = False) -> str:
    written = [shown(index) for index in indices]
    return (
        f"{name}({', '.join(written)})"
        if is_function
        else name + "".join(f"[{each}]" for each in written)
    )


def cell_name(table: TracedTable, key: Key) -> str:
    return subscript(table.name, key[table.is_flat :], table.is_function)


def title(table: TracedTable) -> str:
    rows, columns = table.shape
    name = f"{table.name}()" if table.is_function else table.name
    number = f" ({table.number})" if table.number else ""
    return f"{name}{number}   " + (str(columns) if table.is_flat else f"{rows} × {columns}")


def call_name(calls: Calls, call: TracedCall) -> str:
    return f"{calls.sites[call.site].name}({', '.join(map(argument, call.arguments))})"


def call_result(call: TracedCall, masked: bool) -> str:
    """Nothing for a call that returns nothing. The outermost calls give the program's answers."""
    if call.result is None:
        return call.error
    return "?" if masked and call.depth == 1 else shown(call.result)


def argument(snapshot: Any) -> str:
    return shown(snapshot[0] if type(snapshot) is tuple else snapshot)


def recursion_sentence(function: Recursion, is_whole: bool = True) -> str:
    repeats = function.calls - function.distinct
    parts = [
        trn("{n} call", "{n} calls", function.calls),
        trn("{n} repeat", "{n} repeats", repeats),
        *([tr("{count} from memory", count=whole(function.hits))] if function.hits else []),
        tr("depth {depth}", depth=whole(function.depth)),
    ]
    counted = "" if is_whole else " " + tr("(only as far as it was recorded)")
    return f"{function.name}{counted}: {', '.join(parts)}."


def slip_sentence(slip: ClassicSlip, tables: list[TracedTable]) -> str:
    values = {"line": slip.line, "name": slip.name}
    if slip.kind == "wrap":
        return tr(
            "Line {line}: the index {index} of {name} wraps round to the far end.",
            index=slip.key[1],
            **values,
        )
    if slip.kind == "shared":
        return tr(
            "Line {line}: the rows of {name} are one shared list, so a write changes them all.",
            **values,
        )
    table = next(each for each in tables if each.name == slip.name)
    return tr(
        "Line {line}: {cell} is read before it is filled.",
        line=slip.line,
        cell=cell_name(table, slip.key),
    )


def left_out(outcome: Outcome) -> str:
    names = ", ".join(outcome.assembly.too_large)
    parts = [tr("Too large to show: {names}.", names=names)] if names else []
    if outcome.recording.is_full:
        parts.append(tr("The recording is full: the rest of the run is not shown or counted."))
    return " ".join(parts)

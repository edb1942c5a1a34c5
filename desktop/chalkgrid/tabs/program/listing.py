"""What goes with the lit line: the variables and the calls under way."""

from typing import Any

from chalkgrid.solvers.program.calls import CallStep
from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.solvers.program.table import Write
from chalkgrid.tabs.frame.narrator import Figures
from chalkgrid.tabs.program.words import argument, call_name

_MAX_CALLS = 5
_LONGEST_STACK = 54
"""Letters that fit two lines of the stage."""


def variables(program: Program, state: ProgramState) -> Figures:
    context = _context(program, state)
    return [(name, argument(value)) for name, value in context[2]] if context else ()


def call_stack(program: Program, state: ProgramState) -> str:
    """The innermost call last. A tree has its own stack beside it."""
    if not (program.outcome and isinstance(step := state.step, Write) and step.context):
        return ""
    calls = program.outcome.calls
    stack = calls.stack(step.context[3], _MAX_CALLS + 1)
    names = [call_name(calls, call) for call in stack[:_MAX_CALLS]]
    while len(names) > 1 and len(" → ".join(names)) > _LONGEST_STACK:
        names.pop()
    return " → ".join((["…"] if len(stack) > len(names) else []) + names[::-1])


def printed(program: Program, state: ProgramState) -> int | None:
    """How many bytes by this step; None for all of them."""
    context = _context(program, state)
    return int(context[4]) if context else None if state.step else 0


def _context(program: Program, state: ProgramState) -> Any:
    """As the tracer gives it. At the start of a call, the variables are its arguments."""
    step, calls = state.step, program.calls
    if not (calls and isinstance(step, CallStep)):
        return step.context if isinstance(step, Write) else None
    call = calls.by_number[step.call]
    if step.time == call.ended:
        return call.context
    arguments = list(zip(calls.sites[call.site].variables, call.arguments, strict=True))
    return call.site, (), arguments, call.number, call.printed

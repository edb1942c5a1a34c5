"""What goes with the lit line: the variables and the calls under way."""

from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.solvers.program.table import Write
from chalkgrid.tabs.frame.narrator import Figures
from chalkgrid.tabs.program.words import shown

_MAX_CALLS = 5


def variables(state: ProgramState) -> Figures:
    step = state.step
    return (
        [(name, shown(value)) for name, value in step.context[2]]
        if isinstance(step, Write) and step.context
        else ()
    )


def call_stack(program: Program, state: ProgramState) -> str:
    """The innermost call last."""
    if not (program.outcome and isinstance(step := state.step, Write) and step.context):
        return ""
    calls = program.outcome.recording.stack(step.context[3], _MAX_CALLS + 1)
    names = [f"{call.name}({', '.join(map(shown, call.arguments))})" for call in calls[:_MAX_CALLS]]
    return " → ".join((["…"] if len(calls) > _MAX_CALLS else []) + names[::-1])


def printed(state: ProgramState) -> int | None:
    """How many bytes by this step; None for all of them."""
    step = state.step
    if isinstance(step, Write):
        return int(step.context[4]) if step.context else None
    return None if step else 0

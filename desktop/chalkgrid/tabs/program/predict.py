"""Predict: what does the program write or return next?"""

from collections.abc import Sequence

from chalkgrid.language import tr
from chalkgrid.questions.question import ChoiceQuestion, Question, Unknown, ask_number
from chalkgrid.questions.verdict import RIGHT, Highlight, wrong
from chalkgrid.solvers.program.calls import Calls, CallStep
from chalkgrid.solvers.program.problem import Program, ProgramState
from chalkgrid.solvers.program.table import Write
from chalkgrid.tabs.program.arrangement import Arrangement
from chalkgrid.tabs.program.picture import reads_in_table
from chalkgrid.tabs.program.view import ProgramView
from chalkgrid.tabs.program.words import call_name, cell_name

_LARGEST_ASKED = 10**8


def next_value(program: Program, view: ProgramView, after: ProgramState) -> Sequence[Question]:
    """Asked of a whole number that is made from other cells."""
    if program.calls and isinstance(after.step, CallStep):
        return _next_result(program.calls, after.step)
    table, write = program.table, after.step
    if not (table and isinstance(write, Write) and write.key and write.reads) or view.queens:
        return ()
    if type(write.value) is not int or abs(write.value) > _LARGEST_ASKED:
        return ()
    arrangement, value = Arrangement(table, as_queens=False), write.value
    cell, sources = (
        arrangement.cell(write.key),
        map(arrangement.cell, reads_in_table(program, write)),
    )
    highlights = [Highlight(source, "read") for source in sources if source]

    advice = tr("Follow line {line} with the numbers that it reads.", line=write.line)
    prompt = tr(
        "What does line {line} write into {cell}?",
        line=write.line,
        cell=cell_name(table, write.key),
    )
    unknown = Unknown(value, advice, highlights=highlights)
    return [ask_number(prompt, unknown, *([Highlight(cell, "current")] if cell else []))]


def _next_result(calls: Calls, step: CallStep) -> Sequence[Question]:
    """Asked of a whole number or a truth value that is made from other calls."""
    call = calls.by_number[step.call]
    if step.time != call.ended or call.size == 1:
        return ()
    prompt = tr("What does {call} return?", call=call_name(calls, call))
    advice = tr("Follow line {line} with the results of the calls below it.", line=step.line)
    if type(call.result) is bool:
        verdicts = [
            RIGHT if each is call.result else wrong("step", advice) for each in (True, False)
        ]
        question = ChoiceQuestion(
            statement=prompt,
            verdict_on=lambda chosen: verdicts[chosen != 0],
            choices=["True", "False"],
        )
        return [question]
    is_asked = type(call.result) is int and abs(call.result) <= _LARGEST_ASKED
    return [ask_number(prompt, Unknown(call.result, advice))] if is_asked else ()

"""`chalkgrid trace`."""

from argparse import ArgumentParser, Namespace
from decimal import Decimal
from math import isfinite
from pathlib import Path
from typing import Any

from chalkgrid.language import tr
from chalkgrid.language.numbers import digits
from chalkgrid.tabs.frame.command import Output
from chalkgrid.tabs.frame.programs import ending, run_file, why_ended
from chalkgrid.tabs.program import words


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("program", type=Path, metavar="PROGRAM.py")
    parser.add_argument(
        "--input", type=Path, metavar="FILE", help=tr("the program's standard input")
    )


def answer(arguments: Namespace) -> Output:
    outcome = run_file(arguments.program, arguments.input)
    recording, tables = outcome.recording, outcome.tables
    data = ending(recording) | {
        "watched": not recording.is_full,
        "calls": [
            {"name": each.name, "count": each.calls, "distinct": each.distinct, "depth": each.depth}
            for each in outcome.calls.functions
        ],
        "tables": [
            {"name": each.name, "values": [[_plain(value) for value in row] for row in each.rows()]}
            for each in tables
        ],
        "slips": [
            {"kind": each.kind, "line": each.line, "name": each.name} for each in outcome.slips
        ],
    }
    lines = [recording.output().rstrip("\n"), why_ended(recording), words.left_out(outcome)]
    is_whole = not outcome.recording.is_full
    lines += (words.recursion_sentence(each, is_whole) for each in outcome.calls.functions)
    lines += (words.slip_sentence(slip, tables) for slip in outcome.slips)
    lines += [tr("Tables: {tables}", tables="; ".join(map(words.title, tables)))] if tables else []
    return Output("\n".join(filter(None, lines)), data)


def _plain(value: Any) -> object:
    """JSON has no infinity, and Python will not write a very long number."""
    if type(value) is float and not isfinite(value):
        return str(value)
    return Decimal(digits(value)) if type(value) is int and abs(value) > 10**18 else value

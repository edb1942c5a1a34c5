"""`chalkgrid solve queens`."""

from argparse import ArgumentParser, Namespace

from chalkgrid.language import tr, trn
from chalkgrid.solvers.queens.counting import count_solutions
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.squares import parse_square
from chalkgrid.tabs.frame.command import Output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("size", type=int, metavar="N", help=tr("the board's size, from 1 to 20"))
    for flag, meaning in (("--pin", tr("pin a queen here")), ("--block", tr("block this square"))):
        parser.add_argument(flag, action="append", default=[], metavar="SQUARE", help=meaning)


def answer(arguments: Namespace) -> Output:
    pins, blocks = (frozenset(map(parse_square, each)) for each in (arguments.pin, arguments.block))
    problem = QueensProblem(arguments.size, pins, blocks)
    count = count_solutions(problem.size, problem.open_rows(), joins_in=True)
    text = trn("{n} solution", "{n} solutions", count) if count else tr("No solutions")
    return Output(text, {"solutions": count, "size": problem.size})

"""`chalkgrid solve kings`."""

from argparse import ArgumentParser, Namespace

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import digits
from chalkgrid.solvers.kings.counting import count_paths
from chalkgrid.solvers.kings.moves import CUSTOM, PIECES, parse_moves
from chalkgrid.solvers.kings.problem import Journey
from chalkgrid.solvers.shared.squares import Square, parse_square
from chalkgrid.tabs.frame.command import Output
from chalkgrid.tabs.kings.words.journey import JourneyPuzzle


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("columns", type=int, metavar="COLUMNS")
    add("rows", type=int, metavar="ROWS")
    add("--piece", type=str.lower, choices=PIECES, help=tr("king2, the default, moves right or up"))
    add("--moves", help=tr("your own moves instead of a piece, such as “1,0 0,1 1,1*”"))
    add("--from", dest="start", default="a1", metavar="SQUARE", help=tr("the start, such as b3"))
    add("--to", dest="target", metavar="SQUARE", help=tr("the target, if not the top right square"))
    add("--block", action="append", default=[], metavar="SQUARE", help=tr("block this square"))
    add(
        "--under-diagonal",
        action="store_true",
        help=tr("never go above the diagonal that rises from the start"),
    )


def answer(arguments: Namespace) -> Output:
    journey = _journey(arguments)
    paths = count_paths(journey)
    puzzle = JourneyPuzzle(journey)
    text = trn(
        "{piece}: {paths} path from {start} to {target}.",
        "{piece}: {paths} paths from {start} to {target}.",
        paths,
        paths=digits(paths),
        **puzzle.values(journey.target),
    )
    reason = None
    if paths == 0:
        reason = journey.obstacle(journey.target) or "unreachable"
        text += "\n" + puzzle.why_none(journey.target)
    data = {"paths": digits(paths), "from": journey.start, "to": journey.target, "reason": reason}
    return Output(text, dict(data))


def _journey(arguments: Namespace) -> Journey:
    own_moves = () if arguments.moves is None else parse_moves(arguments.moves)
    corner = Square(arguments.columns, arguments.rows)
    return Journey(
        arguments.columns,
        arguments.rows,
        target=corner if arguments.target is None else parse_square(arguments.target),
        start=parse_square(arguments.start),
        piece=arguments.piece or (CUSTOM if own_moves else "king2"),
        own_moves=own_moves,
        blocks=frozenset(map(parse_square, arguments.block)),
        under_diagonal=arguments.under_diagonal,
    )

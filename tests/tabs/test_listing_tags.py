"""Each Python listing is really run, and its tagged lines are set against the solver's steps."""

import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, groupby

import msgspec
import pytest

from chalkgrid.solvers.circuit.examples import textbook as circuits
from chalkgrid.solvers.kings.problem import Weighing, corner_to_corner
from chalkgrid.solvers.path.problem import LECTURE, SEARCHES, Method
from chalkgrid.solvers.path.rules import parse_moves
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square
from chalkgrid.topics import load_topic
from tests.support import ROOT, narrator_of

BLOCKED_ROOK = replace(corner_to_corner(4, 4, "rook"), blocks=frozenset({Square(2, 2)}))
PROBLEMS = [
    ("queens", QueensProblem(4)),
    ("queens", QueensProblem(5, frozenset({Square(2, 4)}))),
    *(
        ("path", replace(problem, method=method))
        for problem in (LECTURE, LECTURE.but(moves=parse_moves("R D RD")))
        for method in list(Method)[:6]
    ),
    *(("path", replace(LECTURE.but(moves=parse_moves("R L U D")), method=m)) for m in SEARCHES[:3]),
    (
        "kings",
        replace(BLOCKED_ROOK, piece="custom", own_moves=(Move(2, -1), Move(-1, 2), Move(1, 0))),
    ),
    *(
        ("kings", replace(problem, fill=fill))
        for problem in (corner_to_corner(4, 3), BLOCKED_ROOK, Weighing((1, 2, 4), 5))
        for fill in ("squares", "waves", "rows")
    ),
    ("circuit", circuits.one_loop()),
    ("circuit", msgspec.structs.replace(circuits.mixed(), method="reduction")),
    ("circuit", msgspec.structs.replace(circuits.bridge(), method="nodal")),
    ("circuit", circuits.two_batteries()),
    ("circuit", msgspec.structs.replace(circuits.two_batteries(), method="mesh")),
    ("circuit", msgspec.structs.replace(circuits.resonance(), fits_span=False)),
    ("circuit", circuits.coil()),
]


def lines_run(text):
    lines = []

    def note(frame, event, _):
        if frame.f_code.co_filename != "listing":
            return None
        if event == "line":
            lines.append(frame.f_lineno - 1)
        return note

    before = sys.gettrace()
    sys.settrace(note)
    try:
        exec(compile(text, "listing", "exec"), {})
    finally:
        sys.settrace(before)
    return lines


def agree(lit, run):
    """The program passes the lit lines in their order, meeting each first and last as they do.

    It may pass them more often, since one step can stand for a whole loop.
    """
    if Counter(lit) - Counter(run):
        return False
    lit = [line for line, _ in groupby(lit)]
    run = [line for line in run if line in lit]
    ahead = iter(run)
    same_ends = (
        list(dict.fromkeys(run[::way])) == list(dict.fromkeys(lit[::way])) for way in (1, -1)
    )
    return all(line in ahead for line in lit) and any(same_ends)


@pytest.mark.parametrize(
    ("key", "problem"), PROBLEMS, ids=lambda each: each if isinstance(each, str) else ""
)
def test_the_tags_stand_where_the_program_does_what_the_steps_say(qapp, key, problem):
    topic = load_topic(key)
    narrator = narrator_of(topic, problem)
    listing = narrator.program("py")
    steps, run = [step.line for step in topic.start(problem).steps], lines_run(listing.text)
    tags = dict(listing.tags)
    if tags.get("trace", -1) == tags.get("answer"):
        steps = [step for step in steps if step != "trace"]  # It prints no route.
    assert agree([tags[step] for step in steps], run)
    for one, other in combinations(sorted(set(steps)), 2):
        swapped = tags | {one: tags[other], other: tags[one]}
        assert swapped == tags or not agree([swapped[step] for step in steps], run), (one, other)


def test_every_python_listing_is_traced(qapp):
    folder = ROOT / "resources" / "listings"
    shipped = {path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.py")}
    assert shipped <= {narrator_of(load_topic(key), problem).listing for key, problem in PROBLEMS}

"""Finds the rules that a pupil's table follows, where they are not those that were set.

Moves and scores are tried cell by cell, which needs no solving. Only those that explain most
cells are then solved from each likely start, with each ban and compulsory cell. A table from the
finish looks like one from the start with the moves reversed, so each guess is read both ways.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.tables.formulas import pattern
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.examiner import OtherRules
from chalkgrid.questions.tables.finding import placings_near
from chalkgrid.questions.tables.formulas import WrittenRule, rules_in
from chalkgrid.solvers.path.conventions import totals_of
from chalkgrid.solvers.path.counting import path_tables
from chalkgrid.solvers.path.formula import PLAIN_SCORE, StepFormula, parse_formula
from chalkgrid.solvers.path.graph import MoveGraph
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS, PLACES, Place, Rules
from chalkgrid.solvers.shared.board import UNIT
from chalkgrid.solvers.shared.judging.convention import Kind, alike
from chalkgrid.solvers.shared.judging.working import Numbers
from chalkgrid.solvers.shared.moves import MAX_MOVES, Move
from chalkgrid.solvers.shared.order import heading_of
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.solvers.shared.terrain import Mask
from chalkgrid.tabs.path.words.differences import changed_rules, condition
from chalkgrid.tabs.path.words.rules import BANS, SCORES

Moves = tuple[Move, ...]

_LIKELY, _POSSIBLE = 0.85, 0.4
"""Shares of a table's cells that follow from their neighbours."""
_MAX_POSSIBLE = 3
_MAX_RUNS = 5
_MAX_COMPULSORY = 4


class _Guess(NamedTuple):
    share: float
    kind: Kind
    table: Numbers
    rules: Rules
    """Only the moves and the score are chosen yet."""


def other_rules(problem: PathProblem, table: TableCheck, all_rules: bool) -> Iterator[OtherRules]:
    set_rules = problem.rules
    own = Rules(moves=set_rules.steps, score=set_rules.score)
    written = _written_rules(table)
    bans = _parsed([*(each.forbid for each in written), *BANS])
    bans = list(dict.fromkeys([set_rules.forbid, *bans])) if set_rules.forbid else bans
    as_filled = own if table.convention.forward else _reversed(own)
    guesses: Iterable[_Guess] = [_Guess(1, table.convention.kind, table.table, as_filled)]
    if all_rules and problem.is_small:
        guesses = _guesses(problem, table, own, written)
    seen, best = {_under_exam(problem, set_rules).rules if problem.exam else None}, None
    for guess in guesses:
        best = guess if best is None or guess.share > best.share else best
        variants = [
            variant
            for rules in _exact_rules(problem, guess, bans)
            for variant in _with_other_answers(problem, rules, table.is_right)
        ]
        # Read backwards, a right table from the start would excuse a wrong finish.
        if not (table.is_right and table.convention.forward):
            variants += _from_the_finish(problem, guess)
        for variant in sorted(variants, key=lambda each: len(changed_rules(problem, each))):
            if variant.rules not in seen:
                seen.add(variant.rules)
                yield _described(problem, variant, is_exact=True)
    # The table may have a mistake besides.
    for rules in _near_rules(problem, best) if best and all_rules else ():
        with suppress(InputError):
            if (near := _under_exam(problem, rules)).rules not in seen:
                yield _described(problem, near, is_exact=False)


def _guesses(
    problem: PathProblem, table: TableCheck, own: Rules, written: list[WrittenRule]
) -> Iterator[_Guess]:
    """Moves with scores. A ban can spoil any share, so the plainest are always given."""
    shape = problem.board.shape
    placings = placings_near(table.working, table.placing, shape)
    tables = np.array([each.cut(table.working.numbers, shape) for each in placings])
    read = (each.moves for each in written if len(each.moves) <= MAX_MOVES)
    ready = [moves for kinds in zip(*_READY.values(), strict=True) for moves in kinds]
    known = list(dict.fromkeys([own.steps, *ready]))
    moves = [*(each for each in read if set(each) not in map(set, known)), *known]
    scores = list(dict.fromkeys([own.score, *_parsed([*SCORES, *(e.score for e in written)])]))
    plainest = dict.fromkeys([(own.steps, own.score), (Rules().steps, PLAIN_SCORE)])
    pairs = chain(
        plainest,
        product(moves, [own.score, PLAIN_SCORE]),
        ((steps, score) for steps, score in product(moves, scores) if not steps[0].slides),
        product(moves, scores),
    )
    possible = []
    for steps, score in dict.fromkeys(pairs):
        with suppress(InputError):
            if heading_of(steps):
                guess = _tried(problem, tables, Rules(moves=steps, score=score))
                if guess.share >= _LIKELY:
                    yield guess
                elif (steps, score) in plainest:
                    yield from (guess._replace(kind=kind) for kind in ("max", "min", "count"))
                elif guess.share >= _POSSIBLE:
                    possible.append(guess)
    yield from sorted(possible, key=lambda guess: -guess.share)[:_MAX_POSSIBLE]


def _moves_to_try(start: Place) -> list[Moves]:
    usual, diagonal, sliding, knights = Rules(start).ready_moves
    return [usual, diagonal, knights, sliding, tuple(m._replace(slides=True) for m in diagonal)]


def _written_rules(table: TableCheck) -> list[WrittenRule]:
    """From the formula that most of the table's cells have."""
    cells: dict[str, list[Cell]] = {}
    for cell in map(table.place, table.convention.cells if table.working.formulas else ()):
        if formula := table.working.formula(cell):
            cells.setdefault(pattern(formula, cell), []).append(cell)
    alike_cells = max(cells.values(), key=len, default=[])
    area = table.placing.area(table.table.shape, margin=1)
    middle = alike_cells[len(alike_cells) // 2 :][:1]
    return [rule for cell in middle for rule in rules_in(table.working, cell, area)]


def _parsed(texts: Iterable[str | None]) -> list[StepFormula]:
    found = []
    for text in filter(None, texts):
        with suppress(InputError):
            found.append(parse_formula(text))
    return found


def _tried(problem: PathProblem, tables: Numbers, rules: Rules) -> _Guess:
    """The placing and the kind with which most cells follow from their neighbours."""
    graph, (_, rows, columns) = MoveGraph(problem.board, rules, DEAD_ENDS), tables.shape
    reach = max(jump.length for jump in graph.allowed)
    around = np.pad(tables, ((0, 0), (reach, reach), (reach, reach)), constant_values=np.nan)
    most, least, total = np.full_like(tables, np.nan), np.full_like(tables, np.nan), tables * 0
    for jump, lands in graph.allowed.items():
        top, left = reach - jump.down, reach - jump.right
        source = np.where(lands, around[:, top : top + rows, left : left + columns], np.nan)
        way = source + graph.scores[jump] / UNIT
        most, least = np.fmax(most, way), np.fmin(least, way)
        if rules.score == PLAIN_SCORE:
            total += np.where(np.isnan(source), 0, source)
    telling = ~np.isnan(most + tables) & (tables != 0)
    sound = (np.abs(np.array([most, least, total]) - tables) < 1e-6) & telling
    shares = sound.sum(axis=(2, 3)) / np.maximum(1, telling.sum(axis=(1, 2)).max())
    kind, placing = np.unravel_index(shares.argmax(), shares.shape)
    kinds: tuple[Kind, ...] = "max", "min", "count"
    return _Guess(float(shares.max()), kinds[kind], tables[placing], rules)


def _exact_rules(problem: PathProblem, guess: _Guess, bans: list[StepFormula]) -> Iterator[Rules]:
    live, starts = _live_cells(problem, guess), _likely_starts(problem, guess)
    tried = [replace(guess.rules, start=start) for start in starts]
    for rules in tried[:1] + [each for each in tried[1:] if each.start == problem.rules.start]:
        tried += (replace(rules, forbid=ban) for ban in bans)
        tried += (replace(rules, through=cell) for cell in _narrows(rules, live))
        tried.append(replace(rules, forbid=problem.rules.forbid, through=problem.rules.through))
    for rules in dict.fromkeys(tried):
        with suppress(InputError):
            if _is_right(_under_exam(problem, rules), guess, live):
                yield rules


def _from_the_finish(problem: PathProblem, guess: _Guess) -> Iterator[PathProblem]:
    """Such a table is the same from any start, so only the answers can tell the starts apart."""
    rules, live = _reversed(guess.rules), _live_cells(problem, guess)
    usual = _usual_starts(rules)
    edges = [edge for corner in usual for edge in corner.split("-")]
    for start in dict.fromkeys([*usual, ANY_CORNER, *edges]) if guess.share >= _POSSIBLE else ():
        for finish in (None, Rules(start).opposite):
            tried = replace(rules, start=start, finish=finish)
            with suppress(InputError):
                if _is_right(_under_exam(problem, tried), guess, live, forward=False):
                    yield from _in_several_runs(problem, tried)
                    break


def _reversed(rules: Rules) -> Rules:
    """Ready moves keep their usual order."""
    back = tuple(move.times(-1)._replace(slides=move.slides) for move in rules.steps)
    ready = (each for each in chain(*_READY.values()) if set(each) == set(back))
    return replace(rules, moves=next(ready, back))


def _usual_starts(rules: Rules) -> list[str]:
    return [each for each in PLACES if rules.steps in _READY[each]]


def _live_cells(problem: PathProblem, guess: _Guess) -> Mask:
    """Without the zeros and huge numbers that pupils put where the robot cannot come."""
    scores = MoveGraph(problem.board, guess.rules, DEAD_ENDS).scores.values()
    low, high = min(each.min() for each in scores), max(each.max() for each in scores)
    steps = sum(problem.board.shape) / UNIT
    if guess.kind == "count":
        return np.asarray(guess.table > 0)
    within = (guess.table >= min(0, low * steps)) & (guess.table <= max(0, high * steps))
    return np.asarray(within & (guess.table != 0))


def _likely_starts(problem: PathProblem, guess: _Guess) -> list[Place]:
    """Those whose cells hold their own price, or nothing."""
    graph = MoveGraph(problem.board, replace(guess.rules, start=ANY_CORNER), DEAD_ENDS)
    own = alike(guess.table, 1.0 if guess.kind == "count" else graph.charges / UNIT)
    seeds = own | (guess.table == 0)
    found: list[tuple[Place, Mask]] = []
    heading = graph.heading
    assert heading
    inner = sorted(np.argwhere(own).tolist(), key=lambda c: heading.gain(Move(c[1], -c[0])))[:1]
    cells: list[Place] = [(row, column) for row, column in inner]
    usual = _usual_starts(guess.rules)
    for start in dict.fromkeys([*usual, problem.rules.start, ANY_CORNER, *PLACES, *cells]):
        starts = MoveGraph(problem.board, Rules(start, moves=guess.rules.moves), DEAD_ENDS).starts
        is_new = not any(np.array_equal(starts, other) for _, other in found)
        if is_new and starts.any() and seeds[starts].mean() > 1 / 2:
            found.append((start, starts))
    return [start for start, _ in found]


def _narrows(rules: Rules, live: Mask) -> list[Cell]:
    """Where a table narrows to one cell, as it does at a compulsory one."""
    rows, columns = np.nonzero(live)
    right, down = (np.sign(sum(getattr(m, way) for m in rules.steps)) for way in ("right", "down"))
    waves = rows * down + columns * right
    _, first, sizes = np.unique(waves, return_index=True, return_counts=True)
    alone = first[1:-1][sizes[1:-1] == 1][:_MAX_COMPULSORY]
    return [(int(rows[at]), int(columns[at])) for at in alone]


def _is_right(problem: PathProblem, guess: _Guess, live: Mask, forward: bool = True) -> bool:
    """Rules that leave out much of the table do not explain it."""
    graph = problem.graph
    open_cells = np.logical_or.reduce([graph.starts, *graph.allowed.values()])
    if (live & ~open_cells & problem.board.free).sum() > live.sum() / 4:
        return False
    if guess.kind == "count":
        counts = np.minimum(path_tables(graph)[0 if forward else 1], 10**300).astype(float)
        totals = np.where(counts > 0, counts, np.nan)
    else:
        totals = totals_of(replace(problem, maximize=guess.kind == "max"), forward)
    counted = live & ~np.isnan(totals)
    if not counted.any() or counted.sum() < live.sum() / 2:
        return False
    # The start may not be charged, and a table from the finish may have each cell's own price.
    shifts = totals[graph.starts][:1] if forward else [-graph.charges / UNIT]
    return any(alike(guess.table + shift, totals)[counted].all() for shift in (0, *shifts))


def _with_other_answers(
    problem: PathProblem, rules: Rules, is_right: bool
) -> Iterator[PathProblem]:
    """The same table gives other answers with another finish, or in several runs.

    To read a right table at the wrong finish is a common mistake, so that excuses nothing.
    """
    set_rules = problem.rules
    is_set = (rules.start, rules.steps, rules.score) == (
        set_rules.start,
        set_rules.steps,
        set_rules.score,
    )
    finishes = [set_rules.finish] if is_set else []
    finishes += [] if is_set and is_right and problem.exam else [None, rules.opposite]
    for finish in finishes:
        yield from _in_several_runs(problem, replace(rules, finish=finish))


def _in_several_runs(problem: PathProblem, rules: Rules) -> Iterator[PathProblem]:
    runs = [1]
    if rules.start == ANY_CORNER:
        starts = int(_under_exam(problem, rules).graph.starts.sum())
        runs = [problem.rules.runs, *range(1, min(starts, _MAX_RUNS) + 1)]
    return (_under_exam(problem, replace(rules, runs=count)) for count in runs)


def _near_rules(problem: PathProblem, guess: _Guess) -> Iterator[Rules]:
    if guess.share >= _POSSIBLE:
        yield from (replace(guess.rules, start=s) for s in _likely_starts(problem, guess)[:1])
        back = _reversed(guess.rules)
        yield from (replace(back, start=start) for start in _usual_starts(back))


def _under_exam(problem: PathProblem, rules: Rules) -> PathProblem:
    return replace(problem, exam=True, rules=rules)


def _described(problem: PathProblem, other: PathProblem, is_exact: bool) -> OtherRules:
    flags = {name: str(text) for name, text in other.rules.spelled().items()}
    for name in ("start", "finish", "through"):
        if isinstance(place := getattr(other.rules, name), tuple):
            flags[name] = cell_name(place)
    return OtherRules(other, flags, partial(condition, problem, other), is_exact)


_READY = {start: _moves_to_try(start) for start in PLACES}

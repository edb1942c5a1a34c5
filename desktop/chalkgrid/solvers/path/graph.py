"""A board under its rules: every step that can be made, and what it adds."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.solvers.path.evaluation import Ratio, as_millionths, constant, holds
from chalkgrid.solvers.path.formula import PLAIN_SCORE
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS, Place, Rules, block_of
from chalkgrid.solvers.shared.board import DECIMALS, MAX_PRICE, MAX_SIDE, UNIT, Board, Prices
from chalkgrid.solvers.shared.moves import DOWN, RIGHT, Move
from chalkgrid.solvers.shared.order import Order, as_slice, heading_of
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.terrain import BLOCKED, Mask, moved

MAX_COST = 2 * MAX_SIDE * MAX_PRICE
MAX_SLIDING_SIDE = 100
MAX_FORMULA_STEPS = 16_000_000
"""Cells times moves."""
_MASKS = "allowed", "legal", "starts", "start_flags", "ends", "end_flags", "finishes", "reachable"

Link = tuple[Cell, Move, int]
"""The cell at a step's other end, the step, and its score."""


class MoveGraph:
    """Making one checks the rules against the board. Its tables go by the cell that is entered."""

    def __init__(
        self, board: Board, rules: Rules, finish: Place, earlier: "MoveGraph | None" = None
    ) -> None:
        """Where only prices differ from an `earlier` graph, its masks are shared."""
        self.board, self.rules, self.finish = board, rules, finish
        if earlier and self._has_the_ways_of(earlier):
            known = vars(earlier)
            vars(self).update({name: known[name] for name in _MASKS if name in known})
        self.heading = heading_of(rules.steps)
        self.start_block = block_of(rules.start, *board.shape)
        self.finish_block = block_of(finish, *board.shape)
        self.through: Cell | None = None
        if rules.through:
            rows, columns = block_of(rules.through, *board.shape)
            self.through = rows[0], columns[0]
        self._require_size()
        if rules.has_formulas or self.heading is None:
            self._require_scores()
        elif max(map(abs, self.heading)) > 1:
            self._require_room(max(board.highest, -board.lowest))

    @cached_property
    def allowed(self) -> dict[Move, Mask]:
        """Where each jump can land. A slide is one jump for each distance.

        With a compulsory cell, only the steps that lead to it or on from it are left.
        """
        if self.through is None:
            return self.legal
        before, after = self.around_through
        return {jump: lands & (before | moved(after, jump)) for jump, lands in self.legal.items()}

    @cached_property
    def legal(self) -> dict[Move, Mask]:
        """The same before the compulsory cell is thought of."""
        allowed, forbid = dict(self.past_obstacles()), self.rules.forbid
        if forbid is None:
            return allowed
        if self.barred is not None:
            return {jump: lands & ~self.barred for jump, lands in allowed.items()}
        return {
            jump: lands & ~holds(forbid.tree, self.names(jump), lands)
            for jump, lands in allowed.items()
        }

    @cached_property
    def barred(self) -> Mask | None:
        """The cells that no step may enter, where the ban does not depend on the step."""
        forbid = self.rules.forbid
        if forbid is None or forbid.reads_the_step:
            return None
        entered = np.logical_or.reduce([self.board.landings(move) for move in self.rules.steps])
        return np.asarray(entered & holds(forbid.tree, self.names(None), entered))

    @cached_property
    def entry_scores(self) -> Prices | None:
        """What a cell adds, if that does not depend on the step."""
        score = self.rules.score
        if score == PLAIN_SCORE:
            return self.board.prices
        if score.reads_the_step:
            return None
        board, unit = self.board, 10 ** (DECIMALS - self.board.decimals)
        if score.names <= {"value"} and (board.highest - board.lowest) // unit < board.size // 8:
            # Far fewer prices than cells: each is worked out once. A fault is found the long way.
            values = np.arange(board.lowest // unit, board.highest // unit + 1)[None]
            with suppress(InputError):
                names = {"value": Ratio(values, constant(UNIT // unit))}
                (each,) = as_millionths(score.tree, names, np.ones(values.shape, np.bool_))
                scores = np.empty_like(board.prices)
                for row, prices in zip(scores, board.prices, strict=True):
                    each.take((prices - board.lowest) // unit, out=row, mode="clip")
                return scores
        live = np.logical_or.reduce([self.start_flags, *self.legal.values()])
        return as_millionths(score.tree, self.names(None), live)

    @cached_property
    def scores(self) -> dict[Move, Prices]:
        if self.entry_scores is not None:
            return dict.fromkeys(self.legal, self.entry_scores)
        tree = self.rules.score.tree
        return {
            jump: as_millionths(tree, self.names(jump), lands) for jump, lands in self.legal.items()
        }

    @property
    def charges(self) -> Prices:
        """What each cell adds as a charged start."""
        return self.board.prices if self.entry_scores is None else self.entry_scores

    @cached_property
    def start_flags(self) -> Mask:
        """The starts, with those from which the compulsory cell is out of reach."""
        if self.rules.start != ANY_CORNER:
            return self._free_in(self.start_block)
        return np.asarray(self.board.free & ~np.logical_or.reduce(list(self.legal.values())))

    @cached_property
    def end_flags(self) -> Mask:
        """The ends, with those that are out of reach from the compulsory cell."""
        if self.finish != DEAD_ENDS:
            return self._free_in(self.finish_block)
        stuck = self.board.free
        for jump, lands in self.legal.items():
            stuck &= ~moved(lands, jump.times(-1))
        return stuck

    @cached_property
    def starts(self) -> Mask:
        return self.start_flags & self.around_through[0] if self.through else self.start_flags

    @cached_property
    def start_cells(self) -> list[Cell]:
        rows, columns = self.start_block
        found = np.argwhere(self.starts[as_slice(rows), as_slice(columns)]).tolist()
        return [(rows[row], columns[column]) for row, column in found]

    @cached_property
    def ends(self) -> Mask:
        """Where a route may stop, whether or not one from the start comes there."""
        return self.end_flags & self.around_through[1] if self.through else self.end_flags

    @cached_property
    def finishes(self) -> Mask:
        """The ends that a task speaks of: a dead end that no route enters is none."""
        return self.ends & self.reachable if self.finish == DEAD_ENDS else self.end_flags

    @cached_property
    def reachable(self) -> Mask:
        rules = self.rules
        is_plain = rules.start == "top-left" and not (rules.forbid or rules.through)
        if is_plain and set(rules.steps) == {RIGHT, DOWN}:
            return self.board.swept()
        return self._swept(self.starts, self.allowed) if self.heading else self._flooded()

    def leaving(self, jump: Move) -> Mask:
        """The cells that a jump can be made from."""
        return moved(self.allowed[jump], jump.times(-1))

    def offset(self, jump: Move) -> int:
        """How far a jump goes in a flattened table."""
        return jump.down * self.board.columns + jump.right

    def steps_from(self, cell: Cell) -> list[Link]:
        (row, column), (rows, columns), scores = cell, self.board.shape, self.scores
        return [
            (to, jump, scores[jump].item(to))
            for jump, lands in self.allowed.items()
            if 0 <= (r := row - jump.up) < rows and 0 <= (c := column + jump.right) < columns
            if lands.item(to := (r, c))
        ]

    def steps_to(self, cell: Cell) -> list[Link]:
        return [
            ((cell[0] + jump.up, cell[1] - jump.right), jump, self.scores[jump].item(cell))
            for jump, lands in self.allowed.items()
            if lands.item(cell)
        ]

    def score(self, cell: Cell, entered: Cell) -> int | None:
        """Of one step, or None where it cannot be made."""
        jump = Move.between(cell, entered)
        possible = jump in self.allowed and self.board.holds(entered)
        return self.scores[jump].item(entered) if possible and self.allowed[jump][entered] else None

    def _has_the_ways_of(self, other: "MoveGraph") -> bool:
        return (
            self.board.obstacles is other.board.obstacles
            and self.rules.forbid is None
            and (self.rules, self.finish) == (other.rules, other.finish)
        )

    def past_obstacles(self) -> Iterator[tuple[Move, Mask]]:
        """Where each jump can land if only walls and blocks are in its way."""
        for move in self.rules.steps:
            lands = single = self.board.landings(move)
            yield move.times(1), lands
            for times in range(2, max(self.board.shape) if move.slides else 0):
                lands = moved(lands, move) & single
                if not lands.any():
                    break
                yield move.times(times), lands

    def names(self, jump: Move | None) -> dict[str, Ratio]:
        """What the names in a formula stand for, at each cell that this jump enters."""
        board = self.board
        values = board.prices // 10 ** (DECIMALS - board.decimals)
        scale = constant(10**board.decimals)
        row, column = np.ogrid[1 : board.rows + 1, 1 : board.columns + 1]
        names = {"value": Ratio(values, scale), "row": Ratio(row), "column": Ratio(column)}
        if jump:
            names |= {"right": Ratio(constant(jump.right)), "down": Ratio(constant(jump.down))}
            names["previous"] = Ratio(moved(values, jump), scale)
        return names

    def _free_in(self, block: tuple[range, range]) -> Mask:
        cells, part = np.zeros(self.board.shape, np.bool_), tuple(map(as_slice, block))
        cells[part] = self.board.obstacles[part] < BLOCKED
        return cells

    @cached_property
    def around_through(self) -> tuple[Mask, Mask]:
        """The cells that lead to the compulsory one, and those that it leads to."""
        assert self.through
        cell = self._free_in(block_of(self.through, *self.board.shape))
        return self._swept(cell, self.legal, backwards=True), self._swept(cell, self.legal)

    def _swept(self, seeds: Mask, steps: dict[Move, Mask], backwards: bool = False) -> Mask:
        """The cells that these steps lead to from the seeds, or `backwards` to the seeds."""
        assert self.heading
        order = Order(self.board.shape, self.heading.turned() if backwards else self.heading)
        ways = [
            (-self.offset(jump), lands.ravel())
            if backwards
            else (self.offset(jump), moved(lands, jump.times(-1)).ravel())
            for jump, lands in steps.items()
        ]
        reached = seeds.flatten()
        for line in map(order.places, range(order.waves)):
            here = line.start + line.step * np.flatnonzero(reached[as_slice(line)])
            for offset, possible in ways:
                reached[here[possible[here]] + offset] = True
        return reached.reshape(self.board.shape)

    def _flooded(self) -> Mask:
        reached, waiting = self.starts.copy(), self.start_cells.copy()
        while waiting:
            for entered, _, _ in self.steps_from(waiting.pop()):
                if not reached[entered]:
                    reached[entered] = True
                    waiting.append(entered)
        return reached

    def _require_size(self) -> None:
        board, moves = self.board, self.rules.steps
        if any(move.slides for move in moves) and max(board.shape) > MAX_SLIDING_SIDE:
            raise InputError(
                "Sliding moves take boards up to {side} × {side}.", side=MAX_SLIDING_SIDE
            )
        formulas = self.rules.score, self.rules.forbid
        is_per_move = any(formula and formula.reads_the_step for formula in formulas)
        if is_per_move and board.size * len(moves) > MAX_FORMULA_STEPS:
            raise InputError(
                "With a formula that uses previous, right or down, the cells times the moves may "
                "come to {limit} million at most.",
                limit=MAX_FORMULA_STEPS // 10**6,
            )

    def _require_scores(self) -> None:
        tables = {id(scores): scores for scores in self.scores.values()}.values()
        lowest = min(int(scores.min()) for scores in tables)
        self._require_room(max(-lowest, *(int(scores.max()) for scores in tables)))
        for jump, lands in self.allowed.items() if lowest < 0 and self.heading is None else ():
            for row, column in np.argwhere(lands & (self.scores[jump] < 0))[:1].tolist():
                raise InputError(
                    "A step onto row {row}, column {column} is negative. Where moves can go round, "
                    "no step may be: a loop could lower the sum for ever.",
                    row=row + 1,
                    column=column + 1,
                )

    def _require_room(self, largest: int) -> None:
        steps = self.board.size
        if self.heading:
            steps = min(steps, Order(self.board.shape, self.heading).waves)
        if steps * largest > MAX_COST:
            raise InputError("With these moves a route's sum could pass the limit of 4 × 10¹².")

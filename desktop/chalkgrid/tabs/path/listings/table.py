"""The table as a teacher would write it for these very rules, and with nothing more.

It is filled from the start; for several runs, which need the best of each start, from the finish.
"""

import re
from functools import partial

import numpy as np

from chalkgrid.language import tr
from chalkgrid.solvers.path.answers import sums_of
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import ANY_CORNER, DEAD_ENDS, Place
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.tabs.frame.listing import Listing, parse_listing
from chalkgrid.tabs.path.listings import formulas
from chalkgrid.tabs.path.listings.data import (
    comment,
    dotted,
    listed,
    picture,
    prices_of,
    signs,
    stops,
    through_pictures,
)
from chalkgrid.tabs.path.listings.dialects import DIALECTS
from chalkgrid.tabs.path.listings.exactness import needs_fractions


def table_listing(problem: PathProblem, language: str) -> Listing:
    return parse_listing(_Writer(problem, language).program().splitlines(), {})


def _shifted(name: str, by: int) -> str:
    return f"{name}{by:+}" if by else name


class _Writer:
    def __init__(self, problem: PathProblem, language: str) -> None:
        self._data = [prices_of(problem, language)]
        self._problem, self._language = listed(problem), language
        self._graph, self._board = self._problem.graph, self._problem.board
        self._in = dialect = DIALECTS[language]
        self._best = dialect.most if problem.maximize else dialect.least
        rules = self._graph.rules
        self._forward, self._can_fail = rules.runs == 1, formulas.can_fail(self._graph)
        # Then a ban is asked about once, for the cell itself.
        self._bars_cells = self._graph.barred is not None and self._forward and not self._can_fail
        # Then the cell's score is added once, to the best of its neighbours.
        self._adds_last = (
            self._graph.entry_scores is not None
            and problem.charges_start
            and self._forward
            and not self._can_fail
            and not (rules.has_formulas and (rules.forbid or self._board.blocked_count))
        )
        self._is_real = rules.has_formulas and not formulas.is_natural(self._graph)
        if rules.through:
            self._data += through_pictures(self._graph, language)

    def program(self) -> str:
        dialect, is_cpp = self._in, self._language == "cpp"
        main = "\n".join(" " * dialect.depth + line for line in self._loops() + self._answer())
        counters, sums = (
            ", ".join(name for name in names if re.search(rf"\b{name}\b", main))
            for names in ("ijdab", "tw")
        )
        functions = formulas.functions(self._graph, self._language, dialect.indent)
        return dialect.program.format(
            data="\n".join(self._data),
            minus=("-" if self._problem.maximize else ""),
            functions="".join(line + "\n" for line in functions),
            main=re.sub(r"( +@.*)", rf" {dialect.remark}\1", main),
            counters=counters,
            sums=sums,
            kind="double" if self._is_real else "long long",
            includes=("#include <cmath>\n" if is_cpp and self._is_real else "")
            + "#include <iostream>",
        )

    def _loops(self) -> list[str]:
        dialect, order, body = self._in, self._problem.order, self._cell()
        per_row, per_column = order.heading
        if not (per_row and per_column):
            outer, inner = (("i", "M"), ("j", "N"))[:: 1 if per_row else -1]
            line = dialect.loop(*inner, order.backwards, body)
            line[0] += " @wave"
            return dialect.loop(*outer, per_row + per_column < 0, line)
        is_diagonal = order.heading in ((1, 1), (-1, -1))
        if is_diagonal:
            inside = dialect.block(dialect.when.format(dialect.all_of(["j >= 1", "j <= N"])), body)
            line, waves = dialect.loop("i", "M", False, [self._set("j", "d - i"), *inside]), "M+N"
        else:
            terms = (
                f"{abs(per)}*".removeprefix("1*")
                + (f"({name}-1)" if per > 0 else f"({side}-{name})")
                for per, name, side in ((per_row, "i", "M"), (per_column, "j", "N"))
            )
            inside = dialect.block(
                dialect.when.format(f"{' + '.join(terms)} {dialect.equals} d"), body
            )
            line = dialect.loop("i", "M", False, dialect.loop("j", "N", False, inside))
            waves = f"{abs(per_row)}*M + {abs(per_column)}*N"
        line[0] += " @wave"
        return dialect.loop("d", waves, is_diagonal and per_row < 0, line, 2 if is_diagonal else 0)

    def _cell(self) -> list[str]:
        dialect, graph, here = self._in, self._graph, self._names("i", "j", None)
        first = (
            "0"
            if self._adds_last or not (self._problem.charges_start and self._forward)
            else formulas.charge_call(graph, here)
        )
        is_seed = self._is_start() if self._forward else self._is_finish()
        steps = [line for move in graph.rules.steps for line in self._step(move)]
        if self._bars_cells:
            steps = dialect.block(
                dialect.when.format(dialect.negation + formulas.ban_call(graph, here)), steps
            )
        lines = [*dialect.block(dialect.when.format(is_seed), [self._set("t", first)]), *steps]
        if self._board.blocked_count:
            self._data.append(picture("block", signs(~self._board.free), self._language))
            lines = dialect.block(
                dialect.when.format(dialect.sign.format("block", "i", "j")), lines
            )
        lines.insert(0, self._set("t", "NO_WAY"))
        if self._language == "py" and first == "0" and not self._board.blocked_count:
            lines = [f"t = 0 if {is_seed} else NO_WAY", *steps]
        total = f"t + {formulas.score_call(graph, here)}" if self._adds_last else "t"
        tags = " @add" if self._forward else " @finish @go_down @go_right"
        return [*lines, self._set(self._total("i", "j"), total) + tags]

    def _step(self, move: Move) -> list[str]:
        dialect = self._in
        row, column = ("a", "b") if move.slides else ("i", "j")
        behind = move if self._forward else move.times(-1)
        other = _shifted(row, -behind.down), _shifted(column, -behind.right)
        tests = [
            f"{name} > {by}" if by > 0 else f"{name} < {_shifted(side, by + 1)}"
            for name, side, by in ((row, "M", behind.down), (column, "N", behind.right))
            if by
        ]
        if (stopped := stops(self._board, move)).any():
            name = f"wall_{move.word.rstrip('*')}"
            about = tr("# marks where the move {move} cannot enter.", move=move.word)
            self._data += (
                comment(about, self._language),
                picture(name, signs(stopped), self._language),
            )
            tests.append(dialect.sign.format(name, *((row, column) if self._forward else other)))
        if not move.slides:
            return dialect.block(
                dialect.when.format(dialect.all_of(tests)), self._take(*other, move)
            )
        back = [self._set(name, to) for name, to in zip("ab", other, strict=True) if name != to]
        loop = dialect.block(
            dialect.repeat.format(dialect.all_of(tests)), back + self._take("a", "b", move)
        )
        return [self._set("a", "i"), self._set("b", "j"), *loop]

    def _take(self, row: str, column: str, move: Move) -> list[str]:
        dialect, graph, names = self._in, self._graph, self._names(row, column, move)
        way = self._total(row, column)
        if self._adds_last:
            lines = [self._set("t", f"{self._best}(t, {way})")]
        else:
            way += f" + {formulas.score_call(graph, names)}"
            lines = [self._set("w", way), self._set("t", f"{self._best}(t, w)")]
        tests = [f"{self._total(row, column)} != NO_WAY"] if self._can_fail else []
        if graph.through:
            left, entered = self._ends_of_step(row, column)
            on_a_route = [
                dialect.sign.format("before", *entered),
                dialect.sign.format("after", *left),
            ]
            tests.append(dialect.any_of(on_a_route))
        if graph.rules.forbid and not self._bars_cells:
            tests.append(dialect.negation + formulas.ban_call(graph, names))
        for test in reversed(tests):
            lines = dialect.block(dialect.when.format(test), lines)
        return lines

    def _answer(self) -> list[str]:
        dialect = self._in
        has_answer = sums_of(self._problem)[0] is not None
        lines, shown = self._best_finish() if self._forward else self._best_starts(has_answer)
        if not has_answer:
            nowhere = f"{shown} < NO_WAY / 2" if self._problem.maximize else f"{shown} > NO_WAY / 2"
            nowhere = f"{shown} == NO_WAY" if self._language == "py" else nowhere
            lines += dialect.block(
                dialect.when.format(nowhere), [dialect.say_text.format("no route")]
            )
            lines[-1] += " @trace @answer"
            return lines
        if needs_fractions(self._graph):
            shown = f"shown({shown})" if self._language == "py" else f"rounded({shown}, 6)"
        if self._is_real and self._language == "cpp":
            lines.append("cout.precision(15);")
        return [*lines, dialect.say.format(shown) + " @trace @answer"]

    def _best_finish(self) -> tuple[list[str], str]:
        """The lines that find the answer, and where it then stands."""
        graph = self._graph
        rows, columns = graph.finish_block
        if graph.finish == DEAD_ENDS or graph.through or len(rows) * len(columns) == 1:
            cells = np.argwhere(graph.finishes & graph.ends).tolist()
            totals = [self._total(str(row + 1), str(column + 1)) for row, column in cells] or [
                "NO_WAY"
            ]
            lines = [self._set("t", f"{self._best}(t, {total})") for total in totals[1:]]
            return ([self._set("t", totals[0]), *lines], "t") if lines else ([], totals[0])
        name, side = ("i", "M") if len(rows) > 1 else ("j", "N")
        total = self._total(
            *(("i", str(columns[0] + 1)) if len(rows) > 1 else (str(rows[0] + 1), "j"))
        )
        lines = self._in.loop(name, side, False, [self._set("t", f"{self._best}(t, {total})")])
        return [self._set("t", "NO_WAY"), *lines], "t"

    def _best_starts(self, has_answer: bool) -> tuple[list[str], str]:
        """The same for several runs: each takes the best start that is left."""
        dialect, problem, total = self._in, self._problem, self._total("i", "j")
        if problem.charges_start:
            total += f" + {formulas.charge_call(self._graph, self._names('i', 'j', None))}"
        is_better = dialect.when.format(f"{total} {'>' if problem.maximize else '<'} t")
        take = [self._set("t", total), self._set("a", "i"), self._set("b", "j")]
        tried = dialect.block(dialect.when.format(self._is_start()), dialect.block(is_better, take))
        run = [
            self._set("t", "NO_WAY"),
            *dialect.loop("i", "M", False, dialect.loop("j", "N", False, tried)),
            self._set(self._total("a", "b"), "NO_WAY"),
            *([self._set("w", "w + t")] if has_answer else []),
        ]
        lines = [self._set(name, first) for name, first in zip("abtw", "1100", strict=True)]
        lines += dialect.loop("d", str(problem.rules.runs), False, run)
        return lines, "w" if has_answer else "t"

    def _is_start(self) -> str:
        graph = self._graph
        if graph.rules.start != ANY_CORNER and self._forward and not graph.through:
            return self._at(graph.rules.start, graph.start_block)
        about = tr("Dots: the cells where a route may start.")
        self._data.append(dotted("start", about, graph.starts, self._language))
        return self._in.sign.format("start", "i", "j")

    def _is_finish(self) -> str:
        graph = self._graph
        if graph.finish != DEAD_ENDS and not graph.through:
            return self._at(graph.finish, graph.finish_block)
        about = tr("Dots: the cells where a route may finish.")
        self._data.append(dotted("finish", about, graph.ends, self._language))
        return self._in.sign.format("finish", "i", "j")

    def _at(self, place: Place, block: tuple[range, range]) -> str:
        equals = self._in.equals
        if isinstance(place, tuple):
            return self._in.all_of(
                [f"i {equals} {block[0][0] + 1}", f"j {equals} {block[1][0] + 1}"]
            )
        sides = {"top": "i {} 1", "bottom": "i {} M", "left": "j {} 1", "right": "j {} N"}
        return self._in.all_of([sides[side].format(equals) for side in place.split("-")])

    def _ends_of_step(self, row: str, column: str) -> tuple[tuple[str, str], tuple[str, str]]:
        """The cell left and the cell entered, of which one is the cell being filled."""
        return ((row, column), ("i", "j")) if self._forward else (("i", "j"), (row, column))

    def _names(self, row: str, column: str, move: Move | None) -> dict[str, str]:
        price = partial(self._in.cell.format, "price")
        left, entered = self._ends_of_step(row, column)
        names = {
            "value": price(*entered),
            "previous": price(*left),
            "row": entered[0],
            "column": entered[1],
        }
        if move and move.slides:
            return names | {"right": f"{entered[1]}-{left[1]}", "down": f"{entered[0]}-{left[0]}"}
        return names | ({"right": str(move.right), "down": str(move.down)} if move else {})

    def _total(self, row: str, column: str) -> str:
        return self._in.cell.format("best", row, column)

    def _set(self, name: str, value: str) -> str:
        return self._in.assign.format(name, value)

"""The forward table as a teacher would write it for these very rules, and with nothing more."""

import re
from functools import partial

import numpy as np

from chalkgrid.language import tr
from chalkgrid.solvers.path.problem import PathProblem
from chalkgrid.solvers.path.rules import DEAD_ENDS, Place
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.tabs.frame.listing import Listing, parse_listing
from chalkgrid.tabs.path.listings import formulas
from chalkgrid.tabs.path.listings.data import comment, listed, picture, prices_of, signs, stops
from chalkgrid.tabs.path.listings.dialects import DIALECTS


def forward_listing(problem: PathProblem, language: str) -> Listing:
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
        # Then the cell's score is added once, to the best of its neighbours.
        self._adds_last = (
            self._graph.entry_scores is not None
            and problem.charges_start
            and not (rules.has_formulas and (rules.forbid or self._board.blocked_count))
        )
        self._is_real = rules.has_formulas and not formulas.is_natural(self._graph)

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
        if order.heading == (1, 1):
            inside = dialect.block(dialect.when.format(dialect.all_of(["j >= 0", "j < N"])), body)
            line, waves = dialect.loop("i", "M", False, [self._set("j", "d - i"), *inside]), "M + N"
        else:
            terms = (
                f"{abs(per)}*".removeprefix("1*") + (name if per > 0 else f"({side}-1-{name})")
                for per, name, side in ((per_row, "i", "M"), (per_column, "j", "N"))
            )
            inside = dialect.block(
                dialect.when.format(f"{' + '.join(terms)} {dialect.equals} d"), body
            )
            line = dialect.loop("i", "M", False, dialect.loop("j", "N", False, inside))
            waves = f"{abs(per_row)}*M + {abs(per_column)}*N"
        line[0] += " @wave"
        return dialect.loop("d", waves, False, line)

    def _cell(self) -> list[str]:
        dialect, graph, here = self._in, self._graph, self._names("i", "j", None)
        first = (
            "0"
            if self._adds_last or not self._problem.charges_start
            else formulas.charge_call(graph, here)
        )
        is_start = dialect.all_of(self._at(graph.rules.start, graph.start_block))
        steps = [line for move in graph.rules.steps for line in self._step(move)]
        if graph.barred is not None:
            steps = dialect.block(
                dialect.when.format(dialect.negation + formulas.ban_call(graph, here)), steps
            )
        lines = [*dialect.block(dialect.when.format(is_start), [self._set("t", first)]), *steps]
        if self._board.blocked_count:
            self._data.append(picture("block", signs(~self._board.free), self._language))
            lines = dialect.block(
                dialect.when.format(dialect.sign.format("block", "i", "j")), lines
            )
        lines.insert(0, self._set("t", "NO_WAY"))
        if self._language == "py" and first == "0" and not self._board.blocked_count:
            lines = [f"t = 0 if {is_start} else NO_WAY", *steps]
        total = f"t + {formulas.score_call(graph, here)}" if self._adds_last else "t"
        return [*lines, self._set(self._total("i", "j"), total) + " @add"]

    def _step(self, move: Move) -> list[str]:
        dialect = self._in
        row, column = ("a", "b") if move.slides else ("i", "j")
        tests = [
            f"{name} > {by - 1}" if by > 0 else f"{name} < {side}{by}"
            for name, side, by in ((row, "M", move.down), (column, "N", move.right))
            if by
        ]
        if (stopped := stops(self._board, move)).any():
            name = f"wall_{move.word.rstrip('*')}"
            about = tr("# marks where the move {move} cannot enter.", move=move.word)
            self._data += (
                comment(about, self._language),
                picture(name, signs(stopped), self._language),
            )
            tests.append(dialect.sign.format(name, row, column))
        source = _shifted(row, -move.down), _shifted(column, -move.right)
        if not move.slides:
            return dialect.block(
                dialect.when.format(dialect.all_of(tests)), self._take(*source, move)
            )
        back = [self._set(name, to) for name, to in zip("ab", source, strict=True) if name != to]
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
        if graph.rules.forbid and graph.barred is None:
            return dialect.block(
                dialect.when.format(dialect.negation + formulas.ban_call(graph, names)), lines
            )
        return lines

    def _answer(self) -> list[str]:
        dialect, graph = self._in, self._graph
        cells = np.argwhere(graph.finishes).tolist()
        rows, columns = graph.finish_block
        if graph.finish == DEAD_ENDS or len(rows) * len(columns) == 1:
            totals = [self._total(str(row), str(column)) for row, column in cells] or ["NO_WAY"]
            lines = [self._set("t", f"{self._best}(t, {total})") for total in totals[1:]]
            lines.insert(0, self._set("t", totals[0]))
        else:
            name, side = ("i", "M") if len(rows) > 1 else ("j", "N")
            total = self._total(*(("i", str(columns[0])) if len(rows) > 1 else (str(rows[0]), "j")))
            lines = dialect.loop(name, side, False, [self._set("t", f"{self._best}(t, {total})")])
            lines.insert(0, self._set("t", "NO_WAY"))
        shown = "t"
        if len(lines) == 1:
            lines, shown = [], totals[0]
        if not (graph.ends & graph.reachable).any():
            nowhere = f"{shown} < NO_WAY / 2" if self._problem.maximize else f"{shown} > NO_WAY / 2"
            nowhere = f"{shown} == NO_WAY" if self._language == "py" else nowhere
            lines += dialect.block(
                dialect.when.format(nowhere), [dialect.say_text.format("no route")]
            )
            lines[-1] += " @trace @answer"
            return lines
        if self._is_real and self._language == "py":
            shown = f"round({shown}, 6)"
        elif self._is_real:
            lines.append("cout.precision(12);")
        return [*lines, dialect.say.format(shown) + " @trace @answer"]

    def _at(self, place: Place, block: tuple[range, range]) -> list[str]:
        equals = self._in.equals
        if isinstance(place, tuple):
            return [f"{name} {equals} {lines[0]}" for name, lines in zip("ij", block, strict=True)]
        sides = {"top": "i {} 0", "bottom": "i {} M-1", "left": "j {} 0", "right": "j {} N-1"}
        return [sides[side].format(equals) for side in place.split("-")]

    def _names(self, row: str, column: str, move: Move | None) -> dict[str, str]:
        price = partial(self._in.cell.format, "price")
        names = {
            "value": price("i", "j"),
            "previous": price(row, column),
            "row": "i+1",
            "column": "j+1",
        }
        if move and move.slides:
            return names | {"right": "j-b", "down": "i-a"}
        return names | ({"right": str(move.right), "down": str(move.down)} if move else {})

    def _total(self, row: str, column: str) -> str:
        return self._in.cell.format("best", row, column)

    def _set(self, name: str, value: str) -> str:
        return self._in.assign.format(name, value)

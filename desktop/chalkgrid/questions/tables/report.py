"""A judgement as a verdict, in words and as JSON."""

from collections.abc import Iterator
from math import isnan

from chalkgrid.language import tr, tr_noop
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.asked import AskedValue
from chalkgrid.questions.tables.check import TableCheck
from chalkgrid.questions.tables.judgement import Judgement
from chalkgrid.questions.tables.trials import Counterexample
from chalkgrid.questions.tables.words import CellNames
from chalkgrid.questions.tables.written import WrittenAnswer
from chalkgrid.questions.verdict import RIGHT, Reason, Verdict, standing_words
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name

_SHOWN = {
    "max": tr_noop("The maximum is right."),
    "min": tr_noop("The minimum is right."),
    "count": tr_noop("The number of routes is right."),
}
_MISSING = {
    "max": tr_noop("The maximum is not shown."),
    "min": tr_noop("The minimum is not shown."),
    "count": tr_noop("The number of routes is not shown."),
}
_MISWRITTEN = {
    "max": tr_noop("The maximum is given as {found} ({place}), but it is {expected}."),
    "min": tr_noop("The minimum is given as {found} ({place}), but it is {expected}."),
    "count": tr_noop("The number of routes is given as {found} ({place}), but it is {expected}."),
}
_MIXED_UP = {
    "max": tr_noop("{table} is headed as the maximum, but it finds the minimum."),
    "min": tr_noop("{table} is headed as the minimum, but it finds the maximum."),
}


def table_verdict(check: TableCheck, name: CellNames) -> Verdict:
    """Of one table by itself."""
    answer = words.plain(check.shown)
    if check.is_right:
        return RIGHT._replace(answer=answer)
    told = f"{words.summary(check, name)} {words.luck(check)}".strip()
    verdict = Verdict("wrong" if check.is_wrong else "partial", 0, "", told, answer=answer)
    if first := check.first_wrong:
        return verdict._replace(reason=first.reason, cell=first.cell, place=name(first.cell))
    return verdict


class WorkReport:
    def __init__(self, judgement: Judgement, board_names: CellNames | None = None) -> None:
        """Cells go by their names on a sheet, unless there is none and the board has its own."""
        self.judgement, self._board_names = judgement, board_names

    def title(self, table: TableCheck) -> str:
        return words.range_of(table)

    def names(self, table: TableCheck) -> CellNames:
        is_on_sheet = table.working.name or table.working.is_sheet
        return (None if is_on_sheet else self._board_names) or words.sheet_names(table)

    def origin(self, table: TableCheck, cell: Cell) -> dict[str, object]:
        """Where a cell got its number, for the JSON."""
        return {"sheet_cell": self.names(table)(cell), "formula": table.formula(cell) or None}

    def origin_in_words(self, table: TableCheck, cell: Cell) -> str:
        return words.formula_at(table, cell)

    def place(self, written: WrittenAnswer) -> str:
        return cell_name(written.cell)

    def verdict(self) -> Verdict:
        """Of the whole work."""
        judgement, standing = self.judgement, self.judgement.standing
        verdict = Verdict(standing, judgement.score, told=self.told())
        if standing in ("wrong", "partial"):
            faults = (each for each in self._faults(judgement) if each.standing == standing)
            return next(faults, verdict)._replace(
                score=verdict.score, told=verdict.told, answer=None
            )
        is_lucky = verdict.is_right and judgement.failures
        return verdict._replace(reason="luck") if is_lucky else verdict

    def grade(self, value: AskedValue) -> Verdict:
        """Of one thing that is asked."""
        judgement = self.judgement
        is_open = judgement.under_them or (
            judgement.standing == "look" and value.standing != "right"
        )
        if is_open:
            wrong = judgement.standing == "wrong"
            whole = self.verdict() if wrong else Verdict("look", None, told=self.told())
            return whole._replace(answer=words.plain(self._shown(value)))
        return self._of_value(value)

    def reasons(self) -> set[Reason]:
        """Of the mistakes that the work is marked down for."""
        faults = () if self.judgement.standing == "look" else self._faults(self.judgement)
        return {each.reason for each in faults} - {"", "missing"}

    def told(self) -> str:
        """Why the work has its verdict, in a sentence or two."""
        judgement = self.judgement
        if judgement.is_cut_short and not judgement.wrong_tables:
            return tr("The program broke off before it printed the answer.")
        if (rules := judgement.other_rules) and (other := judgement.under_them):
            condition = rules.condition()
            faults = " ".join(each.told for each in self._faults(other))
            if judgement.fit:
                return (tr("Right, {condition}.", condition=condition) + " " + faults).strip()
            if judgement.standing == "wrong":
                return tr("Wrong, even {condition}.", condition=condition) + " " + faults
            return tr("The tables are right {condition}.", condition=condition) + " " + faults
        if judgement.wrong_tables:
            return next(self._faults(judgement)).told
        if judgement.doubts:
            return tr(
                "{table} does not follow these rules, nor any others that Chalkgrid knows.",
                table=self._full_title(judgement.doubts[0]),
            )
        if work := judgement.refused_work:
            return words.about_refusal(work)
        if not judgement.tables:
            return tr("No table of working was found for this board under these rules.")
        said = [self._of_value(each).told for each in judgement.answers]
        if not judgement.has_working:
            return " ".join(
                [tr("The work has only a table of something that was not asked."), *said]
            )
        said += (words.only_here(each, self.names(each.table)) for each in judgement.failures[:1])
        return " ".join(filter(None, dict.fromkeys(said)))

    def lines(self) -> Iterator[str]:
        """One for each table, and the verdict."""
        judgement = self.judgement
        for table in judgement.tables:
            first = table.first_wrong
            parts = (
                words.convention_of(table.convention),
                words.summary(table, self.names(table)),
                words.luck(table),
                self.origin_in_words(table, first.cell) if first else "",
            )
            said = " ".join(filter(None, parts)) if table.is_sure else self.about_doubt(table)
            yield f"{self._full_title(table)}: {said}"
        verdict = tr("Verdict: {standing}.", standing=standing_words(judgement.standing))
        yield verdict if judgement.wrong_tables else f"{verdict} {self.told()}"

    def about_doubt(self, table: TableCheck) -> str:
        if table in self.judgement.excused:
            return tr("This table is not needed for the answer.")
        if self.judgement.under_them:
            return tr("This table follows other rules.")
        return words.summary(table, self.names(table))

    def data(self) -> dict[str, object]:
        judgement, fit = self.judgement, self.judgement.fit
        return {
            "tables": [self._table_data(each) for each in judgement.tables if each.is_sure],
            "unsure": [self.title(each) for each in judgement.tables if not each.is_sure],
            "answers": [
                {
                    "kind": each.kind,
                    "expected": words.plain(each.shown) if each.includes_start else each.expected,
                    "shown": words.plain(self._shown(each)),
                }
                for each in judgement.answers
            ],
            "fits": fit and [word for n, text in fit.flags.items() for word in (f"--{n}", text)],
        }

    def _shown(self, value: AskedValue) -> float:
        """Under other rules the pupil's answer may stand in another cell."""
        answers = self.judgement.under_them.answers if self.judgement.under_them else ()
        return next((each for each in answers if each.kind == value.kind), value).shown

    def _faults(self, judgement: Judgement) -> Iterator[Verdict]:
        if judgement.under_them:
            yield from self._faults(judgement.under_them)
            return
        yield from (table_verdict(each, self.names(each)) for each in judgement.wrong_tables)
        for value in judgement.answers:
            if value.standing != "right" and not (value.table and value.table.is_wrong):
                yield self._of_value(value)

    def _of_value(self, value: AskedValue) -> Verdict:
        kind, table, written = value.kind, value.table, value.written
        score = {"right": 1, "look": None}.get(value.standing, 0)
        verdict = Verdict(value.standing, score, value.reason, answer=words.plain(value.shown))
        expected = "—" if value.expected is None else words.figure(float(value.expected))
        numbers = {"found": words.figure(value.shown), "expected": expected}
        if value.standing == "right":
            remark = " " + tr("It includes the start cell.") if value.includes_start else ""
            return verdict._replace(told=tr(_SHOWN[kind]) + remark)
        if value.reason == "missing":
            return verdict._replace(told=tr(_MISSING[kind]))
        if table and value.reason == "opposite":
            return verdict._replace(told=tr(_MIXED_UP[kind], table=self._full_title(table)))
        if table and (table.is_wrong or value.reason == "empty"):
            return table_verdict(table, self.names(table))._replace(answer=verdict.answer)
        if written:
            numbers["found"] = (
                written.working.text(written.cell) if isnan(value.shown) else numbers["found"]
            )
            if not written.is_sure:
                said = tr(
                    "If {found} ({place}) is meant as an answer, it should be {expected}.",
                    place=self.place(written),
                    **numbers,
                )
                return verdict._replace(told=said)
            place = self.place(written)
            return verdict._replace(told=tr(_MISWRITTEN[kind], place=place, **numbers), place=place)
        if value.reason == "start":
            said = tr("The start cell is not counted: {found} instead of {expected}.", **numbers)
        else:
            said = tr(
                "The table gives {found}, but under these rules the answer is {expected}.",
                **numbers,
            )
        return verdict._replace(told=said)

    def _full_title(self, table: TableCheck) -> str:
        return (f"{table.working.name}!" if table.working.name else "") + self.title(table)

    def _table_data(self, table: TableCheck) -> dict[str, object]:
        wrong: dict[str, object] | None = None
        failure = self.judgement.failure_of(table)
        if first := table.first_wrong:
            wrong = {
                "cell": [first.cell[0] + 1, first.cell[1] + 1],
                "found": words.plain(first.found),
                "expected": words.plain(first.expected),
                "reason": first.reason,
                **self.origin(table, first.cell),
            }
        return {
            "name": self.title(table),
            "kind": table.convention.kind,
            "right": table.is_right,
            "first_wrong": wrong,
            "forward": table.convention.forward,
            "own_price": table.convention.own_price,
            "lucky": table.is_lucky or failure is not None,
            "fails_on": failure and self._failure_data(failure),
            "sheet": table.working.name or None,
        }

    def _failure_data(self, failure: Counterexample) -> dict[str, object]:
        tried, cell, (rows, columns) = failure.tried, failure.cell, failure.area
        return {
            "corner": [rows[0] + 1, columns[0] + 1],
            "prices": [[words.plain(failure.prices.item(r, c)) for c in columns] for r in rows],
            "cell": [cell[0] + 1, cell[1] + 1],
            "found": words.plain(tried.table.item(cell)),
            "expected": words.plain(tried.convention.expected.item(cell)),
            "reason": failure.reason,
            **self.origin(failure.table, cell),
        }

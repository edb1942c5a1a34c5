"""The runs of the sheet in words."""

from collections.abc import Iterable, Sequence
from typing import Any

from chalkgrid.files.tables.formulas import cells_read, localized
from chalkgrid.language import tr, tr_noop
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.questions.question import Question, Unknown, ask_number
from chalkgrid.questions.tables import words
from chalkgrid.questions.tables.examiner import Examiner
from chalkgrid.questions.tables.method import SheetStage
from chalkgrid.questions.tables.sheet import NothingToPlay, Played, SheetState, Written
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.shared.judging.working import table_top
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.solvers.shared.squares import cell_name
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result

_MAX_NAMED = 3
_OPENINGS = {
    "max": tr_noop(
        "The prices are in {prices}. In {table} we will work out the largest sum for each cell."
    ),
    "min": tr_noop(
        "The prices are in {prices}. In {table} we will work out the smallest sum for each cell."
    ),
    "count": tr_noop(
        "The board is in {prices}, with 1 for a free square. In {table} we will count the paths "
        "to each square."
    ),
}
_CHOICES = {
    "max": tr_noop("{cell} has a choice of {sources}, and takes the larger sum: {formula}"),
    "min": tr_noop("{cell} has a choice of {sources}, and takes the smaller sum: {formula}"),
    "count": tr_noop("{cell} adds up the paths to {sources}: {formula}"),
}
_ANSWERS = {
    "max": tr_noop("Maximum {answer}"),
    "min": tr_noop("Minimum {answer}"),
    "count": tr_noop("Number of paths: {answer}"),
}
_TITLES = {
    "first": tr_noop("The first cell"),
    "write": tr_noop("One formula"),
    "fill": tr_noop("Filling the formula"),
    "rest": tr_noop("The other cells"),
    "correct": tr_noop("Correcting the formulas"),
    "finish": tr_noop("The finishes"),
    "opposite": tr_noop("The other extreme"),
}


def named(cells: Iterable[Cell]) -> str:
    ranges = words.ranges_of(cells)
    return ", ".join(ranges[:_MAX_NAMED]) + (", …" if len(ranges) > _MAX_NAMED else "")


class SheetNarrator(Narrator[Any]):
    listing = ""

    def __init__(
        self, examiner: Examiner[Any], problem: Any, at_rest: Narrator[Any] | None
    ) -> None:
        """`at_rest` speaks of a pupil's table before its run."""
        self._examiner, self._problem, self._at_rest = examiner, problem, at_rest

    def hint(self) -> str:
        if self._problem.sheet == "method":
            return tr("Space shows the method step by step. Click a cell to see its formula.")
        return tr("Type = and click cells. Drag a cell's corner to fill. Space runs your formulas.")

    def sentence(self, moment: Moment[Any]) -> str:
        state: SheetState = moment.state
        if isinstance(state.step, Written):
            return _about_stage(state.step.stage, state)
        if isinstance(state.step, Played):
            return _about_wave(state.step)
        if self._at_rest:
            return self._at_rest.sentence(moment)
        if self._problem.sheet != "method" or isinstance(state.step, NothingToPlay):
            return ""
        rows, columns = self._examiner.terrain(self._problem).shape
        prices, table = (
            f"{cell_name((top, 0))}:{cell_name((top + rows - 1, columns - 1))}"
            for top in (0, table_top(rows))
        )
        kind = self._examiner.first_kind(self._problem)
        return tr(_OPENINGS[kind], prices=prices, table=table)

    def result(self, moment: Moment[Any]) -> Result:
        state: SheetState = moment.state
        step = state.step
        if isinstance(step, Written):
            if step.line != "answer":
                return Result(tr(_TITLES[step.line]), _answers(state))
            return Result(_answers(state) or tr("No route"))
        if isinstance(step, Played):
            is_over = moment.status == Status.FINISHED
            if step.line == "right" and is_over and self._at_rest:
                return self._at_rest.result(moment)
            return _result_of(step)
        return self._at_rest.result(moment) if self._at_rest else Result(tr("The sheet"))

    def counters(self, state: SheetState, pointed: Cell | None) -> Sequence[str]:
        return self._at_rest.counters(state, pointed) if self._at_rest and not state.step else ()

    def variables(self, state: SheetState) -> Figures:
        return ()

    def questions(self, before: SheetState, after: SheetState) -> Sequence[Question]:
        step = after.step
        if not (isinstance(step, Written) and step.line in ("first", "write", "correct", "answer")):
            return ()
        place = step.stage.cell
        formula = localized(step.stage.written.get(place, ""))
        if not formula or (value := words.plain(after.work.numbers.item(place))) is None:
            return ()
        asked = tr(
            "{cell} gets the formula {formula}. What will it show?",
            cell=cell_name(place),
            formula=formula,
        )
        advice = tr("Find each cell that the formula names, and work it out again.")
        highlights = [] if step.line == "answer" else [Highlight(step.cell, "current")]
        return [ask_number(asked, Unknown(value, advice), *highlights)]


def _answers(state: SheetState) -> str:
    found = [(kind, words.shown_text(text)) for kind, text in state.answers.items() if text]
    if len(found) == 2:
        return tr("Maximum {max}, minimum {min}", **dict(found))
    return "".join(tr(_ANSWERS[kind], answer=answer) for kind, answer in found)


def _about_stage(stage: SheetStage, state: SheetState) -> str:
    method, formula = stage.method, stage.written.get(stage.cell, "")
    sources = sorted(cells_read(formula) & {*method.plain, *method.exact})
    lost = cells_read(method.plain.get(stage.cell, "")) - cells_read(formula)
    return tr(
        _template(stage, len(sources), bool(lost)),
        cell=cell_name(stage.cell),
        cells=named(stage.written),
        formula=localized(formula),
        sources=named(sources),
        lost=named(lost),
        value=words.shown_text(state.work.text(stage.cell)),
    )


def _template(stage: SheetStage, sources: int, has_lost: bool) -> str:
    method, is_written = stage.method, bool(stage.written.get(stage.cell))
    match stage.action:
        case "first":
            return tr_noop("The table begins at {cell}, which needs no neighbour: {formula}")
        case "write" if sources == 1:
            return tr_noop("{cell} has only one neighbour to go by, {sources}: {formula}")
        case "write":
            return _CHOICES[method.kind]
        case "fill" if any(method.exact.get(c) != text for c, text in stage.written.items()):
            return tr_noop("We fill the formula over {cells}, with no thought of obstacles as yet.")
        case "fill":
            return tr_noop("We fill the formula over {cells}. Its references move along with it.")
        case "rest":
            return tr_noop("Each of the other cells gets a formula of its own, such as {formula}")
        case "correct" if not is_written:
            return tr_noop("No route passes through {cells}, so we clear the formula there.")
        case "correct" if has_lost:
            return tr_noop("{cell} cannot use {lost}, so we correct {cells}: {formula}")
        case "correct":
            return tr_noop("The rules call for another formula in {cells}: {formula}")
        case "finish" if method.forward:
            return tr_noop("A route may end in {cell}, with the sum {value}.")
        case "finish":
            return tr_noop("A route may begin in {cell}, and goes on to collect {value}.")
        case "opposite":
            return tr_noop("For the other extreme we swap MAX and MIN in all the formulas.")
    if not is_written:
        return tr_noop("No route comes to a finish, so there is no answer.")
    return tr_noop("The answer is taken from the ends of the routes: {formula}")


def _about_wave(step: Played) -> str:
    table = step.table.on_sheet()
    name = words.sheet_names(table)
    if step.failure:
        return words.about_failure(step.failure, name)
    if step.line == "mistake":
        return words.about_cell(table, step.cell, name)
    if step.line == "right":
        return words.summary(table, name)
    formula = localized(table.formula(step.cell))
    said = tr_noop("This wave is right. In {cell}, {formula} gives {value}.")
    if not formula:
        said = tr_noop("This wave is right. {cell} has the number {value}.")
    return tr(said, cell=name(step.cell), formula=formula, value=words.content(table, step.cell))


def _result_of(step: Played) -> Result:
    table = step.table.on_sheet()
    cell = words.sheet_names(table)(step.cell)
    if step.line == "wave":
        return Result(tr("Wave {wave} of {waves}", wave=step.wave, waves=int(step.waves.max())))
    if step.line == "right":
        return Result(tr("The table is right"))
    if step.line == "failure":
        return Result(tr("Right only on these prices"), warning=True)
    if table.empty[step.cell] and not table.is_wrong:
        return Result(tr("Right so far"))
    return Result(tr("The first mistake is in {cell}", cell=cell), words.luck(table), True)

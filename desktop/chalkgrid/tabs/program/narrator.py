"""A recorded run in words."""

from collections.abc import Sequence

from chalkgrid.errors import excerpt
from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import whole
from chalkgrid.language.spacing import unbroken
from chalkgrid.playback.moment import Moment
from chalkgrid.questions.question import Question
from chalkgrid.solvers.program.calls import Calls, CallStep
from chalkgrid.solvers.program.problem import Ending, Outcome, Program, ProgramState
from chalkgrid.solvers.program.table import GONE, Read, TracedTable, Write
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result
from chalkgrid.tabs.frame.programs import why_ended
from chalkgrid.tabs.program import listing, words
from chalkgrid.tabs.program.predict import next_value
from chalkgrid.tabs.program.view import ProgramView

_MAX_NAMED = 4
_MAX_SUMMED_UP = 2
_LONGEST_HEADLINE = 60
_LONGEST_LIST = 100


class ProgramNarrator(Narrator[ProgramState]):
    def __init__(self, program: Program, view: ProgramView, masked: bool) -> None:
        self.listing = ""
        self._program, self._view, self._masked = program, view, masked

    def hint(self) -> str:
        if self._program.calls:
            return tr("Space plays the run. A click on a call goes to the moment when it was made.")
        if self._program.outcome:
            return tr(
                "Space plays the run. A click on a cell goes to the moment when it was written."
            )
        return tr("Ctrl+Enter runs it. Open or drop your own .py file, or choose an example.")

    def sentence(self, moment: Moment[ProgramState]) -> str:
        outcome, table, step = self._program.outcome, self._program.table, moment.state.step
        if outcome is None:
            return tr("Nothing runs until you press Run. The steps appear when the program ends.")
        if isinstance(step, Write) and table:
            return self._about(outcome, table, step)
        if isinstance(step, CallStep):
            return self._about_call(outcome, step)
        if step is None and self._program.calls:
            return tr("No call has been made yet.")
        if step is None and table:
            return tr("The table {name}, before the program writes to it.", name=table.name)
        slips = (words.slip_sentence(slip, outcome.tables) for slip in outcome.slips)
        functions, is_whole = outcome.calls.functions, not outcome.recording.is_full
        recursions = (words.recursion_sentence(f, is_whole) for f in functions[:_MAX_SUMMED_UP])
        ending = " ".join([tr("The program has come to its end."), *recursions])
        return why_ended(outcome.recording) or next(slips, ending)

    def result(self, moment: Moment[ProgramState]) -> Result:
        outcome, step = self._program.outcome, moment.state.step
        if outcome is None:
            return Result(tr("No steps yet"))
        recording = outcome.recording
        slips = [
            words.slip_sentence(s, outcome.tables)
            for s in outcome.slips
            if s.time <= moment.state.time
        ]
        if not isinstance(step, Ending):
            so_far = tr("Step {number}", number=whole(moment.position))
            if calls := self._program.calls:
                so_far = ", ".join(_call_counters(calls, moment.state.time))
            return Result(so_far, " ".join(slips[:2]))
        if recording.error:
            return Result(
                tr("An error on line {line}", line=recording.error.line), " ".join(slips[:2]), True
            )
        if ended := why_ended(recording):
            return Result(tr("Stopped"), ended, True)
        earlier, _, last = (
            recording.printed[-1000:].decode(errors="replace").strip().rpartition("\n")
        )
        printed = (
            tr("Printed: {text}", text=excerpt(last, _LONGEST_HEADLINE))
            if last
            else tr("Nothing was printed")
        )
        left_out = words.left_out(outcome) if self._program.table or self._program.calls else ""
        more = tr("That is the last line; Input and output has them all.") if earlier else ""
        return Result(printed, " ".join([*slips[:2], left_out]).strip() or more)

    def counters(self, state: ProgramState, pointed: Cell | None) -> Sequence[str]:
        if calls := self._program.calls:
            if isinstance(step := state.step, CallStep):
                return (tr("depth {depth}", depth=whole(calls.by_number[step.call].depth)),)
            return _call_counters(calls, state.time) if step else ()
        if (table := self._program.table) is None:
            return ()
        done = table.position(state.time)
        return trn("{n} write", "{n} writes", done), trn(
            "{n} to go", "{n} to go", len(table.writes) - done
        )

    def variables(self, state: ProgramState) -> Figures:
        return listing.variables(self._program, state)

    def questions(self, before: ProgramState, after: ProgramState) -> Sequence[Question]:
        return next_value(self._program, self._view, after)

    def _about(self, outcome: Outcome, table: TracedTable, write: Write) -> str:
        at = table.position(write.time)
        since = table.writes[at - 2].time if at > 1 else -1
        slips = [
            words.slip_sentence(s, outcome.tables)
            for s in outcome.slips
            if since < s.time <= write.time
        ]
        if write.key is None:
            said = trn(
                "{n} cell of {name} changes.",
                "{n} cells of {name} change.",
                len(write.keys),
                name=table.name,
            )
        elif write.value is GONE:
            said = tr("{cell} is removed.", cell=words.cell_name(table, write.key))
        else:
            value = "?" if self._masked and write is table.writes[-1] else words.shown(write.value)
            said = f"{words.cell_name(table, write.key)} = {value}"
            listed = self._listed(outcome, write.reads)
            said = (
                tr("{write}, after reading {reads}.", write=said, reads=listed)
                if listed
                else said + "."
            )
        return " ".join([said, *slips[:1]])

    def _about_call(self, outcome: Outcome, step: CallStep) -> str:
        calls = outcome.calls
        call = calls.by_number[step.call]
        name, result = words.call_name(calls, call), words.call_result(call, self._masked)
        if step.time != call.ended:
            if call.kind:
                return tr("{call} is called again with the same arguments.", call=name)
            return tr("{call} is called.", call=name)
        if call.error:
            return tr("{call} is cut short by {error}.", call=name, error=call.error)
        if call.kind == "hit":
            return tr("{call} = {value} comes from memory.", call=name, value=result or "None")
        if call.result is None:
            return tr("{call} ends.", call=name)
        said = tr("{call} returns {value}", call=name, value=result)
        listed = self._listed(outcome, [Read(*read) for read in call.context[1]])
        return (
            tr("{write}, after reading {reads}.", write=said, reads=listed)
            if listed
            else said + "."
        )

    def _listed(self, outcome: Outcome, reads: Sequence[Read]) -> str:
        """The last few."""
        texts = list(dict.fromkeys(self._read(outcome, read) for read in reads))
        kept = texts[-_MAX_NAMED:]
        while len(kept) > 1 and sum(map(len, kept)) > _LONGEST_LIST:
            del kept[0]
        return ("…, " if len(kept) < len(texts) else "") + ", ".join(kept)

    def _read(self, outcome: Outcome, read: Read) -> str:
        name, assembly = outcome.recording.sites[read.site].name, outcome.assembly
        if read.box is None:
            cell = words.call_name(outcome.calls, outcome.calls.by_number[read.key])
        elif assembly.is_row(read.box):
            name = assembly.name_of(read.box) or name
            cell = words.subscript(name, assembly.key_of(read.box, read.key))
        else:
            cell = words.subscript(name, read.key if type(read.key) is tuple else (read.key,))
        return unbroken(f"{cell} = {words.shown(read.value)}")


def _call_counters(calls: Calls, time: float) -> Sequence[str]:
    return (
        trn("{n} call", "{n} calls", calls.made_by(time)),
        trn("{n} repeat", "{n} repeats", calls.repeats_by(time)),
    )

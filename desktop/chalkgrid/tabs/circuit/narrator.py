"""A circuit's run in words."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import isinf
from typing import TypeGuard

from chalkgrid.language import tr, trn
from chalkgrid.language.spacing import breakable
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.questions.question import Question
from chalkgrid.solvers.circuit.kinds import LOGIC, SOURCES, STORES, TRANSISTORS, Trait
from chalkgrid.solvers.circuit.methods import nodal
from chalkgrid.solvers.circuit.methods.choice import method_of
from chalkgrid.solvers.circuit.methods.reduction import Collapse
from chalkgrid.solvers.circuit.methods.walk import Visit
from chalkgrid.solvers.circuit.methods.working import Done, MethodState, OhmsLaw, Stop
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.network.traces import trace_value
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import chosen
from chalkgrid.solvers.circuit.runs import CircuitState, is_solved_as_in_a_textbook
from chalkgrid.solvers.circuit.solution.loops import JunctionRule, LoopRule, MeshRule
from chalkgrid.solvers.circuit.solution.steps import Answered, Derive, Statement
from chalkgrid.solvers.circuit.steady.resistance import resistance_between
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.stream import Halt, Tick
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit import listing
from chalkgrid.tabs.circuit.drawing.plot import direction
from chalkgrid.tabs.circuit.looks import kinds_where
from chalkgrid.tabs.circuit.predict import questions_before
from chalkgrid.tabs.circuit.tools import TOOLS
from chalkgrid.tabs.circuit.view import CircuitView, trace_name, unit_of
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.derivations import answers
from chalkgrid.tabs.circuit.words.doings import settled_doings
from chalkgrid.tabs.circuit.words.moments import has_offset, moment_sentence, offset_remark
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import figures, heat_figure
from chalkgrid.tabs.circuit.words.sought import listed, sought_title
from chalkgrid.tabs.circuit.words.steps import Teller
from chalkgrid.tabs.circuit.words.units import quantity, reading
from chalkgrid.tabs.frame.narrator import Figures, Narrator, Result

_GAP = "\N{EM SPACE}"
_LIMITS_OF_METHODS = (
    "branch",
    "bridge",
    "diode",
    "many-sources",
    "joint",
    "unseen",
    "many-loops",
    "bare-loop",
)


class CircuitNarrator(Narrator[CircuitState]):
    def __init__(self, circuit: Circuit, view: CircuitView) -> None:
        self.listing, self._method = listing.name_of(circuit), method_of(circuit)
        self._teller, self._is_textbook = Teller(circuit), is_solved_as_in_a_textbook(circuit)
        self._circuit = circuit
        self._view = view.on(circuit)
        self._probes = self._view.probes
        self._result: tuple[Solution, Result] | None = None
        self._probed_ohms: dict[object, float] = {}

    def hint(self) -> str:
        if hint := TOOLS[self._view.tool].hint:
            return hint
        if self._view.tip:
            return tr(self._view.tip)
        if self._circuit.analysis() == "transient":
            if has_offset(self._circuit):
                return offset_remark()
            return tr("Space plays it in time. Click a part to trace it, or a switch to flip it.")
        if self._circuit.names and not self._circuit.loose_ends():
            return tr("Press Play for the solution, step by step. Find chooses what is asked.")
        return tr("Drag a part to move it, or drag from its end to draw a wire.")

    def sentence(self, moment: Moment[CircuitState]) -> str:
        state = moment.state
        if isinstance(state, Recording):
            return moment_sentence(state)
        if state.step is None:
            return self._task()
        if isinstance(state.step, Done):
            return self._conclusion(state)
        return self._teller.sentence(state.step)

    def _task(self) -> str:
        if sought := chosen(self._circuit):
            titles = listed([sought_title(self._circuit, each) for each in sought])
            return tr("Find: {quantities}.", quantities=titles)
        if self._is_textbook:
            return tr("First write down what is given and what is to be found.")
        if self._circuit.analysis() == "alternating":
            return tr("Find the impedance of the circuit and the RMS current in each part.")
        task = tr("Find the resistance of the circuit and the current in each part.")
        if len(self._circuit.cells_of(*SOURCES)) > 1 or self._method in ("kirchhoff", "mesh"):
            task = tr("Find the current in each branch.")
        return task

    def _is_answer(self, step: object) -> TypeGuard[Answered]:
        """Whether the answers are the news: they were chosen, or only capacitors are charged."""
        if not isinstance(step, Answered) or step.solution is None or step.solution.faults:
            return False
        is_charged = any(value for sought, value in step.answers if sought.letter == "q")
        return bool(chosen(self._circuit)) or (is_charged and step.solution.state == "open")

    def _conclusion(self, state: MethodState) -> str:
        solution, stop = state.solution, state.last(Stop)
        if solution is None:
            return self._teller.why_stopped(stop) if stop else ""
        if isinstance(done := state.step, Done) and done.time is not None:
            shown = tr(
                "This is the moment {time} after switching on.", time=quantity(done.time, "s")
            )
            late = results.not_settled(self._circuit, done.unsettled) if done.unsettled else ""
            if done.unsettled and done.unsettled.period:
                return f"{late} {results.trouble(solution) or ''}".strip()
            return f"{shown} {results.trouble(solution) or late}".strip()
        if self._is_answer(state.step):
            warning = results.trouble(solution) if solution.state != "open" else None
            return warning or f"{self._teller.sentence(state.step)}."
        if trouble := results.trouble(solution):
            return trouble
        if results.is_blocked(solution) and self._circuit.cells_with(Trait.CAPACITIVE):
            return tr("Nothing changes any more, and only the diodes' tiny leak flows.")
        if results.is_blocked(solution) and not self._circuit.cells_of(*TRANSISTORS, *LOGIC):
            return tr("A diode blocks the way: only its tiny leak flows.")
        if solution.is_alternating:
            return tr("The steady state: each cell shows its RMS current.")
        for battery in self._circuit.cells_with(Trait.CONSTANT_EMF):
            if results.is_charged(solution, battery):
                return results.charging(solution, battery)
        if told := settled_doings(solution):
            return " ".join(told)
        if stop and stop.reason in _LIMITS_OF_METHODS:
            why = self._teller.why_stopped(stop)
            return tr("{why} These currents come from nodal analysis.", why=why)
        if not solution.arm_amps.any():
            return tr("The circuit is closed, but its voltages balance and no current flows.")
        return tr(
            "The currents are written on the board. Click a part, or point at it, for its "
            "U, I, R and P."
        )

    def result(self, moment: Moment[CircuitState]) -> Result:
        state = moment.state
        if not self._circuit.parts:
            return Result(tr("Draw a circuit"))
        if isinstance(state.step, Halt) or (isinstance(state.step, Done) and not state.solution):
            return Result(tr("No answer"), warning=True)
        if solution := state.solution:
            if self._result is None or self._result[0] is not solution:
                time = state.tick.time if isinstance(state, Recording) and state.tick else None
                self._result = solution, self._solved(solution, time, state)
            result = self._result[1]
        else:
            result = self._so_far(state)
        result = result._replace(headline=breakable(result.headline))
        if moment.status == Status.INTERRUPTED:
            return result._replace(detail=tr("Interrupted"))
        return result

    def _so_far(self, state: CircuitState) -> Result:
        if isinstance(state, MethodState):
            statement = state.last(Statement)
            if sought := statement.sought if statement else chosen(self._circuit):
                names = WrittenNames(self._circuit)
                return Result(_GAP.join(f"{names.sought(each)} = ?" for each in sought[:3]))
            if self._is_textbook and not isinstance(state.step, Stop):
                return Result(tr("What is to be found?"))
            if law := state.last(OhmsLaw):
                letters = "R + r" if law.inner else "R"
                return Result(
                    f"{letters} = {quantity(law.ohms, 'Ω')}{_GAP}I = {quantity(abs(law.amps), 'A')}"
                )
            if isinstance(state.step, Stop):
                return Result(tr("This method stops"), warning=True)
            if visit := state.last(Visit):
                return Result(tr("{ohms} so far", ohms=quantity(visit.ohms, "Ω")))
        return Result(tr("What is the current?"))

    def _solved(self, solution: Solution, time: float | None, state: CircuitState) -> Result:
        names, step = WrittenNames(self._circuit), state.step
        lines = results.headline(solution, names, step.time if isinstance(step, Done) else time)
        if self._is_answer(step):
            lines = answers(step, names)
        is_traced = self._view.traces and not self._circuit.cells_with(Trait.BOOLEAN)
        if time is not None and not solution.faults and is_traced:
            # While a capacitor discharges, the source's current is not the news.
            trace = self._view.traces[0]
            number = trace_value(solution, trace)
            if number and isinstance(state, Recording):
                number *= direction(state, trace)
            if isinstance(step, Tick) and step.is_surge and trace.quantity == "current":
                number = None
            is_faint = 0 < abs(number or 0) < results.least_of(solution, trace)
            value = reading(0 if is_faint else number, unit_of(trace), 3)
            lines[1:] = [f"{trace_name(names, trace)} {'≈' if is_faint else '='} {value}"]
        rest = lines[2:] + ([tr("RMS values")] if solution.is_rms else [])
        details = ["; ".join(rest)] if rest else []
        if (
            time is None
            and not self._is_answer(step)
            and (fraction := results.exact_fraction(solution))
        ):
            details.append(tr("Exactly {ohms}", ohms=fraction))
        if len(self._probes) == 2:
            details.append(self._probed(solution))
        is_open = solution.state == "open" and time is None and not self._is_answer(step)
        warning = bool(solution.faults) or is_open
        return Result(_GAP.join(lines[:2]), "\n".join(details), warning)

    def _probed(self, solution: Solution) -> str:
        layout, volts = solution.layout, solution.between(*self._probes)
        if volts is not None and not solution.is_alternating:
            volts = volts.real
        if layout not in self._probed_ohms:
            self._probed_ohms = {layout: resistance_between(layout, *self._probes)}
        ohms = self._probed_ohms[layout]
        resistance = "∞" if isinf(ohms) else quantity(ohms, "Ω")
        return tr(
            "Probes: U = {volts}, R = {ohms} (sources at 0 V)",
            volts=reading(volts, "V"),
            ohms=resistance,
        )

    def counters(self, state: CircuitState, pointed: Cell | None) -> Sequence[str]:
        is_surge = isinstance(state.step, Tick) and state.step.is_surge
        if (solution := state.solution) and not is_surge:
            cell = pointed if pointed in self._circuit.names else self._main_part
            if cell:
                name = WrittenNames(self._circuit)[cell]
                told = [f"{letter}({name}) = {value}" for letter, value in figures(solution, cell)]
                heat = heat_figure(state, cell, name) if cell == pointed else None
                return [*told, heat] if heat else told
        parts = trn("{n} part", "{n} parts", len(self._circuit.names))
        if isinstance(state, Recording) or self._circuit.analysis() != "direct":
            return [parts]
        if self._is_textbook:
            return parts, trn("{n} formula", "{n} formulas", len(state.all_of(Derive)))
        if self._method == "walk":
            return parts, trn("{n} cell walked", "{n} cells walked", len(state.all_of(Visit)))
        if self._method == "reduction":
            return parts, trn(
                "{n} group collapsed", "{n} groups collapsed", len(state.all_of(Collapse))
            )
        if self._method in ("kirchhoff", "mesh"):
            rules = sum(
                isinstance(move, JunctionRule | LoopRule | MeshRule) for move in state.moves
            )
            return parts, trn("{n} equation written", "{n} equations written", rules)
        found = state.all_of(nodal.Colour)
        nodes = found[-1].nodes.total if found and found[-1].node is None else len(found)
        return parts, trn("{n} node found", "{n} nodes found", nodes)

    @cached_property
    def _main_part(self) -> Cell | None:
        kinds = STORES if self._circuit.analysis() == "transient" else ()
        choices = kinds_where(lambda look: look.shows_report), TRANSISTORS, kinds, SOURCES
        return next((cell for each in choices for cell in self._circuit.cells_of(*each)), None)

    def variables(self, state: CircuitState) -> Figures:
        return listing.variables(state)

    def listing_data(self, language: str) -> Mapping[str, str]:
        return listing.data(self._circuit)

    def questions(self, before: CircuitState, after: CircuitState) -> Sequence[Question]:
        return questions_before(self._circuit, after)

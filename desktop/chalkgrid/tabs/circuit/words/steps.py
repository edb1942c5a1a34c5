"""Each step of a worked solution as a sentence and, where it has one, a formula."""

from cmath import phase
from math import cos, tau

from chalkgrid.language import tr, trn
from chalkgrid.language.spacing import unbroken
from chalkgrid.solvers.circuit.kinds import SOURCES, Trait
from chalkgrid.solvers.circuit.methods import nodal, phasors
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Drop, Unfold
from chalkgrid.solvers.circuit.methods.skeleton import MAX_LOOPS
from chalkgrid.solvers.circuit.methods.walk import Visit, WriteCurrent
from chalkgrid.solvers.circuit.methods.working import OhmsLaw, Stop, WorkingStep
from chalkgrid.solvers.circuit.primitives import Emf
from chalkgrid.solvers.circuit.problem import Circuit, Method
from chalkgrid.solvers.circuit.quantities import leak_amps
from chalkgrid.solvers.circuit.solution import loops
from chalkgrid.solvers.circuit.solution.equations import Eliminate
from chalkgrid.solvers.circuit.solution.steps import Answered, Derive, Statement
from chalkgrid.solvers.circuit.steady.alternating import frequency
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.derivations import (
    tell_answer,
    tell_derive,
    tell_elimination,
    tell_statement,
)
from chalkgrid.tabs.circuit.words.formulas import (
    THEN,
    Told,
    in_amps,
    in_ohms,
    joined,
    power_check,
    term,
)
from chalkgrid.tabs.circuit.words.groups import members as members
from chalkgrid.tabs.circuit.words.groups import tell_group
from chalkgrid.tabs.circuit.words.loops import tell_loops
from chalkgrid.tabs.circuit.words.names import EMF, WrittenNames, subscript
from chalkgrid.tabs.circuit.words.units import angle, place, plain, quantity, rectangular

_SHORT_FORMULA = 36


def phi(node: int) -> str:
    return "φ" + subscript(node)


class Teller:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self._names = circuit, WrittenNames(circuit)
        self._sources = [circuit.parts[cell] for cell in circuit.cells_of(*SOURCES)]

    def tell(self, move: WorkingStep) -> Told:
        match move:
            case Statement():
                return Told(" ".join(f"{each.text}." for each in tell_statement(move, self._names)))
            case Derive():
                return tell_derive(move, self._names)
            case Eliminate():
                return tell_elimination(move, self._names)
            case Answered():
                return tell_answer(move, self._names)
            case Visit():
                return self._visit(move)
            case WriteCurrent():
                words = tr(
                    "One loop has one current: {amps} here too.", amps=in_amps(abs(move.amps))
                )
                return Told(words)
            case OhmsLaw():
                return _ohms_law(move)
            case Stop():
                return Told(self.why_stopped(move))
            case Collapse() | Drop() | Unfold():
                return tell_group(move, self._names)
            case nodal.NodalStep():
                return self._nodal(move)
            case loops.LoopStep():
                return tell_loops(move, self._names)
        return self._phasor(move)

    def lines(self, move: WorkingStep) -> list[Told]:
        """What stays on the blackboard of a step. A solution keeps the names of its laws."""
        match move:
            case Statement():
                return tell_statement(move, self._names)
            case Derive() | Eliminate() | Answered() | Stop():
                return [self.tell(move)]
            case loops.CheckPower() if move.work:
                return [self.tell(each) for each in move.work]
            case loops.JunctionRule() | loops.LoopRule() if self._circuit.method == "auto":
                return [self.tell(move)._replace(about="")]
        told = self.tell(move)
        work = move.work if isinstance(move, loops.SolveBranches | loops.SolveMeshes) else ()
        result = [told._replace(words="")] if told.formula else []
        return [*map(self.tell, work), *result]

    def sentence(self, move: WorkingStep) -> str:
        told = self.tell(move)
        # A line may break between the letters and the numbers, but not inside a short equation.
        sides = [
            unbroken(side) if len(side) <= _SHORT_FORMULA else side
            for side in told.formula.split(THEN)
        ]
        return told._replace(formula=THEN.join(sides), about="").text

    def _visit(self, visit: Visit) -> Told:
        name, part = self._names.get(visit.cell), self._circuit.parts[visit.cell]
        letters = "R + r" if any(source.ohms for source in self._sources) else "R"
        total = f"{letters} = {in_ohms(visit.ohms)}"
        if visit.is_start:
            inner = f"r = {in_ohms(visit.ohms)}" if visit.ohms else total
            return Told(tr("Start at the plus of {name}:", name=name), inner)
        if not visit.onward:
            return Told(tr("The walk comes to {place}.", place=place(visit.cell)))
        before = visit.ohms - visit.added
        sums = f"{letters} = {in_ohms(before)} + {in_ohms(visit.added)} = {in_ohms(visit.ohms)}"
        sums = sums if before else total
        if part.kind in SOURCES:
            words = tr("{name} is in the loop too, so its emf counts:", name=name)
            return Told(
                words, f"{EMF} = {quantity(visit.volts, 'V')}, {sums if visit.added else total}"
            )
        if visit.added:
            return Told(tr("{name} adds its resistance:", name=name), sums)
        if name:
            return Told(tr("{name} has no resistance: still {total}.", name=name, total=total))
        return Told(tr("A wire adds nothing: still {total}.", total=total))

    def why_stopped(self, stop: Stop) -> str:
        cell = stop.cells[0] if stop.cells else (0, 0)
        name, where = self._names.get(cell), place(cell)
        if stop.reason == "no-source" and (flat := self._circuit.cells_with(Trait.RECHARGEABLE)):
            return results.run_down(self._circuit, flat)
        if stop.reason in ("divergence", "restless", "too-fast"):
            return results.no_answer(self._circuit, stop.reason, cell, stop.time)
        return {
            "branch": tr(
                "The wire branches in {place}. The current divides there, so one walk cannot "
                "add up the resistance.",
                place=where,
            ),
            "dead-end": tr("The way ends in {place}: the loop is not closed.", place=where),
            "gap": tr("No steady current passes {name}, so the walk ends here.", name=name),
            "diode": tr("{name} has no fixed resistance, so this method cannot use it.", name=name),
            "no-resistance": tr("A way round the battery has no resistance: a short circuit."),
            "no-source": tr("There is no source, so no current flows. Add a battery."),
            "no-current": tr("No current leaves the battery, so there is nothing to reduce."),
            "many-sources": tr("Series and parallel groups serve a circuit with one source only."),
            "bridge": tr(
                "No two of the lit groups are in series or in parallel: they form a bridge."
            ),
            "fault": tr("A way through a source has no resistance, so no current can be found."),
            "compound": tr(
                "{name} is more than one resistance, so the working is not written out.", name=name
            ),
            "joint": tr(
                "The way goes on unseen from {place}, so the walk cannot follow it.", place=where
            ),
            "unseen": tr(
                "The way goes on unseen from {place}, so its loops cannot be drawn.", place=where
            ),
            "many-loops": tr(
                "More than {most} loops make too many equations to write out.", most=MAX_LOOPS
            ),
            "no-loop": tr("No closed loop passes through a source, so there is nothing to solve."),
            "bare-loop": tr(
                "A loop has no resistance, so the equations cannot tell how the current divides."
            ),
            "past": tr(
                "How this circuit ends depends on the way there, so it is followed in time."
            ),
            "resonance": results.no_steady_state(),
        }[stop.reason]

    def _nodal(self, move: nodal.NodalStep) -> Told:
        nodes = move.nodes
        match move:
            case nodal.Colour(node=int(node)):
                return Told(
                    tr(
                        "Node {node}: all that these wires join has one potential, {phi}.",
                        node=node,
                        phi=phi(node),
                    )
                )
            case nodal.Colour():
                return Told(
                    trn("The wires make {n} node.", "The wires make {n} nodes.", nodes.total)
                )
            case nodal.Ground(grounds=grounds):
                words = tr("Only differences matter, so the battery's minus can be zero:")
                if self._circuit.cells_with(Trait.GROUND):
                    words = tr("Only differences matter, so ground can be zero:")
                return Told(words, joined(" = ", [phi(node) for node in grounds]) + " = 0")
            case nodal.Fix(cell=cell):
                first, second = nodes.ends(cell)
                volts = quantity(nodes.branch(cell).volts, "V")
                words = tr("{name} fixes the voltage between its ends:", name=self._names[cell])
                emf = [self._names.emf(cell)] if isinstance(nodes.branch(cell), Emf) else []
                return Told(words, " = ".join([f"{phi(first)} − {phi(second)}", *emf, volts]))
            case nodal.Kirchhoff(node=int(node), cells=cells):
                terms = [self._leaving(nodes, cell, node) for cell in cells]
                sums = (joined(" ", [each[way] for each in terms]) or "0" for way in (0, 1))
                equations = dict.fromkeys(f"{each.removeprefix('+ ')} = 0" for each in sums)
                words = tr("The currents out of node {node} add up to zero:", node=node)
                return Told(words, THEN.join(equations), tr("Node {node}", node=node))
            case nodal.Kirchhoff():
                return Told(tr("Kirchhoff's current law gives an equation for every other node."))
            case nodal.Potentials():
                shown = range(nodes.total if nodes.total <= nodal.MAX_NODES_WRITTEN else 4)
                values = [f"{phi(n)} = {quantity(nodes.potential(n), 'V')}" for n in shown]
                more = "; …" if nodes.total > len(values) else ""
                return Told(tr("Solve the equations together:"), "; ".join(values) + more)
            case nodal.Current(cell=cell) if cell:
                return self._current(nodes, cell)
            case nodal.Balance(given=given, taken=taken):
                return power_check(given, taken)
        return Told(tr("Ohm's law gives each current from the potentials at its ends."))

    def _leaving(self, nodes: nodal.Nodes, cell: Cell, node: int) -> tuple[str, str]:
        """In letters and in numbers. A battery's current counts out of its plus, any other part's
        into its first side."""
        part, (first, second) = nodes.branch(cell), nodes.ends(cell)
        is_first = node == first
        if not part.ohms or nodes.is_curved(cell):
            amps = f"{'+' if is_first != isinstance(part, Emf) else '−'} I({self._names[cell]})"
            return amps, amps

        def written(emf: str, ohms: str) -> str:
            lift = f" {'−' if is_first else '+'} {emf}" if part.volts else ""
            return f"+ ({phi(node)} − {phi(second if is_first else first)}{lift})/{ohms}"

        letters = written(self._names.emf(cell), self._names.resistance(cell))
        return letters, written(term(part.volts), plain(part.ohms))

    def _current(self, nodes: nodal.Nodes, cell: Cell) -> Told:
        part, name = nodes.branch(cell), self._names[cell]
        amps = (nodes.solution.through(cell) or 0).real
        amps = amps if abs(amps) >= leak_amps(nodes.solution) else 0
        is_source = isinstance(part, Emf)
        # A source's current counts out of its plus, as it does in the equations above.
        answer = in_amps(-amps if is_source else abs(amps))
        if nodes.is_curved(cell):
            return Told(
                tr("The curve of {name} gives its current:", name=name), f"I({name}) = {answer}"
            )
        is_charged = results.is_charged(nodes.solution, cell)
        lead = f"{results.charging(nodes.solution, cell)} " if is_charged else ""
        if not part.ohms:
            words = tr("The current law gives the current through {name}:", name=name)
            return Told(lead + words, f"I({name}) = {answer}")
        ends = nodes.ends(cell)[:: -1 if is_source or amps < 0 else 1]
        letters = " − ".join(map(phi, ends))
        numbers = " − ".join(term(nodes.potential(node), "V") for node in ends)
        own = self._names.resistance(cell)
        if part.volts:
            sign = "+" if is_source or amps < 0 else "−"
            letters += f" {sign} {self._names.emf(cell)}"
            numbers += f" {sign} {term(part.volts, 'V')}"
        formula = f"I({name}) = ({letters}) / {own} = ({numbers}) / {in_ohms(part.ohms)} = {answer}"
        return Told(lead + tr("Ohm's law for {name}:", name=name), formula)

    def _phasor(self, move: WorkingStep) -> Told:
        match move:
            case phasors.Omega(hertz=hertz):
                omega = quantity(tau * hertz, "rad/s")
                formula = f"ω = 2πf = 2π · {quantity(hertz, 'Hz')} = {omega}"
                return Told(tr("Everything swings at the source's frequency:"), formula)
            case phasors.Reactance(cell=cell, ohms=ohms):
                name, part = self._names[cell], self._circuit.parts[cell]
                omega = quantity(tau * frequency(self._circuit), "rad/s")
                law = f"ωL = {omega} · {quantity(part.henries, 'H')}"
                if ohms < 0:
                    law = f"1/(ωC) = 1/({omega} · {quantity(part.farads, 'F')})"
                words = tr("The reactance of {name}:", name=name)
                return Told(words, f"X({name}) = {law} = {in_ohms(abs(ohms))}")
            case phasors.Impedance(ohms=total):
                formula = f"Z = {rectangular(total)}, |Z| = {in_ohms(abs(total))}"
                return Told(tr("Impedances combine as resistances do:"), formula)
            case phasors.RmsCurrent(volts=volts, ohms=total):
                size = abs(total)
                sums = f"{quantity(volts, 'V')} / {in_ohms(size)} = {in_amps(volts / size)}"
                return Told(
                    tr("Ohm's law, with RMS values (the peak over √2):"), f"I = U / |Z| = {sums}"
                )
            case phasors.Phase(volts=volts, ohms=total):
                watts = volts**2 / abs(total) * cos(phase(total)) if total.real else 0
                formula = f"φ = {angle(total)}, P = U · I · cos φ = {quantity(watts, 'W')}"
                if not total.imag:
                    return Told(tr("The current is in phase with the voltage:"), formula)
                lags, leads = (
                    tr("The current lags the voltage:"),
                    tr("The current leads the voltage:"),
                )
                return Told(lags if total.imag > 0 else leads, formula)
        return Told("")


def _ohms_law(law: OhmsLaw) -> Told:
    letters, numbers = "R", in_ohms(law.ohms)
    if law.inner:
        letters, numbers = "(R + r)", f"({in_ohms(law.ohms - law.inner)} + {in_ohms(law.inner)})"
    sums = f"{quantity(abs(law.volts), 'V')} / {numbers} = {in_amps(abs(law.amps))}"
    return Told(tr("Ohm's law for the whole circuit:"), f"I = {EMF} / {letters} = {sums}")


def method_titles() -> dict[Method, str]:
    return {
        "auto": tr("Textbook solution"),
        "walk": tr("Walk round the loop"),
        "reduction": tr("Series and parallel"),
        "kirchhoff": tr("Kirchhoff's rules"),
        "mesh": tr("Mesh currents"),
        "nodal": tr("Nodal analysis"),
    }

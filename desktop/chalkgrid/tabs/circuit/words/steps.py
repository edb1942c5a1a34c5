"""Each step of a worked solution as a sentence and, where it has one, a formula."""

from cmath import phase
from math import cos, tau
from typing import NamedTuple

from chalkgrid.language import tr, trn
from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.methods import nodal, phasors
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Drop, Group, Unfold
from chalkgrid.solvers.circuit.methods.walk import Visit, WriteCurrent
from chalkgrid.solvers.circuit.methods.working import OhmsLaw, Stop, WorkingStep
from chalkgrid.solvers.circuit.primitives import Emf
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.names import EMF, WrittenNames, subscript
from chalkgrid.tabs.circuit.words.units import angle, place, plain, quantity, rectangular

_MOST_TERMS = 6


class Told(NamedTuple):
    words: str
    formula: str = ""


def phi(node: int) -> str:
    return "φ" + subscript(node)


def joined(sign: str, terms: list[str]) -> str:
    shown = terms if len(terms) <= _MOST_TERMS else [*terms[: _MOST_TERMS - 2], "…", terms[-1]]
    return sign.join(shown)


def members(group: Group, names: WrittenNames) -> str:
    return joined(", ", list(map(names.of_group, group.members)))


def _ohms(value: float) -> str:
    return quantity(value, "Ω")


def _amps(value: float) -> str:
    return quantity(value, "A")


def _term(value: float, unit: str = "") -> str:
    written = quantity(value, unit)
    return f"({written})" if value < 0 else written


class Teller:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self._names = circuit, WrittenNames(circuit)
        self._sources = [circuit.parts[cell] for cell in circuit.cells_of(*SOURCES)]

    def tell(self, move: WorkingStep) -> Told:
        match move:
            case Visit():
                return self._visit(move)
            case WriteCurrent():
                words = tr("One loop has one current: {amps} here too.", amps=_amps(abs(move.amps)))
                return Told(words)
            case OhmsLaw():
                return _ohms_law(move)
            case Stop():
                return Told(self.why_stopped(move))
            case Collapse() | Drop() | Unfold():
                return _reduction(move, self._names)
            case nodal.NodalStep():
                return self._nodal(move)
        return self._phasor(move)

    def line(self, move: WorkingStep) -> str:
        """What stays on the blackboard of a step, if anything does."""
        told = self.tell(move)
        return told.words if isinstance(move, Stop) else told.formula

    def _visit(self, visit: Visit) -> Told:
        name, part = self._names.get(visit.cell), self._circuit.parts[visit.cell]
        letters = "R + r" if any(source.ohms for source in self._sources) else "R"
        total = f"{letters} = {_ohms(visit.ohms)}"
        if visit.is_start:
            inner = f"r = {_ohms(visit.ohms)}" if visit.ohms else total
            return Told(tr("Start at the plus of {name}:", name=name), inner)
        if not visit.onward:
            return Told(tr("The walk comes to {place}.", place=place(visit.cell)))
        sums = f"{letters} = {_ohms(visit.ohms - visit.added)} + {_ohms(visit.added)}"
        sums += f" = {_ohms(visit.ohms)}"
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
            "fault": tr("The sources' equations contradict each other, so they have no solution."),
            "compound": tr(
                "{name} is more than one resistance, so the working is not written out.", name=name
            ),
            "joint": tr(
                "The way goes on unseen from {place}, so the walk cannot follow it.", place=where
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
                if self._circuit.cells_of("ground"):
                    words = tr("Only differences matter, so ground can be zero:")
                return Told(words, joined(" = ", [phi(node) for node in grounds]) + " = 0")
            case nodal.Fix(cell=cell):
                first, second = nodes.ends(cell)
                volts = quantity(nodes.branch(cell).volts, "V")
                words = tr("{name} fixes the voltage between its ends:", name=self._names[cell])
                return Told(words, f"{phi(first)} − {phi(second)} = {volts}")
            case nodal.Kirchhoff(node=int(node), cells=cells):
                terms = joined(" ", [self._leaving(nodes, cell, node) for cell in cells]) or "0"
                words = tr("The currents out of node {node} add up to zero:", node=node)
                return Told(words, f"{terms.removeprefix('+ ')} = 0")
            case nodal.Kirchhoff():
                return Told(tr("Kirchhoff's current law gives an equation for every other node."))
            case nodal.Potentials():
                shown = range(nodes.total if nodes.total <= nodal.MOST_NODES_WRITTEN else 4)
                values = [f"{phi(n)} = {quantity(nodes.potential(n), 'V')}" for n in shown]
                more = "; …" * (nodes.total > len(values))
                return Told(tr("Solve the equations together:"), "; ".join(values) + more)
            case nodal.Current(cell=cell) if cell:
                return self._current(nodes, cell)
            case nodal.Balance(given=given, taken=taken):
                words = tr("Check: the sources give as much power as the parts take:")
                return Told(words, f"{quantity(given, 'W')} = {quantity(taken, 'W')}")
        return Told(tr("Ohm's law gives each current from the potentials at its ends."))

    def _leaving(self, nodes: nodal.Nodes, cell: Cell, node: int) -> str:
        """A battery's current counts out of its plus, any other part's into its first side."""
        part, (first, second) = nodes.branch(cell), nodes.ends(cell)
        is_first = node == first
        if not part.ohms or nodes.is_curved(cell):
            return f"{'+' if is_first != isinstance(part, Emf) else '−'} I({self._names[cell]})"
        emf = f" {'−' if is_first else '+'} {_term(part.volts)}" if part.volts else ""
        return f"+ ({phi(node)} − {phi(second if is_first else first)}{emf})/{plain(part.ohms)}"

    def _current(self, nodes: nodal.Nodes, cell: Cell) -> Told:
        part, name = nodes.branch(cell), self._names[cell]
        amps = (nodes.solution.through(cell) or 0).real
        is_source = isinstance(part, Emf)
        # A source's current counts out of its plus, as it does in the equations above.
        answer = _amps(-amps if is_source else abs(amps))
        if nodes.is_curved(cell):
            return Told(
                tr("The curve of {name} gives its current:", name=name), f"I({name}) = {answer}"
            )
        is_charged = results.is_charged(nodes.solution, cell)
        lead = f"{results.charging(nodes.solution, cell)} " * is_charged
        if not part.ohms:
            words = tr("The current law gives the current through {name}:", name=name)
            return Told(lead + words, f"I({name}) = {answer}")
        ends = nodes.ends(cell)[:: -1 if is_source or amps < 0 else 1]
        letters = " − ".join(map(phi, ends))
        numbers = " − ".join(_term(nodes.potential(node), "V") for node in ends)
        own = "r" if is_source else name if name.startswith("R") else f"R({name})"
        if part.volts:
            sign = "+" if is_source or amps < 0 else "−"
            letters += f" {sign} {name if name.startswith(EMF) else EMF}"
            numbers += f" {sign} {_term(part.volts, 'V')}"
        formula = f"I({name}) = ({letters}) / {own} = ({numbers}) / {_ohms(part.ohms)} = {answer}"
        return Told(lead + tr("Ohm's law for {name}:", name=name), formula)

    def _phasor(self, move: WorkingStep) -> Told:
        match move:
            case phasors.Omega(hertz=hertz):
                formula = f"ω = 2π · {quantity(hertz, 'Hz')} = {quantity(tau * hertz, 'rad/s')}"
                return Told(tr("Everything swings at the source's frequency:"), formula)
            case phasors.Reactance(cell=cell, ohms=ohms):
                name, law = self._names[cell], "ωL" if ohms > 0 else "1/(ωC)"
                words = tr("The reactance of {name}:", name=name)
                return Told(words, f"X({name}) = {law} = {_ohms(abs(ohms))}")
            case phasors.Impedance(ohms=total):
                formula = f"Z = {rectangular(total)}, |Z| = {_ohms(abs(total))}"
                return Told(tr("Impedances combine as resistances do:"), formula)
            case phasors.RmsCurrent(volts=volts, ohms=total):
                sums = f"{quantity(volts, 'V')} / {_ohms(abs(total))} = {_amps(volts / abs(total))}"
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
    letters, numbers = "R", _ohms(law.ohms)
    if law.inner:
        letters, numbers = "(R + r)", f"({_ohms(law.ohms - law.inner)} + {_ohms(law.inner)})"
    sums = f"{quantity(abs(law.volts), 'V')} / {numbers} = {_amps(abs(law.amps))}"
    return Told(tr("Ohm's law for the whole circuit:"), f"I = {EMF} / {letters} = {sums}")


def _reduction(move: Collapse | Drop | Unfold, names: WrittenNames) -> Told:
    group, name = move.group, names.of_group(move.group)
    if isinstance(move, Drop):
        if move.reason == "bypassed":
            words = tr("Both ends of {name} are on one wire, so it carries nothing:", name=name)
        else:
            words = tr("{name} leads nowhere, so it carries nothing:", name=name)
        return Told(words, f"I({name}) = 0")
    if isinstance(move, Unfold):
        return _unfolding(move, names)
    parts = sorted(group.members, key=names.is_inner)
    letters = [names.resistance_of(member) for member in parts]
    values, listed = [_ohms(member.ohms) for member in parts], members(group, names)
    if names.is_inner(parts[-1]):
        words = tr("The source's internal resistance is in series with the rest:")
        return Told(words, f"{name} = {' + '.join(values)} = {_ohms(group.ohms)}")
    if group.joint == "series":
        sums = f"{joined(' + ', letters)} = {joined(' + ', values)}"
        return Told(
            tr("{names} are in series:", names=listed), f"{name} = {sums} = {_ohms(group.ohms)}"
        )
    sums = " = ".join(map(_in_parallel, (letters, values)))
    return Told(
        tr("{names} are in parallel:", names=listed), f"{name} = {sums} = {_ohms(group.ohms)}"
    )


def _in_parallel(terms: list[str]) -> str:
    if len(terms) == 2:
        return f"{terms[0]} · {terms[1]} / ({terms[0]} + {terms[1]})"
    return f"1 / ({joined(' + ', [f'1/{term}' for term in terms])})"


def _unfolding(move: Unfold, names: WrittenNames) -> Told:
    group, name = move.group, names.of_group(move.group)
    currents = [f"I({names.of_group(member)})" for member in group.members]
    if group.joint == "series":
        words = tr("Parts in series all carry the current of {name}:", name=name)
        return Told(words, f"{joined(' = ', currents)} = {_amps(move.amps)}")
    volts = quantity(move.amps * group.ohms, "V")
    shares = [
        f"{each} = U / {names.resistance_of(member)} = {_amps(amps)}"
        for each, member, amps in zip(currents, group.members, move.shares, strict=True)
    ]
    words = tr("Parts in parallel all have the {volts} of {name}:", volts=volts, name=name)
    return Told(words, joined("; ", [f"U = I({name}) · {name} = {volts}", *shares]))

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
from chalkgrid.tabs.circuit.words.units import angle, place, plain, quantity, rectangular

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MOST_TERMS = 6


class Told(NamedTuple):
    words: str
    formula: str = ""


def phi(node: int) -> str:
    return "φ" + str(node).translate(_SUBSCRIPTS)


def joined(sign: str, terms: list[str]) -> str:
    shown = terms if len(terms) <= _MOST_TERMS else [*terms[: _MOST_TERMS - 2], "…", terms[-1]]
    return sign.join(shown)


def members(group: Group) -> str:
    return joined(", ", [member.name for member in group.members])


def _ohms(value: float) -> str:
    return quantity(value, "Ω")


def _amps(value: float) -> str:
    return quantity(value, "A")


def _term(value: float) -> str:
    return f"({plain(value)})" if value < 0 else plain(value)


class Teller:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self._names = circuit, circuit.names

    def tell(self, move: WorkingStep) -> Told:
        match move:
            case Visit():
                return self._visit(move)
            case WriteCurrent():
                words = tr("One loop has one current: {amps} here too.", amps=_amps(abs(move.amps)))
                return Told(words)
            case OhmsLaw(volts=volts, ohms=ohms, amps=amps):
                sums = f"{quantity(abs(volts), 'V')} / {_ohms(ohms)} = {_amps(abs(amps))}"
                return Told(tr("Ohm's law for the whole circuit:"), f"I = U / R = {sums}")
            case Stop():
                return Told(self.why_stopped(move))
            case Collapse() | Drop() | Unfold():
                return _reduction(move)
            case nodal.NodalStep():
                return self._nodal(move)
        return self._phasor(move)

    def _visit(self, visit: Visit) -> Told:
        name, part = self._names.get(visit.cell), self._circuit.parts[visit.cell]
        total = f"R = {_ohms(visit.ohms)}"
        if visit.is_start:
            return Told(tr("Start at the plus of {name}:", name=name), total)
        if not visit.onward:
            return Told(tr("The walk comes to {place}.", place=place(visit.cell)))
        sums = f"R = {_ohms(visit.ohms - visit.added)} + {_ohms(visit.added)} = {_ohms(visit.ohms)}"
        if part.kind in SOURCES:
            words = tr("{name} is in the loop too, so its voltage counts:", name=name)
            return Told(
                words, f"U = {quantity(visit.volts, 'V')}, {sums if visit.added else total}"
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
        answer = _amps(abs(amps))
        if nodes.is_curved(cell):
            return Told(
                tr("The curve of {name} gives its current:", name=name), f"I({name}) = {answer}"
            )
        if not part.ohms:
            words = tr("The current law gives the current through {name}:", name=name)
            return Told(words, f"I({name}) = {answer}")
        high, low = (
            _term(nodes.potential(node)) for node in nodes.ends(cell)[:: 1 if amps >= 0 else -1]
        )
        emf = f" {'−' if amps >= 0 else '+'} {_term(part.volts)}" if part.volts else ""
        formula = f"I({name}) = ({high} − {low}{emf})/{plain(part.ohms)} = {answer}"
        return Told(tr("Ohm's law for {name}:", name=name), formula)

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


def _reduction(move: Collapse | Drop | Unfold) -> Told:
    group = move.group
    if isinstance(move, Drop):
        if move.reason == "bypassed":
            words = tr(
                "Both ends of {name} are on one wire, so it carries nothing:", name=group.name
            )
        else:
            words = tr("{name} leads nowhere, so it carries nothing:", name=group.name)
        return Told(words, f"I({group.name}) = 0")
    names, in_series = members(group), group.joint == "series"
    if isinstance(move, Unfold):
        currents = [f"I({member.name})" for member in group.members]
        if in_series:
            words = tr("Parts in series all carry the current of {name}:", name=group.name)
            return Told(words, f"{joined(' = ', currents)} = {_amps(move.amps)}")
        volts = quantity(move.amps * group.ohms, "V")
        words = tr(
            "Parts in parallel all have the {volts} of {name}:", volts=volts, name=group.name
        )
        shares = [
            f"{each} = {_amps(amps)}" for each, amps in zip(currents, move.shares, strict=True)
        ]
        return Told(words, joined("; ", shares))
    values = [plain(member.ohms) for member in group.members]
    if in_series:
        formula = f"{group.name} = {joined(' + ', values)} = {_ohms(group.ohms)}"
        return Told(tr("{names} are in series:", names=names), formula)
    inverses = joined(" + ", [f"1/{value}" for value in values])
    formula = f"{group.name} = 1 / ({inverses}) = {_ohms(group.ohms)}"
    return Told(tr("{names} are in parallel:", names=names), formula)

"""A sentence for each moment of a run in time."""

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.parts import DIODES, STORES
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.stream import Halt, Tick
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.units import quantity, reading

_SETTLED_SHARE = 1e-4
_CONDUCTING_SHARE = 1e-3


def moment_sentence(history: Recording) -> str:
    tick, solution = history.tick, history.solution
    if isinstance(history.step, Halt):
        return results.halted(history.circuit, history.step)
    if tick is None or solution is None:
        return tr("The circuit is at rest: no charge and no current. What happens when it is on?")
    time = quantity(tick.time, "s")
    if (solution.faults or solution.overloaded) and (trouble := results.trouble(solution)):
        return f"t = {time}. {trouble}"
    if tick.line == "start" and has_offset(history.circuit):
        return offset_remark()
    if tick.line == "start":
        return tr("Switched on. A capacitor's voltage and a coil's current start from zero.")
    if tick.line == "jump":
        return f"t = {time}. {_jump(tick, solution)}"
    return f"t = {time}. {_doing(solution, history.peaks()[0])}"


def has_offset(circuit: Circuit) -> bool:
    return circuit.steady_analysis() == "alternating" and bool(circuit.cells_of(*STORES))


def offset_remark() -> str:
    return tr(
        "From rest the first swings are offset from the steady state. "
        "Resistance makes the offset fade; without any, it stays."
    )


def _jump(tick: Tick, solution: Solution) -> str:
    changes = []
    for cell in tick.jumped[:3]:
        name = solution.circuit.names[cell]
        if solution.circuit.parts[cell].kind != "switch":
            volts = reading(solution.voltage(cell), "V")
            changes.append(tr("{name} jumps to {volts}.", name=name, volts=volts))
        elif solution.layout.is_gap(cell):
            changes.append(tr("{name} opens.", name=name))
        else:
            changes.append(tr("{name} closes.", name=name))
    if solution.circuit.cells_of(*STORES):
        changes.append(tr("Capacitors keep their charge, and coils their current."))
    return " ".join(changes)


def _doing(solution: Solution, peak_amps: float) -> str:
    circuit = solution.circuit
    facts = [_store(solution, cell, peak_amps) for cell in circuit.cells_of(*STORES)[:2]]
    if diodes := circuit.cells_of(*DIODES):
        least = max(results.LEAK_AMPS, _CONDUCTING_SHARE * peak_amps)
        conducting = [cell for cell in diodes if (solution.current(cell) or 0) > least]
        if conducting:
            facts.append(tr("Current passes {names}.", names=results.listed(circuit, conducting)))
        else:
            facts.append(tr("No diode conducts."))
    return " ".join(facts) or results.trouble(solution) or tr("The current follows the source.")


def _store(solution: Solution, cell: Cell, peak_amps: float) -> str:
    name = solution.circuit.names[cell]
    volts, amps = (solution.voltage(cell) or 0).real, (solution.through(cell) or 0).real
    is_charging = volts * amps > 0
    if solution.circuit.parts[cell].kind == "capacitor":
        across = quantity(abs(volts), "V", 3)
        if abs(amps) <= _SETTLED_SHARE * peak_amps:
            return tr("{name} holds {volts}.", name=name, volts=across)
        if is_charging:
            return tr("{name} is charging ({volts}).", name=name, volts=across)
        return tr("{name} is discharging ({volts}).", name=name, volts=across)
    through = quantity(abs(amps), "A", 3)
    if abs(volts) <= _SETTLED_SHARE * abs(solution.volts).max():
        return tr("The current in {name} is {amps}.", name=name, amps=through)
    if is_charging:
        return tr("The current in {name} is growing ({amps}).", name=name, amps=through)
    return tr("The current in {name} is falling ({amps}).", name=name, amps=through)

"""A sentence for each moment of a run in time."""

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import STORES, SWITCHES, Trait, has
from chalkgrid.solvers.circuit.models import HIGH, MELTED
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.transient.recording import Recording
from chalkgrid.solvers.circuit.transient.stream import Halt, Tick
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.looks import LOOKS
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.doings import doings, latch_sentence
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity, reading

_MAX_CHANGES = 4


def moment_sentence(history: Recording) -> str:
    circuit, tick, solution = history.circuit, history.tick, history.solution
    if isinstance(history.step, Halt):
        return results.halted(circuit, history.step)
    if tick is None or solution is None:
        if _starts_charged(circuit):
            return tr("The circuit is about to be switched on. What will happen?")
        return tr("The circuit is at rest: no charge and no current. What happens when it is on?")
    time = f"t = {quantity(tick.time, 's')}."
    if (solution.faults or solution.overloaded) and not tick.is_surge and not tick.jumped:
        swing = tick.unsettled if tick.unsettled and tick.unsettled.period else None
        told = results.not_settled(circuit, swing) if swing else None
        return " ".join(filter(None, [time, told, results.trouble(solution)]))
    if tick.line == "start":
        return _start(tick, solution)
    if tick.metered:
        rms = tr("Meters and cells show RMS values over the last period.")
        facts = [results.trouble(solution) or rms]
    elif tick.line == "jump":
        changes = (_change(solution, cell) for cell in tick.jumped[:_MAX_CHANGES])
        trouble = results.trouble(solution) if solution.faults else None
        facts = [*changes, trouble or _kept(tick, circuit)]
    else:
        facts = doings(solution, tick.timing.span)
    # That a melted fuse is still cooling is no news.
    if tick.unsettled and not solution.is_on(tick.unsettled.cell, MELTED):
        facts = [*facts[:1], results.not_settled(circuit, tick.unsettled)]
    return " ".join(filter(None, [time, *facts]))


def _starts_charged(circuit: Circuit) -> bool:
    return any(
        part.start_volts or part.start_amps or part.charge for part in circuit.parts.values()
    )


def has_offset(circuit: Circuit) -> bool:
    return circuit.steady_analysis() == "alternating" and bool(
        circuit.cells_with(Trait.CAPACITIVE, Trait.INDUCTIVE)
    )


def offset_remark() -> str:
    return tr(
        "From rest the first swings are offset from the steady state. "
        "Resistance makes the offset fade; without any, it stays."
    )


def _start(tick: Tick, solution: Solution) -> str:
    circuit = solution.circuit
    if tick.spark or tick.is_surge:
        return tr("Switched on.") + " " + _kept(tick, circuit)
    if _starts_charged(circuit) or not circuit.cells_of(*STORES):
        return " ".join([tr("Switched on."), *doings(solution, tick.timing.span)])
    if has_offset(circuit):
        return offset_remark()
    return tr("Switched on. A capacitor's voltage and a coil's current start from zero.")


def _change(solution: Solution, cell: Cell) -> str:
    circuit = solution.circuit
    part, name = circuit.parts[cell], WrittenNames(circuit)[cell]
    if sentence := latch_sentence(solution, cell, LOOKS[part.kind].changes):
        contacts = [each for each in circuit.cells_of(*SWITCHES) if cell in circuit.relays_of(each)]
        return " ".join([sentence, *(_change(solution, each) for each in contacts[:2])])
    if part.kind in SWITCHES:
        is_closed = solution.layout.is_closed(cell)
        return tr("{name} closes.", name=name) if is_closed else tr("{name} opens.", name=name)
    if has(part, Trait.BOOLEAN):
        return tr("{name} goes to {level}.", name=name, level=int(solution.is_on(cell, HIGH)))
    return tr("{name} jumps to {volts}.", name=name, volts=reading(solution.voltage(cell), "V"))


def _kept(tick: Tick, circuit: Circuit) -> str:
    """What became of the charges and currents that ought not to jump."""
    if spark := tick.spark:
        energy = quantity(spark.joules, "J", 3)
        if spark.coils:
            return tr(
                "The current in {names} is cut at once, and {energy} is lost in a spark.",
                names=results.listed(circuit, spark.coils),
                energy=energy,
            )
        return tr(
            "The charge of {names} changes at once, in a surge that loses {energy}.",
            names=results.listed(circuit, spark.capacitors),
            energy=energy,
        )
    if tick.is_surge:
        return tr("Nothing limits the current at this instant.")
    capacitors = circuit.cells_with(Trait.CAPACITIVE)
    coils = set(circuit.cells_of(*STORES)).difference(capacitors)
    if capacitors and coils:
        return tr("Capacitors keep their charge, and coils their current.")
    if capacitors:
        return tr("A capacitor's voltage cannot jump.")
    return tr("A coil's current cannot jump.") if coils else ""

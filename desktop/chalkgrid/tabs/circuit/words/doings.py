"""What the parts are doing between two jumps, and what came of mending one."""

from collections.abc import Mapping

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.kinds import DIODES, STORES, TRANSISTORS, Trait, has
from chalkgrid.solvers.circuit.logic import inputs_of, level_of, outputs_of
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.looks import LOOKS, kinds_where
from chalkgrid.tabs.circuit.view import MIN_REPORTED
from chalkgrid.tabs.circuit.words import results
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.parts import report_text
from chalkgrid.tabs.circuit.words.units import quantity

_MAX_FACTS = 3
_STILL_SHARE = 1e-3
"""Of its own value: a store that would change by less in a whole span is standing still."""
_OFF_AMPS, _SATURATED_VOLTS = 1e-6, 0.3


def doings(solution: Solution, span: float) -> list[str]:
    circuit = solution.circuit
    if circuit.cells_with(Trait.BOOLEAN):
        return [_levels(solution)]
    facts = [
        *(_device(solution, cell) for cell in _told(circuit, "first")[:2]),
        *(_transistor(solution, cell) for cell in circuit.cells_of(*TRANSISTORS)[:2]),
        *(_store(solution, cell, span) for cell in circuit.cells_of(*STORES)[:2]),
        *(_device(solution, cell) for cell in _told(circuit, "last")[:1]),
    ]
    if diodes := circuit.cells_of(*DIODES):
        least = results.least_amps(solution)
        if conducting := [cell for cell in diodes if (solution.current(cell) or 0) > least]:
            facts.append(tr("Current passes {names}.", names=results.listed(circuit, conducting)))
        else:
            facts.append(tr("No diode conducts."))
    return facts[:_MAX_FACTS] or [
        results.trouble(solution) or tr("The current follows the source.")
    ]


def settled_doings(solution: Solution) -> list[str]:
    """What the parts that are more than a resistance have come to."""
    circuit = solution.circuit
    if circuit.cells_with(Trait.BOOLEAN):
        return [_levels(solution)]
    return [
        *(_device(solution, cell) for cell in _told(circuit, "settled")[:2]),
        *(_transistor(solution, cell) for cell in circuit.cells_of(*TRANSISTORS)[:2]),
    ]


def _told(circuit: Circuit, when: str) -> list[Cell]:
    return circuit.cells_of(*kinds_where(lambda look: when in look.told.split()))


def latch_sentence(solution: Solution, cell: Cell, sentences: Mapping[str, str]) -> str:
    """The one of a look's sentences that fits the part's latches, or else an empty one."""
    for latch, sentence in sentences.items():
        if not latch or solution.is_on(cell, latch):
            name, value = WrittenNames(solution.circuit)[cell], report_text(solution, cell, 3)[1]
            return tr(sentence, name=name, value=value)
    return ""


def mending(circuit: Circuit, cell: Cell, switch: Cell | None, is_whole: bool) -> str:
    names = WrittenNames(circuit)
    if not is_whole:
        return tr(
            "A new {name} burns out at once. Make the current smaller, and it is mended.",
            name=names[cell],
        )
    if switch:
        return tr(
            "{name} is mended. {switch} is flipped, so that it does not burn out again.",
            name=names[cell],
            switch=names[switch],
        )
    return tr("{name} is mended, and the run starts afresh.", name=names[cell])


def _levels(solution: Solution) -> str:
    circuit = solution.circuit
    inputs, outputs = (
        ", ".join(
            f"{WrittenNames(circuit)[cell]} = {int(bool(level_of(solution, cell)))}"
            for cell in cells[:4]
        )
        for cells in (inputs_of(circuit), outputs_of(circuit))
    )
    return (
        tr("With {inputs}: {outputs}.", inputs=inputs, outputs=outputs) if inputs else f"{outputs}."
    )


def _device(solution: Solution, cell: Cell) -> str:
    part, name = solution.circuit.parts[cell], WrittenNames(solution.circuit)[cell]
    if sentence := latch_sentence(solution, cell, LOOKS[part.kind].states):
        return sentence
    value, amps = report_text(solution, cell, 3)[1], (solution.through(cell) or 0).real
    if has(part, Trait.ROTATES):
        if abs((solution.report(cell) or ("", 0))[1] or 0) < MIN_REPORTED:
            return tr("{name} stands still.", name=name)
        return tr("{name} turns at {speed}.", name=name, speed=value)
    if has(part, Trait.STABILISES):
        volts = quantity(abs(solution.voltage(cell) or 0), "V", 3)
        if amps < -_OFF_AMPS:
            return tr(
                "{name} conducts backwards and holds the voltage at {volts}.",
                name=name,
                volts=volts,
            )
        return tr("{name} is not stabilising: it has only {volts}.", name=name, volts=volts)
    if abs(amps) <= results.least_amps(solution, in_time=True):
        return tr("{name} holds {volts}.", name=name, volts=value)
    if amps > 0:
        return tr("{name} is charging ({volts}).", name=name, volts=value)
    return tr("{name} is discharging ({volts}).", name=name, volts=value)


def _transistor(solution: Solution, cell: Cell) -> str:
    part, name = solution.circuit.parts[cell], WrittenNames(solution.circuit)[cell]
    if (solution.current(cell) or 0) < _OFF_AMPS:
        return tr("{name} is off.", name=name)
    forward = (solution.voltage(cell) or 0).real * (-1 if has(part, Trait.REVERSED) else 1)
    if forward < -_SATURATED_VOLTS:
        return tr("{name} conducts backwards.", name=name)
    if forward < _SATURATED_VOLTS:
        return tr("{name} is fully on.", name=name)
    return tr("{name} is partly on: its base current sets its collector current.", name=name)


def _store(solution: Solution, cell: Cell, span: float) -> str:
    part, name = solution.circuit.parts[cell], WrittenNames(solution.circuit)[cell]
    volts, amps = (solution.voltage(cell) or 0).real, (solution.through(cell) or 0).real
    is_charging, least = volts * amps >= 0, results.least_amps(solution, in_time=True)
    if part.farads:
        across = quantity(abs(volts) * (abs(volts) > results.MIN_VOLTS), "V", 3)
        if abs(amps) <= max(least, _STILL_SHARE * abs(volts) * part.farads / span):
            return tr("{name} holds {volts}.", name=name, volts=across)
        if is_charging:
            return tr("{name} is charging ({volts}).", name=name, volts=across)
        return tr("{name} is discharging ({volts}).", name=name, volts=across)
    through = quantity(abs(amps) * (abs(amps) > least), "A", 3)
    if abs(volts) <= max(results.MIN_VOLTS, _STILL_SHARE * abs(amps) * part.henries / span):
        return tr("The current in {name} is {amps}.", name=name, amps=through)
    if is_charging:
        return tr("The current in {name} is growing ({amps}).", name=name, amps=through)
    return tr("The current in {name} is falling ({amps}).", name=name, amps=through)

"""A meter or a capacitor that is put down faces so as to read positive."""

from contextlib import suppress

from msgspec.structs import replace

from chalkgrid.solvers.circuit.editing import reversed_parts
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.shared.run import Cell

_MOST_PARTS = 100
"""It is solved while the user waits."""


def facing_plus(circuit: Circuit, cell: Cell) -> Circuit:
    """Where it reads nothing yet, it is judged with the switches closed."""
    kind = circuit.parts[cell].kind if cell in circuit.parts else ""
    if kind not in ("ammeter", "voltmeter", "capacitor") or len(circuit.names) > _MOST_PARTS:
        return circuit
    closed = {
        each: replace(circuit.parts[each], closed=True, flips=())
        for each in circuit.cells_of("switch")
    }
    for trial in (circuit, replace(circuit, parts=circuit.parts | closed)):
        with suppress(NoAnswerError):
            if trial.steady_analysis() == "direct":
                solution = solve_direct(trial)
                if value := solution.through(cell) if kind == "ammeter" else solution.voltage(cell):
                    return reversed_parts(circuit, [cell]) if value.real < 0 else circuit
    return circuit

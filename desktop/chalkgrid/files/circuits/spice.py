"""A netlist for ngspice: plain numbers and ASCII, wires merged into nodes, islands grounded."""

from contextlib import suppress

import numpy as np

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.spice_elements import Elements, gives_rms
from chalkgrid.solvers.circuit.network.failures import NoAnswerError
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Indices, Numbers, SingularError, components
from chalkgrid.solvers.circuit.network.modes import admittances
from chalkgrid.solvers.circuit.network.response import Response
from chalkgrid.solvers.circuit.primitives import Emf, Gauge, Junction, Resistor
from chalkgrid.solvers.circuit.problem import Circuit, at_cell
from chalkgrid.solvers.circuit.settling import run_through
from chalkgrid.solvers.circuit.steady.alternating import frequency, solve_alternating
from chalkgrid.solvers.circuit.steady.direct import solve_direct
from chalkgrid.solvers.circuit.transient.sources import drives
from chalkgrid.solvers.circuit.transient.stream import fitted_timing
from chalkgrid.solvers.shared.run import Cell

_OPTIONS = ".options method=gear gmin=1e-9 abstol=1e-6 vntol=1e-5 reltol=2e-4 chgtol=1e-9"
_MAX_STEPS = 50_000
"""A late flip would otherwise make ngspice print millions of lines."""


class Netlist:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._is_alternating = circuit.analysis() == "alternating"
        in_time = circuit.changes_in_time() and not self._is_alternating
        self._timing = run_through(fitted_timing(circuit)) if in_time else None
        self._layout = layout = self._laid_out()
        admittance = admittances(layout, 1)
        admittance[layout.are(Junction)] = 1
        try:
            response = Response(layout, admittance, drives(layout)[1])
            faulty = [fault.sources[0] for fault in response.faults]
        except NoAnswerError as error:
            faulty = [error.cell]
        for cell in faulty:
            cause = InputError("SPICE cannot solve a short circuit or a conflict of sources.")
            raise at_cell(cell, cause)
        lamps = layout.are(Resistor) & (layout.ohms == 0)
        self._node = components(layout.nets, layout.first[lamps], layout.second[lamps])
        # One net of each realm is enough, and that is the ground where there is one.
        grounds = np.append(self._floating_plates(admittance), response.ground)
        if layout.ground_point is not None:
            grounds = np.append(layout.net[layout.ground_point], grounds)
        grounds = grounds[np.unique(response.realm[grounds], return_index=True)[1]]
        self._grounded = set(self._node[grounds].tolist())
        holds = response.island[layout.first] != response.island[layout.second]
        self._kept = (admittance != 0) | layout.are(Emf) | (layout.are(Gauge) & (holds | in_time))
        # SPICE cannot share a current between ideal sources, and one of them is enough for it.
        self._kept[response.supernodes.closing] = False
        if not self._kept.any():
            raise InputError("There is nothing on the board for SPICE to solve.")

    def _laid_out(self) -> Layout:
        circuit = self._circuit
        if self._timing:
            moving = {cell for cell, part in circuit.parts.items() if part.flips or part.relay}
            return Layout(circuit, undecided=moving | {cell for cell, _ in circuit.latches})
        if circuit.latches:
            with suppress(NoAnswerError, SingularError):
                return (solve_alternating if self._is_alternating else solve_direct)(circuit).layout
        return Layout(circuit)

    def _floating_plates(self, admittance: Numbers) -> Indices:
        """The minus of the largest capacitor, if only diodes join it to a source. Left afloat, as
        behind a bridge rectifier, it would drown ngspice's other numbers in rounding."""
        layout = self._layout
        joins = ((admittance != 0) | layout.are(Emf)) & ~layout.are(Junction)
        piece = components(layout.nets, layout.first[joins], layout.second[joins])
        farads = layout.values("farads")
        farads[np.isin(piece[layout.first], piece[layout.first[layout.supplies]])] = 0
        return np.asarray(
            layout.second[np.flatnonzero((farads > 0) & (farads == farads.max(initial=0)))[:1]]
        )

    def nodes_of(self, cell: Cell, branch: int = 0) -> tuple[str, str]:
        return self._ends(self._layout.number_of(cell, branch))

    def _ends(self, number: int) -> tuple[str, str]:
        first, second = self._node[[self._layout.first[number], self._layout.second[number]]]
        return self._name(first), self._name(second)

    def _name(self, node: int) -> str:
        return "0" if node in self._grounded else f"n{node + 1}"

    def text(self) -> str:
        elements = Elements(self._layout, self._ends, self._timing.step if self._timing else None)
        kept = np.flatnonzero(self._kept).tolist()
        lines = ["Chalkgrid circuit", "* Elements are named for their row and column."]
        for number in sorted(kept, key=lambda number: self._layout.owner[number]):
            lines += elements.of_branch(number)
        nodes = sorted({node for number in kept for node in self._ends(number)} - {"0"})
        return "\n".join([*lines, *elements.controls(), *self._analysis(nodes), ".end", ""])

    def _analysis(self, nodes: list[str]) -> list[str]:
        if self._is_alternating:
            hertz = frequency(self._circuit)
            prints = [f".print ac vm({node}) vp({node})" for node in nodes]
            note = f"* Voltages are {'RMS' if gives_rms(self._circuit) else 'peak'} values."
            return [note, ".options noopac", f".ac lin 1 {hertz!r} {hertz!r}", *prints]
        if self._timing is None:
            return [".op"]
        end = self._timing.end
        step = max(self._timing.step, end / _MAX_STEPS)
        lines = [f".tran {step:.12g} {end:.12g} 0 {step / 4:.12g} uic"]
        if self._circuit.branches(Junction) or self._circuit.latches:
            # Without a slight leak, ngspice loses the nodes that blocked diodes leave afloat, and
            # with its usual tolerances it shortens its step to nothing at each cut-off.
            lines.insert(0, _OPTIONS)
            lines.insert(1, f"Vgently gently 0 PWL(0 0 {step / 10_000:.6g} 0) ; short first steps")
        return lines + [f".print tran v({node})" for node in nodes]

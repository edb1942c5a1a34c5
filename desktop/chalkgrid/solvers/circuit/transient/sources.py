"""What drives a circuit in time: the sources' waveforms and the moments when something jumps."""

from collections.abc import Iterator
from heapq import merge
from itertools import count

import numpy as np

from chalkgrid.solvers.circuit.kinds import SWITCHES
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Numbers
from chalkgrid.solvers.circuit.primitives import Emf, Waveform
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

Drive = tuple[Waveform, Cell | None]
"""A waveform, and the part whose latch turns it on."""


def drives(layout: Layout) -> tuple[list[Drive], Numbers]:
    """The different drives, and for each a case with the heights of its sources."""
    cases: dict[Drive, Numbers] = {}
    for number, source in layout.all_of(Emf).items():
        drive = source.wave, layout.cell_of(number) if source.wave.shape == "latch" else None
        cases.setdefault(drive, np.zeros(len(layout.owner)))[number] = source.volts
    heights = np.array(list(cases.values())).reshape(len(cases), len(layout.owner))
    return list(cases), heights.T


def edged(circuit: Circuit) -> set[Waveform]:
    """The waveforms that jump in each period."""
    return {wave for wave in circuit.waves if wave.hertz and wave.shape != "sine"}


def last_flip(circuit: Circuit) -> float:
    switches = (circuit.parts[cell] for cell in circuit.cells_of(*SWITCHES))
    return max((switch.flips[-1] for switch in switches if switch.flips), default=0)


def jumps(circuit: Circuit) -> Iterator[tuple[float, Cell]]:
    """Every flip, edge of a pulse and new period of a PWM controller after time 0, in order."""
    flips = sorted((time, cell) for cell, part in circuit.parts.items() for time in part.flips)
    return merge(flips, *(_edges(cell, source.wave) for cell, source in circuit.branches(Emf)))


def _edges(cell: Cell, wave: Waveform) -> Iterator[tuple[float, Cell]]:
    if 0 < wave.duty < 1 or (wave.shape == "latch" and wave.hertz):
        for period in count():
            if wave.duty:
                yield (period + wave.duty) / wave.hertz, cell
            yield (period + 1) / wave.hertz, cell

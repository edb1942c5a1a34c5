"""A board of parts, and how it is to be solved."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from typing import Literal, TypeVar

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.kinds import (
    KINDS,
    LAMPS,
    SWITCHES,
    Trait,
    kinds_with,
    model_of,
    opens_settled,
)
from chalkgrid.solvers.circuit.parts import OPPOSITE, Part, neighbour, require_in_range
from chalkgrid.solvers.circuit.primitives import (
    Branch,
    Capacitor,
    Coil,
    Emf,
    Heater,
    Junction,
    Latch,
    Waveform,
    Winding,
)
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle
from chalkgrid.solvers.circuit.readings import Logbook
from chalkgrid.solvers.circuit.sought import MAX_SOUGHT, Alteration, Sought
from chalkgrid.solvers.shared.run import Cell

MAX_SIDE = 64
MAX_CHANGING = 100
"""Parts on one board that are more than a resistance, a battery or a switch."""

Method = Literal["auto", "walk", "reduction", "kirchhoff", "mesh", "nodal"]
"""`auto` is the textbook's solution of what is asked. The others find every current."""
Regime = Literal["auto", "steady", "switch-on"]
Analysis = Literal["direct", "alternating", "transient"]

_STORING = Capacitor, Coil, Winding, Heater

B = TypeVar("B", bound=Branch)


class Circuit(msgspec.Struct, frozen=True, dict=True):
    rows: int
    columns: int
    parts: dict[Cell, Part]
    """Never changed in place: an edit makes a new circuit."""
    method: Method = "auto"
    regime: Regime = "auto"
    step: float | None = None
    span: float | None = None
    """Seconds between moments, and in all; None lets the circuit choose."""
    puzzle: CircuitPuzzle | None = None
    """With one, the circuit is a level of the game."""
    readings: Logbook = Logbook()
    fits_span: bool = True
    """False on a slide of format 1 or 2, which keeps its steps: its span is not cut to a few
    periods, and its working is not the textbook's solution."""
    find: tuple[Sought, ...] = ()
    """Read it through `quantities.chosen` or `asked`: a part may have gone since it was chosen."""
    change: Alteration | None = None
    """With one, the question is whether each quantity rises, falls or stays."""

    def __post_init__(self) -> None:
        require_size(self.rows, self.columns)
        for row, column in self.parts:
            if not (0 <= row < self.rows and 0 <= column < self.columns):
                raise at_cell((row, column), InputError("The cell is off the board."))
        if sum(map(_is_changing, self.parts.values())) > MAX_CHANGING:
            raise InputError(
                "A board holds at most {most} parts other than resistors, batteries, switches "
                "and meters.",
                most=MAX_CHANGING,
            )
        if len(self.find) > MAX_SOUGHT:
            raise InputError("At most {most} quantities can be asked for.", most=MAX_SOUGHT)
        for name, seconds in (("step", self.step), ("span", self.span)):
            if seconds is not None:
                require_in_range(name, seconds, like="seconds")

    def cells_of(self, *kinds: str) -> list[Cell]:
        """Where the parts of these kinds stand, in reading order."""
        return sorted(cell for kind in kinds for cell in self._by_kind.get(kind, ()))

    def cells_with(self, *traits: Trait) -> list[Cell]:
        """Where the parts with any of these traits stand, in reading order."""
        return self.cells_of(*kinds_with(*traits))

    @cached_property
    def _by_kind(self) -> dict[str, list[Cell]]:
        cells = defaultdict(list)
        for cell, part in self.parts.items():
            cells[part.kind].append(cell)
        return dict(cells)

    @cached_property
    def hidden(self) -> list[Cell]:
        """The parts that have a hidden value."""
        return sorted(cell for cell, part in self.parts.items() if part.hidden)

    @cached_property
    def has_fault(self) -> bool:
        return self.puzzle is not None and any(part.fault for part in self.parts.values())

    @property
    def has_secret(self) -> bool:
        """Whether a working, a listing or a netlist would give something away."""
        return bool(self.hidden) or self.has_fault

    @property
    def keeps_old_steps(self) -> bool:
        return not (self.fits_span or self.find)

    def is_linked(self, cell: Cell, side: str) -> bool:
        other = self.parts.get(neighbour(cell, side))
        return (
            side in self.parts[cell].sides and other is not None and OPPOSITE[side] in other.sides
        )

    def loose_ends(self) -> list[tuple[Cell, str]]:
        return [
            (cell, side)
            for cell, part in sorted(self.parts.items())
            for side in part.sides
            if not self.is_linked(cell, side)
        ]

    @cached_property
    def names(self) -> dict[Cell, str]:
        """Given names, and for the rest R1, R2, E1...: each letter is numbered in reading order."""
        cells = self.cells_of(*(name for name, kind in KINDS.items() if kind.letter))
        given = {self.parts[cell].name for cell in cells}
        used: Counter[str] = Counter()
        names = {}
        for cell in cells:
            part = self.parts[cell]
            name, stem = part.name, f"{part.relay}." if part.relay else KINDS[part.kind].letter
            while not part.name and (not name or name in given):
                used[stem] += 1
                name = f"{stem}{used[stem]}"
            names[cell] = name
        return names

    def branches(self, *types: type[B]) -> list[tuple[Cell, B]]:
        """The primitives of these types, other than plain resistances and wires."""
        return [
            (cell, branch)
            for cell in self._eventful
            for branch in model_of(self.parts[cell]).branches
            if isinstance(branch, types)
        ]

    @cached_property
    def _eventful(self) -> list[Cell]:
        plain = "wire", "resistor"
        return self.cells_of(*(name for name, kind in KINDS.items() if kind.family not in plain))

    @cached_property
    def latches(self) -> list[tuple[Cell, Latch]]:
        return [(c, latch) for c in self._eventful for latch in model_of(self.parts[c]).latches]

    @cached_property
    def _switching(self) -> set[Cell]:
        """Those that switch by themselves. A lamp that may burn out is no reason to play time."""
        return {cell for cell, _ in self.latches if self.parts[cell].kind not in LAMPS}

    @cached_property
    def waves(self) -> set[Waveform]:
        return {source.wave for _, source in self.branches(Emf)}

    def relays_of(self, switch: Cell) -> list[Cell]:
        name = self.parts[switch].relay
        return [
            cell for cell in self.cells_with(Trait.WORKS_CONTACTS) if self.parts[cell].name == name
        ]

    def steady_analysis(self) -> Analysis | None:
        """How its steady state is found, or None where it can only be followed in time."""
        rates = {(wave.shape, wave.hertz) for wave in self.waves}
        if not any(hertz for _, hertz in rates):
            return "direct"
        # A fuse is a plain resistance until it melts, and its heat follows the RMS current.
        fuses = {cell for cell, heater in self.branches(Heater) if not heater.rise}
        curved = {cell for cell, _ in self.branches(Junction, Heater)} | self._switching
        is_one_sine = len(rates) == 1 and rates.pop()[0] == "sine"
        return "alternating" if is_one_sine and curved == fuses else None

    def has_flips(self) -> bool:
        return any(self.parts[cell].flips for cell in self.cells_of(*SWITCHES))

    @cached_property
    def _timed(self) -> set[Cell]:
        """The parts that give a circuit a past."""
        swinging = (cell for cell, source in self.branches(Emf) if source.wave.hertz)
        flipped = (cell for cell in self.cells_of(*SWITCHES) if self.parts[cell].flips)
        keeping = (cell for cell, _ in self.branches(*_STORING))
        return {*swinging, *flipped, *keeping, *self._switching}

    def changes_in_time(self) -> bool:
        return bool(self._timed)

    def analysis(self) -> Analysis:
        """What the player shows. Left to itself, it plays time unless that would teach little,
        or a question is put, which is about the steady state."""
        return self._analysis

    @cached_property
    def _analysis(self) -> Analysis:
        if not self._timed:
            return "direct"
        steady = self.steady_analysis()
        is_dull = all(opens_settled(self.parts[cell]) for cell in self._timed)
        is_asked = bool(self.find or self.change)
        is_settled = self.regime == "auto" and (steady == "alternating" or is_dull or is_asked)
        return steady if steady and (self.regime == "steady" or is_settled) else "transient"


@lru_cache(maxsize=10_000)
def _is_changing(part: Part) -> bool:
    return any(
        isinstance(branch, (*_STORING, Junction))
        or (isinstance(branch, Emf) and branch.wave != Waveform())
        for branch in model_of(part).branches
    )


def require_size(rows: int, columns: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= columns <= MAX_SIDE):
        raise InputError(
            "A circuit has from 1 to {most} rows and columns, not {columns} × {rows}.",
            most=MAX_SIDE,
            columns=columns,
            rows=rows,
        )


def at_cell(cell: Cell, cause: InputError) -> InputError:
    return InputError(
        "Row {row}, column {column}: {cause}", row=cell[0] + 1, column=cell[1] + 1, cause=cause
    )

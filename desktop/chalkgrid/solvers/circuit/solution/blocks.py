"""A circuit as it is on paper: blocks between nodes, and the size of each block."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isclose
from string import ascii_lowercase

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import (
    DIODES,
    JOINTS,
    SOURCES,
    SWITCHES,
    WIRES,
    Trait,
    has,
    is_given_by_rating,
    is_ideal_fuse,
    model_of,
)
from chalkgrid.solvers.circuit.models import EMPTY, MELTED
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.network.solution import Solution, Terminal
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.primitives import Emf, Gauge, Heater, Resistor, Wire
from chalkgrid.solvers.circuit.quantities import leak_amps, part_indices
from chalkgrid.solvers.circuit.solution.algebra import (
    GIVEN,
    ONE,
    PI,
    TWO,
    Letter,
    Quantity,
    Term,
    derived,
    size_of_total,
    total,
)
from chalkgrid.solvers.circuit.steady.alternating import frequency
from chalkgrid.solvers.shared.run import Cell

_MAX_CELLS, _MAX_PARTS, _MAX_INDICES = 400, 40, 6
"""Nobody works a larger circuit on paper."""
_OWN = Letter("")


class NoSchoolMethodError(Exception):
    """The laws that a pupil knows do not lead to this quantity."""


@dataclass(eq=False)
class Subcircuit:
    """One part, or a group of blocks in series or in parallel."""

    kind: str
    """`source`, `wire`, `gap`, `resistor`, `coil`, `capacitor`, or `mixed` of the last three."""
    cells: tuple[Cell, ...]
    owner: Letter
    """Its symbols are this one with a letter."""
    terminals: tuple[Terminal, ...] = ()
    """Of a single part."""
    ends: tuple[int, int] = (0, 0)
    """Its nodes, which wires have been merged into."""
    size: Quantity | None = None
    """A part's emf, resistance or reactance; on direct current, a capacitor's capacitance."""
    inner: Quantity | None = None
    """A source's resistance."""
    note: Quantity | None = None
    """Why it is taken as a gap or a wire."""
    joint: str = ""
    members: tuple["Subcircuit", ...] = ()

    def symbol(self, letter: str) -> Letter:
        return self.owner._replace(letter=letter)

    def derive(self, letter: str, unit: str, law: str, formula: Term) -> Quantity:
        return derived(self.symbol(letter), unit, law, self.cells, formula)

    def state(self, letter: str, unit: str, law: str, value: float = 0) -> Quantity:
        """A quantity that has no formula."""
        return Quantity(self.symbol(letter), unit, value, law, self.cells)

    def leaves(self) -> Iterator["Subcircuit"]:
        if not self.members:
            yield self
        for member in self.members:
            yield from member.leaves()


class GroupedCircuit:
    """Raises `NoSchoolMethodError` for a large circuit, or one with a part such as a transistor."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self.circuit = solution, solution.circuit
        circuit = self.circuit
        cells = [cell for cell in circuit.names if circuit.parts[cell].kind not in JOINTS]
        if len(circuit.parts) > _MAX_CELLS or len(cells) > _MAX_PARTS:
            raise NoSchoolMethodError
        if solution.is_rms and not solution.is_alternating:
            raise NoSchoolMethodError
        self._given: dict[Letter, Quantity] = {}
        self.indices, self._named = part_indices(circuit), 0
        self.parts = [block for cell in cells for block in self._blocks_of(cell)]
        layout = Layout(replace(circuit, parts={c: _unjoined(p) for c, p in circuit.parts.items()}))
        self.nets = {
            terminal: layout.net_at(*terminal)
            for block in self.parts
            for terminal in block.terminals
        }
        """Only the board's own wires join these, and no ammeter or switch does."""
        joined = Joined()
        for wire in self.of_kind("wire"):
            joined.join(*(self.nets[terminal] for terminal in wire.terminals))
        self._terminal_at: dict[int, Terminal] = {}
        for block in self.parts:
            first, second = (joined.root(self.nets[terminal]) for terminal in block.terminals)
            block.ends = first, second
            self._terminal_at.update(zip(block.ends, block.terminals, strict=True))

    def of_kind(self, *kinds: str) -> list[Subcircuit]:
        return [block for block in self.parts if block.kind in kinds]

    def at(self, cell: Cell) -> list[Subcircuit]:
        return [block for block in self.parts if block.cells == (cell,)]

    def volts(self, one: int, other: int) -> complex:
        """Between two nodes, by the solver, which tells the direction."""
        return self.solution.between(self._terminal_at[one], self._terminal_at[other]) or 0

    def amps(self, part: Subcircuit) -> complex:
        """Into its first terminal, by the solver, which tells the direction."""
        amps = self.solution.arm(*part.terminals[0]) or 0
        return amps if abs(amps) > leak_amps(self.solution) else 0

    def given(self, letter: str, cell: Cell | None, unit: str, value: float) -> Quantity:
        symbol = Letter(letter, cell)
        quantity = Quantity(symbol, unit, value, GIVEN, (cell,) if cell else ())
        return self._given.setdefault(symbol, quantity)

    def name_groups(self, block: Subcircuit, mark: str = "") -> None:
        """R₁₂ for R₁ and R₂, where that can be read in only one way; otherwise a letter."""
        for member in block.members:
            self.name_groups(member, mark)
        if not block.members or block.owner is not _OWN:
            return
        own = [
            "" if leaf.owner.mark else self.indices.get(leaf.cells[0], "")
            for leaf in block.leaves()
        ]
        index = "".join(sorted(own))
        is_plain = all(len(each) == 1 for each in own) and len(own) <= _MAX_INDICES
        if not is_plain or index in self.indices.values():
            rounds, letter = divmod(self._named, len(ascii_lowercase))
            index, self._named = ascii_lowercase[letter] * (rounds + 1), self._named + 1
        block.owner = Letter("", label=index, mark=mark)

    @cached_property
    def _omega(self) -> Quantity:
        hertz = self.given("f", None, "Hz", frequency(self.circuit))
        return derived(Letter("ω"), "rad/s", "omega", (), TWO * PI * hertz)

    def _blocks_of(self, cell: Cell) -> list[Subcircuit]:
        part, layout = self.circuit.parts[cell], self.solution.layout
        sides = part.sides
        if has(part, Trait.TWO_WAY):
            sides = sides[0] + sides[1 + layout.is_closed(cell)]
        elif len(sides) == 3 and part.ohms and not part.function:
            return self._halves(cell, part)
        block = Subcircuit("wire", (cell,), Letter("", cell), tuple((cell, side) for side in sides))
        if len(sides) != 2:
            raise NoSchoolMethodError
        if self.solution.is_on(cell, MELTED) or self.solution.is_on(cell, EMPTY):
            block.kind, block.note = "gap", block.state("I", "A", "broken")
        elif has(part, Trait.ON_OFF) and not layout.is_closed(cell):
            block.kind, block.note = "gap", block.state("I", "A", "open")
        elif part.kind in SOURCES:
            self._set_source(block, cell, part)
        elif part.kind in DIODES:
            self._set_diode(block, cell)
        elif has(part, Trait.CAPACITIVE) or has(part, Trait.INDUCTIVE):
            self._set_store(block, cell, part)
        elif part.kind not in SWITCHES and not is_ideal_fuse(part):
            self._set_resistor(block, cell, part)
        return [block]

    def _set_source(self, block: Subcircuit, cell: Cell, part: Part) -> None:
        source = model_of(part, standing=True).branches[0]
        if not isinstance(source, Emf):
            raise NoSchoolMethodError
        block.kind = "source"
        block.terminals = block.terminals[:: -1 if source.volts < 0 else 1]
        block.inner = self.given("r", cell, "Ω", part.ohms) if part.ohms else None
        if not self.solution.is_alternating:
            block.size = self.given("ℰ", cell, "V", abs(source.volts))
            return
        if len(self.circuit.cells_of(*SOURCES)) > 1:
            raise NoSchoolMethodError
        letter = "ℰ" if part.ohms else "U"
        block.size = self.given(letter if part.rms else f"{letter}₀", None, "V", abs(part.volts))
        if not part.rms:
            block.size = derived(Letter(letter), "V", "rms", [cell], block.size / TWO.root())

    def _set_diode(self, block: Subcircuit, cell: Cell) -> None:
        """A real one that conducts acts as a source which opposes the current."""
        volts, amps = (self.solution.voltage(cell) or 0).real, self.amps(block).real
        if not amps:
            law = "blocks" if volts < 0 else "idle-diode"
            block.kind, block.note = "gap", block.state("I", "A", law)
        elif not volts:
            block.note = block.state("U", "V", "conducts")
        else:
            block.kind, block.size = "source", block.state("U", "V", "curve", abs(volts))
            block.terminals = block.terminals[:: -1 if volts < 0 else 1]

    def _set_store(self, block: Subcircuit, cell: Cell, part: Part) -> None:
        is_alternating = self.solution.is_alternating
        if has(part, Trait.ON_A_CORE):
            if part.ohms or part.core_henries or part.coupling < 1 or not is_alternating:
                raise NoSchoolMethodError
            block.kind = "mixed"  # Its size comes from the other winding.
        elif part.farads:
            block.kind, farads = "capacitor", self.given("C", cell, "F", part.farads)
            if is_alternating:
                block.size = block.derive("X", "Ω", "capacitive", ONE / (self._omega * farads))
            else:
                block.size, block.note = farads, block.state("I", "A", "charged")
        elif is_alternating:
            henries = self.given("L", cell, "H", part.henries)
            block.kind, block.size = (
                "coil",
                block.derive("X", "Ω", "inductive", self._omega * henries),
            )
        else:
            block.note = block.state("U", "V", "steady-coil")

    def _set_resistor(self, block: Subcircuit, cell: Cell, part: Part) -> None:
        branches = model_of(part).branches
        is_relay = has(part, Trait.WORKS_CONTACTS)
        if isinstance(branches[0], Gauge):
            block.kind, block.note = "gap", block.state("I", "A", "ideal-voltmeter")
            return
        is_heater = any(isinstance(each, Heater) for each in branches)
        if not (is_relay or is_heater or isinstance(branches[0], Resistor | Wire)):
            raise NoSchoolMethodError
        if not (ohms := part.ohms if is_relay else self.solution.resistance(cell)):
            return
        block.kind = "resistor"
        if is_given_by_rating(part) and isclose(ohms * part.max_watts, part.volts**2):
            volts = self.given("U₀", cell, "V", part.volts)
            watts = self.given("P₀", cell, "W", part.max_watts)
            block.size = block.derive("R", "Ω", "rating", volts.squared() / watts)
        elif has(part, Trait.EMPIRICAL):
            block.size = block.state("R", "Ω", "hot", ohms)
        else:
            block.size = self.given("R", cell, "Ω", ohms)

    def _halves(self, cell: Cell, part: Part) -> list[Subcircuit]:
        """Of a potentiometer: from each end to the slider."""
        near, far = (
            Subcircuit(
                "wire", (cell,), Letter("", cell, mark=mark), ((cell, end), (cell, part.sides[1]))
            )
            for mark, end in (("′", part.sides[0]), ("″", part.sides[2]))
        )
        whole, share = (
            self.given("R", cell, "Ω", part.ohms),
            self.given("k", cell, "", part.position),
        )
        for half, formula in ((near, share * whole), (far, (ONE - share) * whole)):
            size = half.derive("R", "Ω", "slider", formula)
            if size.value:
                half.kind, half.size = "resistor", size
            else:
                half.note = size
        return [near, far]


def _unjoined(part: Part) -> Part:
    """A stand-in that joins none of the part's sides to each other."""
    if part.kind in (*WIRES, *JOINTS):
        return part
    return Part(
        "resistor" if len(part.sides) == 2 else "potentiometer", part.sides, ohms=1, position=0.5
    )


def grouped(joint: str, members: Sequence[Subcircuit], ends: tuple[int, int]) -> Subcircuit:
    """A group inside one of the same joint is opened, so that R = R₁ + R₂ + R₃ is one step."""
    opened = [each for m in members for each in (m.members if m.joint == joint else [m])]
    opened.sort(key=lambda member: member.cells)
    kinds = Counter(member.kind for member in opened)
    kind = next(iter(kinds)) if len(kinds) == 1 else "mixed"
    cells = tuple(sorted({cell for member in opened for cell in member.cells}))
    return Subcircuit(kind, cells, _OWN, ends=ends, joint=joint, members=tuple(opened))


def size_of(block: Subcircuit) -> Quantity:
    """Its resistance, reactance, impedance or capacitance."""
    if block.size is None:
        block.size = _size_of_group(block)
    return block.size


def _size_of_group(group: Subcircuit) -> Quantity:
    if not group.members or any(member.kind in ("mixed", "source") for member in group.members):
        raise NoSchoolMethodError
    sizes = [size_of(member) for member in group.members]
    if group.kind == "mixed" and group.joint == "series":
        return group.derive("Z", "Ω", "impedance", at_right_angles(by_kind(group.members)))
    if group.kind == "mixed":
        inverses = [(kind, ONE / size) for kind, size in by_kind(group.members)]
        return group.derive("Z", "Ω", "admittance", ONE / at_right_angles(inverses))
    assert sizes[0].symbol
    letter, unit = sizes[0].symbol.letter.replace("r", "R"), sizes[0].unit
    law = f"{group.joint}-capacitors" if unit == "F" else group.joint
    if (group.joint == "series") != (unit == "F"):
        return group.derive(letter, unit, law, total(sizes))
    if len(sizes) == 2:
        return group.derive(letter, unit, law, sizes[0] * sizes[1] / total(sizes))
    return group.derive(letter, unit, law, ONE / total(ONE / size for size in sizes))


def by_kind(blocks: Sequence[Subcircuit]) -> list[tuple[str, Term]]:
    return [(block.kind, size_of(block)) for block in blocks]


def active_and_reactive(terms: Sequence[tuple[str, Term]]) -> tuple[Term | None, Term | None]:
    """The sum for the resistors, and the difference between the coils and the capacitors."""
    active = [term for kind, term in terms if kind == "resistor"]
    reactive = [(1 if kind == "coil" else -1, term) for kind, term in terms if kind != "resistor"]
    return total(active) if active else None, size_of_total(reactive) if reactive else None


def at_right_angles(terms: Sequence[tuple[str, Term]]) -> Term:
    """√(R² + (X − X)²), and the like for voltages in series and currents in parallel."""
    sides = [side for side in active_and_reactive(terms) if side]
    return total(side.squared() for side in sides).root() if len(sides) > 1 else sides[0]

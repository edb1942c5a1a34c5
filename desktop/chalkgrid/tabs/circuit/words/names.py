"""Parts and groups as a textbook names them: R₁, ℰ₂, R₁₂. Files and JSON keep R1 and E2."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from chalkgrid.language import locale, trc
from chalkgrid.solvers.circuit.editing.naming import numbered
from chalkgrid.solvers.circuit.kinds import SOURCES, Trait
from chalkgrid.solvers.circuit.methods.reduction import Group
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import cell_named, part_indices
from chalkgrid.solvers.circuit.solution.algebra import Letter
from chalkgrid.solvers.circuit.sought import Sought
from chalkgrid.solvers.shared.run import Cell

EMF = "ℰ"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MAX_INDICES = 6


def subscript(index: object) -> str:
    return str(index).translate(_SUBSCRIPTS)


class WrittenNames(Mapping[Cell, str]):
    """A name that the user has chosen, such as Rx, stays as it is."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self._names = circuit, circuit.names

    def __getitem__(self, cell: Cell) -> str:
        name = self._names[cell]
        if not (found := numbered(self._circuit.parts[cell], name)):
            return name
        letter, index = found
        return locale().part_letters.get(letter, EMF if letter == "E" else letter) + subscript(
            index
        )

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, cell: object) -> bool:
        return cell in self._names

    def of_group(self, group: Group) -> str:
        """R₁₂ for R₁ and R₂, where that can be read in only one way."""
        if not group.members:
            return "r" if self.is_inner(group) else self[group.cell]
        if any(map(self.is_inner, group.members)):
            return "R + r"
        names = sorted(self._names[cell] for cell in group.cells()[: _MAX_INDICES + 1])
        is_plain = all(len(name) == 2 and name[0] == "R" and name[1].isdigit() for name in names)
        indices = "".join(name[1:] for name in names)
        if is_plain and len(names) <= _MAX_INDICES and f"R{indices}" not in self._names.values():
            return "R" + subscript(indices)
        return group.name

    def is_inner(self, group: Group) -> bool:
        """Whether it is the internal resistance of the source."""
        return not group.members and self._circuit.parts[group.cell].kind in SOURCES

    def is_battery(self, cell: Cell) -> bool:
        return cell in self._circuit.cells_with(Trait.CONSTANT_EMF, Trait.RECHARGEABLE)

    def resistance_of(self, group: Group) -> str:
        return self.of_group(group) if group.members else self.resistance(group.cell)

    def resistance(self, cell: Cell) -> str:
        """R₁, R(H₁) for a lamp, and r₂ inside the source ℰ₂, or just r inside the only one."""
        name, sources = self[cell], self._circuit.cells_of(*SOURCES)
        if cell not in sources:
            return name if name.startswith(("R", "r")) else f"R({name})"
        if len(sources) == 1:
            return "r"
        return name.replace(EMF, "r") if name.startswith(EMF) else f"r({name})"

    def sought(self, sought: Sought) -> str:
        """R; I₂ for the current in R₂; U(V₁) where a bare index would not tell the part."""
        if not sought.name:
            is_lossy = any(self._circuit.parts[c].ohms for c in self._circuit.cells_of(*SOURCES))
            return "R + r" if sought.letter == "R" and is_lossy else sought.letter
        letter = trc("work of a current", "W") if sought.letter == "W" and sought.seconds else ""
        return self.of_part(letter or sought.letter, cell_named(self._circuit, sought.name))

    def of_part(self, letter: str, cell: Cell) -> str:
        if cell in self._indices:
            return letter + subscript(self._indices[cell])
        return f"{letter}({self[cell]})"

    @cached_property
    def _indices(self) -> dict[Cell, str]:
        return part_indices(self._circuit)

    def symbol(self, symbol: Letter) -> str:
        """A quantity in a solution."""
        letter, cell, label, mark = symbol
        letter = trc("work of a current", "W") if letter == "A" else letter
        if cell is None:
            return letter + (f"({label})" if label.isalpha() else subscript(label)) + mark
        if letter in ("R", "r"):
            return self.resistance(cell) + mark
        if letter == EMF:
            if self._circuit.parts[cell].kind not in SOURCES:
                return self.of_part("U", cell)  # A diode opposes the current as an emf would.
            return self.emf(cell) if len(self._circuit.cells_of(*SOURCES)) > 1 else EMF
        if letter == "N" and (found := numbered(self._circuit.parts[cell], self._names[cell])):
            return letter + subscript(found[1])
        if letter in ("C", "L") and self[cell].startswith(letter):
            return self[cell]
        return (
            self.of_part(letter, cell) if len(letter) == 1 else f"{letter}({self[cell]})"
        ) + mark

    def of_owner(self, symbol: Letter) -> str:
        """The part that a quantity belongs to; a group goes by the quantity itself."""
        is_part = symbol.cell and symbol.letter != "r"
        return self[symbol.cell] + symbol.mark if symbol.cell and is_part else self.symbol(symbol)

    def emf(self, cell: Cell) -> str:
        return name if (name := self[cell]).startswith(EMF) else f"{EMF}({name})"

"""Parts and groups as a textbook names them: R₁, ℰ₂, R₁₂. Files and JSON keep R1 and E2."""

from collections.abc import Iterator, Mapping

from chalkgrid.language import locale
from chalkgrid.solvers.circuit.editing.naming import numbered
from chalkgrid.solvers.circuit.kinds import SOURCES, Trait
from chalkgrid.solvers.circuit.methods.reduction import Group
from chalkgrid.solvers.circuit.problem import Circuit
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

    def emf(self, cell: Cell) -> str:
        return name if (name := self[cell]).startswith(EMF) else f"{EMF}({name})"

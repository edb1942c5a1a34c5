"""Parts that act on each other by name: labels, relays and their contacts, and windings."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain, count
from string import ascii_uppercase

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.editing.leads import is_on_board
from chalkgrid.solvers.circuit.editing.placing import placed
from chalkgrid.solvers.circuit.kinds import CONTACT_LETTER, SWITCHES, Trait, has
from chalkgrid.solvers.circuit.parts import Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit, at_cell
from chalkgrid.solvers.shared.run import Cell

_ACROSS = {frozenset("NS"): "EW", frozenset("WE"): "SN"}


def _free(stem: str, taken: Collection[str], first: Iterable[str] = ()) -> str:
    return next(n for n in chain(first, (f"{stem}{n}" for n in count(1))) if n not in taken)


def _cores(circuit: Circuit) -> list[str]:
    return [circuit.parts[cell].core for cell in circuit.cells_with(Trait.ON_A_CORE)]


def linked(circuit: Circuit, cell: Cell, part: Part) -> Part:
    """A part from the palette, named for this board: a contact goes with the nearest relay, a
    winding with the nearest core, and a label with one that has no partner yet."""

    def nearest(trait: Trait) -> Part | None:
        cells = [other for other in circuit.cells_with(trait) if other != cell]
        cells.sort(key=lambda other: abs(other[0] - cell[0]) + abs(other[1] - cell[1]))
        return circuit.parts[cells[0]] if cells else None

    taken = [name for other, name in circuit.names.items() if other != cell]
    if has(part, Trait.WORKS_CONTACTS):
        return replace(part, name=_free(CONTACT_LETTER, taken))
    if has(part, Trait.JOINS_BY_NAME):
        labels = Counter(
            circuit.parts[other].name for other in circuit.cells_with(Trait.JOINS_BY_NAME)
        )
        lone = [name for name, uses in labels.items() if uses == 1]
        return replace(part, name=lone[-1] if lone else _free("X", taken, ascii_uppercase))
    if part.relay and (relay := nearest(Trait.WORKS_CONTACTS)):
        return replace(part, relay=relay.name)
    if part.core and (winding := nearest(Trait.ON_A_CORE)):
        return replace(part, core=winding.core, core_henries=winding.core_henries)
    return part


def with_transformer(circuit: Circuit, cell: Cell, primary: Part, secondary: Part) -> Circuit:
    """Two windings side by side on a new core."""
    core = _free("T", _cores(circuit))
    after = placed(circuit, cell, replace(primary, core=core))
    sides = after.parts[cell].sides
    for side in _ACROSS.get(frozenset(sides), ""):
        beside = neighbour(cell, side)
        there = after.parts.get(beside)
        is_free = there is None or (there.kind == "wire" and set(there.sides) == set(sides))
        if is_free and is_on_board(circuit, beside):
            second = replace(secondary, core=core, sides=sides)
            joined = placed(after, beside, second)
            is_parallel = set(joined.parts[beside].sides) == set(sides)
            return with_part(joined if is_parallel else after, beside, second)
    raise at_cell(
        cell, InputError("A transformer needs two cells side by side, on straight wires.")
    )


def core_side(circuit: Circuit, cell: Cell) -> str:
    """The side at which another winding of the same core lies along this one, if one does."""
    part = circuit.parts[cell]
    for side in _ACROSS.get(frozenset(part.sides), "") if part.core else "":
        other = circuit.parts.get(neighbour(cell, side))
        if other and other.core == part.core and set(other.sides) == set(part.sides):
            return side
    return ""


def renamed(circuit: Circuit, cell: Cell, part: Part) -> Circuit:
    """The changed part; a relay takes its contacts along to its new name."""
    old = circuit.parts[cell]
    contacts = {
        other: replace(circuit.parts[other], relay=part.name)
        for other in circuit.cells_of(*SWITCHES)
        if circuit.relays_of(other) == [cell]
    }
    return replace(
        circuit, parts=circuit.parts | (contacts if old.name != part.name else {}) | {cell: part}
    )


def as_copy(piece: Circuit, board: Circuit) -> Circuit:
    """A pasted transformer or relay is a new one, and no other name but a label's is doubled."""
    names, cores = list(board.names.values()), _cores(board)
    new_cores: dict[str, str] = {}
    new_names: dict[str, str] = {}
    for core, windings in Counter(_cores(piece)).items():
        if windings > 1 and core in cores:
            new_cores[core] = _free("T", [*cores, *_cores(piece), *new_cores.values()])
    for cell in piece.cells_with(Trait.WORKS_CONTACTS):
        if (name := piece.parts[cell].name) in names:
            new_names[name] = _free(
                CONTACT_LETTER, [*names, *piece.names.values(), *new_names.values()]
            )

    def copied(part: Part) -> Part:
        is_doubled = not has(part, Trait.JOINS_BY_NAME) and part.name in names
        return replace(
            part,
            name=new_names.get(part.name, "") if is_doubled else part.name,
            core=new_cores.get(part.core, part.core),
            relay=new_names.get(part.relay, part.relay),
        )

    return replace(piece, parts={cell: copied(part) for cell, part in piece.parts.items()})

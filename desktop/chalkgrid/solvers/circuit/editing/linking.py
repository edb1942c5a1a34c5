"""Parts that act on each other by name: labels, relays and their contacts, and windings."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import chain, count, pairwise
from string import ascii_uppercase

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.editing.cells import side_towards, with_part
from chalkgrid.solvers.circuit.editing.leads import free_ends, is_on_board
from chalkgrid.solvers.circuit.editing.moving import moved
from chalkgrid.solvers.circuit.editing.placing import placed
from chalkgrid.solvers.circuit.editing.turning import axis_of
from chalkgrid.solvers.circuit.game.rules import is_fixed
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
    """Two windings side by side on a new core. The second goes into a wire that runs along the
    first, and draws that wire in if an empty cell lies between them."""
    core = _free("T", _cores(circuit))
    after = placed(circuit, cell, replace(primary, core=core))
    sides = after.parts[cell].sides
    second = replace(secondary, core=core, sides=sides)
    places = [(side, neighbour(cell, side)) for side in _ACROSS.get(frozenset(sides), "")]

    def runs_along(other: Cell) -> bool:
        wire = after.parts.get(other)
        return wire is not None and wire.kind == "wire" and set(wire.sides) == set(sides)

    for _, beside in places:
        if runs_along(beside):
            return with_part(after, beside, second)
    empty = [(s, c) for s, c in places if c not in after.parts and is_on_board(after, c)]
    own_loop = _connected(after, cell)
    for side, beside in empty:
        if runs_along(far := neighbour(beside, side)) and far not in own_loop:
            rows, columns = (range(start, start + 1) for start in far)
            with suppress(InputError):
                drawn_in = moved(with_part(after, far, second), rows, columns, beside)
                if core_side(drawn_in, cell):
                    return drawn_in
    if not empty:
        raise at_cell(
            cell, InputError("A transformer needs two cells side by side, on straight wires.")
        )
    beside = empty[0][1]
    joined = placed(after, beside, second)
    # Joined to the first winding's own loop, the second would only lie in parallel with it.
    is_apart = set(joined.parts[beside].sides) == set(sides) and beside not in _connected(
        joined, cell
    )
    return with_part(joined if is_apart else after, beside, second)


def _connected(circuit: Circuit, cell: Cell) -> set[Cell]:
    found, waiting = set(), [cell]
    while waiting:
        if (cell := waiting.pop()) not in found:
            found.add(cell)
            sides = circuit.parts[cell].sides
            waiting += [neighbour(cell, side) for side in sides if circuit.is_linked(cell, side)]
    return found


def with_transformers_turned(circuit: Circuit, route: Sequence[Cell]) -> Circuit:
    """A transformer with no wires yet turns to lie along a wire that is led across both its
    windings. The one that the wire meets first keeps its cell."""
    for cell, other in pairwise(route[1:-1]):
        heading = side_towards(cell, other)
        if cell not in circuit.parts or core_side(circuit, cell) != heading:
            continue
        if any(len(free_ends(circuit, c)) < 2 or is_fixed(circuit, c) for c in (cell, other)):
            continue
        sides = axis_of(heading)
        for beside in (neighbour(cell, side) for side in _ACROSS[frozenset(sides)]):
            if is_on_board(circuit, beside) and beside not in (*circuit.parts, *route):
                parts = dict(circuit.parts)
                parts[cell] = replace(parts[cell], sides=sides)
                parts[beside] = replace(parts.pop(other), sides=sides)
                circuit = replace(circuit, parts=parts)
                break
    return circuit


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

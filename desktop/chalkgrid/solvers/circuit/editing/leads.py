"""Leads that the editor lays by itself: the shortest way round, joining nothing that it passes."""

from collections.abc import Iterator, Mapping
from heapq import heapify, heappop, heappush
from math import inf

from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell

Arm = tuple[Cell, str]
Ports = Mapping[Arm, float]
"""Where a lead may begin or end, each with its cost. A cell of wire costs 1."""

_BEND, _CROSSING, _IN_THE_WAY, _TURNING = 0.4, 5, 3, 4
_FURTHER_ALONG = 0.7
_ROOM = 3
"""How far a lead may stray beyond its two ends."""


def is_locked(circuit: Circuit, cell: Cell) -> bool:
    return circuit.puzzle is not None and cell in circuit.puzzle.locked


def is_on_board(circuit: Circuit, cell: Cell) -> bool:
    return 0 <= cell[0] < circuit.rows and 0 <= cell[1] < circuit.columns


def is_part(circuit: Circuit, cell: Cell) -> bool:
    return cell in circuit.parts and circuit.parts[cell].kind not in WIRES


def free_ends(circuit: Circuit, cell: Cell) -> str:
    return "".join(side for side in circuit.parts[cell].sides if not circuit.is_linked(cell, side))


def can_turn(circuit: Circuit, cell: Cell) -> bool:
    """A winding must stay along the one beside it."""
    core = circuit.parts[cell].core
    beside = (circuit.parts.get(neighbour(cell, side)) for side in SIDES)
    is_paired = bool(core) and any(other and other.core == core for other in beside)
    return not (is_paired or is_locked(circuit, cell))


def can_cross(circuit: Circuit, cell: Cell, heading: str) -> bool:
    """Whether a straight wire lies across the way."""
    wire = circuit.parts.get(cell)
    across = set(SIDES) - {heading, OPPOSITE[heading]}
    is_across = wire is not None and wire.kind == "wire" and set(wire.sides) == across
    return is_across and not is_locked(circuit, cell)


def follow(circuit: Circuit, cell: Cell, side: str) -> Iterator[Arm]:
    """The cells of a branch, each with the side that it is entered by, up to its junction."""
    first = cell
    while circuit.is_linked(cell, side):
        cell, entry = neighbour(cell, side), OPPOSITE[side]
        yield cell, entry
        part = circuit.parts[cell]
        if cell == first or not (part.kind == "crossing" or len(part.sides) == 2):
            return
        side = side if part.kind == "crossing" else part.sides.replace(entry, "")


def lead_from(circuit: Circuit, cell: Cell, side: str) -> list[Arm]:
    """As `follow`, but only up to the first part."""
    lead = []
    for arm in follow(circuit, cell, side):
        lead.append(arm)
        if is_part(circuit, arm[0]):
            break
    return lead


def wired_to(circuit: Circuit, cell: Cell, side: str) -> set[Arm]:
    """All the arms that nothing but wire parts from this one."""
    found, waiting = set(), [(cell, side)]
    while waiting:
        cell, side = arm = waiting.pop()
        if arm not in found:
            found.add(arm)
            part = circuit.parts[cell]
            inside = {"wire": part.sides, "crossing": OPPOSITE[side]}.get(part.kind, "")
            waiting += [(cell, each) for each in inside]
            if circuit.is_linked(cell, side):
                waiting.append((neighbour(cell, side), OPPOSITE[side]))
    return found


def ports_at(circuit: Circuit, cell: Cell, cost: float = 0) -> dict[Arm, float]:
    """Any side of a wire or an empty cell; a part's free ends or, turning it, its other sides."""
    part = circuit.parts.get(cell)
    if part is None or part.kind == "wire":
        return {(cell, side): cost for side in SIDES}
    free = free_ends(circuit, cell)
    others = set(SIDES) - set(part.sides) if free and can_turn(circuit, cell) else ()
    return {(cell, s): cost + _TURNING for s in others} | {(cell, s): cost for s in free}


def ports_beside(circuit: Circuit, cell: Cell, side: str) -> dict[Arm, float]:
    """For one end of a part: the end itself if it is free, or else the wire that leaves it."""
    if not circuit.is_linked(cell, side):
        return {(cell, side): 0}
    ports: dict[Arm, float] = {}
    for far, (wire, _) in enumerate(lead_from(circuit, cell, side)):
        if circuit.parts[wire].kind == "wire":
            ports |= ports_at(circuit, wire, far * _FURTHER_ALONG)
    return ports


def way(circuit: Circuit, starts: Ports, ends: Ports) -> list[Cell] | None:
    """The cells from a start to an end, both included; None if there is no room."""
    if not starts or not ends:
        return None
    rows, columns = (
        range(max(0, min(along) - _ROOM), min(size, max(along) + _ROOM + 1))
        for along, size in zip(
            zip(*(cell for cell, _ in (*starts, *ends)), strict=True),
            (circuit.rows, circuit.columns),
            strict=True,
        )
    )
    own = {*starts, *ends}
    # A way is known by the arm that it is about to leave by; with no arm it has arrived.
    waiting = [(cost, [cell], side) for (cell, side), cost in sorted(starts.items())]
    heapify(waiting)
    seen: set[Arm] = set()
    while waiting:
        cost, cells, heading = heappop(waiting)
        if not heading:
            return cells
        if (cells[-1], heading) in seen:
            continue
        seen.add((cells[-1], heading))
        cell = neighbour(cells[-1], heading)
        if (arrival := ends.get((cell, OPPOSITE[heading]), inf)) < inf:
            heappush(waiting, (cost + arrival, [*cells, cell], ""))
        elif can_cross(circuit, cell, heading) and (cell, heading) not in own:
            heappush(waiting, (cost + _CROSSING, [*cells, cell], heading))
        elif cell[0] in rows and cell[1] in columns and _is_vacant(circuit, cell, cells):
            cost += 1 + _IN_THE_WAY * _is_faced(circuit, cell, cells[0], ends)
            for side in SIDES.replace(OPPOSITE[heading], ""):
                heappush(waiting, (cost + _BEND * (side != heading), [*cells, cell], side))
    return None


def _is_vacant(circuit: Circuit, cell: Cell, behind: list[Cell]) -> bool:
    return cell not in circuit.parts and not is_locked(circuit, cell) and cell not in behind


def _is_faced(circuit: Circuit, cell: Cell, start: Cell, ends: Ports) -> bool:
    """Whether some other free end will need this cell."""
    return any(
        (other := neighbour(cell, side)) != start
        and other in circuit.parts
        and OPPOSITE[side] in circuit.parts[other].sides
        and (other, OPPOSITE[side]) not in ends
        for side in SIDES
    )

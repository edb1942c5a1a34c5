"""A circuit as Kirchhoff's rules see it: junctions, the branches between them, and loops."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, islice, pairwise
from typing import NamedTuple

from chalkgrid.solvers.circuit.editing.cells import side_towards
from chalkgrid.solvers.circuit.kinds import SOURCES
from chalkgrid.solvers.circuit.methods.tracks import (
    PLAIN,
    Graph,
    Link,
    Spot,
    conducting,
    cycles,
    follow,
    graph_of,
    sources_of,
)
from chalkgrid.solvers.circuit.methods.walk import leading_on
from chalkgrid.solvers.circuit.methods.working import Stop, beyond_the_methods, curved_parts
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.network.solution import Solution
from chalkgrid.solvers.circuit.quantities import part_indices
from chalkgrid.solvers.shared.run import Cell

MAX_LOOPS = 8


class Element(NamedTuple):
    """A part in a branch. Its values are exact, so that a current which cancels is zero."""

    cell: Cell
    onward: str
    """The side by which the branch's arrow leaves it."""
    ohms: Fraction
    volts: Fraction
    drive: int
    """1 for a source whose plus looks along the arrow, -1 against it, 0 for any other part."""


@dataclass(frozen=True, eq=False)
class BoardBranch:
    number: int
    route: tuple[Spot, ...]
    """From junction to junction, the way that its arrow points."""
    elements: tuple[Element, ...]

    @property
    def ohms(self) -> Fraction:
        return sum((element.ohms for element in self.elements), Fraction())

    @property
    def emf(self) -> Fraction:
        return sum((element.drive * element.volts for element in self.elements), Fraction())


Signs = dict[BoardBranch, int]


class BoardJunction(NamedTuple):
    """Forks with only bare wire between them are one junction."""

    forks: tuple[Cell, ...]
    signs: Signs
    """1 for a branch whose arrow comes in, -1 for one whose arrow goes out."""
    is_implied: bool
    """The last junction of a circuit: its equation follows from the others."""


class Loop(NamedTuple):
    route: tuple[Cell, ...]
    """Clockwise; the last cell is the first again."""
    signs: Signs
    """1 for a branch whose arrow points the way round, -1 for one against it."""


class Skeleton(NamedTuple):
    branches: tuple[BoardBranch, ...]
    junctions: tuple[BoardJunction, ...]
    loops: tuple[Loop, ...]


def skeleton_of(layout: Layout, solution: Solution | None = None) -> Skeleton | Stop:
    """With a solution, each arrow points the way that its current flows."""
    circuit, sources = layout.circuit, sources_of(layout)
    if beyond := beyond_the_methods(layout):
        return Stop("compound", beyond)
    if not sources:
        return Stop("no-source")
    if curved := curved_parts(circuit):
        return Stop("diode", tuple(curved))
    if unseen := leading_on(layout):
        return Stop("unseen", tuple(sorted(unseen)))
    found = list(islice(cycles(conducting(layout), sources), MAX_LOOPS + 1))
    if len(found) > MAX_LOOPS:
        return Stop("many-loops")
    # Without the links that are on no loop, some loops are left with no source to feed them.
    found = list(cycles(graph_of(frozenset().union(*found)), sources))
    if not found:
        return Stop("no-loop")
    routes = _routes(graph_of(frozenset().union(*found)), sources)
    routes, forks = _joined_forks(layout, routes)
    branches = _numbered(layout, [_pointed(layout, route, solution) for route in routes], solution)
    return Skeleton(branches, _junctions(branches, forks), _loops(found, branches))


def _routes(graph: Graph, sources: list[Spot]) -> list[list[Spot]]:
    """Each way from fork to fork. A loop with no fork starts and ends at a source."""
    routes: list[list[Spot]] = []
    taken: set[Link] = set()
    forks = [spot for spot in sorted(graph) if len(graph[spot]) > 2]
    for start in [*forks, *filter(graph.__contains__, sources)]:
        for first in graph[start]:
            if frozenset((start, first)) not in taken:
                routes.append(follow(graph, start, first))
                taken.update(map(frozenset, pairwise(routes[-1])))
    return routes


def _joined_forks(
    layout: Layout, routes: list[list[Spot]]
) -> tuple[list[list[Spot]], list[list[Spot]]]:
    """The routes that are branches, and the forks of each junction. A bare wire stays a branch
    where it bypasses another."""
    parts = layout.circuit.parts
    ends = {end for route in routes for end in (route[0], route[-1])}
    forks = sorted(end for end in ends if parts[end.cell].kind in PLAIN)
    joined, number = Joined(), {end: index for index, end in enumerate(sorted(ends))}

    def between(route: list[Spot]) -> set[int]:
        return {joined.root(number[route[0]]), joined.root(number[route[-1]])}

    branches = []
    for route in routes:
        is_bare = all(parts[spot.cell].kind in PLAIN for spot in route)
        if is_bare and sum(between(other) == between(route) for other in routes) == 1:
            joined.join(*between(route))
        else:
            branches.append(route)
    groups: dict[int, list[Spot]] = {}
    for fork in forks:
        groups.setdefault(joined.root(number[fork]), []).append(fork)
    return branches, list(groups.values())


def _elements(layout: Layout, route: list[Spot]) -> Iterator[Element]:
    for here, there in pairwise(route):
        part, onward = layout.circuit.parts[here.cell], side_towards(here.cell, there.cell)
        if part.kind not in PLAIN:
            model = layout.branch(layout.index[here.cell])
            ohms, volts = (Fraction(f"{each:.12g}") for each in (model.ohms, model.volts))
            drive = (1 if onward == part.sides[0] else -1) * (part.kind in SOURCES)
            yield Element(here.cell, onward, ohms, volts, drive)


def _pointed(layout: Layout, route: list[Spot], solution: Solution | None) -> list[Spot]:
    """As a pupil would guess: out of a source's plus, and otherwise down or to the right."""
    elements = sorted(_elements(layout, route), key=lambda each: (not each.drive, each.cell))
    if not elements:
        return route
    is_forward = elements[0].drive > 0 if elements[0].drive else elements[0].onward in "ES"
    if solution and (entering := solution.arm(elements[0].cell, elements[0].onward)):
        is_forward = entering.real < 0
    return route if is_forward else route[::-1]


def _numbered(
    layout: Layout, routes: list[list[Spot]], solution: Solution | None
) -> tuple[BoardBranch, ...]:
    """The current through R₂ is I₂, as far as the resistors' numbers allow. A solution goes on to
    speak of single parts, so there no other branch may take a part's number."""
    circuit = solution.circuit if solution else layout.circuit
    indices = {
        cell: int(index)
        for cell, index in part_indices(circuit).items()
        if solution or circuit.names[cell].startswith("R")
    }
    routes = sorted(routes, key=lambda route: sorted(e.cell for e in _elements(layout, route)))
    own = [min((indices[s.cell] for s in way if s.cell in indices), default=0) for way in routes]
    free = (number for number in count(1) if number not in (indices.values() if solution else own))
    numbers = [n if n and n not in own[:at] else next(free) for at, n in enumerate(own)]
    branches = (
        BoardBranch(number, tuple(route), tuple(_elements(layout, route)))
        for number, route in zip(numbers, routes, strict=True)
    )
    return tuple(sorted(branches, key=lambda branch: branch.number))


def _junctions(
    branches: tuple[BoardBranch, ...], groups: list[list[Spot]]
) -> tuple[BoardJunction, ...]:
    number = {fork: index for index, forks in enumerate(groups) for fork in forks}
    circuits = Joined()
    for branch in branches:
        if branch.route[0] in number:
            circuits.join(number[branch.route[0]], number[branch.route[-1]])
    last = {circuits.root(index): index for index in range(len(groups))}.values()
    junctions = []
    for index, forks in enumerate(groups):
        signs = {each: (each.route[-1] in forks) - (each.route[0] in forks) for each in branches}
        cells = tuple(fork.cell for fork in forks)
        junctions.append(BoardJunction(cells, {b: s for b, s in signs.items() if s}, index in last))
    return tuple(junctions)


def _loops(basis: list[frozenset[Link]], branches: tuple[BoardBranch, ...]) -> tuple[Loop, ...]:
    """The smallest independent loops. Where no wires cross, they are the circuit's meshes."""
    sums = [frozenset[Link]()]
    for cycle in basis:
        sums += [links ^ cycle for links in sums]
    rings = {mask: ring for mask, links in enumerate(sums) if (ring := _ring(links))}
    spanned, chosen = {0}, []
    for mask in sorted(rings, key=lambda mask: (_crosses_itself(rings[mask]), _area(rings[mask]))):
        if mask not in spanned:
            spanned |= {mask ^ each for each in spanned}
            chosen.append(rings[mask])
    loops = []
    for ring in sorted(chosen):
        moves = set(pairwise(ring))
        signs = {b: (b.route[:2] in moves) - (b.route[1::-1] in moves) for b in branches}
        cells = tuple(spot.cell for spot in ring)
        loops.append(Loop(cells, {branch: sign for branch, sign in signs.items() if sign}))
    return tuple(loops)


def _ring(links: frozenset[Link]) -> list[Spot] | None:
    """These links as one clockwise round, if they make just one."""
    graph = graph_of(links)
    if not links or any(len(beside) != 2 for beside in graph.values()):
        return None
    # From the top left spot, the way to the right is clockwise.
    ring = follow(graph, min(graph), min(graph[min(graph)]))
    return ring if len(ring) > len(links) else None


def _crosses_itself(ring: list[Spot]) -> bool:
    return len({spot.cell for spot in ring}) < len(ring) - 1


def _area(ring: list[Spot]) -> int:
    return abs(sum(a.cell[1] * (b.cell[0] - a.cell[0]) for a, b in pairwise(ring)))

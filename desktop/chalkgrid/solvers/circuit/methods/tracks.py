"""The board as a graph, cut down to the closed ways that a steady current can take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chalkgrid.solvers.circuit.kinds import SOURCES, SWITCHES, WIRES
from chalkgrid.solvers.circuit.methods.walk import gaps_of
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, neighbour
from chalkgrid.solvers.shared.run import Cell

PLAIN = (*WIRES, *SWITCHES)
"""Kinds that only lead the current on."""


class Spot(NamedTuple):
    """A cell or, in a crossing or a changeover switch, one of the ways through it."""

    cell: Cell
    way: int = 0


Link = frozenset[Spot]
Graph = dict[Spot, list[Spot]]


def graph_of(links: Iterable[Link]) -> Graph:
    graph: Graph = defaultdict(list)
    for one, other in sorted(map(sorted, links)):
        graph[one].append(other)
        graph[other].append(one)
    return graph


def conducting(layout: Layout) -> Graph:
    """A ring of bare wire is one node, so each such ring is cut open."""
    circuit, gaps = layout.circuit, gaps_of(layout)

    def spot(cell: Cell, side: str) -> Spot:
        is_forked = len(circuit.parts[cell].sides) > 2
        return Spot(cell, int(layout.ports[layout.index[cell], SIDES.index(side)]) * is_forked)

    links, bare, numbers = [], Joined(), dict[Spot, int]()
    for cell in layout.cells:
        for side in "ES":
            beyond = neighbour(cell, side)
            if not circuit.is_linked(cell, side) or cell in gaps or beyond in gaps:
                continue
            ends = spot(cell, side), spot(beyond, OPPOSITE[side])
            if all(circuit.parts[end.cell].kind in PLAIN for end in ends):
                one, other = (numbers.setdefault(end, len(numbers)) for end in ends)
                if not bare.join(one, other):
                    continue
            links.append(frozenset(ends))
    return graph_of(links)


def sources_of(layout: Layout) -> list[Spot]:
    return [Spot(cell) for cell in layout.circuit.cells_of(*SOURCES)]


def cycles(graph: Graph, roots: Iterable[Spot]) -> Iterator[frozenset[Link]]:
    """Grow a tree from each root. Every link that is left over closes one independent cycle."""
    parent: dict[Spot, Spot] = {}
    finished: set[Spot] = set()

    def way_to_root(spot: Spot) -> set[Link]:
        way = set()
        while parent[spot] != spot:
            way.add(frozenset((spot, spot := parent[spot])))
        return way

    for root in roots:
        waiting = [] if root in parent else [parent.setdefault(root, root)]
        for spot in waiting:
            for other in graph.get(spot, ()):
                if other not in parent:
                    parent[other] = spot
                    waiting.append(other)
                elif other not in finished:
                    closing = frozenset((spot, other))
                    yield frozenset({closing, *(way_to_root(spot) ^ way_to_root(other))})
            finished.add(spot)


def follow(graph: Graph, start: Spot, first: Spot) -> list[Spot]:
    """From `start` by way of `first`, up to the next fork or back to the start."""
    route = [start, first]
    while len(graph[route[-1]]) == 2 and route[-1] != start:
        route.append(next(spot for spot in graph[route[-1]] if spot != route[-2]))
    return route

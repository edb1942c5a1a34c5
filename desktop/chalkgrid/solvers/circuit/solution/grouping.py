"""Blocks are joined in series and in parallel until one is left between two nodes."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from math import isclose

from chalkgrid.solvers.circuit.methods.reduction import Web
from chalkgrid.solvers.circuit.network.linear import Joined
from chalkgrid.solvers.circuit.solution.algebra import Quantity, derived
from chalkgrid.solvers.circuit.solution.blocks import GroupedCircuit, Subcircuit, grouped, size_of

Dropped = dict[Subcircuit, Quantity]
"""The parts that carry nothing, each with the quantity that says so."""


def simplified(
    network: GroupedCircuit, blocks: Iterable[Subcircuit], terminals: Collection[int]
) -> tuple[list[Subcircuit], Dropped]:
    """The groups that are left, and the parts that fall away."""
    web: Web[Subcircuit] = Web(terminals, grouped)
    dropped: Dropped = {}
    for block in blocks:
        web.add(block, *block.ends)
    while True:
        for block, reason in web.simplify():
            if reason:
                dropped |= _carrying_nothing(block, reason)
        if not (bridge := _balanced_bridge(network, web, terminals)):
            return list(web.ends), dropped
        middle, ratios = bridge
        web.remove(middle)
        dropped |= _carrying_nothing(middle, "balanced", ratios)


def connected(blocks: Iterable[Subcircuit], start: Subcircuit) -> list[Subcircuit]:
    """Those of the blocks that are joined to this one, by way of each other."""
    joined, blocks = Joined(), list(blocks)
    for block in (start, *blocks):
        joined.join(*block.ends)
    return [block for block in blocks if joined.root(block.ends[0]) == joined.root(start.ends[0])]


def _carrying_nothing(block: Subcircuit, law: str, premises: tuple[Quantity, ...] = ()) -> Dropped:
    def nothing(leaf: Subcircuit) -> Quantity:
        is_store = size_of(leaf).unit == "F"
        return leaf.state("q", "C", f"{law}-capacitor") if is_store else leaf.state("I", "A", law)

    # A source drives a current round any loop that it is on, even one that hangs by a thread.
    if (law != "loose" or _has_loop(block)) and any(b.kind == "source" for b in block.leaves()):
        return {}
    return {leaf: replace(nothing(leaf), premises=premises) for leaf in block.leaves()}


def _has_loop(block: Subcircuit) -> bool:
    return block.joint == "parallel" or any(map(_has_loop, block.members))


def _balanced_bridge(
    network: GroupedCircuit, web: Web[Subcircuit], terminals: Collection[int]
) -> tuple[Subcircuit, tuple[Quantity, ...]] | None:
    """The middle of a bridge whose two sides divide the voltage alike, and the two ratios."""
    for middle, corners in web.ends.items():
        sides = [
            {sum(ends) - corner: arm for arm, ends in web.ends.items() if corner in ends}
            for corner in corners
        ]
        for side, corner in zip(sides, reversed(corners), strict=True):
            del side[corner]
        is_bridge = len(sides[0]) == 2 and sides[0].keys() == sides[1].keys()
        arms = [[side[end] for end in sides[0]] for side in sides] if is_bridge else []
        kinds = {arm.kind for side in arms for arm in side}
        if kinds not in ({"resistor"}, {"capacitor"}) or any(c in terminals for c in corners):
            continue
        if not isclose(*(_estimate(near) / _estimate(far) for near, far in arms), rel_tol=1e-9):
            continue
        ratios = []
        for near, far in arms:
            network.name_groups(near)
            network.name_groups(far)
            cells = (*near.cells, *far.cells)
            ratios.append(derived(None, "", "arms", cells, size_of(near) / size_of(far)))
        return middle, tuple(ratios)
    return None


def _estimate(block: Subcircuit) -> float:
    """Its size as a number, without fixing a formula for a group that has no name yet."""
    if not block.members:
        return size_of(block).value
    sizes = list(map(_estimate, block.members))
    is_store = size_of(next(block.leaves())).unit == "F"
    return sum(sizes) if (block.joint == "series") != is_store else 1 / sum(1 / s for s in sizes)

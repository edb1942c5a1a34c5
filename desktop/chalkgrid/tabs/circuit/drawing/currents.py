"""The board's currents in figures, rounded together so that those of a junction add up.

Currents that meet share a unit and a last decimal place. Where plain rounding would leave a
junction one off in that place, the currents that are nearest to a half are rounded the other way.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from math import floor, isclose, log10
from typing import NamedTuple, Self

from chalkgrid.language.spacing import NO_BREAK
from chalkgrid.solvers.circuit.kinds import LOGIC, WIRES
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.network.solution import Solution, Terminal
from chalkgrid.solvers.circuit.parts import OPPOSITE, SIDES, Part, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.shared.run import Cell
from chalkgrid.tabs.circuit.words.units import common_unit, plain, quantity

_DIGITS = 3
_OUTSIDE = -1, -1
"""Stands for every place where currents need not add up: a ground, a gate, a loose end."""
_HAIR = 1e-7


class Notation(NamedTuple):
    step: float
    """The amperes that a one in the last place stands for."""
    unit: str
    factor: float

    @classmethod
    def shared_by(cls, currents: Iterable[float]) -> Self:
        """Three digits for each, as far as that leaves the largest with four.

        Currents that end within four digits, or five beside a small one, are written exactly.
        """
        sizes = sorted(filter(None, map(abs, currents))) or [1.0]
        step = _place(sizes[-1], _DIGITS + 1)
        sizes = [size for size in sizes if size >= step / 2]
        finest = step / 10 if sizes[0] < 100 * step else step
        if _are_multiples(sizes, finest) and not isclose(sizes[0], sizes[-1]):
            step = finest
        else:
            step = max(step, _place(sizes[0], _DIGITS))
        # 118.2 mA and 4 mA read better than 0.1182 A and 0.004 A.
        is_long = sizes[0] < 0.1 or (step < 0.0005 and not _are_multiples(sizes, 0.001))
        is_fraction = is_long and 0.1 <= sizes[-1] < 1
        return cls(step, *common_unit(0.01 if is_fraction else sizes[-1], "A"))

    def steps(self, amps: float) -> int:
        """The nearest whole number of steps. A half goes away from zero, as at school."""
        count = floor(abs(amps) / self.step + 0.5 + _HAIR)
        return count if amps > 0 else -count

    def text(self, steps: int) -> str:
        return f"{plain(steps * self.step * self.factor, 6)}{NO_BREAK}{self.unit}"

    def written(self, amps: float) -> str:
        """A current that would round to nothing is written in a unit of its own."""
        steps = self.steps(amps)
        return self.text(steps) if steps or not amps else quantity(amps, "A", _DIGITS)


def _place(size: float, digits: int) -> float:
    return 10.0 ** (floor(log10(size) + _HAIR) + 1 - digits)


def _are_multiples(sizes: list[float], step: float) -> bool:
    return all(abs(size / step - round(size / step)) < _HAIR for size in sizes)


class _Branch(NamedTuple):
    """Its current counts from `start` to `end`, and enters the cell of `arm` by that side."""

    arm: Terminal
    start: Cell
    end: Cell
    has_parts: bool


class _Branches:
    """The runs of cells that carry one current, from one junction to the next."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self.at: dict[Terminal, _Branch] = {}
        self.networks: list[list[_Branch]] = []
        """Branches that are joined through junctions."""
        for cell, part in sorted(circuit.parts.items(), key=lambda item: not _is_fork(item[1])):
            for side in part.sides:
                if (cell, side) not in self.at:
                    self.networks.append(self._network_from((cell, side)))

    def _network_from(self, first: Terminal) -> list[_Branch]:
        parts, network, waiting = self._circuit.parts, [], [first]
        for arm in waiting:
            if arm not in self.at:
                arms = self._run_from(arm)
                ends = [c if _is_fork(parts[c]) else _OUTSIDE for c in (arms[-1][0], arm[0])]
                has_parts = any(parts[cell].kind not in WIRES for cell, _ in arms)
                network.append(_Branch(arm, ends[0] if arms[1:] else _OUTSIDE, ends[1], has_parts))
                self.at |= dict.fromkeys(arms, network[-1])
                waiting += [(c, side) for c in ends if c != _OUTSIDE for side in parts[c].sides]
        return network

    def _run_from(self, first: Terminal) -> list[Terminal]:
        arms, (cell, side) = [first], first
        while self._circuit.is_linked(cell, side):
            cell, entry = neighbour(cell, side), OPPOSITE[side]
            part = self._circuit.parts[cell]
            arms.append((cell, entry))
            if part.kind != "crossing":
                if len(part.sides) != 2 or part.kind in LOGIC:
                    break
                side = part.sides.replace(entry, "")
            if (cell, side) == first:
                break
            arms.append((cell, side))
        return arms


@lru_cache(maxsize=1)
def _branches_of(layout: Layout) -> _Branches:
    """The steps of a run share a layout."""
    return _Branches(layout.circuit)


def _is_fork(part: Part) -> bool:
    return len(part.sides) > 2 and part.kind not in ("crossing", *LOGIC)


class _Figure(NamedTuple):
    amps: float
    steps: int
    notation: Notation
    text: str


class Currents:
    def __init__(self, solution: Solution, least_amps: float) -> None:
        branches = _branches_of(solution.layout)
        self._at, self._solution = branches.at, solution
        self._figures: dict[_Branch, _Figure] = {}
        for network in branches.networks:
            amps = self._signed(network)
            live = {branch: each for branch, each in amps.items() if abs(each) > least_amps}
            if live:
                notation = Notation.shared_by(live.values())
                zero = _Figure(0, 0, notation, notation.text(0))
                self._figures |= {branch: zero for branch in network if not amps[branch]}
            # Those that are too small to change the last place of the others are rounded apart.
            while live:
                self._round(live)
                live = {branch: live[branch] for branch in live if branch not in self._figures}

    def text(self, cell: Cell, amps: float) -> str | None:
        """For the current of one of a cell's sides, or for all that enters a junction."""
        sides = self._solution.circuit.parts[cell].sides
        figures = [each for side in sides if (each := self._figures.get(self._at[cell, side]))]
        for figure in figures:
            if isclose(figure.amps, amps, rel_tol=1e-6):
                return figure.text
        if len(sides) < 4 or not figures:
            return None
        notation = max(figures).notation
        if self._solution.is_alternating:
            return notation.text(notation.steps(amps))
        return notation.text(sum(f.steps for f in figures if f.notation == notation) // 2)

    def _signed(self, network: list[_Branch]) -> dict[_Branch, float]:
        """A phasor counts as its size, with a minus if it is against the largest one."""
        table, index = self._solution.arm_amps, self._solution.layout.index
        values = [table.item(index[cell], SIDES.index(side)) for (cell, side), *_ in network]
        largest = max(values, key=abs).conjugate() if self._solution.is_alternating else 1
        return {
            branch: abs(amps) if (amps * largest).real > 0 else -abs(amps)
            for branch, amps in zip(network, values, strict=True)
        }

    def _round(self, currents: dict[_Branch, float]) -> None:
        notation = Notation.shared_by(currents.values())
        exact = {branch: amps / notation.step for branch, amps in currents.items()}
        rounded = {b: steps for b, amps in currents.items() if (steps := notation.steps(amps))}
        _balance(rounded, exact)
        for branch, steps in rounded.items():
            text = notation.text(abs(steps))
            self._figures[branch] = _Figure(abs(currents[branch]), abs(steps), notation, text)


def _surplus(flows: Mapping[_Branch, float]) -> dict[Cell, float]:
    """What enters each junction, less what leaves it."""
    surplus: dict[Cell, float] = defaultdict(float)
    for branch, flow in flows.items():
        surplus[branch.end] += flow
        surplus[branch.start] -= flow
    return surplus


_Move = tuple[Cell, _Branch, int]
"""To a junction, along a branch whose count changes by 1 or -1."""


def _balance(rounded: dict[_Branch, int], exact: dict[_Branch, float]) -> None:
    """Sends each junction's surplus to one that is short, by the way that adds the least error."""
    # Alternating currents that are out of phase do not add up, and must not be made to.
    place = {c: c if abs(rest) < 0.01 else _OUTSIDE for c, rest in _surplus(exact).items()}
    surplus: dict[Cell, float] = defaultdict(float)
    for cell, rest in _surplus(rounded).items():
        surplus[place[cell]] += rest
    moves: dict[Cell, list[_Move]] = defaultdict(list)
    for branch in rounded:
        moves[place[branch.start]].append((place[branch.end], branch, 1))
        moves[place[branch.end]].append((place[branch.start], branch, -1))

    alike = Counter(round(abs(exact[branch]), 6) for branch in rounded if branch.has_parts)

    def error(branch: _Branch, change: int) -> float:
        """It counts for more in a short number, and where it makes equal currents look unequal."""
        added = max(0, 1 + 2 * change * (rounded[branch] - exact[branch])) ** 2
        has_twin = branch.has_parts and alike[round(abs(exact[branch]), 6)] > 1
        return added + (added + 0.5) * 100 / exact[branch] ** 2 + (4 if has_twin else 0)

    def cheapest_way(start: Cell) -> tuple[_Move, ...]:
        queue: list[tuple[float, Cell, tuple[_Move, ...]]] = [(0, start, ())]
        seen = set()
        while queue:
            cost, cell, way = heappop(queue)
            if surplus[cell] < 0:
                return way
            if cell not in seen:
                seen.add(cell)
                for move in moves[cell]:
                    onward, branch, change = move
                    if onward not in seen and rounded[branch] + change:
                        heappush(queue, (cost + error(branch, change), onward, (*way, move)))
        return ()

    for start in list(moves):
        while surplus[start] > 0 and (way := cheapest_way(start)):
            for _, branch, change in way:
                rounded[branch] += change
            surplus[start] -= 1
            surplus[way[-1][0]] += 1

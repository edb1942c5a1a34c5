"""What a level allows: its locks and its stock."""

from collections import Counter
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.kinds import WIRES
from chalkgrid.solvers.circuit.parts import Part, in_order
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.puzzle import CircuitPuzzle, Stocked
from chalkgrid.solvers.shared.run import Cell

_FREE: dict[str, Any] = {
    **dict.fromkeys(("sides", "name"), ""),
    **dict.fromkeys(("position", "lux", "celsius"), 0),
    "closed": False,
    "flips": (),
    "spare": False,
}
"""What a hand can change on a real part."""


class Breach(NamedTuple):
    reason: Literal["size", "locked", "stock"]
    cell: Cell | None = None


def article(part: Part) -> Part:
    """What two parts have in common when one can stand in for the other. A value that the level
    has given a slider is free too."""
    return replace(part, **_FREE | ({part.slider: 0} if part.slider else {}))


def is_of(part: Part, stocked: Stocked) -> bool:
    if stocked.any_value:
        return (part.kind, part.function) == (stocked.part.kind, stocked.part.function)
    return article(part) == article(stocked.part)


def is_spare_for(spare: Part, part: Part) -> bool:
    return article(spare) == article(replace(part, fault=""))


def left_of(circuit: Circuit, stocked: Stocked) -> int:
    used = sum(part.spare and is_of(part, stocked) for part in circuit.parts.values())
    return max(0, stocked.count - used)


def breach(circuit: Circuit, puzzle: CircuitPuzzle) -> Breach | None:
    """The first way in which a circuit breaks the level's rules."""
    if (circuit.rows, circuit.columns) != puzzle.size:
        return Breach("size")
    for cell in sorted(puzzle.locked | puzzle.pinned):
        if not _is_kept(puzzle.start.get(cell), circuit.parts.get(cell), cell in puzzle.locked):
            return Breach("locked", cell)
    return None if puzzle.stock is None else _beyond_stock(circuit, puzzle.start, puzzle.stock)


def _is_kept(was: Part | None, now: Part | None, is_locked: bool) -> bool:
    if was is None or now is None:
        return was is now
    if was.kind == "wire":
        return now.kind == "wire" and set(was.sides) <= set(now.sides)
    is_same = article(now) == article(was) or is_spare_for(now, was)
    return is_same and (now.sides == was.sides or not is_locked)


def _beyond_stock(
    circuit: Circuit, start: dict[Cell, Part], stock: tuple[Stocked, ...]
) -> Breach | None:
    own = Counter(map(article, start.values()))
    left = [stocked.count for stocked in stock]
    # A part is counted against its own value before one that may have any.
    order = sorted(range(len(stock)), key=lambda number: stock[number].any_value)
    for cell, part in sorted(circuit.parts.items(), key=lambda each: each[0] not in start):
        if part.kind in WIRES:
            continue
        if own[article(part)] and not part.spare:
            own[article(part)] -= 1
            continue
        number = next((n for n in order if left[n] and is_of(part, stock[n])), None)
        if number is None:
            return Breach("stock", cell)
        left[number] -= 1
    return None


def allowed(before: Circuit, after: Circuit) -> Circuit:
    """Raises `InputError` for an edit that breaks the rules of a level."""
    if (puzzle := before.puzzle) is None or (broken := breach(after, puzzle)) is None:
        return after
    if broken.reason == "stock":
        raise out_of_stock()
    raise locked()


def locked() -> InputError:
    return InputError("That belongs to the level, and is locked.")


def out_of_stock() -> InputError:
    return InputError("No such part is left. Erase one from the board to get it back.")


def within_locks(circuit: Circuit) -> Circuit:
    """With the level's own cells put back wherever a sweep of the mouse went over them."""
    if (puzzle := circuit.puzzle) is None:
        return circuit
    parts = dict(circuit.parts)
    for cell in puzzle.locked | puzzle.pinned:
        was, now = puzzle.start.get(cell), parts.get(cell)
        if was is None:
            parts.pop(cell, None)
        elif now and was.kind == "wire":
            parts[cell] = replace(was, sides=in_order(was.sides + now.sides))
        elif not _is_kept(was, now, cell in puzzle.locked):
            parts[cell] = was
    return replace(circuit, parts=parts)


def is_fixed(circuit: Circuit, cell: Cell) -> bool:
    """Whether the level keeps a part in its cell."""
    return circuit.puzzle is not None and cell in circuit.puzzle.locked | circuit.puzzle.pinned


def has_free_value(circuit: Circuit, cell: Cell) -> bool:
    if circuit.puzzle is None:
        return True
    part, stock = circuit.parts[cell], circuit.puzzle.stock
    is_open = stock is None or any(each.any_value and is_of(part, each) for each in stock)
    return is_open and not is_fixed(circuit, cell)


def restarted(circuit: Circuit) -> Circuit:
    return replace(circuit, parts=circuit.puzzle.start) if circuit.puzzle else circuit


def unmarked(circuit: Circuit) -> Circuit:
    """The same board as an ordinary circuit, all of whose parts are sound."""
    parts = {cell: replace(part, fault="", spare=False) for cell, part in circuit.parts.items()}
    return replace(circuit, parts=parts, puzzle=None)

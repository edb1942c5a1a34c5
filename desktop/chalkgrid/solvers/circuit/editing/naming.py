"""Edits that rename nothing. A part's number is stored only where reading order would change it."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import CONTACT_LETTER, KINDS, Trait, has
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.problem import Circuit

MAX_KEPT_NAMES = 300
"""Nobody knows the parts of a larger mesh by name, and equal parts are solved faster."""


def numbered(part: Part, name: str) -> tuple[str, str] | None:
    """The letter and the index of a name such as the board gives: R12, or K1.2 for a contact."""
    letter = CONTACT_LETTER if part.relay else KINDS[part.kind].letter
    found = re.fullmatch(r"([A-Z]+)([0-9]+(?:\.[0-9]+)?)", name)
    return (
        (found[1], found[2])
        if found and found[1] == letter and not has(part, Trait.JOINS_BY_NAME)
        else None
    )


def keeping_names(edit: Callable[..., Circuit], circuit: Circuit, *arguments: object) -> Circuit:
    if len(circuit.names) > MAX_KEPT_NAMES:
        return edit(circuit, *arguments)
    # The contacts of a relay go by its name, and must follow when that changes.
    pinned = {
        cell: replace(part, name=name)
        for cell, name in circuit.names.items()
        if not (part := circuit.parts[cell]).relay
    }
    return _unpinned(edit(replace(circuit, parts=circuit.parts | pinned), *arguments))


def with_questions_renamed(before: Circuit, after: Circuit) -> Circuit:
    """What is asked goes by the names of parts, and follows a part that gets another."""
    new = {name: after.names.get(cell, name) for cell, name in before.names.items()}
    find = tuple(replace(each, name=new.get(each.name, each.name)) for each in after.find)
    if change := after.change:
        change = replace(change, name=new.get(change.name, change.name))
    return replace(after, find=find, change=change)


def without_lost_questions(circuit: Circuit) -> Circuit:
    """A question goes with its part, or the next part of that name would inherit it."""
    if not (circuit.find or circuit.change):
        return circuit
    names, change = {"", *circuit.names.values()}, circuit.change
    find = tuple(each for each in circuit.find if each.name in names)
    return replace(circuit, find=find, change=change if change and change.name in names else None)


def _unpinned(circuit: Circuit) -> Circuit:
    """Without the names of each letter that reading order gives anyway."""
    names = circuit.names
    letters = {
        cell: found[0]
        for cell, name in names.items()
        if not has(circuit.parts[cell], Trait.WORKS_CONTACTS)
        and (found := numbered(circuit.parts[cell], name))
    }
    for letter in sorted(set(letters.values())):
        bare = {
            c: replace(circuit.parts[c], name="") for c, own in letters.items() if own == letter
        }
        if (plain := replace(circuit, parts=circuit.parts | bare)).names == names:
            circuit = plain
    return circuit

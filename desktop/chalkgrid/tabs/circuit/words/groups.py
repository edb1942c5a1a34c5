"""The steps of series and parallel, in words and formulas."""

from chalkgrid.language import tr
from chalkgrid.solvers.circuit.methods.reduction import Collapse, Drop, Group, Unfold
from chalkgrid.tabs.circuit.words.formulas import Told, in_amps, in_ohms, joined
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity


def members(group: Group, names: WrittenNames) -> str:
    return joined(", ", list(map(names.of_group, group.members)))


def tell_group(move: Collapse | Drop | Unfold, names: WrittenNames) -> Told:
    group, name = move.group, names.of_group(move.group)
    if isinstance(move, Drop):
        if move.reason == "bypassed":
            words = tr("Both ends of {name} are on one wire, so it carries nothing:", name=name)
        else:
            words = tr("{name} leads nowhere, so it carries nothing:", name=name)
        return Told(words, f"I({name}) = 0")
    if isinstance(move, Unfold):
        return _unfolding(move, names)
    parts = sorted(group.members, key=names.is_inner)
    letters = [names.resistance_of(member) for member in parts]
    values, listed = [in_ohms(member.ohms) for member in parts], members(group, names)
    if names.is_inner(parts[-1]):
        words = tr("The source's internal resistance is in series with the rest:")
        return Told(words, f"{name} = {' + '.join(values)} = {in_ohms(group.ohms)}")
    if group.joint == "series":
        sums = f"{joined(' + ', letters)} = {joined(' + ', values)}"
        return Told(
            tr("{names} are in series:", names=listed), f"{name} = {sums} = {in_ohms(group.ohms)}"
        )
    sums = " = ".join(map(_in_parallel, (letters, values)))
    return Told(
        tr("{names} are in parallel:", names=listed), f"{name} = {sums} = {in_ohms(group.ohms)}"
    )


def _in_parallel(terms: list[str]) -> str:
    if len(terms) == 2:
        return f"{terms[0]} · {terms[1]} / ({terms[0]} + {terms[1]})"
    return f"1 / ({joined(' + ', [f'1/{term}' for term in terms])})"


def _unfolding(move: Unfold, names: WrittenNames) -> Told:
    group, name = move.group, names.of_group(move.group)
    currents = [f"I({names.of_group(member)})" for member in group.members]
    if group.joint == "series":
        words = tr("Parts in series all carry the current of {name}:", name=name)
        return Told(words, f"{joined(' = ', currents)} = {in_amps(move.amps)}")
    volts = quantity(move.amps * group.ohms, "V")
    shares = [
        f"{each} = U / {names.resistance_of(member)} = {volts} / {in_ohms(member.ohms)}"
        f" = {in_amps(amps)}"
        for each, member, amps in zip(currents, group.members, move.shares, strict=True)
    ]
    words = tr("Parts in parallel all have the {volts} of {name}:", volts=volts, name=name)
    law = f"U = I({name}) · {name} = {in_amps(move.amps)} · {in_ohms(group.ohms)} = {volts}"
    return Told(words, joined("; ", [law, *shares]))

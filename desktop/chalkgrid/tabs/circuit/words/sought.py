"""What is asked of a circuit, in words: an unknown, and a change."""

from chalkgrid.language import tr, tr_noop
from chalkgrid.solvers.circuit.hiding import shown_resistance
from chalkgrid.solvers.circuit.kinds import METERS, SOURCES, SWITCHES, Trait, has
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import altered, cell_named, main_field, quantities_of
from chalkgrid.solvers.circuit.sought import Alteration, Sought
from chalkgrid.tabs.circuit.words.fields import field_text, field_title
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.units import quantity

_OF_THE_WHOLE = {
    "R": tr_noop("Total resistance"),
    "Z": tr_noop("Impedance"),
    "I": tr_noop("Current of the source"),
    "C": tr_noop("Total capacitance"),
    "φ": tr_noop("Phase shift between the voltage and the current"),
    "τ": tr_noop("Time constant"),
    "η": tr_noop("Efficiency of the source"),
}
_OF_A_PART = {
    "I": tr_noop("Current in {name}"),
    "U": tr_noop("Voltage on {name}"),
    "P": tr_noop("Power in {name}"),
    "q": tr_noop("Charge on {name}"),
    "W": tr_noop("Energy stored in {name}"),
}
_OF_A_SOURCE = {
    "U": tr_noop("Voltage at the terminals of {name}"),
    "P": tr_noop("Power at the terminals of {name}"),
}
_IN_A_TIME = {
    "q": tr_noop("Charge that passes {name} in {time}"),
    "W": tr_noop("Work of the current in {name} in {time}"),
}
_SLIDES = {
    "N": tr_noop("The slider of {name} is moved up, from {old} to {new}."),
    "E": tr_noop("The slider of {name} is moved to the right, from {old} to {new}."),
    "S": tr_noop("The slider of {name} is moved down, from {old} to {new}."),
    "W": tr_noop("The slider of {name} is moved to the left, from {old} to {new}."),
}


def is_reading(circuit: Circuit, sought: Sought) -> bool:
    """Whether it is what a meter shows."""
    cell = cell_named(circuit, sought.name) if sought.name else None
    return bool(
        cell and circuit.parts[cell].kind in METERS and sought == quantities_of(circuit, cell)[0]
    )


def sought_title(circuit: Circuit, sought: Sought) -> str:
    if not sought.name:
        title = tr(_OF_THE_WHOLE[sought.letter])
        is_lossy = any(circuit.parts[cell].ohms for cell in circuit.cells_of(*SOURCES))
        if sought.letter in "RZ" and is_lossy:
            return tr("{quantity}, with the source's own", quantity=title)
        return title
    cell = cell_named(circuit, sought.name)
    name = WrittenNames(circuit)[cell]
    if is_reading(circuit, sought):
        return tr("Reading of {name}", name=name)
    if sought.seconds:
        return tr(_IN_A_TIME[sought.letter], name=name, time=quantity(sought.seconds, "s"))
    titles = _OF_A_PART | _OF_A_SOURCE if circuit.parts[cell].kind in SOURCES else _OF_A_PART
    return tr(titles[sought.letter], name=name)


def listed(titles: list[str]) -> str:
    """For the middle of a sentence."""
    return "; ".join(each if each[:2].isupper() else each[0].lower() + each[1:] for each in titles)


def change_sentence(circuit: Circuit, change: Alteration) -> str:
    cell = cell_named(circuit, change.name)
    old, new = circuit.parts[cell], altered(circuit, change).parts[cell]
    name = WrittenNames(circuit)[cell]
    if old.kind in SWITCHES:
        if has(old, Trait.TWO_WAY):
            return tr("The switch {name} is thrown over.", name=name)
        if new.closed_at(float("inf")):
            return tr("The switch {name} closes.", name=name)
        return tr("The switch {name} opens.", name=name)
    if new == old:
        return tr("{name} is left as it is.", name=name)
    field = main_field(old) or ""
    title, rises = field_title(old, field), getattr(new, field) > getattr(old, field)
    texts = {"old": field_text(old, field, 4), "new": field_text(new, field, 4)}
    if field == "position" and not has(old, Trait.VARIABLE_RESISTANCE):
        return tr(_SLIDES[old.sides[-1 if rises else 0]], name=name, **texts)
    if field == "position":
        title = tr("Resistance")
        for key, part in (("old", old), ("new", new)):
            texts[key] = quantity(shown_resistance(part) or 0, "Ω")
    if rises:
        template = tr_noop("The {quantity} of {name} is raised from {old} to {new}.")
    else:
        template = tr_noop("The {quantity} of {name} is lowered from {old} to {new}.")
    return tr(template, quantity=listed([title]), name=name, **texts)

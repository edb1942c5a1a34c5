"""Rises, falls or stays: the trends and every link of their chains, against fresh solves."""

from collections import Counter
from math import inf, isclose
from random import Random

import pytest
from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.examples import devices, labs, textbook
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.examples.stock import resistor
from chalkgrid.solvers.circuit.problem import Circuit
from chalkgrid.solvers.circuit.quantities import altered, quantities_of
from chalkgrid.solvers.circuit.sought import Alteration, Sought, parse_sought
from chalkgrid.solvers.circuit.trends.beliefs import usual_errors
from chalkgrid.solvers.circuit.trends.comparing import compare
from chalkgrid.solvers.circuit.variants import variant_of
from tests.solvers.circuit.boards import exact_arms, lattice

PARTS = {
    "E": part("battery", volts=12, ohms=1),
    "I": part("battery", volts=12),
    "a": resistor(2),
    "b": resistor(6),
    "c": resistor(3),
    "H": part("lamp", ohms=6),
    "S": part("switch"),
    "A": part("ammeter"),
    "V": part("voltmeter"),
    "C": part("capacitor", farads=2e-6),
}
BRANCH = "┌─┬A─a┬─┐ │.│...│.S V.E...b.c └─┴───┴─┘"
"""The switch adds 3 Ω beside 6 Ω, so the current goes from 12/9 to 12/5 A."""


def asked(picture, change="S1", *find, **parts):
    name, _, value = change.partition("=")
    return replace(
        sketch(picture, **PARTS | parts),
        change=Alteration(name, float(value) if value else None),
        find=tuple(map(parse_sought, find)),
    )


def school_circuit(seed):
    """Loads, meters and switches, nested at random in series and in parallel round one battery."""
    random = Random(seed)

    def nested(depth, in_series):
        """Its width, its height and its parts. The current crosses it along its top row."""
        if not depth or random.random() < 0.25:
            extra = [part("ammeter"), part("switch", closed=random.random() < 0.6)]
            load = part(random.choice(["resistor", "lamp"]), ohms=random.choice([2, 3, 6, 10]))
            chosen = random.choice([load] * 5 + extra + ([] if in_series else [PARTS["V"]] * 2))
            return 1, 1, {(0, 0): replace(chosen, sides="WE")}
        blocks = [nested(depth - 1, not in_series) for _ in range(random.choice([2, 2, 3]))]
        return (in_parallel if in_series else one_after_another)(blocks)

    ohms = random.choice([0, 1, 2])
    battery = 1, 1, {(0, 0): part("battery", "WE", volts=12, ohms=ohms)}
    loads = one_after_another([nested(2, True), (1, 1, {(0, 0): part("resistor", "WE", ohms=4)})])
    width, height, parts = in_parallel([battery, loads])
    parts[0, 0], parts[0, width - 1] = part("wire", "ES"), part("wire", "SW")
    circuit = Circuit(height, width, parts)
    cell = random.choice(circuit.cells_of("switch") or circuit.cells_of("resistor", "lamp"))
    value = circuit.parts[cell].ohms * random.choice([0.5, 2]) or None
    return replace(circuit, change=Alteration(circuit.names[cell], value))


def one_after_another(blocks):
    parts, left = {}, 0
    for width, _, own in blocks:
        parts |= {(row, left + column): each for (row, column), each in own.items()}
        left += width
    return left, max(height for _, height, _ in blocks), parts


def in_parallel(blocks):
    parts, top, inner = {}, 0, max(width for width, _, _ in blocks)
    for at, (width, height, own) in enumerate(blocks):
        is_last = at == len(blocks) - 1
        parts |= {(top + row, column + 1): each for (row, column), each in own.items()}
        parts |= {(top, column + 1): part("wire", "WE") for column in range(width, inner)}
        for column, inwards in ((0, "E"), (inner + 1, "W")):
            sides = "N" + inwards + ("" if is_last else "S") if at else "ESW"
            parts[top, column] = part("wire", sides)
            for row in range(top + 1, top if is_last else top + height):
                parts[row, column] = part("wire", "NS")
        top += height
    return inner + 2, top, parts


def measured(circuit, measure):
    """Of one load or of the whole, from the exact currents alone; otherwise None."""
    arms = exact_arms(circuit)

    def amps(cell):
        found = abs(arms.get((cell, circuit.parts[cell].sides[0]), 0))
        return found if found > 1e-20 else 0

    (battery,) = circuit.cells_of("battery")
    source = circuit.parts[battery]
    cells = [arm.cell for arm in measure.arms]
    if not measure.arms:
        current, voltage = amps(battery), source.volts - amps(battery) * source.ohms
    elif len(cells) == 1 and circuit.parts[cells[0]].ohms:
        current, voltage = amps(cells[0]), amps(cells[0]) * circuit.parts[cells[0]].ohms
    else:
        return None
    values = {"I": current, "U": voltage, "P": current * voltage}
    whole = {} if cells else {"R": voltage / current if current else inf}
    return (values | whole).get(measure.letter)


FORMULAS = {
    "whole": lambda emf, outer: emf / outer,
    "whole-inner": lambda emf, outer, inner: emf / (outer + inner),
    "terminal": lambda emf, amps, inner: emf - amps * inner,
    "ohm-current": lambda volts, ohms: volts / ohms,
    "ohm-voltage": lambda amps, ohms: amps * ohms,
    "joule": lambda amps, ohms: amps**2 * ohms,
    "power-by-voltage": lambda volts, ohms: volts**2 / ohms,
    "power": lambda volts, amps: volts * amps,
    **dict.fromkeys(("ideal", "one-current", "one-voltage"), lambda same: same),
    **dict.fromkeys(("currents-add", "voltages-add"), lambda whole, rest: whole - rest),
}


def test_every_link_is_true_of_the_circuit():
    laws = Counter()
    for seed in range(50):
        circuit = school_circuit(seed)
        loads = circuit.cells_of("resistor", "lamp", "ammeter", "voltmeter")
        find = [each for cell in loads[:5] for each in quantities_of(circuit, cell)[:1]]
        find += [Sought(letter, circuit.names[cell]) for cell in loads[-1:] for letter in "UP"]
        try:
            comparison = compare(replace(circuit, find=(*find, Sought("U", "E1"))))
        except InputError:
            continue  # A short circuit, or a voltmeter with a loose end.
        states = circuit, altered(circuit, circuit.change)
        for each in comparison.effects:
            # Only the power of the changed part itself can go either way.
            is_open = each.sought == Sought("P", circuit.change.name) or each.sought.name[0] in "AV"
            assert each.reason or is_open, (seed, each)
        known = {}
        for link in comparison.links:
            laws[link.law] += 1
            assert all(known[each.measure] == pytest.approx(each.values) for each in link.premises)
            known[link.measure] = link.values
            for when, state in enumerate(states):
                if (exact := measured(state, link.measure)) is not None:
                    assert isclose(link.values[when], exact, abs_tol=1e-9), (seed, link)
                terms = [value_of_term(state, each, known, when) for each in link.terms]
                if link.law in FORMULAS and None not in terms:
                    assert isclose(FORMULAS[link.law](*terms), link.values[when], abs_tol=1e-9)
    assert set(FORMULAS) - {"power"} <= set(laws)
    assert laws.total() > 400


def value_of_term(circuit, measure, known, when):
    (battery,) = (circuit.parts[cell] for cell in circuit.cells_of("battery"))
    if measure in known:
        return known[measure][when]
    if measure.letter == "R" and len(measure.arms) == 1:
        return circuit.parts[next(iter(measure.arms)).cell].ohms or None
    return {"E": battery.volts, "r": battery.ohms}.get(measure.letter)


def test_every_trend_equals_two_exact_solves_however_the_board_is_wired():
    compared = 0
    for seed in range(40):
        random = Random(seed)
        kinds = [resistor(2), resistor(5), PARTS["H"], PARTS["S"], part("wire")]
        circuit = lattice(5, 5, lambda sides: replace(random.choice(kinds), sides=sides))  # noqa: B023
        circuit = replace(circuit, parts=circuit.parts | {(1, 0): PARTS["E"]})
        loads = circuit.cells_of("resistor", "lamp")
        find = tuple(Sought("I", circuit.names[cell]) for cell in loads)
        if circuit.cells_of("switch"):
            circuit = replace(circuit, change=Alteration("S1"), find=find)
            states = exact_arms(circuit), exact_arms(altered(circuit, circuit.change))
            for cell, effect in zip(loads, compare(circuit).effects, strict=True):
                side = circuit.parts[cell].sides[0]
                old, new = (round(abs(arms[cell, side]), 9) for arms in states)
                assert effect.trend == ("rises" if new > old else "falls" if new < old else "stays")
                compared += 1
    assert compared > 150


@pytest.mark.parametrize(
    ("circuit", "trends"),
    [
        (asked(BRANCH), "rises falls"),
        (asked(BRANCH, "E1=6"), "falls falls"),
        (asked(BRANCH.replace("E", "I")), "rises stays"),
        (asked(BRANCH, "R2=12", "R", "P(R1)", "U(R2)"), "rises falls rises"),
        (asked("┌a┬─┬─┐ E.b.C.S │.│.│.c └─┴─┴─┘", "S1", "q(C1)", "W(C1)"), "falls falls"),
        (asked("┌a┬─┐ E.b.C └─┴─┘", "C1=1e-6", "q(C1)", "U(C1)"), "falls stays"),
        (asked("┌a┬─┐ E.H.S E.│.b └─┴─┘"), "falls"),
        (asked("┌H┬─┐ E.H.S └─┴─┘"), "rises falls"),
        (asked("┌a┬S┬┐ E.└V┘│ └────┘"), "falls"),
        (
            asked("┌─┐.. I.P─┐ │.│.V └─┴─┘", "R1=0.75", P=part("potentiometer", "NES", ohms=10)),
            "falls",
        ),
        (replace(textbook.bridge(), change=Alteration("E1", 3)), "falls"),
        (replace(labs.diode_curve(), change=Alteration("S1")), "falls falls"),
        (replace(devices.staircase(), change=Alteration("S1")), None),
        (replace(devices.dimmer(), change=Alteration("R1", 0.9)), None),
    ],
)
def test_the_usual_school_circuits_have_a_chain(circuit, trends):
    effects = compare(circuit).effects
    assert all(each.reason for each in effects)
    assert trends in (None, " ".join(each.trend for each in effects))


def test_a_bridge_and_a_rheostats_own_power_have_only_numbers():
    bridge = compare(replace(textbook.bridge(), change=Alteration("R1", 400)))
    own_power = compare(asked("┌a┐ E.│ └─┘", "R1=4", "P(R1)"))
    assert (bridge.links, own_power.links) == ((), ())
    assert own_power.effects[0].values == pytest.approx((32, 144 * 4 / 25))


@pytest.mark.parametrize(
    ("picture", "errors"),
    [
        ("┌A┬─┐ I.b.S │.│.c └─┴─┘", {"stays": "downstream"}),
        ("┌─┬─┐ I.b.S │.│.c └A┴─┘", {"stays": "fixed_current", "falls": "used_up"}),
        ("┌─┬─┐ I.H.S │.│.c └─┴─┘", {"falls": "fixed_current"}),
    ],
)
def test_wrong_trends_are_matched_to_the_usual_beliefs(picture, errors):
    comparison = compare(asked(picture))
    assert usual_errors(comparison, comparison.effects[0]) == errors


def test_variants_have_other_values_and_go_both_ways():
    variants = [variant_of(asked(BRANCH), Random(seed)) for seed in range(8)]
    trends = {tuple(each.trend for each in compare(variant).effects) for variant in variants}
    assert trends == {("rises", "falls"), ("falls", "rises")}
    assert len({variant.parts[2, 2] for variant in variants}) > 3

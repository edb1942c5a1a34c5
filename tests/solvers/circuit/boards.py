"""Random boards, and an independent solver in exact fractions to hold the real one against."""

from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

from msgspec.structs import replace

from chalkgrid.errors import InputError
from chalkgrid.files.circuits.document import read_circuit
from chalkgrid.solvers.circuit.checking import changed
from chalkgrid.solvers.circuit.editing.cells import with_part
from chalkgrid.solvers.circuit.examples.sketch import part, sketch
from chalkgrid.solvers.circuit.parts import OPPOSITE, neighbour
from chalkgrid.solvers.circuit.problem import Circuit
from tests.support import SAMPLES


def lattice(rows, columns, choose):
    """Junctions on every other cell, with `choose(sides)`, a part or None, between them."""
    parts = {}
    for row in range(rows):
        for column in range(columns):
            if (row + column) % 2 and (chosen := choose("NS" if row % 2 else "WE")):
                parts[row, column] = chosen
    for row in range(0, rows, 2):
        for column in range(0, columns, 2):
            if sides := "".join(s for s in "NESW" if neighbour((row, column), s) in parts):
                parts[row, column] = part("wire", sides)
    return Circuit(rows, columns, parts)


def mesh(side):
    circuit = lattice(side, side, lambda sides: part("resistor", sides, ohms=100))
    return with_part(circuit, (1, 0), part("battery", volts=9))


def random_board(seed, decades=(0, 4), size=7):
    random = Random(seed)

    def ohms():
        return float(f"{10 ** random.uniform(*decades):.2g}")

    def choose(sides):
        sides = random.choice([sides, sides[::-1]])
        volts = random.choice([0.1, 0.2, 0.3, 1.5, 9, 12])
        return random.choice(
            [
                *[part("resistor", sides, ohms=ohms())] * 8,
                *[part("wire", sides)] * 3,
                *[None] * 2,
                part("lamp", sides, ohms=ohms()),
                part("battery", sides, volts=volts),
                part("battery", sides, volts=volts, ohms=ohms()),
                part("switch", sides, closed=random.random() < 0.5),
                part(random.choice(["ammeter", "voltmeter"]), sides),
            ]
        )

    circuit = lattice(size, size, choose)
    for cell, each in list(circuit.parts.items()):
        if len(each.sides) == 4 and random.random() < 0.2:
            circuit.parts[cell] = part("crossing", "")
    return circuit


def board_of_everything(seed):
    """Stores, diodes, flipped switches and every source, with values far apart."""
    random = Random(seed)

    def size(least, most):
        return float(f"{10 ** random.uniform(least, most):.2g}")

    def choose(sides):
        sides = random.choice([sides, sides[::-1]])
        return random.choice(
            [
                *[part("resistor", sides, ohms=size(-3, 9))] * 3,
                *(None, part("wire", sides), part(random.choice(["diode", "led"]), sides)),
                part("capacitor", sides, farads=size(-12, 0)),
                part("inductor", sides, henries=size(-9, 2)),
                part("switch", sides, closed=random.random() < 0.5, flips=(size(-6, -2),)),
            ]
        )

    kind = random.choice(["battery", "sine", "pulse"])
    pace = {} if kind == "battery" else {"hertz": size(0, 6)}
    return with_part(lattice(3, 5, choose), (1, 0), part(kind, volts=size(-1, 3), **pace))


def exact_arms(circuit):
    """The current into every arm, with the limit that defines ideal parts taken literally:
    a joint has 10⁻⁹⁰ Ω and an ideal battery 10⁻⁶⁰ Ω."""
    branches, joints = [], {}

    def point(cell, side):
        each = circuit.parts[cell]
        if each.kind == "crossing":
            return cell, side in "NS"
        return (cell, None) if each.kind in ("wire", "ammeter") or each.closed else (cell, side)

    for cell, each in circuit.parts.items():
        for side in "ES":
            if circuit.is_linked(cell, side):
                joints[cell, side] = len(branches)
                beyond = point(neighbour(cell, side), OPPOSITE[side])
                branches.append((point(cell, side), beyond, Fraction(10**90), 0))
        if each.kind in ("resistor", "lamp", "battery"):
            conductance = 1 / Fraction(repr(each.ohms)) if each.ohms else Fraction(10**60)
            ends = (point(cell, side) for side in each.sides)
            branches.append((*ends, conductance, Fraction(repr(float(each.volts)))))
    potential = _potentials(branches)
    arms = {}
    for (cell, side), number in joints.items():
        start, end, conductance, _ = branches[number]
        amps = float(conductance * (potential[start] - potential[end]))
        arms[cell, side], arms[neighbour(cell, side), OPPOSITE[side]] = -amps, amps
    return arms


def _potentials(branches):
    rows, fed = defaultdict(lambda: defaultdict(Fraction)), defaultdict(Fraction)
    for start, end, conductance, emf in branches:
        for one, other, sign in ((start, end, 1), (end, start, -1)):
            rows[one][one] += conductance
            rows[one][other] -= conductance
            fed[one] += sign * conductance * emf
    eliminated = []
    while rows:
        node = min(rows, key=lambda each: len(rows[each]))
        row = rows.pop(node)
        pivot = row.pop(node)
        eliminated.append((node, row, pivot))
        for other in row:
            share = rows[other].pop(node) / pivot
            fed[other] -= share * fed[node]
            for third, value in row.items():
                rows[other][third] -= share * value
    potential = {}
    for node, row, pivot in reversed(eliminated):
        rest = sum(value * potential[other] for other, value in row.items())
        potential[node] = (fed[node] - rest) / pivot if pivot else 0
    return potential


def board_of_devices(seed):
    """School values of the parts that are more than a resistance, round a sine or a pulse."""
    random = Random(seed)

    def size(least, most):
        return float(f"{10 ** random.uniform(least, most):.2g}")

    def device(sides):
        return random.choice(
            [
                part("rheostat", sides, ohms=size(1, 3), position=0.4),
                part("thermistor", sides, ohms=size(2, 3), celsius=60),
                part("photoresistor", sides, ohms=size(2, 4), lux=100),
                part("filament", sides, volts=6, watts=size(-1, 0)),
                part("fuse", sides, amps=size(-3, -1), ohms=1, seconds=0.01),
                part("zener", sides, volts=size(0.3, 0.7)),
                part("ideal_diode", sides),
                part(
                    "motor",
                    sides,
                    ohms=20,
                    henries=0.01,
                    volt_seconds=0.02,
                    inertia=1e-7,
                    friction=1e-6,
                    load=1e-4,
                ),
                part("solar", sides, amps=size(-2, -1), cells=4),
                part(
                    "accumulator",
                    sides,
                    empty_volts=1,
                    full_volts=2,
                    amp_hours=size(-7, -6),
                    ohms=5,
                    charge=0.5,
                ),
                *[
                    part(
                        "winding",
                        sides,
                        core="T",
                        turns=size(2, 2.7),
                        core_henries=1e-5,
                        coupling=random.choice([0.9, 1]),
                        ohms=5,
                    )
                ]
                * 2,
                part(
                    "relay", sides, name="K", ohms=100, henries=0.1, pull_amps=0.01, drop_amps=0.004
                ),
                part("capacitor", sides, farads=size(-6, -4), start_volts=random.choice([0, 2])),
                part("inductor", sides, henries=size(-2, 0)),
                part("voltmeter", sides, ohms=size(3, 4)),
            ]
        )

    def load():
        return part("resistor", ohms=size(1.5, 3))

    legend = {name: load() for name in "abcdefh"}
    legend |= {name: device(random.choice(["NS", "SN"])) for name in "uvwx"}
    legend["G"] = random.choice(
        [
            part("sine", volts=6, hertz=50, rms=True, phase=random.randrange(360)),
            part("pulse", volts=9, hertz=50, duty=0.6),
        ]
    )
    legend["T"] = random.choice(
        [
            part("npn", "NWS"),
            part("pnp", "NWS"),
            part("potentiometer", "NWS", ohms=1000, position=0.3),
            part("changeover", "NWS", relay="K", flips=(0.013,)),
            part("gate", "NWS", function=random.choice(["and", "xor", "nor"]), volts=3),
        ]
    )
    picture = """
        ┌a┬─┬b┬─┬─┐
        │.u.v.w.x.c
        G.│.│.│.├dT
        │.e.f.h.e.f
        └─┴─┴─┴─┴─┘"""
    return replace(sketch(picture, **legend), regime="switch-on", span=0.04)


def sample(name):
    return read_circuit(SAMPLES / "circuits" / f"{name}.chalkgrid")


def named(circuit, name):
    return next(cell for cell, each in circuit.names.items() if each == name)


def board_of_any(seed, parts):
    """Any of these parts, turned any way, wired with no thought at all."""
    random = Random(seed)

    def choose(sides):
        each = random.choice([*[two for two in parts if len(two.sides) == 2], *[None] * 3])
        each = random.choice([each, each, each, part("wire"), part("resistor", ohms=100)])
        if each and each.kind == "switch":
            each = replace(each, flips=random.choice([(), (0.004,)]))
        return each and changed(each, sides=random.choice([sides, sides[::-1]]))

    circuit = lattice(5, 5, choose)
    found = dict(circuit.parts)
    for cell, wire in circuit.parts.items():
        fitting = [each for each in parts if len(each.sides) == len(wire.sides) != 2]
        if wire.kind == "wire" and fitting and random.random() < 0.4:
            sides = "".join(random.sample(wire.sides, len(wire.sides)))
            found[cell] = (
                random.choice(fitting)
                if len(sides) == 4
                else replace(random.choice(fitting), sides=sides)
            )
    found[1, 0] = random.choice([part("battery", volts=9), part("sine", volts=9, hertz=50)])
    regime, method = (
        random.choice(["auto", "steady"]),
        random.choice(["walk", "reduction", "nodal"]),
    )
    return replace(circuit, parts=found, regime=regime, method=method)


def heap_of_any(seed, parts):
    """These parts in nearly every cell, turned any way, with no room left between them."""
    random, found = Random(seed), {}
    for cell in product(range(3), range(5)):
        each = random.choice([*parts, *[part("wire", "NESW"[:n]) for n in (2, 3, 4)] * 3])
        sides = "".join(random.sample("NESW", len(each.sides)))
        with suppress(InputError):
            found[cell] = changed(each, sides=sides)
    return Circuit(3, 5, found)


def inverters_with_a_capacitor():
    legend = {"N": part("gate", "WE", function="not", ohms=1), "C": part("capacitor", farads=1e-5)}
    return sketch("┌N┬N┐ │.R.C └─┴─┘", R=part("resistor", ohms=1e4), **legend)

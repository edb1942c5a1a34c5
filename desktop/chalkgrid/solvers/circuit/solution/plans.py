"""Where a solution starts: from groups and Ohm's law where they will do, or else from Kirchhoff's
rules, or from the currents that another method has found."""

from msgspec.structs import replace

from chalkgrid.solvers.circuit.kinds import SWITCHES, Trait
from chalkgrid.solvers.circuit.methods.skeleton import Skeleton, skeleton_of
from chalkgrid.solvers.circuit.network.layout import Layout
from chalkgrid.solvers.circuit.parts import Part
from chalkgrid.solvers.circuit.solution import loops
from chalkgrid.solvers.circuit.solution.algebra import Letter, rounded
from chalkgrid.solvers.circuit.solution.blocks import (
    GroupedCircuit,
    NoSchoolMethodError,
    Subcircuit,
    grouped,
    size_of,
)
from chalkgrid.solvers.circuit.solution.equations import (
    MAX_LOOPS_SOLVED,
    Carrier,
    eliminated,
    power_check,
)
from chalkgrid.solvers.circuit.solution.grouping import connected, simplified
from chalkgrid.solvers.circuit.solution.laws import Laws, SingleLoop
from chalkgrid.solvers.circuit.solution.steps import Script

_WHOLE = Letter("")
_DIGITS_IN_EQUATIONS = 6


def by_groups(network: GroupedCircuit) -> Laws:
    laws = Laws(network)
    batteries = [b for b in network.of_kind("source") if size_of(b).law != "curve"]
    main = next((each for each in batteries if network.amps(each)), batteries[0])
    if windings := network.of_kind("mixed"):
        _through_transformer(laws, main, windings)
    else:
        _close_loop(laws, *_fed_by(laws, main), _WHOLE)
    reached = {leaf for block in laws.loops for leaf in block.leaves()} | set(laws.idle)
    apart = [block for block in _conductors(network) if block not in reached]
    if any(network.amps(block) for block in apart):
        raise NoSchoolMethodError
    laws.add_idle({block: block.state("I", "A", "no-loop") for block in apart})
    return laws


def _conductors(network: GroupedCircuit) -> list[Subcircuit]:
    return [block for block in network.parts if block.kind != "wire" and not block.note]


def _fed_by(laws: Laws, main: Subcircuit) -> tuple[list[Subcircuit], Subcircuit | None]:
    """The sources that are in series with this one, and what they feed. None where it is open."""
    others = connected((b for b in _conductors(laws.network) if b is not main), main)
    groups, dropped = simplified(laws.network, others, main.ends)
    laws.add_idle(dropped)
    if len(groups) > 1:
        raise NoSchoolMethodError
    if not groups:
        return [main] if main.ends[0] == main.ends[1] else [], None
    chain = groups[0].members if groups[0].joint == "series" else groups
    sources = [main, *(block for block in chain if block.kind == "source")]
    rest = [block for block in chain if block.kind != "source"]
    if any(leaf.kind == "source" for block in rest for leaf in block.leaves()):
        raise NoSchoolMethodError
    load = grouped("series", rest, main.ends) if len(rest) > 1 else next(iter(rest), None)
    return sorted(sources, key=lambda source: source.cells), load


def _close_loop(
    laws: Laws, sources: list[Subcircuit], load: Subcircuit | None, owner: Letter
) -> None:
    if load:
        # With the source's own resistance, Z is that of more than the load.
        is_whole = load.kind == "resistor" or not any(source.inner for source in sources)
        if load.members and owner == _WHOLE and is_whole:
            load.owner = _WHOLE
        laws.network.name_groups(load)
        laws.add_group(load)
    if sources:
        loop = SingleLoop(laws.network, sources, load, owner)
        laws.loops |= dict.fromkeys([*sources, *([load] if load else [])], loop)


def _through_transformer(laws: Laws, main: Subcircuit, windings: list[Subcircuit]) -> None:
    """An ideal one with two windings. Its load, seen from the primary, is a part like any other."""
    network = laws.network
    fed = connected(_conductors(network), main)
    primaries = [winding for winding in windings if winding in fed]
    cores = {network.circuit.parts[winding.cells[0]].core for winding in windings}
    if len(windings) != 2 or len(primaries) != 1 or len(cores) != 1:
        raise NoSchoolMethodError
    primary, secondary = sorted(windings, key=lambda winding: winding not in primaries)
    first, second = (
        network.given("N", cell, "", network.circuit.parts[cell].turns)
        for cell in (*primary.cells, *secondary.cells)
    )
    secondary.kind = "source"
    feeding, load = _fed_by(laws, secondary)
    if load:
        network.name_groups(load)
        primary.kind = load.kind
        letter = "R" if load.kind == "resistor" else "Z"
        primary.size = primary.derive(
            letter, "Ω", "reflected", (first / second).squared() * size_of(load)
        )
    else:
        primary.kind, primary.note = "gap", primary.state("I", "A", "unloaded")
    sources, outer = _fed_by(laws, main)
    _close_loop(laws, sources, outer, _WHOLE)
    if not sources:
        laws.add_idle({main: main.state("I", "A", "no-loop")})
    secondary.size = secondary.derive("U", "V", "turns", laws.voltage(primary) * second / first)
    _close_loop(laws, feeding, load, secondary.owner)
    if outer is primary and laws.loops[main].gives_whole_emf:
        amps = laws.current(secondary) * second / first
        laws.flows[main] = laws.flows[primary] = primary.derive("I", "A", "turns-current", amps)


def by_kirchhoff(network: GroupedCircuit) -> tuple[Laws, Script]:
    """Also the steps up to the check, which every answer then needs."""
    laws, skeleton = Laws(network), _skeleton(network)
    equations = loops.equations_of(skeleton)
    if len(skeleton.loops) > MAX_LOOPS_SOLVED or (values := loops.solved(equations)) is None:
        raise NoSchoolMethodError
    eliminations, currents = eliminated(equations, loops.unknowns_of(skeleton))
    carriers = []
    for branch, current in zip(skeleton.branches, currents, strict=True):
        for element in branch.elements:
            (block,) = network.at(element.cell)
            laws.flows[block] = current
            carriers += [Carrier(block.size, current, element.drive)] if block.size else []
            carriers += [Carrier(block.inner, current)] if block.inner else []
    apart = [block for block in _conductors(network) if block not in laws.flows]
    laws.add_idle({block: block.state("I", "A", "no-loop") for block in apart})
    return laws, [
        *(carrier.size for carrier in carriers),
        *loops.rules(skeleton),
        *eliminations,
        *currents,
        loops.SolveBranches(skeleton, dict(zip(skeleton.branches, values, strict=True))),
        *power_check(carriers),
    ]


def _skeleton(network: GroupedCircuit) -> Skeleton:
    """Of the circuit in which each part is the plain thing that it acts as."""
    circuit, plain = network.circuit, {}
    if network.solution.is_alternating or circuit.cells_with(Trait.ON_A_CORE):
        raise NoSchoolMethodError
    for block in network.parts:
        (cell,), sides = block.cells, "".join(side for _, side in block.terminals)
        kind = circuit.parts[cell].kind
        if block.owner.mark:
            raise NoSchoolMethodError
        if block.kind == "source":
            volts, ohms = size_of(block).value, block.inner.value if block.inner else 0
            plain[cell] = Part(
                "battery", sides, volts=rounded(volts, _DIGITS_IN_EQUATIONS), ohms=ohms
            )
        elif block.kind in ("gap", "capacitor"):
            plain[cell] = Part("switch", sides)
        elif kind in SWITCHES:
            plain[cell] = Part("wire", "".join(side for side in "NESW" if side in sides))
        else:
            ohms = rounded(block.size.value, _DIGITS_IN_EQUATIONS) if block.size else 0
            plain[cell] = Part("resistor", sides, ohms=ohms)
    layout = Layout(replace(circuit, parts=circuit.parts | plain))
    skeleton = skeleton_of(layout, network.solution)
    if not isinstance(skeleton, Skeleton):
        raise NoSchoolMethodError
    return skeleton


def by_found_currents(network: GroupedCircuit) -> Laws:
    laws = Laws(network)
    for block in network.parts:
        if not block.note or block.kind == "wire":
            laws.flows[block] = block.state("I", "A", "found", abs(network.amps(block)))
    return laws

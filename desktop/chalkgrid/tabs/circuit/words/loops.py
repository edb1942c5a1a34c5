"""The steps of Kirchhoff's rules and of mesh currents, in words and equations."""

from collections.abc import Iterable
from fractions import Fraction
from string import ascii_lowercase

from chalkgrid.language import tr, trn
from chalkgrid.solvers.circuit.methods.skeleton import BoardBranch, Loop, Signs, Skeleton
from chalkgrid.solvers.circuit.solution import loops
from chalkgrid.solvers.circuit.solution.algebra import MAX_DIGITS, Letter
from chalkgrid.tabs.circuit.words.derivations import tell_derive
from chalkgrid.tabs.circuit.words.formulas import THEN, Told, joined, power_check, signed_sum
from chalkgrid.tabs.circuit.words.names import EMF, WrittenNames, subscript
from chalkgrid.tabs.circuit.words.units import plain, quantity


def junction_name(number: int) -> str:
    return ascii_lowercase[number]


def current_name(branch: BoardBranch) -> str:
    return "I" + subscript(branch.number)


def mesh_name(number: int) -> str:
    return "J" + subscript(number + 1)


def junction_equation(signs: Signs) -> str:
    """What comes in equals what goes out."""
    sides = ([current_name(b) for b, sign in signs.items() if sign == way] for way in (1, -1))
    return " = ".join(sorted((" + ".join(side) or "0" for side in sides), key="0".__eq__))


def drop(branch: BoardBranch, names: WrittenNames) -> str:
    """I₁R₁, or I₁(R₁ + r₁)."""
    return current_name(branch) + _resistances([branch], names)


def tell_loops(move: loops.LoopStep, names: WrittenNames) -> Told:
    skeleton = move.skeleton
    match move:
        case loops.FindJunctions():
            return Told(_junctions(skeleton))
        case loops.GuessDirections():
            words = tr(
                "Give each branch a current and guess its direction. A wrong guess only makes "
                "it negative."
            )
            return Told(words)
        case loops.JunctionRule(junction=number):
            name = junction_name(number)
            words = tr(
                "Kirchhoff's first rule for junction {name} gives equation ({name}):", name=name
            )
            equation = junction_equation(skeleton.junctions[number].signs)
            return Told(words, equation, tr("Junction {name}", name=name))
        case loops.ChooseLoops():
            return Told(_loops_needed(skeleton))
        case loops.LoopRule(loop=number):
            return _loop_rule(skeleton.loops[number], number + 1, names)
        case loops.SolveBranches(currents=currents):
            return _solution((current_name(branch), amps) for branch, amps in currents.items())
        case loops.TurnArrow(branch=branch, amps=amps):
            return Told(_against(branch, amps, names))
        case loops.FindMeshes():
            words = trn(
                "The circuit has {n} mesh. Let a current of its own go clockwise round it.",
                "The circuit has {n} meshes. Let a current of its own go clockwise round each.",
                len(skeleton.loops),
            )
            return Told(words)
        case loops.MeshRule(loop=number):
            return _mesh_rule(skeleton, number, names)
        case loops.SolveMeshes(circling=circling):
            return _solution((mesh_name(number), amps) for number, amps in enumerate(circling))
        case loops.AddMeshes():
            return _added(move, names)
    assert isinstance(move, loops.CheckPower)
    return power_check(float(move.given), float(move.taken), "ΣI²R")


def _junctions(skeleton: Skeleton) -> str:
    if not skeleton.junctions:
        return tr("The wire never branches, so there is no junction, and a loop has one current.")
    found = trn(
        "The wire branches at {n} junction.",
        "The wire branches at {n} junctions.",
        len(skeleton.junctions),
    )
    if any(len(junction.forks) > 1 for junction in skeleton.junctions):
        return f"{found} " + tr("Dots with only wire between them are one junction.")
    return found


def _loops_needed(skeleton: Skeleton) -> str:
    needed = trn(
        "That leaves {n} equation to find. Take a loop for it, and go round clockwise.",
        "That leaves {n} equations to find. Take a loop for each, and go round clockwise.",
        len(skeleton.loops),
    )
    if skeleton.junctions:
        return tr("The last junction would tell nothing new.") + f" {needed}"
    return needed


def _resistances(branches: Iterable[BoardBranch], names: WrittenNames) -> str:
    elements = (element for branch in branches for element in branch.elements if element.ohms)
    letters = sorted(names.resistance(element.cell) for element in elements)
    return letters[0] if len(letters) == 1 else f"({joined(' + ', letters)})"


def _emfs(loop: Loop, names: WrittenNames) -> str:
    return signed_sum(
        (sign * element.drive, names.symbol(Letter(EMF, element.cell)))
        for branch, sign in loop.signs.items()
        for element in branch.elements
    )


def _in_numbers(terms: Iterable[tuple[Fraction, str]], loop: Loop) -> str:
    left = signed_sum(
        (float(ohms), f"{plain(float(abs(ohms)), MAX_DIGITS)}·{name}") for ohms, name in terms
    )
    return f"{left} = {plain(float(loops.emf_round(loop)), MAX_DIGITS)}"


def _loop_rule(loop: Loop, number: int, names: WrittenNames) -> Told:
    drops = signed_sum((sign, drop(b, names)) for b, sign in loop.signs.items() if b.ohms)
    numbers = _in_numbers(((s * b.ohms, current_name(b)) for b, s in loop.signs.items()), loop)
    words = tr(
        "Kirchhoff's second rule for loop {number} gives equation ({number}):", number=number
    )
    about = tr("Loop {number}", number=number)
    return Told(words, f"{drops} = {_emfs(loop, names)}{THEN}{numbers}", about)


def _mesh_rule(skeleton: Skeleton, number: int, names: WrittenNames) -> Told:
    loop, letters, numbers = skeleton.loops[number], [], []
    for index, other in sorted(enumerate(skeleton.loops), key=lambda each: each[0] != number):
        for way in (1, -1):
            common = [b for b, s in loop.signs.items() if b.ohms and other.signs.get(b) == s * way]
            if common:
                letters.append((way, _resistances(common, names) + mesh_name(index)))
        numbers.append((loops.shared_ohms(loop, other), mesh_name(index)))
    words = tr(
        "Kirchhoff's second rule for mesh {number} gives equation ({number}):", number=number + 1
    )
    equation = f"{signed_sum(letters)} = {_emfs(loop, names)}{THEN}{_in_numbers(numbers, loop)}"
    return Told(words, equation, tr("Mesh {number}", number=number + 1))


def _solution(currents: Iterable[tuple[str, Fraction]]) -> Told:
    values = (f"{name} = {quantity(float(amps), 'A')}" for name, amps in currents)
    return Told(tr("So the equations give:"), "; ".join(values))


def _against(branch: BoardBranch, amps: Fraction, names: WrittenNames) -> str:
    words = tr("{name} is negative, so it flows against its arrow.", name=current_name(branch))
    charged = (each.cell for each in branch.elements if each.drive * each.volts * amps < 0)
    if cell := next(filter(names.is_battery, charged), None):
        return f"{words} " + tr("The battery {name} is being charged.", name=names[cell])
    return words


def _added(move: loops.AddMeshes, names: WrittenNames) -> Told:
    told = tell_derive(move.sum, names)
    return told._replace(words=_against(move.branch, move.amps, names)) if move.amps < 0 else told

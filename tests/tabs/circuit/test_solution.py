"""The textbook's solution, marked as a teacher would: line by line, from what is printed."""

import re
from random import Random

import pytest
from msgspec.structs import replace
from pytest import approx

from chalkgrid.errors import InputError
from chalkgrid.solvers.circuit.quantities import quantities_of, quantities_of_whole, value_of
from chalkgrid.solvers.circuit.settling import steady_state
from chalkgrid.tabs.circuit.words.names import WrittenNames
from chalkgrid.tabs.circuit.words.solution import working_lines
from tests.solvers.circuit.boards import random_board
from tests.solvers.circuit.school import (
    asking,
    last_place,
    school_circuit,
    symbols_in,
    worked_out,
)


def marked(circuit):
    """The lines, once each has been found true. Every letter is known before it is used."""
    lines, known, equations = working_lines(circuit), {}, []
    for line in lines:
        if not line.formula or line.heading in ("Find:", "Answer:"):
            continue
        if "gives equation" in line.words or line.about:
            equations += line.formula.split(" ⇒ ")
            continue
        for statement in line.formula.split("; "):
            name, *sides, result = re.split(" [=≈] ", statement)
            value, is_named = worked_out(result), symbols_in(name) == [name]
            slack = 0.5001 * last_place(result) if "≈" in statement else 1e-9 * abs(value)
            for side in sides if is_named or name == "R + r" else [name, *sides]:
                assert worked_out(side, known) == approx(value, rel=0, abs=slack), line.text
            if is_named:
                assert known.setdefault(name, value) == approx(value, rel=1e-3), line.text
    for equation in equations:
        left, right = equation.split(" = ")
        largest = max(
            abs(worked_out(term, known)) for term in re.split(" [−+=] (?![^(]*\\))", equation)
        )
        assert worked_out(left, known) == approx(worked_out(right, known), abs=2e-3 * largest)
    return lines


def defined(solution):
    circuit = solution.circuit
    for sought in (each for cell in circuit.names for each in quantities_of(circuit, cell)):
        try:
            value_of(solution, sought)
        except InputError:
            continue
        yield sought


def check_answers(circuit, seed, count):
    """How many of some unknowns were worked out, and not only simulated."""
    solution = steady_state(circuit).solution
    candidates = list(defined(solution))
    unknowns = Random(seed).sample(candidates, min(count, len(candidates)))
    worked = []
    for sought in [*quantities_of_whole(solution), *unknowns]:
        lines = marked(asking(circuit, sought))
        name, result = lines[-1].formula.split(" = ")
        assert (lines[-1].heading, name) == ("Answer:", WrittenNames(circuit).sought(sought))
        slack = 0.5001 * last_place(result)
        assert worked_out(result) == approx(value_of(solution, sought), rel=0, abs=slack)
        worked.append((sought, "No school method" not in lines[-2].words))
    return worked


@pytest.mark.parametrize("topic", range(6))
def test_every_line_is_true_as_printed_and_the_last_is_the_solvers_value(topic):
    for seed in range(topic, 60, 6):
        circuit = school_circuit(seed)
        marked(circuit)
        missed = [str(each) for each, is_worked in check_answers(circuit, seed, 3) if not is_worked]
        assert set(missed) <= {"τ"}, seed


def test_any_board_gets_true_lines_or_is_said_to_be_beyond_the_school():
    for seed in range(25):
        circuit = random_board(seed, decades=(0, 2), size=5)
        check_answers(circuit, seed, 2)
        if not steady_state(circuit).solution.faults:
            marked(replace(circuit, method="auto"))

import io
import subprocess
import sys
from contextlib import redirect_stdout
from math import comb

import pytest

from chalkgrid.solvers.program.child import MAX_CALLS
from chalkgrid.solvers.program.problem import CALLS, run_program
from tests.solvers.program.recursions import CACHE, FIB, RECURSIONS


def run(text):
    outcome = run_program(text, "", None)
    assert (outcome.recording.error, outcome.recording.stopped) == (None, None)
    return outcome


def calls_of(outcome):
    return list(outcome.calls.by_number.values())


def tables_of(outcome):
    return [(table.name, table.shape, table.rows()[-1][-1]) for table in outcome.tables]


@pytest.mark.parametrize(("text", "figures"), RECURSIONS.values(), ids=RECURSIONS)
def test_any_recursion_is_counted_and_prints_what_plain_python_prints(text, figures):
    outcome = run(text)
    assert outcome.recording.printed == subprocess.check_output([sys.executable, "-c", text])
    assert [each[1:5] for each in outcome.calls.functions] == figures


def test_arguments_are_kept_as_they_were_at_the_call():
    outcome = run(RECURSIONS["permutations in one list"][0])
    first = [call.arguments[0] for call in calls_of(outcome)[:5]]
    assert first == ["[]", "[0]", "[0, 1]", "[0, 1, 2]", "[0, 2]"]
    assert outcome.best_shown() == CALLS


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (FIB + "f(4)", ["", "", "", "", "", "repeat", "repeat", "repeat", "repeat"]),
        (CACHE + "@cache\n" + FIB + "f(4)", ["", "", "", "", "", "hit", "hit"]),
        (
            RECURSIONS["a memo handed down"][0].replace("10", "4"),
            ["", "", "", "", "", "repeat", "hit"],
        ),
    ],
)
def test_repeats_and_hits_are_told_apart(text, kinds):
    calls = calls_of(run(text))
    assert [call.kind for call in calls] == kinds
    assert [call.result for call in calls[:7]] == [3, 2, 1, 1, 0, 1, 1]


def test_a_constant_makes_no_dimension_and_a_setting_makes_a_table_for_each_value():
    outcome = run(
        """
def best(n, goal, choose):
    return 0 if n >= goal else choose(best(n + k, goal, choose) for k in (1, 2)) + 1
print(best(0.0, 6, max), best(0, 6, min))
"""
    )
    assert [(each.is_flat, each.rows()[0][0]) for each in outcome.tables] == [(True, 6), (True, 3)]


def test_a_name_that_is_used_twice_keeps_both_tables():
    outcome = run(
        """
for first in 1, 2:
    d = [[first] * 3 for _ in range(3)]
    for i in 1, 2:
        for j in 1, 2:
            d[i][j] = d[i - 1][j] + d[i][j - 1]
"""
    )
    assert tables_of(outcome) == [("d", (3, 3), 6), ("d", (3, 3), 12)]


@pytest.mark.parametrize("cell", ["w[{}, {}]", "w[{}][{}]"])
def test_a_numpy_table_has_its_writes_and_its_reads(cell):
    at = cell.format
    outcome = run(
        f"""
import numpy as np
w = np.zeros((4, 5), int)
w[0] = w[:, 0] = 1
for r in np.arange(1, 4):
    for c in range(1, 5):
        {at("r", "c")} = {at("r - 1", "c")} + {at("r", "c - 1")}
print({at(-1, -1)})
"""
    )
    (table,), write = outcome.tables, outcome.tables[0].writes[-1]
    assert table.rows() == [[comb(r + c, r) for c in range(5)] for r in range(4)]
    reads = [outcome.assembly.read_in(table, write, read.box, read.key) for read in write.reads]
    assert (len(table.writes), write.key, reads) == (14, (3, 4), [(2, 4), (3, 3)])
    assert not outcome.slips


def test_a_program_runs_on_when_the_recording_is_full():
    text = CACHE + FIB + "d = [0] * 3\nfor k in range(3):\n    d[k] = f(22 + k)\n"
    text += "@cache\ndef g(n):\n    return n and g(n - 1) + d[n % 3]\nprint(d, g(5), g(5))"
    outcome = run(text)
    with redirect_stdout(io.StringIO()) as plain:
        exec(text, {})
    assert (outcome.recording.output(), outcome.recording.is_full) == (plain.getvalue(), True)
    assert [(each.name, each.calls) for each in outcome.calls.functions] == [("f", MAX_CALLS)]
    assert ("d", (1, 3), 46368) in tables_of(outcome)

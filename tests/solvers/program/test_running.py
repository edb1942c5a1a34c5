import contextlib
import ctypes
import os
import subprocess
import sys
import time
from unittest.mock import Mock

import psutil
import pytest

from chalkgrid.solvers.program import running
from chalkgrid.solvers.program.problem import run_program
from chalkgrid.solvers.program.recording import RunRecord
from tests.solvers.program.pupils import INPUT, PROGRAMS


@pytest.mark.parametrize(("text", "busiest"), PROGRAMS.values(), ids=PROGRAMS)
def test_a_program_prints_what_plain_python_prints_and_its_table_is_found(text, busiest, tmp_path):
    (tmp_path / "data.txt").write_text(INPUT)
    (path := tmp_path / "pupil.py").write_text(text, "utf-8")
    plain = subprocess.run(
        [sys.executable, "-Xutf8", path],
        input=INPUT.encode(),
        capture_output=True,
        cwd=tmp_path,
        check=True,
    )
    outcome = run_program(text, INPUT, path)
    recording, table = outcome.recording, outcome.tables[0]
    assert (recording.printed, recording.error, recording.stopped) == (plain.stdout, None, None)
    assert (table.name, table.shape, table.rows()[-1][-1]) == busiest
    assert not outcome.slips and table.writes


def test_a_write_knows_its_line_its_reads_its_variables_and_its_calls():
    outcome = run_program(PROGRAMS["lru_cache"][0], "", None)
    table, write = outcome.tables[0], outcome.tables[0].writes[-2]
    reads = [outcome.assembly.read_in(table, write, r.box, r.key) for r in write.reads]
    assert (write.key, write.value, write.line, reads) == ((4, 4), 70, "6", [(3, 4), (4, 3)])
    assert write.context[2] == (("x", 4), ("y", 4))
    assert [call.arguments for call in outcome.calls.stack(write.context[3], 9)] == [
        (4, 4),
        (4, 5),
    ]


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("d = [1, 2, 3]\nfor i in range(3):\n    d[i] += d[i - 1]", ("wrap", 3)),
        ("d = [[0] * 2] * 2\nd[0][1] = 5", ("shared", 2)),
        ("d = [0] * 4\nfor i in range(3):\n    d[i] = d[i + 1] + 1", ("early", 3)),
    ],
)
def test_the_classic_slips(text, slip):
    assert [(each.kind, each.line) for each in run_program(text, "", None).slips] == [slip]


@pytest.mark.parametrize(
    ("text", "line", "message", "writes"),
    [
        (
            "d = [0] * 2\nfor i in range(3):\n    d[i] = i + 1",
            3,
            "IndexError: list assignment index out of range",
            2,
        ),
        ("x = 1\nif x\n", 2, "SyntaxError: expected ':'", 0),
        ("def f(n):\n    return f(n + 1)\nf(0)", 2, "RecursionError", 0),
        ("\nn = int(input())", 2, "EOFError", 0),
    ],
)
def test_an_error_has_its_line_and_keeps_the_steps_before_it(text, line, message, writes):
    outcome = run_program(text, "", None)
    assert outcome.recording.error.line == line and outcome.recording.error.message.startswith(
        message
    )
    assert sum(len(table.writes) for table in outcome.tables) == writes


@pytest.mark.parametrize(
    ("text", "limit", "stopped"),
    [
        (
            "d = [0]\nwhile True:\n    try: d[0] = 1\n    except BaseException: pass",
            {"MAX_SECONDS": 0.5},
            "time",
        ),
        ("import time\ntime.sleep(600)", {"MAX_SECONDS": 0.9}, "time"),
        ("print(9 ** 9 ** 9 ** 9)", {"MAX_SECONDS": 0.5}, "time"),
        (
            "k = []\nwhile True: k += [b'x' * 10**6]",
            {"MAX_MEGABYTES": 150, "MAX_SECONDS": 600},
            "memory",
        ),
        ("while True: print('x' * 999)", {"MAX_SECONDS": 600}, "output"),
    ],
)
def test_each_limit_stops_a_program_and_leaves_no_process(text, limit, stopped, monkeypatch):
    for name, value in limit.items():
        monkeypatch.setattr(running, name, value)
    running.record(recording := RunRecord(), text, "", None)
    assert recording.stopped == stopped
    assert not [p for p in psutil.Process().children() if "--multiprocessing-fork" in p.cmdline()]


def test_only_the_share_of_a_busy_processor_counts_as_time(monkeypatch, tmp_path):
    (output := tmp_path / "output").touch()
    now = 0
    monkeypatch.setattr(running, "monotonic", lambda: now)
    process = Mock(cpu_times=lambda: (now / 10, 0), **{"memory_info.return_value.rss": 0})
    limits = running._Limits(process, output)
    while not limits.passed():
        now += 1
    assert now == 10 * running.MAX_SECONDS + 1


def test_a_program_does_not_outlive_a_killed_window(tmp_path):
    text = "import os\nopen('pid', 'w').write(str(os.getpid()))\n"
    text += "os.rename('pid', 'ready')\n9 ** 9 ** 9 ** 9"
    starter = "from chalkgrid.solvers.program.problem import *\n"
    starter += f"run_program({text!r}, '', Path('a.py'))"
    with subprocess.Popen(
        [sys.executable, "-c", starter], cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as window:
        while not (tmp_path / "ready").exists():
            assert window.poll() is None
            time.sleep(0.02)
        child = psutil.Process(int((tmp_path / "ready").read_text()))
        window.kill()
    with contextlib.suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.02)
    assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE


def test_on_windows_a_program_is_in_a_job_that_ends_it_when_closed():
    kernel = Mock(**{"CreateJobObjectW.return_value": 2**40})
    with running._in_job(7, kernel):
        job, kind, limits, size = kernel.SetInformationJobObject.call_args.args
        # The sizes and places are those of winnt.h on 64-bit Windows.
        assert (job.value, kind, size) == (2**40, 9, 144)
        assert ctypes.string_at(limits, size) == bytes(16) + b"\0\x20\0\0" + bytes(124)
        assert [each.value for each in kernel.AssignProcessToJobObject.call_args.args] == [2**40, 7]
        kernel.CloseHandle.assert_not_called()
    kernel.CloseHandle.assert_called_once_with(job)

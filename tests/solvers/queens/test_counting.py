import multiprocessing
import random
import signal
import subprocess
import sys
import threading
import time
from itertools import pairwise

import numpy as np
import psutil
import pytest

from chalkgrid.errors import InputError
from chalkgrid.solvers.queens.counting import count_solutions
from chalkgrid.solvers.queens.counting.halves import count_peaceful_pairs

A000170 = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184]

ENDLESS_COUNT = """
import sys
from chalkgrid.solvers.queens.counting import count_solutions

def report(share):
    if share and not said:
        said.append(print("counting", flush=True))

said = []
try:
    count_solutions(19, [2**19 - 1] * 19, report, workers=2)
except KeyboardInterrupt:
    sys.exit(130)
"""


class Cancelled(Exception):
    pass


def empty(size):
    return [2**size - 1] * size


def backtrack(allowed, rows=()):
    column = len(rows)
    if column == len(allowed):
        return 1
    return sum(
        backtrack(allowed, (*rows, row))
        for row in range(len(allowed))
        if allowed[column] >> row & 1
        and all(abs(row - other) not in (0, column - at) for at, other in enumerate(rows))
    )


@pytest.fixture
def counting_process():
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS_COUNT],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stdout.readline() == "counting\n"
        children = psutil.Process(parent.pid).children()
        assert len(children) >= 2
        yield parent, children
        parent.kill()


@pytest.mark.parametrize(("size", "expected"), list(enumerate(A000170, 1)))
def test_empty_boards(size, expected):
    assert count_solutions(size, empty(size)) == expected


@pytest.mark.parametrize(
    "symmetry", ["none", "upside down", "left to right", "both", "turned", "all"]
)
def test_pins_and_blocks_agree_with_plain_backtracking(symmetry):
    chance, answers = random.Random(symmetry), set()
    closed = 0.02 if symmetry == "all" else 0.07
    for _ in range(60):
        size = chance.randint(1, 9)
        board = np.array([[chance.random() > closed for _ in range(size)] for _ in range(size)])
        if symmetry == "none":
            for _ in range(chance.randint(0, 2)):
                board[chance.randrange(size)] = np.arange(size) == chance.randrange(size)
        if symmetry in ("upside down", "both", "all"):
            board &= board[:, ::-1]
        if symmetry in ("left to right", "both", "all"):
            board &= board[::-1]
        if symmetry == "turned":
            board &= board[::-1, ::-1]
        if symmetry == "all":
            board &= board.T
        allowed = (board @ 2 ** np.arange(size)).tolist()
        answers.add(expected := backtrack(allowed))
        assert count_solutions(size, allowed) == expected, allowed
    assert len(answers) > 10


@pytest.mark.parametrize("size", [17, 19, 20])
def test_the_largest_boards_with_most_queens_pinned(size):
    rows = {
        17: [*range(0, 17, 2), *range(1, 17, 2)],
        19: [*range(0, 19, 2), *range(1, 19, 2)],
        20: [*range(1, 20, 2), 2, 0, *range(6, 20, 2), 4],
    }[size]
    free = random.Random(size).sample(range(size), 10)
    unpinned_rows = sum(1 << rows[column] for column in free)
    allowed = [1 << row for row in rows]
    for column in free:
        allowed[column] = unpinned_rows
    expected = backtrack(allowed)
    assert expected > 0
    assert count_solutions(size, allowed) == expected


@pytest.mark.parametrize("allowed", [[0], [15, 0, 15, 15], [2, 2, 15, 15], [0] * 20])
def test_impossible_boards_have_no_solutions(allowed):
    assert count_solutions(len(allowed), allowed) == 0


@pytest.mark.parametrize(("lefts", "rights"), [(0, 9), (30, 40), (700, 640), (3001, 1025)])
def test_matching_agrees_with_trying_every_pair(lefts, rights):
    chance = np.random.default_rng(1)
    left, right = (
        np.bitwise_and.reduce(chance.integers(2**38, size=(2, count), dtype=np.uint64))
        for count in (lefts, rights)
    )
    assert count_peaceful_pairs(left, right, lambda: None) == (left[:, None] & right == 0).sum()


@pytest.mark.parametrize(("size", "workers"), [(2, 1), (8, 2), (13, 3)])
def test_workers_count_from_a_background_thread(size, workers):
    answers, most = [], set()

    def report(share):
        most.add(len(multiprocessing.active_children()))

    thread = threading.Thread(
        target=lambda: answers.append(count_solutions(size, empty(size), report, workers))
    )
    thread.start()
    thread.join()
    assert answers == [A000170[size - 1]]
    assert max(most) == workers


@pytest.mark.parametrize("joins_in", [False, True])
def test_a_job_handed_over_midway_counts_every_split_once(monkeypatch, joins_in):
    monkeypatch.setattr("chalkgrid.solvers.queens.counting.TRIAL_SECONDS", 0)
    monkeypatch.setattr("chalkgrid.solvers.queens.counting.WORTH_SHARING_SECONDS", 0)
    seen = set()
    monkeypatch.setattr("chalkgrid.solvers.queens.counting.workers.cores", lambda: 3)

    def report(share):
        seen.update(multiprocessing.active_children())

    assert count_solutions(15, empty(15), report, joins_in=joins_in) == 2_279_184
    assert len(seen) == (2 if joins_in else 3)


def test_a_small_job_starts_no_process():
    seen = []
    count_solutions(10, empty(10), lambda _: seen.extend(multiprocessing.active_children()))
    assert not seen


def test_progress_rises_in_small_steps_from_nothing_to_all():
    shares = []
    count_solutions(14, empty(14), shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert all(0 <= after - before < 0.1 for before, after in pairwise(shares))


@pytest.mark.parametrize("when", ["starting", "counting"])
def test_a_cancel_ends_every_worker(when):
    workers = []

    def report(share):
        workers[:] = [psutil.Process(child.pid) for child in multiprocessing.active_children()]
        if workers and (share or when == "starting"):
            raise Cancelled

    with pytest.raises(Cancelled):
        count_solutions(18, empty(18), report, workers=2)
    assert not any(worker.is_running() for worker in workers)


@pytest.mark.parametrize("when", ["starting", "counting"])
def test_a_killed_worker_is_an_error_and_not_a_hang(when):
    killed = []

    def report(share):
        if not killed and (share or when == "starting"):
            killed.extend(child.kill() for child in multiprocessing.active_children()[:1])

    with pytest.raises(InputError, match="count stopped"):
        count_solutions(18, empty(18), report, workers=2)


def test_workers_load_no_qt_and_end_silently_with_a_killed_parent(counting_process):
    parent, children = counting_process
    loaded = {region.path for child in children for region in child.memory_maps()}
    assert any("numpy" in path for path in loaded)
    assert not any("Qt" in path for path in loaded)
    parent.kill()
    # The workers share the parent's standard error, so it closes only when the last has gone.
    assert parent.communicate(timeout=20)[1] == ""


def test_ctrl_c_in_a_terminal_prints_nothing(counting_process):
    parent, children = counting_process
    for child in children:
        child.send_signal(signal.SIGINT)
    time.sleep(0.1)
    parent.send_signal(signal.SIGINT)
    assert parent.communicate(timeout=20)[1] == ""
    assert parent.returncode == 130

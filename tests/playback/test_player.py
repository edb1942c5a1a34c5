"""The player, on a solver whose state at any position is known from a formula."""

import copy
import itertools
import threading
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.playback.jobs import Jobs, Span
from chalkgrid.playback.modes import Breakpoint
from chalkgrid.playback.moment import Status
from chalkgrid.playback.pace import SPEEDS, Pace
from chalkgrid.playback.player import Player
from chalkgrid.playback.timeline import Timeline
from chalkgrid.solvers.shared.run import Run

FLAT_OUT = len(SPEEDS) - 1


class Add(NamedTuple):
    number: int
    line: str = "add"

    @property
    def milestone(self):
        return self.number % 100 == 0


class Sum:
    step = None
    total = 0

    def apply(self, step):
        self.step = step
        self.total += step.number

    def copy(self):
        return copy.copy(self)


def adding(last=None, **sizes):
    def make():
        numbers = itertools.count(1) if last is None else range(1, last + 1)
        return Run(Sum(), map(Add, numbers), **sizes)

    return make


def is_right(moment):
    return moment.state.total == moment.position * (moment.position + 1) // 2


@pytest.fixture
def make_player(qapp):
    players = []

    def make(run):
        players.append(Player(run))
        return players[-1]

    yield make
    for player in players:
        player.close()


def rest(qtbot, player):
    qtbot.waitUntil(lambda: not player.running, timeout=120_000)
    return player.moment


@given(st.lists(st.integers(0, 700), max_size=8))
def test_any_position_is_reached_exactly_even_before_the_window(qtbot, positions):
    player = Player(adding(600, stride=7, window=20))
    try:
        for position in positions:
            player.seek(position)
            moment = rest(qtbot, player)
            assert moment.position == min(position, 600)
            assert is_right(moment)
    finally:
        player.close()


def test_the_timeline_keeps_its_window_and_no_more():
    timeline = Timeline(adding(stride=10, window=100)())
    timeline.extend(5000, None, 60)
    assert timeline.last == 5000
    assert 100 <= timeline.last - timeline.first <= 250


def test_the_solver_sleeps_once_it_is_far_enough_ahead(qtbot, make_player):
    player = make_player(adding(window=500))
    player.step_forward()
    qtbot.waitUntil(lambda: player.length >= 501 and not player._thread.busy, timeout=120_000)
    assert player.length == 501


def test_milestones_and_the_end(qtbot, make_player):
    player = make_player(adding(250))
    stops = []
    for _ in range(3):
        player.next_milestone()
        stops.append(rest(qtbot, player).position)
    assert stops == [100, 200, 250]
    qtbot.waitUntil(lambda: player.moment.status == Status.FINISHED, timeout=120_000)


@pytest.mark.parametrize("level", [FLAT_OUT - 1, FLAT_OUT])
def test_playing_pauses_where_asked_but_going_to_the_end_does_not(qtbot, make_player, level):
    player = make_player(adding(3000))
    player.set_pause_when(lambda state: state.step.number % 777 == 0)
    player.set_speed(level)
    for expected in (777, 1554):
        player.play()
        assert rest(qtbot, player).position == expected
        assert player.paused_itself
    player.to_end()
    assert rest(qtbot, player).position == 3000


def test_escape_keeps_what_was_found_and_stops_the_work(qtbot, make_player):
    player = make_player(adding())
    player.to_end()
    qtbot.waitUntil(lambda: player.moment.position > 300_000, timeout=30_000)
    player.cancel()
    stopped = player.moment
    assert stopped.status == Status.INTERRUPTED
    assert is_right(stopped)
    assert not player._thread.busy
    player.seek(stopped.position - 200_000)
    assert not player.running
    assert is_right(player.moment)
    player.seek(stopped.position)
    assert player.moment.status == Status.INTERRUPTED
    player.step_forward()
    assert rest(qtbot, player).status == Status.UNDER_WAY


def test_a_failing_solver_ends_the_run_and_keeps_its_steps(qtbot, make_player):
    def steps():
        yield from map(Add, (1, 2, 3))
        raise ZeroDivisionError

    player = make_player(lambda: Run(Sum(), steps()))
    player.to_end()
    assert rest(qtbot, player).status == Status.FAILED
    assert isinstance(player.failure, ZeroDivisionError)
    player.step_back()
    assert player.moment.state.total == 3


def test_late_steps_of_an_old_run_are_dropped(qtbot, make_player):
    in_step, release = threading.Event(), threading.Event()

    def slow():
        in_step.set()
        release.wait()
        yield from map(Add, itertools.count(1000))

    player = make_player(lambda: Run(Sum(), slow()))
    player.to_end()
    in_step.wait()
    old = player._thread
    player.load(adding(10), 4)
    release.set()
    old.join()
    assert (rest(qtbot, player).position, player.moment.state.total) == (4, 10)


def test_closing_does_not_wait_for_a_slow_step_and_the_solver_cleans_up(make_player):
    in_step, release, cleaned = (threading.Event() for _ in range(3))

    def slow():
        try:
            in_step.set()
            release.wait()
            while True:
                yield None
        finally:
            cleaned.set()

    player = make_player(lambda: Run(Sum(), slow()))
    player.to_end()
    in_step.wait()
    player.close()
    assert not cleaned.is_set()
    release.set()
    assert cleaned.wait(60)


def test_no_step_yet_is_not_a_step(qtbot, make_player):
    player = make_player(lambda: Run(Sum(), iter([None, Add(1), None, None, Add(2), None])))
    player.to_end()
    assert (rest(qtbot, player).position, player.moment.state.total) == (2, 3)


def test_a_question_is_not_skipped_while_the_solver_is_starting(qtbot, make_player):
    release, asked = threading.Event(), []
    player = make_player(lambda: Run(Sum(), (Add(1) for _ in range(9) if release.wait())))
    player.set_gate(lambda before, after: lambda: asked.append(after.total))
    player.step_forward()
    release.set()
    assert (rest(qtbot, player).position, asked) == (0, [1])


@pytest.mark.parametrize("level", [FLAT_OUT - 1, FLAT_OUT])
def test_a_breakpoint_counts_its_hits_from_the_start_of_the_run(qtbot, make_player, level):
    steps = [Add(n, "third" if n % 3 == 0 else "add") for n in range(1, 9000)]
    player = make_player(lambda: Run(Sum(), iter(steps)))
    player.set_speed(level)
    player.set_breakpoints([Breakpoint(("third",), 900)])
    player.seek(2345)
    for expected in (2700, 2703):
        rest(qtbot, player)
        player.play()
        assert rest(qtbot, player).position == expected


def test_no_step_is_lost_while_the_solver_is_starting(qtbot, make_player):
    release = threading.Event()

    def slow_to_start():
        release.wait()
        yield from map(Add, range(1, 10))

    player = make_player(lambda: Run(Sum(), slow_to_start()))
    for _ in range(3):
        player.step_forward()
    release.set()
    assert rest(qtbot, player).position == 3


def test_play_at_the_end_starts_again(qtbot, make_player):
    player = make_player(adding(5))
    player.to_end()
    rest(qtbot, player)
    player.play()
    assert player.playing
    assert player.moment.position == 0


def test_a_speed_is_kept_through_edits_and_a_chosen_one_through_everything():
    pace = Pace()
    pace.suggest(3)
    pace.suggest(8, is_edit=True)
    assert pace.speed == 3
    pace.suggest(60, is_edit=True)
    assert pace.speed == 60
    pace.choose(0)
    pace.suggest(3)
    assert pace.speed == 0.5


def test_a_job_gives_its_result_its_error_or_nothing(qtbot):
    def endless(report):
        while True:
            report(0.5)

    def refuse(report):
        raise InputError("There is no such file.")

    jobs, results, errors = Jobs(), [], []
    jobs.failed.connect(errors.append)
    jobs.start("endless", endless, results.append)
    jobs.start("painting", lambda _: jobs.on_gui_thread(lambda: 42), results.append, span=Span.USER)
    jobs.start("refusing", refuse, results.append, span=Span.USER)
    jobs.cancel(lambda job: job.span is Span.PROBLEM)
    qtbot.waitUntil(lambda: jobs.idle, timeout=120_000)
    assert results == [42]
    assert [str(error) for error in errors] == ["There is no such file."]

"""The one player. It lives on the GUI thread and pulls from the timeline once a frame."""

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Generic
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from chalkgrid.playback.modes import Asking, Breakpoint, Mode, Paused, Playing, Seeking
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.playback.pace import Pace
from chalkgrid.playback.priority import foreground, hush, seconds_in_foreground
from chalkgrid.playback.solver_thread import Seek, SolverThread
from chalkgrid.playback.timeline import END, Timeline, Until
from chalkgrid.solvers.shared.run import Run, S

Gate = Callable[[S, S], Callable[[], None] | None]
"""Sees the states round each step. To hold the player back it returns what to do then."""

_FRAME_MS = 16
_SEEKING_FRAME_MS = range(33, 100)
_REPLAY_SECONDS = 0.008
# A seek this short ends before the next frame, so its middle never flickers on screen.
_PATIENCE_SECONDS = 0.015


class Player(QObject, Generic[S]):
    moved = Signal()
    """There is a new `moment`."""
    changed = Signal()
    """Something that the transport bar shows is different."""

    def __init__(self, make_run: Callable[[], Run[S]], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.pace = Pace()
        self.mode: Mode = Paused()
        self.breakpoints: Sequence[Breakpoint] = ()
        """Playing pauses at these; going to the end does not."""
        self._pause_when: Until[S] | None = None
        self._gate: Gate[S] | None = None
        # Weakly, so that a dropped run's tables go as soon as its thread has ended.
        self._threads: WeakSet[SolverThread[S]] = WeakSet()
        self._last_frame = self._drawn_for = self._frame_cost = 0.0
        self._furthest = 0
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._frame)
        self._make_run = make_run
        self._restart()
        self.moment = Moment(self._timeline.state_at(0)[0], 0, Status.READY)

    @property
    def playing(self) -> bool:
        return isinstance(self.mode, Playing)

    @property
    def running(self) -> bool:
        return isinstance(self.mode, Playing | Seeking)

    @property
    def paused_itself(self) -> bool:
        return self.mode == Paused(by_itself=True)

    @property
    def length(self) -> int:
        """The run's length where it is known, else the furthest position seen."""
        self._furthest = max(self._furthest, self._timeline.last)
        return self._furthest if self._timeline.ended else self._timeline.total or self._furthest

    @property
    def length_known(self) -> bool:
        return self._timeline.ended or self._timeline.total is not None

    @property
    def reach(self) -> int:
        """How many steps ahead can be shown at once."""
        return self._timeline.last - self.moment.position

    @property
    def destination(self) -> int | None:
        """Where a seek is heading, for a progress bar: `END` if nobody knows."""
        if not isinstance(self.mode, Seeking):
            return None
        target = self.mode.seek.target
        return min(target, self.length) if self.length_known else target

    @property
    def place(self) -> int:
        """The position to come back to: where the player was sent, even if it is on the way."""
        if isinstance(self.mode, Seeking) and not self.mode.seek.until:
            return self.mode.seek.target
        return END if self.at_end else self.moment.position

    @property
    def failure(self) -> Exception | None:
        return self._timeline.failure

    @property
    def at_end(self) -> bool:
        return self.moment.status in (Status.FINISHED, Status.FAILED)

    def load(
        self, make_run: Callable[[], Run[S]], position: int = 0, in_drag: bool = False
    ) -> None:
        """Drop the present run for another. The caller announces the new moment."""
        self._make_run, self._furthest, self.mode = make_run, 0, Paused()
        is_quick = in_drag and self._thread.was_quick
        self._restart()
        self.moment = Moment(self._timeline.state_at(0)[0], 0, Status.READY)
        if is_quick:
            self._thread.solve_here(position)
        was_blocked = self.blockSignals(True)
        self.seek(position)
        self.blockSignals(was_blocked)

    def play(self) -> None:
        if isinstance(self.mode, Asking):
            self.mode.resume = True
            self.pass_gate()
            return
        if self.at_end:
            self.seek(0)
        self._timeline.stopped_at = None
        self.pace.begin()
        self._resume()

    def pause(self) -> None:
        if self.running:
            self._halt()
            self._settle()

    def toggle(self) -> None:
        self.pause() if self.running else self.play()

    def cancel(self) -> None:
        """Stop, and keep what was found. Going forward again takes the run up where it stopped."""
        was_running = self.running
        self._halt()
        if was_running or self.moment.position > 0:
            self._timeline.stopped_at = self.moment.position
        self._settle()

    def step_forward(self) -> None:
        if isinstance(self.mode, Seeking) and self.mode.by_steps:
            # The solver is still starting up; no press of the remote may be lost.
            target = self.mode.seek.target + (self._gate is None)
        else:
            self._halt()
            target = self.moment.position + 1
        seek: Seek[S] = Seek(self._timeline.last, target)
        self._set_out(Seeking(seek, by_steps=not isinstance(self.mode, Asking)))

    def step_back(self) -> None:
        self._halt()
        self.seek(self.moment.position - 1)

    def pass_gate(self) -> None:
        """Take the step that the gate held back, and play on if it stopped the playing."""
        resume = self.mode == Asking(resume=True)
        self.seek(self.moment.position + 1)
        if resume:
            self._resume()

    def next_milestone(self) -> None:
        self.run_until(lambda state: state.step is not None and state.step.milestone)

    def to_start(self) -> None:
        self.seek(0)

    def to_end(self) -> None:
        self.seek(END)

    def seek(self, position: int) -> None:
        self._halt()
        position = max(0, position)
        if position < self._timeline.first:
            self._restart()
        self._set_out(Seeking(Seek(self._timeline.last, position)))

    def run_until(self, until: Until[S]) -> None:
        """Go at full speed to the next state for which `until` holds, or to the end."""
        self._halt()
        self._set_out(Seeking(Seek(self.moment.position, END, until)))

    def set_speed(self, level: int) -> None:
        self.pace.choose(level)
        self.replan()

    def set_breakpoints(self, breakpoints: Sequence[Breakpoint]) -> None:
        self.breakpoints = breakpoints
        self.replan()

    def set_pause_when(self, until: Until[S] | None) -> None:
        """The topic's own reason to pause, such as every twentieth solution."""
        self._pause_when = until
        if self.playing:
            self._resume()

    def set_gate(self, gate: Gate[S] | None) -> None:
        self._gate = gate
        if isinstance(self.mode, Asking):
            self.mode = Paused()
        self.replan()

    def replan(self) -> None:
        """Give the solver its orders afresh. It takes no step before the first of these."""
        self._resume() if self.playing else self._settle()

    def close(self) -> None:
        """A solver in the middle of a slow step is not waited for; it ends by itself."""
        self._timer.stop()
        self.mode = Paused()
        for thread in self._threads:
            thread.stop()
        for thread in filter(SolverThread.is_alive, self._threads):
            thread.join(_PATIENCE_SECONDS)

    def _restart(self) -> None:
        for thread in self._threads:
            thread.stop()
        self._timeline = Timeline(self._make_run())
        self._thread = SolverThread(self._timeline)
        self._threads.add(self._thread)

    def _resume(self) -> None:
        self._halt()
        self.mode, self._last_frame = Playing(self._reason_to_pause()), perf_counter()
        self._settle()

    def _reason_to_pause(self) -> Until[S] | None:
        """It counts hits, so it must see each step from the present one on exactly once."""
        own, breakpoints = self._pause_when, self.breakpoints
        if not breakpoints:
            return own
        hits = self._timeline.hits_at(self.moment.position)

        def until(state: S) -> bool:
            line = state.step.line if state.step else ""
            hits[line] += 1
            due = (each.is_due(line, hits) for each in breakpoints)
            return any(due) or bool(own and own(state))

        return until

    def _set_out(self, mode: Seeking) -> None:
        self.mode, seek = mode, mode.seek
        if not seek.until and (seek.target <= self._timeline.last or self._timeline.ended):
            seek.reached = seek.target
            seek.arrived.set()
        else:
            self._thread.order(seek=seek)
            seek.arrived.wait(_PATIENCE_SECONDS)
        hush()
        with foreground():
            self._follow(seek, seek.arrived.is_set())
            self._settle()

    def _follow(self, seek: Seek[S], is_over: bool) -> None:
        asks = self._gate and isinstance(self.mode, Seeking) and self.mode.by_steps
        if is_over:
            self.mode = Paused(by_itself=self.playing and seek.stopped_early)
        if not asks:
            self._show(*self._timeline.state_at(seek.reached))
        elif is_over and seek.arrived.is_set():
            self._advance_asking(1, None)

    def _halt(self) -> None:
        if isinstance(self.mode, Playing | Seeking) and (seek := self.mode.seek):
            self._thread.order()
            self._follow(seek, is_over=True)
        if not isinstance(self.mode, Asking):
            self.mode = Paused()

    def _frame(self) -> None:
        now = perf_counter()
        seconds, self._last_frame = min(now - self._last_frame, 0.25), now
        drawn_for = seconds_in_foreground()
        self._frame_cost, self._drawn_for = drawn_for - self._drawn_for, drawn_for
        with foreground():
            if isinstance(self.mode, Playing | Seeking) and (seek := self.mode.seek):
                self._follow(seek, seek.arrived.is_set())
            elif isinstance(self.mode, Playing):
                self._play_on(self.mode, seconds)
            self._settle()

    def _play_on(self, mode: Playing, seconds: float) -> None:
        position = self.moment.position
        if self._gate:
            self._advance_asking(self.pace.steps_due(seconds), mode.until)
        elif self.pace.flat_out:
            mode.seek = Seek(position, END, mode.until)
            self._thread.order(seek=mode.seek)
        else:
            self._advance(self.pace.steps_due(seconds), mode.until)

    def _advance(self, steps: int, until: Until[S] | None) -> None:
        if steps:
            state, position = self.moment.state.copy(), self.moment.position
            position, stopped = self._timeline.replay(
                state, position, position + steps, until, _REPLAY_SECONDS
            )
            if stopped:
                self.mode = Paused(by_itself=True)
            self._show(state, position)

    def _advance_asking(self, steps: int, until: Until[S] | None) -> None:
        """Go a step at a time, showing each to the gate first."""
        state, position = self.moment.state, self.moment.position
        deadline = perf_counter() + _REPLAY_SECONDS
        for _ in range(min(steps, self.reach)):
            after = state.copy()
            self._timeline.replay(after, position, position + 1, None, 0)
            if self._gate and (ask := self._gate(state, after)):
                self._show(state, position)
                self.mode = Asking(resume=self.playing)
                ask()
                return
            state, position = after, position + 1
            if until and until(state):
                self.mode = Paused(by_itself=True)
            if self.paused_itself or perf_counter() > deadline:
                break
        self._show(state, position)

    def _show(self, state: S, position: int) -> None:
        timeline = self._timeline
        if timeline.stopped_at is not None and position > timeline.stopped_at:
            timeline.stopped_at = None
        status = timeline.status_at(position)
        if (position, status) != (self.moment.position, self.moment.status):
            self.moment = Moment(state, position, status)
            self.moved.emit()

    def _settle(self) -> None:
        """Bring the status, the thread's orders and the frame timer into line with the mode."""
        seeking = isinstance(self.mode, Playing | Seeking) and self.mode.seek is not None
        if not seeking:
            ahead = self._timeline.ahead if self._timeline.stopped_at is None else 0
            self._thread.is_well_ahead = self.reach > 0 and not self.playing
            self._thread.order(self.moment.position + ahead)
        # Read before the status: a run that ends in between still gets one more frame.
        busy = self._thread.busy
        self._show(self.moment.state, self.moment.position)
        if self.at_end and self.playing:
            self.mode = Paused()
        interval = _FRAME_MS
        if seeking:
            # Drawing may take a quarter of the time; the rest is the solver's.
            wanted = round(4000 * self._frame_cost)
            interval = max(_SEEKING_FRAME_MS.start, min(wanted, _SEEKING_FRAME_MS.stop))
        if not (busy or self.running):
            self._timer.stop()
        elif not self._timer.isActive() or self._timer.interval() != interval:
            self._timer.start(interval)
        self.changed.emit()

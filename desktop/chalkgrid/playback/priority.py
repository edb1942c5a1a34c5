"""Background threads stand aside while the window draws.

Many Qt calls release Python's lock, and a busy thread then keeps it for a whole switch interval,
which makes a repaint several times slower.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter, sleep

_LONGEST_WAIT = 0.25
_HUSH = 0.12
_NAP, _BETWEEN_NAPS = 0.0001, 0.003

_window_idle = threading.Event()
_window_idle.set()
_seconds_busy = _napped_at = _hushed_until = 0.0


@contextmanager
def foreground() -> Iterator[None]:
    """Wrap a burst of work on the GUI thread."""
    global _seconds_busy
    outermost, began = _window_idle.is_set(), perf_counter()
    _window_idle.clear()
    try:
        yield
    finally:
        if outermost:
            _seconds_busy += perf_counter() - began
            _window_idle.set()


def seconds_in_foreground() -> float:
    """A clock that runs only while the window keeps the background waiting."""
    return _seconds_busy


def hush() -> None:
    """Work that nobody waits for rests a moment, while the events that follow a click are done."""
    global _hushed_until
    _hushed_until = perf_counter() + _HUSH


def seconds_hushed() -> float:
    return max(0.0, _hushed_until - perf_counter())


def give_way() -> None:
    """Call every few milliseconds on a background thread."""
    global _napped_at
    if perf_counter() - _napped_at > _BETWEEN_NAPS:
        # NumPy lets go of the lock and takes it back so often that Python never forces a switch.
        sleep(_NAP)
        _napped_at = perf_counter()
    _window_idle.wait(_LONGEST_WAIT)

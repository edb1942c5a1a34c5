"""Has the C library on Linux hand freed memory back to the system."""

import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MEGABYTE = 1 << 20


def return_freed_memory() -> None:
    """By default glibc keeps a heap for each thread, and in it freed tables of up to 32 MB."""
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_ARENA_MAX, 1)
            mallopt(_M_MMAP_THRESHOLD, 2 * _MEGABYTE)
            mallopt(_M_TRIM_THRESHOLD, 16 * _MEGABYTE)

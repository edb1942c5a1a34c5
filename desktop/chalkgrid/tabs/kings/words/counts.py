"""Counts and moves as they are written out."""

from chalkgrid.language.numbers import scientific, whole

READABLE_DIGITS = 15
MAX_TERMS = 24


def short(count: int) -> str:
    """A count inside a sum, where one ≈ speaks for all the rounded terms."""
    return whole(count) if count < 10**READABLE_DIGITS else scientific(count)


def equals(count: int) -> str:
    return "=" if count < 10**READABLE_DIGITS else "≈"

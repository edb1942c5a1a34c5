"""How long plain recursion takes."""

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import abbreviated

CALLS_A_SECOND = 1_000_000
_YEAR = 365 * 86_400


def duration(calls: int) -> str:
    """How long that many calls take; nothing where it is under a minute."""
    seconds = calls // CALLS_A_SECOND
    if seconds >= 2 * _YEAR:
        years = seconds // _YEAR
        if years >= 10**9:
            return tr("{count} years", count=abbreviated(years, 9))
        return trn("{n} year", "{n} years", years)
    if seconds >= 2 * 86_400:
        return trn("{n} day", "{n} days", round(seconds / 86_400))
    if seconds >= 2 * 3600:
        return trn("{n} hour", "{n} hours", round(seconds / 3600))
    return trn("{n} minute", "{n} minutes", round(seconds / 60)) if seconds >= 60 else ""

"""What is wrong with a document, in the user's language: msgspec speaks only English."""

import re

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language import tr_noop

_CAUSES = {
    r"missing required field `(.*)`": tr_noop("“{value}” is missing"),
    r"unknown field `(.*)`": tr_noop("“{value}” is not known"),
    r"Invalid (?:enum )?value (.*)": tr_noop("{value} is not one of the choices"),
    r"of length (?:[<>]= )?(\d+)": tr_noop("the length is wrong; the bound is {value}"),
    r"` ([<>]=? \S+)": tr_noop("the number must be {value}"),
    r"Expected `int\b()": tr_noop("a whole number is expected"),
    r"Expected `(?:float|decimal)()": tr_noop("a number is expected"),
    r"Expected `str()": tr_noop("text is expected"),
    r"Expected `array()": tr_noop("a list is expected"),
    r"Expected `bool()": tr_noop("true or false is expected"),
    r"\(byte (\d+)\)": tr_noop("the JSON breaks at byte {value}"),
    r"truncated()": tr_noop("it is cut short"),
}


def damage(error: Exception) -> InputError:
    complaint, _, place = str(error).partition(" - at ")
    cause = InputError("a value is of the wrong kind")
    for pattern, template in _CAUSES.items():
        if found := re.search(pattern, complaint):
            cause = InputError(template, value=excerpt(found[1], 60))
            break
    if place:
        cause = InputError("{file}: {cause}", file=excerpt(place.strip("`"), 80), cause=cause)
    return InputError("The document is damaged: {detail}.", detail=cause)

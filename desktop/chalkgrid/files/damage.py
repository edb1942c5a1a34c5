"""What is wrong with a document, in the user's language: msgspec speaks only English."""

import re

from chalkgrid.errors import InputError, excerpt
from chalkgrid.language import mark

_CAUSES = {
    r"missing required field `(.*)`": mark("“{value}” is missing"),
    r"unknown field `(.*)`": mark("“{value}” is not known"),
    r"Invalid (?:enum )?value (.*)": mark("{value} is not one of the choices"),
    r"of length (?:[<>]= )?(\d+)": mark("the length is wrong; the bound is {value}"),
    r"` ([<>]=? \S+)": mark("the number must be {value}"),
    r"Expected `int\b()": mark("a whole number is expected"),
    r"Expected `(?:float|decimal)()": mark("a number is expected"),
    r"Expected `str()": mark("text is expected"),
    r"Expected `array()": mark("a list is expected"),
    r"Expected `bool()": mark("true or false is expected"),
    r"\(byte (\d+)\)": mark("the JSON breaks at byte {value}"),
    r"truncated()": mark("it is cut short"),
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

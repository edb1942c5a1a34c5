"""From the JSON of format versions 1 and 2 to that of version 3. Nothing else knows old formats.

Version 2 only added fields to version 1, so the same steps serve both. A step opens only the
objects on its way, so a board stays undecoded. What is not of the expected shape is left as it
is: the reader that follows names the place.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Raw

from chalkgrid.errors import InputError
from chalkgrid.solvers.shared.squares import parse_square

VERSION = 3

T = TypeVar("T")
Fields = dict[str, Raw]
Step = Callable[[Raw], Raw]

_MAX_ITEMS = 501
"""A longer list of slides, tasks or tries is refused by its reader."""
_THOUSANDS = re.compile(rb'"(-?\d{1,3})\.(\d{3})"')
_QUANTITIES = {
    "U": "voltage",
    "I": "current",
    "W": "speed",
    "Q": "charge",
    "T": "temperature",
    "H": "heat",
}


def upgraded_file(data: bytes, holds: str) -> bytes:
    """A document, a lesson, tasks or handed-in work."""
    step = {"problem": _document, "lesson": _lesson, "tasks": _task_set, "work": _work}[holds]
    return bytes(_object(step, Raw(data)))


def upgraded_own_file(path: Path, data: bytes) -> bytes:
    """A file of the settings folder. The settings themselves are the same in every version."""
    if path.name.startswith("session-"):
        return bytes(_object(_session, Raw(data)))
    return bytes(_object(_work, Raw(data))) if path.name.startswith("work-") else data


# The kinds of files.


def _document(fields: Fields, tab: str = "") -> None:
    """Also a slide, a task, and a tab of a session."""
    _change(fields, options=partial(_options, tab or _read(fields.get("tab"), str) or ""))
    plan = _read(fields.get("task"), Fields) or fields
    kind = _read(plan.get("kind"), str)
    if _read(fields.get("tab"), str) == "circuit" and kind in ("answer", "predict"):
        # Answers go by the order of the old questions. A task's problem is part of its key, and so
        # must stay as it is.
        options = fields.get("options", _written({}))
        fields["options"] = _object(partial(_set, asks_totals=True), options)


def _slide(fields: Fields) -> None:
    """One that shows a moment of a circuit keeps the timing and the working of its steps."""
    _document(fields)
    if _read(fields.get("tab"), str) == "circuit" and "position" in fields:
        _change(fields, problem=partial(_object, partial(_set, fits_span=False)))


def _lesson(fields: Fields) -> None:
    _change(fields, slides=partial(_objects, _slide))


def _task_set(fields: Fields) -> None:
    _change(fields, tasks=partial(_objects, _document))


def _work(fields: Fields) -> None:
    def task_work(work: Fields) -> None:
        _change(work, answer=partial(_object, _answer), tries=partial(_objects, _answer))

    _change(fields, work=partial(_objects, task_work), given=partial(_object, _task_set))


def _answer(fields: Fields) -> None:
    """Version 2 stored a cell that was typed as 1,400 as 1.400. With a comma it reads both ways."""
    _change(fields, table=lambda table: Raw(_THOUSANDS.sub(rb'"\1,\2"', bytes(table))))


def _session(fields: Fields) -> None:
    def on_tab(tab: str, saved: Raw) -> Raw:
        return _object(partial(_document, tab=tab), saved)

    if (_read(fields.get("version"), int) or 1) >= VERSION:
        return
    lesson = _read(fields.get("lesson"), Fields) or {}
    slides = _read(lesson.get("slides"), list[Fields]) or []
    slide_tabs = {at: _read(slide.get("tab"), str) or "" for at, slide in enumerate(slides)}
    _lesson(lesson)
    edited = _read(fields.get("edited_slides"), dict[int, Raw]) or {}
    # Version 1 kept one edited slide for each tab, without its number.
    shown = _read(fields.get("slide"), int) or 0
    for tab, saved in (_read(fields.pop("on_slides", None), Fields) or {}).items():
        if on_this_tab := [at for at in slide_tabs if slide_tabs[at] == tab]:
            edited[min(on_this_tab, key=lambda at: (at > shown, abs(at - shown)))] = saved
    tabs = _read(fields.get("tabs"), Fields) or {}
    fields.update(
        version=_written(VERSION),
        lesson=_written(lesson),
        tabs=_written({tab: on_tab(tab, saved) for tab, saved in tabs.items()}),
        edited_slides=_written(
            {at: on_tab(slide_tabs.get(at, ""), saved) for at, saved in edited.items()}
        ),
    )


# Options that were spelt as strings.


def _options(tab: str, options: Raw) -> Raw:
    def respell(fields: Fields) -> None:
        for name, read in _SPELLED_OPTIONS.get(tab, {}).items():
            if (text := _read(fields.pop(name, None), str)) is not None:
                with suppress(ValueError, InputError):
                    fields[name] = _written(read(text))
        # The Code panel used to list a spreadsheet's formulas, which now have a panel of their own.
        had_formulas = _read(fields.pop("spreadsheet", None), str)
        if had_formulas and _read(fields.get("panel"), str) == "code":
            fields["panel"] = _written("formulas")

    return _object(respell, options)


def _places(text: str) -> list[tuple[tuple[int, int], str]]:
    """`2,3,N 4,1,E`: a row, a column and a letter."""
    found = (re.fullmatch(r"(\d+),(\d+),(.)", word) for word in text[:200].split())
    return [((int(place[1]), int(place[2])), place[3]) for place in found if place]


def _traced(text: str) -> object:
    """`3,4@17`: a row, a column and the work done."""
    row, column, work = map(int, re.split("[,@]", text))
    return (row, column), work


def _route(text: str) -> object:
    """A letter is a move, unless spaces part longer ones. The route ends at any other sign."""
    is_move = re.compile(r"([RU]+|[RD]+|[LU]+|[LD]+)\*?").fullmatch
    words = takewhile(is_move, text.upper().split() if " " in text else text.upper())
    return [
        (word.count("R") - word.count("L"), word.count("U") - word.count("D")) for word in words
    ]


_SPELLED_OPTIONS: dict[str, dict[str, Callable[[str], object]]] = {
    "queens": {"exhibit": lambda text: [int(row) for row in text.split()]},
    "path": {"own_route": _route, "traced": _traced},
    "kings": {"square": parse_square, "path": int},
    "circuit": {
        "lanes": lambda text: [cell for cell, _ in _places(text)],
        "probes": lambda text: [place for place in _places(text) if place[1] in "NESW"],
        "traces": lambda text: [
            (cell, _QUANTITIES[letter]) for cell, letter in _places(text) if letter in _QUANTITIES
        ],
    },
}


# Walking JSON without decoding it.


def _read(data: Raw | None, shape: type[T]) -> T | None:
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        return None if data is None else msgspec.json.decode(data, type=shape)
    return None


def _written(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def _change(fields: Fields, /, **steps: Step) -> None:
    fields.update({name: step(fields[name]) for name, step in steps.items() if name in fields})


def _set(fields: Fields, /, **values: object) -> None:
    fields.update({name: _written(value) for name, value in values.items()})


def _object(change: Callable[[Fields], None], data: Raw) -> Raw:
    if (fields := _read(data, Fields)) is None:
        return data
    change(fields)
    return _written(fields)


def _objects(change: Callable[[Fields], None], data: Raw) -> Raw:
    items = _read(data, list[Raw])
    if items is None or len(items) > _MAX_ITEMS:
        return data
    return _written([_object(change, item) for item in items])

"""The levels of the circuit game, as the course has them."""

from functools import cache

from chalkgrid.window.learn.chapters import shipped_chapter


@cache
def _levels():
    tasks = shipped_chapter("circuit").load().tasks
    return {slide.task.key: slide.problem for slide in tasks if slide.task.kind == "build"}


KEYS = tuple(_levels())


def level(key):
    return _levels()[key]

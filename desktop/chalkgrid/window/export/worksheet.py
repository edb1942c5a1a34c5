"""A printable worksheet and its key, as two PDF files."""

import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.shared.choosing import by_answer
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.topics import load_questions
from chalkgrid.widgets.board.images import buffered, open_buffer
from chalkgrid.window.export.answer_key import key_pages
from chalkgrid.window.export.handout import handout_pages
from chalkgrid.window.export.paper import PagePainter, print_pages
from chalkgrid.window.export.subject import Subject

MAX_VARIANTS = 60


class Worksheet(NamedTuple):
    sheet: bytes
    key: bytes


def worksheet(
    subject: Subject, count: int | None, seed: int, title: str = "", with_working: bool = False
) -> Worksheet:
    """`count` variants of the problem or, with None, the problem itself."""
    title = title or subject.topic.title
    if count is None:
        exercises = [_exercise(subject, subject.problem, 0)]
        headings, key_heading = [title], tr("{title}. Answer key", title=title)
    elif 1 <= count <= MAX_VARIANTS:
        exercises = list(variants(subject, count, Random(seed)))
        # The seed on both tells which key belongs to a pile of sheets.
        headings = [
            tr("{title}. Variant {number} (set {seed})", title=title, number=number, seed=seed)
            for number in range(1, count + 1)
        ]
        key_heading = tr("{title}. Answer key (set {seed})", title=title, seed=seed)
    else:
        raise InputError("A worksheet has from 1 to {most} variants.", most=MAX_VARIANTS)
    exercises = _in_own_words(subject, exercises)
    workings = []
    for each in exercises if with_working else ():
        subject.report(0.5)
        workings.append(each.working())
    headed = list(zip(headings, exercises, strict=True))
    return Worksheet(
        _printed(subject, partial(handout_pages, headed), title, 0.5),
        _printed(subject, partial(key_pages, key_heading, exercises, workings), key_heading, 0.75),
    )


def variants(subject: Subject, count: int, random: Random) -> Iterator[Exercise]:
    """The answers take turns, so that none comes twice while another can be found."""
    variant_of = load_questions(subject.topic.key).variant_by_hand

    def draws() -> Iterator[tuple[Hashable, object]]:
        for number in itertools.count():
            problem = variant_of(subject.problem, random)
            exercise = _exercise(subject, problem, min(1, number / count) / 4)
            yield tuple(exercise.question.expected()) or exercise.remark, problem

    turns = itertools.cycle([itertools.cycle(problems) for problems in by_answer(draws(), count)])
    for number in range(count):
        yield _exercise(subject, next(next(turns)), (1 + number / count) / 4)


def usual_exercise(subject: Subject) -> Exercise:
    """Of the problem itself or, where that is too large to print, of a variant."""
    with suppress(InputError):
        return _exercise(subject, subject.problem, 0.5)
    return next(variants(subject, 1, Random(0)))


def _in_own_words(subject: Subject, exercises: list[Exercise]) -> list[Exercise]:
    """The teacher's statement goes to each exercise that the usual statement would also fit."""
    if not (own := subject.view.own_statement(exercises[0].kind)):
        return exercises
    usual = usual_exercise(subject).question.statement
    return [
        each._replace(question=replace(each.question, statement=own))
        if each.question.statement == usual
        else each
        for each in exercises
    ]


def _exercise(subject: Subject, problem: object, done: float) -> Exercise:
    subject.report(done)
    return subject.topic.exercise(problem, subject.view, lambda _: subject.report(done))


def _printed(
    subject: Subject, lay_out: Callable[[], Sequence[PagePainter]], title: str, done: float
) -> bytes:
    pages, buffer = subject.on_gui_thread(lay_out), open_buffer()
    printing = print_pages(pages, buffer, title)
    try:
        while (page := subject.on_gui_thread(partial(next, printing, None))) is not None:
            subject.report(done + page / len(pages) / 4)
    finally:
        # After Escape the painter is still open, and only the GUI thread may end it.
        subject.on_gui_thread(printing.close)
    return buffered(buffer)

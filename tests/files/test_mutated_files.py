"""Any damage to a frozen file gives a result or a message, and never an exception.

`CHALKGRID_MUTATIONS=3000` makes a long run of it.
"""

import json
import os
import shutil
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from chalkgrid.errors import InputError
from chalkgrid.files.documents import read_envelope
from chalkgrid.files.lessons import as_lesson
from chalkgrid.questions.homework.files import HandedIn, read_homework
from chalkgrid.questions.homework.giving import questions_for
from chalkgrid.questions.marking.folder import mark_folder
from chalkgrid.questions.marking.output import mark_sheet_of
from chalkgrid.solvers.shared.run import unreported
from chalkgrid.topics import load_questions, load_topic
from chalkgrid.window.homework.document import WorkDocument
from chalkgrid.window.homework.session import PupilSession
from chalkgrid.window.lessons.slides import question_on, unpacked
from chalkgrid.window.loading import load
from tests.support import SAMPLES

MUTATIONS = int(os.environ.get("CHALKGRID_MUTATIONS", "40"))
FROZEN, NEWEST = SAMPLES / "version-2", SAMPLES / "version-3"
ODD = [None, True, -1, 0, 1, 2, 7, 10**9, 10**30, 0.5, 1e308, [], {}, [[]], [[0, 0]], [99, 99]]
ODD += ["", " ", "x", "=1+1", "1e999", "nan", "9" * 59, "\0", "\ud800", "<b>", "path", "table"]


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def mutated(source, seed, within=lambda content: content):
    """A few values are replaced, dropped, or copied from elsewhere in the file."""
    chance, content = Random(seed), json.loads(source.read_bytes())
    for _ in range(chance.randint(1, 2)):
        if not (places := list(places_in(within(content)))):
            break
        (holder, key), (other, other_key) = chance.choices(places, k=2)
        holder[key] = json.loads(json.dumps(chance.choice([*ODD, *[other[other_key]] * 9])))
        if chance.random() < 0.1:
            del holder[key]
    return json.dumps(content)


@pytest.mark.parametrize("source", sorted(FROZEN.glob("*.chalkgrid")), ids=lambda path: path.stem)
def test_documents_and_lessons(qapp, tmp_path, source):
    refused, path = 0, tmp_path / source.name
    for seed in range(MUTATIONS):
        path.write_text(mutated(source, seed))
        try:
            load(path, None, False, unreported)
        except InputError as error:
            refused += source.name in str(error)
    assert refused > MUTATIONS / 5


@pytest.mark.parametrize("slide", range(8))
def test_the_questions_of_version_3_run_and_are_asked(qapp, tmp_path, slide):
    source, path, ran = NEWEST / "questions.chalkgrid", tmp_path / "a.chalkgrid", 0
    for seed in range(MUTATIONS):
        content = json.loads(source.read_bytes())
        content["slides"] = content["slides"][slide : slide + 1]
        path.write_text(json.dumps(content))
        path.write_text(mutated(path, seed, lambda lesson: lesson["slides"][0]))
        with suppress(InputError):
            (opened,) = unpacked(as_lesson(read_envelope(path))).slides
            if opened.tab:
                run = load_topic(opened.tab).start(opened.problem)
                for step in filter(None, islice(run.steps, 50)):
                    run.state.apply(step)
                ran += not opened.task or bool(question_on(opened).statement)
    assert 0 < ran < MUTATIONS


def test_a_damaged_answer_of_version_3_gets_a_row(qapp, tmp_path):
    shutil.copy(NEWEST / "homework" / "set.chalktasks", tmp_path)
    source, path = NEWEST / "homework" / "1.chalkwork", tmp_path / "1.chalkwork"
    for seed in range(MUTATIONS):
        path.write_text(mutated(source, seed, lambda content: content["work"]))
        (marked,) = mark_folder(tmp_path, None, load_questions).files
        assert bool(marked.grades) == (not marked.error), seed


def test_tasks(qapp, tmp_path):
    path, begun = tmp_path / "set.chalktasks", 0
    for seed in range(MUTATIONS):
        path.write_text(mutated(FROZEN / "homework" / "10A.chalktasks", seed))
        with suppress(InputError):
            begun += all(
                each.statement for each in questions_for(read_homework(path), "A", load_questions)
            )
    assert 0 < begun < MUTATIONS


def test_a_damaged_answer_gets_a_row_and_can_be_worked_on(qapp, tmp_path):
    shutil.copy(FROZEN / "homework" / "1.chalkwork", tmp_path)
    source, path = FROZEN / "homework" / "3.chalkwork", tmp_path / "2.chalkwork"
    for seed in range(MUTATIONS):
        path.write_text(mutated(source, seed, lambda content, at=seed % 9: content["work"][at]))
        marks = mark_folder(tmp_path, None, load_questions)
        sound, damaged = marks.files
        assert (sound.score, bool(damaged.grades)) == (9, not damaged.error), seed
        assert mark_sheet_of(marks).startswith(b"PK")
        if damaged.grades and isinstance(work := read_homework(path), HandedIn):
            questions = questions_for(work.given, work.pupil, load_questions)
            session = PupilSession(WorkDocument(work, None, None), questions, None)
            assert set(session.unanswered()) <= set(range(1, 10))

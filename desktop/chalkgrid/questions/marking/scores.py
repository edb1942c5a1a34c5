"""The scores that a teacher gives in place of Chalkgrid's. They are kept with the work."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from chalkgrid.errors import InputError
from chalkgrid.files.documents import decode
from chalkgrid.files.reading import naming, read_bytes
from chalkgrid.files.saving import save_bytes
from chalkgrid.questions.marks import MarkedFile

SCORES_FILE = "chalkgrid-scores.json"
_MAX_MEGABYTES = 5

Scores = Mapping[str, float | None]
"""By the keys of `MarkedFile.keys`. None takes a score back."""


class _SavedScores(msgspec.Struct):
    format: Literal["chalkgrid-scores"]
    scores: dict[str, Annotated[float, msgspec.Meta(ge=0, le=1)]]


def read_scores(folder: Path) -> dict[str, float]:
    path = folder / SCORES_FILE
    if not path.is_file():
        return {}
    with naming(path):
        return decode(read_bytes(path, _MAX_MEGABYTES), _SavedScores).scores


def keep_scores(folder: Path, changes: Scores) -> None:
    """The file is read again first, since another window may have added to it."""
    scores = {**read_scores(folder), **changes}
    saved = _SavedScores("chalkgrid-scores", {k: v for k, v in scores.items() if v is not None})
    save_bytes(folder / SCORES_FILE, msgspec.json.format(msgspec.json.encode(saved)) + b"\n")


def scores_or_fault(folder: Path) -> tuple[Scores, str]:
    """A damaged file of scores does not stop the marking."""
    try:
        return read_scores(folder), ""
    except InputError as error:
        return {}, str(error)


def with_scores(marked: MarkedFile, scores: Scores) -> MarkedFile:
    """A score that `scores` does not mention stays."""
    given = {
        at: scores.get(marked.keys.get(at, ""), marked.teacher_scores.get(at))
        for at in marked.judged
    }
    return replace(marked, teacher_scores={k: v for k, v in given.items() if v is not None})

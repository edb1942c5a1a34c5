"""Where two copies of a pupil's work meet. A blank never beats an answer; clocks decide nothing.

Each answer carries a version vector, so a copy that went on from another is known to be the later.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from chalkgrid.files.documents import raw
from chalkgrid.files.reading import digest
from chalkgrid.questions.answer import MAX_TRIES
from chalkgrid.questions.homework.files import Edits, HandedIn, TaskWork, name_key


def belong_together(one: HandedIn, other: HandedIn) -> bool:
    """Whether they are one pupil's work on one set, or on two editions of it."""
    is_same_pupil = name_key(one.pupil) == name_key(other.pupil)
    return is_same_pupil and not one.by_key.keys().isdisjoint(other.by_key)


def merged(own: HandedIn, *others: HandedIn) -> HandedIn:
    """On the tasks of `own`. Work on any other task is carried along."""
    copies = [each.by_key for each in (own, *others)]
    work = {
        key: merged_task([copy[key] for copy in copies if key in copy])
        for key in dict.fromkeys(key for copy in copies for key in copy)
    }
    listed = tuple(work.pop(key) for key in own.given.task_keys(own.pupil))
    rest = {key: each for key, each in work.items() if each.is_answered}
    return replace(own, work=listed, other_work=rest)


def merged_task(copies: Sequence[TaskWork]) -> TaskWork:
    """Of answers that cannot be put in order, the first stands and the others are its rivals."""
    versions = [replace(each, rivals=()) for copy in copies for each in (copy, *copy.rivals)]
    if not (answered := [each for each in versions if each.is_answered]):
        return max(versions, key=lambda each: sum(each.edits.values()))
    kept: list[TaskWork] = []
    latest = [one for one in answered if not any(_went_on_from(other, one) for other in answered)]
    for each in latest or answered:
        at = next((at for at, other in enumerate(kept) if _agree(each, other)), None)
        if at is None:
            kept.append(each)
        elif each != kept[at]:
            fuller = max(kept[at], each, key=lambda w: (len(w.answer.entries), len(w.tries)))
            kept[at] = replace(fuller, edits=_joined([kept[at], each]))
    return replace(kept[0], rivals=tuple(kept[1 : MAX_TRIES + 1]))


def revised(work: TaskWork, window: str, change: int, **changes: object) -> TaskWork:
    """A change by the pupil, who has seen the answer and its rivals, and so supersedes them."""
    return replace(
        work, edits=_joined([work, *work.rivals]) | {window: change}, rivals=(), **changes
    )


def _edits(work: TaskWork) -> Edits:
    """An answer that was saved without a history is known by its content."""
    return work.edits or ({digest(bytes(raw(work.answer)))[:12]: 1} if work.is_answered else {})


def _joined(versions: Sequence[TaskWork]) -> Edits:
    joined: Edits = {}
    for window, change in (pair for each in versions for pair in _edits(each).items()):
        joined[window] = max(change, joined.get(window, 0))
    return joined


def _went_on_from(later: TaskWork, earlier: TaskWork) -> bool:
    if not (later.edits or earlier.edits):
        checked = len(earlier.tries)
        return (
            later.tries[:checked] == earlier.tries
            and earlier.answer in later.tries[max(0, checked - 1) : -1]
        )
    before, after = _edits(earlier), _edits(later)
    return before != after and all(after.get(window, 0) >= n for window, n in before.items())


def _agree(one: TaskWork, other: TaskWork) -> bool:
    """One has all that the other has."""
    return one.answer.entries <= other.answer.entries or other.answer.entries <= one.answer.entries

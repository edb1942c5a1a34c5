"""A teacher's settings, unsaved work, lesson, tasks and won levels, as version 2.0.0 left them."""

import json
import shutil

from tests.packaging.trials import WORK, has_window, press, wait_until
from tests.support import SAMPLES

RELEASED, RELEASED_VERSION = WORK / "released", "2.0.0"
_QUESTION = "^Chalkgrid$"
HOMEWORK = SAMPLES / "version-2" / "homework"
_LEFT = SAMPLES / "version-2" / "crashed"


def leave_unsaved_work(home):
    shutil.copytree(_LEFT, home)


def _read(file):
    return json.loads(file.read_bytes())


def recover_the_work(screen, home):
    """Accept the offer. What the program then saves as unsaved work is what it has restored."""

    def has_answered():
        if is_asking := has_window(screen, _QUESTION):
            press(screen, _QUESTION, "Return")
        return not is_asking

    session = home / "session-1.json"
    before = session.stat().st_mtime_ns
    wait_until(lambda: has_window(screen, _QUESTION))
    wait_until(has_answered, every=2)
    wait_until(lambda: session.stat().st_mtime_ns != before)
    kept = _read(session)
    assert (kept["tabs"]["queens"]["problem"]["size"], kept["tabs"]["queens"]["unsaved"]) == (
        11,
        True,
    )
    assert kept["lesson_unsaved"]
    queens, circuit, kings = kept["lesson"]["slides"]
    assert (queens["problem"]["size"], len(circuit["problem"]["cells"])) == (11, 12)
    assert (kings["problem"]["target"], kings["task"]["kind"]) == ([8, 8], "answer")


def scores_in(marks):
    """Each pupil's scores for the nine tasks of `HOMEWORK`, from the JSON of `mark`."""
    scores = [[task["score"] for task in pupil["tasks"]] for pupil in json.loads(marks)["pupils"]]
    assert list(map(len, scores)) == [9, 9, 9]
    return scores


def assert_settings_kept(home):
    left, kept = _read(_LEFT / "settings.json"), _read(home / "settings.json")
    for name in ("language", "theme", "text_scale", "code_language", "recent_files"):
        assert kept[name] == left[name]
    assert _read(home / "circuit-game.json") == {"won": ["loop", "ohm", "series"]}

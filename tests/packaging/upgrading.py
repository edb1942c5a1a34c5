"""A teacher's settings and unsaved work, as version 1.0.0 left them."""

import json
import shutil

from tests.packaging.trials import WORK, has_window, press, wait_until
from tests.support import SAMPLES

RELEASED = WORK / "released"
_QUESTION = "^Chalkgrid$"
_LEFT = SAMPLES / "version-1"


def leave_unsaved_work(home):
    home.mkdir(parents=True)
    for name in ("settings.json", "session-1.json"):
        shutil.copy(_LEFT / name, home)


def _read(file):
    return json.loads(file.read_bytes())


def recover_the_work(screen, home):
    """Accept the offer. What the program then saves as unsaved work is what it has restored."""

    def has_answered():
        if is_asking := has_window(screen, _QUESTION):
            press(screen, _QUESTION, "Return")
        return not is_asking

    before = _read(home / "session-1.json")
    wait_until(lambda: has_window(screen, _QUESTION))
    wait_until(has_answered, every=2)
    wait_until(lambda: _read(home / "session-1.json") != before)
    left, kept = _read(_LEFT / "session-1.json"), _read(home / "session-1.json")
    assert kept["tabs"]["queens"]["problem"]["size"] == left["tabs"]["queens"]["problem"]["size"]
    assert kept["tabs"]["queens"]["unsaved"]
    assert (kept["lesson"]["title"], kept["lesson_unsaved"]) == ("Draft", True)
    assert len(kept["lesson"]["slides"]) == len(left["lesson"]["slides"])


def assert_settings_kept(home):
    left, kept = _read(_LEFT / "settings.json"), _read(home / "settings.json")
    for name in ("language", "theme", "text_scale", "code_language", "recent_files"):
        assert kept[name] == left[name]

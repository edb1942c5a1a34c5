"""Helpers for tests that need no window."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "samples"
PUBLIC_SAMPLES = ROOT.parent / "shared" / "samples" / "public"


def require_program(name):
    """The path of an outside program. Without it the test skips, except in CI, where it fails."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CHALKGRID_NO_SKIPS") else pytest.skip)(
            f"{name} is not installed"
        )
    return path


def chalkgrid(*arguments, **options):
    """Run the real command line in a process of its own."""
    command = [sys.executable, "-m", "chalkgrid", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def answer_json(*arguments):
    done = chalkgrid(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def solve_json(*arguments):
    return answer_json("solve", *arguments)


def run_listing(text, language, folder):
    """Compile and run a listing as a pupil would, and return what it prints."""
    source = folder / f"listing.{language}"
    source.write_text(text, "utf-8")
    if language == "py":
        commands = [[sys.executable, source]]
    elif language == "cpp":
        program = source.with_suffix("")
        commands = [[require_program("g++"), "-Wall", "-Werror", source, "-o", program], [program]]
    elif language == "cs":
        build = [require_program("mcs"), source]
        commands = [build, [require_program("mono"), source.with_suffix(".exe")]]
    else:
        commands = [[require_program("fpc"), "-Cr", source], [source.with_suffix("")]]
    for command in commands:
        done = subprocess.run(command, capture_output=True, text=True, check=False, cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def view_of(topic, options):
    """The view that a file with these options opens with."""
    return topic.default_view.opened(topic.format.settings(options))


def narrator_of(topic, problem, options=None):
    from chalkgrid.tabs.frame.findings import Findings

    return topic.narrator(problem, view_of(topic, options or {}), Findings(), False)


def threads_left(before):
    """Those that were started since, and do not end. A closed solver ends in its own time."""
    started = [each for each in set(threading.enumerate()) - before if "pytest" not in each.name]
    for thread in started:
        thread.join(30)
    return [thread for thread in started if thread.is_alive()]


def verdict_on(question, text=None, cell=None, choice=None):
    from chalkgrid.questions.answer import Answer

    if text is not None:
        return question.judge(question.typed(text))
    return question.judge(Answer(cells=(cell,) if cell else (), choice=choice))


def hint_on(question, *text, **chosen):
    """Why a reply is wrong, or None if it is right."""
    verdict = verdict_on(question, *text, **chosen)
    return None if verdict.is_right else verdict.hint

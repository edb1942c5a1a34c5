"""The frozen Linux program, where it was built."""

from chalkgrid import __version__
from tests.packaging.trials import (
    FROZEN,
    assert_lawful,
    keep_self_check,
    plain_environment,
    run,
    virtual_screen,
)


def test_self_check(tmp_path):
    with virtual_screen() as screen:
        environment = plain_environment(screen, HOME=str(tmp_path))
        run(FROZEN, "--self-check", tmp_path / "check.png", env=environment, cwd=tmp_path)
    keep_self_check(tmp_path / "check.png", "frozen")


def test_command_line_needs_no_screen():
    assert run(FROZEN, "--version", env={}).strip() == f"Chalkgrid {__version__}"
    assert '"solutions":92' in run(FROZEN, "solve", "queens", 8, "--json", env={})


def test_licences():
    assert_lawful(FROZEN.parent)

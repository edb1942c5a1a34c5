"""What a topic's `command.py` gives to `chalkgrid solve`."""

from argparse import ArgumentParser, Namespace
from typing import NamedTuple, Protocol


class Output(NamedTuple):
    text: str
    """Short, readable and translated."""
    data: dict[str, object]
    """The object printed by `--json`; a `Decimal` in it is written as an exact number."""


class SolveCommand(Protocol):
    """The two functions of a `command.py`, which imports no Qt."""

    def add_arguments(self, parser: ArgumentParser) -> None: ...

    def answer(self, arguments: Namespace) -> Output: ...

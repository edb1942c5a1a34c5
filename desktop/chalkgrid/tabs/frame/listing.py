"""Code listings: complete programs whose lines are tagged for the player.

A line that ends in `# @try @again` (or `// @try`) is lit by the steps with those `line`s. Lines
that end in `@=size` hold data: each run of them is replaced by the problem's own, where the
narrator gives it.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from chalkgrid.language import tr_noop
from chalkgrid.shipped import RESOURCES
from chalkgrid.solvers.shared.run import Cell

CODE_LANGUAGES = {"py": "Python", "cs": "C#", "pas": "Pascal"}
"""Those that the files in `resources/listings` are written in."""
LANGUAGE_NAMES = {
    **CODE_LANGUAGES,
    "cpp": "C++",
    "sheet": tr_noop("Spreadsheet, English"),
    "sheet_ru": tr_noop("Spreadsheet, Russian"),
}

_TAGS = re.compile(r"\s*(?:#|//) (@[=\w]+(?: @\w+)*)$")


class Listing(NamedTuple):
    lines: tuple[str, ...]
    tags: Mapping[str, int]
    """The index of each tag's line."""
    cells: Mapping[Cell, int] = {}
    """Of a spreadsheet, the line of each cell."""
    copied: str = ""
    """What goes to the clipboard, where that is not the lines."""

    @property
    def text(self) -> str:
        return self.copied or "\n".join(self.lines) + "\n"


@cache
def _sources(name: str) -> dict[str, str]:
    folder = RESOURCES / "listings"
    found = {language: folder.joinpath(f"{name}.{language}") for language in CODE_LANGUAGES}
    return {language: path.read_text("utf-8") for language, path in found.items() if path.is_file()}


def languages_of(name: str) -> list[str]:
    return list(_sources(name))


def load_listing(name: str, language: str, data: Mapping[str, str]) -> Listing:
    return parse_listing(_sources(name)[language].splitlines(), data)


def parse_listing(source: Iterable[str], data: Mapping[str, str]) -> Listing:
    lines: list[str] = []
    tags: dict[str, int] = {}
    replaced = set()
    for line in source:
        found = _TAGS.search(line)
        line_tags = found[1].replace("@", "").split() if found else []
        if line_tags and line_tags[0].startswith("=") and (key := line_tags[0][1:]) in data:
            if key not in replaced:
                lines += data[key].splitlines()
            replaced.add(key)
            continue
        tags.update((tag, len(lines)) for tag in line_tags if not tag.startswith("="))
        lines.append(line[: found.start()] if found else line)
    return Listing(tuple(lines), tags)

"""The manual names only what the program has."""

import re

import pytest

from tests.support import ROOT
from tools.translations import read

PAGES = [
    *ROOT.glob("README*.md"),
    *(ROOT / "docs").glob("*.md"),
    *(ROOT / "resources").glob("*/*.md"),
]
KEY = re.compile(r"(Ctrl|Shift|Alt)\+.*|F\d+|Page(Up|Down)|Space|Пробел|Escape|Home|⋯")
OF_THE_SYSTEM = {
    *("More info", "Run anyway", "Install", "Finish", "Settings", "Apps", "Extract All"),
    *("System Settings", "Privacy & Security", "Open Anyway"),
    *("Подробнее", "Выполнить в любом случае"),
}


def plain(text):
    return " ".join(text.replace("&", "").replace("\\", "").split()).rstrip("…").casefold()


@pytest.fixture(scope="module")
def texts():
    catalog = read(ROOT / "resources" / "translations" / "ru.po")
    singular = [each for each in catalog if not each.pluralizable]
    return {plain(text) for each in singular for text in (each.id, each.string)}


@pytest.mark.parametrize(
    "page", [each for each in PAGES if each.name != "architecture.md"], ids=lambda each: each.name
)
def test_each_name_in_bold_is_in_the_program(texts, page):
    """A name begins with a capital, and is no sentence."""
    bold = re.findall(r"\*\*(.+?)\*\*", page.read_text("utf-8"), re.S)
    names = {part.strip() for each in bold for part in " ".join(each.split()).split(" > ")}
    names = {name for name in names if name[0].isupper() and not name.endswith(".")}
    unknown = {name for name in names - OF_THE_SYSTEM if not KEY.fullmatch(name)}
    assert {name for name in unknown if plain(name) not in texts} == set()


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda each: each.name)
def test_each_link_leads_somewhere(page):
    for target in re.findall(r"\]\(([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, target

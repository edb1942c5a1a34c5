import ast
import re
import string

import pytest

from chalkgrid.language import set_language, tr, trc, trn
from chalkgrid.language.numbers import abbreviated, digits, whole
from tests.support import ROOT
from tools.translations import CATALOGS, SOURCE, compiled, read, template

SHOWS_TEXT = {"setText", "setToolTip", "setAccessibleName", "setWindowTitle", "show_text", "say"}
SHOWS_TEXT |= {"Label", "Button", "Check", "Spin", "Choice", "Result", "Wrong", "Example", "Offer"}


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def spellings(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)
def test_a_catalog_is_whole_sound_and_compiled(path):
    catalog = read(path)
    messages = [message for message in catalog if message.id]
    wanted = {(message.context, message.id) for message in template() if message.id}
    assert {(message.context, message.id) for message in messages} == wanted
    assert list(catalog.check()) == []
    assert path.with_suffix(".mo").read_bytes() == compiled(catalog), "run make translations"
    set_language(path.stem)
    for message in messages:
        named = fields(spellings(message.id)[0]) - {"n"}
        for text in spellings(message.string):
            assert text and fields(text) - {"n"} == named, message.id
        values = dict.fromkeys(named | {"n"}, 1)
        if message.pluralizable:
            found = trn(*message.id, 1, **values)
        elif message.context:
            found = trc(message.context, message.id, **values)
        else:
            found = tr(message.id, **values)
        assert found == spellings(message.string)[0].format(**values)


def test_no_words_reach_the_screen_past_the_translator():
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and call.args:
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
                first = getattr(call.args[0], "value", None)
                if name in SHOWS_TEXT and isinstance(first, str) and first != "Chalkgrid":
                    assert not re.search("[a-z]{3}", first), f"{path}:{call.lineno}"
                if name in ("tr", "trn", "mark", "InputError"):
                    assert not isinstance(call.args[0], ast.JoinedStr), f"{path}:{call.lineno}"


def test_no_template_hides_from_babel_in_an_f_string():
    for path in SOURCE.rglob("*.py"):
        assert not re.search(r"""f"[^"]*\{[^"}]*\btr[nc]?\('""", path.read_text("utf-8")), path


def test_every_help_page_and_lesson_has_a_russian_twin():
    english = list((ROOT / "resources").glob("*/*.en.*"))
    assert len(english) >= 9
    for path in english:
        twin = path.with_name(path.name.replace(".en.", ".ru."))
        if path.suffix == ".png":
            assert twin.read_bytes() != path.read_bytes()
        else:
            assert re.search("[а-я]", twin.read_text("utf-8"))


def test_russian_plurals_and_numbers():
    set_language("ru")
    counts = [trn("{n} solution", "{n} solutions", n) for n in (1, 2, 5, 11, 21, 92)]
    assert counts == [
        "1 решение",
        "2 решения",
        "5 решений",
        "11 решений",
        "21 решение",
        "92 решения",
    ]
    assert whole(-15_720) == "−15\N{NO-BREAK SPACE}720"
    assert abbreviated(1234 * 10**20) == "≈1,23·10²³"


def test_numbers_of_any_length():
    assert (whole(3432), whole(15_720)) == ("3432", "15,720")
    assert digits(10**5000) == "1" + "0" * 5000
    assert abbreviated(10**5000 - 1) == "≈1.00·10⁵⁰⁰⁰"

"""The system's list of languages, and a language that a translator has only begun."""

import shutil
from importlib import import_module

import pytest
from babel.messages import Catalog
from PySide6.QtWidgets import QTextBrowser

from chalkgrid.language.locales import LOCALES, Locale
from chalkgrid.language.system import system_language
from tests.support import ROOT
from tools.translations import compiled


@pytest.mark.parametrize(
    ("preferences", "locale", "code"),
    [
        ("uz:ru", "C", "ru"),
        ("uz_UZ@cyrillic:en_GB:ru", "ru_RU.UTF-8", "en"),
        ("uz", "ru_RU.UTF-8", "ru"),
        ("", "ru_RU.UTF-8", "ru"),
        ("rup", "de_DE", "en"),
    ],
)
def test_the_first_language_that_is_spoken_is_taken(monkeypatch, preferences, locale, code):
    monkeypatch.setenv("LANGUAGE", preferences)
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == code


def test_a_catalog_and_a_locale_make_a_language(launch, monkeypatch, tmp_path):
    resources = shutil.copytree(ROOT / "resources", tmp_path / "resources")
    catalog = Catalog("eo", fuzzy=False)
    catalog.add("Queens", "Reĝinoj")
    (resources / "translations" / "eo.mo").write_bytes(compiled(catalog))
    (resources / "help" / "circuit.eo.md").write_text("# Cirkvito\n", "utf-8")
    monkeypatch.setattr(import_module("chalkgrid.language.catalog"), "RESOURCES", resources)
    monkeypatch.setitem(LOCALES, "eo", Locale("eo", "Esperanto", units={"Ω": "omoj"}))
    driver = launch("circuit")
    driver.act("language_eo")
    assert [driver.window.tabs.tabText(at) for at in (0, 1)] == ["Reĝinoj", "Cheapest Path"]
    assert "500 omoj" in driver.finish()
    driver.teach("circuit")
    driver.settle()
    assert driver.window.lesson.lesson.slides[0].note.startswith("Current flows only")
    driver.act("help")
    text = driver.window.findChild(QTextBrowser).toPlainText()
    assert text.startswith("Cirkvito") and "PageDown" in text

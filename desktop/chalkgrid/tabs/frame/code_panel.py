"""The listing with its lit line, its live variables and its choice of language."""

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QGuiApplication

from chalkgrid.language import tr
from chalkgrid.tabs.frame.listing import CODE_LANGUAGES, Listing, languages_of, load_listing
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.code_view import CodeView
from chalkgrid.widgets.controls import Button, Choice
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.readouts import FitLabel


class CodePanel(Panel[Any, Any, Any]):
    def __init__(self, tab: AnyTab, with_controls: bool = True) -> None:
        super().__init__(tab)
        self.code = CodeView()
        self.variables = FitLabel(1.0, 2, bold=True, mono=True)
        self.variables.setObjectName("variables")
        self.variables.setAccessibleName(tr("Variables"))
        self._languages = Choice(tr("Programming language"), CODE_LANGUAGES, self._choose_language)
        self._listing = Listing((), {})
        self._loaded_for: tuple[object, str] | None = None
        self.code.line_clicked.connect(self._toggle_breakpoint)
        controls = self._languages, Button(tr("Copy the program"), self._copy, glyphs.COPY)
        column((self.code, 1), row((self.variables, 1), *controls), parent=self)
        for control in controls:
            control.setVisible(with_controls)

    def refresh(self) -> None:
        tab, narrator = self.tab, self.tab.narrator
        if self._loaded_for != (tab.findings, tab.switches.code_language):
            self._load()
        step, tags = tab.moment.state.step, self._listing.tags
        self.code.show_marks(
            tags.get(step.line) if step else None,
            frozenset(tags[tag] for tag in tab.player.breakpoints if tag in tags),
        )
        hidden = tab.masked and tab.player.at_end
        pairs = () if hidden else narrator.variables(tab.moment.state)
        unbroken = (f"{name} = {value}".replace(" ", "\N{NO-BREAK SPACE}") for name, value in pairs)
        self.variables.show_text("   ".join(unbroken))

    def _load(self) -> None:
        narrator, wanted = self.tab.narrator, self.tab.switches.code_language
        self._loaded_for = self.tab.findings, wanted
        offered = languages_of(narrator.listing)
        language = wanted if wanted in offered else offered[0]
        self._languages.show_items({each: CODE_LANGUAGES[each] for each in offered})
        self._languages.show_value(language)
        self._languages.setEnabled(len(offered) > 1)
        listing = load_listing(narrator.listing, language, narrator.listing_data(language))
        if listing != self._listing:
            self._listing = listing
            self.code.show_code(listing.lines, language, frozenset(listing.tags.values()))

    def _choose_language(self, language: str) -> None:
        self.tab.classroom.set(replace(self.tab.switches, code_language=language))

    def _toggle_breakpoint(self, line: int) -> None:
        player = self.tab.player
        tags = {tag for tag, tagged in self._listing.tags.items() if tagged == line}
        player.set_breakpoints(dict.fromkeys(tags ^ player.breakpoints.keys(), 1))
        self.refresh()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._listing.text)
        self.tab.notices.say(tr("The program is on the clipboard."))

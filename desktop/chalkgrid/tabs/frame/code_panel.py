"""The listing with its lit line, its live variables and its choice of language."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from chalkgrid.files.documents import raw
from chalkgrid.language import tr
from chalkgrid.language.spacing import unbroken
from chalkgrid.playback.modes import Breakpoint
from chalkgrid.playback.moment import Status
from chalkgrid.tabs.frame.findings import Fact
from chalkgrid.tabs.frame.listing import (
    CODE_LANGUAGES,
    LANGUAGE_NAMES,
    Listing,
)
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.widgets import glyphs, syntax
from chalkgrid.widgets.code_view import CodeView
from chalkgrid.widgets.controls import Button, Choice, Spin
from chalkgrid.widgets.layouts import column, labelled, row
from chalkgrid.widgets.readouts import FitLabel

_LATEST_HIT = 999_999
_ESCAPE = "escape"
"""The tag of the line by which a stopped run leaves its recursion. No step has it."""


class CodePanel(Panel[Any, Any, Any]):
    def __init__(self, tab: AnyTab) -> None:
        super().__init__(tab)
        self.code = CodeView()
        self.variables = FitLabel(1.15, 1.7, bold=True, mono=True)
        self.variables.setObjectName("variables")
        self.variables.setAccessibleName(tr("Variables"))
        self._languages = Choice(tr("Programming language"), CODE_LANGUAGES, self._choose_language)
        self._hit = Spin(tr("Pause from hit"), 1, _LATEST_HIT, self._set_hit, "breakpoint_hit")
        self._hit_group = labelled(tr("Pause from hit"), self._hit)
        self._listing, self._language = Listing((), {}), "py"
        self._coloured = False
        self.code.line_clicked.connect(self._toggle_breakpoint)
        controls = QWidget()
        self._copy = Button(tr("Copy the program"), self.copy, glyphs.COPY)
        self._edit = Button(tr("Edit and run"), self._edit_and_run, name="edit_and_run")
        row(self._languages, self._copy, self._edit, None, self._hit_group, parent=controls)
        column(self.add_controls(controls), (self.code, 1), self.variables, parent=self).setSpacing(
            4
        )

    def refresh(self) -> None:
        tab = self.tab
        if self.is_stale(tab.switches.code_language):
            self._load()
        if not self._coloured:
            self._colour()
        step, tags = tab.moment.state.step, self._listing.tags
        breakpoints = {tags[each.tags[0]]: each.hit for each in self._breakpoints()}
        lit = tags.get(step.line) if step else None
        if tab.moment.status == Status.INTERRUPTED:
            lit = tags.get(_ESCAPE, lit)
        self.code.show_marks(lit, breakpoints)
        self._hit_group.setVisible(bool(breakpoints))
        if breakpoints and not self._hit.hasFocus():
            self._hit.show_value(list(breakpoints.values())[-1])
        hidden = tab.masked and tab.player.at_end
        pairs = () if hidden else tab.narrator.variables(tab.moment.state)
        self.variables.show_text("   ".join(unbroken(f"{name} = {value}") for name, value in pairs))

    def least_stage_ems(self) -> float:
        self.refresh()
        return self.code.least_ems

    def take_stage(self) -> None:
        super().take_stage()
        self.code.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def copy(self) -> None:
        self.refresh()
        QGuiApplication.clipboard().setText(self._listing.text)
        self.tab.notices.say(tr("The program is on the clipboard."))

    def _load(self) -> None:
        narrator, wanted = self.tab.narrator, self.tab.switches.code_language
        offered = narrator.languages()
        self._language = language = wanted if wanted in offered else offered[0]
        self._languages.show_items({each: tr(LANGUAGE_NAMES[each]) for each in offered})
        self._languages.show_value(language)
        self._languages.setEnabled(len(offered) > 1)
        self._edit.setVisible(language == "py")
        self._copy.setVisible(language != "py")
        listing = narrator.program(language)
        if listing != self._listing:
            self._listing, self._coloured = listing, False
            stops = frozenset(line for tag, line in listing.tags.items() if tag != _ESCAPE)
            self.code.show_code(listing.lines, stops)

    def _colour(self) -> None:
        lines, language = self._listing.lines, self._language
        fact = Fact(
            ("inks", lines), lambda _: syntax.inks_of(lines, language), syntax.is_ready(language)
        )
        if inks := self.tab.findings.get(fact):
            self._coloured = True
            self.code.show_inks(inks)

    def _choose_language(self, language: str) -> None:
        self.tab.classroom.set(replace(self.tab.switches, code_language=language))

    def _breakpoints(self) -> list[Breakpoint]:
        """Those that this listing has a line for."""
        return [each for each in self.tab.player.breakpoints if each.tags[0] in self._listing.tags]

    def _toggle_breakpoint(self, line: int) -> None:
        tags = tuple(tag for tag, tagged in self._listing.tags.items() if tagged == line)
        before = self._breakpoints()
        others = [each for each in before if each.tags[0] not in tags]
        self.tab.player.set_breakpoints(others if others != before else [*others, Breakpoint(tags)])
        self.refresh()

    def _set_hit(self, hit: int) -> None:
        """For the breakpoint that was set last."""
        *others, latest = self._breakpoints()
        self.tab.player.set_breakpoints([*others, latest._replace(hit=hit)])
        self.refresh()

    def _edit_and_run(self) -> None:
        text = raw({"text": self._listing.text})
        make = partial(self.tab.classroom.topic_of("program").format.decode, text)
        self.tab.open_example(Example("", make), "program")

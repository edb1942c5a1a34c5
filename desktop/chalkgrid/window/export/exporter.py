"""The Export menu: asks what is needed, then writes the file in the background."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import randrange
from typing import TypeVar

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit

from chalkgrid.language import locale, tr
from chalkgrid.language.catalog import speaking
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.exercise import Exercise
from chalkgrid.tabs.frame.topic import MAX_EXPORTED_STEPS
from chalkgrid.widgets.board.images import board_image
from chalkgrid.widgets.controls import Button, Check, Choice, Spin
from chalkgrid.widgets.form import ask_form
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.widgets.theme import theme, themed
from chalkgrid.window.export.animation import MAX_FRAMES
from chalkgrid.window.export.formats import (
    USUAL_VARIANTS,
    ExportFormat,
    Request,
    Shown,
    export,
    numbered,
)
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.export.worksheet import MAX_VARIANTS, usual_exercise
from chalkgrid.window.saver import Saver
from chalkgrid.window.statement_dialog import ask_statement
from chalkgrid.window.tab_area import TabArea

_SUGGESTED_STEPS = 60

T = TypeVar("T")


class Exporter:
    def __init__(self, tabs: TabArea, saver: Saver) -> None:
        self._tabs, self._saver = tabs, saver

    def copy_picture(self) -> None:
        tab = self._tabs.tab
        QGuiApplication.clipboard().setImage(
            board_image(tab.picture, tab.moment.state, masked=tab.masked)
        )
        tab.notices.say(tr("The picture is on the clipboard."))

    def export(self, export_format: ExportFormat) -> None:
        tab = self._tabs.tab
        askers: dict[str, Callable[[], Request | None]] = {
            "picture": self._take_picture,
            "animation": self._ask_stretch,
            "worksheet": self._ask_variants,
        }
        request = askers.get(export_format.name, Request)()
        if request is None or not (path := self._ask_path(export_format)):
            return
        work = self._as_begun(partial(export, export_format, request=request._replace(path=path)))

        def done(key: Path | None) -> None:
            tab.notices.say(
                tr("Saved {file} and its key, {key}.", file=path.name, key=key.name)
                if key
                else tr("Saved {file}.", file=path.name)
            )

        tab.jobs.start(tr("Writing {file}", file=path.name), work, done, span=Span.USER)

    def _take_picture(self) -> Request:
        tab = self._tabs.tab
        tab.player.pause()
        return Request(shown=Shown(tab.picture, tab.moment.state.copy(), tab.masked))

    def _ask_stretch(self) -> Request | None:
        player = self._tabs.tab.player
        player.pause()
        most = min(player.length if player.length_known else MAX_EXPORTED_STEPS, MAX_EXPORTED_STEPS)
        first, last = (Spin(title, 0, most) for title in (tr("From step"), tr("To step")))
        first.show_value(0 if player.at_end else player.moment.position)
        last.show_value(most if player.at_end else first.value() + _SUGGESTED_STEPS)
        first.valueChanged.connect(last.setMinimum)
        last.setMinimum(first.value())
        note = tr(
            "A stretch of more than {most} steps is shown in evenly spaced frames.",
            most=MAX_FRAMES,
        )
        if not ask_form(self._tabs, tr("Animation"), [first, last], note):
            return None
        return Request(steps=(first.value(), last.value()))

    def _ask_variants(self) -> Request | None:
        title = QLineEdit(self._tabs.tab.topic.title, maxLength=80)
        title.setAccessibleName(tr("Title"))
        count = Spin(tr("Variants"), 1, MAX_VARIANTS, name="count")
        seed = Spin(tr("Set number"), 0, 999_999, name="seed")
        count.show_value(USUAL_VARIANTS)
        seed.show_value(randrange(1000))

        def offer_variants(wanted: bool) -> None:
            count.setEnabled(wanted)
            seed.setEnabled(wanted)

        kinds = {True: tr("Variants of the problem on screen"), False: tr("The problem on screen")}
        varied = Choice(tr("Print"), kinds, offer_variants, "varied")
        note = tr(
            "Variants keep the rules and have other numbers; a large board is made small enough "
            "to solve by hand. The same set number gives the same variants. The answer key is "
            "saved beside the worksheet, as a file of its own."
        )
        words = Button(tr("Rewrite…"), self._reword, name="worksheet_statement")
        words.setAccessibleName(tr("Statement"))
        working = Check("", lambda _: None, "with_working")
        working.setAccessibleName(tr("Solutions in the key"))
        fields = [title, words, varied, count, seed]
        if self._tabs.tab.topic.has_worked_solutions:
            fields.append(working)
        if not ask_form(self._tabs, tr("Worksheet"), fields, note):
            return None
        variants = count.value() if varied.value else None
        return Request(
            variants=variants,
            seed=seed.value(),
            title=title.text(),
            key_word=tr("key"),
            with_working=working.isChecked(),
        )

    def _reword(self) -> None:
        tab = self._tabs.tab

        def ask(exercise: Exercise) -> None:
            kind, usual = exercise.kind, exercise.question.statement
            parent = QApplication.activeModalWidget() or self._tabs
            if words := ask_statement(parent, kind, usual, tab.view.own_statement(kind)):
                tab.set_view(replace(tab.view, **words))

        if tab.jobs.current is None:
            tab.jobs.start(tr("Solving…"), self._as_begun(usual_exercise), ask)

    def _ask_path(self, export_format: ExportFormat) -> Path | None:
        """The name suggested is that of no file, least of all the one that was opened."""
        document = self._tabs.tab.document
        kinds = {suffix: tr(title) for suffix, title in export_format.kinds.items()}
        usual = self._saver.suggested_path(document, next(iter(kinds)))
        opened = document.source.path if document.source else None

        def is_free(stem: str) -> bool:
            paths = (usual.with_name(stem + suffix) for suffix in kinds)
            return not any(path == opened or os.path.lexists(path) for path in paths)

        stem = tr("{name}-solution", name=usual.stem) if export_format.is_solution else usual.stem
        suggested = usual.with_name(next(filter(is_free, numbered(stem))))
        return ask_save_path(self._tabs, suggested, kinds)

    def _as_begun(self, make: Callable[[Subject], T]) -> Callable[[Report], T]:
        """The export keeps the problem, the theme and the language that it began with."""
        tab, colours, spoken = self._tabs.tab, theme(), locale()
        topic, problem, view = tab.topic, tab.problem, tab.view

        def in_that_look(errand: Callable[[], object]) -> object:
            with themed(colours), speaking(spoken):
                return errand()

        def on_gui_thread(errand: Callable[[], object]) -> object:
            return tab.jobs.on_gui_thread(partial(in_that_look, errand))

        def work(report: Report) -> T:
            with speaking(spoken):
                return make(Subject(topic, problem, view, report, on_gui_thread))

        return work

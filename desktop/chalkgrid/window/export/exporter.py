"""The Export menu: asks what is needed, then writes the file in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange
from typing import TypeVar

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from chalkgrid.files.saving import save_bytes
from chalkgrid.language import locale, tr
from chalkgrid.language.catalog import speaking
from chalkgrid.playback.jobs import Span
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.topic import MAX_EXPORTED_STEPS, Writer
from chalkgrid.widgets.board.images import board_image, png, svg
from chalkgrid.widgets.controls import Choice, Spin
from chalkgrid.widgets.form import ask_form
from chalkgrid.widgets.messages import ask
from chalkgrid.widgets.saving import ask_save_path
from chalkgrid.widgets.theme import theme, themed
from chalkgrid.window.export.animation import MAX_FRAMES, gif
from chalkgrid.window.export.numbers import numbers_csv
from chalkgrid.window.export.subject import Subject
from chalkgrid.window.export.worksheet import MAX_VARIANTS, Worksheet, key_path, worksheet
from chalkgrid.window.saver import Saver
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

    def picture(self) -> None:
        tab = self._tabs.tab
        tab.player.pause()
        if path := self._ask({".png": tr("PNG picture"), ".svg": tr("SVG drawing")}):
            picture, state = tab.picture, tab.moment.state
            if path.suffix.lower() == ".svg":
                drawing = svg(picture, state, tab.masked)
                self._write(path, lambda _: drawing)
            else:
                image = board_image(picture, state, masked=tab.masked)
                self._write(path, lambda _: png(image))

    def animation(self) -> None:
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
        if ask_form(self._tabs, tr("Animation"), [first, last], note):
            stretch = first.value(), last.value()
            if path := self._ask({".gif": tr("GIF animation")}):
                self._write(path, lambda subject: gif(subject, *stretch))

    def numbers(self) -> None:
        if path := self._ask({".csv": tr("CSV table")}):
            self._write(path, numbers_csv)

    def worksheet(self) -> None:
        title = QLineEdit(self._tabs.tab.topic.title, maxLength=80)
        title.setAccessibleName(tr("Title"))
        count = Spin(tr("Variants"), 1, MAX_VARIANTS, name="count")
        seed = Spin(tr("Set number"), 0, 999_999, name="seed")
        count.show_value(4)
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
        if ask_form(self._tabs, tr("Worksheet"), [title, varied, count, seed], note):
            settings = count.value() if varied.value else None, seed.value(), title.text()
            if path := self._ask({".pdf": tr("PDF worksheet")}):
                self._write_worksheet(path, lambda subject: worksheet(subject, *settings))

    def own_format(self, writer: Writer[object]) -> None:
        if path := self._ask({writer.suffix: writer.title}):
            self._write(path, lambda subject: writer.write(subject.problem))

    def _ask(self, kinds: dict[str, str]) -> Path | None:
        suggested = self._saver.suggested_path(self._tabs.tab.document, next(iter(kinds)))
        return ask_save_path(self._tabs, suggested.with_suffix(""), kinds)

    def _write(self, path: Path, make: Callable[[Subject], bytes]) -> None:
        self._tabs.tab.save_in_background(path, self._as_begun(make))

    def _write_worksheet(self, path: Path, make: Callable[[Subject], Worksheet]) -> None:
        tab, key, work = self._tabs.tab, key_path(path, tr("key")), self._as_begun(make)
        # Whoever agreed to replace a worksheet means its key too.
        question = tr("{file} already exists. Replace it?", file=key.name)
        if key.exists() and not path.exists() and ask(self._tabs, question, "Yes", "No") != "Yes":
            return

        def save(report: Report) -> None:
            printed = work(report)
            report(1.0)
            save_bytes(path, printed.sheet)
            save_bytes(key, printed.key)

        def done(_: None) -> None:
            tab.notices.say(tr("Saved {file} and its key, {key}.", file=path.name, key=key.name))

        tab.jobs.start(tr("Writing {file}", file=path.name), save, done, span=Span.USER)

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

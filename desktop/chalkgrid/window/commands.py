"""Everything that the window can be told to do, in the order of its menus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from chalkgrid.files.lessons import Staging
from chalkgrid.language import tr, tr_noop
from chalkgrid.language.locales import LOCALES
from chalkgrid.language.titles import ALL_TITLES
from chalkgrid.widgets.theme import THEMES
from chalkgrid.window.export.formats import COMMON_FORMATS, ExportFormat
from chalkgrid.window.lessons.slides import Lesson
from chalkgrid.window.preferences import TEXT_SCALES
from chalkgrid.window.remote import Remote
from chalkgrid.window.services import Services

if TYPE_CHECKING:
    from chalkgrid.window.export.exporter import Exporter


class Command(NamedTuple):
    name: str
    title: str
    act: Callable[[], object]
    keys: Sequence[str] = ()
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None


class Menu(NamedTuple):
    name: str
    title: str
    items: Sequence["Command | Menu | None"]
    """None is a separator."""


class Commands:
    def __init__(self, services: Services) -> None:
        self._window, self._tabs, self._chosen = (
            services.window,
            services.tabs,
            services.preferences,
        )
        self._saver, self._opener, self._dock = services.saver, services.opener, services.dock
        self._lesson, self._presenter = services.lesson, services.presenter
        self._choose, self._homework = services.prefer, services.homework
        self._course = services.course
        self._remote = Remote(services.tabs, services.lesson, services.presenter)

    def _exporter(self) -> "Exporter":
        """Like the help pages, imported on first use to keep the launch quick."""
        from chalkgrid.window.export.exporter import Exporter

        return Exporter(self._tabs, self._saver)

    def export(self, export_format: ExportFormat) -> None:
        self._exporter().export(export_format)

    def menus(self) -> list[Menu]:
        return [
            self._file(),
            self._edit(),
            self._run(),
            self._view(),
            self._lessons(),
            self._help(),
        ]

    def unlisted(self) -> list[Command]:
        """Keys without a menu item. Some remotes send arrows, which otherwise move the cursor."""
        return [
            Command(
                "remote_forward",
                "",
                self._remote.forward,
                ["Right", "Down"],
                None,
                self._presenting,
            ),
            Command("remote_back", "", self._remote.back, ["Left", "Up"], None, self._presenting),
            Command("remote_start", "", self._remote.to_start, ["Home"], None, self._presenting),
        ]

    def _presenting(self) -> bool:
        return self._presenter.screen is not None

    def _file(self) -> Menu:
        tabs = self._tabs
        exports = [
            Command(
                f"export_{each.name}",
                each.title,
                partial(self.export, each),
                ["Ctrl+P"] if each.name == "worksheet" else (),
            )
            for each in COMMON_FORMATS
        ]
        items = [
            Command("open", tr_noop("Open…"), self._opener.ask_and_open, ["Ctrl+O"]),
            Menu("recent", tr_noop("Recent files"), []),
            Command("mark", tr_noop("Mark a folder of work…"), self._opener.ask_and_mark),
            None,
            Command("save", tr_noop("Save"), self._save, ["Ctrl+S"]),
            Command(
                "save_as",
                tr_noop("Save As…"),
                lambda: self._saver.save(tabs.tab.document, True),
                ["Ctrl+Shift+S"],
            ),
            Menu("export", tr_noop("Export"), exports),
            None,
            Command("quit", tr_noop("Quit"), self._window.close, ["Ctrl+Q"]),
        ]
        return Menu("file", tr_noop("&File"), items)

    def _edit(self) -> Menu:
        tabs = self._tabs
        undo = Command("undo", tr_noop("Undo"), lambda: tabs.tab.undo(), ["Ctrl+Z"])
        redo = Command("redo", tr_noop("Redo"), lambda: tabs.tab.redo(), ["Ctrl+Y", "Ctrl+Shift+Z"])
        items = [
            undo._replace(enabled=lambda: bool(tabs.tab.document.history.past)),
            redo._replace(enabled=lambda: bool(tabs.tab.document.history.future)),
            None,
            Command("cut", tr_noop("Cut"), lambda: tabs.page.board.cut(), ["Ctrl+X"]),
            Command("copy", tr_noop("Copy"), lambda: tabs.page.board.copy(), ["Ctrl+C"]),
            Command("paste", tr_noop("Paste"), lambda: tabs.page.board.paste(), ["Ctrl+V"]),
            Command(
                "select_all", tr_noop("Select all"), lambda: tabs.page.board.selectAll(), ["Ctrl+A"]
            ),
            None,
            Command(
                "copy_picture",
                tr_noop("Copy the picture"),
                lambda: self._exporter().copy_picture(),
                ["Ctrl+Shift+C"],
            ),
        ]
        return Menu("edit", tr_noop("&Edit"), items)

    def _run(self) -> Menu:
        def player(method: str) -> Callable[[], None]:
            return lambda: getattr(self._tabs.tab.player, method)()

        items = [
            Command("play", tr_noop("Play or pause"), self._remote.play, ["Space"]),
            Command("step_forward", tr_noop("Step forward"), self._remote.forward, ["PgDown"]),
            Command("step_back", tr_noop("Step back"), self._remote.back, ["PgUp"]),
            Command(
                "next_milestone",
                tr_noop("Next milestone"),
                player("next_milestone"),
                ["Shift+PgDown"],
            ),
            Command("to_start", tr_noop("To the start"), self._remote.to_start, ["Ctrl+Home"]),
            Command("to_end", tr_noop("To the end"), player("to_end"), ["Ctrl+End"]),
            Command("cancel", tr_noop("Stop"), self._remote.escape, ["Esc"]),
            None,
            Command("faster", tr_noop("Faster"), partial(self._change_speed, 1), ["Ctrl+Up"]),
            Command("slower", tr_noop("Slower"), partial(self._change_speed, -1), ["Ctrl+Down"]),
            None,
            self._switch("predict", tr_noop("Predict"), "F6"),
            self._switch("hide_answers", tr_noop("Hide answers"), "F7"),
        ]
        return Menu("run", tr_noop("&Run"), items)

    def _view(self) -> Menu:
        tabs = [
            Command(f"tab_{key}", title, partial(self._tabs.visit, key), [f"Ctrl+{number}"])
            for number, (key, title) in enumerate(ALL_TITLES.items(), 1)
        ]
        themes = [self._choice("theme", name, theme.title) for name, theme in THEMES.items()]
        names = {
            "system": tr_noop("As the system"),
            **{code: each.name for code, each in LOCALES.items()},
        }
        languages = [self._choice("language", code, name) for code, name in names.items()]
        items = [
            *tabs,
            None,
            Command(
                "present",
                tr_noop("Present"),
                self._presenter.start,
                ["F5", "Shift+F5"],
                self._presenting,
            ),
            self._stage(),
            None,
            Command(
                "larger_text",
                tr_noop("Larger text"),
                partial(self._scale_text, 1),
                ["Ctrl++", "Ctrl+="],
            ),
            Command(
                "smaller_text", tr_noop("Smaller text"), partial(self._scale_text, -1), ["Ctrl+-"]
            ),
            Command(
                "usual_text",
                tr_noop("Usual text size"),
                partial(self._choose, "text_scale", 1.0),
                ["Ctrl+0"],
            ),
            Command("zoom_in", tr_noop("Zoom the board in"), partial(self._zoom, 1.5), ["Ctrl+]"]),
            Command(
                "zoom_out", tr_noop("Zoom the board out"), partial(self._zoom, 1 / 1.5), ["Ctrl+["]
            ),
            None,
            Menu("theme", tr_noop("Theme"), themes),
            Menu("language", tr_noop("Language / Язык"), languages),
            self._switch("motion", tr_noop("Motion")),
        ]
        return Menu("view", tr_noop("&View"), items)

    def _stage(self) -> Menu:
        presenter, chosen = self._presenter, self._chosen

        def staging(name: str, title: str, key: str, wanted: Staging) -> Command:
            toggle = partial(presenter.toggle_staging, wanted)
            return Command(name, title, toggle, [key], lambda: presenter.staging == wanted)

        def on_stage(name: str, title: str, act: Callable[[], None], *keys: str) -> Command:
            return Command(name, title, act, keys, None, self._presenting)

        def switch_screen() -> None:
            self._choose("second_screen", not chosen.second_screen)

        items = [
            staging("present_code", tr_noop("The board and the panel"), "F8", "beside"),
            staging("present_panel", tr_noop("The panel alone"), "Shift+F8", "alone"),
            Command(
                "second_screen",
                tr_noop("Present on the second screen"),
                switch_screen,
                (),
                lambda: chosen.second_screen,
            ),
            None,
            on_stage("blank", tr_noop("Blank the screen"), presenter.toggle_blank, "B", "."),
            on_stage("spotlight", tr_noop("Spotlight"), presenter.toggle_spotlight, "L"),
            on_stage("pen", tr_noop("Pen"), presenter.toggle_pen, "Ctrl+D"),
            on_stage("leave_stage", tr_noop("Stop presenting"), presenter.stop),
        ]
        return Menu("stage", tr_noop("While presenting"), items)

    def _lessons(self) -> Menu:
        lesson, dock = self._lesson, self._dock

        def has_slides() -> bool:
            return bool(lesson.lesson.slides)

        def begin_new() -> None:
            if lesson.open(Lesson()):
                dock.show()

        def add_slide() -> None:
            before = len(lesson.lesson.slides)
            dock.show().add_view()
            if self._presenting() and len(lesson.lesson.slides) > before:
                self._tabs.tab.notices.say(
                    tr("The view is now a slide. Write its note afterwards.")
                )

        items = [
            Command("learn", tr_noop("Learn"), self._course.open, ["Ctrl+L"]),
            None,
            Command(
                "play_lesson",
                tr_noop("Play from the first slide"),
                partial(lesson.go_to, 0, True),
                ["Ctrl+F5"],
                None,
                has_slides,
            ),
            Command(
                "leave_lesson",
                tr_noop("Leave the lesson"),
                lesson.leave,
                (),
                None,
                lambda: lesson.index is not None,
            ),
            None,
            Command("new_lesson", tr_noop("New lesson"), begin_new),
            Command(
                "add_slide",
                tr_noop("Add this view as a slide"),
                add_slide,
                ["Ctrl+M"],
            ),
            Command(
                "add_text_slide", tr_noop("Add a slide of text"), lambda: dock.show().add_text()
            ),
            Command("edit_lesson", tr_noop("Edit the slides"), dock.show),
            Command("save_lesson", tr_noop("Save the lesson"), lesson.save, (), None, has_slides),
            Command(
                "save_lesson_as",
                tr_noop("Save the lesson as…"),
                partial(lesson.save, True),
                (),
                None,
                has_slides,
            ),
            None,
            Menu("add_task", tr_noop("Add as a task"), []),
            Command(
                "give_out",
                tr_noop("Give out the tasks…"),
                lambda: dock.setter.give_out(),
                enabled=lambda: bool(lesson.lesson.tasks),
            ),
        ]
        return Menu("lesson", tr_noop("&Lesson"), items)

    def _help(self) -> Menu:
        def show(about: bool) -> None:
            from chalkgrid.window.help import show_about, show_help

            solving = self._homework.solving
            pages = (solving.help_page,) if solving else (self._tabs.key, "common")
            show_about(self._window) if about else show_help(self._window, *pages)

        items = [
            Command("help", tr_noop("Guide and keys"), partial(show, False), ["F1"]),
            Command("about", tr_noop("About"), partial(show, True)),
        ]
        return Menu("help", tr_noop("&Help"), items)

    def _switch(self, name: str, title: str, *keys: str) -> Command:
        classroom = self._tabs.classroom

        def value() -> bool:
            return bool(getattr(classroom.switches, name))

        def flip() -> None:
            flipped: dict[str, Any] = {name: not value()}
            classroom.set(replace(classroom.switches, **flipped))

        return Command(name, title, flip, keys, value)

    def _choice(self, preference: str, value: str, title: str) -> Command:
        def chosen() -> bool:
            return bool(getattr(self._chosen, preference) == value)

        choose = partial(self._choose, preference, value)
        return Command(f"{preference}_{value}", title, choose, (), chosen)

    def _scale_text(self, by: int) -> None:
        here = min(TEXT_SCALES, key=lambda scale: abs(scale - self._chosen.text_scale))
        place = max(0, min(TEXT_SCALES.index(here) + by, len(TEXT_SCALES) - 1))
        self._choose("text_scale", TEXT_SCALES[place])

    def _zoom(self, factor: float) -> None:
        screen = self._presenter.screen
        for board in (
            self._tabs.page.board,
            *([screen.stage.board] if screen and screen.stage else ()),
        ):
            board.zoom_by(factor)

    def _change_speed(self, by: int) -> None:
        player = self._tabs.tab.player
        player.set_speed(player.pace.level + by)

    def _save(self) -> None:
        if self._dock.has_focus:
            self._lesson.save()
        else:
            self._saver.save(self._tabs.tab.document)

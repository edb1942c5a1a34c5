"""Turns the commands into the menu bar, and keeps it true to the window's state."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from chalkgrid.language import tr
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.controls import Button, make_action, plain_title
from chalkgrid.widgets.layouts import row
from chalkgrid.window.commands import Command, Commands, Menu
from chalkgrid.window.export.formats import own_formats
from chalkgrid.window.services import Services

_FOR_PUPILS = "quit", "help", "about", "larger_text", "smaller_text", "usual_text"
_CHOICES = "theme_", "language_"
_MENUS_FOR_PUPILS = "file", "view", "theme", "language", "help"


class Menus(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__(services.window)
        self._services = services
        self._window = window = services.window
        self._commands = Commands(services)
        self._actions: dict[str, tuple[QAction, Command]] = {}
        self._menus: dict[str, tuple[QMenu, str]] = {}
        self._own_formats: list[QAction] = []
        for menu in self._commands.menus():
            window.menuBar().addMenu(self._build(menu))
        for command in self._commands.unlisted():
            self._add(command)
        self._menus["recent"][0].aboutToShow.connect(self._list_recent_files)
        self._menus["add_task"][0].aboutToShow.connect(self._list_kinds_of_task)
        services.homework.changed.connect(self._follow_homework)
        self._buttons = {
            "learn": Button("", self._actions["learn"][0].trigger, name="learn_button"),
            "predict": Button("", self._actions["predict"][0].trigger),
            "present": Button("", services.presenter.toggle, name="present_button"),
        }
        corner = QWidget()
        row(*self._buttons.values(), parent=corner).setContentsMargins(0, 0, 10, 0)
        services.tabs.setCornerWidget(corner, Qt.Corner.TopRightCorner)
        services.tabs.switched.connect(self._follow_tab)
        services.tabs.tab_made.connect(self._watch)
        for changed in (
            services.tabs.classroom.changed,
            services.lesson.changed,
            services.presenter.changed,
        ):
            changed.connect(self._refresh)
        self.retranslate()

    def retranslate(self) -> None:
        for menu, title in self._menus.values():
            menu.setTitle(tr(title))
        for action, command in self._actions.values():
            action.setText(command.title and tr(command.title))
        for name, button in self._buttons.items():
            action = self._actions[name][0]
            button.setCheckable(action.isCheckable())
            button.setProperty("slim", True)
            button.show_title(action.text())
            button.setToolTip(action.shortcut().toString())

    def _build(self, plan: Menu) -> QMenu:
        menu = QMenu(self._window)
        menu.setObjectName(f"{plan.name}_menu")
        self._menus[plan.name] = menu, plan.title
        for item in plan.items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Menu):
                menu.addMenu(self._build(item))
            else:
                menu.addAction(self._add(item))
        return menu

    def _add(self, command: Command) -> QAction:
        action = make_action(self._window, command.name, "", command.act, command.keys)
        action.setCheckable(command.checked is not None)
        action.triggered.connect(self._refresh)
        self._actions[command.name] = action, command
        # Presenting hides the menu bar, and its shortcuts would go with it.
        self._window.addAction(action)
        return action

    def _watch(self, tab: AnyTab) -> None:
        tab.changed.connect(self._refresh)

    def _refresh(self) -> None:
        for action, command in self._actions.values():
            if command.checked:
                action.setChecked(command.checked())
            if command.enabled:
                action.setEnabled(command.enabled())
        for name, button in self._buttons.items():
            button.setChecked(self._actions[name][0].isChecked())

    def _follow_tab(self) -> None:
        tabs, export = self._services.tabs, self._menus["export"][0]
        for action in self._own_formats:
            export.removeAction(action)
            action.deleteLater()
        self._own_formats = [
            make_action(
                export, f"export_{each.name}", each.title, partial(self._commands.export, each)
            )
            for each in own_formats(tabs.tab.topic)
        ]
        export.addActions(self._own_formats)
        self._refresh()

    def _follow_homework(self) -> None:
        """A pupil keeps the language, the looks and the help. Hidden actions lose their keys."""
        is_free = self._services.homework.solving is None
        for name, (action, _) in self._actions.items():
            action.setVisible(is_free or name in _FOR_PUPILS or name.startswith(_CHOICES))
        for name, (menu, _) in self._menus.items():
            menu.menuAction().setVisible(is_free or name in _MENUS_FOR_PUPILS)

    def _list_kinds_of_task(self) -> None:
        from chalkgrid.window.lessons.task_controls import list_kinds

        services = self._services
        menu = self._menus["add_task"][0]
        list_kinds(menu, services.dock.setter, lambda kind: services.dock.show().add_task(kind))

    def _list_recent_files(self) -> None:
        menu = self._menus["recent"][0]
        menu.clear()
        for name in self._services.preferences.recent_files:
            reopen = partial(self._services.opener.open, Path(name))
            menu.addAction(make_action(menu, "", plain_title(name), reopen))
        if menu.isEmpty():
            menu.addAction(tr("None yet")).setEnabled(False)

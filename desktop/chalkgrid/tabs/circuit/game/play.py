"""Going from level to level."""

import dataclasses
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from chalkgrid.errors import InputError
from chalkgrid.language import tr
from chalkgrid.solvers.circuit.game.judging import Misses
from chalkgrid.solvers.circuit.game.levels import KEYS, is_shipped, level
from chalkgrid.solvers.circuit.game.rules import restarted, unmarked
from chalkgrid.tabs.circuit.actions import CircuitTab
from chalkgrid.tabs.circuit.facts import goals_missed
from chalkgrid.tabs.circuit.game.maker import ask_level
from chalkgrid.tabs.circuit.game.progress import LevelsWon
from chalkgrid.tabs.circuit.words.levels import CHAPTERS, numbered_title
from chalkgrid.tabs.frame.topic import Example
from chalkgrid.widgets.controls import make_action, plain_title
from chalkgrid.widgets.messages import ask

_OPENING = {"tool": "wire", "panel": "level"}


class Game:
    def __init__(self, tab: CircuitTab, page: QWidget) -> None:
        self.tab, self._page = tab, page
        self.progress = LevelsWon()
        self._judged: Misses | None = None

    @property
    def misses(self) -> Misses | None:
        """None outside a level, in a test, and while a slow circuit is still being tried."""
        circuit = self.tab.problem
        if circuit.puzzle is None or not self.tab.view.feedback:
            return None
        return self.tab.findings.get(goals_missed(circuit, circuit.puzzle))

    @property
    def is_free(self) -> bool:
        """Not on a slide or in a task, which hold one level and no other."""
        return self.tab.document is self.tab.own and self.tab.view.feedback

    def note_progress(self) -> None:
        misses, puzzle = self.misses, self.tab.problem.puzzle
        if misses is not self._judged:
            self._judged = misses
            if misses and not any(misses) and puzzle and is_shipped(puzzle):
                self.progress.note(puzzle.key)

    def open(self, key: str) -> None:
        tab, puzzle = self.tab, self.tab.problem.puzzle
        example = Example(numbered_title(key), partial(level, key), _OPENING)
        # A board in a level of the program's own is not work that anyone wants asking about.
        if puzzle and is_shipped(puzzle) and tab.document.source is None:
            tab.switch_to(example)
        else:
            tab.open_example(example)

    def go_on(self) -> None:
        """To the next level in order; from anywhere else, to the first that is not yet won."""
        puzzle = self.tab.problem.puzzle
        if puzzle and puzzle.key in KEYS[:-1]:
            self.open(KEYS[KEYS.index(puzzle.key) + 1])
        else:
            self._play()

    def restart(self) -> None:
        self.tab.edit(restarted(self.tab.problem))

    def leave(self) -> None:
        self.tab.edit(unmarked(self.tab.problem))

    def give_hint(self) -> None:
        self.tab.set_view(dataclasses.replace(self.tab.view, hints=self.tab.view.hints + 1))

    def make_level(self) -> None:
        """The level is a new document, so that saving it never overwrites its answer."""
        try:
            made = ask_level(self._page, unmarked(self.tab.problem))
        except InputError as error:
            self.tab.notices.refuse(error)
            return
        if made:
            self.tab.switch_to(Example("", lambda: made, _OPENING))
            self.tab.document.store(None, None)
            self.tab.refresh()
            self.tab.notices.say(tr("Save this level to give it out. Undo brings back its answer."))

    def menu(self, title: str, parent: QWidget) -> QMenu:
        """The levels by chapter, with those that have been won ticked."""
        menu = QMenu(title, parent)
        play = make_action(menu, "play_game", "", self._play)
        menu.addAction(play)
        menu.addSeparator()
        chapters = {chapter: QMenu(menu) for chapter in CHAPTERS}
        levels = {}
        for chapter, within in chapters.items():
            menu.addMenu(within)
            for key in CHAPTERS[chapter]:
                levels[key] = make_action(within, f"level_{key}", "", partial(self.open, key))
                within.addAction(levels[key])
        menu.addSeparator()
        make = make_action(menu, "", tr("Make a level…"), self.make_level)
        menu.addAction(make)
        forget = make_action(menu, "forget_progress", tr("Forget the progress"), self._forget)
        menu.addAction(forget)

        def show_progress() -> None:
            won, first = self.progress.won, self.progress.first_not_won() or KEYS[0]
            play.setText(plain_title(tr("Play: {level}", level=numbered_title(first))))
            make.setVisible(self.tab.problem.puzzle is None)
            forget.setVisible(bool(won))
            for key, action in levels.items():
                action.setText(plain_title(numbered_title(key)) + ("\t✓" if key in won else ""))
            for chapter, within in chapters.items():
                count = f"{len(won & CHAPTERS[chapter].keys())} / {len(CHAPTERS[chapter])}"
                within.setTitle(f"{plain_title(tr(chapter))}\t{count}")

        menu.aboutToShow.connect(show_progress)
        return menu

    def _play(self) -> None:
        self.open(self.progress.first_not_won() or KEYS[0])

    def _forget(self) -> None:
        if ask(self._page, tr("Forget which levels have been won?"), "Yes", "Cancel") == "Yes":
            self.progress.forget()

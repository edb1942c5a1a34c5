"""The screen of a step: slides to watch, then the task, its hints, and the win."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from chalkgrid.files.lessons import Staging
from chalkgrid.language import tr
from chalkgrid.questions.verdict import ShownWork
from chalkgrid.tabs.frame.answering.board import WorkbookBoard
from chalkgrid.tabs.frame.classroom import Switches
from chalkgrid.widgets.controls import Button, make_action
from chalkgrid.widgets.focus import finish_typing, tab_in_reading_order
from chalkgrid.widgets.layouts import column, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.theme import Role, theme
from chalkgrid.widgets.transport import TransportBar
from chalkgrid.window.homework.exhibit import Exhibit
from chalkgrid.window.homework.task_sheet import TaskSheet
from chalkgrid.window.learn.cheer import Cheer
from chalkgrid.window.learn.practice import Practice
from chalkgrid.window.lessons.glide import Glide
from chalkgrid.window.presenting.stage import Cue, Stage


class _Watched(QWidget):
    """A run as the class would see it on the stage, with the player's buttons."""

    def __init__(self, shown: ShownWork, staging: Staging, switches: Switches) -> None:
        super().__init__()
        self.exhibit = Exhibit(shown, switches, staging, self)
        self.stage, self.glide = Stage(self.exhibit.page), Glide(self)
        self._cue = Cue()
        self.glide.changed.connect(self._show_cue)
        player = self.exhibit.tab.player
        column((self.stage, 1), TransportBar(player), parent=self).setSpacing(0)
        self.addAction(make_action(self, "learn_play", "", player.toggle, ["Space"]))

    def go_on(self, shown: ShownWork, staging: Staging) -> None:
        """To a later moment of the same run."""
        tab = self.exhibit.tab
        self.glide.land()
        tab.classroom.set(replace(tab.switches, stage=staging))
        tab.set_view(tab.topic.default_view.opened(shown.settings))
        self.glide.start(tab, shown.position)

    def tell(self, cue: Cue) -> None:
        self._cue = cue
        self._show_cue()

    def _show_cue(self) -> None:
        self.stage.show_cue(self._cue._replace(waits=self.glide.running), 1.0)

    def take_focus(self) -> None:
        self.stage.take_focus()

    def shut_down(self) -> None:
        self.glide.land()
        self.exhibit.close()


class StepRoom(QWidget):
    def __init__(
        self,
        practice: Practice,
        switches: Switches,
        to_map: Callable[[], None],
        go_on: Callable[[], None],
    ) -> None:
        super().__init__()
        self._practice, self._switches, self._go_on = practice, switches, go_on
        self.body: _Watched | TaskSheet | None = None
        self._page, self._was_won = practice.page, practice.is_won
        steps, title = practice.chapter.steps, FitLabel(1.1, 1.3, bold=True)
        number = steps.index(practice.step) + 1
        title.show_text(
            f"{practice.chapter.title} · {number} / {len(steps)} · {practice.step.title}"
        )
        self._verdict = FitLabel(1.2, 2.1, bold=True)
        self._verdict.setObjectName("task_verdict")
        self._back = Button(tr("Back"), partial(practice.turn, -1), name="learn_back")
        self._hint = Button("", practice.give_hint, name="give_hint")
        self._workbook = Button(tr("Check my workbook…"), self._ask_workbook, name="check_workbook")
        self._another = Button("", practice.another, name="another")
        self._next = Button("", self._advance, name="learn_next")
        self._next.setProperty("primary", True)
        self._holder, self._cheer = column(), Cheer(self)
        self._buttons = self._back, self._another, self._workbook, self._hint, self._next
        column(
            row(Button(tr("All steps"), to_map, name="to_map"), (title, 1)),
            (self._holder, 1),
            row((self._verdict, 1), *self._buttons),
            parent=self,
        ).setContentsMargins(8, 6, 8, 6)
        for name, act, keys in (
            ("undo", lambda: self._edit("undo"), ["Ctrl+Z"]),
            ("redo", lambda: self._edit("redo"), ["Ctrl+Y", "Ctrl+Shift+Z"]),
            ("copy", lambda: self._edit("copy"), ["Ctrl+C"]),
            ("paste", lambda: self._edit("paste"), ["Ctrl+V"]),
            ("next", self._advance, ["PgDown", "Ctrl+Return"]),
            ("back", partial(practice.turn, -1), ["PgUp"]),
        ):
            self.addAction(make_action(self, f"pupil_{name}", "", act, keys))
        practice.turned.connect(self._turn)
        practice.changed.connect(self._refresh)
        self._turn()
        self._refresh()

    @property
    def takes_workbook(self) -> bool:
        return isinstance(self.body, TaskSheet) and isinstance(self.body.editor, WorkbookBoard)

    def take_workbook(self, path: Path) -> None:
        if isinstance(self.body, TaskSheet) and isinstance(self.body.editor, WorkbookBoard):
            self._practice.check_workbook(path, self.body.editor.workbook_judge())

    def take_focus(self) -> None:
        (self.body.take_focus if self.body else self._next.setFocus)()

    def shut_down(self) -> None:
        self._practice.turned.disconnect(self._turn)
        self._practice.changed.disconnect(self._refresh)
        if self.body:
            self.body.shut_down()

    def _turn(self) -> None:
        practice, old = self._practice, self.body
        if practice.session is None:
            return
        came_from, self._page = self._page, practice.page
        if practice.is_at_task:
            self.body = TaskSheet(practice.session, self._advance, practice.step.title)
        elif shown := practice.shown:
            has_panel = bool(shown.work.settings.get("panel"))
            self.body = self._watched(
                shown.work, "beside" if has_panel else "board", Cue(shown.note)
            )
        else:
            self.body = self._slide(is_onward=practice.page > came_from)
        if old and old is not self.body:
            old.shut_down()
            old.hide()
            old.deleteLater()
        self._holder.addWidget(self.body)
        tab_in_reading_order(self.body, *self._buttons)
        self._cheer.hide()
        self.take_focus()

    def _slide(self, is_onward: bool) -> _Watched:
        """The steps since the slide before are played, where it has the same problem."""
        slides, page = self._practice.slides, self._practice.page
        slide = slides[page]
        if not slide.tab:
            task = slides[-1]
            return self._watched(
                ShownWork(task.tab, task.problem, {}), "board", Cue(text=slide.note)
            )
        before = slides[page - 1] if page and is_onward else slide
        is_played = before.problem is slide.problem and before.position < slide.position
        shown = ShownWork(slide.tab, slide.problem, slide.settings, slide.position)
        cue = Cue(slide.note, place=f"{page + 1} / {len(slides)}")
        if is_played and isinstance(watched := self.body, _Watched):
            watched.go_on(shown, slide.stage or "board")
            watched.tell(cue)
            return watched
        return self._watched(shown, slide.stage or "board", cue)

    def _watched(self, shown: ShownWork, staging: Staging, cue: Cue) -> _Watched:
        watched = _Watched(shown, staging, self._switches)
        watched.tell(cue)
        return watched

    def _advance(self) -> None:
        """The main button, and Enter in a field."""
        practice, body = self._practice, self.body
        finish_typing()
        if isinstance(body, _Watched):
            if not body.glide.land():  # Or else its note would never be seen.
                practice.turn(1)
        elif practice.is_won:
            self._go_on()
        elif body and practice.session:
            body.reply.send() if practice.session.asked else practice.session.submit()

    def _edit(self, command: str) -> None:
        if isinstance(self.body, TaskSheet):
            is_history = command in ("undo", "redo")
            getattr(self._practice.session if is_history else self.body.board, command)()

    def _ask_workbook(self) -> None:
        assert isinstance(self.body, TaskSheet)
        assert isinstance(self.body.editor, WorkbookBoard)
        suggested = str(self.body.editor.workbook)
        if name := QFileDialog.getOpenFileName(self, tr("Check my workbook…"), suggested)[0]:
            self.take_workbook(Path(name))

    def _refresh(self) -> None:
        practice, sheet = self._practice, self.body if isinstance(self.body, TaskSheet) else None
        is_won = bool(sheet and practice.is_won)
        if sheet:
            sheet.refresh()
            given = practice.hints[: practice.hints_given]
            sheet.hint.setText(given[-1] if given else "")
            sheet.hint.setVisible(bool(given) and not is_won)
            has_hint = len(given) < len(practice.hints) and not is_won
            self._hint.show_title(tr("Hint") if has_hint else tr("Show the solution"))
            self._hint.setVisible(has_hint or practice.solution is not None)
            if is_won and not self._was_won:
                self._cheer.start(sheet.editor.widget, self._switches.motion)
        else:
            self._hint.hide()
        self._was_won = practice.is_won
        self._verdict.show_text(*self._words())
        self._back.setVisible(practice.page > 0 and not practice.shown)
        self._workbook.setVisible(self.takes_workbook and not is_won)
        self._another.setVisible(
            bool(sheet) and (is_won or not practice.can_vary or practice.plan.trainer)
        )
        if sheet:
            self._another.show_title(
                tr("Another like this") if practice.can_vary else tr("Start again")
            )
        self._next.show_title(self._main_title())
        self._next.setVisible(not sheet or is_won or self._is_typed(sheet))
        self._next.setEnabled(practice.session is not None)

    def _is_typed(self, sheet: TaskSheet) -> bool:
        """Any other answer is judged as it is made."""
        session = self._practice.session
        return bool(
            session and (sheet.reply.is_typed or not (session.asked or self._practice.is_live))
        )

    def _main_title(self) -> str:
        practice = self._practice
        if practice.is_at_task:
            return tr("Next step") if practice.is_won else tr("Check")
        if practice.shown and practice.shown.is_solution and not practice.is_won:
            return tr("Try a fresh one") if practice.can_vary else tr("Now do it yourself")
        if practice.shown:
            return tr("Back to the task")
        return tr("Your turn") if practice.page + 2 == len(practice.slides) else tr("Next")

    def _words(self) -> tuple[str, Role | None]:
        practice, colours = self._practice, theme()
        if not practice.jobs.idle:
            return tr("One moment…"), None
        if practice.complaint:
            return practice.complaint, colours.rejected
        if not (practice.is_at_task and practice.session):
            return "", None
        if practice.is_won:
            return tr("Solved!"), colours.done
        if (verdict := practice.verdict) is None:
            return "", None
        if verdict.is_right:
            to_see = practice.session.question.still_to_see(practice.session.read())
            return (
                (to_see, colours.read) if to_see else (verdict.hint or tr("Right!"), colours.done)
            )
        is_unfinished = verdict.standing == "partial" or verdict.reason == "goal"
        if is_unfinished:
            return verdict.hint, colours.read
        is_advice = verdict.reason == "number"
        return (
            tr("Not yet. {why}", why=verdict.hint) if is_advice else verdict.hint
        ), colours.rejected

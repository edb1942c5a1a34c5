"""One tab at work: the document on show and its run. It outlives the widgets that show it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic

from PySide6.QtCore import QObject, QSignalBlocker, Signal

from chalkgrid.errors import InputError
from chalkgrid.files.saving import save_bytes
from chalkgrid.language import tr
from chalkgrid.playback.jobs import Jobs, Span
from chalkgrid.playback.moment import Moment
from chalkgrid.playback.player import Player
from chalkgrid.playback.priority import foreground
from chalkgrid.playback.timeline import END
from chalkgrid.questions.verdict import Highlight
from chalkgrid.solvers.shared.run import Cell, Report, S
from chalkgrid.tabs.frame.classroom import Classroom, Switches
from chalkgrid.tabs.frame.document import Document
from chalkgrid.tabs.frame.file_format import P
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.notices import Notices
from chalkgrid.tabs.frame.quiz import Quiz
from chalkgrid.tabs.frame.topic import Example, Topic
from chalkgrid.tabs.frame.view import Lifetime, V
from chalkgrid.widgets.board.model import BoardModel


class Tab(QObject, Generic[P, V, S]):
    """Widgets call its methods and follow its signals; nothing else changes what it shows."""

    changed = Signal()
    """The document, its problem or its view is different; `shown` follows."""
    shown = Signal()
    """Anything on screen may be different."""
    example_wanted = Signal(str, object)
    """For the window, which first asks about unsaved work: a tab's key and an `Example`."""

    def __init__(self, topic: Topic[P, V, S], classroom: Classroom, parent: QObject) -> None:
        super().__init__(parent)
        self.topic, self.classroom = topic, classroom
        problem = topic.examples()[0].make()
        self.own = self.document = Document(topic, problem, topic.default_view)
        """The user's work, and the document on show, which in a lesson is a slide's."""
        self.pointed: Cell | None = None
        self.jobs, self.notices = Jobs(self), Notices(self)
        self.findings = Findings(self.jobs, self._found)
        self.shown_view = topic.default_view
        """The view with its findings, from which the picture and the words were made."""
        self._shown_origin: object = None
        self.player: Player[S] = Player(partial(topic.start, problem), self)
        self.player.pace.suggest(topic.opening_speed(problem))
        self.quiz = Quiz(self.player, lambda *states: self.narrator.questions(*states), self)
        self._own_left_at = 0, 0
        self._resting_at: int | None = 0
        self._moved_to = self.moment
        self._describe()
        self.model = BoardModel(self.picture, self.moment, self)
        self.player.moved.connect(self._moved)
        self.quiz.changed.connect(self._show)
        self.notices.changed.connect(self._show)
        self.jobs.failed.connect(self.notices.refuse)
        classroom.changed.connect(self._follow_classroom)
        self._follow_classroom()
        if topic.opens_solved(problem, False):
            self._restart(None)

    @property
    def problem(self) -> P:
        return self.document.problem

    @property
    def view(self) -> V:
        return self.document.view

    @property
    def drawn_view(self) -> V:
        """The board may take in more while it has the stage to itself."""
        is_alone = self.switches.presenting and self.switches.stage == "board"
        return self.topic.on_stage(self.shown_view) if is_alone else self.shown_view

    @property
    def moment(self) -> Moment[S]:
        return self.player.moment

    @property
    def switches(self) -> Switches:
        return self.classroom.switches

    @property
    def masked(self) -> bool:
        return self.switches.hide_answers and not self.view.revealed

    @property
    def own_places(self) -> tuple[int, int]:
        """Where the run of the user's own work was sent, and how far it had got."""
        on_show = self.document is self.own
        return (self.player.place, self.moment.position) if on_show else self._own_left_at

    @property
    def busy(self) -> bool:
        """Whether Escape has anything to stop."""
        return self.player.running or self.player.paused_itself or self.jobs.current is not None

    def set_view(self, view: V) -> None:
        """The run goes on."""
        if view != self.view:
            self.document.set_view(view)
            self.refresh()

    def point_at(self, cell: Cell | None) -> None:
        """The cell under the pointer or the cursor, which counters and panels may follow."""
        self.pointed = cell
        self.shown.emit()

    def edit(self, problem: P, position: int | None = None, gesture: object = None) -> None:
        """Make an undoable change. Give every edit of one drag the same `gesture` object."""
        if problem != self.problem:
            self._change(
                partial(self.document.edit, problem, gesture), position, gesture is not None
            )

    def refit(self, problem: P, position: int) -> None:
        """Start afresh with an equal problem that carries more, such as a program's recording."""
        self.document.refit(problem)
        self.player.pace.suggest(self.topic.opening_speed(problem))
        self._restart(position)

    def attempt(
        self,
        change: Callable[[], P],
        cell: Cell | None = None,
        position: int | None = None,
        gesture: object = None,
    ) -> bool:
        """`edit`, but an `InputError` is shown, at the cell if one is given, and False returned."""
        try:
            problem = change()
        except InputError as error:
            self.notices.refuse(error, cell)
            # The control that was changed goes back to the last good state.
            self.changed.emit()
            return False
        self.edit(problem, position, gesture)
        return True

    def undo(self) -> None:
        if self.document.history.past:
            self._change(self.document.undo)

    def redo(self) -> None:
        if self.document.history.future:
            self._change(self.document.redo)

    def open_example(self, example: Example[Any], key: str = "") -> None:
        """Ask for it in this tab, or in the one named."""
        self.example_wanted.emit(key or self.topic.key, example)

    def switch_to(self, example: Example[P]) -> None:
        view, settings = self.view.after(Lifetime.PROBLEM), example.settings
        view = view if settings is None else view.opened(settings)
        self._change(partial(self.document.switch_to, example.make(), view), example.position)

    def open(self, document: Document[P, V], position: int | None = None) -> None:
        """Make a document the user's own work. It waits underneath while a slide is on show."""
        on_slide, self.own = self.document is not self.own, document
        self._own_left_at = position or 0, position or 0
        if not on_slide:
            self.document = document
            self._restart(position)

    def show(self, document: Document[P, V], position: int) -> None:
        """Put a slide's document, or `own` again, on show. A run of the same problem goes on."""
        self._own_left_at, goes_on = self.own_places, document.problem is self.problem
        self.document = document
        if goes_on:
            self._resting_at = None
            self.refresh()
            self.player.seek(position)
        else:
            self._restart(position)

    def save_in_background(self, path: Path, make: Callable[[Report], bytes]) -> None:
        """Make a file's bytes as a job and write them whole, then say so."""

        def work(report: Report) -> None:
            data = make(report)
            report(1.0)
            save_bytes(path, data)

        def done(_: None) -> None:
            self.notices.say(tr("Saved {file}.", file=path.name))

        self.jobs.start(tr("Writing {file}", file=path.name), work, done, span=Span.USER)

    def cancel(self) -> None:
        """Escape. A paused run counts as interrupted, unless there was a job to stop."""
        had_job = self.jobs.current is not None
        if had_job:
            self.jobs.cancel(lambda job: job.title)
            self.notices.say(tr("Cancelled."))
        if self.player.running or not had_job:
            self.player.cancel()

    def refresh(self) -> None:
        """Make the picture and the words anew, as after a change of language."""
        with foreground():
            self._describe()
            self.model.show(self.picture, self.moment)
            self.changed.emit()
            self._show()

    def close(self) -> None:
        self.jobs.close()
        self.player.close()

    def _change(
        self, move: Callable[[], None], position: int | None = None, in_drag: bool = False
    ) -> None:
        origin, was_solved = self.document.origin, self.player.place == END
        move()
        self._restart(position, was_solved and self.document.origin is origin, in_drag)

    def _restart(
        self, position: int | None, was_solved: bool = False, in_drag: bool = False
    ) -> None:
        topic, problem = self.topic, self.problem
        if position is None:
            position = END if topic.opens_solved(problem, was_solved) else 0
        self.findings, self._resting_at = Findings(self.jobs, self._found), None
        self.quiz.withdraw()
        is_edit = self.document.origin is self._shown_origin
        self.player.pace.suggest(topic.opening_speed(problem), is_edit)
        self.player.load(
            partial(topic.start, problem), 0 if self.switches.predict else position, in_drag
        )
        with QSignalBlocker(self.notices), QSignalBlocker(self.jobs):
            self.notices.lapse()
            self.jobs.cancel(lambda job: job.span is Span.PROBLEM)
        if self.player.destination is None:
            self._resting_at = self.moment.position
        self._moved_to = self.moment
        self.document.set_view(self.view.moved(self.moment, self.moment, False))
        self.refresh()
        self.player.changed.emit()

    def _describe(self) -> None:
        topic, problem, view = self.topic, self.problem, self._with_findings()
        self.shown_view, self._shown_origin = view, self.document.origin
        self.picture = topic.picture(problem, self.drawn_view)
        self.narrator = topic.narrator(problem, view, self.findings, self.masked)
        self.player.set_pause_when(topic.pause_when(view))

    def _with_findings(self) -> V:
        earlier = self.shown_view if self._shown_origin is self.document.origin else None
        return self.topic.with_findings(self.problem, self.view, self.findings, earlier)

    def _found(self) -> None:
        if self._with_findings() == self.shown_view:
            self._show()
        else:
            self.refresh()

    def _follow_classroom(self) -> None:
        self.quiz.set_active(self.switches.predict)
        if not self.switches.hide_answers:
            self.document.set_view(replace(self.view, revealed=False))
        self.refresh()

    def _moved(self) -> None:
        position = self.moment.position
        before, self._moved_to, view = self._moved_to, self.moment, self.view
        if self._resting_at not in (None, position):
            view = view.after(Lifetime.MOMENT)
        self.set_view(view.moved(before, self.moment, self.player.playing))
        if self.player.destination is None:
            self._resting_at = position
        self._show()

    def _show(self) -> None:
        model, quiz, notice = self.model, self.quiz, self.notices.current
        model.highlights = [
            *quiz.highlights,
            *([Highlight(notice.cell, "rejected")] if notice and notice.cell else ()),
        ]
        model.pick = quiz.pick if quiz.active else None
        model.masked, model.motion = self.masked, self.switches.motion
        model.asking, model.predicting = quiz.question is not None, quiz.active
        model.show(self.picture, self.moment)
        self.shown.emit()


AnyTab = Tab[Any, Any, Any]

"""The map of the course: what is done, what is next and what is worth repeating."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from chalkgrid.language import tr
from chalkgrid.playback.jobs import Jobs
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.solvers.shared.run import Report
from chalkgrid.tabs.frame.answering.fields import sized_label
from chalkgrid.topics import load_topic
from chalkgrid.widgets import glyphs
from chalkgrid.widgets.board.model import BoardModel
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.controls import Button, Label, make_action
from chalkgrid.widgets.layouts import card, column, empty, row
from chalkgrid.widgets.messages import ask
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import em, sized_font
from chalkgrid.widgets.theme import theme
from chalkgrid.window.learn.chapters import Chapter, CourseStep
from chalkgrid.window.learn.progress import CourseProgress
from chalkgrid.window.lessons.slides import Slide

_TYPE_EMS = 1.2
_PLACE = Qt.ItemDataRole.UserRole


class MapActions(NamedTuple):
    begin: Callable[[Chapter, CourseStep], None]
    teach: Callable[[Chapter], None]
    leave: Callable[[], object]


class CourseMap(QWidget):
    def __init__(
        self, chapters: Sequence[Chapter], progress: CourseProgress, last: str, actions: MapActions
    ) -> None:
        """`last` is the key of the step that the pupil comes from, if any."""
        super().__init__()
        self._chapters, self._progress, self._actions = chapters, progress, actions
        self.jobs = Jobs(self)
        self._tree = tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        tree.setExpandsOnDoubleClick(False)
        tree.setObjectName("course")
        tree.setAccessibleName(tr("Learn"))
        tree.setFrameShape(QFrame.Shape.NoFrame)
        tree.setStyleSheet(
            f"QTreeWidget {{ font-size: {round(_TYPE_EMS * em())}px; }}"
            f"QTreeWidget::item {{ height: {round(2.3 * em())}px; }}"
        )
        tree.setIconSize(QSize(2 * em(), 2 * em()))
        tree.header().setStretchLastSection(False)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._title, self._preview = FitLabel(1.6, 2, bold=True), column()
        self._title.setObjectName("step_title")
        self._begin = Button(tr("Begin"), self._begin_step, name="begin_step")
        self._begin.setProperty("primary", True)
        self._begin.setStyleSheet(f"font-size: {round(1.3 * em())}px;")
        teach = Button(tr("Open the chapter as a lesson"), self._teach, name="teach_chapter")
        for_teachers = tr(
            "For a teacher: a chapter can be presented, edited, printed and given out."
        )
        parts = (
            card(tree),
            card(
                *(self._title, (self._preview, 1), self._begin),
                *(Label(for_teachers, muted=True, wrap=True), teach),
                margin=em(),
            ),
        )
        for part in parts:
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        column(
            row(
                (sized_label(tr("Learn"), 1.5, bold=True), 1),
                Button(tr("Forget the progress"), self._forget, name="forget_progress"),
                Button(tr("Back to the tabs"), actions.leave, name="leave_course"),
            ),
            (row((parts[0], 62), (parts[1], 38)), 1),
            parent=self,
            margin=8,
        )
        self.addAction(make_action(self, "", "", actions.leave, ["Esc"]))
        tree.currentItemChanged.connect(self._show_step)
        tree.itemClicked.connect(self._open_chapter)
        tree.itemActivated.connect(self._begin_step)
        self._fill(last)

    def take_focus(self) -> None:
        self._tree.setFocus()

    def shut_down(self) -> None:
        self.jobs.close()

    @property
    def _chosen(self) -> tuple[Chapter, CourseStep]:
        chapter, step = self._tree.currentItem().data(0, _PLACE)
        return self._chapters[chapter], self._chapters[chapter].steps[step]

    def _fill(self, last: str) -> None:
        """A chapter's own row stands for its next step."""
        self._tree.clear()
        current = None
        for number, chapter in enumerate(self._chapters):
            standings = [self._progress[step.key].standing for step in chapter.steps]
            done = len(standings) - standings.count("new")
            following = next(
                (standings.index(s) for s in ("new", "repeat") if s in standings), None
            )
            top = QTreeWidgetItem(self._tree, [chapter.title, f"{done} / {len(standings)}"])
            top.setFont(0, sized_font(_TYPE_EMS * em(), bold=True))
            top.setData(0, _PLACE, (number, following or 0))
            for at, (step, standing) in enumerate(zip(chapter.steps, standings, strict=True)):
                words = {"done": tr("done"), "repeat": tr("worth repeating"), "new": ""}[standing]
                is_next = at == following and standing == "new"
                item = QTreeWidgetItem(top, [step.title, tr("next") if is_next else words])
                item.setIcon(0, _badge("next" if is_next else standing))
                item.setForeground(1, theme().muted)
                item.setData(0, _PLACE, (number, at))
            is_in_hand = any(step.key == last for step in chapter.steps) or not chapter.key
            if following is not None and (current is None or is_in_hand):
                current = top.child(following)
        first = self._tree.topLevelItem(0)
        assert first
        self._tree.setCurrentItem(current or first)

    def _open_chapter(self, item: QTreeWidgetItem) -> None:
        if item.childCount():
            for number in range(len(self._chapters)):
                if top := self._tree.topLevelItem(number):
                    top.setExpanded(top is item)

    def _show_step(self, item: QTreeWidgetItem | None) -> None:
        if item is None:
            return
        chapter, step = self._chosen
        self._title.show_text(step.title)

        def work(report: Report) -> Slide:
            return chapter.load().slides[step.slides[-1]]

        self.jobs.cancel()
        self.jobs.start("", work, self._show_board)

    def _show_board(self, slide: Slide) -> None:
        topic = load_topic(slide.tab)
        run = topic.start(slide.problem)
        run.close()
        picture = topic.picture(slide.problem, topic.default_view)
        model = BoardModel(picture, Moment(run.state, 0, Status.READY))
        model.masked = model.asking = model.predicting = True
        board = BoardView(model, "step_preview")
        board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        model.setParent(board)
        empty(self._preview)
        self._preview.addWidget(board)

    def _begin_step(self) -> None:
        self._actions.begin(*self._chosen)

    def _teach(self) -> None:
        self._actions.teach(self._chosen[0])

    def _forget(self) -> None:
        if ask(self, tr("Forget which steps have been done?"), "Yes", "Cancel") == "Yes":
            self._progress.forget()
            self._fill("")


def _badge(standing: str) -> QIcon:
    colours, side = theme(), 96
    glyph, ink = {
        "new": (None, colours.line),
        "next": (glyphs.PLAY, colours.read.ink),
        "done": (glyphs.TICK, colours.done.ink),
        "repeat": (glyphs.UNDO, colours.current.ink),
    }[standing]
    image, ring = QPixmap(side, side), QRectF(0, 0, side, side).adjusted(14, 14, -14, -14)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(ink, 7))
        painter.setBrush(ink if glyph else colours.panel)
        painter.drawEllipse(ring)
        if glyph:
            glyph(painter, ring.adjusted(15, 15, -15, -15), colours.panel)
    icon = QIcon(image)
    icon.addPixmap(image, QIcon.Mode.Selected)
    return icon

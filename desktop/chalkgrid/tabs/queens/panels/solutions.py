"""The gallery of solutions, one by one or in their symmetry classes."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from chalkgrid.language import tr, trn
from chalkgrid.language.numbers import whole
from chalkgrid.solvers.queens.problem import QueensProblem
from chalkgrid.solvers.queens.state import QueensState
from chalkgrid.solvers.queens.symmetry import Solution, images
from chalkgrid.tabs.frame.panel import Panel
from chalkgrid.tabs.queens.actions import QueensTab
from chalkgrid.tabs.queens.picture import paint_thumbnail
from chalkgrid.tabs.queens.view import QueensView
from chalkgrid.widgets.controls import Check, Label
from chalkgrid.widgets.gallery import Gallery
from chalkgrid.widgets.layouts import column, row


class SolutionsPanel(Panel[QueensProblem, QueensView, QueensState]):
    def __init__(self, tab: QueensTab) -> None:
        super().__init__(tab)
        self.gallery = Gallery(tr("Solutions"), self._paint_solution, lambda i: whole(i + 1))
        self.family = Gallery(
            tr("Rotations and reflections"), self._paint_image, lambda i: self._images[i][1], 3.1
        )
        self._images: list[tuple[Solution, str]] = []
        self._grouping = Check(tr("Group by symmetry"), self._group, "group_by_symmetry")
        self._tally = Label(muted=True)
        self._family_title = Label(muted=True, wrap=True)
        self._listed: tuple[QueensProblem, bool] | None = None
        self.gallery.chosen.connect(lambda index: self._exhibit(self._solution(index)))
        self.family.chosen.connect(lambda index: self._exhibit(self._images[index][0]))
        top = QWidget()
        row(self._grouping, None, self._tally, parent=top)
        column(top, (self.gallery, 1), self._family_title, self.family, parent=self)

    def refresh(self) -> None:
        tab, state, grouped = self.tab, self.tab.moment.state, self._grouped
        count = state.classes if grouped else state.solutions
        same_list = self._listed == (tab.problem, grouped)
        self._listed = tab.problem, grouped
        self._grouping.show_value(grouped)
        self.gallery.show_items(count, self.gallery.current if same_list else None)
        self._tally.setText("" if tab.masked else whole(count))
        chosen = self.gallery.current if grouped else None
        distinct: dict[Solution, str] = {}
        if chosen is not None:
            for degrees, mirrored, image in images(self._solution(chosen)):
                distinct.setdefault(image, f"{'⇄' if mirrored else ''}{degrees}°")
        same_family = self._images == list(distinct.items())
        self._images = list(distinct.items())
        self.family.show_items(len(distinct), self.family.current if same_family else None)
        self.family.setVisible(bool(distinct))
        self._family_title.setVisible(bool(distinct))
        self._family_title.setText(
            trn(
                "{n} board by turning and mirroring",
                "{n} boards by turning and mirroring",
                len(distinct),
            )
        )

    @property
    def _grouped(self) -> bool:
        return self.tab.view.group_by_symmetry

    def _group(self, grouped: bool) -> None:
        self.tab.set_view(replace(self.tab.view, group_by_symmetry=grouped))

    def _solution(self, index: int) -> Solution:
        finds = self.tab.moment.state.finds
        return finds.solutions[finds.class_starts[index] if self._grouped else index]

    def _paint_solution(self, painter: QPainter, box: QRectF, index: int) -> None:
        paint_thumbnail(painter, box, self._solution(index))

    def _paint_image(self, painter: QPainter, box: QRectF, index: int) -> None:
        paint_thumbnail(painter, box, self._images[index][0])

    def _exhibit(self, solution: Solution) -> None:
        self.tab.player.pause()
        self.tab.set_view(replace(self.tab.view, exhibit=tuple(solution)))

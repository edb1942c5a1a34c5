"""What the class sees: the board or a panel or both, the result, the note and the sentence."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy, QWidget

from chalkgrid.files.lessons import Staging
from chalkgrid.tabs.frame.notices import Notice
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.panel import AnyPanel, scrolled
from chalkgrid.tabs.frame.readout import ResultCard
from chalkgrid.tabs.frame.sentence_bar import SentenceBar
from chalkgrid.tabs.frame.status_line import StatusLine
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.layouts import card, column, empty, row
from chalkgrid.widgets.readouts import FitLabel, wrapped_height
from chalkgrid.widgets.style import set_stage_type
from chalkgrid.window.appearance import stage_pixels
from chalkgrid.window.lessons.text_slide import TextSlide

_MARGIN = 8
_PANEL_PERCENT = 48
_MAX_PANEL_PERCENT = 70
_WORDS_PERCENT = 33
_PLACE_EMS = 4
_SIDE_RESULT_EMS = 11
_NEWS_MS = 3000


class Cue(NamedTuple):
    """What a lesson adds to the stage."""

    note: str = ""
    waits: bool = False
    """The note has its room, but shows only when the run has reached the slide's moment."""
    text: str | None = None
    place: str = ""


class _StageStatus(StatusLine):
    """The class is spared old news; what is said while presenting shows for a moment.

    It lies over the top of the stage, so that nothing makes way for it.
    """

    def __init__(self, tab: AnyTab, stage: QWidget) -> None:
        super().__init__(tab)
        self.setParent(stage)
        self.hide()
        self._stale = tab.notices.current
        self._ageing = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._ageing.timeout.connect(self._age)
        tab.notices.changed.connect(self._begin_ageing)

    def notice(self) -> Notice | None:
        notice = super().notice()
        return notice if notice and (notice.error or notice is not self._stale) else None

    def refresh(self) -> None:
        super().refresh()
        if (stage := self.parentWidget()) and not self.isHidden():
            width = stage.width() - 2 * _MARGIN
            self.setGeometry(_MARGIN, _MARGIN, width, self.heightForWidth(width))
            self.raise_()

    def _begin_ageing(self) -> None:
        self._ageing.start()

    def _age(self) -> None:
        self._stale = super().notice()
        self.refresh()


class Stage(QWidget):
    def __init__(self, page: AnyPage) -> None:
        super().__init__()
        self.tab = tab = page.tab
        self.board = BoardView(tab.model, "stage_board")
        self.board.setSelectionModel(page.board.selectionModel())
        self.board.touch.only_looks = True
        self.panel: AnyPanel | None = None
        self.sentence = SentenceBar(tab, self.board.setFocus, "stage_sentence", on_stage=True)
        self._panels, self._panel_name = page.panels, ""
        self._cue, self._text_scale = Cue(), 1.0
        self._arranged_for: object = None
        self._result = ResultCard(tab, "stage_result", counters=False)
        self._note, self._place = FitLabel(1.25, 3), FitLabel(1, 1)
        self._note.setObjectName("stage_note")
        self._place.setProperty("muted", True)
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self._place.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._note_row = row((self._note, 1), self._place)
        self._note_card = card(self._note_row, margin=_MARGIN)
        self._note_card.setProperty("note", True)
        self._board_card, self._panel_card = card(self.board, margin=5), card(margin=_MARGIN)
        self._panel_card.setObjectName("stage_panel")
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        self._note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for part in (self._board_card, self._panel_card):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            part.setParent(self)
        column((self._grid, 1), self.sentence, parent=self, margin=_MARGIN)
        self._status = _StageStatus(tab, self)
        self._text = TextSlide(self, "stage_text", on_stage=True)
        tab.changed.connect(self._arrange)

    def show_cue(self, cue: Cue, text_scale: float) -> None:
        self._cue, self._text_scale = cue, text_scale
        self._note.show_text("" if cue.waits else cue.note)
        self._place.show_text(cue.place)
        self._arrange()
        self._text.show_text(cue.text)

    def take_focus(self) -> None:
        (self.board if self._cue.text is None and self.board.isVisible() else self).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        pixels, staging = stage_pixels(self.size(), self._text_scale), self.tab.switches.stage
        panel, note = "" if staging == "board" else self._panels.current, self._cue.note
        sideways = staging == "board" and self._is_better_beside(bool(note), pixels)
        set_stage_type(self, pixels)
        self._bring_panel(panel)
        panel_ems = self.panel.least_stage_ems() if self.panel else 0
        arranged_for = self.size(), pixels, staging, note, sideways, panel_ems
        if arranged_for == self._arranged_for:
            return
        self._arranged_for = arranged_for
        self._lay_out(staging, sideways, panel_ems * pixels)
        self._size_note(sideways, pixels)
        self._result.setMinimumHeight(_SIDE_RESULT_EMS * pixels if sideways else 0)
        self._note_card.setVisible(bool(note))
        self._board_card.setVisible(staging != "alone")
        self._panel_card.setVisible(bool(panel))
        self._status.refresh()

    def _is_better_beside(self, has_note: bool, pixels: int) -> bool:
        """The words go beside the board or above it, whichever leaves its cells larger."""
        width, height = self.width(), self.height() - 4.5 * pixels
        sizes = (
            (width * (1 - _WORDS_PERCENT / 100), height),
            (width, height - pixels * (8 if has_note else 3.5)),
        )
        grids = (self.tab.picture.layout(QRectF(0, 0, *size), pixels) for size in sizes)
        # Long numbers need the width of a cell more than its height.
        beside, above = (g.bounds.width() if self.tab.picture.is_wide else g.size for g in grids)
        return beside >= above

    def _size_note(self, sideways: bool, pixels: int) -> None:
        """Above the board it is as tall as its words, and beside it as tall as the room left."""
        ways, card = QBoxLayout.Direction, self._note_card
        self._note_row.setDirection(ways.TopToBottom if sideways else ways.LeftToRight)
        self._place.setMinimumWidth(_PLACE_EMS * pixels)
        if sideways:
            card.setMinimumHeight(0)
            card.setMaximumHeight(self.maximumHeight())
        else:
            width = self.width() - _PLACE_EMS * pixels - 6 * _MARGIN
            words = max(wrapped_height(self._cue.note, width, pixels), 2 * pixels)
            card.setFixedHeight(min(words, self.height() // 4) + 3 * _MARGIN)

    def _bring_panel(self, name: str) -> None:
        if name != self._panel_name and (layout := self._panel_card.layout()):
            empty(layout)
            self._panel_name, self.panel = name, self._panels.makers[name]() if name else None
            if self.panel:
                self.panel.take_stage()
                layout.addWidget(scrolled(self.panel))

    def _lay_out(self, staging: Staging, sideways: bool, panel_width: float) -> None:
        """Each place is a row, a column and how many of each it spans."""
        board, panel, note, result = (
            self._board_card,
            self._panel_card,
            self._note_card,
            self._result,
        )
        places: dict[QWidget, tuple[int, int, int, int]]
        if staging == "beside":
            needed = panel_width + 3 * _MARGIN
            percent = max(_PANEL_PERCENT, ceil(100 * needed / max(1, self.width() - 3 * _MARGIN)))
            percent = min(percent, _MAX_PANEL_PERCENT)
            places = {
                note: (0, 0, 1, 2),
                result: (1, 0, 1, 1),
                board: (2, 0, 1, 1),
                panel: (1, 1, 2, 1),
            }
        elif sideways:
            percent = _WORDS_PERCENT
            places = {
                board: (0, 0, 3, 1),
                result: (0, 1, 1 if self._cue.note else 3, 1),
                note: (1, 1, 2, 1),
            }
        else:
            percent = _PANEL_PERCENT
            places = {
                note: (0, 0, 1, 2),
                result: (1, 0, 1, 2),
                panel if staging == "alone" else board: (2, 0, 1, 2),
            }
        for laid in (board, panel, note, result):
            self._grid.removeWidget(laid)
        for part, place in places.items():
            self._grid.addWidget(part, *place)
        self._grid.setRowStretch(2, 1)
        self._grid.setColumnStretch(0, 100 - percent)
        self._grid.setColumnStretch(1, percent)

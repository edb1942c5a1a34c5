"""What the class sees: the board or a panel or both, the result, the note and the sentence."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from chalkgrid.files.lessons import Staging
from chalkgrid.tabs.frame.notices import Notice
from chalkgrid.tabs.frame.page import AnyPage
from chalkgrid.tabs.frame.panel import AnyPanel, scrolled
from chalkgrid.tabs.frame.readout import ResultCard
from chalkgrid.tabs.frame.sentence_bar import SentenceBar
from chalkgrid.tabs.frame.status_line import StatusLine
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.layouts import card, column, empty
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import magnify
from chalkgrid.window.appearance import text_pixels
from chalkgrid.window.lessons.text_slide import TextSlide

_MAGNIFIED = 1.35
_PANEL_MAGNIFIED = {"beside": 1.2, "alone": 1.6}
_NOTE_EMS = 8.4
_NEWS_MS = 3000


class Cue(NamedTuple):
    """What a lesson adds to the stage."""

    note: str | None = None
    """None where there is none to come, and empty while it waits."""
    text: str | None = None
    place: str = ""


class _StageStatus(StatusLine):
    """The class is spared old news; what is said while presenting shows for a moment."""

    def __init__(self, tab: AnyTab) -> None:
        super().__init__(tab)
        self._stale = tab.notices.current
        self._ageing = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._ageing.timeout.connect(self._age)
        tab.notices.changed.connect(self._begin_ageing)

    def notice(self) -> Notice | None:
        notice = super().notice()
        return notice if notice and (notice.error or notice is not self._stale) else None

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
        self.sentence = SentenceBar(tab, self.board.setFocus, "stage_sentence", hints=False)
        self._panels, self._panel_name = page.panels, ""
        self._cue, self._text_scale = Cue(), 1.0
        self._arranged_for: object = None
        self._result = ResultCard(tab, "stage_result", counters=False)
        self._note, self._place = FitLabel(1.2, 3), FitLabel(0.7, 1)
        self._note.setObjectName("stage_note")
        self._place.setProperty("muted", True)
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._note_card = card((self._note, 1), self._place, margin=10)
        self._note_card.setProperty("note", True)
        self._board_card, self._panel_card = card(self.board, margin=5), card(margin=10)
        self._panel_card.setObjectName("stage_panel")
        self._grid = QGridLayout()
        self._grid.setSpacing(8)
        for part in (self._note, self._board_card, self._panel_card):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        status = _StageStatus(tab)
        column((self._grid, 1), status, self.sentence, parent=self, margin=10)
        self._text = TextSlide(self, "stage_text")
        tab.changed.connect(self._arrange)

    def show_cue(self, cue: Cue, text_scale: float) -> None:
        self._cue, self._text_scale = cue, text_scale
        self._note.show_text(cue.note or "")
        self._place.show_text(cue.place)
        self._arrange()
        self._text.show_text(cue.text)

    def take_focus(self) -> None:
        (self.board if self._cue.text is None and self.board.isVisible() else self).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        pixels, staging = text_pixels(self.size(), self._text_scale), self.tab.switches.stage
        has_note = self._cue.note is not None
        sideways = staging == "board" and self._is_better_beside(has_note, pixels)
        panel = "" if staging == "board" else self._panels.current
        if (arranged_for := (pixels, staging, has_note, sideways, panel)) == self._arranged_for:
            return
        self._arranged_for = arranged_for
        magnify(self, pixels * _MAGNIFIED)
        magnify(self._panel_card, pixels * _PANEL_MAGNIFIED.get(staging, 1))
        self._bring_panel(panel)
        self._lay_out(staging, sideways, has_note)
        self._note_card.setMaximumHeight(
            self.maximumHeight() if sideways else round(pixels * _NOTE_EMS)
        )
        self._note_card.setMinimumHeight(0 if sideways else round(pixels * _NOTE_EMS))
        self._note_card.setVisible(has_note)
        self._board_card.setVisible(staging != "alone")
        self._panel_card.setVisible(bool(panel))

    def _is_better_beside(self, has_note: bool, pixels: float) -> bool:
        """The words go beside the board or above it, whichever leaves its cells larger."""
        width, height = self.width(), self.height() * 0.87
        sizes = (width * 0.68, height), (width, height - pixels * (8 if has_note else 5))
        beside, above = (
            self.tab.picture.layout(QRectF(0, 0, *size), pixels * _MAGNIFIED).size for size in sizes
        )
        return beside >= above

    def _bring_panel(self, name: str) -> None:
        if name != self._panel_name and (layout := self._panel_card.layout()):
            empty(layout)
            self._panel_name, self.panel = name, self._panels.makers[name]() if name else None
            if self.panel:
                self.panel.take_stage()
                layout.addWidget(scrolled(self.panel))

    def _lay_out(self, staging: Staging, sideways: bool, has_note: bool) -> None:
        """Each place is a row, a column and how many of each it spans."""
        board, panel, note, result = (
            self._board_card,
            self._panel_card,
            self._note_card,
            self._result,
        )
        places: dict[QWidget, tuple[int, int, int, int]]
        if staging == "beside":
            rows, columns = (0, 0, 1), (56, 44)
            places = {
                note: (0, 0, 1, 2),
                board: (1, 0, 2, 1),
                result: (1, 1, 1, 1),
                panel: (2, 1, 1, 1),
            }
        elif sideways:
            rows, columns = (0, 1, 0) if has_note else (1, 0, 1), (68, 32)
            places = {
                board: (0, 0, 3, 1),
                result: (not has_note, 1, 1, 1),
                note: (1, 1, 2, 1),
                panel: (0, 0, 1, 1),
            }
        else:
            rows, columns = (0, 1, 0), (64, 36)
            places = {
                note: (0, 0, 1, 1),
                result: (0, has_note, 1, 2 - has_note),
                board: (1, 0, 2, 2),
                panel: (1, 0, 2, 2),
            }
        for part, place in places.items():
            self._grid.removeWidget(part)
            self._grid.addWidget(part, *map(int, place))
        for index, stretch in enumerate(rows):
            self._grid.setRowStretch(index, stretch)
        for index, stretch in enumerate(columns):
            self._grid.setColumnStretch(index, stretch)

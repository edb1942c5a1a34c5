"""What the class sees: the board, the sentence, the result and, if wanted, the code."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from chalkgrid.tabs.frame.code_panel import CodePanel
from chalkgrid.tabs.frame.readout import ResultCard
from chalkgrid.tabs.frame.sentence_bar import SentenceBar
from chalkgrid.tabs.frame.status_line import StatusLine
from chalkgrid.tabs.frame.tab import AnyTab
from chalkgrid.widgets.board.view import BoardView
from chalkgrid.widgets.layouts import card, column, row
from chalkgrid.widgets.readouts import FitLabel
from chalkgrid.widgets.style import em
from chalkgrid.window.appearance import text_pixels

_MAGNIFIED = 1.35
_Direction = QBoxLayout.Direction


class Stage(QWidget):
    def __init__(self, tab: AnyTab, controls_board: BoardView) -> None:
        super().__init__()
        self.tab = tab
        self.board = BoardView(tab.model, "stage_board")
        self.board.setSelectionModel(controls_board.selectionModel())
        self._text_scale = 1.0
        self._result = ResultCard(tab, "stage_result", counters=False)
        self._result.fill_room()
        self._note = FitLabel(1.4, 3)
        self._note.setObjectName("stage_note")
        self._note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._note_card = card(self._note, margin=12)
        self._note_card.setProperty("note", True)
        self._place = FitLabel(0.7, 1)
        self._place.setProperty("muted", True)
        self._place.setAlignment(Qt.AlignmentFlag.AlignRight)
        if layout := self._note_card.layout():
            layout.addWidget(self._place)
        self._code = CodePanel(tab, with_controls=False)
        self._code_card = card(self._code)
        self._side = QWidget()
        self._side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        parts = (self._result, 2), (self._note_card, 4), (self._code_card, 6)
        self._side_box = column(*parts, parent=self._side)
        self._box = row(card(self.board, margin=5), self._side)
        sentence = SentenceBar(tab, self.board.setFocus, "stage_sentence")
        column(StatusLine(tab, hints=False), (self._box, 1), sentence, parent=self, margin=12)
        tab.changed.connect(self._arrange)

    def show_extras(self, code: bool, note: str, place: str, text_scale: float) -> None:
        self._text_scale = text_scale
        self._code_card.setVisible(code)
        self._note_card.setVisible(bool(note))
        self._note.show_text(note)
        self._place.show_text(place)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The words go beside the board or above it, whichever leaves its cells larger."""
        scale = _MAGNIFIED * text_pixels(self.size(), self._text_scale) / em()
        self.board.text_scale = scale
        for label in self.findChildren(FitLabel):
            label.set_scale(scale)
        self._code.code.set_scale(scale)
        self._code.variables.set_scale(scale * 0.85)
        code, note = not self._code_card.isHidden(), not self._note_card.isHidden()
        width_share = 40 if code else 32 if note else 28
        height_share = min(45, round((26 if note else 19) * self._text_scale))
        width, height = self.width(), self.height() * 0.87
        beside, above = (
            self.tab.picture.layout(QRectF(0, 0, *size), em() * scale).size
            for size in (
                (width * (1 - width_share / 100), height),
                (width, height * (1 - height_share / 100)),
            )
        )
        sideways = code or beside >= above
        share = width_share if sideways else height_share
        self._box.setDirection(_Direction.LeftToRight if sideways else _Direction.BottomToTop)
        self._side_box.setDirection(_Direction.TopToBottom if sideways else _Direction.RightToLeft)
        self._box.setStretch(0, 100 - share)
        self._box.setStretch(1, share)
